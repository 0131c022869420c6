/* How bisection ends among 1,000 versions, with flaky tests and noisy numbers. Prints a Markdown
 * table. The arguments are the number of trials, the first seed, and words that a row must hold. */
#include "bisect/boxes.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *title;
    test_regression box;
    inq_plan plan;
    uint32_t rarity; /* a costly row gets so many times fewer trials */
} rows[] = {
    {"test: sound, on trust", .plan = {.reliable = true}},
    {"test: sound"},
    {"test: sound, 8 jobs", .plan = {.round = 8}},
    {"test: 30% of failures hide", {.hidden = 0.3}},
    {"test: 50% of failures hide", {.hidden = 0.5}},
    {"test: 50% hide, 8 jobs", {.hidden = 0.5}, {.round = 8}},
    {"test: 80% of failures hide", {.hidden = 0.8}, .rarity = 5},
    {"test: 10% of runs fail anyway", {.spurious = 0.1}},
    {"test: 30% hide and 10% fail anyway", {.hidden = 0.3, .spurious = 0.1}},
    {"test: 20% of versions are skipped", {.skipped = 0.2}},
    {"test: 100 versions in a row are skipped", {.broken = 100}},
    {"test: never fails", {.hidden = 1}, .rarity = 10},
    {"test: always fails", {.spurious = 1}, .rarity = 10},
    {"test: 30% of all runs fail", {.hidden = 0.7, .spurious = 0.3}, .rarity = 5},
    {"number: step of 20", {.noise = TEST_NORMAL, .step = 20}},
    {"number: step of 2, normal noise", {.noise = TEST_NORMAL, .step = 2}},
    {"number: step of 2, 8 jobs", {.noise = TEST_NORMAL, .step = 2}, {.round = 8}},
    {"number: step of 1", {.noise = TEST_NORMAL, .step = 1}, .rarity = 10},
    {"number: step of 2, rounded to 2", {.noise = TEST_ROUNDED, .step = 2}, .rarity = 2},
    {"number: step of 3, delays", {.noise = TEST_TIMINGS, .step = 3}, .rarity = 2},
    {"number: step of -10, delays", {.noise = TEST_TIMINGS, .step = -10}},
    {"number: step of 4, Cauchy noise", {.noise = TEST_CAUCHY, .step = 4}, .rarity = 2},
    {"number: no step", {.noise = TEST_NORMAL}, .rarity = 2},
    {"number: no step, delays", {.noise = TEST_TIMINGS}, .rarity = 2},
    {"number: no step, even drift of 10", {.noise = TEST_NORMAL, .drift = 10}, .rarity = 50},
};

int main(int count, char **arguments)
{
    const uint32_t trials = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 1000;
    puts("| Black box | Right | Refused | Wrong | Median runs | Mean runs | Mean rounds |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        if (count > 3 && !strstr(rows[i].title, arguments[3]))
            continue;
        inq_plan plan = rows[i].plan;
        plan.seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1000000;
        const test_bisections ends =
            test_bisect(rows[i].box, 1000, plan, INQ_MAX(trials / INQ_MAX(rows[i].rarity, 1), 1));
        printf("| %s | %" PRIu32 " | %" PRIu32 " | %" PRIu32 " | %.0f | %.1f | %.1f |\n",
               rows[i].title, ends.right, ends.refused, ends.wrong, ends.median, ends.mean,
               ends.rounds);
        fflush(stdout);
    }
}
