/* From the findings of a search to what its caller gets. */
#pragma once

#include "conflicts/factors/search.h"

/* The search has `finished` unless its budget was spent. It can do nothing else afterwards. */
INQ_MUST_CHECK inq_status inq_factor_search_conclude(inq_factor_search *s, bool finished,
                                                     inq_factor_conflicts **found);
