/* Measuring pairs, and joining the clusters of those that are linked. */
#pragma once

#include "base/pool.h"
#include "base/union_find.h"
#include "query/queries.h"
#include "tree/clusters/tuning.h"
#include "tree/distance.h"
#include "tree/sites/sites.h"

typedef struct {
    uint32_t a, b;
    uint32_t tag;    /* the caller's */
    uint32_t number; /* in the query layer */
    double distance; /* the count of differences, if there are sites; NAN if there is no answer */
    bool is_link;
} inq_link_pair;

typedef struct {
    /* A black box is asked through `queries`. A file is measured by the next two: by the sites if
     * their count decides, by the distances if it has no sites, and else by both. */
    inq_queries *queries;
    const inq_sites *sites;
    const inq_distances *distances;

    const inq_plan *plan;
    double threshold, similarity;
    double limit; /* the greatest `distance` that a link can have */
    uint32_t size;

    inq_pool *pool;
    inq_union_find sets;
    INQ_ARRAY(inq_link_pair) batch;
    uint64_t compared, unanswered;
    double done;
} inq_links;

static inline bool inq_links_are_joined(const inq_links *links, uint32_t a, uint32_t b)
{
    return links->sets.leader[a] == links->sets.leader[b];
}

static inline INQ_MUST_CHECK inq_status inq_links_add(inq_links *links, uint32_t a, uint32_t b,
                                                      uint32_t tag)
{
    return INQ_PUSH(links->batch, (inq_link_pair){INQ_MIN(a, b), INQ_MAX(a, b), tag});
}

static inline bool inq_links_are_due(const inq_links *links)
{
    return links->batch.size >= inq_cluster_tuning.batch;
}

/* Fills in the batch, and joins its links. The caller empties it. */
INQ_MUST_CHECK inq_status inq_links_measure(inq_links *links);

/* The same, and empties it. */
INQ_MUST_CHECK inq_status inq_links_flush(inq_links *links);

INQ_MUST_CHECK inq_status inq_links_advance(const inq_links *links);

/* Numbers the clusters so far from 0, the largest first and then by their first items. `members`
 * gets all items by cluster, and `starts` where each cluster begins there, and the end. */
INQ_MUST_CHECK inq_status inq_links_arrange(const inq_links *links, uint32_t **members,
                                            uint32_t **starts);

/* The sites where the item has no state. */
static inline double inq_sites_missing(const inq_sites *sites, uint32_t item)
{
    return (double)(sites->count - sites->compare(sites, item, item).shared);
}
