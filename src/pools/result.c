#include "pools/result.h"

#include "pools/tuning.h"

#include <math.h>
#include <stdlib.h>

void inq_pools_free(inq_pools *pools)
{
    if (!pools)
        return;
    inq_names_free(pools->names);
    INQ_FREE(pools->candidates.at, pools);
}

const inq_pools_candidate *inq_pools_candidates(const inq_pools *pools, size_t *size)
{
    *size = pools->candidates.size;
    return pools->candidates.at;
}

inq_pools_evidence inq_pools_shown(const inq_pools *pools)
{
    return pools->evidence;
}

static int compare_items(const inq_pools_candidate *a, const inq_pools_candidate *b)
{
    return a->first != b->first ? INQ_ORDER(a->first, b->first) : INQ_ORDER(a->second, b->second);
}

/* Findings by their items, and then the others from the likeliest. */
static int compare_edges(const void *left, const void *right)
{
    const inq_pools_candidate *a = left, *b = right;
    if (a->found != b->found)
        return a->found ? -1 : 1;
    return a->found || a->probability == b->probability ? compare_items(a, b)
                                                        : INQ_ORDER(b->probability, a->probability);
}

/* The same, with the items that fail alone in front. */
static int compare_conflicts(const void *left, const void *right)
{
    const inq_pools_candidate *a = left, *b = right;
    const int order = INQ_ORDER(a->first != a->second, b->first != b->second);
    return a->found && b->found && order ? order : compare_edges(left, right);
}

inq_status inq_pools_conclude(inq_pools_kind kind, const inq_names *names,
                              const inq_pools_model *model, const inq_pools_belief *belief,
                              inq_pools **pools)
{
    g_autoptr(inq_pools) result = NULL;
    INQ_TRY(INQ_NEW(result, 1));
    result->kind = kind;
    INQ_TRY(inq_names_copy(names, &result->names));
    inq_pools_evidence *evidence = &result->evidence;
    *evidence = (inq_pools_evidence){.probability = fmax(1 - belief->total_doubt, 0),
                                     .spurious_rate = belief->noise.rate[0],
                                     .miss_rate = belief->noise.rate[1]};
    INQ_POOLS_EACH(model, model->items, a, b) {
        const size_t cell = inq_pools_cell(model, a, b);
        const double doubt = belief->doubt[cell];
        const bool found = belief->weight[cell] > 0;
        const bool doubtful = doubt >= inq_pools_tuning.listed_doubt;
        *(found ? &evidence->false_findings : &evidence->missed_findings) += doubt;
        evidence->found += found;
        evidence->doubtful += doubtful;
        if (found || doubtful)
            INQ_TRY(INQ_PUSH(result->candidates,
                             (inq_pools_candidate){a, b, INQ_MAX(belief->weight[cell], 1U), found,
                                                   doubtful, found ? 1 - doubt : doubt}));
    }
    if (result->candidates.size > 0)
        qsort(result->candidates.at, result->candidates.size, sizeof *result->candidates.at,
              kind == INQ_POOLS_CONFLICTS ? compare_conflicts : compare_edges);
    *pools = g_steal_pointer(&result);
    return INQ_OK;
}
