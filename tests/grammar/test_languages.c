#include "grammar/texts.h"

#include "grammar/corpus.h"
#include "grammar/dag.h"
#include "grammar/grammar.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_parse, inq_parse_free)

static bool accepts_within(const inq_grammar *grammar, const inq_dag *context, const inq_dag *part)
{
    inq_dag *whole;
    bool accepted = false;
    if (inq_dag_substitute(context, part, &whole) == INQ_OK)
        assert_ok(inq_grammar_accepts(grammar, whole, &accepted));
    inq_dag_free(whole);
    return accepted;
}

static void live_graphs_have_a_context(void **state)
{
    (void)state;
    inq_grammar *grammar = test_grammar_of(test_want_grammar);
    inq_dag *live = test_dag_of("[?x] go(?x) & go(?x)"), *dead = test_dag_of("go(_)"), *context;
    assert_ok(inq_grammar_complete(grammar, dead, 0, &context));
    assert_null(context);
    assert_ok(inq_grammar_complete(grammar, live, 0, &context));
    test_dag_is(context, "want(boy(?x1), _[?x1])");
    assert_ok(inq_grammar_separate(grammar, dead, live, 0, &context));
    test_dag_is(context, "want(boy(?x1), _[?x1])");
    assert_fails(inq_grammar_complete(grammar, live, 2, &context), INQ_TOO_LARGE, "2 states");
    inq_dag_free(live);
    inq_dag_free(dead);
    inq_grammar_free(grammar);
}

enum {
    CUT_EDGES = 6,
    CUTS = 8 * CUT_EDGES
};

/* Cuts random members at every edge. */
static void cut_members(const inq_grammar *grammar, inq_dag **contexts, inq_dag **parts)
{
    inq_corpus *members;
    assert_ok(inq_grammar_sample(grammar, CUT_EDGES, CUTS / CUT_EDGES, 1, &members));
    for (size_t i = 0; i < CUTS; i++) {
        inq_dag *member;
        assert_ok(inq_corpus_get(members, i / CUT_EDGES, &member));
        assert_ok(inq_dag_split(member, i % CUT_EDGES, &contexts[i], &parts[i]));
        assert_true(accepts_within(grammar, contexts[i], parts[i]));
        inq_dag_free(member);
    }
    inq_corpus_free(members);
}

static void check_congruence(const char *text)
{
    inq_grammar *grammar = test_grammar_of(text);
    inq_dag *contexts[CUTS], *parts[CUTS], *context;
    cut_members(grammar, contexts, parts);
    uint64_t rows[CUTS] = {0};
    size_t separated = 0;
    for (size_t a = 0; a < CUTS; a++) {
        for (size_t k = 0; k < CUTS; k++)
            rows[a] |= (uint64_t)accepts_within(grammar, contexts[k], parts[a]) << k;
        for (size_t b = 0; b < a; b++) {
            assert_ok(inq_grammar_separate(grammar, parts[a], parts[b], 0, &context));
            separated += context != NULL;
            if (context)
                assert_true(accepts_within(grammar, context, parts[a]) !=
                            accepts_within(grammar, context, parts[b]));
            else
                assert_int_equal(rows[a], rows[b]);
            inq_dag_free(context);
        }
    }
    assert_in_range(separated, CUTS, CUTS * (CUTS - 1) / 2 - CUTS);
    for (size_t i = 0; i < CUTS; i++) {
        inq_dag_free(contexts[i]);
        inq_dag_free(parts[i]);
    }
    inq_grammar_free(grammar);
}

static void graphs_are_separated_or_exchangeable(void **state)
{
    (void)state;
    check_congruence(test_want_grammar);
    check_congruence("start T\n T[?y] -> r(?x, Even[?x ?y], Any[])\n"
                     "Odd[?x ?y] -> a(?x, ?y)\n Odd[?x ?y] -> b(?x, Even[?x ?y])\n"
                     "Even[?x ?y] -> Odd[?x ?y] & Odd[?x ?y]\n"
                     "Even[?x ?y] -> Even[?x ?y] & Even[?x ?y]\n"
                     "Odd[?x ?y] -> Odd[?x ?y] & Even[?x ?y]\n"
                     "Any[] -> c\n Any[] -> d(Any[])\n");
    check_congruence("start C\n A[] -> e\n A[] -> a(A[])\n A[] -> b(A[])\n"
                     "B[] -> a(a(A[]))\n B[] -> a(b(A[]))\n C[] -> b(B[])\n C[] -> f(C[], A[])\n");
}

static void bad_grammars_are_refused_with_their_rule(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"S[] -> a", "no start nonterminal"},
        {"start S\nS -> a", "text:2:3: expected a nonterminal's brackets"},
        {"start S\nS[] a", "expected '->'"},
        {"start S\nS[] ->", "expected an edge"},
        {"start S\nS[?x] -> ?x", "found a leaf"},
        {"start S\nS[] -> A[]", "text:2:8: in the rule S[] -> A[]: a nonterminal alone"},
        {"start S\nS[] -> a & b", "a bundle must be a whole right-hand side"},
        {"start S\nS[] -> f(S[] & S[])", "a bundle must be"},
        {"start S\nS[] -> S[] & S[] & S[]", "a bundle must be"},
        {"start S\nS[] -> f(A[?x])", "only A[...] has the leaf ?x"},
        {"start S\nS[] -> f(A[g])", "expected a leaf"},
        {"start S\nS[] -> a\nS[?x] -> b(?x)", "text:3:1: in the rule S[?x] -> b(?x): S has rank 1"},
        {"start S\nS[?x] -> a", "the marks are [?x]"},
        {"start S\nS[?x ?y] -> S[?x ?y] & S[?y ?x]", "same order"},
        {"start S\nS[] -> A[] & B[]\nS[] -> S[] & C[]", "text:3: the bundle rules are not assoc"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        inq_grammar *grammar;
        assert_fails(test_grammar_read(cases[i][0], &grammar), INQ_BAD_INPUT, cases[i][1]);
        assert_null(grammar);
    }
}

static inq_status use_grammar(const inq_grammar *grammar, const inq_corpus *corpus)
{
    g_autoptr(inq_grammar) normal = NULL, minimal = NULL, inferred = NULL;
    g_autoptr(inq_dag) difference = NULL, ambiguous = NULL, part = NULL, context = NULL;
    g_autoptr(inq_parse) parse = NULL;
    g_autoptr(inq_corpus) members = NULL;
    INQ_AUTO char *text = NULL;
    inq_grammar_facts facts;
    bool in_first;
    INQ_TRY(inq_grammar_describe(grammar, &facts));
    INQ_TRY(inq_grammar_normalize(grammar, &normal));
    INQ_TRY(inq_grammar_minimize(grammar, 0, &minimal));
    INQ_TRY(inq_grammar_write(minimal, NULL, &text));
    INQ_TRY(inq_grammar_parse(grammar, corpus, &parse));
    for (size_t i = 0; i < 3; i++) {
        INQ_AUTO char *explanation = NULL;
        INQ_TRY(inq_parse_explain(parse, i, &explanation));
    }
    INQ_TRY(inq_grammar_sample(grammar, 5, 2, 0, &members));
    INQ_TRY(inq_grammar_infer(members, 2, &inferred));
    INQ_TRY(inq_grammar_difference(grammar, inferred, 0, &difference, &in_first));
    INQ_TRY(inq_grammar_ambiguity(inferred, 0, &ambiguous));
    INQ_TRY(inq_dag_from_text("[?x] go(?x)", &part));
    return inq_grammar_complete(grammar, part, 0, &context);
}

static inq_status read_and_use(void *context)
{
    (void)context;
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(inq_corpus) corpus = NULL;
    INQ_TRY(test_grammar_read(test_want_grammar, &grammar));
    INQ_TRY(inq_corpus_new(true, &corpus));
    INQ_TRY(test_corpus_read(corpus, "# ::id one\nwant(boy(?b), go(?b) & go(?b))\nf(g)\n"
                                     "r(a(?x), b(?x) & c)\n"));
    return use_grammar(grammar, corpus);
}

static inq_status convert_penman(void *context)
{
    (void)context;
    g_autoptr(inq_corpus) corpus = NULL;
    INQ_AUTO char *text = NULL;
    INQ_TRY(inq_corpus_new(false, &corpus));
    INQ_TRY(test_corpus_read(corpus,
                             "# ::snt Hm.\n(a / and :op1 (b / boy :of c~1) :op2 (c / cat :of b) "
                             ":op3 (d :x b :y c :name \"D\"))"));
    return inq_corpus_write(corpus, "penman", &text);
}

static void all_survives_failed_allocations(void **state)
{
    (void)state;
    test_sweep_allocations(read_and_use, NULL);
    test_sweep_allocations(convert_penman, NULL);
}

static void a_failed_read_adds_nothing(void **state)
{
    (void)state;
    inq_corpus *corpus;
    inq_dag *dag = test_dag_of("f(a)");
    assert_ok(inq_corpus_new(false, &corpus));
    assert_ok(inq_corpus_add(corpus, dag));
    assert_fails(test_corpus_read(corpus, "b\nf(?x, ?x)\n"), INQ_BAD_INPUT, "text:2:1");
    assert_int_equal(inq_corpus_size(corpus), 1);
    assert_string_equal(inq_corpus_name(corpus, 0), "graph 1");
    inq_dag_free(dag);
    inq_corpus_free(corpus);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(live_graphs_have_a_context),
        cmocka_unit_test(graphs_are_separated_or_exchangeable),
        cmocka_unit_test(bad_grammars_are_refused_with_their_rule),
        cmocka_unit_test(all_survives_failed_allocations),
        cmocka_unit_test(a_failed_read_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
