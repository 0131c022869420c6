/* How names and weights are spelled in the files of graphs, for both readers and writers. */
#pragma once

#include "graph/graph.h"
#include "io/quote.h"

#include <string.h>

/* A regular expression, without regard to case. */
bool inq_cell_matches(const char *pattern, const char *cell);
bool inq_cell_is_number(const char *cell);

/* Whether it starts and ends with a double quote. */
bool inq_cell_is_quoted(const char *cell);

/* Whether it has a space at either end, which readers trim unless it is quoted. */
bool inq_cell_is_padded(const char *cell);

/* Whether as a first cell it makes its row a comment, whatever follows. */
bool inq_cell_starts_comment(const char *cell);

/* A weight, in as few digits as read back to the same number. */
void inq_text_add_weight(inq_text *text, double weight);

/* Writes `row` for each vertex or each edge, with `between` between every two. In a row, $1 and $2
 * stand for the quoted names and $w for the weight. */
typedef void inq_name_quoter(inq_text *text, const char *name);
void inq_spell_vertices(inq_text *text, const inq_graph *graph, inq_name_quoter *quote,
                        const char *row, const char *between);
void inq_spell_edges(inq_text *text, const inq_graph *graph, inq_name_quoter *quote,
                     const char *row, const char *between);
