#pragma once

#include "linkage/linker.h"

/* One pass that merges groups, with random probes at its end if it `looks_beyond_text`. Some
 * mergers rest on a single yes, so a review must follow. */
INQ_MUST_CHECK inq_status inq_linker_merge(inq_linker *linker, bool looks_beyond_text);
