/* The tree learners, as the shared harness sees them. */
#ifndef INQ_TESTS_TREE_LEARNERS_H
#define INQ_TESTS_TREE_LEARNERS_H

#include "tree/targets.h"

typedef struct {
    inq_tree_method method;
    test_tree_shape shape;
    bool cheap;     /* the black box says so; the noisy learner then asks more and fits less */
    bool by_factor; /* a wrong answer is 0.1 to 10 times the true one, and not off by one */
} test_tree_setting;

/* Borrows the setting. A result matches if it has the target's distances and, from an exact
 * learner, its inner edges. */
test_learner test_tree_learner(const test_tree_setting *setting);

#endif
