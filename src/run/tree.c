#include "run/clusters.h"
#include "run/runner.h"
#include "tree/clusters/clusters.h"

#include <math.h>

const char *const inq_tree_method_names[] = {[INQ_TREE_NOISY] = "noisy",
                                             [INQ_TREE_EXACT] = "exact",
                                             [INQ_TREE_LONGEST_PATH] = "longest-path",
                                             NULL};
const char *const inq_model_names[] = {
    [INQ_MODEL_DEFAULT] = "auto", [INQ_MODEL_P] = "p",           [INQ_MODEL_JC] = "jc",
    [INQ_MODEL_K2P] = "k2p",      [INQ_MODEL_BLOSUM] = "blosum", NULL};

static uint32_t outgroup_size(const inq_rooting *rooting)
{
    return rooting->outgroup ? inq_names_size(rooting->outgroup) : 0;
}

static inq_status check_rooting(const inq_rooting *rooting, const inq_names *items)
{
    const uint32_t size = outgroup_size(rooting);
    if (size == 0 || !items)
        return INQ_OK;
    if (rooting->midpoint)
        return INQ_FAIL(INQ_BAD_INPUT, "a tree has one root: give an outgroup or the midpoint");
    for (uint32_t i = 0; i < size; i++)
        if (inq_names_find(items, inq_names_at(rooting->outgroup, i)) == INQ_NONE)
            return INQ_FAIL_OPTION(INQ_BAD_INPUT, "outgroup",
                                   "the outgroup '%s' is not among the items, whose names look "
                                   "like '%s'; give each of its names separately",
                                   inq_names_at(rooting->outgroup, i),
                                   inq_names_size(items) ? inq_names_at(items, 0) : "");
    if (size == inq_names_size(items))
        return INQ_FAIL(INQ_BAD_INPUT, "the outgroup holds every item; leave some out of it");
    return INQ_OK;
}

static inq_status root(inq_account *account, const inq_rooting *rooting, inq_tree *tree)
{
    uint32_t strays = 0;
    if (rooting->midpoint)
        INQ_TRY(inq_tree_root_at_midpoint(tree));
    else if (outgroup_size(rooting))
        INQ_TRY(inq_tree_root_on_outgroup(tree, rooting->outgroup, &strays));
    inq_account_add_count(account, "strays", strays);
    if (strays)
        g_string_append_printf(account->advice,
                               "no edge parts the outgroup from the rest; the root is on the one "
                               "that comes closest, with %s on the wrong side\n",
                               INQ_COUNTED(strays, "item"));
    return INQ_OK;
}

/* Adds "; 3 pairs saturated" to the words, and the count to the report. */
static void count(inq_account *account, const char *key, uint64_t number, const char *noun,
                  const char *words)
{
    inq_account_add_count(account, key, number);
    if (number)
        inq_account_show(account, "; %s %s", INQ_COUNTED(number, noun), words);
}

static void report_fit(inq_account *account, inq_tree_fit fit)
{
    inq_account_add(account, "fit",
                    !fit.pairs
                        ? json_null()
                        : json_pack("{sf sf sI sb sb}", "correlation", fit.correlation, "deviation",
                                    fit.deviation, "pairs", (json_int_t)fit.pairs, "held_out",
                                    fit.is_held_out, "poor", fit.is_poor));
}

static json_t *json_reals(const char *const *keys, const double *values)
{
    json_t *object = json_object();
    for (size_t i = 0; keys[i]; i++)
        json_object_set_new(object, keys[i], json_real(values[i]));
    return object;
}

static void describe_likelihood(inq_account *account, const inq_likelihood *likelihood)
{
    static const char *const bases[] = {"A", "C", "G", "T", NULL};
    static const char *const pairs[] = {"AC", "AG", "AT", "CG", "CT", "GT", NULL};
    const bool is_gtr = likelihood->rates[0] > 0;
    inq_account_add(account, "likelihood",
                    json_pack("{ss sf sf so so sI sI}", "model", likelihood->model,
                              "log_likelihood", likelihood->log_likelihood, "shape",
                              likelihood->shape, "frequencies",
                              is_gtr ? json_reals(bases, likelihood->frequencies) : json_null(),
                              "rates", is_gtr ? json_reals(pairs, likelihood->rates) : json_null(),
                              "interchanges", (json_int_t)likelihood->interchanges, "regrafts",
                              (json_int_t)likelihood->regrafts));
    inq_account_show(account,
                     "; refined by maximum likelihood: log-likelihood %.2f under %s with "
                     "shape %.3g",
                     likelihood->log_likelihood, likelihood->model, likelihood->shape);
}

static void describe_fit(inq_account *account, inq_tree_fit fit)
{
    if (!fit.pairs) {
        inq_account_show(account, "; too few are measured to tell how well it fits");
        return;
    }
    /* Rounded down, so that 1 means a perfect fit. */
    inq_account_show(account, "%s cophenetic correlation %.3f and typical miss %.1f%%, on %s",
                     fit.is_poor ? ", which it fits badly:" : ";",
                     floor(1000 * fit.correlation) / 1000, 100 * fit.deviation,
                     INQ_COUNTED(fit.pairs, fit.is_held_out ? "spare pair" : "pair"));
    if (fit.is_poor)
        g_string_append(account->advice,
                        "do not trust this tree's shape: the distances are mostly noise, mix "
                        "units, or do not come from a tree\n");
}

static void describe_input(inq_account *account, const inq_input *input)
{
    if (!input)
        return;
    inq_account_show(account, " (read as %s)", inq_input_description(input));
    inq_account_add(account, "read_as", json_string(inq_input_description(input)));
}

static void describe(inq_runner *runner, const inq_tree_options *options,
                     const inq_tree_summary *summary)
{
    inq_account *account = &runner->account;
    const bool exact = options->method != INQ_TREE_NOISY, finished = runner->status == INQ_OK;
    if (finished)
        account->outcome.verdict = exact ? "exact" : "estimated";
    inq_account_show(account, "a tree of %s",
                     INQ_COUNTED(inq_names_size(runner->options.names), "item"));
    describe_input(account, runner->options.input);
    if (options->ml)
        describe_likelihood(account, &summary->likelihood);
    else if (!exact)
        inq_account_show(account, "; estimated from noisy distances");
    else if (!finished)
        inq_account_show(account, ", not yet checked against %s",
                         options->check_all ? "the whole matrix" : "all its spare pairs");
    else
        inq_account_show(account, " that fits %s%s",
                         options->check_all ? "the whole matrix" : "every answer",
                         inq_account_exception(account));
    if (exact && finished && !options->check_all && !summary->guessed)
        inq_account_show(account, ", and every pair if the distances%s are exact",
                         options->add_to ? " and the old tree" : "");
    report_fit(account, summary->fit);
    if (options->ml && summary->fit.is_poor)
        inq_account_show(account, "; it started from a tree of distances");
    if (!exact && (!options->ml || summary->fit.is_poor))
        describe_fit(account, summary->fit);
    if (summary->rounding > 0)
        inq_account_show(account, ", allowing for rounding to %g", summary->rounding);
    if (exact && finished && !options->check_all)
        count(account, "checked", summary->checked, "spare pair", "compared");
    count(account, "saturated", summary->saturated, "pair", "saturated or NA");
    count(account, "unmeasurable", summary->unmeasurable, "pair", "without an answer");
    count(account, "guessed", summary->guessed, "item", "placed only by guess");
    count(account, "unlinked_groups", summary->groups > 1 ? summary->groups : 0, "group",
          "with no measured distance between them, joined only by guess");
}

static void name_guesses(inq_account *account, const inq_tree *tree)
{
    json_t *names = json_array();
    for (uint32_t node = 0; node < inq_tree_size(tree); node++)
        if (inq_tree_is_guessed(tree, node))
            json_array_append_new(names, json_string(inq_tree_name(tree, node)));
    inq_account_advise_of(account, "too few distances show the place of ", names);
    inq_account_add(account, "guessed_items", names);
}

static void describe_contradiction(inq_runner *runner, const inq_tree_options *options,
                                   const inq_tree_summary *summary)
{
    json_t *witness = json_array();
    for (uint32_t i = 0; i < summary->witness_size; i++)
        json_array_append_new(
            witness, json_string(inq_names_at(runner->options.names, summary->witness[i])));
    inq_account_add(&runner->account, "witness", witness);
    runner->account.outcome.verdict = "no tree";
    if (options->method != INQ_TREE_NOISY)
        runner->status = INQ_FAIL_OPTION(
            INQ_CONTRADICTION, options->method == INQ_TREE_EXACT ? "exact" : "method",
            "%s. If the distances are only estimates%s, leave out the promise that they are exact",
            inq_message(),
            summary->saturated + summary->unmeasurable ? ", or many are missing" : "");
}

static inq_status find_clusters(inq_runner *runner, const inq_cluster_options *options,
                                const inq_tree *tree, inq_clusters **clusters)
{
    const inq_status status = inq_clusters_find(runner->oracle, runner->options.names, tree,
                                                options, &runner->plan, clusters);
    if (status == INQ_BUDGET_SPENT)
        inq_message_set("the budget ended before all links were found, so there are no clusters");
    return status;
}

/* `clusters` is null if none are wanted. */
static inq_status run(inq_runner *runner, const inq_tree_options *options,
                      const inq_rooting *rooting, double threshold, inq_tree **tree,
                      inq_clusters **clusters, inq_tree_summary *summary)
{
    static const inq_tree_options default_options;
    static const inq_rooting unrooted;
    options = options ? options : &default_options;
    rooting = rooting ? rooting : &unrooted;
    *tree = NULL;
    *summary = (inq_tree_summary){0};
    const inq_cluster_options linking = {threshold, options->similarity, runner->options.input};
    INQ_TRY(inq_clusters_check(&linking));
    INQ_TRY(check_rooting(rooting, runner->options.names));
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_DISTANCE, false));
    while (inq_runner_is_due(runner)) {
        g_clear_pointer(tree, inq_tree_free);
        if (clusters)
            g_clear_pointer(clusters, inq_clusters_free);
        runner->status = inq_tree_learn(runner->oracle, runner->options.names, options,
                                        &runner->plan, tree, summary);
        if (clusters && runner->status == INQ_OK)
            runner->status = find_clusters(runner, &linking, *tree, clusters);
    }
    inq_runner_count_pairs(runner);
    if (runner->status == INQ_CONTRADICTION)
        describe_contradiction(runner, options, summary);
    if (*tree) {
        const inq_status rooted = root(&runner->account, rooting, *tree);
        runner->status = rooted == INQ_OK ? runner->status : rooted;
        describe(runner, options, summary);
        name_guesses(&runner->account, *tree);
    }
    if (clusters && *clusters)
        inq_account_clusters(&runner->account, runner->options.names, *clusters);
    else if (clusters && *tree)
        g_string_append(runner->account.advice, "only a finished run gives clusters\n");
    return inq_runner_end(runner);
}

inq_status inq_runner_tree(inq_runner *runner, const inq_tree_options *options,
                           const inq_rooting *rooting, inq_tree **tree, inq_tree_summary *summary)
{
    return run(runner, options, rooting, 0, tree, NULL, summary);
}

inq_status inq_runner_clusters(inq_runner *runner, const inq_tree_options *options,
                               const inq_rooting *rooting, double threshold, inq_tree **tree,
                               inq_clusters **clusters, inq_tree_summary *summary)
{
    *clusters = NULL;
    return run(runner, options, rooting, threshold, tree, clusters, summary);
}
