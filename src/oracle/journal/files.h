/* The files that a journal's answers depend on. */
#pragma once

#include "oracle/journal/database.h"

/* What a black box reads, besides the files that the items name. All may be zero. */
typedef struct {
    const char *const *files; /* as in inq_facts */
    const char *directory;
    uint64_t data_digest;
} inq_box_inputs;

typedef struct {
    uint32_t count;     /* of the files that have changed since the last run */
    char first[256];    /* the path of one, or empty for the black box's data in memory */
    uint64_t set_aside; /* answers */
    char excused[256];  /* a file whose change is presumed to be the black box's work, or empty */
} inq_file_changes;

/* Records the files of the black box and of the items, and sets aside the answers about those that
 * have changed. INQ_BAD_INPUT if one has gone, or cannot be checked. `plan` hears of progress. */
INQ_MUST_CHECK inq_status inq_journal_check_files(inq_journal *journal, const inq_box_inputs *box,
                                                  const inq_items *items, const inq_plan *plan,
                                                  inq_file_changes *changes);

/* Call this as answers arrive. It notes the files that the black box itself writes, as closing
 * the journal does. */
INQ_MUST_CHECK inq_status inq_journal_notice_writes(inq_journal *journal);

/* A user must change something to mend a black box, and only they know whether its answers still
 * hold. So if its files have changed, the next run stops to have that said, and sets nothing aside.
 */
INQ_MUST_CHECK inq_status inq_journal_expect_repair(inq_journal *journal);
