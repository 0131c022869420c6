/* Pairwise F1 and questions a record, by the judge's rate of error and by how telling the text is.
 * Usage: bench_linkage_quality [TRIALS [ROUND [ROW]]] */
#include "base/memory.h"
#include "linkage/people.h"

#include <stdio.h>

static const struct {
    const char *title;
    uint32_t size;
    test_people_settings settings;
} rows[] = {
    {"1,000 addresses in groups of 1 to 20", 1000, {1, 20}},
    {"the same, a fifth with a stranger's text", 1000, {1, 20, .useless = 0.2}},
    {"the same, all with a stranger's text", 1000, {1, 20, .useless = 1}},
    {"1,000 addresses in groups of 1 to 4", 1000, {1, 4}},
    {"400 in groups of 1 to 4, 30% with a stranger's text", 400, {1, 4, .useless = 0.3}},
    {"the same, half with a stranger's text", 400, {1, 4, .useless = 0.5}},
    {"1,000 addresses, 9 people in 10 only once", 1000, {2, 3, .alone = 0.9}},
    {"1,000 short names in groups of 1 to 4", 1000, {1, 4, .style = TEST_SHORT_NAMES}},
    {"1,000 Chinese names in groups of 1 to 4", 1000, {1, 4, .style = TEST_CHINESE}},
    {"200 in groups of 1 to 4, all with a stranger's text", 200, {1, 4, .useless = 1}},
    {"1,000 addresses without duplicates", 1000, {1, 1}},
};

static const double error_rates[] = {0, 0.01, 0.03, 0.1};

static void print_cell(size_t row, double error, uint32_t trials, uint32_t round)
{
    double f1 = 0, questions = 0;
    for (uint32_t seed = 0; seed < trials; seed++) {
        inq_random random = inq_random_from(seed);
        test_people *people = test_people_new(&rows[row].settings, &random, rows[row].size);
        const test_linkage_score score = test_people_learn(people, error, &(inq_plan){seed, round});
        f1 += score.f1;
        questions += (double)score.questions / inq_names_size(inq_items_names(people->items));
        test_people_free(people);
    }
    printf(" %.3f, %.2f |", f1 / trials, questions / trials);
    fflush(stdout);
}

int main(int count, char **words)
{
    const uint32_t trials = count > 1 ? (uint32_t)strtoul(words[1], NULL, 10) : 10;
    const uint32_t round = count > 2 ? (uint32_t)strtoul(words[2], NULL, 10) : 1;
    printf("| F1, questions a record | No errors | 1%% wrong | 3%% wrong | 10%% wrong |\n"
           "|---|--:|--:|--:|--:|\n");
    for (size_t row = 0; row < INQ_COUNT_OF(rows); row++) {
        if (count > 3 && row != strtoul(words[3], NULL, 10))
            continue;
        printf("| %s |", rows[row].title);
        for (size_t i = 0; i < INQ_COUNT_OF(error_rates); i++)
            print_cell(row, error_rates[i], trials, round);
        printf("\n");
    }
}
