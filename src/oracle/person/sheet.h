/* What the runner needs of a sheet beyond the public interface. */
#pragma once

#include <inquest/box.h>

/* Adds to the message which rows to redo: those of the last `count` answers that the sheet gave. */
void inq_sheet_explain_doubt(inq_sheet *sheet, uint64_t count);

/* Whenever the sheet awaits answers, their pipetting list goes to `path`, which is borrowed. A
 * plate has so many wells; 0 means 96. */
INQ_MUST_CHECK inq_status inq_sheet_list_wells(inq_sheet *sheet, inq_ask ask, const char *path,
                                               uint32_t wells);

/* Refuses a sheet that is marked as finished, and has inq_sheet_finish() mark this one. Unlike a
 * check, an update keeps the ids of an ordinary run. */
INQ_MUST_CHECK inq_status inq_sheet_begin_update(inq_sheet *sheet);

/* Has inq_sheet_finish() mark the sheet, so that an update refuses it. Other runs still reuse it.
 */
void inq_sheet_begin_map(inq_sheet *sheet);
