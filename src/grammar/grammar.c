/* A grammar as it was written, and its normal form (Definition 2 of Björklund, Björklund and
 * Ericson). A right-hand side is a term already, so the normal form gives each of its inner
 * subterms a state; equal subterms share one. */
#include "grammar/grammar.h"

#include "grammar/print.h"

#include <stdio.h>

const char *const inq_syntax_names[] = {[INQ_SYNTAX_GRAPHS] = "graphs",
                                        [INQ_SYNTAX_STRINGS] = "strings",
                                        [INQ_SYNTAX_JSON] = "json",
                                        [INQ_SYNTAX_XML] = "xml",
                                        NULL};

inq_status inq_grammar_new(inq_grammar **grammar)
{
    g_autoptr(inq_grammar) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    made->rules.algebra = &made->algebra;
    INQ_TRY(inq_names_new(&made->names));
    *grammar = g_steal_pointer(&made);
    return INQ_OK;
}

void inq_grammar_free(inq_grammar *grammar)
{
    if (!grammar)
        return;
    inq_algebra_clear(&grammar->algebra);
    inq_names_free(grammar->names);
    inq_rules_clear(&grammar->rules);
    INQ_FREE(grammar->productions.at, grammar->origins.at, grammar);
}

inq_status inq_grammar_declare(inq_grammar *grammar, const char *name, uint32_t rank,
                               uint32_t *state)
{
    INQ_TRY(inq_names_add(grammar->names, name, state));
    if (*state == grammar->rules.states.size)
        return INQ_PUSH(grammar->rules.states, (inq_state){rank});
    const uint32_t before = grammar->rules.states.at[*state].rank;
    if (rank != before)
        return INQ_FAIL(INQ_BAD_INPUT, "%.80s has rank %u here, but rank %u where it first appears",
                        name, rank, before);
    return INQ_OK;
}

static inq_status add_rule(inq_grammar *grammar, const uint32_t *states, uint32_t head,
                           uint32_t body, uint32_t origin)
{
    INQ_TRY(
        inq_rules_add_mapped(&grammar->rules, head, inq_term_at(&grammar->algebra, body), states));
    const bool is_new = grammar->origins.size < grammar->rules.list.size;
    return is_new ? INQ_PUSH(grammar->origins, origin) : INQ_OK;
}

/* Gives a state to each term that is an argument, and INQ_NONE to the others. */
static inq_status name_parts(inq_grammar *grammar, uint32_t *states)
{
    const inq_algebra *algebra = &grammar->algebra;
    for (uint32_t term = 0; term < algebra->terms.size; term++) {
        states[term] = INQ_NONE;
        const inq_application node = inq_term_at(algebra, term);
        for (uint32_t i = 0; i < node.size; i++) {
            const uint32_t part = node.arguments[i];
            if (states[part] != INQ_NONE)
                continue;
            const inq_operator_shape shape = inq_term_operator(algebra, part);
            if (shape.kind == INQ_VARIABLE) {
                states[part] = inq_names_find(grammar->names, shape.label);
                continue;
            }
            states[part] = (uint32_t)grammar->rules.states.size;
            INQ_TRY(INQ_PUSH(grammar->rules.states, (inq_state){shape.rank}));
            INQ_TRY(add_rule(grammar, states, states[part], part, INQ_NONE));
        }
    }
    return INQ_OK;
}

inq_status inq_grammar_finish(inq_grammar *grammar)
{
    INQ_AUTO uint32_t *states = NULL;
    INQ_TRY(INQ_NEW(states, grammar->algebra.terms.size));
    INQ_TRY(name_parts(grammar, states));
    for (uint32_t i = 0; i < grammar->productions.size; i++) {
        const inq_production production = grammar->productions.at[i];
        INQ_TRY(add_rule(grammar, states, production.head, production.body, i));
    }
    return INQ_OK;
}

inq_status inq_production_print(const inq_grammar *grammar, uint32_t production, inq_text *text)
{
    const inq_production *printed = &grammar->productions.at[production];
    const char *head = inq_names_at(grammar->names, printed->head);
    INQ_TRY(inq_rule_print(&grammar->algebra, head, printed->body, text));
    inq_text_add_char(text, '\n');
    return text->status;
}

/* ---- From a table of rules ---- */

/* Also makes the nonterminals' variables, first, so that a state's number is also its term's. */
static inq_status copy_states(inq_grammar *grammar, const inq_rules *rules, const inq_names *names)
{
    for (uint32_t state = 0, last_number = 0; state < rules->states.size; state++) {
        char fresh[16];
        const char *name =
            names && state < inq_names_size(names) ? inq_names_at(names, state) : NULL;
        while (!name) {
            snprintf(fresh, sizeof fresh, "N%u", ++last_number);
            name = inq_names_find(grammar->names, fresh) == INQ_NONE ? fresh : NULL;
        }
        const inq_state original = rules->states.at[state];
        uint32_t same;
        INQ_TRY(inq_grammar_declare(grammar, name, original.rank, &same));
        INQ_TRY(inq_term_variable(&grammar->algebra, name, original.rank, &same));
        grammar->rules.states.at[state] = original;
    }
    return INQ_OK;
}

static inq_status copy_rules(inq_grammar *grammar, const inq_rules *rules)
{
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses heads = {0};
    INQ_TRY(inq_uses_index_heads(rules, &heads));
    for (uint32_t state = 0; state < rules->states.size; state++)
        for (INQ_USES_OF(use, &heads, state)) {
            const inq_application side = inq_rules_side(rules, use->rule);
            uint32_t body;
            INQ_TRY(inq_term_make_like(&grammar->algebra, rules->algebra, side.op, side.arguments,
                                       &body));
            INQ_TRY(INQ_PUSH(grammar->productions, (inq_production){state, body}));
        }
    return INQ_OK;
}

inq_status inq_grammar_from_rules(const inq_rules *rules, const inq_names *names,
                                  inq_grammar **grammar)
{
    g_autoptr(inq_grammar) made = NULL;
    INQ_TRY(inq_grammar_new(&made));
    INQ_TRY(copy_states(made, rules, names));
    INQ_TRY(copy_rules(made, rules));
    INQ_TRY(inq_grammar_finish(made));
    *grammar = g_steal_pointer(&made);
    return INQ_OK;
}

inq_status inq_grammar_normalize(const inq_grammar *grammar, inq_grammar **normal)
{
    *normal = NULL;
    INQ_TRY(inq_grammar_from_rules(&grammar->rules, grammar->names, normal));
    (*normal)->syntax = grammar->syntax;
    return INQ_OK;
}

/* ---- Facts ---- */

inq_syntax inq_grammar_syntax(const inq_grammar *grammar)
{
    return grammar->syntax;
}

static const char *find_unbracketed(const inq_grammar *grammar)
{
    const inq_rules *rules = &grammar->rules;
    const bool was_typed = grammar->productions.size && grammar->productions.at[0].line;
    for (uint32_t rule = 0; was_typed && rule < rules->list.size; rule++) {
        const uint32_t state =
            inq_names_find(grammar->names, inq_rules_operator(rules, rule).label);
        if (state != INQ_NONE && state != rules->list.at[rule].head)
            return inq_names_at(grammar->names, state);
    }
    return NULL;
}

static inq_status count_operators(const inq_algebra *algebra, inq_grammar_facts *facts)
{
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra symbols = {0};
    for (uint32_t op = 0, symbol; op < inq_table_size(&algebra->operators); op++) {
        const inq_operator_shape shape = inq_operator_at(algebra, op);
        facts->operators += shape.kind != INQ_VARIABLE;
        if (shape.kind == INQ_EDGE)
            INQ_TRY(inq_operator_tree(&symbols, shape.label, shape.arity, &symbol));
    }
    facts->symbols = inq_table_size(&symbols.operators);
    return INQ_OK;
}

static bool bundles_are_clones(const inq_rules *rules)
{
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_application side = inq_rules_side(rules, rule);
        const uint32_t head = rules->list.at[rule].head;
        if (inq_operator_at(rules->algebra, side.op).kind == INQ_BUNDLE &&
            (side.arguments[0] != head || side.arguments[1] != head))
            return false;
    }
    return true;
}

inq_status inq_grammar_describe(const inq_grammar *grammar, inq_grammar_facts *facts)
{
    const inq_rules *rules = &grammar->rules;
    *facts = (inq_grammar_facts){
        .nonterminals = inq_names_size(grammar->names),
        .rules = (uint32_t)grammar->productions.size,
        .strict = !grammar->loosely_ordered && bundles_are_clones(rules),
        .normal = rules->states.size == inq_names_size(grammar->names),
        .unbracketed = find_unbracketed(grammar),
    };
    INQ_TRY(count_operators(&grammar->algebra, facts));
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses heads = {0};
    INQ_AUTO bool *useful = NULL;
    INQ_TRY(inq_uses_index_heads(rules, &heads));
    INQ_TRY(inq_rules_useful(rules, &useful));
    for (uint32_t state = 0; state < facts->nonterminals; state++) {
        if (!facts->undefined && !inq_uses_count(&heads, state))
            facts->undefined = inq_names_at(grammar->names, state);
        facts->starts += rules->states.at[state].accepting;
        facts->useless += !useful[state];
        facts->rank = INQ_MAX(facts->rank, rules->states.at[state].rank);
    }
    facts->empty = facts->useless == facts->nonterminals;
    return INQ_OK;
}
