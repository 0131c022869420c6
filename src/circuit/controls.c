#include "circuit/controls.h"

#include <math.h>

/* Its key is empty, as no learner's is. The answer is NaN if the black box cannot tell. */
static inq_status ask_control(inq_queries *queries, const inq_question *question,
                              inq_confidence confidence, double *answer)
{
    uint32_t number;
    INQ_TRY(inq_queries_enter(queries, "", 0, &number));
    if (inq_queries_want(queries, number, confidence))
        INQ_TRY(inq_queries_queue(queries, number, question));
    INQ_TRY(inq_queries_flush(queries));
    const bool answered = inq_queries_reply(queries, number) == INQ_ANSWERED;
    *answer = answered ? inq_queries_value(queries, number) : NAN;
    return INQ_OK;
}

/* A black box that is dead or ignores its arguments looks like a constant circuit. Many good ones
 * cannot fix the observed wire, so only that result must pass this control. */
inq_status inq_circuit_check_constant(inq_circuit_replay *replay)
{
    const uint32_t observed = replay->wires->observed;
    if (replay->queries.plan->reliable || replay->circuit->gates[observed].fan_in > 0)
        return INQ_OK;
    const uint32_t constant = inq_gate_evaluate(replay->circuit, observed, NULL), other = !constant;
    const inq_question question = {INQ_ASK_INJECT, .size = 1, .items = &observed, .values = &other};
    const char *name = inq_names_at(replay->wires->names, observed);
    double answer = NAN;
    replay->queries.needs_answers = false;
    inq_status status = ask_control(&replay->queries, &question, INQ_WORKING, &answer);
    if (status == INQ_OK && answer != other)
        status = ask_control(&replay->queries, &question, INQ_PROVED, &answer);
    if (status == INQ_BOX_BROKE)
        return INQ_FAIL_OPTION(status, "reliable",
                               "'%s' was %u in every experiment, so it was itself fixed as a "
                               "control, and then: %s. If it cannot be fixed and is truly "
                               "constant, promise that every answer is true",
                               name, constant, inq_message());
    if (status != INQ_OK || answer == other || isnan(answer))
        return status;
    return INQ_FAIL_OPTION(INQ_BOX_BROKE, "reliable",
                           "'%s' was %u in every experiment, and fixing it to %u did not make it "
                           "so: the black box is probably failing, or ignores the wires that it is "
                           "given. If that wire cannot be fixed and is truly constant, promise "
                           "that every answer is true",
                           name, constant, other);
}

typedef struct {
    inq_queries queries;
    const inq_wires *wires;
    uint32_t others; /* the wires but the observed one */
    uint32_t *items, *zeros;
} silent_box;

/* Fixes `count` of the other wires, from the one at `first` on and around the end. */
static inq_status tells(silent_box *box, uint32_t first, uint32_t count, bool *told)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = (first + i) % box->others;
        box->items[i] = other + (other >= box->wires->observed);
    }
    inq_indices_sort(box->items, count);
    const inq_question question = {INQ_ASK_INJECT, .size = count, .items = box->items,
                                   .values = box->zeros};
    double answer;
    INQ_TRY(inq_queries_ask(&box->queries, &question, INQ_BELIEVED, &answer));
    *told = !isnan(answer);
    return INQ_OK;
}

/* Bisects to the wire at which the answers stop. That wire is the cause if they stop for it alone,
 * and the number is if they stop for as many other wires. INQ_OK if neither is. */
static inq_status find_cause(silent_box *box)
{
    bool with_none, with_all, told;
    INQ_TRY(tells(box, 0, 0, &with_none));
    INQ_TRY(tells(box, 0, box->others, &with_all));
    if (!with_none || with_all)
        return INQ_OK;
    uint32_t most = 0;
    for (uint32_t untold = box->others; untold - most > 1;) {
        const uint32_t middle = most + (untold - most) / 2;
        INQ_TRY(tells(box, 0, middle, &told));
        *(told ? &most : &untold) = middle;
    }
    INQ_TRY(tells(box, most, 1, &told));
    if (!told)
        return INQ_FAIL(
            INQ_BOX_BROKE,
            "the black box cannot tell the outcome when '%s' is fixed, and this learner "
            "fixes every wire; leave those that cannot be fixed out of the wires, or use 'inquest "
            "circuit fit'",
            inq_names_at(box->wires->names, box->items[0]));
    INQ_TRY(tells(box, most + 1, most + 1, &told));
    return told
               ? INQ_OK
               : INQ_FAIL(INQ_BOX_BROKE,
                          "the black box tells only experiments that fix at most %u wire%s, and "
                          "this learner needs to fix more, up to %u at once; 'inquest circuit fit' "
                          "works within such a limit",
                          most, inq_plural(most), box->others);
}

static void box_clear(silent_box *box)
{
    inq_queries_clear(&box->queries);
    INQ_FREE(box->items, box->zeros);
}

inq_status inq_circuit_explain_silence(inq_oracle *oracle, const inq_wires *wires,
                                       const inq_plan *plan)
{
    inq_saved_failure failure = {INQ_OK};
    inq_failure_save_first(&failure, INQ_BOX_BROKE);
    INQ_AUTO_CLEAR(box_clear)
    silent_box box = {{oracle, plan, wires->names}, wires, inq_names_size(wires->names) - 1};
    INQ_TRY(INQ_NEW(box.items, box.others));
    INQ_TRY(INQ_NEW(box.zeros, box.others));
    const inq_status status = find_cause(&box);
    return inq_has_result(status) ? inq_failure_raise(&failure) : status;
}
