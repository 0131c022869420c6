/* A file belongs to an item or to the black box. The table `files` has its digest, and the stamp
 * that spares reading it again. When the digest changes, its owner's answers are set aside, so the
 * table `answers` is always about the contents that `files` records. */
#include "oracle/journal/files.h"

#include "oracle/journal/aside.h"
#include "oracle/journal/digest.h"
#include "oracle/journal/store.h"
#include "oracle/oracle.h"

#include <string.h>

enum {
    BOX = -1 /* an owner that is no item */
};

static const char schema[] =
    "CREATE TABLE IF NOT EXISTS files (item INTEGER, path TEXT, stamp INTEGER, digest INTEGER,"
    " PRIMARY KEY (item, path)) WITHOUT ROWID";

typedef struct {
    bool is_known;
    uint64_t stamp, digest;
} file_record;

/* Of a file that is known to have been absent. */
static const file_record absent = {true, .digest = UINT64_MAX};

typedef struct {
    inq_journal *journal;
    const inq_box_inputs *box;
    const inq_plan *plan;
    inq_file_changes *changes;
    struct stat journal_file; /* closing it would drop its lock, so it is never read */
    sqlite3_stmt *select, *replace;

    uint64_t checked_items; /* those with lower numbers have had their files recorded */
    bool takes_box_as_it_is;
    bool box_changed, *item_changed;
    bool *item_had_files;

    inq_table stamps; /* of the files read so far, since many items may name one */
    INQ_ARRAY(uint64_t) digests;
} file_check;

static char *locate(const inq_box_inputs *box, const char *path)
{
    const bool is_elsewhere = box->directory && !g_path_is_absolute(path);
    return is_elsewhere ? g_build_filename(box->directory, path, NULL) : g_strdup(path);
}

static inq_status read_record(file_check *check, int64_t owner, const char *path,
                              file_record *record)
{
    sqlite3_bind_int64(check->select, 1, owner);
    sqlite3_bind_text(check->select, 2, path, -1, SQLITE_STATIC);
    const int code = sqlite3_step(check->select);
    *record = (file_record){code == SQLITE_ROW, (uint64_t)sqlite3_column_int64(check->select, 0),
                            (uint64_t)sqlite3_column_int64(check->select, 1)};
    sqlite3_reset(check->select);
    return inq_journal_check(check->journal, code);
}

/* Stores the file as it is now, and notes a change. */
static inq_status update_record(file_check *check, int64_t owner, const char *path, file_record old,
                                file_record now)
{
    if (old.is_known && old.digest != now.digest) {
        inq_file_changes *changes = check->changes;
        if (changes->count == 0)
            g_strlcpy(changes->first, path, sizeof changes->first);
        changes->count += changes->count == 0 || strcmp(changes->first, path) != 0;
        *(owner == BOX ? &check->box_changed : &check->item_changed[owner]) = true;
    }
    sqlite3_bind_int64(check->replace, 1, owner);
    sqlite3_bind_text(check->replace, 2, path, -1, SQLITE_STATIC);
    sqlite3_bind_int64(check->replace, 3, (sqlite3_int64)now.stamp);
    sqlite3_bind_int64(check->replace, 4, (sqlite3_int64)now.digest);
    return inq_journal_run(check->journal, check->replace);
}

static inq_status compare(file_check *check, int64_t owner, const char *path, inq_stamp stamp,
                          file_record old)
{
    if (old.stamp == stamp.hash)
        return INQ_OK;
    uint32_t entry;
    INQ_TRY(inq_table_add(&check->stamps, &stamp.hash, sizeof stamp.hash, &entry));
    if (entry == check->digests.size) {
        g_autofree char *located = locate(check->box, path);
        INQ_TRY(inq_plan_report(check->plan, -1));
        INQ_TRY(INQ_PUSH(check->digests, inq_digest_of(located, &check->journal_file)));
    }
    const file_record now = {true, stamp.is_recent ? 0 : stamp.hash, check->digests.at[entry]};
    return update_record(check, owner, path, old, now);
}

static inq_status forget_file(inq_journal *journal, int64_t owner, const char *path)
{
    return inq_journal_execute(journal, "DELETE FROM files WHERE item = %lld AND path = %Q",
                               (long long)owner, path);
}

/* A file that has gone more often means another working directory than a change, so its answers are
 * not set aside. */
static inq_status drop_missing(file_check *check, int64_t owner, const char *path, bool is_excused)
{
    if (is_excused || !check->journal->size)
        return forget_file(check->journal, owner, path);
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "trust_journal",
                           "the journal %s holds answers about %.1000s, which is missing; put it "
                           "back, use another journal, or trust this one",
                           check->journal->path, path);
}

/* ---- The black box's files ---- */

/* One that appears after the first run is taken for the black box's own output. Folders are left
 * out, since they often hold its output, or the files of all items. */
static inq_status check_box_file(file_check *check, const char *path)
{
    inq_journal *journal = check->journal;
    g_autofree char *located = locate(check->box, path);
    const inq_stamp stamp = inq_stamp_of(located, false);
    file_record old;
    INQ_TRY(read_record(check, BOX, path, &old));
    if (!stamp.hash)
        return old.is_known ? drop_missing(check, BOX, path, check->takes_box_as_it_is) : INQ_OK;
    if (!old.is_known && !check->takes_box_as_it_is)
        return INQ_OK;
    INQ_TRY(INQ_PUSH(journal->box_files,
                     (inq_box_file){g_strdup(path), g_steal_pointer(&located), stamp.hash}));
    return compare(check, BOX, path, stamp, old);
}

static inq_status check_box(file_check *check)
{
    for (const char *const *path = check->box->files; path && *path; path++)
        if (!strstr(*path, "{1}"))
            INQ_TRY(check_box_file(check, *path));
    if (!check->box->data_digest)
        return INQ_OK;
    file_record old;
    INQ_TRY(read_record(check, BOX, "", &old));
    return update_record(check, BOX, "", old, (file_record){true, 0, check->box->data_digest});
}

/* A file is the black box's output if it changes with the first answer, or again and again. One
 * later change is a person's edit, which the next run must notice. */
inq_status inq_journal_notice_writes(inq_journal *journal)
{
    const uint64_t arrivals = ++journal->arrivals;
    if (arrivals & (arrivals - 1))
        return INQ_OK; /* looking at powers of two costs next to nothing */
    for (size_t i = 0; i < journal->box_files.size; i++) {
        inq_box_file *file = &journal->box_files.at[i];
        const uint64_t stamp = inq_stamp_of(file->located, false).hash;
        if (stamp != file->stamp && (arrivals == 1 || file->has_changed))
            INQ_TRY(forget_file(journal, BOX, file->path));
        file->has_changed |= stamp != file->stamp;
        file->stamp = stamp;
    }
    return INQ_OK;
}

inq_status inq_journal_expect_repair(inq_journal *journal)
{
    return inq_journal_execute(journal, "REPLACE INTO settings VALUES ('broke', 1)");
}

/* ---- The items' files ---- */

typedef enum {
    WHOLE_WORD, /* an item's name or field */
    PART,       /* of one, as in --config=a.yml or a.py::test */
    IN_PATTERN, /* one inside a pattern of the black box's */
} path_origin;

static inq_status check_item_file(file_check *check, uint32_t item, const char *path,
                                  path_origin origin)
{
    g_autofree char *located = locate(check->box, path);
    const inq_stamp stamp = inq_stamp_of(located, origin != PART);
    file_record old = {0};
    if (check->item_had_files[item])
        INQ_TRY(read_record(check, item, path, &old));

    /* A script may make files of its own from an item's, such as a sketch of a genome. */
    const bool may_be_derived = origin == IN_PATTERN && check->item_had_files[item];
    const bool was_absent = !old.is_known && item < check->checked_items && !may_be_derived;
    if (stamp.hash)
        return compare(check, item, path, stamp, was_absent ? absent : old);
    return old.is_known ? drop_missing(check, item, path, check->journal->trusted) : INQ_OK;
}

static inq_status check_word(file_check *check, uint32_t item, char *word)
{
    static const char separators[] = " =,:@";
    INQ_TRY(check_item_file(check, item, word, WHOLE_WORD));
    for (const char *const *pattern = check->box->files; pattern && *pattern; pattern++) {
        if (!strstr(*pattern, "{1}"))
            continue;
        g_autoptr(GString) path = g_string_new(*pattern);
        g_string_replace(path, "{1}", word, 0);
        INQ_TRY(check_item_file(check, item, path->str, IN_PATTERN));
    }
    for (char *rest = strpbrk(word, separators) ? word : NULL; rest;)
        INQ_TRY(check_item_file(check, item, strsep(&rest, separators), PART));
    return INQ_OK;
}

static inq_status mark_item(void *self, sqlite3_stmt *row)
{
    file_check *check = self;
    const uint64_t item = (uint64_t)sqlite3_column_int64(row, 0);
    if (item < inq_names_size(check->journal->names))
        check->item_had_files[item] = true;
    return INQ_OK;
}

static inq_status check_items(file_check *check, const inq_items *items)
{
    inq_journal *journal = check->journal;
    INQ_AUTO inq_indices numbers = {0};
    INQ_TRY(inq_journal_number_items(journal, items, &numbers));
    INQ_TRY(inq_journal_store_items(journal));
    INQ_TRY(INQ_NEW(check->item_changed, inq_names_size(journal->names)));
    INQ_TRY(INQ_NEW(check->item_had_files, inq_names_size(journal->names)));
    INQ_TRY(inq_journal_query(journal, "SELECT DISTINCT item FROM files", mark_item, check));
    for (size_t i = 0; i < numbers.size; i++) {
        g_autofree char *line = g_strdup(inq_names_at(journal->names, numbers.at[i]));
        for (char *rest = line; rest;)
            INQ_TRY(check_word(check, numbers.at[i], strsep(&rest, "\t")));
    }
    return INQ_OK;
}

/* ---- All of them ---- */

static inq_status check_all(file_check *check, const inq_items *items)
{
    inq_journal *journal = check->journal;
    uint64_t checked_items = UINT64_MAX, broke = false;
    INQ_TRY(inq_journal_read_number(journal, "checked items", &checked_items));
    INQ_TRY(inq_journal_read_number(journal, "broke", &broke));
    const bool is_first = checked_items == UINT64_MAX;
    check->checked_items = is_first ? 0 : checked_items;
    check->takes_box_as_it_is = is_first || broke || journal->trusted || !journal->size;

    INQ_TRY(inq_journal_execute(journal, schema));
    INQ_TRY(inq_journal_prepare(
        journal, "SELECT stamp, digest FROM files WHERE item = ? AND path = ?", &check->select));
    INQ_TRY(
        inq_journal_prepare(journal, "REPLACE INTO files VALUES (?, ?, ?, ?)", &check->replace));
    INQ_TRY(check_items(check, items));
    INQ_TRY(check_box(check));

    const bool all_are_stale = check->box_changed && !check->takes_box_as_it_is;
    if (check->changes->count && !journal->trusted)
        INQ_TRY(inq_journal_set_aside_items(journal, all_are_stale ? NULL : check->item_changed));
    return inq_journal_execute(journal,
                               "REPLACE INTO settings VALUES ('checked items', %u), ('broke', 0)",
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
    file_check check = {journal, box, plan, changes};
    stat(journal->path, &check.journal_file);
    INQ_TRY(inq_journal_execute(journal, "BEGIN"));
    const inq_status status = check_all(&check, items);
    sqlite3_finalize(check.select);
    sqlite3_finalize(check.replace);
    inq_table_clear(&check.stamps);
    INQ_FREE(check.item_changed, check.item_had_files, check.digests.at);

    journal->write_failed = true; /* a rollback takes the new items with it */
    INQ_TRY(inq_journal_end_transaction(journal, status));
    journal->write_failed = false;
    if (changes->count)
        INQ_TRY(inq_journal_reload(journal));
    changes->set_aside = before - journal->size;
    journal->files_checked = true;
    return INQ_OK;
}
