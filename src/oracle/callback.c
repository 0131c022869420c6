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
} callback_result;

/* One round that several threads answer. */
typedef struct {
    const callback_box *box;
    const inq_round *round;
    callback_result *finished;

    pthread_mutex_t lock; /* guards what follows, and the round's answers */
    pthread_cond_t changed;
    size_t next, finished_count, running;
    inq_saved_failure failure;
} threaded_round;

static inq_status call(const callback_box *box, const inq_question *question, inq_answer *answer)
{
    *answer = (inq_answer){.reply = INQ_ANSWERED};
    inq_message_set("the callback failed");
    const inq_status status = box->callback(box->context, question, answer);
    if (status != INQ_OK)
        inq_answer_clear(answer);
    return status;
}

static inq_status answer_in_turn(const callback_box *box, const inq_round *round)
{
    for (size_t i = 0; inq_round_seek_open(round, &i); i++) {
        inq_answer answer;
        INQ_TRY(inq_round_pause(round));
        INQ_TRY(call(box, &round->questions[i], &answer));
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

static void *work(void *argument)
{
    threaded_round *t = argument;
    pthread_mutex_lock(&t->lock);
    while (t->failure.status == INQ_OK && inq_round_seek_open(t->round, &t->next)) {
        callback_result result = {.index = t->next++};
        pthread_mutex_unlock(&t->lock);
        const inq_status status = call(t->box, &t->round->questions[result.index], &result.answer);
        pthread_mutex_lock(&t->lock);
        inq_failure_save_first(&t->failure, status);
        if (status == INQ_OK)
            t->finished[t->finished_count++] = result;
        pthread_cond_signal(&t->changed);
    }
    t->running--;
    pthread_cond_signal(&t->changed);
    pthread_mutex_unlock(&t->lock);
    return NULL;
}

/* Delivers until every thread has ended, also after a failure: those answers were paid for. */
static void collect(threaded_round *t)
{
    for (size_t delivered = 0;;) {
        for (; delivered < t->finished_count; delivered++)
            inq_failure_save_first(&t->failure,
                                   inq_round_deliver(t->round, t->finished[delivered].index,
                                                     t->finished[delivered].answer));
        if (t->running == 0)
            return;
        inq_failure_save_first(&t->failure, inq_round_pause(t->round));
        const gint64 until = g_get_real_time() + G_USEC_PER_SEC / 5;
        const struct timespec deadline = {until / G_USEC_PER_SEC, until % G_USEC_PER_SEC * 1000};
        pthread_cond_timedwait(&t->changed, &t->lock, &deadline);
    }
}

static inq_status answer_in_parallel(const callback_box *box, const inq_round *round)
{
    INQ_AUTO callback_result *finished = NULL;
    INQ_AUTO pthread_t *threads = NULL;
    INQ_TRY(INQ_NEW(finished, round->size));
    INQ_TRY(INQ_NEW(threads, box->jobs));
    threaded_round t = {.box = box,
                        .round = round,
                        .finished = finished,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER};

    pthread_mutex_lock(&t.lock);
    for (size_t i = 0; t.running < box->jobs && inq_round_seek_open(round, &i); i++, t.running++)
        if (pthread_create(&threads[t.running], NULL, work, &t) != 0)
            break;
    const size_t thread_count = t.running;
    if (thread_count == 0)
        inq_failure_save_first(&t.failure, INQ_FAIL(INQ_NO_MEMORY, "cannot start a thread"));
    collect(&t);
    pthread_mutex_unlock(&t.lock);
    for (size_t i = 0; i < thread_count; i++)
        pthread_join(threads[i], NULL);
    return inq_failure_raise(&t.failure);
}

static inq_status callback_answer(void *self, const inq_round *round)
{
    const callback_box *box = self;
    return box->jobs > 1 && round->size > 1 ? answer_in_parallel(box, round)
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
