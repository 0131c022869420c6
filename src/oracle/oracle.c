#include "oracle/oracle.h"

#include "base/memory.h"
#include "oracle/kind.h"

struct inq_oracle {
    const inq_oracle_type *type;
    void *self;
    inq_oracle *inner; /* what a wrapper wraps */
};

inq_status inq_oracle_new(const inq_oracle_type *type, void *self, inq_oracle **oracle)
{
    const inq_status status = INQ_NEW(*oracle, 1);
    if (status == INQ_OK)
        **oracle = (inq_oracle){type, self, NULL};
    else if (type->free)
        type->free(self);
    return status;
}

inq_status inq_oracle_wrap(inq_oracle **oracle, const inq_oracle_type *type, void *self)
{
    inq_oracle *wrapper;
    INQ_TRY(inq_oracle_new(type, self, &wrapper));
    wrapper->inner = *oracle;
    *oracle = wrapper;
    return INQ_OK;
}

void inq_oracle_free(inq_oracle *oracle)
{
    if (!oracle)
        return;
    if (oracle->type->free)
        oracle->type->free(oracle->self);
    inq_oracle_free(oracle->inner);
    inq_free(oracle);
}

inq_facts inq_oracle_facts(const inq_oracle *oracle)
{
    inq_facts facts = oracle->inner ? inq_oracle_facts(oracle->inner) : (inq_facts){0};
    if (oracle->type->describe)
        oracle->type->describe(oracle->self, &facts);
    return facts;
}

static bool has_open(const inq_round *round)
{
    return inq_round_seek_open(round, &(size_t){0});
}

inq_status inq_oracle_forward(inq_oracle *oracle, const inq_round *round)
{
    return has_open(round) ? oracle->type->answer(oracle->self, round) : INQ_OK;
}

inq_status inq_oracle_ask(inq_oracle *oracle, const inq_question *questions, size_t size,
                          inq_answer *answers)
{
    for (size_t i = 0; i < size; i++)
        answers[i] = (inq_answer){.reply = INQ_OPEN};
    const inq_round round = {.size = size, .questions = questions, .answers = answers};
    INQ_TRY(inq_oracle_forward(oracle, &round));
    if (has_open(&round))
        return INQ_FAIL(INQ_BOX_BROKE, "the black box left a question unanswered");
    return INQ_OK;
}

static inq_status check_value(const inq_kind *kind, double value)
{
    if (inq_kind_allows(kind, value))
        return INQ_OK;
    return INQ_FAIL(INQ_BOX_BROKE, "the black box answered %g to '%s', where %s was expected",
                    value, kind->name, kind->expected);
}

static inq_status check_values(const inq_kind *kind, const inq_answer *answer)
{
    if (!answer->values || answer->counterexample)
        return INQ_FAIL(INQ_BOX_BROKE, "the black box must answer '%s' with a value for each item",
                        kind->name);
    for (uint32_t item = 0; item < answer->size; item++)
        if (!isnan(answer->values[item]))
            INQ_TRY(check_value(kind, answer->values[item]));
    return INQ_OK;
}

/* Out of line, so that the common case in inq_round_deliver() saves no registers. */
__attribute__((noinline)) static inq_status check_and_announce(const inq_round *round, size_t index)
{
    const inq_kind *kind = &inq_kinds[round->questions[index].ask];
    inq_answer *answer = &round->answers[index];
    const inq_reply reply = answer->reply;
    if (reply != INQ_ANSWERED) {
        inq_answer_clear(answer);
        answer->reply = reply;
    } else if ((kind->answer == INQ_ANSWER_VALUES ? check_values(kind, answer)
                                                  : check_value(kind, answer->value)) != INQ_OK) {
        inq_answer_clear(answer);
        return INQ_BOX_BROKE;
    }

    /* Every listener is told even if one fails, or an interruption would keep the answer out of
     * the journal. */
    inq_status status = INQ_OK;
    for (const inq_listener *listener = round->listeners; listener; listener = listener->next) {
        const inq_status heard = listener->arrived(listener->self, round, index);
        status = heard == INQ_OK ? status : heard;
    }
    return status;
}

inq_status inq_round_deliver(const inq_round *round, size_t index, inq_answer answer)
{
    const inq_kind *kind = &inq_kinds[round->questions[index].ask];
    inq_answer *place = &round->answers[index];
    *place = answer;
    if (kind->answer == INQ_ANSWER_VALUES)
        return check_and_announce(round, index);
    place->values = NULL;
    place->size = 0;
    if (answer.reply == INQ_ANSWERED && !round->listeners && inq_kind_allows(kind, answer.value))
        return INQ_OK; /* as for each of an alignment's millions of distances */
    return check_and_announce(round, index);
}

inq_status inq_round_pause(const inq_round *round)
{
    for (const inq_listener *listener = round->listeners; listener; listener = listener->next)
        if (listener->paused)
            INQ_TRY(listener->paused(listener->self));
    return INQ_OK;
}
