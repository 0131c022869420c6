#ifndef INQ_TREE_EXACT_CHECK_H
#define INQ_TREE_EXACT_CHECK_H

#include "tree/exact/partial.h"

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

#endif
