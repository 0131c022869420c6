#include "graph/format/spelling.h"

#include "io/number.h"

#include <glib.h>
#include <math.h>
#include <string.h>

bool inq_cell_matches(const char *pattern, const char *cell)
{
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool inq_cell_is_number(const char *cell)
{
    double number;
    return inq_number_parse(cell, true, &number);
}

bool inq_cell_is_padded(const char *cell)
{
    return cell[0] == ' ' || cell[strlen(cell) - 1] == ' ';
}

bool inq_cell_is_quoted(const char *cell)
{
    return cell[0] == '"' && cell[1] && cell[strlen(cell) - 1] == '"';
}

bool inq_cell_starts_comment(const char *cell)
{
    const size_t marks = strspn(cell, "#%");
    return marks > 0 && (cell[marks] == ' ' || !cell[marks]);
}

void inq_text_add_weight(inq_text *text, double weight)
{
    char written[G_ASCII_DTOSTR_BUF_SIZE];
    const bool whole = weight == floor(weight) && fabs(weight) < 0x1p53;
    g_ascii_formatd(written, sizeof written, whole ? "%.0f" : "%.15g", weight);
    if (g_ascii_strtod(written, NULL) != weight)
        g_ascii_dtostr(written, sizeof written, weight);
    inq_text_add(text, written);
}
