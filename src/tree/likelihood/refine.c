/* Refining a tree by maximum likelihood, after FastTree 2 (Price, Dehal and Arkin, 2010) and the
 * lazy regrafts of RAxML. After a start by parsimony, the shape is sought with one rate for each
 * block of sites, in rounds that return only to where the last one changed something. The lengths
 * and the log-likelihood that are reported come from the gamma distribution. Of equal sequences
 * only one takes part. */
#include "tree/build.h"
#include "tree/likelihood/parsimony.h"
#include "tree/likelihood/rates.h"
#include "tree/likelihood/tuning.h"

/* ---- From a tree to the phylogeny, and back ---- */

/* Turns tidy binary nodes so that the leaf nearest to the top is the root. */
static inq_status root_at_leaf(inq_tree_nodes *nodes)
{
    if (nodes->size == 3) {
        nodes->at[0].name = nodes->at[2].name;
        nodes->at[1].length += nodes->at[2].length;
        nodes->size = 2;
        return INQ_OK;
    }
    INQ_AUTO uint32_t *depth = NULL;
    INQ_TRY(INQ_NEW(depth, nodes->size));
    uint32_t nearest = INQ_NONE;
    for (uint32_t node = 1; node < nodes->size; node++) {
        depth[node] = depth[nodes->at[node].parent] + 1;
        if (nodes->at[node].name != INQ_NONE &&
            (nearest == INQ_NONE || depth[node] < depth[nearest]))
            nearest = node;
    }
    inq_tree_nodes_reroot(nodes->at, nearest);
    return INQ_OK;
}

/* Sets the nodes, leaving out each sequence whose `first` is another. */
static inq_status take_tree(inq_phylogeny *phylogeny, const inq_tree *tree, const inq_names *names,
                            uint32_t *first)
{
    INQ_AUTO inq_tree_nodes nodes = {0};
    INQ_TRY(inq_tree_match(tree, names, &nodes));
    uint32_t leaves = 0, distinct = 0;
    for (size_t node = 0; node < nodes.size; node++) {
        const uint32_t name = nodes.at[node].name;
        leaves += name != INQ_NONE;
        distinct += name != INQ_NONE && first[name] == name;
    }
    if (leaves < inq_names_size(names))
        return INQ_FAIL(INQ_BAD_INPUT, "the tree has only %u of the %u sequences; add the others",
                        leaves, inq_names_size(names));
    if (distinct == 1)
        first[1] = 1; /* so that there is an edge */
    for (size_t node = 0; node < nodes.size; node++)
        if (nodes.at[node].name != INQ_NONE && first[nodes.at[node].name] != nodes.at[node].name)
            nodes.at[node].name = INQ_NONE;

    g_autoptr(inq_tree) unrooted = NULL;
    INQ_TRY(inq_tree_build(nodes.at, nodes.size, names, &unrooted));
    INQ_TRY(INQ_APPEND(phylogeny->nodes, unrooted->nodes.at, unrooted->nodes.size));
    INQ_TRY(inq_tree_nodes_resolve(&phylogeny->nodes));
    INQ_TRY(root_at_leaf(&phylogeny->nodes));

    /* An edge that starts at 0 would make its neighbours take up its changes. */
    for (size_t i = 0; i < phylogeny->nodes.size; i++) {
        inq_tree_node *node = &phylogeny->nodes.at[i];
        node->length = fmin(fmax(node->length, 100 * phylogeny->shortest), 1);
        node->support = NAN;
    }
    return INQ_OK;
}

static inq_status give_tree(inq_phylogeny *phylogeny, const inq_names *names, const uint32_t *first,
                            bool collapse, inq_tree **tree)
{
    inq_tree_nodes *nodes = &phylogeny->nodes;
    INQ_AUTO uint32_t *leaf = NULL;
    INQ_TRY(INQ_NEW(leaf, inq_names_size(names)));
    for (uint32_t i = 0; i < nodes->size; i++) {
        inq_tree_node *node = &nodes->at[i];
        if (node->name != INQ_NONE)
            leaf[node->name] = i;
        if (node->length <= phylogeny->shortest)
            *node = inq_tree_node_of(node->parent, node->name, 0);
    }
    for (uint32_t name = 0; name < inq_names_size(names); name++)
        if (first[name] != name)
            INQ_TRY(INQ_PUSH(*nodes, inq_tree_node_of(leaf[first[name]], name, 0)));
    INQ_TRY(inq_tree_build(nodes->at, nodes->size, names, tree));
    (*tree)->digits = 6;
    return collapse ? inq_tree_nodes_collapse(&(*tree)->nodes)
                    : inq_tree_nodes_resolve(&(*tree)->nodes);
}

/* ---- The rounds ---- */

/* One pass, after which GTR's rates are improved if it has been over every edge. `share` is a
 * guess of its part in the time. */
static inq_status run_round(inq_phylogeny *phylogeny, inq_work work, double share,
                            inq_likelihood *result, double *gain)
{
    inq_gains gains;
    work.gradient = phylogeny->model.states == INQ_BASES && !work.only_changed;
    phylogeny->stage = share;
    INQ_TRY(inq_sweep(phylogeny, work, &gains));
    if (work.gradient)
        inq_substitution_improve(&phylogeny->model, &gains.gradient);
    result->interchanges += gains.interchanges;
    result->regrafts += gains.regrafts;
    *gain = gains.gain;
    return INQ_OK;
}

static inq_status search(inq_phylogeny *phylogeny, inq_likelihood *result)
{
    double gain;
    INQ_TRY(inq_parsimony_regraft(phylogeny, &result->regrafts));
    INQ_TRY(inq_rates_set_equal(phylogeny));
    INQ_TRY(run_round(phylogeny, (inq_work){0}, 0.05, result, &gain));
    INQ_TRY(inq_rates_fit_blocks(phylogeny));
    INQ_TRY(run_round(phylogeny, (inq_work){.interchanges = true}, 0.15, result, &gain));
    INQ_TRY(inq_sweep_score(phylogeny, &result->log_likelihood, NULL));
    for (uint32_t i = 0; i < inq_likelihood_tuning.graft_rounds; i++) {
        const inq_work work = {.interchanges = true, .regrafts = true, .only_changed = i > 0};
        INQ_TRY(run_round(phylogeny, work, (0.75 - phylogeny->done) / 2, result, &gain));
        if (i > 0 && gain <= -result->log_likelihood * inq_likelihood_tuning.round_gain)
            break;
    }
    return INQ_OK;
}

/* A pass that moves no subtree. It has settled if it changed the log-likelihood by less than
 * `share` of it. The lengths and the model count apart, since a step of the model may overshoot. */
static inq_status fit_lengths(inq_phylogeny *phylogeny, double before, double share,
                              inq_likelihood *result, bool *is_settled)
{
    double gain;
    INQ_TRY(run_round(phylogeny, (inq_work){.measure = true}, (1 - phylogeny->done) / 2, result,
                      &gain));
    INQ_TRY(inq_sweep_score(phylogeny, &result->log_likelihood, NULL));
    const double by_model = result->log_likelihood - before - gain;
    *is_settled = gain + fabs(by_model) <= -before * share;
    return INQ_OK;
}

static bool is_near_saturation(const inq_phylogeny *phylogeny)
{
    double total = 0;
    for (size_t i = 0; i < phylogeny->nodes.size; i++)
        total += phylogeny->nodes.at[i].length;
    const double mean = total / (double)phylogeny->nodes.size;
    return phylogeny->model.states == INQ_BASES &&
           mean * phylogeny->rates[INQ_CATEGORIES - 1] > inq_likelihood_tuning.saturated_changes;
}

/* Near saturation, the lengths, the shape and the rates of exchange can only move together. Each
 * round then gains little although much is left, so they take turns for longer. */
static inq_status fit_under_gamma(inq_phylogeny *phylogeny, inq_likelihood *result)
{
    bool is_settled = false;
    INQ_TRY(inq_rates_fit_gamma(phylogeny, false, result));
    for (uint32_t i = 0; i < inq_likelihood_tuning.gamma_rounds && !is_settled; i++)
        INQ_TRY(fit_lengths(phylogeny, result->log_likelihood, inq_likelihood_tuning.gamma_gain,
                            result, &is_settled));
    is_settled = is_settled && !is_near_saturation(phylogeny);
    for (uint32_t i = 0; i < inq_likelihood_tuning.saturated_rounds && !is_settled; i++) {
        const double before = result->log_likelihood;
        INQ_TRY(inq_rates_fit_gamma(phylogeny, true, result));
        INQ_TRY(fit_lengths(phylogeny, before, inq_likelihood_tuning.saturated_gain, result,
                            &is_settled));
    }
    return INQ_OK;
}

/* Any two passes together have seen every edge from both ends, as a support value needs. */
static inq_status find_support(inq_phylogeny *phylogeny, inq_likelihood *result)
{
    double gain;
    for (uint32_t i = 0; i < 2; i++)
        INQ_TRY(run_round(phylogeny, (inq_work){.support = true}, (1 - phylogeny->done) / 2, result,
                          &gain));
    return inq_sweep_score(phylogeny, &result->log_likelihood, NULL);
}

static void describe_model(const inq_substitution *model, inq_likelihood *result)
{
    result->model = model->states == INQ_BASES ? "GTR+F+G4" : "LG+G4";
    double *rate = result->rates;
    for (size_t i = 0; model->states == INQ_BASES && i < INQ_BASES; i++) {
        result->frequencies[i] = model->frequency[i];
        for (size_t j = i + 1; j < INQ_BASES; j++)
            *rate++ = model->exchange[i][j] / model->exchange[2][3];
    }
}

static inq_status take_alignment(inq_phylogeny *phylogeny, const inq_alignment *alignment)
{
    INQ_TRY(inq_patterns_set(&phylogeny->patterns, alignment));
    if (phylogeny->patterns.sequences < 2 || phylogeny->patterns.size == 0)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "ml",
                               "a likelihood needs two sequences or more, and not only gaps");
    const double columns = (double)alignment->columns;
    phylogeny->shortest = inq_likelihood_tuning.shortest * fmin(1, 1000 / columns);
    phylogeny->least_gain =
        inq_likelihood_tuning.least_gain + inq_likelihood_tuning.rounding * columns;
    if (inq_alignment_is_protein(alignment)) {
        inq_substitution_lg(&phylogeny->model);
    } else {
        double counts[INQ_UNKNOWN_STATE + 1];
        inq_patterns_count(&phylogeny->patterns, counts);
        inq_substitution_gtr(&phylogeny->model, counts);
    }
    return INQ_OK;
}

inq_status inq_tree_refine(const inq_tree *start, const inq_tree_options *options,
                           const inq_plan *plan, inq_tree **tree, inq_likelihood *likelihood)
{
    *tree = NULL;
    *likelihood = (inq_likelihood){0};
    if (!options->ml)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "ml", "a likelihood needs an alignment");
    const inq_names *names = inq_alignment_names(options->ml);
    INQ_AUTO_CLEAR(inq_phylogeny_clear)
    inq_phylogeny phylogeny = {.plan = plan, .kernels = inq_fastest_pruning()};
    INQ_AUTO uint32_t *first = NULL;
    INQ_TRY(take_alignment(&phylogeny, options->ml));
    INQ_TRY(INQ_NEW(first, inq_names_size(names)));
    INQ_TRY(inq_patterns_find_equals(&phylogeny.patterns, first));
    INQ_TRY(take_tree(&phylogeny, start, names, first));
    INQ_TRY(inq_phylogeny_begin(&phylogeny));

    inq_likelihood result = {0};
    g_autoptr(inq_tree) refined = NULL;
    INQ_TRY(search(&phylogeny, &result));
    INQ_TRY(fit_under_gamma(&phylogeny, &result));
    if (options->support)
        INQ_TRY(find_support(&phylogeny, &result));
    describe_model(&phylogeny.model, &result);
    INQ_TRY(give_tree(&phylogeny, names, first, options->collapse, &refined));
    *tree = g_steal_pointer(&refined);
    *likelihood = result;
    return INQ_OK;
}
