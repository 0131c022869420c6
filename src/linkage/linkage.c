/* Groups of records, and their formats. */
#include "linkage/linkage.h"

#include "io/format.h"
#include "io/quote.h"
#include "io/source.h"
#include "linkage/terms.h"

#include <math.h>
#include <string.h>

inq_status inq_linkage_from_sets(const inq_names *names, const inq_union_find *sets,
                                 inq_linkage **linkage)
{
    const uint32_t size = inq_names_size(names);
    INQ_AUTO uint32_t *latest = NULL; /* by leader: its last record so far, plus one */
    INQ_TRY(INQ_NEW(*linkage, 1));
    inq_linkage *l = *linkage;
    INQ_TRY(inq_names_copy(names, &l->names));
    INQ_TRY(INQ_NEW(l->group, size));
    INQ_TRY(INQ_NEW(l->next, size));
    INQ_TRY(INQ_NEW(latest, size));
    for (uint32_t record = 0; record < size; record++) {
        uint32_t *before = &latest[sets->leader[record]];
        l->group[record] = *before ? l->group[*before - 1] : l->size++;
        l->next[record] = INQ_NONE;
        if (*before)
            l->next[*before - 1] = record;
        *before = record + 1;
    }
    return INQ_OK;
}

void inq_linkage_free(inq_linkage *linkage)
{
    if (!linkage)
        return;
    inq_names_free(linkage->names);
    INQ_FREE(linkage->group, linkage->next, linkage->doubts.at, linkage);
}

const inq_names *inq_linkage_names(const inq_linkage *linkage)
{
    return linkage->names;
}

uint32_t inq_linkage_size(const inq_linkage *linkage)
{
    return linkage->size;
}

uint32_t inq_linkage_group(const inq_linkage *linkage, uint32_t record)
{
    return linkage->group[record];
}

size_t inq_linkage_doubt_count(const inq_linkage *linkage)
{
    return linkage->doubts.size;
}

const inq_linkage_doubt *inq_linkage_doubts(const inq_linkage *linkage)
{
    return linkage->doubts.at;
}

bool inq_linkage_is_exhaustive(const inq_linkage *linkage)
{
    return linkage->is_exhaustive;
}

/* ---- Writing ---- */

static void write_groups(const inq_linkage *l, void (*write_name)(inq_text *, const char *),
                         const char *between_names, const char *between_groups, inq_text *text)
{
    for (uint32_t first = 0, group = 0; group < l->size; first++) {
        if (l->group[first] != group)
            continue;
        inq_text_add(text, group++ ? between_groups : "");
        for (uint32_t record = first; record != INQ_NONE; record = l->next[record]) {
            inq_text_add(text, record == first ? "" : between_names);
            write_name(text, inq_names_at(l->names, record));
        }
    }
}

static void write_lines(const inq_linkage *l, inq_text *text)
{
    write_groups(l, inq_text_add, "\t", "\n", text);
    inq_text_add(text, l->size ? "\n" : "");
}

static void write_csv(const inq_linkage *l, inq_text *text)
{
    inq_text_add(text, "record,group\n");
    for (uint32_t record = 0; record < inq_names_size(l->names); record++) {
        inq_quote_csv_name(text, inq_names_at(l->names, record));
        inq_text_add_char(text, ',');
        inq_text_add_whole(text, l->group[record] + 1);
        inq_text_add_char(text, '\n');
    }
}

static void write_chance(const inq_linkage_doubt *doubt, inq_text *text)
{
    inq_text_add_number(text, round(1000 * doubt->chance) / 1000, 3);
}

static void write_json(const inq_linkage *l, inq_text *text)
{
    inq_text_add(text, l->size ? "{\"components\":[[" : "{\"components\":[");
    write_groups(l, inq_quote_json, ",", "],[", text);
    inq_text_add(text, l->size ? "]],\"doubtful\":[" : "],\"doubtful\":[");
    for (size_t i = 0; i < l->doubts.size; i++) {
        const inq_linkage_doubt *doubt = &l->doubts.at[i];
        inq_text_add(text, i ? ",{\"items\":" : "{\"items\":");
        inq_quote_json_names(text, l->names, (const uint32_t[]){doubt->first, doubt->second}, 2);
        inq_text_format(text, ",\"grouped\":%s,\"chance\":",
                        l->group[doubt->first] == l->group[doubt->second] ? "true" : "false");
        write_chance(doubt, text);
        inq_text_add_char(text, '}');
    }
    inq_text_add(text, "]}\n");
}

inq_status inq_linkage_write(const inq_linkage *linkage, const char *format, char **text)
{
    static const struct {
        const char *name;
        void (*write)(const inq_linkage *l, inq_text *text);
    } writers[] = {{"lines", write_lines}, {"csv", write_csv}, {"json", write_json}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "groups are written as", &row));
    inq_text written = {0};
    writers[row].write(linkage, &written);
    return inq_text_finish(&written, text);
}

inq_status inq_linkage_write_doubts(const inq_linkage *linkage, const inq_items *items, char **text)
{
    INQ_AUTO inq_text table = {0}, record = {0};
    *text = NULL;
    inq_text_add(&table, "first,second,grouped,chance,first text,second text\n");
    for (size_t i = 0; i < linkage->doubts.size; i++) {
        const inq_linkage_doubt *doubt = &linkage->doubts.at[i];
        const uint32_t pair[] = {doubt->first, doubt->second};
        for (int end = 0; end < 2; end++) {
            inq_quote_csv_name(&table, inq_names_at(linkage->names, pair[end]));
            inq_text_add_char(&table, ',');
        }
        inq_text_add(&table, linkage->group[pair[0]] == linkage->group[pair[1]] ? "yes," : "no,");
        write_chance(doubt, &table);
        for (int end = 0; end < 2; end++) {
            inq_text_reset(&record);
            inq_text_add_record(&record, items, pair[end], " | ");
            INQ_TRY(record.status);
            inq_text_add_char(&table, ',');
            inq_quote_csv_name(&table, inq_text_string(&record));
        }
        inq_text_add_char(&table, '\n');
    }
    return inq_text_finish(&table, text);
}

/* ---- Reading ---- */

/* Lists each name of the line, after the line's first. */
static inq_status read_group(inq_source *source, char *line, bool is_open, inq_names *names,
                             inq_indices *pairs)
{
    uint32_t first = INQ_NONE, record;
    while (line) {
        const char *name = g_strstrip(strsep(&line, "\t"));
        if (!*name)
            continue;
        if (!is_open && inq_names_find(names, name) == INQ_NONE)
            return INQ_SOURCE_FAIL(source,
                                   "there is no record '%.200s'; list one group a line, with tabs "
                                   "between the names of its records",
                                   name);
        INQ_TRY(inq_names_add(names, name, &record));
        first = first == INQ_NONE ? record : first;
        INQ_TRY(INQ_PUSH(*pairs, first));
        INQ_TRY(INQ_PUSH(*pairs, record));
    }
    return INQ_OK;
}

inq_status inq_linkage_read(inq_source *source, const inq_items *items, inq_linkage **linkage)
{
    *linkage = NULL;
    g_autoptr(inq_names) names = NULL;
    INQ_AUTO inq_indices pairs = {0};
    INQ_TRY(items ? inq_names_copy(inq_items_names(items), &names) : inq_names_new(&names));
    for (char *line;;) {
        INQ_TRY(inq_source_line(source, &line, NULL));
        if (!line)
            break;
        INQ_TRY(read_group(source, line, !items, names, &pairs));
    }
    if (pairs.size == 0)
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "there are no groups; list one a line");
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find sets = {0};
    INQ_TRY(inq_union_find_init(&sets, inq_names_size(names)));
    for (size_t i = 0; i < pairs.size; i += 2)
        inq_union_find_join(&sets, pairs.at[i], pairs.at[i + 1]);
    g_autoptr(inq_linkage) read = NULL;
    INQ_TRY(inq_linkage_from_sets(names, &sets, &read));
    *linkage = g_steal_pointer(&read);
    return INQ_OK;
}
