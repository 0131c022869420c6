#include "oracle/journal/database.h"

#include <stdarg.h>
#include <string.h>

inq_status inq_journal_damaged(const inq_journal *journal, const char *how)
{
    return INQ_FAIL(INQ_BAD_INPUT,
                    "the journal %s is damaged (%s); restore a copy, or start another journal",
                    journal->path, how);
}

inq_status inq_journal_unrecognised(const inq_journal *journal)
{
    return INQ_FAIL(INQ_BAD_INPUT, "%s is not a journal, or is damaged; it was left as it is",
                    journal->path);
}

inq_status inq_journal_check(const inq_journal *journal, int code)
{
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return INQ_OK;
    case SQLITE_NOMEM:
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory, using the journal %s", journal->path);
    case SQLITE_BUSY:
        return INQ_FAIL(INQ_BAD_INPUT, "the journal %s is in use by another run", journal->path);
    case SQLITE_NOTADB:
        return inq_journal_unrecognised(journal);
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:
        return inq_journal_damaged(journal, sqlite3_errmsg(journal->database));
    case SQLITE_READONLY:
        return INQ_FAIL(INQ_IO_FAILED,
                        "cannot write the journal %s: it or its folder is read-only; use a copy",
                        journal->path);
    case SQLITE_CANTOPEN:
        return INQ_FAIL(INQ_IO_FAILED, "cannot open the journal %s: %s", journal->path,
                        g_strerror(sqlite3_system_errno(journal->database)));
    default:
        return INQ_FAIL(INQ_IO_FAILED, "cannot write the journal %s: %s", journal->path,
                        sqlite3_errstr(code));
    }
}

inq_status inq_journal_prepare(inq_journal *journal, const char *sql, sqlite3_stmt **statement)
{
    return inq_journal_check(journal,
                             sqlite3_prepare_v2(journal->database, sql, -1, statement, NULL));
}

inq_status inq_journal_run(inq_journal *journal, sqlite3_stmt *statement)
{
    const inq_status status = inq_journal_check(journal, sqlite3_step(statement));
    sqlite3_reset(statement);
    return status;
}

inq_status inq_journal_query(inq_journal *journal, const char *query, inq_row_visitor visit,
                             void *context)
{
    g_autoptr(sqlite3_stmt) row = NULL;
    INQ_TRY(inq_journal_prepare(journal, query, &row));
    int code;
    while ((code = sqlite3_step(row)) == SQLITE_ROW)
        INQ_TRY(visit(context, row));
    return inq_journal_check(journal, code);
}

inq_status inq_journal_execute(inq_journal *journal, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    const int code = sql ? sqlite3_exec(journal->database, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    sqlite3_free(sql);
    return inq_journal_check(journal, code);
}

static inq_status keep_string(void *string, sqlite3_stmt *row)
{
    const char *text = (const char *)sqlite3_column_text(row, 0);
    return text && !*(char **)string ? inq_string_copy(text, string) : INQ_OK;
}

inq_status inq_journal_setting(inq_journal *journal, const char *name, char **value)
{
    char query[128];
    sqlite3_snprintf(sizeof query, query, "SELECT value FROM settings WHERE name = %Q", name);
    *value = NULL;
    return inq_journal_query(journal, query, keep_string, value);
}

inq_status inq_journal_read_number(inq_journal *journal, const char *name, uint64_t *number)
{
    INQ_AUTO char *value = NULL;
    INQ_TRY(inq_journal_setting(journal, name, &value));
    if (value)
        *number = g_ascii_strtoull(value, NULL, 10);
    return INQ_OK;
}

inq_status inq_journal_claim(inq_journal *journal, const char *box, bool trust)
{
    INQ_AUTO char *known = NULL;
    INQ_TRY(inq_journal_setting(journal, "box", &known));
    if (known && journal->size && !trust && strcmp(known, box) != 0)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "trust_journal",
                               "the journal %s holds the answers of another black box; use "
                               "another journal, or trust this one if both answer alike\n"
                               "  it knows: %.1500s\n  this is:  %.1500s",
                               journal->path, known, box);
    return inq_journal_execute(journal, "REPLACE INTO settings VALUES ('box', %Q)", box);
}
