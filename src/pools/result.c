#include "pools/result.h"

#include "pools/tuning.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void inq_pools_free(inq_pools *pools)
{
    if (!pools)
        return;
    inq_names_free(pools->names);
    INQ_FREE(pools->candidates.at, pools->drop.at, pools);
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

/* The item that is best dropped next, or INQ_NONE: the only partner of
 * another, else the one with the most. That is optimal where the pairs form a forest. */
static uint32_t next_to_drop(const inq_pools *pools, const bool *is_dropped, uint32_t *degree)
{
    const inq_pools_candidate *found = pools->candidates.at;
    uint32_t best = INQ_NONE;
    memset(degree, 0, inq_names_size(pools->names) * sizeof *degree);
    for (uint32_t i = 0; i < pools->evidence.found; i++)
        if (!is_dropped[found[i].first] && !is_dropped[found[i].second]) {
            degree[found[i].first]++;
            degree[found[i].second]++;
        }
    for (uint32_t i = 0; i < pools->evidence.found; i++) {
        const uint32_t a = found[i].first, b = found[i].second;
        const uint32_t busier = degree[a] < degree[b] ? b : a;
        if (is_dropped[a] || is_dropped[b])
            continue;
        if (degree[a] == 1 || degree[b] == 1)
            return busier;
        if (best == INQ_NONE || degree[busier] > degree[best])
            best = busier;
    }
    return best;
}

static inq_status choose_drop(inq_pools *pools)
{
    const uint32_t items = inq_names_size(pools->names);
    INQ_AUTO bool *is_dropped = NULL;
    INQ_AUTO uint32_t *degree = NULL;
    INQ_TRY(INQ_NEW(is_dropped, items));
    INQ_TRY(INQ_NEW(degree, items));
    for (uint32_t i = 0; i < pools->evidence.found; i++)
        if (pools->candidates.at[i].first == pools->candidates.at[i].second)
            is_dropped[pools->candidates.at[i].first] = true;
    for (uint32_t item; (item = next_to_drop(pools, is_dropped, degree)) != INQ_NONE;)
        is_dropped[item] = true;
    for (uint32_t item = 0; item < items; item++)
        if (is_dropped[item])
            INQ_TRY(INQ_PUSH(pools->drop, item));
    return INQ_OK;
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
    if (kind <= INQ_POOLS_CONFLICTS)
        INQ_TRY(choose_drop(result));
    *pools = g_steal_pointer(&result);
    return INQ_OK;
}
