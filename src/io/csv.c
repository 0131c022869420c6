#include "io/csv.h"

#include <csv.h>
#include <string.h>

typedef struct {
    inq_csv_visitor visit;
    void *context;
    INQ_ARRAY(char) row; /* the cells so far, each with its zero */
    INQ_ARRAY(char *) cells;
    bool has_content;
    inq_status status;
} csv_reader;

char inq_csv_delimiter(const char *head)
{
    enum {
        LINES = 20
    };
    static const char delimiters[] = "\t;,";
    size_t lines_split[sizeof delimiters - 1] = {0};
    bool seen[sizeof delimiters - 1] = {false}, quoted = false;
    for (size_t lines = 0; *head && lines < LINES; head++) {
        quoted ^= *head == '"';
        const char *found = strchr(delimiters, *head);
        if (found && !quoted && !seen[found - delimiters]) {
            seen[found - delimiters] = true;
            lines_split[found - delimiters]++;
        } else if (*head == '\n' && !quoted) {
            memset(seen, 0, sizeof seen);
            lines++;
        }
    }
    size_t best = 0;
    for (size_t i = 1; i < INQ_COUNT_OF(lines_split); i++)
        if (lines_split[i] > lines_split[best] + 1 || lines_split[best] == 0)
            best = i;
    return lines_split[best] ? delimiters[best] : '\0';
}

static void end_cell(void *cell, size_t size, void *context)
{
    csv_reader *reader = context;
    reader->has_content |= size > 0;
    if (reader->status == INQ_OK)
        reader->status = INQ_APPEND(reader->row, (const char *)cell, size);
    if (reader->status == INQ_OK)
        reader->status = INQ_PUSH(reader->row, '\0');
}

static inq_status visit_row(csv_reader *reader)
{
    reader->cells.size = 0;
    for (size_t at = 0; at < reader->row.size; at += strlen(reader->row.at + at) + 1)
        INQ_TRY(INQ_PUSH(reader->cells, reader->row.at + at));
    return reader->visit(reader->context, reader->cells.at, reader->cells.size);
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    csv_reader *reader = context;
    if (reader->status == INQ_OK && reader->has_content)
        reader->status = visit_row(reader);
    reader->row.size = 0;
    reader->has_content = false;
}

static void csv_reader_clear(csv_reader *reader)
{
    INQ_FREE(reader->row.at, reader->cells.at);
}

inq_status inq_csv_read(inq_source *source, char delimiter, inq_csv_visitor visit, void *context)
{
    INQ_AUTO_CLEAR(csv_reader_clear) csv_reader reader = {.visit = visit, .context = context};
    INQ_AUTO_CLEAR(csv_free) struct csv_parser parser = {0};
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, 1 << 16);

    size_t row_start = 1;
    while (reader.status == INQ_OK) {
        char *line;
        size_t size;
        INQ_TRY(inq_source_line(source, &line, &size));
        if (!line)
            break;
        line[size++] = '\n';
        if (csv_parse(&parser, line, size, end_cell, end_row, &reader) != size)
            return INQ_FAIL(INQ_NO_MEMORY, "out of memory, reading %s", inq_source_name(source));
        if (!parser.quoted)
            row_start = inq_source_line_number(source) + 1;
    }
    if (reader.status == INQ_OK && parser.quoted)
        return INQ_SOURCE_FAIL_AT(source, row_start, 0, "a quotation mark is never closed");
    return reader.status;
}

void inq_csv_table_clear(inq_csv_table *table)
{
    INQ_FREE(table->bytes.at, table->starts.at);
    *table = (inq_csv_table){0};
}

inq_status inq_csv_table_add(inq_csv_table *table, inq_source *source, char *const *cells,
                             size_t size)
{
    if (table->starts.size == 0)
        table->width = size;
    if (size > table->width)
        return INQ_SOURCE_FAIL(source,
                               "this row has %zu cells, and the first has %zu; remove any title "
                               "above the table, and put quotation marks around a cell that holds "
                               "the delimiter",
                               size, table->width);
    for (size_t i = 0; i < table->width; i++) {
        const char *cell = i < size ? cells[i] : "";
        INQ_TRY(INQ_PUSH(table->starts, table->bytes.size));
        INQ_TRY(INQ_APPEND(table->bytes, cell, strlen(cell) + 1));
    }
    return INQ_OK;
}
