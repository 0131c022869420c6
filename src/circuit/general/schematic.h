/* The learner's draft: a circuit whose gates are plain tables, cheap to change and to run.
 *
 * Throughout the learner an experiment is a byte for each wire, its fixed value or INQ_FREE, and a
 * set of one wire's values is the bits of a word. */
#ifndef INQ_CIRCUIT_GENERAL_SCHEMATIC_H
#define INQ_CIRCUIT_GENERAL_SCHEMATIC_H

#include <inquest/circuit.h>

#include "base/memory.h"

enum {
    INQ_FREE = UINT8_MAX,
    INQ_SCHEMATIC_MOST_VALUES = 64,
    INQ_SCHEMATIC_MOST_INPUTS = 20,
    INQ_SCHEMATIC_MOST_ROWS = 1 << INQ_SCHEMATIC_MOST_INPUTS,
};

typedef uint64_t inq_values;

static inline inq_values inq_values_only(uint32_t value)
{
    return UINT64_C(1) << value;
}

static inline inq_values inq_values_below(uint32_t count)
{
    return UINT64_MAX >> (INQ_SCHEMATIC_MOST_VALUES - count);
}

static inline bool inq_values_has(inq_values set, uint32_t value)
{
    return set >> value & 1;
}

static inline uint8_t inq_values_first(inq_values set)
{
    return (uint8_t)__builtin_ctzll(set);
}

/* A gate's inputs. An input is proven if the answers leave no other explanation, and otherwise
 * presumed. */
typedef struct {
    uint32_t size;
    uint32_t wires[INQ_SCHEMATIC_MOST_INPUTS];
    bool proven[INQ_SCHEMATIC_MOST_INPUTS];
} inq_wiring;

typedef struct {
    inq_wiring inputs;
    uint32_t rows;
    uint8_t *table; /* the first input varies fastest */
} inq_schematic_gate;

typedef struct {
    uint32_t wire;
    bool proven;
} inq_reader;

typedef struct {
    uint32_t size, observed;
    const uint32_t *values;
    uint32_t most_values;
    uint32_t *first_literal; /* numbers each value of each wire; the last entry counts them */
    inq_schematic_gate *gates;

    /* Set by inq_schematic_sort(). */
    inq_indices order;
    uint32_t *unplaced_inputs; /* 0 for the wires in `order` */
    uint32_t *first_reader;    /* where a wire's readers start */
    INQ_ARRAY(inq_reader) readers;

    /* Set by inq_schematic_predict(). */
    inq_indices free; /* the experiment's free wires, in order */
    uint8_t *state;   /* every wire's value */

    uint32_t *queue; /* scratch */
} inq_schematic;

/* Starts with every wire resting at 0. Borrows the wires. Clear the draft on failure too. */
INQ_MUST_CHECK inq_status inq_schematic_init(inq_schematic *draft, const inq_wires *wires);
void inq_schematic_clear(inq_schematic *draft);

/* Gives a gate other inputs, with at most INQ_SCHEMATIC_MOST_ROWS settings. Each new row inherits
 * from the old one that it refines, which keeps the rows that no experiment can see simple. */
INQ_MUST_CHECK inq_status inq_schematic_rewire(inq_schematic *draft, uint32_t wire,
                                               const inq_wiring *inputs);

/* Orders the wires after a rewiring, leaving out `held`, if there is one, and its descendants. */
INQ_MUST_CHECK inq_status inq_schematic_sort(inq_schematic *draft, uint32_t held);

static inline bool inq_schematic_is_placed(const inq_schematic *draft, uint32_t wire)
{
    return draft->unplaced_inputs[wire] == 0;
}

static inline uint32_t inq_schematic_literal(const inq_schematic *draft, uint32_t wire,
                                             uint32_t value)
{
    return draft->first_literal[wire] + value;
}

/* The row of the wire's table that `state` selects. */
static inline uint32_t inq_schematic_row(const inq_schematic *draft, uint32_t wire,
                                         const uint8_t *state)
{
    const inq_wiring *inputs = &draft->gates[wire].inputs;
    uint32_t row = 0;
    for (uint32_t i = inputs->size; i-- > 0;)
        row = row * draft->values[inputs->wires[i]] + state[inputs->wires[i]];
    return row;
}

/* How many rows apart are the values of one of the wire's inputs. */
uint32_t inq_schematic_stride(const inq_schematic *draft, uint32_t wire, uint32_t input);

/* Sets the wire's inputs in `state` to those of a row. */
void inq_schematic_select(const inq_schematic *draft, uint32_t wire, uint32_t row, uint8_t *state);

/* The observed value in an experiment. */
uint8_t inq_schematic_predict(inq_schematic *draft, const uint8_t *experiment);

/* The observed value for each value of `wire`, which was free in the experiment last predicted.
 * The fixed wires are read from draft->state, and the free ones there are spoiled. */
void inq_schematic_respond(inq_schematic *draft, uint32_t wire, uint8_t *response);

/* The values of `wire` that would make an experiment show `output`. */
inq_values inq_schematic_permits(inq_schematic *draft, const uint8_t *experiment, uint32_t wire,
                                 uint8_t output);

/* Marks exactly the wire and its descendants, along all edges or along proven ones. */
void inq_schematic_descendants(inq_schematic *draft, uint32_t wire, bool proven, bool *marks);

/* Marks exactly the observed wire and its ancestors. */
void inq_schematic_connected(inq_schematic *draft, bool *marks);

/* The draft as a circuit, in which the wires that do not reach the observed one rest at 0. */
INQ_MUST_CHECK inq_status inq_schematic_finish(inq_schematic *draft, const inq_wires *wires,
                                               inq_circuit **circuit);

#endif
