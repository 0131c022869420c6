/* How fast each site changes. Both estimates also scale all lengths, so that the mean rate is 1. */
#pragma once

#include "tree/likelihood/sweep.h"

/* Gives all sites the rate 1, and puts those with like gaps together. */
INQ_MUST_CHECK inq_status inq_rates_set_equal(inq_phylogeny *tree);

/* Sorts the sites by their likely rates, and gives each block one rate. That costs a quarter of
 * what the gamma distribution does, and ranks trees nearly alike (Stamatakis, 2006). */
INQ_MUST_CHECK inq_status inq_rates_fit_blocks(inq_phylogeny *tree);

/* Has every site mix the four rates of the gamma distribution that fits best. Sets the shape,
 * and an estimate of the log-likelihood. `deep` costs more, and is for a tree so long that even its
 * slowest sites change. */
INQ_MUST_CHECK inq_status inq_rates_fit_gamma(inq_phylogeny *tree, bool deep,
                                              inq_likelihood *result);
