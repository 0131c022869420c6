/* A matrix of whole numbers looks much like profiles, but for its diagonal and its names. */
#include "tree/format/format.h"
#include "tree/input/loci.h"

static bool has_header(const inq_table_start *table)
{
    return table->size > 0 && table->delimiter != ' ' &&
           !inq_cell_is_numeric(table->rows->cells[1]);
}

/* One without the names of its rows. */
static bool is_triangle(const inq_table_start *table)
{
    const inq_row_start *first = table->rows + 1, *last = table->rows + table->size - 1;
    const bool is_lower =
        first->width < table->rows->width && (first == last || first[1].width == first->width + 1);
    return is_lower || !last->cells[0].size;
}

static bool holds_profiles(const inq_table_start *table)
{
    const inq_row_start *header = table->rows, *first = header + 1, *second = header + 2;
    if (table->size == 1)
        return inq_starts_typing_header(header->cells[0]);
    bool has_diagonal = true, is_symmetric = true, has_fractions = false, is_binary = true;
    for (size_t row = 1; row < table->size; row++) {
        const inq_row_start *at = &table->rows[row];
        has_fractions |= 10 * at->fractions > at->width; /* a few may stand beside the loci */
        is_binary &= at->is_binary;
        for (size_t column = row > 1; column < INQ_CELLS_SEEN; column++)
            if (inq_cells_are_equal(at->cells[0], header->cells[column]))
                return false;
        for (size_t column = 1; row < INQ_CELLS_SEEN && column < row; column++)
            is_symmetric &= inq_cells_are_equal(at->cells[column], table->rows[column].cells[row]);
        if (row < INQ_CELLS_SEEN && row < header->width)
            has_diagonal &= !at->cells[row].size || inq_cell_is_among(at->cells[row], "0 0.0 - NA");
    }
    if (inq_starts_typing_header(header->cells[0]))
        return !(has_fractions && has_diagonal);
    const bool is_named = first->cells[0].size && !inq_cell_is_numeric(first->cells[0]);
    if (!is_named && is_triangle(table))
        return false;
    if (is_binary && is_named && first->cells[1].size)
        return true; /* rare characters have zeros where a matrix has its diagonal */
    const bool is_square = table->size >= INQ_MIN(header->width, INQ_CELLS_SEEN);
    const bool has_names =
        is_named || (table->size < 3 ? !inq_cell_is_among(first->cells[0], "0")
                                     : !inq_cells_are_equal(first->cells[1], second->cells[0]));
    return has_names && !has_fractions && !has_diagonal && !(is_symmetric && is_square);
}

/* Thousands of names fill all that can be seen of a file at once. */
static bool is_mostly_header(const char *head)
{
    return strcspn(head, "\n") > 1 << 15;
}

bool inq_is_profiles(const inq_reading *reading, const char *head)
{
    (void)reading;
    inq_table_start table;
    inq_table_look(head, &table);
    return has_header(&table) && (is_mostly_header(head) || holds_profiles(&table));
}

/* Takes the header out of the source, to see the rows behind it. */
static inq_status read_behind_header(const inq_reading *reading, inq_input *input)
{
    INQ_AUTO inq_text start = {0};
    INQ_AUTO char *header = NULL;
    char *line;
    const char *rows;
    INQ_TRY(inq_source_line(reading->source, &line, NULL));
    INQ_TRY(inq_string_copy(line, &header));
    INQ_TRY(inq_source_peek(reading->source, &rows));
    inq_text_format(&start, "%s\n%s", header, rows);
    INQ_TRY(start.status);

    inq_table_start table;
    inq_table_look(start.at, &table);
    const inq_csv_start taken = {table.delimiter, header};
    if (holds_profiles(&table))
        return inq_input_hold_profiles(reading, taken, input);
    inq_matrix *matrix;
    INQ_TRY(inq_matrix_read_table(reading->source, taken, &matrix));
    inq_input_hold_matrix(matrix, input);
    return INQ_OK;
}

inq_status inq_input_read_profiles(const inq_reading *reading, inq_input *input)
{
    const char *head;
    inq_source_limit(reading->source, 65536 * INQ_MIB, 64 * INQ_MIB);
    INQ_TRY(inq_source_peek(reading->source, &head));
    if (!reading->options->format && is_mostly_header(head))
        return read_behind_header(reading, input);
    const char delimiter = inq_csv_delimiter(head);
    return inq_input_hold_profiles(reading, (inq_csv_start){delimiter ? delimiter : ' '}, input);
}
