/* A black box that is a process. */
#pragma once

#include <inquest/box.h>

/* inq_oracle_from_process() without the guard of a `baseline`, which a launched server leaves to
 * its client. */
INQ_MUST_CHECK inq_status inq_process_open(const inq_process_options *options,
                                           const inq_items *items, inq_oracle **oracle);
