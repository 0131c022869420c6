/* Where in a failing group the first conflict ends: a posterior over its prefixes.
 *
 * The group's items are a core, which is thought to be in the conflict, and then the candidates.
 * Cut c is the core with the first c candidates, and its guess is the core with the last of them.
 */
#pragma once

#include "conflicts/group/testing.h"

/* What all bisections of a run expect. */
typedef struct {
    const inq_group_testing *testing;
    bool only_open_pairs; /* a promise that every conflict is an open pair of the model */

    /* In groups that the model does not explain, the first conflict ends at some share of the
     * weight. This is the mean logarithm of that share, and the number of groups behind it. */
    double log_position;
    uint32_t positions;
} inq_cut_prior;

typedef struct {
    double weight, guess_weight; /* of the other combinations that end here, and of the guess */
    double chance;               /* that this is the first cut to fail; set from `low` to `high` */
    uint16_t passes, failures, guess_passes;
} inq_cut;

typedef struct {
    inq_cut_prior *prior;
    inq_group *group;
    uint32_t core, last; /* the sizes of the core and of the candidates; the last cut has failed */
    INQ_ARRAY(inq_cut) all; /* one more after the last stands for a failure without a cause */
    uint32_t low, high;     /* the first cut that fails is thought to be one of these, or between */
    double scale;           /* of the weights, if the model does not explain the group; or else 0 */
} inq_cuts;

static inline inq_indices inq_cuts_items(const inq_cuts *cuts, uint32_t cut)
{
    return (inq_indices){cuts->group->items.at, cuts->core + cut};
}

/* Under the promise, the pair that is left when all others are ruled out needs no question. A reply
 * of "cannot tell" rules nothing out for certain, so it ends that. */
static inline bool inq_cut_prior_infers(const inq_cut_prior *prior)
{
    return prior->only_open_pairs && prior->testing->tests.skipped == 0;
}

/* How many conflicts to expect in a failing group that the model does not explain. */
double inq_cut_prior_conflicts(const inq_cut_prior *prior);

/* Orders the candidates for the present core, and weighs their cuts. */
INQ_MUST_CHECK inq_status inq_cuts_prepare(inq_cuts *cuts);

/* Updates `low`, `high` and the chances. False if the promise rules out every cut. */
bool inq_cuts_assess(inq_cuts *cuts);

/* The chance that the cut's guess is a conflict, and the first. */
double inq_cuts_guess_chance(const inq_cuts *cuts, uint32_t cut);

/* Tells the prior that this cut was the first to fail. */
void inq_cuts_note_position(inq_cuts *cuts, uint32_t cut);
