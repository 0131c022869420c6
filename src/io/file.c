/* Writing a file, and what can be known of that beforehand. */
#include "io/file.h"

#include "base/status.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40 /* as in Linux */
};

static inq_status cannot_write(const char *path)
{
    return INQ_FAIL(INQ_IO_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

/* Where the symbolic links from `path` end, whether or not a file is there. Release it with
 * g_free(). */
static char *follow_links(const char *path)
{
    char *place = g_strdup(path);
    for (int links = 0; links < MOST_LINKS; links++) {
        g_autofree char *target = g_file_read_link(place, NULL);
        if (!target)
            break;
        g_autofree char *folder = g_path_get_dirname(place);
        g_free(place);
        place = g_build_filename(g_path_is_absolute(target) ? "/" : folder, target, NULL);
    }
    return place;
}

/* /dev/stdout may lead to a regular file that the shell holds open, so it is not replaced. */
static bool is_written_in_place(const char *path, const struct stat *file)
{
    return !S_ISREG(file->st_mode) || g_str_has_prefix(path, "/dev/std") ||
           g_str_has_prefix(path, "/dev/fd/") || g_str_has_prefix(path, "/proc/self/fd/");
}

static inq_status write_in_place(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "ae");
    const bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written ? INQ_OK : cannot_write(path);
}

/* A new file has its writer's group, and loses the bits of the umask. Failures are passed over:
 * only root may give a file away, and some file systems have neither owners nor modes. */
static void restore_access(const char *path, const struct stat *old)
{
    (void)(chown(path, old->st_uid, old->st_gid) == 0 || chown(path, (uid_t)-1, old->st_gid) == 0);
    chmod(path, old->st_mode & 0777);
}

inq_status inq_file_write_bytes(const char *path, const char *bytes, size_t size)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return cannot_write(path);
    if (exists && is_written_in_place(path, &old))
        return write_in_place(path, bytes, size);

    g_autofree char *target = follow_links(path);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(target, bytes, (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT |
                                      G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                  exists ? (int)(old.st_mode & 0777) : 0666, &error))
        return INQ_FAIL(INQ_IO_FAILED, "cannot write %s: %s", path, error->message);
    if (exists)
        restore_access(target, &old);
    return INQ_OK;
}

inq_status inq_file_write(const char *path, const char *text)
{
    return inq_file_write_bytes(path, text, strlen(text));
}

inq_status inq_file_check_writable(const char *path)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return cannot_write(path);
    if (exists && is_written_in_place(path, &old))
        return INQ_OK;
    g_autofree char *target = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target);
    return access(folder, W_OK) == 0 ? INQ_OK : cannot_write(path);
}

/* The one path, without links, of a file that does not exist yet. Release it with g_free(). */
static char *future_path(const char *path)
{
    g_autofree char *target = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(target), *name = g_path_get_basename(target);
    g_autofree char *real_folder = realpath(folder, NULL);
    return g_build_filename(real_folder ? real_folder : folder, name, NULL);
}

bool inq_file_is_same(const char *first, const char *second)
{
    struct stat a, b;
    const bool first_exists = stat(first, &a) == 0, second_exists = stat(second, &b) == 0;
    if (first_exists || second_exists)
        return first_exists && second_exists && S_ISREG(a.st_mode) && a.st_dev == b.st_dev &&
               a.st_ino == b.st_ino;
    g_autofree char *first_path = future_path(first), *second_path = future_path(second);
    return strcmp(first_path, second_path) == 0;
}

bool inq_file_lacks_locks(const char *path)
{
    g_autofree char *probe = g_strconcat(path, "-XXXXXX", NULL);
    const int file = g_mkstemp_full(probe, O_RDWR | O_CLOEXEC, 0600);
    if (file < 0)
        return false;
    const bool refused = fcntl(file, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0;
    close(file);
    unlink(probe);
    return refused;
}
