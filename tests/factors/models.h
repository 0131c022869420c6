/* Random models of factors with hidden conflicts, and a black box that answers about one. */
#ifndef INQ_TESTS_FACTORS_MODELS_H
#define INQ_TESTS_FACTORS_MODELS_H

#include "conflicts/factors/factors.h"
#include "support/harness.h"

typedef struct {
    uint32_t factors;
    uint32_t least_values, most_values;
    uint32_t conflicts[3]; /* of one value, of two and of three */
    uint32_t forbidden;    /* pairs */
    uint32_t untold;       /* pairs about which the black box cannot tell */
    bool overlap;          /* without it, no two combinations share a factor */
    uint32_t size;         /* for the learner */

    double missed, spurious, skipped; /* the chances of a wrong pass, failure or "cannot tell" */
    uint32_t fails_from, skips_from;  /* the run from which it does nothing else; 0 for never */
} test_factor_shape;

typedef struct {
    test_factor_shape shape;
    inq_factors *factors;
    inq_conflicts *hidden, *forbidden, *untold;
    inq_random random; /* of the errors */
    uint64_t runs;
} test_factor_model;

test_factor_model *test_factor_model_new(test_factor_shape shape, inq_random *random);
void test_factor_model_free(test_factor_model *model);

/* Whether the configuration holds one of the combinations. */
bool test_factor_holds_any(const inq_factors *factors, const uint32_t *configuration,
                           const inq_conflicts *combinations);

/* The black box requires each question to be an allowed configuration. */
inq_status test_factor_model_learn(test_factor_model *model, inq_plan plan,
                                   inq_factor_conflicts **found);

bool test_factor_lists_equal(const inq_conflicts *a, const inq_conflicts *b);

typedef struct {
    uint32_t right, refused, wrong;
    double runs; /* on average */
} test_factor_outcomes;

/* For shapes without overlap, whose hidden conflicts are the only right answer. */
test_factor_outcomes test_factor_try(test_factor_shape shape, inq_plan plan, uint32_t trials);

#endif
