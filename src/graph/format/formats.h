/* The readers and writers behind inq_graph_read() and inq_graph_write(). */
#pragma once

#include "graph/format/spelling.h"
#include "io/source.h"

enum {
    INQ_MOST_VERTICES = 1 << 20
};

/* A graph as it is being read. */
typedef struct {
    inq_source *source;
    inq_names *vertices;
    inq_edge_list edges;
} inq_graph_builder;

/* Gives the vertex's index, and adds it if it is new. The message of INQ_BAD_INPUT or INQ_TOO_LARGE
 * is only the reason, without a position. */
INQ_MUST_CHECK inq_status inq_graph_builder_vertex(inq_graph_builder *builder, const char *name,
                                                   uint32_t *index);

inq_status inq_edge_list_read(inq_graph_builder *builder);
inq_status inq_graphml_read(inq_graph_builder *builder);
inq_status inq_matrix_market_read(inq_graph_builder *builder);

void inq_edge_list_write(const inq_graph *graph, inq_text *text);
void inq_edge_csv_write(const inq_graph *graph, inq_text *text);
void inq_graphml_write(const inq_graph *graph, inq_text *text);
void inq_matrix_market_write(const inq_graph *graph, inq_text *text);
