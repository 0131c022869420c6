#include "oracle/person/side_by_side.h"

#include "io/items.h"

#include <string.h>

enum {
    WIDEST_HEADING = 16,
    NARROWEST_CELL = 12,
    MARGINS = 8
};

static int letter_width(gunichar letter)
{
    return g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
}

static int text_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += letter_width(g_utf8_get_char(text));
    return width;
}

/* Adds as much of *rest as fits, up to a space if there is one, and returns the room that is left.
 * Control characters become spaces, since the terminal would obey them. */
static int add_line(inq_text *text, const char **rest, int room)
{
    const char *end = *rest, *space = NULL;
    for (int used = 0; *end && (used += letter_width(g_utf8_get_char(end))) <= room;) {
        end = g_utf8_next_char(end);
        space = *end == ' ' ? end : space;
    }
    end = *end && space ? space : end;
    for (const char *next; *rest < end; *rest = next) {
        const gunichar letter = g_utf8_get_char(*rest);
        next = g_utf8_next_char(*rest);
        if (g_unichar_iscntrl(letter))
            inq_text_add_char(text, ' ');
        else
            inq_text_add_bytes(text, *rest, (size_t)(next - *rest));
        room -= letter_width(letter);
    }
    *rest += strspn(*rest, " ");
    return room;
}

/* The cells are a heading and the two values. The sign between those tells whether they agree. */
static void add_row(inq_text *text, const char *cells[3], const int widths[3])
{
    const char *sign = *cells[1] && strcmp(cells[1], cells[2]) == 0 ? "=" : "|";
    while (*cells[0] || *cells[1] || *cells[2]) {
        inq_text_add(text, widths[0] ? "  " : "");
        inq_text_format(text, "%*s  ", add_line(text, &cells[0], widths[0]), "");
        inq_text_format(text, "%*s %s", add_line(text, &cells[1], widths[1]), "", sign);
        inq_text_add(text, *cells[2] ? " " : "");
        add_line(text, &cells[2], widths[2]);
        inq_text_add_char(text, '\n');
    }
}

/* Row 0 holds the names, and the others the further fields. False past the last. */
static bool get_row(const inq_items *items, const uint32_t pair[2], size_t row,
                    const char *cells[3])
{
    cells[0] = row ? inq_items_column(items, row - 1) : NULL;
    for (int end = 0; end < 2; end++)
        cells[1 + end] = row ? inq_items_field(items, pair[end], row - 1)
                             : inq_names_at(inq_items_names(items), pair[end]);
    const bool exists = cells[1] || cells[2];
    for (int i = 0; i < 3; i++)
        cells[i] = !cells[i] ? "" : g_utf8_validate(cells[i], -1, NULL) ? cells[i] : "(not UTF-8)";
    return exists;
}

void inq_side_by_side(inq_text *text, const inq_items *items, const uint32_t pair[2], int width)
{
    const char *cells[3];
    int widths[3] = {0};
    for (size_t row = 0; get_row(items, pair, row, cells); row++)
        for (int i = 0; i < 2; i++)
            widths[i] = INQ_MAX(widths[i], text_width(cells[i]));
    widths[0] = INQ_MIN(widths[0], WIDEST_HEADING);
    const int room = INQ_MAX(width - widths[0] - MARGINS, 2 * NARROWEST_CELL);
    widths[1] = INQ_MIN(widths[1], room / 2);
    widths[2] = room - widths[1];
    inq_text_add_char(text, '\n');
    for (size_t row = 0; get_row(items, pair, row, cells); row++)
        add_row(text, cells, widths);
}
