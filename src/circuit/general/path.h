/* Designing a probe: an experiment in which the draft's output shows which value one gate gives. */
#ifndef INQ_CIRCUIT_GENERAL_PATH_H
#define INQ_CIRCUIT_GENERAL_PATH_H

#include "base/random.h"
#include "circuit/general/schematic.h"

enum {
    INQ_MOST_PINS = 16
};

typedef struct {
    uint32_t wire;
    uint8_t value;
} inq_pin;

/* Values for a few wires, in ascending order of wire. */
typedef struct {
    uint32_t size;
    inq_pin pins[INQ_MOST_PINS];
} inq_setting;

typedef struct {
    uint32_t wire, row;
    uint8_t rival;       /* must be told from the table's value */
    inq_values others;   /* are told apart too, where that is easy */
    inq_setting setting; /* of wires that are not the gate's inputs */
} inq_goal;

typedef struct inq_pathfinder inq_pathfinder;

/* Borrows the draft, which may change between searches. Free the finder on failure too. */
INQ_MUST_CHECK inq_status inq_pathfinder_new(const inq_schematic *draft, inq_pathfinder **finder);
void inq_pathfinder_free(inq_pathfinder *finder);

/* Whether a pin makes some gate constant on every path from the wire to the output. This proves
 * that there is no probe, in a fraction of the time that a search takes to fail. */
bool inq_pathfinder_is_cut(inq_pathfinder *finder, uint32_t wire, inq_pin pin);

/* A quick random search, which may miss a probe that exists. `experiment` arrives with a preferred
 * value for every wire, and on success becomes the probe. */
bool inq_pathfinder_search(inq_pathfinder *finder, const inq_goal *goal, inq_random *random,
                           uint8_t *experiment);

#endif
