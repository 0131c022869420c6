/* Hidden conflicts, and black boxes with the faults of real ones. */
#ifndef INQ_TESTS_CONFLICTS_BOXES_H
#define INQ_TESTS_CONFLICTS_BOXES_H

#include <inquest/conflicts.h>

#include "support/harness.h"

/* `counts[k]` random conflicts of k + 1 items, none inside another. */
inq_conflicts *test_conflicts_random(inq_random *random, uint32_t items, const uint32_t counts[3]);

/* Conflicts among v0, v1 and so on, from lines such as "v1\tv2\n". */
inq_conflicts *test_conflicts_parse(uint32_t items, const char *lines);

/* Adds a conflict of the hub with every `step`th item after it. */
void test_conflicts_add_star(inq_conflicts *conflicts, uint32_t hub, uint32_t step);

bool test_conflicts_equal(const inq_conflicts *a, const inq_conflicts *b);

/* log2 of the number of ways to choose so many conflicts of each size. */
double test_conflicts_bound(const inq_conflicts *conflicts);

typedef struct test_conflict_box test_conflict_box;
struct test_conflict_box {
    const inq_conflicts *hidden;
    double miss, spurious, skip; /* the chances of a hidden failure, a causeless one, no answer */
    bool skips_stick;            /* a set that cannot be told once never can */
    uint64_t seed;
    uint64_t life; /* if not 0, all runs after so many pass, */
    bool jams;     /* or else all fail */

    /* Optional: sees each question, as a flag for each item, and may change its answer. */
    void (*twist)(const test_conflict_box *box, const bool *has, size_t size, inq_answer *answer);
    const void *context;

    uint64_t budget;
    inq_facts cost; /* of the last run */
};

/* Runs the learner on the box. */
inq_status test_conflicts_learn(test_conflict_box *box, const inq_conflicts_options *options,
                                inq_plan plan, inq_conflicts **found);

#endif
