#include "run/clusters.h"

static json_t *list_groups(const inq_names *names, const inq_clusters *clusters)
{
    json_t *groups = json_array();
    for (uint32_t cluster = 0, size; cluster < inq_clusters_summary(clusters).count; cluster++) {
        const uint32_t *members = inq_clusters_members(clusters, cluster, &size);
        json_t *group = json_array();
        for (uint32_t i = 0; i < size; i++)
            json_array_append_new(group, json_string(inq_names_at(names, members[i])));
        json_array_append_new(groups, group);
    }
    return groups;
}

static json_t *list_incomplete(inq_account *account, const inq_names *names,
                               const inq_clusters *clusters)
{
    json_t *listed = json_array();
    for (uint32_t item = 0; item < inq_names_size(names); item++)
        if (inq_clusters_is_incomplete(clusters, item))
            json_array_append_new(listed, json_string(inq_names_at(names, item)));
    inq_account_advise_of(account,
                          "missing data count as no difference, and so may have made links; over a "
                          "tenth is missing in ",
                          listed);
    return listed;
}

void inq_account_clusters(inq_account *account, const inq_names *names,
                          const inq_clusters *clusters)
{
    const inq_cluster_summary summary = inq_clusters_summary(clusters);
    uint32_t shared = 0, size = 0;
    while (shared < summary.count && (inq_clusters_members(clusters, shared, &size), size > 1))
        shared++;
    inq_account_show(account, "; %s and %s, by single linkage within ",
                     INQ_COUNTED(shared, "cluster"),
                     INQ_COUNTED(summary.count - shared, "lone item"));
    if (summary.unit)
        inq_account_show(account, "%g %s%s", summary.threshold, summary.unit,
                         summary.threshold == 1 ? "" : "s");
    else
        inq_account_show(account, "a distance of %g", summary.threshold);
    inq_account_show(account, "; the same as all pairs would give");
    if (summary.detour_factor > 0)
        inq_account_show(account, " if no distance is over %.3g times a path through other items",
                         summary.detour_factor);
    if (summary.unanswered)
        inq_account_show(account, ", with no link where there was no answer");
    inq_account_add(
        account, "clusters",
        json_pack("{sf ss sb so sI so so}", "threshold", summary.threshold, "unit",
                  summary.unit ? summary.unit : "distance", "exact", summary.detour_factor == 0,
                  "detour_factor",
                  summary.detour_factor > 0 ? json_real(summary.detour_factor) : json_null(),
                  "compared", (json_int_t)summary.compared, "groups", list_groups(names, clusters),
                  "incomplete_items", list_incomplete(account, names, clusters)));
}
