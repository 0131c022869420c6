/* The query layer's constants. The programs bench/AREA/errors.c set those on wrong answers, and
 * tests/query/ holds the cases behind the others. */
#ifndef INQ_QUERY_TUNING_H
#define INQ_QUERY_TUNING_H

#include <stdint.h>

static const struct {
    /* Wrong verdicts to expect of one replay, if all were at this confidence. */
    double working_risk, confirmed_risk, proved_risk;
    double risk_slack;     /* a replay goes on until its risk is this many times too high */
    double risk_per_clash; /* each clash multiplies the working risk by this */
    uint32_t most_clashes; /* the next one is taken for real */
    uint32_t short_replay; /* one with fewer questions is treated as having this many */

    /* With fewer questions than this, a second answer to each may repeat an error unnoticed. */
    uint32_t enough_for_two;

    /* Before any repeat, the rate of error is believed as if from so many answers. */
    double prior_rate, prior_answers;

    /* A black box is as good as a coin at this rate of so many repeated answers, or when a single
     * question has had the most. */
    double coin_rate;
    uint32_t coin_answers, most_answers;

    /* After "cannot tell": the retries of one question, and the fruitless ones allowed in all, to
     * which each that brings an answer adds. */
    uint32_t retries, lost_retries, retries_per_recovery;

    uint32_t first_control; /* a control question is kept here, and each time the count doubles */
} inq_query_tuning = {
    .working_risk = 0.2,
    .confirmed_risk = 2e-3,
    .proved_risk = 2e-5,
    .risk_slack = 3,
    .risk_per_clash = 0.03,
    .most_clashes = 2,
    .short_replay = 100,
    .enough_for_two = 1000,
    .prior_rate = 0.01,
    .prior_answers = 50,
    .coin_rate = 0.4,
    .coin_answers = 150,
    .most_answers = 300,
    .retries = 4,
    .lost_retries = 8,
    .retries_per_recovery = 16,
    .first_control = 64,
};

#endif
