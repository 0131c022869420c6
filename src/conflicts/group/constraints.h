/* Which sets may be asked: pinned items, needs and the limit on size.
 *
 * The learner chooses only among free items. An item that is pinned, or that a pinned one needs, is
 * not free; of items that need each other only the first is, and it leads the others. So needs
 * among free items have no cycle. A set is closed if it holds all that its items need.
 *
 * Throughout this area, an inq_indices that is passed by value is only borrowed. */
#pragma once

#include <inquest/conflicts.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/random.h"

typedef struct {
    uint32_t items;
    size_t words;      /* of a set of items */
    inq_indices order; /* the free items, shuffled */
    uint32_t pinned;   /* items that are in every question */
    uint32_t room;     /* for items in a question, beside the pinned ones */
    uint32_t allowed;  /* the room that the caller gave; the black box may prove to have less */
    bool limited;      /* the room does not hold all items */
    bool many;         /* there are too many items to look at each pair for each question */
    bool plain;        /* no item is pinned or needs another */

    uint32_t *leader; /* by item: the free item that it comes with, or INQ_NONE if pinned */
    uint32_t *width;  /* by free item: how many it leads, with itself */
    uint32_t *depth;  /* by free item: how many it needs, so that needed items sort first */
    uint64_t **needs; /* by free item: the other free items that it needs, or null */
} inq_constraints;

/* `rules` must be cleared after a failure too. */
INQ_MUST_CHECK inq_status inq_constraints_init(inq_constraints *rules, uint32_t items,
                                               const inq_conflicts_options *options,
                                               inq_random *random);
void inq_constraints_clear(inq_constraints *rules);

static inline bool inq_constraints_brings(const inq_constraints *rules, uint32_t item,
                                          uint32_t other)
{
    return item == other || (rules->needs[item] && inq_bits_has(rules->needs[item], other));
}

static inline bool inq_constraints_any_brings(const inq_constraints *rules, inq_indices items,
                                              uint32_t other)
{
    for (size_t i = 0; i < items.size; i++)
        if (inq_constraints_brings(rules, items.at[i], other))
            return true;
    return false;
}

/* Adds a need between free items; `needed` must not bring `item`. */
INQ_MUST_CHECK inq_status inq_constraints_add_need(inq_constraints *rules, uint32_t item,
                                                   uint32_t needed);

/* Makes `set` the items and all that they need. */
void inq_constraints_close(const inq_constraints *rules, inq_indices items, uint64_t *set);

/* The room that a closed set takes. */
uint32_t inq_constraints_width(const inq_constraints *rules, const uint64_t *set);

/* Keeps only the items that no other needs, in their order. `scratch` is a set. */
void inq_constraints_reduce(const inq_constraints *rules, inq_indices *items, uint64_t *scratch);

/* A set of items in two forms, each with room for all. */
typedef struct {
    uint64_t *bits;
    inq_indices list;
} inq_item_set;

INQ_MUST_CHECK inq_status inq_item_set_init(inq_item_set *set, const inq_constraints *rules);
void inq_item_set_clear(inq_item_set *set);

/* Makes `part` the items and all that they need, less the item at `index`. */
void inq_constraints_part(const inq_constraints *rules, inq_indices items, size_t index,
                          inq_item_set *part);

/* Lists the question that a closed set stands for, ascending, and returns its size. */
size_t inq_constraints_spell(const inq_constraints *rules, const uint64_t *set, uint32_t *question);
