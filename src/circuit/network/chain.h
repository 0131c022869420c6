/* One network on its way through simulated annealing. */
#pragma once

#include "circuit/network/proposal.h"

typedef struct {
    const inq_network_posterior *posterior;
    inq_random random;
    inq_wire_rule *rules;
    inq_slice *outcomes; /* for each block */
    double *reading_costs, cost;

    inq_dynamics dynamics;
    inq_proposer proposer;
    inq_wire_rule *saved_rules;
    double *trial_costs;
} inq_network_chain;

/* Every wire starts without a rule. The chain must not move. Clear it even after a failure. */
INQ_MUST_CHECK inq_status inq_chain_init(inq_network_chain *chain,
                                         const inq_network_posterior *posterior, uint64_t seed);
void inq_chain_clear(inq_network_chain *chain);

/* Takes in a change of the posterior, or of the rules from outside. */
INQ_MUST_CHECK inq_status inq_chain_refresh(inq_network_chain *chain);

/* Proposes a change for each wire. */
void inq_chain_sweep(inq_network_chain *chain, double temperature);

/* Moves on to another network, about as often as that is plausible. */
void inq_chain_wander(inq_network_chain *chain);

/* Tries each rule of another network in place of its own. */
void inq_chain_borrow(inq_network_chain *chain, const inq_wire_rule *rules, double temperature);

/* Tries to do without each literal. */
void inq_chain_prune(inq_network_chain *chain, double temperature);
