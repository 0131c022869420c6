/* A wrong yes can pair a record with a stranger. No cut shows that, and the stranger's answers then
 * drown its own whenever the pair meets the record's true group. So a record that hangs by one yes,
 * and has had another from outside, is compared with that group on its own.
 *
 * The record may not even have had that other yes, if only the stranger was asked. So where an
 * answer goes against a small group, each of its members meets the groups that the others have met.
 */
#include "linkage/move.h"

#include "linkage/tuning.h"

#include <math.h>
#include <string.h>

static bool is_in_small_group(const inq_linker *linker, uint32_t record)
{
    const uint32_t size = inq_record_groups_size(&linker->groups, record);
    return size > 1 && size <= inq_linkage_tuning.small_group;
}

static inq_status queue_check(inq_linker *linker, uint32_t a, uint32_t b,
                              inq_match_features features)
{
    return inq_judge_queue(&linker->judge, (inq_judgement){{a, b}, features, .is_check = true});
}

/* ---- Records that others have answered for ---- */

/* Marks the leader of each small group with a no inside it, or a yes from outside. */
static void mark_contradicted(const inq_linker *linker, bool *is_contradicted)
{
    const uint32_t *leader = linker->groups.sets.leader;
    for (size_t i = 0; i < linker->judge.judgements.size; i++) {
        const inq_judgement *judgement = &linker->judge.judgements.at[i];
        const uint32_t *pair = judgement->pair;
        const bool is_inside = leader[pair[0]] == leader[pair[1]];
        if (judgement->judged == (is_inside ? INQ_JUDGED_DIFFERENT : INQ_JUDGED_SAME))
            for (int end = 0; end < 2; end++)
                is_contradicted[leader[pair[end]]] |= is_in_small_group(linker, pair[end]);
    }
}

/* Has each loosely held mate of `member` meet the group of `other`. */
static inq_status introduce_mates(inq_linker *linker, uint32_t member, uint32_t other,
                                  inq_match_features features)
{
    const uint32_t *next = linker->groups.sets.next;
    for (uint32_t mate = next[member]; mate != member; mate = next[mate])
        if (inq_linker_affinity(linker, mate, mate).votes.yes == 1 &&
            !inq_linker_affinity(linker, mate, other).has_met)
            INQ_TRY(queue_check(linker, mate, other, features));
    return INQ_OK;
}

/* Each question risks a false yes, so only a no that goes against the text is followed up. */
static inq_status ask_for_themselves(inq_linker *linker)
{
    const uint32_t *leader = linker->groups.sets.leader;
    INQ_AUTO bool *is_contradicted = NULL;
    INQ_TRY(INQ_NEW(is_contradicted, linker->judge.size));
    mark_contradicted(linker, is_contradicted);
    for (size_t i = 0, size = linker->judge.judgements.size; i < size; i++) {
        const inq_judgement no = linker->judge.judgements.at[i];
        if (no.judged != INQ_JUDGED_DIFFERENT || leader[no.pair[0]] == leader[no.pair[1]])
            continue;
        for (int end = 0; end < 2; end++)
            if (is_contradicted[leader[no.pair[end]]] &&
                inq_match_prior(&linker->model, &no.features) > 0)
                INQ_TRY(introduce_mates(linker, no.pair[end], no.pair[!end], no.features));
    }
    return INQ_OK;
}

/* ---- Moves ---- */

static double log_odds_of_pair(const inq_linker *linker, const inq_judgement *yes)
{
    return inq_match_prior(&linker->model, &yes->features) + linker->model.seen.yes;
}

/* In a chain of three answers of yes, the middle one may have paired two strangers. Neither gains
 * by moving alone, so each joins its lone record at once. */
static void exchange_mates(const inq_linker *linker, uint32_t record, uint32_t yes, bool *is_busy,
                           uint32_t *homes)
{
    const inq_judge *judge = &linker->judge;
    const uint32_t mate = linker->groups.sets.next[record];
    const uint32_t lone = inq_judge_other(judge, yes, record);
    const double gain = log_odds_of_pair(linker, &judge->judgements.at[yes]);
    const double loss = log_odds_of_pair(linker, inq_judge_find(judge, record, mate));
    for (uint32_t second = judge->latest_yes[mate]; gain > 0 && second != INQ_NONE;
         second = inq_judge_next_yes(judge, second, mate)) {
        const uint32_t other = inq_judge_other(judge, second, mate);
        if (other == lone || inq_record_groups_size(&linker->groups, other) > 1 || is_busy[other] ||
            log_odds_of_pair(linker, &judge->judgements.at[second]) <= fmax(loss - gain, 0))
            continue;
        homes[record] = lone;
        homes[mate] = other;
        is_busy[lone] = is_busy[other] = is_busy[linker->groups.sets.leader[record]] = true;
        return;
    }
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
    const inq_affinity own = inq_linker_affinity(linker, record, record);
    if (own.votes.yes > 1)
        return INQ_OK;
    const inq_affinity rival = inq_linker_affinity(linker, record, other);
    if (rival.lead > own.lead && (rival.lead > 1 || rival.unasked == INQ_NONE)) {
        homes[record] = leader[other];
        is_busy[leader[other]] = is_busy[leader[record]] = true;
    } else if (rival.lead >= 0 && rival.unasked != INQ_NONE &&
               rival.votes.unsure < inq_linkage_tuning.most_unsure) {
        return queue_check(linker, record, rival.unasked,
                           linker->judge.judgements.at[yes].features);
    } else if (own.lead == 1 && inq_record_groups_size(&linker->groups, record) == 2 &&
               inq_record_groups_size(&linker->groups, other) == 1) {
        exchange_mates(linker, record, yes, is_busy, homes);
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
        if (!is_in_small_group(linker, record))
            continue;
        for (uint32_t yes = judge->latest_yes[record]; yes != INQ_NONE;
             yes = inq_judge_next_yes(judge, yes, record))
            INQ_TRY(consider(linker, record, yes, is_busy, homes));
    }
    const bool has_moved = memcmp(homes, leader, judge->size * sizeof *homes) != 0;
    if (!has_moved && !inq_judge_queued(judge))
        INQ_TRY(ask_for_themselves(linker));
    *is_done = !has_moved && !inq_judge_queued(judge);
    INQ_TRY(regroup(linker, homes, firsts));
    return inq_judge_ask(judge);
}

inq_status inq_linker_move(inq_linker *linker)
{
    for (bool is_done = linker->plan->reliable; !is_done;)
        INQ_TRY(move_once(linker, &is_done));
    return INQ_OK;
}
