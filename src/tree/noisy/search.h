/* Finding where one item belongs in a frozen tree, by asking its distance to a few leaves. */
#pragma once

#include "tree/noisy/binary_tree.h"

/* What the leaves on one side of a point say of its distance to the item. */
typedef struct {
    double mean, variance;
    double misfit; /* their weighted squared disagreement */
} inq_distance_estimate;

/* Part of one path: the edges above the nodes `first` to `last`. It ends at a leaf, or where
 * the paths to two leaves of interest part. */
typedef struct {
    uint32_t first, last;
    uint32_t parent, child[2];
    bool asked; /* the leaf that it ends at, if any */
    double top, length;
    inq_distance_estimate below;  /* at its lower end */
    inq_distance_estimate passed; /* the same, at its upper end */
    inq_distance_estimate above;  /* at its upper end */

    /* Attaching at depth z leaves a misfit of floor + steepness * (z - ideal)^2. */
    double floor, steepness, ideal;
    double least; /* within the segment */
} inq_search_segment;

typedef struct {
    const inq_binary_tree *tree;
    INQ_ARRAY(inq_search_segment) segments;
    inq_distance_estimate root;
    bool root_asked;
    uint32_t known;    /* the leaves whose distance it has */
    uint32_t excluded; /* a subtree that is no part of the search, or 0 */
    bool uses_heights; /* may be set: subtrees' heights count, which saves a few questions */

    /* Set by inq_search_fit(). */
    uint32_t best;
    double misfit;
} inq_tree_search;

INQ_MUST_CHECK inq_status inq_search_start(inq_tree_search *search, const inq_binary_tree *tree,
                                           uint32_t excluded);

/* Leaves it all zeros, and accepts one that is. */
void inq_search_close(inq_tree_search *search);

/* Takes in the distance to a leaf, with a weight of 1 if it is an ordinary answer. A weight of
 * 0 says only that the leaf is not to be suggested again. */
INQ_MUST_CHECK inq_status inq_search_add(inq_tree_search *search, uint32_t leaf, double distance,
                                         double weight);

/* Finds the point that best fits the distances so far. The calls below rely on it. */
void inq_search_fit(inq_tree_search *search);

/* Leaves to ask, the likeliest first. */
typedef struct {
    uint32_t size;
    uint32_t leaf[INQ_MOST_SUGGESTED];
} inq_suggestion;

/* Up to `most` leaves, each from an unexplored subtree that is likely to hold the item, or from any
 * if `anyway`. One that adds `temperature` times the noise to the misfit counts as e times less
 * likely. `noise` is the misfit to expect for each answer. */
inq_suggestion inq_search_suggest(const inq_tree_search *search, uint32_t most, double noise,
                                  double temperature, bool anyway);

/* How many more answers it would take to try the places that tie with the best and lie within
 * `radius` of it, if each ruled out as many leaves as the last few did. Only a polytomy makes that
 * number large. */
double inq_search_steps_needed(const inq_tree_search *search, double noise, double radius);

inq_attachment inq_search_attachment(const inq_tree_search *search);

/* The least misfit on the edge above a node that lies between known leaves. */
double inq_search_misfit_at(const inq_tree_search *search, uint32_t node);
