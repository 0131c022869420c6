/* The time and memory that 100 conflicts among 10,000 items take, with each method. Exits 1 if the
 * default takes 20 ms a question, the simulated black box included, or 200 MB. */
#include "conflicts/boxes.h"

#include <inttypes.h>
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

int main(void)
{
    inq_random random = inq_random_from(1);
    inq_conflicts *hidden = test_conflicts_random(&random, 10000, (uint32_t[]){0, 100, 0});
    const bool holds =
        measure(hidden, INQ_CONFLICTS_WEIGHTED, "weighted") < 20 && peak_megabytes() < 200;
    measure(hidden, INQ_CONFLICTS_ANGLUIN_CHEN, "angluin-chen");
    measure(hidden, INQ_CONFLICTS_DDMIN, "ddmin");
    inq_conflicts_free(hidden);
    return !holds;
}
