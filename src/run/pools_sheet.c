/* A round is designed from the answers before it, so one corrected reading would lead to other
 * pools than those that the laboratory has run since. The learner follows the sheet instead. */
#include "run/pools_sheet.h"

#include "oracle/person/sheet_rows.h"

#include <glib.h>

typedef struct {
    inq_sheet *sheet;
    const inq_pools_options *options;
    inq_pools_layout *layout;
    inq_indices pool;
    size_t answered, altered; /* among the rows so far */
} sheet_reader;

static void reader_clear(sheet_reader *r)
{
    inq_free(r->pool.at);
}

static size_t count_items(const inq_sheet *sheet, size_t row)
{
    size_t size = 0;
    for (size_t i = 0; i < sheet->item_columns.size; i++)
        size += *inq_grid_cell(&sheet->grid, row, sheet->item_columns.at[i]) != '\0';
    return size;
}

static inq_status add_row(sheet_reader *r, size_t row)
{
    inq_sheet *sheet = r->sheet;
    const inq_names *names = inq_items_names(sheet->items);
    r->pool.size = 0;
    for (size_t i = 0; i < sheet->item_columns.size; i++) {
        const char *cell = inq_grid_cell(&sheet->grid, row, sheet->item_columns.at[i]);
        uint32_t item = inq_names_find(names, cell);
        item = item == INQ_NONE && *cell == '\'' ? inq_names_find(names, cell + 1) : item;
        if (item != INQ_NONE)
            INQ_TRY(INQ_PUSH(r->pool, item));
    }
    bool intact = false;
    inq_question question = {inq_pools_first_question(r->options).ask, .size = r->pool.size,
                             .items = r->pool.at};
    if (r->pool.size > 0) {
        inq_indices_sort(r->pool.at, r->pool.size);
        INQ_TRY(inq_sheet_identify(sheet, row, &question, &intact));
    }
    const bool is_done = inq_sheet_is_answered(sheet, row);
    r->answered += is_done && intact;
    r->altered += is_done && !intact;
    return intact ? inq_pools_layout_add(r->layout, &question) : INQ_OK;
}

/* The open rows of the latest round may be in the incubator, so they stay. They are chosen afresh
 * if nothing has been answered, or if the seed or the limit on items has changed. */
static bool keeps_open_rows(const sheet_reader *r, const uint32_t *rows, size_t size)
{
    const uint32_t most = r->options->max_items ? r->options->max_items : UINT32_MAX;
    bool has_answer = r->answered > 0;
    for (size_t i = 0; i < size; i++) {
        if (inq_sheet_is_answered(r->sheet, rows[i]))
            has_answer = true;
        else if (!inq_sheet_is_of_plan(r->sheet, rows[i]) || count_items(r->sheet, rows[i]) > most)
            return false;
    }
    return has_answer;
}

inq_status inq_sheet_pools(inq_sheet *sheet, const inq_pools_options *options,
                           inq_pools_layout *layout, size_t *altered)
{
    INQ_AUTO_CLEAR(reader_clear) sheet_reader r = {sheet, options, layout};
    INQ_AUTO inq_indices rows = {0};
    INQ_TRY(inq_sheet_rows_in_order(sheet, &rows));
    for (size_t first = 0, end = 0; first < rows.size; first = end) {
        const char *round = inq_sheet_cell(sheet, rows.at[first], INQ_SHEET_ROUND);
        while (end < rows.size &&
               g_str_equal(inq_sheet_cell(sheet, rows.at[end], INQ_SHEET_ROUND), round))
            end++;
        const bool keeps_open =
            end == rows.size && keeps_open_rows(&r, rows.at + first, end - first);
        const size_t answered = r.answered;
        for (size_t i = first; i < end; i++)
            if (count_items(sheet, rows.at[i]) > 0 &&
                (keeps_open || inq_sheet_is_answered(sheet, rows.at[i])))
                INQ_TRY(add_row(&r, rows.at[i]));
        INQ_TRY(INQ_PUSH(layout->round_ends, layout->attempts.size));
        layout->done = r.answered > answered ? layout->attempts.size : layout->done;
    }
    *altered = r.altered;
    return INQ_OK;
}
