/* What the replays need of the verdicts. */
#pragma once

#include "query/queries.h"

/* Asks all that is queued, also the repeats that the learner was not waiting for. */
INQ_MUST_CHECK inq_status inq_verdicts_decide_queue(inq_queries *queries);
