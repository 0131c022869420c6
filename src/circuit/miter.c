#include "circuit/miter.h"

/* Counts each wire's readers or, once `readers` is there, files them. */
static inq_status visit_edges(inq_miter *miter, const inq_circuit *circuit)
{
    INQ_AUTO bool *connected = NULL;
    INQ_TRY(inq_circuit_connected(circuit, &connected));
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        for (uint32_t p = 0; connected[wire] && p < circuit->gates[wire].fan_in; p++) {
            size_t *start = &miter->readers_start[inq_gate_inputs(circuit, wire)[p]];
            if (miter->readers)
                miter->readers[--*start] = wire;
            else
                ++*start;
        }
    }
    return INQ_OK;
}

inq_status inq_miter_open(inq_miter *miter, const inq_circuit *first, const inq_circuit *second)
{
    *miter = (inq_miter){.sides = {first, second}};
    INQ_TRY(INQ_NEW(miter->wires, first->size));
    INQ_TRY(INQ_NEW(miter->readers_start, (size_t)first->size + 1));
    INQ_TRY(visit_edges(miter, first));
    INQ_TRY(visit_edges(miter, second));
    for (uint32_t wire = 0; wire < first->size; wire++)
        miter->readers_start[wire + 1] += miter->readers_start[wire];
    INQ_TRY(INQ_NEW(miter->readers, miter->readers_start[first->size]));
    INQ_TRY(visit_edges(miter, first));
    return visit_edges(miter, second);
}

void inq_miter_close(inq_miter *miter)
{
    inq_solver_clear(&miter->solver);
    INQ_FREE(miter->readers_start, miter->readers, miter->wires, miter->encoded.at);
}

static uint32_t values_of(const inq_miter *miter, uint32_t wire)
{
    return miter->sides[0]->values[wire];
}

/* A wire of two values is one variable; any other has a variable for each value. */
static int has_value(const inq_miter *miter, size_t side, uint32_t wire, uint32_t value)
{
    const int first = miter->wires[wire].values[side];
    return values_of(miter, wire) > 2 ? first + (int)value : value ? first : -first;
}

static int new_value(inq_miter *miter, uint32_t wire)
{
    const int first = inq_solver_variable(&miter->solver), values = (int)values_of(miter, wire);
    if (values == 2)
        return first;
    for (int i = 1; i < values; i++) {
        const int variable = inq_solver_variable(&miter->solver);
        for (int earlier = first; earlier < variable; earlier++)
            inq_solver_clause(&miter->solver, -earlier, -variable, 0);
    }
    for (int i = 0; i < values; i++)
        inq_solver_add(&miter->solver, first + i);
    inq_solver_add(&miter->solver, 0);
    return first;
}

/* Gives a wire its variables, if it has none yet. */
static inq_status encode(inq_miter *miter, uint32_t wire, bool may_differ)
{
    inq_miter_wire *w = &miter->wires[wire];
    if (w->values[0])
        return INQ_OK;
    INQ_TRY(INQ_PUSH(miter->encoded, wire));
    w->values[0] = w->values[1] = new_value(miter, wire);
    if (!may_differ)
        return INQ_OK;
    w->values[1] = new_value(miter, wire);
    w->differs = inq_solver_variable(&miter->solver);
    for (uint32_t value = 0; value < values_of(miter, wire); value++) {
        const int first = has_value(miter, 0, wire, value),
                  second = has_value(miter, 1, wire, value);
        inq_solver_clause(&miter->solver, w->differs, -first, second);
        inq_solver_clause(&miter->solver, -w->differs, -first, -second);
    }
    return INQ_OK;
}

/* Where the wire differs it follows its gate. Each node has a variable, "the gate gets here". */
static inq_status bind_gate(inq_miter *miter, size_t side, uint32_t wire)
{
    const inq_circuit *circuit = miter->sides[side];
    INQ_AUTO_CLEAR(inq_table_clear) inq_table list = {0};
    INQ_AUTO int *reached = NULL;
    INQ_TRY(inq_diagram_list(&circuit->diagrams, circuit->gates[wire].function, &list));
    const uint32_t size = inq_table_size(&list);
    INQ_TRY(INQ_NEW(reached, size));
    for (uint32_t i = 0; i < size; i++) {
        const inq_diagram diagram = inq_diagram_listed(&list, i);
        if (inq_diagram_is_leaf(diagram)) {
            reached[i] = has_value(miter, side, wire, diagram);
            continue;
        }
        const inq_diagram_node *node = inq_diagram_at(&circuit->diagrams, diagram);
        const uint32_t input = inq_gate_inputs(circuit, wire)[node->position];
        INQ_TRY(encode(miter, input, false));
        reached[i] =
            i + 1 < size ? inq_solver_variable(&miter->solver) : miter->wires[wire].differs;
        for (uint32_t value = 0; value < node->values; value++)
            inq_solver_clause(&miter->solver, -reached[i], -has_value(miter, side, input, value),
                              reached[inq_diagram_number(&list, node->child[value])]);
    }
    if (size == 1)
        inq_solver_clause(&miter->solver, -miter->wires[wire].differs, reached[0], 0);
    return INQ_OK;
}

/* If the wire differs, so does one of the others. */
static void require_flow(inq_miter *miter, uint32_t wire, const uint32_t *others, size_t size)
{
    inq_solver_add(&miter->solver, -miter->wires[wire].differs);
    for (size_t i = 0; i < size; i++)
        if (miter->wires[others[i]].differs)
            inq_solver_add(&miter->solver, miter->wires[others[i]].differs);
    inq_solver_add(&miter->solver, 0);
}

static inq_status pose(inq_miter *miter, const uint32_t *sources, size_t size, bool injected,
                       const uint32_t *next_wire)
{
    while (miter->encoded.size > 0)
        miter->wires[miter->encoded.at[--miter->encoded.size]] = (inq_miter_wire){0};
    inq_solver_clear(&miter->solver);

    for (size_t i = 0; i < size; i++)
        INQ_TRY(encode(miter, sources[i], true));
    for (size_t i = 0; i < miter->encoded.size; i++) {
        const uint32_t wire = miter->encoded.at[i];
        for (size_t r = miter->readers_start[wire]; r < miter->readers_start[wire + 1]; r++)
            if (!next_wire || miter->readers[r] == next_wire[wire])
                INQ_TRY(encode(miter, miter->readers[r], true));
    }
    const size_t region = miter->encoded.size;

    const inq_circuit *first = miter->sides[0];
    for (size_t i = 0; i < region; i++) {
        const uint32_t wire = miter->encoded.at[i];
        const size_t *start = &miter->readers_start[wire];
        if (i >= size || !injected) {
            INQ_TRY(bind_gate(miter, 0, wire));
            INQ_TRY(bind_gate(miter, 1, wire));
        }
        if (i >= size)
            require_flow(miter, wire, inq_gate_inputs(first, wire), first->gates[wire].fan_in);
        if (wire != first->observed)
            require_flow(miter, wire, miter->readers + start[0], start[1] - start[0]);
    }
    inq_solver_clause(&miter->solver, miter->wires[first->observed].differs, 0, 0);
    return INQ_OK;
}

inq_status inq_miter_pose(inq_miter *miter, const uint32_t *sources, size_t size)
{
    return pose(miter, sources, size, false, NULL);
}

inq_status inq_miter_pose_injection(inq_miter *miter, uint32_t wire, const uint32_t *next_wire)
{
    return pose(miter, &wire, 1, true, next_wire);
}

void inq_miter_assume(inq_miter *miter, size_t side, uint32_t wire, uint32_t value)
{
    inq_solver_assume(&miter->solver, has_value(miter, side, wire, value));
}

bool inq_miter_differs(const inq_miter *miter, uint32_t wire)
{
    return miter->wires[wire].differs &&
           inq_solver_is_true(&miter->solver, miter->wires[wire].differs);
}

uint32_t inq_miter_value(const inq_miter *miter, size_t side, uint32_t wire)
{
    uint32_t value = values_of(miter, wire) - 1;
    while (value > 0 && !inq_solver_is_true(&miter->solver, has_value(miter, side, wire, value)))
        value--;
    return value;
}
