/* What wrappers and learners need beyond the public interface. */
#pragma once

#include <inquest/oracle.h>

#include "base/status.h"

/* A wrapper follows a round by passing on a copy of it with one of these in front. */
struct inq_listener {
    inq_status (*arrived)(void *self, const inq_round *round, size_t index);
    inq_status (*paused)(void *self); /* optional */
    void *self;
    const inq_listener *next;
};

/* Replaces *oracle by a wrapper that owns it. Takes over `self`, which is freed on failure too. */
INQ_MUST_CHECK inq_status inq_oracle_wrap(inq_oracle **oracle, const inq_oracle_type *type,
                                          void *self);

/* Moves *index on to the first open question that is not before it, if there is one. */
static inline bool inq_round_seek_open(const inq_round *round, size_t *index)
{
    while (*index < round->size && round->answers[*index].reply != INQ_OPEN)
        ++*index;
    return *index < round->size;
}

/* Has `oracle` answer the round's open questions, if there are any. */
INQ_MUST_CHECK inq_status inq_oracle_forward(inq_oracle *oracle, const inq_round *round);

/* Tells the plan's progress callback, if any; its failure is the learner's. */
static inline inq_status inq_plan_report(const inq_plan *plan, double done)
{
    return plan->progress ? plan->progress(plan->context, done) : INQ_OK;
}
