/* Nearest-neighbour interchanges judged on all known answers, where refine.c asks for a sample.
 *
 * Clades A and B lie below an inner edge, and C, their uncle, and D above it. The mean residual
 * between two clades tells how much farther apart they are than the tree has it. Three sums a
 * node give those of all six couples at every edge, in constant time for each answer. */
#include "tree/noisy/residuals.h"
#include "tree/noisy/steps.h"

typedef struct {
    double weight, residual; /* each residual counts by its weight */
} residual_sum;

/* Sums over the paths that pass one node. */
typedef struct {
    residual_sum leaving;  /* by the edge above */
    residual_sum forking;  /* here */
    residual_sum to_uncle; /* from below the node to below its parent's sibling */
} path_sums;

static residual_sum plus(residual_sum a, double times, residual_sum b)
{
    return (residual_sum){a.weight + times * b.weight, a.residual + times * b.residual};
}

static uint32_t child_towards(const inq_binary_node *n, uint32_t leaf)
{
    return n->child[leaf >= n->child[1]];
}

static void sum_paths(const inq_residuals *residuals, const inq_binary_tree *tree, path_sums *at)
{
    const inq_binary_node *nodes = tree->nodes;
    for (const inq_tree_residual *r = residuals->at; r < residuals->at + residuals->size; r++) {
        const residual_sum own = {r->weight, (double)r->weight * r->residual};
        const uint32_t ends[] = {r->a, r->b};
        at[r->fork].forking = plus(at[r->fork].forking, 1, own);
        for (const uint32_t *end = ends; end < ends + 2; end++) {
            at[*end].leaving = plus(at[*end].leaving, 1, own);
            const uint32_t child = r->fork ? child_towards(&nodes[r->fork], *end) : *end;
            if (child != *end) {
                path_sums *grandchild = &at[child_towards(&nodes[child], *end)];
                grandchild->to_uncle = plus(grandchild->to_uncle, 1, own);
            }
        }
    }
    for (uint32_t node = tree->size; --node > 0;) {
        path_sums *above = &at[nodes[node].parent];
        at[node].leaving = plus(at[node].leaving, -2, at[node].forking);
        above->leaving = plus(above->leaving, 1, at[node].leaving);
    }
}

/* The sum of the distances within two couples, but for the edges of the four clades. */
typedef struct {
    double sum, variance;
} pairing_sum;

static pairing_sum pair_up(residual_sum one, residual_sum other, double between,
                           double least_weight)
{
    if (one.weight <= least_weight || other.weight <= least_weight)
        return (pairing_sum){NAN, NAN};
    return (pairing_sum){one.residual / one.weight + other.residual / other.weight + 2 * between,
                         1 / one.weight + 1 / other.weight};
}

/* The better of the two interchanges at the edge above `node`. Its merit is its lead. */
static inq_interchange best_interchange(const inq_binary_tree *tree, const path_sums *at,
                                        uint32_t node)
{
    const inq_binary_node *n = &tree->nodes[node];
    const double rounding = 1e-9 * at[node].leaving.weight; /* the error of subtracting sums */
    const residual_sum ab = at[node].forking;
    const residual_sum cd =
        plus(at[inq_binary_sibling(tree, node)].leaving, -1, at[n->parent].forking);
    const pairing_sum present = pair_up(ab, cd, 0, rounding);
    inq_interchange best = {.node = node, .support = inq_noisy_tuning.disputed_support};
    for (int child = 0; child < 2; child++) {
        const path_sums *leaves = &at[n->child[child]], *stays = &at[n->child[!child]];
        const residual_sum to_d = plus(plus(leaves->leaving, -1, ab), -1, leaves->to_uncle);
        const pairing_sum rival = pair_up(stays->to_uncle, to_d, n->length, rounding);
        const double lead = (present.sum - rival.sum) / sqrt(present.variance + rival.variance);
        if (lead > best.merit) {
            best.child = child;
            best.length = (float)((present.sum - rival.sum) / 2);
            best.merit = (float)lead;
        }
    }
    return best;
}

/* Makes the interchanges that lead by this many standard deviations. */
static inq_status interchange(const inq_residuals *residuals, inq_noisy_learner *learner,
                              double least_lead, bool *changed)
{
    inq_binary_tree *tree = &learner->tree;
    INQ_AUTO inq_interchanges moves = {0};
    INQ_AUTO path_sums *at = NULL;
    INQ_TRY(INQ_NEW(at, tree->size));
    sum_paths(residuals, tree, at);
    for (uint32_t node = 2; node < tree->size; node++) {
        tree->nodes[node].stale = false;
        if (inq_binary_is_leaf(tree, node) || !inq_binary_is_open(tree, node) ||
            inq_noisy_must_keep(learner, node))
            continue;
        const inq_interchange move = best_interchange(tree, at, node);
        if (move.merit > least_lead)
            INQ_TRY(INQ_PUSH(moves, move));
    }
    *changed = moves.size > 0;
    inq_binary_interchange(tree, &moves);
    return INQ_OK;
}

inq_status inq_noisy_fit_all(inq_noisy_learner *learner, double least_lead)
{
    INQ_AUTO inq_residuals residuals = {0};
    bool changed = learner->tree.size >= 4;
    for (uint32_t pass = 0; changed; pass++) {
        changed = false;
        INQ_TRY(inq_residuals_list(&residuals, learner));
        INQ_TRY(inq_residuals_fit_lengths(&residuals, learner));
        if (pass < inq_noisy_tuning.fit_passes)
            INQ_TRY(interchange(&residuals, learner, least_lead, &changed));
        inq_binary_arrange(&learner->tree);
    }
    return INQ_OK;
}
