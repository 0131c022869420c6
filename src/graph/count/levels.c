/* Learning a graph from counts in few rounds, or with few vertices in each.
 *
 * As in halve.c, the weight inside every block and between every two is known exactly. Here all
 * blocks are halved at once, so a link falls into a table of two by two. One wait gives the inner
 * weights and the sums of each table's first row and column, which settle it unless the link is
 * heavy; a second gives the corners that are left. So there are at most 2 lg n waits.
 *
 * Under a limit of N vertices it starts from blocks of N / 2, and counts every two together. That
 * takes twice the questions that any cover of the pairs does, and no later one is larger. */
#include "graph/count/levels.h"

#include <stdlib.h>

static const int64_t UNLIMITED = INT64_C(1) << 53;

void inq_levels_clear(inq_level *l)
{
    INQ_FREE(l->blocks.at, l->links.at, l->starts.at, l->touching.at, l->shares.at);
}

static inq_status add_block(inq_level *l, uint32_t begin, uint32_t end, uint32_t whole)
{
    const uint32_t block = (uint32_t)l->blocks.size;
    return INQ_PUSH(l->blocks, (inq_level_block){begin, end, whole, block});
}

/* Whether the two lie within one component, so that edges between them are of no interest. */
static bool are_connected(const inq_level *l, uint32_t one, uint32_t other)
{
    if (!l->leader)
        return false;
    const uint32_t *a = inq_level_members(l, one), *b = inq_level_members(l, other);
    return l->leader[*a] == l->leader[a[inq_level_size(l, one) - 1]] &&
           l->leader[*a] == l->leader[*b] &&
           l->leader[*b] == l->leader[b[inq_level_size(l, other) - 1]];
}

static int64_t room_between(const inq_level *l, uint32_t one, uint32_t other)
{
    return l->g->options->simple ? (int64_t)inq_level_size(l, one) * inq_level_size(l, other)
                                 : UNLIMITED;
}

static inq_status add_link(inq_level *l, uint32_t one, uint32_t other, int64_t weight)
{
    if (weight < 0 || weight > room_between(l, one, other))
        return inq_level_clash(l, one, other);
    if (weight == 0 || are_connected(l, one, other))
        return INQ_OK;
    return INQ_PUSH(l->links, (inq_level_link){{one, other}, {{weight}}, {{true}}});
}

/* ---- The first level ---- */

inq_status inq_levels_add_block(inq_level *l, uint32_t size)
{
    const uint32_t begin = l->blocks.size ? INQ_LAST(l->blocks).end : 0;
    return add_block(l, begin, begin + size, (uint32_t)l->blocks.size);
}

inq_status inq_levels_add_even_blocks(inq_level *l, uint32_t least)
{
    const uint64_t size = l->g->size, most = inq_graph_is_limited(l->g) ? l->g->most / 2 : size;
    assert(most > 0);
    const uint64_t count = INQ_MAX((size + most - 1) / most, least);
    for (uint64_t i = 0; i < count; i++)
        INQ_TRY(inq_levels_add_block(l, (uint32_t)((i + 1) * size / count - i * size / count)));
    return INQ_OK;
}

/* False if the pair needs no count. */
static bool find_pair(const inq_level *l, size_t pair, uint32_t ends[2])
{
    ends[0] = (uint32_t)(pair % l->blocks.size);
    ends[1] = (uint32_t)((ends[0] + pair / l->blocks.size + 1) % l->blocks.size);
    return !are_connected(l, ends[0], ends[1]);
}

inq_status inq_levels_count(inq_level *l, size_t from, size_t until)
{
    const uint32_t alone = from == 0 ? (uint32_t)l->blocks.size : 0;
    uint32_t ends[2];
    for (uint32_t block = 0; block < alone; block++) {
        inq_level_form(l, block);
        INQ_TRY(inq_level_queue(l));
    }
    for (size_t pair = from; pair < until; pair++) {
        if (!find_pair(l, pair, ends))
            continue;
        inq_level_form(l, ends[0]);
        inq_level_form(l, ends[1]);
        INQ_TRY(inq_level_queue(l));
    }
    INQ_TRY(inq_graph_wait(l->g));
    const double *counts = l->g->values.at;
    for (uint32_t block = 0; block < alone; block++)
        l->blocks.at[block].inner = (int64_t)*counts++;
    for (size_t pair = from; pair < until; pair++)
        if (find_pair(l, pair, ends))
            INQ_TRY(add_link(l, ends[0], ends[1],
                             (int64_t)*counts++ - l->blocks.at[ends[0]].inner -
                                 l->blocks.at[ends[1]].inner));
    return INQ_OK;
}

/* ---- Cutting ---- */

static inq_status index_links(inq_level *l)
{
    l->starts.size = 0;
    INQ_TRY(INQ_RESIZE(l->starts, l->blocks.size + 1));
    INQ_TRY(INQ_RESIZE(l->touching, 2 * l->links.size));
    for (size_t i = 0; i < l->touching.size; i++)
        l->starts.at[l->links.at[i / 2].ends[i % 2]]++;
    for (size_t block = 0; block < l->blocks.size; block++)
        l->starts.at[block + 1] += l->starts.at[block];
    for (size_t i = 0; i < l->touching.size; i++)
        l->touching.at[--l->starts.at[l->links.at[i / 2].ends[i % 2]]] = (uint32_t)(i / 2);
    return INQ_OK;
}

static uint64_t degree_of(const inq_level *l, uint32_t block)
{
    return l->starts.at[block + 1] - l->starts.at[block];
}

/* The degree, and then the block's number. */
static uint64_t rank_of(const inq_level *l, uint32_t block)
{
    return degree_of(l, block) << 32 | block;
}

static int compare_ranks(const void *left, const void *right)
{
    return INQ_ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

typedef INQ_ARRAY(uint64_t) block_ranks;

/* Cuts the blocks from `first` on that have any weight to follow, and lists their ranks. */
static inq_status cut_blocks(inq_level *l, uint32_t first, block_ranks *cut)
{
    for (uint32_t block = first, end = (uint32_t)l->blocks.size; block < end; block++) {
        const inq_level_block whole = l->blocks.at[block];
        const bool has_inner = whole.inner > 0 && !are_connected(l, block, block);
        if (inq_level_size(l, block) == 1 || (degree_of(l, block) == 0 && !has_inner))
            continue;
        const uint32_t middle = whole.begin + inq_level_size(l, block) / 2;
        l->blocks.at[block].half = (uint32_t)l->blocks.size;
        INQ_TRY(add_block(l, whole.begin, middle, block));
        INQ_TRY(add_block(l, middle, whole.end, block));
        INQ_TRY(INQ_PUSH(*cut, rank_of(l, block)));
    }
    if (cut->size > 0)
        qsort(cut->at, cut->size, sizeof *cut->at, compare_ranks);
    return INQ_OK;
}

/* ---- The shares of a level ---- */

static inq_status add_share(inq_level *l, inq_level_share share, int64_t least, int64_t most)
{
    least = INQ_MAX(least, 0);
    if (least > most)
        return inq_level_clash(l, share.block, share.fixed);
    *share.weight = least;
    share.range = (uint64_t)(most - least);
    if (share.known)
        *share.known = least == most;
    return least == most ? INQ_OK : INQ_PUSH(l->shares, share);
}

static inq_status share_inner(inq_level *l, uint32_t block)
{
    const inq_level_block *whole = &l->blocks.at[block];
    for (uint32_t half = whole->half; half < whole->half + 2; half++) {
        const int64_t size = inq_level_size(l, half);
        const int64_t room = l->g->options->simple ? size * (size - 1) / 2 : UNLIMITED;
        INQ_TRY(add_share(l, (inq_level_share){half, INQ_NONE, &l->blocks.at[half].inner}, 0,
                          INQ_MIN(whole->inner, room)));
    }
    return INQ_OK;
}

/* The weight between the block's first half and each neighbour. A hub stays fixed, so that all
 * its small neighbours can share a weighing. */
static inq_status share_sums(inq_level *l, uint32_t block)
{
    const uint32_t half = l->blocks.at[block].half;
    for (size_t at = l->starts.at[block]; at < l->starts.at[block + 1]; at++) {
        inq_level_link *link = &l->links.at[l->touching.at[at]];
        const int near = link->ends[1] == block;
        const uint32_t other = link->ends[!near];
        const bool is_hub = degree_of(l, other) > inq_graph_tuning.hub_ratio * degree_of(l, block);
        const inq_level_share share = {is_hub ? half : other, is_hub ? other : half,
                                       &link->weight[!near][near], &link->known[!near][near]};
        const int64_t weight = link->weight[0][0];
        INQ_TRY(add_share(l, share, weight - room_between(l, half + 1, other),
                          INQ_MIN(weight, room_between(l, half, other))));
    }
    return INQ_OK;
}

/* The weights between its first half and those of the cut neighbours of lower rank, among which the
 * corners are known by then. */
static inq_status share_corners(inq_level *l, uint32_t block)
{
    for (size_t at = l->starts.at[block]; at < l->starts.at[block + 1]; at++) {
        inq_level_link *link = &l->links.at[l->touching.at[at]];
        const uint32_t other = link->ends[link->ends[0] == block];
        if (l->blocks.at[other].half == other || rank_of(l, other) > rank_of(l, block))
            continue;
        const uint32_t a = l->blocks.at[link->ends[0]].half, b = l->blocks.at[link->ends[1]].half;
        const int64_t row = link->weight[1][0], column = link->weight[0][1];
        const int64_t overlap = row + column - link->weight[0][0];
        const int64_t least =
            INQ_MAX(row - room_between(l, a, b + 1), column - room_between(l, a + 1, b));
        const int64_t most =
            INQ_MIN(room_between(l, a, b), overlap + room_between(l, a + 1, b + 1));
        const inq_level_share share = {l->blocks.at[other].half, l->blocks.at[block].half,
                                       &link->weight[1][1], &link->known[1][1]};
        INQ_TRY(add_share(l, share, INQ_MAX(least, overlap), INQ_MIN(most, INQ_MIN(row, column))));
    }
    return INQ_OK;
}

/* Blocks with many links have their sums first: they would be the hardest to fit in later. */
static inq_status weigh_level(inq_level *l, const block_ranks *cut)
{
    for (size_t i = 0; i < cut->size; i++)
        INQ_TRY(share_inner(l, (uint32_t)cut->at[i]));
    const size_t inner = l->shares.size;
    for (size_t i = cut->size; i-- > 0;)
        INQ_TRY(share_sums(l, (uint32_t)cut->at[i]));
    INQ_TRY(inq_level_weigh(l, inner));
    for (size_t i = 0; i < cut->size; i++)
        INQ_TRY(share_corners(l, (uint32_t)cut->at[i]));
    return inq_level_weigh(l, 0);
}

/* ---- From one level to the next ---- */

/* An end that was not cut is its own first half, and has nothing in a second. */
static inq_status split_link(inq_level *l, const inq_level_link *link)
{
    const uint32_t a = l->blocks.at[link->ends[0]].half, b = l->blocks.at[link->ends[1]].half;
    const bool is_cut[] = {a != link->ends[0], b != link->ends[1]};
    const int64_t row = link->weight[is_cut[0]][0], column = link->weight[0][is_cut[1]];
    const int64_t corner = link->weight[is_cut[0]][is_cut[1]];
    const int64_t table[2][2] = {{corner, row - corner},
                                 {column - corner, link->weight[0][0] - row - column + corner}};
    for (uint32_t i = 0; i <= is_cut[0]; i++)
        for (uint32_t j = 0; j <= is_cut[1]; j++)
            INQ_TRY(add_link(l, a + i, b + j, table[i][j]));
    return INQ_OK;
}

static inq_status enter_halves(inq_level *l, const block_ranks *cut)
{
    const size_t size = l->links.size;
    INQ_AUTO inq_level_link *links = g_steal_pointer(&l->links.at);
    l->links.size = l->links.capacity = 0;
    for (size_t i = 0; i < size; i++)
        INQ_TRY(split_link(l, &links[i]));
    for (size_t i = 0; i < cut->size; i++) {
        const inq_level_block *whole = &l->blocks.at[(uint32_t)cut->at[i]];
        inq_level_block *halves = &l->blocks.at[whole->half];
        halves[0].whole = whole->half;
        halves[1].whole = whole->half + 1;
        INQ_TRY(add_link(l, whole->half, whole->half + 1,
                         whole->inner - halves[0].inner - halves[1].inner));
    }
    return INQ_OK;
}

static inq_status halve_all(inq_level *l)
{
    INQ_AUTO block_ranks cut = {0};
    for (uint32_t first = 0;; cut.size = 0) {
        const uint32_t end = (uint32_t)l->blocks.size;
        INQ_TRY(index_links(l));
        INQ_TRY(cut_blocks(l, first, &cut));
        if (cut.size == 0)
            return INQ_OK;
        INQ_TRY(weigh_level(l, &cut));
        INQ_TRY(enter_halves(l, &cut));
        first = end;
    }
}

inq_status inq_levels_descend(inq_level *l, inq_edge_list *edges)
{
    const inq_status status = halve_all(l);
    for (uint32_t i = 0; inq_has_result(status) && i < l->blocks.size; i++) {
        const uint32_t vertex = *inq_level_members(l, i);
        if (inq_level_size(l, i) == 1 && l->blocks.at[i].whole == i && l->blocks.at[i].inner)
            INQ_TRY(INQ_PUSH(*edges, (inq_edge){vertex, vertex, (double)l->blocks.at[i].inner}));
    }
    for (size_t i = 0; inq_has_result(status) && i < l->links.size; i++) {
        const uint32_t *ends = l->links.at[i].ends;
        if (inq_level_size(l, ends[0]) == 1 && inq_level_size(l, ends[1]) == 1)
            INQ_TRY(INQ_PUSH(*edges, (inq_edge){*inq_level_members(l, ends[0]),
                                                *inq_level_members(l, ends[1]),
                                                (double)l->links.at[i].weight[0][0]}));
    }
    return status;
}

/* The first levels have few questions each, so a round that has room starts below them: with so
 * many blocks that most pairs are still linked. */
static inq_status count_first_blocks(inq_graph_learner *g, const uint32_t *members, uint32_t *count)
{
    double total;
    inq_graph_form(g, members, g->size);
    INQ_TRY(inq_graph_ask(g, &total));
    const double most = fmin(sqrt(2.0 * inq_queries_round(&g->queries)) - 1, g->size / 4.0);
    *count = (uint32_t)fmax(fmin(sqrt(total), most), 1);
    return INQ_OK;
}

inq_status inq_learn_by_levels(inq_graph_learner *g, inq_edge_list *edges)
{
    INQ_AUTO uint32_t *members = NULL;
    INQ_TRY(INQ_NEW(members, g->size));
    for (uint32_t v = 0; v < g->size; v++)
        members[v] = v;
    uint32_t blocks = 1;
    if (!inq_graph_is_limited(g))
        INQ_TRY(count_first_blocks(g, members, &blocks));
    INQ_AUTO_CLEAR(inq_levels_clear) inq_level l = {g, members};
    INQ_TRY(inq_levels_add_even_blocks(&l, blocks));
    INQ_TRY(inq_levels_count(&l, 0, inq_levels_count_pairs(&l)));
    INQ_TRY(inq_levels_descend(&l, edges));
    return inq_check_counts(g, edges);
}
