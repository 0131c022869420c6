/* A black box that is a person with a spreadsheet.
 *
 * A question takes a cell an item, each under a heading, so that its cells and the user's own never
 * mix. Those cells are filled again whenever the question is replayed, which restores any name that
 * a spreadsheet has changed. */
#include "oracle/person/sheet.h"

#include "io/quote.h"
#include "oracle/oracle.h"
#include "oracle/person/plates.h"
#include "oracle/person/words.h"
#include "oracle/question.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

/* ---- Questions ---- */

static inq_status add_column(inq_sheet *sheet, const char *heading, inq_indices *columns)
{
    sheet->has_changed = true;
    INQ_TRY(INQ_PUSH(*columns, (uint32_t)sheet->grid.width));
    return inq_grid_set(&sheet->grid, sheet->header, sheet->grid.width, heading);
}

/* Makes the columns "items", "items 2" and so on, as far as `count`. */
static inq_status extend_series(inq_sheet *sheet, const char *first, size_t count,
                                inq_indices *columns)
{
    while (columns->size < count) {
        g_autofree char *numbered = g_strdup_printf("%s %zu", first, columns->size + 1);
        INQ_TRY(add_column(sheet, columns->size ? numbered : first, columns));
    }
    return INQ_OK;
}

static inq_status fill_name(inq_sheet *sheet, size_t row, size_t column, const char *name)
{
    const char *old = inq_grid_cell(&sheet->grid, row, column);
    if (strcmp(old + (*old == '\''), name) == 0 && !inq_spreadsheet_alters(old))
        return INQ_OK;
    sheet->has_changed = true;
    return inq_grid_set(&sheet->grid, row, column, name);
}

static inq_status fill_text(inq_sheet *sheet, size_t row, const inq_question *question)
{
    INQ_AUTO inq_text text = {0};
    inq_question_show_text(question, &text);
    INQ_TRY(text.status);
    return fill_name(sheet, row, sheet->columns[INQ_SHEET_QUESTION], inq_text_string(&text));
}

static inq_status fill_items(inq_sheet *sheet, size_t row, const inq_question *question)
{
    INQ_TRY(extend_series(sheet, sheet->headings[INQ_SHEET_QUESTION], question->size,
                          &sheet->item_columns));
    for (size_t i = 0; i < question->size; i++) {
        INQ_AUTO inq_text item = {0};
        inq_text_add(&item, inq_names_at(inq_items_names(sheet->items), question->items[i]));
        if (question->values)
            inq_text_format(&item, "=%" PRIu32, question->values[i]);
        INQ_TRY(item.status);
        INQ_TRY(fill_name(sheet, row, sheet->item_columns.at[i], item.at));
    }
    return INQ_OK;
}

/* A judge needs to see the records, and not only their names. */
static inq_status fill_records(inq_sheet *sheet, size_t row, const inq_question *question)
{
    for (size_t i = 0; i < question->size; i++) {
        INQ_AUTO inq_text record = {0};
        const char *field;
        for (size_t f = 0; (field = inq_items_field(sheet->items, question->items[i], f)); f++)
            inq_text_format(&record, "%s%s", f ? " | " : "", field);
        INQ_TRY(record.status);
        if (record.size == 0)
            continue;
        INQ_TRY(extend_series(sheet, INQ_SHEET_RECORD, question->size, &sheet->record_columns));
        INQ_TRY(fill_name(sheet, row, sheet->record_columns.at[i], record.at));
    }
    return INQ_OK;
}

/* Gives the question's row, which is added if there is none. */
static inq_status place_question(inq_sheet *sheet, const inq_question *question, size_t *row)
{
    inq_key key;
    INQ_TRY(inq_key_make(&sheet->keys, sheet->lines, question, &key));
    INQ_TRY(inq_sheet_row(sheet, key, row));
    if (question->text)
        return fill_text(sheet, *row, question);
    INQ_TRY(fill_items(sheet, *row, question));
    return question->ask == INQ_ASK_SAME ? fill_records(sheet, *row, question) : INQ_OK;
}

/* A user who deletes some of these columns, as for wires that cannot be read, is left in peace. */
static inq_status offer_value_columns(inq_sheet *sheet)
{
    const inq_names *wires = inq_items_names(sheet->items);
    const bool has_some = sheet->value_columns.size > 0;
    for (uint32_t wire = 0; !has_some && wire < inq_names_size(wires); wire++) {
        g_autofree char *heading = g_strconcat(INQ_SHEET_VALUE_OF, inq_names_at(wires, wire), NULL);
        INQ_TRY(add_column(sheet, heading, &sheet->value_columns));
    }
    return INQ_OK;
}

/* ---- Answers ---- */

static inq_status read_cells(const inq_sheet *sheet, size_t row, inq_ask ask, inq_answer *answer)
{
    const inq_names *names = inq_items_names(sheet->items);
    g_autofree char *words = g_utf8_make_valid(inq_sheet_cell(sheet, row, INQ_SHEET_ANSWER), -1);
    if (sheet->grid.delimiter != ';' && g_regex_match_simple("^[1-9]\\d{0,2},\\d{3}$", words, 0, 0))
        return INQ_FAIL(INQ_BAD_INPUT, "'%s' is ambiguous; write a point, or no separator", words);
    INQ_TRY(inq_words_read(words, names, ask, answer));
    for (size_t i = 0; answer->values && i < sheet->value_columns.size; i++) {
        const size_t column = sheet->value_columns.at[i];
        const char *heading = inq_sheet_heading(sheet, column);
        g_autofree char *wire = g_utf8_make_valid(heading + strlen(INQ_SHEET_VALUE_OF), -1);
        const char *value = inq_grid_cell(&sheet->grid, row, column);
        if (*value)
            INQ_TRY(inq_words_read_value(value, names, wire, ask, answer));
    }
    return INQ_OK;
}

static inq_status deliver(inq_sheet *sheet, size_t row, const inq_round *round, size_t index)
{
    inq_answer answer = {0};
    const inq_status status = read_cells(sheet, row, round->questions[index].ask, &answer);
    if (status != INQ_OK) {
        inq_answer_clear(&answer);
        return status == INQ_BAD_INPUT ? INQ_SHEET_FAIL(sheet, row, "%s", inq_message()) : status;
    }
    INQ_TRY(inq_round_deliver(round, index, answer));
    const char *id = inq_sheet_cell(sheet, row, INQ_SHEET_ID);
    return INQ_PUSH(sheet->used, (uint32_t)g_ascii_strtoull(id + 1, NULL, 10));
}

/* ---- Rounds ---- */

static size_t count_open(const inq_sheet *sheet)
{
    size_t open = 0;
    for (size_t i = 0; i < sheet->rows.size; i++)
        open += !inq_sheet_is_answered(sheet, sheet->rows.at[i]);
    return open;
}

static inq_status await(const inq_sheet *sheet, const inq_pending_rows *pending)
{
    const inq_kind *kind = &inq_kinds[pending->at[0].question->ask];
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s awaits %zu answer%s in its ", sheet->path, pending->size,
                    inq_plural(pending->size));
    if (kind->answer == INQ_ANSWER_VALUES)
        g_string_append_printf(text,
                               "columns '" INQ_SHEET_VALUE_OF "...'\n"
                               "write each wire's steady value, or nothing if it was not read\n"
                               "write ? under '%s' if an experiment failed",
                               sheet->headings[INQ_SHEET_ANSWER]);
    else
        g_string_append_printf(text, "column '%s': %s; ? if you cannot tell",
                               sheet->headings[INQ_SHEET_ANSWER], kind->hint);
    bool repeats = false;
    for (size_t i = 0; i < pending->size; i++)
        repeats |= pending->at[i].question->attempt > 0;
    if (repeats)
        g_string_append(text, "\na row that repeats a question is a check: try it afresh");
    if (count_open(sheet) > pending->size)
        g_string_append_printf(text,
                               "\nthe sheet also has %s that this run does not ask\n"
                               "to be rid of those, delete all open rows and run again",
                               INQ_COUNTED(count_open(sheet) - pending->size, "open row"));
    if (sheet->pipetting_path)
        g_string_append_printf(text, "\n%s lists what goes into each well", sheet->pipetting_path);
    if (sheet->grid.has_escapes)
        g_string_append(text, "\nsome letters stand as codes such as <U+00E9>, until you save the "
                              "sheet as CSV in UTF-8");
    return INQ_FAIL(INQ_AWAITING, "%s", text->str);
}

static inq_status sheet_answer(void *self, const inq_round *round)
{
    inq_sheet *sheet = self;
    const size_t rows_before = sheet->grid.rows.size;
    INQ_AUTO inq_pending_rows pending = {0};
    for (size_t i = 0; inq_round_seek_open(round, &i); i++) {
        size_t row;
        INQ_TRY(place_question(sheet, &round->questions[i], &row));
        if (inq_sheet_is_answered(sheet, row))
            INQ_TRY(deliver(sheet, row, round, i));
        else
            INQ_TRY(INQ_PUSH(pending, ((inq_pending_row){row, &round->questions[i]})));
    }
    if (pending.size == 0)
        return INQ_OK;

    const bool has_grown = sheet->grid.rows.size > rows_before;
    sheet->last_round += has_grown;
    if (sheet->pipetting_path)
        INQ_TRY(inq_plates_assign(sheet, &pending));
    if (inq_ask_answer_type(round->questions[0].ask) == INQ_ANSWER_VALUES)
        INQ_TRY(offer_value_columns(sheet));
    if (has_grown || sheet->has_changed)
        INQ_TRY(inq_sheet_save(sheet));
    if (sheet->pipetting_path)
        INQ_TRY(inq_plates_write(sheet, &pending));
    return await(sheet, &pending);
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
    sheet->items = items;
    inq_key_maker_clear(&sheet->keys);
    inq_names_free(sheet->lines);
    INQ_TRY(inq_items_lines(items, &sheet->lines));
    return inq_oracle_new(&type, sheet, oracle);
}
