/* A wrong yes can pair a record with a stranger. No cut shows that, and the stranger's answers then
 * drown its own whenever the pair meets the record's true group. So a record that hangs by one yes,
 * and has had another from outside, is compared with that group on its own. Where all pairs are
 * compared, false answers also form triangles, so the same goes for a record that hangs by two. */
#include "linkage/move.h"

#include "linkage/proposals.h"
#include "linkage/tuning.h"

#include <string.h>

/* A record's answers about the other members of a group. */
typedef struct {
    inq_pair_votes votes;
    int64_t lead;     /* of yes over no */
    uint32_t unasked; /* a member, or INQ_NONE */
} affinity;

static affinity affinity_of(const inq_linker *linker, uint32_t record, uint32_t member)
{
    affinity a = {.unasked = INQ_NONE};
    for (uint32_t left = inq_record_groups_size(&linker->groups, member); left > 0; left--) {
        const inq_judgement *judgement = inq_judge_find(&linker->judge, record, member);
        if (judgement)
            inq_pair_votes_add(&a.votes, inq_judgement_votes(judgement));
        else if (member != record)
            a.unasked = member;
        member = linker->groups.sets.next[member];
    }
    a.lead = (int64_t)a.votes.yes - a.votes.no;
    return a;
}

/* `homes` labels each record with the group where it is to be. A group takes part in one move
 * at a time, so that answers of yes still hold it together. */
static inq_status consider(inq_linker *linker, uint32_t record, uint32_t yes, bool *is_busy,
                           uint32_t *homes)
{
    const uint32_t *leader = linker->groups.sets.leader;
    const uint32_t other = inq_judge_other(&linker->judge, yes, record);
    if (leader[other] == leader[record] || is_busy[leader[other]] || is_busy[leader[record]])
        return INQ_OK;
    const affinity own = affinity_of(linker, record, record);
    if (own.votes.yes > (inq_linker_is_blind(linker) ? 2 : 1))
        return INQ_OK;
    const affinity rival = affinity_of(linker, record, other);
    if (rival.lead > own.lead && (rival.lead > 1 || rival.unasked == INQ_NONE)) {
        homes[record] = leader[other];
        is_busy[leader[other]] = is_busy[leader[record]] = true;
    } else if (rival.lead >= 0 && rival.unasked != INQ_NONE &&
               rival.votes.unsure < inq_linkage_tuning.most_unsure) {
        const inq_match_features features = linker->judge.judgements.at[yes].features;
        return inq_judge_queue(
            &linker->judge, (inq_judgement){{record, rival.unasked}, features, .is_check = true});
    }
    return INQ_OK;
}

/* `firsts` is scratch space. */
static inq_status regroup(inq_linker *linker, const uint32_t *homes, uint32_t *firsts)
{
    inq_union_find *sets = &linker->groups.sets;
    inq_union_find_clear(sets);
    INQ_TRY(inq_union_find_init(sets, linker->judge.size));
    memset(firsts, 0xff, linker->judge.size * sizeof *firsts);
    for (uint32_t record = 0; record < linker->judge.size; record++) {
        firsts[homes[record]] = INQ_MIN(firsts[homes[record]], record);
        inq_union_find_join(sets, firsts[homes[record]], record);
    }
    return INQ_OK;
}

static inq_status move_once(inq_linker *linker, bool *is_done)
{
    inq_judge *judge = &linker->judge;
    const uint32_t *leader = linker->groups.sets.leader;
    INQ_AUTO bool *is_busy = NULL;
    INQ_AUTO uint32_t *homes = NULL, *firsts = NULL;
    INQ_TRY(INQ_NEW(is_busy, judge->size));
    INQ_TRY(INQ_NEW(firsts, judge->size));
    INQ_TRY(INQ_CLONE(homes, leader, judge->size));
    for (uint32_t record = 0; record < judge->size; record++) {
        const uint32_t size = inq_record_groups_size(&linker->groups, record);
        if (size == 1 || size > inq_linkage_tuning.small_group)
            continue;
        for (uint32_t yes = judge->latest_yes[record]; yes != INQ_NONE;
             yes = inq_judge_next_yes(judge, yes, record))
            INQ_TRY(consider(linker, record, yes, is_busy, homes));
    }
    *is_done = !inq_judge_queued(judge) && memcmp(homes, leader, judge->size * sizeof *homes) == 0;
    INQ_TRY(regroup(linker, homes, firsts));
    return inq_judge_ask(judge);
}

inq_status inq_linker_move(inq_linker *linker)
{
    for (bool is_done = linker->plan->reliable; !is_done;)
        INQ_TRY(move_once(linker, &is_done));
    return INQ_OK;
}
