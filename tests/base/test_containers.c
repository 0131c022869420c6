#include "support/harness.h"

#include "base/bits.h"
#include "base/table.h"
#include "base/text.h"
#include "base/union_find.h"

#include <string.h>

static void table_numbers_keys_like_a_list(void **state)
{
    (void)state;
    enum {
        KEYS = 3000
    };
    static char keys[KEYS][8];
    static size_t sizes[KEYS];
    inq_table table = {0};
    inq_random random = inq_random_from(1);
    for (uint32_t known = 0; known < KEYS;) {
        sizes[known] = inq_random_below(&random, 8);
        for (size_t i = 0; i < sizes[known]; i++)
            keys[known][i] = (char)inq_random_below(&random, 4);
        uint32_t expected = 0, number;
        while (sizes[expected] != sizes[known] ||
               memcmp(keys[expected], keys[known], sizes[known]) != 0)
            expected++;
        assert_int_equal(inq_table_find(&table, keys[known], sizes[known]),
                         expected < known ? expected : INQ_NONE);
        assert_ok(inq_table_add(&table, keys[known], sizes[known], &number));
        assert_int_equal(number, expected);
        known += expected == known;
    }
    for (uint32_t i = 0; i < KEYS; i++) {
        size_t size;
        const void *key = inq_table_key(&table, i, &size);
        require(size == sizes[i] && memcmp(key, keys[i], size) == 0);
    }
    inq_table_clear(&table);
}

static void bits_list_their_members(void **state)
{
    (void)state;
    const uint32_t members[] = {0, 63, 64, 129};
    uint64_t set[3] = {0};
    uint32_t listed[4];
    for (size_t i = 0; i < 4; i++)
        inq_bits_add(set, members[i]);
    assert_int_equal(inq_bits_list(set, 3, listed), 4);
    assert_memory_equal(listed, members, sizeof members);
    assert_int_equal(inq_bits_next(set, 3, 65), 129);
    inq_bits_remove(set, 129);
    assert_int_equal(inq_bits_next(set, 3, 65), INQ_NONE);
    assert_int_equal(inq_bits_count(set, 3), 3);
}

/* Against the plain way: a label for each element, changed everywhere at each join. */
static void union_find_agrees_with_relabelling(void **state)
{
    (void)state;
    enum {
        SIZE = 60
    };
    inq_random random = inq_random_from(3);
    uint32_t labels[SIZE];
    bool ignored[SIZE];
    inq_union_find sets;
    assert_ok(inq_union_find_init(&sets, SIZE));
    inq_random_order(&random, labels, SIZE);
    while (sets.count > 1) {
        const uint32_t a = inq_random_below(&random, SIZE), b = inq_random_below(&random, SIZE);
        const uint32_t kept = labels[a], gone = labels[b];
        assert_int_equal(inq_union_find_join(&sets, a, b), kept != gone);
        uint64_t counted = 0;
        uint32_t members = 0;
        for (uint32_t v = 0; v < SIZE; v++) {
            labels[v] = labels[v] == gone ? kept : labels[v];
            assert_int_equal(sets.leader[v] == sets.leader[a], labels[v] == kept);
            members += labels[v] == kept;
            ignored[v] = inq_random_below(&random, 2);
            if (!ignored[v])
                inq_bits_add(&counted, labels[v]);
        }
        assert_int_equal(sets.size[sets.leader[a]], members);
        assert_int_equal(inq_union_find_count_without(&sets, ignored), inq_bits_count(&counted, 1));
    }
    inq_union_find_clear(&sets);
}

static void sizes_that_overflow_are_refused(void **state)
{
    (void)state;
    double *numbers;
    assert_fails(INQ_NEW(numbers, SIZE_MAX / 4), INQ_NO_MEMORY, "out of memory");
    assert_null(numbers);
}

static inq_status write_some_text(void *context)
{
    (void)context;
    inq_text text = {0};
    for (uint64_t i = 0; i < 40; i++) {
        inq_text_add_whole(&text, i);
        inq_text_format(&text, "%s", "|");
    }
    inq_text_add_number(&text, 0.125, 6);
    char *string;
    INQ_TRY(inq_text_finish(&text, &string));
    require(strncmp(string, "0|1|2|", 6) == 0 && strcmp(strrchr(string, '|') - 2, "39|0.125") == 0);
    inq_free(string);
    return INQ_OK;
}

static void a_text_is_whole_or_fails(void **state)
{
    (void)state;
    test_sweep_allocations(write_some_text, NULL);
}

static void messages_nest_and_stay_utf8(void **state)
{
    (void)state;
    inq_message_set("caf\xc3");
    inq_message_set("in %s!", inq_message());
    assert_string_equal(inq_message(), "in caf?!");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(table_numbers_keys_like_a_list),
        cmocka_unit_test(bits_list_their_members),
        cmocka_unit_test(union_find_agrees_with_relabelling),
        cmocka_unit_test(sizes_that_overflow_are_refused),
        cmocka_unit_test(a_text_is_whole_or_fails),
        cmocka_unit_test(messages_nest_and_stay_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
