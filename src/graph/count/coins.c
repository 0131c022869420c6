/* Lindström's detecting matrices (1965), for coins of mixed ranges.
 *
 * Read each weighing's number as the set of its binary digits. Add up the totals of all subsets of
 * a row r, with a sign by their parity. A coin that belongs to row s is weighed by a rule that
 * looks only at the digits of s, so it cancels from that sum unless s contains r. Going from the
 * last row to the first, those coins are known already, and only r's own coins remain.
 *
 * A coin that is weighed on c of the odd subsets of its row counts c times in the sum. A row of w
 * digits has 2^(w - 1) odd subsets, so its coins can be the digits of one number in mixed radix as
 * long as no digit is worth more than that. The leading digit may be as large as it likes, so each
 * row takes one of the widest coins. */
#include "graph/count/coins.h"

#include <stdlib.h>

enum {
    LARGEST_SCALE_BITS = 10 /* so that a scale times a weight fits in 64 bits */
};

static int compare_ranges(const void *left, const void *right)
{
    const inq_coin *a = left, *b = right;
    if (a->most != b->most)
        return a->most < b->most ? -1 : 1;
    return (a->label > b->label) - (a->label < b->label);
}

static int compare_digits(const void *left, const void *right)
{
    const inq_coin *a = left, *b = right;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    return (a->scale > b->scale) - (a->scale < b->scale);
}

/* In ascending order, a row's subsets come in pairs of which one is odd. */
static void place(inq_coin *coin, uint32_t row, uint32_t scale)
{
    coin->row = row;
    coin->scale = scale;
    coin->last = 0;
    for (uint32_t i = 1; i < 2 * scale; i++)
        coin->last = (coin->last - row) & row;
}

uint32_t inq_coins_plan(inq_coin *coins, size_t size)
{
    qsort(coins, size, sizeof *coins, compare_ranges);
    uint32_t row = 0;
    for (size_t narrow = 0, wide = size; narrow < wide;) {
        const int digits = __builtin_popcount(++row);
        const uint32_t room = 1U << INQ_MIN(digits - 1, LARGEST_SCALE_BITS);
        uint32_t scale = 1;
        for (wide--; narrow < wide && coins[narrow].most < room / scale; narrow++) {
            place(&coins[narrow], row, scale);
            scale *= (uint32_t)coins[narrow].most + 1;
        }
        place(&coins[wide], row, scale);
    }
    qsort(coins, size, sizeof *coins, compare_digits);
    return row;
}

/* Wraps around where the totals are nonsense, which then shows as a weight out of range. */
static uint64_t alternating_sum(const uint64_t *totals, uint32_t row)
{
    uint64_t sum = 0;
    for (uint32_t subset = row; subset; subset = (subset - 1) & row)
        sum += __builtin_parity(subset) ? totals[subset] : -totals[subset];
    return sum;
}

const inq_coin *inq_coins_solve(inq_coin *coins, size_t size, uint64_t *totals)
{
    uint64_t digits = 0;
    for (size_t i = size; i-- > 0;) {
        inq_coin *coin = &coins[i];
        if (i + 1 == size || coins[i + 1].row != coin->row)
            digits = alternating_sum(totals, coin->row);
        coin->weight = digits / coin->scale;
        digits %= coin->scale;
        if (coin->weight > coin->most)
            return coin;
        for (uint32_t row = 1; coin->weight && row < coin->row; row++)
            totals[row] -= inq_coin_is_weighed(coin, row) ? coin->weight : 0;
    }
    return NULL;
}
