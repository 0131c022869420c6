/* Learning a graph from counts by halving blocks until each is one atom.
 *
 * Invariant: the weight inside every block and between every two is known exactly. To halve a
 * block is to learn how much of each of its links goes with the first half. Each such share is a
 * coin, and a count that holds both ends of the link weighs it. So we halve many blocks at once,
 * no two of them linked to each other or to the same block. With the first halves in every
 * question, each neighbouring block adds one coin to a count or leaves it out, and a detecting
 * matrix (coins.c) reads them all in a fraction of a question each: the smaller, the more there
 * are.
 *
 * Grebinski and Kucherov (2000) use such matrices without adapting to the answers; their bounds
 * are not claimed here. Ours: an edge meets at most 2 lg n halvings, each of which makes it part of
 * one coin, and a coin costs at most one question. */
#include "graph/count/blocks.h"

#include <inttypes.h>
#include <stdlib.h>

static const int64_t UNLIMITED = INT64_C(1) << 53;

typedef struct {
    uint64_t key;
    uint32_t block;
} ranked_block;

typedef struct {
    inq_blocks b;
    INQ_ARRAY(ranked_block) ranking;
    inq_indices halved;    /* the first halves */
    INQ_ARRAY(bool) taken; /* for each block: it is linked to one of those */
} halving;

static void clear_halving(halving *h)
{
    const inq_blocks *b = &h->b;
    INQ_FREE(b->blocks.at, b->links.at, b->starts.at, b->touching.at, b->weighed.at, b->coins.at,
             b->known_links.at, b->place_of.at, b->present.at, b->totals.at, h->ranking.at,
             h->halved.at, h->taken.at);
}

static int compare_ranked(const void *left, const void *right)
{
    const ranked_block *a = left, *b = right;
    if (a->key != b->key)
        return a->key > b->key ? -1 : 1;
    return (a->block > b->block) - (a->block < b->block);
}

static uint32_t atoms_in(const inq_block *block)
{
    return block->end - block->begin;
}

static int64_t room_between(const inq_blocks *b, uint32_t one, uint32_t other)
{
    return b->g->options->simple ? (int64_t)inq_blocks_size(b, one) * inq_blocks_size(b, other)
                                 : UNLIMITED;
}

static int64_t room_inside(const inq_blocks *b, uint32_t block)
{
    const int64_t size = inq_blocks_size(b, block);
    if (atoms_in(&b->blocks.at[block]) == 1 && size > 1)
        return 0;
    return b->g->options->simple ? size * (size - 1) / 2 : UNLIMITED;
}

/* A share of `whole`, which has room for so much, while the rest has room for so much. */
static inq_weighed_block share(uint32_t block, uint32_t link, int64_t whole, int64_t room,
                               int64_t rest)
{
    const int64_t most = INQ_MIN(whole, room);
    return (inq_weighed_block){block, link, .least = INQ_MIN(most, INQ_MAX(whole - rest, 0)),
                               .most = most};
}

/* ---- Choosing and cutting blocks ---- */

/* Drops the empty links, and lists the others by block, with room for as many blocks again. */
static inq_status index_links(inq_blocks *b)
{
    size_t kept = 0;
    for (size_t i = 0; i < b->links.size; i++)
        if (b->links.at[i].weight)
            b->links.at[kept++] = b->links.at[i];
    b->links.size = kept;
    b->starts.size = 0;
    INQ_TRY(INQ_RESIZE(b->starts, 2 * b->blocks.size + 1));
    INQ_TRY(INQ_RESERVE(b->touching, 2 * kept));
    for (size_t i = 0; i < 2 * kept; i++)
        b->starts.at[b->links.at[i / 2].ends[i % 2]]++;
    for (size_t block = 1; block < b->starts.size; block++)
        b->starts.at[block] += b->starts.at[block - 1];
    for (size_t i = 2 * kept; i-- > 0;)
        b->touching.at[--b->starts.at[b->links.at[i / 2].ends[i % 2]]] = (uint32_t)(i / 2);
    return INQ_OK;
}

static inq_status cut(halving *h, uint32_t block)
{
    inq_blocks *b = &h->b;
    const inq_block whole = b->blocks.at[block];
    const bool anchor = b->atoms->anchored && whole.begin == 0;
    const uint32_t middle = whole.begin + (anchor ? 1 : atoms_in(&whole) / 2);
    INQ_TRY(INQ_PUSH(h->halved, block));
    INQ_TRY(INQ_PUSH(b->blocks, (inq_block){middle, whole.end}));
    b->blocks.at[block].end = middle;
    b->blocks.at[block].second_half = (uint32_t)b->blocks.size - 1;
    for (size_t at = b->starts.at[block]; at < b->starts.at[block + 1]; at++) {
        inq_link *link = &b->links.at[b->touching.at[at]];
        *link = (inq_link){{block, inq_link_other(link, block)}, link->weight, true};
        h->taken.at[link->ends[1]] = true;
    }
    return INQ_OK;
}

static bool is_clear(const halving *h, uint32_t block)
{
    const inq_blocks *b = &h->b;
    bool clear = !h->taken.at[block];
    for (size_t at = b->starts.at[block]; clear && at < b->starts.at[block + 1]; at++)
        clear = !h->taken.at[inq_link_other(&b->links.at[b->touching.at[at]], block)];
    return clear;
}

/* Blocks with many links go first: they would be the hardest to fit in later. */
static inq_status cut_blocks(halving *h)
{
    inq_blocks *b = &h->b;
    h->ranking.size = h->halved.size = h->taken.size = 0;
    INQ_TRY(INQ_RESIZE(h->taken, b->blocks.size));
    INQ_TRY(INQ_RESERVE(h->ranking, b->blocks.size));
    for (uint32_t i = 0; i < b->blocks.size; i++) {
        const uint64_t size = atoms_in(&b->blocks.at[i]);
        const uint64_t links = b->starts.at[i + 1] - b->starts.at[i];
        if (size > 1 && (links || b->blocks.at[i].inner))
            h->ranking.at[h->ranking.size++] = (ranked_block){links << 32 | size, i};
    }
    qsort(h->ranking.at, h->ranking.size, sizeof *h->ranking.at, compare_ranked);
    for (size_t i = 0; i < h->ranking.size; i++)
        if (is_clear(h, h->ranking.at[i].block))
            INQ_TRY(cut(h, h->ranking.at[i].block));
    return INQ_OK;
}

/* ---- Sharing out their weights ---- */

/* Weighs the first halves, then the second; what is left lies between the two. */
static inq_status share_inner_weights(halving *h)
{
    inq_blocks *b = &h->b;
    const size_t first_new = b->links.size;
    for (size_t i = 0; i < h->halved.size; i++) {
        inq_block *block = &b->blocks.at[h->halved.at[i]];
        if (block->inner)
            INQ_TRY(INQ_PUSH(b->links,
                             (inq_link){{h->halved.at[i], block->second_half}, block->inner}));
        block->inner = 0;
    }
    for (int half = 0; half < 2; half++) {
        b->weighed.size = 0;
        for (size_t i = first_new; i < b->links.size; i++) {
            const inq_link *between = &b->links.at[i];
            const uint32_t block = between->ends[half], other = between->ends[!half];
            const int64_t rest = room_between(b, block, other) + (half ? 0 : room_inside(b, other));
            INQ_TRY(INQ_PUSH(b->weighed,
                             share(block, INQ_NONE, between->weight, room_inside(b, block), rest)));
        }
        const inq_status status = inq_blocks_weigh(b);
        if (status != INQ_OK) {
            b->links.size = first_new;
            return status;
        }
        for (size_t i = 0; i < b->weighed.size; i++) {
            b->blocks.at[b->weighed.at[i].block].inner = b->weighed.at[i].weight;
            b->links.at[first_new + i].weight -= b->weighed.at[i].weight;
        }
    }
    return INQ_OK;
}

static inq_status share_links(halving *h)
{
    inq_blocks *b = &h->b;
    b->weighed.size = 0;
    for (size_t i = 0; i < h->halved.size; i++) {
        const uint32_t half = h->halved.at[i], second_half = b->blocks.at[half].second_half;
        if (b->starts.at[half] < b->starts.at[half + 1])
            INQ_TRY(INQ_PUSH(b->weighed, (inq_weighed_block){half, INQ_NONE, .fixed = true}));
        for (size_t at = b->starts.at[half]; at < b->starts.at[half + 1]; at++) {
            const inq_link *link = &b->links.at[b->touching.at[at]];
            const uint32_t other = link->ends[1];
            INQ_TRY(INQ_PUSH(b->weighed, share(other, b->touching.at[at], link->weight,
                                               room_between(b, half, other),
                                               room_between(b, second_half, other))));
        }
    }
    INQ_TRY(inq_blocks_weigh(b));
    INQ_TRY(INQ_RESERVE(b->links, b->links.size + b->weighed.size));
    for (size_t i = 0; i < b->weighed.size; i++) {
        const inq_weighed_block *part = &b->weighed.at[i];
        if (part->fixed)
            continue;
        inq_link *link = &b->links.at[part->link];
        const uint32_t second_half = b->blocks.at[link->ends[0]].second_half;
        b->links.at[b->links.size++] =
            (inq_link){{second_half, part->block}, link->weight - part->weight};
        link->weight = part->weight;
        link->open = false;
    }
    return INQ_OK;
}

/* ---- From one block to atoms ---- */

/* The share of the halvings that the links have behind them. */
static double progress(const inq_blocks *b)
{
    double bits = 0;
    for (size_t i = 0; i < b->blocks.size; i++)
        bits += log2(atoms_in(&b->blocks.at[i])) * (double)(b->starts.at[i + 1] - b->starts.at[i]);
    const double done = 1 - bits / (2 * (double)b->links.size * log2(b->atoms->size));
    return b->links.size ? done * done : 0; /* early halvings meet few links */
}

static inq_status start(inq_blocks *b)
{
    const inq_atoms *atoms = b->atoms;
    const int64_t known = atoms->before[atoms->size];
    double total;
    inq_graph_form(b->g, atoms->members, atoms->starts[atoms->size]);
    INQ_TRY(inq_graph_ask(b->g, &total));
    if ((int64_t)total < known)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "count %s was answered %.0f, but its parts were found to hold %" PRId64,
                        inq_graph_mention(b->g, atoms->members, atoms->starts[atoms->size]).text,
                        total, known);
    return INQ_PUSH(b->blocks, (inq_block){0, atoms->size, (int64_t)total - known});
}

static inq_status halve_all(halving *h)
{
    const bool whole_job = h->b.g->asked == 0;
    INQ_TRY(start(&h->b));
    for (;;) {
        INQ_TRY(index_links(&h->b));
        if (whole_job)
            h->b.g->queries.done = progress(&h->b);
        INQ_TRY(cut_blocks(h));
        if (h->halved.size == 0)
            return INQ_OK;
        INQ_TRY(share_inner_weights(h));
        INQ_TRY(share_links(h));
    }
}

static inq_status list_edges(const inq_blocks *b, inq_edge_list *edges)
{
    for (size_t i = 0; i < b->blocks.size; i++) {
        const inq_block *block = &b->blocks.at[i];
        if (atoms_in(block) == 1 && block->inner)
            INQ_TRY(INQ_PUSH(*edges, (inq_edge){block->begin, block->begin, (double)block->inner}));
    }
    for (size_t i = 0; i < b->links.size; i++) {
        const inq_link *link = &b->links.at[i];
        const inq_block *one = &b->blocks.at[link->ends[0]], *other = &b->blocks.at[link->ends[1]];
        if (link->weight && !link->open && atoms_in(one) == 1 && atoms_in(other) == 1)
            INQ_TRY(INQ_PUSH(*edges, (inq_edge){one->begin, other->begin, (double)link->weight}));
    }
    return INQ_OK;
}

inq_status inq_atoms_learn(inq_graph_learner *g, const inq_atoms *atoms, inq_edge_list *edges)
{
    INQ_AUTO_CLEAR(clear_halving) halving h = {{g, atoms}};
    const inq_status status = halve_all(&h);
    if (inq_has_result(status))
        INQ_TRY(list_edges(&h.b, edges));
    return status;
}

inq_status inq_learn_by_weighing(inq_graph_learner *g, inq_edge_list *edges)
{
    if (inq_graph_is_limited(g) || inq_graph_has_large_rounds(g))
        return inq_learn_by_levels(g, edges);
    INQ_AUTO uint32_t *identity = NULL;
    INQ_AUTO int64_t *nothing = NULL;
    INQ_TRY(INQ_NEW(identity, (size_t)g->size + 1));
    INQ_TRY(INQ_NEW(nothing, (size_t)g->size + 1));
    for (uint32_t v = 0; v <= g->size; v++)
        identity[v] = v;
    const inq_atoms atoms = {g->size, .members = identity, .starts = identity, .before = nothing};
    INQ_TRY(inq_atoms_learn(g, &atoms, edges));
    return inq_check_counts(g, edges);
}
