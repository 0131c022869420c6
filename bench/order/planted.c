/* Usage: bench_order_planted [SUITES [FIRST_SEED]]
 * Plants order-dependent tests in simulated suites of 1,000, in files of 40, and prints how many
 * are missed and how many tests are executed. */
#include "order/suites.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>

static const struct {
    const char *title;
    test_suite_settings settings;
} rows[] = {
    {"no cleaner", {15, 5}},
    {"1 cleaner each", {15, 5, .cleaners = 1}},
    {"2 cleaners each", {15, 5, .cleaners = 2}},
    {"3 cleaners each", {15, 5, .cleaners = 3}},
    {"5 cleaners each", {15, 5, .cleaners = 5}},
    {"10 cleaners each", {15, 5, .cleaners = 10}},
    {"3 cleaners, all in the victim's file", {15, 5, .cleaners = 3, .placement = PLACED_IN_FILE}},
    {"3 cleaners, on a file's fixture", {15, 5, .cleaners = 3, .placement = PLACED_ON_FIXTURE}},
    {"2 cleaners, in the files of both", {15, 5, .cleaners = 2, .placement = PLACED_NEAR_BOTH}},
    {"the same, with a fixture in every file",
     {15, 5, .cleaners = 2, .placement = PLACED_NEAR_BOTH, .has_fixtures = true}},
    {"10 causes each, any of which will do", {10, 10, .causes = 10}},
    {"100 to find, 1 cleaner each", {75, 25, .cleaners = 1}},
    {"2 cleaners; 20 flaky, 5 failing, 3 fatal", {15, 5, 20, 5, 3, .cleaners = 2}},
    {"1 cleaner; 5 victims that crash", {5, .cleaners = 1, .victims_crash = true}},
};

int main(int count, char **words)
{
    const uint64_t suites = count > 1 ? strtoull(words[1], NULL, 10) : 100;
    const uint64_t first = count > 2 ? strtoull(words[2], NULL, 10) : 1000000;
    puts("| Suite | Planted | Missed | Unexplained | Wrongly blamed | Executed, mean | Executed, "
         "most |");
    puts("|---|--:|--:|--:|--:|--:|--:|");
    for (size_t row = 0; row < INQ_COUNT_OF(rows); row++) {
        test_score all = {0};
        double sum = 0, most = 0;
        for (uint64_t seed = first; seed < first + suites; seed++) {
            inq_random random = inq_random_from(~seed);
            test_suite *suite = test_suite_new(&rows[row].settings, &random, 1000);
            inq_order *order;
            assert_ok(test_suite_learn(suite, &(inq_plan){.seed = seed}, &order));
            const test_score score = test_suite_score(suite, order);
            all.planted += score.planted;
            all.found += score.found;
            all.unexplained += score.unexplained;
            all.blamed += score.blamed;
            sum += (double)inq_order_shown(order).executed / 1000;
            most = fmax(most, (double)inq_order_shown(order).executed / 1000);
            inq_order_free(order);
            test_suite_free(suite);
        }
        printf("| %s | %u | %u | %u | %u | %.1f | %.1f |\n", rows[row].title, all.planted,
               all.planted - all.found, all.unexplained, all.blamed, sum / (double)suites, most);
        fflush(stdout);
    }
    return 0;
}
