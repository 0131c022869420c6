/* Single-linkage clusters, as outbreak work uses them: two items are linked if their distance is at
 * most a threshold, and a cluster is all that links lead to. Links rest on measured distances. A
 * tree only guides the search for them, so a poor one costs time and changes no exact result. */
#ifndef INQUEST_CLUSTERS_H
#define INQUEST_CLUSTERS_H

#include <inquest/input.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inq_clusters inq_clusters;

typedef struct {
    /* For profiles, genotypes and characters, a count of differences at the sites that both items
     * have. The same for an alignment, unless it is between 0 and 1. Otherwise a distance,
     * which must be below 1 for genomes and unaligned sequences. */
    double threshold;
    double similarity;      /* as in inq_tree_options; the threshold is still a distance */
    const inq_input *input; /* if given, it answers in place of the oracle, which may be null */
} inq_cluster_options;

typedef struct {
    double threshold;
    const char *unit; /* "allele difference" and the like, or null for a distance */
    uint32_t count;   /* of clusters, with those of one item */
    uint64_t compared;
    uint64_t unanswered; /* pairs on which the black box could not tell, taken as not linked */

    /* 0 if the clusters are those that all pairs would give, as they are for a matrix, a list of
     * pairs, whatever has sites, and few items. Otherwise they are so if no distance is more than
     * this many times as long as a path through other items. No answer spoke against that. */
    double detour_factor;
} inq_cluster_summary;

/* `tree` must have the items as its leaves. Unless the plan says `reliable`, an oracle that is not
 * re-entrant is asked each question twice. There is no partial result. */
INQ_API INQ_MUST_CHECK inq_status inq_clusters_find(inq_oracle *oracle, const inq_names *names,
                                                    const inq_tree *tree,
                                                    const inq_cluster_options *options,
                                                    const inq_plan *plan, inq_clusters **clusters);
INQ_API void inq_clusters_free(inq_clusters *clusters);
INQ_API inq_cluster_summary inq_clusters_summary(const inq_clusters *clusters);

/* Clusters are numbered from 0, the largest first, and then by their first items. */
INQ_API uint32_t inq_clusters_of(const inq_clusters *clusters, uint32_t item);

/* The cluster's items, ascending. */
INQ_API const uint32_t *inq_clusters_members(const inq_clusters *clusters, uint32_t cluster,
                                             uint32_t *size);

/* Whether the item lacks over a tenth of the sites, and shares a cluster. Missing sites are no
 * differences, so it may link what would otherwise be apart. */
INQ_API bool inq_clusters_is_incomplete(const inq_clusters *clusters, uint32_t item);

/* Writes "tsv", the default, or "csv": a row for each item, with its cluster, numbered from 1, and
 * that cluster's size. */
INQ_API INQ_MUST_CHECK inq_status inq_clusters_write(const inq_clusters *clusters,
                                                     const char *format, char **text);

#ifdef __cplusplus
}
#endif

#endif
