/* A file belongs to an item or to the black box. The table `files` has its digest, and the stamp
 * that spares reading it again. When the digest changes, its owner's answers are set aside, so the
 * table `answers` is always about the contents that `files` records. */
#include "oracle/journal/files.h"

#include "oracle/journal/aside.h"
#include "oracle/journal/store.h"
#include "oracle/journal/walk.h"
#include "oracle/oracle.h"

#include <string.h>

enum {
    LOOKS_PER_ANSWER = 1024 /* the most that watching the files may cost */
};

typedef enum {
    NAMED,   /* by a word, so that its loss stops a run */
    COVERED, /* by a folder or a wildcard */
    WRITTEN, /* by the black box, so that only a change between runs counts */
} file_role;

static const char schema[] =
    "CREATE TABLE IF NOT EXISTS files (item INTEGER, path TEXT, stamp INTEGER, digest INTEGER,"
    " role INTEGER, PRIMARY KEY (item, path)) WITHOUT ROWID";

typedef struct {
    bool is_known;
    uint64_t stamp, digest;
    file_role role;
} file_record;

typedef struct {
    uint64_t stamp, digest;
    bool was_touched, is_written;
    bool is_present; /* at some look since the run began */
} sighting;

struct inq_file_watch {
    inq_file_scope scope;
    GHashTable *sightings; /* by owner and path */
    sqlite3_stmt *replace;
    inq_walk_summary walk; /* the latest */
    uint64_t arrivals;     /* of this run's new answers */
    bool is_ending;

    inq_table stamps; /* of the files read so far, since many items may name one */
    INQ_ARRAY(uint64_t) digests;
};

static char *key_of(int64_t owner, const char *path)
{
    return g_strdup_printf("%lld %s", (long long)owner, path);
}

static sighting *add_sighting(inq_file_watch *watch, const inq_found_file *file, bool is_written)
{
    sighting *seen = g_new(sighting, 1);
    *seen = (sighting){file->stamp.hash, .is_written = is_written};
    g_hash_table_insert(watch->sightings, key_of(file->owner, file->path), seen);
    return seen;
}

static sighting *find_sighting(const inq_file_watch *watch, int64_t owner, const char *path)
{
    g_autofree char *key = key_of(owner, path);
    return g_hash_table_lookup(watch->sightings, key);
}

static inq_status read_digest(inq_file_watch *watch, const inq_found_file *file, uint64_t *digest)
{
    const uint64_t stamp = file->stamp.hash;
    uint32_t entry;
    INQ_TRY(inq_table_add(&watch->stamps, &stamp, sizeof stamp, &entry));
    if (entry == watch->digests.size)
        INQ_TRY(INQ_PUSH(watch->digests,
                         file->is_listing ? stamp : inq_digest_of(file->located, &file->status)));
    *digest = watch->digests.at[entry];
    return INQ_OK;
}

static file_record record_of(const inq_found_file *file, uint64_t digest)
{
    const bool is_covered = file->origin == INQ_PATH_MATCH || file->origin == INQ_PATH_MEMBER;
    return (file_record){true, file->stamp.is_recent ? 0 : file->stamp.hash, digest,
                         is_covered ? COVERED : NAMED};
}

static inq_status write_record(inq_journal *journal, int64_t owner, const char *path,
                               file_record record)
{
    sqlite3_stmt *replace = journal->watch->replace;
    sqlite3_bind_int64(replace, 1, owner);
    sqlite3_bind_text(replace, 2, path, -1, SQLITE_STATIC);
    sqlite3_bind_int64(replace, 3, (sqlite3_int64)record.stamp);
    sqlite3_bind_int64(replace, 4, (sqlite3_int64)record.digest);
    sqlite3_bind_int(replace, 5, (int)record.role);
    return inq_journal_run(journal, replace);
}

/* Its contents are recorded only when the black box has stopped writing. */
static inq_status mark_written(inq_journal *journal, const inq_found_file *file)
{
    add_sighting(journal->watch, file, true);
    file_record record = {0};
    if (journal->watch->is_ending) {
        INQ_TRY(read_digest(journal->watch, file, &record.digest));
        record = record_of(file, record.digest);
    }
    record.role = WRITTEN;
    return write_record(journal, file->owner, file->path, record);
}

/* ---- While a run asks ---- */

static bool is_first_answer(const inq_file_watch *watch)
{
    return watch->arrivals == 1 && !watch->is_ending;
}

/* A file is the black box's output if it appears, changes with the first answer, or is written
 * again and again. One later change may be a person's edit, which the next run must notice. A file
 * that is only touched, as to make `make` work, remains an input. */
static inq_status notice_write(void *self, const inq_found_file *file)
{
    inq_journal *journal = self;
    inq_file_watch *watch = journal->watch;
    sighting *seen = find_sighting(watch, file->owner, file->path);
    if (!seen || (seen->is_written && watch->is_ending))
        return mark_written(journal, file);
    seen->is_present = true;
    const sighting before = *seen;
    seen->stamp = file->stamp.hash;
    if (seen->is_written || seen->stamp == before.stamp)
        return INQ_OK;
    seen->was_touched = true;
    INQ_TRY(read_digest(watch, file, &seen->digest));
    const bool is_output =
        seen->digest != before.digest && (before.was_touched || is_first_answer(watch));
    return is_output ? mark_written(journal, file) : INQ_OK;
}

/* What has gone with the first answer is the black box's too, as after `rm -f a.out`. */
static inq_status notice_removals(inq_journal *journal)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, journal->watch->sightings);
    for (gpointer key, value; g_hash_table_iter_next(&each, &key, &value);) {
        sighting *seen = value;
        if (seen->is_present || seen->is_written)
            continue;
        seen->is_written = true;
        char *path;
        const int64_t owner = g_ascii_strtoll(key, &path, 10);
        INQ_TRY(write_record(journal, owner, path + 1, (file_record){.role = WRITTEN}));
    }
    return INQ_OK;
}

/* A savepoint serves whether or not a transaction is open. */
static inq_status notice_writes(inq_journal *journal)
{
    inq_file_watch *watch = journal->watch;
    watch->scope.lines = journal->names; /* a reload makes them anew */
    INQ_TRY(inq_journal_execute(journal, "SAVEPOINT writes"));
    INQ_TRY(inq_walk_files(&watch->scope, notice_write, journal, &watch->walk));
    if (is_first_answer(watch))
        INQ_TRY(notice_removals(journal));
    if (watch->is_ending)
        INQ_TRY(inq_journal_execute(journal, "DELETE FROM settings WHERE name = 'watching'"));
    return inq_journal_execute(journal, "RELEASE writes");
}

inq_status inq_journal_notice_writes(inq_journal *journal)
{
    const uint64_t arrivals = ++journal->watch->arrivals;
    const bool is_power_of_two = (arrivals & (arrivals - 1)) == 0;
    const bool is_due =
        is_power_of_two && arrivals * LOOKS_PER_ANSWER >= journal->watch->walk.looks;
    return is_due ? notice_writes(journal) : INQ_OK;
}

static void free_watch(inq_journal *journal)
{
    inq_file_watch *watch = g_steal_pointer(&journal->watch);
    if (!watch)
        return;
    g_strfreev(watch->scope.paths);
    g_free(watch->scope.directory);
    g_hash_table_unref(watch->sightings);
    sqlite3_finalize(watch->replace);
    inq_table_clear(&watch->stamps);
    INQ_FREE(watch->scope.items.at, watch->digests.at, watch);
}

/* A failure here only has the next run ask some questions again. */
static void end_watch(inq_journal *journal)
{
    if (journal->watch && journal->files_checked && !journal->write_failed) {
        journal->watch->is_ending = true;
        (void)notice_writes(journal);
    }
    free_watch(journal);
}

inq_status inq_journal_expect_repair(inq_journal *journal)
{
    return inq_journal_execute(journal, "REPLACE INTO settings VALUES ('broke', 1)");
}

/* ---- When a run starts ---- */

typedef struct {
    inq_journal *journal;
    const inq_plan *plan;
    inq_file_changes *changes;
    sqlite3_stmt *select;

    bool is_first;          /* no files have been recorded yet */
    bool was_killed;        /* the last run had no time to notice its last writes */
    uint64_t checked_items; /* those with lower numbers have had their files recorded */
    bool broke;             /* the last run ended so, and a change may be the repair */
    bool takes_box_as_it_is;
    bool box_changed, *item_changed;
    bool *item_takes_part;
} file_check;

static inq_status read_record(file_check *check, int64_t owner, const char *path,
                              file_record *record)
{
    sqlite3_bind_int64(check->select, 1, owner);
    sqlite3_bind_text(check->select, 2, path, -1, SQLITE_STATIC);
    const int code = sqlite3_step(check->select);
    *record = (file_record){code == SQLITE_ROW, (uint64_t)sqlite3_column_int64(check->select, 0),
                            (uint64_t)sqlite3_column_int64(check->select, 1),
                            (file_role)sqlite3_column_int(check->select, 2)};
    sqlite3_reset(check->select);
    return inq_journal_check(check->journal, code);
}

static void note_change(file_check *check, int64_t owner, const char *path)
{
    inq_file_changes *changes = check->changes;
    if (changes->count == 0)
        g_strlcpy(changes->first, path, sizeof changes->first);
    changes->count += changes->count == 0 || strcmp(changes->first, path) != 0;
    *(owner == INQ_OWNER_BOX ? &check->box_changed : &check->item_changed[owner]) = true;
}

static void note_excused(file_check *check, const char *path)
{
    if (!*check->changes->excused)
        g_strlcpy(check->changes->excused, path, sizeof check->changes->excused);
}

static inq_status check_file(void *self, const inq_found_file *file)
{
    file_check *check = self;
    inq_journal *journal = check->journal;
    file_record old;
    INQ_TRY(read_record(check, file->owner, file->path, &old));
    const bool is_new =
        !old.is_known && !check->is_first && file->owner < (int64_t)check->checked_items;
    sighting *seen = add_sighting(journal->watch, file, false);
    seen->digest = old.digest;
    if (seen->stamp != old.stamp) {
        INQ_TRY(inq_plan_report(check->plan, -1));
        INQ_TRY(read_digest(journal->watch, file, &seen->digest));
    }
    const bool differs = is_new || (old.is_known && old.digest != seen->digest);

    /* A script may make files of its own from an item's, such as a sketch of a genome. */
    const bool may_be_made = file->origin == INQ_PATH_FILLED || file->origin == INQ_PATH_MEMBER;
    const bool is_written = old.role == WRITTEN || (is_new && check->was_killed && may_be_made);
    if (is_written && journal->size) {
        if (is_new)
            note_excused(check, file->path);
        else if (differs && old.digest && seen->digest)
            note_change(check, file->owner, file->path);
        return mark_written(journal, file);
    }
    if (differs)
        note_change(check, file->owner, file->path);
    const file_record now = record_of(file, seen->digest);
    const bool is_recorded = seen->stamp == old.stamp && now.role == old.role;
    return is_recorded ? INQ_OK : write_record(journal, file->owner, file->path, now);
}

/* A named file that has gone more often means another working directory than a change, so its
 * answers are not set aside. */
static inq_status check_presence(void *self, sqlite3_stmt *row)
{
    file_check *check = self;
    inq_journal *journal = check->journal;
    const int64_t owner = sqlite3_column_int64(row, 0);
    const char *path = (const char *)sqlite3_column_text(row, 1);
    const bool is_box = owner == INQ_OWNER_BOX;
    const bool takes_part = is_box || ((uint64_t)owner < inq_names_size(journal->names) &&
                                       check->item_takes_part[owner]);
    if (!takes_part || !path || find_sighting(journal->watch, owner, path))
        return INQ_OK;
    g_autofree char *located = inq_path_locate(path, journal->watch->scope.directory);
    if (g_file_test(located, G_FILE_TEST_EXISTS))
        return INQ_OK;
    const bool is_excused = is_box ? check->takes_box_as_it_is || check->box_changed
                                   : journal->trusted || !journal->size;
    if (sqlite3_column_int(row, 2) != NAMED)
        note_change(check, owner, path);
    else if (!is_excused)
        return INQ_FAIL_OPTION(
            INQ_BAD_INPUT, "trust_journal",
            "the journal %s holds answers about %.1000s, which is missing; put it "
            "back, use another journal, or trust this one",
            journal->path, path);
    return inq_journal_execute(journal, "DELETE FROM files WHERE item = %lld AND path = %Q",
                               (long long)owner, path);
}

/* The black box's data in memory counts as a file without a path. */
static inq_status check_data(file_check *check, uint64_t digest)
{
    file_record old;
    INQ_TRY(read_record(check, INQ_OWNER_BOX, "", &old));
    if (old.is_known && old.digest != digest)
        note_change(check, INQ_OWNER_BOX, "");
    return write_record(check->journal, INQ_OWNER_BOX, "", (file_record){.digest = digest});
}

static inq_status begin_watch(inq_journal *journal, const inq_box_inputs *box,
                              const inq_items *items)
{
    free_watch(journal);
    INQ_TRY(INQ_NEW(journal->watch, 1));
    journal->end_watch = end_watch;
    inq_file_watch *watch = journal->watch;
    watch->sightings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    watch->scope =
        (inq_file_scope){g_strdupv((char **)box->files), g_strdup(box->directory), journal->names};
    stat(journal->path, &watch->scope.journal);
    INQ_TRY(inq_journal_number_items(journal, items, &watch->scope.items));
    INQ_TRY(inq_journal_store_items(journal));
    INQ_TRY(inq_journal_execute(journal, schema));
    return inq_journal_prepare(journal, "REPLACE INTO files VALUES (?, ?, ?, ?, ?)",
                               &watch->replace);
}

static inq_status begin_check(file_check *check)
{
    inq_journal *journal = check->journal;
    uint64_t broke = false, watching = false;
    check->checked_items = UINT64_MAX;
    INQ_TRY(inq_journal_read_number(journal, "checked items", &check->checked_items));
    INQ_TRY(inq_journal_read_number(journal, "broke", &broke));
    INQ_TRY(inq_journal_read_number(journal, "watching", &watching));
    check->is_first = check->checked_items == UINT64_MAX;
    check->was_killed = watching;
    check->broke = broke;
    check->takes_box_as_it_is = check->is_first || journal->trusted || !journal->size;

    INQ_TRY(INQ_NEW(check->item_changed, inq_names_size(journal->names)));
    INQ_TRY(INQ_NEW(check->item_takes_part, inq_names_size(journal->names)));
    const inq_indices *items = &journal->watch->scope.items;
    for (size_t i = 0; i < items->size; i++)
        check->item_takes_part[items->at[i]] = true;
    return inq_journal_prepare(journal,
                               "SELECT stamp, digest, role FROM files WHERE item = ? AND path = ?",
                               &check->select);
}

static inq_status check_all(file_check *check, const inq_box_inputs *box, const inq_items *items)
{
    inq_journal *journal = check->journal;
    INQ_TRY(begin_watch(journal, box, items));
    INQ_TRY(begin_check(check));
    INQ_TRY(inq_walk_files(&journal->watch->scope, check_file, check, &journal->watch->walk));
    const char *unchecked = journal->watch->walk.too_large;
    if (*unchecked && journal->size && !journal->trusted)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "trust_journal",
                               "the folder %s has too many entries to check for changes; use "
                               "another journal, or trust this one if its files are as they were",
                               unchecked);
    if (box->data_digest)
        INQ_TRY(check_data(check, box->data_digest));
    g_autofree char *inputs = g_strdup_printf(
        "SELECT item, path, role FROM files WHERE path != '' AND role != %d ORDER BY role",
        WRITTEN);
    INQ_TRY(inq_journal_query(journal, inputs, check_presence, check));

    const bool all_are_stale = check->box_changed && !check->takes_box_as_it_is;
    if (all_are_stale && check->broke)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "trust_journal",
                               "%s has changed since the black box broke. If that could change "
                               "any of the %s in %s, use another journal; if it is only the "
                               "repair, trust this one",
                               *check->changes->first ? check->changes->first
                                                      : "the black box's data",
                               INQ_COUNTED(journal->size, "answer"), journal->path);
    if (check->changes->count && !journal->trusted)
        INQ_TRY(inq_journal_set_aside_items(journal, all_are_stale ? NULL : check->item_changed));
    if (all_are_stale)
        INQ_TRY(inq_journal_execute(journal, "DELETE FROM settings WHERE name = 'finished'"));
    return inq_journal_execute(
        journal,
        "REPLACE INTO settings VALUES ('checked items', %u), ('broke', 0), ('watching', 1)",
        inq_names_size(journal->names));
}

inq_status inq_journal_check_files(inq_journal *journal, const inq_box_inputs *box,
                                   const inq_items *items, const inq_plan *plan,
                                   inq_file_changes *changes)
{
    *changes = (inq_file_changes){0};
    if (journal->files_checked)
        return INQ_OK;
    const uint64_t before = journal->size;
    file_check check = {journal, plan, changes};
    INQ_TRY(inq_journal_execute(journal, "BEGIN"));
    const inq_status status = check_all(&check, box, items);
    sqlite3_finalize(check.select);
    INQ_FREE(check.item_changed, check.item_takes_part);

    journal->write_failed = true; /* a rollback takes the new items with it */
    INQ_TRY(inq_journal_end_transaction(journal, status));
    journal->write_failed = false;
    if (changes->count)
        INQ_TRY(inq_journal_reload(journal));
    changes->set_aside = before - journal->size;
    journal->files_checked = true;
    return INQ_OK;
}
