/* An SQLite database, so that a run reads and writes only the sketches that concern it, and two
 * runs can share a file. */
#include "tree/genomes/store.h"

#include "base/memory.h"
#include "io/file.h"

#include <glib.h>
#include <inttypes.h>
#include <sqlite3.h>
#include <unistd.h>

enum {
    APPLICATION = 0x696e7173, /* "inqs" */
    VERSION = 1,
    PATIENCE = 60000 /* milliseconds to wait for another run */
};

static const char schema[] =
    "PRAGMA application_id = %d; PRAGMA user_version = %d;"
    "CREATE TABLE settings (kmer INTEGER NOT NULL); INSERT INTO settings VALUES (%u);"
    "CREATE TABLE sketches (name TEXT PRIMARY KEY NOT NULL, path TEXT NOT NULL, stamp INTEGER,"
    " kmers INTEGER, digest INTEGER, tags BLOB)";

struct inq_store {
    const char *path;
    uint32_t k;
    bool is_read_only;
    bool has_tables;
    sqlite3 *database; /* null while there is no file */
    sqlite3_stmt *select, *replace;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

void inq_stored_clear(inq_stored *stored)
{
    INQ_FREE(stored->path, stored->sketch.tags);
    *stored = (inq_stored){0};
}

static inq_status refuse_other_file(const inq_store *store)
{
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "sketches",
                           "%s holds something other than inquest's sketches; name a new file",
                           store->path);
}

static inq_status check(const inq_store *store, int code)
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return INQ_OK;
    if (code == SQLITE_NOTADB)
        return refuse_other_file(store);
    if (code == SQLITE_CORRUPT)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the sketches in %s are cut off or damaged; copy the file again, or "
                        "remove it to sketch the genomes afresh",
                        store->path);
    return INQ_FAIL(code == SQLITE_NOMEM ? INQ_NO_MEMORY : INQ_IO_FAILED,
                    "cannot use the sketches in %s: %s", store->path,
                    sqlite3_errmsg(store->database));
}

static inq_status execute(const inq_store *store, const char *sql)
{
    return check(store, sqlite3_exec(store->database, sql, NULL, NULL, NULL));
}

static inq_status prepare(const inq_store *store, const char *sql, sqlite3_stmt **statement)
{
    return check(store, sqlite3_prepare_v2(store->database, sql, -1, statement, NULL));
}

static inq_status read_number(const inq_store *store, const char *sql, int *number)
{
    g_autoptr(sqlite3_stmt) statement = NULL;
    INQ_TRY(prepare(store, sql, &statement));
    INQ_TRY(check(store, sqlite3_step(statement)));
    *number = sqlite3_column_int(statement, 0);
    return INQ_OK;
}

static inq_status connect_to_file(inq_store *store)
{
    g_autofree char *escaped = g_uri_escape_string(store->path, NULL, FALSE);
    const char *parameters = store->is_read_only                 ? "immutable=1"
                             : inq_file_lacks_locks(store->path) ? "vfs=unix-dotfile"
                                                                 : "";
    g_autofree char *uri =
        g_strdup_printf("file:%s%s?%s", *store->path == '/' ? "" : "./", escaped, parameters);
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI;
    INQ_TRY(check(store, sqlite3_open_v2(uri, &store->database, flags, NULL)));
    return check(store, sqlite3_busy_timeout(store->database, PATIENCE));
}

static inq_status read_settings(inq_store *store)
{
    int tables, application, version, k;
    INQ_TRY(read_number(store, "SELECT count(*) FROM sqlite_master", &tables));
    store->has_tables = tables > 0;
    if (!store->has_tables)
        return INQ_OK;
    INQ_TRY(read_number(store, "PRAGMA application_id", &application));
    if (application != APPLICATION)
        return refuse_other_file(store);
    INQ_TRY(read_number(store, "PRAGMA user_version", &version));
    if (version != VERSION)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the sketches in %s have format %d, and this inquest reads format %d; use "
                        "the inquest that made them, or name a new file",
                        store->path, version, VERSION);
    INQ_TRY(read_number(store, "SELECT kmer FROM settings", &k));
    if (k < INQ_SHORTEST_KMER || k > INQ_LONGEST_KMER)
        return check(store, SQLITE_CORRUPT);
    if (store->k && store->k != (uint32_t)k)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "kmer",
                               "the sketches in %s are of k-mers of %d bases, not %" PRIu32
                               "; keep to that length, or name a new file",
                               store->path, k, store->k);
    store->k = (uint32_t)k;
    return INQ_OK;
}

inq_status inq_store_open(const char *path, uint32_t *k, inq_store **store)
{
    INQ_TRY(INQ_NEW(*store, 1));
    inq_store *s = *store;
    *s = (inq_store){.path = path, .k = *k};
    if (access(path, F_OK) == 0) {
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return refuse_other_file(s);
        s->is_read_only = inq_file_check_writable(path) != INQ_OK;
        INQ_TRY(connect_to_file(s));
        INQ_TRY(read_settings(s));
    } else {
        INQ_TRY(inq_file_check_writable(path));
    }
    *k = s->k = s->k ? s->k : INQ_DEFAULT_KMER;
    return INQ_OK;
}

void inq_store_close(inq_store *store)
{
    if (!store)
        return;
    sqlite3_finalize(store->select);
    sqlite3_finalize(store->replace);
    sqlite3_close(store->database);
    inq_free(store);
}

bool inq_store_is_read_only(const inq_store *store)
{
    return store->is_read_only;
}

static const char *text_at(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

inq_status inq_store_list(inq_store *store, inq_names *names)
{
    if (!store->has_tables)
        return INQ_OK;
    g_autoptr(sqlite3_stmt) rows = NULL;
    INQ_TRY(prepare(store, "SELECT name FROM sketches ORDER BY name", &rows));
    int code;
    for (uint32_t index; (code = sqlite3_step(rows)) == SQLITE_ROW;)
        INQ_TRY(inq_names_add(names, text_at(rows, 0), &index));
    return check(store, code);
}

static inq_status read_row(sqlite3_stmt *row, inq_stored *stored)
{
    inq_sketch *sketch = &stored->sketch;
    INQ_TRY(inq_string_copy(text_at(row, 0), &stored->path));
    stored->stamp = (uint64_t)sqlite3_column_int64(row, 1);
    sketch->kmers = (uint64_t)sqlite3_column_int64(row, 2);
    const void *tags = sqlite3_column_blob(row, 4);
    sketch->bins = (uint32_t)sqlite3_column_bytes(row, 4) / sizeof *sketch->tags;
    if (!sketch->kmers || (sketch->bins != INQ_FEW_BINS && sketch->bins != INQ_MANY_BINS))
        return INQ_OK;
    INQ_TRY(inq_clone(&sketch->tags, tags, sketch->bins, sizeof *sketch->tags));
    if (inq_sketch_digest(sketch) != (uint64_t)sqlite3_column_int64(row, 3))
        g_clear_pointer(&sketch->tags, inq_free);
    return INQ_OK;
}

inq_status inq_store_get(inq_store *store, const char *name, inq_stored *stored)
{
    if (!store->has_tables)
        return INQ_OK;
    if (!store->select)
        INQ_TRY(prepare(store,
                        "SELECT path, stamp, kmers, digest, tags FROM sketches WHERE name = ?",
                        &store->select));
    sqlite3_bind_text(store->select, 1, name, -1, SQLITE_STATIC);
    const int code = sqlite3_step(store->select);
    const inq_status status =
        code == SQLITE_ROW ? read_row(store->select, stored) : check(store, code);
    sqlite3_reset(store->select);
    return status;
}

/* Another run may have made the file since it was opened, so its settings are read again. */
static inq_status begin_writing(inq_store *store)
{
    if (!store->database)
        INQ_TRY(connect_to_file(store));
    INQ_TRY(execute(store, "BEGIN IMMEDIATE"));
    INQ_TRY(read_settings(store));
    if (!store->has_tables) {
        g_autofree char *sql = g_strdup_printf(schema, APPLICATION, VERSION, store->k);
        INQ_TRY(execute(store, sql));
    }
    return prepare(store, "REPLACE INTO sketches VALUES (?, ?, ?, ?, ?, ?)", &store->replace);
}

inq_status inq_store_put(inq_store *store, const char *name, const inq_stored *stored)
{
    if (!store->replace)
        INQ_TRY(begin_writing(store));
    const inq_sketch *sketch = &stored->sketch;
    sqlite3_stmt *row = store->replace;
    sqlite3_bind_text(row, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_text(row, 2, stored->path, -1, SQLITE_STATIC);
    sqlite3_bind_int64(row, 3, (sqlite3_int64)stored->stamp);
    sqlite3_bind_int64(row, 4, (sqlite3_int64)sketch->kmers);
    sqlite3_bind_int64(row, 5, (sqlite3_int64)inq_sketch_digest(sketch));
    sqlite3_bind_blob64(row, 6, sketch->tags, sketch->bins * sizeof *sketch->tags, SQLITE_STATIC);
    const inq_status status = check(store, sqlite3_step(row));
    sqlite3_reset(row);
    return status;
}

inq_status inq_store_commit(inq_store *store)
{
    return store->replace ? execute(store, "COMMIT") : INQ_OK;
}
