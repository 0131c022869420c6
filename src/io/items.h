/* Items, for the black boxes that pass them on. */
#ifndef INQ_IO_ITEMS_H
#define INQ_IO_ITEMS_H

#include "base/text.h"

/* No items yet. */
INQ_MUST_CHECK inq_status inq_items_new(inq_items **items);

/* Adds the item on a line of an items file; a known name is refused. Cuts the line up. */
INQ_MUST_CHECK inq_status inq_items_add_line(inq_items *items, char *line);

/* Names added here are items without further fields. No line may be added afterwards. */
inq_names *inq_items_open_names(inq_items *items);

/* Adds the item's line, without its end. */
void inq_items_write_line(const inq_items *items, uint32_t item, inq_text *text);

#endif
