#include "run/runner.h"

#include <math.h>

/* Under a limit, counts may settle a map without negative weights by taking it that none are new.
 */
static bool needs_positive(const inq_graph_options *options, const inq_graph *map)
{
    for (size_t i = 0; i < inq_graph_edge_count(map); i++)
        if (inq_graph_edges(map)[i].weight < 0)
            return false;
    return options->max_items && options->max_items < inq_names_size(inq_graph_vertices(map));
}

/* Ends the words with what a result takes for granted. `map` is the graph that was given. */
static void show_assumptions(inq_account *account, const inq_graph_options *options,
                             const inq_graph *map)
{
    const char *answers = NULL;
    if (options->ask == INQ_ASK_ANY)
        answers = "a set says yes just when it holds an edge";
    else if (options->ask == INQ_ASK_COUNT && (!map || needs_positive(options, map)))
        answers = options->simple ? "every edge counts 1" : "no weight is negative";
    else if (options->ask == INQ_ASK_DISTANCE &&
             (!options->tree || (map && inq_graph_is_simple(map))))
        answers = "distances count the hops of a shortest path";
    else if (options->ask == INQ_ASK_DISTANCE && map)
        answers = "distances are right to five digits";
    if (answers)
        inq_account_show(account, ", if %s", answers);
    if (options->tree && options->ask != INQ_ASK_COUNT)
        inq_account_show(account, "%s the graph is a tree", answers ? " and" : ", if");
}

/* A weight of 0 is no edge. */
static json_t *change_of(const inq_graph *graph, const inq_edge *edge, double before, double after)
{
    const inq_names *names = inq_graph_vertices(graph);
    return json_pack("{s[ss] sf sf}", "ends", inq_names_at(names, edge->first),
                     inq_names_at(names, edge->second), "before", before, "after", after);
}

static void describe_changes(inq_account *account, const inq_graph *map, const inq_graph *graph)
{
    json_int_t added = 0, removed = 0, reweighted = 0;
    json_t *changed = json_array();
    for (size_t i = 0; i < inq_graph_edge_count(map); i++) {
        const inq_edge *edge = &inq_graph_edges(map)[i];
        if (edge->weight == 0 || inq_graph_weight(graph, edge->first, edge->second) != 0)
            continue;
        removed++;
        json_array_append_new(changed, change_of(map, edge, edge->weight, 0));
    }
    for (size_t i = 0; i < inq_graph_edge_count(graph); i++) {
        const inq_edge *edge = &inq_graph_edges(graph)[i];
        const double old = inq_graph_weight(map, edge->first, edge->second);
        added += old == 0;
        reweighted += old != 0 && old != edge->weight;
        if (old != edge->weight)
            json_array_append_new(changed, change_of(graph, edge, old, edge->weight));
    }
    inq_account_add(account, "changed_edges", changed);
    inq_account_show(account, " (%s added, %s removed, %s reweighted)", INQ_COUNTED(added, ""),
                     INQ_COUNTED(removed, ""), INQ_COUNTED(reweighted, ""));
    inq_account_add(
        account, "changes",
        json_pack("{sIsIsI}", "added", added, "removed", removed, "reweighted", reweighted));
}

static void describe_check(inq_account *account, const inq_promise_check *check)
{
    inq_account_add_count(account, "spare_pairs", check->spare);
    inq_account_add(account, "ruled_out", json_real(check->ruled_out));
    inq_account_show(account, ", which was checked on %s", INQ_COUNTED(check->spare, "spare pair"));
    if (check->ruled_out == 1)
        inq_account_show(account, " that rule out any further edge");
    else if (check->ruled_out > 0)
        inq_account_show(account, " that rule out %.2f%% of the further edges",
                         floor(1e4 * check->ruled_out) / 100);
}

static void describe_graph(inq_account *account, const inq_graph_options *options,
                           const inq_graph *map, const inq_graph *graph, bool finished)
{
    inq_account_show(account, "%s", INQ_COUNTED(inq_graph_edge_count(graph), "edge"));
    inq_account_add_count(account, "edges", inq_graph_edge_count(graph));
    if (map)
        describe_changes(account, map, graph);
    if (!finished) {
        inq_account_show(account, " so far; more may %s", map ? "have changed" : "be missing");
        return;
    }
    const bool by_chance = map && options->ask == INQ_ASK_COUNT;
    account->outcome.verdict = by_chance ? "probably exact" : "exact";
    if (by_chance)
        inq_account_show(account, "; a change was missed with a chance of at most %g",
                         options->error > 0 ? options->error : 1e-6);
    else
        inq_account_show(account, "; exact");
    show_assumptions(account, options, map);
    if (options->tree && options->ask == INQ_ASK_DISTANCE && !map)
        describe_check(account, options->check);
}

inq_status inq_runner_graph(inq_runner *runner, const inq_graph_options *options, inq_graph **graph)
{
    *graph = NULL;
    inq_graph_options own = *options;
    own.check = options->check ? options->check : &(inq_promise_check){0};
    INQ_TRY(options->known ? inq_runner_begin_update(runner, options->ask)
                           : inq_runner_begin_map(runner, options->ask));
    while (inq_runner_is_due(runner))
        runner->status =
            inq_graph_learn(runner->oracle, runner->options.names, &own, &runner->plan, graph);
    inq_runner_count_pairs(runner);

    if (*graph && options->known && inq_graph_edge_count(*graph) == 0 &&
        inq_graph_edge_count(options->known) > 1 &&
        inq_runner_suspect(runner, "sees none of the known edges, and no other"))
        g_clear_pointer(graph, inq_graph_free);

    /* Over the same vertices, edges can be compared by their numbers. */
    inq_graph *map = NULL;
    if (*graph && options->known &&
        inq_graph_over(options->known, inq_graph_vertices(*graph), false, &map) != INQ_OK)
        runner->status = INQ_NO_MEMORY;
    else if (*graph)
        describe_graph(&runner->account, &own, map, *graph, runner->status == INQ_OK);
    inq_graph_free(map);
    return inq_runner_end(runner);
}

static void describe_partition(inq_account *account, const inq_graph_options *options,
                               uint32_t size, bool finished)
{
    inq_account_add_count(account, "components", size);
    if (!finished) {
        inq_account_show(account, "%s so far, which may yet merge",
                         INQ_COUNTED(size, "connected part"));
        return;
    }
    account->outcome.verdict = "exact";
    inq_account_show(account, "%s; exact", INQ_COUNTED(size, "component"));
    if (options->ask == INQ_ASK_DISTANCE)
        inq_account_show(account, ", if paths run both ways");
    else
        show_assumptions(account, options, NULL);
}

inq_status inq_runner_partition(inq_runner *runner, const inq_graph_options *options,
                                inq_partition **partition)
{
    *partition = NULL;
    INQ_TRY(inq_runner_begin(runner, options->ask, false));
    while (inq_runner_is_due(runner))
        runner->status = inq_partition_learn(runner->oracle, runner->options.names, options,
                                             &runner->plan, partition);
    inq_runner_count_pairs(runner);
    if (*partition)
        describe_partition(&runner->account, options, inq_partition_size(*partition),
                           runner->status == INQ_OK);
    return inq_runner_end(runner);
}

inq_status inq_runner_degrees_within(inq_runner *runner, uint32_t max_items, int64_t *degrees)
{
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_COUNT, false));
    while (inq_runner_is_due(runner))
        runner->status = inq_graph_learn_degrees_within(runner->oracle, runner->options.names,
                                                        max_items, &runner->plan, degrees);
    inq_runner_count_pairs(runner);
    if (runner->status == INQ_OK) {
        runner->account.outcome.verdict = "exact";
        inq_account_show(&runner->account, "every degree; exact");
    } else if (runner->status == INQ_BUDGET_SPENT) {
        inq_account_show(&runner->account, "the degrees of the first items only");
    }
    return inq_runner_end(runner);
}

inq_status inq_runner_degrees(inq_runner *runner, int64_t *degrees)
{
    return inq_runner_degrees_within(runner, 0, degrees);
}

static void describe_verdict(inq_account *account, const inq_graph_options *options,
                             const inq_graph *map, const inq_graph_verdict *verdict, bool finished)
{
    account->outcome.verdict = verdict->differs ? "differs" : finished ? "matches" : NULL;
    if (verdict->differs)
        inq_account_show(account, "the graphs differ%s", finished ? "" : ", but not yet where");
    else if (!finished)
        inq_account_show(account, "no difference so far");
    else if (verdict->error > 0)
        inq_account_show(account, "a different graph passes with a chance of at most %g",
                         verdict->error);
    else
        inq_account_show(account, "every pair is settled");
    if (finished && !verdict->differs)
        show_assumptions(account, options, map);
}

inq_status inq_runner_verify(inq_runner *runner, const inq_graph *graph,
                             const inq_graph_options *options, inq_graph_verdict *verdict)
{
    INQ_TRY(inq_runner_match_items(runner, inq_graph_vertices(graph)));
    INQ_TRY(inq_runner_begin(runner, options->ask, true));
    while (inq_runner_is_due(runner))
        runner->status = inq_graph_verify(runner->oracle, graph, options, &runner->plan, verdict);
    inq_runner_count_pairs(runner);
    if (inq_has_result(runner->status))
        describe_verdict(&runner->account, options, graph, verdict, runner->status == INQ_OK);
    return inq_runner_end(runner);
}
