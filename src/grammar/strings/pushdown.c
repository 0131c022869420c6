#include "grammar/strings/pushdown.h"

#include <string.h>

enum {
    MOST_FLAT_STATES = 200000
};

static const char *const prefixes[] = {[INQ_ROLE_PLAIN] = "",
                                       [INQ_ROLE_OPEN] = "open ",
                                       [INQ_ROLE_CLOSE] = "close ",
                                       [INQ_ROLE_INSIDE] = "inside "};

inq_status inq_string_symbol(const inq_operator_shape *shape, inq_string_role *role,
                             const char **characters)
{
    const char *label = shape->label;
    const bool nests = shape->arguments == 2 && g_str_equal(label, INQ_NEST);
    if (shape->kind != INQ_EDGE || shape->leaves || (shape->arguments > 1 && !nests))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "strings are words such as b(a(" INQ_EMPTY_STRING
                        ")), and '%.80s' is no letter of one",
                        shape->kind == INQ_BUNDLE ? "&" : label);
    if (shape->arguments == 1)
        *role = g_str_has_prefix(label, prefixes[INQ_ROLE_OPEN])    ? INQ_ROLE_OPEN
                : g_str_has_prefix(label, prefixes[INQ_ROLE_CLOSE]) ? INQ_ROLE_CLOSE
                                                                    : INQ_ROLE_PLAIN;
    else
        *role = nests                                                ? INQ_ROLE_NEST
                : g_str_has_prefix(label, prefixes[INQ_ROLE_INSIDE]) ? INQ_ROLE_INSIDE
                                                                     : INQ_ROLE_START;
    *characters = *role <= INQ_ROLE_INSIDE ? label + strlen(prefixes[*role]) : NULL;
    return INQ_OK;
}

void inq_pushdown_clear(inq_pushdown *automaton)
{
    inq_word_automaton_clear(&automaton->words);
    inq_table_clear(&automaton->nests);
    INQ_FREE(automaton->roles.at, automaton->entries.at, automaton->joined.at);
    *automaton = (inq_pushdown){0};
}

inq_status inq_pushdown_add(inq_pushdown *automaton, inq_string_role role, bool accepting)
{
    while (automaton->entries.size < automaton->words.symbols)
        INQ_TRY(INQ_PUSH(automaton->entries, INQ_NONE));
    INQ_TRY(inq_word_automaton_add(&automaton->words, accepting));
    return INQ_PUSH(automaton->roles, role);
}

inq_status inq_pushdown_set_nest(inq_pushdown *automaton, inq_nest nest, uint32_t state)
{
    uint32_t number;
    INQ_TRY(inq_table_add(&automaton->nests, &nest, sizeof nest, &number));
    if (number == automaton->joined.size)
        return INQ_PUSH(automaton->joined, state);
    automaton->joined.at[number] = state;
    return INQ_OK;
}

inq_status inq_pushdown_step(const inq_pushdown *automaton, uint32_t class, inq_indices *run)
{
    const uint32_t state = inq_word_moves(&automaton->words, INQ_LAST(*run))[class];
    const uint32_t role = state == INQ_NONE ? INQ_ROLE_PLAIN : automaton->roles.at[state];
    INQ_LAST(*run) = state;
    if (role == INQ_ROLE_OPEN)
        INQ_TRY(INQ_PUSH(*run, automaton->entries.at[class]));
    if (role == INQ_ROLE_CLOSE && --run->size)
        INQ_LAST(*run) = inq_pushdown_join(automaton, (inq_nest){INQ_LAST(*run), state});
    if (run->size && INQ_LAST(*run) == INQ_NONE)
        run->size = 0;
    return INQ_OK;
}

inq_status inq_pushdown_flatten(const inq_pushdown *automaton, inq_word_automaton *flat)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table runs = {0};
    INQ_AUTO inq_indices run = {0};
    uint32_t start = 0;
    *flat = (inq_word_automaton){automaton->words.symbols};
    INQ_TRY(inq_table_add(&runs, &(uint32_t){0}, sizeof start, &start));
    for (uint32_t state = 0; state < inq_table_size(&runs); state++) {
        size_t bytes;
        const uint32_t lowest = *(const uint32_t *)inq_table_key(&runs, state, &bytes);
        if (state == MOST_FLAT_STATES)
            return INQ_FAIL(INQ_TOO_LARGE, "the brackets unfold into over %d states",
                            MOST_FLAT_STATES);
        INQ_TRY(inq_word_automaton_add(flat, bytes == sizeof lowest &&
                                                 automaton->words.accepting.at[lowest]));
        for (uint32_t class = 0; class < flat->symbols; class ++) {
            run.size = 0;
            INQ_TRY(INQ_APPEND(run, (const uint32_t *)inq_table_key(&runs, state, NULL),
                               bytes / sizeof lowest));
            INQ_TRY(inq_pushdown_step(automaton, class, &run));
            if (run.size > 2 && inq_is_listed(run.at, (uint32_t)run.size - 2, run.at[run.size - 2]))
                return INQ_FAIL(INQ_BAD_INPUT, "these strings nest without limit, which no regular "
                                               "expression can say; the format ebnf can");
            if (run.size)
                INQ_TRY(inq_table_add(&runs, run.at, run.size * sizeof *run.at,
                                      &inq_word_moves(flat, state)[class]));
        }
    }
    return INQ_OK;
}

/* ---- To a grammar ---- */

static inq_status add_rule(inq_rules *rules, inq_algebra *algebra, uint32_t head, const char *label,
                           const uint32_t *arguments, uint32_t arity)
{
    uint32_t op;
    INQ_TRY(inq_operator_tree(algebra, label, arity, &op));
    return inq_rules_add(rules, head, op, arguments);
}

static inq_status add_rules_of_class(const inq_pushdown *automaton, uint32_t class,
                                     const inq_charset *set, inq_rules *rules, inq_algebra *algebra)
{
    INQ_AUTO inq_text name = {0}, label = {0};
    const gunichar single = inq_charset_single(set);
    if (single != INQ_NONE && g_unichar_isprint(single))
        inq_text_add_unichar(&name, single);
    else
        inq_charset_write(set, &name);
    INQ_TRY(name.status);
    for (uint32_t state = 0; state <= inq_pushdown_size(automaton); state++) {
        const bool is_entry = state == inq_pushdown_size(automaton);
        const uint32_t head = is_entry ? automaton->entries.at[class]
                                       : inq_word_moves(&automaton->words, state)[class];
        if (head == INQ_NONE)
            continue;
        inq_text_reset(&label);
        inq_text_add(&label, prefixes[is_entry ? INQ_ROLE_INSIDE : automaton->roles.at[head]]);
        inq_text_add(&label, name.at);
        INQ_TRY(label.status);
        INQ_TRY(add_rule(rules, algebra, head, label.at, &state, !is_entry));
    }
    return INQ_OK;
}

inq_status inq_pushdown_grammar(const inq_pushdown *automaton, const inq_charsets *classes,
                                inq_grammar **grammar)
{
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    INQ_AUTO_CLEAR(inq_rules_clear) inq_rules rules = {.algebra = &algebra};
    for (uint32_t state = 0; state < inq_pushdown_size(automaton); state++)
        INQ_TRY(INQ_PUSH(rules.states, (inq_state){0, automaton->words.accepting.at[state]}));
    INQ_TRY(add_rule(&rules, &algebra, 0, INQ_EMPTY_STRING, NULL, 0));
    for (uint32_t class = 0; class < classes->size; class ++)
        if (classes->at[class].size)
            INQ_TRY(add_rules_of_class(automaton, class, &classes->at[class], &rules, &algebra));
    for (uint32_t i = 0; i < automaton->joined.size; i++) {
        const inq_nest nest = inq_pushdown_nest(automaton, i);
        INQ_TRY(add_rule(&rules, &algebra, automaton->joined.at[i], INQ_NEST,
                         (uint32_t[]){nest.opened, nest.closed}, 2));
    }
    INQ_TRY(inq_grammar_from_rules(&rules, NULL, grammar));
    (*grammar)->syntax = INQ_SYNTAX_STRINGS;
    return INQ_OK;
}
