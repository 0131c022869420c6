#include "oracle/person/plates.h"

#include "io/quote.h"
#include "oracle/kind.h"
#include "oracle/person/sheet.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

/* The standard plates have two rows to three columns. Gives 0 for any other size. */
static uint32_t rows_of_plate(uint32_t wells)
{
    for (uint32_t rows = 2; rows <= 16; rows *= 2)
        if (wells == rows * rows * 3 / 2)
            return rows;
    return 0;
}

inq_status inq_sheet_list_wells(inq_sheet *sheet, inq_ask ask, const char *path, uint32_t wells)
{
    sheet->pipetting_path = path;
    sheet->wells = wells ? wells : 96;
    if (inq_ask_payload(ask) == INQ_PAYLOAD_TEXT)
        return INQ_FAIL(INQ_BAD_INPUT, "these questions hold no items to pipette");
    if (!rows_of_plate(sheet->wells))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "wells", "a plate has 6, 24, 96 or 384 wells");
    return INQ_OK;
}

inq_status inq_plates_assign(inq_sheet *sheet, const inq_pending_rows *pending)
{
    size_t plate, well;
    INQ_TRY(inq_sheet_column(sheet, "plate", &plate));
    INQ_TRY(inq_sheet_column(sheet, "well", &well));
    uint64_t plates = 0;
    for (size_t row = 0; row < sheet->grid.rows.size; row++)
        plates =
            INQ_MAX(plates, g_ascii_strtoull(inq_grid_cell(&sheet->grid, row, plate), NULL, 10));

    const uint32_t rows = rows_of_plate(sheet->wells);
    for (size_t i = 0, filled = 0; i < pending->size; i++) {
        const size_t row = pending->at[i].row;
        if (*inq_grid_cell(&sheet->grid, row, well))
            continue;
        /* Down the columns, as a multichannel pipette goes. */
        const uint32_t place = (uint32_t)(filled++ % sheet->wells);
        char word[32];
        plates += place == 0;
        snprintf(word, sizeof word, "%" PRIu64, plates);
        INQ_TRY(inq_grid_set(&sheet->grid, row, plate, word));
        snprintf(word, sizeof word, "%c%" PRIu32, (char)('A' + place % rows), place / rows + 1);
        INQ_TRY(inq_grid_set(&sheet->grid, row, well, word));
        sheet->has_changed = true;
    }
    return INQ_OK;
}

static size_t count_fields(const inq_items *items)
{
    size_t most = 0;
    for (uint32_t item = 0; item < inq_names_size(inq_items_names(items)); item++)
        while (inq_items_field(items, item, most))
            most++;
    return most;
}

/* The item, its value if it is fixed to one, and its further fields, such as where it is stocked.
 */
static void add_item(inq_text *text, const inq_items *items, const inq_question *question, size_t i,
                     size_t fields)
{
    const bool is_there = i < question->size;
    if (is_there)
        inq_quote_csv_name(text, inq_names_at(inq_items_names(items), question->items[i]));
    if (inq_ask_payload(question->ask) == INQ_PAYLOAD_ASSIGNMENT)
        inq_text_add_char(text, ',');
    if (is_there && question->values)
        inq_text_add_whole(text, question->values[i]);
    for (size_t field = 0; field < fields; field++) {
        const char *cell = is_there ? inq_items_field(items, question->items[i], field) : NULL;
        inq_text_add_char(text, ',');
        if (cell)
            inq_quote_csv_name(text, cell);
    }
    inq_text_add_char(text, '\n');
}

inq_status inq_plates_write(inq_sheet *sheet, const inq_pending_rows *pending)
{
    size_t columns[] = {0, 0, sheet->columns[INQ_SHEET_ID]};
    INQ_TRY(inq_sheet_column(sheet, "plate", &columns[0]));
    INQ_TRY(inq_sheet_column(sheet, "well", &columns[1]));
    const size_t fields = count_fields(sheet->items);

    INQ_AUTO inq_text text = {0};
    inq_text_add(&text, "plate,well,pool,item");
    if (inq_ask_payload(pending->at[0].question->ask) == INQ_PAYLOAD_ASSIGNMENT)
        inq_text_add(&text, ",value");
    for (size_t field = 0; field < fields; field++)
        inq_text_format(&text, ",field %zu", field + 1);
    inq_text_add_char(&text, '\n');

    for (size_t p = 0; p < pending->size; p++) {
        const inq_pending_row *pool = &pending->at[p];
        /* An empty pool is a negative control, which needs its well too. */
        for (size_t i = 0; i < INQ_MAX(pool->question->size, 1); i++) {
            for (size_t c = 0; c < INQ_COUNT_OF(columns); c++) {
                inq_quote_csv_name(&text, inq_grid_cell(&sheet->grid, pool->row, columns[c]));
                inq_text_add_char(&text, ',');
            }
            add_item(&text, sheet->items, pool->question, i, fields);
        }
    }
    INQ_TRY(text.status);
    return inq_file_write(sheet->pipetting_path, inq_text_string(&text));
}
