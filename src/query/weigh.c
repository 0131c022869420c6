/* For learners that weigh answers of yes or no themselves, and are not replayed. */
#include "query/attempts.h"

#include <math.h>

uint32_t inq_queries_count(const inq_queries *queries, uint32_t number, bool yes)
{
    const uint32_t answered = inq_queries_at(queries, number)->answered;
    const inq_vote *vote = inq_queries_votes(queries, number);
    return (yes == (vote->value != 0) ? answered + vote->lead : answered - vote->lead) / 2;
}

inq_test inq_queries_test(const inq_queries *queries, uint32_t number, inq_error_bound bound)
{
    const inq_query *query = inq_queries_at(queries, number);
    const uint32_t yes = inq_queries_count(queries, number, true), no = query->answered - yes;
    if (query->answered >= (queries->plan->reliable ? 1 : INQ_MAX(bound.answers, 1))) {
        if (!queries->noise.erratic)
            return yes ? INQ_TEST_YES : INQ_TEST_NO;
        const double for_yes = inq_noise_log_odds(&queries->noise, true, yes, no);
        if (for_yes >= -log(bound.wrong_yes))
            return INQ_TEST_YES;
        if (for_yes <= log(bound.wrong_no))
            return INQ_TEST_NO;
    }
    return inq_attempts_are_futile(queries, query) ? INQ_TEST_SKIPPED : INQ_TEST_PENDING;
}

inq_status inq_queries_fit(inq_queries *queries, const float *chances)
{
    INQ_AUTO INQ_ARRAY(inq_tally) tallies = {0};
    inq_noise_fit truthful = {0};
    for (uint32_t number = 0; number < inq_queries_size(queries); number++) {
        const inq_tally own = {0, inq_queries_count(queries, number, true),
                               inq_queries_count(queries, number, false), chances[number]};
        truthful.counts.all[true] += own.yes;
        truthful.counts.all[false] += own.no;
        if (!queries->noise.erratic || own.yes + own.no == 0)
            continue;
        size_t i = 0;
        while (i < tallies.size && (tallies.at[i].yes != own.yes || tallies.at[i].no != own.no ||
                                    tallies.at[i].chance != own.chance))
            i++;
        if (i == tallies.size)
            INQ_TRY(INQ_PUSH(tallies, own));
        tallies.at[i].questions++;
    }
    queries->noise.fit =
        queries->noise.erratic ? inq_noise_estimate(tallies.at, tallies.size) : truthful;
    return INQ_OK;
}

inq_status inq_queries_queue_attempt(inq_queries *queries, uint32_t number,
                                     const inq_question *question)
{
    assert(!inq_queries_at(queries, number)->queued);
    INQ_TRY(inq_question_list_add(&queries->queue, number, question));
    inq_queries_at(queries, number)->queued = true;
    return INQ_OK;
}

inq_status inq_queries_ask_attempts(inq_queries *queries)
{
    inq_status status = INQ_OK;
    for (size_t i = 0; i < queries->queue.questions.size; i++) {
        const uint32_t number = queries->queue.questions.at[i].number;
        const inq_question question = inq_question_list_at(&queries->queue, i);
        inq_queries_at(queries, number)->queued = false;
        status = status == INQ_OK
                     ? inq_attempts_plan(queries, queries->entries.at[number], &question, 1)
                     : status;
    }
    status = status == INQ_OK ? inq_attempts_ask(queries) : status;
    inq_question_list_reset(&queries->queue);
    return status == INQ_OK && queries->spent ? INQ_BUDGET_SPENT : status;
}
