#include "linkage/groups.h"

#include <string.h>

inq_status inq_record_groups_init(inq_record_groups *groups, uint32_t size)
{
    *groups = (inq_record_groups){0};
    INQ_TRY(inq_union_find_init(&groups->sets, size));
    INQ_TRY(INQ_NEW(groups->latest_link, size));
    return INQ_NEW(groups->ranks, size);
}

void inq_record_groups_clear(inq_record_groups *groups)
{
    inq_union_find_clear(&groups->sets);
    inq_table_clear(&groups->leaders);
    INQ_FREE(groups->links.at, groups->latest_link, groups->ranks);
}

inq_group_link *inq_record_groups_find(const inq_record_groups *groups, uint32_t a, uint32_t b)
{
    const uint32_t *leader = groups->sets.leader;
    const uint32_t key[] = {INQ_MIN(leader[a], leader[b]), INQ_MAX(leader[a], leader[b])};
    const uint32_t number = inq_table_find(&groups->leaders, key, sizeof key);
    return number == INQ_NONE ? NULL : &groups->links.at[number];
}

inq_status inq_record_groups_link(inq_record_groups *groups, uint32_t a, uint32_t b,
                                  inq_group_link **link)
{
    const uint32_t *leader = groups->sets.leader;
    const uint32_t key[] = {INQ_MIN(leader[a], leader[b]), INQ_MAX(leader[a], leader[b])};
    uint32_t number, *latest = groups->latest_link;
    INQ_TRY(inq_table_add(&groups->leaders, key, sizeof key, &number));
    if (number == groups->links.size) {
        INQ_TRY(INQ_PUSH(groups->links, (inq_group_link){{latest[key[0]], latest[key[1]]}}));
        latest[key[0]] = latest[key[1]] = number;
    }
    *link = &groups->links.at[number];
    return INQ_OK;
}

inq_status inq_record_groups_count(inq_record_groups *groups, const inq_judge *judge)
{
    for (; groups->counted < judge->judgements.size; groups->counted++) {
        const inq_judgement *judgement = &judge->judgements.at[groups->counted];
        const uint32_t a = judgement->pair[0], b = judgement->pair[1];
        if (groups->sets.leader[a] == groups->sets.leader[b])
            continue;
        inq_group_link *link;
        INQ_TRY(inq_record_groups_link(groups, a, b, &link));
        inq_pair_votes_add(&link->votes, inq_judgement_votes(judgement));
    }
    return INQ_OK;
}

inq_status inq_record_groups_recount(inq_record_groups *groups, const inq_judge *judge)
{
    inq_table_clear(&groups->leaders);
    groups->links.size = groups->counted = 0;
    memset(groups->latest_link, 0xff, judge->size * sizeof *groups->latest_link);
    memset(groups->ranks, 0, judge->size * sizeof *groups->ranks);
    return inq_record_groups_count(groups, judge);
}

/* The smaller group hands its links over, so a link moves at most log n times. */
inq_status inq_record_groups_join(inq_record_groups *groups, uint32_t a, uint32_t b)
{
    const uint32_t *leader = groups->sets.leader, former[] = {leader[a], leader[b]};
    inq_union_find_join(&groups->sets, a, b);
    const uint32_t kept = leader[a], gone = former[former[0] == kept];
    groups->ranks[kept] = INQ_MAX(groups->ranks[kept], groups->ranks[gone]);
    for (uint32_t number = groups->latest_link[gone]; number != INQ_NONE;) {
        const uint32_t *key = inq_table_key(&groups->leaders, number, NULL);
        const uint32_t other = key[key[0] == gone];
        const inq_group_link old = groups->links.at[number];
        number = old.next[key[1] == gone];
        if (other == kept || leader[other] != other)
            continue;
        inq_group_link *link;
        INQ_TRY(inq_record_groups_link(groups, kept, other, &link));
        inq_pair_votes_add(&link->votes, old.votes);
        link->is_settled |= old.is_settled;
    }
    return INQ_OK;
}

uint64_t inq_record_groups_unmet(const inq_record_groups *groups)
{
    uint64_t unmet = (uint64_t)groups->sets.count * (groups->sets.count - 1) / 2;
    for (size_t i = 0; i < groups->links.size; i++)
        unmet -= inq_pair_votes_total(groups->links.at[i].votes) > 0;
    return unmet;
}

uint32_t inq_record_groups_loners(const inq_record_groups *groups, uint32_t records)
{
    uint32_t loners = 0;
    for (uint32_t record = 0; record < records; record++)
        loners += inq_record_groups_size(groups, record) == 1;
    return loners;
}
