/* A pair is asked again only as a control question, to tell a long run of equal answers from a dead
 * judge. The query layer's own controls would not do, since they repeat one question, and this
 * judge may always be wrong about that one. */
#include "linkage/judge.h"

#include "linkage/tuning.h"

#include <string.h>

/* Only the first answer to a pair is evidence. */
static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    inq_judge *judge = context;
    inq_judgement *judgement = &judge->judgements.at[number];
    if (judgement->judged != INQ_JUDGED_NOT_YET || judgement->pair[0] == judgement->pair[1])
        return;
    judgement->judged = answer->reply != INQ_ANSWERED ? INQ_JUDGED_UNSURE
                        : answer->value != 0          ? INQ_JUDGED_SAME
                                                      : INQ_JUDGED_DIFFERENT;
    inq_pair_votes_add(&judge->votes, inq_judgement_votes(judgement));
    for (int end = 0; end < 2 && judgement->judged == INQ_JUDGED_SAME; end++) {
        judgement->next_yes[end] = judge->latest_yes[judgement->pair[end]];
        judge->latest_yes[judgement->pair[end]] = number;
    }
}

inq_status inq_judge_init(inq_judge *judge, inq_oracle *oracle, const inq_names *names,
                          const inq_plan *plan)
{
    *judge = (inq_judge){
        .queries = {oracle, plan, names, .open_round = 1, .done = -1, .skips_controls = true,
                    .heard = hear, .context = judge},
        .size = inq_names_size(names),
        .streak_limit = inq_linkage_tuning.first_streak,
    };
    INQ_TRY(INQ_NEW(judge->latest_yes, judge->size));
    memset(judge->latest_yes, 0xff, judge->size * sizeof *judge->latest_yes);
    return INQ_OK;
}

void inq_judge_clear(inq_judge *judge)
{
    inq_queries_clear(&judge->queries);
    INQ_FREE(judge->judgements.at, judge->latest_yes);
}

const inq_judgement *inq_judge_find(const inq_judge *judge, uint32_t a, uint32_t b)
{
    const uint32_t pair[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    const uint32_t number = inq_queries_find(&judge->queries, pair, sizeof pair);
    return number == INQ_NONE ? NULL : &judge->judgements.at[number];
}

inq_status inq_judge_queue(inq_judge *judge, inq_judgement judgement)
{
    inq_indices_sort(judgement.pair, 2);
    judgement.judged = INQ_JUDGED_NOT_YET;
    uint32_t number;
    INQ_TRY(inq_queries_enter(&judge->queries, judgement.pair, sizeof judgement.pair, &number));
    if (number == judge->judgements.size)
        INQ_TRY(INQ_PUSH(judge->judgements, judgement));
    const inq_question question = {INQ_ASK_SAME, .size = 2, .items = judgement.pair};
    return inq_queries_queue_attempt(&judge->queries, number, &question);
}

/* ---- Control questions ---- */

static inq_status ask_queue(inq_judge *judge)
{
    const inq_status status = inq_queries_ask_attempts(&judge->queries);
    return status == INQ_BUDGET_SPENT ? INQ_FAIL(status, "the budget is spent") : status;
}

/* Lists the earlier answers that went against the streak. A no to records that look alike is too
 * likely to have been a slip. */
static inq_status list_controls(const inq_judge *judge, bool yes, inq_indices *controls)
{
    for (uint32_t number = 0; number < judge->judgements.size; number++) {
        const inq_judgement *judgement = &judge->judgements.at[number];
        if (yes ? judgement->judged == INQ_JUDGED_SAME
                : judgement->judged == INQ_JUDGED_DIFFERENT &&
                      judgement->features.similarity < 0.5F)
            INQ_TRY(INQ_PUSH(*controls, number));
    }
    return INQ_OK;
}

static inq_status refuse_streak(inq_judge *judge)
{
    inq_queries *queries = &judge->queries;
    const bool is_whole = queries->streak.size == queries->answers_heard;
    queries->errors.doubtful = queries->replies - queries->streak.after;
    return INQ_FAIL(INQ_BOX_BROKE, "the black box's %s%s were all %s; it seems %s",
                    is_whole ? "" : "last ", INQ_COUNTED(queries->streak.size, "answer"),
                    queries->streak.value != 0 ? "'yes', also for records that differed before"
                                               : "'no', even for a record and itself",
                    is_whole ? "to be dead, or to ignore its arguments"
                             : "to have died, or to keep state between questions");
}

/* Earlier answers take turns with the pair of a record and itself, which must get a yes. */
inq_status inq_judge_check_alive(inq_judge *judge)
{
    const inq_queries *queries = &judge->queries;
    if (queries->plan->reliable || queries->streak.size == 0)
        return INQ_OK;
    const bool needs_yes = queries->streak.value == 0;
    INQ_AUTO inq_indices controls = {0};
    INQ_TRY(list_controls(judge, needs_yes, &controls));
    if (!needs_yes && controls.size < inq_linkage_tuning.control_misses / 2)
        return INQ_OK;
    const uint64_t streak_start = queries->streak.after;
    for (uint32_t miss = 0; miss < inq_linkage_tuning.control_misses; miss++) {
        const uint32_t turn = judge->control_turn++, record = turn % judge->size;
        const bool repeats = controls.size && !(needs_yes && miss % 2);
        const uint64_t heard = queries->answers_heard;
        INQ_TRY(inq_judge_queue(judge, repeats
                                           ? judge->judgements.at[controls.at[turn % controls.size]]
                                           : (inq_judgement){{record, record}}));
        INQ_TRY(ask_queue(judge));
        if (queries->streak.after != streak_start || queries->answers_heard == heard)
            return INQ_OK;
    }
    return refuse_streak(judge);
}

inq_status inq_judge_ask(inq_judge *judge)
{
    INQ_TRY(ask_queue(judge));
    const inq_queries *queries = &judge->queries;
    if (!queries->answers_heard && queries->replies >= inq_linkage_tuning.first_streak)
        return INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell any of %s",
                        INQ_COUNTED(queries->replies, "pair"));
    if (queries->streak.size < judge->streak_limit || queries->replies < judge->next_control)
        return INQ_OK;
    judge->streak_limit = INQ_MIN(2 * judge->streak_limit, inq_linkage_tuning.longest_streak);
    judge->next_control = queries->replies + judge->streak_limit;
    return inq_judge_check_alive(judge);
}
