/* The runs that conflicts among factors take, and how often the result is exact, as Markdown.
 *
 *     bench_factors_runs [TRIALS] */
#include "factors/models.h"

#include <stdio.h>
#include <time.h>

static const struct {
    const char *title;
    test_factor_shape shape;
} rows[] = {
    {"20 factors of 4 values, no conflict", {20, 4, 4}},
    {"the same, 1 pair", {20, 4, 4, {0, 1}}},
    {"the same, 3 pairs", {20, 4, 4, {0, 3}}},
    {"3 pairs, and 5 forbidden", {20, 4, 4, {0, 3}, .forbidden = 5}},
    {"3 pairs, and 2 that cannot be told", {20, 4, 4, {0, 3}, .untold = 2}},
    {"3 pairs, and 2 values that fail alone", {20, 4, 4, {2, 3}}},
    {"2 pairs and 2 triples, `--size 3`", {20, 4, 4, {0, 2, 2}, .size = 3}},
    {"100 factors of 2 values, 5 pairs", {100, 2, 2, {0, 5}}},
    {"100 factors of 2 to 6 values, 10 pairs", {100, 2, 6, {0, 10}}},
    {"3 pairs, 20% of failures hidden", {20, 4, 4, {0, 3}, .missed = 0.2}},
    {"3 pairs, 50% hidden", {20, 4, 4, {0, 3}, .missed = 0.5}},
    {"1 pair, 50% hidden", {20, 4, 4, {0, 1}, .missed = 0.5}},
    {"3 pairs, 70% hidden", {20, 4, 4, {0, 3}, .missed = 0.7}},
    {"1 pair, 70% hidden", {20, 4, 4, {0, 1}, .missed = 0.7}},
    {"3 pairs, 5% of other runs fail", {20, 4, 4, {0, 3}, .spurious = 0.05}},
    {"3 pairs, 10% of all answers wrong", {20, 4, 4, {0, 3}, .missed = 0.1, .spurious = 0.1}},
    {"3 pairs, 20% \"cannot tell\"", {20, 4, 4, {0, 3}, .skipped = 0.2}},
    {"a coin", {20, 4, 4, {0, 3}, .missed = 0.5, .spurious = 0.5}},
};

int main(int count, char **arguments)
{
    const uint32_t trials = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 40;
    printf("| Model | Exact | Refused | Wrong | Runs | With `--reliable` | CPU ms |\n"
           "|---|--:|--:|--:|--:|--:|--:|\n");
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        const test_factor_shape shape = rows[i].shape;
        const clock_t began = clock();
        const test_factor_outcomes ends = test_factor_try(shape, (inq_plan){0}, trials);
        const double milliseconds = 1e3 * (double)(clock() - began) / CLOCKS_PER_SEC / trials;
        printf("| %s | %u | %u | %u | %.0f | ", rows[i].title, ends.right, ends.refused, ends.wrong,
               ends.runs);
        if (shape.missed + shape.spurious + shape.skipped == 0)
            printf("%.0f ", test_factor_try(shape, (inq_plan){.reliable = true}, trials).runs);
        printf("| %.0f |\n", milliseconds);
        fflush(stdout);
    }
    return 0;
}
