/* From a counterexample to a fact about one gate.
 *
 * Fixing more wires while the draft stays wrong leads to a counterexample whose first free wire, w,
 * is to blame: with w's predicted value injected, the draft is right. That is a fact about w's gate
 * only if no other free wire is a true ancestor of w.
 *
 * If one is, then some such wire v has only fixed inputs, and so a value x that does not depend on
 * w. Injecting x leaves the black box's answer as it was, with or without the injection at w. The
 * draft cannot predict both of these different answers if it predicts the first, since injecting
 * w's predicted value never changes its prediction. So one question for each value of v either
 * finds a smaller counterexample or clears v. Proven descendants of w need no clearing, and in most
 * probes there are no others. */
#include "circuit/general/route.h"

typedef struct {
    inq_inquiry *inquiry;
    inq_route route;
    bool *marks;
    uint32_t counterexample; /* only ever replaced by one with fewer free wires */
    uint32_t wire;           /* the first of them */
    inq_fact fact;
    bool baffled;
} hearing;

static bool refutes(const void *context, uint32_t number)
{
    return inq_inquiry_is_refuted(((const hearing *)context)->inquiry, number);
}

/* Walks as far as the draft stays wrong. That is mostly all the way, or not one step. */
static inq_status shrink(hearing *h)
{
    const inq_route *route = &h->route;
    uint32_t number, steps = route->length;
    INQ_TRY(inq_route_try(route, steps, &number));
    if (!refutes(h, number)) {
        steps = 1;
        INQ_TRY(inq_route_try(route, steps, &number));
        if (!refutes(h, number))
            return INQ_OK;
        INQ_TRY(inq_route_bisect(route, refutes, h, &steps));
    }
    return inq_route_try(route, steps, &h->counterexample);
}

/* Plans to fix the free wires in order, each to its predicted value. */
static void fix_all(hearing *h)
{
    inq_schematic *draft = &h->inquiry->draft;
    inq_route_from(&h->route, h->counterexample);
    inq_schematic_predict(draft, h->route.start);
    for (size_t i = 0; i < draft->free.size; i++)
        inq_route_add(&h->route, draft->free.at[i], draft->state[draft->free.at[i]]);
}

static inq_status find_first_wrong_wire(hearing *h)
{
    fix_all(h);
    INQ_TRY(shrink(h));
    h->wire = h->route.steps[0].wire;
    h->fact = (inq_fact){h->counterexample, .excluded = h->route.steps[0].value};
    INQ_TRY(inq_route_try(&h->route, 1, &h->fact.witness));
    return INQ_OK;
}

/* Keeps only the steps of wires that do not descend from the blamed one. */
static void spare_descendants(hearing *h, bool proven)
{
    inq_schematic *draft = &h->inquiry->draft;
    inq_route *route = &h->route;
    fix_all(h);
    inq_schematic_descendants(draft, h->wire, proven, h->marks);
    h->marks[draft->observed] = true; /* the injection at the blamed wire changed it */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < route->length; i++)
        if (!h->marks[route->steps[i].wire])
            route->steps[kept++] = route->steps[i];
    route->length = kept;
}

static inq_status fix_bystanders(hearing *h)
{
    spare_descendants(h, false);
    return h->route.length > 0 ? shrink(h) : INQ_OK;
}

static inq_status clear_suspects(hearing *h)
{
    inq_inquiry *inquiry = h->inquiry;
    const uint8_t outcome = inq_notebook_outcome(&inquiry->book, h->counterexample);
    spare_descendants(h, true);
    h->baffled = !inq_notebook_knows(&inquiry->book, h->fact.witness);
    for (uint32_t i = 0; i < h->route.length; i++) {
        const uint32_t suspect = h->route.steps[i].wire;
        for (uint32_t value = 0, number; value < inquiry->draft.values[suspect]; value++) {
            uint8_t *experiment = inquiry->experiment;
            inq_notebook_read(&inquiry->book, h->counterexample, experiment);
            experiment[suspect] = (uint8_t)value;
            if (inq_schematic_predict(&inquiry->draft, experiment) == outcome)
                experiment[h->wire] = h->fact.excluded;
            INQ_TRY(inq_notebook_try(&inquiry->book, experiment, &number));
            h->baffled |= !inq_notebook_knows(&inquiry->book, number);
            if (refutes(h, number)) {
                h->counterexample = number;
                return INQ_OK;
            }
        }
    }
    return INQ_OK;
}

static inq_status hear(hearing *h)
{
    static inq_status (*const stages[])(hearing *) = {find_first_wrong_wire, fix_bystanders,
                                                      clear_suspects};
    for (size_t stage = 0; stage < INQ_COUNT_OF(stages);) {
        const uint32_t before = h->counterexample;
        INQ_TRY(stages[stage](h));
        stage = h->counterexample == before ? stage + 1 : 0;
    }
    return INQ_OK;
}

inq_status inq_inquiry_blame(inq_inquiry *inquiry, uint32_t counterexample, uint32_t *wire)
{
    inq_status status;
    hearing h = {inquiry};
    *wire = INQ_NONE;
    INQ_CHECK(inq_route_init(&h.route, inquiry));
    INQ_CHECK(INQ_NEW(h.marks, inquiry->draft.size));
    while (counterexample != INQ_NONE) {
        h.counterexample = counterexample;
        INQ_CHECK(hear(&h));
        if (h.baffled) {
            inquiry->book.notes.at[counterexample].baffling = true;
            goto done;
        }
        INQ_CHECK(inq_inquiry_mend(inquiry, h.wire, h.fact, &counterexample));
    }
    *wire = h.wire;
done:
    inq_route_clear(&h.route);
    inq_free(h.marks);
    return status;
}
