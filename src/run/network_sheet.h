/* The experiments that a sheet holds already. */
#pragma once

#include <inquest/network.h>

/* Lists them in the order in which they were asked. Release the list even after a failure. */
INQ_MUST_CHECK inq_status inq_sheet_experiments(inq_sheet *sheet,
                                                const inq_network_options *options,
                                                inq_perturbations *list);
