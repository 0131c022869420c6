/* Every pair of leaves is ordered one way or the other, so they form a tournament. That is a total
 * order exactly if no two leaves have equally many predecessors, and this number is then a leaf's
 * place. */
#include "grammar/order.h"

#include "base/bits.h"

#include <string.h>

typedef struct {
    uint64_t words[INQ_LEAF_WORDS];
} leaf_set;

static bool lists_ascend(const inq_edge_target *targets, size_t arity, const uint32_t *positions)
{
    for (size_t i = 0; i < arity; i++)
        for (uint32_t k = targets[i].first + 1; k < targets[i].first + targets[i].size; k++)
            if (positions[k - 1] > positions[k])
                return false;
    return true;
}

/* Adds to each leaf's set those that stand before it on the list, or else those behind it. */
static void add_neighbours(const uint32_t *list, uint32_t size, bool behind, leaf_set *sets)
{
    leaf_set passed = {{0}};
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t leaf = list[behind ? size - 1 - i : i];
        for (size_t word = 0; word < INQ_LEAF_WORDS; word++)
            sets[leaf].words[word] |= passed.words[word];
        inq_bits_add(passed.words, leaf);
    }
}

/* Of two leaves with equally many predecessors, the earlier has one that the later lacks, and that
 * one closes a cycle of three. */
static size_t find_cycle(const leaf_set *before, uint32_t one, uint32_t other, uint32_t conflict[3])
{
    const uint32_t a = inq_bits_has(before[other].words, one) ? one : other, b = one + other - a;
    uint32_t c = 0;
    while (!inq_bits_has(before[a].words, c) || inq_bits_has(before[b].words, c))
        c++;
    memcpy(conflict, (const uint32_t[]){a, b, c}, 3 * sizeof *conflict);
    return 3;
}

size_t inq_leaves_order(const inq_edge_target *targets, size_t arity, const uint32_t *positions,
                        uint32_t leaves, uint32_t *order, uint32_t conflict[3])
{
    const bool by_appearance = lists_ascend(targets, arity, positions);
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        order[leaf] = by_appearance ? leaf : INQ_NONE;
    if (by_appearance)
        return 0;

    leaf_set before[INQ_MOST_LEAVES] = {0}, behind[INQ_MOST_LEAVES] = {0}, appeared = {{0}};
    for (size_t i = 0; i < arity; i++) {
        add_neighbours(positions + targets[i].first, targets[i].size, false, before);
        add_neighbours(positions + targets[i].first, targets[i].size, true, behind);
    }
    for (uint32_t leaf = 0; leaf < leaves; inq_bits_add(appeared.words, leaf++)) {
        leaf_set both;
        for (size_t word = 0; word < INQ_LEAF_WORDS; word++) {
            both.words[word] = before[leaf].words[word] & behind[leaf].words[word];
            before[leaf].words[word] |= appeared.words[word] & ~behind[leaf].words[word];
        }
        conflict[0] = leaf;
        conflict[1] = inq_bits_next(both.words, INQ_LEAF_WORDS, 0);
        if (conflict[1] != INQ_NONE)
            return 2;
    }
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        uint32_t *place = &order[inq_bits_count(before[leaf].words, INQ_LEAF_WORDS)];
        if (*place != INQ_NONE)
            return find_cycle(before, *place, leaf, conflict);
        *place = leaf;
    }
    return 0;
}
