#include "tree/input/table.h"

#include "io/csv.h"
#include "io/number.h"
#include "tree/format/format.h"

#include <math.h>
#include <string.h>

static bool parse(inq_table_cell cell, double *number)
{
    char word[40] = "";
    if (cell.size >= sizeof word)
        return false;
    memcpy(word, cell.at, cell.size);
    return inq_number_parse(word, true, number);
}

bool inq_cell_is_numeric(inq_table_cell cell)
{
    double number;
    return parse(cell, &number);
}

bool inq_cells_are_equal(inq_table_cell a, inq_table_cell b)
{
    return a.size == b.size && memcmp(a.at, b.at, a.size) == 0;
}

bool inq_cell_is_among(inq_table_cell cell, const char *words)
{
    for (size_t size; *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (size == cell.size && g_ascii_strncasecmp(words, cell.at, size) == 0)
            return true;
    }
    return false;
}

/* Leaves `text` at the delimiter or the end of the line. */
static inq_table_cell next_cell(const char **text, char delimiter)
{
    *text += strspn(*text, " ");
    const char *start = *text;
    for (bool quoted = false; **text && **text != '\n' && (quoted || **text != delimiter); ++*text)
        quoted ^= **text == '"';
    const char *end = *text;
    while (start < end && *start == '"')
        start++;
    while (start < end && (end[-1] == '"' || end[-1] == ' '))
        end--;
    return (inq_table_cell){start, (size_t)(end - start)};
}

/* Empty cells at the end do not count. */
static inq_row_start next_row(const char **text, char delimiter)
{
    inq_row_start row = {.is_binary = true};
    for (size_t column = 0; column < INQ_CELLS_SEEN; column++)
        row.cells[column].at = "";
    for (size_t column = 0; column == 0 || **text == delimiter; column++) {
        *text += column > 0;
        const inq_table_cell cell = next_cell(text, delimiter);
        double number;
        if (column < INQ_CELLS_SEEN)
            row.cells[column] = cell;
        if (cell.size)
            row.width = column + 1;
        if (column > 0 && parse(cell, &number)) {
            row.fractions += number != floor(number);
            row.is_binary &= number == 0 || number == 1;
        }
    }
    return row;
}

/* The lines of these may hold commas and tabs too. PHYLIP starts with a line of counts. */
static bool is_other_format(const char *head)
{
    head += strspn(head, " \t\n");
    const size_t counts = strspn(head, "0123456789");
    return *head == '>' || *head == '(' || (*head == ';' && strstr(head, "\n>")) ||
           g_ascii_strncasecmp(head, "# STOCKHOLM", strlen("# STOCKHOLM")) == 0 ||
           inq_starts_as_phylip_alignment(head) ||
           (counts && head[counts + strspn(head + counts, " \t")] == '\n');
}

void inq_table_look(const char *head, inq_table_start *table)
{
    const char delimiter = inq_csv_delimiter(head);
    *table = (inq_table_start){.delimiter = delimiter ? delimiter : ' '};
    if (is_other_format(head))
        return;
    while (*head && table->size < INQ_ROWS_SEEN) {
        const bool is_remark = g_str_has_prefix(head, "##");
        const inq_row_start row = next_row(&head, table->delimiter);
        if (row.width > 1 && !is_remark) {
            table->rows[table->size++] = row;
            table->is_cut = !*head;
        }
        head += *head == '\n';
    }
}
