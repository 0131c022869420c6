/* The child processes of one black box, with their pipes and their temporary folder.
 *
 * Each child leads a session of its own, so that ending it ends all that it started. A guardian
 * process does the same, and removes the folder, should we be killed first. */
#ifndef INQ_ORACLE_PROCESS_BROOD_H
#define INQ_ORACLE_PROCESS_BROOD_H

#include "base/text.h"

#include <poll.h>
#include <sys/types.h>

typedef struct {
    int descriptor; /* -1 once closed */
    inq_text bytes; /* read and not yet used, or not yet written */
} inq_stream;

typedef struct {
    pid_t pid; /* 0 unless it is running */
    int wait_status;
    inq_stream input, output, errors;
    int input_reader;    /* our copy of the child's end, which spares us SIGPIPE */
    double silent_since; /* when it closed its output, or 0 */
    double doomed_since; /* when it was told to end, or 0 */
} inq_child;

typedef struct {
    inq_child *children;
    size_t size;
    const char *directory;
    char *folder; /* made when a question first needs it */
    bool has_folder;
    inq_child guardian;
    struct pollfd *watched;

    /* When we last saw who is running. Only this can show a child to be late: by the clock, it may
     * have finished in time while we were busy elsewhere. */
    double last_roll_call;
} inq_brood;

/* Seconds on a clock that never steps. */
double inq_seconds(void);

/* `brood` starts zeroed, and must be cleared even if this fails. */
INQ_MUST_CHECK inq_status inq_brood_init(inq_brood *brood, size_t size, const char *directory);
INQ_MUST_CHECK inq_status inq_brood_make_folder(inq_brood *brood);

/* Lets the children end by themselves for up to `patience` seconds, and then ends them. */
void inq_brood_clear(inq_brood *brood, double patience);

/* Without input, the child reads /dev/null. INQ_BOX_BROKE if it cannot start. */
INQ_MUST_CHECK inq_status inq_brood_start(inq_brood *brood, inq_child *child,
                                          const char *const *arguments, bool with_input);

/* Waits until something happens, but a fraction of a second at most and not past `deadline`. Moves
 * bytes in and out, and reaps children that have ended. */
INQ_MUST_CHECK inq_status inq_brood_wait(inq_brood *brood, double deadline);

/* Sends SIGTERM. A second later, inq_brood_wait() sends SIGKILL to what remains. */
void inq_child_doom(inq_child *child);

/* The same for one child, or all if it is null, and waits for their end. */
void inq_brood_end(inq_brood *brood, inq_child *child);

/* As in "exited with status 2". */
void inq_child_describe_end(const inq_child *child, inq_text *text);

/* Adds the end of what the child wrote on the stream, if anything, under a heading. */
void inq_stream_quote(const inq_stream *stream, const char *heading, inq_text *text);

#endif
