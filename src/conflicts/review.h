/* A review holds every set that was asked against the conflicts found. */
#pragma once

#include "conflicts/group/testing.h"

typedef struct {
    inq_indices causes; /* by set: a conflict that it holds, or INQ_NONE */
    uint64_t due;       /* the number of replies at which to review again */
    uint32_t weak;      /* conflicts with so little support that they must be repeated */
    bool erratic;       /* the black box was, at the last review */
} inq_error_review;

/* Updates the causes, each conflict's support, and the query layer's fit of the errors. */
INQ_MUST_CHECK inq_status inq_error_review_run(inq_error_review *review,
                                               inq_group_testing *testing);
