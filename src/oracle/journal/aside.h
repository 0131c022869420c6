/* Answers that may no longer hold. They move to the table `set_aside`, where no run finds them. */
#pragma once

#include "oracle/journal/database.h"

/* Sets aside the answers that involve an item whose number is marked in `items`, or all answers if
 * that is null. Needs an open transaction, and inq_journal_reload() after it. */
INQ_MUST_CHECK inq_status inq_journal_set_aside_items(inq_journal *journal, const bool *items);

/* Sets aside so many of the answers that the learner got last, from the journal or through it. */
INQ_MUST_CHECK inq_status inq_journal_set_aside_latest(inq_journal *journal, uint64_t count);
