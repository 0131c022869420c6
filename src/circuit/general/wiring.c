/* Choosing inputs that explain the facts, without asking anything.
 *
 * Where no input can be proven, the wire that best resolves the conflicts is presumed to be one. A
 * presumption may later stand in the way of a true edge, by closing a cycle. So wires are placed in
 * order, each once its inputs are, and when none can be, some gate must explain its facts by placed
 * wires alone. Placing a wire never hinders another, and the first unplaced wire of the true
 * circuit can always do so. If no gate can, there is no such circuit. */
#include "circuit/general/inquiry.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_NAMED = 8, /* wires in a message */
};

void inq_inquiry_candidates(inq_inquiry *inquiry, uint32_t wire, bool *marks)
{
    const inq_dossier *dossier = &inquiry->dossiers[wire];
    const uint32_t size = inquiry->draft.size;
    const uint8_t *experiment = inquiry->experiment;
    inq_schematic_descendants(&inquiry->draft, wire, true, marks);
    for (uint32_t other = 0; other < size; other++)
        marks[other] = !marks[other];
    marks[inquiry->draft.observed] = false;
    for (size_t i = 0; i < dossier->facts.size; i++) {
        inq_notebook_read(&inquiry->book, dossier->facts.at[i].experiment, inquiry->experiment);
        for (uint32_t other = 0; other < size; other++)
            marks[other] &= experiment[other] != INQ_FREE;
    }
}

bool inq_inquiry_same_row(const inq_inquiry *inquiry, const inq_wiring *inputs, uint32_t first,
                          uint32_t second)
{
    for (uint32_t i = 0; i < inputs->size; i++)
        if (inq_notebook_at(&inquiry->book, first, inputs->wires[i]) !=
            inq_notebook_at(&inquiry->book, second, inputs->wires[i]))
            return false;
    return true;
}

inq_values inq_inquiry_excluded(const inq_inquiry *inquiry, uint32_t wire, const inq_wiring *inputs,
                                uint32_t experiment)
{
    const inq_dossier *dossier = &inquiry->dossiers[wire];
    inq_values excluded = 0;
    for (size_t i = 0; i < dossier->facts.size; i++)
        if (inq_inquiry_same_row(inquiry, inputs, dossier->facts.at[i].experiment, experiment))
            excluded |= inq_values_only(dossier->facts.at[i].excluded);
    return excluded;
}

uint32_t inq_inquiry_conflict(const inq_inquiry *inquiry, uint32_t wire, const inq_wiring *inputs)
{
    const inq_dossier *dossier = &inquiry->dossiers[wire];
    const inq_values all = inq_values_below(inquiry->draft.values[wire]);
    for (size_t i = dossier->facts.size; i-- > 0;)
        if (inq_inquiry_excluded(inquiry, wire, inputs, dossier->facts.at[i].experiment) == all)
            return dossier->facts.at[i].experiment;
    return INQ_NONE;
}

void inq_inquiry_obey(inq_inquiry *inquiry, uint32_t wire)
{
    const inq_dossier *dossier = &inquiry->dossiers[wire];
    inq_schematic_gate *gate = &inquiry->draft.gates[wire];
    for (size_t i = 0; i < dossier->facts.size; i++) {
        const inq_fact *fact = &dossier->facts.at[i];
        inq_notebook_read(&inquiry->book, fact->experiment, inquiry->experiment);
        uint8_t *value =
            &gate->table[inq_schematic_row(&inquiry->draft, wire, inquiry->experiment)];
        if (*value == fact->excluded)
            *value = inq_values_first(
                ~inq_inquiry_excluded(inquiry, wire, &gate->inputs, fact->experiment));
    }
    inq_inquiry_revised(inquiry, wire);
}

/* A witness that injects the observed wire was never asked, and shows nothing. */
static inq_status cite_facts(inq_inquiry *inquiry, uint32_t wire)
{
    const inq_dossier *dossier = &inquiry->dossiers[wire];
    for (size_t i = 0; i < dossier->facts.size; i++) {
        const inq_fact *fact = &dossier->facts.at[i];
        size_t first = 0;
        while (dossier->facts.at[first].experiment != fact->experiment)
            first++;
        if (first == i)
            INQ_TRY(inq_notebook_cite(&inquiry->book, fact->experiment, inquiry->evidence));
        if (wire != inquiry->draft.observed)
            INQ_TRY(inq_notebook_cite(&inquiry->book, fact->witness, inquiry->evidence));
    }
    return INQ_OK;
}

static inq_status report_broken_promise(inq_inquiry *inquiry, uint32_t wire, const uint32_t *inputs,
                                        uint32_t size)
{
    INQ_TRY(cite_facts(inquiry, wire));
    inq_text list = {0};
    inq_text_add_names(&list, inquiry->wires->names, inputs, size, MOST_NAMED);
    inq_message_set("the fan-in was promised to be at most %" PRIu32 ", but '%s' reads %s",
                    inquiry->fan_in, inq_names_at(inquiry->wires->names, wire),
                    inq_text_string(&list));
    inq_free(list.at);
    return INQ_CONTRADICTION;
}

inq_status inq_inquiry_add_input(inq_inquiry *inquiry, uint32_t wire, inq_wiring *inputs,
                                 uint32_t input, bool proven)
{
    uint32_t sure[INQ_SCHEMATIC_MOST_INPUTS + 1] = {input}, sure_size = proven;
    uint64_t rows = inquiry->draft.values[input];
    for (uint32_t i = 0; i < inputs->size; i++) {
        rows *= inquiry->draft.values[inputs->wires[i]];
        if (inputs->proven[i])
            sure[sure_size++] = inputs->wires[i];
    }
    if (inquiry->fan_in && sure_size > inquiry->fan_in)
        return report_broken_promise(inquiry, wire, sure, sure_size);
    if (rows > INQ_SCHEMATIC_MOST_ROWS)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "'%s' seems to read %" PRIu32 " wires or more, which makes a table of over "
                        "%d rows; if wires lie between them and it, name those too",
                        inq_names_at(inquiry->wires->names, wire), inputs->size + 1,
                        INQ_SCHEMATIC_MOST_ROWS);
    inputs->wires[inputs->size] = input;
    inputs->proven[inputs->size++] = proven;
    return INQ_OK;
}

static void remove_input(inq_wiring *inputs, uint32_t position)
{
    inputs->size--;
    for (uint32_t i = position; i < inputs->size; i++) {
        inputs->wires[i] = inputs->wires[i + 1];
        inputs->proven[i] = inputs->proven[i + 1];
    }
}

static bool reads(const inq_wiring *inputs, uint32_t input)
{
    for (uint32_t i = 0; i < inputs->size; i++)
        if (inputs->wires[i] == input)
            return true;
    return false;
}

/* What one more input would do for a gate's facts: how many would still be in conflict, or INQ_NONE
 * if it would not even split the row of `row_of`. `rows` names each fact's row by one experiment.
 */
static uint32_t conflicts_left(const inq_inquiry *inquiry, uint32_t wire, const uint32_t *rows,
                               uint32_t row_of, uint32_t input)
{
    const inq_notebook *book = &inquiry->book;
    const inq_fact *facts = inquiry->dossiers[wire].facts.at;
    const size_t size = inquiry->dossiers[wire].facts.size;
    bool splits = false;
    for (size_t i = 0; i < size && !splits; i++)
        splits = rows[i] == row_of && inq_notebook_at(book, facts[i].experiment, input) !=
                                          inq_notebook_at(book, row_of, input);
    if (!splits)
        return INQ_NONE;

    uint32_t count = 0;
    for (size_t i = 0; i < size; i++) {
        const uint8_t value = inq_notebook_at(book, facts[i].experiment, input);
        inq_values excluded = 0;
        for (size_t j = 0; j < size; j++)
            if (rows[j] == rows[i] && inq_notebook_at(book, facts[j].experiment, input) == value)
                excluded |= inq_values_only(facts[j].excluded);
        count += excluded == inq_values_below(inquiry->draft.values[wire]);
    }
    return count;
}

/* Of the placed candidates that split the row of the latest conflict, the one that leaves fewest
 * conflicts; of equals, one that the gate reads now. INQ_NONE if there is none. */
static inq_status best_splitter(inq_inquiry *inquiry, uint32_t wire, const inq_wiring *inputs,
                                uint32_t row_of, uint32_t *best)
{
    inq_status status;
    const inq_dossier *dossier = &inquiry->dossiers[wire];
    const inq_fact *facts = dossier->facts.at;
    bool *candidates = NULL;
    uint32_t *rows = NULL, least = INQ_NONE;
    *best = INQ_NONE;
    INQ_CHECK(INQ_NEW(candidates, inquiry->draft.size));
    INQ_CHECK(INQ_NEW(rows, dossier->facts.size));
    inq_inquiry_candidates(inquiry, wire, candidates);
    for (size_t i = 0; i < dossier->facts.size; i++) {
        size_t last = dossier->facts.size - 1;
        while (!inq_inquiry_same_row(inquiry, inputs, facts[last].experiment, facts[i].experiment))
            last--;
        rows[i] = facts[last].experiment;
    }
    for (uint32_t other = 0; other < inquiry->draft.size; other++) {
        if (!candidates[other] || !inq_schematic_is_placed(&inquiry->draft, other))
            continue;
        const uint32_t left = conflicts_left(inquiry, wire, rows, row_of, other);
        if (left < least || (left == least && left != INQ_NONE &&
                             reads(&inquiry->draft.gates[wire].inputs, other))) {
            least = left;
            *best = other;
        }
    }
done:
    inq_free(candidates);
    inq_free(rows);
    return status;
}

/* Rewires one gate to explain its facts by placed wires alone, if that can be done. Presumed inputs
 * are chosen afresh, or each bad guess would be patched up by another. */
static inq_status place(inq_inquiry *inquiry, uint32_t wire, inq_wiring inputs, bool *placed)
{
    *placed = false;
    for (uint32_t i = inputs.size; i-- > 0;) {
        if (!inputs.proven[i])
            remove_input(&inputs, i);
        else if (!inq_schematic_is_placed(&inquiry->draft, inputs.wires[i]))
            return INQ_OK;
    }
    for (uint32_t row_of, input;
         (row_of = inq_inquiry_conflict(inquiry, wire, &inputs)) != INQ_NONE;) {
        INQ_TRY(best_splitter(inquiry, wire, &inputs, row_of, &input));
        if (input == INQ_NONE)
            return INQ_OK;
        INQ_TRY(inq_inquiry_add_input(inquiry, wire, &inputs, input, false));
    }
    for (uint32_t i = inputs.size; i-- > 0;) {
        inq_wiring fewer = inputs;
        remove_input(&fewer, i);
        if (!inputs.proven[i] && inq_inquiry_conflict(inquiry, wire, &fewer) == INQ_NONE)
            inputs = fewer;
    }
    INQ_TRY(inq_schematic_rewire(&inquiry->draft, wire, &inputs));
    inq_inquiry_obey(inquiry, wire);
    *placed = true;
    return INQ_OK;
}

static inq_status report_no_order(inq_inquiry *inquiry, uint32_t wire)
{
    INQ_TRY(cite_facts(inquiry, wire));
    return INQ_FAIL(INQ_CONTRADICTION,
                    "no gate for '%s' explains the answers without a cycle: the black box has "
                    "feedback or noise, or a wire has more values than was said",
                    inq_names_at(inquiry->wires->names, wire));
}

inq_status inq_inquiry_rewire(inq_inquiry *inquiry, uint32_t wire, const inq_wiring *inputs)
{
    inq_schematic *draft = &inquiry->draft;
    for (;;) {
        bool placed;
        INQ_TRY(inq_schematic_sort(draft, wire));
        INQ_TRY(place(inquiry, wire, *inputs, &placed));
        if (placed)
            return inq_schematic_sort(draft, INQ_NONE);
        for (uint32_t other = 0; other < draft->size && !placed; other++)
            if (other != wire && !inq_schematic_is_placed(draft, other))
                INQ_TRY(place(inquiry, other, draft->gates[other].inputs, &placed));
        if (!placed)
            return report_no_order(inquiry, wire);
    }
}
