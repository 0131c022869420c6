#include "conflicts/group/constraints.h"

#include "conflicts/tuning.h"

#include <glib.h>
#include <inttypes.h>

/* Each item with needs keeps a bit for every item, and this limits their total. */
#define MOST_NEED_BITS (UINT64_C(1) << 31)

struct inq_needs {
    uint32_t items;
    inq_indices *of; /* by item */
};

inq_status inq_needs_new(uint32_t items, inq_needs **needs)
{
    *needs = NULL;
    INQ_AUTO inq_indices *of = NULL;
    INQ_TRY(INQ_NEW(of, items));
    INQ_TRY(INQ_NEW(*needs, 1));
    **needs = (inq_needs){items, g_steal_pointer(&of)};
    return INQ_OK;
}

void inq_needs_free(inq_needs *needs)
{
    if (!needs)
        return;
    for (uint32_t item = 0; item < needs->items; item++)
        inq_free(needs->of[item].at);
    INQ_FREE(needs->of, needs);
}

inq_status inq_needs_add(inq_needs *needs, uint32_t item, uint32_t needed)
{
    if (item >= needs->items || needed >= needs->items)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no item %" PRIu32, INQ_MAX(item, needed));
    return INQ_PUSH(needs->of[item], needed);
}

/* Finds all that `item` needs, borrowing what is known of the items before it. */
static inq_status follow_needs(inq_constraints *rules, const inq_needs *needs, uint32_t item,
                               uint32_t *stack)
{
    INQ_TRY(INQ_NEW(rules->needs[item], rules->words));
    uint64_t *reached = rules->needs[item];
    inq_bits_add(reached, item);
    size_t height = 0;
    for (stack[height++] = item; height > 0;) {
        const inq_indices direct = needs->of[stack[--height]];
        for (size_t i = 0; i < direct.size; i++) {
            const uint32_t needed = direct.at[i];
            if (inq_bits_has(reached, needed))
                continue;
            inq_bits_add(reached, needed);
            if (rules->needs[needed])
                inq_bits_unite(reached, rules->needs[needed], rules->words);
            else
                stack[height++] = needed;
        }
    }
    return INQ_OK;
}

static inq_status follow_all_needs(inq_constraints *rules, const inq_needs *needs)
{
    if (needs->items != rules->items)
        return INQ_FAIL(INQ_BAD_INPUT, "the needs are about other items");
    uint64_t needy = 0;
    for (uint32_t item = 0; item < rules->items; item++)
        needy += needs->of[item].size > 0;
    if (needy * rules->items > MOST_NEED_BITS)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "among %" PRIu32 " items, at most %" PRIu64 " may have needs", rules->items,
                        MOST_NEED_BITS / rules->items);
    for (uint32_t item = 0; item < rules->items; item++)
        if (needs->of[item].size > 0)
            INQ_TRY(follow_needs(rules, needs, item, rules->order.at));
    return INQ_OK;
}

static uint32_t first_of_cycle(const inq_constraints *rules, uint32_t item)
{
    const uint64_t *needs = rules->needs[item];
    uint32_t first = needs ? inq_bits_next(needs, rules->words, 0) : item;
    while (!inq_constraints_brings(rules, first, item))
        first = inq_bits_next(needs, rules->words, first + 1);
    return first;
}

static inq_status choose_leaders(inq_constraints *rules, inq_indices always)
{
    INQ_AUTO uint64_t *pinned = NULL;
    INQ_AUTO uint64_t *leaders = NULL;
    INQ_TRY(INQ_NEW(pinned, rules->words));
    INQ_TRY(INQ_NEW(leaders, rules->words));
    inq_constraints_close(rules, always, pinned);
    for (uint32_t item = 0; item < rules->items; item++) {
        if (inq_bits_has(pinned, item)) {
            rules->leader[item] = INQ_NONE;
            rules->pinned++;
        } else {
            rules->leader[item] = first_of_cycle(rules, item);
            rules->width[rules->leader[item]]++;
            inq_bits_add(leaders, rules->leader[item]);
        }
    }
    rules->order.size = inq_bits_list(leaders, rules->words, rules->order.at);
    for (uint32_t item = 0; item < rules->items; item++) {
        uint64_t *needs = rules->needs[item];
        if (!needs)
            continue;
        inq_bits_remove(needs, item);
        for (size_t i = 0; i < rules->words; i++)
            needs[i] &= leaders[i];
        rules->depth[item] = (uint32_t)inq_bits_count(needs, rules->words);
    }
    return INQ_OK;
}

inq_status inq_constraints_init(inq_constraints *rules, uint32_t items,
                                const inq_conflicts_options *options, inq_random *random)
{
    *rules = (inq_constraints){.items = items, .words = inq_bits_words(items)};
    rules->many = items > inq_conflicts_tuning.few_items;
    rules->plain = !options->needs && options->always_size == 0;
    INQ_TRY(INQ_NEW(rules->leader, items));
    INQ_TRY(INQ_NEW(rules->width, items));
    INQ_TRY(INQ_NEW(rules->depth, items));
    INQ_TRY(INQ_NEW(rules->needs, items));
    INQ_TRY(INQ_RESERVE(rules->order, items));
    if (options->needs)
        INQ_TRY(follow_all_needs(rules, options->needs));
    INQ_AUTO inq_indices always = {0};
    INQ_TRY(INQ_APPEND(always, options->always, options->always_size));
    for (size_t i = 0; i < always.size; i++)
        if (always.at[i] >= items)
            return INQ_FAIL(INQ_BAD_INPUT, "there is no item %" PRIu32, always.at[i]);
    INQ_TRY(choose_leaders(rules, always));
    inq_random_shuffle(random, rules->order.at, rules->order.size);

    rules->limited = options->max_items && options->max_items < items;
    if (rules->limited && options->max_items <= rules->pinned)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "a question of %" PRIu32 " item%s has no room beside the %" PRIu32
                        " always in it; allow more",
                        options->max_items, inq_plural(options->max_items), rules->pinned);
    rules->room = rules->allowed = (rules->limited ? options->max_items : items) - rules->pinned;
    return INQ_OK;
}

void inq_constraints_clear(inq_constraints *rules)
{
    for (uint32_t item = 0; rules->needs && item < rules->items; item++)
        inq_free(rules->needs[item]);
    INQ_FREE(rules->needs, rules->depth, rules->width, rules->leader, rules->order.at);
}

inq_status inq_constraints_add_need(inq_constraints *rules, uint32_t item, uint32_t needed)
{
    rules->plain = false;
    for (size_t i = 0; i < rules->order.size; i++) {
        const uint32_t needy = rules->order.at[i];
        if (!inq_constraints_brings(rules, needy, item))
            continue;
        if (!rules->needs[needy])
            INQ_TRY(INQ_NEW(rules->needs[needy], rules->words));
        if (rules->needs[needed])
            inq_bits_unite(rules->needs[needy], rules->needs[needed], rules->words);
        inq_bits_add(rules->needs[needy], needed);
        rules->depth[needy] = (uint32_t)inq_bits_count(rules->needs[needy], rules->words);
    }
    return INQ_OK;
}

static void gather_needs(const inq_constraints *rules, inq_indices items, uint64_t *set)
{
    inq_bits_clear(set, rules->words);
    for (size_t i = 0; i < items.size && !rules->plain; i++)
        if (rules->needs[items.at[i]] && !inq_bits_has(set, items.at[i]))
            inq_bits_unite(set, rules->needs[items.at[i]], rules->words);
}

void inq_constraints_close(const inq_constraints *rules, inq_indices items, uint64_t *set)
{
    gather_needs(rules, items, set);
    for (size_t i = 0; i < items.size; i++)
        inq_bits_add(set, items.at[i]);
}

uint32_t inq_constraints_width(const inq_constraints *rules, const uint64_t *set)
{
    if (rules->plain)
        return (uint32_t)inq_bits_count(set, rules->words);
    uint32_t width = 0;
    for (uint32_t item = 0; (item = inq_bits_next(set, rules->words, item)) != INQ_NONE; item++)
        width += rules->width[item];
    return width;
}

void inq_constraints_reduce(const inq_constraints *rules, inq_indices *items, uint64_t *scratch)
{
    gather_needs(rules, *items, scratch);
    size_t kept = 0;
    for (size_t i = 0; i < items->size; i++)
        if (!inq_bits_has(scratch, items->at[i]))
            items->at[kept++] = items->at[i];
    items->size = kept;
}

inq_status inq_item_set_init(inq_item_set *set, const inq_constraints *rules)
{
    INQ_TRY(INQ_NEW(set->bits, rules->words));
    return INQ_RESERVE(set->list, (size_t)rules->items + 1);
}

void inq_item_set_clear(inq_item_set *set)
{
    INQ_FREE(set->bits, set->list.at);
}

void inq_constraints_part(const inq_constraints *rules, inq_indices items, size_t index,
                          inq_item_set *part)
{
    inq_constraints_close(rules, items, part->bits);
    inq_bits_remove(part->bits, items.at[index]);
    part->list.size = inq_bits_list(part->bits, rules->words, part->list.at);
}

size_t inq_constraints_spell(const inq_constraints *rules, const uint64_t *set, uint32_t *question)
{
    if (rules->plain)
        return inq_bits_list(set, rules->words, question);
    size_t size = 0;
    for (uint32_t item = 0; item < rules->items; item++)
        if (rules->leader[item] == INQ_NONE || inq_bits_has(set, rules->leader[item]))
            question[size++] = item;
    return size;
}
