#include "cli/graph_shared.h"
#include "cli/linkage.h"

static inq_status learn(cli_call *call)
{
    if (g_strcmp0(cli_text(call, "ask"), "same") == 0)
        return cli_linkage_learn(call);
    if (!cli_given(call, "ask"))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "say what the black box answers: --ask any, count, distance or same");
    CLI_TRY(cli_linkage_refuse_options(call));
    g_auto(cli_graph_job) job = {.call = call, .options.method = cli_text(call, "method")};
    CLI_TRY(cli_graph_job_load(&job, cli_operand(call, 0), NULL));
    CLI_TRY(cli_graph_job_begin(&job));
    g_autoptr(inq_partition) partition = NULL;
    cli_run_check(&job.run, inq_runner_partition(job.run.runner, &job.options, &partition));
    if (partition)
        CLI_RUN_WRITE(&job.run, inq_partition_write, partition);
    return cli_run_end(&job.run);
}

static const cli_option options[] = {
    CLI_GRAPH_OPTIONS("any", "count", "distance", "same"),
    CLI_CHOICE(
        "method",
        CLI_WORDS("classes", "contraction", "search", "shuffled", "representatives", "graph"),
        "in place of the best: search for count, representatives for distance, or the whole graph"),
    CLI_LINKAGE_OPTIONS,
    CLI_CHOICE("format", CLI_WORDS("lines", "csv", "json"), "the format of the result"),
    CLI_OUTPUT("html", "FILE", "write a page with a picture of the components"),
    {NULL},
};

const cli_command cli_partition_command = {
    .name = "partition",
    .summary = "group items that are connected, or duplicate records",
    .usage = "ITEMS --ask KIND BOX\n--ask KIND --simulate GRAPH\nRECORDS --ask same BOX",
    .description =
        "Learns the connected components of a hidden graph, from the same questions as\n"
        "'inquest graph' and usually from far fewer. A distance may be any positive\n"
        "length: all that matters is whether there is one.\n"
        "\n"
        "With --ask same, it groups records by asking a judge whether two are one thing.\n"
        "The judge may repeat its errors. RECORDS has the form of ITEMS, or is a table\n"
        "with a header: a file named *.csv, or any under --from csv.\n"
        "\n"
        "Prints one component or group a line, with tabs between its items. A table is\n"
        "written back with a further column, which numbers the groups.",
    .box = "A command gets the items at {} or else at the end, or a pair at {1} and {2}. It\n"
           "prints the count or distance, or exits with 0 for no edge or for the same\n"
           "record.",
    .examples = "inquest partition pins.txt --ask distance --interactive\n"
                "inquest partition --ask count --simulate grid.mtx\n"
                "inquest partition customers.csv --ask same --sheet pairs.csv -o grouped.csv",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = learn,
};
