/* What the stages of testing share. */
#ifndef INQ_GRAMMAR_LEARN_TESTING_H
#define INQ_GRAMMAR_LEARN_TESTING_H

#include "grammar/learn/learner.h"

enum {
    INQ_STAGE_TESTS = 100000 /* a larger stage is thinned out to this many */
};

typedef struct {
    inq_learner *learner;
    inq_algebra *algebra;
    const inq_rules *live;
    inq_uses uses;
    uint32_t *graphs;   /* by live rule: its operator above representatives */
    uint32_t *contexts; /* by state: a smallest one that the hypothesis accepts it in */
    inq_use *exits;     /* by state: the innermost step of that context; INQ_NONE if it is empty */
    inq_indices round;  /* tests that have yet to be asked */
    uint32_t counterexample;
} inq_tester;

/* A stage goes on while this holds. */
static inline bool inq_tester_passing(const inq_tester *tester)
{
    return tester->counterexample == INQ_NONE;
}

static inline uint32_t inq_tester_head(const inq_tester *tester, uint32_t rule)
{
    return tester->live->list.at[rule].head;
}

static inline uint32_t inq_tester_representative(const inq_tester *tester, uint32_t state)
{
    return tester->learner->hypothesis.states.at[state].graph;
}

/* Adds a test: `part` in `context`, or alone if that is INQ_NONE. */
INQ_MUST_CHECK inq_status inq_tester_try(inq_tester *tester, uint32_t context, uint32_t part);

/* A live rule's operator above representatives, but with `part` at the place of that use. */
INQ_MUST_CHECK inq_status inq_tester_step(inq_tester *tester, inq_use use, uint32_t part,
                                          uint32_t *term);

/* The stages, in stages.c, sequences.c and, from `blind` on, chance.c. */
INQ_MUST_CHECK inq_status inq_stage_uses(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_strangers(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_pairs(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_swaps(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_steps(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_loops(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_sequences(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_blind(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_stage_random(inq_tester *tester);

#endif
