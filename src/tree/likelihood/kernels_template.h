/* The kernels, for vectors of WIDTH floats. The file that includes this also defines KERNELS, their
 * name; TARGET, their attribute; and MULTIPLY_ADD, which is fused where the processor can do that.
 * A row is taken in parts of one vector each. Sums over sites are kept by lane and added up in the
 * order of the lanes, so the width changes no result.
 *
 * A partial x crosses an edge of length t as x + U (exp(Dt) - 1) V x, where U D V is the rate
 * matrix. That needs no matrix for each rate and length, and keeps the small chances of a change on
 * a short edge, which U exp(Dt) V x would lose in rounding. Where all blocks share their rates, it
 * pays to multiply the three matrices first. */
#pragma once

#include "tree/likelihood/kernels.h"

#include <math.h>

#define INLINE TARGET static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 20")

/* Calls a function with the number of states as a constant, so that its loops unroll. */
#define BY_STATES(function, sites, ...)                                            \
    ((sites)->model->states == INQ_BASES ? function(INQ_BASES, sites, __VA_ARGS__) \
                                         : function(INQ_MOST_STATES, sites, __VA_ARGS__))

enum {
    PARTS = INQ_LANES / WIDTH,
    MANTISSA_BITS = 23,
    EXPONENT_BIAS = 127,
    SUMS_AT_ONCE = 10,
};

typedef float floats __attribute__((vector_size(4 * WIDTH), may_alias, aligned(4)));
typedef int32_t ints __attribute__((vector_size(4 * WIDTH), may_alias, aligned(4)));
typedef double doubles __attribute__((vector_size(8 * WIDTH), may_alias, aligned(8)));

/* ---- Arithmetic ---- */

INLINE floats get(const inq_row *row, size_t part)
{
    return ((const floats *)row)[part];
}

INLINE void put(inq_row *row, size_t part, floats value)
{
    ((floats *)row)[part] = value;
}

/* sum + x * factor. Subtracting 0 is the one way to fill a vector that costs no arithmetic. */
INLINE floats add_product(floats sum, floats x, float factor)
{
    return MULTIPLY_ADD(x, factor - (floats){0}, sum);
}

INLINE ints larger(ints a, ints b)
{
    const ints first = a > b;
    return (a & first) | (b & ~first);
}

/* Rounding may leave a chance at or just below 0. */
INLINE floats positive(floats x)
{
    return (floats)larger((ints)x, (ints)((floats){0} + 1e-30F));
}

INLINE floats power_of_two(ints exponent)
{
    return (floats)((exponent + EXPONENT_BIAS) << MANTISSA_BITS);
}

/* The same for an exponent up to 0, but 0 where that is too small to count in a sum. */
INLINE floats share_of(ints exponent)
{
    const ints counts = exponent > -64;
    return (floats)((ints)power_of_two(exponent & counts) & counts);
}

/* exp(-x) - 1, for x from 0 up. */
INLINE floats decay_of(floats x)
{
    x = (floats)-larger(-(ints)x, -(ints)((floats){0} + 30));
    const ints halvings = __builtin_convertvector(x * (float)M_LOG2E + 0.5F, ints);
    const floats rest = __builtin_convertvector(halvings, floats) * (float)M_LN2 - x;
    floats series = {0};
    UNROLLED
    for (int term = 7; term > 0; term--) {
        const floats factor = rest * (1 / (float)term);
        series = MULTIPLY_ADD(series, factor, factor);
    }
    const floats power = power_of_two(-halvings);
    return power * series + (power - 1);
}

/* Adds the weighted binary logarithms of x * 2^scale to `sums`, and stores the plain natural ones
 * if asked. Whole and fractional parts meet in double precision, since scales grow with the tree.
 */
INLINE void add_logarithms(const inq_site_model *sites, size_t site, floats x, ints scale,
                           double *sums, double *by_site)
{
    const ints exponent = ((ints)(x * (float)M_SQRT2) >> MANTISSA_BITS) - EXPONENT_BIAS;
    const floats mantissa = x * power_of_two(-exponent);
    const floats s = (mantissa - 1) / (mantissa + 1), square = s * s;
    floats series = {0};
    UNROLLED
    for (int term = 9; term > 0; term -= 2)
        series = series * square + (float)(2 * M_LOG2E / term);
    const doubles logarithms = __builtin_convertvector(exponent + scale, doubles) +
                               __builtin_convertvector(series * s, doubles);
    *(doubles *)&sums[site % INQ_LANES] += logarithms * *(const doubles *)&sites->weights[site];
    if (by_site)
        *(doubles *)&by_site[site] = logarithms * M_LN2;
}

INLINE floats weights_at(const inq_site_model *sites, size_t site)
{
    return __builtin_convertvector(*(const doubles *)&sites->weights[site], floats);
}

INLINE double sum_of_row(const inq_row *row)
{
    double sum = 0;
    for (size_t lane = 0; lane < INQ_LANES; lane++)
        sum += row->lane[lane];
    return sum;
}

INLINE double log_likelihood_of(const double *sums)
{
    double sum = 0;
    for (size_t lane = 0; lane < INQ_LANES; lane++)
        sum += sums[lane];
    return sum * M_LN2;
}

INLINE floats dot(size_t size, const float *factors, const floats *x)
{
    floats sums[2] = {x[0] * factors[0], x[1] * factors[1]};
    UNROLLED
    for (size_t i = 2; i < size; i++)
        sums[i % 2] = add_product(sums[i % 2], x[i], factors[i]);
    return sums[0] + sums[1];
}

/* Sets y to the first rows and columns of a matrix, times x. As many sums as fit in the registers
 * grow side by side, so that each entry of x is loaded once for all of them. */
INLINE void multiply(size_t rows, size_t columns, const inq_state_matrix matrix, const floats *x,
                     floats *y)
{
    UNROLLED
    for (size_t first = 0; first < rows; first += SUMS_AT_ONCE) {
        const size_t count = rows - first < SUMS_AT_ONCE ? rows - first : SUMS_AT_ONCE;
        floats sums[SUMS_AT_ONCE];
        UNROLLED
        for (size_t k = 0; k < count; k++)
            sums[k] = x[0] * matrix[first + k][0];
#pragma GCC unroll 3
        for (size_t i = 1; i < columns; i++) {
            UNROLLED
            for (size_t k = 0; k < count; k++)
                sums[k] = add_product(sums[k], x[i], matrix[first + k][i]);
        }
        UNROLLED
        for (size_t k = 0; k < count; k++)
            y[first + k] = sums[k];
    }
}

/* ---- Partials ---- */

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

/* ---- Tables ----
 * A slice has a row for each eigenvalue but 0, to be multiplied by its decay; then the likelihood
 * at length 0; then the scale, which the slices of a block share. */

INLINE void share_scale(size_t states, size_t part, inq_row *block)
{
    ints most = (ints)get(block + states, part);
    for (size_t category = 1; category < INQ_CATEGORIES; category++)
        most = larger(most, (ints)get(block + category * (states + 1) + states, part));
    for (size_t category = 0; category < INQ_CATEGORIES; category++) {
        inq_row *rows = block + category * (states + 1);
        const floats share = share_of((ints)get(rows + states, part) - most) / INQ_CATEGORIES;
        UNROLLED
        for (size_t i = 0; i < states; i++)
            put(rows + i, part, get(rows + i, part) * share);
        put(rows + states, part, (floats)most);
    }
}

INLINE void join_slice(size_t states, const inq_substitution *restrict model, inq_side a,
                       inq_side b, size_t part, inq_row *restrict rows)
{
    floats x[INQ_MOST_STATES], y[INQ_MOST_STATES];
    ints scale = load(states, a, part, x);
    scale += load(states, b, part, y);
    if (is_blank(a) || is_blank(b)) {
        UNROLLED
        for (size_t k = 0; k < states - 1; k++)
            put(rows + k, part, (floats){0});
    } else {
        floats of_x[INQ_MOST_STATES], of_y[INQ_MOST_STATES];
        multiply(states - 1, states, model->to_eigen, x, of_x);
        multiply(states - 1, states, model->to_eigen, y, of_y);
        UNROLLED
        for (size_t k = 0; k < states - 1; k++)
            put(rows + k, part, of_x[k] * of_y[k]);
    }
    UNROLLED
    for (size_t i = 0; i < states; i++)
        y[i] *= x[i];
    put(rows + states - 1, part, dot(states, model->to_eigen[states - 1], y));
    put(rows + states, part, (floats)scale);
}

INLINE void join_in(size_t states, const inq_site_model *shared, inq_side a, inq_side b,
                    inq_row *table)
{
    const inq_site_model sites = *shared;
    for (size_t block = 0; block < sites.blocks; block++) {
        for (size_t part = 0, first = block * sites.categories; part < PARTS; part++) {
            for (size_t slice = first; slice < first + sites.categories; slice++)
                join_slice(states, sites.model, slice_of(states, a, block, slice),
                           slice_of(states, b, block, slice), part, table + slice * (states + 1));
            if (sites.categories > 1)
                share_scale(states, part, table + first * (states + 1));
        }
    }
}

TARGET static void join(const inq_site_model *sites, inq_side a, inq_side b, inq_row *table)
{
    BY_STATES(join_in, sites, a, b, table);
}

INLINE floats likelihood_at(size_t states, const inq_site_model *sites, const inq_row *table,
                            const float *decays, size_t block, size_t part)
{
    floats sum = {0};
    for (size_t slice = block * sites->categories; slice < (block + 1) * sites->categories;
         slice++) {
        const inq_row *rows = table + slice * (states + 1);
        floats likelihood = get(rows + states - 1, part);
        UNROLLED
        for (size_t k = 0; k < states - 1; k++)
            likelihood = add_product(likelihood, get(rows + k, part),
                                     decays_of(states, sites, decays, slice)[k]);
        sum += likelihood;
    }
    return positive(sum);
}

INLINE ints scale_at(size_t states, const inq_site_model *sites, const inq_row *table, size_t block,
                     size_t part)
{
    return (ints)get(table + block * sites->categories * (states + 1) + states, part);
}

INLINE double score_in(size_t states, const inq_site_model *shared, const inq_row *table,
                       double length, double *by_site)
{
    const inq_site_model sites = *shared;
    const float *decays = decays_for(shared, length, 0);
    double sums[INQ_LANES] = {0};
    for (size_t block = 0; block < sites.blocks; block++)
        for (size_t part = 0; part < PARTS; part++)
            add_logarithms(&sites, block * INQ_LANES + part * WIDTH,
                           likelihood_at(states, &sites, table, decays, block, part),
                           scale_at(states, &sites, table, block, part), sums, by_site);
    return log_likelihood_of(sums);
}

TARGET static double score(const inq_site_model *sites, const inq_row *table, double length,
                           double *by_site)
{
    return BY_STATES(score_in, sites, table, length, by_site);
}

INLINE inq_derivatives derive_in(size_t states, const inq_site_model *shared, const inq_row *table,
                                 double length)
{
    const inq_site_model sites = *shared;
    const float *eigenvalue = sites.model->eigenvalue;
    const float *decays = decays_for(shared, length, 0);
    inq_row slopes = {0}, curvatures = {0};
    for (size_t block = 0; block < sites.blocks; block++) {
        for (size_t part = 0, first = block * sites.categories; part < PARTS; part++) {
            floats likelihood = {0}, slope = {0}, curvature = {0};
            for (size_t slice = first; slice < first + sites.categories; slice++) {
                const inq_row *rows = table + slice * (states + 1);
                const float *decay = decays_of(states, &sites, decays, slice);
                const float rate = sites.rates[rate_of(&sites, slice)];
                floats once = {0}, twice = {0};
                likelihood += get(rows + states - 1, part);
                UNROLLED
                for (size_t k = 0; k < states - 1; k++) {
                    const floats lost = get(rows + k, part) * decay[k];
                    const floats term = (get(rows + k, part) + lost) * eigenvalue[k];
                    likelihood += lost;
                    once += term;
                    twice = add_product(twice, term, eigenvalue[k]);
                }
                slope += once * rate;
                curvature += twice * (rate * rate);
            }
            const floats weight = weights_at(&sites, block * INQ_LANES + part * WIDTH);
            const floats inverse = 1 / positive(likelihood);
            slope *= inverse;
            put(&slopes, part, get(&slopes, part) + weight * slope);
            put(&curvatures, part,
                get(&curvatures, part) + weight * (curvature * inverse - slope * slope));
        }
    }
    return (inq_derivatives){sum_of_row(&slopes), sum_of_row(&curvatures)};
}

TARGET static inq_derivatives derive(const inq_site_model *sites, const inq_row *table,
                                     double length)
{
    return BY_STATES(derive_in, sites, table, length);
}

/* ---- The gradient ----
 * It is an integral over the point of the edge where a change happens, taken by Gauss's rule. */

enum {
    POINTS = 3
};

/* The integrals for one rate, by pair of eigenvalues. */
typedef struct {
    float of[INQ_BASES][INQ_BASES];
} integrals;

INLINE integrals integrate(const inq_site_model *sites, const float *const *decays, size_t slice)
{
    static const float gauss_weight[POINTS] = {5.F / 18, 8.F / 18, 5.F / 18};
    const float rate = sites->rates[rate_of(sites, slice)];
    float kept[POINTS][INQ_BASES];
    integrals result = {0};
    UNROLLED
    for (size_t p = 0; p < POINTS; p++) {
        const float *decay = decays_of(INQ_BASES, sites, decays[p], slice);
        memcpy(kept[p], (float[]){1 + decay[0], 1 + decay[1], 1 + decay[2], 1}, sizeof kept[p]);
    }
    UNROLLED
    for (size_t p = 0; p < POINTS; p++) {
        UNROLLED
        for (size_t k = 0; k < INQ_BASES; k++)
            for (size_t l = 0; l < INQ_BASES; l++)
                result.of[k][l] += rate * gauss_weight[p] * kept[p][k] * kept[POINTS - 1 - p][l];
    }
    return result;
}

INLINE void add_slice(const inq_substitution *model, const integrals *along, inq_side a, inq_side b,
                      size_t part, floats weight, ints most, inq_row sums[INQ_BASES][INQ_BASES])
{
    floats x[INQ_BASES], y[INQ_BASES], of_y[INQ_BASES];
    weight *= share_of(load(INQ_BASES, a, part, x) + load(INQ_BASES, b, part, y) - most);
    UNROLLED
    for (size_t l = 0; l < INQ_BASES; l++)
        of_y[l] = dot(INQ_BASES, model->to_eigen[l], y);
    UNROLLED
    for (size_t k = 0; k < INQ_BASES; k++) {
        const floats of_x = dot(INQ_BASES, model->to_eigen[k], x) * weight;
        UNROLLED
        for (size_t l = 0; l < INQ_BASES; l++)
            put(&sums[k][l], part, get(&sums[k][l], part) + of_x * of_y[l] * along->of[k][l]);
    }
}

TARGET static void add_gradient(const inq_site_model *sites, inq_side a, inq_side b,
                                const inq_row *table, double length, inq_gradient *gradient)
{
    static const double gauss_point[POINTS] = {0.1127016654, 0.5, 0.8872983346};
    const float *decays[POINTS], *whole = decays_for(sites, length, POINTS);
    for (size_t p = 0; p < POINTS; p++)
        decays[p] = decays_for(sites, length * gauss_point[p], p);
    integrals along[INQ_CATEGORIES];
    for (size_t category = 0; category < sites->categories; category++)
        along[category] = integrate(sites, decays, category);

    inq_row sums[INQ_BASES][INQ_BASES] = {0};
    for (size_t block = 0; block < sites->blocks; block++) {
        const size_t first = block * sites->categories;
        if (is_blank(slice_of(INQ_BASES, a, block, first)) ||
            is_blank(slice_of(INQ_BASES, b, block, first)))
            continue;
        if (sites->by_block)
            along[0] = integrate(sites, decays, block);
        for (size_t part = 0; part < PARTS; part++) {
            const ints most = scale_at(INQ_BASES, sites, table, block, part);
            const floats weight = weights_at(sites, block * INQ_LANES + part * WIDTH) /
                                  likelihood_at(INQ_BASES, sites, table, whole, block, part);
            for (size_t i = 0; i < sites->categories; i++)
                add_slice(sites->model, &along[i], slice_of(INQ_BASES, a, block, first + i),
                          slice_of(INQ_BASES, b, block, first + i), part, weight, most, sums);
        }
    }
    for (size_t k = 0; k < INQ_BASES; k++)
        for (size_t l = 0; l < INQ_BASES; l++)
            gradient->of[k][l] += sum_of_row(&sums[k][l]) * length / sites->categories;
}

#include "tree/likelihood/fitch_template.h"

const inq_pruning_kernels KERNELS = {send, join, derive, score, graft, add_gradient, fitch};
