/* Tests for a sequence that is forbidden among characters that are otherwise free, as @{ and the
 * ending .lock are in the name of a git branch. Random strings seldom hold one. */
#include "grammar/strings/learn/tester.h"
#include "grammar/strings/learn/tuning.h"

#include <string.h>

static const char punctuation[] = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

/* Each two marks that the state repeats, unless an earlier state repeats the same ones. */
static inq_status test_pairs(inq_string_tester *t, uint32_t state, inq_table *seen)
{
    const inq_string_hypothesis *h = t->hypothesis;
    const uint32_t *moves = inq_word_moves(&h->automaton.words, state);
    char marks[sizeof punctuation] = "", *end = marks;
    for (const char *mark = punctuation; *mark; mark++)
        if (moves[inq_string_alphabet_class(&h->alphabet, (gunichar)*mark)] == state)
            *end++ = *mark;
    if (inq_table_find(seen, marks, sizeof marks) != INQ_NONE)
        return INQ_OK;
    for (const char *first = marks; *first; first++)
        for (const char *second = marks; *second; second++) {
            inq_string_test_start(t, state, (gunichar)*first);
            inq_text_add_char(&t->middle, *second);
            INQ_TRY(inq_string_test(t, t->contexts[state]));
        }
    uint32_t number;
    return inq_table_add(seen, marks, sizeof marks, &number);
}

static inq_status test_if_member(inq_string_tester *t, const char *begin, const char *end)
{
    bool accepted;
    uint32_t number;
    inq_text_reset(&t->text);
    inq_text_add_bytes(&t->text, begin, (size_t)(end - begin));
    INQ_TRY(t->text.status);
    INQ_TRY(inq_string_hypothesis_accepts(t->hypothesis, t->text.at, &accepted));
    return accepted ? inq_names_add(t->tests, t->text.at, &number) : INQ_OK;
}

/* So that each part of an example is tried as the start and as the end of a string. */
static inq_status test_affixes(inq_string_tester *t, const char *example)
{
    const char *end = example + strlen(example);
    if (end - example > inq_strings_tuning.longest_cut)
        return INQ_OK;
    for (const char *cut = g_utf8_next_char(example); cut < end; cut = g_utf8_next_char(cut)) {
        INQ_TRY(test_if_member(t, example, cut));
        INQ_TRY(test_if_member(t, cut, end));
    }
    return INQ_OK;
}

inq_status inq_test_string_sequences(inq_string_tester *t)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table seen = {0};
    for (uint32_t state = 0; state < t->hypothesis->states.size; state++)
        if (inq_string_takes_characters(t, state))
            INQ_TRY(test_pairs(t, state, &seen));
    for (uint32_t i = 0; i < inq_names_size(t->examples) && i < inq_strings_tuning.most_cut; i++)
        INQ_TRY(test_affixes(t, inq_names_at(t->examples, i)));
    return INQ_OK;
}
