/* One level of halving, in which all blocks are cut at once: the blocks, the links between them,
 * and the shares of their weights that are yet to be weighed. */
#pragma once

#include "graph/count/coins.h"
#include "graph/count/learn.h"

typedef struct {
    uint32_t begin, end; /* its vertices, among the members */
    uint32_t whole;      /* itself, or while it is being weighed, the block that it is half of */
    uint32_t half;       /* its first half, which the second follows; itself if it is not cut */
    int64_t inner;       /* its weight */
} inq_level_block;

/* Both tables go by whether each end is only its first half. */
typedef struct {
    uint32_t ends[2];
    int64_t weight[2][2];
    bool known[2][2]; /* or will be, when the weighings so far have been read */
} inq_level_link;

/* An unknown weight: the one inside a block, or between it and a fixed block. */
typedef struct {
    uint32_t block, fixed; /* the second may be INQ_NONE */
    int64_t *weight;       /* the least that it can be, until it is weighed */
    bool *known;           /* null for an inner weight */
    uint64_t range;        /* how much more it can be */
} inq_level_share;

/* Starts with `g` and `members`, and otherwise zeros. */
typedef struct {
    inq_graph_learner *g;
    const uint32_t *members; /* every vertex once */

    /* Optional: each vertex's component so far, whose members stand together. Edges within one are
     * then not followed, so that blocks without a link may have edges between them. */
    const uint32_t *leader;
    bool repeats; /* every question is a check, and is asked afresh */

    INQ_ARRAY(inq_level_block) blocks; /* of all levels so far */
    INQ_ARRAY(inq_level_link) links;
    INQ_ARRAY(size_t) starts; /* the links at block b are touching[starts[b]] up to starts[b + 1] */
    inq_indices touching;
    INQ_ARRAY(inq_level_share) shares;
} inq_level;

static inline uint32_t inq_level_size(const inq_level *l, uint32_t block)
{
    return l->blocks.at[block].end - l->blocks.at[block].begin;
}

static inline const uint32_t *inq_level_members(const inq_level *l, uint32_t block)
{
    return l->members + l->blocks.at[block].begin;
}

static inline void inq_level_form(const inq_level *l, uint32_t block)
{
    inq_graph_form(l->g, inq_level_members(l, block), inq_level_size(l, block));
}

static inline inq_status inq_level_queue(const inq_level *l)
{
    return l->repeats ? inq_checks_queue_repeat(l->g, NAN) : inq_graph_queue(l->g);
}

/* Fails because the counts leave no possible weight in the block, or between it and `other`. */
inq_status inq_level_clash(const inq_level *l, uint32_t block, uint32_t other);

/* Finds the weight of every share with one wait, and empties the list. The first `inner` of them
 * are the inner weights. */
INQ_MUST_CHECK inq_status inq_level_weigh(inq_level *l, size_t inner);
