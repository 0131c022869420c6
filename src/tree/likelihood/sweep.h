/* Passes over the whole tree, region by region.
 *
 * A pass cuts the tree into regions, and finds the partial below each from the leaves up. It then
 * works on them from the root down, each handing the partials above them to the next. Regions of
 * one level run at once, and see none of each other's changes, so threads change no result. Only
 * partials at the cuts outlast a region. Successive passes never cut the same edge. */
#pragma once

#include "base/pool.h"
#include "tree/likelihood/patterns.h"
#include "tree/likelihood/region.h"
#include "tree/tree.h"

#include <stdatomic.h>

/* A tree with its data and model. Release it with inq_phylogeny_clear(). */
typedef struct {
    inq_tree_nodes nodes; /* binary, with a leaf as its root; names are sequences */
    uint32_t *changed;    /* for each node, as in inq_vertex */
    uint32_t round;       /* counts the passes that work on edges */
    double shortest, least_gain;

    inq_patterns patterns;
    inq_substitution model;
    uint32_t categories;
    bool by_block;
    float *rates; /* as in inq_site_model; there is room for the blocks, and for the categories */

    const inq_pruning_kernels *kernels;
    inq_pool *pool;
    inq_region *regions; /* one for each thread */
    inq_rows cuts;

    const inq_plan *plan;
    double done, stage; /* for its progress callback: so far, and the share of the next pass */
    atomic_bool stopped;
} inq_phylogeny;

/* What a pass does at an edge, beside fitting its length. */
typedef struct {
    bool interchanges, regrafts;
    bool gradient, support;
    bool measure;      /* counts the gain from lengths too */
    bool only_changed; /* skips the edges near which the last round changed nothing */
} inq_work;

/* Prepares one that has its nodes, patterns, model and plan. */
INQ_MUST_CHECK inq_status inq_phylogeny_begin(inq_phylogeny *tree);
void inq_phylogeny_clear(inq_phylogeny *tree);

INQ_MUST_CHECK inq_status inq_sweep(inq_phylogeny *tree, inq_work work, inq_gains *gains);

/* The log-likelihood. Also that of each site, padding included, unless `by_site` is null. */
INQ_MUST_CHECK inq_status inq_sweep_score(inq_phylogeny *tree, double *score, double *by_site);
