/* Reading, writing and rooting trees. */
#include "base/text.h"
#include "tree/targets.h"

#include <math.h>
#include <string.h>

static void expect_text(const inq_tree *tree, const char *format, const char *expected)
{
    char *text;
    assert_ok(inq_tree_write(tree, format, &text));
    text[strlen(text) - 1] = '\0';
    assert_string_equal(text, expected);
    inq_free(text);
}

static void reads_what_programs_write(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"(a:1,(b:2,c:3)0.9:4)top;", "(a:1,(b:2,c:3)0.9:4)top;"},
        {"[&R] ( a [x [y]] : 1e-3 ,\r\n\tb:[&rate=2]2 ) ;", "(a:0.001,b:2);"},
        {"('it''s','a (b)':1,c d,e_f)", "('it''s':0,'a (b)':1,'c d':0,e_f:0);"},
        {"(Gink\ngo,007,(,));", "(Ginkgo,007,(,));"},
        {"0.5 (a,b):3;", "(a:0,b:0):3;"},
        {"a:2;", "(a:2);"},
        {"(a,b);(c,d);", "(a,b);"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        inq_tree *tree = test_tree_parse(cases[i][0]);
        expect_text(tree, NULL, cases[i][1]);
        assert_int_equal(inq_tree_followers(tree), i + 1 == INQ_COUNT_OF(cases));
        inq_tree_free(tree);
    }
}

static void writes_json(void **state)
{
    (void)state;
    inq_tree *tree = test_tree_parse("('\"':1,(b:2,c:3)0.5:4);");
    expect_text(tree, "json",
                "{\"parent\":[-1,0,0,2,2],\"length\":[0,1,4,2,3],"
                "\"name\":[null,\"\\\"\",null,\"b\",\"c\"],\"support\":[null,null,0.5,null,null]}");
    inq_tree_free(tree);
}

static inq_status read_root_and_write(void *context)
{
    inq_status status;
    inq_source *source = NULL;
    inq_tree *tree = NULL;
    char *text = NULL;
    TEST_CHECK(inq_source_from_memory("t.nwk", context, strlen(context), &source));
    TEST_CHECK(inq_tree_read(source, NULL, &tree));
    TEST_CHECK(inq_tree_root_at_midpoint(tree));
    TEST_CHECK(inq_tree_root_like(tree, tree));
    TEST_CHECK(inq_tree_write(tree, NULL, &text));
done:
    inq_free(text);
    inq_tree_free(tree);
    inq_source_free(source);
    return status;
}

static void names_each_fault_and_its_place(void **state)
{
    (void)state;
    static struct {
        char text[24];
        const char *words;
    } cases[] = {
        {" \n", "holds no tree"},
        {"(a,\n(b,c)", "t.nwk:2:6: the tree ends"},
        {"(a,b));", "t.nwk:1:6: the tree is complete"},
        {"(a:x,b);", "t.nwk:1:3: a length"},
        {"(a:nan,b);", "a length"},
        {"('a,b);", "never closed"},
        {"(a[,b);", "never closed"},
        {"(a,b(c));", "a comma"},
        {"#NEXUS\nbegin trees;", "NEXUS"},
        {">a\nACGT\n", "not a Newick tree"},
        {"(a,b,a);", "named 'a'"},
        {"(a,,b);", "leaf 2"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        assert_fails(read_root_and_write(cases[i].text), INQ_BAD_INPUT, cases[i].words);
}

static inq_status root_among_branches(void *outgroup)
{
    inq_status status;
    inq_source *source = NULL;
    inq_tree *tree = NULL;
    uint32_t strays;
    const char *star = "(a,b,c,d);";
    TEST_CHECK(inq_source_from_memory("t.nwk", star, strlen(star), &source));
    TEST_CHECK(inq_tree_read(source, NULL, &tree));
    TEST_CHECK(inq_tree_root_on_outgroup(tree, outgroup, &strays));
done:
    inq_tree_free(tree);
    inq_source_free(source);
    return status;
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    inq_names *outgroup;
    uint32_t index;
    assert_ok(inq_names_new(&outgroup));
    assert_ok(inq_names_add(outgroup, "a", &index));
    assert_ok(inq_names_add(outgroup, "c", &index));
    test_sweep_allocations(root_among_branches, outgroup);
    inq_names_free(outgroup);
    test_sweep_allocations(read_root_and_write, (char[]){"((a:1,'b c':2)0.5:1,d:7,e:1);(a);"});
}

static void depth_needs_no_stack(void **state)
{
    (void)state;
    enum {
        DEPTH = 200000
    };
    inq_text text = {0};
    for (int i = 0; i < DEPTH; i++)
        inq_text_format(&text, "(a%d,", i);
    inq_text_add(&text, "z");
    for (int i = 0; i < DEPTH; i++)
        inq_text_add_char(&text, ')');
    assert_ok(read_root_and_write(text.at));
    inq_free(text.at);
}

static void expect_outgroup(const char *newick, const char *letters, const char *expected,
                            uint32_t expected_strays)
{
    inq_tree *tree = test_tree_parse(newick);
    inq_names *outgroup;
    uint32_t index, strays;
    assert_ok(inq_names_new(&outgroup));
    for (; *letters; letters++)
        assert_ok(inq_names_add(outgroup, (char[]){*letters, 0}, &index));
    assert_ok(inq_tree_root_on_outgroup(tree, outgroup, &strays));
    expect_text(tree, NULL, expected);
    assert_int_equal(strays, expected_strays);
    inq_names_free(outgroup);
    inq_tree_free(tree);
}

static void roots_on_an_outgroup(void **state)
{
    (void)state;
    const char *tree = "(a:2,b:1,(c:1,(d:4,e:1)0.7:6)0.9:2);";
    expect_outgroup(tree, "d", "((((a:2,b:1)0.9:2,c:1)0.7:6,e:1):2,d:2);", 0);
    expect_outgroup(tree, "ab", "(((d:4,e:1)0.7:6,c:1)0.9:1,(a:2,b:1)0.9:1);", 0);
    expect_outgroup(tree, "ad", "((((a:2,b:1)0.9:2,c:1)0.7:6,e:1):2,d:2);", 1);
    expect_outgroup("(a:1,b:2,c:3,d:4);", "bd", "((a:1,c:3):0,(b:2,d:4):0);", 0);
    expect_outgroup("((a:1,b:2):0,c:3,(d:4,e:5):0);", "bd", "(((e:5,c:3):0,a:1):0,(b:2,d:4):0);",
                    0);
    expect_outgroup("(a:0,b:4);", "a", "(a:2,b:2);", 0);
}

static void the_midpoint_halves_the_longest_path(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 200; trial++) {
        inq_random random = inq_random_from(trial), again = random;
        const test_tree_shape shape = {5, trial % 3 == 0, trial % 3 == 1};
        inq_tree *tree = test_tree_random(shape, &random, 2 + trial % 30);
        inq_tree *before = test_tree_random(shape, &again, 2 + trial % 30);
        assert_ok(inq_tree_root_at_midpoint(tree));
        require(test_tree_gap(before, tree) < 1e-12);

        double depth[64] = {0}, deepest[2] = {0};
        size_t sides = 0;
        for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
            sides += inq_tree_parent(tree, node) == 0;
            require(sides == 1 || sides == 2);
            require(inq_tree_length(tree, node) >= 0);
            depth[node] = depth[inq_tree_parent(tree, node)] + inq_tree_length(tree, node);
            deepest[sides - 1] = fmax(deepest[sides - 1], depth[node]);
        }
        require(fabs(deepest[0] - deepest[1]) < 1e-12);
        inq_tree_free(tree);
        inq_tree_free(before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_programs_write),
        cmocka_unit_test(writes_json),
        cmocka_unit_test(names_each_fault_and_its_place),
        cmocka_unit_test(survives_failing_allocations),
        cmocka_unit_test(depth_needs_no_stack),
        cmocka_unit_test(roots_on_an_outgroup),
        cmocka_unit_test(the_midpoint_halves_the_longest_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
