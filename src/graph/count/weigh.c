/* Putting blocks on the scales. Each count is a sum of coins plus a tare that is known already:
 * the weight inside the blocks that take part, and of the settled links among them. */
#include "graph/count/blocks.h"

#include <inttypes.h>

/* `load_of` is never cleared: an entry holds only if the load that it names agrees. */
static uint32_t find_load(const inq_blocks *b, uint32_t block)
{
    const uint32_t load = b->load_of.at[block];
    return load < b->loads.size && b->loads.at[load].block == block ? load : INQ_NONE;
}

static inq_status list_tares(inq_blocks *b)
{
    INQ_TRY(INQ_RESIZE(b->load_of, b->blocks.size));
    for (uint32_t i = 0; i < b->loads.size; i++)
        b->load_of.at[b->loads.at[i].block] = i;
    b->tares.size = 0;
    for (uint32_t i = 0; i < b->loads.size; i++) {
        const uint32_t block = b->loads.at[i].block;
        for (size_t at = b->starts.at[block]; at < b->starts.at[block + 1]; at++) {
            const inq_link *link = &b->links.at[b->touching.at[at]];
            const uint32_t other = find_load(b, inq_link_other(link, block));
            if (!link->open && other < i)
                INQ_TRY(INQ_PUSH(b->tares, (inq_tare){{i, other}, link->weight}));
        }
    }
    return INQ_OK;
}

static inq_status list_coins(inq_blocks *b)
{
    INQ_TRY(INQ_RESIZE(b->present, b->loads.size));
    b->coins.size = 0;
    for (uint32_t i = 0; i < b->loads.size; i++) {
        inq_load *load = &b->loads.at[i];
        load->weight = load->least;
        b->present.at[i] = load->fixed;
        if (load->least < load->most)
            INQ_TRY(INQ_PUSH(b->coins, (inq_coin){(uint64_t)(load->most - load->least), i}));
    }
    return INQ_OK;
}

/* Forms the row's question and returns its tare. */
static int64_t load_scales(inq_blocks *b, uint32_t row)
{
    bool *present = b->present.at;
    for (size_t i = 0; i < b->coins.size; i++)
        present[b->coins.at[i].label] = inq_coin_is_weighed(&b->coins.at[i], row);
    int64_t tare = 0;
    for (size_t i = 0; i < b->loads.size; i++) {
        if (!present[i])
            continue;
        const inq_load *load = &b->loads.at[i];
        const inq_block *block = &b->blocks.at[load->block];
        size_t size;
        const uint32_t *members = inq_blocks_members(b, load->block, &size);
        inq_probe_add(b->probe, members, size);
        tare += load->least + block->inner + b->atoms->before[block->end] -
                b->atoms->before[block->begin];
    }
    for (size_t i = 0; i < b->tares.size; i++) {
        const inq_tare *t = &b->tares.at[i];
        tare += t->weight * (present[t->loads[0]] & present[t->loads[1]]);
    }
    return tare;
}

static inq_mention mention(const inq_blocks *b, uint32_t block)
{
    size_t size;
    const uint32_t *members = inq_blocks_members(b, block, &size);
    return inq_probe_mention(b->probe, members, size);
}

static inq_status clash(const inq_blocks *b, const inq_coin *coin, uint32_t rows)
{
    const inq_load *load = &b->loads.at[coin->label];
    const bool inside = load->link == INQ_NONE;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the counts fit no graph: earlier ones allow a weight of %" PRId64
                    " to %" PRId64 " %s %s%s%s, and the last %" PRIu32 " put it %s",
                    load->least, load->most, inside ? "inside" : "between",
                    mention(b, load->block).text, inside ? "" : " and ",
                    inside ? ""
                           : mention(b, inq_link_other(&b->links.at[load->link], load->block)).text,
                    rows, coin->weight > UINT64_MAX / 2 / coin->scale ? "lower" : "higher");
}

inq_status inq_blocks_weigh(inq_blocks *blocks)
{
    inq_blocks *b = blocks;
    INQ_TRY(list_coins(b));
    if (b->coins.size == 0)
        return INQ_OK;
    INQ_TRY(list_tares(b));
    const uint32_t rows = inq_coins_plan(b->coins.at, b->coins.size);
    INQ_TRY(INQ_RESERVE(b->totals, (size_t)rows + 1));
    for (uint32_t row = 1; row <= rows; row++) {
        b->totals.at[row] = (uint64_t)-load_scales(b, row);
        INQ_TRY(inq_probe_queue(b->probe));
    }
    INQ_TRY(inq_probe_wait(b->probe));
    for (uint32_t row = 1; row <= rows; row++)
        b->totals.at[row] += (uint64_t)(int64_t)b->probe->values.at[row - 1];

    const inq_coin *misfit = inq_coins_solve(b->coins.at, b->coins.size, b->totals.at);
    if (misfit)
        return clash(b, misfit, rows);
    for (size_t i = 0; i < b->coins.size; i++)
        b->loads.at[b->coins.at[i].label].weight += (int64_t)b->coins.at[i].weight;
    return INQ_OK;
}
