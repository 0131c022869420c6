/* Conflicts among settings that each take one of several values: combinatorial interaction testing.
 *
 * A factor is such a setting, and each of its values is an item named FACTOR=VALUE. A configuration
 * has one value of every factor, and no combination that is forbidden. The black box says whether
 * it fails (INQ_ASK_ANY). A conflict is a minimal combination with which every configuration fails.
 */
#ifndef INQUEST_FACTORS_H
#define INQUEST_FACTORS_H

#include <inquest/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Factors and their values ---- */

typedef struct inq_factors inq_factors;

INQ_API INQ_MUST_CHECK inq_status inq_factors_new(inq_factors **factors);
INQ_API void inq_factors_free(inq_factors *factors);

/* Adds a factor, whose first value is its usual one. INQ_BAD_INPUT if it has none, or a name comes
 * twice; INQ_TOO_LARGE past 4,096 factors. After a failure, `factors` can only be freed. */
INQ_API INQ_MUST_CHECK inq_status inq_factors_add(inq_factors *factors, const char *name,
                                                  const char *const *values, size_t size);

/* Reads lines of FACTOR<tab>VALUE... At most 256 MiB. */
INQ_API INQ_MUST_CHECK inq_status inq_factors_read(inq_source *source, inq_factors **factors);

/* The items, factor after factor. */
INQ_API const inq_names *inq_factors_names(const inq_factors *factors);
INQ_API uint32_t inq_factors_size(const inq_factors *factors);

/* ---- Learning ---- */

/* All zeros is a good default. */
typedef struct {
    uint32_t size; /* complete up to combinations of this many values; 0 means 2 */
    bool first;    /* stop at one conflict */

    /* Optional: combinations that no question may hold, over the factors' names. */
    const inq_conflicts *forbidden;
} inq_factors_options;

typedef struct inq_factor_conflicts inq_factor_conflicts;

/* Finds every conflict of up to `size` values, and the larger ones that it meets. `options` may be
 * null. It asks a covering array, so the cost grows with the logarithm of the number of factors.
 *
 * Only all configurations could prove a conflict. Each one found has never passed, although it was
 * run beside every value of every other factor, and in more ways if it is smaller than `size`.
 * The plan's `reliable` spares repeats, and each combination then passes once.
 *
 * After INQ_BUDGET_SPENT, *found holds those confirmed so far. INQ_BAD_INPUT if every configuration
 * is forbidden. INQ_CONTRADICTION if none is found that passes, or the black box is too erratic;
 * INQ_BOX_BROKE if it never can tell, or has stopped failing or passing for good. INQ_TOO_LARGE
 * past 2^26 combinations of `size` values. */
INQ_API INQ_MUST_CHECK inq_status inq_factors_learn(inq_oracle *oracle, const inq_factors *factors,
                                                    const inq_factors_options *options,
                                                    const inq_plan *plan,
                                                    inq_factor_conflicts **found);

/* The same through a runner, whose items are the factors' names. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_factor_conflicts(inq_runner *runner,
                                                              const inq_factors *factors,
                                                              const inq_factors_options *options,
                                                              inq_factor_conflicts **found);

/* ---- The result ---- */

INQ_API void inq_factor_conflicts_free(inq_factor_conflicts *found);

/* The conflicts, with their evidence, the values to drop and the untested combinations. A witness
 * is a whole configuration, which holds no other conflict. */
INQ_API const inq_conflicts *inq_factor_conflicts_list(const inq_factor_conflicts *found);

/* The minimal combinations of up to `size` values that are allowed, but only beside some conflict
 * or untested combination. They follow from the list, and are left out of it. */
INQ_API const inq_conflicts *inq_factor_conflicts_implied(const inq_factor_conflicts *found);

/* A configuration that has passed, as an item for each factor; null if the budget ended first. */
INQ_API const uint32_t *inq_factor_conflicts_passing(const inq_factor_conflicts *found);

/* As inq_conflicts_write(). "json" also has "witnesses": [[name]], one for each conflict,
 * "implied": [[name]] and "passing": [name]. */
INQ_API INQ_MUST_CHECK inq_status inq_factor_conflicts_write(const inq_factor_conflicts *found,
                                                             const char *format, char **text);

/* In words: what has been shown, and what was assumed. */
INQ_API INQ_MUST_CHECK inq_status inq_factor_conflicts_describe(const inq_factor_conflicts *found,
                                                                char **text);

#ifdef __cplusplus
}
#endif

#endif
