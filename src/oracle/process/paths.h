/* The files that a command and its items may name, as far as their words tell. */
#pragma once

#include <inquest/box.h>

#include <glib.h>

/* The program, its arguments, and the words in them and in its shell scripts, as inq_facts.files
 * lists them. Most are no path at all, which costs only a look at the file system. Release them
 * with g_strfreev(). */
GStrv inq_command_paths(const inq_process_options *options);

typedef enum {
    INQ_PATH_WORD,   /* a whole name, field or word of the command */
    INQ_PATH_PART,   /* of one, as in --config=a.yml or a.py::test */
    INQ_PATH_FILLED, /* a path of the command's, with the item in place of {1} */
    INQ_PATH_MATCH,  /* of a wildcard */
    INQ_PATH_MEMBER, /* of a folder */
} inq_path_origin;

typedef inq_status (*inq_path_visitor)(void *context, const char *path, inq_path_origin origin);

/* Visits what an item's name or field may stand for, given the command's `paths`. */
INQ_MUST_CHECK inq_status inq_item_paths(const char *word, const char *const *paths,
                                         const char *directory, inq_path_visitor visit,
                                         void *context);

/* Visits the matches of a path such as tests/a*.txt. Other paths have none. */
INQ_MUST_CHECK inq_status inq_path_matches(const char *path, const char *directory,
                                           inq_path_visitor visit, void *context);

/* The path as this process finds it. `directory` may be null. Release it with g_free(). */
char *inq_path_locate(const char *path, const char *directory);
