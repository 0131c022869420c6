/* A gate as a short list of cubes, for the formats that hold rows or formulas. */
#pragma once

#include "circuit/format/formats.h"

typedef struct {
    uint64_t has[INQ_CIRCUIT_MOST_VALUES / 64];
} inq_level_set;

/* A cube is a row of `fan_in` cells, each the number of a set of values, and then the gate's value
 * wherever every input lies in its set. Cubes of one value are adjacent. All zeros is empty. */
typedef struct {
    uint32_t fan_in;
    uint32_t fallback; /* the value where no cube applies */
    inq_indices cells;
    inq_table sets;
} inq_cover;

/* The cell of an input that may have any value. */
#define INQ_COVER_ANY INQ_NONE

static inline size_t inq_cover_size(const inq_cover *cover)
{
    return cover->cells.size / (cover->fan_in + 1);
}

static inline uint32_t *inq_cover_cube(const inq_cover *cover, size_t cube)
{
    return cover->cells.at + cube * (cover->fan_in + 1);
}

inq_level_set inq_cover_set(const inq_cover *cover, uint32_t cell);

/* Fills an empty cover with a wire's gate. No cube can grow or be left out. INQ_TOO_LARGE if it
 * takes more than `most_cells` for one value. */
INQ_MUST_CHECK inq_status inq_cover_find(inq_cover *cover, const inq_circuit *circuit,
                                         uint32_t wire, size_t most_cells);
void inq_cover_clear(inq_cover *cover);

enum {
    INQ_COVER_MOST_CELLS = 1 << 22 /* in a file: parity of 18 inputs */
};

/* Adds a gate as a factored formula over `names`, such as "a & (b | !c)" or, with more values,
 * "2 if a>=1 & b; 1 if a=1; else 0". */
INQ_MUST_CHECK inq_status inq_formula_add(inq_text *text, const inq_circuit *circuit, uint32_t wire,
                                          const inq_names *names, size_t most_cells);

/* Replaces the text by the gate's formula if that can be read at a glance, or else empties it. */
INQ_MUST_CHECK inq_status inq_formula_brief(inq_text *text, const inq_circuit *circuit,
                                            uint32_t wire);
