#include <inquest/fingerprint.h>

#include "support/harness.h"

static void opposite_cycles_need_two_vectors(void **state)
{
    (void)state;
    for (uint32_t size = 3; size <= 8; size++) {
        int64_t forward[64] = {0}, backward[64] = {0};
        for (uint32_t i = 0; i < size; i++)
            forward[i * size + (i + 1) % size] = backward[(i + 1) % size * size + i] = 1;
        const inq_integers a = {size, size, forward}, b = {size, size, backward};
        for (uint32_t bits = 0; bits < 1U << size; bits++) {
            bool v[8];
            for (uint32_t i = 0; i < size; i++)
                v[i] = bits >> i & 1;
            assert_int_equal(inq_fingerprint_of(&a, v, v).low, inq_fingerprint_of(&b, v, v).low);
        }
        bool same;
        assert_ok(inq_fingerprint_equal(&a, &b, 1e-6, size, &same));
        assert_false(same);
        assert_fails(inq_fingerprint_equal_symmetric(&a, &b, 1e-6, size, &same), INQ_BAD_INPUT,
                     "not symmetric");
    }
}

/* Twice 2^63 is 0 in 64 bits, as twice anything is in characteristic 2. */
static void differences_do_not_wrap_away(void **state)
{
    (void)state;
    const inq_integers a = {2, 2, (int64_t[]){0, INT64_MIN, INT64_MIN, 0}};
    const inq_integers zero = {2, 2, (int64_t[4]){0}};
    const inq_fingerprint whole = inq_fingerprint_of(&a, (bool[]){1, 1}, (bool[]){1, 1});
    require(whole.high == -1 && whole.low == 0);
    bool same;
    assert_ok(inq_fingerprint_equal_symmetric(&a, &zero, 1e-6, 1, &same));
    assert_false(same);
    assert_ok(inq_fingerprint_equal_symmetric(&a, &a, 1e-6, 1, &same));
    assert_true(same);

    /* Four times 2^126 is 0 in 128 bits. */
    const int64_t least[] = {INT64_MIN, INT64_MIN, INT64_MIN, INT64_MIN};
    const inq_integers nothing = {1, 1, zero.entries}, column = {4, 1, least};
    assert_ok(
        inq_fingerprint_product(&(inq_integers){1, 4, least}, &column, &nothing, 1e-6, 1, &same));
    assert_false(same);
    const int64_t cancelling[] = {INT64_MAX, -INT64_MAX, INT64_MAX, -INT64_MAX};
    assert_ok(inq_fingerprint_product(&(inq_integers){1, 4, cancelling}, &column, &nothing, 1e-6, 1,
                                      &same));
    assert_true(same);
}

static void freivalds_catches_any_wrong_entry(void **state)
{
    (void)state;
    enum {
        ROWS = 3,
        INNER = 5,
        COLUMNS = 4
    };
    inq_random random = inq_random_from(1);
    int64_t a[ROWS * INNER], b[INNER * COLUMNS], c[ROWS * COLUMNS] = {0};
    for (int i = 0; i < INNER * COLUMNS; i++) {
        a[i % (ROWS * INNER)] = (int64_t)inq_random_below(&random, 1 << 30) - (1 << 29);
        b[i] = (int64_t)inq_random_below(&random, 1 << 30) - (1 << 29);
    }
    for (int i = 0; i < ROWS * COLUMNS; i++)
        for (int k = 0; k < INNER; k++)
            c[i] += a[i / COLUMNS * INNER + k] * b[k * COLUMNS + i % COLUMNS];
    const inq_integers left = {ROWS, INNER, a}, right = {INNER, COLUMNS, b};
    const inq_integers product = {ROWS, COLUMNS, c};
    bool same;
    for (uint32_t i = 0; i < ROWS * COLUMNS; i++) {
        assert_ok(inq_fingerprint_product(&left, &right, &product, 1e-6, i, &same));
        assert_true(same);
        c[i]++;
        assert_ok(inq_fingerprint_product(&left, &right, &product, 1e-6, i, &same));
        assert_false(same);
        c[i]--;
    }
    assert_fails(inq_fingerprint_product(&right, &left, &product, 1e-6, 0, &same), INQ_BAD_INPUT,
                 "sizes");
    assert_fails(inq_fingerprint_equal(&left, &left, 0, 0, &same), INQ_BAD_INPUT, "error");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opposite_cycles_need_two_vectors),
        cmocka_unit_test(differences_do_not_wrap_away),
        cmocka_unit_test(freivalds_catches_any_wrong_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
