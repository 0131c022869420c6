#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdio.h>

typedef struct {
    inq_pool *pool;
    pthread_t thread;
} helper;

struct inq_pool {
    helper *helpers; /* from 1; thread 0 is the caller */
    uint32_t size;

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t posted, drained;
    bool closing;
    inq_task task;
    void *context;
    size_t next, count, running;
    size_t failed; /* the earliest task that did */
    inq_status status;
    char message[INQ_MESSAGE_SIZE];
};

/* Entered and left with the lock held. */
static void take_tasks(inq_pool *pool, uint32_t thread)
{
    while (pool->next < pool->count) {
        const size_t task = pool->next++;
        pool->running++;
        pthread_mutex_unlock(&pool->lock);
        const inq_status status = pool->task(pool->context, task, thread);
        pthread_mutex_lock(&pool->lock);
        pool->running--;
        if (status != INQ_OK && task < pool->failed) {
            pool->next = pool->count;
            pool->failed = task;
            pool->status = status;
            snprintf(pool->message, sizeof pool->message, "%s", inq_message());
        }
    }
    if (!pool->running)
        pthread_cond_signal(&pool->drained);
}

static void *help(void *argument)
{
    const helper *self = argument;
    inq_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->next < pool->count)
            take_tasks(pool, (uint32_t)(self - pool->helpers));
        else
            pthread_cond_wait(&pool->posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

inq_status inq_pool_new(uint32_t threads, inq_pool **pool)
{
    INQ_TRY(INQ_NEW(*pool, 1));
    inq_pool *p = *pool;
    *p = (inq_pool){.size = 1,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .posted = PTHREAD_COND_INITIALIZER,
                    .drained = PTHREAD_COND_INITIALIZER};
    const inq_status status = INQ_NEW(p->helpers, threads);
    if (status != INQ_OK) {
        inq_pool_free(p);
        *pool = NULL;
        return status;
    }
    for (; p->size < threads; p->size++) {
        helper *next = &p->helpers[p->size];
        next->pool = p;
        if (pthread_create(&next->thread, NULL, help, next) != 0)
            break;
    }
    return INQ_OK;
}

void inq_pool_free(inq_pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 1; i < pool->size; i++)
        pthread_join(pool->helpers[i].thread, NULL);
    pthread_cond_destroy(&pool->posted);
    pthread_cond_destroy(&pool->drained);
    pthread_mutex_destroy(&pool->lock);
    inq_free(pool->helpers);
    inq_free(pool);
}

uint32_t inq_pool_size(const inq_pool *pool)
{
    return pool->size;
}

inq_status inq_pool_run(inq_pool *pool, size_t count, inq_task task, void *context)
{
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->next = 0;
    pool->count = pool->failed = count;
    pool->status = INQ_OK;
    for (size_t woken = 1; woken < INQ_MIN(count, pool->size); woken++)
        pthread_cond_signal(&pool->posted);
    take_tasks(pool, 0);
    while (pool->running)
        pthread_cond_wait(&pool->drained, &pool->lock);
    const inq_status status = pool->status;
    pthread_mutex_unlock(&pool->lock);
    return status == INQ_OK ? INQ_OK : INQ_FAIL(status, "%s", pool->message);
}
