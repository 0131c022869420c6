#include "cli/graph_shared.h"
#include "cli/pools.h"

#include <string.h>

static inq_status learn_degrees(cli_graph_job *job)
{
    static const char *const unfit[] = {"tree", "known", "method", "html"};
    for (size_t i = 0; i < G_N_ELEMENTS(unfit); i++)
        if (cli_given(job->call, unfit[i]))
            return CLI_FAIL(INQ_BAD_INPUT, "--degrees does not go with --%s", unfit[i]);
    if (job->options.ask != INQ_ASK_COUNT)
        return CLI_FAIL(INQ_BAD_INPUT, "--degrees needs --ask count");
    const char *format = cli_format(job->call);
    if (format && strcmp(format, "csv") != 0 && strcmp(format, "json") != 0)
        return CLI_FAIL(INQ_BAD_INPUT, "degrees are not written as %s; choose csv or json", format);

    const inq_names *names = inq_items_names(job->items);
    g_autofree int64_t *degrees = g_try_new(int64_t, inq_names_size(names));
    if (!degrees)
        return CLI_FAIL(INQ_NO_MEMORY, "out of memory");
    CLI_TRY(cli_graph_job_begin(job));
    cli_run *run = &job->run;
    if (cli_run_check(run,
                      inq_runner_degrees_within(run->runner, job->options.max_items, degrees)) ||
        run->status == INQ_BUDGET_SPENT)
        CLI_RUN_WRITE(run, inq_degrees_write, names, degrees);
    return cli_run_end(run);
}

static inq_status learn_in_rounds(cli_graph_job *job)
{
    if (job->options.ask == INQ_ASK_DISTANCE)
        return CLI_FAIL(INQ_BAD_INPUT, "--rounds needs --ask any or --ask count");
    CLI_TRY(cli_graph_job_begin(job));
    return cli_pools_run(&job->run,
                         job->options.ask == INQ_ASK_ANY ? INQ_POOLS_GRAPH : INQ_POOLS_COUNTS,
                         job->items);
}

static inq_status learn(cli_call *call)
{
    CLI_TRY(
        cli_pools_check(call, CLI_WORDS("round", "tree", "known", "error", "degrees", "method")));
    g_auto(cli_graph_job) job = {.call = call};
    job.options.method = cli_text(call, "method");
    job.options.error = cli_real(call, "error");
    CLI_TRY(cli_graph_job_load(&job, cli_operand(call, 0), cli_text(call, "known")));
    job.options.known = job.map;
    if (cli_given(call, "degrees"))
        return learn_degrees(&job);
    if (cli_given(call, "rounds"))
        return learn_in_rounds(&job);

    g_autoptr(inq_graph) graph = NULL;
    CLI_TRY(cli_graph_job_begin(&job));
    cli_run_check(&job.run, inq_runner_graph(job.run.runner, &job.options, &graph));
    if (graph)
        CLI_RUN_WRITE(&job.run, inq_graph_write, graph);
    return cli_run_end(&job.run);
}

static const cli_option options[] = {
    CLI_GRAPH_OPTIONS("any", "count", "distance"),
    CLI_POOLS_OPTIONS,
    CLI_FLAG("tree", "a promise: the graph is a tree; distances may then be any lengths"),
    CLI_UPDATED("known", "GRAPH", "start from this old map, and learn only what has changed"),
    CLI_REAL("error", "P", "with --known and counts: the chance of missing a change",
             .fallback = "1e-6", .least = 1e-100, .most = 0.99),
    CLI_FLAG("degrees", "learn only each vertex's degree, in one count each"),
    CLI_TEXT("method", "NAME",
             "in place of the first, which is the best: even-odds or angluin-chen for any; "
             "weighing or search for count; landmarks for distance, or in a tree insertion or "
             "longest-path; pairs for brute force"),
    CLI_CHOICE("format", CLI_WORDS("edges", "csv", "graphml", "mtx", "dot", "json"),
               "the format of the result"),
    CLI_OUTPUT("html", "FILE", "write a page with a picture of the graph"),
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
    .box = "A command gets the items at {} or else at the end, or a pair at {1} and {2}. It\n"
           "prints the count or distance; under 'any' it exits with 0 if there is no edge.",
    .examples = "inquest graph hosts.txt --ask distance -- ./hops {1} {2}\n"
                "inquest graph proteins.txt --ask count --sheet plates.csv -o map.graphml\n"
                "inquest graph hosts.txt --ask count --known yesterday.csv -- ./links {}",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = learn,
};
