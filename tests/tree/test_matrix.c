#include "tree/targets.h"

#include <math.h>
#include <string.h>

static inq_status parse(const char *text, inq_matrix **matrix)
{
    inq_source *source;
    *matrix = NULL;
    INQ_TRY(inq_source_from_memory("in", text, strlen(text), &source));
    const inq_status status = inq_matrix_read(source, NULL, matrix);
    inq_source_free(source);
    return status;
}

/* Of three items, with d(0, 1) = 1.5 and d(0, 2) = 2. */
static void expect_matrix(const char *text, const char *second_name, double last)
{
    inq_matrix *matrix;
    inq_oracle *oracle;
    if (parse(text, &matrix) != INQ_OK)
        test_fail_at(__FILE__, __LINE__, text, inq_message());
    assert_ok(inq_oracle_from_matrix(matrix, &oracle));
    assert_int_equal(inq_names_size(inq_matrix_names(matrix)), 3);
    assert_string_equal(inq_names_at(inq_matrix_names(matrix), 1), second_name);
    require(test_tree_ask(oracle, 0, 1) == 1.5 && test_tree_ask(oracle, 0, 2) == 2);
    require(isnan(last) ? isnan(test_tree_ask(oracle, 1, 2)) : test_tree_ask(oracle, 1, 2) == last);
    inq_oracle_free(oracle);
    inq_matrix_free(matrix);
}

static void reads_every_shape(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"3\na 0 1.5 2\nb 1.5 0 3\nc 2 3 0\n", "b"},
        {"  3\na\nb 1.5\nc 2 3", "b"},
        {"3\na 0\nb 1.5 0\nc 2 3 0\n", "b"},
        {"3\na 1.5 2\nb 3\nc\n", "b"},
        {"3\na 0 1.5 2\nb 0 3\nc 0\n", "b"},
        {"3\na 0 1.5\n  2\nb 1.5 0\n  3\nc 2 3\n  0\n", "b"},
        {"3\n1\n2 1.5\n3 2 3\n", "2"},
        {"3\nStrain 1\nStrain 2  1.5\nStrain 3  2 3\n", "Strain 2"},
        {"3\nabcdefghij0 1.5 2\nbcdefghijk1.5 0 3\nc         2 3 0\n", "bcdefghijk"},
        {"\t3\nmy dir/a, b.fna\nmy dir/b; 2.fna\t1.5\nc\t2\t3e0\n", "my dir/b; 2.fna"},
        {",a,b,c\na,0,1.5,2\nb,1.5,0,3\nc,2,3,0\n", "b"},
        {"\"\",\"a\",\"b,\",\"c\"\n\"a\",0,1.5,2\n\"b,\",1.5,0,3\n\"c\",2,3,0\n", "b,"},
        {"id;a;b;c;\r\na;0;1,5;2;\r\nb;1,5;0;3;\r\nc;2;3;0;\r\n;;;;\r\n", "b"},
        {"a\tb\tc\na\t0\t1.5\t2\nb\t1.5\t0\t3\nc\t2\t3\t0\n", "b"},
        {"a,b,c\n0,1.5,2\n1.5,0,3\n2,3,0\n", "b"},
        {"a,0,1.5,2\nb,1.5,0,3\nc,2,3,0\n", "b"},
        {"a\nb,1.5\nc,2,3\n", "b"},
        {"sep=,\nTable 1,,,\n,a,b,c\na,0,1.5,2\nb,1.5,0,3\nc,2,3,0\n", "b"},
        {"\"a\" \"b 2\" \"c\"\n\"a\" 0 1.5 2\n\"b 2\" 1.5 0 3\n\"c\" 2 3 0\n", "b 2"},
        {"a b c\na 0 1.5 2\nb 1.5 0 3\nc 2 3 0", "b"},
        {",a,b,c\na,-2.2e-16,1.5,2\nb,1.5,-0.0,3\nc,2,3,0\n", "b"},
        {"a;0;1,500;2,000\nb;1,500;0;3,000\nc;2,000;3,000;0\n", "b"},
        {"7\n8,1.5\n9,2,3\n", "8"},
        {",a,b,c\na,,,\nb,1.5,,\nc,2,3,\n", "b"},
        {",a,b,c\na,-,1.5,2\nb,,-,3\nc,,,-\n", "b"},
        {",a,b,c\na,NA,NA,NA\nb,1.5,NA,NA\nc,2,3,NA\n", "b"},
        {",0,1,2\n0,0,1.5,2\n1,1.5,0,3\n2,2,3,0\n", "1"},
        {"id,7,8,9\n7,0,1.5,2\n8,1.5,0,3\n9,2,3,0\n", "8"},
        {"1,0,1.5,2\n2,1.5,0,3\n3,2,3,0\n", "2"},
        {",a,b,c\na,0,1.5,2\nb,1.5,0,2.875\nc,2,3.125,0\n", "b"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        expect_matrix(cases[i][0], cases[i][1], 3);
    expect_matrix("3\na\nb\t1.5\nc\t2\tNA\n", "b", INFINITY);
    expect_matrix(",a,b,c\na,0,1.5,2\nb,1.5,0,\nc,2,,0\n", "b", NAN);
}

static void names_each_fault_and_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\n", "empty"},
        {"a\nb\nc\n", "needs a black box"},
        {"strain 1\nstrain 2\n", "needs a black box"},
        {"[&R] (a,b);\n", "this is a tree"},
        {"\n (a,\n b);\n", "this is a tree"},
        {"a\nb\t900\nc\t2,000\t1,500\n", "in:3: '2,000' could be thousands"},
        {"a\nb;120.500\nc;2.000;3\n", "in:2: '120.500' could be thousands"},
        {"2\na\nb -1e-9\n", "negative"},
        {"3\na\nb 1\nc 2 -3\n", "in:4: distance 2 of 'c' is negative"},
        {",a,b\na,0,1\nb,2,0\n", "in:3: the matrix is not symmetric"},
        {"3\na\nb 1\na 2 3\n", "in:4: the name 'a'"},
        {"3\na\nb 1\n", "in:3: the file ends after 2"},
        {"3\na\nb 1\nc 2\n", "in:4: this row should hold a name and 2"},
        {"2\na\nb 1\nc 2 3\n", "in:4: the header's 2 rows"},
        {"4\na 0 1\nb 1 0\n", "in:2: this row and the next"},
        {",a,b\nb,0,1\na,1,0\n", "in:2: row 1 is named 'b'"},
        {",a,b\na,0,one\nb,1,0\n", "in:2: 'one'"},
        {",a,b,c\na,0,1,2\nb,1,0,3\n", "in:3: the file ends after 2"},
        {",a,b,c\na,0,1,2\nb,1,0\nc,2,3,0\n", "in:3: the row 'b' has 2"},
        {",a,b\na,0,1\nb,1,0\nc,2,3\n", "in:4: there are more rows"},
        {",a,b\na,0,1,2\nb,1,0,3\n", "in:2: the row 'a' has more"},
        {"a\nb,1\nc,2,3,0,5\n", "in:3: the row 'c' has more"},
        {"a\nb,\nc,2,3\n", "rows without distances"},
        {"0,1,2\n1,0,3\n2,3,0\n", "name"},
        {"a\tb\t0.1\t0\t9/10\na\tc\t0.2\t0\t5/10\n", "one pair a line"},
    };
    inq_matrix *matrix;
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        assert_fails(parse(cases[i][0], &matrix), INQ_BAD_INPUT, cases[i][1]);
    assert_fails(parse("50001\na\n", &matrix), INQ_TOO_LARGE, "50000 rows");
}

static inq_status read_and_open(void *context)
{
    inq_matrix *matrix;
    inq_oracle *oracle;
    INQ_TRY(parse(*(const char **)context, &matrix));
    const inq_status status = inq_oracle_from_matrix(matrix, &oracle);
    inq_oracle_free(oracle);
    inq_matrix_free(matrix);
    return status;
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    const char *texts[] = {"3\na\nb 1\nc 2\n 3\n", ",a,b\na,0,1\nb,1,0\n", "a\nb,1\n"};
    for (size_t i = 0; i < INQ_COUNT_OF(texts); i++)
        test_sweep_allocations(read_and_open, &texts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_shape),
        cmocka_unit_test(names_each_fault_and_its_line),
        cmocka_unit_test(survives_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
