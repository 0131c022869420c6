/* Random members of the hypothesis, and strings near them and near the examples. */
#include "grammar/strings/learn/tester.h"
#include "grammar/strings/learn/tuning.h"

#include <string.h>

typedef struct {
    inq_string_tester *tester;
    inq_indices live, accepting; /* states */
    inq_string_contexts near;
} string_sampler;

static void sampler_clear(string_sampler *s)
{
    INQ_FREE(s->live.at, s->accepting.at, s->near.at);
}

static gunichar draw_character(const inq_string_tester *t, uint32_t class)
{
    const inq_string_alphabet *alphabet = &t->hypothesis->alphabet;
    uint32_t chosen = 0;
    for (uint32_t i = 0, seen = 0; i < alphabet->classes.size; i++)
        if (alphabet->classes.at[i] == class && inq_random_below(t->random, ++seen) == 0)
            chosen = i;
    return inq_string_alphabet_at(alphabet, chosen);
}

static gunichar draw_any_character(const inq_string_tester *t)
{
    return draw_character(t, inq_random_below(t->random, inq_string_classes(t->hypothesis)));
}

/* A rule that leads to the state, or null. Each state that it may come from is equally likely,
 * however many classes lead from there: the one with the lowest hash is taken. */
static const inq_string_rule *draw_rule(const inq_string_tester *t, uint32_t state)
{
    const uint64_t salt = inq_random_bits(t->random);
    const inq_string_rule *chosen = NULL;
    uint32_t ties = 0;
    for (const inq_string_rule *rule = t->rules.at; rule < t->rules.at + t->rules.size; rule++) {
        if (inq_string_rule_head(t->hypothesis, *rule) != state)
            continue;
        if (chosen && inq_mix(salt + rule->state) > inq_mix(salt + chosen->state))
            continue;
        ties = chosen && rule->state == chosen->state ? ties + 1 : 1;
        chosen = inq_random_below(t->random, ties) == 0 ? rule : chosen;
    }
    return chosen;
}

/* Adds to `middle` a string that leads to the state, whose last steps are random. */
static void draw_string(inq_string_tester *t, uint32_t state, uint32_t steps)
{
    const inq_string_rule *rule = steps ? draw_rule(t, state) : NULL;
    if (!rule) {
        inq_text_add(&t->middle, inq_string_of(t->hypothesis, state));
    } else if (inq_string_rule_nests(t->hypothesis, *rule)) {
        const uint32_t inside = inq_random_below(t->random, steps);
        draw_string(t, rule->state, steps - 1 - inside);
        draw_string(t, rule->next, inside);
    } else {
        draw_string(t, rule->state, steps - 1);
        inq_text_add_unichar(&t->middle, draw_character(t, rule->next));
    }
}

static const char *draw_example(const inq_string_tester *t)
{
    return inq_names_at(t->examples, inq_random_below(t->random, inq_names_size(t->examples)));
}

static const char *draw_place(const inq_string_tester *t, const char *string)
{
    const size_t length = (size_t)g_utf8_strlen(string, -1);
    return g_utf8_offset_to_pointer(string, inq_random_below(t->random, length + 1));
}

static const char *skip_some(const inq_string_tester *t, const char *at, uint32_t most)
{
    for (uint32_t left = inq_random_below(t->random, most + 1); left && *at; left--)
        at = g_utf8_next_char(at);
    return at;
}

/* Another digit for a digit, and likewise for a letter. Else 0. */
static char draw_similar(const inq_string_tester *t, char character)
{
    if (g_ascii_isdigit(character))
        return (char)('0' + inq_random_below(t->random, 10));
    const char first = g_ascii_isupper(character) ? 'A' : 'a';
    return (char)(g_ascii_isalpha(character) ? first + (int)inq_random_below(t->random, 26) : 0);
}

/* Changes a character of `text` to a similar one, or puts any character, or some of an example, in
 * place of up to two. */
static void mutate(inq_string_tester *t)
{
    const char *old = inq_text_string(&t->text), *place = draw_place(t, old);
    const char *donor = draw_place(t, draw_example(t));
    const char similar = draw_similar(t, *place);
    if (similar && inq_random_below(t->random, 3) == 0) {
        t->text.at[place - old] = similar;
        return;
    }
    inq_text_reset(&t->middle);
    inq_text_add_bytes(&t->middle, old, (size_t)(place - old));
    if (inq_random_below(t->random, 2))
        inq_text_add_unichar(&t->middle, draw_any_character(t));
    else
        inq_text_add_bytes(&t->middle, donor, (size_t)(skip_some(t, donor, 4) - donor));
    inq_text_add(&t->middle, skip_some(t, place, 2));
    inq_text_reset(&t->text);
    inq_text_add(&t->text, inq_text_string(&t->middle));
}

static inq_status keep_text(inq_string_tester *t)
{
    uint32_t number;
    INQ_TRY(t->middle.status);
    INQ_TRY(t->text.status);
    return inq_names_add(t->tests, inq_text_string(&t->text), &number);
}

static inq_status add_random_test(string_sampler *s)
{
    enum {
        MEMBER,
        CHANGED_MEMBER,
        FURTHER_CHARACTER,
        CHANGED_EXAMPLE,
        KINDS
    };
    inq_string_tester *t = s->tester;
    const uint32_t kind = inq_random_below(t->random, KINDS);
    const inq_indices *states = inq_random_below(t->random, 3) ? &s->live : &s->accepting;
    const uint32_t state = states->at[inq_random_below(t->random, states->size)];
    inq_string_context context = t->contexts[state];
    inq_text_reset(&t->middle);
    inq_text_reset(&t->text);
    draw_string(t, state, 1 + inq_random_below(t->random, inq_strings_tuning.most_steps));
    if (kind == FURTHER_CHARACTER) {
        INQ_TRY(inq_string_near_contexts(t, state, &s->near));
        context = s->near.at[inq_random_below(t->random, s->near.size)];
        inq_text_add_unichar(&t->middle, draw_any_character(t));
    }
    if (kind == CHANGED_EXAMPLE)
        inq_text_add(&t->text, draw_example(t));
    else
        inq_string_surround(t->hypothesis, context, inq_text_string(&t->middle), &t->text);
    if (kind == CHANGED_MEMBER || kind == CHANGED_EXAMPLE)
        do
            mutate(t);
        while (inq_random_below(t->random, 3) == 0);
    return keep_text(t);
}

inq_status inq_test_random_strings(inq_string_tester *t, uint32_t count)
{
    INQ_AUTO_CLEAR(sampler_clear) string_sampler s = {t};
    for (uint32_t state = 0; state < t->hypothesis->states.size; state++) {
        if (inq_string_is_live(t, state))
            INQ_TRY(INQ_PUSH(s.live, state));
        if (t->hypothesis->automaton.words.accepting.at[state])
            INQ_TRY(INQ_PUSH(s.accepting, state));
    }
    assert(s.live.size && s.accepting.size); /* the examples are accepted */
    while (count--)
        INQ_TRY(add_random_test(&s));
    return INQ_OK;
}

/* ---- Parts that must agree ---- */

/* Adds `length` to each run of one letter or digit. */
static inq_status test_longer_runs(inq_string_tester *t, const char *example, uint32_t length)
{
    inq_text_reset(&t->text);
    for (const char *at = example; *at; at++)
        for (uint32_t i = g_ascii_isalnum(*at) && at[1] != *at ? 0 : length; i <= length; i++)
            inq_text_add_char(&t->text, *at);
    return keep_text(t);
}

/* Puts one random palindrome in every place of a character. */
static inq_status test_replaced(inq_string_tester *t, const char *example, char replaced,
                                uint32_t length)
{
    inq_text_reset(&t->middle);
    while (t->middle.size < length && t->middle.status == INQ_OK) {
        const char *other = draw_example(t);
        const char drawn = other[inq_random_below(t->random, strlen(other) + 1)];
        inq_text_add_char(&t->middle, g_ascii_isalnum(drawn) ? drawn : replaced);
    }
    INQ_TRY(t->middle.status);
    for (size_t i = 0; i < length / 2; i++)
        t->middle.at[length - 1 - i] = t->middle.at[i];
    inq_text_reset(&t->text);
    for (const char *at = example; *at; at++)
        inq_text_add_bytes(&t->text, *at == replaced ? t->middle.at : at,
                           *at == replaced ? length : 1);
    return keep_text(t);
}

/* Adds `length` to each number in turn, and to the text after its separator, as in 3:abc. */
static inq_status test_length_fields(inq_string_tester *t, const char *example, uint32_t length)
{
    for (const char *at = example; *(at += strcspn(at, "0123456789"));) {
        char *end;
        const uint64_t number = g_ascii_strtoull(at, &end, 10);
        if (number && number < strlen(end) && g_ascii_isgraph(end[1])) {
            inq_text_reset(&t->text);
            inq_text_add_bytes(&t->text, example, (size_t)(at - example));
            inq_text_add_whole(&t->text, number + length);
            inq_text_add_char(&t->text, *end);
            for (uint32_t i = 0; i < length; i++)
                inq_text_add_char(&t->text, end[1]);
            inq_text_add(&t->text, end + 1);
            INQ_TRY(keep_text(t));
        }
        at = end;
    }
    return INQ_OK;
}

inq_status inq_test_string_agreement(inq_string_tester *t, uint32_t length)
{
    for (uint32_t i = 0; i < inq_names_size(t->examples); i++) {
        const char *example = inq_names_at(t->examples, i);
        INQ_TRY(test_longer_runs(t, example, length));
        INQ_TRY(test_length_fields(t, example, length));
        for (const char *at = example; *at; at++)
            if (g_ascii_isalnum(*at) && strchr(example, *at) == at && strchr(at + 1, *at))
                INQ_TRY(test_replaced(t, example, *at, length));
    }
    return INQ_OK;
}
