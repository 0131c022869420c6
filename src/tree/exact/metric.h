/* The distances that one replay has asked for, and how finely they are rounded. */
#pragma once

#include <inquest/tree.h>

#include "tree/exact/tuning.h"
#include "tree/pairs.h"

/* How a black box may have rounded. Each is tried only if no tree fits under the one before. */
typedef enum {
    INQ_ROUNDED_TO_DOUBLE,
    INQ_ROUNDED_AS_PRINTED, /* to the digits that its answers show, six at least */
    INQ_ROUNDED_TO_FLOAT,
    INQ_ROUNDINGS
} inq_rounding;

typedef struct {
    double distance; /* NAN if the black box gave no finite one */
    bool used;       /* it shaped the tree */
} inq_measurement;

typedef struct {
    inq_queries *queries;
    const inq_tree_options *options;

    INQ_ARRAY(inq_measurement) pairs; /* by number, as of the last inq_metric_ask() */
    bool has_gaps;                    /* some distance is NAN */
    bool is_surveyed;                 /* for a dead black box, by inq_metric_ask() */
    double largest;                   /* answer or distance */
    int digits, decimals;             /* the most that answers have shown */
} inq_metric;

/* Adds a pair for the next inq_metric_ask(), unless it is known. */
INQ_MUST_CHECK inq_status inq_metric_want(inq_metric *metric, uint32_t a, uint32_t b);
INQ_MUST_CHECK inq_status inq_metric_ask(inq_metric *metric);

/* A distance that shapes the tree. It is asked if it is new. */
INQ_MUST_CHECK inq_status inq_metric_use(inq_metric *metric, uint32_t a, uint32_t b,
                                         double *distance);

/* Has every distance among these items INQ_PROVED. */
INQ_MUST_CHECK inq_status inq_metric_prove(inq_metric *metric, const uint32_t *items, size_t size);

/* Asks an item against itself, and fails as inq_survey_judge(). A spent budget is no failure. */
INQ_MUST_CHECK inq_status inq_metric_survey(inq_metric *metric, bool is_whole);

/* Whether some positive distance is known that did not shape the tree. */
bool inq_metric_has_spare(const inq_metric *metric);

/* Twice the most by which any answer so far can be off. */
double inq_metric_unit(const inq_metric *metric, inq_rounding rounding);

/* The distance that a verdict gives, or NAN. */
static inline double inq_metric_read(const inq_queries *queries, uint32_t number, double similarity)
{
    if (inq_queries_reply(queries, number) != INQ_ANSWERED)
        return NAN;
    const double answer = inq_queries_value(queries, number);
    return isinf(answer) ? NAN : inq_pair_distance(similarity, answer);
}
