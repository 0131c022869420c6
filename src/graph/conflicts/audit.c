/* Holding the findings against all answers. A contradiction is run again: if the answer changes,
 * the black box is erratic, and the logbook starts to demand more runs; if it stays, an item masks
 * a conflict. */
#include "graph/conflicts/inquiry.h"

#include <string.h>

enum {
    MASKED_RUNS = 3,    /* passes before a conflict is called masked */
    SUPPORT = 3,        /* failures that only a conflict explains, lest it be confirmed twice */
    FEW_CONFLICTS = 4,  /* up to which every part of each is asked alone */
    BASELINE_ITEMS = 8, /* to try alone before giving up on a black box that always fails */
    RATE_RUNS = 60,     /* before a rate of errors is reason to give up */
};

#define MOST_SPURIOUS 0.25
#define MOST_MISSED 0.85

static void withdraw(inq_inquiry *q, uint32_t finding)
{
    inq_findings_withdraw(&q->findings, finding);
    q->hunted = 0; /* the hunt passed over what it held */
}

static inq_status decide_finding(inq_inquiry *q, uint32_t finding, inq_care care)
{
    inq_set_verdict verdict;
    INQ_TRY(inq_logbook_decide(&q->logbook, inq_findings_items(&q->findings, finding),
                               q->findings.all.at[finding].size, care, &verdict));
    if (verdict == INQ_SET_PASSES)
        withdraw(q, finding);
    return INQ_OK;
}

static inq_status decide_entry(inq_inquiry *q, uint32_t entry, inq_care care, bool *passes)
{
    inq_set_verdict verdict;
    inq_inquiry_list(q, inq_logbook_set(&q->logbook, entry));
    INQ_TRY(inq_logbook_decide(&q->logbook, q->list.at, q->list.size, care, &verdict));
    *passes = verdict == INQ_SET_PASSES;
    return INQ_OK;
}

/* Seeks one item of the passing entry that is enough to mask the finding; or else a few. */
static inq_status find_mask(inq_inquiry *q, uint32_t finding, uint32_t entry)
{
    const uint32_t size = q->findings.all.at[finding].size;
    const uint64_t *passing = inq_logbook_set(&q->logbook, entry);
    inq_indices *list = &q->list;
    memcpy(list->at, inq_findings_items(&q->findings, finding), size * sizeof *list->at);
    inq_constraints_close(&q->rules, list->at, size, q->set);
    list->size = size;
    for (uint32_t item = 0; item < q->rules.items; item++)
        if (inq_bits_has(passing, item) && !inq_bits_has(q->set, item))
            list->at[list->size++] = item;

    inq_set_verdict verdict;
    for (size_t failing = size; list->size - failing > 1;) {
        const size_t middle = (failing + list->size) / 2;
        INQ_TRY(inq_logbook_decide(&q->logbook, list->at, middle, INQ_CARE_FIRM, &verdict));
        *(verdict == INQ_SET_PASSES ? &list->size : &failing) = middle;
    }
    if (list->size > size + 1) {
        const uint32_t first = list->at[size];
        list->at[size] = INQ_LAST(*list);
        INQ_LAST(*list) = first;
        INQ_TRY(inq_logbook_decide(&q->logbook, list->at, size + 1, INQ_CARE_SURE(1), &verdict));
        list->size = verdict == INQ_SET_PASSES ? size + 1 : list->size;
    }
    return inq_logbook_enter(&q->logbook, list->at, list->size,
                             &q->findings.all.at[finding].masked);
}

static inq_status explain_pass(inq_inquiry *q, uint32_t entry)
{
    const uint32_t finding = q->logbook.tallies.at[entry].cause;
    if (finding == INQ_NONE || q->logbook.tallies.at[entry].failures > 0 ||
        q->logbook.tallies.at[entry].passes == 0 ||
        q->findings.all.at[finding].masked != INQ_NONE ||
        q->findings.all.at[finding].kind != INQ_FOUND_CONFLICT)
        return INQ_OK;
    bool passes;
    INQ_TRY(decide_entry(q, entry, INQ_CARE_SURE(2), &passes));
    if (passes)
        INQ_TRY(decide_finding(q, finding, INQ_CARE_SURE(MASKED_RUNS)));
    if (!passes || q->findings.all.at[finding].kind != INQ_FOUND_CONFLICT)
        return INQ_OK;
    INQ_TRY(decide_entry(q, entry, INQ_CARE_SURE(MASKED_RUNS), &passes));
    q->strict |= passes;
    return passes ? find_mask(q, finding, entry) : INQ_OK;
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

inq_status inq_audit_passes(inq_inquiry *q)
{
    inq_logbook_review(&q->logbook, &q->findings);
    const uint64_t runs = q->logbook.runs;
    for (uint32_t entry = 0; entry < q->logbook.tallies.size; entry++)
        INQ_TRY(explain_pass(q, entry));
    if (q->logbook.runs > runs)
        inq_logbook_review(&q->logbook, &q->findings);
    return check_rates(&q->logbook);
}

/* Whether some other item was there whenever this one passed, and so might have masked it. */
static bool is_chaperoned(inq_inquiry *q, uint32_t item)
{
    memset(q->set, 0xff, q->rules.words * sizeof *q->set);
    for (uint32_t entry = 0; entry < q->logbook.tallies.size; entry++) {
        const uint64_t *set = inq_logbook_set(&q->logbook, entry);
        if (q->logbook.tallies.at[entry].passes > 0 && inq_bits_has(set, item))
            for (size_t word = 0; word < q->rules.words; word++)
                q->set[word] &= set[word];
    }
    return inq_bits_count(q->set, q->rules.words) > 1;
}

/* Queues what a conflict still lacks: a second run if little else supports it, and runs of its
 * parts. The clean cover stands in for the parts that it holds, unless they might be masked. */
static void consult_conflict(inq_inquiry *q, uint32_t index)
{
    inq_finding *finding = &q->findings.all.at[index];
    const uint32_t *items = inq_findings_items(&q->findings, index);
    const bool few = q->findings.conflicts <= FEW_CONFLICTS;
    const bool covered = finding->size - 1 <= q->options.size && !q->options.first;
    const inq_care care = INQ_CARE_SURE(finding->support < SUPPORT || few ? 2 : 1);
    bool wrong = inq_inquiry_consult(q, items, finding->size, care) == INQ_SET_PASSES;
    for (uint32_t i = 0; i < finding->size && !wrong; i++) {
        inq_inquiry_list_part(q, items, finding->size, i);
        if (covered && q->list.size == 1 && !q->strict && !few && !is_chaperoned(q, q->list.at[0]))
            q->evidence.parts_asked = false;
        else if (q->list.size > 0)
            wrong =
                inq_inquiry_consult(q, q->list.at, q->list.size,
                                    covered ? INQ_CARE_FIRM : INQ_CARE_SURE(2)) == INQ_SET_FAILS;
    }
    if (wrong)
        withdraw(q, index);
    if (finding->masked != INQ_NONE) {
        inq_inquiry_list(q, inq_logbook_set(&q->logbook, finding->masked));
        if (inq_logbook_consult(&q->logbook, q->list.at, q->list.size, INQ_CARE_SURE(1)) ==
            INQ_SET_FAILS)
            finding->masked = INQ_NONE;
    }
}

static inq_status confirm_conflicts(inq_inquiry *q)
{
    for (bool waiting = true; waiting;) {
        q->evidence.parts_asked = true;
        for (uint32_t i = 0; i < q->findings.all.size; i++)
            if (q->findings.all.at[i].kind == INQ_FOUND_CONFLICT)
                consult_conflict(q, i);
        waiting = q->logbook.queue.size > 0;
        INQ_TRY(inq_logbook_run(&q->logbook));
    }
    return INQ_OK;
}

/* A failure that no conflict explains either came from nowhere or leads to a new one. */
static inq_status explain_failures(inq_inquiry *q)
{
    inq_logbook_review(&q->logbook, &q->findings);
    for (uint32_t entry = (uint32_t)q->logbook.tallies.size; entry-- > 0;) {
        const inq_tally tally = q->logbook.tallies.at[entry];
        if (tally.failures == 0 || tally.cause != INQ_NONE ||
            inq_logbook_judge(&q->logbook, entry, INQ_CARE_SURE(1)) == INQ_SET_PASSES)
            continue;
        inq_inquiry_list(q, inq_logbook_set(&q->logbook, entry));
        if (q->list.size == 0 || inq_inquiry_has_enough(q))
            continue;
        INQ_TRY(inq_chase_one(q, q->list.at, q->list.size, INQ_CARE_SURE(2)));
        inq_logbook_review(&q->logbook, &q->findings);
    }
    return INQ_OK;
}

inq_status inq_audit_baseline(inq_inquiry *q)
{
    inq_set_verdict verdict;
    INQ_TRY(inq_logbook_decide(&q->logbook, NULL, 0, INQ_CARE_SURE(1), &verdict));
    q->evidence.none_fails = verdict == INQ_SET_FAILS;
    for (size_t i = 0; i < INQ_MIN(q->rules.order.size, BASELINE_ITEMS); i++) {
        inq_blend_restart(&q->blend);
        if (verdict == INQ_SET_FAILS &&
            inq_blend_add(&q->blend, &q->rules.order.at[i], 1) == INQ_BLEND_FITS)
            INQ_TRY(inq_logbook_decide(&q->logbook, &q->rules.order.at[i], 1, INQ_CARE_SURE(1),
                                       &verdict));
    }
    if (verdict != INQ_SET_FAILS)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box fails %s, and with every item tried alone, so the items are not "
                    "the cause. Run it by hand: it may be broken, be started in the wrong place, "
                    "lack an item that must always be there, or pass and fail the other way round",
                    q->options.always_size ? "on the items that are always there"
                                           : "without any item");
}

inq_status inq_audit_all(inq_inquiry *q)
{
    INQ_TRY(inq_audit_passes(q));
    INQ_TRY(confirm_conflicts(q));
    INQ_TRY(explain_failures(q));
    if (q->logbook.erratic && q->logbook.clean < RATE_RUNS && !q->evidence.drop_confirmed)
        INQ_TRY(inq_audit_baseline(q));
    return INQ_OK;
}
