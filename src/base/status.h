/* Raising a failure and passing it on. */
#pragma once

#include <inquest/base.h>

#define INQ_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum {
    INQ_MESSAGE_SIZE = 4096
};

/* Sets the message and yields `status`. A macro, so that analysers see which status it yields. */
#define INQ_FAIL(status, ...) (inq_message_set(__VA_ARGS__), (inq_status)(status))

/* The same for a failure that an option would remedy. `option` is never released. */
#define INQ_FAIL_OPTION(status, option, ...) \
    (inq_message_set(__VA_ARGS__), inq_message_set_option(option), (inq_status)(status))

void inq_message_set_option(const char *name);

/* A failure that is kept for later, or for another thread. All zeros is none. */
typedef struct {
    inq_status status;
    const char *option;
    char message[INQ_MESSAGE_SIZE];
} inq_saved_failure;

/* Keeps `status` with this thread's message, unless it is INQ_OK or a failure is kept already. */
void inq_failure_save_first(inq_saved_failure *saved, inq_status status);

/* Returns the status, and if it is a failure makes the message this thread's. */
inq_status inq_failure_raise(const inq_saved_failure *saved);

/* Whether a learner that ends so has a result, whole or partial. */
static inline bool inq_has_result(inq_status status)
{
    return status == INQ_OK || status == INQ_BUDGET_SPENT;
}

/* Returns the failure of `call`. */
#define INQ_TRY(call)                    \
    do {                                 \
        const inq_status tried = (call); \
        if (tried != INQ_OK)             \
            return tried;                \
    } while (0)

/* inq_count() as a string, which lasts to the end of the statement. */
#define INQ_COUNTED(count, noun) (inq_count((double)(count), noun).text)

/* The ending of a regular noun, as in "%zu item%s". */
static inline const char *inq_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
