#include "conflicts/group/findings.h"

#include <assert.h>

inq_status inq_findings_init(inq_findings *findings, const inq_constraints *rules, bool first_only)
{
    *findings = (inq_findings){.rules = rules, .first_only = first_only};
    return INQ_NEW(findings->of_item, rules->items);
}

void inq_findings_clear(inq_findings *findings)
{
    for (uint32_t item = 0; findings->of_item && item < findings->rules->items; item++)
        inq_free(findings->of_item[item].at);
    for (size_t i = 0; i < findings->all.size; i++)
        inq_free(findings->all.at[i].items.at);
    INQ_FREE(findings->of_item, findings->all.at);
}

inq_status inq_findings_add(inq_findings *findings, inq_finding_kind kind, inq_indices items)
{
    assert(items.size > 0 && kind != INQ_WITHDRAWN);
    INQ_TRY(INQ_PUSH(findings->all, (inq_finding){.kind = kind, .masked = INQ_NONE}));
    INQ_TRY(INQ_APPEND(INQ_LAST(findings->all).items, items.at, items.size));
    inq_indices_sort(INQ_LAST(findings->all).items.at, items.size);
    for (size_t i = 0; i < items.size; i++)
        INQ_TRY(INQ_PUSH(findings->of_item[items.at[i]], (uint32_t)findings->all.size - 1));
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

void inq_findings_supersede(inq_findings *findings, inq_finding_kind kind, inq_indices items)
{
    for (uint32_t earlier = 0; earlier < findings->all.size; earlier++) {
        const inq_finding *found = &findings->all.at[earlier];
        size_t left = items.size;
        while (left > 0 &&
               inq_constraints_any_brings(findings->rules, found->items, items.at[left - 1]))
            left--;
        if (left == 0 && found->kind == kind)
            withdraw(findings, earlier);
    }
}

bool inq_findings_within(const inq_findings *findings, uint32_t finding, const uint64_t *set)
{
    const inq_finding *found = &findings->all.at[finding];
    return found->kind != INQ_WITHDRAWN &&
           inq_bits_has_all(set, found->items.at, found->items.size);
}

uint32_t inq_findings_neighbour(const inq_findings *findings, uint32_t item, size_t i)
{
    const inq_finding *found = &findings->all.at[findings->of_item[item].at[i]];
    if (found->items.size != 2 || found->kind == INQ_WITHDRAWN)
        return INQ_NONE;
    return found->items.at[found->items.at[0] == item];
}
