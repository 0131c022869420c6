/* Finding where one item belongs in a frozen draft, by asking its distance to a few leaves. */
#ifndef INQ_TREE_NOISY_SEARCH_H
#define INQ_TREE_NOISY_SEARCH_H

#include "tree/noisy/draft.h"

/* What the leaves on one side of a point say of its distance to the item. */
typedef struct {
    double mean, variance;
    double misfit; /* their weighted squared disagreement */
} inq_estimate;

/* A stretch of one path: the edges above the nodes `first` to `last`. It ends at a leaf, or where
 * the paths to two leaves of interest part. */
typedef struct {
    uint32_t first, last;
    uint32_t parent, child[2];
    bool asked; /* of one that ends at a leaf */
    double top, length;
    inq_estimate below;  /* at its lower end */
    inq_estimate passed; /* the same, at its upper end */
    inq_estimate above;  /* at its upper end */

    /* Attaching at depth z leaves a misfit of floor + steepness * (z - ideal)^2. */
    double floor, steepness, ideal;
    double least; /* within the stretch */
} inq_stretch;

typedef struct {
    const inq_draft *draft;
    INQ_ARRAY(inq_stretch) stretches;
    inq_estimate root;
    bool root_asked;
    uint32_t heard;     /* distinct leaves */
    uint32_t shunned;   /* a subtree that is no part of the search, or 0 */
    bool minds_heights; /* of subtrees, which saves a few questions and takes time; may be set */

    /* Set by inq_search_weigh(). */
    uint32_t best;
    double misfit;
} inq_search;

INQ_MUST_CHECK inq_status inq_search_start(inq_search *search, const inq_draft *draft,
                                           uint32_t shunned);

/* Also of a search that is all zeros, as it then becomes. */
void inq_search_close(inq_search *search);

/* Takes in the distance to a leaf, with a credence of 1 if it is an ordinary answer. A credence of
 * 0 says only that the leaf is not to be suggested again. */
INQ_MUST_CHECK inq_status inq_search_hear(inq_search *search, uint32_t leaf, double distance,
                                          double credence);

/* Finds the point that fits best what has been heard. The calls below rely on it. */
void inq_search_weigh(inq_search *search);

/* The leaf most worth asking, or INQ_NONE if no unexplored subtree is likely to hold the item. One
 * that adds `tolerance` times the noise to the misfit counts as e times less likely. If `anyway`,
 * then INQ_NONE only when no leaf is left. `noise` is the misfit to expect for each answer. */
uint32_t inq_search_suggest(const inq_search *search, double noise, double tolerance, bool anyway);

inq_spot inq_search_spot(const inq_search *search);

/* The least misfit on the edge above a node that lies between leaves already heard. */
double inq_search_misfit_at(const inq_search *search, uint32_t node);

#endif
