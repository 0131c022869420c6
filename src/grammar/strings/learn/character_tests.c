/* Tests of single characters, which find the classes. */
#include "grammar/strings/learn/tester.h"
#include "grammar/strings/learn/tuning.h"

/* A character that the state takes must reach the same leaf as its class. */
static inq_status test_as_state(inq_string_tester *t, uint32_t state)
{
    const inq_string_hypothesis *h = t->hypothesis;
    uint32_t node = h->nodes.at[h->states.at[state].leaf].parent;
    for (uint32_t i = 0; node != INQ_NONE && i < inq_strings_tuning.near_contexts; i++) {
        INQ_TRY(inq_string_test(t, h->discriminators.at[h->nodes.at[node].context]));
        node = h->nodes.at[node].parent;
    }
    return inq_string_test(t, t->contexts[state]);
}

/* A character that the state does not take might replace one that it takes, or come before one, or
 * begin a code such as %00 or \u0000, or come in a pair such as \\ or []. */
static inq_status test_as_stranger(inq_string_tester *t, uint32_t state, gunichar character,
                                   const inq_string_contexts *near)
{
    const inq_string_hypothesis *h = t->hypothesis;
    inq_string_test_start(t, state, character);
    INQ_TRY(inq_string_test_all(t, near));
    for (int i = 0; i < 2; i++) {
        inq_text_add(&t->middle, "00");
        INQ_TRY(inq_string_test(t, near->at[near->size > 1]));
    }
    if (g_unichar_ispunct(character)) {
        gunichar partner = character;
        g_unichar_get_mirror_char(character, &partner);
        inq_string_test_start(t, state, character);
        inq_text_add_unichar(&t->middle, partner);
        INQ_TRY(inq_string_test_all(t, near));
    }
    const uint32_t *moves = inq_word_moves(&h->automaton.words, state);
    for (uint32_t i = 0, left = inq_strings_tuning.near_contexts; left && i < inq_string_classes(h);
         i++) {
        if (!inq_string_is_live(t, moves[i]) || inq_is_listed(moves, i, moves[i]))
            continue;
        left--;
        inq_string_test_start(t, state, character);
        inq_text_add_unichar(&t->middle, h->alphabet.representatives.at[i]);
        INQ_TRY(inq_string_test(t, t->contexts[moves[i]]));
    }
    return INQ_OK;
}

static inq_status is_new(inq_table *kinds, const void *kind, size_t size, bool *is_first)
{
    const uint32_t known = inq_table_size(kinds);
    uint32_t number;
    INQ_TRY(inq_table_add(kinds, kind, size, &number));
    *is_first = number == known;
    return INQ_OK;
}

/* States are of a kind if they take the same classes, and group them in the same way. */
static inq_status is_first_of_its_kind(const inq_string_tester *t, uint32_t state, inq_table *kinds,
                                       bool *is_first)
{
    const inq_string_hypothesis *h = t->hypothesis;
    const uint32_t *moves = inq_word_moves(&h->automaton.words, state);
    INQ_AUTO inq_indices kind = {0};
    INQ_TRY(INQ_PUSH(kind, h->automaton.words.accepting.at[state]));
    for (uint32_t i = 0; i < inq_string_classes(h); i++) {
        uint32_t first = 0;
        while (moves[first] != moves[i])
            first++;
        INQ_TRY(INQ_PUSH(kind, inq_string_is_live(t, moves[i]) ? first : INQ_NONE));
    }
    return is_new(kinds, kind.at, kind.size * sizeof *kind.at, is_first);
}

/* Kinds are of a family if they take the same classes, with all digits counted as one. */
static inq_status is_first_of_its_family(const inq_string_tester *t, uint32_t state,
                                         inq_table *families, bool *is_first)
{
    const inq_string_hypothesis *h = t->hypothesis;
    bool takes[0x80] = {h->automaton.words.accepting.at[state]};
    for (uint32_t i = 0; i < inq_string_classes(h); i++) {
        const gunichar character = h->alphabet.representatives.at[i];
        takes[g_unichar_isdigit(character) ? '0' : INQ_MIN(character, 0x7f)] |=
            inq_string_is_live(t, inq_word_moves(&h->automaton.words, state)[i]);
    }
    return is_new(families, takes, sizeof takes, is_first);
}

/* Every character, after one state of each kind. The long search for a stranger's use is made only
 * once in a family. */
inq_status inq_test_string_characters(inq_string_tester *t)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table kinds = {0}, families = {0};
    INQ_AUTO inq_string_contexts near = {0};
    for (uint32_t state = 0; state < h->states.size; state++) {
        bool is_first = false;
        if (inq_string_takes_characters(t, state))
            INQ_TRY(is_first_of_its_kind(t, state, &kinds, &is_first));
        if (!is_first)
            continue;
        INQ_TRY(is_first_of_its_family(t, state, &families, &is_first));
        INQ_TRY(inq_string_near_contexts(t, state, &near));
        for (uint32_t i = 0; i < h->alphabet.classes.size; i++) {
            const gunichar character = inq_string_alphabet_at(&h->alphabet, i);
            const uint32_t next =
                inq_word_moves(&h->automaton.words, state)[h->alphabet.classes.at[i]];
            inq_string_test_start(t, state, character);
            if (inq_string_is_live(t, next))
                INQ_TRY(test_as_state(t, next));
            else if (is_first)
                INQ_TRY(test_as_stranger(t, state, character, &near));
            else
                INQ_TRY(inq_string_test_all(t, &near));
        }
    }
    return INQ_OK;
}
