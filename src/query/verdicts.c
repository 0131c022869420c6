/* From answers to verdicts. A black box is believed until a question has had two different answers.
 * From then on a verdict needs a lead that makes it unlikely for any verdict of the replay to be
 * wrong, and each clash asks for a greater one. */
#include "query/verdicts.h"

#include "oracle/question.h"
#include "query/attempts.h"
#include "query/controls.h"
#include "query/tuning.h"

#include <inttypes.h>
#include <math.h>

/* ---- What a verdict takes ---- */

/* The accepted odds that one verdict is wrong. */
static double risk_of(const inq_queries *queries, inq_confidence confidence)
{
    double risk = inq_query_tuning.working_risk;
    for (uint32_t i = 0; i < queries->clashes; i++)
        risk *= inq_query_tuning.risk_per_clash;
    if (confidence == INQ_CONFIRMED)
        risk = fmin(risk, inq_query_tuning.confirmed_risk);
    if (confidence == INQ_PROVED)
        risk = fmin(risk, inq_query_tuning.proved_risk);
    const size_t size = INQ_MAX(queries->longest, queries->entries.size);
    return risk / (double)INQ_MAX(size, inq_query_tuning.short_replay);
}

static uint32_t least_answers(const inq_queries *queries, const inq_query *query,
                              inq_confidence confidence)
{
    if (queries->plan->reliable || confidence == INQ_BELIEVED)
        return 1;
    const bool erratic = queries->noise.erratic;
    const uint32_t least[] = {
        [INQ_WORKING] = 1,
        [INQ_AFRESH] = 1 + INQ_MAX(query->answered, query->queued ? query->min_answers : 0U),
        [INQ_CONFIRMED] = erratic ? 3 : 2, /* a rate from one or two errors may be far too low */
        [INQ_PROVED] = 4,
    };
    return INQ_MAX(least[confidence], 1 + queries->clashes);
}

static uint32_t missing_lead(const inq_queries *queries, bool truth, uint32_t lead, double risk)
{
    const uint32_t missing = inq_noise_shortfall(&queries->noise, truth, lead, risk);
    return INQ_MAX(missing, lead < 2 ? 2 - lead : 0);
}

/* How many more answers the question needs, if all of them agree. */
static uint32_t missing_answers(const inq_queries *queries, uint32_t number)
{
    const inq_query *query = inq_queries_at(queries, number);
    if (query->skipped && inq_attempts_are_futile(queries, query))
        return 0;
    uint32_t missing =
        query->min_answers > query->answered ? query->min_answers - query->answered : 0;
    if (!queries->noise.erratic || query->confidence == INQ_BELIEVED)
        return missing;
    if (query->skipped && !query->answered)
        return 1; /* more at once would overrun the retries */
    missing = INQ_MAX(missing, query->stand != INQ_VOTE_UPHELD);
    const inq_vote *votes = inq_queries_votes(queries, number);
    const double risk = risk_of(queries, query->confidence);
    for (size_t i = 0; i < inq_queries_width(queries); i++) {
        const uint32_t lead = missing_lead(queries, votes[i].value != 0, votes[i].lead, risk);
        missing = INQ_MAX(missing, lead);
    }
    return missing;
}

static void decide(inq_queries *queries, uint32_t number)
{
    inq_query *query = inq_queries_at(queries, number);
    query->decided = query->was_decided = true;
    if (query->confidence == INQ_BELIEVED ||
        (query->skipped && inq_attempts_are_futile(queries, query)))
        return;
    const inq_vote *votes = inq_queries_votes(queries, number);
    for (size_t i = 0; i < inq_queries_width(queries); i++) {
        uint32_t *weakest = &queries->weakest[votes[i].value != 0];
        *weakest = *weakest ? INQ_MIN(*weakest, votes[i].lead) : votes[i].lead;
    }
}

/* Fails if this replay cannot go on: the estimate of the noise may have outgrown its verdicts. */
static inq_status check_replay(inq_queries *queries)
{
    const inq_error_rate errors = queries->errors;
    if (errors.checked >= inq_query_tuning.coin_answers &&
        (double)errors.wrong >= inq_query_tuning.coin_rate * (double)errors.checked) {
        queries->hopeless = true;
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: of %" PRIu64
                        " repeated answers, %" PRIu64 " went against the majority, much as a "
                        "coin's would",
                        errors.checked, errors.wrong);
    }
    for (int truth = 0; truth < 2 && queries->noise.erratic; truth++) {
        const double risk = inq_query_tuning.risk_slack * risk_of(queries, INQ_WORKING);
        const uint32_t lead = queries->weakest[truth];
        queries->stale |= lead && missing_lead(queries, truth, lead, risk);
    }
    return queries->stale ? INQ_FAIL(INQ_CONTRADICTION, "a repeat changed an answer") : INQ_OK;
}

/* ---- The queue ---- */

static inq_status refuse_silence(const inq_queries *queries, size_t index, uint32_t attempts)
{
    const inq_question question = inq_question_list_at(&queries->queue, index);
    inq_text text = {0};
    inq_question_describe(&question, queries->names, 6, &text);
    inq_message_set("in %" PRIu32 " attempts the black box could not tell %s", attempts,
                    inq_text_string(&text));
    inq_free(text.at);
    return INQ_BOX_BROKE;
}

/* Decides the queued questions that can be, and plans attempts at the others. */
static inq_status review_queue(inq_queries *queries)
{
    for (size_t i = 0; i < queries->queue.questions.size; i++) {
        const uint32_t number = queries->queue.questions.at[i].number;
        inq_query *query = inq_queries_at(queries, number);
        if (!query->queued)
            continue;
        const uint32_t missing = missing_answers(queries, number);
        if (missing && !queries->spent) {
            const inq_question question = inq_question_list_at(&queries->queue, i);
            INQ_TRY(inq_attempts_plan(queries, queries->entries.at[number], &question, missing));
            continue;
        }
        query->queued = false;
        queries->cut_short |= missing > 0;
        if (missing)
            continue;
        if (!query->answered && queries->needs_answers)
            return refuse_silence(queries, i, query->skipped);
        decide(queries, number);
        INQ_TRY(inq_controls_consider(queries, i));
    }
    return INQ_OK;
}

inq_status inq_verdicts_decide_queue(inq_queries *queries)
{
    for (;;) {
        INQ_TRY(check_replay(queries));
        INQ_TRY(review_queue(queries));
        INQ_TRY(inq_controls_plan(queries));
        if (queries->round.size == 0)
            break;
        INQ_TRY(inq_attempts_ask(queries));
        INQ_TRY(inq_controls_judge(queries));
    }
    inq_question_list_reset(&queries->queue);
    queries->waiting = false;
    return INQ_OK;
}

bool inq_queries_want(inq_queries *queries, uint32_t number, inq_confidence confidence)
{
    inq_query *query = inq_queries_at(queries, number);
    if (query->decided && (confidence <= INQ_WORKING || !query->answered))
        return false;
    const uint32_t least = least_answers(queries, query, confidence);
    query->min_answers = (uint16_t)INQ_MAX(least, query->queued ? query->min_answers : 0);
    query->confidence = (uint8_t)INQ_MAX(confidence, query->queued ? query->confidence : 0);
    const bool missing = missing_answers(queries, number) > 0;

    /* While a clash has all answers repeated and none has changed, the learner goes on with the
     * answer that it has. Its repeats then fill whole rounds, however few questions it can form. */
    const bool can_defer = !queries->noise.erratic && query->answered && confidence == INQ_WORKING;
    if (missing && queries->spent)
        queries->cut_short = true;
    else if (!missing || can_defer)
        decide(queries, number);
    else
        queries->waiting = true;
    return missing && !query->queued && !queries->spent;
}

inq_status inq_queries_queue(inq_queries *queries, uint32_t number, const inq_question *question)
{
    INQ_TRY(inq_queries_queue_attempt(queries, number, question));
    return queries->queue.questions.size < inq_queries_round(queries)
               ? INQ_OK
               : inq_verdicts_decide_queue(queries);
}

inq_status inq_queries_add(inq_queries *queries, const inq_question *question,
                           inq_confidence confidence, uint32_t *number)
{
    const XXH128_hash_t key = inq_question_hash(question);
    INQ_TRY(inq_queries_enter(queries, &key, sizeof key, number));
    return inq_queries_want(queries, *number, confidence)
               ? inq_queries_queue(queries, *number, question)
               : INQ_OK;
}

inq_status inq_queries_add_controls(inq_queries *queries)
{
    if (queries->controls.closing == INQ_CLOSING_NOT_YET)
        queries->controls.closing = INQ_CLOSING_DUE;
    queries->waiting = true;
    return INQ_OK;
}

inq_status inq_queries_flush(inq_queries *queries)
{
    INQ_TRY(queries->waiting ? inq_verdicts_decide_queue(queries) : inq_attempts_report(queries));
    INQ_TRY(check_replay(queries));
    return queries->cut_short ? INQ_BUDGET_SPENT : INQ_OK;
}

inq_status inq_queries_ask(inq_queries *queries, const inq_question *question,
                           inq_confidence confidence, double *value)
{
    uint32_t number;
    INQ_TRY(inq_queries_add(queries, question, confidence, &number));
    INQ_TRY(inq_queries_flush(queries));
    const bool answered = inq_queries_reply(queries, number) == INQ_ANSWERED;
    *value = answered ? inq_queries_value(queries, number) : NAN;
    return INQ_OK;
}
