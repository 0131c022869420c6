/* A graph as it is being read. */
#pragma once

#include "graph/graph.h"
#include "io/source.h"

enum {
    INQ_MOST_VERTICES = 1 << 20
};

typedef struct {
    inq_source *source;
    inq_names *vertices;
    inq_edge_list edges;
} inq_graph_builder;

/* Gives the vertex's index, and adds it if it is new. The message of INQ_BAD_INPUT or INQ_TOO_LARGE
 * is only the reason, without a position. */
INQ_MUST_CHECK inq_status inq_graph_builder_vertex(inq_graph_builder *builder, const char *name,
                                                   uint32_t *index);
