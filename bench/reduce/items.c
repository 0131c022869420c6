/* Runs and rounds to reduce 1,000 items to a hidden core, and how wrong answers bear on that. */
#include "reduce/program.h"

#include <stdio.h>

enum {
    ITEMS = 1000,
    TRIALS = 500,
    FIRST_SEED = 1000000
};

typedef struct {
    double runs, rounds;
    uint32_t exact;
} reduce_costs;

static reduce_costs measure(const test_program_settings *settings, uint32_t jobs)
{
    const test_learner learner = test_program_learner(settings);
    reduce_costs costs = {0};
    for (uint32_t seed = FIRST_SEED; seed < FIRST_SEED + TRIALS; seed++) {
        inq_random random = inq_random_from(seed);
        void *target = learner.generate(settings, &random, ITEMS), *result;
        inq_oracle *oracle;
        assert_ok(learner.simulate(target, &oracle));
        assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
        if (learner.learn(settings, target, oracle, &(inq_plan){.round = jobs}, &result) == INQ_OK)
            costs.exact += learner.matches(target, result);
        costs.runs += (double)inq_oracle_facts(oracle).questions / TRIALS;
        costs.rounds += (double)inq_oracle_facts(oracle).rounds / TRIALS;
        inq_oracle_free(oracle);
        learner.free_result(result);
        learner.free_target(target);
    }
    return costs;
}

int main(void)
{
    static const test_program_settings rows[] = {{1},       {10},         {40},
                                                 {10, 0.5}, {10, 0, 0.3}, {10, 0, 0.6}};
    puts("| Core | Use others | Hidden | Exact | Runs | Exact, 8 jobs | Rounds, 8 jobs |");
    for (const test_program_settings *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        const reduce_costs one = measure(row, 1), eight = measure(row, 8);
        printf("| %u | %.0f%% | %.0f%% | %u | %.0f | %u | %.0f |\n", row->core, 100 * row->tangled,
               100 * row->hidden, one.exact, one.runs, eight.exact, eight.rounds);
    }
    const test_learner learner = test_program_learner(&rows[1]);
    test_learner_print_outcomes("`reduce --items`, 10 of 1,000", &learner, ITEMS, TRIALS);
}
