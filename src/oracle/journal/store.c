#include "oracle/journal/store.h"

#include "oracle/journal/open.h"
#include "oracle/journal/row.h"

#include <inttypes.h>

enum {
    APPLICATION_ID = 0x696e7173, /* "inqs" */
    FORMAT_VERSION = 1,
    SYNC_MICROSECONDS = 500000
};

static const char schema[] =
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);"
    "CREATE TABLE items (number INTEGER PRIMARY KEY, line TEXT NOT NULL);"
    "CREATE TABLE answers (number INTEGER PRIMARY KEY, key BLOB NOT NULL, ask TEXT NOT NULL,"
    " attempt INTEGER NOT NULL, size INTEGER NOT NULL, question, answer, seal INTEGER NOT NULL);";

static inq_status keep_integer(void *integer, sqlite3_stmt *row)
{
    *(int64_t *)integer = sqlite3_column_int64(row, 0);
    return INQ_OK;
}

static inq_status load_item(void *self, sqlite3_stmt *row)
{
    inq_journal *journal = self;
    const char *line = (const char *)sqlite3_column_text(row, 1);
    uint32_t number;
    INQ_TRY(inq_names_add(journal->names, line ? line : "", &number));
    if (number != sqlite3_column_int64(row, 0))
        return inq_journal_damaged(journal, "an item is missing");
    journal->stored_names = number + 1;
    return INQ_OK;
}

static inq_status remember(inq_journal *journal, inq_key key, const inq_answer *answer)
{
    uint32_t entry;
    INQ_TRY(INQ_RESIZE(journal->answers, (size_t)inq_table_size(&journal->known) + 1));
    INQ_TRY(inq_table_add(&journal->known, &key, sizeof key, &entry));
    inq_answer_clear(&journal->answers.at[entry]);
    return inq_answer_copy(answer, &journal->answers.at[entry]);
}

static inq_status load_answer(void *journal, sqlite3_stmt *row)
{
    inq_key key;
    INQ_AUTO_CLEAR(inq_answer_clear) inq_answer answer = {0};
    INQ_TRY(inq_row_read_answer(journal, row, &key, &answer));
    return remember(journal, key, &answer);
}

static void drop_answers(inq_journal *journal)
{
    for (size_t i = 0; i < journal->answers.size; i++)
        inq_answer_clear(&journal->answers.at[i]);
    journal->answers.size = 0;
    inq_table_clear(&journal->known);
}

inq_status inq_journal_load(inq_journal *journal)
{
    drop_answers(journal);
    journal->stored_names = 0;
    journal->write_failed = false;
    INQ_TRY(inq_journal_query(journal, "SELECT * FROM items ORDER BY number", load_item, journal));
    INQ_TRY(
        inq_journal_query(journal, "SELECT count(*) FROM answers", keep_integer, &journal->size));
    return inq_journal_query(journal,
                             "SELECT * FROM answers WHERE number > coalesce((SELECT value + 0 FROM"
                             " settings WHERE name = 'check after'), 0) ORDER BY number",
                             load_answer, journal);
}

const inq_answer *inq_journal_find(const inq_journal *journal, inq_key key)
{
    const uint32_t entry = inq_table_find(&journal->known, &key, sizeof key);
    return entry == INQ_NONE ? NULL : &journal->answers.at[entry];
}

inq_status inq_journal_number_items(inq_journal *journal, const inq_items *items,
                                    inq_indices *numbers)
{
    g_autoptr(inq_names) lines = NULL;
    INQ_TRY(inq_items_lines(items, &lines));
    INQ_TRY(INQ_RESIZE(*numbers, inq_names_size(lines)));
    for (uint32_t item = 0; item < numbers->size; item++)
        INQ_TRY(inq_names_add(journal->names, inq_names_at(lines, item), &numbers->at[item]));
    return INQ_OK;
}

inq_status inq_journal_store_items(inq_journal *journal)
{
    for (; journal->stored_names < inq_names_size(journal->names); journal->stored_names++)
        INQ_TRY(inq_journal_execute(journal, "INSERT INTO items VALUES (%u, %Q)",
                                    journal->stored_names,
                                    inq_names_at(journal->names, journal->stored_names)));
    return INQ_OK;
}

inq_status inq_journal_add(inq_journal *journal, const inq_question *question, inq_key key,
                           const inq_answer *answer)
{
    if (journal->write_failed)
        return INQ_IO_FAILED;     /* the message is still that of the failed write */
    journal->write_failed = true; /* until the whole row is written */
    if (sqlite3_get_autocommit(journal->database))
        INQ_TRY(inq_journal_run(journal, journal->begin));
    INQ_TRY(inq_journal_store_items(journal));
    INQ_TRY(inq_row_bind(journal, question, key, answer));
    INQ_TRY(inq_journal_run(journal, journal->insert));
    journal->size++;
    journal->unsynced = true;
    journal->write_failed = false;
    return remember(journal, key, answer);
}

inq_status inq_journal_commit(inq_journal *journal)
{
    if (!sqlite3_get_autocommit(journal->database)) {
        const inq_status status = inq_journal_run(journal, journal->commit);
        journal->write_failed |= status != INQ_OK;
        INQ_TRY(status);
    }
    if (!journal->unsynced || g_get_monotonic_time() < journal->last_sync + SYNC_MICROSECONDS)
        return INQ_OK;
    INQ_TRY(inq_journal_check(journal, sqlite3_wal_checkpoint(journal->database, NULL)));
    journal->unsynced = false;
    journal->last_sync = g_get_monotonic_time();
    return INQ_OK;
}

inq_status inq_journal_end_transaction(inq_journal *journal, inq_status status)
{
    if (status == INQ_OK)
        return inq_journal_commit(journal);
    sqlite3_exec(journal->database, "ROLLBACK", NULL, NULL, NULL);
    return status;
}

/* Only reads, so that another program's database is left untouched. */
static inq_status check_file(inq_journal *journal, bool *is_empty)
{
    int64_t application = 0, version = 0, tables = 0;
    INQ_TRY(inq_journal_query(journal, "PRAGMA application_id", keep_integer, &application));
    INQ_TRY(inq_journal_query(journal, "PRAGMA user_version", keep_integer, &version));
    INQ_TRY(
        inq_journal_query(journal, "SELECT count(*) FROM sqlite_schema", keep_integer, &tables));
    *is_empty = application == 0 && tables == 0;
    if (*is_empty)
        return INQ_OK;
    if (application != APPLICATION_ID)
        return inq_journal_unrecognised(journal);
    if (version != FORMAT_VERSION)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the journal %s has format %" PRId64 ", which needs a newer inquest",
                        journal->path, version);
    int64_t faults = 0;
    INQ_TRY(inq_journal_query(journal,
                              "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'",
                              keep_integer, &faults));
    return faults ? inq_journal_damaged(journal, "its pages do not fit together") : INQ_OK;
}

static inq_status open_file(inq_journal *journal, const char *path, bool create)
{
    INQ_TRY(inq_string_copy(path, &journal->path));
    INQ_TRY(inq_names_new(&journal->names));
    INQ_TRY(inq_journal_connect(journal, create));
    bool is_empty;
    INQ_TRY(check_file(journal, &is_empty));
    if (is_empty && !create)
        return inq_journal_unrecognised(journal);
    if (is_empty)
        INQ_TRY(inq_journal_execute(journal,
                                    "PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                                    APPLICATION_ID, FORMAT_VERSION, schema));
    INQ_TRY(inq_journal_execute(journal, "COMMIT; PRAGMA temp_store = MEMORY"));
    if (!journal->read_only)
        INQ_TRY(
            inq_journal_execute(journal, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"));

    INQ_TRY(inq_journal_prepare(journal, "BEGIN", &journal->begin));
    INQ_TRY(inq_journal_prepare(journal, "COMMIT", &journal->commit));
    INQ_TRY(inq_journal_prepare(journal, "INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                                &journal->insert));
    journal->last_sync = g_get_monotonic_time();
    return inq_journal_load(journal);
}

inq_status inq_journal_open(const char *path, bool create, inq_journal **journal)
{
    INQ_TRY(INQ_NEW(*journal, 1));
    const inq_status status = open_file(*journal, path, create);
    if (status != INQ_OK)
        g_clear_pointer(journal, inq_journal_free);
    return status;
}

void inq_journal_free(inq_journal *journal)
{
    if (!journal)
        return;
    if (journal->end_watch)
        journal->end_watch(journal);
    sqlite3_finalize(journal->begin);
    sqlite3_finalize(journal->commit);
    sqlite3_finalize(journal->insert);
    sqlite3_close(journal->database);
    drop_answers(journal);
    inq_key_maker_clear(&journal->keys);
    inq_names_free(journal->names);
    INQ_FREE(journal->answers.at, journal->used.at, journal->packed.at, journal->deflated.at,
             journal->values.at, journal->path, journal);
}

uint64_t inq_journal_size(const inq_journal *journal)
{
    return journal->size;
}

/* SQLite reuses the numbers of the last rows once they are deleted. A check knows its own answers
 * by their numbers, so its starting point must move down with them. */
inq_status inq_journal_reload(inq_journal *journal)
{
    INQ_TRY(inq_journal_execute(journal, "UPDATE settings SET value = min(value + 0, (SELECT"
                                         " max(number) FROM answers)) WHERE name = 'check after'"));
    return inq_journal_load(journal);
}

inq_status inq_journal_forget(inq_journal *journal, uint64_t number)
{
    /* By key, or an older answer to the same question would take its place. */
    INQ_TRY(inq_journal_execute(journal,
                                "DELETE FROM answers WHERE key = (SELECT key FROM answers WHERE"
                                " %llu IN (0, number) ORDER BY number DESC LIMIT 1)",
                                (unsigned long long)number));
    if (sqlite3_changes(journal->database) == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "the journal %s holds no such answer", journal->path);
    return inq_journal_reload(journal);
}

inq_status inq_journal_undo(inq_journal *journal, bool *undone)
{
    *undone = inq_journal_find(journal, journal->last_used) != NULL;
    if (!*undone)
        return INQ_OK;
    g_autoptr(sqlite3_stmt) removal = NULL;
    INQ_TRY(inq_journal_prepare(journal, "DELETE FROM answers WHERE key = ?", &removal));
    sqlite3_bind_blob(removal, 1, &journal->last_used, sizeof journal->last_used, SQLITE_STATIC);
    INQ_TRY(inq_journal_run(journal, removal));
    return inq_journal_reload(journal);
}
