/* Holding the findings against all answers. A contradiction is run again: if the answer changes,
 * the black box is erratic, and the logbook starts to demand more runs; if it stays, an item masks
 * a conflict. */
#include "conflicts/sleuth.h"

#include <string.h>

enum {
    MASKED_RUNS = 3,    /* passes before a conflict is called masked */
    SUPPORT = 3,        /* failing sets that only a conflict explains, lest it be run again */
    LONELY_RUNS = 4,    /* of a conflict without that, on an erratic black box */
    FEW_CONFLICTS = 4,  /* up to which each is run again */
    FEW_ITEMS = 64,     /* in pairs, up to which each is run alone */
    BASELINE_ITEMS = 8, /* to try alone before giving up on a black box that always fails */
    RATE_RUNS = 60,     /* before a rate of errors is reason to give up */
};

#define MOST_SPURIOUS 0.25
#define MOST_MISSED 0.85

void inq_sleuth_withdraw(inq_sleuth *s, uint32_t finding)
{
    inq_findings_withdraw(&s->findings, finding);
    s->hunted = 0; /* the hunt passed over what it held */
}

static inq_status decide_finding(inq_sleuth *s, uint32_t finding, inq_rigour rigour)
{
    inq_set_verdict verdict;
    INQ_TRY(inq_logbook_decide(&s->logbook, inq_findings_items(&s->findings, finding),
                               s->findings.all.at[finding].size, rigour, &verdict));
    if (verdict == INQ_SET_PASSES)
        inq_sleuth_withdraw(s, finding);
    return INQ_OK;
}

static inq_status decide_entry(inq_sleuth *s, uint32_t entry, inq_rigour rigour, bool *passes)
{
    inq_set_verdict verdict;
    inq_sleuth_list(s, inq_logbook_set(&s->logbook, entry));
    INQ_TRY(inq_logbook_decide(&s->logbook, s->list.at, s->list.size, rigour, &verdict));
    *passes = verdict == INQ_SET_PASSES;
    return INQ_OK;
}

static inq_status explain_pass(inq_sleuth *s, uint32_t entry)
{
    const uint32_t finding = s->logbook.tallies.at[entry].cause;
    if (finding == INQ_NONE || s->logbook.tallies.at[entry].failures > 0 ||
        s->logbook.tallies.at[entry].passes == 0 ||
        s->findings.all.at[finding].masked != INQ_NONE ||
        s->findings.all.at[finding].kind != INQ_FOUND_CONFLICT)
        return INQ_OK;
    bool passes;
    INQ_TRY(decide_entry(s, entry, INQ_RIGOUR_SURE(2), &passes));
    if (passes)
        INQ_TRY(decide_finding(s, finding, INQ_RIGOUR_SURE(MASKED_RUNS)));
    if (!passes || s->findings.all.at[finding].kind != INQ_FOUND_CONFLICT)
        return INQ_OK;
    INQ_TRY(decide_entry(s, entry, INQ_RIGOUR_SURE(MASKED_RUNS), &passes));
    if (!passes)
        return INQ_OK;
    s->strict = true;
    INQ_TRY(inq_sleuth_find_remedy(s, finding, entry));
    return inq_logbook_enter(&s->logbook, s->list.at, s->list.size,
                             &s->findings.all.at[finding].masked);
}

static inq_status check_rates(const inq_logbook *logbook)
{
    const double miss = inq_logbook_miss_rate(logbook),
                 spurious = inq_logbook_spurious_rate(logbook);
    if (!logbook->erratic || ((spurious < MOST_SPURIOUS || logbook->clean < RATE_RUNS) &&
                              (miss < MOST_MISSED || logbook->missed < RATE_RUNS)))
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box is too erratic to learn from: about %.0f%% of runs fail without "
                    "a cause and %.0f%% pass despite one; look for state that runs leave behind",
                    100 * spurious, 100 * miss);
}

inq_status inq_sleuth_audit_passes(inq_sleuth *s)
{
    inq_logbook_review(&s->logbook, &s->findings);
    const uint64_t runs = s->logbook.runs;
    for (uint32_t entry = 0; entry < s->logbook.tallies.size; entry++)
        INQ_TRY(explain_pass(s, entry));
    if (s->logbook.runs > runs)
        inq_logbook_review(&s->logbook, &s->findings);
    return check_rates(&s->logbook);
}

bool inq_sleuth_is_chaperoned(inq_sleuth *s, const uint32_t *items, size_t size)
{
    memset(s->set, 0xff, s->rules.words * sizeof *s->set);
    for (uint32_t entry = 0; entry < s->logbook.tallies.size; entry++) {
        const uint64_t *set = inq_logbook_set(&s->logbook, entry);
        if (s->logbook.tallies.at[entry].passes > 0 && inq_bits_has_all(set, items, size))
            for (size_t word = 0; word < s->rules.words; word++)
                s->set[word] &= set[word];
    }
    return inq_bits_count(s->set, s->rules.words) > size;
}

/* Queues more runs of a conflict that little else supports. */
static bool proves_wrong(inq_sleuth *s, uint32_t index)
{
    const inq_finding *finding = &s->findings.all.at[index];
    const bool erratic = s->logbook.erratic;
    const bool lonely =
        finding->support < SUPPORT * (1U + erratic) || s->findings.conflicts <= FEW_CONFLICTS;
    return inq_logbook_consult(&s->logbook, inq_findings_items(&s->findings, index), finding->size,
                               lonely ? INQ_RIGOUR_SURE(erratic ? LONELY_RUNS : 2)
                                      : INQ_RIGOUR_FIRM) == INQ_SET_PASSES;
}

/* Queues runs of a conflict's parts. Unless `each`, an item's passes in company will do. */
static bool proves_not_minimal(inq_sleuth *s, uint32_t index, bool each)
{
    const uint32_t size = s->findings.all.at[index].size;
    const bool covered = size - 1 <= s->options.size && !s->options.first;
    for (uint32_t i = 0; i < size; i++) {
        inq_sleuth_list_part(s, inq_findings_items(&s->findings, index), size, i);
        if (s->list.size == 0)
            continue;
        if (s->list.size == 1 && !each && !inq_sleuth_is_chaperoned(s, s->list.at, 1))
            s->evidence.parts_asked = false;
        else if (inq_logbook_consult(&s->logbook, s->list.at, s->list.size,
                                     covered ? INQ_RIGOUR_FIRM : INQ_RIGOUR_SURE(2)) ==
                 INQ_SET_FAILS)
            return true;
    }
    return false;
}

static void check_mask(inq_sleuth *s, inq_finding *finding)
{
    if (finding->masked == INQ_NONE)
        return;
    inq_sleuth_list(s, inq_logbook_set(&s->logbook, finding->masked));
    if (inq_logbook_consult(&s->logbook, s->list.at, s->list.size, INQ_RIGOUR_SURE(1)) ==
        INQ_SET_FAILS)
        finding->masked = INQ_NONE;
}

void inq_sleuth_list_paired(inq_sleuth *s)
{
    inq_bits_clear(s->set, s->rules.words);
    for (uint32_t i = 0; i < s->findings.all.size; i++)
        for (uint32_t end = 0; end < 2; end++)
            if (s->findings.all.at[i].kind == INQ_FOUND_CONFLICT && s->findings.all.at[i].size == 2)
                inq_bits_add(s->set, inq_findings_items(&s->findings, i)[end]);
    inq_sleuth_list(s, s->set);
}

/* Runs the listed items in as few sets as it can, away from all others that might mask them. */
static inq_status run_apart(inq_sleuth *s)
{
    for (size_t before = SIZE_MAX; s->list.size > 0 && s->list.size < before;) {
        before = s->list.size;
        s->list.size = 0;
        inq_blend_restart(&s->blend);
        for (size_t i = 0; i < before; i++)
            if (inq_blend_add(&s->blend, &s->list.at[i], 1) != INQ_BLEND_FITS)
                s->list.at[s->list.size++] = s->list.at[i];
        if (s->blend.items.size > 0)
            inq_logbook_consult(&s->logbook, s->blend.items.at, s->blend.items.size,
                                INQ_RIGOUR_ROUGH);
    }
    return inq_logbook_run(&s->logbook);
}

static inq_status confirm_conflicts(inq_sleuth *s)
{
    inq_sleuth_list_paired(s);
    const bool each =
        s->strict || s->list.size <= (s->logbook.erratic ? 2 * FEW_CONFLICTS : FEW_ITEMS);
    if (!each)
        INQ_TRY(run_apart(s));
    for (bool waiting = true; waiting;) {
        s->evidence.parts_asked = true;
        for (uint32_t i = 0; i < s->findings.all.size; i++) {
            if (s->findings.all.at[i].kind != INQ_FOUND_CONFLICT)
                continue;
            check_mask(s, &s->findings.all.at[i]);
            if (proves_wrong(s, i) || proves_not_minimal(s, i, each))
                inq_sleuth_withdraw(s, i);
        }
        waiting = s->logbook.queue.size > 0;
        INQ_TRY(inq_logbook_run(&s->logbook));
    }
    return INQ_OK;
}

/* A failure that no conflict explains either came from nowhere or leads to a new one. */
static inq_status explain_failures(inq_sleuth *s)
{
    inq_logbook_review(&s->logbook, &s->findings);
    for (uint32_t entry = (uint32_t)s->logbook.tallies.size; entry-- > 0;) {
        const inq_tally tally = s->logbook.tallies.at[entry];
        if (tally.failures == 0 || tally.cause != INQ_NONE ||
            inq_logbook_judge(&s->logbook, entry, INQ_RIGOUR_SURE(1)) == INQ_SET_PASSES)
            continue;
        inq_sleuth_list(s, inq_logbook_set(&s->logbook, entry));
        uint32_t closed; /* another entry, if the set lacks a need that was guessed since */
        INQ_TRY(inq_logbook_enter(&s->logbook, s->list.at, s->list.size, &closed));
        if (closed != entry || s->list.size == 0 || inq_sleuth_has_enough(s))
            continue;
        INQ_TRY(inq_chase_one(s, s->list.at, s->list.size, INQ_RIGOUR_SURE(2)));
        inq_logbook_review(&s->logbook, &s->findings);
    }
    return INQ_OK;
}

inq_status inq_sleuth_check_baseline(inq_sleuth *s)
{
    inq_set_verdict verdict;
    INQ_TRY(inq_logbook_decide(&s->logbook, NULL, 0, INQ_RIGOUR_SURE(1), &verdict));
    s->evidence.none_fails = verdict == INQ_SET_FAILS;
    for (size_t i = 0; i < INQ_MIN(s->rules.order.size, BASELINE_ITEMS); i++) {
        inq_blend_restart(&s->blend);
        if (verdict == INQ_SET_FAILS &&
            inq_blend_add(&s->blend, &s->rules.order.at[i], 1) == INQ_BLEND_FITS)
            INQ_TRY(inq_logbook_decide(&s->logbook, &s->rules.order.at[i], 1, INQ_RIGOUR_SURE(1),
                                       &verdict));
    }
    if (verdict != INQ_SET_FAILS)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box fails %s, and with every item tried alone, so the items are not "
                    "the cause. Run it by hand: it may be broken, be started in the wrong place, "
                    "lack an item that must always be there, or pass and fail the other way round",
                    s->options.always_size ? "on the items that are always there"
                                           : "without any item");
}

inq_status inq_sleuth_audit(inq_sleuth *s)
{
    INQ_TRY(inq_sleuth_audit_passes(s));
    INQ_TRY(confirm_conflicts(s));
    INQ_TRY(explain_failures(s));
    if (s->logbook.erratic && s->logbook.clean < RATE_RUNS && !s->evidence.drop_confirmed)
        INQ_TRY(inq_sleuth_check_baseline(s));
    return INQ_OK;
}
