#include "tree/matrix.h"

#include "io/number.h"
#include "tree/distance.h"

#include <string.h>

/* Programs that compare genomes differ a little by direction. Two entries plainly disagree if they
 * differ by both these shares: of the larger one, and of the largest in the matrix. */
static const double of_the_pair = 0.1, of_the_matrix = 0.01;

/* What 1 - x leaves below 0 when x should have been 1. */
static const double rounding_error = 1e-12;

bool inq_matrix_parse(const char *word, bool decimal_comma, double *entry)
{
    static const char *const too_far[] = {"NA",   "N/A",  "#N/A", "NaN",
                                          "-NaN", "null", "Inf",  "Infinity"};
    if (inq_number_parse(word, decimal_comma, entry)) {
        if (*entry <= 0 && *entry > -rounding_error)
            *entry = 0;
        return true;
    }
    *entry = INFINITY;
    for (size_t i = 0; i < INQ_COUNT_OF(too_far); i++)
        if (g_ascii_strcasecmp(word, too_far[i]) == 0)
            return true;
    *entry = NAN;
    return !*word || strcmp(word, "-") == 0 || strcmp(word, "?") == 0;
}

inq_status inq_matrix_allow(const inq_source *source, size_t rows)
{
    const size_t most_rows = 50000;
    if (rows <= most_rows)
        return INQ_OK;
    return INQ_FAIL(INQ_TOO_LARGE,
                    "%s: more than %zu rows, the limit for a matrix; give the alignment, or the "
                    "program that measures distances, instead",
                    inq_source_name(source), most_rows);
}

inq_status inq_matrix_refuse_row(const inq_source *source, size_t line, size_t columns)
{
    return INQ_SOURCE_FAIL_AT(source, line, 0,
                              "there are more rows than the %zu columns; a matrix needs one row "
                              "and one column for each item",
                              columns);
}

static double *cell(const inq_matrix *matrix, size_t a, size_t b)
{
    const size_t low = INQ_MIN(a, b), high = INQ_MAX(a, b);
    return matrix->width ? &matrix->rows.at[low][high - low] : &matrix->rows.at[high][low];
}

static inq_status start_row(inq_matrix *matrix, inq_source *source, const inq_matrix_row *row)
{
    const size_t index = matrix->rows.size;
    for (size_t i = 0; index == 0 && i < row->size; i++)
        if (row->first + i > 0 && !isnan(row->entries[i]))
            matrix->width = row->first + row->size;
    INQ_TRY(inq_matrix_allow(source, INQ_MAX(index + 1, matrix->width)));
    if (matrix->width && index == matrix->width)
        return inq_matrix_refuse_row(source, row->line, matrix->width);
    if (!*row->name)
        return INQ_SOURCE_FAIL_AT(source, row->line, 0, "this row has no name; give it one");
    uint32_t number;
    INQ_TRY(inq_names_add(matrix->names, row->name, &number));
    if (number < index)
        return INQ_SOURCE_FAIL_AT(source, row->line, 0,
                                  "the name '%s' is already that of row %u; rename one of them",
                                  row->name, number + 1);

    const size_t size = matrix->width ? matrix->width - index : index + 1;
    INQ_TRY(INQ_PUSH(matrix->rows, NULL));
    INQ_TRY(INQ_NEW(INQ_LAST(matrix->rows), size));
    for (size_t i = 0; i < size; i++)
        INQ_LAST(matrix->rows)[i] = NAN;
    return INQ_OK;
}

bool inq_matrix_merge(double *kept, double entry, double *largest)
{
    if (!isfinite(*kept)) {
        *kept = entry;
    } else if (isfinite(entry)) {
        if (fabs(entry - *kept) > fmax(of_the_pair * fmax(entry, *kept), of_the_matrix * *largest))
            return false;
        *kept += (entry - *kept) / 2;
    }
    if (entry > *largest && isfinite(entry))
        *largest = entry;
    return true;
}

inq_status inq_matrix_add(inq_matrix *matrix, inq_source *source, inq_matrix_row row)
{
    const size_t index = matrix->rows.size;
    INQ_TRY(start_row(matrix, source, &row));
    for (size_t column = row.first; column < row.first + row.size; column++) {
        const double entry = row.entries[column - row.first];
        if (isnan(entry))
            continue;
        if (entry < 0)
            return INQ_SOURCE_FAIL_AT(source, row.line, 0,
                                      "distance %zu of '%s' is negative (%g); write 0 if that is "
                                      "rounding, or NA if it was not measured",
                                      column + 1, row.name, entry);
        if (column >= (matrix->width ? matrix->width : index + 1))
            return INQ_SOURCE_FAIL_AT(
                source, row.line, 0,
                "the row '%s' has more entries than the rows above leave room "
                "for; make the matrix square or triangular",
                row.name);
        double *kept = cell(matrix, index, column);
        if (!inq_matrix_merge(kept, entry, &matrix->largest))
            return INQ_SOURCE_FAIL_AT(
                source, row.line, 0,
                "the matrix is not symmetric: '%s' is %g from '%s' here, and %g in that item's "
                "row; average the two halves, or leave one of them empty",
                row.name, entry, inq_names_at(matrix->names, (uint32_t)column), *kept);
    }
    return INQ_OK;
}

void inq_matrix_free(inq_matrix *matrix)
{
    if (!matrix)
        return;
    for (size_t row = 0; row < matrix->rows.size; row++)
        inq_free(matrix->rows.at[row]);
    inq_names_free(matrix->names);
    INQ_FREE(matrix->rows.at, matrix);
}

const inq_names *inq_matrix_names(const inq_matrix *matrix)
{
    return matrix->names;
}

typedef struct {
    inq_distances distances;
    const inq_matrix *matrix;
} matrix_box;

static double look_up(const void *self, uint32_t a, uint32_t b)
{
    const double entry = *cell(((const matrix_box *)self)->matrix, a, b);
    return a == b && isinf(entry) ? NAN : entry; /* NA on the diagonal says nothing */
}

inq_status inq_oracle_from_matrix(const inq_matrix *matrix, inq_oracle **oracle)
{
    *oracle = NULL;
    matrix_box *box;
    INQ_TRY(INQ_NEW(box, 1));
    *box = (matrix_box){{inq_names_size(matrix->names), look_up, inq_free}, matrix};
    return inq_oracle_from_distances(&box->distances, oracle);
}
