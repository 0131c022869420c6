/* The learner of conflicts, as the shared suite sees it. */
#ifndef INQ_TESTS_CONFLICTS_LEARNER_H
#define INQ_TESTS_CONFLICTS_LEARNER_H

#include "conflicts/boxes.h"

typedef struct {
    inq_conflicts_options options;
    uint32_t counts[3]; /* of hidden items, pairs and triples */
} test_conflict_setting;

/* Borrows `setting`. */
test_learner test_conflict_learner(const test_conflict_setting *setting);

typedef struct {
    uint32_t right, refused, unfinished;
    uint32_t wrong;   /* finished with another list, or printed a false conflict */
    double questions; /* the mean */
} test_conflict_outcomes;

/* Learns seeded conflicts among so many items, behind the faults of `box`. */
test_conflict_outcomes test_conflicts_try(test_conflict_box box,
                                          const test_conflict_setting *setting, uint32_t items,
                                          uint32_t trials);

#endif
