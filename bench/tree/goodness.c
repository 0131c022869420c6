/* The cophenetic correlation that the noisy learner reports, and how often it calls a fit poor. The
 * optional argument is the number of trees. */
#include "tree/noise.h"

#include <stdio.h>

static const uint32_t sizes[] = {6, 10, 20, 50, 150};

static const struct {
    const char *name;
    test_noise noise;
} boxes[] = {
    {"off by up to 10%", {.error = 0.1}},
    {"off by up to 30%", {.error = 0.3}},
    {"random numbers", {.at_random = true}},
    {"random numbers, from a file", {.at_random = true, .built_in = true}},
};

int main(int argc, char **argv)
{
    const uint64_t trees = argc > 1 ? strtoul(argv[1], NULL, 10) : 30;
    puts("| Distances | 6 leaves | 10 | 20 | 50 | 150 |\n|---|--:|--:|--:|--:|--:|");
    for (size_t box = 0; box < INQ_COUNT_OF(boxes); box++) {
        printf("| %s |", boxes[box].name);
        for (size_t i = 0; i < INQ_COUNT_OF(sizes); i++) {
            double correlation = 0, poor = 0;
            for (uint64_t seed = 0; seed < trees; seed++) {
                inq_tree *target = test_tree_yule(seed, sizes[i]);
                const test_outcome got = test_noisy_learn(
                    target, boxes[box].noise, (inq_tree_options){0}, (inq_plan){.seed = seed}, 0);
                assert_ok(got.status);
                correlation += got.summary.fit.correlation / (double)trees;
                poor += 100.0 * got.summary.fit.is_poor / (double)trees;
                inq_tree_free(got.tree);
                inq_tree_free(target);
            }
            printf(" %.2f (%.0f) |", correlation, poor);
        }
        putchar('\n');
    }
    return 0;
}
