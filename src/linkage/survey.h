/* Comparing every two groups, where the text cannot be relied on to suggest the matches. */
#pragma once

#include "linkage/linker.h"

/* Does nothing unless the text misses matches, or the probes are so many that a survey spends them
 * better. */
INQ_MUST_CHECK inq_status inq_linker_survey(inq_linker *linker);
