#include "oracle/person/sheet_rows.h"

#include <glib.h>
#include <stdlib.h>

enum {
    MOST_ATTEMPTS = 100
};

typedef struct {
    uint64_t serial;
    size_t row;
} numbered_row;

static int compare_serials(const void *first, const void *second)
{
    const numbered_row *a = first, *b = second;
    return a->serial != b->serial ? INQ_ORDER(a->serial, b->serial) : INQ_ORDER(a->row, b->row);
}

inq_status inq_sheet_rows_in_order(const inq_sheet *sheet, inq_indices *rows)
{
    INQ_AUTO numbered_row *numbered = NULL;
    INQ_TRY(INQ_NEW(numbered, sheet->rows.size));
    for (size_t i = 0; i < sheet->rows.size; i++) {
        const char *id = inq_sheet_cell(sheet, sheet->rows.at[i], INQ_SHEET_ID);
        numbered[i] = (numbered_row){g_ascii_strtoull(id + 1, NULL, 10), sheet->rows.at[i]};
    }
    qsort(numbered, sheet->rows.size, sizeof *numbered, compare_serials);
    for (size_t i = 0; i < sheet->rows.size; i++)
        INQ_TRY(INQ_PUSH(*rows, (uint32_t)numbered[i].row));
    return INQ_OK;
}

inq_status inq_sheet_identify(inq_sheet *sheet, size_t row, inq_question *question, bool *intact)
{
    *intact = false;
    for (question->attempt = 0; question->attempt < MOST_ATTEMPTS; question->attempt++) {
        inq_key key;
        size_t found = SIZE_MAX;
        INQ_TRY(inq_key_make(&sheet->keys, sheet->lines, question, &key));
        if (inq_sheet_has(sheet, key))
            INQ_TRY(inq_sheet_row(sheet, key, &found));
        if ((*intact = found == row))
            break;
    }
    return INQ_OK;
}

bool inq_sheet_is_of_plan(const inq_sheet *sheet, size_t row)
{
    return g_str_equal(inq_sheet_cell(sheet, row, INQ_SHEET_PLAN), sheet->plan);
}

size_t inq_sheet_unused(const inq_sheet *sheet)
{
    size_t answered = 0;
    for (size_t i = 0; i < sheet->rows.size; i++)
        answered += inq_sheet_is_answered(sheet, sheet->rows.at[i]);
    return answered - INQ_MIN(answered, sheet->used.size);
}
