/* A round is chosen from the readings before it, so one corrected reading would lead to other
 * experiments than those that the laboratory has done since. The fit follows the sheet instead. */
#include "run/network_sheet.h"

#include "circuit/network/trials.h"
#include "circuit/network/tuning.h"
#include "oracle/person/sheet_rows.h"

/* Reads what the row fixes. That is `intact` if it is what the row's id stands for. */
static inq_status read_row(inq_sheet *sheet, size_t row, uint8_t *fixed, bool *intact)
{
    const inq_names *wires = inq_items_names(sheet->items);
    INQ_AUTO inq_text text = {0};
    INQ_AUTO uint32_t *scratch = NULL;
    for (size_t i = 0; i < sheet->item_columns.size; i++)
        inq_text_format(&text, "%s\t", inq_grid_cell(&sheet->grid, row, sheet->item_columns.at[i]));
    INQ_TRY(text.status);
    *intact = false;
    const inq_status status = inq_perturbation_parse(inq_text_string(&text), wires, fixed);
    if (status != INQ_OK)
        return status == INQ_BAD_INPUT ? INQ_OK : status;

    INQ_TRY(INQ_NEW(scratch, 2 * (size_t)inq_names_size(wires)));
    inq_question question = inq_experiment_question(fixed, inq_names_size(wires), scratch);
    return inq_sheet_identify(sheet, row, &question, intact);
}

static bool is_within_limits(const uint8_t *fixed, uint32_t wires,
                             const inq_network_options *options)
{
    uint32_t size = 0;
    for (uint32_t wire = 0; wire < wires; wire++) {
        if (fixed[wire] == INQ_NO_LEVEL)
            continue;
        if (options->limits && options->limits[wire] & (fixed[wire] ? INQ_NEVER_1 : INQ_NEVER_0))
            return false;
        size++;
    }
    return size <= (options->max_fixed ? options->max_fixed : inq_network_tuning.max_fixed);
}

/* A row without an answer is left out if the seed, the round size or the limits have changed. The
 * list ends before an answered row whose cells were altered, as only choosing again can find it. */
inq_status inq_sheet_experiments(inq_sheet *sheet, const inq_network_options *options,
                                 inq_perturbations *list)
{
    INQ_AUTO inq_indices rows = {0};
    INQ_AUTO uint8_t *fixed = NULL;
    *list = (inq_perturbations){.wires = inq_names_size(sheet->lines)};
    INQ_TRY(INQ_NEW(fixed, list->wires));
    INQ_TRY(inq_sheet_rows_in_order(sheet, &rows));
    for (size_t i = 0; i < rows.size; i++) {
        const size_t row = rows.at[i];
        const bool is_done = inq_sheet_is_answered(sheet, row);
        bool intact;
        INQ_TRY(read_row(sheet, row, fixed, &intact));
        if (is_done && !intact)
            break;
        if (is_done || (intact && is_within_limits(fixed, list->wires, options) &&
                        inq_sheet_is_of_plan(sheet, row)))
            INQ_TRY(inq_perturbations_add(list, fixed, NULL));
    }
    return INQ_OK;
}
