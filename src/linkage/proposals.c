/* A pass proposes the similar pairs, and then all that were ever asked, since their groups or odds
 * may have changed. After those it may look beyond the text. Random pairs then show whether the
 * text misses matches, and each match among them earns more. If they find a noticeable share of all
 * matches, a sweep compares every two groups. */
#include "linkage/proposals.h"

#include "linkage/tuning.h"

#include <math.h>
#include <stdlib.h>

bool inq_linker_is_blind(const inq_linker *linker)
{
    const inq_match_model *model = &linker->model;
    const double by_chance = model->errors.wrong ? inq_linkage_tuning.chance_matches : 0;
    return linker->options->exhaustive ||
           model->blind.matches >
               by_chance + inq_linkage_tuning.missed_share * model->suggested.matches;
}

/* The random pairs that are still to be asked. */
static double probes_left(const inq_linker *linker)
{
    const inq_match_model *model = &linker->model;
    const double size = linker->judge.size;
    const double cost_by_text =
        model->suggested.matches > 0 ? model->suggested.asked / model->suggested.matches : INFINITY;
    const double if_useless =
        fmin(inq_linkage_tuning.probe_matches * cost_by_text,
             inq_linkage_tuning.most_probes * fmax(size, inq_linkage_tuning.short_list));
    const double if_partly_useless = fmin(inq_linkage_tuning.probes_per_loner * model->loners,
                                          inq_linkage_tuning.probe_share * size) *
                                     fmin(1, model->mates / inq_linkage_tuning.large_group);
    const double earned = 1 + inq_linkage_tuning.earned_probes * model->blind.matches;
    const double since_fit = (double)(linker->judge.judgements.size - model->fitted);
    return (if_useless + if_partly_useless) * earned - model->blind.asked - since_fit;
}

static bool are_compared(const inq_linker *linker, uint32_t a, uint32_t b)
{
    if (linker->groups.sets.leader[a] == linker->groups.sets.leader[b])
        return true;
    const inq_group_link *link = inq_record_groups_find(&linker->groups, a, b);
    return link && inq_pair_votes_total(link->votes) > 0;
}

/* What the text misses is most likely a small group that belongs to a large one. So one end is any
 * group, and the other any record. */
static bool draw_probe(inq_merge_proposals *p, inq_similar_pair *proposal)
{
    inq_linker *linker = p->linker;
    const uint32_t size = linker->judge.size;
    const uint64_t most_draws = 1000 * (uint64_t)size; /* in case few pairs are left */
    while (p->draws++ < most_draws) {
        const uint32_t a = inq_random_below(&linker->random, size);
        const uint32_t b = inq_random_below(&linker->random, size);
        if (linker->groups.sets.leader[a] == a && !are_compared(linker, a, b)) {
            *proposal = (inq_similar_pair){{a, b}};
            return true;
        }
    }
    return false;
}

static int compare_groups(const void *left, const void *right, void *sizes)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right, *size = sizes;
    return size[a] != size[b] ? INQ_ORDER(size[b], size[a]) : INQ_ORDER(a, b);
}

static inq_status begin_sweep(inq_merge_proposals *p)
{
    const inq_union_find *sets = &p->linker->groups.sets;
    INQ_TRY(INQ_NEW(p->sweep, sets->count));
    for (uint32_t record = 0; record < p->linker->judge.size; record++)
        if (sets->leader[record] == record)
            p->sweep[p->sweep_size++] = record;
    inq_indices_sort_by(p->sweep, p->sweep_size, compare_groups, sets->size);
    return INQ_OK;
}

/* Each group in turn meets all smaller ones. Those that it takes in need meet no other. This is
 * also the better way to spend many probes, since the answers of yes about one record close
 * triangles. */
static bool advance_sweep(inq_merge_proposals *p, inq_similar_pair *proposal)
{
    for (; p->pivot < p->sweep_size; p->partner = ++p->pivot) {
        while (p->partner + 1 < p->sweep_size) {
            *proposal = (inq_similar_pair){{p->sweep[p->pivot], p->sweep[++p->partner]}};
            if (!are_compared(p->linker, proposal->pair[0], proposal->pair[1]))
                return true;
        }
    }
    return false;
}

static inq_status look_beyond_text(inq_merge_proposals *p, inq_similar_pair *proposal, bool *found)
{
    const double groups = p->linker->groups.sets.count, probes = probes_left(p->linker);
    if (inq_linker_is_blind(p->linker) ||
        probes >= fmin(2.0 * p->linker->judge.size, groups * (groups - 1) / 2)) {
        if (!p->sweep)
            INQ_TRY(begin_sweep(p));
        *found = advance_sweep(p, proposal);
    } else {
        *found = probes > 0 && draw_probe(p, proposal);
    }
    return INQ_OK;
}

/* Most similar pairs are passed over at once, so a long list would mostly wait for memory. */
static void prefetch_groups(const inq_linker *linker, size_t next)
{
    const size_t ahead = 8;
    if (next + 2 * ahead >= linker->neighbours.pairs.size)
        return;
    const inq_record_groups *groups = &linker->groups;
    const inq_similar_pair *soon = &linker->neighbours.pairs.at[next + ahead];
    for (int end = 0; end < 2; end++) {
        const uint32_t leader = groups->sets.leader[soon->pair[end]];
        __builtin_prefetch(&groups->sets.leader[soon[ahead].pair[end]]);
        __builtin_prefetch(&groups->sets.size[leader]);
        __builtin_prefetch(&groups->ranks[leader]);
    }
}

inq_status inq_merge_proposals_next(inq_merge_proposals *proposals, inq_similar_pair *proposal,
                                    bool *found)
{
    const inq_linker *linker = proposals->linker;
    *found = true;
    if (proposals->similar < linker->neighbours.pairs.size) {
        *proposal = linker->neighbours.pairs.at[proposals->similar++];
        prefetch_groups(linker, proposals->similar);
    } else if (proposals->answered > 0) {
        const inq_judgement *next = &linker->judge.judgements.at[--proposals->answered];
        *proposal = (inq_similar_pair){{next->pair[0], next->pair[1]}, next->features.similarity};
    } else if (proposals->looks_beyond_text) {
        return look_beyond_text(proposals, proposal, found);
    } else {
        *found = false;
    }
    return INQ_OK;
}
