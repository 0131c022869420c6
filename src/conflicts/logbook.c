/* A black box is believed until one set has both passed and failed. From then on a verdict is
 * Wald's sequential test, with the rates of both kinds of error taken from all runs so far. */
#include "conflicts/logbook.h"

#include "oracle/oracle.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

enum {
    RARELY = 6,         /* passes for each failure but one, if those came from nowhere */
    MOST_RUNS = 300,    /* of one set; past them it is as good as a coin */
    FUTILE_RETRIES = 4, /* after so many, and no success, "cannot tell" is final at once */
    MOST_RETRIES = 4,   /* of one set, where retries do help */
    MOST_SILENCE = 100, /* runs before the first that can tell */
    REVIEW_GROWTH = 32, /* a review is due when the runs have grown by one part in so many */
};

inq_status inq_logbook_init(inq_logbook *logbook)
{
    return INQ_NEW(logbook->scratch, logbook->rules->words);
}

void inq_logbook_clear(inq_logbook *logbook)
{
    inq_table_clear(&logbook->keys);
    inq_free(logbook->tallies.at);
    inq_free(logbook->sets.at);
    inq_free(logbook->scratch);
    inq_free(logbook->queue.at);
    inq_free(logbook->queued_sets.at);
    inq_free(logbook->spelled.at);
    inq_free(logbook->questions.at);
    inq_free(logbook->answers.at);
}

inq_status inq_logbook_enter(inq_logbook *logbook, const uint32_t *items, size_t size,
                             uint32_t *entry)
{
    const size_t words = logbook->rules->words;
    if (logbook->status != INQ_BUDGET_SPENT)
        INQ_TRY(logbook->status);
    inq_constraints_close(logbook->rules, items, size, logbook->scratch);
    const XXH128_hash_t key = XXH3_128bits(logbook->scratch, words * sizeof *logbook->scratch);
    INQ_TRY(inq_table_add(&logbook->keys, &key, sizeof key, entry));
    if (*entry < logbook->tallies.size)
        return INQ_OK;
    if (!logbook->forgetful)
        INQ_TRY(INQ_APPEND(logbook->sets, logbook->scratch, words));
    return INQ_PUSH(logbook->tallies, (inq_tally){.baseline = INQ_NONE, .cause = INQ_NONE});
}

double inq_logbook_miss_rate(const inq_logbook *logbook)
{
    return ((double)logbook->missed + 1) / ((double)(logbook->missed + logbook->caught) + 3);
}

double inq_logbook_spurious_rate(const inq_logbook *logbook)
{
    return ((double)logbook->spurious + 0.5) / ((double)(logbook->spurious + logbook->clean) + 10);
}

static inq_set_verdict weigh(const inq_logbook *logbook, const inq_tally *tally, inq_rigour rigour)
{
    if (!logbook->erratic)
        return tally->failures ? INQ_SET_FAILS : INQ_SET_PASSES;
    const double miss = inq_logbook_miss_rate(logbook),
                 spurious = inq_logbook_spurious_rate(logbook);
    const double for_failing =
        tally->failures * log((1 - miss) / spurious) + tally->passes * log(miss / (1 - spurious));
    if (for_failing >= -log(rigour.wrong_failure))
        return INQ_SET_FAILS;
    return for_failing <= log(rigour.wrong_pass) ? INQ_SET_PASSES : INQ_SET_PENDING;
}

static uint32_t retries_allowed(const inq_logbook *logbook)
{
    return logbook->recovered ? MOST_RETRIES : logbook->lost < FUTILE_RETRIES;
}

inq_set_verdict inq_logbook_judge(const inq_logbook *logbook, uint32_t entry, inq_rigour rigour)
{
    const inq_tally *tally = &logbook->tallies.at[entry];
    const uint32_t told = tally->passes + tally->failures;
    const bool mute = tally->untold > retries_allowed(logbook) + told * 2 * MOST_RETRIES;
    if (told == 0 || (told < rigour.runs && !logbook->credulous))
        return mute ? INQ_SET_UNTOLD : INQ_SET_PENDING;
    const inq_set_verdict verdict = weigh(logbook, tally, rigour);
    return verdict == INQ_SET_PENDING && mute ? INQ_SET_UNTOLD : verdict;
}

static inq_status consult(inq_logbook *logbook, const uint32_t *items, size_t size,
                          inq_rigour rigour, inq_set_verdict *verdict)
{
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(logbook, items, size, &entry));
    inq_tally *tally = &logbook->tallies.at[entry];
    *verdict = inq_logbook_judge(logbook, entry, rigour);
    if (*verdict != INQ_SET_PENDING || tally->queued)
        return INQ_OK;
    if (tally->passes + tally->failures >= MOST_RUNS)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: one set passed %" PRIu32
                        " times and failed %" PRIu32 "; look for state that runs leave behind",
                        tally->passes, tally->failures);
    tally->queued = true;
    INQ_TRY(INQ_APPEND(logbook->queued_sets, logbook->scratch, logbook->rules->words));
    return INQ_PUSH(logbook->queue, entry);
}

inq_set_verdict inq_logbook_consult(inq_logbook *logbook, const uint32_t *items, size_t size,
                                    inq_rigour rigour)
{
    inq_set_verdict verdict = INQ_SET_PENDING;
    const inq_status status = consult(logbook, items, size, rigour, &verdict);
    if (status != INQ_OK)
        logbook->status = status;
    return verdict;
}

static void record(inq_logbook *logbook, inq_tally *tally, const uint64_t *set, inq_answer answer)
{
    const bool retry = tally->untold > 0 && tally->passes + tally->failures == 0;
    logbook->runs++;
    if (answer.reply == INQ_CANNOT_TELL) {
        tally->untold++;
        logbook->untold++;
        logbook->lost += retry;
        return;
    }
    logbook->recovered += retry;
    if (answer.value != 0) {
        tally->failures++;
    } else {
        tally->passes++;
        logbook->passes++;
        inq_odds_pass(logbook->odds, set);
    }
    if (tally->passes && tally->failures && !logbook->erratic) {
        logbook->erratic = true;
        logbook->review_at = 0;
    }
}

static inq_status form_round(inq_logbook *logbook, size_t first, size_t size)
{
    const inq_constraints *rules = logbook->rules;
    INQ_TRY(INQ_RESIZE(logbook->questions, size));
    INQ_TRY(INQ_RESIZE(logbook->answers, size));
    logbook->spelled.size = 0;
    for (size_t i = 0; i < size; i++) {
        const inq_tally *tally = &logbook->tallies.at[logbook->queue.at[first + i]];
        INQ_TRY(INQ_RESERVE(logbook->spelled, logbook->spelled.size + rules->items + 1));
        const size_t items =
            inq_constraints_spell(rules, logbook->queued_sets.at + (first + i) * rules->words,
                                  logbook->spelled.at + logbook->spelled.size);
        logbook->spelled.size += items;
        logbook->questions.at[i] =
            (inq_question){INQ_ASK_ANY, tally->passes + tally->failures + tally->untold, items};
    }
    const uint32_t *items = logbook->spelled.at;
    for (size_t i = 0; i < size; items += logbook->questions.at[i++].size)
        logbook->questions.at[i].items = items;
    return INQ_OK;
}

static inq_status run_round(inq_logbook *logbook, size_t first, size_t size)
{
    INQ_TRY(inq_plan_report(logbook->plan, inq_odds_progress(logbook->odds)));
    INQ_TRY(form_round(logbook, first, size));
    const inq_status status =
        inq_oracle_ask(logbook->oracle, logbook->questions.at, size, logbook->answers.at);
    for (size_t i = 0; i < size; i++) {
        inq_tally *tally = &logbook->tallies.at[logbook->queue.at[first + i]];
        tally->queued = false;
        if (logbook->answers.at[i].reply != INQ_OPEN)
            record(logbook, tally, logbook->queued_sets.at + (first + i) * logbook->rules->words,
                   logbook->answers.at[i]);
    }
    if (status == INQ_OK && logbook->untold == logbook->runs && logbook->runs >= MOST_SILENCE)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box could not tell in any of %" PRIu64 " runs; try it by hand",
                        logbook->runs);
    return status;
}

inq_status inq_logbook_run(inq_logbook *logbook)
{
    const size_t round = INQ_MAX(logbook->plan->round, 1);
    for (size_t first = 0; first < logbook->queue.size && logbook->status == INQ_OK; first += round)
        logbook->status = run_round(logbook, first, INQ_MIN(round, logbook->queue.size - first));
    logbook->queue.size = logbook->queued_sets.size = 0;
    return logbook->status;
}

inq_status inq_logbook_decide(inq_logbook *logbook, const uint32_t *items, size_t size,
                              inq_rigour rigour, inq_set_verdict *verdict)
{
    while ((*verdict = inq_logbook_consult(logbook, items, size, rigour)) == INQ_SET_PENDING)
        INQ_TRY(inq_logbook_run(logbook));
    return INQ_OK;
}

/* Notes a conflict that the set holds, one that is never masked if it can, and counts them all. */
static uint32_t find_cause(const inq_findings *findings, const uint64_t *set, uint32_t *cause)
{
    const size_t words = findings->rules->words;
    uint32_t held = 0;
    *cause = INQ_NONE;
    for (uint32_t item = 0; (item = inq_bits_next(set, words, item)) != INQ_NONE; item++) {
        for (size_t i = 0; i < findings->of_item[item].size; i++) {
            const uint32_t finding = findings->of_item[item].at[i];
            if (*inq_findings_items(findings, finding) != item ||
                findings->all.at[finding].kind != INQ_FOUND_CONFLICT ||
                !inq_findings_within(findings, finding, set))
                continue;
            if (held++ == 0 || findings->all.at[finding].masked == INQ_NONE)
                *cause = finding;
        }
    }
    return held;
}

void inq_logbook_review(inq_logbook *logbook, inq_findings *findings)
{
    logbook->caught = logbook->missed = logbook->clean = logbook->spurious = 0;
    for (size_t i = 0; i < findings->all.size; i++)
        findings->all.at[i].support = 0;
    for (uint32_t entry = 0; entry < logbook->tallies.size; entry++) {
        inq_tally *tally = &logbook->tallies.at[entry];
        const uint32_t held = find_cause(findings, inq_logbook_set(logbook, entry), &tally->cause);
        if (held > 0) {
            inq_finding *cause = &findings->all.at[tally->cause];
            cause->support += held == 1 && tally->failures > 0;
            logbook->caught += tally->failures;
            logbook->missed += cause->masked == INQ_NONE || tally->failures ? tally->passes : 0;
        } else if (tally->failures > 1 + tally->passes / RARELY) {
            logbook->caught += tally->failures; /* it holds a conflict that is yet to be found */
            logbook->missed += tally->passes;
        } else if (tally->passes > 0) {
            logbook->clean += tally->passes;
            logbook->spurious += tally->failures;
        }
    }
    logbook->review_at = logbook->runs + 1 + logbook->runs / REVIEW_GROWTH;
}
