/* Angluin and Chen's algorithm ("Learning a hidden graph using O(log n) queries per edge", 2004),
 * as a baseline. */
#ifndef INQ_CONFLICTS_ANGLUIN_CHEN_H
#define INQ_CONFLICTS_ANGLUIN_CHEN_H

#include "conflicts/group/search.h"

INQ_MUST_CHECK inq_status inq_angluin_chen(inq_group_searches *searches);

#endif
