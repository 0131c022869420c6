/* Where d branches leave one node, only d distances can show which holds an item's relatives. But
 * relatives share rare traits, such as the mutations that began their branch, and an index of those
 * names a few leaves to ask. It is made only once a large polytomy has shown itself. */
#include "tree/noisy/steps.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    const uint64_t x = *(const uint64_t *)left, y = *(const uint64_t *)right;
    return (x > y) - (x < y);
}

inq_status inq_noisy_index_traits(inq_noisy_learner *learner)
{
    const inq_distance_cache *cache = &learner->cache;
    inq_trait_index *index = &learner->traits;
    if (index->of_items || !cache->facts.rare_traits ||
        learner->arbitrary < inq_noisy_tuning.worth_indexing)
        return INQ_OK;
    INQ_TRY(INQ_NEW(index->of_items, (size_t)cache->size * INQ_RARE_TRAITS));
    INQ_TRY(cache->facts.rare_traits(cache->facts.context, index->of_items));
    for (uint32_t rank = 0; rank < cache->size; rank++) {
        const uint32_t *traits = index->of_items + (size_t)cache->items[rank] * INQ_RARE_TRAITS;
        for (size_t i = 0; i < INQ_RARE_TRAITS && traits[i]; i++)
            INQ_TRY(INQ_PUSH(index->holders, (uint64_t)traits[i] << 32 | rank));
    }
    if (index->holders.size)
        qsort(index->holders.at, index->holders.size, sizeof(uint64_t), ascending);
    return INQ_OK;
}

static size_t first_holder(const inq_trait_index *index, uint32_t trait)
{
    size_t low = 0;
    for (size_t high = index->holders.size; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (index->holders.at[middle] >> 32 < trait)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_among(const inq_suggestion *found, uint32_t leaf)
{
    for (uint32_t i = 0; i < found->size; i++)
        if (found->leaf[i] == leaf)
            return true;
    return false;
}

/* A trait may arise more than once, so each gives several leaves. The first holders by rank are the
 * first to join the tree. */
inq_suggestion inq_noisy_suggest_relatives(const inq_noisy_learner *learner, uint32_t item,
                                           uint32_t excluded)
{
    const inq_trait_index *index = &learner->traits;
    const uint32_t *traits = index->of_items + (size_t)learner->cache.items[item] * INQ_RARE_TRAITS;
    inq_suggestion found = {0};
    for (size_t i = 0; i < INQ_RARE_TRAITS && traits[i]; i++) {
        const size_t first = first_holder(index, traits[i]);
        const size_t end = INQ_MIN(first + inq_noisy_tuning.holders_seen, index->holders.size);
        const size_t most =
            INQ_MIN(found.size + inq_noisy_tuning.holders_asked, INQ_MOST_SUGGESTED);
        for (size_t at = first;
             at < end && index->holders.at[at] >> 32 == traits[i] && found.size < most; at++) {
            const uint32_t leaf = learner->tree.leaf_of[(uint32_t)index->holders.at[at]];
            if (leaf != INQ_NONE && !is_among(&found, leaf) &&
                !(excluded && inq_binary_holds(&learner->tree, excluded, leaf)))
                found.leaf[found.size++] = leaf;
        }
    }
    return found;
}
