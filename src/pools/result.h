/* The inside of a result. */
#pragma once

#include <inquest/pools.h>

#include "pools/model.h"

#include <glib.h>

struct inq_pools {
    inq_pools_kind kind;
    inq_names *names;
    INQ_ARRAY(inq_pools_candidate) candidates;
    inq_indices drop; /* of conflicts: items without which none is left; ascending */
    inq_pools_evidence evidence;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_pools, inq_pools_free)

/* The candidates, and the evidence that a belief holds. */
INQ_MUST_CHECK inq_status inq_pools_conclude(inq_pools_kind kind, const inq_names *names,
                                             const inq_pools_model *model,
                                             const inq_pools_belief *belief, inq_pools **pools);
