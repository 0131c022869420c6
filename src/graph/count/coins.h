/* Weighing many coins in few weighings, all chosen before the first is read. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint64_t most;  /* it weighs from 0 to this, which is at least 1 and below 2^53 */
    uint32_t label; /* the caller's own */

    uint32_t row;   /* the weighing, counted from 1, whose alternating sum reveals it */
    uint32_t scale; /* the value of its digit in that sum */
    uint32_t last;  /* the largest subset of `row` on which it is weighed */
    uint64_t weight;
} inq_coin;

/* Reorders the coins, plans their weighings and returns how many there are: at most one a coin,
 * and about 2 size / lg size for coins of 0 or 1. */
uint32_t inq_coins_plan(inq_coin *coins, size_t size);

static inline bool inq_coin_is_weighed(const inq_coin *coin, uint32_t row)
{
    const uint32_t shared = row & coin->row;
    return __builtin_parity(shared) && shared <= coin->last;
}

/* Finds every weight from the totals, which are indexed by row and are used up. Returns null, or a
 * coin whose weight comes out of its range. */
const inq_coin *inq_coins_solve(inq_coin *coins, size_t size, uint64_t *totals);
