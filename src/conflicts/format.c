/* Conflicts and needs as lines of tab-separated names, and conflicts as JSON. */
#include "conflicts/conflicts.h"

#include "io/format.h"
#include "io/quote.h"
#include "io/source.h"

#include <glib.h>
#include <string.h>

typedef struct {
    inq_source *source;
    const inq_names *names;
    inq_names *growing; /* `names` again, if new ones are welcome */
    inq_indices row;
} name_row_reader;

static inq_status add_name(name_row_reader *r, const char *name)
{
    uint32_t item = inq_names_find(r->names, name);
    if (item == INQ_NONE && !r->growing)
        return INQ_SOURCE_FAIL(r->source, "'%.200s' is not among the items%s", name,
                               strpbrk(name, " ,;") ? "; put tabs between names" : "");
    if (item == INQ_NONE)
        INQ_TRY(inq_names_add(r->growing, name, &item));
    return INQ_PUSH(r->row, item);
}

/* Reads the next line that is not blank; the row is empty after the last. */
static inq_status read_row(name_row_reader *r)
{
    for (r->row.size = 0; r->row.size == 0;) {
        char *line;
        INQ_TRY(inq_source_line(r->source, &line, NULL));
        if (!line)
            break;
        while (line) {
            char *name = strsep(&line, "\t");
            if (*g_strstrip(name))
                INQ_TRY(add_name(r, name));
        }
    }
    return INQ_OK;
}

static inq_status read_conflicts(name_row_reader *r, inq_conflicts *conflicts)
{
    for (;;) {
        INQ_TRY(read_row(r));
        if (r->row.size == 0)
            return INQ_OK;
        const inq_status status = inq_conflicts_add(conflicts, r->row.at, r->row.size);
        if (status == INQ_BAD_INPUT)
            return INQ_SOURCE_FAIL(r->source, "%s", inq_message());
        INQ_TRY(status);
    }
}

inq_status inq_conflicts_read(inq_source *source, const char *format, const inq_names *names,
                              inq_conflicts **conflicts)
{
    *conflicts = NULL;
    if (format && strcmp(format, "tsv") != 0)
        return INQ_FAIL(INQ_BAD_INPUT, "conflicts are read as tsv, not as '%.200s'", format);
    inq_status status;
    inq_conflicts *read = NULL;
    name_row_reader r = {source};
    INQ_CHECK(INQ_NEW(read, 1));
    INQ_CHECK(names ? inq_names_copy(names, &read->names) : inq_names_new(&read->names));
    r.names = read->names;
    r.growing = names ? NULL : read->names;
    INQ_CHECK(read_conflicts(&r, read));
    *conflicts = g_steal_pointer(&read);
done:
    inq_conflicts_free(read);
    inq_free(r.row.at);
    return status;
}

static inq_status read_needs(name_row_reader *r, inq_needs *needs)
{
    do {
        INQ_TRY(read_row(r));
        for (size_t i = 1; i < r->row.size; i++)
            INQ_TRY(inq_needs_add(needs, r->row.at[0], r->row.at[i]));
    } while (r->row.size > 0);
    return INQ_OK;
}

inq_status inq_needs_read(inq_source *source, const inq_names *names, inq_needs **needs)
{
    INQ_TRY(inq_needs_new(inq_names_size(names), needs));
    name_row_reader r = {source, names};
    const inq_status status = read_needs(&r, *needs);
    if (status != INQ_OK)
        inq_needs_free(g_steal_pointer(needs));
    inq_free(r.row.at);
    return status;
}

static void write_lines(const inq_conflicts *conflicts, inq_text *text)
{
    size_t size;
    const uint32_t *items;
    for (uint32_t i = 0; (items = inq_conflicts_at(conflicts, i, &size)); i++) {
        for (size_t j = 0; j < size; j++) {
            inq_text_add(text, inq_names_at(conflicts->names, items[j]));
            inq_text_add_char(text, j + 1 < size ? '\t' : '\n');
        }
    }
}

static void write_json_sets(const inq_conflicts *conflicts, inq_text *text,
                            const uint32_t *(*set_at)(const inq_conflicts *, uint32_t, size_t *))
{
    size_t size;
    const uint32_t *items;
    for (uint32_t i = 0; (items = set_at(conflicts, i, &size)); i++) {
        inq_text_add(text, i ? "," : "");
        inq_quote_json_names(text, conflicts->names, items, size);
    }
}

static void write_json_masking(const inq_conflicts *conflicts, inq_text *text)
{
    const char *comma = "";
    for (uint32_t i = 0; i < inq_conflicts_size(conflicts); i++) {
        size_t size, mask_size;
        const uint32_t *items = inq_conflicts_at(conflicts, i, &size);
        const uint32_t *mask = inq_conflicts_mask(conflicts, i, &mask_size);
        if (mask_size == 0)
            continue;
        inq_text_format(text, "%s{\"conflict\":", comma);
        inq_quote_json_names(text, conflicts->names, items, size);
        inq_text_add(text, ",\"passes_with\":");
        inq_quote_json_names(text, conflicts->names, mask, mask_size);
        inq_text_add_char(text, '}');
        comma = ",";
    }
}

static void write_json(const inq_conflicts *conflicts, inq_text *text)
{
    inq_text_add(text, "{\"items\":[");
    for (uint32_t i = 0; i < inq_names_size(conflicts->names); i++) {
        inq_text_add(text, i ? "," : "");
        inq_quote_json(text, inq_names_at(conflicts->names, i));
    }
    inq_text_add(text, "],\"conflicts\":[");
    write_json_sets(conflicts, text, inq_conflicts_at);
    inq_text_add(text, "],\"drop\":");
    inq_quote_json_names(text, conflicts->names, conflicts->drop.at, conflicts->drop.size);
    inq_text_add(text, ",\"untested\":[");
    write_json_sets(conflicts, text, inq_conflicts_untested);
    inq_text_add(text, "],\"needs\":[");
    for (size_t i = 0; i < conflicts->guessed_needs.size; i += 2) {
        inq_text_add(text, i ? "," : "");
        inq_quote_json_names(text, conflicts->names, conflicts->guessed_needs.at + i, 2);
    }
    inq_text_add(text, "],\"masking\":[");
    write_json_masking(conflicts, text);
    inq_text_add(text, "]}\n");
}

inq_status inq_conflicts_write(const inq_conflicts *conflicts, const char *format, char **text)
{
    static const struct {
        const char *name;
        void (*write)(const inq_conflicts *conflicts, inq_text *text);
    } writers[] = {{"tsv", write_lines}, {"json", write_json}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "conflicts are written as", &row));
    inq_text written = {0};
    writers[row].write(conflicts, &written);
    return inq_text_finish(&written, text);
}
