/* A route from one experiment to another, changing a wire at each step, and bisection along it. */
#ifndef INQ_CIRCUIT_GENERAL_ROUTE_H
#define INQ_CIRCUIT_GENERAL_ROUTE_H

#include "circuit/general/inquiry.h"

enum {
    INQ_ROUTE_MOST_WAYS = 16
};

typedef struct {
    inq_inquiry *inquiry;
    uint8_t *start;
    inq_pin *steps; /* with room for every wire */
    uint32_t length;
} inq_route;

/* A property of an experiment that has been asked. */
typedef bool (*inq_route_test)(const void *context, uint32_t number);

/* Clear the route on failure too. */
INQ_MUST_CHECK inq_status inq_route_init(inq_route *route, inq_inquiry *inquiry);
void inq_route_clear(inq_route *route);

/* Starts a route of no steps. */
void inq_route_from(inq_route *route, uint32_t number);

static inline void inq_route_add(inq_route *route, uint32_t wire, uint8_t value)
{
    route->steps[route->length++] = (inq_pin){wire, value};
}

/* Asks for the experiment that the first `steps` steps lead to. */
INQ_MUST_CHECK inq_status inq_route_try(const inq_route *route, uint32_t steps, uint32_t *number);

/* `holds` is true after *steps steps and false at the end. Advances *steps to a place where it is
 * true, and false one step on. */
INQ_MUST_CHECK inq_status inq_route_bisect(const inq_route *route, inq_route_test holds,
                                           const void *context, uint32_t *steps);

#endif
