/* Where d branches leave one node, only d distances can show which holds an item's relatives. But
 * relatives share rare traits, such as the mutations that began their branch, and an index of those
 * names a few leaves to ask. That also shortens the searches in a very large tree. */
#include "tree/noisy/steps.h"

#include <stdlib.h>

static int ascending(const void *left, const void *right)
{
    return INQ_ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

static bool is_large(const inq_noisy_learner *learner)
{
    return learner->cache.size > inq_noisy_tuning.large_tree;
}

static bool has_polytomy(const inq_noisy_learner *learner)
{
    return learner->arbitrary >= inq_noisy_tuning.worth_indexing;
}

inq_status inq_noisy_index_traits(inq_noisy_learner *learner)
{
    const inq_distance_cache *cache = &learner->cache;
    inq_trait_index *index = &learner->traits;
    if (index->of_items || !cache->facts.rare_traits ||
        !(is_large(learner) || has_polytomy(learner)))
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

/* Adds holders of a trait until there are `most` leaves. The first by rank join the tree first. */
static void add_holders(const inq_noisy_learner *learner, size_t first, uint32_t excluded,
                        uint32_t most, inq_suggestion *found)
{
    const inq_trait_index *index = &learner->traits;
    const uint64_t *holder = index->holders.at + first, trait = *holder >> 32;
    const uint64_t *end =
        holder + INQ_MIN(inq_noisy_tuning.holders_seen, index->holders.size - first);
    for (; holder < end && *holder >> 32 == trait && found->size < most; holder++) {
        const uint32_t leaf = learner->tree.leaf_of[(uint32_t)*holder];
        if (leaf != INQ_NONE && !inq_is_listed(found->leaf, found->size, leaf) &&
            !(excluded && inq_binary_holds(&learner->tree, excluded, leaf)))
            found->leaf[found->size++] = leaf;
    }
}

/* 0 past the item's last. */
static uint32_t trait_of(const inq_noisy_learner *learner, uint32_t item, size_t i)
{
    const uint32_t *traits = learner->traits.of_items;
    const size_t row = learner->cache.items[item];
    return traits && i < INQ_RARE_TRAITS ? traits[row * INQ_RARE_TRAITS + i] : 0;
}

inq_suggestion inq_noisy_nearest_relatives(const inq_noisy_learner *learner, uint32_t item)
{
    const inq_trait_index *index = &learner->traits;
    inq_suggestion found = {0};
    for (uint32_t i = 0, trait;
         is_large(learner) && found.size < inq_noisy_tuning.first_relatives &&
         (trait = trait_of(learner, item, i));
         i++) {
        const size_t first = first_holder(index, trait), far = first + inq_noisy_tuning.few_holders;
        if (far >= index->holders.size || index->holders.at[far] >> 32 != trait)
            add_holders(learner, first, 0, found.size + 1, &found);
    }
    return found;
}

/* A trait may arise more than once, so each gives several leaves. */
inq_suggestion inq_noisy_all_relatives(const inq_noisy_learner *learner, uint32_t item,
                                       uint32_t excluded)
{
    inq_suggestion found = {0};
    for (uint32_t i = 0, trait; has_polytomy(learner) && (trait = trait_of(learner, item, i)); i++)
        add_holders(learner, first_holder(&learner->traits, trait), excluded,
                    INQ_MIN(found.size + inq_noisy_tuning.holders_asked, INQ_MOST_SUGGESTED),
                    &found);
    return found;
}
