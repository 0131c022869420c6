/* The state that the learner's steps share. Items go by rank throughout. */
#pragma once

#include "base/union_find.h"
#include "oracle/oracle.h"
#include "tree/build.h"
#include "tree/noisy/binary_tree.h"
#include "tree/noisy/controls.h"

typedef struct {
    uint32_t item;
    uint32_t deferrals; /* how often other items have taken its edge first */
} inq_waiting_item;

typedef INQ_ARRAY(inq_waiting_item) inq_waiting_items;

/* All zeros until it is needed. */
typedef struct {
    uint32_t *of_items;          /* as inq_facts.rare_traits gives them, and so not by rank */
    INQ_ARRAY(uint64_t) holders; /* a trait in the upper half and an item in the lower, sorted */
} inq_trait_index;

/* Under a budget, an item may search up to three times. */
typedef enum {
    INQ_FIRST_TRY,
    INQ_SECOND_TRY, /* the postponed items have whatever is left */
    INQ_GUESSING,   /* nothing is left */
} inq_search_stage;

typedef struct {
    const inq_tree_options *options;
    const inq_plan *plan;
    double done; /* the share of the work */
    inq_distance_cache cache;
    inq_distance_controls controls;
    inq_binary_tree tree;
    inq_table given_splits; /* the fingerprint of each side of each edge in the user's tree */
    inq_trait_index traits;

    uint32_t *duplicate_of;      /* an identical item that stands for this one, or INQ_NONE */
    bool *guessed;               /* the answers do not show where this item belongs */
    inq_waiting_items queue;     /* the next is last */
    inq_waiting_items postponed; /* their searches were cut short by the budget */
    inq_search_stage stage;

    double typical;       /* a distance between two items taken at random */
    double search_noise;  /* the usual misfit for each answer to a search */
    double quartet_noise; /* the variance of a four-point difference, for clades of variance 1 */
    double pendant;       /* the usual length of a new item's own edge */
    double arbitrary;     /* the share of new items that join a large polytomy anywhere */
    double misfit;        /* the mean relative residual, as of inq_noisy_repeat_outliers() */
    double effort;        /* how thorough a search can afford to be; 1 without a budget */
} inq_noisy_learner;

/* The length that floats may leave where there should be none. */
static inline double inq_noisy_rounding(const inq_noisy_learner *learner)
{
    return inq_noisy_tuning.float_rounding * learner->typical;
}

/* Sets the estimates of noise to what is assumed before any answer. */
static inline void inq_noisy_forget_noise(inq_noisy_learner *learner)
{
    learner->quartet_noise = inq_noisy_tuning.first_noise;
    learner->search_noise = learner->quartet_noise * learner->typical;
}

/* The item that stands for this one in the tree. */
static inline uint32_t inq_noisy_original(const inq_noisy_learner *learner, uint32_t item)
{
    while (learner->duplicate_of[item] != INQ_NONE)
        item = learner->duplicate_of[item];
    return item;
}
