/* A black box's rates of error, and Wald's sequential test of a question's answers under them. */
#pragma once

#include <inquest/base.h>

/* Counts of answers, by the true answer: [0] is for no, and [1] for yes and for every number. */
typedef struct {
    double wrong[2], all[2];
} inq_error_counts;

typedef struct {
    bool erratic; /* some question has had two different answers */
    inq_error_counts seen;
    inq_error_counts prior; /* added to `seen`, so that a few answers give a sane estimate */
} inq_noise;

/* The estimated chance of a wrong answer where the true one is `truth`. */
static inline double inq_noise_rate(const inq_noise *noise, bool truth)
{
    return (noise->seen.wrong[truth] + noise->prior.wrong[truth]) /
           (noise->seen.all[truth] + noise->prior.all[truth]);
}

/* The logarithm of the odds that `truth` is right, after so many answers for and against it. */
double inq_noise_log_odds(const inq_noise *noise, bool truth, uint32_t agreeing, uint32_t others);

/* How many more answers for `truth` take the odds against it down to `risk`; 0 if they are there.
 * A black box that is not erratic is believed. */
uint32_t inq_noise_shortfall(const inq_noise *noise, bool truth, uint32_t lead, double risk);
