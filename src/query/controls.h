/* Control questions, which show whether the black box is still what the user takes it for. */
#pragma once

#include "query/queries.h"

/* Keeps this question of the queue, which has its verdict, if the controls lack one like it. */
INQ_MUST_CHECK inq_status inq_controls_consider(inq_queries *queries, size_t index);

/* Adds those that are due to the round. It makes no round of its own, but at the end of a replay.
 */
INQ_MUST_CHECK inq_status inq_controls_plan(inq_queries *queries);

/* Follows up a control that went wrong. INQ_BOX_BROKE if the black box is dead or has changed. */
INQ_MUST_CHECK inq_status inq_controls_judge(inq_queries *queries);

/* The same for a replay that has ended, if its verdicts are all alike. */
INQ_MUST_CHECK inq_status inq_controls_judge_replay(inq_queries *queries);
