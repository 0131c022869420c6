/* Distances as questions of the query layer, whose keys are the pairs themselves. */
#pragma once

#include "query/queries.h"

#include <math.h>

/* Gives the pair's number. */
INQ_MUST_CHECK inq_status inq_pair_enter(inq_queries *queries, uint32_t a, uint32_t b,
                                         uint32_t *number);

/* As inq_queries_add(). */
INQ_MUST_CHECK inq_status inq_pair_add(inq_queries *queries, uint32_t a, uint32_t b,
                                       inq_confidence confidence, uint32_t *number);

/* INQ_NONE if this replay has not entered the pair. */
uint32_t inq_pair_find(const inq_queries *queries, uint32_t a, uint32_t b);

static inline bool inq_pair_is_entered(const inq_queries *queries, uint32_t a, uint32_t b)
{
    return inq_pair_find(queries, a, b) != INQ_NONE;
}

/* The two items, ascending. Valid until the next pair is entered. */
static inline const uint32_t *inq_pair_items(const inq_queries *queries, uint32_t number)
{
    return inq_queries_key(queries, number, NULL);
}

static inline inq_question inq_pair_question(const uint32_t *items)
{
    return (inq_question){.ask = INQ_ASK_DISTANCE, .size = 2, .items = items};
}

/* The distance that an answer stands for. `greatest` is the greatest similarity, or 0 if answers
 * are distances. A similarity may exceed it in the sixth digit. */
static inline double inq_pair_distance(double greatest, double answer)
{
    if (greatest == 0 || isinf(answer))
        return answer;
    const double distance = greatest - answer;
    return distance < 0 && distance >= -1e-5 * greatest ? 0 : distance;
}

/* The reverse, for a finite distance. */
static inline double inq_pair_answer(double greatest, double distance)
{
    return greatest > 0 ? greatest - distance : distance;
}

/* Fails for an answer whose distance is negative: with INQ_BAD_INPUT if it is a similarity, and
 * else with INQ_CONTRADICTION. */
INQ_MUST_CHECK inq_status inq_pair_refuse_negative(const inq_names *names, const uint32_t *items,
                                                   double greatest, double distance);
