/* A connected part of the tree, which one thread works on. It is an unrooted binary tree whose tips
 * are sequences, or partials that stand for the rest of the whole.
 *
 * Each vertex keeps one message: the partial of all that lies behind it, as it arrives at one of
 * its neighbours. Every kept message faces the edge that was last looked at. So a change there
 * spoils none of them, and a step to the next edge costs one new message. */
#pragma once

#include "base/memory.h"
#include "tree/likelihood/kernels.h"

typedef struct {
    uint32_t next[3]; /* its neighbours; a tip has only the first */
    double length[3];
    inq_side tip;     /* all null for an inner vertex */
    uint32_t facing;  /* the neighbour that its message is for, or INQ_NONE */
    uint32_t changed; /* the last round in which the tree changed near it */

    /* As the region was cut from the whole tree. */
    uint32_t node, up;
    uint32_t boundary; /* the region that a tip stands for, or INQ_NONE */
    double support;    /* of the edge to `up` */
} inq_vertex;

/* Rows, aligned for the widest vectors. All zeros is empty; release `memory`. */
typedef struct {
    char *memory;
    inq_row *at;
    size_t capacity;
} inq_rows;

/* Makes room for so many rows, and may lose the old ones. */
INQ_MUST_CHECK inq_status inq_rows_reserve(inq_rows *rows, size_t count);

/* What the work on some edges has brought. */
typedef struct {
    uint64_t interchanges, regrafts;
    double gain; /* in log-likelihood, by those moves */
    inq_gradient gradient;
} inq_gains;

typedef struct {
    const inq_pruning_kernels *kernels;
    inq_site_model sites;
    double shortest;     /* length of an edge */
    double least_gain;   /* of a move */
    double usual_length; /* the root mean square in the whole tree */
    uint32_t round;
    bool second_chances; /* a search that meets the boundary is repeated in the next round */

    INQ_ARRAY(inq_vertex) vertices; /* the first is the tip that leads to the root */
    inq_rows rows;
    inq_row *messages, *table;
    inq_row *spare;  /* partials for the caller */
    double *by_site; /* likewise, a number for each site */
    inq_gains gains;
} inq_region;

/* Call this once the vertices are set. */
INQ_MUST_CHECK inq_status inq_region_begin(inq_region *region, size_t spare_partials);
void inq_region_clear(inq_region *region);

static inline bool inq_vertex_is_tip(const inq_vertex *vertex)
{
    return vertex->tip.first || vertex->tip.sequence;
}

/* Where a neighbour stands in `next`, or 3 if it is none. */
static inline uint32_t inq_vertex_slot(const inq_vertex *vertex, uint32_t neighbour)
{
    uint32_t slot = 0;
    while (slot < 3 && vertex->next[slot] != neighbour)
        slot++;
    return slot;
}

static inline double inq_region_length(const inq_region *region, uint32_t u, uint32_t v)
{
    return region->vertices.at[u].length[inq_vertex_slot(&region->vertices.at[u], v)];
}

/* The two neighbours of an inner vertex other than `but`. */
static inline void inq_region_others(const inq_region *region, uint32_t inner, uint32_t but,
                                     uint32_t others[2])
{
    const inq_vertex *vertex = &region->vertices.at[inner];
    const uint32_t slot = inq_vertex_slot(vertex, but);
    others[0] = vertex->next[(slot + 1) % 3];
    others[1] = vertex->next[(slot + 2) % 3];
}

const inq_row *inq_region_message(inq_region *region, uint32_t from, uint32_t to);

/* What lies at `from` and behind it, seen from its neighbour. */
inq_side inq_region_side(inq_region *region, uint32_t from, uint32_t to);

/* Fills the table for the edge between u and v. */
void inq_region_join(inq_region *region, uint32_t u, uint32_t v);

/* The log-likelihood with this length for the table's edge, and the length that is best for it. */
double inq_region_score(const inq_region *region, double length);
double inq_region_best_length(const inq_region *region, double start);

/* Gives an edge its best length, which it returns, and leaves its table. */
double inq_region_fit(inq_region *region, uint32_t u, uint32_t v);
