/* What the runner needs of a sheet beyond the public interface. */
#pragma once

#include <inquest/box.h>

/* Adds to the message which rows to redo: those of the last `count` answers that the sheet gave. */
void inq_sheet_explain_doubt(inq_sheet *sheet, uint64_t count);
