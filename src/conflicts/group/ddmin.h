/* Zeller and Hildebrandt's ddmin ("Simplifying and isolating failure-inducing input", 2002), as a
 * baseline. It splits a failing set into pieces, goes on with a piece or the rest of one if that
 * fails, and otherwise splits finer.
 *
 * Departure: a set that resists several pieces is asked again, since a spurious failure would
 * otherwise be split down to single items. */
#pragma once

#include "conflicts/group/padding.h"

/* Shrinks the group to a 1-minimal set, or stops at one that passes after all. */
INQ_MUST_CHECK inq_status inq_ddmin(inq_padding *padding, inq_group *group);
