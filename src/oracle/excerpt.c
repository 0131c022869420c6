#include "oracle/excerpt.h"

#include <inquest/base.h>

#include <glib.h>
#include <string.h>

enum {
    MOST_LINES = 8
};

void inq_excerpt_take(inq_excerpt *excerpt, const char *bytes, size_t size)
{
    while (size && g_ascii_isspace(bytes[size - 1]))
        size--;
    if (!size)
        return;
    size_t start = size;
    for (size_t lines = 1; start && size - start < sizeof excerpt->text - 1; start--)
        if (bytes[start - 1] == '\n' && ++lines > MOST_LINES)
            break;
    char *end = excerpt->text;
    for (size_t i = start; i < size; i++)
        *end++ = g_ascii_iscntrl(bytes[i]) && bytes[i] != '\n' ? ' ' : bytes[i];
    *end = '\0';
    for (const char *bad = excerpt->text; !g_utf8_validate(bad, -1, &bad);)
        excerpt->text[bad - excerpt->text] = '?';
}

static void quote(const char *heading, const char *bytes, size_t size)
{
    inq_excerpt excerpt = {""};
    inq_excerpt_take(&excerpt, bytes, size);
    if (!*excerpt.text || strstr(inq_message(), heading))
        return;
    inq_message_set("%s\n  %s", inq_message(), heading);
    for (char *rest = excerpt.text; rest;)
        inq_message_set("%s\n    %s", inq_message(), strsep(&rest, "\n"));
}

void inq_message_quote_output(const char *bytes, size_t size)
{
    quote("the black box's output ended with:", bytes, size);
}

void inq_message_quote_errors(const char *bytes, size_t size)
{
    quote("the black box's standard error ended with:", bytes, size);
}
