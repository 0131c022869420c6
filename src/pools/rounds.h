/* Asking a round of pools, with its controls. */
#pragma once

#include "base/random.h"
#include "pools/model.h"
#include "query/queries.h"

typedef struct {
    inq_queries queries;
    inq_plan plan; /* the caller's, with rounds of any size */
    const inq_pools_model *model;
    inq_pools_answers answers;
    inq_indices heard; /* of the latest round: the first answer for each pool, in order */
    uint32_t rounds;
} inq_pools_asker;

/* The blank that starts a run. The number of its attempt tells for how many rounds the run was laid
 * out, so that a journal or sheet remembers it. */
inq_question inq_pools_blank(const inq_pools_model *model, uint32_t planned_rounds);

/* `asker` must not move afterwards. */
void inq_pools_asker_init(inq_pools_asker *asker, inq_oracle *oracle, const inq_names *names,
                          const inq_pools_model *model, const inq_plan *plan);
void inq_pools_asker_clear(inq_pools_asker *asker);

/* Repeats a few pools of the first round. Until findings stand out, only repeats tell a black box
 * that errs from one with many findings. */
INQ_MUST_CHECK inq_status inq_pools_add_repeats(inq_pools_lists *pools);

/* Adds the checks of a later round: a repeat of each pool that went against the belief, and each
 * item alone that is believed to fail so. Then come `*controls` pools whose answers are known. */
INQ_MUST_CHECK inq_status inq_pools_add_checks(const inq_pools_asker *asker,
                                               const inq_pools_belief *belief,
                                               inq_pools_lists *pools, uint32_t *controls);

/* Asks them in random order, but the controls last, or in their own order if `random` is null. The
 * first round starts with the blank. `belief` tells how far the controls can be trusted.
 * INQ_BOX_BROKE if the answers show a black box that is dead. */
INQ_MUST_CHECK inq_status inq_pools_ask(inq_pools_asker *asker, const inq_pools_belief *belief,
                                        const inq_pools_lists *pools, uint32_t controls,
                                        uint32_t planned_rounds, inq_random *random);

/* How the answers agree with a belief. */
typedef struct {
    inq_error_rate errors;
    uint32_t
        unexplained; /* pools that went against it in every repeat; 0 if chance explains them */
} inq_pools_agreement;

INQ_MUST_CHECK inq_status inq_pools_compare(const inq_pools_asker *asker,
                                            const inq_pools_belief *belief,
                                            inq_pools_agreement *agreement);
