/* A table of records. Its text is kept as it came, and the groups are added to the end of each row,
 * so that no cell is ever written anew. */
#include "base/text.h"
#include "io/csv.h"
#include "io/items.h"
#include "linkage/linkage.h"

#include <string.h>

typedef struct {
    size_t line;  /* its last */
    size_t cells; /* a row may lack its last ones */
} table_row;

struct inq_records {
    inq_items *items;
    char *text;
    INQ_ARRAY(table_row) rows; /* with the header */
    size_t width;
    char delimiter;
    bool has_header;
    inq_text_style style;
    char group_heading[32];
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_records, inq_records_free)

typedef struct {
    inq_records *records;
    inq_source *source;
    inq_csv_table table;
    size_t titles; /* the first rows, as far as they may be titles */
} table_reader;

static void table_reader_clear(table_reader *reader)
{
    inq_source_free(reader->source);
    inq_csv_table_clear(&reader->table);
}

static size_t count_filled(char *const *cells, size_t size)
{
    size_t filled = 0;
    for (size_t i = 0; i < size; i++)
        filled += *cells[i] != '\0';
    return filled;
}

/* A spreadsheet saves a title with the width of the table, and all cells blank but the first. What
 * was read so far is dropped if the header follows it. */
static void pass_titles(table_reader *reader, char *const *cells, size_t size)
{
    inq_records *records = reader->records;
    if (!records->has_header || reader->titles < records->rows.size)
        return;
    const size_t filled = count_filled(cells, size);
    if (filled == 1 && *cells[0]) {
        reader->titles++;
    } else if (filled > 2 && size == records->width) {
        reader->titles = records->rows.size = 0;
        inq_csv_table_clear(&reader->table);
    }
}

static inq_status keep_row(void *context, char *const *cells, size_t size)
{
    table_reader *reader = context;
    inq_records *records = reader->records;
    pass_titles(reader, cells, size);
    INQ_TRY(inq_csv_table_add(&reader->table, reader->source, cells, size));
    records->width = reader->table.width;
    return INQ_PUSH(records->rows, (table_row){inq_source_line_number(reader->source), size});
}

/* The column with this heading, or the width. */
static size_t find_column(const table_reader *reader, const char *heading)
{
    size_t column = reader->records->has_header ? 0 : reader->records->width;
    while (column < reader->records->width &&
           g_ascii_strcasecmp(inq_csv_cell(&reader->table, 0, column), heading) != 0)
        column++;
    return column;
}

/* As in "id", "CustomerID", "rec_id" and "Order no.", or the blank above R's row names. */
static bool is_id_heading(const char *heading)
{
    return g_regex_match_simple(
        "^#?$|(^|[ _.-])(?i:(uu|row)?id|key|no\\.?|nr\\.?|index)$|[a-z]I[Dd]$", heading, 0, 0);
}

/* Names the records by a column, or by their numbers if that is the width. */
static inq_status make_items(const table_reader *reader, size_t id, bool id_is_text)
{
    inq_records *records = reader->records;
    const size_t width = records->width, hidden = id_is_text ? width : id;
    INQ_AUTO const char **cells = NULL;
    INQ_TRY(INQ_NEW(cells, width));
    g_clear_pointer(&records->items, inq_items_free);
    INQ_TRY(inq_items_new(&records->items));
    for (size_t column = 0; column < width && records->has_header; column++)
        if (column != hidden)
            INQ_TRY(inq_items_add_column(records->items, inq_csv_cell(&reader->table, 0, column)));
    for (size_t row = records->has_header; row < records->rows.size; row++) {
        char number[24];
        g_snprintf(number, sizeof number, "%zu", row + !records->has_header);
        const char *name = id < width ? inq_csv_cell(&reader->table, row, id) : number;
        size_t size = 0;
        for (size_t column = 0; column < width; column++)
            if (column != hidden)
                cells[size++] = inq_csv_cell(&reader->table, row, column);
        const inq_status status = *name ? inq_items_add_row(records->items, name, cells, size)
                                        : INQ_FAIL(INQ_BAD_INPUT, "this record has no id");
        if (status == INQ_BAD_INPUT)
            inq_source_locate(reader->source, records->rows.at[row].line, 0);
        INQ_TRY(status);
    }
    return INQ_OK;
}

static inq_status name_records(const table_reader *reader, inq_source *source, const char *id)
{
    const inq_records *records = reader->records;
    if (id && find_column(reader, id) == records->width)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "id", "%s: no column has the heading '%.200s'",
                               inq_source_name(source), id);
    if (id)
        return make_items(reader, find_column(reader, id), false);
    const bool is_id = records->has_header && is_id_heading(inq_csv_cell(&reader->table, 0, 0));
    const inq_status status = make_items(reader, 0, !is_id);
    if (status != INQ_BAD_INPUT)
        return status;
    INQ_TRY(make_items(reader, records->width, true));
    return INQ_SOURCE_NOTE(source, 0,
                           "the first column does not tell the records apart, so they are "
                           "numbered from 1");
}

inq_status inq_records_read(inq_source *source, const char *id, inq_records **records)
{
    *records = NULL;
    g_autoptr(inq_records) r = NULL;
    char *text;
    size_t size;
    INQ_TRY(INQ_NEW(r, 1));
    INQ_TRY(inq_source_rest(source, &text, &size));
    INQ_TRY(inq_string_copy(text, &r->text));
    r->style = inq_source_style(source);
    r->has_header = inq_source_header(source) != INQ_HEADER_NO;
    r->delimiter = inq_csv_delimiter(r->text);
    if (!r->delimiter)
        r->delimiter = ',';

    INQ_AUTO_CLEAR(table_reader_clear) table_reader reader = {r};
    INQ_TRY(inq_source_from_memory(inq_source_name(source), r->text, size, &reader.source));
    INQ_TRY(inq_csv_read(reader.source, r->delimiter, keep_row, &reader));
    if (r->rows.size <= r->has_header)
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "there are no records%s",
                                  r->rows.size ? " below the header" : "");
    strcpy(r->group_heading, "group");
    for (size_t number = 2; find_column(&reader, r->group_heading) < r->width; number++)
        g_snprintf(r->group_heading, sizeof r->group_heading, "group_%zu", number);
    INQ_TRY(name_records(&reader, source, id));
    *records = g_steal_pointer(&r);
    return INQ_OK;
}

void inq_records_free(inq_records *records)
{
    if (!records)
        return;
    inq_items_free(records->items);
    INQ_FREE(records->text, records->rows.at, records);
}

const inq_items *inq_records_items(const inq_records *records)
{
    return records->items;
}

static void add_group(const inq_records *records, const inq_linkage *linkage, size_t row,
                      inq_text *text)
{
    for (size_t cells = records->rows.at[row].cells; cells <= records->width; cells++)
        inq_text_add_char(text, records->delimiter);
    if (row < records->has_header)
        inq_text_add(text, records->group_heading);
    else
        inq_text_add_whole(text, linkage->group[row - records->has_header] + 1);
}

inq_status inq_records_write(const inq_records *records, const inq_linkage *linkage, char **text)
{
    *text = NULL;
    if (inq_names_size(linkage->names) != records->rows.size - records->has_header)
        return INQ_FAIL(INQ_BAD_INPUT, "these are the groups of other records");
    inq_text table = {0};
    inq_text_add(&table, records->style.has_mark ? "\xef\xbb\xbf" : "");
    const char *rest = records->text;
    for (size_t line = 1, row = 0; *rest; line++) {
        const size_t length = strcspn(rest, "\n");
        const bool ends_row = row < records->rows.size && records->rows.at[row].line == line;
        inq_text_add_bytes(&table, rest, length);
        if (ends_row)
            add_group(records, linkage, row++, &table);
        inq_text_add(&table, ends_row && records->style.has_returns ? "\r\n" : "\n");
        rest += length + (rest[length] == '\n');
    }
    return inq_text_finish(&table, text);
}
