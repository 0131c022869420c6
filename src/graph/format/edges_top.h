/* Telling titles and headers from vertices and edges. The reader of edge lists goes by these, and
 * the writer, so as not to be misread. */
#ifndef INQ_GRAPH_FORMAT_EDGES_TOP_H
#define INQ_GRAPH_FORMAT_EDGES_TOP_H

#include "graph/graph.h"

/* What headers call the two ends of an edge. */
extern const char inq_first_end_pattern[], inq_second_end_pattern[];

/* A regular expression, without regard to case. */
bool inq_cell_matches(const char *pattern, const char *cell);
bool inq_cell_is_number(const char *cell);
bool inq_cells_name_ends(const char *first, const char *second);

/* Whether a first row (a, b), whose names never come again, is surely a header. The names before
 * `from` stood above it. */
bool inq_top_is_header(const inq_names *names, uint32_t a, uint32_t b, uint32_t from);

/* Whether the first edge may be a header, if it is the only one that touches no other. */
bool inq_top_is_odd(const inq_names *names, const inq_edge_list *edges, bool headers_are_usual);

/* Whether the first name may be a title, if it stands alone above the edges and is in none. */
bool inq_top_may_be_title(const inq_names *names);

/* Whether the first edge may be the numbers of vertices and of edges. */
bool inq_top_may_be_sizes(const inq_names *names, const inq_edge_list *edges);

#endif
