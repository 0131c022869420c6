#include "conflicts/modifier.h"

/* Whether the items make a conflict pass, or let an untestable set be told. */
static inq_status modifies(inq_group_testing *testing, uint32_t finding, inq_indices items,
                           bool *modified)
{
    inq_test verdict;
    INQ_TRY(inq_tests_decide(&testing->tests, items, INQ_BOUND_FIRM, &verdict));
    *modified = testing->findings.all.at[finding].kind == INQ_FOUND_CONFLICT
                    ? verdict == INQ_TEST_NO
                    : verdict != INQ_TEST_SKIPPED;
    return INQ_OK;
}

inq_status inq_modifier_find(inq_group_testing *testing, uint32_t finding, uint32_t whole,
                             inq_indices *found)
{
    const inq_indices own = testing->findings.all.at[finding].items;
    const size_t size = own.size;
    INQ_TRY(INQ_APPEND(*found, own.at, size));
    for (uint32_t item = 0; item < testing->rules.items; item++)
        if (inq_bits_has(inq_tests_bits(&testing->tests, whole), item) &&
            !inq_constraints_any_brings(&testing->rules, own, item))
            INQ_TRY(INQ_PUSH(*found, item));

    bool modified;
    for (size_t too_few = size; found->size - too_few > 1;) {
        const size_t middle = (too_few + found->size) / 2;
        INQ_TRY(modifies(testing, finding, (inq_indices){found->at, middle}, &modified));
        *(modified ? &found->size : &too_few) = middle;
    }
    if (found->size <= size + 1)
        return INQ_OK;
    const uint32_t first = found->at[size];
    found->at[size] = INQ_LAST(*found);
    INQ_LAST(*found) = first;
    INQ_TRY(modifies(testing, finding, (inq_indices){found->at, size + 1}, &modified));
    found->size = modified ? size + 1 : found->size;
    return INQ_OK;
}

static bool brings_another_untestable(const inq_findings *findings, uint32_t item, uint32_t finding)
{
    for (uint32_t other = 0; other < findings->all.size; other++)
        if (other != finding && findings->all.at[other].kind == INQ_FOUND_UNTESTABLE &&
            inq_constraints_brings(findings->rules, item, *findings->all.at[other].items.at))
            return true;
    return false;
}

static inq_status guess_need(inq_group_testing *testing, uint32_t finding, inq_indices *needs)
{
    inq_constraints *rules = &testing->rules;
    const uint32_t needy = *testing->findings.all.at[finding].items.at;
    INQ_AUTO inq_indices others = {0};
    for (const uint32_t *item = rules->order.at; item < rules->order.at + rules->order.size; item++)
        if (*item == needy || !brings_another_untestable(&testing->findings, *item, finding))
            INQ_TRY(INQ_PUSH(others, *item));
    bool answered;
    INQ_TRY(modifies(testing, finding, others, &answered));
    if (!answered)
        return INQ_OK;
    uint32_t whole;
    INQ_AUTO inq_indices found = {0};
    INQ_TRY(inq_tests_enter(&testing->tests, others, &whole));
    INQ_TRY(inq_modifier_find(testing, finding, whole, &found));
    if (found.size != 2 || inq_constraints_brings(rules, found.at[1], needy))
        return INQ_OK;
    inq_findings_refute(&testing->findings, finding);
    INQ_TRY(INQ_APPEND(*needs, found.at, 2));
    return inq_constraints_add_need(rules, needy, found.at[1]);
}

inq_status inq_modifier_guess_needs(inq_group_testing *testing, inq_indices *needs)
{
    const inq_findings *findings = &testing->findings;
    for (uint32_t i = 0; i < findings->all.size; i++)
        if (findings->all.at[i].kind == INQ_FOUND_UNTESTABLE && findings->all.at[i].items.size == 1)
            INQ_TRY(guess_need(testing, i, needs));
    return INQ_OK;
}
