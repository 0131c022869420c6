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

#endif
