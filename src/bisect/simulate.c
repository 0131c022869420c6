#include "base/memory.h"
#include "bisect/history.h"

typedef struct {
    const inq_history *history;
    uint32_t culprit;
} regression;

static inq_status answer_round(void *self, const inq_round *round)
{
    const regression *hidden = self;
    for (size_t i = 0; i < round->size; i++) {
        const inq_question *question = &round->questions[i];
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        bool fails = false;
        for (size_t k = 0; k < question->size; k++)
            fails |= inq_history_descends(hidden->history, question->items[k], hidden->culprit);
        INQ_TRY(inq_round_deliver(round, i, (inq_answer){INQ_ANSWERED, fails}));
    }
    return INQ_OK;
}

inq_status inq_bisect_simulate(const inq_history *history, uint32_t culprit, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer_round, .free = inq_free};
    *oracle = NULL;
    regression *hidden;
    INQ_TRY(INQ_NEW(hidden, 1));
    *hidden = (regression){history, culprit};
    return inq_oracle_new(&type, hidden, oracle);
}
