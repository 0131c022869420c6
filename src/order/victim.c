#include "order/victim.h"

#include "base/memory.h"
#include "oracle/oracle.h"

static inq_status answer(void *self, const inq_round *round)
{
    const inq_victim_box *box = self;
    INQ_AUTO inq_question *questions = NULL;
    INQ_AUTO inq_answer *answers = NULL;
    INQ_AUTO inq_indices items = {0};
    INQ_TRY(INQ_CLONE(questions, round->questions, round->size));
    INQ_TRY(INQ_CLONE(answers, round->answers, round->size));
    for (size_t i = 0; i < round->size; i++) {
        INQ_TRY(INQ_APPEND(items, questions[i].items, questions[i].size));
        INQ_TRY(INQ_PUSH(items, box->victim));
    }
    for (size_t i = 0, first = 0; i < round->size; first += questions[i++].size) {
        questions[i].items = items.at + first;
        questions[i].size++;
    }

    const inq_status status =
        inq_oracle_forward(box->oracle, &(inq_round){round->size, questions, answers});
    for (size_t i = 0; inq_has_result(status) && inq_round_seek_open(round, &i); i++) {
        answers[i].value = (answers[i].value != 0) != box->inverts;
        if (answers[i].reply != INQ_OPEN)
            INQ_TRY(inq_round_deliver(round, i, answers[i]));
    }
    return status;
}

static void describe(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const inq_victim_box *)self)->oracle);
}

inq_status inq_victim_oracle(inq_victim_box *box, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer, .describe = describe};
    return inq_oracle_new(&type, box, oracle);
}
