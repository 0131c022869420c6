/* Liveness and the Nerode congruence (Definition 8 of Björklund, Björklund and Ericson).
 *
 * Two graphs are equivalent if they reach one state of the minimal grammar, the dead one included.
 * Otherwise a breadth-first search goes from their pair of states, one rule at a time, to a pair
 * that disagrees on acceptance. The rules on its way, with smallest graphs for their other
 * arguments, are a context of least depth that separates them. */
#include "grammar/dag.h"
#include "grammar/grammar.h"
#include "grammar/subsets.h"

#include <string.h>

typedef struct {
    uint32_t states[2]; /* ascending, so the dead state comes last */
} state_pair;

typedef struct {
    uint32_t from; /* the pair from which this one was reached */
    inq_use use;
} predecessor;

typedef struct {
    const inq_rules *rules;
    inq_uses uses;
    inq_table pairs;
    INQ_ARRAY(predecessor) predecessors;
    inq_subsets subsets;
} pair_search;

static inq_status reach(pair_search *self, uint32_t one, uint32_t other, predecessor how)
{
    if (one == other)
        return INQ_OK;
    const state_pair reached = {{INQ_MIN(one, other), INQ_MAX(one, other)}};
    uint32_t number;
    INQ_TRY(inq_table_add(&self->pairs, &reached, sizeof reached, &number));
    if (number == inq_most_rules(self->subsets.most_states))
        return INQ_FAIL_OPTION(INQ_TOO_LARGE, "most_states",
                               "no context was found among %u pairs of states, the limit", number);
    return number == self->predecessors.size ? INQ_PUSH(self->predecessors, how) : INQ_OK;
}

/* Applies each rule that takes `state` to `other` too. */
static inq_status expand_pair(pair_search *self, uint32_t from, uint32_t state, uint32_t other)
{
    for (INQ_USES_OF(use, &self->uses, state)) {
        const inq_application side = inq_rules_side(self->rules, use->rule);
        uint32_t arguments[INQ_MOST_TARGETS];
        memcpy(arguments, side.arguments, side.size * sizeof *arguments);
        arguments[use->position] = other;
        INQ_TRY(reach(self, self->rules->list.at[use->rule].head,
                      inq_rules_step(self->rules, side.op, arguments), (predecessor){from, *use}));
    }
    return INQ_OK;
}

/* Distinct states of a minimal grammar can be told apart, so the pairs never run out. */
static inq_status find_disagreement(pair_search *self, uint32_t *top)
{
    for (*top = 0;; ++*top) {
        const state_pair at = *(const state_pair *)inq_table_key(&self->pairs, *top, NULL);
        if (inq_rules_accepts(self->rules, at.states[0]) !=
            inq_rules_accepts(self->rules, at.states[1]))
            return INQ_OK;
        for (size_t i = 0; i < 2 && at.states[i] != INQ_NONE; i++)
            INQ_TRY(expand_pair(self, *top, at.states[i], at.states[1 - i]));
    }
}

static inq_status wrap(pair_search *self, inq_use use, uint32_t *context)
{
    inq_subsets *subsets = &self->subsets;
    const inq_application side = inq_rules_side(self->rules, use.rule);
    uint32_t arguments[INQ_MOST_TARGETS];
    for (uint32_t i = 0; i < side.size; i++) {
        const uint32_t set = inq_table_find(&subsets->sets, &side.arguments[i], sizeof set);
        arguments[i] = subsets->smallest.at[set];
    }
    arguments[use.position] = *context;
    return inq_term_make_like(&subsets->algebra, self->rules->algebra, side.op, arguments, context);
}

static void pair_search_clear(pair_search *self)
{
    inq_uses_clear(&self->uses);
    inq_table_clear(&self->pairs);
    inq_free(self->predecessors.at);
    inq_subsets_clear(&self->subsets);
}

static inq_status separate_states(const inq_rules *rules, uint32_t live, uint32_t other,
                                  uint32_t most_states, inq_dag **context)
{
    INQ_AUTO_CLEAR(pair_search_clear)
    pair_search self = {.rules = rules, .subsets = {.rules = rules, .most_states = most_states}};
    INQ_AUTO inq_indices path = {0};
    uint32_t top, term;
    INQ_TRY(inq_uses_index(rules, &self.uses));
    INQ_TRY(reach(&self, live, other, (predecessor){0}));
    INQ_TRY(find_disagreement(&self, &top));
    for (; top; top = self.predecessors.at[top].from)
        INQ_TRY(INQ_PUSH(path, top));

    INQ_TRY(inq_subsets_search(&self.subsets));
    INQ_TRY(inq_term_hole(&self.subsets.algebra, rules->states.at[live].rank, &term));
    while (path.size)
        INQ_TRY(wrap(&self, self.predecessors.at[path.at[--path.size]].use, &term));
    return inq_dag_from_term(&self.subsets.algebra, term, context);
}

/* A null `second` stands for a dead graph. */
inq_status inq_grammar_separate(const inq_grammar *grammar, const inq_dag *first,
                                const inq_dag *second, uint32_t most_states, inq_dag **context)
{
    g_autoptr(inq_grammar) minimal = NULL;
    uint32_t one, other = INQ_NONE;
    *context = NULL;
    INQ_TRY(inq_grammar_minimize(grammar, most_states, &minimal));
    INQ_TRY(inq_rules_run(&minimal->rules, &first->algebra, first->term, &one));
    if (second && (one == INQ_NONE || inq_dag_rank(first) == inq_dag_rank(second)))
        INQ_TRY(inq_rules_run(&minimal->rules, &second->algebra, second->term, &other));
    if (one != other)
        return separate_states(&minimal->rules, INQ_MIN(one, other), INQ_MAX(one, other),
                               most_states, context);
    return INQ_OK;
}

inq_status inq_grammar_complete(const inq_grammar *grammar, const inq_dag *dag,
                                uint32_t most_states, inq_dag **context)
{
    return inq_grammar_separate(grammar, dag, NULL, most_states, context);
}
