/* The steps of the noisy learner. A file calls only those that come before it here. */
#pragma once

#include "tree/noisy/repeats.h"
#include "tree/noisy/search.h"

/* ---- coverage.c ---- */
/* Finds each item's coverage, and ranks the new ones by it. Nothing must have been asked. */
INQ_MUST_CHECK inq_status inq_noisy_rank_by_coverage(inq_noisy_learner *learner);

/* A split is false if a single leaf is on its wrong side, and a fragment may belong several edges
 * from where it hangs. Lowers the support of the edges around each by that chance. Call it once. */
void inq_noisy_doubt_fragments(inq_noisy_learner *learner);

/* A fragment cuts an edge into two whose lengths are noisy, and add up to too much once neither may
 * be negative. If there are fragments, fits the lengths to all answers. Asks nothing. */
INQ_MUST_CHECK inq_status inq_noisy_refit_lengths(inq_noisy_learner *learner);

/* ---- survey.c ---- */
/* Asks the distances from item 0 to itself and to the next few. Fails as inq_survey_judge(). */
INQ_MUST_CHECK inq_status inq_noisy_survey_first(inq_noisy_learner *learner);

/* The same for all the answers of a run. Asks nothing. */
INQ_MUST_CHECK inq_status inq_noisy_survey_all(const inq_noisy_learner *learner);

/* ---- duplicates.c ---- */
/* Asks the distance from item 0 to all new items, and sets `duplicate_of`. */
INQ_MUST_CHECK inq_status inq_noisy_find_duplicates(inq_noisy_learner *learner);

/* Adds the duplicates that all answers show in the end. The export moves them to their places. */
INQ_MUST_CHECK inq_status inq_noisy_merge_duplicates(inq_noisy_learner *learner);

/* ---- scale.c ---- */
/* Brings the ceiling and the typical distance up to date with the answers. May ask a few more. */
INQ_MUST_CHECK inq_status inq_noisy_calibrate(inq_noisy_learner *learner);

/* Once the tree is finished: takes the greatest possible answer for a ceiling on less evidence. */
void inq_noisy_settle_ceiling(inq_noisy_learner *learner);

/* Are the lengths of the given tree in the black box's unit? The distances from item 0 to the first
 * few must be known. */
bool inq_noisy_agrees_with_given(const inq_noisy_learner *learner);

/* ---- convert.c ---- */
/* Starts from the user's tree, and moves its items to the front of the cache's ranks. */
INQ_MUST_CHECK inq_status inq_noisy_import(inq_noisy_learner *learner, const inq_tree *given);

/* Does the user's tree have the split that the inner edge above `node` makes, and no other edge? */
bool inq_noisy_must_keep(const inq_noisy_learner *learner, uint32_t node);

INQ_MUST_CHECK inq_status inq_noisy_export(const inq_noisy_learner *learner, bool support,
                                           inq_tree **result);

/* ---- relatives.c ---- */
/* Makes the index of traits, if it is due and the oracle has any. */
INQ_MUST_CHECK inq_status inq_noisy_index_traits(inq_noisy_learner *learner);

/* Both give leaves that share a rare trait with the item, or none without an index. The first is
 * for the start of a search in a large tree. The second is for one that may have met a polytomy,
 * and leaves out the subtree `excluded`, unless that is 0. */
inq_suggestion inq_noisy_nearest_relatives(const inq_noisy_learner *learner, uint32_t item);
inq_suggestion inq_noisy_all_relatives(const inq_noisy_learner *learner, uint32_t item,
                                       uint32_t excluded);

/* ---- searches.c ---- */
/* An item or subtree in search of its place. */
typedef struct {
    uint32_t item; /* a new item; INQ_NONE for a subtree */
    uint32_t node; /* the top of that subtree, below node 1 */

    /* What was found. */
    inq_attachment attachment;
    float noise;    /* the misfit for each answer, or NAN if there were too few */
    float gain;     /* of a subtree: the log-likelihood that it would win by moving */
    bool cut_short; /* by the budget */
    uint32_t copy;  /* of a new item: an item of the tree at distance 0, or INQ_NONE */
} inq_search_job;

/* Runs many searches at once, against the frozen tree. */
INQ_MUST_CHECK inq_status inq_noisy_search_all(inq_noisy_learner *learner, inq_search_job *jobs,
                                               size_t size);

/* ---- place.c ---- */
/* Searches places for the next `count` items of the queue, and attaches those that do not crowd
 * each other. One whose search is cut short is postponed, or in the end guessed. */
INQ_MUST_CHECK inq_status inq_noisy_place(inq_noisy_learner *learner, size_t count);

/* Moves the subtrees that fit much better elsewhere, and leaves stale only the edges that this
 * changes. If there are more than `most`, those on the longest edges search, as they have most to
 * gain. */
INQ_MUST_CHECK inq_status inq_noisy_regraft(inq_noisy_learner *learner, size_t most,
                                            uint32_t *moves);

/* ---- refine.c ---- */
/* Gives each stale edge a length and a support, and interchanges neighbours to shorten the tree. */
INQ_MUST_CHECK inq_status inq_noisy_refine(inq_noisy_learner *learner, inq_sample_limits most);

/* ---- least_squares.c ---- */
/* Asks nothing, but fits the open edges to all answers so far, and interchanges neighbours where
 * that fits better by `least_lead` standard deviations. Which edges are stale is lost. */
INQ_MUST_CHECK inq_status inq_noisy_fit_all(inq_noisy_learner *learner, double least_lead);

/* ---- outliers.c ---- */
/* Has the answers that may be grossly wrong repeated, and corrected in the cache. A duplicate that
 * proves to be none joins the queue. The tree is left as it is. Once it `is_whole`, the answers
 * that it could not contradict are repeated too. */
INQ_MUST_CHECK inq_status inq_noisy_repeat_outliers(inq_noisy_learner *learner, bool is_whole);

/* ---- schedule.c ---- */
/* Gives every edge of the given tree a length in the black box's unit. */
INQ_MUST_CHECK inq_status inq_noisy_remeasure(inq_noisy_learner *learner);

/* Brings all items of the queue into the tree, which may be empty, and improves it. */
INQ_MUST_CHECK inq_status inq_noisy_complete(inq_noisy_learner *learner, bool support);

/* ---- assess.c ---- */
/* Completes `guessed`, counts the missing answers and the groups, and sets those well apart. */
INQ_MUST_CHECK inq_status inq_noisy_assess(inq_noisy_learner *learner, inq_tree_summary *summary);

/* ---- goodness.c ---- */
/* Asks a few more pairs, if the budget allows. `fit` stays as it is if too few are measured. */
INQ_MUST_CHECK inq_status inq_noisy_measure_fit(inq_noisy_learner *learner, inq_tree_fit *fit);
