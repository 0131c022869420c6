/* A pass proposes the similar pairs, and then all that were ever asked, since their groups or odds
 * may have changed. After those it may look beyond the text. Random pairs then show whether the
 * text misses matches, and each match among them earns more. If they find a noticeable share of all
 * matches, a survey compares every two groups. */
#include "linkage/proposals.h"

#include "linkage/tuning.h"

#include <math.h>

bool inq_linker_is_blind(const inq_linker *linker)
{
    const inq_match_model *model = &linker->model;
    const double by_chance = model->errors.wrong ? inq_linkage_tuning.chance_matches : 0;
    return linker->options->exhaustive || linker->has_failed_audit ||
           model->blind.matches >
               by_chance + inq_linkage_tuning.missed_share * model->suggested.matches;
}

double inq_linker_probes_left(const inq_linker *linker)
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

bool inq_linker_needs_survey(const inq_linker *linker)
{
    const double groups = linker->groups.sets.count;
    return inq_linker_is_blind(linker) ||
           inq_linker_probes_left(linker) >=
               fmin(2.0 * linker->judge.size, groups * (groups - 1) / 2);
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

/* Most similar pairs are passed over at once, so a long list would mostly wait for memory. */
INQ_PREFETCHER prefetch_groups(const inq_linker *linker, size_t next)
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

bool inq_merge_proposals_next(inq_merge_proposals *proposals, inq_similar_pair *proposal)
{
    const inq_linker *linker = proposals->linker;
    if (proposals->similar < linker->neighbours.pairs.size) {
        *proposal = linker->neighbours.pairs.at[proposals->similar++];
        prefetch_groups(linker, proposals->similar);
    } else if (proposals->answered > 0) {
        const inq_judgement *next = &linker->judge.judgements.at[--proposals->answered];
        *proposal = (inq_similar_pair){{next->pair[0], next->pair[1]}, next->features.similarity};
    } else {
        return proposals->looks_beyond_text && !inq_linker_needs_survey(linker) &&
               inq_linker_probes_left(linker) > 0 && draw_probe(proposals, proposal);
    }
    return true;
}
