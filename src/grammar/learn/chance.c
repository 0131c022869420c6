/* The random tests, for faults that take several changes at once to show. */
#include "grammar/learn/testing.h"

enum {
    BLIND_GRAPHS = 400,
    TRIES_PER_GRAPH = 20, /* many draws repeat a graph, and a small alphabet has few */
    TESTS_PER_RULE = 20,
    LEAST_TESTS = 200,
    MOST_GROWTH = 24, /* edges that a random member may have beyond its representative's */
    MOST_STEPS = 4,   /* of a random context, below the state's own */
    ASTRAY_ONE_IN = 8 /* random choices ignore the hypothesis, to find what it wrongly rejects */
};

static uint32_t any_operator(const inq_hypothesis *h, inq_random *random)
{
    return inq_hypothesis_operator(h, inq_random_below(random, inq_table_size(&h->operators)));
}

/* A known operator above earlier graphs, the earliest most often; INQ_NONE if their ranks do not
 * suit it. */
static inq_status grow_blindly(inq_tester *t, inq_random *random, const inq_table *graphs,
                               uint32_t *term)
{
    const uint32_t op = any_operator(&t->learner->hypothesis, random);
    const inq_operator shape = inq_operator_at(t->algebra, op);
    uint32_t parts[INQ_MOST_TARGETS];
    *term = INQ_NONE;
    for (uint32_t i = 0; i < shape.arguments; i++) {
        if (!inq_table_size(graphs))
            return INQ_OK;
        const uint32_t limit = 1 + inq_random_below(random, inq_table_size(graphs));
        parts[i] = *(const uint32_t *)inq_table_key(graphs, inq_random_below(random, limit), NULL);
        if (inq_term_rank(t->algebra, parts[i]) != shape.ranks[i])
            return INQ_OK;
    }
    return inq_term_make(t->algebra, op, parts, term);
}

/* Small graphs, whatever the hypothesis says. They find the first member if there are no examples.
 * Each time the same ones are drawn, so that only the first time costs. */
inq_status inq_stage_blind(inq_tester *t)
{
    inq_status status = INQ_OK;
    inq_random random = inq_random_from(~t->learner->answers.plan->seed);
    inq_table graphs = {0};
    const uint32_t wanted = t->live->states.size ? BLIND_GRAPHS : 10 * BLIND_GRAPHS;
    for (uint32_t tries = wanted * TRIES_PER_GRAPH;
         tries && inq_table_size(&graphs) < wanted && inq_tester_passing(t); tries--) {
        uint32_t term, number;
        INQ_CHECK(grow_blindly(t, &random, &graphs, &term));
        if (term == INQ_NONE || inq_term_edges(t->algebra, term) > MOST_GROWTH)
            continue;
        INQ_CHECK(inq_table_add(&graphs, &term, sizeof term, &number));
        INQ_CHECK(inq_tester_try(t, INQ_NONE, term));
    }
done:
    inq_table_clear(&graphs);
    return status;
}

/* The state itself, or now and then another of its rank. */
static uint32_t stray(inq_tester *t, uint32_t state)
{
    inq_random *random = &t->learner->random;
    if (inq_random_below(random, ASTRAY_ONE_IN))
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
        parts[i] = i == use.position ? *part : members[stray(t, side.arguments[i])];
    INQ_TRY(inq_term_make(t->algebra, side.op, parts, part));
    INQ_TRY(inq_hypothesis_run(&t->learner->hypothesis, *part, &state));
    if (state == INQ_NONE)
        return INQ_OK;
    const uint32_t plain = inq_tester_representative(t, state);
    const uint64_t most = inq_term_edges(t->algebra, plain) + MOST_GROWTH;
    members[state] = inq_term_edges(t->algebra, *part) <= most ? *part : plain;
    return INQ_OK;
}

static inq_status try_at_random(inq_tester *t, uint32_t *members)
{
    inq_random *random = &t->learner->random;
    inq_use use = {inq_random_below(random, t->live->list.size), INQ_NONE};
    uint32_t part = INQ_NONE;
    for (uint32_t steps = inq_random_below(random, MOST_STEPS + 1);; steps--) {
        INQ_TRY(apply(t, members, use, &part));
        const uint32_t state = stray(t, t->live->list.at[use.rule].head);
        const size_t first = t->uses.first[state], uses = t->uses.first[state + 1] - first;
        if (!steps || !uses)
            return inq_tester_try(t, t->contexts[state], part);
        use = t->uses.at[first + inq_random_below(random, uses)];
    }
}

/* Random members of each rule's arguments, in random contexts. */
inq_status inq_stage_random(inq_tester *t)
{
    if (!t->live->states.size)
        return INQ_OK;
    inq_status status;
    const size_t rules = t->live->list.size, chosen = t->learner->options.random_tests;
    const size_t tests = chosen ? chosen : INQ_MAX(LEAST_TESTS, TESTS_PER_RULE * rules);
    uint32_t *members = NULL;
    INQ_CHECK(INQ_NEW(members, t->live->states.size));
    for (uint32_t state = 0; state < t->live->states.size; state++)
        members[state] = inq_tester_representative(t, state);
    for (size_t i = 0; i < tests && inq_tester_passing(t); i++)
        INQ_CHECK(try_at_random(t, members));
done:
    inq_free(members);
    return status;
}
