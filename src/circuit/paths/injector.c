#include "circuit/paths/injector.h"

#include <xxhash.h>

inq_status inq_injector_init(inq_injector *injector, inq_queries *queries, const inq_wires *wires,
                             inq_experiments *evidence)
{
    const uint32_t size = inq_names_size(wires->names);
    *injector =
        (inq_injector){.queries = queries, .wires = wires, .size = size, .evidence = evidence};
    INQ_TRY(INQ_NEW(injector->items, size));
    return INQ_NEW(injector->values, size);
}

void inq_injector_clear(inq_injector *injector)
{
    INQ_FREE(injector->items, injector->values, injector->log.at);
}

/* Valid until the injector is next used. */
static inq_question spell(const inq_injector *injector, const uint32_t *experiment)
{
    uint32_t *items = injector->items, *values = injector->values;
    size_t fixed = 0;
    for (uint32_t wire = 0, size = injector->size; wire < size; wire++) {
        items[fixed] = wire;
        values[fixed] = experiment[wire];
        fixed += experiment[wire] != INQ_NONE;
    }
    return (inq_question){INQ_ASK_INJECT, .size = fixed, .items = items, .values = values};
}

static inq_status add(inq_injector *injector, const uint32_t *experiment, inq_confidence confidence,
                      uint32_t *number)
{
    const XXH128_hash_t key = XXH3_128bits(experiment, injector->size * sizeof *experiment);
    const uint32_t old = inq_queries_size(injector->queries);
    INQ_TRY(inq_queries_enter(injector->queries, &key, sizeof key, number));
    if (injector->keeps_log && *number == old)
        INQ_TRY(INQ_APPEND(injector->log, experiment, injector->size));
    if (!inq_queries_want(injector->queries, *number, confidence))
        return INQ_OK;
    const inq_question question = spell(injector, experiment);
    return inq_queries_queue(injector->queries, *number, &question);
}

inq_status inq_injector_repeat(inq_injector *injector, const uint32_t *experiment,
                               inq_confidence confidence)
{
    uint32_t number;
    const bool asked = experiment[injector->wires->observed] == INQ_NONE;
    return asked ? add(injector, experiment, confidence, &number) : INQ_OK;
}

inq_status inq_injector_queue(inq_injector *injector, const uint32_t *experiment)
{
    return injector->queries->spent ? INQ_OK
                                    : inq_injector_repeat(injector, experiment, INQ_WORKING);
}

static inq_status look_up(inq_injector *injector, const uint32_t *experiment, uint32_t *output)
{
    inq_queries *queries = injector->queries;
    *output = experiment[injector->wires->observed];
    if (*output != INQ_NONE)
        return INQ_OK;
    uint32_t number;
    INQ_TRY(add(injector, experiment, INQ_WORKING, &number));
    if (inq_queries_reply(queries, number) == INQ_OPEN) {
        const inq_status status = inq_queries_flush(queries);
        if (!inq_has_result(status) || inq_queries_reply(queries, number) == INQ_OPEN)
            return status;
    }
    INQ_TRY(inq_wires_check_output(injector->wires, inq_queries_value(queries, number)));
    *output = (uint32_t)inq_queries_value(queries, number);
    return INQ_OK;
}

inq_status inq_injector_cite(inq_injector *injector, const uint32_t *experiment,
                             inq_experiments *list)
{
    uint32_t output;
    INQ_TRY(look_up(injector, experiment, &output));
    const inq_question question = spell(injector, experiment);
    return inq_experiments_add(list, &question, output);
}

inq_status inq_injector_output(inq_injector *injector, const uint32_t *experiment, uint32_t *output)
{
    INQ_TRY(look_up(injector, experiment, output));
    if (!injector->result)
        return INQ_OK;
    uint32_t *state = memcpy(injector->values, experiment, injector->size * sizeof *experiment);
    const uint32_t predicted = inq_circuit_evaluate(injector->result, state);
    if (predicted == *output)
        return INQ_OK;
    INQ_TRY(inq_injector_cite(injector, experiment, injector->evidence));
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the circuit that was found predicts %u where an experiment gives %u",
                    predicted, *output);
}

inq_status inq_injector_queue_values(inq_injector *injector, uint32_t *experiment, uint32_t wire)
{
    const uint32_t kept = experiment[wire];
    for (experiment[wire] = 0; experiment[wire] < injector->wires->values[wire]; experiment[wire]++)
        INQ_TRY(inq_injector_queue(injector, experiment));
    experiment[wire] = kept;
    return INQ_OK;
}

inq_status inq_injector_signature(inq_injector *injector, uint32_t *experiment, uint32_t wire,
                                  uint32_t *outputs)
{
    const uint32_t kept = experiment[wire];
    inq_status status = inq_injector_queue_values(injector, experiment, wire);
    for (uint32_t value = 0; status == INQ_OK && value < injector->wires->values[wire]; value++) {
        experiment[wire] = value;
        status = inq_injector_output(injector, experiment, &outputs[value]);
    }
    experiment[wire] = kept;
    return status;
}
