/* Gates as people would write them. The condition that most cubes share is taken outside brackets,
 * again and again. A cover of a gate's zeros is written as its dual, by De Morgan's laws. */
#include "circuit/format/cover.h"

#include "base/bits.h"

enum {
    BRIEF_CELLS = 512,
    BRIEF_BYTES = 240,
};

typedef struct {
    inq_text *text;
    const inq_circuit *circuit;
    const inq_names *names;
    const uint32_t *inputs;
    inq_cover cover; /* a condition is struck out once it is written */
    bool dual;
    uint32_t *cubes;  /* their numbers, to be shuffled into groups */
    uint32_t *counts; /* for each set; zeros between uses */
} formula_writer;

typedef struct {
    uint32_t position, cell, count;
} cube_condition;

static void add_condition(const formula_writer *w, uint32_t position, uint32_t cell)
{
    const char *name = inq_names_at(w->names, w->inputs[position]);
    const uint32_t values = w->circuit->values[w->inputs[position]];
    const inq_level_set set = inq_cover_set(&w->cover, cell);
    uint32_t members[INQ_CIRCUIT_MOST_VALUES] = {0}, size = 0, missing = 0;
    for (uint32_t value = 0; value < values; value++) {
        if (inq_bits_has(set.has, value) != w->dual)
            members[size++] = value;
        else
            missing = value;
    }
    if (values == 2) {
        inq_text_format(w->text, "%s%s", members[0] ? "" : "!", name);
    } else if (size == 1) {
        inq_text_format(w->text, "%s=%u", name, members[0]);
    } else if (members[0] + size == values) {
        inq_text_format(w->text, "%s>=%u", name, members[0]);
    } else if (members[size - 1] + 1 == size) {
        inq_text_format(w->text, "%s<=%u", name, size - 1);
    } else if (size + 1 == values) {
        inq_text_format(w->text, "%s!=%u", name, missing);
    } else {
        inq_text_format(w->text, "%s in {%u", name, members[0]);
        for (uint32_t i = 1; i < size; i++)
            inq_text_format(w->text, ",%u", members[i]);
        inq_text_add_char(w->text, '}');
    }
}

static uint32_t *cell_at(const formula_writer *w, uint32_t cube, uint32_t position)
{
    return &inq_cover_cube(&w->cover, cube)[position];
}

/* Its count is 0 if the cubes have no conditions left. */
static cube_condition commonest(const formula_writer *w, const uint32_t *cubes, size_t size)
{
    cube_condition best = {0};
    for (uint32_t p = 0; p < w->cover.fan_in; p++) {
        for (size_t i = 0; i < size; i++) {
            const uint32_t cell = *cell_at(w, cubes[i], p);
            if (cell != INQ_COVER_ANY && ++w->counts[cell] > best.count)
                best = (cube_condition){p, cell, w->counts[cell]};
        }
        for (size_t i = 0; i < size; i++)
            if (*cell_at(w, cubes[i], p) != INQ_COVER_ANY)
                w->counts[*cell_at(w, cubes[i], p)] = 0;
    }
    return best;
}

/* Writes the condition, and moves the cubes that have it to the front. */
static void factor_out(const formula_writer *w, uint32_t *cubes, size_t size, cube_condition shared)
{
    add_condition(w, shared.position, shared.cell);
    for (size_t i = 0, front = 0; i < size; i++) {
        const uint32_t cube = cubes[i];
        if (*cell_at(w, cube, shared.position) == shared.cell) {
            *cell_at(w, cube, shared.position) = INQ_COVER_ANY;
            cubes[i] = cubes[front];
            cubes[front++] = cube;
        }
    }
}

/* Alternatives, each a condition and what goes with it. Only an | within an & gets brackets. */
static void add_cubes(const formula_writer *w, uint32_t *cubes, size_t size, bool follows_condition)
{
    const bool several = commonest(w, cubes, size).count < size;
    const bool bracket_all = several && follows_condition && !w->dual;
    inq_text_add(w->text, bracket_all ? "(" : "");
    while (size > 0) {
        const cube_condition shared = commonest(w, cubes, size);
        uint32_t conditions = 0;
        for (uint32_t p = 0, i = 0; p < w->cover.fan_in; p++) {
            while (*cell_at(w, cubes[i], shared.position) != shared.cell)
                i++;
            conditions += *cell_at(w, cubes[i], p) != INQ_COVER_ANY;
        }
        const bool goes_on = conditions > 1, bracket = several && goes_on && w->dual;
        inq_text_add(w->text, bracket ? "(" : "");
        factor_out(w, cubes, size, shared);
        if (goes_on) {
            inq_text_add(w->text, w->dual ? " | " : " & ");
            add_cubes(w, cubes, shared.count, true);
        }
        inq_text_add(w->text, bracket ? ")" : "");
        cubes += shared.count;
        size -= shared.count;
        if (size > 0)
            inq_text_add(w->text, w->dual ? " & " : " | ");
    }
    inq_text_add(w->text, bracket_all ? ")" : "");
}

static void add_cases(const formula_writer *w)
{
    const size_t size = inq_cover_size(&w->cover);
    for (uint32_t first = 0, end = 0; first < size; first = end) {
        const uint32_t value = *cell_at(w, first, w->cover.fan_in);
        while (end < size && *cell_at(w, end, w->cover.fan_in) == value)
            end++;
        inq_text_format(w->text, "%u if ", value);
        add_cubes(w, w->cubes + first, end - first, false);
        inq_text_add(w->text, "; ");
    }
    inq_text_format(w->text, "%s%u", size ? "else " : "", w->cover.fallback);
}

static void writer_clear(formula_writer *w)
{
    inq_cover_clear(&w->cover);
    INQ_FREE(w->counts, w->cubes);
}

inq_status inq_formula_add(inq_text *text, const inq_circuit *circuit, uint32_t wire,
                           const inq_names *names, size_t most_cells)
{
    INQ_AUTO_CLEAR(writer_clear)
    formula_writer w = {
        .text = text, .circuit = circuit, .names = names, .inputs = inq_gate_inputs(circuit, wire)};
    INQ_TRY(inq_cover_find(&w.cover, circuit, wire, most_cells));
    const size_t size = inq_cover_size(&w.cover);
    INQ_TRY(INQ_NEW(w.counts, inq_table_size(&w.cover.sets)));
    INQ_TRY(INQ_NEW(w.cubes, size));
    for (uint32_t cube = 0; cube < size; cube++)
        w.cubes[cube] = cube;
    if (size == 0 || circuit->values[wire] > 2) {
        add_cases(&w);
    } else {
        w.dual = w.cover.fallback == 1;
        add_cubes(&w, w.cubes, size, false);
    }
    return text->status;
}

inq_status inq_formula_brief(inq_text *text, const inq_circuit *circuit, uint32_t wire)
{
    inq_text_reset(text);
    const inq_status status = inq_formula_add(text, circuit, wire, circuit->names, BRIEF_CELLS);
    if (status != INQ_OK && status != INQ_TOO_LARGE)
        return status;
    if (text->size > BRIEF_BYTES)
        inq_text_reset(text);
    return INQ_OK;
}
