/* Where Distinguishing Paths runs its experiments. An experiment is an array with a value for each
 * wire, or INQ_NONE where it is free. A step queues all that it will need, which fills rounds, and
 * then reads the outputs one by one. */
#ifndef INQ_CIRCUIT_PATHS_LAB_H
#define INQ_CIRCUIT_PATHS_LAB_H

#include "circuit/circuit.h"

typedef struct {
    inq_oracle *oracle;
    const inq_plan *plan;
    const inq_wires *wires;
    const uint32_t *values;
    uint32_t size, observed;
    inq_experiments *evidence;

    /* If set, it must predict every output that is read, or there is a contradiction. */
    const inq_circuit *result;

    inq_table known;     /* hashes of experiments, and beside them their outputs or INQ_NONE */
    inq_indices outputs; /* the last ones belong to the queue */
    INQ_ARRAY(inq_question) queue;
    INQ_ARRAY(inq_answer) answers;
    inq_indices fixed, fixed_to; /* of the queue's questions, one after another */
    inq_indices scratch;
    bool keeps_log; /* of the experiments themselves, which takes far more room */
    inq_indices log;
    bool spent; /* then only known outputs can be read */
} inq_lab;

INQ_MUST_CHECK inq_status inq_lab_queue(inq_lab *lab, const uint32_t *experiment);
INQ_MUST_CHECK inq_status inq_lab_output(inq_lab *lab, const uint32_t *experiment,
                                         uint32_t *output);

/* The same for each value of one wire, leaving the experiment as it was. */
INQ_MUST_CHECK inq_status inq_lab_queue_sweep(inq_lab *lab, uint32_t *experiment, uint32_t wire);
INQ_MUST_CHECK inq_status inq_lab_sweep(inq_lab *lab, uint32_t *experiment, uint32_t wire,
                                        uint32_t *outputs);

/* Adds an experiment, with its output, to a list. */
INQ_MUST_CHECK inq_status inq_lab_cite(inq_lab *lab, const uint32_t *experiment,
                                       inq_experiments *list);
void inq_lab_clear(inq_lab *lab);

#endif
