/* Holds certificates against brute force on many small circuits, and Distinguishing Paths against
 * its lemmas on those without shortcuts. Fails if either is wrong.
 *
 *     bench_circuit_small [CIRCUITS] */
#include "circuit/trials.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    const uint32_t count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 10000;
    uint32_t certified = 0, false_certificates = 0, presuming = 0, exact = 0, reduced = 0;
    for (uint32_t seed = 0; seed < count; seed++) {
        test_circuit_shape shape;
        inq_circuit *target = test_circuit_small(seed, &shape);
        const inq_plan plan = {seed, .round = seed % 3 ? 1 : 8};
        const test_circuit_trial promised =
            test_circuit_try(target, &(inq_circuit_options){.fan_in = shape.fan_in}, &plan);
        certified += promised.verdict == INQ_CIRCUIT_CERTIFIED;
        false_certificates += promised.verdict == INQ_CIRCUIT_CERTIFIED && !promised.exact;
        presuming += promised.presumed > 0;
        exact += test_circuit_try(target, NULL, &plan).exact;
        reduced += shape.reduced;
        if (shape.reduced)
            test_circuit_check_lemmas(target,
                                      &(inq_circuit_options){INQ_CIRCUIT_PATHS, shape.fan_in});
        inq_circuit_free(target);
    }
    printf("%" PRIu32 " circuits\n", count);
    printf("with the fan-in promised: %" PRIu32 " certified, %" PRIu32 " falsely, %" PRIu32
           " with presumed edges\n",
           certified, false_certificates, presuming);
    printf("without: %" PRIu32 " exact\n", exact);
    printf("Lemmas 18 and 19 hold on the %" PRIu32 " without shortcuts\n", reduced);
    return false_certificates > 0;
}
