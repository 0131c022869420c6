#include <inquest/grammar_learn.h>

#include "base/text.h"
#include "grammar/texts.h"

#include <string.h>

/* ---- Random grammars ---- */

enum {
    MOST_RANK = 2,
    LEAF_NAMES = 3
};

static uint32_t rank_of(uint32_t nonterminal)
{
    return nonterminal % (MOST_RANK + 1);
}

static void add_head(inq_text *text, const char *name, uint32_t nonterminal)
{
    static const char *const leaves[] = {"[]", "[?0]", "[?0 ?1]"};
    inq_text_format(text, "%s%u%s", name, nonterminal, leaves[rank_of(nonterminal)]);
}

static void add_target(inq_text *text, inq_random *random, uint32_t size, bool is_leaf)
{
    const uint32_t nonterminal = inq_random_below(random, size);
    if (!is_leaf)
        inq_text_format(text, "N%u[", nonterminal);
    for (uint32_t i = 0; i < (is_leaf ? 1 : rank_of(nonterminal)); i++)
        inq_text_format(text, " ?%u", inq_random_below(random, LEAF_NAMES));
    inq_text_add(text, is_leaf ? "" : "]");
}

/* Draws right-hand sides until the reader takes one. */
static void add_rule(inq_text *text, inq_random *random, uint32_t size, uint32_t head, bool ends)
{
    inq_text rule = {0};
    inq_grammar *alone = NULL;
    while (!alone) {
        inq_text_reset(&rule);
        inq_text_format(&rule, "start N%u\n", head);
        add_head(&rule, "N", head);
        inq_text_format(&rule, " -> %c(", "abc"[inq_random_below(random, 3)]);
        for (uint32_t i = 0, arity = inq_random_below(random, 4); i < arity; i++) {
            inq_text_add(&rule, i ? ", " : "");
            add_target(&rule, random, size, ends || i == 2 || inq_random_below(random, 3) == 0);
        }
        inq_text_add(&rule, ")\n");
        const inq_status status = test_grammar_read(rule.at, &alone);
        require(status == INQ_OK || status == INQ_BAD_INPUT);
    }
    inq_text_add(text, strchr(rule.at, '\n') + 1);
    inq_grammar_free(alone);
    inq_free(rule.at);
}

static void add_bundle(inq_text *text, uint32_t nonterminal, const char *const names[3])
{
    static const char *const after[] = {" -> ", " & ", "\n"};
    for (int i = 0; i < 3; i++) {
        add_head(text, names[i], nonterminal);
        inq_text_add(text, after[i]);
    }
}

/* With shared leaves, clones, bundles of an odd size only, and starts of any rank. */
static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    inq_text text = {0};
    for (uint32_t i = 0; i < 2; i++)
        inq_text_format(&text, "start N%u\n", inq_random_below(random, size));
    for (uint32_t head = 0; head < size; head++) {
        for (uint32_t i = 0; i < 3; i++)
            add_rule(&text, random, size, head, i == 0);
        const uint32_t bundles = inq_random_below(random, 8);
        if (bundles < 2)
            add_bundle(&text, head, (const char *[]){"N", "N", "N"});
        if (bundles == 2) {
            add_bundle(&text, head, (const char *[]){"Even", "N", "N"});
            add_bundle(&text, head, (const char *[]){"N", "Even", "N"});
            add_bundle(&text, head, (const char *[]){"Even", "Even", "Even"});
        }
    }
    inq_grammar *grammar = test_grammar_of(text.at), *minimal;
    assert_ok(inq_grammar_minimize(grammar, 0, &minimal));
    inq_grammar_free(grammar);
    inq_free(text.at);
    return minimal;
}

/* ---- The shared suite ---- */

static inq_grammar_facts facts_of(const inq_grammar *grammar)
{
    inq_grammar_facts facts;
    assert_ok(inq_grammar_describe(grammar, &facts));
    return facts;
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_grammar_simulate(target, 0, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    (void)target;
    inq_grammar *grammar;
    const inq_status status = inq_grammar_learn(oracle, settings, plan, &grammar, NULL);
    *result = grammar;
    return status;
}

static bool prints_alike(const void *target, const void *result)
{
    char *expected, *found;
    assert_ok(inq_grammar_write(target, NULL, &expected));
    assert_ok(inq_grammar_write(result, NULL, &found));
    const bool alike = strcmp(expected, found) == 0;
    inq_free(expected);
    inq_free(found);
    return alike;
}

/* Each rule that can be tried meets each context once, and each repair searches a counterexample.
 */
static double most_questions(const void *target)
{
    const inq_grammar_facts facts = facts_of(target);
    const double states = facts.nonterminals, tried = facts.operators * states * states;
    return tried * states + 10 * (states + facts.rules + 1);
}

static void release(void *grammar)
{
    inq_grammar_free(grammar);
}

static test_learner learner_with(const inq_grammar_options *options)
{
    return (test_learner){options,      generate,       simulate, learn,
                          prints_alike, most_questions, release,  release};
}

static const inq_grammar_options taught[] = {
    {INQ_LEARN_EAGER, true}, {INQ_LEARN_LAZY, true}, {INQ_LEARN_TABLE, true}};

static void every_method_passes_the_suite(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
        const test_learner learner = learner_with(&taught[i]);
        test_learner_succeeds(&learner, 3, 10);
        test_learner_survives(&learner, 1);
    }
}

/* ---- With a teacher ---- */

static inq_grammar *minimal_of(const char *text)
{
    inq_grammar *grammar = test_grammar_of(text), *minimal;
    assert_ok(inq_grammar_minimize(grammar, 0, &minimal));
    inq_grammar_free(grammar);
    return minimal;
}

typedef struct {
    inq_grammar *grammar;
    inq_grammar_evidence evidence;
    inq_facts facts;
} run;

/* Takes over the oracle. */
static inq_status run_learner(inq_oracle *oracle, const inq_grammar_options *options, run *r)
{
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    const inq_status status =
        inq_grammar_learn(oracle, options, &(inq_plan){0}, &r->grammar, &r->evidence);
    r->facts = inq_oracle_facts(oracle);
    inq_oracle_free(oracle);
    return status;
}

static inq_oracle *teacher_of(const inq_grammar *target)
{
    inq_oracle *oracle;
    assert_ok(inq_grammar_simulate(target, 0, &oracle));
    return oracle;
}

static void hundreds_of_grammars_are_learned_within_the_bound_on_rounds(void **state)
{
    (void)state;
    uint32_t with_bundles = 0, with_shared_leaves = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        inq_random random = inq_random_from(seed);
        inq_grammar *target = generate(NULL, &random, 2 + seed % 3);
        const inq_grammar_facts facts = facts_of(target);
        for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
            run r;
            assert_ok(run_learner(teacher_of(target), &taught[i], &r));
            require(prints_alike(target, r.grammar));
            const uint32_t news =
                taught[i].method == INQ_LEARN_EAGER ? facts.operators : facts.rules;
            require(r.facts.equivalences <= facts.nonterminals + news + 1);
            inq_grammar_free(r.grammar);
        }
        char *text;
        assert_ok(inq_grammar_write(target, NULL, &text));
        with_bundles += strchr(text, '&') != NULL;
        with_shared_leaves += facts.rank > 0;
        inq_free(text);
        inq_grammar_free(target);
    }
    require(with_bundles > 100 && with_shared_leaves > 200);
}

/* Answers as the target would, except as its members say. */
typedef struct {
    const inq_grammar *target;
    inq_oracle *teacher;
    const char *counterexample; /* given every time */
    const char *undecided;      /* a graph about which it cannot tell */
    uint32_t hesitations;       /* attempts at each question that get no answer */
    uint64_t slip, asked;       /* the membership question that is answered wrongly, from 1 */
    uint32_t large;             /* the edges of members that it prefers as counterexamples */
} odd_box;

static bool accepts(const inq_grammar *grammar, const inq_dag *dag)
{
    bool accepted;
    assert_ok(inq_grammar_accepts(grammar, dag, &accepted));
    return accepted;
}

/* Replaces the counterexample by a large member of `one` that `other` lacks, if it draws one. */
static void enlarge(odd_box *box, const inq_grammar *one, const inq_grammar *other, char **graph)
{
    inq_corpus *members;
    if (inq_grammar_sample(one, box->large, 4, box->asked, &members) != INQ_OK)
        return;
    for (size_t i = 0; i < inq_corpus_size(members); i++) {
        inq_dag *dag;
        assert_ok(inq_corpus_get(members, i, &dag));
        if (!accepts(other, dag)) {
            inq_free(*graph);
            assert_ok(inq_dag_write(dag, NULL, graph));
        }
        inq_dag_free(dag);
    }
    inq_corpus_free(members);
}

static inq_status answer_oddly(void *context, const inq_question *question, inq_answer *answer)
{
    odd_box *box = context;
    if (question->attempt < box->hesitations ||
        (box->undecided && strcmp(question->text, box->undecided) == 0)) {
        answer->reply = INQ_CANNOT_TELL;
        return INQ_OK;
    }
    if (question->ask == INQ_ASK_EQUIVALENT && box->counterexample)
        return inq_string_copy(box->counterexample, &answer->counterexample);
    assert_ok(inq_oracle_ask(box->teacher, question, 1, answer));
    if (question->ask == INQ_ASK_MEMBER && ++box->asked == box->slip)
        answer->value = 1 - answer->value;
    if (answer->counterexample && box->large) {
        inq_grammar *guess = test_grammar_of(question->text);
        enlarge(box, box->target, guess, &answer->counterexample);
        enlarge(box, guess, box->target, &answer->counterexample);
        inq_grammar_free(guess);
    }
    return INQ_OK;
}

static inq_status run_oddly(odd_box box, const inq_grammar_options *options, run *r)
{
    inq_oracle *oracle;
    box.teacher = teacher_of(box.target);
    assert_ok(inq_oracle_from_callback(answer_oddly, &box, 1, &oracle));
    const inq_status status = run_learner(oracle, options, r);
    inq_oracle_free(box.teacher);
    return status;
}

static void large_counterexamples_serve_as_well(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 45; seed++) {
        inq_random random = inq_random_from(1000 + seed);
        inq_grammar *target = generate(NULL, &random, 3);
        run r;
        assert_ok(run_oddly((odd_box){target, .large = 25}, &taught[seed % 3], &r));
        require(prints_alike(target, r.grammar));
        inq_grammar_free(r.grammar);
        inq_grammar_free(target);
    }
}

static const char even_words[] = "start E\nE[] -> nil\nE[] -> a(O[])\nO[] -> a(E[])\n";

static void a_bad_teacher_is_found_out(void **state)
{
    (void)state;
    inq_grammar *target = test_grammar_of(even_words);
    run r;
    assert_fails(run_oddly((odd_box){target, .counterexample = "nil"}, taught, &r),
                 INQ_CONTRADICTION, "its own earlier answer: nil");
    assert_null(r.grammar);
    assert_fails(run_oddly((odd_box){target, .counterexample = "a(nil"}, taught, &r), INQ_BOX_BROKE,
                 "'a(nil' is unusable");
    assert_fails(run_oddly((odd_box){target, .hesitations = 3}, taught, &r), INQ_BOX_BROKE,
                 "cannot tell");
    assert_ok(run_oddly((odd_box){target, .hesitations = 2}, taught, &r));
    assert_int_equal(r.evidence.states, 2);
    inq_grammar_free(r.grammar);
    inq_grammar_free(target);
}

static void the_limit_of_states_leaves_a_hypothesis(void **state)
{
    (void)state;
    inq_grammar *target = test_grammar_of(even_words);
    run r;
    const inq_grammar_options options = {.teacher = true, .most_states = 1};
    assert_fails(run_learner(teacher_of(target), &options, &r), INQ_TOO_LARGE, "more than 1 state");
    assert_int_equal(facts_of(r.grammar).nonterminals, 1);
    inq_grammar_free(r.grammar);
    inq_grammar_free(target);
}

static void a_large_alphabet_makes_the_default_turn_lazy(void **state)
{
    (void)state;
    inq_text text = {0};
    inq_text_add(&text, "start N12\nN0[] -> nil\n");
    for (int i = 0; i < 60; i++)
        inq_text_format(&text, "N%d[] -> f%d(N%d[], N%d[])\n", i / 5 + 1, i, i / 5, i % 2 * i / 25);
    inq_grammar *target = minimal_of(text.at);
    run eager, usual;
    assert_ok(run_learner(teacher_of(target), &taught[0], &eager));
    assert_ok(run_learner(teacher_of(target), &(inq_grammar_options){.teacher = true}, &usual));
    require(prints_alike(target, usual.grammar));
    require(2 * usual.facts.questions < eager.facts.questions);
    inq_grammar_free(eager.grammar);
    inq_grammar_free(usual.grammar);
    inq_grammar_free(target);
    inq_free(text.at);
}

/* ---- With a validator ---- */

static inq_corpus *corpus_of(const char *text)
{
    inq_corpus *corpus;
    assert_ok(inq_corpus_new(false, &corpus));
    assert_ok(test_corpus_read(corpus, text));
    return corpus;
}

static void expect_to_learn(const char *grammar, const char *examples)
{
    inq_grammar *target = minimal_of(grammar);
    inq_corpus *corpus = corpus_of(examples);
    for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
        const inq_grammar_options options = {taught[i].method, .examples = corpus};
        run r;
        assert_ok(run_learner(teacher_of(target), &options, &r));
        require(prints_alike(target, r.grammar) && r.facts.equivalences == 0);
        inq_grammar_free(r.grammar);
    }
    inq_corpus_free(corpus);
    inq_grammar_free(target);
}

static void tests_find_what_the_examples_do_not_show(void **state)
{
    (void)state;
    expect_to_learn(test_want_grammar, "want(boy(?b), go(?b) & try(?b, go(?b)))");

    /* A list of at most nine. */
    inq_text text = {0};
    inq_text_add(&text, "start L0\nL0[] -> nil\n");
    for (int i = 1; i <= 9; i++)
        inq_text_format(&text, "start L%d\nL%d[] -> item(L%d[])\n", i, i, i - 1);
    expect_to_learn(text.at, "item(nil)");
    inq_free(text.at);

    /* The example takes one branch of ((a, b, c) | (c, c, a, b))*. */
    expect_to_learn("start R\nR[] -> r\nR[] -> @(@(@(R[], a), b), c)\n"
                    "R[] -> @(@(@(@(R[], c), c), a), b)\n",
                    "<r><a/><b/><c/></r>");

    /* An example so long that it is abridged, where that must keep the letters in pairs. */
    text = (inq_text){0};
    for (int i = 0; i < 200; i++)
        inq_text_add(&text, "b(a(");
    inq_text_add(&text, "nil");
    for (int i = 0; i < 200; i++)
        inq_text_add(&text, "))");
    expect_to_learn("start S\nS[] -> nil\nS[] -> b(a(S[]))\n", text.at);
    inq_free(text.at);

    /* Exactly two parallel edges, with a start of rank 1. */
    expect_to_learn("start Two\nOne[?x] -> a(?x)\nOne[?x] -> b(?x)\nTwo[?x] -> One[?x] & One[?x]\n",
                    "[?x] a(?x) & b(?x)");
}

/* A few members of each small size. */
static inq_corpus *examples_of(const inq_grammar *target)
{
    inq_corpus *examples, *members;
    assert_ok(inq_corpus_new(false, &examples));
    for (uint32_t edges = 1; edges <= 10; edges++) {
        if (inq_grammar_sample(target, edges, 3, edges, &members) != INQ_OK)
            continue;
        for (size_t i = 0; i < inq_corpus_size(members); i++) {
            inq_dag *dag;
            assert_ok(inq_corpus_get(members, i, &dag));
            assert_ok(inq_corpus_add(examples, dag));
            inq_dag_free(dag);
        }
        inq_corpus_free(members);
    }
    return examples;
}

/* No test can find an operator that no example has, so such trials do not count. */
static void most_random_grammars_are_learned_from_a_validator(void **state)
{
    (void)state;
    uint32_t exact = 0, fair = 0;
    for (uint32_t seed = 0; seed < 60; seed++) {
        inq_random random = inq_random_from(2000 + seed);
        inq_grammar *target = generate(NULL, &random, 3);
        inq_corpus *examples = examples_of(target);
        run r;
        assert_ok(
            run_learner(teacher_of(target), &(inq_grammar_options){.examples = examples}, &r));
        require(r.evidence.states <= facts_of(target).nonterminals);
        fair += facts_of(r.grammar).operators == facts_of(target).operators;
        exact += prints_alike(target, r.grammar);
        inq_grammar_free(r.grammar);
        inq_corpus_free(examples);
        inq_grammar_free(target);
    }
    require(fair >= 30 && exact >= 0.9 * fair);
}

static void a_validator_that_slips_or_cannot_tell_is_reported(void **state)
{
    (void)state;
    inq_grammar *target = minimal_of(even_words);
    inq_corpus *examples = corpus_of("a(a(nil))");
    const inq_grammar_options options = {.examples = examples};
    run r;
    assert_fails(run_oddly((odd_box){target, .slip = 1}, &options, &r), INQ_CONTRADICTION,
                 "rejects the example text:1");
    require(r.evidence.refused == 1 && r.facts.questions == 1);

    /* No single wrong answer gives a wrong grammar. */
    assert_ok(run_oddly((odd_box){target}, &options, &r));
    inq_grammar_free(r.grammar);
    for (uint64_t slip = 2, whole = r.facts.questions; slip <= whole; slip++)
        assert_fails(run_oddly((odd_box){target, .slip = slip}, &options, &r), INQ_CONTRADICTION,
                     "both accepted and rejected");

    assert_ok(run_oddly((odd_box){target, .undecided = "a(nil)"}, &options, &r));
    require(prints_alike(target, r.grammar) && r.evidence.undecided == 1);
    inq_grammar_free(r.grammar);
    assert_fails(run_oddly((odd_box){target}, &(inq_grammar_options){0}, &r), INQ_BAD_INPUT,
                 "no graph to begin with");
    inq_corpus_free(examples);
    inq_grammar_free(target);
}

static void *generate_words(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings, (void)random, (void)size;
    return minimal_of(even_words);
}

static void learning_from_a_validator_survives_faults(void **state)
{
    (void)state;
    inq_grammar *target = minimal_of(even_words);
    inq_names *alphabet;
    assert_ok(inq_grammar_alphabet(target, &alphabet));
    const inq_grammar_options options = {.alphabet = alphabet, .random_tests = 2};
    test_learner learner = learner_with(&options);
    learner.generate = generate_words;
    test_learner_survives(&learner, 1);
    inq_names_free(alphabet);
    inq_grammar_free(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_passes_the_suite),
        cmocka_unit_test(hundreds_of_grammars_are_learned_within_the_bound_on_rounds),
        cmocka_unit_test(large_counterexamples_serve_as_well),
        cmocka_unit_test(a_bad_teacher_is_found_out),
        cmocka_unit_test(the_limit_of_states_leaves_a_hypothesis),
        cmocka_unit_test(a_large_alphabet_makes_the_default_turn_lazy),
        cmocka_unit_test(tests_find_what_the_examples_do_not_show),
        cmocka_unit_test(most_random_grammars_are_learned_from_a_validator),
        cmocka_unit_test(a_validator_that_slips_or_cannot_tell_is_reported),
        cmocka_unit_test(learning_from_a_validator_survives_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
