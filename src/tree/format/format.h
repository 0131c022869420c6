/* The formats of a tree. Those of alignments and matrices are declared with their structures. */
#ifndef INQ_TREE_FORMAT_FORMAT_H
#define INQ_TREE_FORMAT_FORMAT_H

#include "base/text.h"
#include "tree/tree.h"

/* Fills a tree that has names and no nodes. */
INQ_MUST_CHECK inq_status inq_newick_read(inq_source *source, inq_tree *tree);
void inq_newick_write(const inq_tree *tree, inq_text *text);
void inq_tree_write_json(const inq_tree *tree, inq_text *text);

enum {
    INQ_SUPPORT_DIGITS = 3
};

#endif
