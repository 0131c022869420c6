#include "io/source.h"

#include "base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum {
    CHUNK = 1 << 17,
    HEAD = 1 << 16,

    /* Real files, even of identical genomes, shrink less than this; a gzip bomb shrinks twice as
     * much. Files up to SAFE_SIZE are not checked. */
    MOST_INFLATION = 500,
    SAFE_SIZE = 16 << 20
};

static const char byte_order_mark[] = "\xef\xbb\xbf";

struct inq_source {
    gzFile file;       /* null for text in memory */
    const char *bytes; /* what is left of that text */
    size_t bytes_left;
    INQ_ARRAY(char) buffer; /* followed by a zero */
    size_t start;           /* of the unread part of the buffer */
    size_t line_number, line_limit;
    uint64_t total, total_limit;
    bool after_return; /* the last chunk ended in "\r", so a "\n" may still belong to it */
    bool ended;

    inq_header header;
    const inq_names *items;
    char *note;
    char name[];
};

static inq_status source_new(const char *name, inq_source **source)
{
    INQ_TRY(inq_allocate(source, 1, sizeof **source + strlen(name) + 1));
    memcpy((*source)->name, name, strlen(name));
    inq_source_limit(*source, 256 * INQ_MIB, 256 * INQ_MIB);
    return INQ_OK;
}

inq_status inq_source_open(const char *path, inq_source **source)
{
    const bool standard = strcmp(path, "-") == 0;
    INQ_TRY(source_new(standard ? "standard input" : path, source));
    (*source)->file = standard ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if ((*source)->file)
        return INQ_OK;
    inq_message_set("cannot read %s: %s", path, g_strerror(errno));
    g_clear_pointer(source, inq_source_free);
    return INQ_IO_FAILED;
}

inq_status inq_source_from_memory(const char *name, const char *bytes, size_t size,
                                  inq_source **source)
{
    INQ_TRY(source_new(name, source));
    (*source)->bytes = bytes;
    (*source)->bytes_left = size;
    return INQ_OK;
}

void inq_source_free(inq_source *source)
{
    if (!source)
        return;
    if (source->file)
        gzclose(source->file);
    INQ_FREE(source->buffer.at, source->note, source);
}

void inq_source_limit(inq_source *source, uint64_t total, size_t line)
{
    source->total_limit = total;
    source->line_limit = line;
}

const char *inq_source_name(const inq_source *source)
{
    return source->name;
}

size_t inq_source_line_number(const inq_source *source)
{
    return source->line_number;
}

void inq_source_locate(const inq_source *source, size_t line, size_t column)
{
    if (line && column)
        inq_message_set("%s:%zu:%zu: %s", source->name, line, column, inq_message());
    else if (line)
        inq_message_set("%s:%zu: %s", source->name, line, inq_message());
    else
        inq_message_set("%s: %s", source->name, inq_message());
}

void inq_source_set_header(inq_source *source, inq_header header, const inq_names *items)
{
    source->header = header;
    source->items = items;
}

inq_header inq_source_header(const inq_source *source)
{
    return source->header;
}

bool inq_source_names_item(const inq_source *source, const char *name)
{
    return source->items && inq_names_find(source->items, name) != INQ_NONE;
}

const char *inq_source_note(const inq_source *source)
{
    return source->note;
}

inq_status inq_source_keep_note(inq_source *source, size_t line)
{
    inq_source_locate(source, line, 0);
    inq_free(source->note);
    return inq_string_copy(inq_message(), &source->note);
}

/* The number of the line that holds `place`, which lies in the unread part. */
static size_t line_of(const inq_source *source, const char *place)
{
    size_t line = source->line_number + 1;
    for (const char *at = source->buffer.at + source->start; at < place; at++)
        line += *at == '\n';
    return line;
}

static inq_status read_chunk(inq_source *source, char *chunk, size_t *size)
{
    if (!source->file) {
        *size = INQ_MIN(source->bytes_left, CHUNK);
        if (*size) {
            memcpy(chunk, source->bytes, *size);
            source->bytes += *size;
            source->bytes_left -= *size;
        }
        return INQ_OK;
    }
    const int got = gzread(source->file, chunk, CHUNK);
    *size = got > 0 ? (size_t)got : 0;
    int error;
    gzerror(source->file, &error); /* a cut-off file otherwise looks like a whole one */
    if (error == Z_OK)
        return INQ_OK;
    if (error == Z_ERRNO)
        return INQ_FAIL(INQ_IO_FAILED, "cannot read %s: %s", source->name, g_strerror(errno));
    return INQ_SOURCE_FAIL_AT(source, line_of(source, chunk + *size), 0,
                              "the gzip data is %s; copy or download the file again",
                              error == Z_BUF_ERROR ? "cut off" : "damaged");
}

/* Turns "\r\n" and "\r" into "\n", and returns the new size. */
static size_t unify_line_ends(inq_source *source, char *chunk, size_t size)
{
    if (!source->after_return && !memchr(chunk, '\r', size))
        return size;
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        const char byte = chunk[i];
        if (byte != '\n' || !source->after_return)
            chunk[kept++] = byte == '\r' ? '\n' : byte;
        source->after_return = byte == '\r';
    }
    return kept;
}

static size_t unread(const inq_source *source)
{
    return source->buffer.size - source->start;
}

/* Drops what has been read, and adds a chunk. */
static inq_status refill(inq_source *source)
{
    if (source->start)
        memmove(source->buffer.at, source->buffer.at + source->start, unread(source));
    source->buffer.size -= source->start;
    source->start = 0;
    INQ_TRY(INQ_RESERVE(source->buffer, source->buffer.size + CHUNK + 1));

    char *chunk = source->buffer.at + source->buffer.size;
    size_t size;
    INQ_TRY(read_chunk(source, chunk, &size));
    if (source->total == 0 && size >= 3 && memcmp(chunk, byte_order_mark, 3) == 0)
        source->start = 3;
    source->ended = size == 0;
    source->total += size;
    source->buffer.size += unify_line_ends(source, chunk, size);
    source->buffer.at[source->buffer.size] = '\0';
    if (source->total > source->total_limit)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: more than %" PRIu64 " MiB, the limit for such a file",
                        source->name, source->total_limit / INQ_MIB);
    const z_off_t packed = source->file && source->total > SAFE_SIZE ? gzoffset(source->file) : -1;
    if (packed > 0 && source->total / MOST_INFLATION > (uint64_t)packed)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "%s: unpacks to more than %d times its size, the limit; if it is sound, "
                        "unpack it first",
                        source->name, MOST_INFLATION);
    return INQ_OK;
}

/* Checks the next `size` bytes. The last `slack` of them may be part of a cut character. */
static inq_status check_encoding(const inq_source *source, size_t size, size_t slack)
{
    const char *text = source->buffer.at + source->start, *bad;
    if (g_utf8_validate_len(text, size, &bad) || bad + slack >= text + size)
        return INQ_OK;
    return INQ_SOURCE_FAIL_AT(source, line_of(source, bad), 0,
                              "this is not UTF-8 text (byte 0x%02x); save the file in the encoding "
                              "UTF-8, or convert it with iconv",
                              (unsigned char)*bad);
}

inq_status inq_source_peek(inq_source *source, const char **head)
{
    while (!source->ended && unread(source) < HEAD)
        INQ_TRY(refill(source));
    *head = source->buffer.at + source->start;
    return check_encoding(source, unread(source), source->ended ? 0 : 3);
}

/* Files joined by cat bring byte-order marks into mid-text, where they would hide in names. Returns
 * the new length. */
static size_t drop_marks(char *text, size_t length)
{
    const char *first = memchr(text, byte_order_mark[0], length);
    size_t kept = first ? (size_t)(first - text) : length;
    for (size_t i = kept; i < length; i++) {
        if (length - i >= 3 && memcmp(text + i, byte_order_mark, 3) == 0)
            i += 2;
        else
            text[kept++] = text[i];
    }
    return kept;
}

/* Hands out the next `length` bytes and steps over the line end behind them. */
static inq_status take(inq_source *source, size_t length, char **text, size_t *size)
{
    INQ_TRY(check_encoding(source, length, 0));
    *text = source->buffer.at + source->start;
    source->start += INQ_MIN(length + 1, unread(source));
    length = drop_marks(*text, length);
    (*text)[length] = '\0';
    if (size)
        *size = length;
    return INQ_OK;
}

inq_status inq_source_line(inq_source *source, char **line, size_t *size)
{
    *line = NULL;
    size_t length = 0;
    for (;;) {
        if (length < unread(source)) {
            const char *text = source->buffer.at + source->start;
            const char *end = memchr(text + length, '\n', unread(source) - length);
            length = end ? (size_t)(end - text) : unread(source);
        }
        if (length > source->line_limit)
            return INQ_FAIL(INQ_TOO_LARGE, "%s:%zu: a line of more than %zu MiB, the limit",
                            source->name, source->line_number + 1,
                            (size_t)(source->line_limit / INQ_MIB));
        if (length < unread(source) || source->ended)
            break;
        INQ_TRY(refill(source));
    }
    if (unread(source)) {
        INQ_TRY(take(source, length, line, size));
        source->line_number++;
    }
    return INQ_OK;
}

inq_status inq_source_rest(inq_source *source, char **text, size_t *size)
{
    while (!source->ended)
        INQ_TRY(refill(source));
    return take(source, unread(source), text, size);
}
