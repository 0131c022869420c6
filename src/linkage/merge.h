#pragma once

#include "linkage/linker.h"

typedef enum {
    INQ_MERGE_BY_TEXT,
    INQ_MERGE_BEYOND_TEXT,
    INQ_MERGE_INTO_LARGE, /* the same, but no two small groups are compared */
} inq_merge_scope;

/* One pass that merges groups. Some mergers rest on a single yes, so a review must follow. */
INQ_MUST_CHECK inq_status inq_linker_merge(inq_linker *linker, inq_merge_scope scope);
