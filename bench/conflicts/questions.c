/* The questions that random conflicts among 1,000 items take: the default, and each method under
 * the promise `reliable`, beside the information bound, and on flaky black boxes. Prints Markdown
 * tables. */
#include "conflicts/boxes.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    ITEMS = 1000
};

typedef struct {
    const char *name;
    uint32_t counts[3], trials, round;
    test_conflict_box box;
} scenario;

typedef struct {
    double questions, rounds, bound; /* means */
    uint32_t exact;
} figures;

static figures measure(const scenario *how, inq_conflicts_method method, bool reliable)
{
    figures f = {0};
    for (uint32_t seed = 0; seed < how->trials; seed++) {
        inq_random random = inq_random_from(seed);
        inq_conflicts *hidden = test_conflicts_random(&random, ITEMS, how->counts), *found;
        test_conflict_box box = how->box;
        box.hidden = hidden;
        box.seed = seed;
        const inq_conflicts_options options = {method, .size = how->counts[2] ? 3 : 2};
        const inq_status status = test_conflicts_learn(
            &box, &options, (inq_plan){seed, how->round, .reliable = reliable}, &found);
        f.exact += status == INQ_OK && test_conflicts_equal(hidden, found);
        f.questions += (double)box.cost.questions / how->trials;
        f.rounds += (double)box.cost.rounds / how->trials;
        f.bound += test_conflicts_bound(hidden) / how->trials;
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
    return f;
}

static void compare_methods(void)
{
    static const scenario scenarios[] = {
        {"1 pair", {0, 1}, 20},
        {"10 pairs", {0, 10}, 20},
        {"100 pairs", {0, 100}, 10},
        {"300 pairs", {0, 300}, 2},
        {"3 items, 5 pairs, 2 triples", {3, 5, 2}, 20},
    };
    puts("| Conflicts | Bound | default | / bound | reliable: weighted | angluin-chen | ddmin |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    for (const scenario *how = scenarios; how < scenarios + INQ_COUNT_OF(scenarios); how++) {
        figures f = measure(how, INQ_CONFLICTS_WEIGHTED, false);
        require(f.exact == how->trials);
        printf("| %s | %.0f | %.0f | %.3f |", how->name, f.bound, f.questions,
               f.questions / f.bound);
        for (inq_conflicts_method method = 0; method <= INQ_CONFLICTS_DDMIN; method++) {
            if (method == INQ_CONFLICTS_ANGLUIN_CHEN && how->counts[2] > 0) {
                printf(" |");
                continue;
            }
            f = measure(how, method, true);
            require(f.exact == how->trials);
            printf(" %.0f |", f.questions);
        }
        putchar('\n');
    }
}

static void compare_boxes(void)
{
    static const scenario scenarios[] = {
        {"10 pairs; 10% of failures hide", {0, 10}, 100, .box.miss = 0.1},
        {"10 pairs; 2% of runs fail anyway", {0, 10}, 100, .box.spurious = 0.02},
        {"10 pairs; both", {0, 10}, 100, .box = {.miss = 0.1, .spurious = 0.02}},
        {"10 pairs; 50% of failures hide", {0, 10}, 20, .box.miss = 0.5},
        {"10 pairs; 10% of sets cannot be told",
         {0, 10},
         20,
         .box = {.skip = 0.1, .skips_stick = true}},
        {"100 pairs, in rounds of 8", {0, 100}, 10, 8},
        {"100 pairs, in rounds of 24", {0, 100}, 10, 24},
    };
    puts("\n| Black box | Exact | Questions | Rounds |\n|---|--:|--:|--:|");
    for (const scenario *how = scenarios; how < scenarios + INQ_COUNT_OF(scenarios); how++) {
        const figures f = measure(how, INQ_CONFLICTS_WEIGHTED, false);
        printf("| %s | %" PRIu32 " of %" PRIu32 " | %.0f | %.0f |\n", how->name, f.exact,
               how->trials, f.questions, f.rounds);
    }
}

int main(void)
{
    compare_methods();
    compare_boxes();
    return 0;
}
