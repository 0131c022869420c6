/* Replays.
 *
 * A clash has every answer of the replay repeated, which either brings out an error or shows the
 * clash to be real. Answers are only ever added, and the clashes are limited, so the replays end.
 */
#include "query/attempts.h"
#include "query/controls.h"
#include "query/tuning.h"
#include "query/verdicts.h"

static void begin_replay(inq_queries *queries)
{
    for (uint32_t number = 0; number < inq_queries_size(queries); number++) {
        inq_query *query = inq_queries_at(queries, number);
        query->number = INQ_NONE;
        query->queued = query->decided = false;
    }
    queries->longest = INQ_MAX(queries->longest, queries->entries.size);
    queries->entries.size = queries->round.size = queries->round_entries.size = 0;
    queries->weakest[0] = queries->weakest[1] = 0;
    queries->stale = queries->waiting = queries->cut_short = false;
    queries->is_replayed = true;
    queries->controls.closing = INQ_CLOSING_NOT_YET;
    inq_question_list_reset(&queries->queue);
}

inq_status inq_queries_real_clash(inq_queries *queries)
{
    if (!queries->hopeless && !queries->stale && !queries->plan->reliable) {
        queries->hopeless = true;
        inq_message_set("%s; repeats did not change the answers", inq_message());
    }
    return INQ_CONTRADICTION;
}

/* The shorter the replay, the less its repeats say about the black box, and the less they cost. */
static bool has_repeated_enough(const inq_queries *queries)
{
    const size_t size = queries->entries.size;
    if (size >= inq_query_tuning.enough_for_two && !queries->noise.erratic)
        return queries->clashes >= 1;
    return queries->clashes >=
           inq_query_tuning.most_clashes + (size < inq_query_tuning.short_replay);
}

/* A few verdicts that are all alike, a few checked answers, or a high rate of error, may come from
 * a coin that happened to give leads. Further answers to the first control question then tell,
 * since no lead cuts them short. */
static bool is_rate_in_doubt(const inq_queries *queries, const inq_query *control)
{
    const inq_error_rate errors = queries->errors;
    if (queries->controls.repeats.questions.size == 1 &&
        errors.checked < inq_query_tuning.rate_step)
        return true;
    if (errors.checked < inq_query_tuning.coin_answers)
        return errors.checked < inq_query_tuning.answers_per_error * errors.wrong;
    return (double)errors.wrong > inq_query_tuning.high_rate * (double)errors.checked &&
           control->answered < inq_query_tuning.control_answers;
}

/* Asks what a finished learner has left to repeat. A budget that ends here takes nothing away. */
static inq_status close_replay(inq_queries *queries)
{
    INQ_TRY(inq_queries_add_controls(queries));
    INQ_TRY(inq_verdicts_decide_queue(queries));
    const inq_question_list *controls = &queries->controls.repeats;
    for (uint64_t before = 0; controls->questions.size && queries->errors.checked > before;) {
        const uint32_t entry = controls->questions.at[0].number;
        if (queries->spent || !is_rate_in_doubt(queries, &queries->history.at[entry]))
            break;
        before = queries->errors.checked;
        const inq_question question = inq_question_list_at(controls, 0);
        INQ_TRY(inq_attempts_plan(queries, entry, &question, inq_query_tuning.rate_step));
        INQ_TRY(inq_attempts_ask(queries));
        INQ_TRY(inq_verdicts_decide_queue(queries));
    }
    return inq_controls_judge_replay(queries);
}

/* Finishes the repeats that were under way, and decides whether to ask for more. */
static inq_status judge_clash(inq_queries *queries, inq_saved_failure *clash)
{
    clash->status = INQ_OK;
    inq_failure_save_first(clash, INQ_CONTRADICTION);
    INQ_TRY(inq_verdicts_decide_queue(queries));
    if (queries->cut_short) /* the next replay stops at the first missing repeat, with a result */
        return INQ_CONTRADICTION;
    if (!has_repeated_enough(queries)) {
        queries->clashes++;
        return INQ_CONTRADICTION;
    }
    inq_failure_raise(clash);
    return inq_queries_real_clash(queries);
}

inq_status inq_queries_learn(inq_queries *queries, inq_status (*learn)(void *context),
                             void *context)
{
    inq_saved_failure clash = {INQ_OK};
    queries->done = -1;
    for (;;) {
        const bool was_erratic = queries->noise.erratic, was_spent = queries->spent;
        begin_replay(queries);
        inq_status status = learn(context);
        const bool can_repeat = !queries->plan->reliable && queries->history.size > 0;
        if (status == INQ_OK)
            status = close_replay(queries);
        else if (status == INQ_CONTRADICTION && !can_repeat)
            return status;
        else if (status == INQ_CONTRADICTION && !queries->stale && !queries->hopeless)
            status = judge_clash(queries, &clash);

        if (status == INQ_BUDGET_SPENT && was_spent)
            inq_message_set("the budget is spent");
        if (status != INQ_CONTRADICTION || queries->hopeless || was_spent) {
            if ((status == INQ_BUDGET_SPENT || status == INQ_AWAITING) && clash.status)
                inq_message_set("%s; answers are being repeated, since %s", inq_message(),
                                clash.message);
            return status;
        }
        if (queries->noise.erratic && !was_erratic)
            queries->clashes = 0;
    }
}
