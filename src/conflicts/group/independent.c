#include "conflicts/group/independent.h"

inq_status inq_independent_init(inq_independent_set *set, const inq_findings *findings)
{
    *set = (inq_independent_set){.findings = findings};
    INQ_TRY(INQ_RESERVE(set->items, findings->rules->items));
    return INQ_NEW(set->bits, findings->rules->words);
}

void inq_independent_clear(inq_independent_set *set)
{
    INQ_FREE(set->items.at, set->bits);
}

void inq_independent_restart(inq_independent_set *set)
{
    const inq_constraints *rules = set->findings->rules;
    inq_bits_clear(set->bits, rules->words);
    set->items.size = 0;
    set->room = rules->room;
}

static void append(inq_independent_set *set, uint32_t item)
{
    const inq_constraints *rules = set->findings->rules;
    if (inq_bits_has(set->bits, item))
        return;
    for (size_t i = 0; rules->needs[item] && i < rules->words; i++) {
        for (uint64_t word = rules->needs[item][i] & ~set->bits[i]; word; word &= word - 1)
            set->items.at[set->items.size++] = (uint32_t)(i * 64) + (uint32_t)__builtin_ctzll(word);
        set->bits[i] |= rules->needs[item][i];
    }
    set->items.at[set->items.size++] = item;
    inq_bits_add(set->bits, item);
}

static bool holds_any(const inq_independent_set *set, inq_indices findings)
{
    for (size_t i = 0; i < findings.size; i++)
        if (inq_findings_within(set->findings, findings.at[i], set->bits))
            return true;
    return false;
}

/* For a hub in a small set, it is quicker to look at all that the set might hold. */
static bool completes_finding(const inq_independent_set *set, uint32_t item)
{
    if (set->findings->of_item[item].size <= set->items.size)
        return holds_any(set, set->findings->of_item[item]);
    for (size_t i = 0; i < set->items.size; i++)
        if (holds_any(set, set->findings->filed[set->items.at[i]]))
            return true;
    return false;
}

inq_independent_fit inq_independent_add(inq_independent_set *set, const uint32_t *items,
                                        size_t size)
{
    const size_t before = set->items.size;
    for (size_t i = 0; i < size; i++)
        append(set, items[i]);
    uint32_t width = 0;
    bool dependent = false;
    for (size_t i = before; i < set->items.size && !dependent; i++) {
        width += set->findings->rules->width[set->items.at[i]];
        dependent = completes_finding(set, set->items.at[i]);
    }
    if (dependent || width > set->room) {
        while (set->items.size > before)
            inq_bits_remove(set->bits, set->items.at[--set->items.size]);
        return dependent ? INQ_SET_HOLDS_FINDING : INQ_SET_TOO_LARGE;
    }
    set->room -= width;
    return INQ_SET_FITS;
}
