#include "circuit/paths/lab.h"

#include "oracle/oracle.h"

#include <string.h>
#include <xxhash.h>

enum {
    OPEN_ROUND = 256 /* when the plan leaves the size to us */
};

static inq_status take_answer(const inq_lab *lab, inq_answer answer, uint32_t *output)
{
    if (answer.reply == INQ_CANNOT_TELL)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box could not tell, and Distinguishing Paths needs "
                        "every answer; use the general method");
    INQ_TRY(inq_wires_check_output(lab->wires, answer.value));
    *output = (uint32_t)answer.value;
    return INQ_OK;
}

static inq_status flush(inq_lab *lab)
{
    const size_t size = lab->queue.size;
    if (size == 0)
        return INQ_OK;
    for (size_t i = 0, start = 0; i < size; start += lab->queue.at[i++].size) {
        lab->queue.at[i].items = lab->fixed.at + start;
        lab->queue.at[i].values = lab->fixed_to.at + start;
    }
    lab->queue.size = lab->fixed.size = 0;
    INQ_TRY(INQ_RESERVE(lab->answers, size));
    const inq_status status = inq_oracle_ask(lab->oracle, lab->queue.at, size, lab->answers.at);
    lab->spent = status == INQ_BUDGET_SPENT;
    if (!lab->spent)
        INQ_TRY(status);
    uint32_t *outputs = lab->outputs.at + lab->outputs.size - size;
    for (size_t i = 0; i < size; i++)
        if (lab->answers.at[i].reply != INQ_OPEN)
            INQ_TRY(take_answer(lab, lab->answers.at[i], &outputs[i]));
    return lab->spent ? status : inq_plan_report(lab->plan, -1);
}

/* Spells an experiment out behind the queue's questions. */
static inq_status spell(inq_lab *lab, const uint32_t *experiment, inq_question *question)
{
    INQ_TRY(INQ_RESERVE(lab->fixed, lab->fixed.size + lab->size));
    INQ_TRY(INQ_RESERVE(lab->fixed_to, lab->fixed.size + lab->size));
    uint32_t *items = lab->fixed.at + lab->fixed.size, *values = lab->fixed_to.at + lab->fixed.size;
    *question = (inq_question){INQ_ASK_INJECT, .items = items, .values = values};
    for (uint32_t wire = 0; wire < lab->size; wire++) {
        items[question->size] = wire;
        values[question->size] = experiment[wire];
        question->size += experiment[wire] != INQ_NONE;
    }
    return INQ_OK;
}

/* Gives the experiment's number, queueing it if it is new. */
static inq_status enlist(inq_lab *lab, const uint32_t *experiment, uint32_t *number)
{
    const XXH128_hash_t hash = XXH3_128bits(experiment, lab->size * sizeof *experiment);
    INQ_TRY(inq_table_add(&lab->known, &hash, sizeof hash, number));
    if (*number < lab->outputs.size)
        return INQ_OK;
    INQ_TRY(INQ_PUSH(lab->outputs, INQ_NONE));
    if (lab->spent)
        return INQ_OK;
    if (lab->keeps_log)
        INQ_TRY(INQ_APPEND(lab->log, experiment, lab->size));
    inq_question question;
    INQ_TRY(spell(lab, experiment, &question));
    INQ_TRY(INQ_PUSH(lab->queue, question));
    lab->fixed.size += question.size;
    return lab->queue.size < (lab->plan->round ? lab->plan->round : OPEN_ROUND) ? INQ_OK
                                                                                : flush(lab);
}

inq_status inq_lab_queue(inq_lab *lab, const uint32_t *experiment)
{
    uint32_t number;
    return experiment[lab->observed] == INQ_NONE ? enlist(lab, experiment, &number) : INQ_OK;
}

static inq_status look_up(inq_lab *lab, const uint32_t *experiment, uint32_t *output)
{
    *output = experiment[lab->observed];
    if (*output != INQ_NONE)
        return INQ_OK;
    uint32_t number;
    INQ_TRY(enlist(lab, experiment, &number));
    if (lab->outputs.at[number] == INQ_NONE)
        INQ_TRY(flush(lab));
    *output = lab->outputs.at[number];
    return *output == INQ_NONE ? INQ_BUDGET_SPENT : INQ_OK;
}

inq_status inq_lab_cite(inq_lab *lab, const uint32_t *experiment, inq_experiments *list)
{
    uint32_t output;
    inq_question question;
    INQ_TRY(look_up(lab, experiment, &output));
    INQ_TRY(spell(lab, experiment, &question));
    return inq_experiments_add(list, &question, output);
}

inq_status inq_lab_output(inq_lab *lab, const uint32_t *experiment, uint32_t *output)
{
    INQ_TRY(look_up(lab, experiment, output));
    if (!lab->result)
        return INQ_OK;
    INQ_TRY(INQ_RESERVE(lab->scratch, lab->size));
    memcpy(lab->scratch.at, experiment, lab->size * sizeof *experiment);
    const uint32_t predicted = inq_circuit_evaluate(lab->result, lab->scratch.at);
    if (predicted == *output)
        return INQ_OK;
    INQ_TRY(inq_lab_cite(lab, experiment, lab->evidence));
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the circuit that was found predicts %u where an experiment "
                    "gives %u",
                    predicted, *output);
}

inq_status inq_lab_queue_sweep(inq_lab *lab, uint32_t *experiment, uint32_t wire)
{
    const uint32_t kept = experiment[wire];
    for (experiment[wire] = 0; experiment[wire] < lab->values[wire]; experiment[wire]++)
        INQ_TRY(inq_lab_queue(lab, experiment));
    experiment[wire] = kept;
    return INQ_OK;
}

inq_status inq_lab_sweep(inq_lab *lab, uint32_t *experiment, uint32_t wire, uint32_t *outputs)
{
    const uint32_t kept = experiment[wire];
    inq_status status = inq_lab_queue_sweep(lab, experiment, wire);
    for (uint32_t value = 0; status == INQ_OK && value < lab->values[wire]; value++) {
        experiment[wire] = value;
        status = inq_lab_output(lab, experiment, &outputs[value]);
    }
    experiment[wire] = kept;
    return status;
}

void inq_lab_clear(inq_lab *lab)
{
    inq_table_clear(&lab->known);
    inq_free(lab->outputs.at);
    inq_free(lab->queue.at);
    inq_free(lab->answers.at);
    inq_free(lab->fixed.at);
    inq_free(lab->fixed_to.at);
    inq_free(lab->scratch.at);
    inq_free(lab->log.at);
}
