#include "conflicts/modifier.h"

/* Whether the items change the finding's outcome: a conflict passes, or an untestable set is told.
 */
static inq_status modifies(inq_group_testing *testing, uint32_t finding, const uint32_t *items,
                           size_t size, bool *modified)
{
    inq_test verdict;
    INQ_TRY(inq_tests_decide(&testing->tests, items, size, INQ_BOUND_FIRM, &verdict));
    *modified = testing->findings.all.at[finding].kind == INQ_FOUND_CONFLICT
                    ? verdict == INQ_TEST_NO
                    : verdict != INQ_TEST_UNTOLD;
    return INQ_OK;
}

inq_status inq_modifier_find(inq_group_testing *testing, uint32_t finding, uint32_t whole,
                             inq_item_set *found)
{
    const uint32_t size = testing->findings.all.at[finding].size;
    inq_indices *list = &found->list;
    list->size = 0;
    INQ_TRY(INQ_APPEND(*list, inq_findings_items(&testing->findings, finding), size));
    inq_constraints_close(&testing->rules, list->at, size, found->bits);
    for (uint32_t item = 0; item < testing->rules.items; item++)
        if (inq_bits_has(inq_tests_bits(&testing->tests, whole), item) &&
            !inq_bits_has(found->bits, item))
            list->at[list->size++] = item;

    bool modified;
    for (size_t too_few = size; list->size - too_few > 1;) {
        const size_t middle = (too_few + list->size) / 2;
        INQ_TRY(modifies(testing, finding, list->at, middle, &modified));
        *(modified ? &list->size : &too_few) = middle;
    }
    if (list->size <= size + 1)
        return INQ_OK;
    const uint32_t first = list->at[size];
    list->at[size] = INQ_LAST(*list);
    INQ_LAST(*list) = first;
    INQ_TRY(modifies(testing, finding, list->at, size + 1, &modified));
    list->size = modified ? size + 1 : list->size;
    return INQ_OK;
}

static bool brings_another_untestable(const inq_findings *findings, uint32_t item, uint32_t finding)
{
    for (uint32_t other = 0; other < findings->all.size; other++)
        if (other != finding && findings->all.at[other].kind == INQ_FOUND_UNTESTABLE &&
            inq_constraints_brings(findings->rules, item, *inq_findings_items(findings, other)))
            return true;
    return false;
}

static inq_status guess_need(inq_group_testing *testing, uint32_t finding, inq_item_set *set,
                             inq_indices *needs)
{
    inq_constraints *rules = &testing->rules;
    const uint32_t needy = *inq_findings_items(&testing->findings, finding);
    inq_indices *list = &set->list;
    list->size = 0;
    for (const uint32_t *item = rules->order.at; item < rules->order.at + rules->order.size; item++)
        if (*item == needy || !brings_another_untestable(&testing->findings, *item, finding))
            list->at[list->size++] = *item;
    bool told;
    INQ_TRY(modifies(testing, finding, list->at, list->size, &told));
    if (!told)
        return INQ_OK;
    uint32_t whole;
    INQ_TRY(inq_tests_enter(&testing->tests, list->at, list->size, &whole));
    INQ_TRY(inq_modifier_find(testing, finding, whole, set));
    if (list->size != 2 || inq_constraints_brings(rules, list->at[1], needy))
        return INQ_OK;
    inq_findings_refute(&testing->findings, finding);
    INQ_TRY(INQ_APPEND(*needs, list->at, 2));
    return inq_constraints_add_need(rules, needy, list->at[1]);
}

inq_status inq_modifier_guess_needs(inq_group_testing *testing, inq_indices *needs)
{
    const inq_findings *findings = &testing->findings;
    inq_item_set set = {0};
    inq_status status = inq_item_set_init(&set, &testing->rules);
    for (uint32_t i = 0; i < findings->all.size && status == INQ_OK; i++)
        if (findings->all.at[i].kind == INQ_FOUND_UNTESTABLE && findings->all.at[i].size == 1)
            status = guess_need(testing, i, &set, needs);
    inq_item_set_clear(&set);
    return status;
}
