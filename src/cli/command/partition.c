#include "cli/graph_shared.h"

static const cli_extension extensions[] = {{"csv", "csv"}, {"json", "json"}, {NULL}};

static inq_status learn(void *context, inq_oracle *oracle, const inq_plan *plan,
                        cli_outcome *outcome)
{
    const cli_graph_job *job = context;
    g_autoptr(inq_partition) partition = NULL;
    const inq_status status =
        inq_partition_learn(oracle, inq_items_names(job->items), &job->options, plan, &partition);
    outcome->brute_force = cli_graph_pairs(job);
    if (!partition)
        return status;
    CLI_TRY(inq_partition_write(partition, cli_format(job->call, extensions), &outcome->result));
    if (outcome->wants_json)
        CLI_TRY(inq_partition_write(partition, "json", &outcome->json));

    const uint32_t size = inq_partition_size(partition);
    json_object_set_new(outcome->details, "components", json_integer(size));
    outcome->verdict = status == INQ_OK ? "exact" : "unfinished";
    if (status != INQ_OK) {
        cli_count(outcome->shown, size, "connected part");
        g_string_append(outcome->shown, " so far, which may yet merge");
        return status;
    }
    cli_count(outcome->shown, size, "component");
    g_string_append(outcome->shown, "; exact");
    if (job->options.ask == INQ_ASK_DISTANCE)
        g_string_append(outcome->shown, ", if every answer is true and paths run both ways");
    else
        cli_graph_add_assumptions(job, outcome->shown);
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    g_auto(cli_graph_job) job = {call, {.method = cli_text(call, "method")}};
    CLI_TRY(cli_graph_job_load(&job, cli_operand(call, 0), NULL));
    return cli_graph_job_run(&job, (cli_task){.learn = learn});
}

static const cli_option options[] = {
    CLI_GRAPH_OPTIONS,
    {"method", CLI_CHOICE, "classes|contraction|search|shuffled|representatives|graph",
     "in place of the best: search for count, representatives for distance, or the whole graph"},
    {"format", CLI_CHOICE, "lines|csv|json", "the format of the result"},
    {"html", CLI_TEXT, "FILE", "write a page with a picture of the components"},
    {NULL},
};

const cli_command cli_partition_command = {
    .name = "partition",
    .summary = "learn only which items of a network are connected",
    .usage = "ITEMS --ask KIND BOX\n--ask KIND --simulate GRAPH",
    .description = "Learns the connected components of a hidden graph, from the same questions as\n"
                   "'inquest graph' and usually from far fewer. A distance may be any positive\n"
                   "length: all that matters is whether there is one.\n"
                   "\n"
                   "Prints one component a line, with tabs between its items.",
    .examples = "inquest partition pins.txt --ask distance --interactive\n"
                "inquest partition --ask count --simulate grid.mtx",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = run,
};
