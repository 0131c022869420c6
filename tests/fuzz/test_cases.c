/* Replays every fuzzer's cases. Those named valid* must be read, also with each allocation failed
 * in turn; the others once broke a reader, and must now end in a status. */
#include "support/harness.h"

#include "fuzz/targets.h"
#include "support/heap.h"

#include <glib.h>

typedef struct {
    const fuzz_target *target;
    char *bytes;
    gsize size;
} fuzz_case;

static inq_status replay(void *context)
{
    const fuzz_case *c = context;
    return fuzz_run(c->target, c->bytes, c->size);
}

static void every_case_ends_in_a_status(void **state)
{
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        g_autofree char *folder = g_build_filename(CASES_FOLDER, target->name, NULL);
        g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
        size_t valid = 0;
        for (const char *name; cases && (name = g_dir_read_name(cases));) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            fuzz_case c = {target};
            require(g_file_get_contents(path, &c.bytes, &c.size, NULL));
            const long live = test_heap_live();
            const inq_status status = replay(&c);
            assert_int_equal(test_heap_live(), live);
            if (g_str_has_prefix(name, "valid")) {
                if (status != INQ_OK)
                    fail_msg("%s: %s", path, inq_message());
                test_sweep_allocations(replay, &c);
                valid++;
            }
            g_free(c.bytes);
        }
        if (valid == 0)
            fail_msg("%s has no valid case", target->name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_ends_in_a_status)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
