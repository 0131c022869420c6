/* Telling the header of an edge list from its first edge. The reader goes by this rule, and the
 * writer checks it so as not to be misread. docs/formats.md states it for users. */
#pragma once

#include <inquest/base.h>

typedef enum {
    INQ_HEADING_SOURCE,
    INQ_HEADING_TARGET,
    INQ_HEADING_WEIGHT,
} inq_heading;

/* Whether the cell is a usual heading for that column. */
bool inq_is_heading(const char *cell, inq_heading heading);

/* Whether they are the usual headings for the two ends of an edge, in either order. */
bool inq_cells_head_ends(const char *one, const char *other);

/* Whether a name other than these two differs from one of them only in its number, as "node7" does
 * from "node1". */
bool inq_names_continue_series(const inq_names *names, uint32_t a, uint32_t b);

/* Whether a first row of the two names a and b, which are in no other row, is a header: they are
 * usual headings, or the only names that are not numbers. Names before `from` stood above it. */
bool inq_names_are_header(const inq_names *names, uint32_t a, uint32_t b, uint32_t from);
