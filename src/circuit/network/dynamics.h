/* Simulating a block of experiments at once, and only the wires that a change of rule can reach.
 *
 * A block's outcome has a slice for each literal: the experiments in which it holds steadily. */
#pragma once

#include "circuit/network/rule.h"
#include "circuit/network/trials.h"

/* Takes the majority of three slots, so that the third, a constant, makes it AND or OR. */
typedef struct {
    uint16_t a, b, constant;
} inq_majority;

typedef struct {
    uint32_t wires;
    const inq_wire_rule *rules;
    uint32_t *readers, *first_reader; /* the wires that read each wire, end to end */

    /* The wires whose outcome is wanted. Unless they hold a cycle, each comes after its inputs. */
    uint32_t *wanted, wanted_size;
    bool is_cyclic;
    uint32_t forced; /* the one whose rule is set aside, or INQ_NONE */

    /* The same and their ancestors, with their rules as one program; empty until it is needed. */
    uint32_t *updated, updated_size;
    uint16_t *result; /* the slot of each */
    inq_majority *program;
    uint32_t program_size;
    uint32_t last_checkpoint, last_updates;

    uint32_t *marks;
    inq_slice *slots[2], *checkpoint, *moved;
    char *memory; /* of those */
} inq_dynamics;

static inline size_t inq_outcome_size(uint32_t wires)
{
    return 2 * ((size_t)wires + 1);
}

/* Clear it even after a failure. */
INQ_MUST_CHECK inq_status inq_dynamics_init(inq_dynamics *dynamics, uint32_t wires);
void inq_dynamics_clear(inq_dynamics *dynamics);

/* Borrows the rules. Call it again once they have changed, and before another wire is chosen. */
void inq_dynamics_set_rules(inq_dynamics *dynamics, const inq_wire_rule *rules);

/* Wants a wire and its descendants. That wire's rule may differ from the one that was set. If
 * `is_forced`, it is ignored, and the wire's values are given to inq_dynamics_run(). */
void inq_dynamics_choose(inq_dynamics *dynamics, uint32_t wire, bool is_forced);
void inq_dynamics_choose_all(inq_dynamics *dynamics);

/* Replaces the outcome of the wanted wires; that of the others must be there. With a forced wire,
 * it may call a wire unsteady whose unsteady inputs cancel each other. */
void inq_dynamics_run(inq_dynamics *dynamics, const inq_wire_trials *block, const inq_slice *forced,
                      inq_slice *outcome);

/* Simulates every wire in every block. */
void inq_dynamics_run_all(inq_dynamics *dynamics, const inq_wire_rule *rules,
                          const inq_trials *trials, inq_slice *outcomes);
