/* Learning by counts. Each method ends with its own checks. */
#pragma once

#include "graph/checks.h"

inq_graph_method inq_learn_by_weighing, inq_learn_by_levels, inq_learn_by_search;
inq_partition_method inq_partition_by_contraction, inq_partition_by_passes, inq_partition_by_search;

/* Whether a round has room for so many questions that few waits matter more than few questions. */
static inline bool inq_graph_has_large_rounds(const inq_graph_learner *g)
{
    return inq_queries_round(&g->queries) > inq_graph_tuning.small_round;
}

/* Splits of the numbers below `size`, at least 2, in which every two are apart at least twice: by
 * parity, and by each binary digit. */
static inline uint32_t inq_split_count(uint32_t size)
{
    return 33 - (uint32_t)__builtin_clz(size - 1);
}

static inline bool inq_split_side(uint32_t number, size_t split)
{
    return split ? (number >> (split - 1) & 1) != 0 : __builtin_parity(number) != 0;
}

INQ_MUST_CHECK inq_status inq_check_counts(inq_graph_learner *g, const inq_edge_list *edges);

/* A link along which two components were merged. */
typedef struct {
    uint32_t a, b; /* a vertex of each */
    int64_t count; /* of the two together */
    bool opens;    /* the first of a group, whose links all refer to the components before it */
} inq_merge;

typedef INQ_ARRAY(inq_merge) inq_merge_list;

/* The components' weights are `inner` at their leaders. */
INQ_MUST_CHECK inq_status inq_check_component_counts(inq_graph_learner *g,
                                                     const inq_union_find *components,
                                                     const int64_t *inner,
                                                     const inq_merge_list *merges);

/* Puts a vertex's component into the question. */
void inq_graph_form_component(inq_graph_learner *g, const inq_union_find *components,
                              uint32_t vertex);
