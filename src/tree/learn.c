#include "tree/learn.h"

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
    return INQ_OK;
}

inq_status inq_tree_learn(inq_oracle *oracle, const inq_names *names,
                          const inq_tree_options *options, const inq_plan *plan, inq_tree **tree,
                          inq_tree_summary *summary)
{
    *tree = NULL;
    *summary = (inq_tree_summary){0};
    INQ_TRY(check_request(names, options));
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
