#include "io/digest.h"

#include <stdio.h>
#include <time.h>
#include <xxhash.h>

enum {
    LARGEST_READ = 256 << 20, /* bytes; a larger file is known by its size and time */
    COARSEST_CLOCK = 2        /* seconds between the times that a file system can store */
};

inq_stamp inq_stamp_of(const struct stat *status)
{
    if (S_ISDIR(status->st_mode))
        return (inq_stamp){1};
    const int64_t words[] = {(int64_t)status->st_dev, (int64_t)status->st_ino,
                             status->st_size,         status->st_mtim.tv_sec,
                             status->st_mtim.tv_nsec, status->st_ctim.tv_sec,
                             status->st_ctim.tv_nsec};
    return (inq_stamp){XXH3_64bits(words, sizeof words) | 1,
                       status->st_ctime + COARSEST_CLOCK >= time(NULL)};
}

uint64_t inq_digest_of_status(const struct stat *status)
{
    return XXH3_64bits_withSeed(&status->st_mtim, sizeof status->st_mtim,
                                (uint64_t)status->st_size);
}

uint64_t inq_digest_of(const char *path, const struct stat *status)
{
    /* Files of /proc have the size 0, and reading one may block. */
    if (status->st_size == 0 || S_ISDIR(status->st_mode))
        return 0;
    FILE *file = status->st_size <= LARGEST_READ ? fopen(path, "re") : NULL;
    if (!file)
        return inq_digest_of_status(status);
    uint64_t hash = 0;
    char chunk[1 << 16];
    for (size_t size = sizeof chunk; size == sizeof chunk;) {
        size = fread(chunk, 1, sizeof chunk, file);
        hash = XXH3_64bits_withSeed(chunk, size, hash);
    }
    fclose(file);
    return hash;
}
