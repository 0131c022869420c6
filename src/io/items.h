/* Items, for the black boxes that pass them on. */
#ifndef INQ_IO_ITEMS_H
#define INQ_IO_ITEMS_H

#include "base/status.h"

/* No items yet. */
INQ_MUST_CHECK inq_status inq_items_new(inq_items **items);

/* Adds the item on a line of an items file; a known name is refused. Cuts the line up. */
INQ_MUST_CHECK inq_status inq_items_add_line(inq_items *items, char *line);

/* Names added here are items without further fields. No line may be added afterwards. */
inq_names *inq_items_open_names(inq_items *items);

/* Visits each item's line, without its end, in order. The visitor may change the line. `items` may
 * be null. */
typedef inq_status (*inq_line_visitor)(void *context, char *line);
INQ_MUST_CHECK inq_status inq_items_visit_lines(const inq_items *items, inq_line_visitor visit,
                                                void *context);

#endif
