/* Finding out why a test failed in the survey. */
#pragma once

#include "order/rank.h"

/* A test that has failed. All but `test` and `role` start as zeros. */
typedef struct {
    uint32_t test;
    inq_order_role role;  /* INQ_ORDER_UNEXPLAINED while it is open */
    inq_indices sequence; /* of a victim or brittle test, ending with it */

    inq_queries queries;
    uint32_t runs_alone;
    bool fails_alone;

    size_t witnesses; /* the passes that gave it the other outcome; 0 until they are sought */
    size_t witness;   /* the one of them that is searched */
    bool has_longest; /* it is the second to be searched */
    inq_order_candidates candidates;
    size_t tried;    /* the first so many have run before it, a block at a time */
    size_t combined; /* and so many together */
    bool is_given_up;
} inq_order_suspect;

/* Makes the next try for an open suspect, which may settle its role. `has_tried` is false if there
 * is none left, or only a long shot that would take the tests executed past `limit`. */
INQ_MUST_CHECK inq_status inq_order_explain(inq_suite *suite, const inq_suite_survey *survey,
                                            inq_order_suspect *suspect, double limit,
                                            bool *has_tried);

/* Releases all but the sequence. */
void inq_order_suspect_close(inq_order_suspect *suspect);
