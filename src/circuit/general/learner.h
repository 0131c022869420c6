/* The state and the steps of a replay of the general learner, whose method general.c describes. */
#pragma once

#include "circuit/general/probe_solver.h"
#include "circuit/general/store.h"
#include "circuit/general/tuning.h"
#include "oracle/oracle.h"

enum {
    INQ_HYBRIDS_MOST_WAYS = 16
};

/* In this experiment the wire's true inputs are all fixed, and its gate does not give this value:
 * the witness injects the value, and has another outcome. That holds whatever the hypothesis. */
typedef struct {
    uint32_t experiment, witness;
    uint8_t excluded;
} inq_gate_constraint;

/* How thoroughly a gate is probed. */
typedef struct {
    uint32_t probes;   /* at least, over all rows */
    uint32_t strength; /* each row meets every setting of this many other wires */
    bool random_only;  /* no search makes sure that each rival value has a probe */
    bool certifies;    /* the strength is enough for the promised fan-in */
} inq_probe_effort;

typedef struct {
    INQ_ARRAY(inq_gate_constraint) constraints;
    inq_indices probes;
    uint64_t revision; /* the last one that changed this gate */

    /* From the last time that it was probed. */
    uint64_t dependency_hash; /* of the gates from here to the output; 0 if it was cut short */
    inq_probe_effort effort;
    uint32_t unanswered; /* probes whose outcome the black box could not tell */
    bool undecided;      /* a search for a probe gave up, so the strength was not quite reached */
    bool identified;     /* the answers leave each row one value */
} inq_gate_state;

/* Whenever a question is asked, the hypothesis has no cycle and meets every settled constraint. */
typedef struct {
    const inq_wires *wires;
    const inq_plan *plan;
    uint32_t fan_in; /* as promised, or 0 */
    uint32_t round;
    uint32_t ways; /* into how many parts one round of a bisection splits what is left */

    inq_random random;
    inq_lut_network hypothesis;
    uint64_t revisions; /* of the hypothesis */
    inq_experiment_store store;
    inq_gate_state *gates;
    inq_indices premises; /* experiments that showed a constraint's inputs to be all fixed */
    inq_indices cited;    /* the evidence of a failure */
    inq_sensitiser *sensitiser;
    inq_probe_solver solver;
    uint8_t *experiment; /* scratch, which any step may overwrite */
} inq_circuit_learner;

/* Borrows the queries and the wires. Clear the learner on failure too. */
INQ_MUST_CHECK inq_status inq_circuit_learner_init(inq_circuit_learner *learner,
                                                   inq_queries *queries, const inq_wires *wires,
                                                   uint32_t fan_in);
void inq_circuit_learner_clear(inq_circuit_learner *learner);

static inline void inq_gate_revised(inq_circuit_learner *learner, uint32_t wire)
{
    learner->gates[wire].revision = ++learner->revisions;
    inq_probe_solver_clear(&learner->solver);
}

/* Whether the hypothesis mispredicts an experiment whose outcome is known. */
static inline bool inq_is_counterexample(inq_circuit_learner *learner, uint32_t number)
{
    if (!inq_store_knows(&learner->store, number))
        return false;
    inq_store_read(&learner->store, number, learner->experiment);
    return inq_lut_predict(&learner->hypothesis, learner->experiment) !=
           inq_store_outcome(&learner->store, number);
}

/* The values of a free wire under which the hypothesis predicts the experiment's outcome. Leaves
 * the experiment in learner->experiment. */
static inline inq_value_mask inq_values_shown(inq_circuit_learner *learner, uint32_t number,
                                              uint32_t wire)
{
    inq_store_read(&learner->store, number, learner->experiment);
    return inq_lut_permits(&learner->hypothesis, learner->experiment, wire,
                           inq_store_outcome(&learner->store, number));
}

/* Asks the experiments and empties the list. Sets *counterexample if the hypothesis fails one. */
INQ_MUST_CHECK inq_status inq_test_round(inq_circuit_learner *learner, inq_indices *round,
                                         uint32_t *counterexample);

/* ---- The steps ---- */

/* Fills in and tests a table. Stops early at a counterexample that no table would explain. */
INQ_MUST_CHECK inq_status inq_probe_gate(inq_circuit_learner *learner, uint32_t wire,
                                         inq_probe_effort effort, uint32_t *counterexample);

/* Turns a counterexample into a new constraint, and repairs the hypothesis. `wire` is the one that
 * was wrong, or INQ_NONE if the black box could not tell an outcome that was needed. */
INQ_MUST_CHECK inq_status inq_process_counterexample(inq_circuit_learner *learner,
                                                     uint32_t counterexample, uint32_t *wire);

/* Adds a constraint and makes the wire's gate meet it, finding inputs if it must. If an error
 * nearer to the output gets in the way, nothing changes and `counterexample` shows that error.
 * Otherwise it is INQ_NONE. */
INQ_MUST_CHECK inq_status inq_constraint_add(inq_circuit_learner *learner, uint32_t wire,
                                             inq_gate_constraint constraint,
                                             uint32_t *counterexample);

/* A random value for each wire. At turn 0 all values are equally likely. Other turns favour the
 * lowest or the highest, since a wide gate changes only when nearly all of its inputs agree. */
void inq_random_state(inq_circuit_learner *learner, uint32_t turn, uint8_t *state);

/* A random turn, other than those at which all wires are lowest or all are highest. */
uint32_t inq_random_mixed_turn(inq_circuit_learner *learner);

/* Asks `count` experiments, stopping after a round that holds a counterexample. Counts the new ones
 * that the hypothesis predicted. */
INQ_MUST_CHECK inq_status inq_random_tests_run(inq_circuit_learner *learner, uint64_t count,
                                               uint32_t *counterexample, uint64_t *predicted);

/* Likewise asks all experiments that fix one wire, or more in a small circuit.
 * The hypothesis has predicted all that fix fewer than *least_fixed. */
INQ_MUST_CHECK inq_status inq_few_fixed_run(inq_circuit_learner *learner, uint32_t *counterexample,
                                            uint32_t *least_fixed);

/* Likewise tests the `connected` gates, whose probes must be up to date, for inputs that seldom
 * matter. A row gets at least `least` tests with each value of another wire. */
INQ_MUST_CHECK inq_status inq_aimed_tests_run(inq_circuit_learner *learner, const bool *connected,
                                              uint32_t least, uint32_t *counterexample);

/* Repeats the answers on which a hypothesis rests. It must predict every answer, and its
 * `connected` gates must be up to date. */
INQ_MUST_CHECK inq_status inq_confirm_result(inq_circuit_learner *learner, const bool *connected);

/* The same for a failure that the constraints caused. If their answers stand, adds the cited ones
 * to the evidence and keeps the message. */
INQ_MUST_CHECK inq_status inq_confirm_failure(inq_circuit_learner *learner,
                                              inq_experiments *evidence);
