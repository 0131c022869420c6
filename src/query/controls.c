/* Errors that strike by chance are outvoted. A black box that is dead or has changed would win that
 * vote, so it must be told from one that errs. Two things show it: a constant answer, even to a
 * question that is known to have another, and repeats that only ever go against first answers. */
#include "query/controls.h"

#include "oracle/excerpt.h"
#include "oracle/kind.h"
#include "oracle/question.h"
#include "query/attempts.h"
#include "query/tuning.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static bool has_controls(const inq_queries *queries)
{
    return !queries->plan->reliable && !queries->skips_controls;
}

static uint32_t entry_of(const inq_queries *queries, size_t control)
{
    return queries->controls.repeats.questions.at[control].number;
}

static double value_of(const inq_queries *queries, uint32_t entry)
{
    return queries->votes.at[entry * inq_queries_width(queries)].value;
}

/* ---- Choosing ---- */

/* One is kept at each doubling of the run. Two must differ, or a constant would pass them all. */
inq_status inq_controls_consider(inq_queries *queries, size_t index)
{
    inq_question_list *repeats = &queries->controls.repeats;
    const uint32_t number = queries->queue.questions.at[index].number;
    inq_query *query = inq_queries_at(queries, number);
    if (!has_controls(queries) || query->is_control || !query->answered ||
        query->confidence == INQ_BELIEVED)
        return INQ_OK;
    const uint32_t entry = queries->entries.at[number];
    const size_t size = repeats->questions.size;
    bool differs = true;
    for (size_t i = 0; i < size && differs; i++)
        differs =
            value_of(queries, entry_of(queries, i)) != value_of(queries, entry) &&
            value_of(queries, entry_of(queries, i)) == value_of(queries, entry_of(queries, 0));
    if (!differs &&
        entry < INQ_MAX(inq_query_tuning.first_control, 2 * entry_of(queries, size - 1)))
        return INQ_OK;
    const inq_question question = inq_question_list_at(&queries->queue, index);
    query->is_control = true;
    return inq_question_list_add(repeats, entry, &question);
}

/* ---- Asking ---- */

/* One that the latest answer would fail, if there is one. */
static const inq_known_answer *choose_known(const inq_queries *queries)
{
    const inq_known_answer *known = queries->known;
    if (queries->known_size == 0 || queries->controls.known_is_useless)
        return NULL;
    return known + (queries->known_size > 1 && known->value == queries->streak.value);
}

static inq_status plan_known(inq_queries *queries, uint32_t attempts)
{
    inq_controls *controls = &queries->controls;
    controls->awaited = attempts ? choose_known(queries) : NULL;
    for (uint32_t i = 0; controls->awaited && i < attempts; i++) {
        inq_question question = controls->awaited->question;

        /* The learner may ask the same question, whose attempts stay below this limit. */
        question.attempt = inq_query_tuning.most_attempts + controls->known_attempts++;
        INQ_TRY(INQ_PUSH(queries->round, question));
        INQ_TRY(INQ_PUSH(queries->round_entries, INQ_NONE));
    }
    return INQ_OK;
}

static inq_status plan_repeat(inq_queries *queries, size_t control)
{
    const uint32_t entry = entry_of(queries, control);
    if (queries->history.at[entry].queued)
        return INQ_OK;
    const inq_question question = inq_question_list_at(&queries->controls.repeats, control);
    return inq_attempts_plan(queries, entry, &question, 1);
}

/* The newest that differs from the latest answer, if one does. */
static size_t choose_repeat(const inq_queries *queries)
{
    size_t control = queries->controls.repeats.questions.size;
    while (control > 1 &&
           value_of(queries, entry_of(queries, control - 1)) == queries->streak.value)
        control--;
    return control - 1;
}

inq_status inq_controls_plan(inq_queries *queries)
{
    inq_controls *controls = &queries->controls;
    const bool closes = controls->closing == INQ_CLOSING_DUE;
    const bool is_due = closes ? queries->replies + queries->round.size > 0
                               : queries->round.size > 0 && queries->replies >= controls->due;
    if (!has_controls(queries) || queries->spent || !is_due)
        return INQ_OK;
    if (closes)
        controls->closing = INQ_CLOSING_ASKED;
    const uint64_t interval = inq_query_tuning.control_growth * queries->replies;
    controls->due = queries->replies + CLAMP(interval, inq_query_tuning.first_control,
                                             inq_query_tuning.control_interval);

    /* Along the way, the known answer and an earlier one take turns. */
    const bool may_ask = !queries->known_is_optional || controls->known_has_passed;
    const bool knows = may_ask && choose_known(queries) && (closes || controls->turns++ % 2 == 0);
    if ((closes || !knows) && controls->repeats.questions.size > 0)
        INQ_TRY(plan_repeat(queries, choose_repeat(queries)));
    return plan_known(queries, knows);
}

/* ---- Judging ---- */

static const char *spell(inq_ask ask, double value, char text[G_ASCII_DTOSTR_BUF_SIZE])
{
    if (inq_ask_is_yes_or_no(ask))
        return value != 0 ? "yes" : "no";
    return isinf(value) ? "too far to measure"
                        : g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%g", value);
}

/* Sets the message. `evidence` says why the streak cannot be the truth. */
static void describe_constant(const inq_queries *queries, const char *evidence)
{
    const inq_streak streak = queries->streak;
    const bool is_whole = streak.size == queries->answers_heard;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    inq_message_set("%s %" PRIu64 " answers were all '%s', %s; %s",
                    is_whole ? "the black box's" : "the black box's last", streak.size,
                    spell(streak.ask, streak.value, text), evidence,
                    is_whole ? "it seems to be dead, or to ignore its arguments"
                             : "it seems to have died, or to keep state between questions");
}

static void describe_miss(const inq_queries *queries, const inq_known_answer *known)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    INQ_AUTO inq_text evidence = {0};
    inq_text_add(&evidence, "even to '");
    inq_question_describe(&known->question, queries->names, 6, &evidence);
    inq_text_format(&evidence, "', which must get '%s'",
                    spell(known->question.ask, known->value, text));
    describe_constant(queries, inq_text_string(&evidence));
}

static inq_status doubt_streak(inq_queries *queries)
{
    queries->errors.doubtful = queries->replies - queries->streak.after;
    return INQ_BOX_BROKE;
}

static inq_status refuse_constant(inq_queries *queries, const char *evidence)
{
    describe_constant(queries, evidence);
    return doubt_streak(queries);
}

/* Asks the known question once more, and then many times, for as long as the streak goes on. */
static inq_status prove_miss(inq_queries *queries, const inq_known_answer *known)
{
    const inq_streak before = queries->streak;
    const uint32_t attempts[] = {1, inq_query_tuning.known_misses - 2};
    for (size_t i = 0; i < INQ_COUNT_OF(attempts) && queries->streak.after == before.after; i++) {
        INQ_TRY(plan_known(queries, attempts[i]));
        INQ_TRY(inq_attempts_ask(queries));
    }
    queries->controls.awaited = NULL;
    const bool persists = queries->streak.after == before.after &&
                          queries->streak.size == before.size + attempts[0] + attempts[1];
    if (!persists)
        return INQ_OK;
    describe_miss(queries, known);
    return doubt_streak(queries);
}

/* Some good black boxes miss the known answer, as a table without a diagonal does. So a miss counts
 * only if the answer was right before, or if no other answer has come in a while. */
static inq_status judge_known(inq_queries *queries)
{
    inq_controls *controls = &queries->controls;
    const inq_known_answer *known = g_steal_pointer(&controls->awaited);
    const inq_answer reply = controls->known_reply;
    controls->known_reply.reply = INQ_OPEN;
    if (!known || reply.reply == INQ_OPEN)
        return INQ_OK;
    const bool is_answered = reply.reply == INQ_ANSWERED;
    if (is_answered && inq_attempts_agree(queries, reply.value, known->value)) {
        controls->known_has_passed = true;
        return INQ_OK;
    }
    if (controls->known_has_passed)
        return is_answered ? prove_miss(queries, known) : INQ_OK;
    if (!is_answered || queries->streak.size < queries->answers_heard) {
        controls->known_is_useless = controls->known_attempts > 1;
        return INQ_OK;
    }
    if (controls->closing != INQ_CLOSING_NOT_YET ||
        queries->replies >= inq_query_tuning.dead_answers)
        return prove_miss(queries, known);
    controls->due = inq_query_tuning.dead_answers;
    controls->turns = 0;
    return INQ_OK;
}

/* A black box that ignores only this question, and seldom has another answer, looks the same as a
 * dead one. So without a second sign the user is told, and the run goes on. */
static inq_status report_optional_miss(inq_queries *queries, const inq_known_answer *known)
{
    const inq_facts facts = inq_oracle_facts(queries->oracle);
    if (facts.ignores_arguments)
        return prove_miss(queries, known);
    if (!queries->plan->note)
        return INQ_OK;
    describe_miss(queries, known);
    inq_message_set("%s. The run goes on, in case only that question is ignored; if so, a promise "
                    "that its answers are true spares this check",
                    inq_message());
    if (facts.standard_error)
        inq_message_quote_errors(facts.standard_error, strlen(facts.standard_error));
    queries->plan->note(queries->plan->context, inq_message(), "reliable");
    return INQ_OK;
}

/* Each has a round of its own, so that no other answer is lost if the black box breaks on it. It is
 * asked twice, so that no slip decides. */
static inq_status try_optional(inq_queries *queries)
{
    inq_controls *controls = &queries->controls;
    if (!queries->known_is_optional || !has_controls(queries) || controls->known_attempts > 0 ||
        queries->streak.size < INQ_MAX(queries->answers_heard, inq_query_tuning.dead_answers))
        return INQ_OK;
    for (size_t i = 0; i < queries->known_size; i++) {
        const inq_known_answer *known = choose_known(queries);
        const uint64_t before = queries->answers_heard;
        INQ_TRY(plan_known(queries, 2));
        const inq_status status = inq_attempts_ask(queries);
        controls->awaited = NULL;
        if (status != INQ_OK || queries->answers_heard < before + 2)
            return status == INQ_BOX_BROKE ? INQ_OK : status;
        if (queries->streak.size == queries->answers_heard)
            return report_optional_miss(queries, known);
        if (queries->streak.size != 2 || queries->streak.value != known->value)
            return INQ_OK;
    }
    controls->known_has_passed = true;
    return INQ_OK;
}

/* Where one vote has turned, others may be as wrong, and too firm to be asked again. */
static void outdate_votes(inq_queries *queries)
{
    queries->controls.has_turned = false;
    queries->stale = true;
    for (size_t entry = 0; entry < queries->history.size; entry++)
        if (queries->history.at[entry].stand == INQ_VOTE_UPHELD)
            queries->history.at[entry].stand = INQ_VOTE_OUTDATED;
}

/* Asks again for as long as an answer goes against the vote, which then either holds or turns. */
static inq_status follow_up_repeats(inq_queries *queries)
{
    for (size_t i = 0; i < queries->controls.repeats.questions.size; i++) {
        const inq_query *query = &queries->history.at[entry_of(queries, i)];
        for (uint32_t had = 0; query->stand == INQ_VOTE_CHALLENGED && query->answered > had;) {
            had = query->answered;
            INQ_TRY(plan_repeat(queries, i));
            INQ_TRY(inq_attempts_ask(queries));
        }
    }
    if (queries->controls.has_turned)
        outdate_votes(queries);
    return INQ_OK;
}

inq_status inq_controls_judge(inq_queries *queries)
{
    INQ_TRY(judge_known(queries));
    INQ_TRY(try_optional(queries));
    INQ_TRY(follow_up_repeats(queries));
    const inq_dissent dissent = queries->dissent;
    const double threshold = inq_query_tuning.change_threshold +
                             inq_query_tuning.change_per_log * log1p((double)dissent.outvoted);
    if (!queries->is_replayed || (double)dissent.excess < threshold)
        return INQ_OK;
    if (queries->streak.size >= dissent.excess)
        return refuse_constant(queries, "also to questions that had other answers before");
    queries->errors.doubtful = queries->replies;
    return INQ_FAIL(INQ_BOX_BROKE,
                    "%" PRIu64 " questions had one answer at first and keep another now, which "
                    "chance does not explain; the black box seems to keep state between questions, "
                    "or what it measures has changed",
                    dissent.excess);
}

inq_status inq_controls_judge_replay(inq_queries *queries)
{
    if (!has_controls(queries) || queries->spent || queries->streak.size < 2)
        return INQ_OK;
    for (uint32_t number = 0; number < inq_queries_size(queries); number++)
        if (inq_queries_reply(queries, number) == INQ_ANSWERED &&
            inq_queries_value(queries, number) != queries->streak.value)
            return INQ_OK;
    const inq_known_answer *known = choose_known(queries);
    if (known && known->value != queries->streak.value && queries->controls.known_has_passed)
        return INQ_OK;

    /* One answer that never came again may be a slip, but not where silence would give the rest. */
    const bool is_silence = queries->streak.value == 0 || isinf(queries->streak.value);
    if (queries->streak.against > (is_silence && !queries->dissent.outvoted ? 0 : 2))
        return refuse_constant(queries, "also to questions that had other answers before");

    /* In a pipeline, a broken program leaves no other sign than its complaint. */
    const inq_facts facts = inq_oracle_facts(queries->oracle);
    const char *sign = facts.ignores_arguments ? "and its script never reads its arguments"
                       : facts.prints_verdicts
                           ? "and it prints verdicts where only its status counts"
                       : facts.standard_error ? "and it wrote to standard error"
                                              : NULL;
    if (!sign || queries->streak.size < queries->answers_heard)
        return INQ_OK;
    const inq_status status = refuse_constant(queries, sign);
    return INQ_FAIL_OPTION(status, "reliable",
                           "%s. If it is right, promise that its answers are true", inq_message());
}
