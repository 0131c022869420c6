/* Tables of allele profiles, as chewBBACA, GrapeTree, EnteroBase and PubMLST write them: a header
 * of loci, and a row for each sample. A table of 0 and 1 has the same shape. */
#include "tree/sites/profiles.h"

#include "base/table.h"
#include "io/csv.h"
#include "tree/input/readers.h"
#include "tree/input/table.h"

#include <string.h>

/* A small number is its own code. Any other allele gets the next free one of its locus. */
enum {
    LARGEST_PLAIN = 9999,
    ZERO = UINT16_MAX, /* until the whole table shows whether 0 is a state or is missing */
    LARGEST_STATE = 2, /* of a table in which it is a state */
    COLUMNS_NAMED = 8,
};

static const char missing_alleles[] = "- N NA N/A #N/A NaN null X LNF PLNF PLOT PLOT3 PLOT5 LOTSC "
                                      "NIPH NIPHEM ALM ASM PAMA NEW failed";
static const char other_columns[] =
    "ST ST_id cgST rST wgST CC clonal_complex CT lineage sublineage LINcode scheme species id "
    "isolate strain name barcode aliases country region year month day date source host serotype "
    "serovar cluster";

typedef struct {
    const inq_reading *reading;
    inq_input *input;
    inq_profiles *profiles; /* null before the header */
    inq_names *loci;
    inq_indices columns; /* by locus */
    size_t width;        /* of the header */
    bool is_typing;      /* the header is that of a typing program */
    inq_table texts;     /* a locus, and an allele that is no small number */
    INQ_ARRAY(uint16_t) codes;
    uint16_t *codes_used; /* by locus */
    inq_text key;
    uint16_t largest;
    bool has_zero;
} profile_reader;

static void profile_reader_clear(profile_reader *r)
{
    inq_names_free(r->loci);
    inq_table_clear(&r->texts);
    INQ_FREE(r->columns.at, r->codes.at, r->codes_used, r->key.at);
}

static bool starts_typing_header(inq_table_cell cell)
{
    return inq_cell_is_among(cell, "FILE #FILE #Name #Strain #ST ST cgST");
}

/* A matrix of whole numbers looks much the same, but for its diagonal and its names. */
bool inq_is_profiles(const inq_reading *reading, const char *head)
{
    (void)reading;
    inq_table_start table;
    inq_table_look(head, &table);
    const inq_row_start *header = table.rows, *first = header + 1, *second = header + 2;
    if (table.size == 0 || table.delimiter == ' ' || inq_cell_is_numeric(header->cells[1]))
        return false;
    if (table.size == 1)
        return starts_typing_header(header->cells[0]);
    bool has_diagonal = true, is_symmetric = true, has_fraction = false;
    for (size_t row = 1; row < table.size; row++) {
        has_fraction |= table.rows[row].has_fraction;
        for (size_t column = row > 1; column < INQ_CELLS_SEEN; column++)
            if (inq_cells_are_equal(table.rows[row].cells[0], header->cells[column]))
                return false;
        for (size_t column = 1; row < INQ_CELLS_SEEN && column < row; column++)
            is_symmetric &=
                inq_cells_are_equal(table.rows[row].cells[column], table.rows[column].cells[row]);
        if (row < INQ_CELLS_SEEN && row < header->width)
            has_diagonal &= !table.rows[row].cells[row].size ||
                            inq_cell_is_among(table.rows[row].cells[row], "0 0.0 - NA");
    }
    if (starts_typing_header(header->cells[0]))
        return !(has_fraction && has_diagonal);
    const bool is_square = table.size >= INQ_MIN(header->width, INQ_CELLS_SEEN);
    const bool has_names = !inq_cell_is_numeric(first->cells[0]) || table.size < 3 ||
                           !inq_cells_are_equal(first->cells[1], second->cells[0]);
    return has_names && !has_fraction && !has_diagonal && !(is_symmetric && is_square);
}

/* GrapeTree passes over columns that start with #, and EnteroBase's HC5 and the like are clusters.
 */
static bool is_locus(const char *name)
{
    const bool is_cluster = g_str_has_prefix(name, "HC") && g_ascii_isdigit(name[2]) &&
                            !g_ascii_isalnum(name[2 + strspn(name + 2, "0123456789")]) &&
                            !strchr(name, '_');
    const inq_table_cell word = {name, strcspn(name, " (")};
    return *name != '#' && !is_cluster && !inq_cell_is_among(word, other_columns);
}

static inq_status read_header(profile_reader *r, char *const *cells, size_t size)
{
    inq_source *source = r->reading->source;
    if (strcmp(cells[0], "Gene") == 0)
        return INQ_SOURCE_FAIL(source, "this table has a row for each gene; transpose it, so that "
                                       "it has one for each sample");
    INQ_AUTO inq_text others = {0};
    size_t left_out = 0;
    INQ_TRY(inq_names_new(&r->loci));
    for (uint32_t column = 1, locus; column < size; column++) {
        if (is_locus(cells[column])) {
            INQ_TRY(inq_input_add_name(source, r->loci, cells[column], &locus));
            INQ_TRY(INQ_PUSH(r->columns, column));
        } else if (left_out++ < COLUMNS_NAMED) {
            inq_text_format(&others, "%s%s", others.size ? ", " : "", cells[column]);
        }
    }
    INQ_TRY(others.status);
    if (r->columns.size == 0)
        return INQ_SOURCE_FAIL(source, "this header names no locus");
    if (r->columns.size > INQ_MOST_LOCI)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: more than %d loci, the limit", inq_source_name(source),
                        INQ_MOST_LOCI);
    if (left_out)
        inq_input_add_note(
            r->input, "%s: left out %s: %s%s", inq_source_name(source),
            INQ_COUNTED(left_out, "column that is no locus|columns that are no loci"), others.at,
            left_out > COLUMNS_NAMED ? " and more" : "");
    r->width = size;
    r->is_typing = starts_typing_header(inq_cell_of(cells[0]));
    INQ_TRY(INQ_NEW(r->codes_used, r->columns.size));
    return inq_profiles_new(r->columns.size, r->input, &r->profiles);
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
                            inq_source_name(r->reading->source), inq_names_at(r->loci, locus),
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
                           cell, inq_names_at(r->loci, locus));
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
    INQ_TRY(inq_input_add_name(r->reading->source, p->sites.names, cells[0], &item));
    INQ_TRY(INQ_RESIZE(p->alleles, p->alleles.size + p->stride));
    uint16_t *codes = p->alleles.at + item * p->stride;
    for (uint32_t locus = 0; locus < r->columns.size; locus++) {
        const char *cell = cells[r->columns.at[locus]];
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
    while (size > INQ_MAX(r->width, 1) && !*cells[size - 1])
        size--;
    if (g_str_has_prefix(cells[0], "##") || (size == 1 && !r->profiles))
        return INQ_OK;
    if (!r->profiles)
        return read_header(r, cells, size);
    if (size != r->width)
        return INQ_SOURCE_FAIL(r->reading->source, "this row has %s, and the header has %zu",
                               INQ_COUNTED(size, "cell"), r->width);
    const char *first = cells[r->columns.at[0]];
    if (small_number(first) || inq_names_find(r->loci, first) == INQ_NONE)
        return read_profile(r, cells);

    /* Tables joined by cat repeat their header. */
    for (uint32_t locus = 0; locus < r->columns.size; locus++)
        if (strcmp(cells[r->columns.at[locus]], inq_names_at(r->loci, locus)) != 0)
            return INQ_SOURCE_FAIL(r->reading->source,
                                   "this second header has other loci, or another order");
    return INQ_OK;
}

inq_status inq_input_read_profiles(const inq_reading *reading, inq_input *input)
{
    INQ_AUTO_CLEAR(profile_reader_clear) profile_reader r = {.reading = reading, .input = input};
    const char *head;
    inq_source_limit(reading->source, 65536 * INQ_MIB, 64 * INQ_MIB);
    INQ_TRY(inq_source_peek(reading->source, &head));
    const char delimiter = inq_csv_delimiter(head);
    INQ_TRY(inq_csv_read(reading->source, delimiter ? delimiter : ' ', read_row, &r));
    if (!r.profiles || inq_names_size(input->names) == 0)
        return INQ_SOURCE_FAIL_AT(reading->source, 0, 0, "the file holds no profiles");

    inq_profiles *p = r.profiles;
    if (r.has_zero && r.largest <= LARGEST_STATE && !r.is_typing) {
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
