#include "conflicts/result.h"

#include "conflicts/conflicts.h"

#include <stdlib.h>

typedef struct {
    inq_group_testing *testing;
    inq_conflicts *result;
    inq_item_set set;
} conflict_report;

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

/* Notes whether the conflict and each of its parts have had their own answers. */
static inq_status note_witnesses(conflict_report *r, const uint32_t *items, size_t size)
{
    inq_tests *tests = &r->testing->tests;
    inq_conflicts_evidence *evidence = &r->result->evidence;
    uint32_t set;
    INQ_TRY(inq_tests_enter(tests, items, size, &set));
    bool inferred = inq_tests_failures(tests, set) == 0;
    for (size_t i = 0; i < size; i++) {
        inq_constraints_part(tests->rules, items, size, i, &r->set);
        INQ_TRY(inq_tests_enter(tests, r->set.list.at, r->set.list.size, &set));
        if (r->set.list.size == 0 || inq_tests_passes(tests, set) > 0)
            continue;
        if (inq_queries_at(&tests->queries, set)->untold > 0)
            inferred = true;
        else
            evidence->parts_asked = false;
    }
    evidence->inferred += inferred;
    return INQ_OK;
}

static inq_status add_notes(conflict_report *r, const uint32_t *items, inq_finding found)
{
    const inq_constraints *rules = &r->testing->rules;
    inq_item_set *set = &r->set;
    INQ_TRY(note_witnesses(r, items, found.size));
    INQ_TRY(INQ_RESIZE(r->result->notes, inq_conflicts_size(r->result)));
    inq_conflict_notes *notes = &INQ_LAST(r->result->notes);
    inq_constraints_close(rules, items, found.size, set->bits);
    INQ_TRY(INQ_APPEND(notes->witness, set->list.at,
                       inq_constraints_spell(rules, set->bits, set->list.at)));
    if (found.masked == INQ_NONE)
        return INQ_OK;
    const uint64_t *masked = inq_tests_bits(&r->testing->tests, found.masked);
    for (uint32_t item = 0; item < rules->items; item++)
        if (inq_bits_has(masked, item) && !inq_bits_has(set->bits, item))
            INQ_TRY(INQ_PUSH(notes->mask, item));
    inq_constraints_reduce(rules, &notes->mask, set->bits);
    return INQ_OK;
}

static inq_status add_findings(conflict_report *r, bool notes)
{
    inq_status status = INQ_OK;
    inq_findings *findings = &r->testing->findings;
    uint32_t *order, index;
    INQ_TRY(INQ_NEW(order, findings->all.size));
    for (uint32_t i = 0; i < findings->all.size; i++)
        order[i] = i;
    qsort_r(order, findings->all.size, sizeof *order, compare_findings, findings);
    r->result->evidence.parts_asked = notes;
    for (size_t i = 0; i < findings->all.size; i++) {
        const uint32_t *items = inq_findings_items(findings, order[i]);
        const inq_finding found = findings->all.at[order[i]];
        if (found.kind == INQ_FOUND_UNTESTABLE)
            INQ_CHECK(
                inq_table_add(&r->result->untested, items, found.size * sizeof *items, &index));
        if (found.kind != INQ_FOUND_CONFLICT)
            continue;
        INQ_CHECK(inq_conflicts_add(r->result, items, found.size));
        if (notes)
            INQ_CHECK(add_notes(r, items, found));
    }
done:
    inq_free(order);
    return status;
}

static double count_brute_force(const inq_group_testing *testing, const inq_conflicts *result)
{
    double items = testing->rules.items - testing->rules.pinned, total = items;
    size_t size;
    for (uint32_t i = 0; inq_conflicts_at(result, i, &size) && size == 1; i++)
        items--;
    double combinations = items;
    for (uint32_t k = 1; k < testing->size && k < items; k++) {
        combinations = combinations * (items - k) / (k + 1);
        total += combinations;
    }
    return total;
}

static double seen_rate(const inq_noise *noise, bool truth)
{
    return noise->erratic && noise->seen.wrong[truth] > 0
               ? noise->seen.wrong[truth] / noise->seen.all[truth]
               : 0;
}

static inq_status add_evidence(conflict_report *r, const inq_completion *completion, bool finished)
{
    const inq_group_testing *testing = r->testing;
    inq_tests *tests = &r->testing->tests;
    inq_conflicts_evidence *evidence = &r->result->evidence;
    const bool complete = finished && !inq_findings_suffice(&testing->findings);
    const bool gaps = inq_table_size(&r->result->untested) || completion->covering.oversized;
    uint32_t all, none;
    INQ_TRY(inq_tests_enter(tests, testing->rules.order.at, testing->rules.order.size, &all));
    INQ_TRY(inq_tests_enter(tests, NULL, 0, &none));
    evidence->verdict = !finished   ? "unfinished"
                        : !complete ? "first"
                        : gaps      ? "partial"
                                    : "complete";
    evidence->brute_force = count_brute_force(testing, r->result);
    evidence->size = complete ? testing->size : 0;
    evidence->covers = completion->covers;
    evidence->oversized = completion->covering.oversized;
    evidence->unmasked = complete && testing->masked;
    evidence->all_pass = inq_tests_passes(tests, all) > 0 &&
                         (inq_tests_failures(tests, all) == 0 || testing->findings.conflicts == 0);
    evidence->none_fails = inq_tests_failures(tests, none) > inq_tests_passes(tests, none);
    evidence->erratic = inq_group_noise(testing)->erratic;
    evidence->miss_rate = seen_rate(inq_group_noise(testing), true);
    evidence->spurious_rate = seen_rate(inq_group_noise(testing), false);
    evidence->reliable = testing->plan->reliable;
    return INQ_OK;
}

static inq_status add_advice(conflict_report *r, const inq_conflict_advice *advice)
{
    const inq_constraints *rules = &r->testing->rules;
    const bool complete = r->result->evidence.size > 0;
    r->result->evidence.drop_confirmed = complete && advice->kept_pass;
    for (uint32_t item = 0; complete && item < rules->items; item++)
        if (rules->leader[item] != INQ_NONE &&
            !inq_bits_has(advice->kept.bits, rules->leader[item]))
            INQ_TRY(INQ_PUSH(r->result->drop, item));
    return INQ_APPEND(r->result->guessed_needs, advice->guessed_needs.at,
                      advice->guessed_needs.size);
}

inq_status inq_conflicts_conclude(inq_status status, inq_group_testing *testing,
                                  const inq_completion *completion,
                                  const inq_conflict_advice *advice, inq_conflicts **conflicts)
{
    if (!inq_has_result(status))
        return status;
    const inq_status outcome = status;
    conflict_report r = {testing};
    INQ_CHECK(inq_item_set_init(&r.set, &testing->rules));
    INQ_CHECK(inq_conflicts_new(testing->tests.queries.names, &r.result));
    INQ_CHECK(add_findings(&r, advice != NULL));
    INQ_CHECK(add_evidence(&r, completion, outcome == INQ_OK));
    if (advice)
        INQ_CHECK(add_advice(&r, advice));
    *conflicts = r.result;
    r.result = NULL;
    status = outcome;
done:
    inq_item_set_clear(&r.set);
    inq_conflicts_free(r.result);
    return status;
}
