/* The random stages of conformance testing, for faults that take several changes to show. */
#include "grammar/learn/tester.h"
#include "grammar/learn/tuning.h"

/* A known operator above earlier graphs, the earliest most often; INQ_NONE if their ranks do not
 * suit it. */
static inq_status draw_graph(inq_tester *t, inq_random *random, const inq_table *graphs,
                             uint32_t *term)
{
    const uint32_t known = inq_table_size(&t->hypothesis->operators);
    const uint32_t op = inq_number_at(&t->hypothesis->operators, inq_random_below(random, known));
    const inq_operator_shape shape = inq_operator_at(t->algebra, op);
    uint32_t parts[INQ_MOST_TARGETS];
    *term = INQ_NONE;
    for (uint32_t i = 0; i < shape.arguments; i++) {
        if (!inq_table_size(graphs))
            return INQ_OK;
        const uint32_t limit = 1 + inq_random_below(random, inq_table_size(graphs));
        parts[i] = inq_number_at(graphs, inq_random_below(random, limit));
        if (inq_term_rank(t->algebra, parts[i]) != shape.ranks[i])
            return INQ_OK;
    }
    return inq_term_make(t->algebra, op, parts, term);
}

/* Small graphs, whatever the hypothesis says. They find the first member if there are no examples.
 * Each time the same ones are drawn, so that only the first time costs. */
inq_status inq_try_small_graphs(inq_tester *t)
{
    inq_random random = inq_random_from(~t->membership->queries->plan->seed);
    INQ_AUTO_CLEAR(inq_table_clear) inq_table graphs = {0};
    const uint32_t wanted = t->live->states.size ? inq_grammar_tuning.small_graphs
                                                 : inq_grammar_tuning.small_graphs_at_first;
    for (uint32_t tries = wanted * inq_grammar_tuning.draws_per_graph;
         tries && inq_table_size(&graphs) < wanted && inq_tester_passing(t); tries--) {
        uint32_t term, number;
        INQ_TRY(draw_graph(t, &random, &graphs, &term));
        if (term == INQ_NONE || inq_term_edges(t->algebra, term) > inq_grammar_tuning.most_growth)
            continue;
        INQ_TRY(inq_table_add(&graphs, &term, sizeof term, &number));
        INQ_TRY(inq_tester_try(t, INQ_NONE, term));
    }
    return INQ_OK;
}

/* The state itself, or now and then another of its rank. */
static uint32_t mutate(inq_tester *t, uint32_t state)
{
    inq_random *random = t->random;
    if (inq_random_below(random, inq_grammar_tuning.mutate_one_in))
        return state;
    const uint32_t other = inq_random_below(random, t->live->states.size);
    return t->live->states.at[other].rank == t->live->states.at[state].rank ? other : state;
}

/* Applies a rule to the states' latest members, and to `part` at the place of the use if it has
 * one. A result of modest size becomes the latest member of its own state. */
static inq_status apply(inq_tester *t, uint32_t *members, inq_use use, uint32_t *part)
{
    const inq_application side = inq_rules_side(t->live, use.rule);
    uint32_t parts[INQ_MOST_TARGETS], state;
    for (uint32_t i = 0; i < side.size; i++)
        parts[i] = i == use.position ? *part : members[mutate(t, side.arguments[i])];
    INQ_TRY(inq_term_make(t->algebra, side.op, parts, part));
    INQ_TRY(inq_hypothesis_run(t->hypothesis, *part, &state));
    if (state == INQ_NONE)
        return INQ_OK;
    const uint32_t plain = inq_tester_representative(t, state);
    const uint64_t most = inq_term_edges(t->algebra, plain) + inq_grammar_tuning.most_growth;
    members[state] = inq_term_edges(t->algebra, *part) <= most ? *part : plain;
    return INQ_OK;
}

static inq_status try_at_random(inq_tester *t, uint32_t *members)
{
    inq_random *random = t->random;
    inq_use use = {inq_random_below(random, t->live->list.size), INQ_NONE};
    uint32_t part = INQ_NONE;
    for (uint32_t steps = inq_random_below(random, inq_grammar_tuning.most_steps + 1);; steps--) {
        INQ_TRY(apply(t, members, use, &part));
        const uint32_t state = mutate(t, t->live->list.at[use.rule].head);
        const size_t first = t->uses.first[state], uses = inq_uses_count(&t->uses, state);
        if (!steps || !uses)
            return inq_tester_try(t, t->contexts[state], part);
        use = t->uses.at[first + inq_random_below(random, uses)];
    }
}

/* Random members of each rule's arguments, in random contexts. */
inq_status inq_try_members(inq_tester *t)
{
    if (!t->live->states.size)
        return INQ_OK;
    const size_t usual = INQ_MAX(inq_grammar_tuning.least_tests,
                                 inq_grammar_tuning.tests_per_rule * t->live->list.size);
    const size_t tests = t->random_tests ? t->random_tests : usual;
    INQ_AUTO uint32_t *members = NULL;
    INQ_TRY(INQ_NEW(members, t->live->states.size));
    for (uint32_t state = 0; state < t->live->states.size; state++)
        members[state] = inq_tester_representative(t, state);
    for (size_t i = 0; i < tests && inq_tester_passing(t); i++)
        INQ_TRY(try_at_random(t, members));
    return INQ_OK;
}
