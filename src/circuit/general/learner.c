#include "circuit/general/learner.h"

inq_status inq_circuit_learner_init(inq_circuit_learner *learner, inq_queries *queries,
                                    const inq_wires *wires, uint32_t fan_in)
{
    const inq_plan *plan = queries->plan;
    const uint32_t size = inq_names_size(wires->names);
    *learner = (inq_circuit_learner){.wires = wires, .plan = plan, .fan_in = fan_in};
    for (uint32_t wire = 0; wire < size; wire++)
        if (wires->values[wire] > INQ_LUT_MOST_VALUES)
            return INQ_FAIL(INQ_TOO_LARGE,
                            "'%s' has %u values, and the general learner takes at most %d; "
                            "Distinguishing Paths takes more",
                            inq_names_at(wires->names, wire), wires->values[wire],
                            INQ_LUT_MOST_VALUES);

    const bool cheap = inq_oracle_facts(queries->oracle).cheap;
    learner->round = INQ_MAX(1, INQ_MIN(plan->round, inq_general_tuning.most_round));
    learner->ways = cheap ? 2 : INQ_MIN(learner->round + 1, INQ_HYBRIDS_MOST_WAYS);
    learner->random = inq_random_from(plan->seed);
    INQ_TRY(inq_lut_init(&learner->hypothesis, wires));
    INQ_TRY(inq_store_init(&learner->store, queries, wires, learner->hypothesis.most_values));
    INQ_TRY(inq_sensitiser_new(&learner->hypothesis, &learner->sensitiser));
    INQ_TRY(INQ_NEW(learner->gates, size));
    return INQ_NEW(learner->experiment, size);
}

void inq_circuit_learner_clear(inq_circuit_learner *learner)
{
    for (uint32_t wire = 0; learner->gates && wire < learner->hypothesis.size; wire++)
        INQ_FREE(learner->gates[wire].constraints.at, learner->gates[wire].probes.at);
    inq_lut_clear(&learner->hypothesis);
    inq_store_clear(&learner->store);
    inq_sensitiser_free(learner->sensitiser);
    inq_probe_solver_clear(&learner->solver);
    INQ_FREE(learner->gates, learner->premises.at, learner->cited.at, learner->experiment);
}

inq_status inq_test_round(inq_circuit_learner *learner, inq_indices *round,
                          uint32_t *counterexample)
{
    const size_t size = round->size;
    round->size = 0;
    INQ_TRY(inq_store_ask(&learner->store, round->at, size));
    for (size_t i = 0; i < size; i++)
        if (!learner->store.records.at[round->at[i]].unexplained &&
            inq_is_counterexample(learner, round->at[i]))
            *counterexample = round->at[i];
    return INQ_OK;
}
