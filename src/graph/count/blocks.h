/* What is known half-way through learning by counts: blocks of atoms, and the exact weight inside
 * each block and between any two. An atom is a vertex, or a set that need not be taken apart. */
#pragma once

#include "graph/count/coins.h"
#include "graph/count/learn.h"

typedef struct {
    uint32_t size;
    const uint32_t *members; /* atom after atom */
    const uint32_t *starts;  /* of each atom's members, and the end of the last */
    const int64_t *before;   /* the weight known to lie inside the atoms before each, and in all */
    bool anchored;           /* most edges are expected to touch the first atom */
} inq_atoms;

typedef struct {
    uint32_t begin, end;  /* its atoms */
    int64_t inner;        /* its weight, less what is known to lie inside its atoms */
    uint32_t second_half; /* while it is being halved; it then stands for the first */
} inq_block;

typedef struct {
    uint32_t ends[2];
    int64_t weight;
    bool open; /* the first end has been halved, and `weight` is still that of both halves */
} inq_link;

/* A block in a weighing. A fixed one is in every question. Any other stands for a coin, an unknown
 * weight that is counted just when the block is: its own, or that of its link to a fixed block. */
typedef struct {
    uint32_t block;
    uint32_t link; /* or INQ_NONE */
    bool fixed;
    int64_t least, most, weight;
} inq_weighed_block;

typedef struct {
    uint32_t places[2]; /* among the weighed blocks */
    int64_t weight;
} inq_known_link;

typedef struct {
    inq_graph_learner *g;
    const inq_atoms *atoms;
    INQ_ARRAY(inq_block) blocks;
    INQ_ARRAY(inq_link) links;

    /* The links at block b, as of the last halving, are touching[starts[b]] up to starts[b + 1]. */
    INQ_ARRAY(size_t) starts;
    inq_indices touching;

    INQ_ARRAY(inq_weighed_block) weighed;

    /* Scratch space of inq_blocks_weigh(). */
    inq_indices place_of;
    INQ_ARRAY(inq_coin) coins;
    INQ_ARRAY(inq_known_link) known_links;
    INQ_ARRAY(bool) present;
    INQ_ARRAY(uint64_t) totals;
} inq_blocks;

static inline uint32_t inq_link_other(const inq_link *link, uint32_t block)
{
    return link->ends[link->ends[0] == block];
}

/* The block's vertices, and their number. */
static inline const uint32_t *inq_blocks_members(const inq_blocks *b, uint32_t block)
{
    return b->atoms->members + b->atoms->starts[b->blocks.at[block].begin];
}

static inline uint32_t inq_blocks_size(const inq_blocks *b, uint32_t block)
{
    return b->atoms->starts[b->blocks.at[block].end] - b->atoms->starts[b->blocks.at[block].begin];
}

/* Finds the weight of each weighed block that is not fixed. No open link may join two of them,
 * except as the coin of one, and a block whose own weight is the coin has `inner` 0. */
INQ_MUST_CHECK inq_status inq_blocks_weigh(inq_blocks *b);

/* Adds to `edges` the loops of atoms that are single vertices, and then the edges between atoms,
 * which they name by position. After INQ_BUDGET_SPENT it adds those found so far. */
INQ_MUST_CHECK inq_status inq_atoms_learn(inq_graph_learner *g, const inq_atoms *atoms,
                                          inq_edge_list *edges);
