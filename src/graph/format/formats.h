/* What the formats of a graph share. */
#ifndef INQ_GRAPH_FORMAT_FORMATS_H
#define INQ_GRAPH_FORMAT_FORMATS_H

#include "base/text.h"
#include "graph/graph.h"
#include "io/source.h"

enum {
    INQ_MOST_VERTICES = 1 << 20
};

/* A graph as it is being read. */
typedef struct {
    inq_source *source;
    inq_names *vertices;
    inq_edge_list edges;
} inq_draft;

/* Gives the vertex's index, and adds it if it is new. The message of INQ_BAD_INPUT or INQ_TOO_LARGE
 * is only the reason, without a position. */
INQ_MUST_CHECK inq_status inq_draft_vertex(inq_draft *draft, const char *name, uint32_t *index);

/* A weight, in as few digits as read back to the same number. */
void inq_text_add_weight(inq_text *text, double weight);

inq_status inq_edge_list_read(inq_draft *draft);
inq_status inq_graphml_read(inq_draft *draft);
inq_status inq_matrix_market_read(inq_draft *draft);

void inq_edge_list_write(const inq_graph *graph, inq_text *text);
void inq_edge_csv_write(const inq_graph *graph, inq_text *text);
void inq_graphml_write(const inq_graph *graph, inq_text *text);
void inq_matrix_market_write(const inq_graph *graph, inq_text *text);
void inq_graph_dot_write(const inq_graph *graph, inq_text *text);
void inq_graph_json_write(const inq_graph *graph, inq_text *text);

/* Whether a cell starts and ends with a double quote. */
bool inq_edge_list_is_quoted(const char *cell);

/* Whether a first cell makes its row a remark, whatever follows the tab. */
bool inq_edge_list_is_remark(const char *cell);

/* Readers trim the spaces at the ends of a name, unless it is quoted. */
bool inq_name_is_padded(const char *name);

#endif
