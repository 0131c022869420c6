/* One question of a round is that which tells most about the culprit. The others spread out, and
 * divide the chances into equal parts. Items that cannot be tested tend to come in runs, so the
 * neighbours of skipped items count for less. */
#include "bisect/choice.h"

#include "bisect/git_choice.h"

#include <math.h>
#include <string.h>

/* Sets the worth of the untried items between two tried ones, which may lie past the ends. */
static void discount_gap(const inq_posterior *p, int64_t left, int64_t right, float *worth)
{
    const bool skipped_left = left >= 0 && p->states[left] == INQ_ITEM_SKIPPED;
    const bool skipped_right = right < p->size && p->states[right] == INQ_ITEM_SKIPPED;
    const double reach = (double)(right - left) / 2;
    for (int64_t item = left + 1; item < right; item++) {
        const double from_left = (double)(item - left), from_right = (double)(right - item);
        const double chance = (skipped_left ? from_left / (from_left + reach) : 1) *
                              (skipped_right ? from_right / (from_right + reach) : 1);
        worth[item] = (float)(skipped_left && skipped_right ? chance * chance : chance);
    }
}

/* For each item, about the chance that a question about it gets an answer. */
static void estimate_worth(const inq_posterior *p, float *worth)
{
    int64_t left = -1;
    for (uint32_t item = 0; item < p->size; item++) {
        if (p->states[item] == INQ_ITEM_UNTRIED)
            continue;
        worth[item] = p->states[item] == INQ_ITEM_TESTED;
        discount_gap(p, left, item, worth);
        left = item;
    }
    discount_gap(p, left, p->size, worth);
}

/* ---- Scoring ---- */

typedef struct {
    const inq_posterior *posterior;
    float *worth;    /* by item */
    double *weights; /* by group: that of each of its suspects */
    double *sums[2]; /* of such weights, as inq_history_weigh() takes them */
} scores;

static void scores_clear(scores *s)
{
    INQ_FREE(s->worth, s->weights, s->sums[0], s->sums[1]);
}

static inq_status scores_open(scores *s, const inq_posterior *p)
{
    s->posterior = p;
    INQ_TRY(INQ_NEW(s->worth, p->size));
    INQ_TRY(INQ_NEW(s->weights, p->groups.size));
    INQ_TRY(INQ_NEW(s->sums[0], (size_t)p->size + 1));
    INQ_TRY(INQ_NEW(s->sums[1], (size_t)p->size + 1));
    estimate_worth(p, s->worth);
    return INQ_OK;
}

static void sum_weights(const scores *s, double *sums)
{
    for (uint32_t item = 1; item < s->posterior->size; item++)
        sums[item + 1] = sums[item] + s->weights[s->posterior->group_of[item]];
}

/* The item whose ancestors have nearest to this share of the first sums, or INQ_NONE if each has
 * all or nothing. Of two that are as good, the earlier. */
static uint32_t find_quantile(const scores *s, double share)
{
    const inq_posterior *p = s->posterior;
    uint32_t chosen = INQ_NONE;
    double best = 0;
    for (uint32_t item = 0; item < p->size; item++) {
        const double weight = inq_history_weigh(p->history, item, s->sums[0]);
        const double below = weight * (1 - share), above = (s->sums[0][p->size] - weight) * share;
        const double score = s->worth[item] * INQ_MIN(below, above);
        if (score > best) {
            best = score;
            chosen = item;
        }
    }
    return chosen;
}

static double entropy(double chance)
{
    return chance > 0 && chance < 1 ? -chance * log(chance) - (1 - chance) * log(1 - chance) : 0;
}

/* The mutual information of an answer and the culprit is the answer's entropy, less what is left of
 * it once the culprit is known. Both follow from sums over the item's ancestors. */
static uint32_t find_most_telling(scores *s)
{
    const inq_posterior *p = s->posterior;
    const inq_suspects *groups = p->groups.at;
    double failing = p->flat * p->flat_rate; /* of an item that descends from no suspect */
    double noise = p->flat * entropy(p->flat_rate);
    for (size_t i = 0; i < p->groups.size; i++) {
        const inq_explanation *own = &groups[i].explanation;
        failing += groups[i].chance * own->spurious;
        s->weights[i] = groups[i].chance / groups[i].size * (1 - own->hidden - own->spurious);
    }
    sum_weights(s, s->sums[0]);
    for (size_t i = 0; i < p->groups.size; i++) {
        const inq_explanation *own = &groups[i].explanation;
        noise += groups[i].chance * entropy(own->spurious);
        s->weights[i] =
            groups[i].chance / groups[i].size * (entropy(own->hidden) - entropy(own->spurious));
    }
    sum_weights(s, s->sums[1]);

    uint32_t chosen = INQ_NONE;
    double best = 0;
    for (uint32_t item = 0; item < p->size; item++) {
        const double information =
            entropy(failing + inq_history_weigh(p->history, item, s->sums[0])) - noise -
            inq_history_weigh(p->history, item, s->sums[1]);
        if (s->worth[item] * information > best) {
            best = s->worth[item] * information;
            chosen = item;
        }
    }
    return chosen;
}

/* ---- Choosing ---- */

inq_status inq_choose_cuts(const inq_posterior *p, uint32_t most, inq_indices *round)
{
    INQ_AUTO_CLEAR(scores_clear) scores s = {0};
    INQ_TRY(scores_open(&s, p));
    /* A number is no yes or no, so the entropies would mislead. */
    const uint32_t telling = p->measure ? INQ_NONE : find_most_telling(&s);
    for (size_t i = 0; i < p->groups.size; i++)
        s.weights[i] = p->groups.at[i].chance / p->groups.at[i].size;
    sum_weights(&s, s.sums[0]);
    for (uint32_t cut = 1; cut <= most; cut++) {
        const bool is_telling = cut == most / 2 + 1 && telling != INQ_NONE;
        const uint32_t item = is_telling ? telling : find_quantile(&s, cut / (most + 1.0));
        INQ_TRY(INQ_PUSH(*round, item == INQ_NONE ? p->ends[cut % 2] : item));
    }
    return INQ_OK;
}

inq_status inq_choose_within_best(const inq_posterior *p, uint32_t most, inq_indices *round)
{
    INQ_AUTO_CLEAR(scores_clear) scores s = {0};
    INQ_TRY(scores_open(&s, p));
    s.weights[p->best] = 1; /* whole numbers, so that all and nothing are exact */
    sum_weights(&s, s.sums[0]);
    const uint32_t cuts = INQ_MIN(most, p->groups.at[p->best].size - 1);
    if (cuts == 1 && p->reliable && inq_history_git_order(p->history) &&
        !memchr(p->states, INQ_ITEM_SKIPPED, p->size))
        return INQ_PUSH(*round, inq_choose_as_git(p->history, p->size, s.sums[0]));
    for (uint32_t cut = 1; cut <= cuts; cut++) {
        const uint32_t item = find_quantile(&s, cut / (cuts + 1.0));
        if (item == INQ_NONE)
            break;
        s.worth[item] = 0;
        INQ_TRY(INQ_PUSH(*round, item));
    }
    return INQ_OK;
}

/* A test that mostly passes leaves the last item in doubt, and one that mostly fails the first. */
inq_status inq_choose_ends(const inq_posterior *p, uint32_t most, inq_indices *round)
{
    const inq_item_total all = inq_posterior_total(p, INQ_NONE);
    const double failing = p->measure ? 0.5 : (all.sum + 1) / (all.count + 2);
    uint32_t counts[2] = {inq_posterior_total(p, p->ends[0]).count,
                          inq_posterior_total(p, p->ends[1]).count};
    for (uint32_t i = 0; i < most; i++) {
        const bool end = (counts[0] + 0.5) * (1 - failing) >= (counts[1] + 0.5) * failing;
        counts[end]++;
        INQ_TRY(INQ_PUSH(*round, p->ends[end]));
    }
    return INQ_OK;
}
