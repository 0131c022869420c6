/* The result as a list of conflicts or as a graph, and its probabilities. */
#include "pools/result.h"

#include "io/quote.h"

#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_conflicts, inq_conflicts_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_graph, inq_graph_free)

static size_t size_of(const inq_pools_candidate *candidate)
{
    return candidate->first == candidate->second ? 1 : 2;
}

/* Nothing is ever certain, and the digits beyond these are noise. */
static void write_probability(inq_text *text, const inq_pools_candidate *candidate)
{
    inq_text_add_number(text, fmin(round(1e5 * candidate->probability) / 1e5, 0.99999), 5);
}

static void write_table(const inq_pools *pools, inq_text *text)
{
    inq_text_add(text, "item,partner,weight,probability,found\n");
    for (size_t i = 0; i < pools->candidates.size; i++) {
        const inq_pools_candidate *candidate = &pools->candidates.at[i];
        inq_quote_csv_name(text, inq_names_at(pools->names, candidate->first));
        inq_text_add_char(text, ',');
        if (size_of(candidate) == 2)
            inq_quote_csv_name(text, inq_names_at(pools->names, candidate->second));
        inq_text_add_char(text, ',');
        inq_text_add_whole(text, candidate->weight);
        inq_text_add_char(text, ',');
        write_probability(text, candidate);
        inq_text_add(text, candidate->found ? ",yes\n" : ",no\n");
    }
}

/* Adds to a JSON object, and closes it again. */
static void add_json_members(const inq_pools *pools, inq_text *text)
{
    text->size -= INQ_MIN(text->size, sizeof "}\n" - 1);
    inq_text_add(text, ",\"probabilities\":[");
    for (uint32_t i = 0; i < pools->evidence.found; i++) {
        inq_text_add(text, i ? "," : "");
        write_probability(text, &pools->candidates.at[i]);
    }
    inq_text_add(text, "],\"doubtful\":[");
    for (size_t i = 0, listed = 0; i < pools->candidates.size; i++) {
        const inq_pools_candidate *candidate = &pools->candidates.at[i];
        if (!candidate->doubtful)
            continue;
        inq_text_add(text, listed++ ? ",{\"items\":" : "{\"items\":");
        inq_quote_json_names(text, pools->names, (uint32_t[]){candidate->first, candidate->second},
                             size_of(candidate));
        inq_text_add(text, ",\"probability\":");
        write_probability(text, candidate);
        inq_text_add(text, candidate->found ? ",\"found\":true}" : ",\"found\":false}");
    }
    inq_text_add(text, "]}\n");
}

static inq_status write_conflicts(const inq_pools *pools, const char *format, char **text)
{
    g_autoptr(inq_conflicts) conflicts = NULL;
    INQ_TRY(inq_conflicts_new(pools->names, &conflicts));
    for (uint32_t i = 0; i < pools->evidence.found; i++) {
        const inq_pools_candidate *found = &pools->candidates.at[i];
        INQ_TRY(inq_conflicts_add(conflicts, (uint32_t[]){found->first, found->second},
                                  size_of(found)));
    }
    INQ_TRY(inq_conflicts_set_drop(conflicts, pools->drop.at, pools->drop.size));
    return inq_conflicts_write(conflicts, format, text);
}

static inq_status write_graph(const inq_pools *pools, const char *format, char **text)
{
    INQ_AUTO inq_edge *edges = NULL;
    INQ_TRY(INQ_NEW(edges, pools->evidence.found));
    for (uint32_t i = 0; i < pools->evidence.found; i++) {
        const inq_pools_candidate *found = &pools->candidates.at[i];
        edges[i] = (inq_edge){found->first, found->second, found->weight};
    }
    g_autoptr(inq_graph) graph = NULL;
    INQ_TRY(inq_graph_new(pools->names, edges, pools->evidence.found, &graph));
    return inq_graph_write(graph, format, text);
}

inq_status inq_pools_write(const inq_pools *pools, const char *format, char **text)
{
    *text = NULL;
    inq_text written = {0};
    if (g_strcmp0(format, "probabilities") == 0) {
        write_table(pools, &written);
        return inq_text_finish(&written, text);
    }
    INQ_AUTO char *plain = NULL;
    INQ_TRY(pools->kind <= INQ_POOLS_CONFLICTS ? write_conflicts(pools, format, &plain)
                                               : write_graph(pools, format, &plain));
    inq_text_add(&written, plain);
    if (g_strcmp0(format, "json") == 0)
        add_json_members(pools, &written);
    return inq_text_finish(&written, text);
}
