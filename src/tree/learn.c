#include "tree/exact/learn.h"
#include "tree/noisy/learn.h"
#include "tree/root.h"
#include "tree/tree.h"

#include <math.h>

static inq_status check_request(const inq_names *names, const inq_tree_options *options)
{
    if (inq_names_size(names) == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "a tree needs at least one item");
    if (!isfinite(options->similarity) || options->similarity < 0)
        return INQ_FAIL(INQ_BAD_INPUT, "the greatest similarity must be a positive number");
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
    const inq_status status =
        options->method == INQ_TREE_NOISY
            ? inq_tree_learn_noisy(oracle, names, options, plan, tree, summary)
            : inq_tree_learn_exact(oracle, names, options, plan, tree, summary);
    if (!*tree)
        return status;

    for (uint32_t item = 0; item < inq_names_size(names); item++)
        summary->guessed += (*tree)->guessed[item];
    if (options->method == INQ_TREE_NOISY)
        (*tree)->digits = 6; /* more would only show noise */
    const inq_status rooted = options->add_to ? inq_tree_root_like(*tree, options->add_to) : INQ_OK;
    if (rooted == INQ_OK)
        return status;
    inq_tree_free(*tree);
    *tree = NULL;
    return rooted;
}
