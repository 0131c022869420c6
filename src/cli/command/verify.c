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
    const inq_question question = {ask, .size = pair[0] == pair[1] ? 1 : 2, .items = pair};
    g_autofree char *line = cli_shell_line(job->call, job->items, &question);
    if (line)
        g_string_append_printf(advice, "to see it for yourself: %s\n", line);
    if (verdict->found == 1 && strcmp(change_of(job, verdict), "changed") == 0)
        g_string_append(advice, "if the black box takes every edge for 1, add --unweighted\n");
}

static void add_agreement(const cli_graph_job *job, const inq_graph_verdict *verdict, GString *text,
                          json_t *json, GString *shown)
{
    if (verdict->error > 0)
        g_string_append_printf(shown, "a different graph passes with a chance of at most %g",
                               verdict->error);
    else
        g_string_append(shown, "every pair is settled");
    cli_graph_add_assumptions(job, shown);
    if (job->map_stripped)
        g_string_append(shown, "; the map's weights and loops were not checked");
    g_string_append_printf(text, "%s\n", shown->str);
    json_object_set_new(json, "error", json_real(verdict->error));
}

static inq_status learn(void *context, inq_oracle *oracle, const inq_plan *plan,
                        cli_outcome *outcome)
{
    const cli_graph_job *job = context;
    inq_graph_verdict verdict;
    const inq_status status = inq_graph_verify(oracle, job->map, &job->options, plan, &verdict);
    outcome->brute_force = cli_graph_pairs(job);
    if (status != INQ_OK && status != INQ_BUDGET_SPENT)
        return status;

    outcome->verdict = verdict.differs ? "differs" : status == INQ_OK ? "matches" : "unfinished";
    g_autoptr(GString) text = g_string_new(outcome->verdict);
    g_string_append_c(text, '\n');
    json_auto_t *json = json_pack("{ss}", "verdict", outcome->verdict);
    if (status != INQ_OK) {
        g_string_append(outcome->shown, verdict.differs ? "the graphs differ, but not yet where"
                                                        : "no difference so far");
    } else if (verdict.differs) {
        cli_say_no(job->call);
        add_witness(job, &verdict, text, json, outcome->advice);
        g_string_append(outcome->shown,
                        "the graphs differ; 'inquest graph --known' finds all changes");
    } else {
        add_agreement(job, &verdict, text, json, outcome->shown);
    }

    static const cli_extension extensions[] = {{"json", "json"}, {NULL}};
    g_autofree char *dumped = json_dumps(json, JSON_COMPACT);
    g_autofree char *line = g_strconcat(dumped, "\n", NULL);
    const bool as_json = g_strcmp0(cli_format(job->call, extensions), "json") == 0;
    CLI_TRY(inq_string_copy(as_json ? line : text->str, &outcome->result));
    CLI_TRY(inq_string_copy(line, &outcome->json));
    return status;
}

static inq_status run(cli_call *call)
{
    g_auto(cli_graph_job) job = {call};
    job.options.tree = cli_given(call, "tree");
    job.options.error = cli_real(call, "error");
    CLI_TRY(cli_graph_job_load(&job, cli_text(call, "items"), cli_operand(call, 0)));
    return cli_graph_job_run(&job, (cli_task){.fresh = true, .learn = learn});
}

static const cli_option options[] = {
    CLI_GRAPH_OPTIONS,
    {"tree", CLI_FLAG, NULL, "a promise: the graph is a tree; distances may then be any lengths"},
    {"error", CLI_REAL, "P", "the chance that counts miss a difference", "1e-6", 1e-100, 0.99},
    {"items", CLI_TEXT, "ITEMS", "the vertices to check, with their order and arguments"},
    {"format", CLI_CHOICE, "text|json", "the format of the verdict"},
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
    .examples = "inquest verify yesterday.csv --ask count -- ./links {}\n"
                "inquest verify spanning.edges --tree --ask distance -- ./hops {1} {2}",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .learns = true,
    .run = run,
};
