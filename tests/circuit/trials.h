/* Learning a known circuit and judging the result, for tests and benchmarks. */
#ifndef INQ_TESTS_CIRCUIT_TRIALS_H
#define INQ_TESTS_CIRCUIT_TRIALS_H

#include "circuit/circuits.h"

typedef struct {
    bool exact;
    inq_circuit_verdict verdict;
    uint32_t presumed;
    uint64_t questions, rounds;
    double seconds; /* of processor time, the simulation's included */
} test_circuit_trial;

/* By brute force on up to 9 wires, and otherwise by SAT. */
bool test_circuit_is_exact(const inq_circuit *target, const inq_circuit *found);

/* The learner must finish. Null options mean the defaults. */
test_circuit_trial test_circuit_try(const inq_circuit *target, const inq_circuit_options *options,
                                    const inq_plan *plan);

/* One of a family small enough for brute force: 2 to 5 values, alike or mixed, fan-in 2 or 3, with
 * and without shortcuts, with random or nearly constant gates. Any 64 seeds in a row have it all.
 */
inq_circuit *test_circuit_small(uint32_t seed, test_circuit_shape *shape);

uint32_t test_circuit_shortcut_width(const inq_circuit *circuit);

/* Targets of fan-in 2 with 2 or 3 values a wire: with gates that are constant but for a row or two,
 * and with exactly the shortcut width that the options promise. */
void *test_circuit_generate_rare(const void *options, inq_random *random, uint32_t size);
void *test_circuit_generate_promised(const void *options, inq_random *random, uint32_t size);

/* Makes each of the first `places` answers wrong in turn, in each way that it can be. Every run
 * must end with an exact result. */
void test_circuit_survives_slips(const inq_circuit *target, const inq_circuit_options *options,
                                 uint64_t places);

/* inq_circuit_learn() with these options, for the suite that all learners share. */
test_learner test_circuit_learner(const inq_circuit_options *options,
                                  void *(*generate)(const void *, inq_random *, uint32_t),
                                  double (*bound)(const void *));

#endif
