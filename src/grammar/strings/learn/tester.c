/* The systematic tests. Most strings are rejected whatever their middle is, so a test puts what it
 * doubts into a context that accepts something similar. */
#include "grammar/strings/learn/tester.h"

#include "grammar/strings/learn/nesting.h"
#include "grammar/strings/learn/tuning.h"

#include <string.h>

void inq_string_tester_clear(inq_string_tester *t)
{
    inq_names_free(t->tests);
    INQ_FREE(t->rules.at, t->contexts, t->middle.at, t->text.at);
}

/* ---- Contexts ---- */

static size_t length_of(const inq_string_hypothesis *h, inq_string_context context)
{
    return strlen(inq_names_at(h->strings, context.left)) +
           strlen(inq_names_at(h->strings, context.right));
}

/* Offers a state the context that has `before` and `after` inside `outer`. */
static inq_status offer(inq_string_tester *t, uint32_t state, inq_string_context outer,
                        const char *before, const char *after, bool *changed)
{
    inq_string_hypothesis *h = t->hypothesis;
    if (inq_string_is_live(t, state) &&
        length_of(h, t->contexts[state]) <= length_of(h, outer) + strlen(before) + strlen(after))
        return INQ_OK;
    inq_text_reset(&t->text);
    inq_text_format(&t->text, "%s%s", after, inq_names_at(h->strings, outer.right));
    inq_text_format(&h->text, "%s%s", inq_names_at(h->strings, outer.left), before);
    INQ_TRY(t->text.status);
    INQ_TRY(inq_string_keep(h, &t->contexts[state].left));
    *changed = true;
    return inq_names_add(h->strings, inq_text_string(&t->text), &t->contexts[state].right);
}

static inq_status offer_arguments(inq_string_tester *t, inq_string_rule rule, bool *changed)
{
    const inq_string_hypothesis *h = t->hypothesis;
    const inq_string_context outer = t->contexts[inq_string_rule_head(h, rule)];
    if (inq_string_rule_nests(h, rule)) {
        INQ_TRY(offer(t, rule.state, outer, "", inq_string_of(h, rule.next), changed));
        return offer(t, rule.next, outer, inq_string_of(h, rule.state), "", changed);
    }
    char character[8] = "";
    g_unichar_to_utf8(h->alphabet.representatives.at[rule.next], character);
    return offer(t, rule.state, outer, "", character, changed);
}

inq_status inq_string_tester_prepare(inq_string_tester *t)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_TRY(inq_names_new(&t->tests));
    INQ_TRY(inq_string_rules_list(h, &t->rules));
    INQ_TRY(INQ_NEW(t->contexts, h->states.size));
    for (uint32_t state = 0; state < h->states.size; state++) {
        const uint32_t side =
            h->automaton.words.accepting.at[state] ? h->states.at[0].string : INQ_NONE;
        t->contexts[state] = (inq_string_context){side, side};
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = t->rules.size; i-- > 0;)
            if (inq_string_is_live(t, inq_string_rule_head(h, t->rules.at[i])))
                INQ_TRY(offer_arguments(t, t->rules.at[i], &changed));
    }
    size_t live = 0;
    for (size_t i = 0; i < t->rules.size; i++)
        if (inq_string_is_live(t, inq_string_rule_head(h, t->rules.at[i])))
            t->rules.at[live++] = t->rules.at[i];
    t->rules.size = live;
    return INQ_OK;
}

/* Keeps the `most` shortest different contexts from place `first` on, the shortest first. */
static inq_status keep_shortest(const inq_string_tester *t, inq_string_contexts *list, size_t first,
                                size_t most, uint32_t state)
{
    if (!inq_string_is_live(t, state))
        return INQ_OK;
    const inq_string_context context = t->contexts[state];
    for (size_t i = 0; i < list->size; i++)
        if (list->at[i].left == context.left && list->at[i].right == context.right)
            return INQ_OK;
    size_t place = list->size;
    INQ_TRY(INQ_PUSH(*list, context));
    for (; place > first &&
           length_of(t->hypothesis, list->at[place - 1]) > length_of(t->hypothesis, context);
         place--)
        list->at[place] = list->at[place - 1];
    list->at[place] = context;
    list->size = INQ_MIN(list->size, first + most);
    return INQ_OK;
}

inq_status inq_string_near_contexts(const inq_string_tester *t, uint32_t state,
                                    inq_string_contexts *near)
{
    const inq_string_hypothesis *h = t->hypothesis;
    near->size = 0;
    INQ_TRY(INQ_PUSH(*near, t->contexts[state]));
    for (uint32_t i = 0; i < inq_string_classes(h); i++) {
        const uint32_t next = inq_word_moves(&h->automaton.words, state)[i];
        if (next != INQ_NONE && h->automaton.roles.at[next] == INQ_ROLE_PLAIN)
            INQ_TRY(keep_shortest(t, near, 1, inq_strings_tuning.near_contexts, next));
    }
    return INQ_OK;
}

/* ---- Making tests ---- */

inq_status inq_string_test(inq_string_tester *t, inq_string_context context)
{
    uint32_t number;
    inq_text_reset(&t->text);
    inq_string_surround(t->hypothesis, context, inq_text_string(&t->middle), &t->text);
    INQ_TRY(t->middle.status);
    INQ_TRY(t->text.status);
    return inq_names_add(t->tests, inq_text_string(&t->text), &number);
}

static inq_status test_all(inq_string_tester *t, const inq_string_contexts *contexts)
{
    for (size_t i = 0; i < contexts->size; i++)
        INQ_TRY(inq_string_test(t, contexts->at[i]));
    return INQ_OK;
}

static void start_with_rule(inq_string_tester *t, inq_string_rule rule)
{
    inq_text_reset(&t->middle);
    inq_string_rule_write(t->hypothesis, rule, &t->middle);
}

static void start_with_state(inq_string_tester *t, uint32_t state, gunichar then)
{
    inq_text_reset(&t->middle);
    inq_text_add(&t->middle, inq_string_of(t->hypothesis, state));
    if (then)
        inq_text_add_unichar(&t->middle, then);
}

static bool takes_characters(const inq_string_tester *t, uint32_t state)
{
    return inq_string_is_live(t, state) &&
           t->hypothesis->automaton.roles.at[state] == INQ_ROLE_PLAIN;
}

/* ---- The stages ---- */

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
        if (!takes_characters(t, state) || inq_string_sort_of(t->hypothesis, state).lexer.quotation)
            continue;
        INQ_TRY(inq_string_near_contexts(t, state, &near));
        for (uint32_t i = 0; i < inq_table_size(&pieces); i++) {
            size_t size;
            const char *piece = inq_table_key(&pieces, i, &size);
            start_with_state(t, state, 0);
            inq_text_add_bytes(&t->middle, piece, size);
            INQ_TRY(test_all(t, &near));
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
    INQ_TRY(number == INQ_NONE ? INQ_OK : test_all(t, &sorts->at[number]));
    return sort.role == INQ_ROLE_PLAIN ? test_all(t, near) : INQ_OK;
}

/* Each rule that the hypothesis lacks, in the contexts of the states that it might lead to. */
inq_status inq_test_dead_string_rules(inq_string_tester *t)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_AUTO_CLEAR(sorts_clear) contexts_by_sort sorts = {0};
    INQ_AUTO inq_string_contexts near = {0};
    INQ_TRY(INQ_RESIZE(sorts, h->roots.size));
    for (uint32_t state = 0; state < h->states.size; state++)
        INQ_TRY(keep_shortest(t, &sorts.at[h->states.at[state].sort], 0,
                              inq_strings_tuning.sort_contexts, state));
    for (uint32_t state = 0; state < h->states.size; state++) {
        if (!inq_string_is_live(t, state))
            continue;
        const uint32_t opens = inq_string_sort_of(h, state).opens;
        INQ_TRY(inq_string_near_contexts(t, state, &near));
        for (uint32_t i = 0; takes_characters(t, state) && i < inq_string_classes(h); i++)
            INQ_TRY(test_if_dead(t, (inq_string_rule){state, i}, &sorts, &near));
        for (uint32_t i = 0; opens && i < h->states.size; i++)
            if (h->automaton.roles.at[i] == INQ_ROLE_CLOSE &&
                inq_string_sort_of(h, i).within == opens)
                INQ_TRY(test_if_dead(t, (inq_string_rule){state, i}, &sorts, &near));
    }
    return INQ_OK;
}

/* A character that the state takes must reach the same leaf as its class. */
static inq_status test_as_state(inq_string_tester *t, uint32_t state)
{
    const inq_string_node *nodes = t->hypothesis->nodes.at;
    uint32_t node = nodes[t->hypothesis->states.at[state].leaf].parent;
    for (uint32_t i = 0; node != INQ_NONE && i < inq_strings_tuning.near_contexts; i++) {
        INQ_TRY(inq_string_test(t, nodes[node].context));
        node = nodes[node].parent;
    }
    return inq_string_test(t, t->contexts[state]);
}

/* A character that the state does not take might replace one that it takes, or come before one, or
 * begin a code such as %00 or \u0000. */
static inq_status test_as_stranger(inq_string_tester *t, uint32_t state, gunichar character,
                                   const inq_string_contexts *near)
{
    const inq_string_hypothesis *h = t->hypothesis;
    start_with_state(t, state, character);
    INQ_TRY(test_all(t, near));
    for (int i = 0; i < 2; i++) {
        inq_text_add(&t->middle, "00");
        INQ_TRY(inq_string_test(t, near->at[near->size > 1]));
    }
    const uint32_t *moves = inq_word_moves(&h->automaton.words, state);
    for (uint32_t i = 0, left = inq_strings_tuning.near_contexts; left && i < inq_string_classes(h);
         i++) {
        if (!inq_string_is_live(t, moves[i]) || inq_is_listed(moves, i, moves[i]))
            continue;
        left--;
        start_with_state(t, state, character);
        inq_text_add_unichar(&t->middle, h->alphabet.representatives.at[i]);
        INQ_TRY(inq_string_test(t, t->contexts[moves[i]]));
    }
    return INQ_OK;
}

/* States are alike here if they take the same classes, and group them in the same way. */
static inq_status is_first_of_its_kind(const inq_string_tester *t, uint32_t state, inq_table *kinds,
                                       bool *is_first)
{
    const inq_string_hypothesis *h = t->hypothesis;
    const uint32_t *moves = inq_word_moves(&h->automaton.words, state);
    const uint32_t known = inq_table_size(kinds);
    INQ_AUTO inq_indices kind = {0};
    uint32_t number;
    INQ_TRY(INQ_PUSH(kind, h->automaton.words.accepting.at[state]));
    for (uint32_t i = 0; i < inq_string_classes(h); i++) {
        uint32_t first = 0;
        while (moves[first] != moves[i])
            first++;
        INQ_TRY(INQ_PUSH(kind, inq_string_is_live(t, moves[i]) ? first : INQ_NONE));
    }
    INQ_TRY(inq_table_add(kinds, kind.at, kind.size * sizeof *kind.at, &number));
    *is_first = number == known;
    return INQ_OK;
}

/* Every character, after one state of each kind. */
inq_status inq_test_string_characters(inq_string_tester *t)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table kinds = {0};
    INQ_AUTO inq_string_contexts near = {0};
    for (uint32_t state = 0; state < h->states.size; state++) {
        bool is_first = false;
        if (takes_characters(t, state))
            INQ_TRY(is_first_of_its_kind(t, state, &kinds, &is_first));
        if (!is_first)
            continue;
        INQ_TRY(inq_string_near_contexts(t, state, &near));
        for (uint32_t i = 0; i < h->alphabet.classes.size; i++) {
            const gunichar character = inq_string_alphabet_at(&h->alphabet, i);
            const uint32_t next =
                inq_word_moves(&h->automaton.words, state)[h->alphabet.classes.at[i]];
            start_with_state(t, state, character);
            INQ_TRY(inq_string_is_live(t, next) ? test_as_state(t, next)
                                                : test_as_stranger(t, state, character, &near));
        }
    }
    return INQ_OK;
}

/* Repeats each rule that leads back to a state on its own way, to some `length` characters. */
inq_status inq_test_string_loops(inq_string_tester *t, uint32_t length)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_AUTO inq_text whole = {0};
    for (size_t i = 0; i < t->rules.size; i++) {
        const uint32_t head = inq_string_rule_head(h, t->rules.at[i]);
        const size_t start = strlen(inq_string_of(h, head));
        inq_text_reset(&whole);
        inq_string_rule_write(h, t->rules.at[i], &whole);
        INQ_TRY(whole.status);
        if (whole.size <= start || !g_str_has_prefix(whole.at, inq_string_of(h, head)))
            continue;
        start_with_state(t, head, 0);
        for (size_t turn = 0;
             turn < INQ_MAX(inq_strings_tuning.loop_turns, length / (whole.size - start)); turn++)
            inq_text_add(&t->middle, whole.at + start);
        INQ_TRY(inq_string_test(t, t->contexts[head]));
    }
    return INQ_OK;
}
