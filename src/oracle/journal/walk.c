#include "oracle/journal/walk.h"

#include <string.h>
#include <xxhash.h>

enum {
    /* The entries of a folder, at any depth. */
    MOST_READ = 1000,    /* past this, only their names, sizes and times are compared */
    MOST_LISTED = 100000 /* past this, nothing is */
};

typedef struct {
    const inq_file_scope *scope;
    inq_file_visitor visit;
    void *context;
    int64_t owner;
    inq_walk_summary *summary;
    GHashTable *item_files; /* their inodes */
} file_walk;

static bool look(file_walk *walk, const char *path, struct stat *status)
{
    g_autofree char *located = inq_path_locate(path, walk->scope->directory);
    walk->summary->looks++;
    return stat(located, status) == 0 && (S_ISREG(status->st_mode) || S_ISDIR(status->st_mode));
}

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static gpointer inode_of(const struct stat *status)
{
    return GSIZE_TO_POINTER(status->st_ino ^ (status->st_dev << 24));
}

/* Gives false if there are too many entries. Hidden ones and Python's caches are left out, since
 * programs write them while they only mean to read. */
static bool list_folder(file_walk *walk, const char *path, GPtrArray *members)
{
    g_autofree char *located = inq_path_locate(path, walk->scope->directory);
    g_autoptr(GDir) folder = g_dir_open(located, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (*name == '.' || strcmp(name, "__pycache__") == 0)
            continue;
        char *member = g_build_filename(path, name, NULL);
        g_ptr_array_add(members, member);
        if (members->len > MOST_LISTED || !list_folder(walk, member, members))
            return false;
    }
    return true;
}

static inq_status visit_path(void *self, const char *path, inq_path_origin origin);

static bool covers_item(file_walk *walk, const GPtrArray *paths)
{
    struct stat status;
    for (guint i = 0; walk->owner == INQ_OWNER_BOX && i < paths->len; i++)
        if (look(walk, paths->pdata[i], &status) &&
            g_hash_table_contains(walk->item_files, inode_of(&status)))
            return true;
    return false;
}

/* The black box's folder or wildcard is passed over if it covers an item's file, or else a change
 * of one item would cost the answers about all. */
static inq_status visit_group(file_walk *walk, const GPtrArray *paths, inq_path_origin origin)
{
    if (covers_item(walk, paths))
        return INQ_OK;
    for (guint i = 0; i < paths->len; i++)
        INQ_TRY(visit_path(walk, paths->pdata[i], origin));
    return INQ_OK;
}

/* The working directory, those above it, and /tmp hold all manner of other files. */
static bool is_common_folder(const file_walk *walk, const inq_found_file *folder)
{
    const char *start = walk->scope->directory;
    g_autofree char *here = g_canonicalize_filename(start ? start : ".", NULL);
    g_autofree char *there = g_canonicalize_filename(folder->located, NULL);
    const size_t length = strcmp(there, "/") == 0 ? 0 : strlen(there);
    return folder->status.st_mode & S_ISVTX ||
           (strncmp(here, there, length) == 0 && (here[length] == '/' || !here[length]));
}

/* Or SQLite's log beside it. */
static bool is_journal(file_walk *walk, const inq_found_file *file)
{
    struct stat status = file->status;
    if (g_str_has_suffix(file->path, "-wal")) {
        g_autofree char *database = g_strndup(file->path, strlen(file->path) - strlen("-wal"));
        if (!look(walk, database, &status))
            return false;
    }
    return is_same(&status, &walk->scope->journal);
}

/* One stamp for all the members. It is a sum, since their order is the file system's. */
static inq_status visit_listing(file_walk *walk, const char *path, const GPtrArray *members)
{
    g_autofree char *all = g_build_filename(path, "*", NULL);
    inq_found_file listing = {walk->owner, all, .origin = INQ_PATH_MEMBER, .is_listing = true};
    for (guint i = 0; i < members->len; i++) {
        inq_found_file member = {.path = members->pdata[i]};
        if (!look(walk, member.path, &member.status) || is_journal(walk, &member))
            continue;
        const uint64_t version =
            S_ISDIR(member.status.st_mode) ? 0 : inq_digest_of_status(&member.status);
        listing.stamp.hash += XXH3_64bits_withSeed(member.path, strlen(member.path), version);
    }
    listing.stamp.hash |= 1;
    return walk->visit(walk->context, &listing);
}

static inq_status visit_folder(file_walk *walk, const char *path)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(g_free);
    const bool is_whole = list_folder(walk, path, members);
    if (members->len <= MOST_READ)
        return visit_group(walk, members, INQ_PATH_MEMBER);
    if (covers_item(walk, members))
        return INQ_OK;
    if (is_whole)
        return visit_listing(walk, path, members);
    g_strlcpy(walk->summary->too_large, path, sizeof walk->summary->too_large);
    return INQ_OK;
}

static inq_status visit_path(void *self, const char *path, inq_path_origin origin)
{
    file_walk *walk = self;
    inq_found_file file = {.owner = walk->owner, .path = path, .origin = origin};
    if (!look(walk, path, &file.status) || is_journal(walk, &file))
        return INQ_OK;
    g_autofree char *located = inq_path_locate(path, walk->scope->directory);
    file.located = located;
    file.stamp = inq_stamp_of(&file.status);
    const bool is_folder = S_ISDIR(file.status.st_mode);
    if (is_folder &&
        ((origin != INQ_PATH_WORD && origin != INQ_PATH_FILLED) || is_common_folder(walk, &file)))
        return INQ_OK;
    if (walk->owner != INQ_OWNER_BOX)
        g_hash_table_add(walk->item_files, inode_of(&file.status));
    if (walk->owner != INQ_OWNER_BOX || !is_folder)
        INQ_TRY(walk->visit(walk->context, &file));
    return is_folder ? visit_folder(walk, path) : INQ_OK;
}

static inq_status collect_path(void *paths, const char *path, inq_path_origin origin)
{
    (void)origin;
    g_ptr_array_add(paths, g_strdup(path));
    return INQ_OK;
}

static inq_status walk_all(file_walk *walk)
{
    const inq_file_scope *scope = walk->scope;
    const char *const *paths = (const char *const *)scope->paths;
    for (size_t i = 0; i < scope->items.size; i++) {
        walk->owner = scope->items.at[i];
        g_autofree char *line = g_strdup(inq_names_at(scope->lines, scope->items.at[i]));
        for (char *rest = line; rest;)
            INQ_TRY(inq_item_paths(strsep(&rest, "\t"), paths, scope->directory, visit_path, walk));
    }
    walk->owner = INQ_OWNER_BOX;
    for (; paths && *paths; paths++) {
        if (strstr(*paths, "{1}"))
            continue;
        g_autoptr(GPtrArray) matches = g_ptr_array_new_with_free_func(g_free);
        INQ_TRY(visit_path(walk, *paths, INQ_PATH_WORD));
        INQ_TRY(inq_path_matches(*paths, scope->directory, collect_path, matches));
        INQ_TRY(visit_group(walk, matches, INQ_PATH_MATCH));
    }
    return INQ_OK;
}

inq_status inq_walk_files(const inq_file_scope *scope, inq_file_visitor visit, void *context,
                          inq_walk_summary *summary)
{
    g_autoptr(GHashTable) item_files = g_hash_table_new(NULL, NULL);
    *summary = (inq_walk_summary){0};
    return walk_all(
        &(file_walk){scope, visit, context, .summary = summary, .item_files = item_files});
}
