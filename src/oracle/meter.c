/* Counts what reaches the black box, and lets a watcher show it or stop it. */
#include "base/memory.h"
#include "oracle/kind.h"
#include "oracle/oracle.h"

#include <stdatomic.h>

typedef struct {
    inq_oracle *inner;
    inq_watcher watcher;
    void *context;
    uint64_t watched; /* answers that the watcher has been told of */
    _Atomic uint64_t questions, equivalences, rounds;
} meter_wrapper;

typedef struct {
    uint64_t questions, equivalences;
} open_count;

static open_count count_open(const inq_round *round)
{
    open_count open = {0};
    for (size_t i = 0; inq_round_seek_open(round, &i); i++) {
        open.questions++;
        open.equivalences += inq_kinds[round->questions[i].ask].answer == INQ_ANSWER_COUNTEREXAMPLE;
    }
    return open;
}

static inq_status tell_watcher(void *self)
{
    const meter_wrapper *m = self;
    return m->watcher(m->context, m->watched);
}

static inq_status on_arrival(void *self, const inq_round *round, size_t index)
{
    (void)round;
    (void)index;
    ((meter_wrapper *)self)->watched++;
    return tell_watcher(self);
}

static inq_status meter_answer(void *self, const inq_round *round)
{
    meter_wrapper *m = self;
    const inq_listener listener = {
        .arrived = on_arrival, .paused = tell_watcher, .self = m, .next = round->listeners};
    inq_round watched = *round;
    if (m->watcher)
        watched.listeners = &listener;

    /* Counted once a round, so that threads do not contend for the counters at every answer. */
    const open_count before = count_open(round);
    const inq_status status = inq_oracle_forward(m->inner, &watched);
    const open_count after = status == INQ_OK ? (open_count){0} : count_open(round);
    m->questions += before.questions - after.questions;
    m->rounds += before.questions > after.questions;
    if (before.equivalences)
        m->equivalences += before.equivalences - after.equivalences;
    return status;
}

static void meter_describe(const void *self, inq_facts *facts)
{
    const meter_wrapper *m = self;
    facts->questions = m->questions;
    facts->equivalences = m->equivalences;
    facts->rounds = m->rounds;
    facts->reentrant &= !m->watcher;
}

inq_status inq_oracle_add_meter(inq_oracle **oracle, inq_watcher watcher, void *context)
{
    static const inq_oracle_type type = {meter_answer, meter_describe, inq_free};
    meter_wrapper *m;
    INQ_TRY(INQ_NEW(m, 1));
    m->inner = *oracle;
    m->watcher = watcher;
    m->context = context;
    return inq_oracle_wrap(oracle, &type, m);
}
