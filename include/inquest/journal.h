/* A file that keeps every answer, so that a run can be replayed and none is paid for twice. */
#ifndef INQUEST_JOURNAL_H
#define INQUEST_JOURNAL_H

#include <inquest/oracle.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inq_journal inq_journal;

/* Opens the SQLite file and locks it until it is freed. INQ_BAD_INPUT if it is in use, damaged, or
 * no journal. Only its owner can read a new one. Unless `create` is set, it may be read-only. */
INQ_API INQ_MUST_CHECK inq_status inq_journal_open(const char *path, bool create,
                                                   inq_journal **journal);
INQ_API void inq_journal_free(inq_journal *journal);

/* The number of answers that it holds. */
INQ_API uint64_t inq_journal_size(const inq_journal *journal);

/* What a journal knows of the run that fills it. */
typedef struct {
    const char *box; /* the black box, and all that changes the meaning of its answers */
    bool trust;      /* reuse the answers although the black box or a file has changed */
    bool fresh;      /* a check, which may resume its unfinished self but reuses nothing else */
    uint64_t seed;
    uint32_t round;
    bool seed_chosen, round_chosen; /* if not, the journal's own take their place */
} inq_run;

/* Refuses another black box, settles the seed and round size in `run`, and stores them. */
INQ_API INQ_MUST_CHECK inq_status inq_journal_begin(inq_journal *journal, inq_run *run);
INQ_API INQ_MUST_CHECK inq_status inq_journal_finish(inq_journal *journal);

/* A wrapper that answers from the journal what it can, and commits each new answer before the
 * black box is waited for again. Borrows the journal, and `items` unless they are null.
 *
 * It first sets aside the answers about files that have changed: those that the items name, and
 * those in the oracle's facts. INQ_BAD_INPUT if one has gone. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_add_journal(inq_oracle **oracle, inq_journal *journal,
                                                         const inq_items *items);

/* Takes back the answer with this number, or the latest if it is 0. */
INQ_API INQ_MUST_CHECK inq_status inq_journal_forget(inq_journal *journal, uint64_t number);

/* Takes back the answer that a learner last got, from the journal or through it, and tells whether
 * there was one. To go back further, replay the learner first. */
INQ_API INQ_MUST_CHECK inq_status inq_journal_undo(inq_journal *journal, bool *undone);

/* Brings back the answers that were last set aside, unless their questions were answered since. */
INQ_API INQ_MUST_CHECK inq_status inq_journal_restore(inq_journal *journal, uint64_t *restored);

/* Lists the answers with their numbers: as "text" (also if null) for reading, or whole as "jsonl"
 * for inq_journal_import(). */
INQ_API INQ_MUST_CHECK inq_status inq_journal_write(inq_journal *journal, const char *format,
                                                    char **text);

/* Adds all the answers or none: one that contradicts the journal is refused, and so are those of
 * another black box unless `trust` is set. At most 16 GiB, in lines of 256 MiB. */
INQ_API INQ_MUST_CHECK inq_status inq_journal_import(inq_journal *journal, inq_source *source,
                                                     bool trust, uint64_t *added);

#ifdef __cplusplus
}
#endif

#endif
