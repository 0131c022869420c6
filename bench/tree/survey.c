/* How often a matrix without a diagonal is refused as similarities, in percent. The optional
 * argument is the number of trees. */
#include "tree/noise.h"

#include <stdio.h>

static const uint32_t sizes[] = {3, 5, 8, 12, 20, 100};

static const struct {
    const char *name;
    double mean; /* distance */
    test_noise noise;
} boxes[] = {
    {"percent identities about 95", 5, {0.1, .similarity = 100}},
    {"percent identities about 60", 40, {0.1, .similarity = 100}},
    {"fractions of identity about 0.8", 0.2, {0.1, .similarity = 1}},
    {"fractions of identity about 0.8, very noisy", 0.2, {0.3, .similarity = 1}},
    {"scores about 700", 300, {0.1, .similarity = 1000}},
    {"distances about 0.1", 0.1, {0.1}},
    {"distances about 0.3", 0.3, {0.1}},
    {"distances about 0.5", 0.5, {0.1}},
    {"distances about 0.5, very noisy", 0.5, {0.3}},
    {"distances about 70", 70, {0.1}},
};

static bool is_refused(test_noise noise, double mean, uint32_t size, uint64_t seed)
{
    inq_tree *target = test_tree_yule(seed, size);
    double *distances = test_tree_distances(target, target->names), sum = 0;
    for (size_t i = 0; i < (size_t)size * size; i++)
        sum += distances[i];
    noise.scale = mean * size * (size - 1) / sum;
    noise.built_in = noise.no_diagonal = true;
    const test_outcome got =
        test_noisy_learn(target, noise, (inq_tree_options){0}, (inq_plan){.seed = seed}, 0);
    inq_tree_free(got.tree);
    inq_tree_free(target);
    free(distances);
    return got.status == INQ_BAD_INPUT;
}

int main(int argc, char **argv)
{
    const uint64_t trees = argc > 1 ? strtoul(argv[1], NULL, 10) : 100;
    puts("| Answers | 3 items | 5 | 8 | 12 | 20 | 100 |\n|---|--:|--:|--:|--:|--:|--:|");
    for (size_t box = 0; box < INQ_COUNT_OF(boxes); box++) {
        printf("| %s |", boxes[box].name);
        for (size_t i = 0; i < INQ_COUNT_OF(sizes); i++) {
            double refused = 0;
            for (uint64_t seed = 0; seed < trees; seed++)
                refused += is_refused(boxes[box].noise, boxes[box].mean, sizes[i], seed);
            printf(" %.0f |", 100 * refused / (double)trees);
        }
        putchar('\n');
    }
    return 0;
}
