/* Holding the findings against all answers. A contradiction is run again: if the answer changes,
 * the black box is erratic, and the logbook starts to demand more runs; if it stays, an item masks
 * a conflict. */
#include "graph/conflicts/sleuth.h"

#include <string.h>

enum {
    MASKED_RUNS = 3,    /* passes before a conflict is called masked */
    SUPPORT = 3,        /* failing sets that only a conflict explains, lest it be run again */
    LONELY_RUNS = 4,    /* of a conflict without that, on an erratic black box */
    FEW_CONFLICTS = 4,  /* up to which every part of each is asked alone */
    BASELINE_ITEMS = 8, /* to try alone before giving up on a black box that always fails */
    RATE_RUNS = 60,     /* before a rate of errors is reason to give up */
};

#define MOST_SPURIOUS 0.25
#define MOST_MISSED 0.85

static void withdraw(inq_sleuth *s, uint32_t finding)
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
        withdraw(s, finding);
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

/* Seeks one item of the passing entry that is enough to mask the finding; or else a few. */
static inq_status find_mask(inq_sleuth *s, uint32_t finding, uint32_t entry)
{
    const uint32_t size = s->findings.all.at[finding].size;
    const uint64_t *passing = inq_logbook_set(&s->logbook, entry);
    inq_indices *list = &s->list;
    memcpy(list->at, inq_findings_items(&s->findings, finding), size * sizeof *list->at);
    inq_constraints_close(&s->rules, list->at, size, s->set);
    list->size = size;
    for (uint32_t item = 0; item < s->rules.items; item++)
        if (inq_bits_has(passing, item) && !inq_bits_has(s->set, item))
            list->at[list->size++] = item;

    inq_set_verdict verdict;
    for (size_t failing = size; list->size - failing > 1;) {
        const size_t middle = (failing + list->size) / 2;
        INQ_TRY(inq_logbook_decide(&s->logbook, list->at, middle, INQ_RIGOUR_FIRM, &verdict));
        *(verdict == INQ_SET_PASSES ? &list->size : &failing) = middle;
    }
    if (list->size > size + 1) {
        const uint32_t first = list->at[size];
        list->at[size] = INQ_LAST(*list);
        INQ_LAST(*list) = first;
        INQ_TRY(inq_logbook_decide(&s->logbook, list->at, size + 1, INQ_RIGOUR_SURE(1), &verdict));
        list->size = verdict == INQ_SET_PASSES ? size + 1 : list->size;
    }
    return inq_logbook_enter(&s->logbook, list->at, list->size,
                             &s->findings.all.at[finding].masked);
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
    s->strict |= passes;
    return passes ? find_mask(s, finding, entry) : INQ_OK;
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

/* Whether some other item was there whenever this one passed, and so might have masked it. */
static bool is_chaperoned(inq_sleuth *s, uint32_t item)
{
    memset(s->set, 0xff, s->rules.words * sizeof *s->set);
    for (uint32_t entry = 0; entry < s->logbook.tallies.size; entry++) {
        const uint64_t *set = inq_logbook_set(&s->logbook, entry);
        if (s->logbook.tallies.at[entry].passes > 0 && inq_bits_has(set, item))
            for (size_t word = 0; word < s->rules.words; word++)
                s->set[word] &= set[word];
    }
    return inq_bits_count(s->set, s->rules.words) > 1;
}

/* Queues what a conflict still lacks: a second run if little else supports it, and runs of its
 * parts. The clean cover stands in for the parts that it holds, unless they might be masked. */
static void consult_conflict(inq_sleuth *s, uint32_t index)
{
    inq_finding *finding = &s->findings.all.at[index];
    const uint32_t *items = inq_findings_items(&s->findings, index);
    const bool few = s->findings.conflicts <= FEW_CONFLICTS;
    const bool covered = finding->size - 1 <= s->options.size && !s->options.first;
    const bool lonely = finding->support < SUPPORT || few;
    const inq_rigour rigour =
        lonely ? INQ_RIGOUR_SURE(s->logbook.erratic ? LONELY_RUNS : 2) : INQ_RIGOUR_FIRM;
    bool wrong = inq_sleuth_consult(s, items, finding->size, rigour) == INQ_SET_PASSES;
    for (uint32_t i = 0; i < finding->size && !wrong; i++) {
        inq_sleuth_list_part(s, items, finding->size, i);
        if (covered && s->list.size == 1 && !s->strict && !few && !is_chaperoned(s, s->list.at[0]))
            s->evidence.parts_asked = false;
        else if (s->list.size > 0)
            wrong =
                inq_sleuth_consult(s, s->list.at, s->list.size,
                                   covered ? INQ_RIGOUR_FIRM : INQ_RIGOUR_SURE(2)) == INQ_SET_FAILS;
    }
    if (wrong)
        withdraw(s, index);
    if (finding->masked != INQ_NONE) {
        inq_sleuth_list(s, inq_logbook_set(&s->logbook, finding->masked));
        if (inq_logbook_consult(&s->logbook, s->list.at, s->list.size, INQ_RIGOUR_SURE(1)) ==
            INQ_SET_FAILS)
            finding->masked = INQ_NONE;
    }
}

static inq_status confirm_conflicts(inq_sleuth *s)
{
    for (bool waiting = true; waiting;) {
        s->evidence.parts_asked = true;
        for (uint32_t i = 0; i < s->findings.all.size; i++)
            if (s->findings.all.at[i].kind == INQ_FOUND_CONFLICT)
                consult_conflict(s, i);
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
        if (s->list.size == 0 || inq_sleuth_has_enough(s))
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
