/* Reducing a sequence of tests to those that matter, in the same order. */
#pragma once

#include "base/memory.h"

/* Tells whether the sequence still shows the effect. */
typedef inq_status (*inq_order_predicate)(void *context, const uint32_t *tests, size_t size,
                                          bool *shows);

/* Drops tests from a sequence that shows the effect, until it does not without any one of them.
 * `places` lists the positions that may be dropped, those likeliest to matter first. It is known
 * that they cannot all go. Gives up, with `repeats` false, if the effect does not come again. */
INQ_MUST_CHECK inq_status inq_order_shrink(inq_indices *sequence, const uint32_t *places,
                                           size_t count, inq_order_predicate predicate,
                                           void *context, bool *repeats);
