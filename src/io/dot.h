/* Graphviz's DOT language, as nodes and edges with the attributes that the caller cares about. */
#pragma once

#include "base/memory.h"
#include "io/source.h"

enum {
    INQ_DOT_ATTRIBUTES = 3, /* that a caller may ask for */
    INQ_DOT_DEEPEST = 100,  /* nesting of subgraphs */
    INQ_DOT_MOST_EDGES = 1 << 24
};

/* For each attribute asked for, a number in `strings`; 0, the empty string, if it is not set. */
typedef struct {
    uint32_t at[INQ_DOT_ATTRIBUTES];
} inq_dot_values;

typedef struct {
    uint32_t from, to;
    uint32_t line;
    inq_dot_values values;
} inq_dot_edge;

typedef struct {
    bool directed;
    inq_names *nodes;
    inq_names *strings;
    INQ_ARRAY(inq_dot_values) values; /* by node */
    INQ_ARRAY(inq_dot_edge) edges;    /* as written, repeats included */
} inq_dot;

/* Whether a text begins with the head of a graph, after any comments. */
bool inq_dot_recognises(const char *start);

/* Reads one graph. `attributes` ends with null. Defaults are applied, subgraphs are flattened and
 * ports are dropped. Clear `dot` even after a failure. */
INQ_MUST_CHECK inq_status inq_dot_read(inq_source *source, const char *const *attributes,
                                       inq_dot *dot);
void inq_dot_clear(inq_dot *dot);
