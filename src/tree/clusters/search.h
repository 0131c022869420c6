/* The ways to find all links. */
#pragma once

#include "tree/clusters/links.h"

/* A subtree, or some neighbouring ones. */
typedef struct {
    uint32_t heavy, light; /* its halves; INQ_NONE for a leaf */
    uint32_t first, size;  /* its run of the leaves, which are the first balls */
    uint32_t pivot;        /* that of the heavy half */
    uint32_t nearest;      /* the item nearest to its top, in the tree */
    double depth;          /* of that item */
    double radius;         /* around the pivot; INFINITY if unknown */
    double step;           /* from the pivot to that of the light half */
    bool is_whole;         /* its items are known to share a cluster */
} inq_ball;

/* Halves come before their whole. */
typedef INQ_ARRAY(inq_ball) inq_balls;

INQ_MUST_CHECK inq_status inq_balls_from_tree(const inq_tree *tree, const inq_names *names,
                                              inq_balls *balls);

/* Tries one pair at each fork, which finds most links. */
INQ_MUST_CHECK inq_status inq_links_try_neighbours(inq_links *links, const inq_balls *balls);

/* Tries every pair that is not in one cluster already. */
INQ_MUST_CHECK inq_status inq_links_try_all(inq_links *links, inq_balls *balls);

/* Passes over balls that are too far apart. Gives the factor that inq_cluster_summary describes. */
INQ_MUST_CHECK inq_status inq_links_try_near(inq_links *links, inq_balls *balls,
                                             double *detour_factor);

/* Tries the pairs that share rare states. Needs sites, and a limit of which the first approves. */
bool inq_links_suit_index(const inq_links *links);
INQ_MUST_CHECK inq_status inq_links_try_indexed(inq_links *links);
