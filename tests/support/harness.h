/* The suite that every learner goes through, and the fault sweep that readers share with it. */
#ifndef INQ_TESTS_HARNESS_H
#define INQ_TESTS_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <inquest/oracle.h>

#include "base/random.h"

#include <stdlib.h>

/* cmocka's own failures return as far as an analyser can tell; these do not. */
#define require(condition)                                    \
    do {                                                      \
        if (!(condition))                                     \
            test_fail_at(__FILE__, __LINE__, #condition, ""); \
    } while (0)

#define assert_ok(call)                                             \
    do {                                                            \
        if ((call) != INQ_OK)                                       \
            test_fail_at(__FILE__, __LINE__, #call, inq_message()); \
    } while (0)

/* Keeps the failure of `call` in `status` and leaves by the function's one exit, `done`. */
#define TEST_CHECK(call)      \
    do {                      \
        status = (call);      \
        if (status != INQ_OK) \
            goto done;        \
    } while (0)

/* `call` must fail with `status`, and its message must hold `words`. */
#define assert_fails(call, status, words) \
    test_expect_failure(__FILE__, __LINE__, (call), (status), (words))

_Noreturn void test_fail_at(const char *file, int line, const char *what, const char *why);
void test_expect_failure(const char *file, int line, inq_status got, inq_status expected,
                         const char *words);

/* What the command line ends with exit 3. */
static inline bool test_is_refusal(inq_status status)
{
    return status == INQ_CONTRADICTION || status == INQ_BOX_BROKE;
}

/* Names v0, v1 and so on. */
inq_names *test_names(uint32_t size);

/* A learner, as the suite sees it. */
typedef struct {
    const void *settings; /* passed to `generate` and `learn` */

    void *(*generate)(const void *settings, inq_random *random, uint32_t size);
    inq_status (*simulate)(const void *target, inq_oracle **oracle);

    /* May use the target only for what a user would know, such as its names. */
    inq_status (*learn)(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result);
    bool (*matches)(const void *target, const void *result);
    double (*bound)(const void *target); /* the most questions allowed */
    void (*free_target)(void *target);
    void (*free_result)(void *result);

    /* Optional: a wrong answer in place of `truth`. By default yes and no are swapped, and a number
     * is off by one and never negative. Of an answer with a value for each wire, each errs on its
     * own, and a slip spoils them all. */
    double (*corrupt)(const void *target, double truth, inq_random *random);

    bool tests_order; /* so the items of its questions need not ascend */
} test_learner;

/* Learns `trials` seeded targets of this size, in rounds of 1 and of 8 by turns. Each result must
 * match, with the promise `reliable` and without. With it the run must stay within the bound, and
 * without it a second run must ask the very same questions. */
void test_learner_succeeds(const test_learner *learner, uint32_t size, uint32_t trials);

/* On one target, fails each allocation and each answer in turn, and stops at budgets of all sizes.
 * Each run must end with the fault's status or a right result, and leak nothing. Quadratic in the
 * cost of a run, so keep `size` small. */
void test_learner_survives(const test_learner *learner, uint32_t size);

/* How the runs of a learner ended, on a black box that errs. */
typedef struct {
    uint32_t right, refused, wrong;
    double cost; /* their questions, over those that a true black box takes under `reliable` */
} test_outcomes;

/* Learns `trials` seeded targets, from the seed `first` on. Each answer is wrong with chance
 * `rate`, except a teacher's. At rate 0, `cost` is the price of going without the promise. */
test_outcomes test_learner_outcomes(const test_learner *learner, uint32_t size, double rate,
                                    uint32_t first, uint32_t trials);

/* At 0.2%, 1% and 5% of wrong answers, every run must end right. */
void test_learner_outvotes(const test_learner *learner, uint32_t size, uint32_t trials);

/* On one target, one answer is wrong, at each of up to `places` places. Every run must end right.
 */
void test_learner_survives_slips(const test_learner *learner, uint32_t size, uint32_t places);

/* From some answer on, the black box says only no, 0 or "too far". In half of the trials it also
 * erred before. Every run must be refused, or end right. */
void test_learner_notices_death(const test_learner *learner, uint32_t size, uint32_t trials);

/* For bench/: prints a row of the table on wrong answers in docs/figures.md. */
void test_learner_print_outcomes(const char *title, const test_learner *learner, uint32_t size,
                                 uint32_t trials);

/* Runs `job` with its first allocation failing, then its second, until it meets no fault; once
 * with one-off faults and once with lasting ones. It must release all that it made. */
void test_sweep_allocations(inq_status (*job)(void *context), void *context);

#endif
