#include "graph/count/coins.h"
#include "support/harness.h"

/* Weighs random coins of ranges up to `widest`, and returns the number of weighings. */
static uint32_t weigh(uint32_t size, uint64_t widest, inq_random *random)
{
    inq_coin *coins;
    uint64_t *weights, *totals;
    assert_ok(INQ_NEW(coins, size));
    assert_ok(INQ_NEW(weights, size));
    assert_ok(INQ_NEW(totals, size + 1));
    for (uint32_t i = 0; i < size; i++) {
        coins[i] = (inq_coin){1 + (i % 3 ? 0 : inq_random_bits(random) % widest), i};
        weights[i] = inq_random_bits(random) % (coins[i].most + 1);
    }
    const uint32_t rows = inq_coins_plan(coins, size);
    require(rows <= size);
    for (uint32_t row = 1; row <= rows; row++)
        for (uint32_t i = 0; i < size; i++)
            totals[row] += inq_coin_is_weighed(&coins[i], row) ? weights[coins[i].label] : 0;
    assert_null(inq_coins_solve(coins, size, totals));
    for (uint32_t i = 0; i < size; i++)
        assert_int_equal(coins[i].weight, weights[coins[i].label]);
    inq_free(coins);
    inq_free(weights);
    inq_free(totals);
    return rows;
}

static void coins_of_mixed_ranges_are_all_found(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    for (uint32_t size = 1; size <= 300; size++)
        weigh(size, UINT64_C(1) << (size % 9 == 0 ? 44 : size % 9), &random);
}

static void plain_coins_meet_lindstroms_bound(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    for (uint32_t k = 1; k <= 10; k++)
        assert_int_equal(weigh(k << (k - 1), 1, &random), (1U << k) - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coins_of_mixed_ranges_are_all_found),
        cmocka_unit_test(plain_coins_meet_lindstroms_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
