/* How each method ends when answers are flipped at random. Prints rows of Markdown tables. The
 * argument is the number of trials at each rate. */
#include "conflicts/learner.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>

/* The rates at which a black box is hard to tell from a coin, or from one that never fails. */
static void print_high_rates(uint32_t trials)
{
    static const struct {
        const char *title;
        test_conflict_box box;
        uint32_t pairs;
    } rows[] = {
        {"1 pair; 15% of runs fail anyway", {.spurious = 0.15}, 1},
        {"1 pair; 30% of runs fail anyway", {.spurious = 0.3}, 1},
        {"1 pair; 30% of failures hide", {.miss = 0.3}, 1},
        {"1 pair; 70% of failures hide", {.miss = 0.7}, 1},
        {"no conflict; 2% of runs fail anyway", {.spurious = 0.02}},
        {"no conflict; 30% of runs fail anyway", {.spurious = 0.3}},
        {"a coin", {.spurious = 0.5}},
    };
    puts("\n| Among 100 items | Right | Refused | Wrong | Questions |\n|---|--:|--:|--:|--:|");
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        const test_conflict_outcomes ends = test_conflicts_try(
            rows[i].box, &(test_conflict_setting){{0}, {0, rows[i].pairs}}, 100, trials);
        printf("| %s | %" PRIu32 " | %" PRIu32 " | %" PRIu32 " | %.0f |\n", rows[i].title,
               ends.right, ends.refused, ends.wrong, ends.questions);
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *title;
        test_conflict_setting setting;
        uint32_t items;
    } rows[] = {
        {"conflicts, weighted: 1 item and 9 pairs among 100", {{0}, {1, 9}}, 100},
        {"conflicts, angluin-chen: the same", {{INQ_CONFLICTS_ANGLUIN_CHEN}, {1, 9}}, 100},
        {"conflicts, ddmin: the same", {{INQ_CONFLICTS_DDMIN}, {1, 9}}, 100},
        {"conflicts, weighted: 3 pairs and 2 triples among 60", {{.size = 3}, {0, 3, 2}}, 60},
        {"conflicts, weighted: 1 pair among 30", {{0}, {0, 1}}, 30},
        {"conflicts as a graph, from C: 20 pairs among 30", {{.graph = true}, {0, 20}}, 30},
    };
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1000;
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        const test_learner learner = test_conflict_learner(&rows[i].setting);
        test_learner_print_outcomes(rows[i].title, &learner, rows[i].items, trials);
    }
    print_high_rates(trials);
    return 0;
}
