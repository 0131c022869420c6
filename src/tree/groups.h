/* Which items are linked by a chain of measured distances: union and find, with path halving. */
#ifndef INQ_TREE_GROUPS_H
#define INQ_TREE_GROUPS_H

#include "base/memory.h"

/* Makes each item a group of its own. Release the array with inq_free(). */
INQ_MUST_CHECK static inline inq_status inq_groups_new(uint32_t size, uint32_t **leaders)
{
    INQ_TRY(INQ_NEW(*leaders, size));
    for (uint32_t item = 0; item < size; item++)
        (*leaders)[item] = item;
    return INQ_OK;
}

static inline uint32_t inq_groups_find(uint32_t *leaders, uint32_t item)
{
    while (leaders[item] != item)
        item = leaders[item] = leaders[leaders[item]];
    return item;
}

/* True if they were two groups. */
static inline bool inq_groups_join(uint32_t *leaders, uint32_t a, uint32_t b)
{
    const uint32_t one = inq_groups_find(leaders, a), other = inq_groups_find(leaders, b);
    leaders[one] = other;
    return one != other;
}

/* Counts the groups that hold an item which is not guessed, by joining them. */
static inline uint32_t inq_groups_count(uint32_t *leaders, const bool *guessed, uint32_t size)
{
    uint32_t count = 0, first = INQ_NONE;
    for (uint32_t item = 0; item < size; item++) {
        if (guessed[item])
            continue;
        count += first == INQ_NONE || inq_groups_join(leaders, item, first);
        first = INQ_MIN(first, item);
    }
    return count;
}

#endif
