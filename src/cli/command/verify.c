#include "cli/graph_shared.h"

#include <math.h>
#include <string.h>

static void add_answer(GString *text, inq_ask ask, double value)
{
    if (ask == INQ_ASK_ANY)
        g_string_append(text, value != 0 ? "yes" : "no");
    else if (isinf(value))
        g_string_append(text, "no path");
    else
        g_string_append_printf(text, "%.15g", value);
}

static json_t *json_answer(inq_ask ask, double value)
{
    if (ask == INQ_ASK_ANY)
        return json_boolean(value != 0);
    if (ask == INQ_ASK_COUNT)
        return json_integer((json_int_t)value);
    return isinf(value) ? json_null() : json_real(value);
}

/* What the witness shows about its pair. */
static const char *change_of(const cli_graph_job *job, const inq_graph_verdict *verdict)
{
    const double weight = inq_graph_weight(job->map, verdict->first, verdict->second);
    const inq_ask ask = job->options.ask;
    if (ask == INQ_ASK_DISTANCE && job->options.tree && !inq_graph_is_simple(job->map))
        return "changed";
    if (weight == 0)
        return "added";
    return ask != INQ_ASK_COUNT || verdict->expected - verdict->found == weight ? "removed"
                                                                                : "changed";
}

static void add_witness(const cli_graph_job *job, const inq_graph_verdict *verdict, GString *text,
                        json_t *json, GString *advice)
{
    const inq_names *names = inq_items_names(job->items);
    const inq_ask ask = job->options.ask;
    const char *a = inq_names_at(names, verdict->first), *b = inq_names_at(names, verdict->second);
    g_string_append_printf(text, "%s\t%s\t%s\t%s: expected ", change_of(job, verdict), a, b,
                           inq_ask_name(ask));
    add_answer(text, ask, verdict->expected);
    g_string_append(text, ", answered ");
    add_answer(text, ask, verdict->found);
    g_string_append_c(text, '\n');
    json_object_set_new(json, "witness",
                        json_pack("{sss[ss]soso}", "change", change_of(job, verdict), "edge", a, b,
                                  "expected", json_answer(ask, verdict->expected), "answered",
                                  json_answer(ask, verdict->found)));

    const uint32_t pair[] = {verdict->first, verdict->second};
    const inq_question question = {.ask = ask, .size = pair[0] == pair[1] ? 1 : 2, .items = pair};
    g_autofree char *line = cli_shell_line(job->call, job->items, &question);
    if (line)
        g_string_append_printf(advice, "to see it for yourself: %s\n", line);
    if (verdict->found == 1 && strcmp(change_of(job, verdict), "changed") == 0)
        g_string_append(advice, "if the black box takes every edge for 1, add --unweighted\n");
}

static inq_status write_verdict(cli_graph_job *job, const inq_graph_verdict *verdict)
{
    cli_run *run = &job->run;
    const inq_outcome *outcome = inq_runner_outcome(run->runner);
    g_autoptr(GString) text = g_string_append_c(g_string_new(outcome->verdict), '\n');
    json_auto_t *json = json_pack("{ss}", "verdict", outcome->verdict);
    if (run->status == INQ_OK && verdict->differs) {
        job->call->says_no = true;
        add_witness(job, verdict, text, json, run->advice);
        g_string_append(run->advice, "'inquest graph --known' finds all changes\n");
    } else if (run->status == INQ_OK) {
        g_autofree char *shown = g_strconcat(
            outcome->shown,
            job->map_stripped ? "; the map's weights and loops were not checked" : "", NULL);
        g_string_append_printf(text, "%s\n", shown);
        json_object_set_new(run->details, "shown", json_string(shown));
        json_object_set_new(json, "error", json_real(verdict->error));
    }

    g_autofree char *dumped = json_dumps(json, JSON_COMPACT);
    g_autofree char *line = g_strconcat(dumped, "\n", NULL);
    const bool as_json = g_strcmp0(cli_format(job->call), "json") == 0;
    CLI_TRY(inq_string_copy(as_json ? line : text->str, &run->text));
    return inq_string_copy(line, &run->json);
}

static inq_status verify(cli_call *call)
{
    g_auto(cli_graph_job) job = {.call = call, .options.error = cli_real(call, "error")};
    CLI_TRY(cli_graph_job_load(&job, cli_text(call, "items"), cli_operand(call, 0)));
    CLI_TRY(cli_graph_job_begin(&job));
    inq_graph_verdict verdict;
    if (cli_run_check(&job.run,
                      inq_runner_verify(job.run.runner, job.map, &job.options, &verdict)) ||
        job.run.status == INQ_BUDGET_SPENT)
        cli_run_check(&job.run, write_verdict(&job, &verdict));
    return cli_run_end(&job.run);
}

static const cli_option options[] = {
    CLI_GRAPH_OPTIONS("any", "count", "distance"),
    CLI_FLAG("tree", "a promise: the graph is a tree; distances may then be any lengths"),
    CLI_REAL("error", "P", "the chance that counts miss a difference", .fallback = "1e-6",
             .least = 1e-100, .most = 0.99),
    CLI_INPUT("items", "ITEMS", "the vertices to check, with their order and arguments"),
    CLI_CHOICE("format", CLI_WORDS("text", "json"), "the format of the verdict"),
    {NULL},
};

const cli_command cli_verify_command = {
    .name = "verify",
    .summary = "check a map of a network against the network itself",
    .usage = "GRAPH --ask KIND BOX",
    .description =
        "Checks whether the black box hides exactly GRAPH: an edge list, GraphML or\n"
        "Matrix Market file. That takes 49 counts whatever the size of the graph, also\n"
        "with whole weights of either sign. Under 'any' and 'distance' it takes each edge\n"
        "and then enough questions to settle every other pair.\n"
        "\n"
        "Prints 'matches', or else 'differs' and one edge that was added, removed or\n"
        "changed, and exits 1.",
    .box = "A command gets the items at {} or else at the end, or a pair at {1} and {2}. It\n"
           "prints the count or distance; under 'any' it exits with 0 if there is no edge.",
    .examples = "inquest verify yesterday.csv --ask count -- ./links {}\n"
                "inquest verify spanning.edges --tree --ask distance -- ./hops {1} {2}",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = verify,
};
