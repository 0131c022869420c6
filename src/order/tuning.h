/* The constants of the search for order-dependent tests. bench/order/planted.c tries them. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_ORDER_TUNING(X) \
    X(uint32_t, orders, 26) \
    X(uint32_t, plane, 7)               /* a prime; the plane has one direction more than this */ \
    X(double, first_share, 0.85)        /* of the orders; the rest are run if the cost allows */ \
    X(double, overhead, 4)              /* times the suite, for all but the whole orders */ \
    X(double, reserve, 1)               /* of that, for what only the last orders expose */ \
    X(uint32_t, small_suite, 1000)      /* for the overhead, fewer tests count as this many */ \
    /* The likeliest causes are tried first, in blocks. */ \
    X(uint32_t, few, 16)                /* the least size of a block, but for the first ones */ \
    X(uint32_t, growth, 4)              /* of those; later ones add the inverse of this */ \
    X(uint32_t, sure_witnesses, 4)      /* an effect in so many passes is sought at any cost */ \
    X(double, near_prior, 0.5)          /* that the cause is listed near the test, */ \
    X(uint32_t, near, 40)               /* which is within so many places */ \
    X(uint32_t, tests_per_start, 8)     /* what a run costs, beside its tests */ \
    X(uint32_t, most_alone, 40)         /* runs of a test alone, to see whether it is flaky */ \
    X(double, blind_reach, 0.4)         /* how often a cause works, if distance does not tell */ \
    X(double, stray_rate, 0.01)         /* of outcomes that go against the true cause */ \
    /* A cause is confirmed by pairs of runs, with it and without. A flaky test wins a pair at */ \
    /* most 1 time in 4, and so all of them about 1 time in 10,000. */ \
    X(int32_t, most_wins, 7) \
    X(int32_t, least_wins, 2)           /* however well the cause fits the whole orders */ \
    X(int32_t, wins_per_loss, 2) \
    X(int32_t, hopeless, -5) \
    /* With one verdict for each run, an order is reduced once it has this score: */ \
    X(int32_t, steady_score, 9) \
    X(int32_t, erratic_score, 15)       /* once a repeat has differed */ \
    X(int32_t, effect_score, 3)         /* for each failure; a pass takes 1 away */ \
    X(uint32_t, closing_runs, 20)       /* passes of a known failure, which show a dead box */ \
    X(uint8_t, closing_attempt, 200)    /* the number of the first */
/* clang-format on */

INQ_TUNING(inq_order_tuning, INQ_ORDER_TUNING);
