/* What the library needs of files beyond the public interface. */
#pragma once

#include <stdbool.h>

/* Whether the file system of `path` refuses all locks, which SQLite cannot tell from a file that is
 * in use. */
bool inq_file_lacks_locks(const char *path);
