/* The first item of a list or history that fails, or at which a noisy number steps.
 *
 * The first item is taken to pass and the last to fail. One item, the culprit, brought the failure,
 * and all that descend from it have it too. */
#ifndef INQUEST_BISECT_H
#define INQUEST_BISECT_H

#include <inquest/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Which items descend from which, as the commits of a repository do. */
typedef struct inq_history inq_history;

INQ_API INQ_MUST_CHECK inq_status inq_history_new(inq_history **history);
INQ_API void inq_history_free(inq_history *history);

/* Adds the next item. Its parents must be earlier items. A history takes least memory if the items
 * of a branch stand together, and is INQ_TOO_LARGE if it would take over 512 MiB. */
INQ_API INQ_MUST_CHECK inq_status inq_history_add(inq_history *history, const uint32_t *parents,
                                                  size_t size);

/* Has a `reliable` bisection in rounds of one test the very items that git bisect would, until one
 * is skipped. `order` holds every item once, as `git rev-list --reverse` lists them. */
INQ_API INQ_MUST_CHECK inq_status inq_history_follow_git(inq_history *history,
                                                         const uint32_t *order, size_t size);

/* All zeros asks for the first failure in a plain list. */
typedef struct {
    /* Null if each item descends from the one before. The last item must descend from all others,
     * except perhaps the first. */
    const inq_history *history;

    bool measure; /* ask for numbers, and find where they step up or down */
} inq_bisect_options;

/* Each level is the median of the numbers that were measured there. */
typedef struct {
    double before, after;
    double error;       /* the standard error of their difference */
    double first, last; /* the levels at the two ends */
    bool is_partial;    /* the ends differ by clearly more or less than this step */
} inq_shift;

/* One run: 1 for a failure and 0 for a pass, or the number that was measured. */
typedef struct {
    uint32_t item;
    double value; /* NaN, once, for an item about which the black box could never tell */
} inq_bisect_run;

typedef struct {
    /* The culprit. If there are several, in ascending order, it is one of them, and the black box
     * cannot tell about the items that would decide. */
    uint32_t *items;
    uint32_t size;
    double probability; /* that the culprit is among them */

    /* The share of runs that failed, on items without the culprit and with it. */
    double failures_before, failures_after;

    bool measured;
    inq_shift step; /* if measured */

    inq_bisect_run *runs; /* what the result rests on */
    size_t run_count;
} inq_culprit;

INQ_API void inq_culprit_free(inq_culprit *culprit);

/* Asks INQ_ASK_ANY, or INQ_ASK_MEASURE, about one item at a time, until one item is 99.5% likely.
 * It learns how often failures hide or come by chance, and allows for outliers among numbers.
 *
 * Under the plan's promise `reliable`, in rounds of one, a list of n > 2 items takes at most
 * ceil(log2(n - 1)) + 1 questions, or one more for numbers. "Cannot tell" adds to that.
 *
 * INQ_CONTRADICTION if the ends do not differ, or no single culprit explains the answers. After
 * INQ_BUDGET_SPENT the result is the likeliest item so far. */
INQ_API INQ_MUST_CHECK inq_status inq_bisect(inq_oracle *oracle, const inq_names *names,
                                             const inq_bisect_options *options,
                                             const inq_plan *plan, inq_culprit **culprit);

/* The same through a runner. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_bisect(inq_runner *runner,
                                                    const inq_bisect_options *options,
                                                    inq_culprit **culprit);

/* The format is "text", the default, with one name a line; or "json". */
INQ_API INQ_MUST_CHECK inq_status inq_culprit_write(const inq_culprit *culprit,
                                                    const inq_names *names, const char *format,
                                                    char **text);

/* A black box that answers 1 for `culprit` and its descendants, and 0 for other items. Borrows
 * `history`, which is null for a plain list. */
INQ_API INQ_MUST_CHECK inq_status inq_bisect_simulate(const inq_history *history, uint32_t culprit,
                                                      inq_oracle **oracle);

#ifdef __cplusplus
}
#endif

#endif
