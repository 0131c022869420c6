/* Answers that own memory: a counterexample, or a value for each item. */
#pragma once

#include "io/items.h"
#include "oracle/kind.h"

/* Leaves `to` alone on failure. */
INQ_MUST_CHECK inq_status inq_answer_copy(const inq_answer *from, inq_answer *to);

/* The item's value, or NaN if the answer ends before it. */
static inline double inq_answer_value_of(const inq_answer *answer, uint32_t item)
{
    return item < answer->size ? answer->values[item] : NAN;
}

/* INQ_BOX_BROKE if the answer has values, but not one for each of so many items. */
INQ_MUST_CHECK inq_status inq_answer_check_size(const inq_answer *answer, inq_ask ask,
                                                size_t items);

/* Gathers values that arrive by name. Start with inq_answer_new_values() for the names known so
 * far; the answer grows with an open scope. INQ_BAD_INPUT for an unknown name, a value that the
 * kind does not allow, or a second and different value. INFINITY, which is how
 * every reader takes null and NA, leaves the item unread. */
INQ_MUST_CHECK inq_status inq_answer_set_value(inq_answer *answer, inq_ask ask,
                                               inq_name_scope scope, const char *name,
                                               double value);
