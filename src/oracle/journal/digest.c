#include "oracle/journal/digest.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <xxhash.h>

enum {
    LARGEST_READ = 256 << 20, /* bytes; a larger file is known by its size and time */
    MOST_ENTRIES = 1000,      /* of a folder, at any depth; a larger one counts as empty */
    COARSEST_CLOCK = 2        /* seconds between the times that a file system can store */
};

typedef struct {
    bool reads;
    const struct stat *skipped;
    unsigned entries;
    time_t latest_change;
} folder_walk;

static uint64_t hash_status(folder_walk *walk, const struct stat *status)
{
    const int64_t words[] = {(int64_t)status->st_dev, (int64_t)status->st_ino,
                             status->st_size,         status->st_mtim.tv_sec,
                             status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    walk->latest_change = MAX(walk->latest_change, status->st_ctime);
    return XXH3_64bits(words, sizeof words);
}

static uint64_t hash_contents(const folder_walk *walk, const char *path, const struct stat *status)
{
    /* Files of /proc have the size 0, and reading one may block. */
    if (status->st_size == 0 ||
        (status->st_dev == walk->skipped->st_dev && status->st_ino == walk->skipped->st_ino))
        return 0;
    FILE *file = status->st_size <= LARGEST_READ ? fopen(path, "re") : NULL;
    if (!file)
        return XXH3_64bits_withSeed(&status->st_mtim, sizeof status->st_mtim,
                                    (uint64_t)status->st_size);
    uint64_t hash = 0;
    char chunk[1 << 16];
    for (size_t size = sizeof chunk; size == sizeof chunk;) {
        size = fread(chunk, 1, sizeof chunk, file);
        hash = XXH3_64bits_withSeed(chunk, size, hash);
    }
    fclose(file);
    return hash;
}

/* A folder's hash is a sum, so that the order of its entries plays no part. Hidden entries and
 * Python's caches are left out, since programs write them while they only mean to read. */
static uint64_t hash_path(folder_walk *walk, const char *path, const struct stat *status)
{
    if (S_ISREG(status->st_mode))
        return walk->reads ? hash_contents(walk, path, status) : hash_status(walk, status);
    uint64_t sum = 0;
    g_autoptr(GDir) folder = S_ISDIR(status->st_mode) ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (*name == '.' || strcmp(name, "__pycache__") == 0)
            continue;
        if (++walk->entries > MOST_ENTRIES)
            break;
        g_autofree char *inner = g_build_filename(path, name, NULL);
        struct stat entry;
        if (stat(inner, &entry) == 0)
            sum += XXH3_64bits_withSeed(name, strlen(name), hash_path(walk, inner, &entry));
    }
    return walk->entries > MOST_ENTRIES ? 0 : sum;
}

inq_stamp inq_stamp_of(const char *path, bool enters_folders)
{
    struct stat status;
    if (stat(path, &status) != 0 ||
        !(S_ISREG(status.st_mode) || (enters_folders && S_ISDIR(status.st_mode))))
        return (inq_stamp){0};
    folder_walk walk = {0};
    const uint64_t hash = hash_path(&walk, path, &status);
    return (inq_stamp){hash | 1, walk.latest_change + COARSEST_CLOCK >= time(NULL)};
}

uint64_t inq_digest_of(const char *path, const struct stat *skipped)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    if (!hash_path(&(folder_walk){0}, path, &status))
        return 0; /* a folder of too many entries is not read at all */
    return hash_path(&(folder_walk){true, skipped}, path, &status);
}
