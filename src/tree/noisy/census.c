#include "tree/noisy/census.h"

/* Residuals of this share of their paths are the rounding of floats. */
static const double ROUNDING = 1e-6;

/* Errors follow Student's distribution with so many degrees of freedom, so that a wild answer has
 * next to no weight. */
static const double FREEDOM = 4;

/* `top` holds the upper end of each node's path of first children. */
static uint32_t meet(const inq_node *nodes, const uint32_t *top, uint32_t a, uint32_t b)
{
    while (top[a] != top[b]) {
        if (top[a] > top[b])
            a = nodes[top[a]].parent;
        else
            b = nodes[top[b]].parent;
    }
    return INQ_MIN(a, b);
}

inq_status inq_census_take(inq_census *census, const inq_learner *learner)
{
    const inq_draft *draft = &learner->draft;
    uint32_t *top;
    census->size = 0;
    INQ_TRY(INQ_RESERVE(*census, learner->answers.asked));
    INQ_TRY(INQ_NEW(top, draft->size));
    for (uint32_t node = 1; node < draft->size; node++)
        top[node] = draft->nodes[node].parent == node - 1 ? top[node - 1] : node;
    for (inq_answer_walk w = {0}; inq_answers_next(&learner->answers, &w);) {
        const uint32_t a = draft->leaf_of[w.pair.a], b = draft->leaf_of[w.pair.b];
        if (a != INQ_NONE && b != INQ_NONE && inq_answers_rely_on(&learner->answers, w.pair.answer))
            census->at[census->size++] =
                (inq_observation){a, b, meet(draft->nodes, top, a, b), w.pair.answer};
    }
    inq_free(top);
    inq_census_weigh(census, learner);
    return INQ_OK;
}

/* A saturated answer stands for the least that it can mean. */
static double distance_of(const inq_learner *learner, const inq_observation *o)
{
    return o->answer < learner->answers.ceiling ? o->answer : learner->answers.horizon;
}

/* An error grows with the distance. Judged by the answer alone, those that came out too short would
 * get too much weight; judged by the path alone, so would those of a misplaced leaf. */
static double extent(const inq_learner *learner, const inq_observation *o)
{
    const double distance = distance_of(learner, o), path = distance - o->residual;
    return path + 0.3 * distance + 0.1 * learner->typical;
}

/* Sets the residuals, and returns the standard deviation of a measured answer of extent 1. */
static double find_residuals(inq_census *census, const inq_learner *learner)
{
    const double DEVIATION_TO_MEAN = 1.25; /* of a normal distribution's absolute values */
    const inq_node *nodes = learner->draft.nodes;
    double errors = 0, measured = 0;
    for (inq_observation *o = census->at; o < census->at + census->size; o++) {
        const double path =
            (double)nodes[o->a].depth + nodes[o->b].depth - 2 * nodes[o->fork].depth;
        o->residual = (float)(distance_of(learner, o) - path);
        if (o->answer < learner->answers.ceiling) {
            errors += fabsf(o->residual) / extent(learner, o);
            measured++;
        }
    }
    return DEVIATION_TO_MEAN * errors / fmax(measured, 1);
}

void inq_census_weigh(inq_census *census, const inq_learner *learner)
{
    const double noise = find_residuals(census, learner);
    for (inq_observation *o = census->at; o < census->at + census->size; o++) {
        /* A saturated answer has nothing against a path that is long enough. */
        const bool is_content = o->answer >= learner->answers.ceiling && o->residual <= 0;
        const double deviation = noise * extent(learner, o), residual = o->residual;
        const double variance =
            (FREEDOM * deviation * deviation + residual * residual) / (FREEDOM + 1);
        o->weight = is_content || noise <= ROUNDING ? 0 : (float)(1 / variance);
    }
}
