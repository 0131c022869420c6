/* Black boxes outside the process: commands, workers, and people. docs/black-boxes.md describes
 * what each must do. All of them borrow `items`, which may be null for a grammar, and none is
 * re-entrant. */
#ifndef INQUEST_BOX_H
#define INQUEST_BOX_H

#include <inquest/journal.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    INQ_TIMEOUT_STOP, /* the black box broke */
    INQ_TIMEOUT_FAIL, /* a failure; only for questions of yes or no */
    INQ_TIMEOUT_SKIP, /* cannot tell */
} inq_on_timeout;

/* All but `command` may be zero. */
typedef struct {
    const char *const *command; /* ends with null; runs without a shell */
    const char *directory;      /* where it runs */
    bool worker;                /* it speaks the worker protocol, and is started once a job */
    uint32_t jobs;
    double timeout; /* seconds for one question */
    inq_on_timeout on_timeout;
    bool invert; /* swaps pass and failure */

    /* For a command that runs once a question. */
    const char *fail_status; /* the statuses that are failures, as in "1,3-5" */
    const char *fail_on;     /* a regular expression that the output of a failure must match */
    uint32_t field;          /* the column of the output that holds a number, from 1 */
    const char *suffix;      /* ends the name of {file} */
    bool names_only;         /* the items' further fields are not arguments */

    /* Jobs take turns to start as `LAUNCHER program serve`. Each is split into words as a shell
     * would; the list ends with null. */
    const char *const *launchers;
    const char *program; /* "inquest" if null */

    /* The name under which {file} stands, alone in a fresh folder. A command without {file} runs in
     * that folder, and under `invert` gets no further argument, as the scripts of C-Reduce expect.
     */
    const char *file_name;

    /* A question that fails, where most others may be malformed. It is asked before any other.
     * Then a failure with another status is "cannot tell", unless `fail_status` is given. So is a
     * status that would be no answer, and without `timeout` a run that takes ten times as long. */
    const inq_question *baseline;
} inq_process_options;

/* Borrows `options`. Processes start with the first question. None outlives the oracle, nor this
 * process, however it ends. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_process(const inq_process_options *options,
                                                          const inq_items *items,
                                                          inq_oracle **oracle);

/* The shell line that puts one question to a command by hand. */
INQ_API INQ_MUST_CHECK inq_status inq_process_shell_line(const inq_process_options *options,
                                                         const inq_items *items,
                                                         const inq_question *question, char **line);

/* INQ_BAD_INPUT if the command, its shell scripts, its launchers or one of `items` (which may be
 * null) name the file at `path`. Ask this before you overwrite a file. */
INQ_API INQ_MUST_CHECK inq_status inq_process_check_unnamed(const inq_process_options *options,
                                                            const inq_items *items,
                                                            const char *path);

/* A person, who reads questions on the descriptor `output` and types on `input`. A round ends with
 * INQ_TAKEN_BACK if they undo, and with INQ_AWAITING if they leave. `heading` names the answer, as
 * "fails" does; null gives the usual word. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_terminal(int input, int output,
                                                           const inq_items *items,
                                                           const char *heading,
                                                           inq_oracle **oracle);

/* A person with a spreadsheet. The sheet is its own journal. */
typedef struct inq_sheet inq_sheet;

/* Reads the CSV file, if there is one, and settles `run` as inq_journal_begin() does. Borrows
 * `heading`, which may be null. */
INQ_API INQ_MUST_CHECK inq_status inq_sheet_open(const char *path, inq_ask ask, const char *heading,
                                                 inq_run *run, inq_sheet **sheet);

/* Marks a check as finished, so that the next one starts afresh. */
INQ_API INQ_MUST_CHECK inq_status inq_sheet_finish(inq_sheet *sheet);
INQ_API void inq_sheet_free(inq_sheet *sheet);

/* Borrows the sheet. A round that it cannot answer is added to the file, and ends with
 * INQ_AWAITING. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_sheet(inq_sheet *sheet, const inq_items *items,
                                                        inq_oracle **oracle);

/* ---- Being a worker ---- */

/* Called once, for the first question. Makes the oracle, which the server takes over, and lends the
 * names that it goes by. */
typedef inq_status (*inq_opener)(void *context, inq_ask ask, const inq_names **names,
                                 inq_oracle **oracle);

/* Speaks the worker protocol on two descriptors until `input` ends. */
INQ_API INQ_MUST_CHECK inq_status inq_serve(int input, int output, inq_opener open, void *context);

/* The same for a command or worker; any name is then an item, and `items` only supplies fields. If
 * `options` is null they come from the first line of input, as a launcher's do. */
INQ_API INQ_MUST_CHECK inq_status inq_serve_process(int input, int output,
                                                    const inq_process_options *options,
                                                    const inq_items *items);

#ifdef __cplusplus
}
#endif

#endif
