/* Reading a sheet's questions back, for a learner that follows what was asked before. */
#pragma once

#include "oracle/person/sheet_file.h"

/* The rows of all questions, in the order in which they were asked. */
INQ_MUST_CHECK inq_status inq_sheet_rows_in_order(const inq_sheet *sheet, inq_indices *rows);

/* Sets *intact if the row's id stands for some attempt at the question, and then that attempt. */
INQ_MUST_CHECK inq_status inq_sheet_identify(inq_sheet *sheet, size_t row, inq_question *question,
                                             bool *intact);

/* Whether the row was asked with this run's seed and round size. */
bool inq_sheet_is_of_plan(const inq_sheet *sheet, size_t row);

/* The rows with an answer that the run has not asked for. */
size_t inq_sheet_unused(const inq_sheet *sheet);
