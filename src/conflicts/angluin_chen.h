/* Angluin and Chen's algorithm ("Learning a hidden graph using O(log n) queries per edge", 2004),
 * as a baseline. */
#pragma once

#include "conflicts/group/search.h"

INQ_MUST_CHECK inq_status inq_angluin_chen(inq_group_searches *searches);
