/* A black box that is a person with a spreadsheet.
 *
 * A row's id ends in a hash of its question, so an answer finds its question however the rows are
 * sorted, whatever the spreadsheet does to the names, and even if the run takes another course.
 * The column "plan" carries the seed and round size, since a CSV file has no other place. A
 * question takes a cell an item, each under a heading, so that its cells and the user's own never
 * mix. Those cells are filled again whenever the question is replayed, which restores any name that
 * a spreadsheet has changed. */
#include "oracle/person/sheet.h"

#include "base/table.h"
#include "io/quote.h"
#include "oracle/key.h"
#include "oracle/oracle.h"
#include "oracle/person/grid.h"
#include "oracle/person/words.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum {
    ID,
    ROUND,
    ANSWER,
    PLAN,
    QUESTION,
    COLUMNS
};

enum {
    HASH_DIGITS = 12,
    PLAN_SIZE = 64
};

static const char finished_id[] = "finished";

struct inq_sheet {
    char *path;
    const char *headings[COLUMNS];
    inq_grid grid;
    size_t header, columns[COLUMNS];
    inq_indices item_columns; /* QUESTION's, then those headed "items 2", "items 3" and so on */
    inq_table hashes;
    INQ_ARRAY(size_t) rows; /* by hash; of rows with the same hash, one that has an answer */
    uint64_t last_serial, last_round;
    bool has_restored; /* some name differs from the file's */
    inq_indices used;  /* the serial number of each row that has given an answer */

    char plan[PLAN_SIZE];
    uint64_t salt;  /* in every hash, so that another black box's or check's rows never match */
    bool fresh;     /* no later run may rest on its answers, once it has finished */
    bool makes_map; /* no later update may rest on them */
    inq_key_maker keys;
    const inq_names *names;
    inq_names *lines; /* of the items */
};

static const char *cell(const inq_sheet *sheet, size_t row, size_t column)
{
    return inq_grid_cell(&sheet->grid, row, sheet->columns[column]);
}

#define ROW_FAIL(sheet, row, ...)                                                       \
    (inq_message_set(__VA_ARGS__), INQ_FAIL(INQ_BAD_INPUT, "%s:%zu: %s", (sheet)->path, \
                                            (sheet)->grid.rows.at[row].line, inq_message()))

static bool find_column(const inq_grid *grid, size_t row, const char *heading, size_t *column)
{
    for (*column = 0; *column < grid->rows.at[row].cells.size; ++*column)
        if (g_ascii_strcasecmp(inq_grid_cell(grid, row, *column), heading) == 0)
            return true;
    return false;
}

static inq_status find_item_columns(inq_sheet *sheet)
{
    g_autofree char *prefix = g_strconcat(sheet->headings[QUESTION], " ", NULL);
    INQ_TRY(INQ_PUSH(sheet->item_columns, (uint32_t)sheet->columns[QUESTION]));
    for (uint32_t column = 0; column < sheet->grid.rows.at[sheet->header].cells.size; column++) {
        const char *heading = inq_grid_cell(&sheet->grid, sheet->header, column);
        if (g_ascii_strncasecmp(heading, prefix, strlen(prefix)) == 0 &&
            g_ascii_string_to_unsigned(heading + strlen(prefix), 10, 2, UINT32_MAX, NULL, NULL))
            INQ_TRY(INQ_PUSH(sheet->item_columns, column));
    }
    return INQ_OK;
}

static inq_status find_header(inq_sheet *sheet)
{
    const inq_grid *grid = &sheet->grid;
    while (sheet->header < grid->rows.size &&
           !find_column(grid, sheet->header, sheet->headings[ID], &sheet->columns[ID]))
        sheet->header++;
    if (sheet->header == grid->rows.size)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "%s has no column 'id', so it is not a sheet of inquest's; "
                        "it was left as it is",
                        sheet->path);
    for (size_t i = 0; i < COLUMNS; i++)
        if (!find_column(grid, sheet->header, sheet->headings[i], &sheet->columns[i]))
            return ROW_FAIL(sheet, sheet->header,
                            "there is no column '%s'; put it back, or give another job a sheet of "
                            "its own",
                            sheet->headings[i]);
    return INQ_OK;
}

static inq_status write_header(inq_sheet *sheet)
{
    INQ_TRY(inq_grid_add_row(&sheet->grid));
    for (size_t i = 0; i < COLUMNS; i++)
        INQ_TRY(inq_grid_set(&sheet->grid, 0, sheet->columns[i] = i, sheet->headings[i]));
    return INQ_OK;
}

/* As in "q17-0123456789ab". */
static bool parse_id(const char *id, uint64_t *serial, uint64_t *hash)
{
    char *end;
    if (g_ascii_tolower(*id) != 'q')
        return false;
    *serial = g_ascii_strtoull(id + 1, &end, 10);
    return *end == '-' && strlen(end + 1) == HASH_DIGITS &&
           g_ascii_string_to_unsigned(end + 1, 16, 0, UINT64_MAX, hash, NULL);
}

/* As in "seed 7 in rounds of 24". */
static bool parse_plan(const char *plan, uint64_t *seed, uint64_t *round)
{
    g_auto(GStrv) words = g_strsplit(plan, " ", 7);
    return g_strv_length(words) == 6 &&
           g_ascii_string_to_unsigned(words[1], 10, 0, UINT64_MAX, seed, NULL) &&
           g_ascii_string_to_unsigned(words[5], 10, 0, UINT32_MAX, round, NULL);
}

static inq_status index_row(inq_sheet *sheet, size_t row, uint64_t hash)
{
    sheet->grid.rows.at[row].holds_names = true;
    uint32_t entry;
    INQ_TRY(inq_table_add(&sheet->hashes, &hash, sizeof hash, &entry));
    if (entry == sheet->rows.size)
        return INQ_PUSH(sheet->rows, row);
    const size_t earlier = sheet->rows.at[entry];
    const char *ours = cell(sheet, row, ANSWER), *theirs = cell(sheet, earlier, ANSWER);
    if (*ours && *theirs && g_ascii_strcasecmp(ours, theirs) != 0)
        return ROW_FAIL(sheet, row, "line %zu has the same id and another answer; keep one",
                        sheet->grid.rows.at[earlier].line);
    if (*ours)
        sheet->rows.at[entry] = row;
    return INQ_OK;
}

/* Indexes all rows, since sorting may have moved some above the header. Gives the row of the latest
 * question, or the header if there is none. */
static inq_status read_rows(inq_sheet *sheet, size_t *latest)
{
    *latest = sheet->header;
    for (size_t row = 0; row < sheet->grid.rows.size; row++) {
        const char *id = cell(sheet, row, ID);
        uint64_t serial, hash, seed, round;
        if (!parse_id(id, &serial, &hash)) {
            if (*cell(sheet, row, ANSWER) && parse_plan(cell(sheet, row, PLAN), &seed, &round))
                return ROW_FAIL(sheet, row, "the id '%.100s' has been changed; restore it", id);
            continue; /* the header, or a note of the user's */
        }
        if (!parse_plan(cell(sheet, row, PLAN), &seed, &round))
            return ROW_FAIL(sheet, row,
                            "the column 'plan' has been changed, or a decimal comma "
                            "has shifted the cells; restore it, or write a point");
        INQ_TRY(index_row(sheet, row, hash));
        sheet->last_round =
            INQ_MAX(sheet->last_round, g_ascii_strtoull(cell(sheet, row, ROUND), NULL, 10));
        if (serial > sheet->last_serial) {
            sheet->last_serial = serial;
            *latest = row;
        }
    }
    return INQ_OK;
}

static bool is_finished(const inq_sheet *sheet, const char *plan)
{
    for (size_t row = 0; row < sheet->grid.rows.size; row++)
        if (strcmp(cell(sheet, row, ID), finished_id) == 0 &&
            strcmp(cell(sheet, row, PLAN), plan) == 0)
            return true;
    return false;
}

static inq_status choose_plan(inq_sheet *sheet, size_t latest, inq_run *run)
{
    uint64_t seed, round;
    const char *plan = cell(sheet, latest, PLAN);
    if (parse_plan(plan, &seed, &round) && !(run->fresh && is_finished(sheet, plan))) {
        run->seed = run->seed_chosen ? run->seed : seed;
        run->round = run->round_chosen ? run->round : (uint32_t)round;
    }
    snprintf(sheet->plan, PLAN_SIZE, "seed %" PRIu64 " in rounds of %" PRIu32, run->seed,
             run->round);
    if (run->fresh && is_finished(sheet, sheet->plan))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "%s holds a finished run with this seed, whose answers "
                        "may be stale; use another seed or sheet",
                        sheet->path);
    const char *box = run->box ? run->box : "";
    sheet->salt = XXH3_64bits_withSeed(box, strlen(box), run->fresh ? run->seed + 1 : 0);
    sheet->fresh = run->fresh;
    return INQ_OK;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_sheet, inq_sheet_free)

inq_status inq_sheet_open(const char *path, inq_ask ask, const char *heading, inq_run *run,
                          inq_sheet **sheet)
{
    *sheet = NULL;
    g_autoptr(inq_sheet) s = NULL;
    INQ_TRY(INQ_NEW(s, 1));
    *s = (inq_sheet){.headings = {[ID] = "id",
                                  [ROUND] = "round",
                                  [ANSWER] = heading ? heading : inq_kinds[ask].heading,
                                  [PLAN] = "plan",
                                  [QUESTION] = inq_kinds[ask].member}};
    INQ_TRY(inq_string_copy(path, &s->path));
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        INQ_TRY(inq_grid_read(&s->grid, path, " in rounds of \\d+"));

    size_t latest;
    INQ_TRY(s->grid.rows.size ? find_header(s) : write_header(s));
    INQ_TRY(find_item_columns(s));
    INQ_TRY(read_rows(s, &latest));
    INQ_TRY(choose_plan(s, latest, run));
    *sheet = g_steal_pointer(&s);
    return INQ_OK;
}

inq_status inq_sheet_begin_update(inq_sheet *sheet)
{
    for (size_t row = 0; row < sheet->grid.rows.size; row++)
        if (strcmp(cell(sheet, row, ID), finished_id) == 0)
            return ROW_FAIL(sheet, row,
                            "the sheet's run has finished, so its answers may be stale; use "
                            "another sheet, or delete this row to reuse them");
    sheet->fresh = true;
    return INQ_OK;
}

void inq_sheet_begin_map(inq_sheet *sheet)
{
    sheet->makes_map = true;
}

void inq_sheet_free(inq_sheet *sheet)
{
    if (!sheet)
        return;
    inq_grid_clear(&sheet->grid);
    inq_table_clear(&sheet->hashes);
    inq_key_maker_clear(&sheet->keys);
    inq_names_free(sheet->lines);
    INQ_FREE(sheet->item_columns.at, sheet->used.at, sheet->rows.at, sheet->path, sheet);
}

/* Fills a cell of the last row. */
static inq_status fill(inq_sheet *sheet, size_t column, const char *content)
{
    return inq_grid_set(&sheet->grid, sheet->grid.rows.size - 1, column, content);
}

static inq_status add_row(inq_sheet *sheet, const char *id)
{
    INQ_TRY(inq_grid_add_row(&sheet->grid));
    INQ_TRY(fill(sheet, sheet->columns[ID], id));
    return fill(sheet, sheet->columns[PLAN], sheet->plan);
}

static inq_status save(inq_sheet *sheet)
{
    return inq_grid_write(&sheet->grid, &sheet->item_columns, sheet->path);
}

inq_status inq_sheet_finish(inq_sheet *sheet)
{
    if (!sheet->fresh && (!sheet->makes_map || is_finished(sheet, sheet->plan)))
        return INQ_OK;
    INQ_TRY(add_row(sheet, finished_id));
    const inq_status status = save(sheet);
    return sheet->fresh ? status : INQ_OK; /* a map may be learned from a read-only sheet */
}

static inq_status make_room_for_items(inq_sheet *sheet, size_t count)
{
    while (sheet->item_columns.size < count) {
        const size_t column = sheet->grid.width;
        g_autofree char *heading =
            g_strdup_printf("%s %zu", sheet->headings[QUESTION], sheet->item_columns.size + 1);
        INQ_TRY(inq_grid_set(&sheet->grid, sheet->header, column, heading));
        INQ_TRY(INQ_PUSH(sheet->item_columns, (uint32_t)column));
    }
    return INQ_OK;
}

static inq_status fill_name(inq_sheet *sheet, size_t row, size_t column, const char *name)
{
    const char *old = inq_grid_cell(&sheet->grid, row, column);
    if (strcmp(old + (*old == '\''), name) == 0 && !inq_spreadsheet_alters(old))
        return INQ_OK;
    sheet->has_restored = true;
    return inq_grid_set(&sheet->grid, row, column, name);
}

static inq_status fill_question(inq_sheet *sheet, size_t row, const inq_question *question)
{
    INQ_TRY(make_room_for_items(sheet, question->size));
    if (question->text)
        INQ_TRY(fill_name(sheet, row, sheet->columns[QUESTION], question->text));
    for (size_t i = 0; i < question->size; i++) {
        INQ_AUTO inq_text item = {0};
        inq_text_add(&item, inq_names_at(sheet->names, question->items[i]));
        if (question->values)
            inq_text_format(&item, "=%" PRIu32, question->values[i]);
        INQ_TRY(item.status);
        INQ_TRY(fill_name(sheet, row, sheet->item_columns.at[i], item.at));
    }
    return INQ_OK;
}

static inq_status add_question_row(inq_sheet *sheet, uint64_t hash)
{
    char word[64];
    snprintf(word, sizeof word, "q%" PRIu64 "-%0*" PRIx64, ++sheet->last_serial, HASH_DIGITS, hash);
    INQ_TRY(add_row(sheet, word));
    snprintf(word, sizeof word, "%" PRIu64, sheet->last_round + 1);
    INQ_TRY(fill(sheet, sheet->columns[ROUND], word));
    INQ_TRY(fill(sheet, sheet->columns[QUESTION], ""));
    return index_row(sheet, sheet->grid.rows.size - 1, hash);
}

/* Gives the question's row, which is added if there is none. */
static inq_status place_question(inq_sheet *sheet, const inq_question *question, size_t *row)
{
    inq_key key;
    INQ_TRY(inq_key_make(&sheet->keys, sheet->lines, question, &key));
    const uint64_t hash =
        XXH3_64bits_withSeed(&key, sizeof key, sheet->salt) >> (64 - 4 * HASH_DIGITS);
    const uint32_t entry = inq_table_find(&sheet->hashes, &hash, sizeof hash);
    if (entry == INQ_NONE)
        INQ_TRY(add_question_row(sheet, hash));
    *row = entry == INQ_NONE ? sheet->grid.rows.size - 1 : sheet->rows.at[entry];
    return fill_question(sheet, *row, question);
}

static inq_status read_answer(const inq_sheet *sheet, size_t row, inq_ask ask, inq_answer *answer)
{
    g_autofree char *words = g_utf8_make_valid(cell(sheet, row, ANSWER), -1);
    if (sheet->grid.delimiter != ';' && g_regex_match_simple("^[1-9]\\d{0,2},\\d{3}$", words, 0, 0))
        return ROW_FAIL(sheet, row, "'%s' is ambiguous; write a point, or no separator", words);
    const inq_status status = inq_words_read(words, sheet->names, ask, answer);
    return status == INQ_BAD_INPUT ? ROW_FAIL(sheet, row, "%s", inq_message()) : status;
}

static inq_status sheet_answer(void *self, const inq_round *round)
{
    inq_sheet *sheet = self;
    const size_t rows_before = sheet->grid.rows.size;
    size_t awaited = 0, repeats = 0;
    for (size_t i = 0; inq_round_seek_open(round, &i); i++) {
        size_t row;
        INQ_TRY(place_question(sheet, &round->questions[i], &row));
        if (*cell(sheet, row, ANSWER)) {
            inq_answer answer;
            INQ_TRY(read_answer(sheet, row, round->questions[i].ask, &answer));
            INQ_TRY(inq_round_deliver(round, i, answer));
            const char *id = cell(sheet, row, ID);
            INQ_TRY(INQ_PUSH(sheet->used, (uint32_t)g_ascii_strtoull(id + 1, NULL, 10)));
        } else {
            awaited++;
            repeats += round->questions[i].attempt > 0;
        }
    }
    if (awaited == 0)
        return INQ_OK;
    const bool has_grown = sheet->grid.rows.size > rows_before;
    sheet->last_round += has_grown;
    if (has_grown || sheet->has_restored)
        INQ_TRY(save(sheet));
    return INQ_FAIL(
        INQ_AWAITING, "%s awaits %zu answer%s in its column '%s': %s; ? if you cannot tell%s%s",
        sheet->path, awaited, inq_plural(awaited), sheet->headings[ANSWER],
        inq_kinds[round->questions[0].ask].hint,
        repeats ? ". A row that repeats a question is a check: try it afresh" : "",
        sheet->grid.has_escapes ? ". Some letters stand as codes such as <U+00E9>, until "
                                  "you save the sheet as CSV in UTF-8"
                                : "");
}

void inq_sheet_explain_doubt(inq_sheet *sheet, uint64_t count)
{
    const size_t size = INQ_MIN(count, sheet->used.size);
    if (size == 0)
        return;
    uint32_t *serials = sheet->used.at + sheet->used.size - size;
    inq_indices_sort(serials, size);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (size_t first = 0, last = 0; first < size; first = ++last) {
        while (last + 1 < size && serials[last + 1] <= serials[last] + 1)
            last++;
        g_string_append_printf(rows, "%sq%" PRIu32, first ? ", " : "", serials[first]);
        if (serials[last] > serials[first])
            g_string_append_printf(rows, " to q%" PRIu32, serials[last]);
    }
    inq_message_set(
        "%s\n  once the cause is mended, redo these rows of %s, or clear their answers, and "
        "run again: %s",
        inq_message(), sheet->path, rows->str);
}

inq_status inq_oracle_from_sheet(inq_sheet *sheet, const inq_items *items, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = sheet_answer};
    *oracle = NULL;
    sheet->names = inq_items_names(items);
    inq_key_maker_clear(&sheet->keys);
    inq_names_free(sheet->lines);
    INQ_TRY(inq_items_lines(items, &sheet->lines));
    return inq_oracle_new(&type, sheet, oracle);
}
