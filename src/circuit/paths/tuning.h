/* The constants of Distinguishing Paths. All are limits or choices, which no benchmark set. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_PATHS_TUNING(X) \
    X(uint32_t, first_fan_in, 2)           /* if none is promised */ \
    X(uint32_t, open_round, 256)           /* if the plan leaves the size of a round open */ \
    X(uint32_t, tests_a_wire, 256)         /* random ones; few beside the method's thousands */ \
    X(uint32_t, fewest_tests, 4096)        /* most of the experiments of a small circuit */ \
    X(double, most_questions, 5e7)         /* so many remembered answers take some gigabytes */ \
    /* What a larger fan-in may cost unasked. */ \
    X(double, cheap_widening, 2e6)         /* seconds of simulation */ \
    X(double, widening, 2e4)               /* minutes of a command */ \
    /* With so many answers and no error in any that was repeated, a contradiction is real: */ \
    /* a wrong answer that hid an input would have to be the only wrong one. */ \
    X(uint32_t, long_run, 10000)
/* clang-format on */

INQ_TUNING(inq_paths_tuning, INQ_PATHS_TUNING);
