/* The inside of a journal. docs/formats.md describes the file. */
#ifndef INQ_ORACLE_JOURNAL_JOURNAL_H
#define INQ_ORACLE_JOURNAL_JOURNAL_H

#include <inquest/journal.h>

#include "base/table.h"
#include "oracle/protocol.h"

#include <glib.h>
#include <sqlite3.h>

typedef INQ_ARRAY(uint8_t) inq_bytes;

struct inq_journal {
    char *path;
    sqlite3 *database;
    sqlite3_stmt *begin, *commit, *insert;
    gint64 last_sync;
    bool unsynced;
    bool unsound; /* a write failed, so the file may lack names that new rows would refer to */

    inq_names *names;      /* items' lines, by their numbers in the file */
    uint32_t stored_names; /* how many of them the file holds */
    inq_key_maker keys;    /* knows the same lines */
    inq_table known;       /* the keys that may be reused */
    INQ_ARRAY(inq_answer) answers;
    uint64_t size;
    inq_key last_used;
    inq_bytes packed, deflated;
};

/* The status, and message, for one of SQLite's codes. */
INQ_MUST_CHECK inq_status inq_journal_check(const inq_journal *journal, int code);
inq_status inq_journal_damaged(const inq_journal *journal, const char *how);

/* Calls `visit` on each row of a query. */
typedef inq_status (*inq_row_visitor)(void *context, sqlite3_stmt *row);
INQ_MUST_CHECK inq_status inq_journal_query(inq_journal *journal, const char *query,
                                            inq_row_visitor visit, void *context);

/* Runs SQL made by sqlite3_mprintf's rules. */
INQ_MUST_CHECK inq_status inq_journal_execute(inq_journal *journal, const char *format, ...);

/* A setting of the run, or null. */
INQ_MUST_CHECK inq_status inq_journal_setting(inq_journal *journal, const char *name, char **value);

/* Stores the black box, or refuses it if the journal's answers are another's. */
INQ_MUST_CHECK inq_status inq_journal_claim(inq_journal *journal, const char *box, bool trust);

/* Reads the names and the answers that may be reused, afresh. */
INQ_MUST_CHECK inq_status inq_journal_load(inq_journal *journal);

/* An item's number in the journal, from its line. An inq_name_resolver. */
INQ_MUST_CHECK inq_status inq_journal_resolve(void *journal, const char *line, uint32_t *number);

const inq_answer *inq_journal_find(const inq_journal *journal, inq_key key);

/* Adds to the open transaction, or begins one. The question's items are the journal's numbers. */
INQ_MUST_CHECK inq_status inq_journal_add(inq_journal *journal, const inq_question *question,
                                          inq_key key, const inq_answer *answer);

/* Commits, which survives a kill, and now and then syncs, which survives a power cut. */
INQ_MUST_CHECK inq_status inq_journal_commit(inq_journal *journal);

/* Commits the open transaction if `status` is INQ_OK, and undoes it otherwise. */
INQ_MUST_CHECK inq_status inq_journal_conclude(inq_journal *journal, inq_status status);

/* Columns of the table of answers, and reading them from `SELECT *`. What is read borrows from the
 * row. */
enum {
    INQ_COLUMN_NUMBER,
    INQ_COLUMN_KEY,
    INQ_COLUMN_ASK,
    INQ_COLUMN_ATTEMPT,
    INQ_COLUMN_SIZE,
    INQ_COLUMN_QUESTION,
    INQ_COLUMN_ANSWER,
    INQ_COLUMN_SEAL,
};
INQ_MUST_CHECK inq_status inq_row_bind(inq_journal *journal, const inq_question *question,
                                       inq_key key, const inq_answer *answer);
INQ_MUST_CHECK inq_status inq_row_read_answer(const inq_journal *journal, sqlite3_stmt *row,
                                              inq_key *key, inq_answer *answer);
INQ_MUST_CHECK inq_status inq_row_read_question(inq_journal *journal, sqlite3_stmt *row,
                                                inq_parsed_question *parsed);

#endif
