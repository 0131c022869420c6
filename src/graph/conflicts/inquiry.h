/* One run of the learner: what its stages share, and the stages themselves. */
#ifndef INQ_CONFLICTS_INQUIRY_H
#define INQ_CONFLICTS_INQUIRY_H

#include "graph/conflicts/logbook.h"

typedef enum {
    INQ_CHASE_OPENING,   /* does the set fail at all? */
    INQ_CHASE_DETOURING, /* the black box cannot tell: do sets just like it pass? */
    INQ_CHASE_NARROWING, /* which of its items matter? */
    INQ_CHASE_SHRINKING, /* does the core fail alone, and no part of it? */
    INQ_CHASE_OVER,
} inq_chase_stage;

/* The way from one set to a finding in it, or to its passing. A round has one for each question. */
typedef struct {
    inq_chase_stage stage;
    bool waiting;  /* for the next round */
    bool covering; /* the set belongs to the clean cover */
    bool obstacle; /* it seeks why the black box cannot tell, not why it fails */
    inq_care care; /* for the opening */
    uint32_t seen; /* findings before this one are not in the set */

    inq_indices items; /* the core, which is thought to be in the conflict, and then the pool */
    uint64_t *set;     /* the items with their needs */
    uint32_t core;

    /* Cut c is the core with the first c items of the pool. The last cut fails. */
    uint32_t low;        /* the cuts below it pass */
    inq_indices lows;    /* its earlier values */
    inq_indices asked;   /* the cuts on their way to the black box */
    bool guessing;       /* in place of each of those, the core with only the cut's last item */
    inq_indices guessed; /* items of the pool that have passed in that way */
    bool failed, passed; /* some question has, since the core last grew */
    double whole, scale; /* if the model knows nothing of the set: its weight, and the factor */
} inq_chase;

typedef struct {
    const inq_names *names;
    inq_conflicts_options options;
    const inq_plan *plan;
    inq_random random;
    inq_constraints rules;
    inq_findings findings;
    inq_odds odds;
    inq_logbook logbook;
    INQ_ARRAY(inq_chase) chases;

    uint32_t hunted;    /* the hunt resolves every combination of up to this many items */
    uint32_t streak;    /* openings in a row that passed */
    double earliness;   /* of conflicts in sets that the model knows nothing of: a mean logarithm */
    uint32_t sightings; /* in that mean */
    uint32_t unmasked;  /* one more than the findings' version when masks were last sought */
    bool strict;        /* each part of a conflict must pass alone */
    inq_conflicts_evidence evidence;
    uint64_t *kept; /* all but the items to drop */

    /* Scratch space, each with room for all items. */
    inq_blend blend;
    inq_indices list;
    uint64_t *set;
    double *weights;
} inq_inquiry;

static inline bool inq_inquiry_has_enough(const inq_inquiry *q)
{
    return q->options.first && q->findings.conflicts > 0;
}

/* ---- chase.c ---- */

/* Gives a new chase its items, or none if there is nothing to start for now. */
typedef inq_status (*inq_opener)(inq_inquiry *q, void *context, inq_chase *chase);

/* Keeps the rounds full of chases until the opener has no more and all are over. */
INQ_MUST_CHECK inq_status inq_chase_all(inq_inquiry *q, inq_opener open, void *context);

/* The same for one set. */
INQ_MUST_CHECK inq_status inq_chase_one(inq_inquiry *q, const uint32_t *items, size_t size,
                                        inq_care care);
void inq_chase_clear(inq_chase *chase);

/* The chases that are past their opening. */
uint32_t inq_chase_count_busy(const inq_inquiry *q);

/* As inq_logbook_consult(), but where the black box cannot tell, it tries with an item more. */
inq_set_verdict inq_inquiry_consult(inq_inquiry *q, const uint32_t *items, size_t size,
                                    inq_care care);

/* INQ_SET_FAILS if the items show what the chase seeks, or else PASSES or PENDING. */
inq_set_verdict inq_chase_probe(inq_inquiry *q, const inq_chase *chase, const uint32_t *items,
                                size_t size, inq_care care);

/* Fills q->list and q->set with the items and their needs, less the item at `index`. */
void inq_inquiry_list_part(inq_inquiry *q, const uint32_t *items, size_t size, size_t index);

/* Fills q->list with a set's items. */
static inline void inq_inquiry_list(inq_inquiry *q, const uint64_t *set)
{
    q->list.size = inq_bits_list(set, q->rules.words, q->list.at);
}

INQ_MUST_CHECK inq_status inq_inquiry_record(inq_inquiry *q, inq_finding_kind kind,
                                             const uint32_t *items, size_t size);

/* The failure for a finding that no graph can have. */
inq_status inq_inquiry_break_promise(const inq_inquiry *q, inq_finding_kind kind,
                                     const uint32_t *items, size_t size);

/* ---- narrow.c ---- */

INQ_MUST_CHECK inq_status inq_narrow_start(inq_inquiry *q, inq_chase *chase);

/* Takes one step, with up to `ways` questions at once. */
INQ_MUST_CHECK inq_status inq_narrow_step(inq_inquiry *q, inq_chase *chase, uint32_t ways);

/* How many conflicts a failing set of the clean cover is thought to hold. */
double inq_narrow_crowd(const inq_inquiry *q);

/* ---- The stages, a file each ---- */

/* Resolves every open item and pair. */
INQ_MUST_CHECK inq_status inq_inquiry_hunt(inq_inquiry *q);

/* Has every combination that holds no finding pass `times` times in the clean cover. */
INQ_MUST_CHECK inq_status inq_inquiry_cover(inq_inquiry *q, uint32_t times);

/* Asks random parts of a clean cover. */
INQ_MUST_CHECK inq_status inq_inquiry_unmask(inq_inquiry *q);

/* Chooses q->kept, and asks it. */
INQ_MUST_CHECK inq_status inq_inquiry_drop(inq_inquiry *q);

/* Looks into the passes that contradict a conflict. */
INQ_MUST_CHECK inq_status inq_audit_passes(inq_inquiry *q);

/* Repeats whatever the result rests on too lightly. */
INQ_MUST_CHECK inq_status inq_audit_all(inq_inquiry *q);

/* INQ_CONTRADICTION if the black box seems to fail whatever it is given. */
INQ_MUST_CHECK inq_status inq_audit_baseline(inq_inquiry *q);

INQ_MUST_CHECK inq_status inq_inquiry_result(inq_inquiry *q, bool finished,
                                             inq_conflicts **conflicts);

/* ---- The baselines ---- */

INQ_MUST_CHECK inq_status inq_inquiry_angluin_chen(inq_inquiry *q);

/* Shrinks the chase's items to a 1-minimal set. */
INQ_MUST_CHECK inq_status inq_chase_ddmin(inq_inquiry *q, inq_chase *chase);

#endif
