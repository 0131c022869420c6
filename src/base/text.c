#include "base/text.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool make_room(inq_text *text, size_t more)
{
    if (text->status == INQ_OK)
        text->status = INQ_RESERVE(*text, text->size + more + 1);
    return text->status == INQ_OK;
}

void inq_text_add_bytes(inq_text *text, const char *bytes, size_t size)
{
    if (!make_room(text, size))
        return;
    if (size)
        memcpy(text->at + text->size, bytes, size);
    text->size += size;
    text->at[text->size] = '\0';
}

void inq_text_add(inq_text *text, const char *string)
{
    inq_text_add_bytes(text, string, strlen(string));
}

void inq_text_add_char(inq_text *text, char character)
{
    inq_text_add_bytes(text, &character, 1);
}

void inq_text_add_whole(inq_text *text, uint64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while (number /= 10);
    inq_text_add_bytes(text, digits + start, sizeof digits - start);
}

void inq_text_format(inq_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!make_room(text, size))
        return;
    va_start(arguments, format);
    vsnprintf(text->at + text->size, size + 1, format, arguments);
    va_end(arguments);
    text->size += size;
}

void inq_text_add_number(inq_text *text, double number, int digits)
{
    const char format[] = {'%', '.', (char)('0' + digits / 10), (char)('0' + digits % 10), 'g', 0};
    char written[G_ASCII_DTOSTR_BUF_SIZE];
    inq_text_add(text, g_ascii_formatd(written, sizeof written, format, number));
}

void inq_text_add_names(inq_text *text, const inq_names *names, const uint32_t *items, size_t size,
                        size_t most)
{
    for (size_t i = 0; i < size && i < most; i++) {
        inq_text_add(text, i ? ", " : "");
        inq_text_add(text, inq_names_at(names, items[i]));
    }
    if (size > most)
        inq_text_format(text, " and %zu more", size - most);
}

const char *inq_text_string(const inq_text *text)
{
    return text->size ? text->at : "";
}

void inq_text_drop(inq_text *text, size_t size)
{
    text->size -= size;
    if (size)
        memmove(text->at, text->at + size, text->size + 1);
}

void inq_text_reset(inq_text *text)
{
    text->size = 0;
}

inq_status inq_text_finish(inq_text *text, char **string)
{
    inq_text_add(text, "");
    const inq_status status = text->status;
    *string = status == INQ_OK ? text->at : NULL;
    if (status != INQ_OK)
        inq_free(text->at);
    *text = (inq_text){0};
    return status;
}
