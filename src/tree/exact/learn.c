/* Learning from exact distances: build, check, and on a misfit allow for coarser rounding.
 *
 * No one tolerance serves both an edge of 1e-9 in full-precision answers and a polytomy in answers
 * printed to six digits. So we begin by trusting every digit. Rounded answers soon clash, and the
 * tree is then built again, mostly from answers already had.
 *
 * A misfit that outlasts the coarsest rounding is traced to a few distances that fit no tree, and
 * those are repeated. If one changes, the query layer replays all this with majority votes. */
#include "tree/learn.h"
#include "base/union_find.h"
#include "tree/exact/steps.h"

typedef struct {
    const inq_tree_options *options;
    inq_tree_summary *summary;
    inq_queries queries;
    inq_metric metric;
    inq_partial_tree tree;
} exact_learner;

static inq_status begin(inq_partial_tree *t, const inq_tree_options *options)
{
    if (options->method == INQ_TREE_LONGEST_PATH)
        return inq_partial_by_longest_paths(t);
    const uint32_t root = t->size > 2 ? inq_random_below(&t->random, t->size) : 0;
    return options->add_to ? inq_partial_import(t, options->add_to) : inq_partial_start(t, root);
}

static inq_status build(exact_learner *l, inq_rounding rounding)
{
    for (size_t number = 0; number < l->metric.pairs.size; number++)
        l->metric.pairs.at[number].used = false;
    *l->summary = (inq_tree_summary){0};
    inq_partial_clear(&l->tree);
    l->tree = (inq_partial_tree){
        .metric = &l->metric,
        .rounding = rounding,
        .random = inq_random_from(l->queries.plan->seed),
        .size = inq_names_size(l->queries.names),
    };
    INQ_TRY(begin(&l->tree, l->options));
    INQ_TRY(inq_partial_insert_rest(&l->tree));
    return inq_partial_verify(&l->tree, l->options->check_all, l->summary);
}

/* The next rounding that allows more than this one, or INQ_ROUNDINGS. */
static inq_rounding coarser(const inq_metric *metric, inq_rounding rounding)
{
    const double unit = inq_metric_unit(metric, rounding);
    do
        rounding++;
    while (rounding < INQ_ROUNDINGS && inq_metric_unit(metric, rounding) <= unit);
    return rounding;
}

/* Answers that are no distances mostly fit no tree. But a constant fits, and so do any numbers if
 * no spare pair is left to check them. */
static inq_status survey_fitting(exact_learner *l)
{
    const bool may_ask = l->options->check_all || !l->queries.plan->reliable ||
                         (l->metric.has_gaps && l->metric.largest == 0);
    return may_ask && !inq_metric_has_spare(&l->metric) ? inq_metric_survey(&l->metric, true)
                                                        : INQ_OK;
}

static inq_status replay(void *context)
{
    exact_learner *l = context;
    inq_free(l->metric.pairs.at);
    l->metric = (inq_metric){.queries = &l->queries, .options = l->options};
    l->queries.margin = 0;
    for (inq_rounding rounding = 0; rounding < INQ_ROUNDINGS;
         rounding = coarser(&l->metric, rounding)) {
        const inq_status status = build(l, rounding);
        if (!l->tree.has_misfit)
            return status == INQ_OK ? survey_fitting(l) : status;
    }
    if (!l->queries.controls.known_has_passed)
        INQ_TRY(inq_metric_survey(&l->metric, false));
    return inq_partial_find_witness(&l->tree, l->summary);
}

static void summarize(const exact_learner *l, bool verified)
{
    for (uint32_t number = 0; number < l->metric.pairs.size; number++) {
        const uint32_t *pair = inq_pair_items(&l->queries, number);
        if (pair[0] != pair[1])
            inq_summary_count_pair(l->summary, &l->queries, number,
                                   l->metric.pairs.at[number].used);
    }
    l->summary->phases = l->tree.phases;
    if (l->tree.rounding != INQ_ROUNDED_TO_DOUBLE)
        l->summary->rounding = inq_metric_unit(&l->metric, l->tree.rounding);
    if (!verified)
        l->summary->checked = 0;
    if (l->summary->checked)
        l->summary->fit =
            (inq_tree_fit){.pairs = l->summary->checked, .is_held_out = true, .correlation = 1};
}

static inq_status finish(const exact_learner *l, inq_tree **tree)
{
    const inq_partial_tree *t = &l->tree;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find linked = {0};
    INQ_TRY(inq_union_find_init(&linked, t->size));
    for (size_t i = 0; i < t->placed.size && !t->items[t->placed.at[i]].order; i++)
        inq_union_find_join(&linked, t->placed.at[i], t->root);
    for (uint32_t number = 0; number < l->metric.pairs.size; number++) {
        const uint32_t *pair = inq_pair_items(&l->queries, number);
        if (!isnan(l->metric.pairs.at[number].distance))
            inq_union_find_join(&linked, pair[0], pair[1]);
    }
    INQ_TRY(inq_partial_export(t, tree));
    l->summary->groups = inq_union_find_count_without(&linked, (*tree)->guessed);
    return INQ_OK;
}

static void learner_clear(exact_learner *l)
{
    inq_partial_clear(&l->tree);
    inq_free(l->metric.pairs.at);
    inq_queries_clear(&l->queries);
}

inq_status inq_tree_learn_exact(inq_oracle *oracle, const inq_names *names,
                                const inq_tree_options *options, const inq_plan *plan,
                                inq_tree **tree, inq_tree_summary *summary)
{
    /* A matrix has one answer to each question. A simulation has too, but its purpose is to show
     * what a run would cost. */
    inq_plan own_plan = *plan;
    own_plan.reliable |= options->check_all && inq_oracle_facts(oracle).reentrant;
    INQ_AUTO_CLEAR(learner_clear) exact_learner l = {.options = options, .summary = summary};
    static const uint32_t first_with_itself[2];
    const inq_known_answer known = {inq_pair_question(first_with_itself), options->similarity};
    l.queries = (inq_queries){
        .oracle = oracle,
        .plan = &own_plan,
        .names = names,
        .open_round = inq_exact_tuning.open_round,
        .tolerance = inq_exact_tuning.repeat_tolerance,
        .known = &known,
        .known_size = !inq_oracle_facts(oracle).reentrant,
    };
    const inq_status status = inq_queries_learn(&l.queries, replay, &l);
    summarize(&l, status == INQ_OK);
    if (inq_has_result(status))
        INQ_TRY(finish(&l, tree));
    return status;
}
