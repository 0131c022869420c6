/* Each method on a black box that errs: right, refused and wrong runs, and their cost.
 *
 *     bench_circuit_errors [TRIALS [ROW]] */
#include "circuit/trials.h"

#include <stdio.h>

static void *boolean(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    return test_circuit_random(&(test_circuit_shape){size, 2, 2}, random);
}

static void *mixed(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    return test_circuit_random(&(test_circuit_shape){size, 2, 4, .mixed = true}, random);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *title;
        inq_circuit_options options;
        void *(*generate)(const void *, inq_random *, uint32_t);
        uint32_t wires;
    } rows[] = {
        {"circuit, 14 wires", {0}, boolean, 14},
        {"circuit, 20 wires, `--fan-in 2`", {.fan_in = 2}, boolean, 20},
        {"circuit, 12 wires of 2 to 4 values", {0}, mixed, 12},
        {"circuit, 5 wires, nearly constant gates", {0}, test_circuit_generate_rare, 5},
        {"circuit, the same, `--fan-in 2`", {.fan_in = 2}, test_circuit_generate_rare, 5},
        {"Distinguishing Paths, 6 wires", {INQ_CIRCUIT_PATHS}, test_circuit_generate_promised, 6},
        {"Distinguishing Paths, few fixed, 6 wires",
         {INQ_CIRCUIT_PATHS_FEW_FIXED},
         test_circuit_generate_promised,
         6},
        {"Distinguishing Paths, shortcut width 1, 5 wires",
         {INQ_CIRCUIT_PATHS, 2, 1},
         test_circuit_generate_promised,
         5},
    };
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1000;
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        const test_learner learner = test_circuit_learner(&rows[i].options, rows[i].generate, NULL);
        if (argc <= 2 || strtoul(argv[2], NULL, 10) == i + 1)
            test_learner_print_outcomes(rows[i].title, &learner, rows[i].wires, trials);
    }
    return 0;
}
