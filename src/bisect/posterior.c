/* Every item but the first is equally likely to be the culprit at the start. Suspects stay equally
 * likely until an answer tells them apart, so the models work on a few groups and not on items. */
#include "bisect/posterior.h"

#include "bisect/tuning.h"

#include <math.h>

inq_status inq_posterior_open(inq_posterior *p)
{
    INQ_TRY(INQ_NEW(p->states, p->size));
    INQ_TRY(INQ_NEW(p->group_of, p->size));
    p->ends[1] = p->size - 1;
    return INQ_PUSH(p->groups, (inq_suspects){.member = 1, .size = p->size - 1, .chance = 1});
}

void inq_posterior_clear(inq_posterior *p)
{
    INQ_FREE(p->readings.at, p->sorted.at, p->states, p->groups.at, p->group_of);
}

/* A group keeps the suspects that are on its member's side of the item. */
static inq_status split_groups(inq_posterior *p, uint32_t item)
{
    INQ_AUTO uint32_t *halves = NULL; /* each group's other half, or 0 while it has none */
    INQ_TRY(INQ_NEW(halves, p->groups.size));
    for (uint32_t suspect = 1; suspect < p->size; suspect++) {
        const uint32_t group = p->group_of[suspect];
        if (inq_history_descends(p->history, item, suspect) ==
            inq_history_descends(p->history, item, p->groups.at[group].member))
            continue;
        if (!halves[group]) {
            halves[group] = (uint32_t)p->groups.size;
            INQ_TRY(INQ_PUSH(p->groups, (inq_suspects){.member = suspect}));
        }
        p->group_of[suspect] = halves[group];
        p->groups.at[group].size--;
        p->groups.at[halves[group]].size++;
    }
    return INQ_OK;
}

inq_status inq_posterior_add(inq_posterior *p, uint32_t item, const inq_answer *answer)
{
    const bool is_new = p->states[item] != INQ_ITEM_TESTED;
    if (answer->reply != INQ_ANSWERED) {
        p->states[item] = is_new ? INQ_ITEM_SKIPPED : INQ_ITEM_TESTED;
        return INQ_OK;
    }
    p->states[item] = INQ_ITEM_TESTED;
    INQ_TRY(is_new ? split_groups(p, item) : INQ_OK);
    INQ_TRY(INQ_PUSH(p->sorted, (inq_observation){item, answer->value}));
    return INQ_PUSH(p->readings, INQ_LAST(p->sorted));
}

inq_item_total inq_posterior_total(const inq_posterior *p, uint32_t item)
{
    inq_item_total total = {0};
    for (size_t i = 0; i < p->readings.size; i++) {
        if (item == INQ_NONE || p->readings.at[i].item == item) {
            total.count++;
            total.sum += p->readings.at[i].value;
        }
    }
    return total;
}

/* Marks the sorted readings that descend from `culprit`, which may be INQ_NONE, and counts them. */
static size_t take_sides(inq_posterior *p, uint32_t culprit)
{
    size_t after = 0;
    for (size_t i = 0; i < p->sorted.size; i++) {
        inq_observation *r = &p->sorted.at[i];
        after += r->is_after = inq_history_descends(p->history, r->item, culprit);
    }
    return after;
}

/* A true number is on the side of the end that it is nearer to. */
static inq_explanation explain_true_answers(const inq_posterior *p)
{
    const double before = p->measure ? inq_posterior_total(p, p->ends[0]).sum : 0;
    const double after = p->measure ? inq_posterior_total(p, p->ends[1]).sum : 1;
    for (size_t i = 0; i < p->sorted.size; i++) {
        const inq_observation *r = &p->sorted.at[i];
        if (r->is_after != (fabs(r->value - after) < fabs(r->value - before)))
            return (inq_explanation){-INFINITY};
    }
    return (inq_explanation){0};
}

static inq_explanation explain(const inq_posterior *p, double least_noise)
{
    return p->reliable  ? explain_true_answers(p)
           : p->measure ? inq_levels_explain(p->sorted.at, p->sorted.size, least_noise)
                        : inq_rates_explain(p->sorted.at, p->sorted.size);
}

/* The logarithm of its prior odds times its likelihood. True answers show it by clashing. */
static double explain_flat(inq_posterior *p, double least_noise)
{
    const double prior =
        p->measure ? inq_bisect_tuning.flat_measure_prior : inq_bisect_tuning.flat_prior;
    if (p->reliable)
        return -INFINITY;
    take_sides(p, INQ_NONE);
    return log(prior / (1 - prior)) + (p->measure
                                           ? explain(p, least_noise).log_likelihood
                                           : inq_rates_explain_flat(p->sorted.at, p->sorted.size));
}

static void find_ends(inq_posterior *p)
{
    uint32_t first = 0, last = p->size - 1;
    while (first < last && p->states[first] == INQ_ITEM_SKIPPED)
        first++;
    while (last > first && p->states[last] == INQ_ITEM_SKIPPED)
        last--;
    p->ends[0] = first;
    p->ends[1] = last;
}

void inq_posterior_update(inq_posterior *p, bool is_erratic)
{
    find_ends(p);
    if (p->sorted.size == 0 && p->measure)
        return;
    const double least_noise =
        p->measure ? inq_levels_prepare(p->sorted.at, p->sorted.size, is_erratic) : 0;
    const double flat = explain_flat(p, least_noise);
    double most = flat, total = 0;
    inq_suspects *const groups = p->groups.at, *const end = groups + p->groups.size;
    for (inq_suspects *group = groups; group < end; group++) {
        take_sides(p, group->member);
        group->explanation = explain(p, least_noise);
        group->chance = group->explanation.log_likelihood + log(group->size / (p->size - 1.0));
        most = fmax(most, group->chance);
    }
    p->best = INQ_NONE;
    if (isinf(most))
        return;

    p->flat = total = exp(flat - most);
    for (inq_suspects *group = groups; group < end; group++)
        total += group->chance = exp(group->chance - most);
    p->flat /= total;
    const inq_item_total all = inq_posterior_total(p, INQ_NONE);
    p->flat_rate = (all.sum + 0.1) / (all.count + 0.2);
    p->hidden = p->spurious = p->best = 0;
    for (inq_suspects *group = groups; group < end; group++) {
        group->chance /= total;
        p->hidden += group->chance * group->explanation.hidden;
        p->spurious += group->chance * group->explanation.spurious;
        if (group->chance > groups[p->best].chance)
            p->best = (uint32_t)(group - groups);
    }
}

bool inq_posterior_is_after(const inq_posterior *p, uint32_t item)
{
    return inq_history_descends(p->history, item, p->groups.at[p->best].member);
}

inq_shift inq_posterior_step(inq_posterior *p)
{
    take_sides(p, p->best == INQ_NONE ? INQ_NONE : p->groups.at[p->best].member);
    return inq_levels_step(p->sorted.at, p->sorted.size, p->ends[0], p->ends[1]);
}
