/* Each change is simulated in full, and accepted by Metropolis's test. Proposals are not
 * symmetric, so the chain only approximates the posterior. */
#include "circuit/network/chain.h"

#include "circuit/network/tuning.h"

#include <math.h>
#include <string.h>

inq_status inq_chain_init(inq_network_chain *chain, const inq_network_posterior *posterior,
                          uint64_t seed)
{
    const uint32_t wires = posterior->trials.wires;
    *chain = (inq_network_chain){
        .posterior = posterior,
        .random = inq_random_from(seed),
        .proposer = {posterior, &chain->dynamics, &chain->random},
    };
    INQ_TRY(INQ_NEW(chain->rules, wires));
    INQ_TRY(INQ_NEW(chain->saved_rules, wires));
    INQ_TRY(INQ_NEW(chain->reading_costs, wires));
    INQ_TRY(INQ_NEW(chain->trial_costs, wires));
    for (uint32_t wire = 0; wire < wires; wire++)
        chain->rules[wire] = inq_rule_constant(wires, false);
    return inq_dynamics_init(&chain->dynamics, wires);
}

static void free_outcomes(inq_network_chain *chain)
{
    inq_proposer *p = &chain->proposer;
    INQ_FREE(chain->outcomes, p->held[0], p->held[1], p->stakes);
    p->outcomes = chain->outcomes = p->held[0] = p->held[1] = NULL;
    p->stakes = NULL;
}

void inq_chain_clear(inq_network_chain *chain)
{
    free_outcomes(chain);
    inq_dynamics_clear(&chain->dynamics);
    INQ_FREE(chain->rules, chain->saved_rules, chain->reading_costs, chain->trial_costs);
}

inq_status inq_chain_refresh(inq_network_chain *chain)
{
    const inq_trials *trials = &chain->posterior->trials;
    const size_t size = inq_trials_blocks(trials) * inq_outcome_size(trials->wires);
    free_outcomes(chain);
    INQ_TRY(INQ_NEW(chain->outcomes, size));
    inq_dynamics_run_all(&chain->dynamics, chain->rules, trials, chain->outcomes);
    chain->proposer.outcomes = chain->outcomes;
    for (int value = 0; value < 2; value++)
        INQ_TRY(INQ_CLONE(chain->proposer.held[value], chain->outcomes, size));
    chain->cost = 0;
    for (uint32_t wire = 0; wire < trials->wires; wire++) {
        chain->reading_costs[wire] = inq_readings_cost(chain->posterior, wire, chain->outcomes);
        chain->cost +=
            chain->reading_costs[wire] + inq_rule_cost(chain->posterior, wire, &chain->rules[wire]);
    }
    return INQ_NEW(chain->proposer.stakes, inq_trials_blocks(trials));
}

/* Simulates the wanted wires under changed rules, which cost `change` more than the old ones. */
static bool accepts(inq_network_chain *chain, double change, double temperature, double allowance)
{
    inq_dynamics *d = &chain->dynamics;
    const inq_trials *trials = &chain->posterior->trials;
    const size_t blocks = inq_trials_blocks(trials);
    inq_slice *trial = chain->proposer.held[0];
    if (isinf(change))
        return false;
    for (size_t block = 0; block < blocks; block++)
        inq_dynamics_run(d, inq_trials_block(trials, block), NULL,
                         trial + block * inq_outcome_size(d->wires));
    const double surcharge = (inq_prior_weight(temperature) - 1) * change;
    for (uint32_t i = 0; i < d->wanted_size; i++) {
        chain->trial_costs[i] = inq_readings_cost(chain->posterior, d->wanted[i], trial);
        change += chain->trial_costs[i] - chain->reading_costs[d->wanted[i]];
    }
    if (inq_random_real(&chain->random) >= exp((allowance - change - surcharge) / temperature)) {
        inq_copy_wanted(d, blocks, chain->outcomes, trial);
        return false;
    }
    chain->cost += change;
    for (uint32_t i = 0; i < d->wanted_size; i++)
        chain->reading_costs[d->wanted[i]] = chain->trial_costs[i];
    inq_copy_wanted(d, blocks, trial, chain->outcomes);
    inq_copy_wanted(d, blocks, trial, chain->proposer.held[1]);
    inq_dynamics_set_rules(d, chain->rules);
    return true;
}

static void try_rule(inq_network_chain *chain, uint32_t wire, const inq_wire_rule *rule,
                     double temperature, double allowance)
{
    const inq_wire_rule old = chain->rules[wire];
    if (inq_rule_equals(&old, rule))
        return;
    chain->rules[wire] = *rule;
    inq_dynamics_choose(&chain->dynamics, wire, false);
    const double change =
        inq_rule_cost(chain->posterior, wire, rule) - inq_rule_cost(chain->posterior, wire, &old);
    if (!accepts(chain, change, temperature, allowance))
        chain->rules[wire] = old;
}

/* Lets a wire and one of its inputs change places, which turns their edge round. Their readers
 * follow them, or stay. The old rules are saved. Returns false if the wire has no such input. */
static bool swap_with_input(inq_network_chain *chain, uint32_t wire)
{
    const uint32_t wires = chain->dynamics.wires;
    inq_wire_rule *rules = chain->rules, *saved = chain->saved_rules;
    const uint32_t literal =
        rules[wire].nodes[inq_rule_random_literal(&rules[wire], &chain->random)];
    const uint32_t input = literal / 2;
    if (input == wire || input == wires)
        return false;
    const bool negated = literal % 2 == 0, readers_follow = inq_random_below(&chain->random, 2);
    memcpy(saved, rules, wires * sizeof *rules);
    rules[wire] = saved[input];
    rules[input] = saved[wire];
    for (uint32_t other = 0; other < wires; other++) {
        const bool is_swapped = other == wire || other == input;
        if (is_swapped || readers_follow)
            inq_rule_exchange(&rules[other], wire, input, negated);
        if (is_swapped && negated)
            inq_rule_negate(&rules[other]);
    }
    return true;
}

static double swap_price(const inq_network_chain *chain)
{
    double change = 0;
    for (uint32_t wire = 0; wire < chain->dynamics.wires; wire++)
        change += inq_rule_cost(chain->posterior, wire, &chain->rules[wire]) -
                  inq_rule_cost(chain->posterior, wire, &chain->saved_rules[wire]);
    return change;
}

static void try_swap(inq_network_chain *chain, uint32_t wire, double temperature)
{
    if (!swap_with_input(chain, wire))
        return;
    inq_dynamics_choose_all(&chain->dynamics);
    if (!accepts(chain, swap_price(chain), temperature, 0))
        memcpy(chain->rules, chain->saved_rules, chain->dynamics.wires * sizeof *chain->rules);
}

/* A small change at random, for the effects of timing that proposals cannot see: a literal goes, or
 * gives way to one of its own inputs, or the wire or one of its readers keeps it on. */
static inq_wire_rule change_blindly(inq_network_chain *chain, uint32_t wire)
{
    const inq_dynamics *d = &chain->dynamics;
    inq_random *random = &chain->random;
    inq_wire_rule rule = chain->rules[wire];
    if (inq_rule_is_constant(&rule, d->wires))
        return rule;
    const uint32_t position = inq_rule_random_literal(&rule, random),
                   literal = rule.nodes[position];
    const uint32_t choice = inq_random_below(random, 3);
    if (choice == 0 && rule.size > 1) {
        inq_rule_remove(&rule, position);
    } else if (choice == 1) {
        const inq_wire_rule *above = &chain->rules[literal / 2];
        if (!inq_rule_is_constant(above, d->wires))
            rule.nodes[position] =
                above->nodes[inq_rule_random_literal(above, random)] ^ (literal % 2 == 0);
    } else if (rule.size < INQ_RULE_NODES) {
        const uint32_t at =
            d->first_reader[wire] +
            inq_random_below(random, d->first_reader[wire + 1] - d->first_reader[wire] + 1);
        const uint32_t keeper = at < d->first_reader[wire + 1] ? d->readers[at] : wire;
        inq_rule_insert(&rule, inq_random_below(random, rule.size), INQ_RULE_OR,
                        (uint16_t)(2 * keeper + 1));
    }
    return rule;
}

void inq_chain_sweep(inq_network_chain *chain, double temperature)
{
    for (uint32_t wire = 0; wire < chain->dynamics.wires; wire++) {
        inq_wire_rule rule = inq_propose_rule(&chain->proposer, wire, temperature);
        try_rule(chain, wire, &rule, temperature, 0);
        if (inq_random_real(&chain->random) < inq_network_tuning.swap_chance)
            try_swap(chain, wire, temperature);
        if (inq_random_real(&chain->random) < inq_network_tuning.blind_chance) {
            rule = change_blindly(chain, wire);
            try_rule(chain, wire, &rule, temperature, 0);
        }
    }
}

/* The draw has weighed the cost already, so the test only catches what it could not see. */
void inq_chain_wander(inq_network_chain *chain)
{
    for (uint32_t wire = 0; wire < chain->dynamics.wires; wire++) {
        const inq_wire_rule rule = inq_draw_rule(&chain->proposer, wire);
        try_rule(chain, wire, &rule, 1, inq_network_tuning.margin);
        if (inq_random_real(&chain->random) < inq_network_tuning.swap_chance)
            try_swap(chain, wire, 1);
    }
}

void inq_chain_borrow(inq_network_chain *chain, const inq_wire_rule *rules, double temperature)
{
    for (uint32_t wire = 0; wire < chain->dynamics.wires; wire++)
        try_rule(chain, wire, &rules[wire], temperature, 0);
}

void inq_chain_prune(inq_network_chain *chain, double temperature)
{
    for (uint32_t wire = 0; wire < chain->dynamics.wires; wire++) {
        for (uint32_t i = chain->rules[wire].size; i-- > 0;) {
            inq_wire_rule rule = chain->rules[wire];
            if (rule.size == 1 || i >= rule.size || !inq_is_literal(rule.nodes[i]))
                continue;
            inq_rule_remove(&rule, i);
            try_rule(chain, wire, &rule, temperature, 0);
        }
    }
}
