/* A hybrid argument: experiments that change one wire at each step, and bisection among them. */
#pragma once

#include "circuit/general/learner.h"

typedef struct {
    inq_circuit_learner *learner;
    uint8_t *start;
    inq_injection *steps; /* with room for every wire */
    uint32_t length;
} inq_hybrids;

/* A property of an experiment that has been asked. */
typedef bool (*inq_hybrid_test)(const void *context, uint32_t number);

/* Clear the hybrids on failure too. */
INQ_MUST_CHECK inq_status inq_hybrids_init(inq_hybrids *hybrids, inq_circuit_learner *learner);
void inq_hybrids_clear(inq_hybrids *hybrids);

/* Starts from an experiment, with no steps yet. */
void inq_hybrids_from(inq_hybrids *hybrids, uint32_t number);

static inline void inq_hybrids_add(inq_hybrids *hybrids, uint32_t wire, uint8_t value)
{
    hybrids->steps[hybrids->length++] = (inq_injection){wire, value};
}

/* Asks for the experiment that the first `steps` steps lead to. */
INQ_MUST_CHECK inq_status inq_hybrids_try(const inq_hybrids *hybrids, uint32_t steps,
                                          uint32_t *number);

/* `holds` is true after *steps steps and false at the end. Advances *steps to a place where it is
 * true, and false one step on. */
INQ_MUST_CHECK inq_status inq_hybrids_bisect(const inq_hybrids *hybrids, inq_hybrid_test holds,
                                             const void *context, uint32_t *steps);
