/* With shortcuts, paths may prove too few inputs: two rows of a gate can be visible while every row
 * between them is hidden. As in CircuitBuilder (Angluin, Aspnes, Chen and Wu 2006), wires get their
 * gates from the bottom up, so that no cycle can arise, and any gate will do that fits all
 * observations. The one that presumes least is taken. */
#include "circuit/paths/paths.h"

#include "oracle/oracle.h"

typedef struct {
    inq_paths *paths;
    const inq_circuit *circuit;
    uint32_t path_count;
    const bool *proven;
    bool *built;
    uint32_t *experiment;
    inq_indices fixed;

    /* The gate being tried. */
    uint32_t wire;
    inq_indices inputs, spare;    /* `spare` are the built wires that it might presume */
    INQ_ARRAY(uint64_t) excluded; /* the values that each row cannot have */

    uint32_t failed_wire, *failure; /* the last gate to fail, and the experiment at which it did */
} gate_builder;

/* The gate's row in the experiment, or SIZE_MAX if an input is free. */
static size_t current_row(const gate_builder *b)
{
    size_t row = 0;
    for (size_t i = b->inputs.size; i-- > 0;) {
        const uint32_t input = b->inputs.at[i];
        if (b->experiment[input] == INQ_NONE)
            return SIZE_MAX;
        row = row * b->circuit->values[input] + b->experiment[input];
    }
    return row;
}

static inq_status fit_path(gate_builder *b, uint32_t path, bool *fits)
{
    INQ_TRY(inq_paths_load(b->paths, path, b->experiment, &b->fixed));
    inq_variation variation =
        inq_variation_of(b->experiment, b->circuit->values, &b->fixed, b->paths->options->fan_in);
    do {
        const size_t row = current_row(b);
        if (row == SIZE_MAX)
            break;
        uint64_t possible;
        const inq_status status = inq_paths_observe(b->paths, b->experiment, b->wire, &possible);
        if (status == INQ_BUDGET_SPENT)
            break;
        INQ_TRY(status);
        if (~possible & ~b->excluded.at[row]) {
            INQ_TRY(inq_paths_rely_on(b->paths, b->experiment));
            INQ_TRY(inq_paths_rely_on_values(b->paths, b->experiment, b->wire));
        }
        *fits = (b->excluded.at[row] |= ~possible) != UINT64_MAX;
    } while (*fits && inq_variation_next(&variation));
    if (!*fits) {
        b->failed_wire = b->wire;
        memcpy(b->failure, b->experiment, b->circuit->size * sizeof *b->failure);
    }
    return INQ_OK;
}

static inq_status fit(gate_builder *b, bool *fits)
{
    size_t rows = 1;
    for (size_t i = 0; i < b->inputs.size; i++)
        rows *= b->circuit->values[b->inputs.at[i]];
    b->excluded.size = 0;
    INQ_TRY(INQ_RESIZE(b->excluded, rows));
    *fits = true;
    for (uint32_t path = 0; *fits && path < b->path_count; path++)
        if (inq_path_wire(b->paths, path) == b->wire)
            INQ_TRY(fit_path(b, path, fits));
    return inq_plan_report(b->paths->injector->queries->plan, -1);
}

static inq_status install(const gate_builder *b, size_t proven)
{
    bool presumed[INQ_PATHS_WIDEST];
    for (size_t i = 0; i < b->inputs.size; i++)
        presumed[i] = i >= proven;
    INQ_AUTO uint8_t *table = NULL;
    INQ_TRY(INQ_NEW(table, b->excluded.size));
    for (size_t row = 0; row < b->excluded.size; row++)
        table[row] = (uint8_t)__builtin_ctzll(~b->excluded.at[row]);
    return inq_circuit_set_table(b->paths->circuit, b->wire, b->inputs.at, presumed,
                                 (uint32_t)b->inputs.size, table);
}

/* Builds the wire, if it can be done with exactly `presumed` inputs besides the proven ones. */
static inq_status try_wire(gate_builder *b, uint32_t wire, uint32_t presumed)
{
    b->inputs.size = b->spare.size = 0;
    for (uint32_t other = 0; other < b->circuit->size; other++) {
        const bool proven = b->proven[(size_t)wire * b->circuit->size + other];
        if (proven && !b->built[other])
            return INQ_OK;
        if (proven)
            INQ_TRY(INQ_PUSH(b->inputs, other));
        else if (b->built[other] && other != b->circuit->observed)
            INQ_TRY(INQ_PUSH(b->spare, other));
    }
    const size_t proven = b->inputs.size;
    if (proven + presumed > b->paths->options->fan_in)
        return INQ_OK;
    b->wire = wire;
    inq_choice choice = {b->spare.size, presumed};
    do {
        if (choice.size < presumed)
            continue;
        b->inputs.size = proven;
        for (uint32_t i = 0; i < presumed; i++)
            INQ_TRY(INQ_PUSH(b->inputs, b->spare.at[choice.at[i]]));
        INQ_TRY(fit(b, &b->built[wire]));
    } while (!b->built[wire] && inq_choice_next(&choice));
    return b->built[wire] ? install(b, proven) : INQ_OK;
}

static inq_status build_one(gate_builder *b)
{
    b->failed_wire = INQ_NONE;
    for (uint32_t presumed = 0; presumed <= b->paths->options->fan_in; presumed++) {
        for (uint32_t wire = 0; wire < b->circuit->size; wire++) {
            if (b->built[wire])
                continue;
            INQ_TRY(try_wire(b, wire, presumed));
            if (b->built[wire])
                return INQ_OK;
        }
    }
    if (b->failed_wire == INQ_NONE)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the inputs that were found are too many, or form a cycle");
    INQ_TRY(inq_injector_cite(b->paths->injector, b->failure, b->paths->injector->evidence));
    return INQ_FAIL(INQ_CONTRADICTION, "no gate for '%s' fits all the answers",
                    inq_names_at(b->paths->circuit->names, b->failed_wire));
}

static void builder_clear(gate_builder *b)
{
    INQ_FREE(b->built, b->experiment, b->failure, b->fixed.at, b->inputs.at, b->spare.at,
             b->excluded.at);
}

inq_status inq_paths_choose_gates(inq_paths *paths, uint32_t count, const bool *proven)
{
    INQ_AUTO_CLEAR(builder_clear)
    gate_builder b = {
        .paths = paths, .circuit = paths->circuit, .path_count = count, .proven = proven};
    paths->circuit->edges.size = paths->circuit->presumed.size = 0;
    INQ_TRY(INQ_NEW(b.built, b.circuit->size));
    INQ_TRY(INQ_NEW(b.experiment, b.circuit->size));
    INQ_TRY(INQ_NEW(b.failure, b.circuit->size));
    for (uint32_t built = 0; built < b.circuit->size; built++)
        INQ_TRY(build_one(&b));
    return INQ_OK;
}
