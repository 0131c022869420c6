#include "conflicts/audit.h"

#include "conflicts/change.h"
#include "conflicts/controls.h"
#include "conflicts/modifier.h"

/* The promise spares the audit its questions, unless masks are sought all the same, or findings may
 * rest on sets that stood in for those that could not be told. */
static bool is_trusted(const inq_group_testing *testing)
{
    return testing->plan->reliable && !testing->masked && testing->tests.skipped == 0;
}

static inq_indices list_set(inq_conflict_audit *a, const uint64_t *bits)
{
    a->set.list.size = inq_bits_list(bits, a->testing->rules.words, a->set.list.at);
    return a->set.list;
}

/* ---- Passes that hold a conflict ---- */

static inq_status explain_pass(inq_conflict_audit *a, uint32_t set, uint32_t finding)
{
    inq_group_testing *testing = a->testing;
    inq_tests *tests = &testing->tests;
    inq_finding *cause = &testing->findings.all.at[finding];
    if (cause->masked != INQ_NONE || cause->kind != INQ_FOUND_CONFLICT)
        return INQ_OK;
    if (is_trusted(testing))
        return inq_group_testing_fail(
            testing, INQ_CONTRADICTION, "the black box failed on ", cause->items,
            " but passed with more items, so it is not reliable as promised: "
            "an answer was wrong, or an item masks that failure");
    const inq_indices items = list_set(a, inq_tests_bits(tests, set));
    inq_test verdict;
    INQ_TRY(inq_tests_decide(tests, items, INQ_BOUND_SURE(2), &verdict));
    if (verdict != INQ_TEST_NO)
        return INQ_OK;
    INQ_TRY(inq_tests_prove(tests, cause->items, &verdict));
    if (verdict == INQ_TEST_NO) {
        inq_findings_refute(&testing->findings, finding);
        return INQ_OK;
    }
    INQ_TRY(inq_tests_prove(tests, items, &verdict));
    if (verdict != INQ_TEST_NO)
        return INQ_OK;
    a->searches->asks_every_part = true;
    INQ_AUTO inq_indices masked = {0};
    INQ_TRY(inq_modifier_find(testing, finding, set, &masked));
    return inq_tests_enter(tests, masked, &cause->masked);
}

inq_status inq_conflict_audit_passes(inq_conflict_audit *audit)
{
    const inq_tests *tests = &audit->testing->tests;
    if (inq_tests_believe(tests))
        return INQ_OK;
    INQ_TRY(inq_error_review_run(&audit->review, audit->testing));
    const uint64_t replies = tests->queries.replies;
    for (uint32_t set = 0; set < audit->review.causes.size; set++)
        if (audit->review.causes.at[set] != INQ_NONE && inq_tests_failures(tests, set) == 0 &&
            inq_tests_passes(tests, set) > 0)
            INQ_TRY(explain_pass(audit, set, audit->review.causes.at[set]));
    if (tests->queries.replies > replies)
        INQ_TRY(inq_error_review_run(&audit->review, audit->testing));
    return inq_group_check_rates(audit->testing, false);
}

/* ---- The conflicts ---- */

bool inq_conflict_audit_may_be_masked(inq_conflict_audit *audit, inq_indices items)
{
    const inq_tests *tests = &audit->testing->tests;
    const size_t words = tests->rules->words;
    if (items.size == 1 && inq_bits_has(tests->passed_alone, *items.at))
        return false;
    uint64_t *common = audit->set.bits;
    memset(common, 0xff, words * sizeof *common);
    for (size_t i = 0; i < tests->passed.size; i++) {
        const uint64_t *bits = inq_tests_bits(tests, tests->passed.at[i]);
        if (!inq_bits_has_all(bits, items.at, items.size))
            continue;
        for (size_t word = 0; word < words; word++)
            common[word] &= bits[word];
        if (inq_bits_count(common, words) == items.size)
            return false;
    }
    return inq_bits_count(common, words) > items.size;
}

/* Where no cover backs a verdict, it does not rest on rates from a few answers alone. */
static uint32_t lone_answers(const inq_group_testing *testing)
{
    return inq_conflicts_tuning.lone_repeats * (1U + inq_group_noise(testing)->erratic);
}

/* A conflict needs repeats unless it alone explains several failing sets. Those would also support
 * a mere part of a conflict, so they count only for the largest size that is sought or found. And
 * any set may fail several times by chance, so the odds fall with the number of sets. */
static inq_error_bound bound_for_conflict(const inq_group_testing *testing, inq_finding conflict,
                                          bool uncovered)
{
    const bool erratic = inq_group_noise(testing)->erratic;
    const bool weak =
        conflict.support < inq_conflicts_tuning.support * (1U + (erratic || uncovered)) ||
        testing->findings.conflicts <= inq_conflicts_tuning.few_conflicts ||
        conflict.masked != INQ_NONE || conflict.items.size > INQ_MAX(testing->size, 3);
    if (!weak && conflict.items.size >= INQ_MAX(testing->size, testing->model.found[2] ? 3 : 0))
        return INQ_BOUND_FIRM;
    const size_t sets = testing->tests.all.size;
    inq_error_bound bound = INQ_BOUND_SURE(erratic ? inq_conflicts_tuning.erratic_repeats
                                                   : inq_conflicts_tuning.repeats);

    /* Errors may not show in a short run. A single item needs most: each part of a pair is one. */
    if (weak && !erratic && sets < inq_conflicts_tuning.short_run &&
        testing->findings.conflicts < inq_conflicts_tuning.short_list)
        bound.answers += conflict.items.size == 1 ? 2 : 1;
    if (testing->findings.conflicts <= (uncovered ? inq_conflicts_tuning.few_conflicts : 1))
        bound.answers = lone_answers(testing);
    bound.wrong_yes /= (double)sets;
    return bound;
}

/* Queues a conflict's parts. Unless `each`, a single item's passes in varied sets will do. */
static bool proves_not_minimal(inq_conflict_audit *a, inq_indices conflict, bool each)
{
    inq_group_testing *testing = a->testing;
    const bool is_extra = conflict.size > testing->size;
    const bool covered =
        conflict.size - 1 <= testing->size && !(is_extra && inq_group_noise(testing)->erratic);
    inq_error_bound bound = covered ? INQ_BOUND_FIRM : INQ_BOUND_SURE(2);

    /* A part that hid its failure would make an innocent item look guilty. */
    if (testing->findings.first_only ||
        (is_extra && testing->findings.conflicts <= inq_conflicts_tuning.few_conflicts))
        bound = INQ_BOUND_SURE(lone_answers(testing));
    for (size_t i = 0; i < conflict.size; i++) {
        inq_constraints_part(&testing->rules, conflict, i, &a->set);
        const inq_indices part = a->set.list;
        if (part.size == 0 ||
            (part.size == 1 && !each && !inq_conflict_audit_may_be_masked(a, part)))
            continue;
        if (inq_tests_verdict(&testing->tests, part, bound) == INQ_TEST_YES)
            return true;
    }
    return false;
}

static void check_mask(inq_conflict_audit *a, inq_finding *finding)
{
    inq_tests *tests = &a->testing->tests;
    if (finding->masked == INQ_NONE)
        return;
    const inq_indices items = list_set(a, inq_tests_bits(tests, finding->masked));
    if (inq_tests_verdict(tests, items, INQ_BOUND_SURE(1)) == INQ_TEST_YES)
        finding->masked = INQ_NONE;
}

/* Asks the items in as few sets as it can, away from all others that might mask them. */
static inq_status ask_apart(inq_conflict_audit *a, inq_indices items)
{
    inq_independent_set *set = &a->independent;
    for (size_t before = SIZE_MAX; items.size > 0 && items.size < before;) {
        before = items.size;
        items.size = 0;
        inq_independent_restart(set);
        for (size_t i = 0; i < before; i++)
            if (inq_independent_add(set, &items.at[i], 1) != INQ_SET_FITS)
                items.at[items.size++] = items.at[i];
        if (set->items.size > 0)
            inq_tests_verdict(&a->testing->tests, set->items, INQ_BOUND_ROUGH);
    }
    return inq_tests_ask(&a->testing->tests);
}

static inq_indices list_paired(inq_conflict_audit *a)
{
    const inq_findings *findings = &a->testing->findings;
    inq_bits_clear(a->set.bits, findings->rules->words);
    for (uint32_t i = 0; i < findings->all.size; i++)
        if (inq_finding_is_pair(findings->all.at[i]))
            for (uint32_t end = 0; end < 2; end++)
                inq_bits_add(a->set.bits, findings->all.at[i].items.at[end]);
    return list_set(a, a->set.bits);
}

static inq_status confirm_conflicts(inq_conflict_audit *a)
{
    inq_group_testing *testing = a->testing;
    inq_findings *findings = &testing->findings;
    const inq_indices paired = list_paired(a);
    const uint32_t few = inq_group_noise(testing)->erratic ? inq_conflicts_tuning.erratic_few_paired
                                                           : inq_conflicts_tuning.few_paired;
    const bool each = a->searches->asks_every_part || paired.size <= few;
    if (!each)
        INQ_TRY(ask_apart(a, paired));
    for (bool waiting = true; waiting;) {
        for (uint32_t i = 0; i < findings->all.size; i++) {
            inq_finding *finding = &findings->all.at[i];
            if (finding->kind != INQ_FOUND_CONFLICT)
                continue;
            check_mask(a, finding);
            const inq_error_bound bound =
                bound_for_conflict(testing, *finding, findings->first_only);
            if (inq_tests_verdict(&testing->tests, finding->items, bound) == INQ_TEST_NO ||
                proves_not_minimal(a, finding->items, each))
                inq_findings_refute(findings, i);
        }
        waiting = testing->tests.queries.queue.questions.size > 0;
        INQ_TRY(inq_tests_ask(&testing->tests));
    }
    return INQ_OK;
}

/* ---- A budget that ends before the audit ---- */

/* Whether the conflict may be printed without the covers. Unless the black box is erratic, only the
 * conflict itself is asked: that leaves the search as it is, for a later run with more budget. */
static inq_test test_unfinished(inq_conflict_audit *a, inq_finding conflict)
{
    inq_group_testing *testing = a->testing;
    const inq_noise *noise = inq_group_noise(testing);
    if (inq_group_lacks_contrast(testing))
        return INQ_TEST_PENDING;
    inq_test verdict = inq_tests_verdict(&testing->tests, conflict.items,
                                         bound_for_conflict(testing, conflict, true));
    for (size_t i = 0; i < conflict.items.size && verdict == INQ_TEST_YES && noise->erratic; i++) {
        inq_constraints_part(&testing->rules, conflict.items, i, &a->set);
        const inq_test part =
            a->set.list.size ? inq_tests_verdict(&testing->tests, a->set.list, INQ_BOUND_SURE(1))
                             : INQ_TEST_NO;
        if (part == INQ_TEST_YES || part == INQ_TEST_PENDING)
            verdict = part == INQ_TEST_YES ? INQ_TEST_NO : INQ_TEST_PENDING;
    }
    return verdict;
}

static inq_status test_all_unfinished(inq_conflict_audit *a, bool can_ask)
{
    inq_group_testing *testing = a->testing;
    inq_findings *findings = &testing->findings;
    testing->tests.believing = false;
    INQ_TRY(inq_error_review_run(&a->review, testing));
    for (uint32_t i = 0; i < findings->all.size; i++) {
        if (findings->all.at[i].kind != INQ_FOUND_CONFLICT)
            continue;
        const inq_test verdict = test_unfinished(a, findings->all.at[i]);
        if (verdict == INQ_TEST_NO || (verdict == INQ_TEST_PENDING && !can_ask))
            inq_findings_refute(findings, i);
    }
    return testing->tests.status;
}

/* The last of a budget goes first to confirming what is found. */
static inq_status confirm_within_budget(inq_conflict_audit *a)
{
    inq_tests *tests = &a->testing->tests;
    const uint64_t reserve =
        inq_conflicts_tuning.reserve + inq_queries_round(&tests->queries) +
        INQ_MAX(a->budget / inq_conflicts_tuning.reserve_parts, a->review.weak);
    if (!a->budget || tests->queries.replies + reserve < a->budget || a->testing->plan->reliable)
        return INQ_OK;
    while (a->repeated != a->testing->findings.version) {
        INQ_TRY(test_all_unfinished(a, true));
        if (tests->queries.queue.questions.size == 0)
            a->repeated = a->testing->findings.version;
        INQ_TRY(inq_tests_ask(tests));
    }
    return INQ_OK;
}

inq_status inq_conflict_audit_unfinished(inq_conflict_audit *audit)
{
    return audit->testing->plan->reliable ? INQ_OK : test_all_unfinished(audit, false);
}

/* ---- Failures ---- */

/* A failure that no conflict explains either was spurious or leads to a new one. */
static inq_status explain_failures(inq_conflict_audit *a)
{
    inq_tests *tests = &a->testing->tests;
    inq_error_bound bound = INQ_BOUND_SURE(2);
    INQ_TRY(inq_error_review_run(&a->review, a->testing));
    for (uint32_t set = (uint32_t)a->review.causes.size; set-- > 0;) {
        const bool common =
            tests->queries.noise.fit.rate[false] >= inq_conflicts_tuning.common_spurious;
        bound.wrong_no = common ? inq_conflicts_tuning.firm : inq_conflicts_tuning.sure;
        if (inq_tests_failures(tests, set) == 0 || a->review.causes.at[set] != INQ_NONE ||
            inq_group_is_too_large(a->testing, inq_tests_bits(tests, set)) ||
            inq_queries_test(&tests->queries, set, bound) == INQ_TEST_NO)
            continue;
        const inq_indices items = list_set(a, inq_tests_bits(tests, set));
        uint32_t closed; /* another set, if this one lacks a need that was guessed since */
        INQ_TRY(inq_tests_enter(tests, items, &closed));
        if (closed != set || items.size == 0 || inq_findings_suffice(&a->testing->findings))
            continue;
        INQ_TRY(inq_group_searches_run_one(a->searches, items, bound));
        INQ_TRY(inq_error_review_run(&a->review, a->testing));
    }
    return INQ_OK;
}

inq_status inq_conflict_audit_all(inq_conflict_audit *audit)
{
    INQ_TRY(inq_conflict_audit_passes(audit));
    if (!is_trusted(audit->testing))
        INQ_TRY(confirm_conflicts(audit));
    return explain_failures(audit);
}

/* ---- During searches ---- */

static inq_status admit(void *context, inq_finding_kind kind, inq_indices items)
{
    inq_conflict_audit *audit = context;
    if (kind == INQ_FOUND_CONFLICT && audit->testing->tests.passes == 0)
        INQ_TRY(inq_group_check_empty_set(audit->testing));
    if (audit->searches->running.size == 0) /* a method without rounds */
        INQ_TRY(confirm_within_budget(audit));
    inq_findings_supersede(&audit->testing->findings, kind, items);
    return INQ_OK;
}

static inq_status before_round(void *context)
{
    inq_conflict_audit *audit = context;
    const inq_tests *tests = &audit->testing->tests;
    const inq_queries *queries = &tests->queries;

    /* A black box that has begun to fail always would otherwise be asked about every item. */
    if (tests->failing && tests->streak >= inq_conflicts_tuning.longest_streak &&
        tests->failures >= audit->steady_until) {
        audit->steady_until = 2 * tests->failures;
        INQ_TRY(inq_group_check_change(audit->testing));
    }
    INQ_TRY(confirm_within_budget(audit));
    const bool due =
        queries->replies >= audit->review.due || queries->noise.erratic != audit->review.erratic;
    return due ? inq_conflict_audit_passes(audit) : INQ_OK;
}

inq_status inq_conflict_audit_init(inq_conflict_audit *audit, inq_group_searches *searches)
{
    *audit = (inq_conflict_audit){.searches = searches, .testing = searches->testing};
    audit->budget = inq_oracle_facts(audit->testing->tests.queries.oracle).budget;
    searches->admit = admit;
    searches->before_round = before_round;
    searches->context = audit;
    INQ_TRY(inq_item_set_init(&audit->set, &audit->testing->rules));
    return inq_independent_init(&audit->independent, &audit->testing->findings);
}

void inq_conflict_audit_clear(inq_conflict_audit *audit)
{
    inq_free(audit->review.causes.at);
    inq_item_set_clear(&audit->set);
    inq_independent_clear(&audit->independent);
}
