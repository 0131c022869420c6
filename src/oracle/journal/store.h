/* A journal's answers, in its file and in memory. Questions and values here go by the journal's own
 * numbers for items, which outlast any one list of items. */
#pragma once

#include "oracle/journal/database.h"

/* Reads the names and the answers that may be reused, afresh. */
INQ_MUST_CHECK inq_status inq_journal_load(inq_journal *journal);

/* The same, after answers were removed. */
INQ_MUST_CHECK inq_status inq_journal_reload(inq_journal *journal);

/* Gives the journal's number for each item, which may be a new one. `items` may be null. */
INQ_MUST_CHECK inq_status inq_journal_number_items(inq_journal *journal, const inq_items *items,
                                                   inq_indices *numbers);

/* Writes the items that the file lacks. */
INQ_MUST_CHECK inq_status inq_journal_store_items(inq_journal *journal);

const inq_answer *inq_journal_find(const inq_journal *journal, inq_key key);

/* Adds to the open transaction, or begins one. */
INQ_MUST_CHECK inq_status inq_journal_add(inq_journal *journal, const inq_question *question,
                                          inq_key key, const inq_answer *answer);

/* Commits, which survives a kill, and now and then syncs, which survives a power cut. */
INQ_MUST_CHECK inq_status inq_journal_commit(inq_journal *journal);

/* Commits the open transaction if `status` is INQ_OK, and rolls it back otherwise. */
INQ_MUST_CHECK inq_status inq_journal_end_transaction(inq_journal *journal, inq_status status);
