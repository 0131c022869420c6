#include "conflicts/group/findings.h"

#include <assert.h>

inq_status inq_findings_init(inq_findings *findings, const inq_constraints *rules, bool first_only)
{
    *findings = (inq_findings){.rules = rules, .first_only = first_only};
    INQ_TRY(INQ_NEW(findings->filers, rules->words));
    INQ_TRY(INQ_NEW(findings->filed, rules->items));
    return INQ_NEW(findings->of_item, rules->items);
}

void inq_findings_clear(inq_findings *findings)
{
    for (uint32_t item = 0; findings->of_item && item < findings->rules->items; item++)
        INQ_FREE(findings->of_item[item].at, findings->filed[item].at);
    for (size_t i = 0; i < findings->all.size; i++)
        inq_free(findings->all.at[i].items.at);
    INQ_FREE(findings->of_item, findings->filed, findings->filers, findings->all.at);
}

static uint32_t rarest_item(const inq_findings *findings, inq_indices items)
{
    uint32_t rarest = *items.at;
    for (size_t i = 1; i < items.size; i++)
        if (findings->of_item[items.at[i]].size < findings->of_item[rarest].size)
            rarest = items.at[i];
    return rarest;
}

inq_status inq_findings_add(inq_findings *findings, inq_finding_kind kind, inq_indices items)
{
    assert(items.size > 0 && kind != INQ_WITHDRAWN);
    INQ_TRY(INQ_PUSH(findings->all, (inq_finding){.kind = kind, .masked = INQ_NONE}));
    INQ_TRY(INQ_APPEND(INQ_LAST(findings->all).items, items.at, items.size));
    inq_indices_sort(INQ_LAST(findings->all).items.at, items.size);
    const uint32_t finding = (uint32_t)findings->all.size - 1,
                   rarest = rarest_item(findings, items);
    INQ_TRY(INQ_PUSH(findings->filed[rarest], finding));
    inq_bits_add(findings->filers, rarest);
    for (size_t i = 0; i < items.size; i++)
        INQ_TRY(INQ_PUSH(findings->of_item[items.at[i]], finding));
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
    /* Where items need others, a finding may hold one without naming it. */
    const bool plain = findings->rules->plain;
    const inq_indices named = findings->of_item[rarest_item(findings, items)];
    for (uint32_t i = 0; i < (plain ? named.size : findings->all.size); i++) {
        const uint32_t earlier = plain ? named.at[i] : i;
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
