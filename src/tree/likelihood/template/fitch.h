/* Parsimony. A set of states (Fitch, 1971) has a bit for each site and state: a row for each state
 * of its first sites, then of the next, and so on. */
#pragma once

#include "tree/likelihood/template/vectors.h"

typedef uint64_t bits __attribute__((vector_size(4 * WIDTH), may_alias, aligned(8)));

INLINE void load_bits(size_t states, const inq_row *rows, size_t part, bits *x)
{
    UNROLLED
    for (size_t i = 0; i < states; i++)
        x[i] = ((const bits *)&rows[i])[part];
}

INLINE void store_bits(size_t states, const bits *x, size_t part, inq_row *rows)
{
    UNROLLED
    for (size_t i = 0; i < states; i++)
        ((bits *)&rows[i])[part] = x[i];
}

/* The sites at which two sets have no state in common. */
INLINE bits disjoint(size_t states, const bits *x, const inq_row *rows, size_t part)
{
    bits common = {0};
    UNROLLED
    for (size_t i = 0; i < states; i++)
        common |= x[i] & ((const bits *)&rows[i])[part];
    return ~common;
}

/* Keeps the states that x shares with another set, or at a site with none, those of both. */
INLINE void meet(size_t states, bits *x, const inq_row *rows, size_t part)
{
    const bits apart = disjoint(states, x, rows, part);
    UNROLLED
    for (size_t i = 0; i < states; i++) {
        const bits y = ((const bits *)&rows[i])[part];
        x[i] = (x[i] & y) | ((x[i] | y) & apart);
    }
}

INLINE uint32_t fitch_in(size_t states, size_t rows, const inq_row *a, const inq_row *b,
                         const inq_row *far, const inq_row *subtree, inq_row *set)
{
    uint32_t changes = 0;
    for (size_t row = 0; row < rows; row += states) {
        for (size_t part = 0; part < PARTS; part++) {
            bits x[INQ_MOST_STATES];
            load_bits(states, a + row, part, x);
            meet(states, x, b + row, part);
            store_bits(states, x, part, set + row);
            if (!subtree)
                continue;
            meet(states, x, far + row, part);
            const bits apart = disjoint(states, x, subtree + row, part);
            UNROLLED
            for (size_t word = 0; word < sizeof apart / sizeof apart[0]; word++)
                changes += (uint32_t)__builtin_popcountll(apart[word]);
        }
    }
    return changes;
}

TARGET static uint32_t fitch(size_t states, size_t rows, const inq_row *a, const inq_row *b,
                             const inq_row *far, const inq_row *subtree, inq_row *set)
{
    return states == INQ_BASES ? fitch_in(INQ_BASES, rows, a, b, far, subtree, set)
                               : fitch_in(INQ_MOST_STATES, rows, a, b, far, subtree, set);
}
