#include "tree/likelihood/moves.h"

#include "tree/likelihood/tuning.h"

#include <math.h>

enum {
    INVOLVED = 6 /* the vertices that a move changes */
};

/* What it takes to undo a move. */
typedef struct {
    uint32_t index[INVOLVED];
    inq_vertex before[INVOLVED];
} trial;

static void begin_trial(const inq_region *region, trial *t)
{
    for (size_t i = 0; i < INVOLVED; i++)
        t->before[i] = region->vertices.at[t->index[i]];
}

/* The first two vertices share the edge to which all messages are turned again. */
static void undo(inq_region *region, const trial *t)
{
    for (size_t i = 0; i < INVOLVED; i++) {
        region->vertices.at[t->index[i]] = t->before[i];
        region->vertices.at[t->index[i]].facing = INQ_NONE;
    }
    inq_region_side(region, t->index[0], t->index[1]);
    inq_region_side(region, t->index[1], t->index[0]);
}

static void keep(inq_region *region, const trial *t, double gain)
{
    for (size_t i = 0; i < INVOLVED; i++)
        region->vertices.at[t->index[i]].changed = region->round;
    region->gains.gain += gain;
}

/* Gives a vertex a new neighbour in place of an old one. */
static void relink(inq_region *region, uint32_t index, uint32_t old, uint32_t new, double length)
{
    inq_vertex *vertex = &region->vertices.at[index];
    const uint32_t slot = inq_vertex_slot(vertex, old);
    vertex->next[slot] = new;
    vertex->length[slot] = length;
    vertex->facing = INQ_NONE;
}

/* ---- Interchanges ---- */

/* Another pairing at the edge from u to v: a and d meet at u, and b and c at v. */
typedef struct {
    uint32_t u, v, a, b, c, d;
    double length, score; /* with only that edge fitted */
} pairing;

static void judge_pairings(inq_region *region, uint32_t u, uint32_t v, pairing pairings[2])
{
    uint32_t at_u[2], at_v[2];
    inq_region_others(region, u, v, at_u);
    inq_region_others(region, v, u, at_v);
    for (size_t i = 0; i < 2; i++) {
        pairing *p = &pairings[i];
        *p = (pairing){u, v, at_u[0], at_u[1], at_v[i], at_v[1 - i]};
        const inq_side first = {inq_region_message(region, p->a, u),
                                inq_region_message(region, p->d, v)};
        const inq_side second = {inq_region_message(region, p->b, u),
                                 inq_region_message(region, p->c, v)};
        region->kernels->join(&region->sites, first, second, region->table);
        p->length = inq_region_best_length(region, inq_region_length(region, u, v));
        p->score = inq_region_score(region, p->length);
    }
}

/* Fits the five lengths around an edge, and returns the log-likelihood. */
static double fit_five(inq_region *region, uint32_t u, uint32_t v)
{
    uint32_t outer[2];
    inq_region_others(region, u, v, outer);
    inq_region_fit(region, u, outer[0]);
    inq_region_fit(region, u, outer[1]);
    inq_region_others(region, v, u, outer);
    inq_region_fit(region, v, outer[0]);
    inq_region_fit(region, v, outer[1]);
    return inq_region_score(region, inq_region_fit(region, u, v));
}

/* Returns the log-likelihood. */
static double interchange(inq_region *region, const pairing *p, trial *t)
{
    *t = (trial){{p->u, p->v, p->a, p->b, p->c, p->d}};
    begin_trial(region, t);
    const double to_b = inq_region_length(region, p->u, p->b);
    const double to_d = inq_region_length(region, p->v, p->d);
    relink(region, p->u, p->b, p->d, to_d);
    relink(region, p->d, p->v, p->u, to_d);
    relink(region, p->v, p->d, p->b, to_b);
    relink(region, p->b, p->u, p->v, to_b);
    relink(region, p->u, p->v, p->v, p->length);
    relink(region, p->v, p->u, p->u, p->length);
    return fit_five(region, p->u, p->v);
}

bool inq_try_interchanges(inq_region *region, uint32_t u, uint32_t v)
{
    const double score = inq_region_score(region, inq_region_length(region, u, v));
    pairing pairings[2];
    judge_pairings(region, u, v, pairings);
    const pairing *best = &pairings[pairings[1].score > pairings[0].score];
    if (best->length <= region->shortest || best->score < score - inq_likelihood_tuning.swap_margin)
        return false;
    trial t;
    const double gain = interchange(region, best, &t) - score;
    if (!(gain > region->least_gain)) {
        undo(region, &t);
        return false;
    }
    keep(region, &t, gain);
    region->gains.interchanges++;
    return true;
}

double inq_edge_support(inq_region *region, uint32_t u, uint32_t v)
{
    const double score = inq_region_score(region, inq_region_length(region, u, v));
    pairing pairings[2];
    judge_pairings(region, u, v, pairings);
    double sum = 1;
    for (pairing *p = pairings; p < pairings + 2; p++) {
        if (p->score > score - inq_likelihood_tuning.support_margin) {
            trial t;
            p->score = interchange(region, p, &t);
            undo(region, &t);
        }
        sum += exp(p->score - score);
    }
    return 1 / sum;
}

/* ---- Regrafts ---- */

typedef struct {
    inq_region *region;
    const inq_row *subtree; /* its message */
    double slack;           /* the search turns back at a place so much worse than the best */
    double narrowing; /* of the slack at each vertex, which limits the work where all is flat */
    bool cut_short;   /* by the region's boundary */

    /* The best edge so far. */
    double score;
    uint32_t near, far;
} search;

/* Judges the two edges beyond `near`, and goes on by the better first. `arriving` is the message
 * from `behind`, without the subtree. */
static void search_beyond(search *s, uint32_t behind, uint32_t near, const inq_row *arriving,
                          uint32_t depth)
{
    inq_region *region = s->region;
    const inq_vertex *vertex = &region->vertices.at[near];
    s->cut_short |= vertex->tip.first && region->second_chances;
    if (inq_vertex_is_tip(vertex) || depth == INQ_GRAFT_RADIUS)
        return;
    s->slack -= s->narrowing;
    uint32_t far[2];
    inq_row *onward[2];
    double score[2];
    inq_region_others(region, near, behind, far);
    const inq_row *from[2] = {inq_region_message(region, far[0], near),
                              inq_region_message(region, far[1], near)};
    for (size_t i = 0; i < 2; i++) {
        onward[i] = region->spare + (1 + 2 * depth + i) * inq_partial_rows(&region->sites);
        score[i] =
            region->kernels->graft(&region->sites, (inq_side){arriving, from[1 - i]},
                                   inq_region_side(region, far[i], near), from[i], s->subtree,
                                   inq_region_length(region, near, far[i]), onward[i]);
        if (depth > 0 && score[i] > s->score) { /* the nearest edges are left to interchanges */
            s->score = score[i];
            s->near = near;
            s->far = far[i];
        }
    }
    for (size_t turn = 0, i = score[1] > score[0]; turn < 2; turn++, i = 1 - i)
        if (score[i] > s->score - s->slack)
            search_beyond(s, near, far[i], onward[i], depth + 1);
}

/* Moves the fork from between `ends` to the edge that was found. Returns the log-likelihood. */
static double regraft(const search *s, uint32_t subtree, uint32_t fork, const uint32_t ends[2])
{
    inq_region *region = s->region;
    const double gap =
        inq_region_length(region, fork, ends[0]) + inq_region_length(region, fork, ends[1]);
    relink(region, ends[0], fork, ends[1], gap);
    relink(region, ends[1], fork, ends[0], gap);
    inq_region_fit(region, ends[0], ends[1]);

    const double half = fmax(inq_region_length(region, s->near, s->far) / 2, region->shortest);
    relink(region, s->near, s->far, fork, half);
    relink(region, s->far, s->near, fork, half);
    relink(region, fork, ends[0], s->near, half);
    relink(region, fork, ends[1], s->far, half);
    inq_region_fit(region, fork, subtree);
    inq_region_fit(region, fork, s->near);
    return inq_region_score(region, inq_region_fit(region, fork, s->far));
}

/* The part of the log-likelihood that a subtree's place cannot change, since it is blank there. */
static double blank_score(const inq_region *region, const inq_row *subtree)
{
    const size_t states = region->sites.model->states;
    double score = 0;
    for (size_t block = 0; block < region->sites.blocks; block++)
        if (inq_slice_is_blank(subtree + block * (states + 1) + states))
            for (size_t site = block * INQ_LANES; site < (block + 1) * INQ_LANES; site++)
                score += region->sites.weights[site] * region->by_site[site];
    return score;
}

bool inq_try_regrafts(inq_region *region, uint32_t subtree, uint32_t fork, double score)
{
    const inq_row *message = inq_region_message(region, subtree, fork);
    const double present = score - blank_score(region, message);
    uint32_t ends[2];
    inq_region_others(region, fork, subtree, ends);
    const double gap =
        inq_region_length(region, fork, ends[0]) + inq_region_length(region, fork, ends[1]);

    /* A subtree that is far from its place hangs by a long edge, or from one. */
    const double longer = fmax(inq_region_length(region, fork, subtree), gap / 2);
    const double effort =
        fmin(fmax(longer / region->usual_length, 1), inq_likelihood_tuning.most_effort);
    search s = {.region = region,
                .subtree = message,
                .narrowing = inq_likelihood_tuning.graft_narrowing / effort,
                .score = present - inq_likelihood_tuning.graft_margin,
                .near = INQ_NONE};
    for (size_t i = 0; i < 2; i++) {
        if (!inq_vertex_is_tip(&region->vertices.at[ends[i]]))
            region->kernels->send(&region->sites, inq_region_side(region, ends[1 - i], fork), gap,
                                  region->spare);
        s.slack = effort * inq_likelihood_tuning.graft_slack;
        search_beyond(&s, fork, ends[i], region->spare, 0);
    }
    if (s.cut_short) /* the next round has other boundaries */
        region->vertices.at[fork].changed = region->round;
    if (s.near == INQ_NONE)
        return false;

    trial t = {{fork, subtree, ends[0], ends[1], s.near, s.far}};
    begin_trial(region, &t);
    const double gain = regraft(&s, subtree, fork, ends) - score;
    if (!(gain > region->least_gain)) {
        undo(region, &t);
        return false;
    }
    keep(region, &t, gain);
    region->gains.regrafts++;
    return true;
}
