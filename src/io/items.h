/* What black boxes need of items beyond the public interface. */
#pragma once

#include "io/source.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_items, inq_items_free)

/* No items yet. Free them even after a failure. */
INQ_MUST_CHECK inq_status inq_items_new(inq_items **items);

/* Items among which any name counts, without further fields unless its line is added first. Free
 * them even after a failure. */
INQ_MUST_CHECK inq_status inq_items_new_open(inq_items **items);

/* Adds the item on a line of an items file; a known name is refused. */
INQ_MUST_CHECK inq_status inq_items_add_line(inq_items *items, const char *line);

/* The same for a row of a table. A blank cell becomes an empty field, and a tab or line break in a
 * cell becomes a space. */
INQ_MUST_CHECK inq_status inq_items_add_row(inq_items *items, const char *name,
                                            const char *const *cells, size_t size);

/* Gives the next further field its heading. */
INQ_MUST_CHECK inq_status inq_items_add_column(inq_items *items, const char *heading);

/* The heading of a further field, or null. */
const char *inq_items_column(const inq_items *items, size_t field);

/* Each item's line, without its end. `items` may be null. Free `lines` even after a failure. */
INQ_MUST_CHECK inq_status inq_items_lines(const inq_items *items, inq_names **lines);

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
