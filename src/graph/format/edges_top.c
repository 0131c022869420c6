/* What stands at the top of an edge list. A title looks like a vertex by itself, and a header or a
 * line of counts like an edge. They give themselves away by their words, by never coming again, and
 * by being unlike the names below. What is sure is dropped, and what may be either is refused. */
#include "graph/format/edges_top.h"
#include "io/number.h"

#include <glib.h>

enum {
    TELLING_ROWS = 6 /* in a shorter table, an edge that stands apart is no surprise */
};

#define THING "(node|vertex|item|name|id|end|gene|protein|interactor|host)[ _.]?"
#define MORE_WORDS "[^/\\d]*$"
const char inq_first_end_pattern[] =
    "^[#% ]*((source|src|from)" MORE_WORDS "|(origin|parent|bait|regulator|" THING "[1a])$)";
const char inq_second_end_pattern[] =
    "^((target|dest|dst|to($|[ _]|node))" MORE_WORDS "|(child|prey|" THING "[2b])$)";
static const char TITLE[] = "(edges|edgelist|links|graph|network|topology|interactions|:)$";

bool inq_cell_matches(const char *pattern, const char *cell)
{
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool inq_cell_is_number(const char *cell)
{
    double number;
    return inq_number_parse(cell, true, &number);
}

bool inq_cells_name_ends(const char *first, const char *second)
{
    return inq_cell_matches(inq_first_end_pattern, first) &&
           inq_cell_matches(inq_second_end_pattern, second);
}

/* ---- Names that are alike ---- */

typedef char character_kind(char character);

/* "node1" is like "node25". */
static char kind_but_for_digits(char character)
{
    return g_ascii_isdigit(character) ? (char)'0' : character;
}

/* "Boston" is like "Rome", and "YAL001C" like "YBR12W". */
static char kind_in_outline(char character)
{
    if (g_ascii_isupper(character))
        return 'A';
    if (g_ascii_islower(character) || (unsigned char)character >= 0x80)
        return 'a';
    return kind_but_for_digits(character);
}

static bool are_alike(const char *one, const char *other, character_kind *kind_of)
{
    while (*one && kind_of(*one) == kind_of(*other)) {
        const char kind = kind_of(*one);
        while (kind_of(*one) == kind)
            one++;
        while (kind_of(*other) == kind)
            other++;
    }
    return !*one && !*other;
}

/* Whether a name other than these two is like either. */
static bool have_kin(const inq_names *names, uint32_t a, uint32_t b, character_kind *kind_of)
{
    for (uint32_t v = 0; v < inq_names_size(names); v++)
        if (v != a && v != b &&
            (are_alike(inq_names_at(names, v), inq_names_at(names, a), kind_of) ||
             are_alike(inq_names_at(names, v), inq_names_at(names, b), kind_of)))
            return true;
    return false;
}

/* ---- Judging the top ---- */

static bool are_the_only_words(const inq_names *names, uint32_t a, uint32_t b, uint32_t from)
{
    for (uint32_t v = from; v < inq_names_size(names); v++)
        if (inq_cell_is_number(inq_names_at(names, v)) == (v == a || v == b))
            return false;
    return true;
}

bool inq_top_is_header(const inq_names *names, uint32_t a, uint32_t b, uint32_t from)
{
    if (inq_names_size(names) <= from + 2)
        return false;
    return are_the_only_words(names, a, b, from) ||
           (inq_cells_name_ends(inq_names_at(names, a), inq_names_at(names, b)) &&
            !have_kin(names, a, b, kind_but_for_digits));
}

bool inq_top_is_odd(const inq_names *names, const inq_edge_list *edges, bool headers_are_usual)
{
    const inq_edge *top = edges->at;
    return edges->size >= TELLING_ROWS &&
           (headers_are_usual || !have_kin(names, top->first, top->second, kind_in_outline));
}

bool inq_top_may_be_title(const inq_names *names)
{
    return inq_cell_matches(TITLE, inq_names_at(names, 0)) ||
           !have_kin(names, 0, 0, kind_in_outline);
}

bool inq_top_may_be_sizes(const inq_names *names, const inq_edge_list *edges)
{
    double vertices, rows;
    return edges->size > TELLING_ROWS &&
           inq_number_parse(inq_names_at(names, edges->at[0].first), false, &vertices) &&
           inq_number_parse(inq_names_at(names, edges->at[0].second), false, &rows) &&
           rows + 1 == (double)edges->size && vertices + 2 >= inq_names_size(names);
}
