/* Every run of the black box, and how far its answers can be believed.
 *
 * The learner does not ask; it consults. The logbook gives a verdict if the runs so far suffice,
 * and otherwise queues one more. So any number of searches share a round, and none repeats itself.
 */
#ifndef INQ_CONFLICTS_LOGBOOK_H
#define INQ_CONFLICTS_LOGBOOK_H

#include "base/table.h"
#include "conflicts/findings.h"
#include "conflicts/odds.h"

typedef enum {
    INQ_SET_PENDING,
    INQ_SET_PASSES,
    INQ_SET_FAILS,
    INQ_SET_UNTOLD, /* the black box cannot tell */
} inq_set_verdict;

/* What a verdict takes: so many runs and, once the black box is known to be erratic, at most these
 * odds of being wrong. */
typedef struct {
    uint32_t runs;
    double wrong_pass, wrong_failure;
} inq_rigour;

#define INQ_ODDS_ROUGH 0.2 /* for a step whose error a later one will show */
#define INQ_ODDS_FIRM 0.03 /* for one whose error would cost many questions */
#define INQ_ODDS_SURE 1e-4 /* for what is printed */

#define INQ_RIGOUR_ROUGH ((inq_rigour){1, INQ_ODDS_ROUGH, INQ_ODDS_ROUGH})
#define INQ_RIGOUR_FIRM ((inq_rigour){1, INQ_ODDS_FIRM, INQ_ODDS_FIRM * INQ_ODDS_FIRM})
#define INQ_RIGOUR_SURE(runs) ((inq_rigour){(runs), INQ_ODDS_SURE, INQ_ODDS_SURE})

typedef struct {
    uint32_t passes, failures, untold;
    uint32_t excused;  /* passes of other sets that stand in for this one */
    uint32_t baseline; /* its passes when the clean cover first used it, or INQ_NONE */
    uint32_t cause;    /* a conflict that it holds, as of the last review, or INQ_NONE */
    bool queued;
} inq_tally;

/* Counts the set's passes from now on towards the clean cover, unless they count already. */
static inline void inq_tally_enrol(inq_tally *tally)
{
    if (tally->baseline == INQ_NONE)
        tally->baseline = tally->passes + tally->excused;
}

typedef struct {
    inq_oracle *oracle;
    const inq_plan *plan;
    const inq_constraints *rules;
    inq_odds *odds;    /* hears of every pass */
    bool credulous;    /* the first answer stands */
    bool forgetful;    /* the sets are not kept, only their tallies */
    inq_status status; /* a failure while consulting, which the next round returns */

    inq_table keys; /* the sets' hashes */
    INQ_ARRAY(inq_tally) tallies;
    INQ_ARRAY(uint64_t) sets;
    uint64_t *scratch;

    inq_indices queue;
    INQ_ARRAY(uint64_t) queued_sets;
    inq_indices spelled;
    INQ_ARRAY(inq_question) questions;
    INQ_ARRAY(inq_answer) answers;

    uint64_t runs, passes, untold;
    uint32_t recovered, lost; /* sets run again after "cannot tell": with an answer, and without */
    bool erratic;             /* a set has both passed and failed */

    /* As of the last review: runs of sets that hold a conflict, and of sets that hold none. */
    uint64_t caught, missed, clean, spurious;
    uint64_t review_at; /* the number of runs at which the next one is due */
} inq_logbook;

/* Completes a logbook whose members up to `forgetful` are set. */
INQ_MUST_CHECK inq_status inq_logbook_init(inq_logbook *logbook);
void inq_logbook_clear(inq_logbook *logbook);

/* The entry for the items with their needs. */
INQ_MUST_CHECK inq_status inq_logbook_enter(inq_logbook *logbook, const uint32_t *items,
                                            size_t size, uint32_t *entry);

static inline const uint64_t *inq_logbook_set(const inq_logbook *logbook, uint32_t entry)
{
    return logbook->sets.at + entry * logbook->rules->words;
}

/* The verdict on an entry's runs so far. */
inq_set_verdict inq_logbook_judge(const inq_logbook *logbook, uint32_t entry, inq_rigour rigour);

/* The verdict on the items with their needs. If it is pending, a run has been queued. */
inq_set_verdict inq_logbook_consult(inq_logbook *logbook, const uint32_t *items, size_t size,
                                    inq_rigour rigour);

/* Runs what is queued. */
INQ_MUST_CHECK inq_status inq_logbook_run(inq_logbook *logbook);

/* Consults and runs until there is a verdict. */
INQ_MUST_CHECK inq_status inq_logbook_decide(inq_logbook *logbook, const uint32_t *items,
                                             size_t size, inq_rigour rigour,
                                             inq_set_verdict *verdict);

/* Holds every run against the findings, to count the contradictions and each conflict's support. */
void inq_logbook_review(inq_logbook *logbook, inq_findings *findings);

/* Estimates that lean to the high side while there are few runs. */
double inq_logbook_miss_rate(const inq_logbook *logbook);
double inq_logbook_spurious_rate(const inq_logbook *logbook);

#endif
