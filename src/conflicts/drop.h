/* The items to drop are a small hitting set of the findings. The smallest is NP-hard to find, so
 * this keeps, again and again, the item that shuts out the fewest others. That is optimal where the
 * conflicts are pairs that form a forest, as they mostly do. */
#pragma once

#include "conflicts/group/independent.h"

/* Makes `kept` all other items, even if they do not fit into one question. */
INQ_MUST_CHECK inq_status inq_drop_choose(inq_independent_set *kept);
