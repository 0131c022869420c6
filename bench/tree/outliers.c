/* What grossly wrong answers cost the noisy learner, on top of continuous noise. The optional
 * argument is the number of trees. */
#include "tree/noise.h"

#include <stdio.h>

enum {
    LEAVES = 1000,
    FIRST_SEED = 200
};

static const double rates[] = {0, 0.002, 0.01, 0.05};

static const struct {
    const char *name;
    test_noise noise;
} boxes[] = {
    {"exact", {.error = 0}},
    {"off by up to 10%, the same each time", {.error = 0.1}},
    {"off by up to 10%, anew each time", {.jitter = 0.1}},
    {"off by up to 30%, the same each time", {.error = 0.3}},
    {"off by up to 30%, anew each time", {.jitter = 0.3}},
};

typedef struct {
    double missed, wrong; /* in percent of the splits, and of the answers by the learner's count */
    double questions;
} means;

static means measure(test_noise noise, bool reliable, uint64_t trees)
{
    means mean = {0};
    for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + trees; seed++) {
        inq_tree *target = test_tree_yule(seed, LEAVES);
        const inq_plan plan = {.seed = seed, .reliable = reliable};
        const test_outcome got = test_noisy_learn(target, noise, (inq_tree_options){0}, plan, 0);
        assert_ok(got.status);
        mean.missed += 100 * test_splits_missed(target, got.tree) / (double)trees;
        mean.wrong += 100 * (double)got.errors.wrong / (double)(got.facts.questions * trees);
        mean.questions += (double)got.facts.questions / (double)trees;
        inq_tree_free(got.tree);
        inq_tree_free(target);
    }
    return mean;
}

int main(int argc, char **argv)
{
    const uint64_t trees = argc > 1 ? strtoul(argv[1], NULL, 10) : 3;
    puts("| Distances | Wrong, % | Reported, % | Splits missed, % | Questions | Missed if "
         "`reliable` | Questions |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    for (size_t box = 0; box < INQ_COUNT_OF(boxes); box++) {
        test_noise noise = boxes[box].noise;
        const double clean = measure(noise, true, trees).questions;
        for (size_t i = 0; i < INQ_COUNT_OF(rates); i++) {
            noise.gross = rates[i];
            const means usual = measure(noise, false, trees),
                        promised = measure(noise, true, trees);
            printf("| %s | %.1f | %.2f | %.1f | %.2f | %.1f | %.2f |\n", i ? "" : boxes[box].name,
                   100 * rates[i], usual.wrong, usual.missed, usual.questions / clean,
                   promised.missed, promised.questions / clean);
        }
    }
    return 0;
}
