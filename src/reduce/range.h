/* A range of edits, which is worked through from its end, and what its passes tell of it.
 *
 * Each edit loses the failure with some chance, the density, which is estimated on the way. So the
 * number of edits at the end that can all be made is geometric. A block that passes makes it
 * unlikely that this number covers the block, or impossible if the black box never hides a failure.
 * The next block is a quantile of the posterior. On a sound black box that is Hwang's generalised
 * binary splitting. */
#pragma once

#include <inquest/base.h>

enum {
    INQ_RANGE_PASSES = 24
};

/* The edits from `first` to the range's end were made together, and the failure did not show. */
typedef struct {
    uint32_t first;
    double miss; /* the chance of that, if it was still there */
} inq_block_pass;

typedef struct {
    uint32_t begin, end;
    double prior;       /* the density, until an edit is found that loses the failure */
    double found, seen; /* such edits and all, with less weight for earlier ones */
    uint32_t size;
    inq_block_pass passes[INQ_RANGE_PASSES]; /* the shortest block first */
} inq_edit_range;

double inq_range_density(const inq_edit_range *range);

/* The chance that the failure outlasts the last `size` edits. */
double inq_range_chance(const inq_edit_range *range, uint32_t size);

/* The size, from 1, whose chance is nearest to this one. */
uint32_t inq_range_quantile(const inq_edit_range *range, double chance);

/* Whether the block from `first` on has. */
bool inq_range_has_passed(const inq_edit_range *range, uint32_t first);

void inq_range_add_pass(inq_edit_range *range, uint32_t first, double miss);

/* The edits from `first` on were made. */
void inq_range_cut(inq_edit_range *range, uint32_t first);

/* The last edit loses the failure. */
void inq_range_give_up_last(inq_edit_range *range);
