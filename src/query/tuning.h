/* The query layer's constants. Those on wrong answers were set by bench/graph/errors.c. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_QUERY_TUNING(X) \
    /* Wrong verdicts to expect of one replay, if all were at this confidence. */ \
    X(double, working_risk, 0.2) \
    X(double, confirmed_risk, 2e-3) \
    X(double, proved_risk, 2e-5) \
    X(double, risk_slack, 3)                 /* a replay goes on with so many times that */ \
    X(double, risk_per_clash, 0.03)          /* each clash multiplies the risk by this */ \
    X(uint32_t, most_clashes, 2)             /* the next one is taken for real */ \
    X(uint32_t, short_replay, 100)           /* fewer questions count as this many */ \
    X(uint32_t, enough_for_two, 1000)        /* questions; two answers each then prove a clash */ \
    /* Before any repeat, the rate of error is believed as if from so many answers. */ \
    X(double, prior_rate, 0.01) \
    X(double, prior_answers, 50) \
    /* Limits: a black box is as good as a coin at this rate of so many repeated answers. */ \
    X(double, coin_rate, 0.4) \
    X(uint32_t, coin_answers, 150) \
    X(uint32_t, answers_per_error, 20)       /* with fewer, a run checks more before it ends */ \
    X(double, high_rate, 0.2)                /* and so it does above this rate, */ \
    X(uint32_t, control_answers, 240)        /* until one question has had so many, */ \
    X(uint32_t, rate_step, 12)               /* so many at a time */ \
    X(uint32_t, most_answers, 300)           /* to one question */ \
    /* Choices: what follows "cannot tell", and how many control questions are kept. */ \
    X(uint32_t, retries, 4)                  /* of one question */ \
    X(uint32_t, needed_retries, 20)          /* of one that is needed, once retries have helped */ \
    X(uint32_t, lost_retries, 8)             /* fruitless ones in all */ \
    X(uint32_t, retries_per_recovery, 16)    /* more of those, for each that helps */ \
    X(uint32_t, first_control, 64)           /* one is kept here, and at each doubling */
/* clang-format on */

INQ_TUNING(inq_query_tuning, INQ_QUERY_TUNING);
