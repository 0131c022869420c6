/* Holds a command or worker to the failure of its `baseline`. */
#pragma once

#include <inquest/box.h>

typedef inq_status (*inq_process_opener)(const inq_process_options *options, const inq_items *items,
                                         inq_oracle **oracle);

/* `open` makes the black box, from a copy of `options` that later gets a time-out. */
INQ_MUST_CHECK inq_status inq_guard_new(const inq_process_options *options, const inq_items *items,
                                        inq_process_opener open, inq_oracle **oracle);
