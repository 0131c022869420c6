#include "io/items.h"

#include "base/text.h"

#include <string.h>

struct inq_items {
    inq_names *names;
    INQ_ARRAY(char) fields;    /* each with its zero, and an empty one after an item's last */
    INQ_ARRAY(size_t) starts;  /* of each item's fields; empty if made from names */
    INQ_ARRAY(char *) columns; /* the headings of the fields, if they come from a table */
    bool is_open;
};

/* Stands for a blank cell of a table, which must keep its place in an item's line. */
static const char blank_field[] = "\x1f";

/* Cuts the next field that is not blank off *rest, or returns null. */
static char *next_field(char **rest)
{
    while (*rest) {
        char *field = strsep(rest, "\t");
        if (*g_strstrip(field))
            return field;
    }
    return NULL;
}

inq_status inq_items_add_line(inq_items *items, const char *line)
{
    INQ_AUTO char *copy = NULL;
    INQ_TRY(inq_string_copy(line, &copy));
    char *rest = copy;
    const char *name = next_field(&rest);
    if (!name)
        return INQ_OK;
    uint32_t index;
    INQ_TRY(inq_names_add(items->names, name, &index));
    if (index < items->starts.size)
        return INQ_FAIL(INQ_BAD_INPUT, "the name '%.200s' comes twice; remove or rename one", name);
    INQ_TRY(INQ_PUSH(items->starts, items->fields.size));
    for (const char *field; (field = next_field(&rest));)
        INQ_TRY(INQ_APPEND(items->fields, field, strlen(field) + 1));
    return INQ_PUSH(items->fields, '\0');
}

/* Adds the cell on one line, and without tabs. */
static void add_cell(inq_text *line, const char *cell)
{
    const size_t start = line->size;
    inq_text_add(line, cell[strspn(cell, " \t\n\f\r")] ? cell : blank_field);
    if (line->status == INQ_OK)
        g_strdelimit(line->at + start, "\t\n", ' ');
}

inq_status inq_items_add_row(inq_items *items, const char *name, const char *const *cells,
                             size_t size)
{
    INQ_AUTO inq_text line = {0};
    add_cell(&line, name);
    for (size_t i = 0; i < size; i++) {
        inq_text_add_char(&line, '\t');
        add_cell(&line, cells[i]);
    }
    INQ_TRY(line.status);
    return inq_items_add_line(items, line.at);
}

inq_status inq_items_add_column(inq_items *items, const char *heading)
{
    INQ_TRY(INQ_PUSH(items->columns, NULL));
    return inq_string_copy(heading, &INQ_LAST(items->columns));
}

const char *inq_items_column(const inq_items *items, size_t field)
{
    return field < items->columns.size ? items->columns.at[field] : NULL;
}

inq_status inq_items_new(inq_items **items)
{
    INQ_TRY(INQ_NEW(*items, 1));
    return inq_names_new(&(*items)->names);
}

inq_status inq_items_from_names(const inq_names *names, inq_items **items)
{
    *items = NULL;
    g_autoptr(inq_names) copy = NULL;
    INQ_TRY(inq_names_copy(names, &copy));
    INQ_TRY(INQ_NEW(*items, 1));
    (*items)->names = g_steal_pointer(&copy);
    return INQ_OK;
}

inq_status inq_items_new_open(inq_items **items)
{
    INQ_TRY(inq_items_new(items));
    (*items)->is_open = true;
    return INQ_OK;
}

static bool is_quoted(const char *name)
{
    return *name == '"' && g_str_has_suffix(name + 1, "\"");
}

static bool is_csv_row(const char *name)
{
    return strpbrk(name, ",;") != NULL;
}

static bool is_comment(const char *name)
{
    return g_str_has_prefix(name, "# ");
}

/* Any text may be a name, so a file of another form cannot be refused; but it can be pointed out.
 */
static inq_status note_other_forms(inq_source *source, const inq_items *items)
{
    static const struct {
        bool (*fits)(const char *name);
        bool needs_all;
        const char *remark;
    } forms[] = {
        {is_quoted, true, "quotation marks are kept"},
        {is_csv_row, true, "only tabs separate fields"},
        {is_comment, false, "no line is a comment"},
    };
    const uint32_t size = inq_names_size(items->names);
    for (size_t i = 0; i < INQ_COUNT_OF(forms); i++) {
        uint32_t count = 0, first = 0;
        for (uint32_t item = 0; item < size; item++)
            if (forms[i].fits(inq_names_at(items->names, item)) && count++ == 0)
                first = item;
        if (forms[i].needs_all ? count == size : count > 0)
            return INQ_SOURCE_NOTE(source, 0, "%s, so '%.200s' is an item's name", forms[i].remark,
                                   inq_names_at(items->names, first));
    }
    return INQ_OK;
}

inq_status inq_items_read(inq_source *source, inq_items **items)
{
    *items = NULL;
    g_autoptr(inq_items) listed = NULL;
    INQ_TRY(inq_items_new(&listed));
    for (char *line;;) {
        INQ_TRY(inq_source_line(source, &line, NULL));
        if (!line)
            break;
        const inq_status status = inq_items_add_line(listed, line);
        if (status != INQ_OK) {
            inq_source_locate(source, inq_source_line_number(source), 0);
            return status;
        }
    }
    if (listed->starts.size == 0)
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "there are no items; list one name a line");
    INQ_TRY(note_other_forms(source, listed));
    *items = g_steal_pointer(&listed);
    return INQ_OK;
}

void inq_items_free(inq_items *items)
{
    if (!items)
        return;
    inq_names_free(items->names);
    for (size_t i = 0; i < items->columns.size; i++)
        inq_free(items->columns.at[i]);
    INQ_FREE(items->fields.at, items->starts.at, items->columns.at, items);
}

const inq_names *inq_items_names(const inq_items *items)
{
    return items ? items->names : NULL;
}

inq_name_scope inq_items_scope(const inq_items *items)
{
    return (inq_name_scope){inq_items_names(items), items && items->is_open ? items->names : NULL};
}

inq_status inq_name_scope_resolve(inq_name_scope scope, const char *name, uint32_t *index)
{
    if (scope.open)
        return inq_names_add(scope.open, name, index);
    *index = scope.known ? inq_names_find(scope.known, name) : INQ_NONE;
    return *index == INQ_NONE ? INQ_FAIL(INQ_BAD_INPUT, "there is no item '%.200s'", name) : INQ_OK;
}

const char *inq_items_field(const inq_items *items, uint32_t item, size_t field)
{
    if (item >= items->starts.size)
        return NULL;
    const char *at = items->fields.at + items->starts.at[item];
    for (; *at && field; field--)
        at += strlen(at) + 1;
    return !*at ? NULL : strcmp(at, blank_field) == 0 ? "" : at;
}

inq_status inq_items_lines(const inq_items *items, inq_names **lines)
{
    INQ_AUTO inq_text line = {0};
    INQ_TRY(inq_names_new(lines));
    for (uint32_t item = 0, index; items && item < inq_names_size(items->names); item++) {
        inq_text_reset(&line);
        inq_text_add(&line, inq_names_at(items->names, item));
        for (const char *field =
                 item < items->starts.size ? items->fields.at + items->starts.at[item] : "";
             *field; field += strlen(field) + 1)
            inq_text_format(&line, "\t%s", field);
        INQ_TRY(line.status);
        INQ_TRY(inq_names_add(*lines, line.at, &index));
    }
    return INQ_OK;
}
