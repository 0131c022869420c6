/* Which items to ask about next. */
#pragma once

#include "bisect/posterior.h"

/* Each adds up to `most` items to `round`. One may come several times. */

/* Those whose answers tell most. */
INQ_MUST_CHECK inq_status inq_choose_cuts(const inq_posterior *posterior, uint32_t most,
                                          inq_indices *round);

/* Those that divide the likeliest group evenly; none if only skipped items could. */
INQ_MUST_CHECK inq_status inq_choose_within_best(const inq_posterior *posterior, uint32_t most,
                                                 inq_indices *round);

/* The ends, to see whether they differ. */
INQ_MUST_CHECK inq_status inq_choose_ends(const inq_posterior *posterior, uint32_t most,
                                          inq_indices *round);
