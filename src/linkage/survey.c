/* Each group in turn, the largest first, meets all smaller ones. Those that it takes in need meet
 * no other. Two groups are asked about until yes or no leads by enough.
 *
 * Among all pairs, false answers of yes may far outnumber the true ones, and a group that rests on
 * one would answer for records that are not its own. So new groups come only from the posterior,
 * and are formed anew from time to time. To let it find them early, the lone records that have said
 * yes to the same one are compared before any others. */
#include "linkage/survey.h"

#include "linkage/posterior.h"
#include "linkage/proposals.h"
#include "linkage/review.h"
#include "linkage/tuning.h"

#include <math.h>

typedef struct {
    inq_linker *linker;
    bool is_text_doubted; /* it has missed matches, or fails to bear out some group */
    bool is_whole;        /* it goes on to the end, even when the probes are spent */
    uint32_t lead;  /* of no over yes that parts two groups; it rises if the text is doubted */
    size_t sampled; /* the judgements at the last sampling */
    size_t room;    /* for questions before the answers are looked at */
    inq_indices leaders, candidates;
} group_survey;

static void group_survey_clear(group_survey *s)
{
    INQ_FREE(s->leaders.at, s->candidates.at);
}

/* The lead of no that wrong answers seldom reach. */
static uint32_t safe_lead(const inq_linker *linker)
{
    if (linker->plan->reliable)
        return 1;
    return (uint32_t)fmax(2, ceil(log(inq_linkage_tuning.firm_odds) / -linker->model.seen.no));
}

static bool is_merger(const inq_linker *linker, inq_pair_votes votes)
{
    return linker->plan->reliable ? votes.yes && !votes.no
                                  : votes.yes > votes.no + safe_lead(linker);
}

static inq_status merge_decided(inq_linker *linker, size_t first)
{
    inq_record_groups *groups = &linker->groups;
    INQ_TRY(inq_record_groups_count(groups, &linker->judge));
    for (size_t i = first; i < linker->judge.judgements.size; i++) {
        const inq_judgement *judgement = &linker->judge.judgements.at[i];
        const uint32_t a = judgement->pair[0], b = judgement->pair[1];
        if (judgement->judged == INQ_JUDGED_SAME &&
            groups->sets.leader[a] != groups->sets.leader[b] &&
            is_merger(linker, inq_record_groups_find(groups, a, b)->votes))
            INQ_TRY(inq_record_groups_join(groups, a, b));
    }
    return INQ_OK;
}

static inq_status regroup(group_survey *s)
{
    inq_linker *linker = s->linker;
    if (linker->is_sampled)
        INQ_TRY(inq_linker_find_firm_groups(linker));
    s->sampled = linker->judge.judgements.size;
    INQ_TRY(inq_record_groups_recount(&linker->groups, &linker->judge));
    INQ_TRY(merge_decided(linker, 0));
    INQ_TRY(inq_linker_review(linker, true));
    return inq_record_groups_recount(&linker->groups, &linker->judge);
}

/* ---- Choosing the questions ---- */

/* Whether its members have said yes to each other, and to no one else. */
static bool is_uncontested(const inq_linker *linker, uint32_t group)
{
    const inq_judge *judge = &linker->judge;
    const inq_union_find *sets = &linker->groups.sets;
    for (uint32_t left = sets->size[group], member = group; left > 0; left--) {
        uint32_t mates = 0;
        for (uint32_t yes = judge->latest_yes[member]; yes != INQ_NONE;
             yes = inq_judge_next_yes(judge, yes, member), mates++)
            if (sets->leader[inq_judge_other(judge, yes, member)] != group)
                return false;
        if (mates + 1 < sets->size[group])
            return false;
        member = sets->next[member];
    }
    return true;
}

/* A small group may be wrong, so no must lead in its members' own answers about the other group. If
 * one yes has taken two records from their groups, either would show it, so a pair starts with just
 * its leader. Gives a member that needs a question, or INQ_NONE. */
static uint32_t find_unsure_member(const group_survey *s, uint32_t group, uint32_t other)
{
    const uint32_t size = s->linker->groups.sets.size[group];
    if (size == 1 || size > inq_linkage_tuning.small_group || s->linker->plan->reliable)
        return INQ_NONE;
    const bool needs_all = size <= s->lead || !is_uncontested(s->linker, group);
    if (!needs_all && size > 2)
        return INQ_NONE;
    for (uint32_t left = needs_all ? size : 1; left > 0; left--) {
        const inq_affinity affinity = inq_linker_affinity(s->linker, group, other);
        if (affinity.lead >= 0 && affinity.unasked != INQ_NONE)
            return group;
        group = s->linker->groups.sets.next[group];
    }
    return INQ_NONE;
}

/* Queues a question about two groups, by their leaders, if they need one. */
static inq_status meet(group_survey *s, uint32_t larger, uint32_t smaller, bool may_probe)
{
    inq_linker *linker = s->linker;
    const inq_group_link *link = inq_record_groups_find(&linker->groups, larger, smaller);
    const inq_pair_votes votes = link ? link->votes : (inq_pair_votes){0};
    const uint32_t *size = linker->groups.sets.size;
    if (!(may_probe || votes.yes) || (linker->plan->reliable && votes.no) ||
        inq_match_is_exhausted(votes, (uint64_t)size[larger] * size[smaller]))
        return INQ_OK;
    const uint32_t a = find_unsure_member(s, larger, smaller);
    const uint32_t b = find_unsure_member(s, smaller, larger);
    if (votes.no >= votes.yes + s->lead && a == INQ_NONE && b == INQ_NONE)
        return INQ_OK;
    inq_judgement judgement = {
        .features = {.larger = size[larger], .smaller = size[smaller]},
        .is_first = !link,
        .is_check = size[larger] > 1,
    };
    /* The second record is kept, if it has any pair left. */
    const bool keeps_a = a != INQ_NONE;
    judgement.pair[keeps_a] = a != INQ_NONE ? a : inq_linker_random_member(linker, larger);
    judgement.pair[!keeps_a] = b != INQ_NONE ? b : inq_linker_random_member(linker, smaller);
    return inq_linker_queue_across(linker, judgement);
}

static bool has_room(const group_survey *s)
{
    return inq_judge_queued(&s->linker->judge) < s->room;
}

/* Queues a question about two records on their own, unless it has been. */
static inq_status queue_check(inq_judge *judge, uint32_t a, uint32_t b, bool is_first)
{
    const inq_judgement check = {
        .pair = {a, b},
        .features = {.larger = 1, .smaller = 1},
        .is_first = is_first,
        .is_check = true,
    };
    return inq_judge_find(judge, a, b) ? INQ_OK : inq_judge_queue(judge, check);
}

/* Compares the lone records that have said yes to this one. */
static inq_status close_triangles(group_survey *s, uint32_t record)
{
    inq_judge *judge = &s->linker->judge;
    s->candidates.size = 0;
    for (uint32_t yes = judge->latest_yes[record]; yes != INQ_NONE;
         yes = inq_judge_next_yes(judge, yes, record)) {
        const uint32_t other = inq_judge_other(judge, yes, record);
        if (inq_record_groups_size(&s->linker->groups, other) == 1)
            INQ_TRY(INQ_PUSH(s->candidates, other));
    }
    for (size_t i = 0; i < s->candidates.size && has_room(s); i++)
        for (size_t j = i + 1; j < s->candidates.size; j++)
            INQ_TRY(queue_check(judge, s->candidates.at[i], s->candidates.at[j], true));
    return INQ_OK;
}

static int compare_groups(const void *left, const void *right, void *sizes)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right, *size = sizes;
    return size[a] != size[b] ? INQ_ORDER(size[b], size[a]) : INQ_ORDER(a, b);
}

/* With the largest group first. */
static inq_status list_leaders(group_survey *s)
{
    const inq_union_find *sets = &s->linker->groups.sets;
    s->leaders.size = 0;
    for (uint32_t record = 0; record < s->linker->judge.size; record++)
        if (sets->leader[record] == record)
            INQ_TRY(INQ_PUSH(s->leaders, record));
    inq_indices_sort_by(s->leaders.at, s->leaders.size, compare_groups, sets->size);
    return INQ_OK;
}

static bool may_go_on(const group_survey *s)
{
    return s->is_whole || inq_linker_is_blind(s->linker) || inq_linker_probes_left(s->linker) > 0;
}

static inq_status queue_questions(group_survey *s)
{
    inq_linker *linker = s->linker;
    const inq_union_find *sets = &linker->groups.sets;
    const inq_indices *leaders = &s->leaders;
    INQ_TRY(list_leaders(s));
    s->room = inq_linker_batch(linker, s->sampled);
    for (size_t i = 0; i < leaders->size && has_room(s); i++) {
        const uint32_t pivot = leaders->at[i];
        const bool may_probe = may_go_on(s);
        if (sets->size[pivot] == 1 && !may_probe)
            break;
        for (size_t j = i + 1; j < leaders->size; j++)
            INQ_TRY(meet(s, pivot, leaders->at[j], may_probe));
        if (sets->size[pivot] == 1 && !linker->plan->reliable)
            INQ_TRY(close_triangles(s, pivot));
    }
    return INQ_OK;
}

/* ---- The stages ---- */

/* Asks until no two groups need a question. */
static inq_status compare_all(group_survey *s)
{
    inq_judge *judge = &s->linker->judge;
    for (;;) {
        const size_t asked = judge->judgements.size;
        INQ_TRY(queue_questions(s));
        const bool is_idle = inq_judge_queued(judge) == 0;
        if (is_idle && asked == s->sampled)
            return INQ_OK;
        const inq_status status = is_idle ? INQ_OK : inq_judge_ask(judge);
        INQ_TRY(merge_decided(s->linker, asked));
        INQ_TRY(status);
        if (is_idle || (double)asked > inq_linkage_tuning.refit_growth * (double)s->sampled)
            INQ_TRY(regroup(s));
    }
}

/* Where the text fails to bear out some group, comparing all groups is worth doubling the cost. */
static inq_status assess_text(group_survey *s)
{
    inq_linker *linker = s->linker;
    const inq_union_find *sets = &linker->groups.sets;
    INQ_AUTO bool *is_alike = NULL;
    INQ_TRY(INQ_NEW(is_alike, linker->judge.size));
    inq_linker_mark_alike(linker, is_alike);
    s->is_text_doubted = inq_linker_is_blind(linker);
    for (uint32_t record = 0; record < linker->judge.size; record++)
        s->is_text_doubted |= sets->leader[record] != record && !is_alike[sets->leader[record]];
    const double asked = (double)linker->judge.judgements.size;
    const double spare = fmax(inq_linker_probes_left(linker), s->is_text_doubted ? asked : 0);
    if ((double)sets->count * (sets->count - 1) / 2 > asked + spare)
        return INQ_OK;
    INQ_TRY(inq_record_groups_recount(&linker->groups, &linker->judge));
    s->is_whole |= (double)inq_record_groups_unmet(&linker->groups) <= spare;
    return INQ_OK;
}

/* Has a record meet all of its own group. */
static inq_status meet_mates(inq_linker *linker, uint32_t record)
{
    const uint32_t *next = linker->groups.sets.next;
    for (uint32_t mate = next[record]; mate != record; mate = next[mate])
        INQ_TRY(queue_check(&linker->judge, record, mate, false));
    return INQ_OK;
}

/* The parts of a group that has just been split may not have met all others. */
static inq_status meet_unmet(group_survey *s)
{
    inq_record_groups *groups = &s->linker->groups;
    INQ_TRY(inq_record_groups_recount(groups, &s->linker->judge));
    INQ_TRY(list_leaders(s));
    for (size_t i = 0; i < s->leaders.size; i++)
        for (size_t j = i + 1; j < s->leaders.size; j++)
            if (!inq_record_groups_find(groups, s->leaders.at[i], s->leaders.at[j]))
                INQ_TRY(meet(s, s->leaders.at[i], s->leaders.at[j], true));
    return INQ_OK;
}

/* The result also has groups that are likely but not firm, and those may hold pairs yet to ask. */
static inq_status decide_groups(group_survey *s)
{
    inq_linker *linker = s->linker;
    inq_judge *judge = &linker->judge;
    for (;;) {
        INQ_TRY(inq_linker_find_likely_groups(linker));
        if (s->is_whole)
            INQ_TRY(meet_unmet(s));
        const uint32_t *leader = linker->groups.sets.leader;
        for (size_t i = 0, size = judge->judgements.size; i < size; i++) {
            const inq_judgement yes = judge->judgements.at[i];
            if (yes.judged != INQ_JUDGED_SAME || leader[yes.pair[0]] != leader[yes.pair[1]] ||
                yes.chance >= 1 - inq_linkage_tuning.doubt)
                continue;
            INQ_TRY(meet_mates(linker, yes.pair[0]));
            INQ_TRY(meet_mates(linker, yes.pair[1]));
        }
        if (inq_judge_queued(judge) == 0)
            return INQ_OK;
        INQ_TRY(inq_judge_ask(judge));
    }
}

inq_status inq_linker_survey(inq_linker *linker)
{
    INQ_AUTO_CLEAR(group_survey_clear) group_survey s = {linker};
    INQ_TRY(assess_text(&s));
    if (!s.is_whole && !inq_linker_needs_survey(linker))
        return INQ_OK;
    linker->is_sampled = !linker->plan->reliable;
    INQ_TRY(regroup(&s));
    do {
        s.lead++;
        INQ_TRY(compare_all(&s));
        INQ_TRY(assess_text(&s));
    } while (s.is_text_doubted && s.lead < safe_lead(linker));
    return linker->is_sampled ? decide_groups(&s) : INQ_OK;
}
