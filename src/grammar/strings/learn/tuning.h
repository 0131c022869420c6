/* The string learner's constants. Most of them decide which questions are asked, so a change makes
 * existing journals less useful. They are choices, checked with bench/grammar/parsers.py. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_STRINGS_TUNING(X) \
    /* The search for brackets: a part before and a part after, which repeat together. */ \
    X(uint32_t, most_tokens, 400)       /* of an example that are searched */ \
    X(uint32_t, most_before, 10)        /* tokens, as in {"key": with its space */ \
    X(uint32_t, most_after, 5) \
    X(uint32_t, most_pumps, 2500)       /* for each familiar pair, and for all others together */ \
    X(uint32_t, pumps_of_a_size, 200)   /* in one example */ \
    X(uint32_t, proving_depth, 12)      /* a lower limit on nesting is learned with states */ \
    X(uint32_t, most_insertions, 400)   /* of a bracket into the examples, to find quotes */ \
    X(uint32_t, most_unexplained, 16)   /* strings in a row, for which a quotation is sought */ \
    /* Systematic tests. */ \
    X(uint32_t, most_tests, 60000)      /* a larger stage is thinned to at most so many */ \
    X(uint32_t, near_contexts, 4)       /* of a state's successors */ \
    X(uint32_t, sort_contexts, 24)      /* in which a rule that seems dead is tried */ \
    X(uint32_t, analogies, 3)           /* similar states, that each suggest a rule's sequel */ \
    X(uint32_t, deeper_analogies, 4)    /* rules of such a state's successors */ \
    X(uint32_t, most_pieces, 40)        /* of the examples, that are tried after each state */ \
    X(uint32_t, most_cut, 40)           /* examples, whose prefixes and suffixes are tried, */ \
    X(uint32_t, longest_cut, 200)       /* if they have at most so many bytes */ \
    X(uint32_t, loop_turns, 12) \
    X(uint32_t, loop_length, 70)        /* more than usual bounds, such as 32, 63 or 64 */ \
    X(uint32_t, checked_length, 1100)   /* a bound below this is reported, but not learned */ \
    /* Random tests. */ \
    X(uint32_t, tests_per_rule, 20)     /* the default of the option `random_tests`, */ \
    X(uint32_t, least_tests, 3000)      /* within these bounds */ \
    X(uint32_t, most_random_tests, 20000) \
    X(uint32_t, most_steps, 24)         /* of a random string, beyond a state's own */ \
    /* A language seems to be beyond the learner past these. */ \
    X(uint32_t, most_states, 1000)      /* the default of that option */ \
    X(uint32_t, most_inexact_states, 300) /* the same, once brackets fail to pair up */ \
    X(uint32_t, agreement_tries, 10)    /* lengths, once there has been a surprise */ \
    X(uint32_t, most_surprises, 4)      /* from changing an example in several places alike */
/* clang-format on */

INQ_TUNING(inq_strings_tuning, INQ_STRINGS_TUNING);
