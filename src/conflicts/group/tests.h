/* Subsets of the items as questions to the query layer, where a yes is a failure.
 *
 * A test gives a verdict if the answers so far suffice, and otherwise queues one more attempt. So
 * any number of searches share a round, and none repeats another's question. */
#pragma once

#include "conflicts/group/model.h"
#include "conflicts/tuning.h"

typedef struct {
    size_t start;       /* of its bits */
    uint32_t size;      /* its free items */
    uint32_t stand_ins; /* passes of other sets that count for this one */
    bool is_control;    /* it was asked to show how often any set fails */
} inq_tested_set;

typedef struct {
    inq_queries queries;
    const inq_constraints *rules;
    inq_conflict_model *model; /* hears of every pass */

    uint32_t least_size; /* smaller sets are promised to pass, and are not asked */
    bool believing;      /* one answer is enough, until the black box proves erratic */
    bool transient;      /* a set's bits are kept only until it is answered */

    INQ_ARRAY(inq_tested_set) all; /* by the query layer's number */
    INQ_ARRAY(uint64_t) bits;
    INQ_ARRAY(float) chances; /* by set: that it holds a conflict, for inq_queries_fit() */
    inq_indices passed;       /* the sets that have; has room for all */
    uint64_t *passed_alone;   /* items */
    uint64_t fit_due;         /* the number of replies at which to fit the rates again */
    uint64_t passes, failures, skipped; /* replies */
    uint64_t first_passes;              /* before any failure */
    uint64_t streak;                    /* the latest answers that were all alike, */
    bool failing;                       /* whether they were failures, */
    bool mixed_round;                   /* and whether their last round had others too */
    inq_status status;                  /* of a test that went wrong; every later call returns it */
    inq_item_set entered;               /* private */
} inq_tests;

/* Completes a struct whose first three members are set. It must not move afterwards. */
INQ_MUST_CHECK inq_status inq_tests_init(inq_tests *tests);
void inq_tests_clear(inq_tests *tests);

/* Gives the number of the set that is these items with their needs. */
INQ_MUST_CHECK inq_status inq_tests_enter(inq_tests *tests, inq_indices items, uint32_t *number);

/* The verdict on the items with their needs. If it is pending, an attempt is queued. */
inq_test inq_tests_verdict(inq_tests *tests, inq_indices items, inq_error_bound bound);

/* Asks what is queued. */
INQ_MUST_CHECK inq_status inq_tests_ask(inq_tests *tests);

/* Tests and asks until there is a verdict. */
INQ_MUST_CHECK inq_status inq_tests_decide(inq_tests *tests, inq_indices items,
                                           inq_error_bound bound, inq_test *verdict);

/* The same for a verdict that is in doubt, which takes repeats even while `believing`. */
INQ_MUST_CHECK inq_status inq_tests_prove(inq_tests *tests, inq_indices items, inq_test *verdict);

/* Queues an attempt at the items, however many answers they have. */
INQ_MUST_CHECK inq_status inq_tests_repeat(inq_tests *tests, inq_indices items);

static inline bool inq_tests_believe(const inq_tests *tests)
{
    return tests->believing && !tests->queries.noise.erratic;
}

static inline const uint64_t *inq_tests_bits(const inq_tests *tests, uint32_t number)
{
    return tests->bits.at + tests->all.at[number].start;
}

static inline uint32_t inq_tests_passes(const inq_tests *tests, uint32_t number)
{
    return inq_queries_count(&tests->queries, number, false);
}

static inline uint32_t inq_tests_failures(const inq_tests *tests, uint32_t number)
{
    return inq_queries_count(&tests->queries, number, true);
}
