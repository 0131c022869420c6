#include "query/attempts.h"

#include "oracle/question.h"
#include "query/tuning.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* ---- Copies of questions ---- */

inq_status inq_question_list_add(inq_question_list *list, uint32_t number,
                                 const inq_question *question)
{
    const size_t size = question->size, start = list->words.size;
    const inq_stored_question stored = {
        .number = number,
        .ask = question->ask,
        .size = size,
        .items = question->text ? SIZE_MAX : start,
        .values = question->values ? start + size : SIZE_MAX,
        .text = question->text ? list->texts.size : SIZE_MAX,
    };
    INQ_TRY(INQ_RESERVE(list->words, start + 2 * size + 1));
    INQ_TRY(INQ_APPEND(list->words, question->items, size));
    INQ_TRY(INQ_APPEND(list->words, question->values, question->values ? size : 0));
    if (question->text)
        INQ_TRY(INQ_APPEND(list->texts, question->text, strlen(question->text) + 1));
    return INQ_PUSH(list->questions, stored);
}

inq_question inq_question_list_at(const inq_question_list *list, size_t index)
{
    const inq_stored_question *stored = &list->questions.at[index];
    return (inq_question){
        .ask = stored->ask,
        .size = stored->size,
        .items = stored->items == SIZE_MAX ? NULL : list->words.at + stored->items,
        .values = stored->values == SIZE_MAX ? NULL : list->words.at + stored->values,
        .text = stored->text == SIZE_MAX ? NULL : list->texts.at + stored->text,
    };
}

void inq_question_list_reset(inq_question_list *list)
{
    list->questions.size = list->words.size = list->texts.size = 0;
}

/* ---- Counting answers ---- */

bool inq_attempts_agree(const inq_queries *queries, double a, double b)
{
    const double allowed = queries->tolerance * fmin(fabs(a), fabs(b)) + queries->margin;
    return a == b || (isnan(a) && isnan(b)) || fabs(a - b) <= allowed;
}

/* Adds a vote's answers to the counts of errors, or with a `sign` of -1 takes them off. A single
 * answer says nothing about errors. */
static void count_errors(inq_queries *queries, inq_ask ask, const inq_vote *vote, uint32_t answered,
                         int64_t sign)
{
    if (answered < 2)
        return;
    const int64_t all = sign * answered, wrong = sign * ((answered - vote->lead) / 2);
    queries->errors.checked += (uint64_t)all;
    queries->errors.wrong += (uint64_t)wrong;

    /* The two rates start from their mean, since one kind of answer may be rare. */
    const double weight = inq_query_tuning.prior_answers;
    const double mean = ((double)queries->errors.wrong + inq_query_tuning.prior_rate * weight) /
                        ((double)queries->errors.checked + weight);
    queries->noise.prior = (inq_error_counts){{mean * weight, mean * weight}, {weight, weight}};
    for (int truth = 0; truth < 2; truth++) {
        if (inq_ask_is_yes_or_no(ask) && truth != (vote->value != 0))
            continue;
        queries->noise.seen.all[truth] += (double)all;
        queries->noise.seen.wrong[truth] += (double)wrong;
    }
}

static void count_dissent(inq_queries *queries, inq_query *query, const inq_vote *vote,
                          double value)
{
    const bool agrees = !query->answered || inq_attempts_agree(queries, vote->value, value);
    const bool overturns = query->stand == INQ_VOTE_TURNED && agrees;
    const bool settles =
        query->stand == INQ_VOTE_TURNED || (query->stand == INQ_VOTE_CHALLENGED && agrees);
    queries->streak.against += !agrees;
    query->stand = agrees ? INQ_VOTE_UPHELD : vote->lead ? INQ_VOTE_CHALLENGED : INQ_VOTE_TURNED;
    queries->controls.has_turned |= query->is_control && query->stand == INQ_VOTE_TURNED;
    if (!settles || (overturns && !query->was_decided)) /* answers in a row span no change */
        return;
    inq_dissent *dissent = &queries->dissent;
    dissent->outvoted += !overturns;
    if (overturns)
        dissent->excess++;
    else
        dissent->excess -= INQ_MIN(dissent->excess, inq_query_tuning.change_per_outvoted);
}

static void count_streak(inq_queries *queries, inq_ask ask, double value)
{
    if (queries->streak.size == 0 || value != queries->streak.value)
        queries->streak = (inq_streak){.ask = ask, .value = value, .after = queries->replies - 1};
    queries->streak.size++;
    queries->answers_heard++;
}

static void cast(inq_queries *queries, const inq_query *query, inq_vote *vote, double value)
{
    const bool agrees = query->answered > 0 && inq_attempts_agree(queries, vote->value, value);
    queries->noise.erratic |= query->answered > 0 && !agrees;
    if (!agrees && vote->lead == 0) {
        queries->stale |= query->decided;
        *vote = (inq_vote){value, 1};
    } else {
        vote->lead = agrees ? vote->lead + 1 : vote->lead - 1;
    }
}

static inq_status count_reply(inq_queries *queries, uint32_t entry, inq_ask ask, inq_answer answer)
{
    queries->replies++;
    if (answer.reply == INQ_ANSWERED && ask != INQ_ASK_EQUIVALENT)
        count_streak(queries, ask, answer.values ? answer.values[0] : answer.value);
    if (entry == INQ_NONE) {
        queries->controls.known_reply = (inq_answer){answer.reply, answer.value};
        return INQ_OK;
    }
    inq_query *query = &queries->history.at[entry];
    const bool retry = query->skipped > 0 && query->answered == 0;
    if (answer.reply == INQ_CANNOT_TELL) {
        query->skipped++;
        queries->lost += retry;
        return INQ_OK;
    }
    const size_t width = inq_queries_width(queries);
    if ((answer.values ? answer.size : 1) != width)
        return INQ_FAIL(INQ_BOX_BROKE, "the black box must answer '%s' with %zu value%s",
                        inq_ask_name(ask), width, inq_plural(width));
    if (answer.counterexample) {
        uint32_t index;
        INQ_TRY(inq_table_add(&queries->counterexamples, answer.counterexample,
                              strlen(answer.counterexample) + 1, &index));
        answer.value = index + 1;
    } else if (ask == INQ_ASK_EQUIVALENT) {
        answer.value = 0;
    }
    inq_vote *votes = &queries->votes.at[entry * width];
    count_dissent(queries, query, votes, answer.values ? answer.values[0] : answer.value);
    for (size_t i = 0; i < width; i++) {
        count_errors(queries, ask, &votes[i], query->answered, -1);
        cast(queries, query, &votes[i], answer.values ? answer.values[i] : answer.value);
        count_errors(queries, ask, &votes[i], query->answered + 1U, 1);
    }
    query->answered++;
    queries->recovered += retry;
    return INQ_OK;
}

bool inq_attempts_are_futile(const inq_queries *queries, const inq_query *query)
{
    const uint64_t allowed = inq_query_tuning.lost_retries +
                             (uint64_t)inq_query_tuning.retries_per_recovery * queries->recovered;
    if (!queries->needs_answers && query->answered == 0 && queries->lost >= allowed)
        return query->skipped > 0;
    const bool insists = queries->needs_answers && queries->recovered > 0;
    const uint32_t retries = insists ? inq_query_tuning.needed_retries : inq_query_tuning.retries;
    return query->skipped > retries * (1 + 2U * query->answered);
}

/* ---- Rounds ---- */

inq_status inq_attempts_report(const inq_queries *queries)
{
    return inq_plan_report(queries->plan, queries->done);
}

inq_status inq_attempts_plan(inq_queries *queries, uint32_t entry, const inq_question *question,
                             uint32_t attempts)
{
    inq_query *query = &queries->history.at[entry];
    const uint32_t lead = queries->votes.at[entry * inq_queries_width(queries)].lead;
    const uint32_t most = (query->answered + lead) / 2;
    const bool is_coin = query->is_control && query->answered >= inq_query_tuning.coin_answers &&
                         query->answered - most >= inq_query_tuning.coin_rate * query->answered;
    if (is_coin || (!query->is_control && query->answered >= inq_query_tuning.most_answers)) {
        queries->hopeless = true;
        return INQ_FAIL(
            INQ_CONTRADICTION,
            "the black box is too erratic to learn from: one question had one answer %" PRIu32
            " times and others %" PRIu32 "; look for state that runs leave behind",
            most, query->answered - most);
    }
    const uint32_t made = query->answered + query->skipped;
    if (query->confidence == INQ_AFRESH && made + query->attempt_offset < queries->check_attempt)
        query->attempt_offset = (uint8_t)(queries->check_attempt - made);
    for (uint32_t i = 0; i < attempts; i++) {
        INQ_TRY(INQ_PUSH(queries->round, *question));
        INQ_LAST(queries->round).attempt = made + query->attempt_offset + i;
        INQ_TRY(INQ_PUSH(queries->round_entries, entry));
    }
    return INQ_OK;
}

static inq_status ask_round(inq_queries *queries, size_t first, size_t size)
{
    INQ_TRY(inq_attempts_report(queries));
    INQ_TRY(INQ_RESERVE(queries->answers, size));
    const inq_question *questions = queries->round.at + first;
    inq_status status = inq_oracle_ask(queries->oracle, questions, size, queries->answers.at);
    queries->spent = status == INQ_BUDGET_SPENT;
    queries->hopeless |= status == INQ_CONTRADICTION; /* the oracle's own finding */
    status = queries->spent ? INQ_OK : status;
    for (size_t i = 0; i < size; i++) {
        const uint32_t entry = queries->round_entries.at[first + i];
        const uint32_t number = entry == INQ_NONE ? entry : queries->history.at[entry].number;
        inq_answer *answer = &queries->answers.at[i];
        if (status == INQ_OK && answer->reply != INQ_OPEN) {
            status = count_reply(queries, entry, questions[i].ask, *answer);
            if (status == INQ_OK && queries->heard && number != INQ_NONE)
                queries->heard(queries->context, number, answer);
        }
        inq_answer_clear(answer);
    }
    return status;
}

inq_status inq_attempts_ask(inq_queries *queries)
{
    const size_t size = queries->round.size, round = inq_queries_round(queries);
    queries->round.size = queries->round_entries.size = 0;
    for (size_t first = 0; first < size && !queries->spent; first += round)
        INQ_TRY(ask_round(queries, first, INQ_MIN(round, size - first)));
    return INQ_OK;
}
