#include "conflicts/group/findings.h"

#include <assert.h>

inq_status inq_findings_init(inq_findings *findings, const inq_constraints *rules)
{
    *findings = (inq_findings){rules};
    return INQ_NEW(findings->of_item, rules->items);
}

void inq_findings_clear(inq_findings *findings)
{
    for (uint32_t item = 0; findings->of_item && item < findings->rules->items; item++)
        inq_free(findings->of_item[item].at);
    inq_free(findings->of_item);
    inq_free(findings->items.at);
    inq_free(findings->all.at);
}

inq_status inq_findings_add(inq_findings *findings, inq_finding_kind kind, const uint32_t *items,
                            size_t size)
{
    assert(size > 0 && kind != INQ_WITHDRAWN);
    const size_t start = findings->items.size;
    INQ_TRY(INQ_APPEND(findings->items, items, size));
    inq_indices_sort(findings->items.at + start, size);
    const inq_finding finding = {
        .kind = kind, .size = (uint32_t)size, .start = start, .masked = INQ_NONE};
    INQ_TRY(INQ_PUSH(findings->all, finding));
    for (size_t i = 0; i < size; i++)
        INQ_TRY(INQ_PUSH(findings->of_item[items[i]], (uint32_t)findings->all.size - 1));
    findings->conflicts += kind == INQ_FOUND_CONFLICT;
    findings->version++;
    return INQ_OK;
}

static void withdraw(inq_findings *findings, uint32_t finding)
{
    findings->conflicts -= findings->all.at[finding].kind == INQ_FOUND_CONFLICT;
    findings->all.at[finding].kind = INQ_WITHDRAWN;
    findings->version++;
}

void inq_findings_refute(inq_findings *findings, uint32_t finding)
{
    withdraw(findings, finding);
    findings->refuted = true;
}

static bool brings(const inq_findings *findings, uint32_t finding, uint32_t item)
{
    const uint32_t *items = inq_findings_items(findings, finding);
    for (uint32_t i = 0; i < findings->all.at[finding].size; i++)
        if (inq_constraints_brings(findings->rules, items[i], item))
            return true;
    return false;
}

void inq_findings_supersede(inq_findings *findings, inq_finding_kind kind, const uint32_t *items,
                            size_t size)
{
    for (uint32_t earlier = 0; earlier < findings->all.size; earlier++) {
        size_t left = size;
        while (left > 0 && brings(findings, earlier, items[left - 1]))
            left--;
        if (left == 0 && findings->all.at[earlier].kind == kind)
            withdraw(findings, earlier);
    }
}

bool inq_findings_within(const inq_findings *findings, uint32_t finding, const uint64_t *set)
{
    return inq_bits_has_all(set, inq_findings_items(findings, finding),
                            findings->all.at[finding].size) &&
           findings->all.at[finding].kind != INQ_WITHDRAWN;
}

uint32_t inq_findings_neighbour(const inq_findings *findings, uint32_t item, size_t i)
{
    const uint32_t finding = findings->of_item[item].at[i];
    if (findings->all.at[finding].size != 2 || findings->all.at[finding].kind == INQ_WITHDRAWN)
        return INQ_NONE;
    const uint32_t *pair = inq_findings_items(findings, finding);
    return pair[pair[0] == item];
}
