/* What inq_oracle_from_process() makes of a worker, or of a command with launchers. */
#pragma once

#include <inquest/box.h>

INQ_MUST_CHECK inq_status inq_worker_new(const inq_process_options *options, const inq_items *items,
                                         inq_oracle **oracle);
