#include "grammar/texts.h"

#include "base/text.h"
#include "grammar/dag.h"

#define LIST(...) ((const uint32_t[]){__VA_ARGS__})

static void text_is_canonical(void **state)
{
    (void)state;
    test_dag_is(test_dag_of(" [ ?z,?x ]a( ?x,b( ?only ),c(?z,?x) ) # note"),
                "[?x1 ?x2] a(?x2, b(_), c(?x1, ?x2))");
    test_dag_is(test_dag_of("r(c & \"a b\" & b() & \"_\" & \"x\\\"\\n\" & größe)"),
                "r(\"_\" & \"a b\" & b & c & größe & \"x\\\"\\n\")");
    test_dag_is(test_dag_of("f(a,\xc2\xa0 b)"), "f(a, b)");
}

static void bad_text_is_refused_with_its_place(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "column 1: expected an edge"},
        {"f(a, g(b)", "column 1: the '(' after f is not closed"},
        {"f(a))", "column 5: this ')' closes nothing"},
        {"é(\"a)", "column 3: this quote is never closed"},
        {"f(\"\\q\")", "column 4: an unknown escape"},
        {"f(a b)", "column 5: expected ',' or ')', but found 'b'"},
        {"f(?x & a)", "but found '&'"},
        {"f(a & ?x)", "expected an edge, but found a leaf"},
        {"f(?)", "needs a name"},
        {"f(A[])", "A[...] is a nonterminal"},
        {"f(?x, ?x)", "the edge f has ?x as a target twice"},
        {"r(a(?x), b(?x) & c)", "b has [?x] and c has []"},
        {"r(a(?x) & b(?x))", "parallel edges a and b share the leaf ?x"},
        {"r(a(?x, ?y), b(?y, ?x))", "edge r have the leaves ?x and ?y in opposite orders"},
        {"r(?x, ?y, c(?z, ?x), ?z)", "?x comes before ?y, that before ?z, and that before ?x"},
        {"[?y ?x] a(?x, ?y)", "the marks are [?y ?x], but the edge a has them as [?x ?y]"},
        {"[?x ?x] a(?x)", "the marks are [?x ?x]"},
        {"f(_[?x])", "only _[...] has the leaf ?x"},
        {"f(\xff)", "not UTF-8"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        inq_dag *dag;
        assert_fails(inq_dag_from_text(cases[i][0], &dag), INQ_BAD_INPUT, cases[i][1]);
        assert_null(dag);
    }
}

static inq_status read_wide(const char *target, size_t arity)
{
    inq_text text = {0};
    for (size_t i = 0; i < arity; i++)
        inq_text_format(&text, "%s%s%s", i ? "," : "f(", target, i + 1 < arity ? "" : ")");
    inq_dag *dag;
    const inq_status status = inq_dag_from_text(text.at, &dag);
    inq_dag_free(dag);
    inq_free(text.at);
    return status;
}

static void limits_are_as_stated(void **state)
{
    (void)state;
    assert_ok(read_wide("a", 4096));
    assert_fails(read_wide("a", 4097), INQ_TOO_LARGE, "4096");
    assert_ok(read_wide("_", 256));
    assert_fails(read_wide("_", 257), INQ_TOO_LARGE, "256");
}

static void edge_lists_are_checked(void **state)
{
    (void)state;
    inq_dag *dag;
    const inq_dag_edge good[] = {{"go", 30, 1, LIST(7)},
                                 {"want", 10, 3, LIST(20, 30, 40)},
                                 {"eat", 30, 1, LIST(7)},
                                 {"boy", 20, 2, LIST(7, 8)},
                                 {"now", 40}};
    assert_ok(inq_dag_from_edges(good, 5, LIST(8), 1, &dag));
    assert_int_equal(inq_dag_edges(dag), 5);
    test_dag_is(dag, "[?x1] want(boy(?x2, ?x1), eat(?x2) & go(?x2), now)");
    assert_fails(inq_dag_from_edges(good, 5, LIST(20), 1, &dag), INQ_BAD_INPUT,
                 "node 20 is marked");
    assert_fails(inq_dag_from_edges(good, 5, LIST(8, 7), 2, &dag), INQ_BAD_INPUT,
                 "[node 8 node 7]");

    const inq_dag_edge shared[] = {{"f", 0, 2, LIST(1, 2)}, {"g", 1, 1, LIST(2)}, {"a", 2}};
    assert_fails(inq_dag_from_edges(shared, 3, NULL, 0, &dag), INQ_BAD_INPUT, "g shares node 2");
    const inq_dag_edge cycle[] = {{"f", 0, 1, LIST(1)}, {"g", 1, 1, LIST(0)}, {"a", 2}};
    for (size_t size = 2; size <= 3; size++)
        assert_fails(inq_dag_from_edges(cycle, size, NULL, 0, &dag), INQ_BAD_INPUT, "a cycle");
}

static void a_quotient_and_its_part_make_the_graph_again(void **state)
{
    (void)state;
    static const char whole[] = "[?x1] r(a(?x2, ?x1), b(?x2, c(_) & d) & e(?x2) & e(?x2))";
    inq_dag *dag = test_dag_of(whole), *context, *part, *again;
    for (uint64_t edge = 0; edge < inq_dag_edges(dag); edge++) {
        assert_ok(inq_dag_split(dag, edge, &context, &part));
        assert_int_equal(inq_dag_edges(context) + inq_dag_edges(part), inq_dag_edges(dag));
        assert_ok(inq_dag_substitute(context, part, &again));
        test_dag_is(again, whole);
        inq_dag_free(context);
        inq_dag_free(part);
    }
    assert_ok(inq_dag_split(dag, 2, &context, &part));
    assert_fails(inq_dag_substitute(dag, part, &again), INQ_BAD_INPUT, "0 holes");
    test_dag_is(context, "[?x1] r(a(?x2, ?x1), e(?x2) & e(?x2) & _[?x2])");
    test_dag_is(part, "[?x1] b(?x1, c(_) & d)");
    assert_fails(inq_dag_split(dag, 7, &context, &part), INQ_BAD_INPUT, "no edge 7");
    inq_dag_free(dag);
}

static void operators_concatenate(void **state)
{
    (void)state;
    inq_dag *edge = test_dag_of("[?y] a(?x, _[?x ?y], _[])"), *bundle = test_dag_of("_[] & _[]");
    inq_dag *pair = test_dag_of("[?u ?v] b(?u, _, ?v)"), *leaf = test_dag_of("c"), *made;
    assert_ok(inq_dag_concatenate(edge, (const inq_dag *[]){pair, leaf}, 2, &made));
    test_dag_is(made, "[?x1] a(?x2, b(?x2, _, ?x1), c)");
    assert_ok(inq_dag_concatenate(bundle, (const inq_dag *[]){leaf, leaf}, 2, &made));
    test_dag_is(made, "c & c");
    assert_fails(inq_dag_concatenate(edge, (const inq_dag *[]){leaf, pair}, 2, &made),
                 INQ_BAD_INPUT, "rank 0 cannot fill a hole of rank 2");
    inq_dag_free(edge);
    inq_dag_free(bundle);
    inq_dag_free(pair);
    inq_dag_free(leaf);
}

static inq_status cut_and_paste(void *context)
{
    (void)context;
    const inq_dag_edge edges[] = {
        {"f", 0, 2, LIST(1, 2)}, {"a", 1, 1, LIST(2)}, {"b", 1, 1, LIST(2)}};
    g_autoptr(inq_dag) graph = NULL, filler = NULL, quotient = NULL, part = NULL, pasted = NULL;
    INQ_AUTO char *picture = NULL;
    INQ_TRY(inq_dag_from_edges(edges, 3, NULL, 0, &graph));
    INQ_TRY(inq_dag_from_text("[?z] g(?x, _, h(?x, ?z) & i(?x, ?z))", &filler));
    INQ_TRY(inq_dag_split(graph, 1, &quotient, &part));
    INQ_TRY(inq_dag_substitute(quotient, filler, &pasted));
    return inq_dag_write(pasted, "dot", &picture);
}

static void graphs_survive_failed_allocations(void **state)
{
    (void)state;
    test_sweep_allocations(cut_and_paste, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_canonical),
        cmocka_unit_test(bad_text_is_refused_with_its_place),
        cmocka_unit_test(limits_are_as_stated),
        cmocka_unit_test(edge_lists_are_checked),
        cmocka_unit_test(a_quotient_and_its_part_make_the_graph_again),
        cmocka_unit_test(operators_concatenate),
        cmocka_unit_test(graphs_survive_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
