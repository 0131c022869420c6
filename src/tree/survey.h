/* Whether the answers are distances at all. Similarities, or the answers of a black box that is
 * dead or ignores its arguments, would yield a tree all the same, and nothing in it would be right.
 */
#pragma once

#include <inquest/tree.h>

#include "tree/tuning.h"

/* Some answers, as distances. Set the first six members, zero the rest, and add the answers. */
typedef struct {
    const inq_names *names;
    const inq_tree_options *options;
    bool is_outside; /* the black box is no file, and so can be broken */
    bool is_trusted; /* by the plan's promise `reliable` */
    uint32_t item;
    double own; /* the distance from that item to itself; NAN or INFINITY if there is none */

    uint64_t missing, measured;      /* pairs */
    double least, most;              /* of the measured */
    uint64_t at_most;                /* how many are the greatest */
    uint64_t nearer, equal, farther; /* the partners of `item`, by their distance against `own` */

    /* The first items that had a positive distance. */
    uint32_t size, items[INQ_SURVEY_ITEMS];
    double known[INQ_SURVEY_ITEMS][INQ_SURVEY_ITEMS]; /* 0 if not */
} inq_distance_survey;

/* A pair of different items. */
void inq_survey_add(inq_distance_survey *survey, uint32_t a, uint32_t b, double distance);

/* INQ_BAD_INPUT if the answers are not what the options say, and INQ_BOX_BROKE if they say nothing
 * of the items. Some findings wait until the survey `is_whole`, with all the answers of a run. */
INQ_MUST_CHECK inq_status inq_survey_judge(const inq_distance_survey *survey, bool is_whole);
