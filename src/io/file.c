#include "base/status.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static inq_status write_in_place(const char *path, const char *text)
{
    FILE *file = fopen(path, "ae");
    const bool written = file && fputs(text, file) != EOF;
    if (!file || fclose(file) != 0 || !written)
        return INQ_FAIL(INQ_IO_FAILED, "cannot write %s: %s", path, g_strerror(errno));
    return INQ_OK;
}

inq_status inq_file_write(const char *path, const char *text)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;

    /* /dev/stdout may lead to a regular file that the shell holds open, so it is not renamed. */
    if (exists && (!S_ISREG(old.st_mode) || g_str_has_prefix(path, "/dev/std") ||
                   g_str_has_prefix(path, "/dev/fd/")))
        return write_in_place(path, text);

    g_autofree char *target = realpath(path, NULL); /* so that a symbolic link stays one */
    g_autoptr(GError) error = NULL;
    g_file_set_contents_full(target ? target : path, text, -1,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             exists ? (int)(old.st_mode & 0777) : 0666, &error);
    return error ? INQ_FAIL(INQ_IO_FAILED, "cannot write %s: %s", path, error->message) : INQ_OK;
}
