#include "cli/graph_shared.h"

#include <string.h>

static const cli_extension extensions[] = {
    {"csv", "csv"}, {"graphml", "graphml"}, {"mtx", "mtx"}, {"dot", "dot"},
    {"gv", "dot"},  {"json", "json"},       {NULL},
};

/* How many edges of `graph` the other lacks, and how many it weighs differently. */
static size_t count_missing(const inq_graph *graph, const inq_graph *other, size_t *reweighted)
{
    size_t missing = 0;
    *reweighted = 0;
    for (size_t i = 0; i < inq_graph_edge_count(graph); i++) {
        const inq_edge *edge = &inq_graph_edges(graph)[i];
        const double weight = inq_graph_weight(other, edge->first, edge->second);
        missing += weight == 0 && edge->weight != 0;
        *reweighted += weight != 0 && edge->weight != 0 && weight != edge->weight;
    }
    return missing;
}

static void describe(const cli_graph_job *job, const inq_graph *graph, bool finished,
                     cli_outcome *outcome)
{
    const size_t edges = inq_graph_edge_count(graph);
    cli_count(outcome->shown, (double)edges, "edge");
    json_object_set_new(outcome->details, "edges", json_integer((json_int_t)edges));
    if (job->map) {
        size_t reweighted;
        const size_t added = count_missing(graph, job->map, &reweighted);
        const size_t removed = count_missing(job->map, graph, &reweighted);
        g_string_append(outcome->shown, " (");
        cli_count(outcome->shown, (double)added, "");
        g_string_append(outcome->shown, " added, ");
        cli_count(outcome->shown, (double)removed, "");
        g_string_append(outcome->shown, " removed, ");
        cli_count(outcome->shown, (double)reweighted, "");
        g_string_append(outcome->shown, " reweighted)");
        json_object_set_new(outcome->details, "changes",
                            json_pack("{sIsIsI}", "added", (json_int_t)added, "removed",
                                      (json_int_t)removed, "reweighted", (json_int_t)reweighted));
    }
    if (!finished) {
        outcome->verdict = "unfinished";
        g_string_append(outcome->shown, job->map ? " so far; more may have changed"
                                                 : " so far; more may be missing");
        return;
    }
    const bool by_chance = job->map && job->options.ask == INQ_ASK_COUNT;
    outcome->verdict = by_chance ? "probably exact" : "exact";
    if (by_chance)
        g_string_append_printf(outcome->shown, "; a change was missed with a chance of at most %g",
                               job->options.error);
    else
        g_string_append(outcome->shown, "; exact");
    cli_graph_add_assumptions(job, outcome->shown);
}

static inq_status learn_graph(void *context, inq_oracle *oracle, const inq_plan *plan,
                              cli_outcome *outcome)
{
    const cli_graph_job *job = context;
    g_autoptr(inq_graph) graph = NULL;
    const inq_status status =
        inq_graph_learn(oracle, inq_items_names(job->items), &job->options, plan, &graph);
    outcome->brute_force = cli_graph_pairs(job);
    if (!graph)
        return status;
    CLI_TRY(inq_graph_write(graph, cli_format(job->call, extensions), &outcome->result));
    if (outcome->wants_json)
        CLI_TRY(inq_graph_write(graph, "json", &outcome->json));
    describe(job, graph, status == INQ_OK, outcome);
    return status;
}

static inq_status learn_degrees(void *context, inq_oracle *oracle, const inq_plan *plan,
                                cli_outcome *outcome)
{
    const cli_graph_job *job = context;
    const inq_names *names = inq_items_names(job->items);
    g_autofree int64_t *degrees = g_try_new(int64_t, inq_names_size(names));
    if (!degrees)
        return CLI_FAIL(INQ_NO_MEMORY, "out of memory");
    const inq_status status = inq_graph_learn_degrees(oracle, names, plan, degrees);
    if (status != INQ_OK && status != INQ_BUDGET_SPENT)
        return status;
    CLI_TRY(inq_degrees_write(names, degrees, cli_format(job->call, extensions), &outcome->result));
    if (outcome->wants_json)
        CLI_TRY(inq_degrees_write(names, degrees, "json", &outcome->json));
    outcome->brute_force = cli_graph_pairs(job);
    outcome->verdict = status == INQ_OK ? "exact" : "unfinished";
    g_string_append(outcome->shown, status == INQ_OK
                                        ? "every degree; exact, if every answer is true"
                                        : "the degrees of the first items only");
    return status;
}

static inq_status check_degrees(const cli_graph_job *job)
{
    static const char *const unfit[] = {"tree", "known", "method", "html"};
    for (size_t i = 0; i < G_N_ELEMENTS(unfit); i++)
        if (cli_given(job->call, unfit[i]))
            return CLI_FAIL(INQ_BAD_INPUT, "--degrees does not go with --%s", unfit[i]);
    if (job->options.ask != INQ_ASK_COUNT)
        return CLI_FAIL(INQ_BAD_INPUT, "--degrees needs --ask count");
    const char *format = cli_format(job->call, extensions);
    if (format && strcmp(format, "csv") != 0 && strcmp(format, "json") != 0)
        return CLI_FAIL(INQ_BAD_INPUT, "degrees are not written as %s; choose csv or json", format);
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    g_auto(cli_graph_job) job = {call};
    job.options.method = cli_text(call, "method");
    job.options.tree = cli_given(call, "tree");
    job.options.error = cli_real(call, "error");
    CLI_TRY(cli_graph_job_load(&job, cli_operand(call, 0), cli_text(call, "known")));
    job.options.known = job.map;
    const bool degrees = cli_given(call, "degrees");
    if (degrees)
        CLI_TRY(check_degrees(&job));
    return cli_graph_job_run(&job, (cli_task){.learn = degrees ? learn_degrees : learn_graph});
}

static const cli_option options[] = {
    CLI_GRAPH_OPTIONS,
    {"tree", CLI_FLAG, NULL, "a promise: the graph is a tree; distances may then be any lengths"},
    {"known", CLI_TEXT, "GRAPH", "start from this old map, and learn only what has changed"},
    {"error", CLI_REAL, "P", "with --known and counts: the chance of missing a change", "1e-6",
     1e-100, 0.99},
    {"degrees", CLI_FLAG, NULL, "learn only each vertex's degree, in one count each"},
    {"method", CLI_TEXT, "NAME",
     "in place of the first, which is the best: even-odds or angluin-chen for any; weighing or "
     "search for count; landmarks for distance, or in a tree insertion or longest-path; pairs for "
     "brute force"},
    {"format", CLI_CHOICE, "edges|csv|graphml|mtx|dot|json", "the format of the result"},
    {"html", CLI_TEXT, "FILE", "write a page with a picture of the graph"},
    {NULL},
};

const cli_command cli_graph_command = {
    .name = "graph",
    .summary = "learn a network from tests, counts or distances",
    .usage = "ITEMS --ask KIND BOX\n--ask KIND --simulate GRAPH",
    .description = "Learns which of the items are joined by an edge. The black box says whether a\n"
                   "set of items holds any edge, counts the edges in it (or adds up their whole,\n"
                   "positive weights), or gives the number of hops between two items.\n"
                   "\n"
                   "Prints one edge a line, with its weight if there are any but 1, and then each\n"
                   "isolated vertex on a line of its own.",
    .examples = "inquest graph hosts.txt --ask distance -- ./hops {1} {2}\n"
                "inquest graph proteins.txt --ask count --sheet plates.csv -o map.graphml\n"
                "inquest graph hosts.txt --ask count --known yesterday.csv -- ./links {}",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = run,
};
