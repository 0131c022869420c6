/* A sheet's file: its columns, the ids of its rows, and its plan.
 *
 * A row's id ends in a hash of its question, so an answer finds its question however the rows are
 * sorted, whatever the spreadsheet does to the names, and even if the run takes another course.
 * The column "plan" carries the seed and round size, since a CSV file has no other place. */
#include "oracle/person/sheet_file.h"

#include "oracle/kind.h"
#include "oracle/person/sheet.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

enum {
    HASH_DIGITS = 12
};

static const char finished_id[] = "finished";

static bool find_column(const inq_grid *grid, size_t row, const char *heading, size_t *column)
{
    for (*column = 0; *column < grid->rows.at[row].cells.size; ++*column)
        if (g_ascii_strcasecmp(inq_grid_cell(grid, row, *column), heading) == 0)
            return true;
    return false;
}

/* The columns whose heading is `first`, alone or with a number from 2. */
static inq_status find_series(const inq_sheet *sheet, const char *first, inq_indices *columns)
{
    size_t start;
    if (!find_column(&sheet->grid, sheet->header, first, &start))
        return INQ_OK;
    INQ_TRY(INQ_PUSH(*columns, (uint32_t)start));
    g_autofree char *prefix = g_strconcat(first, " ", NULL);
    for (uint32_t column = 0; column < sheet->grid.width; column++) {
        const char *heading = inq_sheet_heading(sheet, column);
        if (g_ascii_strncasecmp(heading, prefix, strlen(prefix)) == 0 &&
            g_ascii_string_to_unsigned(heading + strlen(prefix), 10, 2, UINT32_MAX, NULL, NULL))
            INQ_TRY(INQ_PUSH(*columns, column));
    }
    return INQ_OK;
}

static inq_status find_question_columns(inq_sheet *sheet, inq_ask ask)
{
    INQ_TRY(find_series(sheet, sheet->headings[INQ_SHEET_QUESTION], &sheet->item_columns));
    if (ask == INQ_ASK_SAME)
        INQ_TRY(find_series(sheet, INQ_SHEET_RECORD, &sheet->record_columns));
    for (uint32_t column = 0; column < sheet->grid.width; column++)
        if (inq_kinds[ask].answer == INQ_ANSWER_VALUES &&
            g_str_has_prefix(inq_sheet_heading(sheet, column), INQ_SHEET_VALUE_OF))
            INQ_TRY(INQ_PUSH(sheet->value_columns, column));
    return INQ_OK;
}

inq_status inq_sheet_column(inq_sheet *sheet, const char *heading, size_t *column)
{
    if (find_column(&sheet->grid, sheet->header, heading, column))
        return INQ_OK;
    return inq_grid_set(&sheet->grid, sheet->header, *column = sheet->grid.width, heading);
}

static inq_status find_header(inq_sheet *sheet)
{
    const inq_grid *grid = &sheet->grid;
    while (sheet->header < grid->rows.size &&
           !find_column(grid, sheet->header, sheet->headings[INQ_SHEET_ID],
                        &sheet->columns[INQ_SHEET_ID]))
        sheet->header++;
    if (sheet->header == grid->rows.size)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "%s has no column 'id', so it is not a sheet of inquest's; "
                        "it was left as it is",
                        sheet->path);
    for (size_t i = 0; i < INQ_SHEET_COLUMNS; i++)
        if (!find_column(grid, sheet->header, sheet->headings[i], &sheet->columns[i]))
            return INQ_SHEET_FAIL(
                sheet, sheet->header,
                "there is no column '%s'; put it back, or give another job a sheet of "
                "its own",
                sheet->headings[i]);
    return INQ_OK;
}

static inq_status write_header(inq_sheet *sheet)
{
    INQ_TRY(inq_grid_add_row(&sheet->grid));
    for (size_t i = 0; i < INQ_SHEET_COLUMNS; i++)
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

bool inq_sheet_is_answered(const inq_sheet *sheet, size_t row)
{
    for (size_t i = 0; i < sheet->value_columns.size; i++)
        if (*inq_grid_cell(&sheet->grid, row, sheet->value_columns.at[i]))
            return true;
    return *inq_sheet_cell(sheet, row, INQ_SHEET_ANSWER);
}

static bool cells_differ(const inq_grid *grid, size_t first, size_t second, size_t column)
{
    return g_ascii_strcasecmp(inq_grid_cell(grid, first, column),
                              inq_grid_cell(grid, second, column));
}

static bool answers_differ(const inq_sheet *sheet, size_t first, size_t second)
{
    for (size_t i = 0; i < sheet->value_columns.size; i++)
        if (cells_differ(&sheet->grid, first, second, sheet->value_columns.at[i]))
            return true;
    return cells_differ(&sheet->grid, first, second, sheet->columns[INQ_SHEET_ANSWER]);
}

static inq_status index_row(inq_sheet *sheet, size_t row, uint64_t hash)
{
    sheet->grid.rows.at[row].holds_names = true;
    uint32_t entry;
    INQ_TRY(inq_table_add(&sheet->hashes, &hash, sizeof hash, &entry));
    if (entry == sheet->rows.size)
        return INQ_PUSH(sheet->rows, row);
    if (!inq_sheet_is_answered(sheet, row))
        return INQ_OK;
    const size_t earlier = sheet->rows.at[entry];
    if (inq_sheet_is_answered(sheet, earlier) && answers_differ(sheet, row, earlier))
        return INQ_SHEET_FAIL(sheet, row, "line %zu has the same id and another answer; keep one",
                              sheet->grid.rows.at[earlier].line);
    sheet->rows.at[entry] = row;
    return INQ_OK;
}

/* Indexes all rows, since sorting may have moved some above the header. Gives the row of the latest
 * question, or the header if there is none. */
static inq_status read_rows(inq_sheet *sheet, size_t *latest)
{
    *latest = sheet->header;
    for (size_t row = 0; row < sheet->grid.rows.size; row++) {
        const char *id = inq_sheet_cell(sheet, row, INQ_SHEET_ID);
        uint64_t serial, hash, seed, round;
        if (!parse_id(id, &serial, &hash)) {
            if (inq_sheet_is_answered(sheet, row) &&
                parse_plan(inq_sheet_cell(sheet, row, INQ_SHEET_PLAN), &seed, &round))
                return INQ_SHEET_FAIL(sheet, row, "the id '%.100s' has been changed; restore it",
                                      id);
            continue; /* the header, or a note of the user's */
        }
        if (!parse_plan(inq_sheet_cell(sheet, row, INQ_SHEET_PLAN), &seed, &round))
            return INQ_SHEET_FAIL(sheet, row,
                                  "the column 'plan' has been changed, or a decimal comma "
                                  "has shifted the cells; restore it, or write a point");
        INQ_TRY(index_row(sheet, row, hash));
        sheet->last_round =
            INQ_MAX(sheet->last_round,
                    g_ascii_strtoull(inq_sheet_cell(sheet, row, INQ_SHEET_ROUND), NULL, 10));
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
        if (strcmp(inq_sheet_cell(sheet, row, INQ_SHEET_ID), finished_id) == 0 &&
            strcmp(inq_sheet_cell(sheet, row, INQ_SHEET_PLAN), plan) == 0)
            return true;
    return false;
}

static inq_status choose_plan(inq_sheet *sheet, size_t latest, inq_run *run)
{
    uint64_t seed, round;
    const char *plan = inq_sheet_cell(sheet, latest, INQ_SHEET_PLAN);
    if (parse_plan(plan, &seed, &round) && !(run->fresh && is_finished(sheet, plan))) {
        run->seed = run->seed_chosen ? run->seed : seed;
        run->round = run->round_chosen ? run->round : (uint32_t)round;
    }
    snprintf(sheet->plan, sizeof sheet->plan, "seed %" PRIu64 " in rounds of %" PRIu32, run->seed,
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
    *s = (inq_sheet){.headings = {[INQ_SHEET_ID] = "id",
                                  [INQ_SHEET_ROUND] = "round",
                                  [INQ_SHEET_ANSWER] = heading ? heading : inq_kinds[ask].heading,
                                  [INQ_SHEET_PLAN] = "plan",
                                  [INQ_SHEET_QUESTION] = inq_kinds[ask].member}};
    INQ_TRY(inq_string_copy(path, &s->path));
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        INQ_TRY(inq_grid_read(&s->grid, path, " in rounds of \\d+"));

    size_t latest;
    INQ_TRY(s->grid.rows.size ? find_header(s) : write_header(s));
    INQ_TRY(find_question_columns(s, ask));
    INQ_TRY(read_rows(s, &latest));
    INQ_TRY(choose_plan(s, latest, run));
    *sheet = g_steal_pointer(&s);
    return INQ_OK;
}

inq_status inq_sheet_begin_update(inq_sheet *sheet)
{
    for (size_t row = 0; row < sheet->grid.rows.size; row++)
        if (strcmp(inq_sheet_cell(sheet, row, INQ_SHEET_ID), finished_id) == 0)
            return INQ_SHEET_FAIL(sheet, row,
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
    INQ_FREE(sheet->item_columns.at, sheet->record_columns.at, sheet->value_columns.at);
    INQ_FREE(sheet->used.at, sheet->rows.at, sheet->path, sheet);
}

/* Fills a cell of the last row. */
static inq_status fill(inq_sheet *sheet, inq_sheet_field field, const char *content)
{
    return inq_grid_set(&sheet->grid, sheet->grid.rows.size - 1, sheet->columns[field], content);
}

static inq_status add_row(inq_sheet *sheet, const char *id)
{
    INQ_TRY(inq_grid_add_row(&sheet->grid));
    INQ_TRY(fill(sheet, INQ_SHEET_ID, id));
    return fill(sheet, INQ_SHEET_PLAN, sheet->plan);
}

static uint64_t hash_of(const inq_sheet *sheet, inq_key key)
{
    return XXH3_64bits_withSeed(&key, sizeof key, sheet->salt) >> (64 - 4 * HASH_DIGITS);
}

bool inq_sheet_has(const inq_sheet *sheet, inq_key key)
{
    const uint64_t hash = hash_of(sheet, key);
    return inq_table_find(&sheet->hashes, &hash, sizeof hash) != INQ_NONE;
}

inq_status inq_sheet_row(inq_sheet *sheet, inq_key key, size_t *row)
{
    const uint64_t hash = hash_of(sheet, key);
    const uint32_t entry = inq_table_find(&sheet->hashes, &hash, sizeof hash);
    *row = entry == INQ_NONE ? sheet->grid.rows.size : sheet->rows.at[entry];
    if (entry != INQ_NONE)
        return INQ_OK;

    char word[64];
    snprintf(word, sizeof word, "q%" PRIu64 "-%0*" PRIx64, ++sheet->last_serial, HASH_DIGITS, hash);
    INQ_TRY(add_row(sheet, word));
    snprintf(word, sizeof word, "%" PRIu64, sheet->last_round + 1);
    INQ_TRY(fill(sheet, INQ_SHEET_ROUND, word));
    INQ_TRY(fill(sheet, INQ_SHEET_QUESTION, ""));
    return index_row(sheet, *row, hash);
}

inq_status inq_sheet_save(inq_sheet *sheet)
{
    INQ_AUTO inq_indices ours = {0};
    INQ_TRY(INQ_APPEND(ours, sheet->item_columns.at, sheet->item_columns.size));
    INQ_TRY(INQ_APPEND(ours, sheet->record_columns.at, sheet->record_columns.size));
    return inq_grid_write(&sheet->grid, &ours, sheet->path);
}

inq_status inq_sheet_finish(inq_sheet *sheet)
{
    if (!sheet->fresh && (!sheet->makes_map || is_finished(sheet, sheet->plan)))
        return INQ_OK;
    INQ_TRY(add_row(sheet, finished_id));
    const inq_status status = inq_sheet_save(sheet);
    return sheet->fresh ? status : INQ_OK; /* a map may be learned from a read-only sheet */
}
