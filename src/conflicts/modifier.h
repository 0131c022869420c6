/* A modifier is an item that changes the outcome of a finding: it masks a conflict, or is needed by
 * an item that cannot be told without it. */
#pragma once

#include "conflicts/group/testing.h"

/* The set `whole` holds the finding and changes its outcome. Binary search lists in `found`, which
 * is empty, the finding's items and one modifier, or several if one is not enough. */
INQ_MUST_CHECK inq_status inq_modifier_find(inq_group_testing *testing, uint32_t finding,
                                            uint32_t whole, inq_indices *found);

/* Turns each untestable item that has a modifier into one that needs it, and appends the two. */
INQ_MUST_CHECK inq_status inq_modifier_guess_needs(inq_group_testing *testing, inq_indices *needs);
