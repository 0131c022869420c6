/* A simulated laboratory, and the measure of a fitted network against the true one. */
#pragma once

#include "circuit/network/network.h"
#include "support/harness.h"

/* Answers as `network` would, with each reading wrong at the rate `noise`. Borrows the network. */
inq_status test_laboratory(const inq_network *network, double noise, uint64_t seed,
                           inq_oracle **oracle);

/* F1 on fresh experiments that fix three wires. A hit is a steady value that differs from the
 * unperturbed one and is predicted; an error is any steady value that is not. The two networks must
 * have the same wires. */
double test_prediction_score(const inq_network *truth, const inq_network *found,
                             uint32_t experiments, uint64_t seed);

inq_network *test_network(const char *bnet);

/* Rules of one to `most_literals` literals over any wires. A fifth of the wires have none. */
void test_random_rules(inq_wire_rule *rules, uint32_t wires, uint32_t most_literals,
                       inq_random *random);
