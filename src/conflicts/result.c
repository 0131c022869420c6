#include "conflicts/result.h"

#include "conflicts/conflicts.h"

#include <stdlib.h>

static int compare_findings(const void *left, const void *right)
{
    const inq_indices a = ((const inq_finding *)left)->items,
                      b = ((const inq_finding *)right)->items;
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    for (size_t i = 0; i < a.size; i++)
        if (a.at[i] != b.at[i])
            return a.at[i] < b.at[i] ? -1 : 1;
    return 0;
}

/* Notes whether the conflict and each of its parts have had their own answers. */
static inq_status note_answers(inq_conflicts_evidence *evidence, inq_tests *tests,
                               inq_indices conflict)
{
    INQ_AUTO_CLEAR(inq_item_set_clear) inq_item_set part = {0};
    INQ_TRY(inq_item_set_init(&part, tests->rules));
    uint32_t set;
    INQ_TRY(inq_tests_enter(tests, conflict, &set));
    bool inferred = inq_tests_failures(tests, set) == 0;
    for (size_t i = 0; i < conflict.size; i++) {
        inq_constraints_part(tests->rules, conflict, i, &part);
        INQ_TRY(inq_tests_enter(tests, part.list, &set));
        if (part.list.size == 0 || inq_tests_passes(tests, set) > 0)
            continue;
        if (inq_queries_at(&tests->queries, set)->skipped > 0)
            inferred = true;
        else
            evidence->parts_asked = false;
    }
    evidence->inferred += inferred;
    return INQ_OK;
}

static inq_status write_notes(inq_conflict_notes *notes, const inq_tests *tests, inq_finding found)
{
    const inq_constraints *rules = tests->rules;
    INQ_AUTO_CLEAR(inq_item_set_clear) inq_item_set set = {0};
    INQ_TRY(inq_item_set_init(&set, rules));
    inq_constraints_close(rules, found.items, set.bits);
    INQ_TRY(INQ_APPEND(notes->witness, set.list.at,
                       inq_constraints_spell(rules, set.bits, set.list.at)));
    for (uint32_t item = 0; found.masked != INQ_NONE && item < rules->items; item++)
        if (inq_bits_has(inq_tests_bits(tests, found.masked), item) &&
            !inq_bits_has(set.bits, item))
            INQ_TRY(INQ_PUSH(notes->mask, item));
    inq_constraints_reduce(rules, &notes->mask, set.bits);
    return INQ_OK;
}

static inq_status add_findings(inq_conflicts *result, inq_group_testing *testing)
{
    const size_t count = testing->findings.all.size;
    INQ_AUTO inq_finding *sorted = NULL;
    INQ_TRY(INQ_CLONE(sorted, testing->findings.all.at, count));
    qsort(sorted, count, sizeof *sorted, compare_findings);
    result->evidence.parts_asked = !testing->graph;
    for (size_t i = 0; i < count; i++) {
        const inq_indices items = sorted[i].items;
        if (sorted[i].kind == INQ_WITHDRAWN)
            continue;
        inq_table *sets = sorted[i].kind == INQ_FOUND_CONFLICT ? &result->sets : &result->untested;
        uint32_t index;
        INQ_TRY(inq_table_add(sets, items.at, items.size * sizeof *items.at, &index));
        if (sorted[i].kind != INQ_FOUND_CONFLICT || testing->graph)
            continue;
        INQ_TRY(note_answers(&result->evidence, &testing->tests, items));
        INQ_TRY(INQ_RESIZE(result->notes, inq_conflicts_size(result)));
        INQ_TRY(write_notes(&result->notes.at[index], &testing->tests, sorted[i]));
    }
    return INQ_OK;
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

static inq_status add_evidence(inq_conflicts *result, inq_group_testing *testing,
                               const inq_completion *completion, bool finished)
{
    inq_tests *tests = &testing->tests;
    inq_conflicts_evidence *evidence = &result->evidence;
    const bool complete = finished && !inq_findings_suffice(&testing->findings);
    const bool gaps = inq_table_size(&result->untested) || completion->covering.oversized;
    uint32_t all, none;
    INQ_TRY(inq_tests_enter(tests, testing->rules.order, &all));
    INQ_TRY(inq_tests_enter(tests, (inq_indices){0}, &none));
    evidence->verdict = !finished   ? "unfinished"
                        : !complete ? "first"
                        : gaps      ? "partial"
                                    : "complete";
    evidence->brute_force = count_brute_force(testing, result);
    evidence->size = complete ? testing->size : 0;
    evidence->covers = completion->covers;
    evidence->oversized = completion->covering.oversized;
    evidence->unmasked = complete && testing->masked;
    evidence->drop_confirmed = complete && completion->kept_pass;
    evidence->all_pass = inq_tests_passes(tests, all) > 0 &&
                         (inq_tests_failures(tests, all) == 0 || testing->findings.conflicts == 0);
    evidence->none_fails = inq_tests_failures(tests, none) > inq_tests_passes(tests, none);
    evidence->erratic = inq_group_noise(testing)->erratic;
    if (testing->findings.conflicts > 0)
        evidence->miss_rate = inq_noise_seen_rate(inq_group_noise(testing), true);
    evidence->spurious_rate = inq_noise_seen_rate(inq_group_noise(testing), false);
    evidence->size_limit =
        testing->too_large.size ? testing->rules.room + testing->rules.pinned : 0;
    evidence->reliable = testing->plan->reliable;
    return INQ_OK;
}

inq_status inq_conflicts_conclude(inq_group_testing *testing, const inq_completion *completion,
                                  bool finished, inq_conflicts **conflicts)
{
    g_autoptr(inq_conflicts) result = NULL;
    INQ_TRY(inq_conflicts_new(testing->tests.queries.names, &result));
    INQ_TRY(add_findings(result, testing));
    INQ_TRY(add_evidence(result, testing, completion, finished));
    const uint32_t *leader = testing->rules.leader;
    if (!testing->graph && result->evidence.size > 0)
        for (uint32_t item = 0; item < testing->rules.items; item++)
            if (leader[item] != INQ_NONE && !inq_bits_has(completion->kept.bits, leader[item]))
                INQ_TRY(INQ_PUSH(result->drop, item));
    const inq_indices needs = completion->guessed_needs;
    INQ_TRY(INQ_APPEND(result->guessed_needs, needs.at, needs.size));
    INQ_TRY(INQ_APPEND(result->heaviest, completion->heaviest.at, completion->heaviest.size));
    *conflicts = g_steal_pointer(&result);
    return INQ_OK;
}

inq_status inq_conflicts_set_drop(inq_conflicts *conflicts, const uint32_t *items, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (items[i] >= inq_names_size(conflicts->names) || (i > 0 && items[i] <= items[i - 1]))
            return INQ_FAIL(INQ_BAD_INPUT, "the items to drop must be known ones, and ascend");
    conflicts->drop.size = 0;
    return INQ_APPEND(conflicts->drop, items, size);
}
