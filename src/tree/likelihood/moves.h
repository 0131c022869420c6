/* Changes to the shape of a region. Each is first judged cheaply. If it comes near, it is made,
 * the lengths around it are fitted, and it is taken back unless the likelihood has risen. */
#pragma once

#include "tree/likelihood/region.h"

/* These two take an inner edge whose table is filled and whose length is fitted. */

/* Tries the two other pairings of the four subtrees at the edge. Returns whether one was better. */
bool inq_try_interchanges(inq_region *region, uint32_t u, uint32_t v);

/* The share of the present pairing in the likelihood of all three (aBayes: Anisimova, Gil,
 * Dufayard, Dessimoz and Gascuel, 2011). */
double inq_edge_support(inq_region *region, uint32_t u, uint32_t v);

/* Looks nearby for a better place for the subtree that hangs from an inner vertex, and returns
 * whether there was one. `score` is the present log-likelihood, and the region's `by_site` holds
 * its terms. Needs a spare partial, and two more for each inner vertex up to INQ_GRAFT_RADIUS. */
bool inq_try_regrafts(inq_region *region, uint32_t subtree, uint32_t fork, double score);
