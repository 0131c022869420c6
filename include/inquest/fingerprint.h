/* Comparing matrices of integers by multiplying them with random vectors of zeros and ones.
 *
 * The arithmetic is exact for any entries. So "different" is always right, and "same" is wrong with
 * a chance of at most `error`, which lies between 0 and 1, provided that the matrices were fixed
 * without knowledge of `seed`. Sizes that do not fit together are INQ_BAD_INPUT. */
#ifndef INQUEST_FINGERPRINT_H
#define INQUEST_FINGERPRINT_H

#include <inquest/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t rows, columns;
    const int64_t *entries; /* row after row */
} inq_integers;

/* The integer high * 2^64 + low. */
typedef struct {
    int64_t high;
    uint64_t low;
} inq_fingerprint;

/* w^T A v, where `left` marks the rows and `right` the columns that are 1 in w and v. */
INQ_API inq_fingerprint inq_fingerprint_of(const inq_integers *matrix, const bool *left,
                                           const bool *right);

/* How many trials, each of which shows a difference one time in four, bring the chance of missing
 * it down to `error`. */
INQ_API uint32_t inq_fingerprint_trials(double error);

/* Whether A = B, by w^T A v. */
INQ_API INQ_MUST_CHECK inq_status inq_fingerprint_equal(const inq_integers *a,
                                                        const inq_integers *b, double error,
                                                        uint64_t seed, bool *same);

/* Whether A = B, by v^T A v. That cannot tell a matrix from its transpose, so one that is not
 * symmetric is INQ_BAD_INPUT. */
INQ_API INQ_MUST_CHECK inq_status inq_fingerprint_equal_symmetric(const inq_integers *a,
                                                                  const inq_integers *b,
                                                                  double error, uint64_t seed,
                                                                  bool *same);

/* Freivalds' check of whether A B = C, which reads each entry log2(1 / error) times. */
INQ_API INQ_MUST_CHECK inq_status inq_fingerprint_product(const inq_integers *a,
                                                          const inq_integers *b,
                                                          const inq_integers *c, double error,
                                                          uint64_t seed, bool *same);

#ifdef __cplusplus
}
#endif

#endif
