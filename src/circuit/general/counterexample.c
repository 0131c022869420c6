/* Fixing more wires while the hypothesis stays wrong leads to a counterexample whose first free
 * wire, w, is the faulty one: with w's predicted value injected, the hypothesis is right. That is a
 * constraint on w's gate only if no other free wire is a true ancestor of w.
 *
 * If one is, then some such wire v has only fixed inputs, and so a value x that does not depend on
 * w. Injecting x leaves the black box's answer as it was, with or without the injection at w. The
 * hypothesis cannot predict both of these different answers if it predicts the first, since
 * injecting w's predicted value never changes its prediction. So one question for each value of v
 * either finds a smaller counterexample or rules v out. Proven descendants of w cannot be its
 * ancestors, and in most probes no other wires are free. */
#include "circuit/general/hybrids.h"

typedef struct {
    inq_circuit_learner *learner;
    inq_hybrids hybrids;
    bool *marks;
    uint32_t counterexample; /* only ever replaced by one with fewer free wires */
    uint32_t wire;           /* the first of them */
    inq_gate_constraint constraint;
    bool unanswered;
} fault_analysis;

static bool refutes(const void *context, uint32_t number)
{
    return inq_is_counterexample(((const fault_analysis *)context)->learner, number);
}

/* Takes as many steps as keep the hypothesis wrong. That is mostly all of them, or none. */
static inq_status shrink(fault_analysis *a)
{
    const inq_hybrids *hybrids = &a->hybrids;
    uint32_t number, steps = hybrids->length;
    INQ_TRY(inq_hybrids_try(hybrids, steps, &number));
    if (!refutes(a, number)) {
        steps = 1;
        INQ_TRY(inq_hybrids_try(hybrids, steps, &number));
        if (!refutes(a, number))
            return INQ_OK;
        INQ_TRY(inq_hybrids_bisect(hybrids, refutes, a, &steps));
    }
    return inq_hybrids_try(hybrids, steps, &a->counterexample);
}

/* Plans to fix the free wires in order, each to its predicted value. */
static void fix_all(fault_analysis *a)
{
    inq_lut_network *net = &a->learner->hypothesis;
    inq_hybrids_from(&a->hybrids, a->counterexample);
    inq_lut_predict(net, a->hybrids.start);
    for (size_t i = 0; i < net->free.size; i++)
        inq_hybrids_add(&a->hybrids, net->free.at[i], net->state[net->free.at[i]]);
}

static inq_status find_first_wrong_wire(fault_analysis *a)
{
    fix_all(a);
    INQ_TRY(shrink(a));
    a->wire = a->hybrids.steps[0].wire;
    a->constraint = (inq_gate_constraint){a->counterexample, .excluded = a->hybrids.steps[0].value};
    return inq_hybrids_try(&a->hybrids, 1, &a->constraint.witness);
}

/* Keeps only the steps of wires that do not descend from the faulty one. */
static void skip_descendants(fault_analysis *a, bool proven)
{
    inq_lut_network *net = &a->learner->hypothesis;
    inq_hybrids *hybrids = &a->hybrids;
    fix_all(a);
    inq_lut_descendants(net, a->wire, proven, a->marks);
    a->marks[net->observed] = true; /* the injection at the faulty wire changed it */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hybrids->length; i++)
        if (!a->marks[hybrids->steps[i].wire])
            hybrids->steps[kept++] = hybrids->steps[i];
    hybrids->length = kept;
}

static inq_status fix_non_descendants(fault_analysis *a)
{
    skip_descendants(a, false);
    return a->hybrids.length > 0 ? shrink(a) : INQ_OK;
}

static inq_status rule_out_ancestors(fault_analysis *a)
{
    inq_circuit_learner *learner = a->learner;
    const uint8_t outcome = inq_store_outcome(&learner->store, a->counterexample);
    skip_descendants(a, true);
    a->unanswered = !inq_store_knows(&learner->store, a->constraint.witness);
    for (uint32_t i = 0; i < a->hybrids.length; i++) {
        const uint32_t other = a->hybrids.steps[i].wire;
        for (uint32_t value = 0, number; value < learner->hypothesis.values[other]; value++) {
            uint8_t *experiment = learner->experiment;
            inq_store_read(&learner->store, a->counterexample, experiment);
            experiment[other] = (uint8_t)value;
            if (inq_lut_predict(&learner->hypothesis, experiment) == outcome)
                experiment[a->wire] = a->constraint.excluded;
            INQ_TRY(inq_store_try(&learner->store, experiment, &number));
            a->unanswered |= !inq_store_knows(&learner->store, number);
            if (refutes(a, number)) {
                a->counterexample = number;
                return INQ_OK;
            }
            INQ_TRY(INQ_PUSH(learner->premises, number));
        }
    }
    return INQ_OK;
}

static inq_status minimise(fault_analysis *a)
{
    static inq_status (*const stages[])(fault_analysis *) = {
        find_first_wrong_wire, fix_non_descendants, rule_out_ancestors};
    for (size_t stage = 0; stage < INQ_COUNT_OF(stages);) {
        const uint32_t before = a->counterexample;
        INQ_TRY(stages[stage](a));
        stage = a->counterexample == before ? stage + 1 : 0;
    }
    return INQ_OK;
}

static void analysis_clear(fault_analysis *a)
{
    inq_hybrids_clear(&a->hybrids);
    inq_free(a->marks);
}

inq_status inq_process_counterexample(inq_circuit_learner *learner, uint32_t counterexample,
                                      uint32_t *wire)
{
    INQ_AUTO_CLEAR(analysis_clear) fault_analysis a = {.learner = learner};
    *wire = INQ_NONE;
    INQ_TRY(inq_hybrids_init(&a.hybrids, learner));
    INQ_TRY(INQ_NEW(a.marks, learner->hypothesis.size));
    while (counterexample != INQ_NONE) {
        a.counterexample = counterexample;
        INQ_TRY(minimise(&a));
        if (a.unanswered) {
            learner->store.records.at[counterexample].unexplained = true;
            return INQ_OK;
        }
        assert(inq_store_outcome(&learner->store, a.constraint.experiment) !=
               inq_store_outcome(&learner->store, a.constraint.witness));
        INQ_TRY(inq_constraint_add(learner, a.wire, a.constraint, &counterexample));
    }
    *wire = a.wire;
    return INQ_OK;
}
