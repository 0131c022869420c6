/* Learns random circuits: large ones with default settings, and then ones without shortcuts, by
 * each method.
 *
 *     bench_circuit_random [SEEDS] */
#include "circuit/trials.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const char *name;
    inq_circuit_options options;
    uint32_t round;
} method;

static void measure(const test_circuit_shape *shape, const method *how, uint32_t seeds)
{
    uint32_t exact = 0, certified = 0;
    double questions = 0, most = 0, rounds = 0, seconds = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        inq_random random = inq_random_from(seed);
        inq_circuit *target = test_circuit_random(shape, &random);
        const test_circuit_trial trial =
            test_circuit_try(target, &how->options, &(inq_plan){seed, how->round});
        exact += trial.exact;
        certified += trial.verdict == INQ_CIRCUIT_CERTIFIED;
        questions += (double)trial.questions / shape->wires;
        most = INQ_MAX(most, (double)trial.questions / shape->wires);
        rounds += (double)trial.rounds / shape->wires;
        seconds += trial.seconds;
        inq_circuit_free(target);
    }
    printf("%5" PRIu32 " %6" PRIu32 " %6" PRIu32 " %9s  %-22s %5" PRIu32 " %9" PRIu32
           " %10.1f %8.1f %11.1f %7.2f\n",
           shape->wires, shape->fan_in, shape->values, shape->reduced ? "no" : "yes", how->name,
           exact, certified, questions / seeds, most, rounds / seeds, seconds / seeds);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    static const test_circuit_shape large[] = {{500, 2, 2}, {500, 2, 8}, {500, 3, 2}};
    static const test_circuit_shape reduced[] = {{100, 2, 2, .reduced = true},
                                                 {30, 2, 4, .reduced = true}};
    static const method methods[] = {
        {"general"},
        {"general, fan-in 2", {.fan_in = 2}},
        {"distinguishing paths", {INQ_CIRCUIT_PATHS, .fan_in = 2}},
    };
    const uint32_t seeds = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 10;
    printf("wires fan-in values shortcuts  method                 exact certified asked/wire     "
           "most rounds/wire seconds\n");
    for (size_t i = 0; i < INQ_COUNT_OF(large); i++)
        measure(&large[i], &methods[0], seeds);
    measure(&large[0], &(method){"general, rounds of 8", .round = 8}, seeds);
    measure(&large[0], &methods[1], seeds);
    for (size_t i = 0; i < INQ_COUNT_OF(reduced); i++)
        for (size_t j = 0; j < INQ_COUNT_OF(methods); j++)
            measure(&reduced[i], &methods[j], seeds);
    return 0;
}
