/* The decisions to join or part two groups that a person should look at. Besides those with a fair
 * chance of error, these are the ones that rest on the model alone, however sure it is: a decision
 * that the answers do not favour, and a single yes that the text does not bear out. */
#include "linkage/doubts.h"

#include "linkage/cuts.h"
#include "linkage/tuning.h"

#include <math.h>
#include <stdlib.h>

/* Of a match between the two sets of records that a judgement stands for. */
static double chance_of(const inq_linker *linker, uint32_t number, inq_pair_votes votes)
{
    const inq_judgement *judgement = &linker->judge.judgements.at[number];
    if (linker->is_sampled)
        return judgement->chance;
    return inq_match_chance(inq_match_prior(&linker->model, &judgement->features) +
                            inq_match_evidence(linker->model.expected, votes));
}

static inq_status add_doubt(const inq_judgement *judgement, double chance, inq_linkage *linkage)
{
    return INQ_PUSH(linkage->doubts,
                    (inq_linkage_doubt){judgement->pair[0], judgement->pair[1], chance});
}

/* In a group of three, a record's two answers agree only as far as the other two are a pair. The
 * posterior knows that, and the model does not. */
static inq_status list_doubts_within(const inq_linker *linker, inq_linkage *linkage)
{
    INQ_AUTO inq_group_cuts list = {0};
    INQ_AUTO bool *is_alike = NULL;
    INQ_TRY(inq_linker_list_cuts(linker, NULL, &list));
    INQ_TRY(INQ_NEW(is_alike, linker->judge.size));
    inq_linker_mark_alike(linker, is_alike);
    const inq_group_cut *cuts = list.at;
    for (uint32_t place = 0; place < linker->judge.size; place++) {
        const inq_group_cut *cut = &cuts[place];
        if (cut->parent == INQ_NONE)
            continue;
        const uint32_t leader = linker->groups.sets.leader[cut->record];
        double chance = chance_of(linker, cut->judgement, cut->votes);
        if (linker->groups.sets.size[leader] == 3 && !linker->is_sampled) {
            const uint32_t other = cuts[place == cut->parent + 1 ? place + 1 : place - 1].judgement;
            const double both = chance * chance_of(linker, other, (inq_pair_votes){1});
            chance = both / (both + 1 - chance);
        }
        const bool is_checked = cut->votes.yes > 1 || is_alike[leader] || linker->plan->reliable;
        if (!is_checked || cut->votes.yes <= cut->votes.no ||
            1 - chance >= inq_linkage_tuning.doubt)
            INQ_TRY(add_doubt(&linker->judge.judgements.at[cut->judgement], chance, linkage));
    }
    return INQ_OK;
}

/* The model knows two groups by the first question about them, and the posterior by each yes. Also
 * counts the groups compared. */
static inq_status list_doubts_between(inq_linker *linker, inq_linkage *linkage)
{
    const inq_union_find *sets = &linker->groups.sets;
    INQ_TRY(inq_record_groups_recount(&linker->groups, &linker->judge));
    linkage->is_exhaustive = inq_record_groups_unmet(&linker->groups) == 0;
    for (uint32_t i = 0; i < linker->judge.judgements.size; i++) {
        const inq_judgement *judgement = &linker->judge.judgements.at[i];
        const uint32_t a = judgement->pair[0], b = judgement->pair[1];
        if (sets->leader[a] == sets->leader[b] || judgement->judged == INQ_JUDGED_NOT_YET)
            continue;
        inq_group_link *link = inq_record_groups_find(&linker->groups, a, b);
        if (link->is_settled)
            continue;
        const double chance = chance_of(linker, i, link->votes);
        const inq_pair_votes votes = link->votes;
        const bool is_favoured = linker->is_sampled ? votes.no > votes.yes : votes.no >= votes.yes;
        const bool is_doubtful = chance >= inq_linkage_tuning.doubt ||
                                 (!is_favoured && judgement->judged == INQ_JUDGED_SAME);
        link->is_settled = is_doubtful || (is_favoured && !linker->is_sampled);
        if (is_doubtful)
            INQ_TRY(add_doubt(judgement, chance, linkage));
    }
    return INQ_OK;
}

/* The largest clique that false answers of yes are expected to form, among the records of groups
 * that are no larger. A true group of that size looks no different. */
static uint32_t find_chance_size(const inq_linker *linker)
{
    uint32_t largest = 0;
    for (uint32_t size = 3; size <= inq_linkage_tuning.large_group; size++) {
        uint32_t records = 0;
        for (uint32_t record = 0; record < linker->judge.size; record++)
            records += inq_record_groups_size(&linker->groups, record) <= size;
        double cliques = exp(-linker->model.seen.yes * size * (size - 1) / 2);
        for (uint32_t i = 0; i < size; i++)
            cliques *= fmax((double)records - i, 0) / (i + 1);
        largest = cliques >= 1 ? size : largest;
    }
    return largest;
}

/* The pairs that the text did not suggest are a sample of those that were never asked. Their
 * matches are a Poisson count, whose mean is below m + 2 sqrt(m) + 3 with a confidence of 95%. */
static void bound_missed(const inq_linker *linker, inq_linkage *linkage)
{
    const inq_match_model *model = &linker->model;
    const double loners = model->loners, found = model->blind.matches;
    const double unasked = loners * (model->groups - (loners + 1) / 2) - model->blind.asked;
    const double rate = (found + 2 * sqrt(found) + 3) / (model->blind.asked + 1);
    linkage->loners = linkage->most_missed = model->loners;
    linkage->is_yes_weak = model->seen.yes < log(model->groups);
    if (!linkage->is_yes_weak)
        linkage->most_missed = (uint32_t)fmin(ceil(rate * fmax(unasked, 1)), loners);
}

static int compare_doubts(const void *left, const void *right)
{
    const inq_linkage_doubt *a = left, *b = right;
    const double x = fabs(a->chance - 0.5), y = fabs(b->chance - 0.5);
    return x != y                 ? INQ_ORDER(x, y)
           : a->first != b->first ? INQ_ORDER(a->first, b->first)
                                  : INQ_ORDER(a->second, b->second);
}

inq_status inq_linker_list_doubts(inq_linker *linker, inq_linkage *linkage)
{
    INQ_TRY(list_doubts_within(linker, linkage));
    INQ_TRY(list_doubts_between(linker, linkage));
    linkage->is_past_text = linker->is_past_text;
    bound_missed(linker, linkage);
    linkage->chance_size = linker->is_sampled ? find_chance_size(linker) : 0;
    if (linkage->doubts.size)
        qsort(linkage->doubts.at, linkage->doubts.size, sizeof *linkage->doubts.at, compare_doubts);
    return INQ_OK;
}
