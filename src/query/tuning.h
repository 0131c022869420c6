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
    /* Fitted rates start from so many answers of each kind; bench/conflicts/errors.c tries them. */ \
    X(double, false_yes_prior, 0.5) \
    X(double, true_no_prior, 9.5) \
    X(double, false_no_prior, 1) \
    X(double, true_yes_prior, 2) \
    X(double, least_odds_ratio, 6)           /* of a yes where it is true, to one where it is not */ \
    X(double, most_false_no, 0.8) \
    X(double, share_prior, 0.1)              /* questions of each truth, among those left open */ \
    X(uint32_t, most_fit_steps, 50) \
    X(double, least_fit_gain, 0.003)         /* in log-likelihood, for another step */ \
    /* Limits: a black box is as good as a coin at this rate of so many repeated answers. */ \
    X(double, coin_rate, 0.4) \
    X(uint32_t, coin_answers, 150) \
    X(uint32_t, answers_per_error, 20)       /* with fewer, a run checks more before it ends */ \
    X(double, high_rate, 0.2)                /* and so it does above this rate, */ \
    X(uint32_t, control_answers, 240)        /* until one question has had so many, */ \
    X(uint32_t, rate_step, 12)               /* so many at a time */ \
    X(uint32_t, most_answers, 300)           /* to one question */ \
    X(uint32_t, most_attempts, 10000)        /* at one question, with "cannot tell" */ \
    /* Choices: what follows "cannot tell". */ \
    X(uint32_t, retries, 4)                  /* of one question */ \
    X(uint32_t, needed_retries, 20)          /* of one that is needed, once retries have helped */ \
    X(uint32_t, lost_retries, 8)             /* fruitless ones in all */ \
    X(uint32_t, retries_per_recovery, 16)    /* more of those, for each that helps */ \
    /* Control questions. */ \
    X(uint32_t, first_control, 64)           /* replies before the second; the run then grows */ \
    X(uint32_t, control_growth, 3)           /* by so many times its length before the next, */ \
    X(uint32_t, control_interval, 1024)      /* or by this, if that is less */ \
    X(uint32_t, dead_answers, 24)            /* all alike, before a known answer can end a run */ \
    X(uint32_t, known_misses, 12)            /* in a row, which no slips explain */ \
    /* The test for a change. Chance passes it in under 1 run of 1,000. */ \
    X(uint32_t, change_per_outvoted, 3)      /* an outvoted answer cancels so many overturns */ \
    X(double, change_threshold, 14) \
    X(double, change_per_log, 1.7)           /* more, since a long run has more chances */
/* clang-format on */

INQ_TUNING(inq_query_tuning, INQ_QUERY_TUNING);
