#include "network/laboratory.h"

static void threads_change_nothing(void **state)
{
    (void)state;
    g_autoptr(inq_network) truth = test_network("b, a & !d\nc, b | e\nd, c & f\ne, c\ng, !e | a\n");
    char *texts[2];
    for (uint32_t i = 0; i < 2; i++) {
        inq_oracle *oracle;
        g_autoptr(inq_network) found = NULL;
        inq_network_summary summary;
        assert_ok(test_laboratory(truth, 0.05, 0, &oracle));
        assert_ok(inq_network_fit(oracle, inq_network_wires(truth), NULL,
                                  &(inq_plan){.threads = 3 * i}, &found, &summary));
        assert_ok(inq_network_write(found, "json", &texts[i]));
        inq_network_summary_clear(&summary);
        inq_oracle_free(oracle);
    }
    assert_string_equal(texts[0], texts[1]);
    INQ_FREE(texts[0], texts[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
