#include "io/quote.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

void inq_quote_json(inq_text *text, const char *string)
{
    /* Building jansson's values would be the main cost of a round that names a million items. */
    inq_text_add_char(text, '"');
    while (*string) {
        size_t plain = 0;
        while ((unsigned char)string[plain] >= ' ' && string[plain] != '"' && string[plain] != '\\')
            plain++;
        inq_text_add_bytes(text, string, plain);
        string += plain;
        if (*string == '\n' || *string == '\t')
            inq_text_add(text, *string == '\n' ? "\\n" : "\\t");
        else if (*string)
            inq_text_format(text, *string < ' ' ? "\\u%04x" : "\\%c", *string);
        string += *string != '\0';
    }
    inq_text_add_char(text, '"');
}

void inq_quote_json_names(inq_text *text, const inq_names *names, const uint32_t *items,
                          size_t size)
{
    inq_text_add_char(text, '[');
    for (size_t i = 0; i < size; i++) {
        if (i)
            inq_text_add_char(text, ',');
        inq_quote_json(text, inq_names_at(names, items[i]));
    }
    inq_text_add_char(text, ']');
}

void inq_quote_dot(inq_text *text, const char *string)
{
    inq_text_add_char(text, '"');
    for (; *string; string++) {
        if (strchr("\"\\\n", *string))
            inq_text_add_char(text, '\\');
        inq_text_add_char(text, *string == '\n' ? 'n' : *string);
    }
    inq_text_add_char(text, '"');
}

void inq_quote_csv(inq_text *text, const char *string)
{
    const size_t size = strlen(string), most = 2 * size + 2;
    if (text->status == INQ_OK)
        text->status = INQ_RESERVE(*text, text->size + most + 1);
    if (text->status != INQ_OK)
        return;
    text->size += csv_write(text->at + text->size, most, string, size);
    text->at[text->size] = '\0';
}

void inq_quote_shell(inq_text *text, const char *string)
{
    static const char harmless[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "%+,-./:=@_";
    g_autofree char *quoted =
        *string && !string[strspn(string, harmless)] ? NULL : g_shell_quote(string);
    inq_text_add(text, quoted ? quoted : string);
}

void inq_escape_xml(inq_text *text, const char *string)
{
    for (const char *at = string; *at && text->status == INQ_OK; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if ((character < ' ' && !strchr("\t\n\r", *at)) || character == 0xfffe ||
            character == 0xffff)
            text->status =
                INQ_FAIL(INQ_BAD_INPUT,
                         "XML cannot hold the character U+%04X in '%.200s'; choose another format",
                         character, string);
    }
    g_autofree char *escaped = g_markup_escape_text(string, -1);
    inq_text_add(text, escaped);
}
