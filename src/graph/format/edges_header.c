#include "graph/format/edges_header.h"

#include "graph/format/spelling.h"

#define NOUN "(node|vertex|item|name|id|end|gene|protein|interactor|host)[ _.]?"
#define MORE_WORDS "[^/\\d]*$" /* as in "source node", but not "source1" or "src/main.c" */

bool inq_is_heading(const char *cell, inq_heading heading)
{
    static const char *const patterns[] = {
        [INQ_HEADING_SOURCE] = "^[#% ]*((source|src|from)" MORE_WORDS
                               "|(origin|parent|bait|regulator|(?-i:V1)|" NOUN "[1a])$)",
        [INQ_HEADING_TARGET] = "^((target|dest|dst|to($|[ _]|node))" MORE_WORDS
                               "|(child|prey|(?-i:V2)|" NOUN "[2b])$)",
        [INQ_HEADING_WEIGHT] = "^(edge[ _]?)?(weight|w|count|length|distance|cost|value)s?\\b",
    };
    return inq_cell_matches(patterns[heading], cell);
}

bool inq_cells_head_ends(const char *one, const char *other)
{
    return (inq_is_heading(one, INQ_HEADING_SOURCE) && inq_is_heading(other, INQ_HEADING_TARGET)) ||
           (inq_is_heading(other, INQ_HEADING_SOURCE) && inq_is_heading(one, INQ_HEADING_TARGET));
}

static bool share_series(const char *one, const char *other)
{
    const size_t stem = strcspn(one, G_CSET_DIGITS);
    return one[stem] && strncmp(one, other, stem) == 0 && g_ascii_isdigit(other[stem]);
}

bool inq_names_continue_series(const inq_names *names, uint32_t a, uint32_t b)
{
    for (uint32_t v = 0; v < inq_names_size(names); v++)
        if (v != a && v != b &&
            (share_series(inq_names_at(names, a), inq_names_at(names, v)) ||
             share_series(inq_names_at(names, b), inq_names_at(names, v))))
            return true;
    return false;
}

static bool are_the_only_words(const inq_names *names, uint32_t a, uint32_t b, uint32_t from)
{
    for (uint32_t v = from; v < inq_names_size(names); v++)
        if (inq_cell_is_number(inq_names_at(names, v)) == (v == a || v == b))
            return false;
    return true;
}

bool inq_names_are_header(const inq_names *names, uint32_t a, uint32_t b, uint32_t from)
{
    if (inq_names_size(names) <= from + 2)
        return false;
    return are_the_only_words(names, a, b, from) ||
           (inq_cells_head_ends(inq_names_at(names, a), inq_names_at(names, b)) &&
            !inq_names_continue_series(names, a, b));
}
