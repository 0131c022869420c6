/* Where a sheet's questions stand on microplates, and the pipetting list that follows from it. */
#pragma once

#include "oracle/person/sheet_file.h"

/* A row that awaits its answer. */
typedef struct {
    size_t row;
    const inq_question *question;
} inq_pending_row;

typedef INQ_ARRAY(inq_pending_row) inq_pending_rows;

/* Gives a plate and a well to each row that has none, starting on a new plate. They are kept in the
 * sheet, so that a pool never moves, and a reading finds its row. */
INQ_MUST_CHECK inq_status inq_plates_assign(inq_sheet *sheet, const inq_pending_rows *pending);

/* Writes a row for each item in each of those wells. */
INQ_MUST_CHECK inq_status inq_plates_write(inq_sheet *sheet, const inq_pending_rows *pending);
