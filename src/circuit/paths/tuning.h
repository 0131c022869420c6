/* The constants of Distinguishing Paths. All are limits or choices, which no benchmark set. */
#ifndef INQ_CIRCUIT_PATHS_TUNING_H
#define INQ_CIRCUIT_PATHS_TUNING_H

#include <stdint.h>

static const struct {
    uint32_t first_fan_in; /* if none is promised */
    uint32_t open_round;   /* if the plan leaves the size of a round open */

    /* The random tests are few beside the method's own thousands a wire, and in a small circuit
     * they are most of the experiments that there are. */
    uint32_t tests_a_wire, fewest_tests;

    double most_questions; /* each answer is remembered, so this many take some gigabytes */

    /* What a larger fan-in may cost unasked: seconds of simulation, or minutes of a command. */
    double cheap_widening, widening;

    /* With so many answers and no error in any that was repeated, a contradiction is real. A wrong
     * answer that hid an input would have to be the only wrong one. */
    uint32_t long_run;
} inq_paths_tuning = {
    .first_fan_in = 2,
    .open_round = 256,
    .tests_a_wire = 256,
    .fewest_tests = 4096,
    .most_questions = 5e7,
    .cheap_widening = 2e6,
    .widening = 2e4,
    .long_run = 10000,
};

#endif
