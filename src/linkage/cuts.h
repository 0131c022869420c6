/* The ways in which each group might come apart, and the answers across each. */
#pragma once

#include "linkage/linker.h"

/* A record in its group's spanning tree. It stands for the cut between its subtree and the rest. */
typedef struct {
    uint32_t record;
    uint32_t parent;    /* a place; INQ_NONE at a root, which stands for no cut */
    uint32_t judgement; /* the yes that ties it to its parent */
    uint32_t size;      /* of its subtree, which takes the places from its own on */
    inq_pair_votes votes;
} inq_group_cut;

typedef INQ_ARRAY(inq_group_cut) inq_group_cuts;

/* Gives a place to each record: group after group, each in preorder from its centroid, so that a
 * subtree is the smaller side of its cut. `is_settled`, by record, leaves whole groups out, and may
 * be null. */
INQ_MUST_CHECK inq_status inq_linker_list_cuts(const inq_linker *linker, const bool *is_settled,
                                               inq_group_cuts *cuts);
