/* How names and weights are spelled in the files of graphs, for both readers and writers. */
#pragma once

#include "base/text.h"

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
