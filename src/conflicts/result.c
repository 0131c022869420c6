/* From the learner's findings to the caller's list of conflicts. */
#include "conflicts/conflicts.h"
#include "conflicts/sleuth.h"

#include <stdlib.h>

static int compare_findings(const void *left, const void *right, void *context)
{
    const inq_findings *findings = context;
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    const uint32_t size = findings->all.at[a].size;
    if (size != findings->all.at[b].size)
        return size < findings->all.at[b].size ? -1 : 1;
    const uint32_t *x = inq_findings_items(findings, a), *y = inq_findings_items(findings, b);
    for (uint32_t i = 0; i < size; i++)
        if (x[i] != y[i])
            return x[i] < y[i] ? -1 : 1;
    return 0;
}

/* The tally of a set, which is all zeros if it was never run. */
static inq_status find_tally(inq_sleuth *s, const uint32_t *items, size_t size, inq_tally *tally)
{
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(&s->logbook, items, size, &entry));
    *tally = s->logbook.tallies.at[entry];
    return INQ_OK;
}

static inq_status count_if_inferred(inq_sleuth *s, const uint32_t *items, size_t size)
{
    inq_tally tally;
    INQ_TRY(find_tally(s, items, size, &tally));
    bool inferred = tally.failures == 0;
    for (size_t i = 0; i < size && !inferred; i++) {
        inq_sleuth_list_part(s, items, size, i);
        INQ_TRY(find_tally(s, s->list.at, s->list.size, &tally));
        inferred = s->list.size > 0 && tally.untold > 0 && tally.passes == 0;
    }
    s->evidence.inferred += inferred;
    return INQ_OK;
}

static inq_status add_notes(inq_sleuth *s, uint32_t finding, inq_conflicts *result)
{
    const uint32_t *items = inq_findings_items(&s->findings, finding);
    const inq_finding found = s->findings.all.at[finding];
    INQ_TRY(count_if_inferred(s, items, found.size));
    INQ_TRY(INQ_RESIZE(result->notes, inq_conflicts_size(result)));
    inq_conflict_notes *notes = &INQ_LAST(result->notes);
    inq_constraints_close(&s->rules, items, found.size, s->set);
    INQ_TRY(INQ_APPEND(notes->witness, s->list.at,
                       inq_constraints_spell(&s->rules, s->set, s->list.at)));
    if (found.masked == INQ_NONE)
        return INQ_OK;
    for (size_t word = 0; word < s->rules.words; word++)
        s->set[word] = inq_logbook_set(&s->logbook, found.masked)[word] & ~s->set[word];
    inq_sleuth_list(s, s->set);
    inq_constraints_reduce(&s->rules, &s->list, s->set);
    return INQ_APPEND(notes->mask, s->list.at, s->list.size);
}

static inq_status add_finding(inq_sleuth *s, uint32_t finding, inq_conflicts *result)
{
    const uint32_t *items = inq_findings_items(&s->findings, finding);
    const inq_finding found = s->findings.all.at[finding];
    uint32_t index;
    if (found.kind == INQ_FOUND_OBSTACLE)
        return inq_table_add(&result->untested, items, found.size * sizeof *items, &index);
    if (found.kind == INQ_FOUND_IN_ERROR)
        return INQ_OK;
    INQ_TRY(inq_conflicts_add(result, items, found.size));
    return s->options.graph ? INQ_OK : add_notes(s, finding, result);
}

static inq_status add_findings(inq_sleuth *s, inq_conflicts *result)
{
    const size_t size = s->findings.all.size;
    uint32_t *order;
    INQ_TRY(INQ_NEW(order, size));
    for (uint32_t i = 0; i < size; i++)
        order[i] = i;
    qsort_r(order, size, sizeof *order, compare_findings, &s->findings);
    inq_status status = INQ_OK;
    for (size_t i = 0; i < size && status == INQ_OK; i++)
        status = add_finding(s, order[i], result);
    inq_free(order);
    return status;
}

static double share(uint64_t part, uint64_t rest)
{
    return part ? (double)part / (double)(part + rest) : 0;
}

static double count_brute_force(const inq_sleuth *s, const inq_conflicts *result)
{
    double items = 0;
    for (uint32_t item = 0; item < s->rules.items; item++)
        items += s->rules.leader[item] != INQ_NONE;
    double total = items;
    size_t size;
    for (uint32_t i = 0; inq_conflicts_at(result, i, &size) && size == 1; i++)
        items--;
    double combinations = items;
    for (uint32_t k = 1; k < s->options.size && k < items; k++) {
        combinations = combinations * (items - k) / (k + 1);
        total += combinations;
    }
    return total;
}

static const char *choose_verdict(const inq_sleuth *s, bool finished, const inq_conflicts *result)
{
    if (!finished)
        return "unfinished";
    if (inq_sleuth_has_enough(s))
        return "first";
    return inq_table_size(&result->untested) || s->evidence.oversized ? "partial" : "complete";
}

static inq_status add_evidence(inq_sleuth *s, bool finished, inq_conflicts *result)
{
    const bool complete = finished && !inq_sleuth_has_enough(s);
    const inq_constraints *rules = &s->rules;
    inq_conflicts_evidence *evidence = &s->evidence;
    inq_tally all;
    INQ_TRY(find_tally(s, rules->order.at, rules->order.size, &all));
    evidence->verdict = choose_verdict(s, finished, result);
    evidence->brute_force = count_brute_force(s, result);
    evidence->size = complete ? s->options.size : 0;
    evidence->all_pass = all.passes > 0 && (all.failures == 0 || s->findings.conflicts == 0);
    evidence->drop_confirmed &= complete;
    evidence->unmasked = complete && s->options.masked;
    evidence->erratic = s->logbook.erratic;
    if (evidence->erratic) {
        evidence->miss_rate = share(s->logbook.missed, s->logbook.caught);
        evidence->spurious_rate = share(s->logbook.spurious, s->logbook.clean);
    }
    result->evidence = *evidence;
    INQ_TRY(INQ_APPEND(result->guessed_needs, s->guessed_needs.at, s->guessed_needs.size));
    for (uint32_t item = 0; complete && !s->options.graph && item < rules->items; item++)
        if (rules->leader[item] != INQ_NONE && !inq_bits_has(s->kept, rules->leader[item]))
            INQ_TRY(INQ_PUSH(result->drop, item));
    return INQ_OK;
}

inq_status inq_sleuth_result(inq_sleuth *s, bool finished, inq_conflicts **conflicts)
{
    inq_status status;
    inq_conflicts *result = NULL;
    INQ_CHECK(inq_conflicts_new(s->names, &result));
    INQ_CHECK(add_findings(s, result));
    INQ_CHECK(add_evidence(s, finished, result));
    *conflicts = result;
    return INQ_OK;
done:
    inq_conflicts_free(result);
    return status;
}
