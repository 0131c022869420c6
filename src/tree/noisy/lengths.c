/* Edge lengths by weighted least squares, on the pairs that happen to be known.
 *
 * A path is as long as the depths of its two leaves, less twice that of their fork. So the normal
 * equations can be applied in constant time for each answer, however long its path, and conjugate
 * gradients need nothing more. They start from the present lengths, which thus stay where the
 * answers leave a choice. Between a few short runs, negative lengths are cut off and the answers
 * weighed anew. */
#include "tree/noisy/residuals.h"

/* The edge above one node. */
typedef struct {
    double length;
    double gradient;       /* downhill: the weighted residuals of the paths that cross it */
    double preconditioner; /* the inverse of their weight, or 0 if the length must stay */
    double direction;      /* of the next step */
    double shift;          /* what that step does to the depth of the node */
    double sum;            /* of some term over those paths */
} edge_state;

static void add_to_path(edge_state *edges, const inq_tree_residual *r, double term)
{
    edges[r->a].sum += term;
    edges[r->b].sum += term;
    edges[r->fork].sum -= 2 * term;
}

/* Completes the sum of an edge, if those of all later ones have been taken, and clears it. */
static double take_sum(edge_state *edges, const inq_binary_tree *tree, uint32_t node)
{
    const double sum = edges[node].sum;
    edges[tree->nodes[node].parent].sum += sum;
    edges[node].sum = 0;
    return sum;
}

/* Returns the squared norm of the gradient, in standard deviations. */
static double start(edge_state *edges, const inq_residuals *residuals, const inq_binary_tree *tree)
{
    for (const inq_tree_residual *r = residuals->at; r < residuals->at + residuals->size; r++)
        add_to_path(edges, r, (double)r->weight * r->residual);
    for (uint32_t node = tree->size; --node > 0;)
        edges[node].gradient = take_sum(edges, tree, node);

    double heaviest = 0, norm = 0;
    for (const inq_tree_residual *r = residuals->at; r < residuals->at + residuals->size; r++) {
        add_to_path(edges, r, r->weight);
        heaviest = INQ_MAX(heaviest, r->weight);
    }
    for (uint32_t node = tree->size; --node > 0;) {
        edge_state *e = &edges[node];
        const double weight = take_sum(edges, tree, node);
        const bool is_crossed = weight > 1e-9 * heaviest; /* less is rounding error */
        e->length = tree->nodes[node].length;
        const bool is_free = inq_binary_is_open(tree, node) && (e->length > 0 || e->gradient > 0);
        e->preconditioner = is_crossed && is_free ? 1 / weight : 0;
        e->direction = e->gradient * e->preconditioner;
        norm += e->gradient * e->direction;
    }
    return norm;
}

/* One step of conjugate gradients. Returns the new norm. */
static double step(edge_state *edges, const inq_residuals *residuals, const inq_binary_tree *tree,
                   double norm)
{
    for (uint32_t node = 1; node < tree->size; node++)
        edges[node].shift = edges[tree->nodes[node].parent].shift + edges[node].direction;
    double curvature = 0, next_norm = 0;
    for (const inq_tree_residual *r = residuals->at; r < residuals->at + residuals->size; r++) {
        const double change = edges[r->a].shift + edges[r->b].shift - 2 * edges[r->fork].shift;
        add_to_path(edges, r, r->weight * change);
        curvature += r->weight * change * change;
    }
    const double stride = curvature > 0 ? norm / curvature : 0;
    for (uint32_t node = tree->size; --node > 0;) {
        edge_state *e = &edges[node];
        e->length += stride * e->direction;
        e->gradient -= stride * take_sum(edges, tree, node);
        next_norm += e->gradient * e->gradient * e->preconditioner;
    }
    for (edge_state *e = edges + 1; e < edges + tree->size; e++)
        e->direction = e->gradient * e->preconditioner + next_norm / norm * e->direction;
    return next_norm;
}

inq_status inq_residuals_fit_lengths(inq_residuals *residuals, inq_noisy_learner *learner)
{
    inq_binary_tree *tree = &learner->tree;
    INQ_AUTO edge_state *edges = NULL;
    INQ_TRY(INQ_NEW(edges, tree->size));
    for (uint32_t run = 0; run < inq_noisy_tuning.gradient_runs; run++) {
        double norm = start(edges, residuals, tree);
        for (uint32_t i = 0;
             i < inq_noisy_tuning.gradient_steps && norm > inq_noisy_tuning.converged; i++)
            norm = step(edges, residuals, tree, norm);
        for (uint32_t node = 1; node < tree->size; node++) {
            inq_binary_node *n = &tree->nodes[node];
            n->length = (float)fmax(edges[node].length, 0);
            n->depth = tree->nodes[n->parent].depth + n->length;
        }
        inq_residuals_weigh(residuals, learner);
    }
    return INQ_OK;
}
