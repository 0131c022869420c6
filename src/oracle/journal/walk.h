/* Finding the files of a run's items and of its black box. */
#pragma once

#include "base/memory.h"
#include "io/digest.h"
#include "oracle/process/paths.h"

#include <sys/stat.h>

enum {
    INQ_OWNER_BOX = -1 /* an owner that is no item */
};

typedef struct {
    int64_t owner;              /* an item's number in the journal, or the black box */
    const char *path, *located; /* as it is named, and as this process finds it */
    inq_path_origin origin;
    struct stat status;
    inq_stamp stamp;
    bool is_listing; /* it stands for all the files of a large folder, and has no contents */
} inq_found_file;

typedef inq_status (*inq_file_visitor)(void *context, const inq_found_file *file);

typedef struct {
    GStrv paths; /* the black box's, as in inq_facts.files */
    char *directory;
    const inq_names *lines; /* the journal's items */
    inq_indices items;      /* the numbers of this run's */
    struct stat journal;    /* closing it would drop its lock, so it is never visited */
} inq_file_scope;

typedef struct {
    uint64_t looks;      /* the paths that were tried */
    char too_large[256]; /* a folder that was not entered for its size, or empty */
} inq_walk_summary;

/* Visits each file and folder that exists. */
INQ_MUST_CHECK inq_status inq_walk_files(const inq_file_scope *scope, inq_file_visitor visit,
                                         void *context, inq_walk_summary *summary);
