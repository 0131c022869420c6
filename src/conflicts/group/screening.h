/* Screening asks groups that hold no finding and have an even chance of failing, until no item or
 * pair is open. Each answer is then worth a whole bit, which is what the information bound asks. */
#pragma once

#include "conflicts/group/search.h"

/* Asks all items together, if they fit into a question and nothing is found yet. */
INQ_MUST_CHECK inq_status inq_screen_all_items(inq_group_searches *searches);

INQ_MUST_CHECK inq_status inq_screen_open(inq_group_searches *searches);

/* The same end by colouring and halving, as a baseline. */
INQ_MUST_CHECK inq_status inq_angluin_chen(inq_group_searches *searches);
