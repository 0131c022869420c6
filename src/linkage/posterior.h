/* The chance of each match, given all answers together. */
#pragma once

#include "linkage/linker.h"

/* Both draw partitions from the posterior, starting from the linker's groups, and set the `chance`
 * of each yes. They then replace the groups: the first by those on which a short search nearly
 * always agrees, and the second by those that are more likely than not. */
INQ_MUST_CHECK inq_status inq_linker_find_firm_groups(inq_linker *linker);
INQ_MUST_CHECK inq_status inq_linker_find_likely_groups(inq_linker *linker);
