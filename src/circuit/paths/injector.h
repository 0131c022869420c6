/* The questions of Distinguishing Paths. An experiment is an array with a value for each wire, or
 * INQ_NONE where it is free. A step queues all that it will need, which fills rounds, and then
 * reads the outputs one by one. */
#pragma once

#include "circuit/circuit.h"
#include "query/queries.h"

typedef struct {
    inq_queries *queries; /* whose keys are hashes of the experiments */
    const inq_wires *wires;
    uint32_t size;
    inq_experiments *evidence;

    /* If set, it must predict every output that is read, or there is a contradiction. */
    const inq_circuit *result;

    bool keeps_log; /* of the experiments themselves, which takes far more room */
    inq_indices log;
    uint32_t *items, *values; /* scratch */
} inq_injector;

/* For one replay. Borrows its arguments. Clear the injector on failure too. */
INQ_MUST_CHECK inq_status inq_injector_init(inq_injector *injector, inq_queries *queries,
                                            const inq_wires *wires, inq_experiments *evidence);
void inq_injector_clear(inq_injector *injector);

INQ_MUST_CHECK inq_status inq_injector_queue(inq_injector *injector, const uint32_t *experiment);

/* Outputs that are known can still be read once the budget is spent. */
INQ_MUST_CHECK inq_status inq_injector_output(inq_injector *injector, const uint32_t *experiment,
                                              uint32_t *output);

/* The same two for each value of one wire, leaving the experiment as it was. */
INQ_MUST_CHECK inq_status inq_injector_queue_values(inq_injector *injector, uint32_t *experiment,
                                                    uint32_t wire);
INQ_MUST_CHECK inq_status inq_injector_signature(inq_injector *injector, uint32_t *experiment,
                                                 uint32_t wire, uint32_t *outputs);

/* Queues an experiment again, if its output lacks this confidence. */
INQ_MUST_CHECK inq_status inq_injector_repeat(inq_injector *injector, const uint32_t *experiment,
                                              inq_confidence confidence);

/* Adds an experiment, with its output, to a list. */
INQ_MUST_CHECK inq_status inq_injector_cite(inq_injector *injector, const uint32_t *experiment,
                                            inq_experiments *list);
