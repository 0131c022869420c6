/* Conformance testing, and what its stages share: each state's smallest accepting context, and the
 * round of tests. */
#pragma once

#include "base/random.h"
#include "grammar/learn/hypothesis.h"
#include "grammar/learn/membership.h"

typedef struct {
    /* Set by the caller. The hypothesis must agree with every verdict so far. */
    inq_membership *membership;
    inq_hypothesis *hypothesis;
    const inq_rules *live; /* as inq_hypothesis_export() gives it */
    inq_random *random;
    uint32_t random_tests; /* as in inq_grammar_options */

    inq_algebra *algebra;
    inq_uses uses;
    uint32_t *graphs;   /* by live rule: its operator above representatives */
    uint32_t *contexts; /* by state: a smallest one that the hypothesis accepts it in */
    inq_use *parents;   /* by state: the innermost step of that context; INQ_NONE if it is empty */
    inq_indices round;  /* tests that have yet to be asked */
    uint32_t counterexample; /* or INQ_NONE */
} inq_tester;

/* Runs the stages until one leaves a counterexample. Clear the tester even after a failure. */
INQ_MUST_CHECK inq_status inq_conformance_test(inq_tester *tester);
void inq_tester_clear(inq_tester *tester);

/* ---- The stages ---- */

INQ_MUST_CHECK inq_status inq_tester_start(inq_tester *tester);
INQ_MUST_CHECK inq_status inq_try_small_graphs(inq_tester *t);
INQ_MUST_CHECK inq_status inq_try_members(inq_tester *t);
INQ_MUST_CHECK inq_status inq_try_sharing(inq_tester *t);
INQ_MUST_CHECK inq_status inq_try_elements(inq_tester *t); /* of an unranked hypothesis */

/* Thins a stage of so many `pairs`. The choice depends on the terms alone, so that the same
 * tests come up again after a repair, and are free. */
bool inq_test_is_kept(uint32_t one, uint32_t other, size_t pairs);

/* Asks the tests that were added, and notes the first that fails. */
INQ_MUST_CHECK inq_status inq_tester_flush(inq_tester *tester);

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
    return tester->hypothesis->states.at[state].graph;
}

/* Whether a use of the state adds a child to it: it is the first argument, and keeps its rank. */
static inline bool inq_tester_is_horizontal(const inq_tester *tester, uint32_t state, inq_use use)
{
    const inq_state *states = tester->live->states.at;
    return use.position == 0 &&
           states[inq_tester_head(tester, use.rule)].rank == states[state].rank;
}

/* The state's context, without the innermost steps that only add children to it. */
uint32_t inq_tester_final_context(const inq_tester *tester, uint32_t state);

/* Adds a test: `part` in `context`, or alone if that is INQ_NONE. */
INQ_MUST_CHECK inq_status inq_tester_try(inq_tester *tester, uint32_t context, uint32_t part);

/* A live rule's operator above representatives, but with `part` at the place of that use. */
INQ_MUST_CHECK inq_status inq_tester_step(inq_tester *tester, inq_use use, uint32_t part,
                                          uint32_t *term);
