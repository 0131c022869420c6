/* Section 2.4.1 of Reyzin's report, over the integers. Its Theorem 16 fails in characteristic 2,
 * where v^T A v counts each pair twice, so nothing here may wrap around unseen.
 *
 * A sum of up to 2^64 entries fits in 128 bits. Only A (B v) is larger, below 2^191, and two such
 * numbers are equal if they agree modulo 2^128 and modulo the odd number 2^64 - 1. */
#include <inquest/fingerprint.h>

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

__extension__ typedef __int128 wide;
__extension__ typedef unsigned __int128 unsigned_wide;

uint32_t inq_fingerprint_trials(double error)
{
    return error > 0 && error < 1 ? (uint32_t)ceil(log(error) / log(0.75)) : 0;
}

static wide row_times(const inq_integers *matrix, uint32_t row, const bool *vector)
{
    const int64_t *entries = matrix->entries + (size_t)row * matrix->columns;
    wide sum = 0;
    for (uint32_t column = 0; column < matrix->columns; column++)
        sum += entries[column] * vector[column];
    return sum;
}

inq_fingerprint inq_fingerprint_of(const inq_integers *matrix, const bool *left, const bool *right)
{
    wide sum = 0;
    for (uint32_t row = 0; row < matrix->rows; row++)
        if (left[row])
            sum += row_times(matrix, row, right);
    return (inq_fingerprint){(int64_t)(sum >> 64), (uint64_t)sum};
}

static void draw(inq_random *random, bool *vector, size_t size)
{
    for (size_t i = 0; i < size; i++)
        vector[i] = inq_random_bits(random) & 1;
}

static inq_status require_fit(bool fit, double error)
{
    if (!fit)
        return INQ_FAIL(INQ_BAD_INPUT, "the sizes of the matrices do not fit together");
    if (!(error > 0 && error < 1))
        return INQ_FAIL(INQ_BAD_INPUT, "the error must lie between 0 and 1, not at %g", error);
    return INQ_OK;
}

static inq_status compare(const inq_integers *a, const inq_integers *b, bool one_vector,
                          double error, uint64_t seed, bool *same)
{
    INQ_TRY(require_fit(a->rows == b->rows && a->columns == b->columns, error));
    const size_t size = (size_t)a->rows + a->columns;
    INQ_AUTO bool *left = NULL;
    INQ_TRY(INQ_NEW(left, size));
    const bool *right = one_vector ? left : left + a->rows;
    inq_random random = inq_random_from(seed);
    *same = true;
    for (uint32_t trials = inq_fingerprint_trials(error); trials > 0 && *same; trials--) {
        draw(&random, left, size);
        const inq_fingerprint of_a = inq_fingerprint_of(a, left, right);
        const inq_fingerprint of_b = inq_fingerprint_of(b, left, right);
        *same = of_a.high == of_b.high && of_a.low == of_b.low;
    }
    return INQ_OK;
}

inq_status inq_fingerprint_equal(const inq_integers *a, const inq_integers *b, double error,
                                 uint64_t seed, bool *same)
{
    *same = false;
    return compare(a, b, false, error, seed, same);
}

static bool is_symmetric(const inq_integers *matrix)
{
    const size_t size = matrix->rows;
    for (size_t row = 0; row < size && size == matrix->columns; row++)
        for (size_t column = 0; column < row; column++)
            if (matrix->entries[row * size + column] != matrix->entries[column * size + row])
                return false;
    return size == matrix->columns;
}

inq_status inq_fingerprint_equal_symmetric(const inq_integers *a, const inq_integers *b,
                                           double error, uint64_t seed, bool *same)
{
    *same = false;
    if (!is_symmetric(a) || !is_symmetric(b))
        return INQ_FAIL(INQ_BAD_INPUT, "a matrix is not symmetric; use inq_fingerprint_equal()");
    return compare(a, b, true, error, seed, same);
}

/* Whether a row of A times `vector` is `expected`. */
static bool row_gives(const inq_integers *a, uint32_t row, const wide *vector, wide expected)
{
    const wide modulus = UINT64_MAX;
    const int64_t *entries = a->entries + (size_t)row * a->columns;
    unsigned_wide wrapped = -(unsigned_wide)expected;
    wide reduced = -expected;
    for (uint32_t i = 0; i < a->columns; i++) {
        wrapped += (unsigned_wide)entries[i] * (unsigned_wide)vector[i];
        reduced += entries[i] * (vector[i] % modulus) % modulus;
    }
    return wrapped == 0 && reduced % modulus == 0;
}

inq_status inq_fingerprint_product(const inq_integers *a, const inq_integers *b,
                                   const inq_integers *c, double error, uint64_t seed, bool *same)
{
    *same = false;
    INQ_TRY(require_fit(a->columns == b->rows && a->rows == c->rows && b->columns == c->columns,
                        error));
    INQ_AUTO bool *v = NULL;
    INQ_AUTO wide *bv = NULL;
    INQ_TRY(INQ_NEW(v, b->columns));
    INQ_TRY(INQ_NEW(bv, b->rows));
    inq_random random = inq_random_from(seed);
    *same = true;
    for (int trials = (int)ceil(-log2(error)); trials > 0 && *same; trials--) {
        draw(&random, v, b->columns);
        for (uint32_t row = 0; row < b->rows; row++)
            bv[row] = row_times(b, row, v);
        for (uint32_t row = 0; row < a->rows && *same; row++)
            *same = row_gives(a, row, bv, row_times(c, row, v));
    }
    return INQ_OK;
}
