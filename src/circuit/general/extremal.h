/* The rows of a gate in which a missing input would show, if it shows in any. */
#pragma once

#include "circuit/general/lut_network.h"

/* `rivals` has an entry for each row of the gate. It arrives as nonzero for the rows that some
 * experiment can see, and leaves with the values to test each row against, mostly none. */
INQ_MUST_CHECK inq_status inq_extremal_rows(const inq_lut_network *net, uint32_t wire,
                                            inq_value_mask *rivals);
