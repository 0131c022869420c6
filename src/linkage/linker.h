/* What the stages of record linkage share. */
#pragma once

#include "base/random.h"
#include "linkage/groups.h"
#include "linkage/model.h"
#include "linkage/neighbours.h"

typedef struct {
    const inq_linkage_options *options;
    const inq_plan *plan;
    inq_random random;
    inq_judge judge;
    inq_record_groups groups;
    inq_neighbours neighbours;
    inq_match_model model;
    bool is_past_text;     /* the pairs that the text suggests are done */
    bool has_failed_audit; /* the text has left many records alone that have duplicates */
    bool is_sampled;       /* the posterior has taken over from the model, to decide the groups */
} inq_linker;

/* A record's answers about the other members of a group. */
typedef struct {
    inq_pair_votes votes;
    int64_t lead;     /* of yes over no */
    uint32_t unasked; /* a member, or INQ_NONE */
    bool has_met;     /* some pair has been asked, or is queued */
} inq_affinity;

inq_affinity inq_linker_affinity(const inq_linker *linker, uint32_t record, uint32_t member);

uint32_t inq_linker_random_member(inq_linker *linker, uint32_t record);

/* How many questions to queue at a time, after so many answers. */
size_t inq_linker_batch(const inq_linker *linker, size_t answers);

/* Queues the judgement, or if its pair is not new, the next new pair of the same two groups: one
 * with the same second record if it can be. There may be none. */
INQ_MUST_CHECK inq_status inq_linker_queue_across(inq_linker *linker, inq_judgement judgement);

/* Marks the leader of each group in which two texts are alike enough to bear out a yes: most pairs
 * that are at least as alike must be matches. */
void inq_linker_mark_alike(const inq_linker *linker, bool *is_alike);

static inline void inq_linker_fit(inq_linker *linker)
{
    inq_match_model_fit(&linker->model, &linker->judge, &linker->groups.sets);
}

/* Fits only if the answers have grown by this factor since the last fit. */
static inline void inq_linker_refit(inq_linker *linker, double growth)
{
    if ((double)linker->judge.judgements.size >= growth * (double)linker->model.fitted)
        inq_linker_fit(linker);
}
