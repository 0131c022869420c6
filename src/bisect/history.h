/* An item counts among its own ancestors. A null history is a plain list. */
#pragma once

#include <inquest/bisect.h>

/* INQ_BAD_INPUT unless the history has so many items, and each but the first leads to the last. */
INQ_MUST_CHECK inq_status inq_history_check(const inq_history *history, const inq_names *names);

bool inq_history_descends(const inq_history *history, uint32_t item, uint32_t ancestor);

/* The total weight of an item's ancestors, where sums[i] is the weight of the first i items. */
double inq_history_weigh(const inq_history *history, uint32_t item, const double *sums);

const uint32_t *inq_history_parents(const inq_history *history, uint32_t item, size_t *size);

/* That of inq_history_follow_git(), or null. */
const uint32_t *inq_history_git_order(const inq_history *history);
