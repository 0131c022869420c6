/* The readers and writers behind inq_graph_read() and inq_graph_write(). */
#pragma once

#include "graph/format/builder.h"
#include "graph/format/spelling.h"

inq_status inq_edge_list_read(inq_graph_builder *builder);
inq_status inq_graphml_read(inq_graph_builder *builder);
inq_status inq_matrix_market_read(inq_graph_builder *builder);

void inq_edge_list_write(const inq_graph *graph, inq_text *text);
void inq_edge_csv_write(const inq_graph *graph, inq_text *text);
void inq_graphml_write(const inq_graph *graph, inq_text *text);
void inq_matrix_market_write(const inq_graph *graph, inq_text *text);
void inq_graph_dot_write(const inq_graph *graph, inq_text *text);
void inq_graph_json_write(const inq_graph *graph, inq_text *text);
