/* The pools that a sheet holds already. */
#pragma once

#include "pools/learn.h"

#include <inquest/box.h>

/* Lists them by round. Counts the answered rows whose ids do not stand for the items in their
 * cells. Release the layout even after a failure. */
INQ_MUST_CHECK inq_status inq_sheet_pools(inq_sheet *sheet, const inq_pools_options *options,
                                          inq_pools_layout *layout, size_t *altered);
