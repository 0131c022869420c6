/* What a run of group testing knows: the constraints, the answers, the findings and the model. Each
 * stage works on this, and keeps all else in a struct of its own. */
#pragma once

#include "conflicts/group/independent.h"
#include "conflicts/group/tests.h"

typedef struct {
    const inq_plan *plan;
    uint32_t size; /* every conflict of up to this many items is sought */
    bool masked;   /* so are those that other items mask */
    bool graph;    /* a promise that every conflict is a pair */
    inq_random random;
    inq_constraints rules;
    inq_findings findings;
    inq_conflict_model model;
    inq_tests tests;
    inq_indices too_large; /* the smallest set that is known to fail by its size, or empty */
} inq_group_testing;

/* A set in which a search seeks a finding. */
typedef struct {
    inq_finding_kind sought;
    inq_indices items;
    uint64_t *bits; /* the items that are still in question, with their needs */
} inq_group;

/* `testing` must be cleared after a failure too. */
INQ_MUST_CHECK inq_status inq_group_testing_init(inq_group_testing *testing, inq_oracle *oracle,
                                                 const inq_names *names,
                                                 const inq_conflicts_options *options,
                                                 const inq_plan *plan);
void inq_group_testing_clear(inq_group_testing *testing);

/* Fails with a message that names the items between two texts. */
inq_status inq_group_testing_fail(const inq_group_testing *testing, inq_status status,
                                  const char *before, inq_indices items, const char *after);

/* Whether a failure of the closed set may be due to its size alone. */
static inline bool inq_group_is_too_large(const inq_group_testing *testing, const uint64_t *set)
{
    return testing->too_large.size > 0 &&
           inq_constraints_width(&testing->rules, set) > testing->rules.room;
}

static inline const inq_noise *inq_group_noise(const inq_group_testing *testing)
{
    return &testing->tests.queries.noise;
}
