#include "conflicts/boxes.h"

#include <string.h>

static inq_status read_text(const char *text, const inq_names *names, inq_conflicts **conflicts)
{
    inq_source *source;
    *conflicts = NULL;
    inq_status status = inq_source_from_memory("list", text, strlen(text), &source);
    if (status == INQ_OK)
        status = inq_conflicts_read(source, NULL, names, conflicts);
    inq_source_free(source);
    return status;
}

static void assert_written(const inq_conflicts *conflicts, const char *format, const char *expected)
{
    char *text;
    assert_ok(inq_conflicts_write(conflicts, format, &text));
    assert_string_equal(text, expected);
    inq_free(text);
}

static void untidy_lines_come_out_tidy(void **state)
{
    (void)state;
    inq_conflicts *conflicts;
    assert_ok(read_text("\xef\xbb\xbf-O 2\t\"b\" \r\n\r\nc\t\t\r\n\"b\"\t-O 2", NULL, &conflicts));
    assert_written(conflicts, NULL, "-O 2\t\"b\"\nc\n");
    assert_written(conflicts, "json",
                   "{\"items\":[\"-O 2\",\"\\\"b\\\"\",\"c\"],"
                   "\"conflicts\":[[\"-O 2\",\"\\\"b\\\"\"],[\"c\"]],"
                   "\"drop\":[],\"untested\":[],\"needs\":[],\"masking\":[]}\n");
    inq_conflicts_free(conflicts);
}

static void mistakes_are_named_with_their_line(void **state)
{
    (void)state;
    inq_names *names = test_names(3);
    inq_conflicts *conflicts;
    assert_fails(read_text("v0\nv1 v2\n", names, &conflicts), INQ_BAD_INPUT,
                 "list:2: 'v1 v2' is not among the items; put tabs");
    assert_fails(read_text("\nv0\tv0\n", names, &conflicts), INQ_BAD_INPUT,
                 "list:2: 'v0' comes twice");
    assert_null(conflicts);
    inq_names_free(names);
}

static inq_status read_and_write(void *names)
{
    const char *lines = "v0\tv1\tv2\nv2\n";
    inq_conflicts *conflicts;
    inq_source *source = NULL;
    inq_needs *needs = NULL;
    char *text = NULL;
    inq_status status = read_text(lines, NULL, &conflicts);
    if (status == INQ_OK)
        status = inq_conflicts_write(conflicts, "json", &text);
    if (status == INQ_OK)
        status = inq_source_from_memory("needs", lines, strlen(lines), &source);
    if (status == INQ_OK)
        status = inq_needs_read(source, names, &needs);
    inq_needs_free(needs);
    inq_source_free(source);
    inq_free(text);
    inq_conflicts_free(conflicts);
    return status;
}

static void readers_survive_failing_allocations(void **state)
{
    (void)state;
    inq_names *names = test_names(3);
    test_sweep_allocations(read_and_write, names);
    inq_names_free(names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_lines_come_out_tidy),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(readers_survive_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
