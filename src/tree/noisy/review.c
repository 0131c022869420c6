/* Nearest-neighbour interchanges judged on all known answers, where refine.c asks for a sample.
 *
 * Clades A and B lie below an inner edge, and C, their uncle, and D above it. The mean residual
 * between two clades tells how much farther apart they are than the draft has it. Three tallies a
 * node give those of all six couples at every edge, in constant time for each answer. */
#include "tree/noisy/census.h"

enum {
    MOST_PASSES = 3
};

/* An overruled edge has one verdict for it and one against. */
static const float DISPUTED = 0.5F;

typedef struct {
    double weight, residual; /* the latter weighted */
} tally;

/* Of the paths at one node. */
typedef struct {
    tally leaving;  /* by the edge above */
    tally forking;  /* here */
    tally to_uncle; /* from below the node to below its parent's sibling */
} traffic;

static tally plus(tally a, double times, tally b)
{
    return (tally){a.weight + times * b.weight, a.residual + times * b.residual};
}

static uint32_t child_towards(const inq_node *n, uint32_t leaf)
{
    return n->child[leaf >= n->child[1]];
}

static void count_traffic(const inq_census *census, const inq_draft *draft, traffic *at)
{
    const inq_node *nodes = draft->nodes;
    for (const inq_observation *o = census->at; o < census->at + census->size; o++) {
        const tally own = {o->weight, (double)o->weight * o->residual};
        const uint32_t ends[] = {o->a, o->b};
        at[o->fork].forking = plus(at[o->fork].forking, 1, own);
        for (const uint32_t *end = ends; end < ends + 2; end++) {
            at[*end].leaving = plus(at[*end].leaving, 1, own);
            const uint32_t child = o->fork ? child_towards(&nodes[o->fork], *end) : *end;
            if (child != *end) {
                traffic *grandchild = &at[child_towards(&nodes[child], *end)];
                grandchild->to_uncle = plus(grandchild->to_uncle, 1, own);
            }
        }
    }
    for (uint32_t node = draft->size; --node > 0;) {
        traffic *above = &at[nodes[node].parent];
        at[node].leaving = plus(at[node].leaving, -2, at[node].forking);
        above->leaving = plus(above->leaving, 1, at[node].leaving);
    }
}

/* The sum of the distances within two couples, but for the edges of the four clades. */
typedef struct {
    double sum, variance;
} pairing;

static pairing pair_up(tally one, tally other, double between, double least_weight)
{
    if (one.weight <= least_weight || other.weight <= least_weight)
        return (pairing){NAN, NAN};
    return (pairing){one.residual / one.weight + other.residual / other.weight + 2 * between,
                     1 / one.weight + 1 / other.weight};
}

/* The better of the two interchanges at the edge above `node`. Its merit is its lead. */
static inq_interchange challenge(const inq_draft *draft, const traffic *at, uint32_t node)
{
    const inq_node *n = &draft->nodes[node];
    const double dust = 1e-9 * at[node].leaving.weight; /* left over from cancelling */
    const tally ab = at[node].forking;
    const tally cd = plus(at[inq_draft_sibling(draft, node)].leaving, -1, at[n->parent].forking);
    const pairing present = pair_up(ab, cd, 0, dust);
    inq_interchange best = {node, .support = DISPUTED};
    for (int child = 0; child < 2; child++) {
        const traffic *leaves = &at[n->child[child]], *stays = &at[n->child[!child]];
        const tally to_d = plus(plus(leaves->leaving, -1, ab), -1, leaves->to_uncle);
        const pairing rival = pair_up(stays->to_uncle, to_d, n->length, dust);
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
static inq_status interchange(const inq_census *census, inq_learner *learner, double least_lead,
                              bool *changed)
{
    inq_status status = INQ_OK;
    inq_draft *draft = &learner->draft;
    inq_interchanges moves = {0};
    traffic *at;
    INQ_TRY(INQ_NEW(at, draft->size));
    count_traffic(census, draft, at);
    for (uint32_t node = 2; node < draft->size; node++) {
        draft->nodes[node].stale = false;
        if (inq_draft_is_leaf(draft, node) || !inq_draft_is_open(draft, node) ||
            inq_learner_must_keep(learner, node))
            continue;
        const inq_interchange move = challenge(draft, at, node);
        if (move.merit > least_lead)
            INQ_CHECK(INQ_PUSH(moves, move));
    }
    *changed = moves.size > 0;
    inq_draft_interchange(draft, &moves);
done:
    inq_free(at);
    inq_free(moves.at);
    return status;
}

inq_status inq_learner_review(inq_learner *learner, double least_lead)
{
    inq_status status = INQ_OK;
    inq_census census = {0};
    bool changed = learner->draft.size >= 4;
    for (int pass = 0; changed; pass++) {
        changed = false;
        INQ_CHECK(inq_census_take(&census, learner));
        INQ_CHECK(inq_census_fit_lengths(&census, learner));
        if (pass < MOST_PASSES)
            INQ_CHECK(interchange(&census, learner, least_lead, &changed));
        inq_draft_arrange(&learner->draft);
    }
done:
    inq_free(census.at);
    return status;
}
