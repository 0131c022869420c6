/* Conflicts and needs as lines of tab-separated names, and conflicts as JSON. */
#include "conflicts/conflicts.h"

#include "io/format.h"
#include "io/quote.h"
#include "io/source.h"

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_needs, inq_needs_free)

/* Reads the next line that is not blank; the row is empty after the last. `growing` is `names`
 * again if new ones are welcome, or else null. */
static inq_status read_row(inq_source *source, const inq_names *names, inq_names *growing,
                           inq_indices *row)
{
    for (row->size = 0; row->size == 0;) {
        char *line;
        INQ_TRY(inq_source_line(source, &line, NULL));
        if (!line)
            break;
        while (line) {
            char *name = strsep(&line, "\t");
            if (!*g_strstrip(name))
                continue;
            uint32_t item = inq_names_find(names, name);
            if (item == INQ_NONE && !growing)
                return INQ_SOURCE_FAIL(source, "'%.200s' is not among the items%s", name,
                                       strpbrk(name, " ,;") ? "; put tabs between names" : "");
            if (item == INQ_NONE)
                INQ_TRY(inq_names_add(growing, name, &item));
            INQ_TRY(INQ_PUSH(*row, item));
        }
    }
    return INQ_OK;
}

inq_status inq_conflicts_read(inq_source *source, const char *format, const inq_names *names,
                              inq_conflicts **conflicts)
{
    *conflicts = NULL;
    if (format && strcmp(format, "tsv") != 0)
        return INQ_FAIL(INQ_BAD_INPUT, "conflicts are read as tsv, not as '%.200s'", format);
    g_autoptr(inq_conflicts) read = NULL;
    INQ_TRY(INQ_NEW(read, 1));
    INQ_TRY(names ? inq_names_copy(names, &read->names) : inq_names_new(&read->names));
    INQ_AUTO inq_indices row = {0};
    for (;;) {
        INQ_TRY(read_row(source, read->names, names ? NULL : read->names, &row));
        if (row.size == 0)
            break;
        const inq_status status = inq_conflicts_add(read, row.at, row.size);
        if (status == INQ_BAD_INPUT)
            return INQ_SOURCE_FAIL(source, "%s", inq_message());
        INQ_TRY(status);
    }
    *conflicts = g_steal_pointer(&read);
    return INQ_OK;
}

inq_status inq_needs_read(inq_source *source, const inq_names *names, inq_needs **needs)
{
    *needs = NULL;
    g_autoptr(inq_needs) read = NULL;
    INQ_TRY(inq_needs_new(inq_names_size(names), &read));
    INQ_AUTO inq_indices row = {0};
    do {
        INQ_TRY(read_row(source, names, NULL, &row));
        for (size_t i = 1; i < row.size; i++)
            INQ_TRY(inq_needs_add(read, row.at[0], row.at[i]));
    } while (row.size > 0);
    *needs = g_steal_pointer(&read);
    return INQ_OK;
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
    inq_text_add(text, "]");
    if (conflicts->evidence.size_limit) {
        inq_text_add(text, ",\"size_limit\":");
        inq_text_add_whole(text, conflicts->evidence.size_limit);
        inq_text_add(text, ",\"heaviest\":");
        inq_quote_json_names(text, conflicts->names, conflicts->heaviest.at,
                             conflicts->heaviest.size);
    }
    inq_text_add(text, "}\n");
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
