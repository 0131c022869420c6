/* PHYLIP matrices: the number of rows, then each row's name and distances, perhaps wrapped onto
 * indented lines. `mash triangle` and fastANI write this too.
 *
 * The file says neither which shape it has nor where a name ends, so the first two rows are tried
 * with every combination. */
#include "tree/format/format.h"

#include <stdlib.h>

typedef enum {
    SQUARE,
    LOWER,
    LOWER_WITH_DIAGONAL,
    UPPER,
    UPPER_WITH_DIAGONAL,
    SHAPES
} matrix_shape;

typedef enum {
    UP_TO_A_TAB,
    ONE_WORD,
    TEN_CHARACTERS,
    NAME_RULES
} name_rule;

typedef struct {
    inq_text text; /* its lines, joined */
    size_t line;
    inq_text name; /* this and `entries` come from the last split() */
    INQ_ARRAY(double) entries;
} phylip_record;

typedef struct {
    inq_source *source;
    size_t size;
    char *ahead; /* the line that starts the next record, or null */
    phylip_record records[2];
    matrix_shape shape;
    bool allowed[NAME_RULES];
} phylip_matrix_reader;

static size_t first_column(matrix_shape form, size_t row)
{
    return form == UPPER ? row + 1 : form == UPPER_WITH_DIAGONAL ? row : 0;
}

static size_t row_size(const phylip_matrix_reader *r, matrix_shape form, size_t row)
{
    const size_t end = form == LOWER ? row : form == LOWER_WITH_DIAGONAL ? row + 1 : r->size;
    return end - first_column(form, row);
}

static inq_status look_ahead(phylip_matrix_reader *r)
{
    do
        INQ_TRY(inq_source_line(r->source, &r->ahead, NULL));
    while (r->ahead && inq_is_blank(r->ahead));
    return INQ_OK;
}

/* Reads the word at *at as an entry, and moves past it. */
static bool take_entry(char **at, double *entry)
{
    char *word = *at + strspn(*at, " \t");
    *at = word + strcspn(word, " \t");
    const char kept = **at;
    **at = '\0';
    const bool parsed = inq_matrix_parse(word, true, entry);
    **at = kept;
    return parsed;
}

static bool continues(const phylip_record *row, char *line)
{
    double entry;
    return line && strspn(line, " \t") > strspn(row->text.at, " \t") && take_entry(&line, &entry);
}

static inq_status read_record(phylip_matrix_reader *r, phylip_record *row, size_t index)
{
    if (!r->ahead)
        return INQ_SOURCE_FAIL(r->source,
                               "the file ends after %zu of the %zu rows that its header "
                               "gives; correct that, unless the file is cut off",
                               index, r->size);
    inq_text_reset(&row->text);
    row->line = inq_source_line_number(r->source);
    do {
        inq_text_add(&row->text, r->ahead);
        INQ_TRY(row->text.status);
        INQ_TRY(look_ahead(r));
    } while (continues(row, r->ahead) && row->text.size < 64 * INQ_MIB);
    return INQ_OK;
}

/* Splits the record by this rule. It fits if exactly `size` entries follow the name. */
static inq_status split(phylip_record *row, name_rule rule, size_t size, bool *fits)
{
    char *at = rule == UP_TO_A_TAB ? row->text.at + strcspn(row->text.at, "\t")
                                   : inq_phylip_name_end(row->text.at, rule == TEN_CHARACTERS);
    inq_text_reset(&row->name);
    inq_text_add_bytes(&row->name, row->text.at, (size_t)(at - row->text.at));
    INQ_TRY(row->name.status);
    g_strstrip(row->name.at);
    *fits = false;
    for (row->entries.size = 0; !inq_is_blank(at);) {
        double entry;
        if (!take_entry(&at, &entry))
            return INQ_OK;
        INQ_TRY(INQ_PUSH(row->entries, entry));
    }
    *fits = row->entries.size == size;
    return INQ_OK;
}

/* A diagonal must be constant, or the rows "Strain 1" and "Strain 2 0.5" would seem to have one. */
static inq_status try_on_first_rows(phylip_matrix_reader *r, matrix_shape form, name_rule rule,
                                    bool *fits)
{
    phylip_record *rows = r->records;
    *fits = false;
    if (rule == UP_TO_A_TAB && !strchr(rows[0].text.at, '\t') &&
        !strchr(inq_text_string(&rows[1].text), '\t'))
        return INQ_OK;
    INQ_TRY(split(&rows[0], rule, row_size(r, form, 0), fits));
    if (!*fits || r->size == 1)
        return INQ_OK;
    INQ_TRY(split(&rows[1], rule, row_size(r, form, 1), fits));
    if (*fits && form == LOWER_WITH_DIAGONAL) {
        const double first = rows[0].entries.at[0], second = rows[1].entries.at[1];
        *fits = first == second || !isfinite(first + second);
    }
    return INQ_OK;
}

static inq_status find_shape(phylip_matrix_reader *r)
{
    for (r->shape = SQUARE; r->shape < SHAPES; r->shape++) {
        bool found = false;
        for (name_rule rule = UP_TO_A_TAB; rule < NAME_RULES; rule++) {
            INQ_TRY(try_on_first_rows(r, r->shape, rule, &r->allowed[rule]));
            found |= r->allowed[rule];
        }
        if (found)
            return INQ_OK;
    }
    return INQ_SOURCE_FAIL_AT(r->source, r->records[0].line, 0,
                              "this row and the next fit neither a square nor a triangle of %zu "
                              "rows; each needs a name and then only its distances",
                              r->size);
}

static inq_status add_row(phylip_matrix_reader *r, phylip_record *row, size_t index,
                          inq_matrix *matrix)
{
    const size_t size = row_size(r, r->shape, index);
    for (name_rule rule = UP_TO_A_TAB; rule < NAME_RULES; rule++) {
        bool fits = false;
        if (r->allowed[rule])
            INQ_TRY(split(row, rule, size, &fits));
        if (fits)
            return inq_matrix_add(matrix, r->source,
                                  (inq_matrix_row){.name = row->name.at,
                                                   .entries = row->entries.at,
                                                   .first = first_column(r->shape, index),
                                                   .size = size,
                                                   .line = row->line});
    }
    return INQ_SOURCE_FAIL_AT(r->source, row->line, 0,
                              "this row should hold a name and %zu distance%s; write NA for one "
                              "that is missing",
                              size, inq_plural(size));
}

static void reader_clear(phylip_matrix_reader *r)
{
    for (phylip_record *row = r->records; row < r->records + INQ_COUNT_OF(r->records); row++)
        INQ_FREE(row->text.at, row->name.at, row->entries.at);
}

inq_status inq_phylip_matrix_read(inq_source *source, inq_matrix *matrix)
{
    INQ_AUTO_CLEAR(reader_clear) phylip_matrix_reader r = {.source = source};
    INQ_TRY(look_ahead(&r));
    char *end = NULL;
    r.size = r.ahead ? strtoul(r.ahead, &end, 10) : 0;
    if (r.size == 0 || !inq_is_blank(end))
        return INQ_SOURCE_FAIL(source, "a PHYLIP matrix must start with its number of rows");
    INQ_TRY(inq_matrix_allow(source, r.size));
    INQ_TRY(look_ahead(&r));

    for (size_t index = 0; index < INQ_MIN(r.size, 2); index++)
        INQ_TRY(read_record(&r, &r.records[index], index));
    INQ_TRY(find_shape(&r));
    for (size_t index = 0; index < r.size; index++) {
        if (index >= 2)
            INQ_TRY(read_record(&r, &r.records[index % 2], index));
        INQ_TRY(add_row(&r, &r.records[index % 2], index, matrix));
    }
    if (r.ahead)
        return INQ_SOURCE_FAIL(source,
                               "the header's %zu rows end before this line; correct the "
                               "header, and keep one matrix in each file",
                               r.size);
    return INQ_OK;
}
