/* Partitions drawn from the posterior, given all answers together. */
#pragma once

#include "linkage/linker.h"

/* Starts from the linker's groups, which it leaves as they are. New groups form readily in the warm
 * sweeps. Sets the `chance` of each yes, and *wrong to the answers that the last sample
 * contradicts. */
INQ_MUST_CHECK inq_status inq_linker_draw_samples(inq_linker *linker, uint32_t warm_sweeps,
                                                  uint32_t samples, double *wrong);
