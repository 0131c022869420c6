#include "reduce/diff.h"

#include <glib.h>
#include <string.h>

enum {
    SHORTEST_HASH = 7
};

typedef struct {
    const char *text;
    size_t size, at, line;
    size_t message_begin, message_end; /* of the latest commit */
} diff_cursor;

static bool starts(const diff_cursor *c, const char *prefix)
{
    return strncmp(c->text + c->at, prefix, strlen(prefix)) == 0;
}

static void next_line(diff_cursor *c)
{
    const char *end = memchr(c->text + c->at, '\n', c->size - c->at);
    c->at = end ? (size_t)(end - c->text) + 1 : c->size;
    c->line++;
}

static bool starts_names(diff_cursor c)
{
    return starts(&c, "--- ") && (next_line(&c), starts(&c, "+++ "));
}

static bool starts_file(const diff_cursor *c)
{
    return starts(c, "diff -") || starts(c, "Index: ") || starts_names(*c);
}

/* As in a series from git format-patch or git log -p. */
static bool starts_commit(const diff_cursor *c)
{
    const size_t word = starts(c, "From ")     ? strlen("From ")
                        : starts(c, "commit ") ? strlen("commit ")
                                               : 0;
    return word && strspn(c->text + c->at + word, "0123456789abcdef") >= SHORTEST_HASH;
}

/* Reads what follows the first number of a range such as "12,7". */
static uint32_t read_count(char **at)
{
    return **at == ',' ? (uint32_t)g_ascii_strtoull(*at + 1, at, 10) : 1;
}

/* Editors strip the space of an empty line of context. */
static bool skip_lines(diff_cursor *c, int64_t old_lines, int64_t new_lines)
{
    for (; old_lines > 0 || new_lines > 0 || starts(c, "\\"); next_line(c)) {
        const char mark = c->text[c->at];
        if (!mark || !strchr(" +-\\\r\n", mark))
            return false;
        old_lines -= mark != '+' && mark != '\\';
        new_lines -= mark != '-' && mark != '\\';
    }
    return old_lines == 0 && new_lines == 0;
}

static inq_status read_hunk(diff_cursor *c, inq_hunk *hunk)
{
    const size_t line = c->line;
    char *at;
    hunk->begin = c->at;
    g_ascii_strtoull(c->text + c->at + strlen("@@ -"), &at, 10);
    const int64_t old_lines = read_count(&at);
    if (strncmp(at, " +", 2) != 0 || !g_ascii_isdigit(at[2]))
        return INQ_FAIL(INQ_BAD_INPUT, "line %zu is no header of a hunk", line);
    hunk->start_begin = (size_t)(at + 2 - c->text);
    hunk->start = (uint32_t)g_ascii_strtoull(at + 2, &at, 10);
    hunk->start_end = (size_t)(at - c->text);
    const int64_t new_lines = read_count(&at);
    hunk->earlier_growth += hunk->growth;
    hunk->growth = new_lines - old_lines;
    next_line(c);
    if (c->at < hunk->start_end || !skip_lines(c, old_lines, new_lines))
        return INQ_FAIL(INQ_BAD_INPUT, "the hunk at line %zu lacks lines that its header counts",
                        line);
    hunk->end = c->at;
    return INQ_OK;
}

static inq_status add_hunk(inq_diff *diff, inq_hunk hunk)
{
    INQ_TRY(INQ_PUSH(diff->files, (uint32_t)hunk.header_begin));
    return INQ_PUSH(diff->hunks, hunk);
}

static inq_status read_file(diff_cursor *c, inq_diff *diff)
{
    inq_hunk hunk = {c->message_begin, c->message_end, .header_begin = c->at};
    bool has_names = false;
    do {
        has_names |= starts_names(*c);
        next_line(c);
    } while (c->at < c->size && !starts(c, "@@ -") && !starts(c, "-- \n") && !starts_commit(c) &&
             (!starts_file(c) || (starts_names(*c) && !has_names)));
    hunk.header_end = hunk.begin = hunk.end = c->at;
    if (!starts(c, "@@ -"))
        return add_hunk(diff, hunk);
    while (c->at < c->size && !starts_file(c) && !starts_commit(c)) {
        if (starts(c, "@@ -")) {
            INQ_TRY(read_hunk(c, &hunk));
            INQ_TRY(add_hunk(diff, hunk));
        } else {
            next_line(c);
        }
    }
    return INQ_OK;
}

inq_status inq_diff_read(const inq_text *text, inq_diff *diff)
{
    diff->text = text;
    bool is_in_message = true;
    for (diff_cursor c = {text->at, text->size, .line = 1}; c.at < c.size;) {
        if (starts_file(&c)) {
            c.message_end = is_in_message ? c.at : c.message_end;
            is_in_message = false;
            INQ_TRY(read_file(&c, diff));
            continue;
        }
        if (!is_in_message && starts_commit(&c)) {
            c.message_begin = c.at;
            is_in_message = true;
        }
        next_line(&c);
    }
    return diff->hunks.size ? INQ_OK : INQ_FAIL(INQ_BAD_INPUT, "the input is no unified diff");
}

void inq_diff_clear(inq_diff *diff)
{
    INQ_FREE(diff->hunks.at, diff->files.at);
}

bool inq_diff_is_whole_file(const inq_diff *diff)
{
    const char *text = diff->text->at;
    size_t covered = 0;
    for (size_t i = 0; i < diff->hunks.size; i++) {
        const inq_hunk *hunk = &diff->hunks.at[i];
        if (hunk->end > hunk->begin || g_str_has_prefix(text + hunk->header_begin, "diff --"))
            covered +=
                hunk->end - (hunk->begin == hunk->header_end ? hunk->header_begin : hunk->begin);
    }
    const bool has_message = g_str_has_prefix(text, "From") || g_str_has_prefix(text, "commit ");
    return covered > (has_message ? 0 : diff->text->size / 2);
}

static void add_span(const inq_diff *diff, size_t begin, size_t end, inq_text *text)
{
    inq_text_add_bytes(text, diff->text->at + begin, end - begin);
}

/* A hunk's place in the new file moves by the lines that the hunks left out would have added. */
void inq_diff_write(const inq_diff *diff, const uint32_t *hunks, size_t size, inq_text *text)
{
    if (size == diff->hunks.size) {
        add_span(diff, 0, diff->text->size, text);
        return;
    }
    int64_t growth = 0;
    for (size_t i = 0; i < size; i++) {
        const inq_hunk *hunk = &diff->hunks.at[hunks[i]];
        if (i == 0 || hunk->message_begin != diff->hunks.at[hunks[i - 1]].message_begin)
            add_span(diff, hunk->message_begin, hunk->message_end, text);
        if (i == 0 || diff->files.at[hunks[i]] != diff->files.at[hunks[i - 1]]) {
            add_span(diff, hunk->header_begin, hunk->header_end, text);
            growth = 0;
        }
        if (hunk->begin == hunk->end)
            continue;
        add_span(diff, hunk->begin, hunk->start_begin, text);
        inq_text_add_whole(text, (uint64_t)INQ_MAX(hunk->start - hunk->earlier_growth + growth, 0));
        add_span(diff, hunk->start_end, hunk->end, text);
        growth += hunk->growth;
    }
}
