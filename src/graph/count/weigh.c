/* Weighing blocks. Each count is a sum of coins plus a weight that is known already:
 * the weight inside the blocks that take part, and of the settled links among them. */
#include "graph/count/blocks.h"

#include <inttypes.h>

/* `place_of` is never cleared: an entry holds only if the weighed block that it names agrees. */
static uint32_t find_place(const inq_blocks *b, uint32_t block)
{
    const uint32_t place = b->place_of.at[block];
    return place < b->weighed.size && b->weighed.at[place].block == block ? place : INQ_NONE;
}

static inq_status list_known_links(inq_blocks *b)
{
    INQ_TRY(INQ_RESIZE(b->place_of, b->blocks.size));
    for (uint32_t i = 0; i < b->weighed.size; i++)
        b->place_of.at[b->weighed.at[i].block] = i;
    b->known_links.size = 0;
    for (uint32_t i = 0; i < b->weighed.size; i++) {
        const uint32_t block = b->weighed.at[i].block;
        for (size_t at = b->starts.at[block]; at < b->starts.at[block + 1]; at++) {
            const inq_link *link = &b->links.at[b->touching.at[at]];
            const uint32_t other = find_place(b, inq_link_other(link, block));
            if (!link->open && other < i)
                INQ_TRY(INQ_PUSH(b->known_links, (inq_known_link){{i, other}, link->weight}));
        }
    }
    return INQ_OK;
}

static inq_status list_coins(inq_blocks *b)
{
    INQ_TRY(INQ_RESIZE(b->present, b->weighed.size));
    b->coins.size = 0;
    for (uint32_t i = 0; i < b->weighed.size; i++) {
        inq_weighed_block *part = &b->weighed.at[i];
        part->weight = part->least;
        b->present.at[i] = part->fixed;
        if (part->least < part->most)
            INQ_TRY(INQ_PUSH(b->coins, (inq_coin){(uint64_t)(part->most - part->least), i}));
    }
    return INQ_OK;
}

/* Forms the row's question and returns the weight in it that is known. */
static int64_t form_weighing(inq_blocks *b, uint32_t row)
{
    bool *present = b->present.at;
    for (size_t i = 0; i < b->coins.size; i++)
        present[b->coins.at[i].label] = inq_coin_is_weighed(&b->coins.at[i], row);
    int64_t known = 0;
    for (size_t i = 0; i < b->weighed.size; i++) {
        if (!present[i])
            continue;
        const inq_weighed_block *part = &b->weighed.at[i];
        const inq_block *block = &b->blocks.at[part->block];
        inq_graph_form(b->g, inq_blocks_members(b, part->block), inq_blocks_size(b, part->block));
        known += part->least + block->inner + b->atoms->before[block->end] -
                 b->atoms->before[block->begin];
    }
    for (size_t i = 0; i < b->known_links.size; i++) {
        const inq_known_link *t = &b->known_links.at[i];
        known += t->weight * (present[t->places[0]] & present[t->places[1]]);
    }
    return known;
}

static inq_mention mention(const inq_blocks *b, uint32_t block)
{
    return inq_graph_mention(b->g, inq_blocks_members(b, block), inq_blocks_size(b, block));
}

static inq_status clash(const inq_blocks *b, const inq_coin *coin, uint32_t rows)
{
    const inq_weighed_block *part = &b->weighed.at[coin->label];
    const bool inside = part->link == INQ_NONE;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the counts fit no graph: earlier ones allow a weight of %" PRId64
                    " to %" PRId64 " %s %s%s%s, and the last %" PRIu32 " put it %s",
                    part->least, part->most, inside ? "inside" : "between",
                    mention(b, part->block).text, inside ? "" : " and ",
                    inside ? ""
                           : mention(b, inq_link_other(&b->links.at[part->link], part->block)).text,
                    rows, coin->weight > UINT64_MAX / 2 / coin->scale ? "lower" : "higher");
}

inq_status inq_blocks_weigh(inq_blocks *b)
{
    INQ_TRY(list_coins(b));
    if (b->coins.size == 0)
        return INQ_OK;
    INQ_TRY(list_known_links(b));
    const uint32_t rows = inq_coins_plan(b->coins.at, b->coins.size);
    INQ_TRY(INQ_RESERVE(b->totals, (size_t)rows + 1));
    for (uint32_t row = 1; row <= rows; row++) {
        b->totals.at[row] = (uint64_t)-form_weighing(b, row);
        INQ_TRY(inq_graph_queue(b->g));
    }
    INQ_TRY(inq_graph_wait(b->g));
    for (uint32_t row = 1; row <= rows; row++)
        b->totals.at[row] += (uint64_t)(int64_t)b->g->values.at[row - 1];

    const inq_coin *misfit = inq_coins_solve(b->coins.at, b->coins.size, b->totals.at);
    if (misfit)
        return clash(b, misfit, rows);
    for (size_t i = 0; i < b->coins.size; i++)
        b->weighed.at[b->coins.at[i].label].weight += (int64_t)b->coins.at[i].weight;
    return INQ_OK;
}
