/* Arithmetic on vectors of WIDTH floats. A row is taken in parts of one vector each. Sums over
 * sites are kept by lane and added up in the order of the lanes, so the width changes no result. */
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
