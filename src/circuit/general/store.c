#include "circuit/general/store.h"

/* Wires are packed in stripes: byte i holds wires i, i + stripe, and so on. Each stripe is then
 * one plain loop. A wire is stored as its value plus one, which makes INQ_FREE zero. */
static size_t stripe_of(const inq_experiment_store *store)
{
    return ((size_t)store->size * store->bits + 7) / 8;
}

inq_status inq_store_init(inq_experiment_store *store, inq_queries *queries, const inq_wires *wires,
                          uint32_t most_values)
{
    *store = (inq_experiment_store){
        .queries = queries, .wires = wires, .size = inq_names_size(wires->names), .bits = 2};
    while (most_values >> store->bits)
        store->bits *= 2;
    INQ_TRY(INQ_NEW(store->packed, stripe_of(store)));
    INQ_TRY(INQ_NEW(store->unpacked, store->size));
    INQ_TRY(INQ_NEW(store->items, store->size));
    return INQ_NEW(store->values, store->size);
}

void inq_store_clear(inq_experiment_store *store)
{
    INQ_FREE(store->records.at, store->packed, store->unpacked, store->items, store->values);
}

inq_status inq_store_enter(inq_experiment_store *store, const uint8_t *experiment, uint32_t *number)
{
    const size_t stripe = stripe_of(store), size = store->size;
    uint8_t *packed = memset(store->packed, 0, stripe);
    for (size_t first = 0, shift = 0; first < size; first += stripe, shift += store->bits)
        for (size_t i = 0, end = INQ_MIN(stripe, size - first); i < end; i++)
            packed[i] |= (uint8_t)((experiment[first + i] + 1) << shift);
    INQ_TRY(inq_queries_enter(store->queries, packed, stripe, number));
    if (*number < store->records.size)
        return INQ_OK;

    /* An experiment that fixes the observed wire has that value, and is never asked. */
    static_assert((int)INQ_FREE == INQ_NO_OUTCOME, "a free observed wire gives no outcome");
    return INQ_PUSH(store->records,
                    (inq_experiment_record){.outcome = experiment[store->wires->observed],
                                            .probe_of = INQ_NONE});
}

static uint8_t unpack(uint8_t byte, size_t shift, uint32_t bits)
{
    return (uint8_t)((byte >> shift & ((1 << bits) - 1)) - 1);
}

static void unpack_all(const inq_experiment_store *store, const uint8_t *packed,
                       uint8_t *experiment)
{
    const size_t stripe = stripe_of(store), size = store->size;
    const uint32_t bits = store->bits;
    for (size_t first = 0, shift = 0; first < size; first += stripe, shift += bits)
        for (size_t i = 0, end = INQ_MIN(stripe, size - first); i < end; i++)
            experiment[first + i] = unpack(packed[i], shift, bits);
}

void inq_store_read(const inq_experiment_store *store, uint32_t number, uint8_t *experiment)
{
    unpack_all(store, inq_queries_key(store->queries, number, NULL), experiment);
}

inq_status inq_store_enter_earlier(inq_experiment_store *store, inq_indices *numbers)
{
    const inq_queries *queries = store->queries;
    for (uint32_t entry = 0; entry < queries->history.size; entry++) {
        size_t size;
        const uint8_t *key = inq_table_key(&queries->keys, entry, &size);
        if (size != stripe_of(store) || queries->history.at[entry].number != INQ_NONE)
            continue;
        uint32_t number;
        unpack_all(store, key, store->unpacked);
        INQ_TRY(inq_store_enter(store, store->unpacked, &number));
        INQ_TRY(INQ_PUSH(*numbers, number));
    }
    return INQ_OK;
}

uint8_t inq_store_at(const inq_experiment_store *store, uint32_t number, uint32_t wire)
{
    const size_t stripe = stripe_of(store);
    const uint8_t *packed = inq_queries_key(store->queries, number, NULL);
    return unpack(packed[wire % stripe], wire / stripe * store->bits, store->bits);
}

/* Valid until the next is spelled out. */
static inq_question spell(const inq_experiment_store *store, uint32_t number)
{
    const uint8_t *experiment = store->unpacked;
    uint32_t *items = store->items, *values = store->values;
    inq_store_read(store, number, store->unpacked);
    size_t fixed = 0;
    for (uint32_t wire = 0, size = store->size; wire < size; wire++) {
        items[fixed] = wire;
        values[fixed] = experiment[wire];
        fixed += experiment[wire] != INQ_FREE;
    }
    return (inq_question){INQ_ASK_INJECT, .size = fixed, .items = items, .values = values};
}

static inq_status queue(inq_experiment_store *store, uint32_t number, inq_confidence confidence)
{
    if (!inq_queries_want(store->queries, number, confidence))
        return INQ_OK;
    const inq_question question = spell(store, number);
    return inq_queries_queue(store->queries, number, &question);
}

inq_status inq_store_repeat(inq_experiment_store *store, uint32_t number, inq_confidence confidence)
{
    const bool answered = inq_queries_reply(store->queries, number) == INQ_ANSWERED;
    return answered ? queue(store, number, confidence) : INQ_OK;
}

inq_status inq_store_ask(inq_experiment_store *store, const uint32_t *numbers, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (!inq_store_knows(store, numbers[i]))
            INQ_TRY(queue(store, numbers[i], INQ_WORKING));
    const inq_status status = inq_queries_flush(store->queries);
    for (size_t i = 0; i < size && inq_has_result(status); i++) {
        if (inq_queries_reply(store->queries, numbers[i]) != INQ_ANSWERED)
            continue;
        const double outcome = inq_queries_value(store->queries, numbers[i]);
        INQ_TRY(inq_wires_check_output(store->wires, outcome));
        store->records.at[numbers[i]].outcome = (uint8_t)outcome;
    }
    return status;
}

inq_status inq_store_try(inq_experiment_store *store, const uint8_t *experiment, uint32_t *number)
{
    INQ_TRY(inq_store_enter(store, experiment, number));
    return inq_store_ask(store, number, 1);
}

inq_status inq_store_cite(inq_experiment_store *store, uint32_t number, inq_experiments *evidence)
{
    const inq_question question = spell(store, number);
    return inq_experiments_add(evidence, &question, inq_store_outcome(store, number));
}
