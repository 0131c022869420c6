/* The item that git bisect would test next. */
#pragma once

#include "bisect/history.h"

/* sums[i] is the number of suspects among the first i of `size` items, and there are at least two.
 * The history must have an order from inq_history_follow_git(). */
uint32_t inq_choose_as_git(const inq_history *history, uint32_t size, const double *sums);
