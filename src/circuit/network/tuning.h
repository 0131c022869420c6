/* The constants of the network fit. Those of the prior, the search and the choice of experiments
 * were set with bench/network/models.c; the others are limits or choices. Costs are in nats. A
 * change to any but the last group changes the questions, so that old journals no longer answer
 * them. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_NETWORK_TUNING(X) \
    /* The schedule. */ \
    X(uint32_t, max_fixed, 3) \
    X(uint32_t, rounds, 5) \
    X(uint32_t, round_per_wire, 2) \
    X(uint32_t, refit_share, 10)          /* small rounds are joined until they add a tenth */ \
    X(uint32_t, held_back, 5)             /* a fifth of the first experiments */ \
    X(uint32_t, least_controlled, 8)      /* experiments in a round that has a control */ \
    X(uint32_t, most_repeats, 8)          /* of one experiment */ \
    /* The prior. */ \
    X(double, literal_cost, 2)            /* for its place, beyond the cost of naming it */ \
    X(double, known_cost, 2) \
    X(double, always_on_cost, 1) \
    X(double, first_noise, 0.03) \
    X(double, least_noise, 0.005) \
    X(double, most_noise, 0.2) \
    X(double, unproved_noise, 0.05)       /* the most that a score forgives, unless repeats differ */ \
    /* The search. A sweep proposes a change to each wire's rule. */ \
    X(uint32_t, sweeps, 60)               /* from `hot` down to 1, after each round */ \
    X(double, full_effort_wires, 80) \
    X(uint32_t, samples, 24)               /* from each chain */ \
    X(uint32_t, closing_sweeps, 8)        /* at `cold` */ \
    X(double, hot, 12) \
    X(double, cold, 0.05) \
    X(uint32_t, places, 8)                /* in a rule, that one draw tries on average */ \
    X(double, margin, 8)                  /* in temperatures: a worse proposal is not simulated */ \
    X(double, swap_chance, 0.15) \
    X(double, blind_chance, 0.1) \
    X(double, focus_chance, 0.4) \
    X(double, shrink_chance, 0.3)         /* of a rule, before each draw for a sample */ \
    X(uint32_t, first_checkpoint, 12)     /* updates, before the search for a cycle begins */ \
    X(double, updates_per_wire, 0.75)     /* before the last checkpoint, */ \
    X(uint32_t, last_updates, 32)         /* and all those after it */ \
    /* Choosing experiments. */ \
    X(uint32_t, candidates, 8192) \
    X(uint32_t, candidates_per_wire, 256) \
    X(uint32_t, candidates_per_choice, 16) \
    X(uint32_t, varied_share, 8)          /* one candidate in so many fixes any number of wires */ \
    X(double, random_share, 0.1) \
    X(double, doubt_left, 0.3)            /* after each experiment that tests it, */ \
    X(uint32_t, most_tests, 4)            /* and nothing after so many */ \
    X(double, least_merit, 1e-3) \
    X(uint32_t, most_refusals, 200)       /* in a row, before no experiment seems to be left */ \
    /* Judging. */ \
    X(uint32_t, judged_share, 6)          /* the score covers a sixth of the experiments or more */ \
    X(double, poor_score, 0.8) \
    X(double, firm, 0.9) \
    X(double, misfit_deviations, 4) \
    X(uint32_t, least_streak, 3) \
    X(double, death_evidence, 24)
/* clang-format on */

INQ_TUNING(inq_network_tuning, INQ_NETWORK_TUNING);

enum {
    INQ_NETWORK_CHAINS = 4
};
