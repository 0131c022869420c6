/* A partial x crosses an edge of length t as x + U (exp(Dt) - 1) V x, where U D V is the rate
 * matrix. That needs no matrix for each rate and length, and keeps the small chances of a change on
 * a short edge, which U exp(Dt) V x would lose in rounding. Where all blocks share their rates, it
 * pays to multiply the three matrices first. */
#pragma once

#include "tree/likelihood/template/vectors.h"

/* exp(eigenvalue * rate * length) - 1, by rate and eigenvalue. `place` tells apart those that are
 * in use at once. */
TARGET static const float *decays_for(const inq_site_model *sites, double length, size_t place)
{
    const size_t size = inq_speed_rows(sites) * INQ_LANES;
    float *decays = (float *)sites->scratch + place * size;
    for (size_t i = 0; i < size; i += WIDTH)
        *(floats *)&decays[i] = decay_of(*(const floats *)&sites->speeds[i] * (float)length);
    return decays;
}

INLINE size_t rate_of(const inq_site_model *sites, size_t slice)
{
    return sites->by_block ? slice : slice & (sites->categories - 1);
}

INLINE const float *decays_of(size_t states, const inq_site_model *sites, const float *decays,
                              size_t slice)
{
    return decays + rate_of(sites, slice) * (states - 1);
}

INLINE const inq_row *rows_of(size_t states, const inq_row *partial, size_t slice)
{
    const inq_row *rows = partial ? partial + slice * (states + 1) : NULL;
    return rows && !inq_slice_is_blank(rows + states) ? rows : NULL;
}

/* One slice of a side, without what is blank there. */
INLINE inq_side slice_of(size_t states, inq_side side, size_t block, size_t slice)
{
    if (side.sequence) {
        uint64_t halves[2];
        const uint64_t unknown = UINT64_MAX / UINT8_MAX * INQ_UNKNOWN_STATE;
        memcpy(halves, side.sequence + block * INQ_LANES, sizeof halves);
        const bool is_blank = halves[0] == unknown && halves[1] == unknown;
        return (inq_side){.sequence = is_blank ? NULL : side.sequence + block * INQ_LANES};
    }
    const inq_row *first = rows_of(states, side.first, slice);
    const inq_row *second = rows_of(states, side.second, slice);
    return first ? (inq_side){first, second} : (inq_side){second};
}

INLINE bool is_blank(inq_side slice)
{
    return !slice.first && !slice.sequence;
}

INLINE ints states_at(const uint8_t *sequence)
{
    typedef uint8_t bytes __attribute__((vector_size(WIDTH), may_alias, aligned(1)));
    typedef uint16_t shorts __attribute__((vector_size(2 * WIDTH)));
    return __builtin_convertvector(__builtin_convertvector(*(const bytes *)sequence, shorts), ints);
}

/* Sets x to a slice's partial, with a sum near 1 if it is a product. Returns its scale. */
INLINE ints load(size_t states, inq_side slice, size_t part, floats *x)
{
    const inq_row *first = slice.first, *second = slice.second;
    if (!first) {
        ints state = (ints){0} + INQ_UNKNOWN_STATE;
        if (slice.sequence)
            state = states_at(slice.sequence + part * WIDTH);
        const ints one = (ints)((floats){0} + 1), unknown = (state == INQ_UNKNOWN_STATE) & one;
        UNROLLED
        for (size_t i = 0; i < states; i++)
            x[i] = (floats)(((state == (int32_t)i) & one) | unknown);
        return (ints){0};
    }
    UNROLLED
    for (size_t i = 0; i < states; i++)
        x[i] = get(first + i, part);
    if (!second)
        return (ints)get(first + states, part);

    floats sum = {0};
    UNROLLED
    for (size_t i = 0; i < states; i++) {
        x[i] *= get(second + i, part);
        sum += x[i];
    }
    const ints exponent = ((ints)positive(sum) >> MANTISSA_BITS) - EXPONENT_BIAS;
    const floats factor = power_of_two(-exponent);
    UNROLLED
    for (size_t i = 0; i < states; i++)
        x[i] *= factor;
    return (ints)get(first + states, part) + (ints)get(second + states, part) + exponent;
}

/* What crossing an edge adds to x. */
INLINE void find_change(size_t states, const inq_substitution *model, const float *decays,
                        const floats *x, floats *change)
{
    floats lost[INQ_MOST_STATES];
    multiply(states - 1, states, model->to_eigen, x, lost);
    UNROLLED
    for (size_t k = 0; k < states - 1; k++)
        lost[k] *= decays[k];
    multiply(states, states - 1, model->from_eigen, lost, change);
}

INLINE void store(size_t states, const floats *x, const floats *change, ints scale, size_t part,
                  inq_row *rows)
{
    UNROLLED
    for (size_t i = 0; i < states; i++)
        put(rows + i, part, x[i] + change[i]);
    put(rows + states, part, (floats)scale);
}

/* U (exp(Dt) - 1) V. */
INLINE void set_changes(size_t states, const inq_substitution *model, const float *decays,
                        inq_state_matrix changes)
{
    for (size_t column = 0; column < states; column += WIDTH) {
        floats x[INQ_MOST_STATES], y[INQ_MOST_STATES];
        UNROLLED
        for (size_t k = 0; k < states - 1; k++)
            x[k] = *(const floats *)&model->to_eigen[k][column] * decays[k];
        multiply(states, states - 1, model->from_eigen, x, y);
        UNROLLED
        for (size_t i = 0; i < states; i++)
            *(floats *)&changes[i][column] = y[i];
    }
}

INLINE void send_in(size_t states, const inq_site_model *shared, inq_side side, double length,
                    inq_row *partial)
{
    const inq_site_model sites = *shared;
    const float *decays = decays_for(shared, length, 0);
    inq_state_matrix changes[INQ_CATEGORIES];
    for (size_t category = 0; !sites.by_block && category < sites.categories; category++)
        set_changes(states, sites.model, decays_of(states, &sites, decays, category),
                    changes[category]);
    for (size_t block = 0, slice = 0; block < sites.blocks; block++) {
        for (size_t category = 0; category < sites.categories; category++, slice++) {
            const inq_side from = slice_of(states, side, block, slice);
            inq_row *rows = partial + slice * (states + 1);
            if (is_blank(from)) {
                inq_slice_set_blank(rows + states);
                continue;
            }
            for (size_t part = 0; part < PARTS; part++) {
                floats x[INQ_MOST_STATES], change[INQ_MOST_STATES];
                const ints scale = load(states, from, part, x);
                if (sites.by_block)
                    find_change(states, sites.model, decays + block * (states - 1), x, change);
                else
                    multiply(states, states, (const float(*)[INQ_MATRIX_WIDTH])changes[category], x,
                             change);
                store(states, x, change, scale, part, rows);
            }
        }
    }
}

TARGET static void send(const inq_site_model *sites, inq_side side, double length, inq_row *partial)
{
    BY_STATES(send_in, sites, side, length, partial);
}

/* Half-way along an edge, a partial is close to the mean of its values at the two ends. */
INLINE double graft_in(size_t states, const inq_site_model *shared, inq_side near, inq_side far,
                       const inq_row *from_far, const inq_row *subtree, double length,
                       inq_row *partial)
{
    const inq_site_model sites = *shared;
    const float *decays = decays_for(shared, length, 0);
    double sums[INQ_LANES] = {0};
    for (size_t block = 0; block < sites.blocks; block++) {
        const inq_row *hanging = rows_of(states, subtree, block);
        if (!hanging)
            continue;
        const inq_side a = slice_of(states, near, block, block);
        const inq_side b = slice_of(states, far, block, block);
        const inq_row *from_b = rows_of(states, from_far, block);
        inq_row *sent = partial + block * (states + 1);
        const inq_row *from_a = is_blank(a) ? NULL : sent;
        inq_slice_set_blank(sent + states);
        for (size_t part = 0; part < PARTS; part++) {
            floats x[INQ_MOST_STATES], y[INQ_MOST_STATES];
            ints scale = load(states, a, part, x);
            if (from_a) {
                find_change(states, sites.model, decays + block * (states - 1), x, y);
                store(states, x, y, scale, part, sent);
            }
            scale += load(states, b, part, y) + (ints)get(hanging + states, part) - 2;
            UNROLLED
            for (size_t i = 0; i < states; i++)
                x[i] = (x[i] + (from_a ? get(from_a + i, part) : x[i])) * get(hanging + i, part) *
                       (y[i] + (from_b ? get(from_b + i, part) : y[i]));
            const floats likelihood = positive(dot(states, sites.model->to_eigen[states - 1], x));
            add_logarithms(&sites, block * INQ_LANES + part * WIDTH, likelihood, scale, sums, NULL);
        }
    }
    return log_likelihood_of(sums);
}

TARGET static double graft(const inq_site_model *sites, inq_side near, inq_side far,
                           const inq_row *from_far, const inq_row *subtree, double length,
                           inq_row *partial)
{
    return BY_STATES(graft_in, sites, near, far, from_far, subtree, length, partial);
}
