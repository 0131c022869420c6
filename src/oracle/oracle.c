#include "oracle/oracle.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

struct inq_oracle {
    const inq_oracle_type *type;
    void *self;
    inq_oracle *inner; /* what a wrapper wraps */
};

static const char *const ask_names[] = {
    [INQ_ASK_DISTANCE] = "distance", [INQ_ASK_ANY] = "any",
    [INQ_ASK_COUNT] = "count",       [INQ_ASK_INJECT] = "inject",
    [INQ_ASK_MEMBER] = "member",     [INQ_ASK_EQUIVALENT] = "equivalent",
};

const char *inq_ask_name(inq_ask ask)
{
    return ask_names[ask];
}

bool inq_ask_from_name(const char *name, inq_ask *ask)
{
    for (size_t i = 0; i < INQ_COUNT_OF(ask_names); i++) {
        if (strcmp(name, ask_names[i]) == 0) {
            *ask = (inq_ask)i;
            return true;
        }
    }
    return false;
}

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
    for (size_t i = 0; i < round->size; i++)
        if (round->answers[i].reply == INQ_OPEN)
            return true;
    return false;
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
    const inq_round round = {size, questions, answers, NULL};
    INQ_TRY(inq_oracle_forward(oracle, &round));
    if (has_open(&round))
        return INQ_FAIL(INQ_BOX_BROKE, "the black box left a question unanswered");
    return INQ_OK;
}

inq_status inq_answer_copy(const inq_answer *from, inq_answer *to)
{
    char *counterexample = NULL;
    if (from->counterexample)
        INQ_TRY(inq_string_copy(from->counterexample, &counterexample));
    *to = (inq_answer){from->reply, from->value, counterexample};
    return INQ_OK;
}

const char *inq_answer_flaw(inq_ask ask, double value)
{
    if (ask == INQ_ASK_DISTANCE)
        return value > -INFINITY ? NULL : "a number";
    if (ask == INQ_ASK_ANY || ask == INQ_ASK_MEMBER)
        return value == 0 || value == 1 ? NULL : "true or false";
    return fabs(value) < 0x1p53 && value == floor(value) ? NULL : "a whole number below 2^53";
}

inq_status inq_round_deliver(const inq_round *round, size_t index, inq_answer answer)
{
    const inq_ask ask = round->questions[index].ask;
    const char *flaw = answer.reply == INQ_ANSWERED ? inq_answer_flaw(ask, answer.value) : NULL;
    if (flaw) {
        inq_free(answer.counterexample);
        return INQ_FAIL(INQ_BOX_BROKE, "the black box answered %g to '%s', where %s was expected",
                        answer.value, inq_ask_name(ask), flaw);
    }
    round->answers[index] = answer;

    /* All hear of it even if one objects, or an interruption would keep it from the journal. */
    inq_status status = INQ_OK;
    for (const inq_listener *listener = round->listeners; listener; listener = listener->next) {
        const inq_status heard = listener->arrived(listener->self, round, index);
        status = heard == INQ_OK ? status : heard;
    }
    return status;
}

inq_status inq_round_pause(const inq_round *round)
{
    for (const inq_listener *listener = round->listeners; listener; listener = listener->next)
        if (listener->paused)
            INQ_TRY(listener->paused(listener->self));
    return INQ_OK;
}
