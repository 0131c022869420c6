/* Putting a question into a command's arguments. */
#pragma once

#include <inquest/box.h>

#include "base/text.h"

/* All zeros is empty, and it can be filled again and again. */
typedef struct {
    inq_text bytes;               /* the words, each with its zero */
    INQ_ARRAY(const char *) list; /* ends with null */
    bool uses_file;
    bool runs_beside_file; /* in its folder */
    inq_text content;      /* of {file}, if it is used */
} inq_arguments;

INQ_MUST_CHECK inq_status inq_arguments_fill(inq_arguments *arguments,
                                             const inq_process_options *options,
                                             const inq_items *items, const inq_question *question,
                                             const char *file);
void inq_arguments_clear(inq_arguments *arguments);

/* Whether the command is a shell script that cannot see the question. */
bool inq_arguments_are_ignored(const inq_process_options *options);
