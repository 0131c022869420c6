/* The combinations that the clean cover still owes a pass.
 *
 * They are combinations of units. An item that is in a finding, or needs one that is, is a unit of
 * its own. The others fit into any set, so they form a base that is in every set; or, if the size
 * of a question is limited, blocks that are units too. */
#ifndef INQ_CONFLICTS_DEBTS_H
#define INQ_CONFLICTS_DEBTS_H

#include "conflicts/sleuth.h"

typedef struct {
    uint32_t start; /* of its units */
    uint8_t size, owed;
} inq_debt;

typedef struct {
    inq_indices base;
    inq_indices items, starts; /* each unit's items; `starts` ends with their total */
    uint32_t units;
    uint32_t *unit_of; /* by item that is a unit of its own */

    INQ_ARRAY(inq_debt) all;
    inq_indices members;
    inq_indices *of_unit; /* the debts that a unit is in */
    uint64_t oversized;   /* combinations that fit into no question */
} inq_debts;

/* Finds what has been in fewer than `times` passes of the clean cover, or with `afresh` in none at
 * all. Of very many it lists only some. `debts` must be cleared after a failure too. */
INQ_MUST_CHECK inq_status inq_debts_list(inq_debts *debts, inq_sleuth *s, uint32_t times,
                                         bool afresh);

/* Leaves all zeros. */
void inq_debts_clear(inq_debts *debts);

static inline inq_blend_fit inq_debts_blend(const inq_debts *debts, inq_blend *blend, uint32_t unit)
{
    const uint32_t *starts = debts->starts.at + unit;
    return inq_blend_add(blend, debts->items.at + starts[0], starts[1] - starts[0]);
}

#endif
