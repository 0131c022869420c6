/* One run of the learner: what its stages share, and the stages themselves. */
#ifndef INQ_CONFLICTS_SLEUTH_H
#define INQ_CONFLICTS_SLEUTH_H

#include "conflicts/logbook.h"

typedef enum {
    INQ_CHASE_OPENING,   /* does the set fail at all? */
    INQ_CHASE_DETOURING, /* the black box cannot tell: do sets just like it pass? */
    INQ_CHASE_NARROWING, /* which of its items matter? */
    INQ_CHASE_SHRINKING, /* does the core fail alone, and no part of it? */
    INQ_CHASE_OVER,
} inq_chase_stage;

typedef struct {
    uint16_t passes, failures;
} inq_runs;

/* A prefix of a chase's pool, and its guess: the core with only the prefix's last item. */
typedef struct {
    double weight, guess_weight; /* of the other combinations that end here, and of the guess */
    inq_runs runs, guess_runs;
} inq_cut;

/* The way from one set to a finding in it, or to its passing. A round has one for each question. */
typedef struct {
    inq_chase_stage stage;
    bool waiting;      /* for the next round */
    bool covering;     /* the set belongs to the clean cover */
    bool obstacle;     /* it seeks why the black box cannot tell, not why it fails */
    inq_rigour rigour; /* for the opening */
    uint32_t seen;     /* findings before this one are not in the set */

    inq_indices items; /* the core, which is thought to be in the conflict, and then the pool */
    uint64_t *set;     /* the items with their needs */
    uint32_t core;

    /* Cut c is the core with the first c items of the pool. The last cut has failed. */
    INQ_ARRAY(inq_cut) cuts;
    uint32_t low, high; /* the first cut that fails is thought to lie between these, or at them */
    inq_indices asked;  /* the cuts on their way to the black box */
    bool guessing;      /* in place of each of those, its guess */
    bool passed;        /* some question has, since the core last grew */
    double scale;       /* of the weights, if the model knows nothing of this set; or else 0 */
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
    bool padding_helps; /* a set that could not be told has passed with an item more */
    inq_indices guessed_needs; /* two items each: one that could not be told without the other */
    inq_conflicts_evidence evidence;
    uint64_t *kept; /* all but the items to drop */

    /* Scratch space, each with room for all items. */
    inq_blend blend;
    inq_indices list;
    uint64_t *set;
    double *weights;
} inq_sleuth;

static inline bool inq_sleuth_has_enough(const inq_sleuth *s)
{
    return s->options.first && s->findings.conflicts > 0;
}

static inline uint32_t inq_chase_last_cut(const inq_chase *chase)
{
    return (uint32_t)chase->items.size - chase->core;
}

/* ---- chase.c ---- */

/* Gives a new chase its items, or none if there is nothing to start for now. */
typedef inq_status (*inq_opener)(inq_sleuth *s, void *context, inq_chase *chase);

/* Keeps the rounds full of chases until the opener has no more and all are over. */
INQ_MUST_CHECK inq_status inq_chase_all(inq_sleuth *s, inq_opener open, void *context);

/* The same for one set. */
INQ_MUST_CHECK inq_status inq_chase_one(inq_sleuth *s, const uint32_t *items, size_t size,
                                        inq_rigour rigour);
void inq_chase_clear(inq_chase *chase);

/* Are as many chases past their opening as conflicts are expected? The cover's sets overlap, so
 * more would find the same one. */
bool inq_chase_is_crowded(const inq_sleuth *s);

/* INQ_SET_FAILS if the items show what the chase seeks, or else PASSES or PENDING. */
inq_set_verdict inq_chase_probe(inq_sleuth *s, const inq_chase *chase, const uint32_t *items,
                                size_t size, inq_rigour rigour);

/* Fills s->list and s->set with the items and their needs, less the item at `index`. */
void inq_sleuth_list_part(inq_sleuth *s, const uint32_t *items, size_t size, size_t index);

/* Fills s->list with a set's items. */
static inline void inq_sleuth_list(inq_sleuth *s, const uint64_t *set)
{
    s->list.size = inq_bits_list(set, s->rules.words, s->list.at);
}

INQ_MUST_CHECK inq_status inq_sleuth_record(inq_sleuth *s, inq_finding_kind kind,
                                            const uint32_t *items, size_t size);

/* The failure for a finding that no graph can have. */
inq_status inq_sleuth_break_promise(const inq_sleuth *s, inq_finding_kind kind,
                                    const uint32_t *items, size_t size);

/* ---- narrow.c ---- */

INQ_MUST_CHECK inq_status inq_narrow_start(inq_sleuth *s, inq_chase *chase);

/* Takes one step, with up to `ways` questions at once. */
INQ_MUST_CHECK inq_status inq_narrow_step(inq_sleuth *s, inq_chase *chase, uint32_t ways);

/* ---- cuts.c ---- */

/* Under the promise of a graph, what is left when all else is ruled out needs no question. */
static inline bool inq_sleuth_may_infer(const inq_sleuth *s)
{
    return s->options.graph && s->logbook.untold == 0;
}

/* Orders the pool for the present core, and weighs its cuts. */
INQ_MUST_CHECK inq_status inq_cuts_prepare(inq_sleuth *s, inq_chase *chase);

/* Sets the chase's `low` and `high`, and s->weights between them to each cut's chance of being the
 * first that fails; the place after the last cut stands for none. False if all is ruled out. */
bool inq_cuts_assess(inq_sleuth *s, inq_chase *chase);

/* The share of the cut's chance that its guess has. */
double inq_cuts_guess_share(const inq_sleuth *s, const inq_cut *cut);

/* Learns from where a conflict ended in a set that the model knew nothing of. */
void inq_cuts_note_sighting(inq_sleuth *s, const inq_chase *chase, uint32_t cut);

/* How many conflicts such a set is thought to hold. */
double inq_cuts_crowd(const inq_sleuth *s);

/* ---- The stages ---- */

/* Resolves every open item and pair. */
INQ_MUST_CHECK inq_status inq_sleuth_hunt(inq_sleuth *s);

/* Has every combination that holds no finding pass `times` times in the clean cover. */
INQ_MUST_CHECK inq_status inq_sleuth_cover(inq_sleuth *s, uint32_t times);

/* Asks random parts of a clean cover. */
INQ_MUST_CHECK inq_status inq_sleuth_unmask(inq_sleuth *s);

/* Runs alone the pairs that most resemble the conflicts. The audit follows up those that fail. */
INQ_MUST_CHECK inq_status inq_sleuth_try_lookalikes(inq_sleuth *s);

/* Fills s->list with the items of the conflicts of two. */
void inq_sleuth_list_paired(inq_sleuth *s);

/* Whether some other item was there whenever these passed, and so might have masked them. */
bool inq_sleuth_is_chaperoned(inq_sleuth *s, const uint32_t *items, size_t size);

/* Chooses s->kept, and asks it. */
INQ_MUST_CHECK inq_status inq_sleuth_drop(inq_sleuth *s);

/* Looks into the passes that contradict a conflict. */
INQ_MUST_CHECK inq_status inq_sleuth_audit_passes(inq_sleuth *s);

/* For a finding that has proved wrong. */
void inq_sleuth_withdraw(inq_sleuth *s, uint32_t finding);

/* The entry's set holds the finding and undoes it. Leaves in s->list the finding and one further
 * item that is enough for that; or else several. */
INQ_MUST_CHECK inq_status inq_sleuth_find_remedy(inq_sleuth *s, uint32_t finding, uint32_t entry);

/* Turns an item that cannot be told into one that needs another, where that helps. */
INQ_MUST_CHECK inq_status inq_sleuth_guess_needs(inq_sleuth *s);

/* Repeats whatever the result rests on too lightly. */
INQ_MUST_CHECK inq_status inq_sleuth_audit(inq_sleuth *s);

/* INQ_CONTRADICTION if the black box seems to fail whatever it is given. */
INQ_MUST_CHECK inq_status inq_sleuth_check_baseline(inq_sleuth *s);

INQ_MUST_CHECK inq_status inq_sleuth_result(inq_sleuth *s, bool finished,
                                            inq_conflicts **conflicts);

/* ---- The baselines ---- */

INQ_MUST_CHECK inq_status inq_sleuth_angluin_chen(inq_sleuth *s);

/* Shrinks the chase's items to a 1-minimal set. */
INQ_MUST_CHECK inq_status inq_chase_ddmin(inq_sleuth *s, inq_chase *chase);

#endif
