#include "tree/learn.h"

#include "oracle/oracle.h"
#include "tree/build.h"

static inq_status check_request(const inq_names *names, const inq_tree_options *options)
{
    if (inq_names_size(names) == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "a tree needs at least one item");
    if (!isfinite(options->similarity) || options->similarity < 0)
        return INQ_FAIL(INQ_BAD_INPUT, "the greatest similarity must be a positive number");
    if (options->similarity > 0 && options->distances)
        return INQ_FAIL(INQ_BAD_INPUT, "the answers are similarities or distances; say only one");
    if (options->support && options->method != INQ_TREE_NOISY)
        return INQ_FAIL(INQ_BAD_INPUT, "support values are for noisy distances; exact ones leave "
                                       "no edge in doubt");
    if (options->add_to && options->method == INQ_TREE_LONGEST_PATH)
        return INQ_FAIL(INQ_BAD_INPUT, "the method longest-path cannot add to a tree; use exact");
    if (options->ml && options->add_to)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "ml",
                               "likelihood would rearrange the old tree, whose splits are to stay; "
                               "build the tree afresh, or add to it by distances alone");
    if (options->ml && options->method != INQ_TREE_NOISY)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "ml",
                               "the distances of an alignment are not exact; ask for likelihood "
                               "or for exact distances, not both");
    return INQ_OK;
}

static inq_status learn_from_distances(inq_oracle *oracle, const inq_names *names,
                                       const inq_tree_options *options, const inq_plan *plan,
                                       inq_tree **tree, inq_tree_summary *summary)
{
    const bool is_noisy = options->method == INQ_TREE_NOISY;
    inq_tree_learner *learn = is_noisy ? inq_tree_learn_noisy : inq_tree_learn_exact;
    g_autoptr(inq_tree) learned = NULL;
    const inq_status status = learn(oracle, names, options, plan, &learned, summary);
    if (!learned)
        return status;

    for (uint32_t item = 0; item < inq_names_size(names); item++)
        summary->guessed += learned->guessed[item];
    if (is_noisy)
        learned->digits = 6; /* more would only show noise */
    INQ_TRY(options->collapse ? inq_tree_nodes_collapse(&learned->nodes)
                              : inq_tree_nodes_resolve(&learned->nodes));
    if (options->add_to)
        INQ_TRY(inq_tree_root_like(learned, options->add_to));
    *tree = g_steal_pointer(&learned);
    return status;
}

/* A part of the run, for the plan's progress callback. */
typedef struct {
    const inq_plan *whole;
    double from, to;
} stage;

static inq_status report_stage(void *context, double done)
{
    const stage *s = context;
    return inq_plan_report(s->whole, done < 0 ? done : s->from + (s->to - s->from) * done);
}

static inq_status learn_and_refine(inq_oracle *oracle, const inq_names *names,
                                   const inq_tree_options *options, const inq_plan *plan,
                                   inq_tree **tree, inq_tree_summary *summary)
{
    stage now = {plan, 0, 0.1};
    inq_plan staged = *plan;
    staged.progress = report_stage;
    staged.context = &now;
    inq_tree_options plain = *options;
    plain.support = plain.collapse = false;
    g_autoptr(inq_tree) start = NULL;
    const inq_status status = learn_from_distances(oracle, names, &plain, &staged, &start, summary);
    if (!start)
        return status;

    now = (stage){plan, now.to, 1};
    INQ_TRY(inq_tree_refine(start, options, &staged, tree, &summary->likelihood));
    for (uint32_t item = 0; item < inq_names_size(names); item++)
        (*tree)->guessed[inq_names_find((*tree)->names, inq_names_at(names, item))] =
            start->guessed[item];
    return status;
}

inq_status inq_tree_learn(inq_oracle *oracle, const inq_names *names,
                          const inq_tree_options *options, const inq_plan *plan, inq_tree **tree,
                          inq_tree_summary *summary)
{
    *tree = NULL;
    *summary = (inq_tree_summary){0};
    INQ_TRY(check_request(names, options));
    return (options->ml ? learn_and_refine : learn_from_distances)(oracle, names, options, plan,
                                                                   tree, summary);
}
