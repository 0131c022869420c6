/* A black box is believed until one set has both passed and failed. From then on a verdict is
 * Wald's sequential test, with the rates of both kinds of error taken from all runs so far. */
#include "graph/conflicts/ledger.h"

#include "oracle/oracle.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

enum {
    MOST_RUNS = 200,    /* of one set; past them it is as good as a coin */
    FUTILE_RETRIES = 4, /* after so many, and no success, "cannot tell" is final at once */
    MOST_RETRIES = 4,   /* of one set, where retries do help */
    MOST_SILENCE = 100, /* runs before the first that can tell */
    REVIEW_GROWTH = 32, /* a review is due when the runs have grown by one part in so many */
};

inq_status inq_ledger_init(inq_ledger *ledger)
{
    return INQ_NEW(ledger->scratch, ledger->rules->words);
}

void inq_ledger_clear(inq_ledger *ledger)
{
    inq_table_clear(&ledger->keys);
    inq_free(ledger->tallies.at);
    inq_free(ledger->sets.at);
    inq_free(ledger->scratch);
    inq_free(ledger->queue.at);
    inq_free(ledger->queued_sets.at);
    inq_free(ledger->spelled.at);
    inq_free(ledger->questions.at);
    inq_free(ledger->answers.at);
}

inq_status inq_ledger_enter(inq_ledger *ledger, const uint32_t *items, size_t size, uint32_t *entry)
{
    const size_t words = ledger->rules->words;
    if (ledger->status != INQ_BUDGET_SPENT)
        INQ_TRY(ledger->status);
    inq_rules_close(ledger->rules, items, size, ledger->scratch);
    const XXH128_hash_t key = XXH3_128bits(ledger->scratch, words * sizeof *ledger->scratch);
    INQ_TRY(inq_table_add(&ledger->keys, &key, sizeof key, entry));
    if (*entry < ledger->tallies.size)
        return INQ_OK;
    if (!ledger->forgetful)
        INQ_TRY(INQ_APPEND(ledger->sets, ledger->scratch, words));
    return INQ_PUSH(ledger->tallies, (inq_tally){.baseline = INQ_NONE, .cause = INQ_NONE});
}

double inq_ledger_miss_rate(const inq_ledger *ledger)
{
    return ((double)ledger->missed + 1) / ((double)(ledger->missed + ledger->caught) + 3);
}

double inq_ledger_spurious_rate(const inq_ledger *ledger)
{
    return ((double)ledger->spurious + 0.5) / ((double)(ledger->spurious + ledger->clean) + 10);
}

static inq_set_verdict weigh(const inq_ledger *ledger, const inq_tally *tally, inq_care care)
{
    if (!ledger->erratic)
        return tally->failures ? INQ_SET_FAILS : INQ_SET_PASSES;
    const double miss = inq_ledger_miss_rate(ledger), spurious = inq_ledger_spurious_rate(ledger);
    const double for_failing =
        tally->failures * log((1 - miss) / spurious) + tally->passes * log(miss / (1 - spurious));
    if (for_failing >= -log(care.wrong_failure))
        return INQ_SET_FAILS;
    return for_failing <= log(care.wrong_pass) ? INQ_SET_PASSES : INQ_SET_PENDING;
}

static uint32_t retries_allowed(const inq_ledger *ledger)
{
    return ledger->recovered ? MOST_RETRIES : ledger->lost < FUTILE_RETRIES;
}

inq_set_verdict inq_ledger_judge(const inq_ledger *ledger, uint32_t entry, inq_care care)
{
    const inq_tally *tally = &ledger->tallies.at[entry];
    const uint32_t told = tally->passes + tally->failures;
    const bool mute = tally->untold > retries_allowed(ledger) + told * 2 * MOST_RETRIES;
    if (told == 0 || (told < care.runs && !ledger->credulous))
        return mute ? INQ_SET_UNTOLD : INQ_SET_PENDING;
    const inq_set_verdict verdict = weigh(ledger, tally, care);
    return verdict == INQ_SET_PENDING && mute ? INQ_SET_UNTOLD : verdict;
}

static inq_status consult(inq_ledger *ledger, const uint32_t *items, size_t size, inq_care care,
                          inq_set_verdict *verdict)
{
    uint32_t entry;
    INQ_TRY(inq_ledger_enter(ledger, items, size, &entry));
    inq_tally *tally = &ledger->tallies.at[entry];
    *verdict = inq_ledger_judge(ledger, entry, care);
    if (*verdict != INQ_SET_PENDING || tally->queued)
        return INQ_OK;
    if (tally->passes + tally->failures >= INQ_MAX(care.runs, MOST_RUNS))
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: one set passed %" PRIu32
                        " times and failed %" PRIu32 "; look for state that runs leave behind",
                        tally->passes, tally->failures);
    tally->queued = true;
    INQ_TRY(INQ_APPEND(ledger->queued_sets, ledger->scratch, ledger->rules->words));
    return INQ_PUSH(ledger->queue, entry);
}

inq_set_verdict inq_ledger_consult(inq_ledger *ledger, const uint32_t *items, size_t size,
                                   inq_care care)
{
    inq_set_verdict verdict = INQ_SET_PENDING;
    const inq_status status = consult(ledger, items, size, care, &verdict);
    if (status != INQ_OK)
        ledger->status = status;
    return verdict;
}

static void record(inq_ledger *ledger, inq_tally *tally, const uint64_t *set, inq_answer answer)
{
    const bool retry = tally->untold > 0 && tally->passes + tally->failures == 0;
    ledger->runs++;
    if (answer.reply == INQ_CANNOT_TELL) {
        tally->untold++;
        ledger->untold++;
        ledger->lost += retry;
        return;
    }
    ledger->recovered += retry;
    if (answer.value != 0) {
        tally->failures++;
    } else {
        tally->passes++;
        ledger->passes++;
        inq_odds_pass(ledger->odds, set);
    }
    if (tally->passes && tally->failures && !ledger->erratic) {
        ledger->erratic = true;
        ledger->review_at = 0;
    }
}

static inq_status form_round(inq_ledger *ledger, size_t first, size_t size)
{
    const inq_rules *rules = ledger->rules;
    INQ_TRY(INQ_RESIZE(ledger->questions, size));
    INQ_TRY(INQ_RESIZE(ledger->answers, size));
    ledger->spelled.size = 0;
    for (size_t i = 0; i < size; i++) {
        const inq_tally *tally = &ledger->tallies.at[ledger->queue.at[first + i]];
        INQ_TRY(INQ_RESERVE(ledger->spelled, ledger->spelled.size + rules->items + 1));
        const size_t items =
            inq_rules_spell(rules, ledger->queued_sets.at + (first + i) * rules->words,
                            ledger->spelled.at + ledger->spelled.size);
        ledger->spelled.size += items;
        ledger->questions.at[i] =
            (inq_question){INQ_ASK_ANY, tally->passes + tally->failures + tally->untold, items};
    }
    const uint32_t *items = ledger->spelled.at;
    for (size_t i = 0; i < size; items += ledger->questions.at[i++].size)
        ledger->questions.at[i].items = items;
    return INQ_OK;
}

static inq_status run_round(inq_ledger *ledger, size_t first, size_t size)
{
    INQ_TRY(inq_plan_report(ledger->plan, inq_odds_progress(ledger->odds)));
    INQ_TRY(form_round(ledger, first, size));
    const inq_status status =
        inq_oracle_ask(ledger->oracle, ledger->questions.at, size, ledger->answers.at);
    for (size_t i = 0; i < size; i++) {
        inq_tally *tally = &ledger->tallies.at[ledger->queue.at[first + i]];
        tally->queued = false;
        if (ledger->answers.at[i].reply != INQ_OPEN)
            record(ledger, tally, ledger->queued_sets.at + (first + i) * ledger->rules->words,
                   ledger->answers.at[i]);
    }
    if (status == INQ_OK && ledger->untold == ledger->runs && ledger->runs >= MOST_SILENCE)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box could not tell in any of %" PRIu64 " runs; try it by hand",
                        ledger->runs);
    return status;
}

inq_status inq_ledger_run(inq_ledger *ledger)
{
    const size_t round = INQ_MAX(ledger->plan->round, 1);
    for (size_t first = 0; first < ledger->queue.size && ledger->status == INQ_OK; first += round)
        ledger->status = run_round(ledger, first, INQ_MIN(round, ledger->queue.size - first));
    ledger->queue.size = ledger->queued_sets.size = 0;
    return ledger->status;
}

inq_status inq_ledger_decide(inq_ledger *ledger, const uint32_t *items, size_t size, inq_care care,
                             inq_set_verdict *verdict)
{
    while ((*verdict = inq_ledger_consult(ledger, items, size, care)) == INQ_SET_PENDING)
        INQ_TRY(inq_ledger_run(ledger));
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

void inq_ledger_review(inq_ledger *ledger, inq_findings *findings)
{
    ledger->caught = ledger->missed = ledger->clean = ledger->spurious = 0;
    for (size_t i = 0; i < findings->all.size; i++)
        findings->all.at[i].support = 0;
    for (uint32_t entry = 0; entry < ledger->tallies.size; entry++) {
        inq_tally *tally = &ledger->tallies.at[entry];
        const uint32_t held = find_cause(findings, inq_ledger_set(ledger, entry), &tally->cause);
        if (held > 0) {
            inq_finding *cause = &findings->all.at[tally->cause];
            cause->support += held == 1 ? tally->failures : 0;
            ledger->caught += tally->failures;
            ledger->missed += cause->masked == INQ_NONE || tally->failures ? tally->passes : 0;
        } else if (tally->passes > tally->failures) {
            ledger->clean += tally->passes;
            ledger->spurious += tally->failures;
        }
    }
    ledger->review_at = ledger->runs + 1 + ledger->runs / REVIEW_GROWTH;
}
