/* The inside of a set of clusters. */
#pragma once

#include <inquest/clusters.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_clusters, inq_clusters_free)

struct inq_clusters {
    inq_names *names;
    inq_cluster_summary summary;
    uint32_t *members, *starts; /* all items by cluster, and where each cluster begins */
    uint32_t *cluster_of;
    bool *is_incomplete;
};

/* Refuses a threshold that does not suit the input, before a tree is built for it. */
INQ_MUST_CHECK inq_status inq_clusters_check(const inq_cluster_options *options);
