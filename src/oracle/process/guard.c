/* The first failure of the baseline shows which status is meant, and how long a run takes. A fresh
 * run asks the baseline first anyway. One that a journal resumes does not, so the guard does. */
#include "oracle/process/guard.h"

#include "oracle/oracle.h"
#include "oracle/process/pool.h"
#include "oracle/question.h"

#include <math.h>

enum {
    MOST_TRIES = 20,
    TIME_FACTOR = 10,
    LEAST_SECONDS = 2
};

typedef struct {
    inq_process_options options;
    inq_oracle *box;
    const inq_round *round; /* the asker's */
    double began;
    bool has_failed;
    int status;
} guard_box;

/* Comes before the journal's listener, which so hears the corrected answer. */
static inq_status on_arrival(void *self, const inq_round *round, size_t index)
{
    guard_box *g = self;
    inq_answer *answer = &round->answers[index];
    const int status = inq_oracle_facts(g->box).exit_status;
    if (answer->reply != INQ_ANSWERED || answer->value == 0)
        return INQ_OK;
    if (g->has_failed) {
        if (status != g->status && !g->options.fail_status)
            *answer = (inq_answer){.reply = INQ_CANNOT_TELL};
        return INQ_OK;
    }
    g->has_failed = true;
    g->status = status;
    if (g->options.timeout == 0) {
        g->options.timeout = fmax(TIME_FACTOR * (inq_seconds() - g->began), LEAST_SECONDS);
        g->options.on_timeout = INQ_TIMEOUT_SKIP;
    }
    return INQ_OK;
}

static inq_status forward(guard_box *g, inq_round round, inq_status (*paused)(void *self))
{
    const inq_listener listener = {on_arrival, paused, g, round.listeners};
    round.listeners = &listener;
    g->began = inq_seconds();
    return inq_oracle_forward(g->box, &round);
}

static inq_status pass_pause(void *self)
{
    return inq_round_pause(((guard_box *)self)->round);
}

static inq_status ask_baseline(guard_box *g)
{
    inq_question question = *g->options.baseline;
    for (; !g->has_failed && question.attempt < MOST_TRIES; question.attempt++) {
        inq_answer answer = {.reply = INQ_OPEN};
        INQ_TRY(forward(g, (inq_round){1, &question, &answer}, pass_pause));
    }
    return g->has_failed
               ? INQ_OK
               : INQ_FAIL(INQ_BOX_BROKE, "the whole input no longer fails, in %d runs", MOST_TRIES);
}

static bool asks_baseline(const guard_box *g, const inq_round *round)
{
    return round->size == 1 && XXH128_isEqual(inq_question_hash(round->questions),
                                              inq_question_hash(g->options.baseline));
}

static inq_status guard_answer(void *self, const inq_round *round)
{
    guard_box *g = self;
    g->round = round;
    if (!g->has_failed && !asks_baseline(g, round))
        INQ_TRY(ask_baseline(g));
    return forward(g, *round, NULL);
}

static void guard_describe(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const guard_box *)self)->box);
}

static void guard_free(void *self)
{
    inq_oracle_free(((guard_box *)self)->box);
    inq_free(self);
}

inq_status inq_guard_new(const inq_process_options *options, const inq_items *items,
                         inq_process_opener open, inq_oracle **oracle)
{
    static const inq_oracle_type type = {guard_answer, guard_describe, guard_free};
    INQ_AUTO guard_box *g = NULL;
    INQ_TRY(INQ_NEW(g, 1));
    g->options = *options;
    INQ_TRY(open(&g->options, items, &g->box));
    guard_box *made = g;
    g = NULL;
    return inq_oracle_new(&type, made, oracle);
}
