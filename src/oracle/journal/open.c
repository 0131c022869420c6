#include "oracle/journal/open.h"

#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A journal holds the command line, which may hold a password. SQLite gives its side files the same
 * permissions. An existing file is not opened, since closing it would drop this process's locks. */
static void create_privately(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
        if (file >= 0)
            close(file);
    } else if (S_ISREG(status.st_mode) && status.st_size == 0) {
        chmod(path, status.st_mode & 0600);
    }
}

/* SQLite writes to the file, and makes its log in the folder. */
static bool is_read_only(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return access(path, R_OK) == 0 && (access(path, W_OK) != 0 || access(folder, W_OK) != 0);
}

/* The lock refuses a second run, and lets the log do without shared memory, which network file
 * systems lack. Returns SQLite's code. */
static int connect_with(inq_journal *journal, const char *path, const char *parameters)
{
    g_autofree char *escaped = g_uri_escape_string(path, "/", FALSE);
    g_autofree char *uri = g_strdup_printf("file://%s?%s", escaped, parameters);
    sqlite3_close(journal->database);
    const int code =
        sqlite3_open_v2(uri, &journal->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI, NULL);
    if (code != SQLITE_OK)
        return code;
    sqlite3_busy_timeout(journal->database, 250);
    return sqlite3_exec(journal->database, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE", NULL,
                        NULL, NULL);
}

/* A killed run leaves its latest answers in the log, which an immutable file is read without. */
static inq_status connect_to_read(inq_journal *journal, const char *path)
{
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    const char *parameters = access(log, F_OK) == 0 ? "mode=ro&vfs=unix-none" : "immutable=1";
    return inq_journal_check(journal, connect_with(journal, path, parameters));
}

/* Without the file system's locks, a folder beside the journal serves as one. */
static inq_status connect_to_write(inq_journal *journal, const char *path)
{
    int code = connect_with(journal, path, "");
    if ((code != SQLITE_BUSY && code != SQLITE_IOERR) || !inq_file_lacks_locks(path))
        return inq_journal_check(journal, code);
    code = connect_with(journal, path, "vfs=unix-dotfile");
    if (code == SQLITE_BUSY)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the file system of %s has no locks, and the folder %s.lock marks that "
                        "journal as in use; if its run was killed, remove the folder",
                        journal->path, path);
    return inq_journal_check(journal, code);
}

inq_status inq_journal_connect(inq_journal *journal, bool create)
{
    if (create)
        create_privately(journal->path);
    const int failure = errno;
    g_autofree char *path = realpath(journal->path, NULL);
    if (!path)
        return INQ_FAIL(INQ_IO_FAILED, "cannot open the journal %s: %s", journal->path,
                        g_strerror(create ? failure : errno));
    journal->read_only = is_read_only(path);
    if (!journal->read_only)
        return connect_to_write(journal, path);
    return create ? inq_journal_check(journal, SQLITE_READONLY) : connect_to_read(journal, path);
}
