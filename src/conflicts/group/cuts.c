/* Each cut weighs as much as the combinations that end at its last item: the open ones as the model
 * has it, and all others a little, since a conflict may be large, or have hidden in a pass. Bayes'
 * rule then takes in the answers. On a truthful black box that leaves the cuts between the last
 * pass and the first failure; on an erratic one it is Horstein's probabilistic bisection. */
#include "conflicts/group/cuts.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define EULER_GAMMA 0.5772

/* ---- The prior ---- */

/* The weight of any one combination of 1, 2 and 3 items, beyond what the model gives it. */
typedef struct {
    double single, pair, triple;
} background_weights;

static background_weights weigh_background(const inq_cuts *cuts)
{
    const inq_group_testing *testing = cuts->prior->testing;
    const uint32_t *found = testing->model.found;
    const double n = (double)testing->rules.order.size;
    if (inq_cut_prior_infers(cuts->prior))
        return (background_weights){0};
    if (cuts->group->sought != INQ_FOUND_CONFLICT)
        return (background_weights){1 / n, 1 / (n * n), 1 / (n * n * n)};
    const inq_noise *noise = inq_group_noise(testing);
    const double escaped = testing->masked  ? inq_conflicts_tuning.escaped_masked
                           : noise->erratic ? inq_noise_rate(noise, true)
                                            : inq_conflicts_tuning.escaped;
    const double large = testing->size > 2 ? 1 : inq_conflicts_tuning.large_unsought;
    return (background_weights){(found[0] + 0.5) * escaped / n,
                                (found[1] + 1) * (testing->model.pairs ? escaped : 1) * 2 / (n * n),
                                (found[2] + large) * 6 / (n * n * n)};
}

/* The model's weight for the item with a core of one. */
static double weigh_pair(const inq_cuts *cuts, uint32_t item)
{
    const inq_conflict_model *model = &cuts->prior->testing->model;
    const uint32_t core = cuts->group->items.at[0];
    if (cuts->core != 1 || cuts->group->sought != INQ_FOUND_CONFLICT ||
        !inq_conflict_model_is_open(model, core, item))
        return 0;
    return model->pair.rate * model->propensity[core] * model->propensity[item];
}

static double sum_weights(const inq_cuts *cuts, uint32_t last)
{
    double sum = 0;
    for (uint32_t cut = 0; cut <= last; cut++)
        sum += cuts->all.at[cut].weight;
    return sum;
}

/* For the first of k conflicts, the mean logarithm is minus the kth harmonic number. */
double inq_cut_prior_conflicts(const inq_cut_prior *prior)
{
    return fmax(exp(-prior->log_position - EULER_GAMMA) - 0.5, 1);
}

void inq_cuts_note_position(inq_cuts *cuts, uint32_t cut)
{
    inq_cut_prior *prior = cuts->prior;
    if (cuts->core > 0 || cuts->scale == 0)
        return;
    const double position = log(sum_weights(cuts, cut) / sum_weights(cuts, cuts->last));
    prior->log_position +=
        fmax(position - prior->log_position, -inq_conflicts_tuning.position_outlier) *
        fmax(1.0 / (++prior->positions + 1), inq_conflicts_tuning.position_share);
}

/* Builds the group's bits on the way, since an item's weight is that of its pairs with them. */
static void weigh_without_core(inq_cuts *cuts, background_weights background)
{
    const inq_conflict_model *model = &cuts->prior->testing->model;
    inq_group *group = cuts->group;
    const bool conflict = group->sought == INQ_FOUND_CONFLICT;
    double modelled = 0;
    inq_bits_clear(group->bits, model->rules->words);
    for (uint32_t before = 0; before < cuts->last; before++) {
        const uint32_t item = group->items.at[before];
        const double open = conflict ? inq_conflict_model_single(model, item) +
                                           inq_conflict_model_pairs(model, item, group->bits)
                                     : 0;
        cuts->all.at[before + 1].weight =
            open + background.single + (background.pair + background.triple * before / 2) * before;
        modelled += open;
        inq_bits_add(group->bits, item);
    }
    const double all = sum_weights(cuts, cuts->last);
    if (modelled < all / 2 && conflict)
        cuts->scale =
            (inq_cut_prior_conflicts(cuts->prior) - 1 + inq_conflicts_tuning.negligible) / all;
}

static void weigh_with_core(inq_cuts *cuts, background_weights background)
{
    const inq_conflict_model *model = &cuts->prior->testing->model;
    const uint32_t *items = cuts->group->items.at;
    const bool alone = cuts->core == 1;
    const double larger = alone ? 1
                                : inq_conflicts_tuning.size_ratio * (cuts->core + 2) /
                                      (double)model->rules->order.size;
    /* A core of several items is likelier to be whole than to lack any one item. */
    cuts->all.at[0].weight = alone ? background.single + inq_conflict_model_single(model, items[0])
                                   : background.triple * (cuts->last + 1) * 2;
    for (uint32_t cut = 1; cut <= cuts->last; cut++) {
        cuts->all.at[cut].weight = background.triple * larger * (cut - 1);
        cuts->all.at[cut].guess_weight =
            alone ? background.pair + weigh_pair(cuts, items[cuts->core + cut - 1])
                  : background.triple;
    }
}

typedef struct {
    uint32_t depth, place, item;
    double weight;
} ranked_candidate;

static int compare_candidates(const void *left, const void *right)
{
    const ranked_candidate *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    if (a->weight != b->weight)
        return a->weight == 0 || (b->weight != 0 && a->weight > b->weight) ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* Needed items go first, so that every cut is closed. Then come those that have passed with the
 * core, and then the others, the likeliest first. */
static inq_status order_candidates(inq_cuts *cuts)
{
    const inq_constraints *rules = &cuts->prior->testing->rules;
    inq_group *group = cuts->group;
    INQ_AUTO ranked_candidate *ranks = NULL;
    INQ_TRY(INQ_NEW(ranks, group->items.size - cuts->core));
    inq_constraints_close(rules, inq_cuts_items(cuts, 0), group->bits);
    const bool only_open = cuts->core > 0 && inq_cut_prior_infers(cuts->prior);
    cuts->last = 0;
    for (uint32_t place = cuts->core; place < group->items.size; place++) {
        const uint32_t item = group->items.at[place];
        const double weight = weigh_pair(cuts, item);
        if (!inq_bits_has(group->bits, item) && (weight > 0 || !only_open))
            ranks[cuts->last++] = (ranked_candidate){
                .depth = rules->depth[item], .place = place, .item = item, .weight = weight};
    }
    qsort(ranks, cuts->last, sizeof *ranks, compare_candidates);
    group->items.size = cuts->core;
    for (uint32_t i = 0; i < cuts->last; i++)
        group->items.at[group->items.size++] = ranks[i].item;
    return INQ_OK;
}

static void close_group(inq_cuts *cuts)
{
    inq_constraints_close(&cuts->prior->testing->rules,
                          inq_cuts_items(cuts, INQ_MIN(cuts->high, cuts->last)), cuts->group->bits);
}

inq_status inq_cuts_prepare(inq_cuts *cuts)
{
    INQ_TRY(order_candidates(cuts));
    cuts->low = cuts->core == 0;
    cuts->high = cuts->last;
    cuts->all.size = 0;
    INQ_TRY(INQ_RESIZE(cuts->all, (size_t)cuts->last + 2));
    cuts->all.at[cuts->last].failures = 1;
    if (cuts->core == 0)
        weigh_without_core(cuts, weigh_background(cuts));
    else
        weigh_with_core(cuts, weigh_background(cuts));
    close_group(cuts);
    return INQ_OK;
}

/* ---- The posterior ---- */

/* What is left of the guess's weight after its passes. */
static double guess_weight(const inq_cuts *cuts, const inq_cut *cut)
{
    if (cut->guess_passes == 0)
        return cut->guess_weight;
    const inq_noise *noise = inq_group_noise(cuts->prior->testing);
    return noise->erratic ? cut->guess_weight * pow(inq_noise_rate(noise, true), cut->guess_passes)
                          : 0;
}

double inq_cuts_guess_chance(const inq_cuts *cuts, uint32_t cut)
{
    const inq_cut *at = &cuts->all.at[cut];
    const double guess = guess_weight(cuts, at);
    return guess > 0 ? at->chance * (guess / (guess + at->weight)) : 0;
}

/* Sets the chances by the weights alone, if no cut before `low` fails, and returns their sum. */
static double assess_weights(inq_cuts *cuts)
{
    const double scale = cuts->scale > 0 ? cuts->scale : 1;
    double none_before = 1, sum = 0;
    for (inq_cut *cut = cuts->all.at + cuts->low; cut <= cuts->all.at + cuts->high; cut++) {
        const double here = -expm1(-scale * (cut->weight + guess_weight(cuts, cut)));
        sum += cut->chance = here > 0 ? fmax(none_before * here, DBL_MIN) : 0;
        none_before *= 1 - here;
    }
    return sum;
}

static void normalise(inq_cuts *cuts, double sum)
{
    for (uint32_t cut = cuts->low; cut <= cuts->high; cut++)
        cuts->all.at[cut].chance /= sum;
}

static bool assess_truthful(inq_cuts *cuts)
{
    inq_cut *all = cuts->all.at;
    const bool infers = inq_cut_prior_infers(cuts->prior);
    for (uint32_t cut = cuts->high; cut-- > cuts->low;)
        if (all[cut].failures > 0)
            cuts->high = cut;
    for (uint32_t cut = cuts->low; cut < cuts->high; cut++)
        if (all[cut].passes > 0)
            cuts->low = cut + 1;
    double sum = assess_weights(cuts);
    if (sum == 0 && infers)
        return false;
    if (sum == 0)
        sum = all[cuts->high].chance = 1;
    normalise(cuts, sum);
    while (infers && all[cuts->high].chance == 0)
        cuts->high--;
    return true;
}

static void assess_erratic(inq_cuts *cuts)
{
    inq_cut *all = cuts->all.at;
    const inq_noise *noise = inq_group_noise(cuts->prior->testing);
    cuts->low = cuts->core == 0;
    cuts->high = cuts->last;
    const double any = assess_weights(cuts);
    all[++cuts->high].chance = fmax(any, DBL_MIN); /* the group had an even chance to fail */

    /* The log-likelihood that all cuts so far hold no conflict, shifted so that the most is 0. */
    const double for_pass = inq_noise_log_odds(noise, false, 1, 0);
    const double for_failure = inq_noise_log_odds(noise, false, 0, 1);
    double evidence = 0, most = 0, sum = 0;
    for (uint32_t cut = cuts->low; cut <= cuts->last; cut++)
        most = fmax(most, evidence += all[cut].passes * for_pass + all[cut].failures * for_failure);
    evidence = -most;
    for (uint32_t cut = cuts->low; cut <= cuts->high; cut++) {
        sum += all[cut].chance *= exp(evidence);
        evidence += all[cut].passes * for_pass + all[cut].failures * for_failure;
    }
    normalise(cuts, sum);
    double below = 0, above = 0;
    while ((below += all[cuts->low].chance) < inq_conflicts_tuning.negligible)
        cuts->low++;
    while ((above += all[cuts->high].chance) < inq_conflicts_tuning.negligible)
        cuts->high--;
}

bool inq_cuts_assess(inq_cuts *cuts)
{
    assert(cuts->group->items.size == cuts->core + cuts->last);
    const uint32_t high = cuts->high;
    if (inq_group_noise(cuts->prior->testing)->erratic)
        assess_erratic(cuts);
    else if (!assess_truthful(cuts))
        return false;
    assert(cuts->low <= cuts->high && cuts->high <= cuts->last + 1);
    if (cuts->high != high)
        close_group(cuts);
    return true;
}
