#include "tree/clusters/clusters.h"

#include "io/format.h"
#include "io/quote.h"

#include <string.h>

void inq_clusters_free(inq_clusters *clusters)
{
    if (!clusters)
        return;
    inq_names_free(clusters->names);
    INQ_FREE(clusters->members, clusters->starts, clusters->cluster_of, clusters->is_incomplete,
             clusters);
}

inq_cluster_summary inq_clusters_summary(const inq_clusters *clusters)
{
    return clusters->summary;
}

uint32_t inq_clusters_of(const inq_clusters *clusters, uint32_t item)
{
    return clusters->cluster_of[item];
}

const uint32_t *inq_clusters_members(const inq_clusters *clusters, uint32_t cluster, uint32_t *size)
{
    *size = clusters->starts[cluster + 1] - clusters->starts[cluster];
    return clusters->members + clusters->starts[cluster];
}

bool inq_clusters_is_incomplete(const inq_clusters *clusters, uint32_t item)
{
    return clusters->is_incomplete[item];
}

/* Spreadsheets open TSV too, so a name that is not plain text is written as in CSV. */
static void add_tsv_name(inq_text *text, const char *name)
{
    if (strchr("=+-@", *name) || strpbrk(name, "\"\t\n"))
        inq_quote_csv_name(text, name);
    else
        inq_text_add(text, name);
}

inq_status inq_clusters_write(const inq_clusters *clusters, const char *format, char **text)
{
    static const struct {
        const char *name;
        char delimiter;
        void (*add_name)(inq_text *text, const char *name);
    } writers[] = {{"tsv", '\t', add_tsv_name}, {"csv", ',', inq_quote_csv_name}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "clusters are written as", &row));
    const char delimiter = writers[row].delimiter;
    inq_text table = {0};
    inq_text_format(&table, "item%ccluster%csize\n", delimiter, delimiter);
    for (uint32_t cluster = 0, size; cluster < clusters->summary.count; cluster++) {
        const uint32_t *members = inq_clusters_members(clusters, cluster, &size);
        for (uint32_t i = 0; i < size; i++) {
            writers[row].add_name(&table, inq_names_at(clusters->names, members[i]));
            inq_text_format(&table, "%c%u%c%u\n", delimiter, cluster + 1, delimiter, size);
        }
    }
    return inq_text_finish(&table, text);
}
