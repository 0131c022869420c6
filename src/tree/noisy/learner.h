/* What the steps of the learner share. Items go by rank throughout. */
#ifndef INQ_TREE_NOISY_LEARNER_H
#define INQ_TREE_NOISY_LEARNER_H

#include "base/table.h"
#include "oracle/oracle.h"
#include "tree/noisy/answers.h"
#include "tree/noisy/draft.h"
#include "tree/tree.h"

/* An item that awaits its place. */
typedef struct {
    uint32_t item;
    uint32_t turned_away; /* how often, because others had taken its edge */
} inq_newcomer;

typedef INQ_ARRAY(inq_newcomer) inq_newcomers;

/* The turns that a newcomer gets under a budget. */
typedef enum {
    INQ_FIRST_CALL,
    INQ_LAST_CALL, /* the postponed have whatever is left */
    INQ_GUESSING,  /* nothing is left */
} inq_call;

typedef struct {
    const inq_plan *plan;
    double done; /* the share of the work */
    inq_pool *pool;
    inq_answers answers;
    inq_draft draft;
    inq_table given_splits; /* each side of each edge in the user's tree, as inq_node.given */

    uint32_t *twin_of;       /* an identical item that stands for this one, or INQ_NONE */
    bool *guessed;           /* the answers do not show where this item belongs */
    inq_newcomers queue;     /* the next is last */
    inq_newcomers postponed; /* their searches were cut short by the budget */
    inq_call call;

    double typical;       /* a distance between two items taken at random */
    double search_noise;  /* the usual misfit for each answer to a search */
    double quartet_noise; /* the variance of a four-point difference, for unit resistances */
    double pendant;       /* the usual length of a newcomer's own edge */
    double ease;          /* how thorough a search can afford to be; 1 without a budget */
} inq_learner;

/* The length that floats may leave where there should be none. */
static inline double inq_learner_rounding(const inq_learner *learner)
{
    return 3e-7 * learner->typical;
}

/* The item that stands for this one in the draft. */
static inline uint32_t inq_learner_original(const inq_learner *learner, uint32_t item)
{
    while (learner->twin_of[item] != INQ_NONE)
        item = learner->twin_of[item];
    return item;
}

/* Asks the distance from item 0 to all newcomers and some given items, and sets twin_of.
 * INQ_BAD_INPUT if the answers look like similarities. */
INQ_MUST_CHECK inq_status inq_learner_survey(inq_learner *learner);

/* Brings the ceiling and the typical distance up to date with the answers. */
INQ_MUST_CHECK inq_status inq_learner_calibrate(inq_learner *learner);

/* After the survey: are the lengths of the given tree in the black box's unit? */
bool inq_learner_agrees_with_given(const inq_learner *learner);

/* Gives every edge of the given tree a length in the black box's unit. */
INQ_MUST_CHECK inq_status inq_learner_remeasure(inq_learner *learner);

/* Brings all newcomers into the draft, and polishes it, by the steps below. */
INQ_MUST_CHECK inq_status inq_learner_complete(inq_learner *learner, bool support);

/* Seeks places for the next `count` newcomers, and attaches those that do not crowd each other. One
 * whose search is cut short is postponed, or in the end guessed. */
INQ_MUST_CHECK inq_status inq_learner_place(inq_learner *learner, size_t count);

/* Moves the subtrees that fit much better elsewhere, and leaves stale only what that disturbs. If
 * there are more than `most`, those on the longest stems search, as they have most to gain. */
INQ_MUST_CHECK inq_status inq_learner_regraft(inq_learner *learner, size_t most, uint32_t *moves);

/* How many leaves of each clade around a doubtful edge may stand for it. */
typedef struct {
    uint32_t asked; /* all pairs of these are asked */
    uint32_t read;  /* of these, the pairs that happen to be known count too */
} inq_delegates;

/* Gives each stale edge a length and a support, and interchanges neighbours where that fits better.
 */
INQ_MUST_CHECK inq_status inq_learner_refine(inq_learner *learner, inq_delegates most);

/* Asks nothing, but fits the open edges to all answers so far, and interchanges neighbours where
 * that fits better by `least_lead` standard deviations. Which edges are stale is lost. */
INQ_MUST_CHECK inq_status inq_learner_review(inq_learner *learner, double least_lead);

/* Makes the draft of the user's tree. `ranks` holds the item of each node, as inq_tree_match(). */
INQ_MUST_CHECK inq_status inq_learner_import(inq_learner *learner, const inq_tree *tree,
                                             const uint32_t *ranks);

/* Has the last word on twins and guesses, before the export. */
INQ_MUST_CHECK inq_status inq_learner_assess(inq_learner *learner, inq_tree_summary *summary);
INQ_MUST_CHECK inq_status inq_learner_export(const inq_learner *learner, bool support,
                                             inq_tree **tree);

/* Does the user's tree have the split that the inner edge above `node` makes, and no other edge? */
bool inq_learner_must_keep(const inq_learner *learner, uint32_t node);

/* Reorders the values. 0 if there are none. */
float inq_median(float *values, size_t size);

/* Draws a running estimate towards the median of new values, the more so the more they are. */
double inq_median_blend(double estimate, float *values, size_t size);

#endif
