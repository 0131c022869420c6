/* The inside of a journal, and SQL on its file, which docs/formats.md describes. */
#pragma once

#include <inquest/journal.h>

#include "base/table.h"
#include "base/text.h"
#include "oracle/key.h"

#include <glib.h>
#include <sqlite3.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

typedef INQ_ARRAY(uint8_t) inq_bytes;

typedef struct inq_file_watch inq_file_watch;

struct inq_journal {
    char *path;
    sqlite3 *database;
    sqlite3_stmt *begin, *commit, *insert;
    gint64 last_sync;
    bool unsynced;
    bool read_only;
    bool write_failed; /* then the file may lack names that new rows would refer to */

    inq_names *names;              /* items' lines, by their numbers in the file */
    uint32_t stored_names;         /* how many of them the file holds */
    inq_key_maker keys;            /* of questions about those lines */
    inq_table known;               /* the keys that may be reused */
    INQ_ARRAY(inq_answer) answers; /* by number in `known` */
    uint64_t size;                 /* rows in the file */
    inq_key last_used;             /* the answer that an undo takes back */
    INQ_ARRAY(inq_key) used;       /* all that the learner has got, in the order of its questions */

    bool trusted; /* its answers hold, whatever has changed */
    bool files_checked;
    inq_file_watch *watch;                   /* the files as this run last saw them */
    void (*end_watch)(inq_journal *journal); /* called before the file is closed */

    /* Scratch space for a row. */
    inq_bytes packed, deflated;
    inq_text values;
};

/* The status, and message, for one of SQLite's codes. */
INQ_MUST_CHECK inq_status inq_journal_check(const inq_journal *journal, int code);
inq_status inq_journal_damaged(const inq_journal *journal, const char *how);
inq_status inq_journal_unrecognised(const inq_journal *journal);

INQ_MUST_CHECK inq_status inq_journal_prepare(inq_journal *journal, const char *sql,
                                              sqlite3_stmt **statement);

/* Runs a statement that gives no rows, and resets it. */
INQ_MUST_CHECK inq_status inq_journal_run(inq_journal *journal, sqlite3_stmt *statement);

/* Calls `visit` on each row of a query. */
typedef inq_status (*inq_row_visitor)(void *context, sqlite3_stmt *row);
INQ_MUST_CHECK inq_status inq_journal_query(inq_journal *journal, const char *query,
                                            inq_row_visitor visit, void *context);

/* Runs SQL made by sqlite3_mprintf's rules. */
INQ_MUST_CHECK inq_status inq_journal_execute(inq_journal *journal, const char *format, ...);

/* A setting of the run, or null. */
INQ_MUST_CHECK inq_status inq_journal_setting(inq_journal *journal, const char *name, char **value);

/* Leaves *number alone if there is no such setting. */
INQ_MUST_CHECK inq_status inq_journal_read_number(inq_journal *journal, const char *name,
                                                  uint64_t *number);

/* Stores the black box, or refuses it if the journal's answers are another's. */
INQ_MUST_CHECK inq_status inq_journal_claim(inq_journal *journal, const char *box, bool trust);
