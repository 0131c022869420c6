#include "conflicts/findings.h"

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
    const size_t start = findings->items.size;
    INQ_TRY(INQ_APPEND(findings->items, items, size));
    inq_indices_sort(findings->items.at + start, size);
    INQ_TRY(INQ_PUSH(findings->all, (inq_finding){kind, (uint32_t)size, start, 0, INQ_NONE}));
    for (size_t i = 0; i < size; i++)
        INQ_TRY(INQ_PUSH(findings->of_item[items[i]], (uint32_t)findings->all.size - 1));
    findings->conflicts += kind == INQ_FOUND_CONFLICT;
    findings->version++;
    return INQ_OK;
}

void inq_findings_withdraw(inq_findings *findings, uint32_t finding)
{
    findings->conflicts -= findings->all.at[finding].kind == INQ_FOUND_CONFLICT;
    findings->all.at[finding].kind = INQ_FOUND_IN_ERROR;
    findings->version++;
}

static bool brings(const inq_findings *findings, uint32_t finding, uint32_t item)
{
    const uint32_t *items = inq_findings_items(findings, finding);
    for (uint32_t i = 0; i < findings->all.at[finding].size; i++)
        if (inq_constraints_brings(findings->rules, items[i], item))
            return true;
    return false;
}

void inq_findings_supersede(inq_findings *findings)
{
    const uint32_t last = (uint32_t)findings->all.size - 1;
    const uint32_t *items = inq_findings_items(findings, last);
    for (uint32_t earlier = 0; earlier < last; earlier++) {
        uint32_t left = findings->all.at[last].size;
        while (left > 0 && brings(findings, earlier, items[left - 1]))
            left--;
        if (left == 0 && findings->all.at[earlier].kind == findings->all.at[last].kind)
            inq_findings_withdraw(findings, earlier);
    }
}

bool inq_findings_within(const inq_findings *findings, uint32_t finding, const uint64_t *set)
{
    return inq_bits_has_all(set, inq_findings_items(findings, finding),
                            findings->all.at[finding].size) &&
           findings->all.at[finding].kind != INQ_FOUND_IN_ERROR;
}

uint32_t inq_findings_rival(const inq_findings *findings, uint32_t finding, uint32_t item)
{
    if (findings->all.at[finding].size != 2 || findings->all.at[finding].kind == INQ_FOUND_IN_ERROR)
        return INQ_NONE;
    const uint32_t *pair = inq_findings_items(findings, finding);
    return pair[pair[0] == item];
}

inq_status inq_blend_init(inq_blend *blend, const inq_findings *findings)
{
    *blend = (inq_blend){findings};
    INQ_TRY(INQ_RESERVE(blend->items, findings->rules->items));
    INQ_TRY(INQ_NEW(blend->set, findings->rules->words));
    return INQ_NEW(blend->barred, findings->rules->words);
}

void inq_blend_clear(inq_blend *blend)
{
    inq_free(blend->items.at);
    inq_free(blend->set);
    inq_free(blend->barred);
}

void inq_blend_restart(inq_blend *blend)
{
    const inq_constraints *rules = blend->findings->rules;
    inq_bits_clear(blend->set, rules->words);
    inq_bits_clear(blend->barred, rules->words);
    blend->items.size = 0;
    blend->room = rules->room;
}

static void append(inq_blend *blend, uint32_t item)
{
    const inq_constraints *rules = blend->findings->rules;
    if (inq_bits_has(blend->set, item))
        return;
    for (size_t i = 0; rules->needs[item] && i < rules->words; i++) {
        for (uint64_t word = rules->needs[item][i] & ~blend->set[i]; word; word &= word - 1)
            blend->items.at[blend->items.size++] =
                (uint32_t)(i * 64) + (uint32_t)__builtin_ctzll(word);
        blend->set[i] |= rules->needs[item][i];
    }
    blend->items.at[blend->items.size++] = item;
    inq_bits_add(blend->set, item);
}

static bool clashes(const inq_blend *blend, uint32_t item)
{
    const inq_indices findings = blend->findings->of_item[item];
    for (size_t i = 0; i < findings.size; i++)
        if (inq_findings_within(blend->findings, findings.at[i], blend->set))
            return true;
    return false;
}

static void bar_rivals(inq_blend *blend, uint32_t item)
{
    const inq_indices findings = blend->findings->of_item[item];
    for (size_t i = 0; i < findings.size; i++) {
        const uint32_t rival = inq_findings_rival(blend->findings, findings.at[i], item);
        if (rival != INQ_NONE)
            inq_bits_add(blend->barred, rival);
    }
}

inq_blend_fit inq_blend_add(inq_blend *blend, const uint32_t *items, size_t size)
{
    const size_t before = blend->items.size;
    for (size_t i = 0; i < size; i++)
        append(blend, items[i]);
    uint32_t bulk = 0;
    bool clash = false;
    for (size_t i = before; i < blend->items.size && !clash; i++) {
        bulk += blend->findings->rules->bulk[blend->items.at[i]];
        clash = clashes(blend, blend->items.at[i]);
    }
    if (clash || bulk > blend->room) {
        while (blend->items.size > before)
            inq_bits_remove(blend->set, blend->items.at[--blend->items.size]);
        return clash ? INQ_BLEND_CLASHES : INQ_BLEND_OVERFLOWS;
    }
    blend->room -= bulk;
    for (size_t i = before; i < blend->items.size; i++)
        bar_rivals(blend, blend->items.at[i]);
    return INQ_BLEND_FITS;
}
