/* The constants of the learner of conflicts among factors. bench/factors/runs.c shows their cost,
 * and how often it ends right. Most decide the questions, so a change makes journals miss. */
#pragma once

#include "base/tuning.h"
#include "query/queries.h"

/* clang-format off */
#define INQ_FACTORS_TUNING(X) \
    /* The accepted odds of a wrong verdict. */ \
    X(double, rough, 0.1)                    /* where a later step would show the error */ \
    X(double, firm, 0.01)                    /* where it would cost many runs */ \
    X(double, sure, 1e-4)                    /* where it would be printed */ \
    X(double, large_risk, 1e-7)              /* for a conflict past the size, and its parts, */ \
    X(uint32_t, large_answers, 4)            /* which also take so many answers */ \
    /* The rates of error. */ \
    X(float, conflict_chance, 0.98f)         /* that a run with a conflict should fail */ \
    X(uint32_t, fit_growth, 32)              /* fit when the answers grow by 1 part in so many */ \
    X(double, rate_answers, 400)             /* a rate from fewer refuses nothing */ \
    X(double, most_spurious, 0.3) \
    X(double, most_missed, 0.79)             /* the fit goes no higher than 0.8 */ \
    X(double, many_spurious, 2.5)            /* so many must strike the passing run too */ \
    X(uint32_t, control_interval, 24)        /* replies without a pass, before one is repeated */ \
    X(uint32_t, longest_streak, 150)         /* runs to wait for an answer to come again */ \
    X(uint32_t, least_repeats, 24)           /* of the configuration that gave it most often */ \
    X(double, change_risk, 0.2)              /* of taking chance for a change, after so many */ \
    /* Covering arrays. */ \
    X(uint32_t, least_covers, 2) \
    X(uint32_t, lone_covers, 3)              /* with one conflict, flakiness may not show, */ \
    X(uint32_t, quiet_covers, 8)             /* and with none, half of all failures may hide */ \
    X(double, hidden_risk, 0.002)            /* that a conflict hid in every pass */ \
    X(uint32_t, most_trials, 20)             /* configurations built for each that is run */ \
    X(uint64_t, trial_tuples, 1 << 16)       /* tuples in all of those trials */ \
    X(uint32_t, packed_tuples, 8)            /* open ones that a trial tries, for each factor */ \
    X(uint32_t, sweeps, 2)                   /* over the factors, to improve a trial */ \
    /* Locating and confirming. */ \
    X(uint32_t, first_tries, 128)            /* to find any configuration that passes */ \
    X(uint32_t, shuffles, 4)                 /* to find one between two others */ \
    X(uint32_t, confirming_runs, 8) \
    X(uint32_t, small_confirming_runs, 40)   /* below the size, where it may be several larger */ \
    X(uint32_t, most_cycles, 60)             /* of cover and audit, beyond two for each finding */
/* clang-format on */

INQ_TUNING(inq_factors_tuning, INQ_FACTORS_TUNING);

#define INQ_RUN_ROUGH ((inq_error_bound){1, inq_factors_tuning.rough, inq_factors_tuning.rough})
#define INQ_RUN_FIRM(answers) \
    ((inq_error_bound){(answers), inq_factors_tuning.firm, inq_factors_tuning.firm})
#define INQ_RUN_SURE(answers) \
    ((inq_error_bound){(answers), inq_factors_tuning.sure, inq_factors_tuning.sure})
