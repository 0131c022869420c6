/* A black box's rates of error, and Wald's sequential test of a question's answers under them. */
#pragma once

#include <inquest/base.h>

/* Counts of answers, by the true answer: [0] is for no, and [1] for yes and for every number. */
typedef struct {
    double wrong[2], all[2];
} inq_error_counts;

/* So many questions that have had the same answers. */
typedef struct {
    uint32_t questions, yes, no;
    float chance; /* before its answers, that yes is true; if 0, that is estimated too */
} inq_tally;

typedef struct {
    double rate[2];          /* of wrong answers, by the true one; zeros if nothing is fitted */
    inq_error_counts counts; /* as expected under those rates */
} inq_noise_fit;

/* Estimates the two rates of error in answers of yes or no, where a majority may be wrong. */
inq_noise_fit inq_noise_estimate(const inq_tally *tallies, size_t size);

typedef struct {
    bool erratic; /* some question has had two different answers */
    inq_error_counts seen;
    inq_error_counts prior; /* added to `seen`, so that a few answers give a sane estimate */
    inq_noise_fit fit;      /* if there is one, it is believed in place of those majorities */
} inq_noise;

/* The estimated chance of a wrong answer where the true one is `truth`. */
static inline double inq_noise_rate(const inq_noise *noise, bool truth)
{
    if (noise->fit.rate[truth] > 0)
        return noise->fit.rate[truth];
    return (noise->seen.wrong[truth] + noise->prior.wrong[truth]) /
           (noise->seen.all[truth] + noise->prior.all[truth]);
}

/* The same by the fit's counts alone, for a report; 0 if less than half an answer seems wrong. */
static inline double inq_noise_seen_rate(const inq_noise *noise, bool truth)
{
    const inq_error_counts *counts = &noise->fit.counts;
    return counts->wrong[truth] >= 0.5 ? counts->wrong[truth] / counts->all[truth] : 0;
}

/* The log-likelihood that the fit's answers gain if the two truths are answered differently. */
double inq_noise_contrast(const inq_noise *noise);

/* The logarithm of the odds that `truth` is right, after so many answers for and against it. */
double inq_noise_log_odds(const inq_noise *noise, bool truth, uint32_t agreeing, uint32_t others);

/* How many more answers for `truth` take the odds against it down to `risk`; 0 if they are there.
 * A black box that is not erratic is believed. */
uint32_t inq_noise_shortfall(const inq_noise *noise, bool truth, uint32_t lead, double risk);
