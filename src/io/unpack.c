/* A file passes through zlib and then through libarchive, and each passes on what it does not know.
 * libarchive could read gzip too, but it ignores the checksum, so damage would go unnoticed. */
#include "io/unpack.h"

#include "base/memory.h"

#include <archive.h>
#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    BLOCK = 1 << 17,

    /* Under gzip, real files, even of identical genomes, shrink less than this; a bomb shrinks
     * twice as much. The other methods shrink real genomes as far as a bomb, so they have only the
     * readers' limits. Files up to SAFE_SIZE are not checked. */
    MOST_INFLATION = 500,
    SAFE_SIZE = 16 << 20
};

struct inq_unpacker {
    const char *name;
    gzFile file;
    inq_status file_status; /* a failure that libarchive cannot pass on */
    struct archive *archive;
    bool is_empty;
    char packed[BLOCK], unpacked[BLOCK];
};

static inq_status read_file(inq_unpacker *unpacker, int *size)
{
    *size = gzread(unpacker->file, unpacker->packed, BLOCK);
    int error;
    gzerror(unpacker->file, &error); /* a cut-off file otherwise looks like a whole one */
    if (error == Z_ERRNO)
        return INQ_FAIL(INQ_IO_FAILED, "cannot read %s: %s", unpacker->name, g_strerror(errno));
    if (error != Z_OK)
        return INQ_FAIL(INQ_BAD_INPUT, "%s: the gzip data is %s; copy or download the file again",
                        unpacker->name, error == Z_BUF_ERROR ? "cut off" : "damaged");
    const z_off_t total = gztell(unpacker->file);
    const z_off_t packed = total > SAFE_SIZE ? gzoffset(unpacker->file) : -1;
    if (packed > 0 && total / MOST_INFLATION > packed)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "%s: unpacks to more than %d times its size, the limit; if it is sound, "
                        "unpack it first",
                        unpacker->name, MOST_INFLATION);
    return INQ_OK;
}

static la_ssize_t feed_archive(struct archive *archive, void *context, const void **block)
{
    (void)archive;
    inq_unpacker *unpacker = context;
    int size;
    *block = unpacker->packed;
    if (unpacker->file_status == INQ_OK)
        unpacker->file_status = read_file(unpacker, &size);
    return unpacker->file_status == INQ_OK ? size : ARCHIVE_FATAL;
}

static inq_status failure(const inq_unpacker *unpacker)
{
    INQ_TRY(unpacker->file_status);
    if (archive_errno(unpacker->archive) == ENOMEM)
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory, reading %s", unpacker->name);
    const char *reason = archive_error_string(unpacker->archive);
    return INQ_FAIL(INQ_BAD_INPUT,
                    "%s: cannot unpack it (%s); if it is cut off or damaged, copy or download it "
                    "again",
                    unpacker->name, reason ? reason : "no reason given");
}

/* libarchive ends without a word where a bzip2 stream is followed by anything but a sound header.
 */
static inq_status check_end(const inq_unpacker *unpacker)
{
    INQ_TRY(unpacker->file_status);
    if (archive_filter_code(unpacker->archive, 0) != ARCHIVE_FILTER_BZIP2 ||
        archive_filter_bytes(unpacker->archive, -1) == gztell(unpacker->file))
        return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT,
                    "%s: the bzip2 data is cut off or damaged; copy or download the file again",
                    unpacker->name);
}

inq_status inq_unpacker_open(const char *path, const char *name, inq_unpacker **unpacker)
{
    INQ_TRY(INQ_NEW(*unpacker, 1));
    inq_unpacker *u = *unpacker;
    u->name = name;
    u->file = strcmp(path, "-") == 0 ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!u->file)
        return INQ_FAIL(INQ_IO_FAILED, "cannot read %s: %s", name, g_strerror(errno));
    u->archive = archive_read_new();
    if (!u->archive)
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory, reading %s", name);
    archive_read_support_filter_xz(u->archive);
    archive_read_support_filter_zstd(u->archive);
    archive_read_support_filter_bzip2(u->archive);
    archive_read_support_format_raw(u->archive);
    archive_read_support_format_empty(u->archive);
    if (archive_read_open(u->archive, u, NULL, feed_archive, NULL) != ARCHIVE_OK)
        return failure(u);
    struct archive_entry *entry;
    const int found = archive_read_next_header(u->archive, &entry);
    u->is_empty = found == ARCHIVE_EOF;
    return found < ARCHIVE_OK ? failure(u) : u->file_status;
}

void inq_unpacker_free(inq_unpacker *unpacker)
{
    if (!unpacker)
        return;
    archive_read_free(unpacker->archive);
    gzclose(unpacker->file);
    inq_free(unpacker);
}

inq_status inq_unpacker_read(inq_unpacker *unpacker, const char **bytes, size_t *size)
{
    if (unpacker->is_empty)
        return check_end(unpacker);
    if (*size)
        memmove(unpacker->unpacked, *bytes, *size);
    *bytes = unpacker->unpacked;
    const la_ssize_t added =
        archive_read_data(unpacker->archive, unpacker->unpacked + *size, BLOCK - *size);
    if (added < 0)
        return failure(unpacker);
    *size += (size_t)added;
    return added ? unpacker->file_status : check_end(unpacker);
}
