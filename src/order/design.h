/* The orders in which a suite is run. */
#pragma once

#include <inquest/order.h>

typedef struct {
    uint32_t size;                        /* of the suite; at least 1 */
    const inq_order_boundary *boundaries; /* may be null */
    uint64_t seed;
    uint32_t orders;
    uint32_t covering; /* the first so many expose every victim with at most one cleaner */
} inq_order_design;

/* `orders` is as the options give it. Borrows `boundaries`. */
INQ_MUST_CHECK inq_status inq_order_design_init(inq_order_design *design, const inq_names *names,
                                                const inq_order_boundary *boundaries,
                                                uint32_t orders, uint64_t seed);

/* Writes all the tests. The order of index 0 is that of the list. */
INQ_MUST_CHECK inq_status inq_order_design_write(const inq_order_design *design, uint32_t index,
                                                 uint32_t *tests);
