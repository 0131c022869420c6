#include "reduce/utf16.h"

#include <glib.h>
#include <string.h>

enum {
    MARK_SIZE = 2
};

/* By the file's byte order mark; null without one. */
static const char *encoding_of(const inq_text *file)
{
    if (file->size < MARK_SIZE)
        return NULL;
    return memcmp(file->at, "\xff\xfe", MARK_SIZE) == 0   ? "UTF-16LE"
           : memcmp(file->at, "\xfe\xff", MARK_SIZE) == 0 ? "UTF-16BE"
                                                          : NULL;
}

/* Adds the bytes in another encoding to a text that has room for them and a zero. Returns whether
 * all were valid. */
static bool convert(const char *bytes, size_t size, const char *from, const char *to,
                    inq_text *text)
{
    GIConv converter = g_iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    char *end = text->at + text->size;
    size_t room = text->capacity - text->size - 1;
    g_iconv(converter, (char **)&bytes, &size, &end, &room);
    g_iconv_close(converter);
    *end = '\0';
    text->size = (size_t)(end - text->at);
    return size == 0;
}

inq_status inq_utf16_decode(const inq_text *file, inq_text *utf8)
{
    const char *encoding = encoding_of(file);
    if (!encoding)
        return INQ_OK;
    INQ_TRY(INQ_RESERVE(*utf8, file->size / 2 * 3)); /* a unit becomes at most three bytes */
    if (!convert(file->at + MARK_SIZE, file->size - MARK_SIZE, encoding, "UTF-8", utf8) ||
        strlen(utf8->at) != utf8->size)
        inq_text_reset(utf8);
    return INQ_OK;
}

inq_status inq_utf16_encode(const inq_text *original, const inq_text *utf8, inq_text *file)
{
    /* A byte becomes at most one unit. The mark and a closing zero come on top. */
    INQ_TRY(INQ_RESERVE(*file, 2 * utf8->size + MARK_SIZE + 1));
    inq_text_add_bytes(file, original->at, utf8->size ? MARK_SIZE : 0);
    if (!convert(inq_text_string(utf8), utf8->size, "UTF-8", encoding_of(original), file))
        return INQ_FAIL(INQ_BAD_INPUT, "a candidate cannot be written as UTF-16");
    return INQ_OK;
}
