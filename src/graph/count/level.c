/* Weighing the shares of a level. They are packed into weighings, each a detecting matrix (coins.c)
 * that fits into a question, and all are asked together.
 *
 * A share can join a weighing if the weights between its blocks and those already there are known
 * by the time that the weighing is read. The questions do not depend on those weights, so one may
 * well come from an earlier weighing of the same round. */
#include "graph/count/level.h"

typedef struct {
    size_t end; /* of its coins, whose labels are shares */
    uint32_t rows;
} weighing;

typedef struct {
    inq_level *l;
    INQ_ARRAY(inq_coin) coins;
    INQ_ARRAY(weighing) all;
    bool *is_packed; /* by share */

    /* The weighing at hand. */
    inq_indices parts; /* its blocks */
    uint32_t *part_of; /* by whole block: the one of them that lies in it, plus one */
    bool *is_fixed;    /* by block */
    uint32_t room;     /* for more vertices */
} level_scales;

static void clear_scales(level_scales *s)
{
    INQ_FREE(s->coins.at, s->all.at, s->is_packed, s->parts.at, s->part_of, s->is_fixed);
}

inq_status inq_level_clash(const inq_level *l, uint32_t block, uint32_t other)
{
    const bool inside = other == INQ_NONE;
    return INQ_FAIL(
        INQ_CONTRADICTION, "the counts fit no graph: they leave no possible weight %s %s%s%s",
        inside ? "inside" : "between",
        inq_graph_mention(l->g, inq_level_members(l, block), inq_level_size(l, block)).text,
        inside ? "" : " and ",
        inside
            ? ""
            : inq_graph_mention(l->g, inq_level_members(l, other), inq_level_size(l, other)).text);
}

/* ---- The blocks of one weighing ---- */

static uint32_t whole_of(const level_scales *s, uint32_t block)
{
    return s->l->blocks.at[block].whole;
}

static void seat(level_scales *s, uint32_t block, bool is_fixed)
{
    if (block == INQ_NONE || s->part_of[whole_of(s, block)])
        return;
    s->parts.at[s->parts.size++] = block;
    s->part_of[whole_of(s, block)] = block + 1;
    s->is_fixed[block] = is_fixed;
    s->room -= inq_level_size(s->l, block);
}

static void unseat_all(level_scales *s)
{
    for (size_t i = 0; i < s->parts.size; i++) {
        s->part_of[whole_of(s, s->parts.at[i])] = 0;
        s->is_fixed[s->parts.at[i]] = false;
    }
    s->parts.size = 0;
    s->room = s->l->g->most;
}

/* A link between a block and another of the weighing. */
typedef struct {
    uint32_t ends[2];
    const int64_t *weight; /* null if it is not known */
} seated_link;

/* Looks at one of the links of the block's whole. False if no part of its far end is there. */
static bool find_seated(const level_scales *s, uint32_t block, size_t at, seated_link *found)
{
    const inq_level_link *link = &s->l->links.at[s->l->touching.at[at]];
    const int near = link->ends[1] == whole_of(s, block);
    if (!s->part_of[link->ends[!near]])
        return false;
    uint32_t parts[2];
    parts[near] = block;
    parts[!near] = s->part_of[link->ends[!near]] - 1;
    const bool half[] = {parts[0] != link->ends[0], parts[1] != link->ends[1]};
    bool is_known = link->known[half[0]][half[1]];
    for (int end = 0; end < 2; end++)
        is_known &= !half[end] || parts[end] == s->l->blocks.at[link->ends[end]].half;
    *found =
        (seated_link){{block, parts[!near]}, is_known ? &link->weight[half[0]][half[1]] : NULL};
    return true;
}

/* Whether its weight with each block that is there is known, but for that with `fixed`. */
static bool can_seat(const level_scales *s, uint32_t block, uint32_t fixed)
{
    const uint32_t whole = whole_of(s, block);
    if (s->part_of[whole])
        return false;
    seated_link link;
    for (size_t at = s->l->starts.at[whole]; at < s->l->starts.at[whole + 1]; at++)
        if (find_seated(s, block, at, &link) && !link.weight && link.ends[1] != fixed)
            return false;
    return true;
}

/* ---- Packing and asking ---- */

/* Takes what it can of the shares, until one does not fit. The first always does. */
static inq_status pack(level_scales *s, size_t from, size_t until)
{
    const inq_level *l = s->l;
    uint32_t refused = INQ_NONE; /* the shares of a fixed block mostly stand together */
    for (size_t i = from; i < until && !(l->leader && s->parts.size > 0); i++) {
        const inq_level_share *share = &l->shares.at[i];
        const bool brings = share->fixed != INQ_NONE && !s->is_fixed[share->fixed];
        if (s->is_packed[i] || (brings && share->fixed == refused))
            continue;
        if (inq_level_size(l, share->block) + (brings ? inq_level_size(l, share->fixed) : 0) >
                s->room &&
            inq_graph_is_limited(l->g))
            break;
        if (brings && !can_seat(s, share->fixed, INQ_NONE)) {
            refused = share->fixed;
        } else if (can_seat(s, share->block, share->fixed)) {
            seat(s, share->fixed, true);
            seat(s, share->block, false);
            s->is_packed[i] = true;
            INQ_TRY(INQ_PUSH(s->coins, (inq_coin){share->range, (uint32_t)i}));
        }
    }
    return INQ_OK;
}

static inq_status queue_rows(level_scales *s, const inq_coin *coins, size_t size, uint32_t rows)
{
    for (uint32_t row = 1; row <= rows; row++) {
        for (size_t i = 0; i < s->parts.size; i++)
            if (s->is_fixed[s->parts.at[i]])
                inq_level_form(s->l, s->parts.at[i]);
        for (size_t i = 0; i < size; i++)
            if (inq_coin_is_weighed(&coins[i], row))
                inq_level_form(s->l, s->l->shares.at[coins[i].label].block);
        INQ_TRY(inq_level_queue(s->l));
    }
    return INQ_OK;
}

static inq_status queue_weighings(level_scales *s, size_t from, size_t until)
{
    for (; from < until; from++) {
        if (s->is_packed[from])
            continue;
        const size_t first = s->coins.size;
        unseat_all(s);
        INQ_TRY(pack(s, from, until));
        const uint32_t rows = inq_coins_plan(s->coins.at + first, s->coins.size - first);
        INQ_TRY(INQ_PUSH(s->all, (weighing){s->coins.size, rows}));
        INQ_TRY(queue_rows(s, s->coins.at + first, s->coins.size - first, rows));
        for (size_t i = first; i < s->coins.size; i++)
            if (s->l->shares.at[s->coins.at[i].label].known)
                *s->l->shares.at[s->coins.at[i].label].known = true;
    }
    return INQ_OK;
}

/* ---- Reading ---- */

typedef INQ_ARRAY(seated_link) seated_links;

static inq_status seat_again(level_scales *s, const inq_coin *coins, size_t size,
                             seated_links *links)
{
    unseat_all(s);
    for (size_t i = 0; i < size; i++) {
        seat(s, s->l->shares.at[coins[i].label].fixed, true);
        seat(s, s->l->shares.at[coins[i].label].block, false);
    }
    for (size_t i = 0; i < s->parts.size; i++) {
        const uint32_t whole = whole_of(s, s->parts.at[i]);
        seated_link link;
        for (size_t at = s->l->starts.at[whole]; at < s->l->starts.at[whole + 1]; at++)
            if (find_seated(s, s->parts.at[i], at, &link) && link.ends[0] < link.ends[1])
                INQ_TRY(INQ_PUSH(*links, link));
    }
    return INQ_OK;
}

/* The coins' own weights still stand at their least, so what a count has beyond all the weights in
 * it is just their excess. For one row, its coins are marked as fixed. */
static inq_status read_weighing(level_scales *s, inq_coin *coins, size_t size, const double *counts,
                                uint32_t rows)
{
    const inq_level *l = s->l;
    INQ_AUTO seated_links links = {0};
    INQ_AUTO uint64_t *totals = NULL;
    INQ_TRY(seat_again(s, coins, size, &links));
    INQ_TRY(INQ_NEW(totals, (size_t)rows + 1));
    for (uint32_t row = 1; row <= rows; row++) {
        for (size_t i = 0; i < size; i++)
            s->is_fixed[l->shares.at[coins[i].label].block] = inq_coin_is_weighed(&coins[i], row);
        totals[row] = (uint64_t)(int64_t)counts[row - 1];
        for (size_t i = 0; i < s->parts.size; i++)
            if (s->is_fixed[s->parts.at[i]])
                totals[row] -= (uint64_t)l->blocks.at[s->parts.at[i]].inner;
        for (size_t i = 0; i < links.size; i++)
            if (s->is_fixed[links.at[i].ends[0]] && s->is_fixed[links.at[i].ends[1]])
                totals[row] -= (uint64_t)*links.at[i].weight;
    }
    const inq_coin *misfit = inq_coins_solve(coins, size, totals);
    if (misfit)
        return inq_level_clash(l, l->shares.at[misfit->label].block,
                               l->shares.at[misfit->label].fixed);
    for (size_t i = 0; i < size; i++)
        *l->shares.at[coins[i].label].weight += (int64_t)coins[i].weight;
    return INQ_OK;
}

inq_status inq_level_weigh(inq_level *l, size_t inner)
{
    if (l->shares.size == 0)
        return INQ_OK;
    INQ_AUTO_CLEAR(clear_scales) level_scales s = {l};
    INQ_TRY(INQ_NEW(s.is_packed, l->shares.size));
    INQ_TRY(INQ_RESERVE(s.parts, l->blocks.size));
    INQ_TRY(INQ_NEW(s.part_of, l->blocks.size));
    INQ_TRY(INQ_NEW(s.is_fixed, l->blocks.size));
    INQ_TRY(queue_weighings(&s, 0, inner));
    INQ_TRY(queue_weighings(&s, inner, l->shares.size));
    INQ_TRY(inq_graph_wait(l->g));
    for (size_t i = 0, coin = 0, row = 0; i < s.all.size; i++) {
        const weighing next = s.all.at[i];
        INQ_TRY(read_weighing(&s, s.coins.at + coin, next.end - coin, l->g->values.at + row,
                              next.rows));
        coin = next.end;
        row += next.rows;
    }
    l->shares.size = 0;
    return INQ_OK;
}
