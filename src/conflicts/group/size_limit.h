/* A black box may fail on any set past some size, as when memory or time runs out. Such a set looks
 * like a large conflict, but other items can take the place of its own. */
#pragma once

#include "conflicts/group/testing.h"

/* Whether a failure that takes at least so many items is worth testing for that. */
bool inq_size_limit_is_suspected(const inq_group_testing *testing, size_t core);

/* The group fails, and its first `core` items are needed for that. If others can replace them, it
 * becomes `too_large`, and all later questions are smaller. */
INQ_MUST_CHECK inq_status inq_size_limit_test(inq_group_testing *testing, inq_indices group,
                                              size_t core);

/* Lists the items of `too_large` that weigh more than several others together. */
INQ_MUST_CHECK inq_status inq_size_limit_find_heaviest(inq_group_testing *testing,
                                                       inq_indices *heaviest);
