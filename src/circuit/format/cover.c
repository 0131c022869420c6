/* Two-level minimisation on diagrams, for each value of the gate: take a setting that is not yet
 * covered, widen it while the value holds, and at the end drop the cubes that others cover. The
 * value that costs most is left to the default. */
#include "circuit/format/cover.h"

#include "base/bits.h"

typedef struct {
    inq_cover *cover;
    uint32_t values[INQ_CIRCUIT_MOST_INPUTS]; /* of each input */
    inq_diagrams store;
    inq_level_set *cube;
    inq_indices cube_diagrams; /* each cube of the current value, as a diagram */
    inq_indices visited;       /* for each diagram, the last search that was there */
    uint32_t search;
} cube_minimiser;

inq_level_set inq_cover_set(const inq_cover *cover, uint32_t cell)
{
    inq_level_set set;
    memcpy(&set, inq_table_key(&cover->sets, cell, NULL), sizeof set);
    return set;
}

static bool holds_below(cube_minimiser *f, inq_diagram at)
{
    if (inq_diagram_is_leaf(at) || f->visited.at[at] == f->search)
        return at != 0;
    f->visited.at[at] = f->search;
    const inq_diagram_node *node = inq_diagram_at(&f->store, at);
    for (uint32_t value = 0; value < node->values; value++)
        if (inq_bits_has(f->cube[node->position].has, value) && !holds_below(f, node->child[value]))
            return false;
    return true;
}

/* Whether the diagram is true throughout the cube. */
static bool holds(cube_minimiser *f, inq_diagram diagram)
{
    f->search++;
    return holds_below(f, diagram);
}

/* Makes the cube a path to truth through `uncovered`. */
static void seed_cube(const cube_minimiser *f, inq_diagram uncovered)
{
    memset(f->cube, 0xff, f->cover->fan_in * sizeof *f->cube);
    while (!inq_diagram_is_leaf(uncovered)) {
        const inq_diagram_node *node = inq_diagram_at(&f->store, uncovered);
        uint32_t value = 0;
        while (node->child[value] == 0)
            value++;
        f->cube[node->position] = (inq_level_set){0};
        inq_bits_add(f->cube[node->position].has, value);
        uncovered = node->child[value];
    }
}

/* Widens the cube as far as `wanted` allows, and files it. */
static inq_status expand_cube(cube_minimiser *f, inq_diagram wanted)
{
    inq_diagram diagram = 1, children[INQ_CIRCUIT_MOST_VALUES];
    for (uint32_t p = 0; p < f->cover->fan_in; p++) {
        uint64_t *set = f->cube[p].has;
        bool any = true;
        for (uint32_t value = 0; value < f->values[p]; value++) {
            if (!inq_bits_has(set, value)) {
                inq_bits_add(set, value);
                if (!holds(f, wanted))
                    inq_bits_remove(set, value);
            }
            any &= inq_bits_has(set, value);
            children[value] = inq_bits_has(set, value) ? diagram : 0;
        }
        uint32_t cell = INQ_COVER_ANY;
        if (!any)
            INQ_TRY(inq_table_add(&f->cover->sets, set, sizeof *f->cube, &cell));
        INQ_TRY(INQ_PUSH(f->cover->cells, cell));
        INQ_TRY(inq_diagram_branch(&f->store, p, children, f->values[p], &diagram));
    }
    return INQ_PUSH(f->cube_diagrams, diagram);
}

/* Goes through the newest cubes, and keeps those that the kept and the later ones do not cover. */
static inq_status drop_redundant(cube_minimiser *f)
{
    inq_cover *cover = f->cover;
    const size_t size = f->cube_diagrams.size, first = inq_cover_size(cover) - size;
    INQ_AUTO inq_diagram *later = NULL;
    INQ_TRY(INQ_NEW(later, size + 1));
    for (size_t i = size; i-- > 0;)
        INQ_TRY(inq_diagram_apply(&f->store, INQ_OP_OR, f->cube_diagrams.at[i], later[i + 1],
                                  &later[i]));
    inq_diagram kept = 0;
    size_t end = first;
    for (size_t i = 0; i < size; i++) {
        inq_diagram own;
        INQ_TRY(inq_diagram_apply(&f->store, INQ_OP_WITHOUT, f->cube_diagrams.at[i], later[i + 1],
                                  &own));
        INQ_TRY(inq_diagram_apply(&f->store, INQ_OP_WITHOUT, own, kept, &own));
        if (own == 0)
            continue;
        INQ_TRY(inq_diagram_apply(&f->store, INQ_OP_OR, kept, f->cube_diagrams.at[i], &kept));
        memmove(inq_cover_cube(cover, end++), inq_cover_cube(cover, first + i),
                (cover->fan_in + 1) * sizeof *cover->cells.at);
    }
    cover->cells.size = end * (cover->fan_in + 1);
    return INQ_OK;
}

static inq_status cover_value(cube_minimiser *f, const inq_circuit *circuit, uint32_t wire,
                              uint32_t value, size_t most_cells)
{
    inq_diagram wanted;
    inq_diagrams_clear(&f->store);
    INQ_TRY(inq_diagram_import(&f->store, &circuit->diagrams, circuit->gates[wire].function, NULL,
                               &wanted));
    INQ_TRY(inq_diagram_apply(&f->store, INQ_OP_EQUAL, wanted, value, &wanted));
    INQ_TRY(INQ_RESIZE(f->visited, INQ_DIAGRAM_LEAVES + f->store.nodes.bytes.size / sizeof wanted));
    f->cube_diagrams.size = 0;
    for (inq_diagram uncovered = wanted; uncovered != 0;) {
        if (f->cube_diagrams.size * f->cover->fan_in > most_cells)
            return INQ_TOO_LARGE;
        seed_cube(f, uncovered);
        INQ_TRY(expand_cube(f, wanted));
        INQ_TRY(INQ_PUSH(f->cover->cells, value));
        INQ_TRY(inq_diagram_apply(&f->store, INQ_OP_WITHOUT, uncovered, INQ_LAST(f->cube_diagrams),
                                  &uncovered));
    }
    return drop_redundant(f);
}

/* One more than the conditions that the cubes from `first` on set, or 0 if there are no cubes. */
static size_t cost_from(const inq_cover *cover, size_t first)
{
    size_t cost = first < inq_cover_size(cover);
    for (size_t cube = first; cube < inq_cover_size(cover); cube++)
        for (uint32_t p = 0; p < cover->fan_in; p++)
            cost += inq_cover_cube(cover, cube)[p] != INQ_COVER_ANY;
    return cost;
}

static void minimiser_clear(cube_minimiser *f)
{
    inq_diagrams_clear(&f->store);
    INQ_FREE(f->cube, f->cube_diagrams.at, f->visited.at);
}

inq_status inq_cover_find(inq_cover *cover, const inq_circuit *circuit, uint32_t wire,
                          size_t most_cells)
{
    INQ_AUTO_CLEAR(minimiser_clear) cube_minimiser f = {.cover = cover};
    cover->fan_in = circuit->gates[wire].fan_in;
    for (uint32_t p = 0; p < cover->fan_in; p++)
        f.values[p] = circuit->values[inq_gate_inputs(circuit, wire)[p]];
    INQ_TRY(INQ_NEW(f.cube, cover->fan_in));
    size_t highest_cost = 0;
    for (uint32_t value = circuit->values[wire]; value-- > 0;) {
        const size_t first = inq_cover_size(cover);
        const inq_status status = cover_value(&f, circuit, wire, value, most_cells);
        if (status == INQ_TOO_LARGE && highest_cost == SIZE_MAX)
            return INQ_FAIL(INQ_TOO_LARGE, "the gate of '%s' is too intricate to write",
                            inq_names_at(circuit->names, wire));
        if (status == INQ_TOO_LARGE)
            cover->cells.size = first * (cover->fan_in + 1);
        else
            INQ_TRY(status);
        const size_t cost = status == INQ_OK ? cost_from(cover, first) : SIZE_MAX;
        if (cost >= highest_cost) {
            highest_cost = cost;
            cover->fallback = value;
        }
    }
    size_t end = 0;
    for (size_t cube = 0; cube < inq_cover_size(cover); cube++)
        if (inq_cover_cube(cover, cube)[cover->fan_in] != cover->fallback)
            memmove(inq_cover_cube(cover, end++), inq_cover_cube(cover, cube),
                    (cover->fan_in + 1) * sizeof *cover->cells.at);
    cover->cells.size = end * (cover->fan_in + 1);
    return INQ_OK;
}

void inq_cover_clear(inq_cover *cover)
{
    inq_free(cover->cells.at);
    inq_table_clear(&cover->sets);
}
