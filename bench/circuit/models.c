/* Learns the largest cone of each file, feedback cut, with default settings and several seeds.
 *
 *     bench_circuit_models SEEDS FILE... */
#include "circuit/trials.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static inq_circuit *read_cone(const char *path)
{
    inq_source *source;
    inq_circuit *whole, *cone;
    assert_ok(inq_source_open(path, &source));
    assert_ok(inq_circuit_read(source, NULL, &(inq_circuit_reading){.cut_feedback = true}, &whole));
    assert_ok(inq_circuit_cone(whole, &cone));
    inq_circuit_free(whole);
    inq_source_free(source);
    return cone;
}

/* Adds each run's questions a wire to `costs`, and returns how many were exact. */
static uint32_t measure(const char *path, uint32_t seeds, inq_indices *costs)
{
    inq_circuit *target = read_cone(path);
    uint32_t exact = 0;
    double questions = 0, presumed = 0, seconds = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        const test_circuit_trial trial = test_circuit_try(target, NULL, &(inq_plan){seed});
        exact += trial.exact;
        questions += (double)trial.questions;
        presumed += trial.presumed;
        seconds += trial.seconds;
        assert_ok(INQ_PUSH(*costs, (uint32_t)((trial.questions - 1) / target->size + 1)));
    }
    printf("%-24s %6" PRIu32 " %6" PRIu32 " %10.1f %9.1f %8.2f\n", basename(path), target->size,
           exact, questions / seeds / target->size, presumed / seeds, seconds / seeds);
    fflush(stdout);
    inq_circuit_free(target);
    return exact;
}

int main(int argc, char **argv)
{
    const uint32_t seeds = argc > 2 ? (uint32_t)strtoul(argv[1], NULL, 10) : 0;
    if (seeds == 0) {
        fprintf(stderr, "usage: %s SEEDS FILE...\n", argv[0]);
        return 2;
    }
    inq_indices costs = {0};
    uint32_t exact = 0;
    printf("%-24s %6s %6s %10s %9s %8s\n", "file", "wires", "exact", "asked/wire", "presumed",
           "seconds");
    for (int i = 2; i < argc; i++)
        exact += measure(argv[i], seeds, &costs);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    inq_indices_sort(costs.at, costs.size);
    printf("exact in %" PRIu32 " of %zu runs; median %" PRIu32 " questions a wire; peak %ld MB\n",
           exact, costs.size, costs.at[costs.size / 2], usage.ru_maxrss / 1024);
    inq_free(costs.at);
    return 0;
}
