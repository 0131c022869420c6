/* The learner's hypothesis: a network of look-up tables, which is cheap to change and to run.
 *
 * Throughout the learner an experiment is a byte for each wire, its fixed value or INQ_FREE, and a
 * set of one wire's values is the bits of a word. */
#pragma once

#include "circuit/circuit.h"

enum {
    INQ_FREE = UINT8_MAX,
    INQ_LUT_MOST_VALUES = 64,
    INQ_LUT_MOST_INPUTS = 20,
    INQ_LUT_MOST_ROWS = 1 << INQ_LUT_MOST_INPUTS,
};

typedef uint64_t inq_value_mask;

static inline inq_value_mask inq_mask_only(uint32_t value)
{
    return UINT64_C(1) << value;
}

static inline inq_value_mask inq_mask_below(uint32_t count)
{
    return UINT64_MAX >> (INQ_LUT_MOST_VALUES - count);
}

static inline bool inq_mask_has(inq_value_mask set, uint32_t value)
{
    return set >> value & 1;
}

static inline uint8_t inq_mask_first(inq_value_mask set)
{
    return (uint8_t)__builtin_ctzll(set);
}

/* A gate's inputs. An input is proven if the answers leave no other explanation, and otherwise
 * presumed. */
typedef struct {
    uint32_t size;
    uint32_t wires[INQ_LUT_MOST_INPUTS];
    bool proven[INQ_LUT_MOST_INPUTS];
} inq_lut_inputs;

typedef struct {
    inq_lut_inputs inputs;
    uint32_t rows;
    uint8_t *table; /* the first input varies fastest */
} inq_lut;

typedef struct {
    uint32_t wire;
    bool proven;
} inq_fanout;

typedef struct {
    uint32_t size, observed;
    const uint32_t *values;
    uint32_t most_values;
    uint32_t *first_literal; /* numbers each value of each wire; the last entry counts them */
    inq_lut *gates;

    /* Set by inq_lut_sort(). */
    inq_indices order;
    uint32_t *unplaced_inputs; /* 0 for the wires in `order` */
    uint32_t *first_reader;    /* where a wire's readers start */
    INQ_ARRAY(inq_fanout) readers;

    /* Set by inq_lut_predict(). */
    inq_indices free; /* the experiment's free wires, in order */
    uint8_t *state;   /* every wire's value */

    uint32_t *queue; /* scratch */
} inq_lut_network;

/* Starts with every wire resting at 0. Borrows the wires. Clear the hypothesis on failure too. */
INQ_MUST_CHECK inq_status inq_lut_init(inq_lut_network *net, const inq_wires *wires);
void inq_lut_clear(inq_lut_network *net);

/* Gives a gate other inputs, with at most INQ_LUT_MOST_ROWS settings. Each new row inherits
 * from the old one that it refines, which keeps the rows that no experiment can see simple. */
INQ_MUST_CHECK inq_status inq_lut_rewire(inq_lut_network *net, uint32_t wire,
                                         const inq_lut_inputs *inputs);

/* Orders the wires after a rewiring, leaving out `held`, if there is one, and its descendants. */
INQ_MUST_CHECK inq_status inq_lut_sort(inq_lut_network *net, uint32_t held);

static inline bool inq_lut_is_placed(const inq_lut_network *net, uint32_t wire)
{
    return net->unplaced_inputs[wire] == 0;
}

static inline uint32_t inq_lut_literal(const inq_lut_network *net, uint32_t wire, uint32_t value)
{
    return net->first_literal[wire] + value;
}

/* Whether `state` has a value for each input of the wire. */
static inline bool inq_lut_is_set(const inq_lut_network *net, uint32_t wire, const uint8_t *state)
{
    const inq_lut_inputs *inputs = &net->gates[wire].inputs;
    uint32_t set = 0;
    while (set < inputs->size && state[inputs->wires[set]] != INQ_FREE)
        set++;
    return set == inputs->size;
}

/* The row of the wire's table that `state` selects. */
static inline uint32_t inq_lut_row(const inq_lut_network *net, uint32_t wire, const uint8_t *state)
{
    const inq_lut_inputs *inputs = &net->gates[wire].inputs;
    uint32_t row = 0;
    for (uint32_t i = inputs->size; i-- > 0;)
        row = row * net->values[inputs->wires[i]] + state[inputs->wires[i]];
    return row;
}

/* Sets a gate's inputs in `state` to those of a row. */
void inq_lut_select(const inq_lut_network *net, const inq_lut_inputs *inputs, uint32_t row,
                    uint8_t *state);

/* The settings of all wires but the observed one, in which wires may be free or not. */
double inq_lut_count_settings(const inq_lut_network *net, bool may_be_free);

/* The observed value in an experiment. */
uint8_t inq_lut_predict(inq_lut_network *net, const uint8_t *experiment);

/* The observed value for each value of `wire`, which was free in the experiment last predicted.
 * The fixed wires are read from net->state, and the free ones there are overwritten. */
void inq_lut_cofactors(inq_lut_network *net, uint32_t wire, uint8_t *outputs);

/* The values of `wire` that would make an experiment show `output`. */
inq_value_mask inq_lut_permits(inq_lut_network *net, const uint8_t *experiment, uint32_t wire,
                               uint8_t output);

/* Marks exactly the wire and its descendants, along all edges or along proven ones. */
void inq_lut_descendants(inq_lut_network *net, uint32_t wire, bool proven, bool *marks);

/* Marks exactly the observed wire and its ancestors. */
void inq_lut_connected(inq_lut_network *net, bool *marks);

/* The hypothesis as a circuit, in which the wires that do not reach the observed one rest at 0.
 * Free it on failure too. */
INQ_MUST_CHECK inq_status inq_lut_finish(inq_lut_network *net, const inq_wires *wires,
                                         inq_circuit **circuit);
