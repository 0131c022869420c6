/* The constants of the JSON learner. They decide which questions are asked, so a change makes
 * existing journals less useful. They are choices, checked with bench/grammar/learn_json.py. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_JSON_TUNING(X) \
    /* A bound beyond these is taken for none. */ \
    X(int64_t, far_number, 9000000000000000) /* in steps, of which a real has a thousand to 1 */ \
    X(int64_t, far_length, 10000) \
    X(int64_t, far_items, 1100) \
    X(int64_t, far_members, 300)        /* of an object, and of an array of unique items */ \
    \
    X(uint32_t, most_depth, 40) \
    X(uint32_t, most_unseen_depth, 3)   /* levels below all that the examples have */ \
    X(uint32_t, most_passes, 2200)      /* at one place; each level of a recursion takes one */ \
    X(uint32_t, most_variants, 48)      /* of objects or arrays at one place */ \
    X(uint32_t, most_patterns, 4)       /* likewise */ \
    X(uint32_t, most_positions, 16)     /* of a tuple */ \
    X(uint32_t, longest_pattern, 200)   /* in characters of its seed */ \
    X(uint32_t, most_refusals, 64)      /* of seeds, before the others are passed over */ \
    X(uint32_t, few_refusals, 8)        /* the same for guesses, while none is accepted */ \
    X(uint32_t, late_seeds, 4)          /* that are tested although a shape has them */ \
    X(uint32_t, borrowed_keys, 48)      /* of other objects, that are tried on a closed one */ \
    X(uint32_t, most_cases, 12)         /* of a range of numbers that may select a variant */ \
    X(uint32_t, map_keys, 12)           /* that are like any other, before more are not tried */ \
    X(uint32_t, long_value, 1000)       /* bytes, past which a seed is cut down */ \
    X(uint32_t, longest_logged, 16384)  /* bytes of a question */ \
    X(uint32_t, replayed_share, 6)      /* one in so many of the questions about deeper places */ \
    X(uint32_t, tests_a_rule, 5) \
    X(uint32_t, least_tests, 200) \
    X(uint32_t, test_depth, 6) \
    X(uint32_t, most_hypotheses, 6) \
    X(uint32_t, most_counterexamples, 4) /* that one round of tests gives, of each verdict */
/* clang-format on */

INQ_TUNING(inq_json_tuning, INQ_JSON_TUNING);
