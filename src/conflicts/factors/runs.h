/* Configurations as questions to the query layer, where a yes is a failure. A run is a
 * configuration's number there. It is bad if it fails, or if the black box cannot tell. */
#pragma once

#include "conflicts/factors/factors.h"
#include "conflicts/factors/tuning.h"

typedef struct {
    inq_queries queries;
    const inq_factors *factors;
    INQ_ARRAY(float) chances; /* by run: that it should fail, or 0 if that is to be estimated */
    uint64_t fit_due;         /* the number of replies at which to fit the rates again */
    uint64_t last_pass;       /* the number of replies after the latest round with one */
} inq_factor_runs;

void inq_runs_clear(inq_factor_runs *runs);

INQ_MUST_CHECK inq_status inq_runs_enter(inq_factor_runs *runs, const uint32_t *configuration,
                                         uint32_t *run);

static inline uint32_t inq_runs_size(const inq_factor_runs *runs)
{
    return inq_queries_size(&runs->queries);
}

/* Valid until the next is entered. */
static inline const uint32_t *inq_runs_at(const inq_factor_runs *runs, uint32_t run)
{
    return inq_queries_key(&runs->queries, run, NULL);
}

/* The number of factors in which two differ. */
uint32_t inq_runs_distance(const inq_factor_runs *runs, uint32_t one, uint32_t other);

inq_test inq_runs_test(const inq_factor_runs *runs, uint32_t run, inq_error_bound bound);

/* Whether some answer says so, and the others do not rule it out within the bound. */
bool inq_runs_may_pass(const inq_factor_runs *runs, uint32_t run, inq_error_bound bound);
bool inq_runs_may_be_bad(const inq_factor_runs *runs, uint32_t run, inq_error_bound bound);

/* Asks each of the runs once more. INQ_CONTRADICTION if there are too many errors to learn, and
 * INQ_BOX_BROKE if the black box can no longer tell about one. */
INQ_MUST_CHECK inq_status inq_runs_ask(inq_factor_runs *runs, inq_indices asked);

/* Asks until none of them is pending. */
INQ_MUST_CHECK inq_status inq_runs_settle(inq_factor_runs *runs, inq_indices asked,
                                          inq_error_bound bound);

/* The same for one. */
INQ_MUST_CHECK inq_status inq_runs_decide(inq_factor_runs *runs, uint32_t run,
                                          inq_error_bound bound, bool *passes);

/* Failures without a cause look much like those of a conflict that seldom shows, except that they
 * strike a passing run too. Asks that until one does, or should have, and fits the rates anew. */
INQ_MUST_CHECK inq_status inq_runs_check_spurious(inq_factor_runs *runs, uint32_t passing);

/* For a result that sets all passes or all failures aside. INQ_BOX_BROKE if the black box once gave
 * the answer that it has stopped giving, too often for chance. */
INQ_MUST_CHECK inq_status inq_runs_check_change(inq_factor_runs *runs);
