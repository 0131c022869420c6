/* A finished partition, and its formats. */
#include "graph/graph.h"
#include "io/format.h"
#include "io/quote.h"

#include <inttypes.h>
#include <string.h>

struct inq_partition {
    inq_names *vertices;
    uint32_t size;
    uint32_t *component; /* of each vertex */
    uint32_t *members;   /* component after component, each ascending */
    uint32_t *starts;    /* of each component's members, and the end of the last */
};

inq_status inq_partition_from_sets(const inq_names *vertices, const inq_union_find *components,
                                   inq_partition **partition)
{
    const uint32_t size = inq_names_size(vertices);
    g_autoptr(inq_partition) p = NULL;
    INQ_TRY(INQ_NEW(p, 1));
    INQ_TRY(inq_names_copy(vertices, &p->vertices));
    INQ_TRY(INQ_NEW(p->component, size));
    INQ_TRY(INQ_NEW(p->members, size));
    INQ_TRY(INQ_NEW(p->starts, (size_t)components->count + 1));
    memset(p->component, 0xff, size * sizeof *p->component);
    for (uint32_t first = 0, filled = 0; first < size; first++) {
        if (p->component[first] != INQ_NONE)
            continue;
        for (uint32_t v = first; p->component[v] == INQ_NONE; v = components->next[v]) {
            p->component[v] = p->size;
            p->members[filled++] = v;
        }
        inq_indices_sort(p->members + p->starts[p->size], filled - p->starts[p->size]);
        p->starts[++p->size] = filled;
    }
    *partition = g_steal_pointer(&p);
    return INQ_OK;
}

void inq_graph_join_ends(const inq_edge_list *edges, inq_union_find *components)
{
    for (size_t i = 0; i < edges->size; i++)
        inq_union_find_join(components, edges->at[i].first, edges->at[i].second);
}

inq_status inq_graph_components(const inq_graph *graph, inq_partition **partition)
{
    *partition = NULL;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find components = {0};
    INQ_TRY(inq_union_find_init(&components, graph->size));
    inq_graph_join_ends(&graph->edges, &components);
    return inq_partition_from_sets(graph->vertices, &components, partition);
}

void inq_partition_free(inq_partition *partition)
{
    if (!partition)
        return;
    inq_names_free(partition->vertices);
    INQ_FREE(partition->component, partition->members, partition->starts, partition);
}

const inq_names *inq_partition_vertices(const inq_partition *partition)
{
    return partition->vertices;
}

uint32_t inq_partition_size(const inq_partition *partition)
{
    return partition->size;
}

uint32_t inq_partition_component(const inq_partition *partition, uint32_t vertex)
{
    return partition->component[vertex];
}

static void write_lines(const inq_partition *p, inq_text *text)
{
    for (uint32_t c = 0; c < p->size; c++) {
        for (uint32_t at = p->starts[c]; at < p->starts[c + 1]; at++) {
            inq_text_add(text, inq_names_at(p->vertices, p->members[at]));
            inq_text_add_char(text, at + 1 < p->starts[c + 1] ? '\t' : '\n');
        }
    }
}

static void write_csv(const inq_partition *p, inq_text *text)
{
    inq_text_add(text, "vertex,component\n");
    for (uint32_t v = 0; v < inq_names_size(p->vertices); v++) {
        inq_quote_csv_name(text, inq_names_at(p->vertices, v));
        inq_text_format(text, ",%" PRIu32 "\n", p->component[v] + 1);
    }
}

static void write_json(const inq_partition *p, inq_text *text)
{
    inq_text_add(text, "{\"components\":[");
    for (uint32_t c = 0; c < p->size; c++) {
        inq_text_add(text, c ? "," : "");
        inq_quote_json_names(text, p->vertices, p->members + p->starts[c],
                             p->starts[c + 1] - p->starts[c]);
    }
    inq_text_add(text, "]}\n");
}

inq_status inq_partition_write(const inq_partition *partition, const char *format, char **text)
{
    static const struct {
        const char *name;
        void (*write)(const inq_partition *p, inq_text *text);
    } writers[] = {{"lines", write_lines}, {"csv", write_csv}, {"json", write_json}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "a partition is written as", &row));
    inq_text written = {0};
    writers[row].write(partition, &written);
    return inq_text_finish(&written, text);
}
