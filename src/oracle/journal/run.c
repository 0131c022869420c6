/* What a journal knows of its run: the black box, the seed, the round size, and for a check the
 * point from which answers are its own. */
#include "oracle/journal/store.h"

static inq_status store_settings(inq_journal *journal, inq_run *run)
{
    uint64_t checking = false, seed = run->seed, round = run->round;
    INQ_TRY(inq_journal_claim(journal, run->box ? run->box : "", run->trust));
    INQ_TRY(inq_journal_read_number(journal, "checking", &checking));
    const bool resumes = journal->size && run->fresh == (checking != 0);
    if (resumes && !run->seed_chosen)
        INQ_TRY(inq_journal_read_number(journal, "seed", &seed));
    if (resumes && !run->round_chosen)
        INQ_TRY(inq_journal_read_number(journal, "round", &round));
    run->seed = seed;
    run->round = (uint32_t)round;

    if (!run->fresh)
        INQ_TRY(inq_journal_execute(journal, "DELETE FROM settings WHERE name = 'check after'"));
    else if (!resumes)
        INQ_TRY(inq_journal_execute(
            journal, "REPLACE INTO settings SELECT 'check after', max(number) FROM answers"));
    return inq_journal_execute(
        journal, "REPLACE INTO settings VALUES ('seed', '%llu'), ('round', %u), ('checking', %d)",
        (unsigned long long)run->seed, run->round, (int)run->fresh);
}

inq_status inq_journal_begin(inq_journal *journal, inq_run *run)
{
    journal->trusted = run->trust;
    journal->files_checked = false;
    INQ_TRY(inq_journal_execute(journal, "BEGIN"));
    INQ_TRY(inq_journal_end_transaction(journal, store_settings(journal, run)));
    return inq_journal_load(journal);
}

inq_status inq_journal_finish(inq_journal *journal)
{
    return inq_journal_execute(journal,
                               "REPLACE INTO settings VALUES ('checking', 0), ('finished', 1)");
}
