#include "circuit/general/hybrids.h"

inq_status inq_hybrids_init(inq_hybrids *hybrids, inq_circuit_learner *learner)
{
    *hybrids = (inq_hybrids){.learner = learner};
    INQ_TRY(INQ_NEW(hybrids->start, learner->hypothesis.size));
    return INQ_NEW(hybrids->steps, learner->hypothesis.size);
}

void inq_hybrids_clear(inq_hybrids *hybrids)
{
    INQ_FREE(hybrids->start, hybrids->steps);
}

void inq_hybrids_from(inq_hybrids *hybrids, uint32_t number)
{
    inq_store_read(&hybrids->learner->store, number, hybrids->start);
    hybrids->length = 0;
}

static const uint8_t *experiment_after(const inq_hybrids *hybrids, uint32_t steps)
{
    uint8_t *experiment =
        memcpy(hybrids->learner->experiment, hybrids->start, hybrids->learner->hypothesis.size);
    for (uint32_t i = 0; i < steps; i++)
        experiment[hybrids->steps[i].wire] = hybrids->steps[i].value;
    return experiment;
}

inq_status inq_hybrids_try(const inq_hybrids *hybrids, uint32_t steps, uint32_t *number)
{
    return inq_store_try(&hybrids->learner->store, experiment_after(hybrids, steps), number);
}

inq_status inq_hybrids_bisect(const inq_hybrids *hybrids, inq_hybrid_test holds,
                              const void *context, uint32_t *steps)
{
    inq_experiment_store *store = &hybrids->learner->store;
    for (uint32_t end = hybrids->length; end - *steps > 1;) {
        const uint32_t span = end - *steps, cuts = INQ_MIN(hybrids->learner->ways, span) - 1;
        uint32_t places[INQ_HYBRIDS_MOST_WAYS], numbers[INQ_HYBRIDS_MOST_WAYS];
        for (uint32_t i = 0; i < cuts; i++) {
            places[i] = *steps + span * (i + 1) / (cuts + 1);
            INQ_TRY(inq_store_enter(store, experiment_after(hybrids, places[i]), &numbers[i]));
        }
        INQ_TRY(inq_store_ask(store, numbers, cuts));
        uint32_t passed = 0;
        while (passed < cuts && holds(context, numbers[passed]))
            *steps = places[passed++];
        if (passed < cuts)
            end = places[passed];
    }
    return INQ_OK;
}
