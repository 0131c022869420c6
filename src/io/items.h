/* What black boxes need of items beyond the public interface. */
#pragma once

#include "base/status.h"

/* No items yet. */
INQ_MUST_CHECK inq_status inq_items_new(inq_items **items);

/* Adds the item on a line of an items file; a known name is refused. Cuts the line up. */
INQ_MUST_CHECK inq_status inq_items_add_line(inq_items *items, char *line);

/* From now on any name is an item, without further fields. No line may be added afterwards. */
void inq_items_open(inq_items *items);

/* The names that a question or an answer may use. */
typedef struct {
    const inq_names *known;
    inq_names *open; /* the same names if unknown ones are to be added, or else null */
} inq_name_scope;

/* `items` may be null. */
inq_name_scope inq_items_scope(const inq_items *items);

static inline uint32_t inq_name_scope_size(inq_name_scope scope)
{
    return scope.known ? inq_names_size(scope.known) : 0;
}

/* Gives the name's index. INQ_BAD_INPUT if it is unknown and the scope is not open. */
INQ_MUST_CHECK inq_status inq_name_scope_resolve(inq_name_scope scope, const char *name,
                                                 uint32_t *index);

/* Visits each item's line, without its end, in order. The visitor may change the line. `items` may
 * be null. */
typedef inq_status (*inq_line_visitor)(void *context, char *line);
INQ_MUST_CHECK inq_status inq_items_visit_lines(const inq_items *items, inq_line_visitor visit,
                                                void *context);
