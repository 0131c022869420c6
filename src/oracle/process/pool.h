/* The child processes of one black box, with their pipes and their temporary folder.
 *
 * Each child leads a session of its own, so that ending it ends all that it started. A watchdog
 * process does the same, and removes the folder, should we be killed first. */
#pragma once

#include <inquest/oracle.h>

#include "base/text.h"
#include "oracle/excerpt.h"

#include <poll.h>
#include <sys/types.h>

typedef struct {
    int descriptor;  /* -1 once closed */
    inq_text bytes;  /* read and not yet used, or not yet written */
    size_t consumed; /* bytes that were handed out as lines */
    size_t scanned;  /* bytes that were searched for a line end */
} inq_stream;

/* The next line that has arrived and is not blank. If there is none, drops the earlier ones and
 * returns null. */
const char *inq_stream_next_line(inq_stream *stream, size_t *size);

typedef struct {
    pid_t pid;             /* 0 unless it is running */
    const char *directory; /* optional: where it is to start next, if not in the pool's */
    int wait_status;
    inq_stream input, output, errors;
    int input_reader;        /* our copy of the child's end, which spares us SIGPIPE */
    double output_closed_at; /* 0 while it is open */
    double terminated_at;    /* when it was sent SIGTERM, or 0 */
} inq_child;

typedef struct {
    inq_child *children;
    size_t size;
    const char *directory;
    char *folder; /* made when a question first needs it */
    bool has_folder;
    inq_child watchdog;
    struct pollfd *watched;
    inq_excerpt errors; /* of the child that last wrote on its standard error */

    /* When we last checked which children are running. Deadlines are compared with this and not
     * with the clock, since a child may have finished in time while we were busy elsewhere. */
    double last_checked;
} inq_process_pool;

/* Seconds on a clock that never steps. */
double inq_seconds(void);

/* Does nothing if the pool is open already. It starts zeroed, and must be cleared even if this
 * fails. */
INQ_MUST_CHECK inq_status inq_process_pool_open(inq_process_pool *pool, size_t size,
                                                const char *directory);
INQ_MUST_CHECK inq_status inq_process_pool_make_folder(inq_process_pool *pool);

/* Gives the facts the latest standard error, if there has been any. */
void inq_process_pool_describe(const inq_process_pool *pool, inq_facts *facts);

/* Lets the children end by themselves for up to `timeout` seconds, and then ends them. */
void inq_process_pool_clear(inq_process_pool *pool, double timeout);

/* Without input, the child reads /dev/null. INQ_BOX_BROKE if it cannot start. */
INQ_MUST_CHECK inq_status inq_process_pool_start(inq_process_pool *pool, inq_child *child,
                                                 const char *const *arguments, bool with_input);

/* Waits until something happens, but a fraction of a second at most and not past `deadline`. Moves
 * bytes in and out, and reaps children that have ended. */
INQ_MUST_CHECK inq_status inq_process_pool_wait(inq_process_pool *pool, double deadline);

/* Sends SIGTERM. A second later, inq_process_pool_wait() sends SIGKILL to what remains. */
void inq_child_terminate(inq_child *child);

/* Terminates one child, or all if it is null, and waits for their end. */
void inq_process_pool_end(inq_process_pool *pool, inq_child *child);
