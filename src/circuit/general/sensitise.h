/* Designing a probe: an experiment in which the hypothesis's output shows which value one gate
 * gives. */
#pragma once

#include "base/random.h"
#include "circuit/general/lut_network.h"

enum {
    INQ_MOST_STRENGTH = 16
};

typedef struct {
    uint32_t wire;
    uint8_t value;
} inq_injection;

/* Values for a few wires, in ascending order of wire. */
typedef struct {
    uint32_t size;
    inq_injection at[INQ_MOST_STRENGTH];
} inq_wire_setting;

typedef struct {
    uint32_t wire, row;
    uint8_t rival;            /* must be told from the table's value */
    inq_value_mask others;    /* are told apart too, where that is easy */
    inq_wire_setting setting; /* of wires that are not the gate's inputs */
} inq_probe_goal;

typedef struct inq_sensitiser inq_sensitiser;

/* Borrows the hypothesis, which may change between searches. Free it on failure too. */
INQ_MUST_CHECK inq_status inq_sensitiser_new(const inq_lut_network *net, inq_sensitiser **made);
void inq_sensitiser_free(inq_sensitiser *s);

/* Whether an injection makes some gate constant on every path from the wire to the output. This
 * proves that there is no probe, in a fraction of the time that a search takes to fail. */
bool inq_sensitiser_is_blocked(inq_sensitiser *s, uint32_t wire, inq_injection injection);

/* A quick random search, which may miss a probe that exists. `experiment` arrives with a preferred
 * value for every wire, and on success becomes the probe. */
bool inq_sensitiser_search(inq_sensitiser *s, const inq_probe_goal *goal, inq_random *random,
                           uint8_t *experiment);
