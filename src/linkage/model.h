/* How likely two groups are to be one thing, by their text and by the judge's answers. */
#pragma once

#include "base/union_find.h"
#include "linkage/judge.h"

enum {
    INQ_MATCH_WEIGHTS = 5
};

/* What one answer adds to the log odds of a match. */
typedef struct {
    double yes, no;
} inq_answer_weights;

/* Each rate is drawn towards the mean of both, which counts `unseen` more wrong answers. No rate is
 * below `least`. */
inq_answer_weights inq_answer_weights_from(const inq_error_counts *counts, double unseen,
                                           double least);

/* What is learned about one kind of comparison. */
typedef struct {
    double weights[INQ_MATCH_WEIGHTS];
    double asked, matches; /* first questions, and those that surely found a match */
} inq_match_regression;

typedef struct {
    inq_match_regression suggested, blind; /* by the text, and without it */

    inq_error_rate errors;
    inq_answer_weights seen;     /* by the errors seen: a judge without any is believed */
    inq_answer_weights expected; /* allowing for unseen ones, for the chances that a user is told */
    inq_answer_weights feared;   /* at a least rate of error, for deciding what to ask */

    bool is_audited; /* the text has passed, so matches without it may be as rare as they seem */

    uint32_t groups, loners; /* all, and those of one record */
    double mates;            /* the mean number of other records in a record's group */
    size_t fitted;           /* the judgements at the last fit */
} inq_match_model;

/* Fits the model to the answers, as `groups` explains them. All zeros is a model to start from. */
void inq_match_model_fit(inq_match_model *model, inq_judge *judge, const inq_union_find *groups);

/* The log odds of a match before any answer. */
double inq_match_prior(const inq_match_model *model, const inq_match_features *features);

static inline double inq_match_evidence(inq_answer_weights weights, inq_pair_votes votes)
{
    return weights.yes * votes.yes + weights.no * votes.no;
}

double inq_match_chance(double log_odds);

/* The share of first questions that have found a match. */
static inline double inq_match_yield(const inq_match_model *model)
{
    return (model->suggested.matches + model->blind.matches + 1) /
           (model->suggested.asked + model->blind.asked + 2);
}

/* Whether no more can be asked about two sets with so many pairs between them. */
bool inq_match_is_exhausted(inq_pair_votes votes, uint64_t pairs);

/* Whether such sets are one group. Text alone joins nothing, and nor does a single yes where a
 * second could have been had. */
bool inq_match_holds(const inq_match_model *model, double prior, inq_pair_votes votes,
                     uint64_t pairs);
