/* Threads that share out numbered tasks. */
#pragma once

#include "base/status.h"

typedef struct inq_pool inq_pool;

/* `thread` is below inq_pool_size(), and no two running tasks share one: it picks scratch space. */
typedef inq_status (*inq_task)(void *context, size_t task, uint32_t thread);

/* The caller counts as one of the threads. There are fewer if the system refuses more. */
INQ_MUST_CHECK inq_status inq_pool_new(uint32_t threads, inq_pool **pool);
void inq_pool_free(inq_pool *pool);
uint32_t inq_pool_size(const inq_pool *pool);

/* Runs tasks 0 to count - 1 and waits for them. After a failure no further task starts, and the
 * caller gets the status and message of the earliest task that failed. Tasks are handed out under
 * a lock, so each should take tens of microseconds at least. */
INQ_MUST_CHECK inq_status inq_pool_run(inq_pool *pool, size_t count, inq_task task, void *context);
