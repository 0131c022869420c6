/* What the answers so far say about the culprit. */
#pragma once

#include "base/memory.h"
#include "bisect/history.h"
#include "bisect/model.h"

/* Suspects that no answer tells apart: each item that was tested descends from all or none. */
typedef struct {
    uint32_t member, size;
    double chance; /* that the culprit is among them */
    inq_explanation explanation;
} inq_suspects;

typedef enum {
    INQ_ITEM_UNTRIED,
    INQ_ITEM_TESTED,
    INQ_ITEM_SKIPPED, /* the black box could not tell, and has never answered */
} inq_item_state;

typedef struct {
    /* Set by the owner, before inq_posterior_open(). */
    const inq_history *history;
    uint32_t size;
    bool measure, reliable;

    INQ_ARRAY(inq_observation) readings; /* in the order of the questions */
    INQ_ARRAY(inq_observation) sorted;   /* the same, for the models to work on */
    uint8_t *states;                     /* an inq_item_state for each item */
    INQ_ARRAY(inq_suspects) groups;
    uint32_t *group_of; /* by item; the first item is no suspect */

    /* As of the last update. */
    uint32_t ends[2];        /* the first and the last item that is not skipped */
    uint32_t best;           /* the likeliest group, or INQ_NONE if none can explain the answers */
    double flat;             /* the chance that the ends do not differ */
    double flat_rate;        /* of failures, if so */
    double hidden, spurious; /* as in an inq_explanation, but over all culprits */
} inq_posterior;

INQ_MUST_CHECK inq_status inq_posterior_open(inq_posterior *posterior);
void inq_posterior_clear(inq_posterior *posterior);

/* Takes an answer, or a reply of "cannot tell". */
INQ_MUST_CHECK inq_status inq_posterior_add(inq_posterior *posterior, uint32_t item,
                                            const inq_answer *answer);

/* `is_erratic` says that some item has had two different answers. */
void inq_posterior_update(inq_posterior *posterior, bool is_erratic);

/* Whether an item descends from the likeliest suspects. */
bool inq_posterior_is_after(const inq_posterior *posterior, uint32_t item);

/* The step at the likeliest suspects, as of the last update. */
inq_shift inq_posterior_step(inq_posterior *posterior);

typedef struct {
    uint32_t count;
    double sum;
} inq_item_total;

/* Of one item's readings, or of all if `item` is INQ_NONE. */
inq_item_total inq_posterior_total(const inq_posterior *posterior, uint32_t item);
