/* Discrimination trees, after Kearns and Vazirani.
 *
 * An inner node holds a context, and a leaf holds a state. A rule finds its head by sifting: it is
 * put into one context after another, and each verdict chooses a child. So a rule keeps its head
 * until its own leaf is split. Contexts, states and rules are numbers that the caller gives out. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint32_t context;     /* INQ_NONE at a leaf */
    uint32_t state;       /* at a leaf */
    uint32_t parent;      /* INQ_NONE at a root */
    uint32_t children[2]; /* by verdict */
} inq_forest_node;

typedef INQ_ARRAY(inq_forest_node) inq_forest;

/* Adds a tree of one leaf, which is the last node. */
INQ_MUST_CHECK inq_status inq_forest_add_root(inq_forest *forest, uint32_t state);

/* Puts a context in place of a leaf. Its state, which has the verdict `accepted` in that context,
 * goes to one new leaf, and `new_state` to the other. */
INQ_MUST_CHECK inq_status inq_forest_split(inq_forest *forest, uint32_t leaf, uint32_t context,
                                           bool accepted, uint32_t new_state);

/* A rule on its way down. */
typedef struct {
    uint32_t rule, node;
    bool accepted; /* in the node's context */
} inq_sifted_rule;

typedef INQ_ARRAY(inq_sifted_rule) inq_sifted_rules;

typedef struct {
    inq_status (*ask)(void *self, inq_sifted_rules *rules); /* fills in each `accepted` */
    inq_status (*reach_leaf)(void *self, uint32_t rule, uint32_t leaf);
    void *self;
} inq_sifter;

/* Takes the rules down to their leaves, and empties `rules`. They go together, a level at a time,
 * so that their questions can share rounds. */
INQ_MUST_CHECK inq_status inq_forest_sift(const inq_forest *forest, inq_sifted_rules *rules,
                                          inq_sifter sifter);
