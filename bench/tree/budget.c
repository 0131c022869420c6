/* What a budget costs in accuracy when distances are very noisy, saturated or missing. */
#include "tree/noise.h"

#include <math.h>
#include <stdio.h>

enum {
    LEAVES = 1000,
    TREES = 10,
    FIRST_SEED = 100
};

static const uint64_t budgets[] = {40, 30, 25, 20, 15}; /* questions a leaf */

static const struct {
    const char *name;
    test_noise noise;
} boxes[] = {
    {"off by up to 10%", {0.1}},
    {"off by up to 30%", {0.3}},
    {"off by up to 40%", {0.4}},
    {"10%, and one in ten NA at random", {0.1, .failed = 0.1}},
    {"10%, saturated above 0.45", {0.1, .too_far = 0.45, .jump = 1.5}},
    {"10%, saturated above 0.35", {0.1, .too_far = 0.35, .jump = 1.5}},
};

typedef struct {
    double missed, guessed; /* in percent of the splits, and of the leaves */
    double questions;       /* a leaf */
} means;

static means measure(test_noise noise, uint64_t budget)
{
    means mean = {0};
    for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + TREES; seed++) {
        inq_tree *target = test_tree_yule(seed, LEAVES);
        const test_outcome got = test_noisy_learn(target, noise, (inq_tree_options){0},
                                                  (inq_plan){.seed = seed}, budget * LEAVES);
        mean.missed += 100 * test_splits_missed(target, got.tree) / TREES;
        mean.guessed += 100.0 * got.summary.guessed / LEAVES / TREES;
        mean.questions += (double)got.facts.questions / LEAVES / TREES;
        inq_tree_free(got.tree);
        inq_tree_free(target);
    }
    return mean;
}

/* Of all pairs, in percent. */
static double share_saturated(test_noise noise)
{
    double far = 0;
    for (uint64_t seed = FIRST_SEED; noise.too_far > 0 && seed < FIRST_SEED + TREES; seed++) {
        inq_tree *target = test_tree_yule(seed, LEAVES);
        double *distances = test_tree_distances(target, target->names);
        for (size_t pair = 0; pair < (size_t)LEAVES * LEAVES; pair++)
            far += distances[pair] > noise.too_far;
        free(distances);
        inq_tree_free(target);
    }
    return 100 * far / TREES / LEAVES / (LEAVES - 1);
}

int main(void)
{
    printf("| Distances | Saturated, %% | Questions a leaf | No budget |");
    for (size_t i = 0; i < INQ_COUNT_OF(budgets); i++)
        printf(" %d a leaf |", (int)budgets[i]);
    printf("\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (size_t box = 0; box < INQ_COUNT_OF(boxes); box++) {
        const means ample = measure(boxes[box].noise, 0);
        printf("| %s | %.0f | %.0f | %.1f |", boxes[box].name, share_saturated(boxes[box].noise),
               ample.questions, ample.missed);
        for (size_t i = 0; i < INQ_COUNT_OF(budgets); i++) {
            const means tight = measure(boxes[box].noise, budgets[i]);
            printf(" %.1f", tight.missed);
            if (round(tight.guessed) > 0)
                printf(" (%.0f)", tight.guessed);
            printf(" |");
        }
        printf("\n");
    }
    return 0;
}
