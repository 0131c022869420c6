/* Telling whether a file or a folder has changed: quickly by its stamp, surely by its digest. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>

typedef struct {
    uint64_t hash; /* of inodes, sizes and times; 0 if there is no such file or folder */

    /* It changed so lately that another change could leave its times as they are. */
    bool is_recent;
} inq_stamp;

inq_stamp inq_stamp_of(const char *path, bool enters_folders);

/* A hash of the contents, which a copy shares. The file `skipped` is never opened. */
uint64_t inq_digest_of(const char *path, const struct stat *skipped);
