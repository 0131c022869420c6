#include "io/quote.h"

#include <csv.h>
#include <glib.h>
#include <pthread.h>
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

/* Apostrophes in front are passed over, so that a reader can always take one off again. */
static bool is_formula(const char *cell)
{
    cell += strspn(cell, "' ");
    const bool negative_number = *cell == '-' && !cell[1 + strspn(cell + 1, G_CSET_DIGITS ".")];
    return strspn(cell, "=+-@") > 0 && !negative_number;
}

void inq_quote_csv_name(inq_text *text, const char *name)
{
    g_autofree char *guarded = is_formula(name) ? g_strconcat("'", name, NULL) : NULL;
    inq_quote_csv(text, guarded ? guarded : name);
}

const char *inq_csv_name(const char *cell)
{
    return cell + (*cell == '\'' && is_formula(cell));
}

#define MONTH                                                                             \
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|" \
    "oct(ober)?|(nov|dec)(ember)?)"

static GRegex *altered_cells;

static void compile_altered_cells(void)
{
    altered_cells = g_regex_new(
        "^(?!(0|[1-9]\\d{0,10})$)" /* a whole number stays as it is, up to 11 digits */
        "([=+@-]|(true|false)$"
        "|[$(.,]?\\d[\\d.,:/ -]*(e[+-]?\\d+|[%)]|[ap]m)?$" /* other numbers, dates and times */
        "|" MONTH "[ /-]?\\d+$|\\d+[ /-]?" MONTH "[\\d /-]*$)",
        G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

bool inq_spreadsheet_alters(const char *cell)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_altered_cells);
    return g_regex_match(altered_cells, cell, 0, NULL);
}

bool inq_continues_entity(const char *text)
{
    const size_t length = strspn(text, "#" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    return length > 0 && text[length] == ';';
}

static void quote_dot(inq_text *text, const char *opening, const char *string)
{
    inq_text_add(text, opening);
    for (; *string; string++) {
        if (strchr("\"\\\n", *string))
            inq_text_add_char(text, '\\');
        inq_text_add_char(text, *string == '\n' ? 'n' : *string);
        if (*string == '&' && inq_continues_entity(string + 1))
            inq_text_add(text, "amp;");
    }
    inq_text_add_char(text, '"');
}

void inq_quote_dot(inq_text *text, const char *label)
{
    quote_dot(text, "\"", label);
}

void inq_quote_dot_node(inq_text *text, const char *name)
{
    /* Graphviz renumbers nodes whose names start with %. It does not show the backslash. */
    quote_dot(text, *name == '%' ? "\"\\" : "\"", name);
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
