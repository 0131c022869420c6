/* The general learner's experiments, as keys of the query layer, which numbers them. A Boolean wire
 * takes two bits, so that a circuit of thousands of wires can keep them all. */
#pragma once

#include "circuit/general/lut_network.h"
#include "query/queries.h"

enum {
    INQ_NO_OUTCOME = UINT8_MAX /* not asked yet, or the black box cannot tell */
};

typedef struct {
    uint8_t outcome;
    bool preferred;    /* a counterexample that was processed in place of another */
    bool unexplained;  /* a counterexample whose processing met a "cannot tell" */
    bool aimed;        /* at extremal rows, by inq_aimed_tests_run() */
    uint32_t probe_of; /* the wire, or INQ_NONE */
} inq_experiment_record;

typedef struct {
    inq_queries *queries;
    const inq_wires *wires;
    uint32_t size;
    uint32_t bits; /* for each wire: 2, 4 or 8 */
    INQ_ARRAY(inq_experiment_record) records;
    uint8_t *packed, *unpacked;
    uint32_t *items, *values; /* of the question last spelled out */
} inq_experiment_store;

/* For one replay. Borrows the queries and the wires. Clear the store on failure too. */
INQ_MUST_CHECK inq_status inq_store_init(inq_experiment_store *store, inq_queries *queries,
                                         const inq_wires *wires, uint32_t most_values);
void inq_store_clear(inq_experiment_store *store);

/* Gives the experiment's number, adding it if it is new. */
INQ_MUST_CHECK inq_status inq_store_enter(inq_experiment_store *store, const uint8_t *experiment,
                                          uint32_t *number);

/* Enters the experiments that only earlier replays have asked, and adds their numbers to a list. */
INQ_MUST_CHECK inq_status inq_store_enter_earlier(inq_experiment_store *store,
                                                  inq_indices *numbers);

void inq_store_read(const inq_experiment_store *store, uint32_t number, uint8_t *experiment);

/* One wire of an experiment. */
uint8_t inq_store_at(const inq_experiment_store *store, uint32_t number, uint32_t wire);

static inline uint8_t inq_store_outcome(const inq_experiment_store *store, uint32_t number)
{
    return store->records.at[number].outcome;
}

static inline bool inq_store_knows(const inq_experiment_store *store, uint32_t number)
{
    return inq_store_outcome(store, number) != INQ_NO_OUTCOME;
}

/* Queues an experiment whose outcome is known, if it lacks this confidence. */
INQ_MUST_CHECK inq_status inq_store_repeat(inq_experiment_store *store, uint32_t number,
                                           inq_confidence confidence);

/* Asks for the outcomes that are not known yet. */
INQ_MUST_CHECK inq_status inq_store_ask(inq_experiment_store *store, const uint32_t *numbers,
                                        size_t size);

/* Enters one experiment and asks for its outcome. */
INQ_MUST_CHECK inq_status inq_store_try(inq_experiment_store *store, const uint8_t *experiment,
                                        uint32_t *number);

/* Adds an experiment and its outcome to the evidence. */
INQ_MUST_CHECK inq_status inq_store_cite(inq_experiment_store *store, uint32_t number,
                                         inq_experiments *evidence);
