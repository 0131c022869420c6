#include "circuit/general/route.h"

#include <string.h>

inq_status inq_route_init(inq_route *route, inq_inquiry *inquiry)
{
    *route = (inq_route){inquiry};
    INQ_TRY(INQ_NEW(route->start, inquiry->draft.size));
    return INQ_NEW(route->steps, inquiry->draft.size);
}

void inq_route_clear(inq_route *route)
{
    inq_free(route->start);
    inq_free(route->steps);
}

void inq_route_from(inq_route *route, uint32_t number)
{
    inq_notebook_read(&route->inquiry->book, number, route->start);
    route->length = 0;
}

static const uint8_t *experiment_after(const inq_route *route, uint32_t steps)
{
    uint8_t *experiment =
        memcpy(route->inquiry->experiment, route->start, route->inquiry->draft.size);
    for (uint32_t i = 0; i < steps; i++)
        experiment[route->steps[i].wire] = route->steps[i].value;
    return experiment;
}

inq_status inq_route_try(const inq_route *route, uint32_t steps, uint32_t *number)
{
    return inq_notebook_try(&route->inquiry->book, experiment_after(route, steps), number);
}

inq_status inq_route_bisect(const inq_route *route, inq_route_test holds, const void *context,
                            uint32_t *steps)
{
    inq_notebook *book = &route->inquiry->book;
    for (uint32_t end = route->length; end - *steps > 1;) {
        const uint32_t span = end - *steps, cuts = INQ_MIN(route->inquiry->ways, span) - 1;
        uint32_t places[INQ_ROUTE_MOST_WAYS], numbers[INQ_ROUTE_MOST_WAYS];
        for (uint32_t i = 0; i < cuts; i++) {
            places[i] = *steps + span * (i + 1) / (cuts + 1);
            INQ_TRY(inq_notebook_add(book, experiment_after(route, places[i]), &numbers[i]));
        }
        INQ_TRY(inq_notebook_ask(book, numbers, cuts));
        uint32_t passed = 0;
        while (passed < cuts && holds(context, numbers[passed]))
            *steps = places[passed++];
        if (passed < cuts)
            end = places[passed];
    }
    return INQ_OK;
}
