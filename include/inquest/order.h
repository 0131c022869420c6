/* Failures that depend on the order of the items, as among the tests of a suite.
 *
 * A victim passes alone, and fails after a polluter unless a cleaner runs between the two. A
 * brittle test fails alone, and passes after another that sets something up. */
#ifndef INQUEST_ORDER_H
#define INQUEST_ORDER_H

#include <inquest/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    INQ_ORDER_MOST_ORDERS = 250
};

/* ---- What was found ---- */

typedef struct inq_order inq_order;

typedef enum {
    INQ_ORDER_VICTIM,      /* it passes alone, and fails after the others of its sequence */
    INQ_ORDER_BRITTLE,     /* it fails alone, and passes after the others of its sequence */
    INQ_ORDER_FAILING,     /* it fails alone, and no order is known to help */
    INQ_ORDER_FLAKY,       /* the same tests in the same order gave it both outcomes */
    INQ_ORDER_LASTING,     /* it passed at first, and has failed in every run since */
    INQ_ORDER_UNEXPLAINED, /* it failed, and the search for the cause was given up */
} inq_order_role;

/* "victim", "brittle" and so on, indexed by the enum and ending with null. */
INQ_API extern const char *const inq_order_role_names[];

typedef struct {
    inq_order_role role;
    const uint32_t *items; /* a sequence that ends with the test; it lasts as long as the result */
    size_t size;           /* 1 unless it is a victim or brittle, or a reduction is unfinished */
} inq_order_finding;

typedef struct {
    uint32_t orders;        /* those of all the items that were run to their end */
    bool covers_a_cleaner;  /* they expose every victim of one polluter with at most one cleaner */
    uint64_t executed;      /* tests, in all runs together */
    uint32_t fatal, unseen; /* tests that ended a run, and tests that never had an outcome */
    uint32_t unrelated;     /* sequences that failed without the named victim */
} inq_order_evidence;

INQ_API void inq_order_free(inq_order *order);
INQ_API uint32_t inq_order_size(const inq_order *order);
INQ_API inq_order_finding inq_order_at(const inq_order *order, uint32_t index);
INQ_API inq_order_evidence inq_order_shown(const inq_order *order);

/* The formats are "tsv", the default, with a sequence on each line; "lines", with a name on each;
 * and "json": {"findings": [{"role": word, "item": name, "after": [name]}]}. */
INQ_API INQ_MUST_CHECK inq_status inq_order_write(const inq_order *order, const char *format,
                                                  char **text);

/* ---- From each test's own outcome ----
 * A question is of the kind `perturb`. Its items are the tests to run, in order, in a fresh
 * process, and its values are their places: 0, 1 and so on. The answer has one of these for each
 * test that ran, and NaN for the rest of the suite. */

typedef enum {
    INQ_OUTCOME_PASSED,
    INQ_OUTCOME_FAILED,
    INQ_OUTCOME_FATAL, /* it failed and ended the run, so that no later test ran */
} inq_test_outcome;

/* What a test has in common with the one that is listed before it. */
typedef struct {
    uint8_t groups;   /* the nested groups that hold both: folders, a file, a class */
    uint8_t fixtures; /* those of them whose tests share a fixture, and so are never parted */
} inq_order_boundary;

/* All zeros is a good default. */
typedef struct {
    uint32_t orders; /* of the whole suite; 0 means 26 */
    bool alone;      /* run each test alone first, which exposes every brittle one */
    const inq_order_boundary *boundaries; /* optional: one for each test; the first is ignored */
} inq_order_options;

/* Finds the victims with a polluter of each, and the brittle tests with what each needs. Other
 * tests that failed are listed with their roles. A suite of n >= 1,000 tests usually costs under
 * (orders + 4) n executed tests; each finding adds a few dozen. INQ_BOX_BROKE if no test ever
 * passes. After INQ_BUDGET_SPENT there is a partial result. `options` may be null. */
INQ_API INQ_MUST_CHECK inq_status inq_order_learn(inq_oracle *oracle, const inq_names *names,
                                                  const inq_order_options *options,
                                                  const inq_plan *plan, inq_order **order);
INQ_API INQ_MUST_CHECK inq_status inq_runner_order(inq_runner *runner,
                                                   const inq_order_options *options,
                                                   inq_order **order);

/* ---- From one verdict for a whole run ----
 * A question is of the kind `any`, with its items in the order in which to run them. */

/* All zeros is a good default. */
typedef struct {
    uint32_t orders;    /* 0 means 26 */
    bool first;         /* stop at one sequence */
    const char *victim; /* optional: this item ends every run, and every sequence found */
} inq_shuffle_options;

/* Runs the items in several orders, and reduces each order that fails to a sequence from which no
 * item can be dropped. It goes on without the last item of that sequence or, if the victim is
 * named, without the one before it. If that victim fails alone, the sequences are those that make
 * it pass. A sequence costs what inq_reduce_items() does. After INQ_BUDGET_SPENT there is a partial
 * result. `options` may be null.
 */
INQ_API INQ_MUST_CHECK inq_status inq_shuffle_learn(inq_oracle *oracle, const inq_names *names,
                                                    const inq_shuffle_options *options,
                                                    const inq_plan *plan, inq_order **order);
INQ_API INQ_MUST_CHECK inq_status inq_runner_shuffle(inq_runner *runner,
                                                     const inq_shuffle_options *options,
                                                     inq_order **order);

/* Reads the format "tsv", with all its items among `names`. */
INQ_API INQ_MUST_CHECK inq_status inq_order_read(inq_source *source, const inq_names *names,
                                                 inq_order **order);

/* A black box that fails if a sequence comes in its order, whatever is between. Borrows `order`. */
INQ_API INQ_MUST_CHECK inq_status inq_order_simulate(const inq_order *order, inq_oracle **oracle);

#ifdef __cplusplus
}
#endif

#endif
