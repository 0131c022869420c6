/* Learning by counts level by level, from blocks that are counted alone and in pairs. */
#pragma once

#include "graph/count/level.h"

void inq_levels_clear(inq_level *l);

/* Makes the next `size` members a block. Any two blocks must fit into a question. */
INQ_MUST_CHECK inq_status inq_levels_add_block(inq_level *l, uint32_t size);

/* Makes all members into at least so many blocks, of about equal size. */
INQ_MUST_CHECK inq_status inq_levels_add_even_blocks(inq_level *l, uint32_t least);

static inline size_t inq_levels_count_pairs(const inq_level *l)
{
    return l->blocks.size * (l->blocks.size - 1) / 2;
}

/* Finds the links of the pairs of blocks with these numbers, which go to all blocks in turn. From
 * 0, it also counts each block alone. Without a `leader`, every pair must be counted. */
INQ_MUST_CHECK inq_status inq_levels_count(inq_level *l, size_t from, size_t until);

/* Halves the blocks down to vertices, and adds their loops and edges; also after a spent budget. */
INQ_MUST_CHECK inq_status inq_levels_descend(inq_level *l, inq_edge_list *edges);
