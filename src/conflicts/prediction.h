/* Link prediction, to find conflicts that were masked in every set that held them. */
#pragma once

#include "conflicts/audit.h"

/* Asks alone the pairs that most resemble the conflicts. The audit follows up those that fail. */
INQ_MUST_CHECK inq_status inq_ask_predicted_pairs(inq_conflict_audit *audit);
