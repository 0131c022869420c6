/* Finding the input that a gate lacks.
 *
 * When facts exclude every value from one row of a gate, their experiments differ in an input not
 * yet known, among many wires that do not matter. Each experiment is walked towards another,
 * leaving alone only the wires on which its view of the gate depends. If what it shows of the gate
 * changes on the way, bisection finds the step. Either way the experiments end up closer, and if
 * they still exclude every value while differing in a single wire, that wire is a proven input. */
#include "circuit/general/route.h"

#include <string.h>

typedef struct {
    inq_inquiry *inquiry;
    uint32_t wire;
    inq_wiring inputs;
    bool *candidates, *beside;
    inq_route route;
    inq_values shown; /* at the start of the route */

    uint32_t size;
    uint32_t experiments[INQ_SCHEMATIC_MOST_VALUES]; /* which between them exclude every value */
    uint32_t surprise;                               /* a witness that the draft mispredicts */
} conflict;

/* The values of the wire that explain an outcome, if the draft is right further on. */
static inq_values shown_by(const conflict *c, uint32_t number)
{
    inq_inquiry *inquiry = c->inquiry;
    inq_notebook_read(&inquiry->book, number, inquiry->experiment);
    return inq_schematic_permits(&inquiry->draft, inquiry->experiment, c->wire,
                                 inq_notebook_outcome(&inquiry->book, number));
}

static bool shows_the_same(const void *context, uint32_t number)
{
    const conflict *c = context;
    return shown_by(c, number) == c->shown;
}

/* For each value of the wire, the least one that gives the same output. */
static void view_of(const conflict *c, uint8_t *view)
{
    uint8_t response[INQ_SCHEMATIC_MOST_VALUES];
    inq_schematic_respond(&c->inquiry->draft, c->wire, response);
    for (uint32_t value = 0; value < c->inquiry->draft.values[c->wire]; value++)
        for (view[value] = 0; response[view[value]] != response[value];)
            view[value]++;
}

static void plan_route(conflict *c, uint32_t from, uint32_t to)
{
    inq_schematic *draft = &c->inquiry->draft;
    uint8_t *goal = c->inquiry->experiment;
    uint8_t view[INQ_SCHEMATIC_MOST_VALUES], changed[INQ_SCHEMATIC_MOST_VALUES];
    c->shown = shown_by(c, from);
    view_of(c, view);
    inq_route_from(&c->route, from);
    inq_notebook_read(&c->inquiry->book, to, goal);

    memset(c->beside, 0, draft->size * sizeof *c->beside);
    for (size_t i = 0; i < draft->free.size; i++) {
        const inq_wiring *inputs = &draft->gates[draft->free.at[i]].inputs;
        for (uint32_t p = 0; p < inputs->size; p++)
            c->beside[inputs->wires[p]] = true;
    }
    for (uint32_t wire = 0; wire < draft->size; wire++) {
        if (!c->candidates[wire] || c->route.start[wire] == goal[wire])
            continue;
        draft->state[wire] = goal[wire];
        if (c->beside[wire])
            view_of(c, changed);
        if (c->beside[wire] && memcmp(view, changed, draft->values[c->wire]) != 0)
            draft->state[wire] = c->route.start[wire];
        else
            inq_route_add(&c->route, wire, goal[wire]);
    }
}

/* Walks one experiment towards another. If it comes to show something else, the two experiments on
 * either side of that step become the whole conflict, and *split is set. */
static inq_status approach(conflict *c, uint32_t *from, uint32_t to, bool *split)
{
    plan_route(c, *from, to);
    INQ_TRY(inq_route_try(&c->route, c->route.length, from));
    *split = !shows_the_same(c, *from);
    if (!*split)
        return INQ_OK;
    uint32_t steps = 0;
    INQ_TRY(inq_route_bisect(&c->route, shows_the_same, c, &steps));
    c->size = 2;
    INQ_TRY(inq_route_try(&c->route, steps, &c->experiments[0]));
    return inq_route_try(&c->route, steps + 1, &c->experiments[1]);
}

static inq_status close_in(conflict *c)
{
    bool split = false;
    for (uint32_t i = 1; i < c->size && !split; i++)
        INQ_TRY(approach(c, &c->experiments[i], c->experiments[0], &split));
    for (uint32_t i = 1; i < c->size && !split; i++)
        INQ_TRY(approach(c, &c->experiments[0], c->experiments[i], &split));
    return INQ_OK;
}

/* Proposes the fact that one of the experiments excludes the value, if the draft says so. They free
 * the same wires as facts do, so the wire's true inputs are fixed in them too. */
static inq_status propose(conflict *c, uint8_t value, inq_fact *fact)
{
    inq_notebook *book = &c->inquiry->book;
    uint8_t *experiment = c->inquiry->experiment;
    *fact = (inq_fact){INQ_NONE, .excluded = value};
    for (uint32_t i = 0; i < c->size; i++) {
        if (!inq_notebook_knows(book, c->experiments[i]) ||
            inq_values_has(shown_by(c, c->experiments[i]), value))
            continue;
        fact->experiment = c->experiments[i];
        inq_notebook_read(book, fact->experiment, experiment);
        experiment[c->wire] = value;
        return inq_notebook_add(book, experiment, &fact->witness);
    }
    return INQ_OK;
}

/* Asks for the witnesses, and tells whether the experiments do exclude every value. */
static inq_status confirm(conflict *c, bool *confirmed)
{
    inq_notebook *book = &c->inquiry->book;
    const uint32_t values = c->inquiry->draft.values[c->wire];
    inq_fact facts[INQ_SCHEMATIC_MOST_VALUES];
    uint32_t witnesses[INQ_SCHEMATIC_MOST_VALUES];
    *confirmed = false;
    for (uint32_t value = 0; value < values; value++) {
        INQ_TRY(propose(c, (uint8_t)value, &facts[value]));
        if (facts[value].experiment == INQ_NONE)
            return INQ_OK;
        witnesses[value] = facts[value].witness;
    }
    INQ_TRY(inq_notebook_ask(book, witnesses, values));
    *confirmed = true;
    for (const inq_fact *fact = facts; fact < facts + values; fact++) {
        const uint8_t outcome = inq_notebook_outcome(book, fact->witness);
        if (outcome < INQ_UNTOLD && outcome != inq_notebook_outcome(book, fact->experiment))
            INQ_TRY(INQ_PUSH(c->inquiry->dossiers[c->wire].facts, *fact));
        else
            *confirmed = false;
        if (outcome == inq_notebook_outcome(book, fact->experiment) &&
            !book->notes.at[fact->witness].pursued)
            c->surprise = fact->witness;
    }
    return INQ_OK;
}

/* The only candidate in which the experiments differ, or INQ_NONE. */
static uint32_t sole_difference(conflict *c)
{
    inq_inquiry *inquiry = c->inquiry;
    uint32_t found = INQ_NONE;
    inq_route_from(&c->route, c->experiments[0]);
    for (uint32_t i = 1; i < c->size; i++) {
        inq_notebook_read(&inquiry->book, c->experiments[i], inquiry->experiment);
        for (uint32_t wire = 0; wire < inquiry->draft.size; wire++) {
            if (!c->candidates[wire] || c->route.start[wire] == inquiry->experiment[wire])
                continue;
            if (found != INQ_NONE && found != wire)
                return INQ_NONE;
            found = wire;
        }
    }
    return found;
}

/* Collects experiments that exclude every value from a row, the latest first. */
static void gather(conflict *c, uint32_t row_of)
{
    const inq_dossier *dossier = &c->inquiry->dossiers[c->wire];
    inq_values excluded = 0;
    c->size = 0;
    for (size_t i = dossier->facts.size; i-- > 0;) {
        const inq_fact *fact = &dossier->facts.at[i];
        if (inq_values_has(excluded, fact->excluded) ||
            !inq_inquiry_same_row(c->inquiry, &c->inputs, fact->experiment, row_of))
            continue;
        excluded |= inq_values_only(fact->excluded);
        uint32_t place = 0;
        while (place < c->size && c->experiments[place] != fact->experiment)
            place++;
        c->experiments[place] = fact->experiment;
        c->size += place == c->size;
    }
}

/* Tries to prove an input from the conflict in one row; INQ_NONE if it cannot. */
static inq_status isolate(conflict *c, uint32_t row_of, uint32_t *input)
{
    inq_inquiry *inquiry = c->inquiry;
    gather(c, row_of);

    /* A single wrong answer would otherwise be explained by one false input after another. */
    INQ_TRY(inq_notebook_repeat(&inquiry->book, c->experiments, c->size, inquiry->evidence));
    *input = sole_difference(c);
    if (*input != INQ_NONE)
        return INQ_OK;
    INQ_TRY(close_in(c));
    bool confirmed;
    INQ_TRY(confirm(c, &confirmed));
    *input = confirmed ? sole_difference(c) : INQ_NONE;
    return INQ_OK;
}

inq_status inq_inquiry_mend(inq_inquiry *inquiry, uint32_t wire, inq_fact fact, uint32_t *surprise)
{
    inq_status status;
    conflict c = {inquiry, wire, inquiry->draft.gates[wire].inputs, .surprise = INQ_NONE};
    inq_dossier *dossier = &inquiry->dossiers[wire];
    const size_t settled = dossier->facts.size;
    *surprise = INQ_NONE;
    INQ_TRY(INQ_PUSH(dossier->facts, fact));
    uint32_t row_of = inq_inquiry_conflict(inquiry, wire, &c.inputs);
    if (row_of == INQ_NONE) {
        inq_inquiry_obey(inquiry, wire);
        return INQ_OK;
    }
    INQ_CHECK(inq_route_init(&c.route, inquiry));
    INQ_CHECK(INQ_NEW(c.candidates, inquiry->draft.size));
    INQ_CHECK(INQ_NEW(c.beside, inquiry->draft.size));
    inq_inquiry_candidates(inquiry, wire, c.candidates);
    for (uint32_t input; row_of != INQ_NONE;) {
        INQ_CHECK(isolate(&c, row_of, &input));
        if (input == INQ_NONE)
            break;
        INQ_CHECK(inq_inquiry_add_input(inquiry, wire, &c.inputs, input, true));
        row_of = inq_inquiry_conflict(inquiry, wire, &c.inputs);
    }
    if (c.surprise == INQ_NONE) {
        status = inq_inquiry_rewire(inquiry, wire, &c.inputs);
    } else {
        /* Only once, so as not to go in circles. */
        inquiry->book.notes.at[c.surprise].pursued = true;
        dossier->facts.size = settled;
        *surprise = c.surprise;
    }
done:
    inq_route_clear(&c.route);
    inq_free(c.candidates);
    inq_free(c.beside);
    return status;
}
