/* Pools against rounds and the rate of wrong answers, and how well the probabilities hold. Prints
 * Markdown tables. Usage: bench_pools_rounds TRIALS [GRAPH...]; with files, they are the targets.
 */
#include "pools/plates.h"

#include "base/memory.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef struct {
    const char *title;
    inq_pools_options options;
    uint32_t items, singles, pairs;
    const inq_graph *graph; /* in place of a random target */
} setting;

static const uint32_t rounds[] = {1, 2, 3, 5};
static const double rates[] = {0, 0.02, 0.05};

static void try_setting(const setting *s, double rate, uint32_t trials,
                        test_pools_outcomes *outcomes)
{
    for (uint32_t trial = 0; trial < trials; trial++) {
        const uint64_t seed = inq_mix(trial) + s->options.rounds + (uint64_t)(1000 * rate);
        inq_random random = inq_random_from(seed);
        inq_graph *drawn =
            s->graph ? NULL : test_pools_target(s->items, s->singles, s->pairs, 1, &random);
        test_pools_try(drawn ? drawn : s->graph, &s->options, &(inq_plan){.seed = seed}, rate,
                       outcomes);
        inq_graph_free(drawn);
    }
}

/* Each cell has the mean of the pools, and the runs that were right, in doubt or refused, and
 * wrong. */
static void print_rows(setting s, uint32_t trials, test_pools_outcomes *all)
{
    for (size_t i = 0; i < INQ_COUNT_OF(rates); i++) {
        const clock_t began = clock();
        printf("| %s | %g%% |", i ? "" : s.title, 100 * rates[i]);
        for (size_t j = 0; j < INQ_COUNT_OF(rounds); j++) {
            const test_pools_outcomes before = *all;
            s.options.rounds = rounds[j];
            try_setting(&s, rates[i], trials, all);
            printf(" %s (%" PRIu32 "/%" PRIu32 "/%" PRIu32 ") |",
                   INQ_COUNTED((all->pools - before.pools) / trials, ""), all->right - before.right,
                   all->doubtful + all->refused - before.doubtful - before.refused,
                   all->wrong - before.wrong);
        }
        const size_t runs = trials * INQ_COUNT_OF(rounds);
        printf(" %.1f |\n", (double)(clock() - began) / CLOCKS_PER_SEC / (double)runs);
        fflush(stdout);
    }
}

static void print_file(const char *path, uint32_t trials, test_pools_outcomes *all)
{
    g_autofree char *file = g_path_get_basename(path);
    inq_source *source;
    inq_graph *read, *graph;
    assert_ok(inq_source_open(path, &source));
    assert_ok(inq_graph_read(source, NULL, &read));
    assert_ok(inq_graph_over(read, inq_graph_vertices(read), true, &graph));
    for (inq_pools_kind kind = INQ_POOLS_GRAPH; kind <= INQ_POOLS_COUNTS; kind++) {
        char title[200];
        snprintf(title, sizeof title, "%s, by %s", file, kind == INQ_POOLS_GRAPH ? "any" : "count");
        print_rows((setting){title, {kind, .simple = true}, .graph = graph}, trials, all);
    }
    inq_graph_free(graph);
    inq_graph_free(read);
    inq_source_free(source);
}

static void print_calibration(const test_pools_outcomes *all)
{
    puts("\n| Probability up to | Candidates | Expected to be real | Real |\n|--:|--:|--:|--:|");
    for (size_t i = 0; i < TEST_POOLS_BINS; i++)
        printf("| %g | %.0f | %.1f | %.0f |\n", test_pools_bins[i], all->bins[i].candidates,
               all->bins[i].claimed, all->bins[i].real);
    printf("\nFindings false or missing: %.1f expected, %.0f real. Runs refused: %" PRIu32 ".\n",
           all->expected_errors, all->errors, all->refused);
}

int main(int argc, char **argv)
{
    static const setting settings[] = {
        {"10 of 1,000 items fail alone", {INQ_POOLS_ITEMS}, 1000, 10},
        {"1 item and 8 pairs of 60", {INQ_POOLS_CONFLICTS}, 60, 1, 8},
        {"30 pairs of 200, pools of 24", {INQ_POOLS_CONFLICTS, .max_items = 24}, 200, 0, 30},
        {"60 edges on 50, by any", {INQ_POOLS_GRAPH}, 50, 0, 60},
        {"60 edges on 50, by count", {INQ_POOLS_COUNTS, .simple = true}, 50, 0, 60},
    };
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 20;
    test_pools_outcomes all = {0};
    puts("| Target | Wrong answers | 1 round | 2 rounds | 3 rounds | 5 rounds | CPU seconds a run "
         "|\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; argc <= 2 && i < INQ_COUNT_OF(settings); i++)
        print_rows(settings[i], trials, &all);
    for (int i = 2; i < argc; i++)
        print_file(argv[i], trials, &all);
    print_calibration(&all);
    return 0;
}
