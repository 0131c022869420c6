/* Small members that use a given rule, after Purdom's sentence generator. */
#pragma once

#include "grammar/rules.h"

/* Needs clearing even after a failure. */
typedef struct {
    const inq_rules *rules;
    inq_algebra *algebra; /* takes the terms */
    uint32_t *lowest;     /* by state: a term of least height, or INQ_NONE if it derives none */
    inq_use *parent;      /* by state: its first step on a shortest way to a start */
    inq_indices useful;   /* the rules that some member uses, the nearest to a start first */
} inq_coverage;

INQ_MUST_CHECK inq_status inq_coverage_init(inq_coverage *coverage, const inq_rules *rules,
                                            inq_algebra *algebra);
void inq_coverage_clear(inq_coverage *coverage);

/* The rule above this one in its member, or INQ_NONE at the root. */
static inline uint32_t inq_coverage_above(const inq_coverage *coverage, uint32_t rule)
{
    return coverage->parent[coverage->rules->list.at[rule].head].rule;
}

/* `rule` must be useful. */
INQ_MUST_CHECK inq_status inq_coverage_member(inq_coverage *coverage, uint32_t rule,
                                              uint32_t *term);
