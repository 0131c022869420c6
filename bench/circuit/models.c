/* Learns a cone of each file, feedback cut, with default settings and several seeds.
 *
 *     bench_circuit_models largest|any SEEDS FILE...
 *
 * The cone is the largest, or for each seed that of a random wire, at least a third as large. Each
 * run that ends wrong is named, and `circuit learn` repeats it with that --observe and --seed. */
#include "circuit/trials.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

static inq_circuit *read_cone(const char *path, const char *observe)
{
    inq_source *source;
    inq_circuit *whole, *cone;
    assert_ok(inq_source_open(path, &source));
    assert_ok(inq_circuit_read(source, NULL, &(inq_circuit_reading){observe, true}, &whole));
    assert_ok(inq_circuit_cone(whole, &cone));
    inq_circuit_free(whole);
    inq_source_free(source);
    return cone;
}

static inq_circuit *read_any_cone(const char *path, const inq_circuit *largest, uint32_t seed)
{
    for (inq_random random = inq_random_from(seed);;) {
        const uint32_t wire = inq_random_below(&random, largest->size);
        if (largest->gates[wire].fan_in == 0)
            continue;
        inq_circuit *cone = read_cone(path, inq_names_at(largest->names, wire));
        if (3 * cone->size >= largest->size)
            return cone;
        inq_circuit_free(cone);
    }
}

/* Adds each run's questions a wire to `costs`, and returns how many were exact. */
static uint32_t measure(const char *path, bool any, uint32_t seeds, inq_indices *costs)
{
    g_autofree char *file = g_path_get_basename(path);
    inq_circuit *largest = read_cone(path, NULL);
    uint32_t exact = 0;
    double wires = 0, questions = 0, presumed = 0, seconds = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        inq_circuit *other = any ? read_any_cone(path, largest, seed) : NULL;
        const inq_circuit *target = any ? other : largest;
        const test_circuit_trial trial = test_circuit_try(target, NULL, &(inq_plan){seed});
        if (!trial.exact)
            printf("wrong: %s, observing %s, seed %" PRIu32 "\n", file,
                   inq_names_at(target->names, target->observed), seed);
        exact += trial.exact;
        wires += target->size;
        questions += (double)trial.questions;
        presumed += trial.presumed;
        seconds += trial.seconds;
        assert_ok(INQ_PUSH(*costs, (uint32_t)((trial.questions - 1) / target->size + 1)));
        inq_circuit_free(other);
    }
    printf("%-24s %6.0f %6" PRIu32 " %10.1f %9.1f %8.2f\n", file, wires / seeds, exact,
           questions / wires, presumed / seeds, seconds / seeds);
    fflush(stdout);
    inq_circuit_free(largest);
    return exact;
}

int main(int argc, char **argv)
{
    const uint32_t seeds = argc > 3 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    if (seeds == 0) {
        fprintf(stderr, "usage: %s largest|any SEEDS FILE...\n", argv[0]);
        return 2;
    }
    inq_indices costs = {0};
    uint32_t exact = 0;
    printf("%-24s %6s %6s %10s %9s %8s\n", "file", "wires", "exact", "asked/wire", "presumed",
           "seconds");
    for (int i = 3; i < argc; i++)
        exact += measure(argv[i], strcmp(argv[1], "any") == 0, seeds, &costs);

    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    inq_indices_sort(costs.at, costs.size);
    printf("exact in %" PRIu32 " of %zu runs; median %" PRIu32 " questions a wire; peak %ld MB\n",
           exact, costs.size, costs.at[costs.size / 2], usage.ru_maxrss / 1024);
    inq_free(costs.at);
    return 0;
}
