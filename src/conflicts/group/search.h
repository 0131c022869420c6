/* Searches, side by side. Each takes one group to its passing, or to a finding in it. A search goes
 * as far as the verdicts allow and then waits; when all wait, the round is asked. A search ends
 * early if another finds what its group holds. */
#pragma once

#include "conflicts/group/bisection.h"

typedef enum {
    INQ_GROUP_TESTING,     /* does the group fail at all? */
    INQ_GROUP_LEAVING_OUT, /* the black box cannot tell: does it pass with one item less? */
    INQ_GROUP_BISECTING,   /* which of its items matter? */
    INQ_GROUP_MINIMISING,  /* do those fail alone, and no part of them? */
    INQ_GROUP_DONE,
} inq_group_stage;

typedef struct {
    inq_group group;
    inq_error_bound bound; /* for the test of the whole group */
    bool overlaps;         /* the group has most of its items in common with the others */

    inq_group_stage stage;
    bool waiting;  /* for the next round */
    uint32_t seen; /* the group holds no finding before this one */
    size_t probed; /* the size of its core when it was last tested for a limit on size */
    inq_bisection bisection;
} inq_group_search;

typedef struct {
    inq_group_testing *testing;
    bool ddmin;           /* in place of bisection */
    bool asks_every_part; /* each part of a conflict must pass alone, not only within larger sets */

    /* The learner sees each finding before it is recorded, and may act before each round. */
    inq_status (*admit)(void *context, inq_finding_kind kind, inq_indices items);
    inq_status (*before_round)(void *context); /* optional */
    void *context;

    INQ_ARRAY(inq_group_search *) running;
    uint32_t passes_in_a_row; /* of whole groups */
    uint32_t abandoned;       /* searches that lost their failure since the last question */
    inq_cut_prior prior;
    inq_padding padding;
    inq_item_set part; /* private */
} inq_group_searches;

/* `searches` must be cleared after a failure too. */
INQ_MUST_CHECK inq_status inq_group_searches_init(inq_group_searches *searches,
                                                  inq_group_testing *testing, bool ddmin);
void inq_group_searches_clear(inq_group_searches *searches);

/* Gives a new search its group's items, or none if there is nothing to start for now. */
typedef inq_status (*inq_group_source)(void *context, inq_group_search *search);

/* Keeps the rounds full of searches, until the source has no more and all are done. */
INQ_MUST_CHECK inq_status inq_group_searches_run(inq_group_searches *searches,
                                                 inq_group_source source, void *context);

/* The same for one group, which is copied first. */
INQ_MUST_CHECK inq_status inq_group_searches_run_one(inq_group_searches *searches,
                                                     inq_indices items, inq_error_bound bound);

/* Whether as many groups are being narrowed as conflicts are expected. If the groups overlap, a
 * further search would find the same conflict as one of those. */
bool inq_group_searches_are_saturated(const inq_group_searches *searches);

INQ_MUST_CHECK inq_status inq_group_searches_record(inq_group_searches *searches,
                                                    inq_finding_kind kind, inq_indices items);
