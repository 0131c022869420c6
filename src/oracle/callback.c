/* A black box that is a function. With several jobs, threads run it while the asking thread
 * delivers their answers, so that the wrappers above never see a second thread. */
#include "base/memory.h"
#include "oracle/oracle.h"

#include <glib.h>
#include <pthread.h>
#include <time.h>

typedef struct {
    inq_callback callback;
    void *context;
    uint32_t jobs;
} callback_box;

typedef struct {
    size_t index;
    inq_answer answer;
} errand;

/* One round in the hands of several threads. */
typedef struct {
    const callback_box *box;
    const inq_round *round;
    size_t *open, open_count;
    errand *finished;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    size_t started, finished_count, running;
    inq_status status;
    char message[INQ_MESSAGE_SIZE];
} crew;

static inq_status call(const callback_box *box, const inq_question *question, inq_answer *answer)
{
    *answer = (inq_answer){.reply = INQ_ANSWERED};
    inq_message_set("the callback failed");
    const inq_status status = box->callback(box->context, question, answer);
    if (status != INQ_OK)
        inq_free(answer->counterexample);
    return status;
}

static inq_status answer_in_turn(const callback_box *box, const inq_round *round)
{
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        inq_answer answer;
        INQ_TRY(inq_round_pause(round));
        INQ_TRY(call(box, &round->questions[i], &answer));
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

/* Keeps the first failure. The lock is held. */
static void note(crew *c, inq_status status)
{
    if (status != INQ_OK && c->status == INQ_OK) {
        c->status = status;
        g_strlcpy(c->message, inq_message(), sizeof c->message);
    }
}

static void *work(void *argument)
{
    crew *c = argument;
    pthread_mutex_lock(&c->lock);
    while (c->status == INQ_OK && c->started < c->open_count) {
        errand next = {.index = c->open[c->started++]};
        pthread_mutex_unlock(&c->lock);
        const inq_status status = call(c->box, &c->round->questions[next.index], &next.answer);
        pthread_mutex_lock(&c->lock);
        note(c, status);
        if (status == INQ_OK)
            c->finished[c->finished_count++] = next;
        pthread_cond_signal(&c->changed);
    }
    c->running--;
    pthread_cond_signal(&c->changed);
    pthread_mutex_unlock(&c->lock);
    return NULL;
}

/* Delivers until every thread has ended, also after a failure: those answers were paid for. */
static void collect(crew *c)
{
    for (size_t delivered = 0;;) {
        for (; delivered < c->finished_count; delivered++)
            note(c, inq_round_deliver(c->round, c->finished[delivered].index,
                                      c->finished[delivered].answer));
        if (c->running == 0)
            return;
        note(c, inq_round_pause(c->round));
        const gint64 until = g_get_real_time() + G_USEC_PER_SEC / 5;
        const struct timespec deadline = {until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
        pthread_cond_timedwait(&c->changed, &c->lock, &deadline);
    }
}

static inq_status answer_at_once(const callback_box *box, const inq_round *round)
{
    inq_status status;
    crew c = {box, round, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    pthread_t *threads = NULL;
    INQ_CHECK(INQ_NEW(c.open, round->size));
    INQ_CHECK(INQ_NEW(c.finished, round->size));
    INQ_CHECK(INQ_NEW(threads, box->jobs));
    for (size_t i = 0; i < round->size; i++)
        if (round->answers[i].reply == INQ_OPEN)
            c.open[c.open_count++] = i;

    pthread_mutex_lock(&c.lock);
    while (c.running < INQ_MIN(box->jobs, c.open_count) &&
           pthread_create(&threads[c.running], NULL, work, &c) == 0)
        c.running++;
    const size_t thread_count = c.running;
    if (thread_count == 0)
        note(&c, INQ_FAIL(INQ_NO_MEMORY, "cannot start a thread"));
    collect(&c);
    pthread_mutex_unlock(&c.lock);
    for (size_t i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    status = c.status == INQ_OK ? INQ_OK : INQ_FAIL(c.status, "%s", c.message);
done:
    inq_free(threads);
    inq_free(c.finished);
    inq_free(c.open);
    return status;
}

static inq_status callback_answer(void *self, const inq_round *round)
{
    const callback_box *box = self;
    return box->jobs > 1 && round->size > 1 ? answer_at_once(box, round)
                                            : answer_in_turn(box, round);
}

inq_status inq_oracle_from_callback(inq_callback callback, void *context, uint32_t jobs,
                                    inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = callback_answer, .free = inq_free};
    *oracle = NULL;
    callback_box *box;
    INQ_TRY(INQ_NEW(box, 1));
    *box = (callback_box){callback, context, jobs};
    return inq_oracle_new(&type, box, oracle);
}
