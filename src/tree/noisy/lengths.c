/* Edge lengths by weighted least squares, on the pairs that happen to be known.
 *
 * A path is as long as the depths of its two leaves, less twice that of their fork. So the normal
 * equations can be applied in constant time for each answer, however long its path, and conjugate
 * gradients need nothing more. They start from the present lengths, which thus stay where the
 * answers leave a choice. Between a few short runs, negative lengths are cut off and the answers
 * weighed anew. */
#include "tree/noisy/census.h"

enum {
    RUNS = 2,
    STEPS = 8 /* in each; the next review goes on from there */
};

/* The edge above one node. */
typedef struct {
    double length;
    double pull;      /* of the residuals whose paths cross it */
    double give;      /* the inverse of their weight, or 0 if it must stay as it is */
    double direction; /* of the next step */
    double shift;     /* what that step does to the depth of the node */
    double load;      /* a sum over those paths */
} edge;

static void lay_on_path(edge *edges, const inq_observation *o, double load)
{
    edges[o->a].load += load;
    edges[o->b].load += load;
    edges[o->fork].load -= 2 * load;
}

/* Completes the load of an edge, if those of all later ones have been taken, and clears it. */
static double take_load(edge *edges, const inq_draft *draft, uint32_t node)
{
    const double load = edges[node].load;
    edges[draft->nodes[node].parent].load += load;
    edges[node].load = 0;
    return load;
}

/* Returns the strain: the sum of the squared pulls, in standard deviations. */
static double start(edge *edges, const inq_census *census, const inq_draft *draft)
{
    for (const inq_observation *o = census->at; o < census->at + census->size; o++)
        lay_on_path(edges, o, (double)o->weight * o->residual);
    for (uint32_t node = draft->size; --node > 0;)
        edges[node].pull = take_load(edges, draft, node);

    double heaviest = 0, strain = 0;
    for (const inq_observation *o = census->at; o < census->at + census->size; o++) {
        lay_on_path(edges, o, o->weight);
        heaviest = INQ_MAX(heaviest, o->weight);
    }
    for (uint32_t node = draft->size; --node > 0;) {
        edge *e = &edges[node];
        const double weight = take_load(edges, draft, node);
        const bool is_crossed = weight > 1e-9 * heaviest; /* less is left over from cancelling */
        e->length = draft->nodes[node].length;
        const bool is_free = inq_draft_is_open(draft, node) && (e->length > 0 || e->pull > 0);
        e->give = is_crossed && is_free ? 1 / weight : 0;
        e->direction = e->pull * e->give;
        strain += e->pull * e->direction;
    }
    return strain;
}

/* Goes as far in the present direction as helps, turns, and returns the strain that is left. */
static double step(edge *edges, const inq_census *census, const inq_draft *draft, double strain)
{
    for (uint32_t node = 1; node < draft->size; node++)
        edges[node].shift = edges[draft->nodes[node].parent].shift + edges[node].direction;
    double stiffness = 0, left = 0;
    for (const inq_observation *o = census->at; o < census->at + census->size; o++) {
        const double stretch = edges[o->a].shift + edges[o->b].shift - 2 * edges[o->fork].shift;
        lay_on_path(edges, o, o->weight * stretch);
        stiffness += o->weight * stretch * stretch;
    }
    const double stride = stiffness > 0 ? strain / stiffness : 0;
    for (uint32_t node = draft->size; --node > 0;) {
        edge *e = &edges[node];
        e->length += stride * e->direction;
        e->pull -= stride * take_load(edges, draft, node);
        left += e->pull * e->pull * e->give;
    }
    for (edge *e = edges + 1; e < edges + draft->size; e++)
        e->direction = e->pull * e->give + left / strain * e->direction;
    return left;
}

inq_status inq_census_fit_lengths(inq_census *census, inq_learner *learner)
{
    const double SLACK = 1e-3; /* a strain that no longer matters */
    inq_draft *draft = &learner->draft;
    edge *edges;
    INQ_TRY(INQ_NEW(edges, draft->size));
    for (int run = 0; run < RUNS; run++) {
        double strain = start(edges, census, draft);
        for (int i = 0; i < STEPS && strain > SLACK; i++)
            strain = step(edges, census, draft, strain);
        for (uint32_t node = 1; node < draft->size; node++) {
            inq_node *n = &draft->nodes[node];
            n->length = (float)fmax(edges[node].length, 0);
            n->depth = draft->nodes[n->parent].depth + n->length;
        }
        inq_census_weigh(census, learner);
    }
    inq_free(edges);
    return INQ_OK;
}
