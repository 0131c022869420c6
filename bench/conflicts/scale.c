/* The time and memory that 100 conflicts among 10,000 items take, with each method, and how time
 * grows with the items. Exits 1 if the default takes 20 ms a question, the simulated black box
 * included, or 200 MB, or if ten times the items take over 15 times as long. */
#include "conflicts/boxes.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

/* Returns the milliseconds a question. */
static double measure(const inq_conflicts *hidden, inq_conflicts_method method, const char *name)
{
    test_conflict_box box = {hidden};
    inq_conflicts *found;
    const clock_t start = clock();
    assert_ok(test_conflicts_learn(&box, &(inq_conflicts_options){method}, (inq_plan){0}, &found));
    const double questions = (double)box.cost.questions;
    const double milliseconds = 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC / questions;
    require(test_conflicts_equal(hidden, found));
    printf("%s: %" PRIu64 " questions, %.3f times the bound, %.2f ms each, peak so far %.0f MB\n",
           name, box.cost.questions, questions / test_conflicts_bound(hidden), milliseconds,
           peak_megabytes());
    inq_conflicts_free(found);
    return milliseconds;
}

/* The least CPU seconds of three runs, on so many random pairs and on a star if `step` is not 0. */
static double seconds_for(uint32_t items, uint32_t pairs, uint32_t step)
{
    inq_random random = inq_random_from(1);
    inq_conflicts *hidden = test_conflicts_random(&random, items, (uint32_t[]){0, pairs, 0}),
                  *found;
    if (step)
        test_conflicts_add_star(hidden, 0, step);
    double least = INFINITY;
    for (int run = 0; run < 3; run++) {
        const clock_t start = clock();
        assert_ok(test_conflicts_learn(&(test_conflict_box){hidden}, NULL, (inq_plan){0}, &found));
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
        require(test_conflicts_equal(hidden, found));
        inq_conflicts_free(found);
    }
    inq_conflicts_free(hidden);
    return least;
}

static bool grows_slowly(const char *name, uint32_t items, uint32_t pairs, uint32_t step)
{
    const double small = seconds_for(items, pairs, step),
                 large = seconds_for(10 * items, pairs, step);
    printf("%s: %.3f s for %" PRIu32 " items, %.3f s for ten times as many: %.1f times as long\n",
           name, small, items, large, large / small);
    return large <= 15 * small;
}

int main(void)
{
    inq_random random = inq_random_from(1);
    inq_conflicts *hidden = test_conflicts_random(&random, 10000, (uint32_t[]){0, 100, 0});
    bool holds = measure(hidden, INQ_CONFLICTS_WEIGHTED, "weighted") < 20 && peak_megabytes() < 200;
    measure(hidden, INQ_CONFLICTS_ANGLUIN_CHEN, "angluin-chen");
    measure(hidden, INQ_CONFLICTS_DDMIN, "ddmin");
    inq_conflicts_free(hidden);
    holds &= grows_slowly("one item against all", 1000, 0, 1);
    holds &= grows_slowly("one item against a tenth", 1000, 0, 10);
    holds &= grows_slowly("20 pairs", 2000, 20, 0);
    return !holds;
}
