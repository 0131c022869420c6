/* The shortcuts and the distinguishable values of a known circuit. */
#pragma once

#include "circuit/circuit.h"

typedef struct {
    /* Pairs of wires: an edge from the first to the second, which a longer path joins too. */
    inq_indices edges;

    /* The most ancestors that one wire has which also feed a descendant of it. */
    uint32_t width;
} inq_shortcuts;

/* Of a circuit whose wires are all connected. Release `edges` even if this fails. */
INQ_MUST_CHECK inq_status inq_circuit_shortcuts(const inq_circuit *cone, inq_shortcuts *shortcuts);

/* For each value of each wire, the least value that is not told apart from it. */
typedef struct {
    size_t *first; /* where each wire starts in `least` */
    uint8_t *least;
} inq_classes;

/* Starts with one class for each wire. Release the classes even if this fails. */
INQ_MUST_CHECK inq_status inq_classes_new(const uint32_t *values, uint32_t wires,
                                          inq_classes *classes);
void inq_classes_clear(inq_classes *classes);

static inline const uint8_t *inq_classes_of(const inq_classes *classes, uint32_t wire)
{
    return classes->least + classes->first[wire];
}

/* Tells apart the wire's values that gave different outputs. Returns whether a class was split. */
bool inq_classes_refine(inq_classes *classes, uint32_t wire, const uint32_t *outputs);

/* The classes of values that no experiment tells apart, in a circuit whose wires are all
 * connected. */
INQ_MUST_CHECK inq_status inq_circuit_distinguish(const inq_circuit *cone, inq_classes *classes);
