/* XML, Timbuk, automata in DOT, and alphabets. */
#include <inquest/grammar_learn.h>

#include "base/text.h"
#include "grammar/corpus.h"
#include "grammar/texts.h"

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)

static void expect_language(const char *text, const char *grammar)
{
    inq_grammar *read = test_grammar_of(text), *expected = test_grammar_of(grammar);
    inq_dag *witness;
    bool in_first;
    assert_ok(inq_grammar_difference(read, expected, 0, &witness, &in_first));
    assert_null(witness);
    inq_grammar_free(read);
    inq_grammar_free(expected);
}

static void expect_round_trip(const char *grammar, const char *format)
{
    inq_grammar *read = test_grammar_of(grammar);
    char *text;
    assert_ok(inq_grammar_write(read, format, &text));
    expect_language(text, grammar);
    inq_free(text);
    inq_grammar_free(read);
}

static void expect_refusal(const char *text, const char *words)
{
    inq_grammar *grammar;
    assert_fails(test_grammar_read(text, &grammar), INQ_BAD_INPUT, words);
    assert_null(grammar);
}

static const char timbuk[] = "Ops a:0 f:2\n\nAutomaton A\nStates p:0 q:0\nFinal States q\n"
                             "Transitions\na -> p\na() -> q\nf(p, q)->q\n";
static const char combs[] = "start Q\nP[] -> a\nQ[] -> a\nQ[] -> f(P[], Q[])\n";

static void timbuk_is_read_and_written(void **state)
{
    (void)state;
    expect_language(timbuk, combs);
    expect_language("# lists left empty\nOps\nAutomaton x\nStates\nFinal States q\nTransitions\n"
                    "a -> p a -> q f(p,q) -> q",
                    combs);
    expect_round_trip(combs, "timbuk");
    expect_round_trip("start S\nS[] -> f(g(a), S[])\nS[] -> a\n", "timbuk");
    expect_refusal("Ops f:2 Automaton A States Final States q Transitions\nf(q) -> q",
                   "text:2: f has 1 argument here");
    expect_refusal("Ops a:0 Automaton A States q\n", "'Final States', but the file ends");
    expect_refusal("Ops Automaton A States Final States Transitions\n\nf(p q) -> q",
                   "text:3: expected ',' or ')'");
}

static const char dfa[] = "digraph even {\n__start0 [label=\"\", shape=none];\n"
                          "e [shape=doublecircle];\ne -> o [label=a];\no -> e [label=a];\n"
                          "e -> e [label=\"b\"];\no -> o [label=b];\n__start0 -> e;\n}\n";
static const char even[] =
    "start E\nE[] -> nil\nE[] -> a(O[])\nO[] -> a(E[])\nE[] -> b(E[])\nO[] -> b(O[])\n";

static void automata_are_read_and_written(void **state)
{
    (void)state;
    expect_language(dfa, even);
    expect_language("// as people type it\nDigraph { rankdir=LR /* a\ncomment */\n"
                    "node [shape=doublecircle]; \"even\"; node [shape=circle]\n"
                    "\"\" -> even; subgraph s { edge [label=<a>] even -> odd:n -> even }\n"
                    "even -> even [color=red][label=\"\" + \"b\"] odd -> {odd} [label=b] }",
                    even);
    expect_language("digraph { s -> 0; 0 [peripheries=2]; 0 -> 0 [label=\"a, f(x,y),b\"] }",
                    "start S\nS[] -> nil\nS[] -> a(S[])\nS[] -> b(S[])\nS[] -> \"f(x,y)\"(S[])\n");
    expect_round_trip(even, "dfa");
    expect_round_trip("start S\nS[] -> nil\nS[] -> \"\\\"\\\\\"(\",\"(S[]))\n", "dfa");
    expect_refusal("digraph { a [shape=doublecircle] a -> a [label=x] }", "no initial state");
    expect_refusal("digraph { s -> a; a -> a [label=\"x/y\"] }", "no state has shape=doublecircle");
    expect_refusal("digraph { a [shape=doublecircle] s -> a\na -> a }", "text:2: the edge a -> a");
    expect_refusal("digraph { a [shape=doublecircle] s -> a -> a [label=ε] }", "the empty word");
    expect_refusal("digraph {\na -> b [label=\"x]\n}", "text:2: this quote is never closed");
    expect_refusal("digraph { a -- b }", "write '->' in a digraph");
    expect_refusal("digraph { a -> b", "expected '}', but the file ends");
    expect_refusal("graph { a -- b }", "must be a digraph");
}

static void formats_refuse_what_they_cannot_hold(void **state)
{
    (void)state;
    inq_grammar *want = test_grammar_of(test_want_grammar), *trees = test_grammar_of(combs);
    inq_dag *shared = test_dag_of("a(b(?x), c(?x))"), *odd = test_dag_of("a(1st)");
    char *text;
    assert_fails(inq_grammar_write(want, "timbuk", &text), INQ_BAD_INPUT, "only grammars of trees");
    assert_fails(inq_grammar_write(trees, "dfa", &text), INQ_BAD_INPUT, "only words");
    assert_fails(inq_dag_write(shared, "xml", &text), INQ_BAD_INPUT, "only trees");
    assert_fails(inq_dag_write(odd, "xml", &text), INQ_BAD_INPUT, "'1st' cannot be the name");
    inq_dag_free(odd);
    inq_dag_free(shared);
    inq_grammar_free(trees);
    inq_grammar_free(want);
}

static void subgraphs_nest_only_so_deep(void **state)
{
    (void)state;
    inq_text text = {0};
    inq_grammar *grammar;
    inq_text_add(&text, "digraph");
    for (int i = 0; i < 100000; i++)
        inq_text_add_char(&text, '{');
    assert_fails(test_grammar_read(text.at, &grammar), INQ_TOO_LARGE, "nest deeper than 100");
    inq_free(text.at);
}

static const char xml[] = "<?xml version=\"1.0\"?>\n<!-- a shelf -->\n<shelf room='a\"b'>\n"
                          "  <book id='b'>Tom &amp; <i>Jerry</i></book>\n"
                          "  <book id='c' lang='en'>Emma</book> <gap/>\n</shelf>\n";

static void expect_text(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    inq_free(text);
}

static void xml_keeps_its_trimmings_for_questions(void **state)
{
    (void)state;
    inq_corpus *corpus;
    char *text;
    assert_ok(inq_corpus_new(false, &corpus));
    assert_ok(test_corpus_read(corpus, xml));
    assert_ok(test_corpus_read(corpus, "shelf(book, new)"));
    assert_ok(inq_corpus_write(corpus, "term", &text));
    expect_text(text, "@(@(@(shelf, @(book, i)), book), gap)\nshelf(book, new)\n");
    assert_ok(inq_corpus_write(corpus, "xml", &text));
    expect_text(text,
                "<shelf><book><i/></book><book/><gap/></shelf>\n<shelf><book/><new/></shelf>\n");
    assert_ok(inq_grammar_translate_example(corpus, 0, "xml", &text));
    expect_text(text, "<shelf room=\"a&quot;b\"><book id=\"b\">Tom &amp; <i>Jerry</i></book>"
                      "<book id=\"b1\">Tom &amp; </book><gap/></shelf>");
    assert_fails(test_corpus_read(corpus, "<a>\n<b></a>"), INQ_BAD_INPUT, "text:2:6: bad XML");
    inq_corpus_free(corpus);
}

/* Accepts what mentions a book. */
static inq_status look_for_books(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context;
    answer->value = strstr(question->text, "<book id=\"b\">") != NULL;
    return INQ_OK;
}

static inq_status ask_in_xml(void *context)
{
    static const inq_question questions[] = {{INQ_ASK_MEMBER, .text = "@(gap, book)"},
                                             {INQ_ASK_MEMBER, .text = "book & book"},
                                             {INQ_ASK_MEMBER, .text = "gap"}};
    g_autoptr(inq_corpus) corpus = NULL;
    g_autoptr(inq_oracle) box = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    inq_answer answers[3];
    INQ_TRY(inq_corpus_new(false, &corpus));
    INQ_TRY(test_corpus_read(corpus, xml));
    INQ_TRY(inq_oracle_from_callback(look_for_books, context, 1, &box));
    INQ_TRY(inq_oracle_add_meter(&box, NULL, NULL));
    INQ_TRY(inq_grammar_translate(box, "xml", corpus, &oracle));
    INQ_TRY(inq_oracle_ask(oracle, questions, 3, answers));
    require(answers[0].value == 1 && answers[1].value == 0 && answers[2].value == 0);
    require(inq_oracle_facts(oracle).questions == 2);
    return INQ_OK;
}

static inq_status read_alphabet(const char *text, inq_names **alphabet)
{
    inq_source *source;
    *alphabet = NULL;
    INQ_TRY(inq_source_from_memory("text", text, strlen(text), &source));
    const inq_status status = inq_alphabet_read(source, alphabet);
    inq_source_free(source);
    return status;
}

static inq_status read_symbols(void *context)
{
    (void)context;
    inq_names *alphabet;
    INQ_TRY(read_alphabet("# symbols\n\n f/2  # two\n/want-01/1\n\"a #b\"/0\nf/2\n", &alphabet));
    require(inq_names_size(alphabet) == 3);
    assert_string_equal(inq_names_at(alphabet, 1), "/want-01/1");
    assert_string_equal(inq_names_at(alphabet, 2), "a #b/0");
    inq_names_free(alphabet);
    return INQ_OK;
}

static void bad_alphabets_are_refused(void **state)
{
    (void)state;
    inq_names *alphabet;
    assert_fails(read_alphabet("a/0\nf:2\n", &alphabet), INQ_BAD_INPUT, "text:2: 'f:2' is not");
    assert_fails(read_alphabet("f/5000\n", &alphabet), INQ_BAD_INPUT, "at most 4096");
    assert_fails(read_alphabet("a/0 f/2\n", &alphabet), INQ_BAD_INPUT, "one symbol a line");
    assert_fails(read_alphabet("# none\n", &alphabet), INQ_BAD_INPUT, "no symbols");
}

static inq_status copy_automata(void *context)
{
    (void)context;
    inq_status status = INQ_OK;
    for (int i = 0; i < 2 && status == INQ_OK; i++) {
        inq_grammar *grammar;
        char *text = NULL;
        INQ_TRY(test_grammar_read(i ? dfa : timbuk, &grammar));
        status = inq_grammar_write(grammar, i ? "dfa" : "timbuk", &text);
        inq_free(text);
        inq_grammar_free(grammar);
    }
    return status;
}

static void readers_survive_failing_allocations(void **state)
{
    (void)state;
    test_sweep_allocations(copy_automata, NULL);
    test_sweep_allocations(ask_in_xml, NULL);
    test_sweep_allocations(read_symbols, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(timbuk_is_read_and_written),
        cmocka_unit_test(automata_are_read_and_written),
        cmocka_unit_test(formats_refuse_what_they_cannot_hold),
        cmocka_unit_test(subgraphs_nest_only_so_deep),
        cmocka_unit_test(xml_keeps_its_trimmings_for_questions),
        cmocka_unit_test(bad_alphabets_are_refused),
        cmocka_unit_test(readers_survive_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
