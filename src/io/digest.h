/* Telling whether a file has changed: quickly by its stamp, surely by its digest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    uint64_t hash; /* of its inode, size and times; never 0. All folders have the same. */

    /* It changed so lately that another change could leave its times as they are. */
    bool is_recent;
} inq_stamp;

inq_stamp inq_stamp_of(const struct stat *status);

/* A hash of the size and the time of the last write, for what is too much to read. */
uint64_t inq_digest_of_status(const struct stat *status);

/* A hash of the contents, which a copy shares. */
uint64_t inq_digest_of(const char *path, const struct stat *status);
