/* Tests of the rules that a hypothesis has, and of those that it lacks. */
#include "grammar/strings/learn/nesting.h"
#include "grammar/strings/learn/tester.h"
#include "grammar/strings/learn/tuning.h"

#include <string.h>

static void start_with_rule(inq_string_tester *t, inq_string_rule rule)
{
    inq_text_reset(&t->middle);
    inq_string_rule_write(t->hypothesis, rule, &t->middle);
}

/* Takes a rule with the least or the greatest digit of its class, and goes on with a 0 or a 9 for
 * as long as that is allowed, and then once more. This finds the bounds of numbers. */
static inq_status test_extreme(inq_string_tester *t, inq_string_rule rule, char digit)
{
    const inq_string_hypothesis *h = t->hypothesis;
    const uint32_t class = inq_string_alphabet_class(&h->alphabet, (gunichar)digit);
    const char *first = digit == '0' ? "0123456789" : "9876543210";
    while (*first && inq_string_alphabet_class(&h->alphabet, (gunichar)*first) != rule.next)
        first++;
    if (!*first || inq_string_rule_nests(h, rule))
        return INQ_OK;
    uint32_t state = inq_string_rule_head(h, rule);
    inq_string_test_start(t, rule.state, (gunichar)*first);
    for (uint32_t turn = 0; turn < inq_strings_tuning.loop_turns; turn++) {
        const uint32_t next = inq_word_moves(&h->automaton.words, state)[class];
        if (!inq_string_is_live(t, next)) {
            INQ_TRY(inq_string_test(t, t->contexts[state]));
            inq_text_add_char(&t->middle, digit);
            return inq_string_test(t, t->contexts[state]);
        }
        inq_text_add_char(&t->middle, digit);
        state = next;
    }
    return INQ_OK;
}

/* Each rule, alone and before each rule that can follow it. */
inq_status inq_test_string_rules(inq_string_tester *t)
{
    const inq_string_hypothesis *h = t->hypothesis;
    for (size_t i = 0; i < t->rules.size; i++) {
        const uint32_t head = inq_string_rule_head(h, t->rules.at[i]);
        start_with_rule(t, t->rules.at[i]);
        INQ_TRY(inq_string_test(t, t->contexts[head]));
        for (uint32_t class = 0; class < inq_string_classes(h); class ++) {
            const uint32_t next = inq_word_moves(&h->automaton.words, head)[class];
            if (!inq_string_is_live(t, next))
                continue;
            start_with_rule(t, t->rules.at[i]);
            inq_text_add_unichar(&t->middle, h->alphabet.representatives.at[class]);
            INQ_TRY(inq_string_test(t, t->contexts[next]));
        }
        INQ_TRY(test_extreme(t, t->rules.at[i], '0'));
        INQ_TRY(test_extreme(t, t->rules.at[i], '9'));
    }
    return INQ_OK;
}

/* The end of the word, quotation or pair of brackets at which a string starts, or null. */
static const char *piece_end(const inq_lexer *lexer, const char *start)
{
    inq_lexer_state state = {0};
    size_t depth = 0;
    for (const char *at = start; *at;) {
        for (const char *end = inq_token_end(at); at < end; at = g_utf8_next_char(at)) {
            const inq_string_role role = inq_lexer_step(lexer, &state, g_utf8_get_char(at));
            if (role == INQ_ROLE_CLOSE && !depth)
                return NULL;
            depth = depth + (role == INQ_ROLE_OPEN) - (role == INQ_ROLE_CLOSE);
        }
        if (!depth && !state.quotation)
            return at;
    }
    return NULL;
}

/* Short pieces first. A single character needs no such test. */
static inq_status find_pieces(const inq_string_tester *t, inq_table *pieces)
{
    for (ptrdiff_t most = 8; most <= 64; most *= 2)
        for (uint32_t i = 0, number; i < inq_names_size(t->examples); i++)
            for (const char *at = inq_names_at(t->examples, i); *at; at = inq_token_end(at)) {
                const char *end = piece_end(t->hypothesis->lexer, at);
                if (end > g_utf8_next_char(at) && end - at <= most &&
                    at + strspn(at, "0123456789") < end &&
                    inq_table_size(pieces) < inq_strings_tuning.most_pieces)
                    INQ_TRY(inq_table_add(pieces, at, (size_t)(end - at), &number));
            }
    return INQ_OK;
}

/* A keyword may also be allowed where no example has it. */
inq_status inq_test_string_pieces(inq_string_tester *t)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table pieces = {0};
    INQ_AUTO inq_string_contexts near = {0};
    INQ_TRY(find_pieces(t, &pieces));
    for (uint32_t state = 0; state < t->hypothesis->states.size; state++) {
        if (!inq_string_takes_characters(t, state) ||
            inq_string_sort_of(t->hypothesis, state).lexer.quotation)
            continue;
        INQ_TRY(inq_string_near_contexts(t, state, &near));
        for (uint32_t i = 0; i < inq_table_size(&pieces); i++) {
            size_t size;
            const char *piece = inq_table_key(&pieces, i, &size);
            inq_string_test_start(t, state, 0);
            inq_text_add_bytes(&t->middle, piece, size);
            INQ_TRY(inq_string_test_all(t, &near));
        }
    }
    return INQ_OK;
}

typedef INQ_ARRAY(inq_string_contexts) contexts_by_sort;

static void sorts_clear(contexts_by_sort *sorts)
{
    for (size_t i = 0; i < sorts->size; i++)
        inq_free(sorts->at[i].at);
    inq_free(sorts->at);
}

static inq_status test_if_dead(inq_string_tester *t, inq_string_rule rule,
                               const contexts_by_sort *sorts, const inq_string_contexts *near)
{
    const inq_string_sort sort = inq_string_rule_sort(t->hypothesis, rule);
    const uint32_t number = inq_table_find(&t->hypothesis->sorts, &sort, sizeof sort);
    if (inq_string_is_live(t, inq_string_rule_head(t->hypothesis, rule)))
        return INQ_OK;
    start_with_rule(t, rule);
    INQ_TRY(number == INQ_NONE ? INQ_OK : inq_string_test_all(t, &sorts->at[number]));
    return sort.role == INQ_ROLE_PLAIN ? inq_string_test_all(t, near) : INQ_OK;
}

/* Each rule that the hypothesis lacks, in the contexts of the states that it might lead to. */
inq_status inq_test_dead_string_rules(inq_string_tester *t)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_AUTO_CLEAR(sorts_clear) contexts_by_sort sorts = {0};
    INQ_AUTO inq_string_contexts near = {0};
    INQ_TRY(INQ_RESIZE(sorts, h->roots.size));
    for (uint32_t state = 0; state < h->states.size; state++)
        INQ_TRY(inq_string_keep_shortest(t, &sorts.at[h->states.at[state].sort], 0,
                                         inq_strings_tuning.sort_contexts, state));
    for (uint32_t state = 0; state < h->states.size; state++) {
        if (!inq_string_is_live(t, state))
            continue;
        const uint32_t opens = inq_string_sort_of(h, state).opens;
        INQ_TRY(inq_string_near_contexts(t, state, &near));
        for (uint32_t i = 0; inq_string_takes_characters(t, state) && i < inq_string_classes(h);
             i++)
            INQ_TRY(test_if_dead(t, (inq_string_rule){state, i}, &sorts, &near));
        for (uint32_t i = 0; opens && i < h->states.size; i++)
            if (h->automaton.roles.at[i] == INQ_ROLE_CLOSE &&
                inq_string_sort_of(h, i).within == opens)
                INQ_TRY(test_if_dead(t, (inq_string_rule){state, i}, &sorts, &near));
    }
    return INQ_OK;
}

/* Ends `middle`, which leads to the state, by way of each of the state's successors. */
static inq_status test_exits(inq_string_tester *t, uint32_t state)
{
    const inq_string_hypothesis *h = t->hypothesis;
    const uint32_t *moves = inq_word_moves(&h->automaton.words, state);
    INQ_AUTO char *middle = NULL;
    INQ_TRY(inq_text_finish(&t->middle, &middle));
    for (uint32_t i = 0; i < inq_string_classes(h); i++) {
        if (!inq_string_is_live(t, moves[i]) || inq_is_listed(moves, i, moves[i]))
            continue;
        inq_text_reset(&t->middle);
        inq_text_add(&t->middle, middle);
        inq_text_add_unichar(&t->middle, h->alphabet.representatives.at[i]);
        INQ_TRY(inq_string_test(t, t->contexts[moves[i]]));
    }
    return INQ_OK;
}

/* Repeats each rule that leads back to a state on its own way, to some `length` characters. */
inq_status inq_test_string_loops(inq_string_tester *t, uint32_t length)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_AUTO inq_text whole = {0};
    uint32_t before = INQ_NONE;
    for (size_t i = 0; i < t->rules.size; i++) {
        const uint32_t head = inq_string_rule_head(h, t->rules.at[i]);
        const size_t start = strlen(inq_string_of(h, head));
        inq_text_reset(&whole);
        inq_string_rule_write(h, t->rules.at[i], &whole);
        INQ_TRY(whole.status);
        if (whole.size <= start || !g_str_has_prefix(whole.at, inq_string_of(h, head)))
            continue;
        inq_string_test_start(t, head, 0);
        for (size_t turn = 0;
             turn < INQ_MAX(inq_strings_tuning.loop_turns, length / (whole.size - start)); turn++)
            inq_text_add(&t->middle, whole.at + start);
        INQ_TRY(inq_string_test(t, t->contexts[head]));
        if (head != before)
            INQ_TRY(test_exits(t, before = head));
    }
    return INQ_OK;
}
