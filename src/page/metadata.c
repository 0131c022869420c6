/* A table about a tree's leaves. Its column of names is the one that names the most leaves, so a
 * table needs no preparing. */
#include <inquest/page.h>

#include "base/text.h"
#include "io/csv.h"
#include "io/quote.h"

#include <string.h>

typedef struct {
    inq_source *source;
    inq_csv_table cells;
    INQ_ARRAY(size_t) lines; /* of each row; the first is the header */
} metadata_table;

static void metadata_table_clear(metadata_table *table)
{
    inq_csv_table_clear(&table->cells);
    inq_free(table->lines.at);
}

static inq_status keep_row(void *context, char *const *cells, size_t size)
{
    metadata_table *table = context;
    while (size > 1 && !*cells[size - 1])
        size--;
    INQ_TRY(inq_csv_table_add(&table->cells, table->source, cells, size));
    return INQ_PUSH(table->lines, inq_source_line_number(table->source));
}

static inq_status find_names(const metadata_table *table, const inq_names *leaves, size_t *key)
{
    size_t most = 0;
    for (size_t column = 0; column < table->cells.width; column++) {
        INQ_AUTO bool *is_named = NULL;
        INQ_TRY(INQ_NEW(is_named, inq_names_size(leaves)));
        size_t named = 0;
        for (size_t row = 1; row < table->lines.size; row++) {
            const uint32_t leaf = inq_names_find(leaves, inq_csv_cell(&table->cells, row, column));
            if (leaf != INQ_NONE && !is_named[leaf]) {
                is_named[leaf] = true;
                named++;
            }
        }
        if (named > most) {
            most = named;
            *key = column;
        }
    }
    if (most == 0)
        return INQ_SOURCE_FAIL_AT(table->source, 0, 0,
                                  "no column holds the leaves' names, which look like '%.200s'",
                                  inq_names_size(leaves) ? inq_names_at(leaves, 0) : "");
    if (inq_names_find(leaves, inq_csv_cell(&table->cells, 0, *key)) != INQ_NONE)
        return INQ_SOURCE_FAIL_AT(table->source, table->lines.at[0], 0,
                                  "the first row is about a leaf; put a row of headings above it");
    if (table->cells.width < 2)
        return INQ_SOURCE_FAIL_AT(table->source, 0, 0,
                                  "there are only names; put commas or tabs between the columns");
    return INQ_OK;
}

static void write_row(const metadata_table *table, size_t row, size_t key, inq_text *text)
{
    const char *before = "[";
    for (size_t column = 0; column < table->cells.width; column++) {
        if (column == key)
            continue;
        inq_text_add(text, before);
        inq_quote_json(text, inq_csv_cell(&table->cells, row, column));
        before = ",";
    }
    inq_text_add_char(text, ']');
}

static inq_status write_choice(const metadata_table *table, size_t key, const char *heading,
                               inq_text *text)
{
    for (size_t column = 0; column < table->cells.width; column++) {
        if (column != key &&
            g_ascii_strcasecmp(inq_csv_cell(&table->cells, 0, column), heading) == 0) {
            inq_text_format(text, ",\"colour_by\":%zu", column - (column > key));
            return INQ_OK;
        }
    }
    INQ_AUTO inq_text headings = {0};
    write_row(table, 0, key, &headings);
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "colour_by", "%s: '%.200s' is none of its columns %.400s",
                           inq_source_name(table->source), heading, inq_text_string(&headings));
}

static bool rows_differ(const metadata_table *table, size_t one, size_t other)
{
    for (size_t column = 0; column < table->cells.width; column++)
        if (strcmp(inq_csv_cell(&table->cells, one, column),
                   inq_csv_cell(&table->cells, other, column)) != 0)
            return true;
    return false;
}

static inq_status write_rows(const metadata_table *table, const inq_names *leaves, size_t key,
                             inq_text *text)
{
    INQ_AUTO size_t *row_of = NULL;
    INQ_TRY(INQ_NEW(row_of, inq_names_size(leaves)));
    uint32_t named = 0;
    for (size_t row = 1; row < table->lines.size; row++) {
        const char *name = inq_csv_cell(&table->cells, row, key);
        const uint32_t leaf = inq_names_find(leaves, name);
        if (leaf != INQ_NONE && row_of[leaf] && rows_differ(table, row, row_of[leaf]))
            return INQ_SOURCE_FAIL_AT(table->source, table->lines.at[row], 0,
                                      "'%.200s' has another row on line %zu; keep one of them",
                                      name, table->lines.at[row_of[leaf]]);
        if (leaf == INQ_NONE || row_of[leaf])
            continue;
        row_of[leaf] = row;
        inq_text_add(text, named++ ? "," : "");
        inq_quote_json(text, name);
        inq_text_add_char(text, ':');
        write_row(table, row, key, text);
    }
    for (uint32_t leaf = 0; leaf < inq_names_size(leaves); leaf++)
        if (!row_of[leaf])
            return INQ_SOURCE_NOTE(table->source, 0, "there is no row for %s, such as '%.200s'",
                                   INQ_COUNTED(inq_names_size(leaves) - named, "leaf|leaves"),
                                   inq_names_at(leaves, leaf));
    return INQ_OK;
}

inq_status inq_page_read_metadata(inq_source *source, const inq_names *leaves,
                                  const char *colour_by, char **json)
{
    *json = NULL;
    INQ_AUTO_CLEAR(metadata_table_clear) metadata_table table = {source};
    INQ_AUTO inq_text text = {0};
    const char *head;
    size_t key = 0;
    INQ_TRY(inq_source_peek(source, &head));
    const char delimiter = inq_csv_delimiter(head);
    INQ_TRY(inq_csv_read(source, delimiter ? delimiter : ',', keep_row, &table));
    INQ_TRY(find_names(&table, leaves, &key));

    inq_text_add(&text, "{\"columns\":");
    write_row(&table, 0, key, &text);
    if (colour_by)
        INQ_TRY(write_choice(&table, key, colour_by, &text));
    inq_text_add(&text, ",\"rows\":{");
    INQ_TRY(write_rows(&table, leaves, key, &text));
    inq_text_add(&text, "}}");
    return inq_text_finish(&text, json);
}
