/* Reducing an input that is an array of indices: items, or the hunks of a diff. */
#pragma once

#include "reduce/candidates.h"

static inline uint32_t *inq_list_indices(const inq_text *input)
{
    return (uint32_t *)(void *)input->at;
}

static inline size_t inq_list_size(const inq_text *input)
{
    return input->size / sizeof(uint32_t);
}

/* If `groups` is not null it gives each index a group, and neighbours of one group are first
 * removed together. */
INQ_MUST_CHECK inq_status inq_list_reduce(inq_candidates *candidates, const uint32_t *groups);
