/* What a search for order-dependent tests has found. */
#pragma once

#include <inquest/order.h>

#include "base/memory.h"

#include <glib.h>

typedef struct {
    inq_order_role role;
    size_t first, size; /* in `items` */
} inq_order_entry;

struct inq_order {
    inq_names *names;
    INQ_ARRAY(inq_order_entry) entries;
    inq_indices items;
    inq_order_evidence evidence;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_order, inq_order_free)

INQ_MUST_CHECK inq_status inq_order_new(const inq_names *names, inq_order **order);
INQ_MUST_CHECK inq_status inq_order_add(inq_order *order, inq_order_role role,
                                        const uint32_t *items, size_t size);
