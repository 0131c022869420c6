/* Asks a SAT solver for an experiment under which two circuits show different outputs.
 *
 * The textbook encoding puts a multiplexer on every wire, and leaves the solver to find out that
 * two copies of a multiplier agree. But fixing a wire to a value that it has in both circuits
 * changes nothing, so it is enough to seek experiments in which each wire is either fixed or
 * differs. Then a gate binds only where its wire differs, a difference must start at a source and
 * flow to the output, and wires that no source reaches need no gate at all. */
#pragma once

#include "circuit/circuit.h"
#include "circuit/solver.h"

typedef struct {
    int values[2]; /* its first variable in each circuit; 0 if the question leaves it out */
    int differs;   /* 0 if it cannot */
} inq_miter_wire;

typedef struct {
    const inq_circuit *sides[2];
    size_t *readers_start; /* for each wire and one more */
    uint32_t *readers;     /* those connected to the output, in either circuit */

    inq_solver solver; /* holds the question, and is searched for the answer */
    inq_miter_wire *wires;
    inq_indices encoded; /* the wires that may differ, then the other inputs of their gates */
} inq_miter;

/* Borrows two circuits with the same wires. Release the miter even if this fails. */
INQ_MUST_CHECK inq_status inq_miter_open(inq_miter *miter, const inq_circuit *first,
                                         const inq_circuit *second);
void inq_miter_close(inq_miter *miter);

/* Poses a new question: can the gates of these distinct wires, which are connected to the output,
 * start a difference that reaches it? */
INQ_MUST_CHECK inq_status inq_miter_pose(inq_miter *miter, const uint32_t *sources, size_t size);

/* The same for two values injected into one wire. Unless it is null, `next_wire` gives the only
 * reader of each wire to which the difference may pass. */
INQ_MUST_CHECK inq_status inq_miter_pose_injection(inq_miter *miter, uint32_t wire,
                                                   const uint32_t *next_wire);

/* Holds a wire at a value in one circuit, for the next search alone. */
void inq_miter_assume(inq_miter *miter, size_t side, uint32_t wire, uint32_t value);

/* What a search found, for a wire that is encoded. */
bool inq_miter_differs(const inq_miter *miter, uint32_t wire);
uint32_t inq_miter_value(const inq_miter *miter, size_t side, uint32_t wire);
