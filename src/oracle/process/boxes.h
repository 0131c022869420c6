/* The two black boxes behind inq_oracle_from_process(). */
#pragma once

#include <inquest/box.h>

INQ_MUST_CHECK inq_status inq_command_new(const inq_process_options *options,
                                          const inq_items *items, inq_oracle **oracle);
INQ_MUST_CHECK inq_status inq_worker_new(const inq_process_options *options, const inq_items *items,
                                         inq_oracle **oracle);
