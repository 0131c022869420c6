/* Choosing a file format by its name. Each structure lists its readers in one array and its writers
 * in another. A row is any struct with a member `name`, so that it keeps its own types. */
#pragma once

#include "base/memory.h"

/* Gives the index of the row with that name, or 0 if `wanted` is null. Otherwise INQ_BAD_INPUT,
 * with a message that starts with `phrase`, such as "trees are written as", and lists the names. */
#define INQ_FORMAT_FIND(rows, wanted, phrase, index) \
    inq_format_find(&(rows)->name, INQ_COUNT_OF(rows), sizeof *(rows), wanted, phrase, index)

/* Behind the macro. The names lie `stride` bytes apart. */
INQ_MUST_CHECK inq_status inq_format_find(const char *const *first, size_t count, size_t stride,
                                          const char *wanted, const char *phrase, size_t *index);

/* Steps over white space and '#' comments, to the text that tells formats apart. */
const char *inq_format_skip_comments(const char *head);
