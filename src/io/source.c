#include "io/source.h"

#include "base/memory.h"
#include "io/unpack.h"

#include <inttypes.h>
#include <string.h>

enum {
    CHUNK = 1 << 17,
    HEAD = 1 << 16,
    TAR_MAGIC = 257,       /* the place of "ustar" in an archive */
    LONGEST_CHARACTER = 16 /* in bytes, in any encoding */
};

static const char byte_order_mark[] = "\xef\xbb\xbf";

struct inq_source {
    inq_unpacker *file; /* null for text in memory */
    const char *bytes;  /* what is left of that text, or of the file's latest bytes */
    size_t bytes_left;
    char *encoding; /* null for UTF-8 */
    GIConv converter;
    const char *ascii_format; /* null unless the code page is kept */
    bool is_verbatim;

    INQ_ARRAY(char) buffer; /* followed by a zero */
    size_t start;           /* of the unread part of the buffer */
    size_t line_number, line_limit;
    uint64_t total, total_limit;
    bool after_return; /* the last chunk ended in "\r", so a "\n" may still belong to it */
    bool ended;
    inq_text_style style;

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

static bool starts_with(const inq_source *source, const char *signature)
{
    return source->bytes_left >= strlen(signature) &&
           memcmp(source->bytes, signature, strlen(signature)) == 0;
}

/* Its user would otherwise be asked for an encoding. */
static inq_status refuse_container(const inq_source *source)
{
    if (starts_with(source, "PK\3\4"))
        return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                  "this is a workbook (.xlsx, .ods) or another zip file, not text; "
                                  "save it as CSV, or unpack it");
    if (starts_with(source, "\xd0\xcf\x11\xe0"))
        return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                  "this is a workbook (.xls), not text; save it as CSV");
    if (starts_with(source, "BCF\2"))
        return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                  "this is BCF, not text; make it VCF with `bcftools view`");

    /* The header's first field is a name, padded with zeros, which no text holds. */
    if (source->bytes_left > TAR_MAGIC + 5 && memcmp(source->bytes + TAR_MAGIC, "ustar", 5) == 0 &&
        memchr(source->bytes, '\0', TAR_MAGIC))
        return INQ_SOURCE_FAIL_AT(
            source, 0, 0, "this is a tar archive, not text; unpack it, and name a file in it");
    return INQ_OK;
}

inq_status inq_source_open(const char *path, inq_source **source)
{
    *source = NULL;
    g_autoptr(inq_source) s = NULL;
    INQ_TRY(source_new(strcmp(path, "-") == 0 ? "standard input" : path, &s));
    INQ_TRY(inq_unpacker_open(path, s->name, &s->file));
    INQ_TRY(inq_unpacker_read(s->file, &s->bytes, &s->bytes_left));
    INQ_TRY(refuse_container(s));
    *source = g_steal_pointer(&s);
    return INQ_OK;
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
    inq_unpacker_free(source->file);
    if (source->encoding)
        g_iconv_close(source->converter);
    INQ_FREE(source->encoding, source->buffer.at, source->note, source);
}

/* Whether the encoding reads the bytes of UTF-8's mark as that mark. */
static bool is_utf8(const char *encoding)
{
    g_autofree char *mark = g_convert(byte_order_mark, -1, "UTF-8", encoding, NULL, NULL, NULL);
    return mark && (!*mark || strcmp(mark, byte_order_mark) == 0);
}

inq_status inq_source_set_encoding(inq_source *source, const char *encoding)
{
    if (!encoding)
        return INQ_OK;
    if (source->encoding || source->total)
        return INQ_FAIL(INQ_BAD_INPUT, "a source's encoding is set once, before it is read");
    INQ_TRY(inq_string_copy(encoding, &source->encoding));
    source->converter = g_iconv_open("UTF-8", encoding);
    if ((intptr_t)source->converter == -1) {
        g_clear_pointer(&source->encoding, inq_free);
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "encoding",
                               "there is no encoding '%.100s'; 'iconv -l' lists them", encoding);
    }
    if (starts_with(source, byte_order_mark) && !is_utf8(encoding))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "encoding",
                               "%s: its byte-order mark says that it is UTF-8, not %.100s",
                               source->name, encoding);
    return INQ_OK;
}

inq_status inq_source_keep_code_page(inq_source *source, const char *format)
{
    source->ascii_format = format;
    const bool is_utf16 = starts_with(source, "\xff\xfe") || starts_with(source, "\xfe\xff");
    return inq_source_set_encoding(source, is_utf16 ? "UTF-16" : NULL);
}

void inq_source_keep_verbatim(inq_source *source)
{
    source->is_verbatim = true;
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

inq_text_style inq_source_style(const inq_source *source)
{
    return (inq_text_style){source->style.has_mark || source->encoding, source->style.has_returns};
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

/* `place` lies in the unread part. */
static inq_status refuse_byte(const inq_source *source, const char *place, char byte)
{
    const bool has_choice = !source->ascii_format;
    return INQ_FAIL_OPTION(
        INQ_BAD_INPUT, has_choice ? "encoding" : NULL,
        "%s:%zu: this is not %s text (byte 0x%02x); %s%s", source->name, line_of(source, place),
        source->encoding ? source->encoding : "UTF-8", (unsigned char)byte,
        has_choice ? "name its encoding, such as UTF-16 or Windows-1252" : "save it as ",
        has_choice ? "" : source->ascii_format);
}

/* With no bytes left, g_iconv() gives up a letter that it held back in case an accent followed. */
static inq_status convert(inq_source *source, char *chunk, size_t *size)
{
    const size_t before = source->bytes_left;
    char *end = chunk;
    size_t room = CHUNK;
    g_iconv(source->converter, before ? (char **)&source->bytes : NULL, &source->bytes_left, &end,
            &room);
    *size = CHUNK - room;
    return before && source->bytes_left == before ? refuse_byte(source, end, *source->bytes)
                                                  : INQ_OK;
}

/* Sets `ended` with the last chunk. Any chunk may be empty. */
static inq_status read_chunk(inq_source *source, char *chunk, size_t *size)
{
    if (source->file && source->bytes_left < LONGEST_CHARACTER)
        INQ_TRY(inq_unpacker_read(source->file, &source->bytes, &source->bytes_left));
    source->ended = source->bytes_left == 0;
    if (source->encoding)
        return convert(source, chunk, size);
    *size = INQ_MIN(source->bytes_left, CHUNK);
    if (*size) {
        memcpy(chunk, source->bytes, *size);
        source->bytes += *size;
        source->bytes_left -= *size;
    }
    return INQ_OK;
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
    source->style.has_returns = true;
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
    if (!source->is_verbatim && source->total == 0 && size >= 3 &&
        memcmp(chunk, byte_order_mark, 3) == 0) {
        source->start = 3;
        source->style.has_mark = true;
    }
    source->total += size;
    source->buffer.size += source->is_verbatim ? size : unify_line_ends(source, chunk, size);
    source->buffer.at[source->buffer.size] = '\0';
    if (source->total > source->total_limit)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: more than %" PRIu64 " MiB, the limit for such a file",
                        source->name, source->total_limit / INQ_MIB);
    return INQ_OK;
}

/* Checks the next `size` bytes. The last `slack` of them may be part of a cut character. */
static inq_status check_encoding(const inq_source *source, size_t size, size_t slack)
{
    const char *text = source->buffer.at + source->start, *bad;
    if (source->ascii_format)
        bad = text + strnlen(text, size);
    else
        g_utf8_validate_len(text, size, &bad);
    return bad + slack >= text + size ? INQ_OK : refuse_byte(source, bad, *bad);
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
    length = source->is_verbatim ? length : drop_marks(*text, length);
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
