#include "tree/exact/learn.h"
#include "oracle/oracle.h"
#include "tree/noisy/noisy.h"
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

/* Shows a black box of similarities as one of distances. */
typedef struct {
    inq_oracle *inner; /* borrowed */
    const inq_names *names;
    double greatest;
} converter;

static inq_status convert_round(void *self, const inq_round *round)
{
    const converter *c = self;
    const double rounding = 1e-5 * c->greatest;
    const inq_status status = inq_oracle_forward(c->inner, round);
    for (size_t i = 0; i < round->size; i++) {
        inq_answer *answer = &round->answers[i];
        const uint32_t *items = round->questions[i].items;
        if (answer->reply != INQ_ANSWERED || isinf(answer->value))
            continue;
        if (answer->value > c->greatest + rounding)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "the similarity of '%s' and '%s' is %g, above the greatest, %g; give "
                            "--similarity the value that an item has with itself",
                            inq_names_at(c->names, items[0]), inq_names_at(c->names, items[1]),
                            answer->value, c->greatest);
        answer->value = fmax(c->greatest - answer->value, 0);
    }
    return status;
}

static void describe_inner(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const converter *)self)->inner);
}

static inq_status dispatch(inq_oracle *oracle, const inq_names *names,
                           const inq_tree_options *options, const inq_plan *plan, inq_tree **tree,
                           inq_tree_summary *summary)
{
    static const inq_oracle_type type = {convert_round, describe_inner};
    converter similarities = {oracle, names, options->similarity};
    inq_oracle *converted = NULL;
    if (options->similarity > 0 && options->method == INQ_TREE_NOISY) {
        INQ_TRY(inq_oracle_new(&type, &similarities, &converted));
        oracle = converted;
    }
    const inq_status status =
        options->method == INQ_TREE_NOISY
            ? inq_tree_learn_noisy(oracle, names, options, plan, tree, summary)
            : inq_tree_learn_exact(oracle, names, options, plan, tree, summary);
    inq_oracle_free(converted);
    return status;
}

inq_status inq_tree_learn(inq_oracle *oracle, const inq_names *names,
                          const inq_tree_options *options, const inq_plan *plan, inq_tree **tree,
                          inq_tree_summary *summary)
{
    *tree = NULL;
    *summary = (inq_tree_summary){0};
    INQ_TRY(check_request(names, options));
    const inq_status status = dispatch(oracle, names, options, plan, tree, summary);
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
