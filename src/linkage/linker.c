#include "linkage/linker.h"

#include "linkage/tuning.h"

inq_affinity inq_linker_affinity(const inq_linker *linker, uint32_t record, uint32_t member)
{
    inq_affinity a = {.unasked = INQ_NONE};
    for (uint32_t left = inq_record_groups_size(&linker->groups, member); left > 0; left--) {
        const inq_judgement *judgement = inq_judge_find(&linker->judge, record, member);
        a.has_met |= judgement != NULL;
        if (judgement)
            inq_pair_votes_add(&a.votes, inq_judgement_votes(judgement));
        else if (member != record)
            a.unasked = member;
        member = linker->groups.sets.next[member];
    }
    a.lead = (int64_t)a.votes.yes - a.votes.no;
    return a;
}

uint32_t inq_linker_random_member(inq_linker *linker, uint32_t record)
{
    const uint32_t reach = INQ_MIN(inq_record_groups_size(&linker->groups, record), 64);
    for (uint32_t steps = inq_random_below(&linker->random, reach); steps > 0; steps--)
        record = linker->groups.sets.next[record];
    return record;
}

size_t inq_linker_batch(const inq_linker *linker, size_t answers)
{
    return INQ_MAX(inq_queries_round(&linker->judge.queries),
                   (size_t)(inq_linkage_tuning.batch_share * (double)answers));
}

inq_status inq_linker_queue_across(inq_linker *linker, inq_judgement judgement)
{
    const uint32_t *next = linker->groups.sets.next, a = judgement.pair[0], b = judgement.pair[1];
    uint32_t *pair = judgement.pair;
    while (inq_judge_find(&linker->judge, pair[0], pair[1])) {
        pair[0] = next[pair[0]];
        pair[1] = pair[0] == a ? next[pair[1]] : pair[1];
        if (pair[0] == a && pair[1] == b)
            return INQ_OK;
    }
    return inq_judge_queue(&linker->judge, judgement);
}

void inq_linker_mark_alike(const inq_linker *linker, bool *is_alike)
{
    const inq_similar_pair *pairs = linker->neighbours.pairs.at;
    const size_t size = linker->neighbours.pairs.size;
    const uint32_t *leader = linker->groups.sets.leader;
    size_t telling = 0, matches = 0;
    for (size_t i = 0; i < size && pairs[i].similarity >= inq_linkage_tuning.least_likeness; i++) {
        matches += leader[pairs[i].pair[0]] == leader[pairs[i].pair[1]];
        if (2 * matches > i + 1 && (i + 1 == size || pairs[i + 1].similarity < pairs[i].similarity))
            telling = i + 1;
    }
    for (size_t i = 0; i < telling; i++)
        is_alike[leader[pairs[i].pair[0]]] |= leader[pairs[i].pair[0]] == leader[pairs[i].pair[1]];
}
