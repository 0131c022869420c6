/* Passes that merge groups take turns with reviews that check and split them, until the groups
 * stand still. Only then do the passes look beyond the text, so that what they find there is what
 * the text has really missed. */
#include "linkage/cuts.h"
#include "linkage/linkage.h"
#include "linkage/merge.h"
#include "linkage/move.h"
#include "linkage/proposals.h"
#include "linkage/review.h"
#include "linkage/tuning.h"

#include <math.h>
#include <stdlib.h>

/* Only after a review, since until then one wrong merger makes many answers look wrong. */
static inq_status refuse_coin(inq_linker *linker)
{
    const inq_match_model *model = &linker->model;
    inq_linker_fit(linker);
    if (model->errors.checked < inq_linkage_tuning.coin_checks ||
        (double)model->errors.wrong < inq_linkage_tuning.coin_rate * (double)model->errors.checked)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box is too erratic to learn from: %s of %s go against the others",
                    INQ_COUNTED(model->errors.wrong, ""),
                    INQ_COUNTED(model->errors.checked, "answer"));
}

static inq_status settle(inq_linker *linker)
{
    const inq_judge *judge = &linker->judge;
    for (uint32_t idle_passes = 0; idle_passes < 2;) {
        const size_t asked = judge->judgements.size;
        const uint32_t before = linker->groups.sets.count;
        INQ_TRY(
            inq_neighbours_refresh(&linker->neighbours, linker->groups.sets.leader, linker->plan));
        INQ_TRY(inq_linker_merge(linker, idle_passes ? INQ_MERGE_BEYOND_TEXT : INQ_MERGE_BY_TEXT));
        INQ_TRY(inq_linker_move(linker));
        INQ_TRY(inq_linker_review(linker, true));
        INQ_TRY(refuse_coin(linker));
        const double change = fabs((double)linker->groups.sets.count - before) / before;
        const bool is_idle =
            judge->judgements.size == asked || !(change > inq_linkage_tuning.least_change);
        idle_passes = is_idle ? idle_passes + 1 : 0;
    }
    return INQ_OK;
}

/* Among all pairs, false answers form triangles by chance, and those keep their records from the
 * groups where they belong. So each record of a small group meets the large groups alone. */
static inq_status place_small_groups_again(inq_linker *linker)
{
    inq_union_find *sets = &linker->groups.sets;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find former = *sets;
    INQ_TRY(inq_union_find_init(sets, linker->judge.size));
    for (uint32_t record = 0; record < linker->judge.size; record++)
        if (former.size[former.leader[record]] > inq_linkage_tuning.small_group)
            inq_union_find_join(sets, former.leader[record], record);
    INQ_TRY(inq_linker_merge(linker, INQ_MERGE_INTO_LARGE));
    return settle(linker);
}

static inq_status group_records(inq_linker *linker)
{
    const inq_judge *judge = &linker->judge;
    inq_linker_fit(linker);
    INQ_TRY(settle(linker));
    if (inq_linker_is_blind(linker) && !linker->plan->reliable)
        INQ_TRY(place_small_groups_again(linker));
    if (judge->votes.unsure && !judge->votes.yes && !judge->votes.no)
        return INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell any pair");
    return inq_judge_check_alive(&linker->judge);
}

/* ---- Doubts ---- */

static double log_odds_of(const inq_linker *linker, uint32_t judgement, inq_pair_votes votes)
{
    return inq_match_prior(&linker->model, &linker->judge.judgements.at[judgement].features) +
           inq_match_evidence(linker->model.expected, votes);
}

/* A decision that the answers do not favour is listed however sure it seems, since that rests on
 * the text and the rates of error alone. */
static inq_status weigh_doubt(const inq_judgement *judgement, double log_odds, inq_pair_votes votes,
                              bool is_joined, inq_linkage *linkage)
{
    const double chance = inq_match_chance(log_odds);
    const bool is_favoured = is_joined == (votes.yes > votes.no);
    if (is_favoured && (is_joined ? 1 - chance : chance) < inq_linkage_tuning.doubt)
        return INQ_OK;
    return INQ_PUSH(linkage->doubts,
                    (inq_linkage_doubt){judgement->pair[0], judgement->pair[1], chance});
}

/* In a group of three, a record's two answers agree only as far as the other two are a pair. */
static inq_status list_doubts_within(const inq_linker *linker, inq_linkage *linkage)
{
    INQ_AUTO inq_group_cuts list = {0};
    INQ_TRY(inq_linker_list_cuts(linker, NULL, &list));
    const inq_group_cut *cuts = list.at;
    for (uint32_t place = 0; place < linker->judge.size; place++) {
        const inq_group_cut *cut = &cuts[place];
        if (cut->parent == INQ_NONE)
            continue;
        double log_odds = log_odds_of(linker, cut->judgement, cut->votes);
        if (inq_record_groups_size(&linker->groups, cut->record) == 3) {
            const uint32_t other = cuts[place == cut->parent + 1 ? place + 1 : place - 1].judgement;
            log_odds += log(inq_match_chance(log_odds_of(linker, other, (inq_pair_votes){1})));
        }
        INQ_TRY(weigh_doubt(&linker->judge.judgements.at[cut->judgement], log_odds, cut->votes,
                            true, linkage));
    }
    return INQ_OK;
}

/* Two groups are known by the first question about them. Also counts the groups compared. */
static inq_status list_doubts_between(inq_linker *linker, inq_linkage *linkage)
{
    const inq_union_find *sets = &linker->groups.sets;
    uint64_t compared = 0;
    INQ_TRY(inq_record_groups_recount(&linker->groups, &linker->judge));
    for (uint32_t i = 0; i < linker->judge.judgements.size; i++) {
        const inq_judgement *judgement = &linker->judge.judgements.at[i];
        const uint32_t a = judgement->pair[0], b = judgement->pair[1];
        if (sets->leader[a] == sets->leader[b] || judgement->judged == INQ_JUDGED_NOT_YET)
            continue;
        inq_group_link *link = inq_record_groups_find(&linker->groups, a, b);
        if (link->is_settled)
            continue;
        link->is_settled = true;
        compared++;
        INQ_TRY(weigh_doubt(judgement, log_odds_of(linker, i, link->votes), link->votes, false,
                            linkage));
    }
    linkage->is_exhaustive = 2 * compared == (uint64_t)sets->count * (sets->count - 1);
    return INQ_OK;
}

static int compare_doubts(const void *left, const void *right)
{
    const inq_linkage_doubt *a = left, *b = right;
    const double x = fabs(a->chance - 0.5), y = fabs(b->chance - 0.5);
    return x != y                 ? INQ_ORDER(x, y)
           : a->first != b->first ? INQ_ORDER(a->first, b->first)
                                  : INQ_ORDER(a->second, b->second);
}

static inq_status conclude(inq_linker *linker, inq_linkage **result)
{
    g_autoptr(inq_linkage) linkage = NULL;
    INQ_TRY(inq_linker_review(linker, false));
    inq_linker_fit(linker);
    INQ_TRY(inq_linkage_from_sets(linker->judge.queries.names, &linker->groups.sets, &linkage));
    INQ_TRY(list_doubts_within(linker, linkage));
    INQ_TRY(list_doubts_between(linker, linkage));
    if (linkage->doubts.size)
        qsort(linkage->doubts.at, linkage->doubts.size, sizeof *linkage->doubts.at, compare_doubts);
    *result = g_steal_pointer(&linkage);
    return INQ_OK;
}

/* The errors to report are those that other pairs showed, and not those of the few repeats. Before
 * the end, an answer that goes against the groups may just be ahead of them. */
static void report_errors(inq_linker *linker, bool is_final)
{
    inq_error_rate *errors = &linker->judge.queries.errors;
    const bool is_known = is_final && !linker->plan->reliable;
    errors->checked = is_known ? linker->model.errors.checked : 0;
    errors->wrong = is_known ? linker->model.errors.wrong : 0;
}

static void linker_clear(inq_linker *linker)
{
    inq_judge_clear(&linker->judge);
    inq_record_groups_clear(&linker->groups);
    inq_neighbours_clear(&linker->neighbours);
}

inq_status inq_linkage_learn(inq_oracle *oracle, const inq_items *items,
                             const inq_linkage_options *options, const inq_plan *plan,
                             inq_linkage **linkage)
{
    static const inq_linkage_options defaults = {0};
    const inq_names *names = inq_items_names(items);
    *linkage = NULL;
    INQ_AUTO_CLEAR(linker_clear)
    inq_linker linker = {options ? options : &defaults, plan, inq_random_from(plan->seed)};
    INQ_TRY(inq_judge_init(&linker.judge, oracle, names, plan));
    INQ_TRY(inq_record_groups_init(&linker.groups, inq_names_size(names)));
    INQ_TRY(inq_neighbours_init(&linker.neighbours, items, linker.options));
    const inq_status status = group_records(&linker);
    if (inq_has_result(status) || (status == INQ_AWAITING && linker.judge.queries.replies))
        INQ_TRY(conclude(&linker, linkage));
    report_errors(&linker, status == INQ_OK || status == INQ_CONTRADICTION);
    return status;
}
