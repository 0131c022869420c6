#include "base/union_find.h"

inq_status inq_union_find_init(inq_union_find *sets, uint32_t elements)
{
    *sets = (inq_union_find){.count = elements};
    INQ_TRY(INQ_NEW(sets->leader, 3 * (size_t)elements));
    sets->next = sets->leader + elements;
    sets->size = sets->next + elements;
    for (uint32_t v = 0; v < elements; v++) {
        sets->leader[v] = sets->next[v] = v;
        sets->size[v] = 1;
    }
    return INQ_OK;
}

void inq_union_find_clear(inq_union_find *sets)
{
    inq_free(sets->leader);
    *sets = (inq_union_find){0};
}

/* The smaller set changes its leader, so no element does more than lg n times. */
bool inq_union_find_join(inq_union_find *sets, uint32_t a, uint32_t b)
{
    a = sets->leader[a];
    b = sets->leader[b];
    if (a == b)
        return false;
    const uint32_t large = sets->size[a] >= sets->size[b] ? a : b, small = large == a ? b : a;
    for (uint32_t v = small; sets->leader[v] == small; v = sets->next[v])
        sets->leader[v] = large;
    const uint32_t after_large = sets->next[large];
    sets->next[large] = sets->next[small];
    sets->next[small] = after_large;
    sets->size[large] += sets->size[small];
    sets->count--;
    return true;
}

uint32_t inq_union_find_count_without(const inq_union_find *sets, const bool *ignored)
{
    uint32_t count = 0;
    for (uint32_t leader = 0, seen = 0; seen < sets->count; leader++) {
        if (sets->leader[leader] != leader)
            continue;
        uint32_t member = leader;
        while (ignored[member] && sets->next[member] != leader)
            member = sets->next[member];
        count += !ignored[member];
        seen++;
    }
    return count;
}
