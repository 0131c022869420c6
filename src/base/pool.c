#include "base/pool.h"

#include "base/memory.h"

#include <pthread.h>

typedef struct {
    inq_pool *pool;
    pthread_t thread;
} pool_thread;

struct inq_pool {
    pthread_mutex_t lock; /* guards the members down to `failure` */
    pthread_cond_t posted, drained;
    bool closing;
    inq_task task;
    void *context;
    size_t next, count, running;
    size_t failed; /* the earliest task that failed, or `count` */
    inq_saved_failure failure;

    uint32_t size;
    pool_thread threads[]; /* from 1; thread 0 is the caller */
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
            pool->failure.status = INQ_OK; /* a later task may have failed sooner */
            inq_failure_save_first(&pool->failure, status);
        }
    }
    if (!pool->running)
        pthread_cond_signal(&pool->drained);
}

static void *run_thread(void *argument)
{
    const pool_thread *self = argument;
    inq_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->next < pool->count)
            take_tasks(pool, (uint32_t)(self - pool->threads));
        else
            pthread_cond_wait(&pool->posted, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

inq_status inq_pool_new(uint32_t threads, inq_pool **pool)
{
    INQ_TRY(inq_allocate(pool, 1, sizeof **pool + threads * sizeof(pool_thread)));
    inq_pool *p = *pool;
    *p = (inq_pool){.size = 1,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .posted = PTHREAD_COND_INITIALIZER,
                    .drained = PTHREAD_COND_INITIALIZER};
    for (; p->size < threads; p->size++) {
        pool_thread *next = &p->threads[p->size];
        next->pool = p;
        if (pthread_create(&next->thread, NULL, run_thread, next) != 0)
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
        pthread_join(pool->threads[i].thread, NULL);
    pthread_cond_destroy(&pool->posted);
    pthread_cond_destroy(&pool->drained);
    pthread_mutex_destroy(&pool->lock);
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
    pool->failure.status = INQ_OK;
    for (size_t woken = 1; woken < INQ_MIN(count, pool->size); woken++)
        pthread_cond_signal(&pool->posted);
    take_tasks(pool, 0);
    while (pool->running)
        pthread_cond_wait(&pool->drained, &pool->lock);
    const inq_status status = inq_failure_raise(&pool->failure);
    pthread_mutex_unlock(&pool->lock);
    return status;
}
