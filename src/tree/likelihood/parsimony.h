/* Moving subtrees by parsimony, before likelihood takes over. Noisy distances now and then leave a
 * clade tens of edges from its place. A place costs a small part as much to judge by Fitch's sets
 * as by likelihood, so the search can go that far. */
#pragma once

#include "tree/likelihood/sweep.h"

/* Adds the number of moves to *moves. The lengths around them are only guesses. */
INQ_MUST_CHECK inq_status inq_parsimony_regraft(inq_phylogeny *tree, uint64_t *moves);
