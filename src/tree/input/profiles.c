/* Tables of allele profiles, as chewBBACA, GrapeTree, EnteroBase and PubMLST write them: a header
 * of loci, and a row for each sample. A table of 0 and 1 has the same shape. */
#include "tree/sites/profiles.h"

#include "base/table.h"
#include "tree/input/loci.h"

#include <string.h>

/* A small number is its own code. Any other allele gets the next free one of its locus. */
enum {
    LARGEST_PLAIN = 9999,
    ZERO = UINT16_MAX, /* until the whole table shows whether 0 is a state or is missing */
    LARGEST_DIGIT = 9,
};

static const char missing_alleles[] = "- N NA N/A #N/A NaN null X LNF PLNF PLOT PLOT3 PLOT5 LOTSC "
                                      "NIPH NIPHEM ALM ASM PAMA NEW failed";

typedef struct {
    const inq_reading *reading;
    inq_input *input;
    INQ_ARRAY(char *) header; /* its cells, behind an empty one */
    size_t header_line;
    inq_loci loci;
    inq_profiles *profiles; /* null before the first of them */
    inq_table texts;        /* a locus, and an allele that is no small number */
    INQ_ARRAY(uint16_t) codes;
    uint16_t *codes_used; /* by locus */
    inq_text key;
    uint16_t largest;
    bool has_zero;
} profile_reader;

static void profile_reader_clear(profile_reader *r)
{
    for (size_t i = 0; i < r->header.size; i++)
        inq_free(r->header.at[i]);
    inq_loci_clear(&r->loci);
    inq_table_clear(&r->texts);
    INQ_FREE(r->header.at, r->codes.at, r->codes_used, r->key.at);
}

static inq_status keep_header(profile_reader *r, char *const *cells, size_t size)
{
    r->header_line = inq_source_line_number(r->reading->source);
    INQ_TRY(INQ_RESIZE(r->header, size + 1));
    for (size_t i = 0; i <= size; i++)
        INQ_TRY(inq_string_copy(i ? cells[i - 1] : "", &r->header.at[i]));
    return INQ_OK;
}

/* R's write.table() gives the column of row names no heading. */
static inq_status read_header(profile_reader *r, char *const *first_row, size_t size)
{
    const bool has_corner = size < r->header.size || !*first_row[r->header.size - 1];
    INQ_TRY(inq_loci_find(r->reading, (const char *const *)r->header.at + has_corner,
                          r->header.size - has_corner, r->header_line,
                          (const char *const *)first_row, r->input, &r->loci));
    INQ_TRY(INQ_NEW(r->codes_used, r->loci.columns.size));
    return inq_profiles_new(r->loci.columns.size, r->input, &r->profiles);
}

static inq_status intern(profile_reader *r, uint32_t locus, inq_table_cell allele, uint16_t *code)
{
    uint32_t number;
    inq_text_reset(&r->key);
    inq_text_add_bytes(&r->key, (const char *)&locus, sizeof locus);
    inq_text_add_bytes(&r->key, allele.at, allele.size);
    INQ_TRY(r->key.status);
    INQ_TRY(inq_table_add(&r->texts, r->key.at, r->key.size, &number));
    if (number == r->codes.size) {
        if (LARGEST_PLAIN + 1 + r->codes_used[locus] == ZERO)
            return INQ_FAIL(INQ_TOO_LARGE, "%s: the locus %s has more than %d alleles, the limit",
                            inq_source_name(r->reading->source), inq_names_at(r->loci.names, locus),
                            r->codes_used[locus]);
        INQ_TRY(INQ_PUSH(r->codes, (uint16_t)(LARGEST_PLAIN + ++r->codes_used[locus])));
    }
    *code = r->codes.at[number];
    return INQ_OK;
}

/* In hexadecimal, or in base 64. */
static bool is_hash(const char *text)
{
    size_t size = 0;
    bool is_hexadecimal = true, has_digit = false;
    for (; g_ascii_isalnum(text[size]) || (text[size] && strchr("+/=_-", text[size])); size++) {
        is_hexadecimal &= g_ascii_isxdigit(text[size]);
        has_digit |= g_ascii_isdigit(text[size]);
    }
    return !text[size] && (is_hexadecimal ? size >= 6 : size >= 20 && (has_digit || size >= 22));
}

/* `mlst` writes ~5 and 5? for inexact matches, and several programs 5,6 or 5;6 for two matches.
 * EnteroBase gives broken alleles negative numbers; a long one is a signed hash. */
static bool is_uncertain(const char *text)
{
    const size_t digits = strspn(text + 1, "0123456789");
    if (*text == '-')
        return digits < 6 && !text[1 + digits];
    return *text == '~' ||
           (g_ascii_isdigit(*text) && text[1 + digits] && strchr("?,;", text[1 + digits]));
}

static inq_status read_allele(profile_reader *r, uint32_t locus, const char *cell, uint16_t *code)
{
    const char *text = g_str_has_prefix(cell, "INF-") ? cell + strlen("INF-") : cell;
    *code = INQ_NO_ALLELE;
    if (!*text || *text == '?' || is_uncertain(text))
        return INQ_OK;

    /* chewBBACA marks with * the alleles that only this copy of a schema has. */
    const size_t sign = *text == '*' || *text == '-';
    const size_t size = sign + strspn(text + sign, "0123456789");
    if (size > sign && (!text[size] || strcmp(text + size, ".0") == 0)) {
        const uint64_t number = sign ? UINT64_MAX : g_ascii_strtoull(text, NULL, 10);
        if (number > LARGEST_PLAIN)
            return intern(r, locus, (inq_table_cell){text, size}, code);
        *code = number ? (uint16_t)number : ZERO;
        return INQ_OK;
    }
    if (is_hash(text))
        return intern(r, locus, inq_cell_of(text), code);
    if (inq_word_is_among(text, missing_alleles))
        return INQ_OK;
    return INQ_SOURCE_FAIL(r->reading->source,
                           "'%.100s' in the column %.100s is no allele number, hash or code for a "
                           "missing locus; if the column is no locus, put # before its name",
                           cell, inq_names_at(r->loci.names, locus));
}

/* The code of a cell as nearly all are, or 0. */
static inline uint16_t small_number(const char *cell)
{
    unsigned number = 0;
    for (; *cell >= '0' && *cell <= '9' && number <= LARGEST_PLAIN; cell++)
        number = 10 * number + (unsigned)(*cell - '0');
    return *cell || number > LARGEST_PLAIN ? 0 : (uint16_t)number;
}

static inq_status read_profile(profile_reader *r, char *const *cells)
{
    inq_profiles *p = r->profiles;
    uint32_t item;
    INQ_TRY(
        inq_input_add_name(r->reading->source, p->sites.names, cells[r->loci.name_column], &item));
    INQ_TRY(INQ_RESIZE(p->alleles, p->alleles.size + p->stride));
    uint16_t *codes = p->alleles.at + item * p->stride;
    for (uint32_t locus = 0; locus < r->loci.columns.size; locus++) {
        const char *cell = cells[r->loci.columns.at[locus]];
        if (!(codes[locus] = small_number(cell)))
            INQ_TRY(read_allele(r, locus, cell, &codes[locus]));
        if (codes[locus] == ZERO)
            r->has_zero = true;
        else
            r->largest = INQ_MAX(r->largest, codes[locus]);
    }
    return INQ_OK;
}

static inq_status read_row(void *context, char *const *cells, size_t size)
{
    profile_reader *r = context;
    INQ_TRY(inq_reading_advance_by_line(r->reading));
    if (g_str_has_prefix(cells[0], "##"))
        return INQ_OK;
    if (r->header.size && !r->profiles)
        INQ_TRY(read_header(r, cells, size));
    while (size > INQ_MAX(r->loci.width, 1) && !*cells[size - 1])
        size--;
    if (!r->profiles)
        return size == 1 ? INQ_OK : keep_header(r, cells, size); /* one cell is a title */
    if (size != r->loci.width)
        return INQ_SOURCE_FAIL(r->reading->source, "this row has %s, and the header has %zu",
                               INQ_COUNTED(size, "cell"), r->loci.width);
    const char *first = cells[r->loci.columns.at[0]];
    if (small_number(first) || inq_names_find(r->loci.names, first) == INQ_NONE)
        return read_profile(r, cells);

    /* Tables joined by cat repeat their header. */
    for (uint32_t locus = 0; locus < r->loci.columns.size; locus++)
        if (strcmp(cells[r->loci.columns.at[locus]], inq_names_at(r->loci.names, locus)) != 0)
            return INQ_SOURCE_FAIL(r->reading->source,
                                   "this second header has other loci, or another order");
    return INQ_OK;
}

/* Whether the table is square, and equal to its mirror image. */
static bool is_symmetric(const inq_profiles *p)
{
    const size_t size = inq_names_size(p->sites.names);
    bool is_equal = size == p->sites.count;
    for (size_t a = 0; a < size && is_equal; a++)
        for (size_t b = 0; b <= a; b++)
            is_equal &= p->alleles.at[a * p->stride + b] ==
                        (a == b ? ZERO : p->alleles.at[b * p->stride + a]);
    return is_equal;
}

/* The first rows do not show a matrix that was sorted, or whose names were changed on one side. */
static inq_status refuse_matrix(const profile_reader *r)
{
    const inq_names *samples = r->input->names;
    size_t on_both_sides = 0;
    for (uint32_t item = 0; item < inq_names_size(samples); item++)
        on_both_sides += inq_names_find(r->loci.names, inq_names_at(samples, item)) != INQ_NONE;
    if (2 * on_both_sides <= inq_names_size(samples) && !is_symmetric(r->profiles))
        return INQ_OK;
    return INQ_FAIL_OPTION(
        INQ_BAD_INPUT, "from",
        "%s looks like a matrix, which needs the same names in the same order "
        "down its side and along its top. If it holds profiles, name that format",
        inq_source_name(r->reading->source));
}

/* Typing programs write 0 for a missing locus, and tables of characters for a state. */
static inq_status interpret_zero(const profile_reader *r, bool *is_state)
{
    const char *format = r->reading->options->format, *name = inq_source_name(r->reading->source);
    *is_state = format ? strcmp(format, "characters") == 0
                       : r->has_zero && r->largest <= 1 && !r->loci.is_typing;
    if (format || !r->has_zero || *is_state)
        return INQ_OK;
    if (r->largest <= (r->loci.is_typing ? 1 : 2))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "from",
                               "%s has no number above %d, so 0 could be a missing allele or a "
                               "state; name the format profiles for the first, and characters for "
                               "the second",
                               name, r->largest);
    if (r->largest <= LARGEST_DIGIT && !r->loci.is_typing)
        inq_input_add_note(r->input,
                           "%s: took 0 for a missing allele; if it is a state, name the format "
                           "characters",
                           name);
    return INQ_OK;
}

inq_status inq_input_hold_profiles(const inq_reading *reading, inq_csv_start start,
                                   inq_input *input)
{
    INQ_AUTO_CLEAR(profile_reader_clear) profile_reader r = {.reading = reading, .input = input};
    INQ_TRY(inq_csv_read_from(reading->source, start, read_row, &r));
    if (!r.profiles || inq_names_size(input->names) == 0)
        return INQ_SOURCE_FAIL_AT(reading->source, 0, 0, "the file holds no profiles");
    if (!reading->options->format)
        INQ_TRY(refuse_matrix(&r));

    inq_profiles *p = r.profiles;
    bool zero_is_state;
    INQ_TRY(interpret_zero(&r, &zero_is_state));
    if (zero_is_state) {
        p->sites.difference = "differing character";
        inq_text_format(&input->description, "a table of %s, in which 0 is a state",
                        INQ_COUNTED(p->sites.count, "character"));
        return INQ_OK;
    }
    for (size_t i = 0; r.has_zero && i < p->alleles.size; i++)
        p->alleles.at[i] = p->alleles.at[i] == ZERO ? INQ_NO_ALLELE : p->alleles.at[i];
    inq_text_format(&input->description, "allele profiles of %s",
                    INQ_COUNTED(p->sites.count, "locus|loci"));
    return INQ_OK;
}
