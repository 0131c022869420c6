#include "cli/graph_shared.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const cli_header_names[] = {
    [INQ_HEADER_AUTO] = "auto", [INQ_HEADER_YES] = "yes", [INQ_HEADER_NO] = "no", NULL};

inq_status cli_read_graph(const cli_call *call, inq_source *source, const char *format,
                          const inq_items *items, inq_graph **graph)
{
    inq_source_set_header(source, (inq_header)cli_choice(call, "header"), inq_items_names(items));
    CLI_TRY(inq_graph_read(source, format, graph));
    const char *note = inq_source_note(source);
    if (note)
        cli_say("%s%s", note, strstr(note, "a header") ? " (--header)" : "");
    return INQ_OK;
}

void cli_graph_job_clear(cli_graph_job *job)
{
    cli_run_clear(&job->run);
    inq_items_free(job->items);
    inq_graph_free(job->simulated);
    inq_graph_free(job->map);
}

static inq_status replace(inq_graph **graph, const inq_names *vertices, bool simple)
{
    inq_graph *copy;
    CLI_TRY(inq_graph_over(*graph, vertices, simple, &copy));
    inq_graph_free(*graph);
    *graph = copy;
    return INQ_OK;
}

/* Why the answers cannot be about the graph's weights, or null if they can. */
static const char *why_unweighted(const inq_graph_options *options, const inq_graph *graph)
{
    if (options->ask == INQ_ASK_ANY)
        return "'any' does not measure them";
    if (options->ask == INQ_ASK_DISTANCE)
        return options->tree ? NULL : "distances count hops, except under --tree";
    for (size_t i = 0; i < inq_graph_edge_count(graph); i++)
        if (inq_graph_edges(graph)[i].weight != floor(inq_graph_edges(graph)[i].weight))
            return "counts are whole numbers, and its weights are not";
    return NULL;
}

static void warn_of_zero_weights(const char *path, const inq_graph *graph)
{
    size_t count = 0;
    for (size_t i = 0; i < inq_graph_edge_count(graph); i++)
        count += inq_graph_edges(graph)[i].weight == 0;
    if (count)
        cli_say("%s: counts cannot see its %s of weight 0; --unweighted counts each as 1", path,
                CLI_COUNTED(count, "edge"));
}

static inq_status read_graph(cli_graph_job *job, const char *path, inq_graph **graph)
{
    if (!path)
        return INQ_OK;
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(job->call, path, &source));
    CLI_TRY(cli_read_graph(job->call, source, cli_text(job->call, "from"), job->items, graph));
    const char *reason = why_unweighted(&job->options, *graph);
    const bool weighted = !reason && !job->options.simple;
    if (weighted && job->options.ask == INQ_ASK_COUNT)
        warn_of_zero_weights(path, *graph);
    if (weighted || inq_graph_is_simple(*graph))
        return INQ_OK;
    if (!job->options.simple) {
        CLI_TRY(cli_check_update(job->call, path, "its weights and loops"));
        cli_say("%s: weights and loops are ignored, since %s", path, reason);
    }
    job->map_stripped |= graph == &job->map;
    return replace(graph, inq_graph_vertices(*graph), true);
}

/* Of two numbers in the same place, the one with fewer digits comes first: v9 before v10. */
static int compare_names(const void *left, const void *right)
{
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    bool in_number = false;
    for (; *a && *a == *b; a++, b++)
        in_number = g_ascii_isdigit(*a);
    const size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
    if (a_digits != b_digits && (in_number || (a_digits && b_digits)))
        return a_digits < b_digits ? -1 : 1;
    return strcmp(a, b);
}

/* Those of a simulated graph are sorted by name. The order in which an edge list first mentions
 * them would give its structure away, and make an experiment look cheaper than it is. */
static inq_status add_vertices(inq_names *names, const inq_graph *graph, bool sorted)
{
    if (!graph)
        return INQ_OK;
    const uint32_t size = inq_names_size(inq_graph_vertices(graph));
    const char **order = g_try_new(const char *, size);
    if (!order)
        return CLI_FAIL(INQ_NO_MEMORY, "out of memory");
    for (uint32_t v = 0; v < size; v++)
        order[v] = inq_names_at(inq_graph_vertices(graph), v);
    if (sorted)
        qsort(order, size, sizeof *order, compare_names);
    inq_status status = INQ_OK;
    for (uint32_t v = 0, index; v < size && status == INQ_OK; v++)
        status = inq_names_add(names, order[v], &index);
    g_free(order);
    return status;
}

/* Moves a graph onto the items, and says so if that drops vertices. */
static inq_status fit(const cli_graph_job *job, const char *path, inq_graph **graph)
{
    if (!*graph)
        return INQ_OK;
    const inq_names *items = inq_items_names(job->items), *vertices = inq_graph_vertices(*graph);
    uint32_t dropped = 0, example = 0;
    for (uint32_t v = 0; v < inq_names_size(vertices); v++)
        if (inq_names_find(items, inq_names_at(vertices, v)) == INQ_NONE && dropped++ == 0)
            example = v;
    if (dropped == inq_names_size(vertices))
        return CLI_FAIL(INQ_BAD_INPUT, "%s: none of its vertices, such as '%.200s', is an item",
                        path, inq_names_at(vertices, example));
    if (dropped) {
        CLI_TRY(cli_check_update(job->call, path, "its vertices that are not among the items"));
        cli_say("%s: leaving out %s not among the items, such as '%.200s'", path,
                CLI_COUNTED(dropped, "vertex|vertices"), inq_names_at(vertices, example));
    }
    return replace(graph, items, false);
}

inq_status cli_graph_job_load(cli_graph_job *job, const char *items_path, const char *map_path)
{
    const char *ask = cli_text(job->call, "ask"), *simulated_path = cli_text(job->call, "simulate");
    if (!ask || !inq_ask_from_name(ask, &job->options.ask))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "say what the black box answers: --ask any, count or distance");
    if (!items_path && !map_path && !simulated_path)
        return CLI_FAIL(INQ_BAD_INPUT, "name the file of ITEMS, which lists one vertex a line");
    job->options.simple = cli_given(job->call, "unweighted");
    job->options.tree = cli_given(job->call, "tree");
    job->options.max_items = (uint32_t)cli_whole(job->call, "max-items");
    if (items_path)
        CLI_TRY(cli_read_items(job->call, items_path, &job->items));
    CLI_TRY(read_graph(job, map_path, &job->map));
    CLI_TRY(read_graph(job, simulated_path, &job->simulated));
    if (!items_path) {
        g_autoptr(inq_names) names = NULL;
        CLI_TRY(inq_names_new(&names));
        CLI_TRY(add_vertices(names, job->map, false));
        CLI_TRY(add_vertices(names, job->simulated, true));
        CLI_TRY(inq_items_from_names(names, &job->items));
    }
    CLI_TRY(fit(job, map_path, &job->map));
    return fit(job, simulated_path, &job->simulated);
}

inq_status cli_graph_job_begin(cli_graph_job *job)
{
    cli_box box = {.ask = job->options.ask,
                   .items = job->items,
                   .heading = job->options.ask == INQ_ASK_ANY ? "has edge" : NULL};
    if (job->simulated)
        CLI_TRY(inq_graph_simulate(job->simulated, &box.builtin));
    return cli_run_begin(&job->run, job->call, &box);
}
