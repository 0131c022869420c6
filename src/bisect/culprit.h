/* How a bisection ends: with a culprit, or with the reason why there is none. */
#pragma once

#include "bisect/posterior.h"

/* The likeliest group, or unless `is_finished` only its likeliest item. Also counts the answers
 * that go against it. */
INQ_MUST_CHECK inq_status inq_culprit_make(inq_posterior *posterior, bool is_finished,
                                           inq_error_rate *errors, inq_culprit **culprit);

/* Says what the ends have answered. Each must have an answer. */
INQ_MUST_CHECK inq_status inq_culprit_fail_at_ends(inq_posterior *posterior,
                                                   const inq_names *names);
