#include "tree/distance.h"

#include "base/status.h"

#include <math.h>

inq_status inq_distances_get(const inq_distances *distances, void **scratch, uint32_t a, uint32_t b,
                             double *value)
{
    if (distances->compute)
        return distances->compute(distances, scratch, a, b, value);
    *value = distances->measure(distances, a, b);
    return INQ_OK;
}

static bool is_own_pair(const inq_distances *distances, const inq_question *question)
{
    return question->ask == INQ_ASK_DISTANCE && question->size == 2 &&
           question->items[0] < distances->size && question->items[1] < distances->size;
}

static void prefetch(const inq_distances *distances, const inq_question *question)
{
    if (distances->prefetch && is_own_pair(distances, question)) {
        distances->prefetch(distances, question->items[0]);
        distances->prefetch(distances, question->items[1]);
    }
}

static inq_status answer_each(const inq_distances *distances, const inq_round *round,
                              void **scratch)
{
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        const inq_question *question = &round->questions[i];
        if (i + 1 < round->size)
            prefetch(distances, question + 1);
        if (!is_own_pair(distances, question))
            return INQ_FAIL(INQ_BAD_INPUT, "this black box answers only the distance between two "
                                           "of its own items");
        double value;
        INQ_TRY(
            inq_distances_get(distances, scratch, question->items[0], question->items[1], &value));
        const inq_answer answer =
            isnan(value) ? (inq_answer){INQ_CANNOT_TELL} : (inq_answer){INQ_ANSWERED, value};
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

static inq_status answer_round(void *self, const inq_round *round)
{
    const inq_distances *distances = self;
    void *scratch = NULL;
    const inq_status status = answer_each(distances, round, &scratch);
    if (scratch)
        distances->free_scratch(scratch);
    return status;
}

static void describe(const void *self, inq_facts *facts)
{
    facts->weight = ((const inq_distances *)self)->weight;
    facts->rare_traits = ((const inq_distances *)self)->rare_traits;
    facts->context = self;
    facts->reentrant = facts->cheap = true;
}

static void release(void *self)
{
    ((inq_distances *)self)->free(self);
}

inq_status inq_oracle_from_distances(inq_distances *distances, inq_oracle **oracle)
{
    static const inq_oracle_type type = {answer_round, describe, release};
    return inq_oracle_new(&type, distances, oracle);
}

const inq_distances *inq_oracle_distances(const inq_oracle *oracle)
{
    return inq_oracle_facts(oracle).context;
}
