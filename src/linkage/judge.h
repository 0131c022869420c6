/* The judge's answers. Each pair of records counts once. */
#pragma once

#include "query/queries.h"

/* What is known of two groups before the judge is asked about them. */
typedef struct {
    float similarity; /* of their most similar records; 0 if the text did not suggest them */
    uint32_t rank;    /* more similar groups that each has been found to differ from */
    uint32_t larger, smaller; /* their sizes */
} inq_match_features;

typedef enum {
    INQ_JUDGED_NOT_YET,
    INQ_JUDGED_SAME,
    INQ_JUDGED_DIFFERENT,
    INQ_JUDGED_UNSURE,
} inq_judged;

typedef struct {
    uint32_t pair[2];
    inq_match_features features; /* of the two groups that it was asked about */
    bool is_first;               /* no other pair of those groups had been asked */
    bool is_check;               /* other pairs could show its answer to be wrong */
    uint8_t judged;              /* an inq_judged */
    uint32_t mates;              /* of each record at the last fit, if the two may match; else 0 */
    float chance;                /* that a yes is true, at the last sampling */
    uint32_t next_yes[2];        /* in the list of each of its records */
} inq_judgement;

/* The answers about the pairs between two sets of records. */
typedef struct {
    uint32_t yes, no, unsure;
} inq_pair_votes;

static inline inq_pair_votes inq_judgement_votes(const inq_judgement *judgement)
{
    return (inq_pair_votes){judgement->judged == INQ_JUDGED_SAME,
                            judgement->judged == INQ_JUDGED_DIFFERENT,
                            judgement->judged == INQ_JUDGED_UNSURE};
}

static inline void inq_pair_votes_add(inq_pair_votes *votes, inq_pair_votes more)
{
    *votes =
        (inq_pair_votes){votes->yes + more.yes, votes->no + more.no, votes->unsure + more.unsure};
}

static inline uint64_t inq_pair_votes_total(inq_pair_votes votes)
{
    return (uint64_t)votes.yes + votes.no + votes.unsure;
}

typedef struct {
    inq_queries queries;
    uint32_t size;
    INQ_ARRAY(inq_judgement) judgements; /* in the order in which they were queued */
    uint32_t *latest_yes;                /* of each record: a judgement, or INQ_NONE */
    inq_pair_votes votes;                /* of all pairs */

    /* A control question is due after so many equal answers in a row, and so many replies. */
    uint64_t streak_limit, next_control;
    uint32_t control_turn;
} inq_judge;

/* The judge must stay where it is. Clear it even after a failure. */
INQ_MUST_CHECK inq_status inq_judge_init(inq_judge *judge, inq_oracle *oracle,
                                         const inq_names *names, const inq_plan *plan);
void inq_judge_clear(inq_judge *judge);

/* Null unless the pair has been queued. Valid until the next is. */
const inq_judgement *inq_judge_find(const inq_judge *judge, uint32_t a, uint32_t b);

/* Queues a new pair. Of the judgement, only the members before `judged` are read. */
INQ_MUST_CHECK inq_status inq_judge_queue(inq_judge *judge, inq_judgement judgement);

static inline size_t inq_judge_queued(const inq_judge *judge)
{
    return judge->queries.queue.questions.size;
}

/* Asks what is queued. Some answers may have arrived even if this fails. */
INQ_MUST_CHECK inq_status inq_judge_ask(inq_judge *judge);

/* INQ_BOX_BROKE if the latest answers, which are all alike, come from a dead judge. */
INQ_MUST_CHECK inq_status inq_judge_check_alive(inq_judge *judge);

/* Steps through a record's answers of yes: the one after `number`, and its other record. */
static inline uint32_t inq_judge_next_yes(const inq_judge *judge, uint32_t number, uint32_t record)
{
    const inq_judgement *judgement = &judge->judgements.at[number];
    return judgement->next_yes[judgement->pair[1] == record];
}

static inline uint32_t inq_judge_other(const inq_judge *judge, uint32_t number, uint32_t record)
{
    const inq_judgement *judgement = &judge->judgements.at[number];
    return judgement->pair[judgement->pair[0] == record];
}
