/* What a search among factors knows, and the steps that work on one finding.
 *
 * A finding is a minimal combination that no passing run holds. It is a conflict if its runs fail,
 * and untested if the black box cannot tell about them; until the end, the two are treated alike.
 */
#pragma once

#include "conflicts/factors/coverage.h"
#include "conflicts/factors/runs.h"

typedef struct {
    inq_indices values;
    uint32_t witness; /* a bad run that holds it, or INQ_NONE if it has come to nothing */
} inq_factor_finding;

typedef struct {
    const inq_factors *factors;
    uint32_t size; /* every conflict of up to this many values is sought */
    inq_random random;
    inq_factor_runs runs;
    INQ_ARRAY(inq_factor_finding) findings; /* each was confirmed when it was added */
    inq_nogoods nogoods;                    /* the forbidden combinations, and then the findings */
    size_t forbidden;
    uint32_t passing;        /* a run, or INQ_NONE */
    uint32_t covers;         /* the passes that every other tuple has had; 0 until the end */
    uint32_t *configuration; /* scratch space */
} inq_factor_search;

static inline bool inq_factor_search_holds(const inq_factor_search *s, uint32_t run,
                                           inq_indices values)
{
    return inq_factors_hold(s->factors, inq_runs_at(&s->runs, run), values);
}

static inline bool inq_factor_search_explains(const inq_factor_search *s, uint32_t run)
{
    return inq_nogoods_bar(&s->nogoods, inq_runs_at(&s->runs, run));
}

/* Gives the passing run that holds the values and is nearest to the run `near`, or INQ_NONE. It
 * looks only among the runs so far. */
INQ_MUST_CHECK inq_status inq_factor_search_recall_pass(inq_factor_search *s, inq_indices values,
                                                        uint32_t near, inq_error_bound bound,
                                                        uint32_t *pass);

/* Makes `finding` a minimal combination that never passes. It starts as any part of its witness,
 * which the nogoods must not explain. */
INQ_MUST_CHECK inq_status inq_factor_search_locate(inq_factor_search *s,
                                                   inq_factor_finding *finding);

/* Runs the finding in many configurations without a nogood, and mends it until it stands. */
INQ_MUST_CHECK inq_status inq_factor_search_confirm(inq_factor_search *s,
                                                    inq_factor_finding *finding);
