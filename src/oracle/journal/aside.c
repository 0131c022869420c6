#include "oracle/journal/aside.h"

#include "oracle/journal/row.h"
#include "oracle/journal/store.h"

/* Those that leave together share a batch. */
static const char schema[] =
    "CREATE TABLE IF NOT EXISTS set_aside AS SELECT *, 0 AS batch FROM answers WHERE 0";

/* By key, or an older answer to the same question would take the place of one. */
static inq_status set_aside(inq_journal *journal, const inq_key *keys, size_t size)
{
    INQ_TRY(inq_journal_execute(journal, "%s; CREATE TEMP TABLE leaving (key BLOB)", schema));
    g_autoptr(sqlite3_stmt) insert = NULL;
    INQ_TRY(inq_journal_prepare(journal, "INSERT INTO leaving VALUES (?)", &insert));
    for (size_t i = 0; i < size; i++) {
        sqlite3_bind_blob(insert, 1, &keys[i], sizeof *keys, SQLITE_STATIC);
        INQ_TRY(inq_journal_run(journal, insert));
    }
    return inq_journal_execute(
        journal, "INSERT INTO set_aside SELECT *, (SELECT coalesce(max(batch), 0) + 1 FROM"
                 " set_aside) FROM answers WHERE key IN leaving;"
                 "DELETE FROM answers WHERE key IN leaving; DROP TABLE leaving");
}

typedef struct {
    inq_journal *journal;
    const bool *items;
    inq_parsed_question parsed;
    INQ_ARRAY(inq_key) keys;
} answer_search;

static inq_status collect_key(void *self, sqlite3_stmt *row)
{
    answer_search *search = self;
    const inq_question *question = &search->parsed.question;
    INQ_TRY(inq_row_read_question(search->journal, row, &search->parsed));
    bool is_involved = !search->items;
    for (size_t i = 0; !is_involved && i < question->size; i++)
        is_involved = search->items[question->items[i]];
    inq_key key;
    INQ_AUTO_CLEAR(inq_answer_clear) inq_answer answer = {0};
    INQ_TRY(inq_row_read_answer(search->journal, row, &key, &answer));
    return is_involved ? INQ_PUSH(search->keys, key) : INQ_OK;
}

inq_status inq_journal_set_aside_items(inq_journal *journal, const bool *items)
{
    answer_search search = {journal, items};
    inq_status status = inq_journal_query(journal, "SELECT * FROM answers", collect_key, &search);
    if (status == INQ_OK)
        status = set_aside(journal, search.keys.at, search.keys.size);
    inq_parsed_question_clear(&search.parsed);
    inq_free(search.keys.at);
    return status;
}

inq_status inq_journal_set_aside_latest(inq_journal *journal, uint64_t count)
{
    const size_t size = INQ_MIN(count, journal->used.size);
    if (size == 0)
        return INQ_OK;
    const inq_key *keys = journal->used.at + journal->used.size - size;
    INQ_TRY(inq_journal_execute(journal, "BEGIN"));
    INQ_TRY(inq_journal_end_transaction(journal, set_aside(journal, keys, size)));
    return inq_journal_reload(journal);
}

/* An unfinished check starts anew, since it would take the restored answers for its own. */
static inq_status restore_batch(inq_journal *journal)
{
    return inq_journal_execute(
        journal,
        "%s; INSERT INTO answers SELECT NULL, key, ask, attempt, size, question, answer, seal FROM"
        " set_aside WHERE batch = (SELECT max(batch) FROM set_aside) AND key NOT IN (SELECT key"
        " FROM answers) ORDER BY number;"
        "DELETE FROM set_aside WHERE batch = (SELECT max(batch) FROM set_aside);"
        "REPLACE INTO settings VALUES ('checking', 0)",
        schema);
}

inq_status inq_journal_restore(inq_journal *journal, uint64_t *restored)
{
    const uint64_t before = journal->size;
    *restored = 0;
    INQ_TRY(inq_journal_execute(journal, "BEGIN"));
    INQ_TRY(inq_journal_end_transaction(journal, restore_batch(journal)));
    INQ_TRY(inq_journal_load(journal));
    *restored = journal->size - before;
    return INQ_OK;
}
