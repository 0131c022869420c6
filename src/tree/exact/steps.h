/* The steps of the exact learners. A file calls only those that come before it here. */
#pragma once

#include "tree/exact/partial.h"

/* ---- missing.c ---- */
/* Asks the heights of these items, or infers them by the layout where the distance to the root is
 * missing. Each that gets one is given a cursor at the root. */
INQ_MUST_CHECK inq_status inq_partial_find_heights(inq_partial_tree *tree, const uint32_t *items,
                                                   size_t size);

/* How far the cursor follows the heavy path from the place `path`, when it has no distance to the
 * item at the end. If that is not sure, it may go farther. */
INQ_MUST_CHECK inq_status inq_partial_infer_fork(inq_partial_tree *tree,
                                                 const inq_tree_cursor *cursor, uint32_t path,
                                                 double *depth, bool *is_sure);

/* Ends a deadlock among these items, all of which have just failed to find a place: one gets a
 * cursor, or becomes the root. */
INQ_MUST_CHECK inq_status inq_partial_guess(inq_partial_tree *tree, inq_indices *waiting);

/* ---- critical.c ---- */
/* Lists the numbers of the pairs whose answer could be wrong without clashing with any other. The
 * tree must be whole and laid out, and fit all its answers. */
INQ_MUST_CHECK inq_status inq_partial_find_critical(const inq_partial_tree *tree,
                                                    inq_indices *critical);

/* ---- check.c ---- */
/* By how much the tree misses this distance between two placed items. */
double inq_partial_error(const inq_partial_tree *tree, uint32_t a, uint32_t b, double distance);

/* Lays the tree out and holds it against the metric's pairs from `first` on. INQ_CONTRADICTION
 * leaves a misfit, and no message. */
INQ_MUST_CHECK inq_status inq_partial_check(inq_partial_tree *tree, size_t first);

/* Holds the finished tree against every answer and against spare pairs, or all pairs, and confirms
 * the critical answers. Pairs that the metric does not keep are counted in the summary. */
INQ_MUST_CHECK inq_status inq_partial_verify(inq_partial_tree *tree, bool all,
                                             inq_tree_summary *summary);

/* Counts a pair that has its verdict as missing or, unless it is `used`, as a spare pair. */
void inq_summary_count_pair(inq_tree_summary *summary, const inq_queries *queries, uint32_t number,
                            bool used);

/* ---- insertion.c ---- */
/* Places every item that the tree lacks. */
INQ_MUST_CHECK inq_status inq_partial_insert_rest(inq_partial_tree *tree);

/* ---- longest_path.c ---- */
/* Starts from an empty tree, and leaves out the items that meet a missing distance. */
INQ_MUST_CHECK inq_status inq_partial_by_longest_paths(inq_partial_tree *tree);

/* ---- witness.c ---- */
/* Traces the misfit to three or four items that fit no tree, proves their distances, and fails with
 * a message that shows them. Never INQ_OK. */
INQ_MUST_CHECK inq_status inq_partial_find_witness(inq_partial_tree *tree,
                                                   inq_tree_summary *summary);
