#include "grammar/targets.h"

#include "base/text.h"

#include <string.h>

static const inq_grammar_options taught[] = {
    [INQ_LEARN_AUTO] = {INQ_LEARN_AUTO, true},
    [INQ_LEARN_EAGER] = {INQ_LEARN_EAGER, true},
    [INQ_LEARN_LAZY] = {INQ_LEARN_LAZY, true},
    [INQ_LEARN_TABLE] = {INQ_LEARN_TABLE, true},
};

/* ---- The shared suite ---- */

static void every_method_passes_the_suite(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
        test_grammar_settings settings = {test_random_grammar, taught[i].method, true};
        const test_learner learner = test_grammar_learner(&settings);
        test_learner_succeeds(&learner, 6, 10);
        test_learner_survives(&learner, 1);
        settings.draw = test_random_automaton;
        test_learner_succeeds(&learner, 12, 4);
    }
}

/* The grammars have bundles, whose associativity a wrong answer can break without end. */
static void every_method_outvotes_wrong_answers_with_a_teacher(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
        test_grammar_settings settings = {test_random_grammar, taught[i].method, true};
        const test_learner learner = test_grammar_learner(&settings);
        test_learner_outvotes(&learner, 8, 20);
        test_learner_notices_death(&learner, 8, 20);
        settings.draw = test_random_automaton;
        test_learner_survives_slips(&learner, 8, 30);
        require(test_learner_outcomes(&learner, 20, 0, 0, 5).cost <= 1.05);
        require(test_learner_outcomes(&learner, 20, 0.01, 0, 5).cost <= 3.5);
    }
}

static void every_method_outvotes_wrong_answers_without_a_teacher(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
        const test_grammar_settings settings = {test_random_grammar, taught[i].method};
        const test_learner learner = test_grammar_learner(&settings);
        test_learner_outvotes(&learner, 2, 6);
        test_learner_notices_death(&learner, 2, 8);
        require(test_learner_outcomes(&learner, 2, 0, 0, 6).cost <= 1.05);
    }
}

/* ---- With a teacher ---- */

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
        inq_grammar *target = test_random_grammar(&random, 2 + seed % 3);
        const inq_grammar_facts facts = test_facts_of(target);
        for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
            run r;
            assert_ok(run_learner(teacher_of(target), &taught[i], &r));
            require(test_grammars_print_alike(target, r.grammar));
            const uint32_t eager = facts.nonterminals + facts.operators + 1;
            const uint32_t lazy = facts.nonterminals + facts.rules + 1;
            require(r.facts.equivalences <= (i == INQ_LEARN_AUTO    ? eager + lazy
                                             : i == INQ_LEARN_EAGER ? eager
                                                                    : lazy));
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

/* No method asks the fewest questions of both kinds. */
static void eager_spares_the_teacher_and_lazy_asks_about_fewer_graphs(void **state)
{
    (void)state;
    inq_random random = inq_random_from(0);
    inq_grammar *target = test_random_automaton(&random, 40);
    inq_facts cost[INQ_COUNT_OF(taught)];
    for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
        run r;
        assert_ok(run_learner(teacher_of(target), &taught[i], &r));
        cost[i] = r.facts;
        cost[i].questions -= r.facts.equivalences;
        inq_grammar_free(r.grammar);
    }
    require(cost[INQ_LEARN_EAGER].equivalences < cost[INQ_LEARN_LAZY].equivalences);
    require(cost[INQ_LEARN_LAZY].questions < cost[INQ_LEARN_EAGER].questions);
    require(cost[INQ_LEARN_LAZY].questions < cost[INQ_LEARN_TABLE].questions);
    assert_int_equal(cost[INQ_LEARN_AUTO].questions, cost[INQ_LEARN_EAGER].questions);
    inq_grammar_free(target);
}

/* Answers as the target would, except as its members say. */
typedef struct {
    const inq_grammar *target;
    inq_oracle *teacher;
    const char *counterexample; /* given every time */
    const char *undecided;      /* a graph about which it cannot tell */
    uint32_t hesitations;       /* attempts at each question that get no answer */
    uint64_t slip, asked;       /* the membership question that is answered wrongly, from 1 */
    uint32_t errs_one_in;       /* of the membership answers, at random; 0 for none */
    inq_random random;
    const char *misjudged; /* a graph whose first `misjudgements` answers are wrong */
    uint32_t misjudgements;
    uint64_t *long_questions; /* counts those of more than 150 bytes */
    uint32_t large;           /* the edges of members that it prefers as counterexamples */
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

static bool errs(odd_box *box, const inq_question *question)
{
    return ++box->asked == box->slip ||
           (box->errs_one_in && inq_random_below(&box->random, box->errs_one_in) == 0) ||
           (question->attempt < box->misjudgements && strcmp(question->text, box->misjudged) == 0);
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
    if (box->long_questions)
        *box->long_questions += strlen(question->text) > 150;
    assert_ok(inq_oracle_ask(box->teacher, question, 1, answer));
    if (question->ask == INQ_ASK_MEMBER && errs(box, question))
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

/* Such a teacher does not lead the learner to a wrong answer as smallest counterexamples do. */
static void large_counterexamples_serve_as_well_even_among_wrong_answers(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 64; seed++) {
        inq_random random = inq_random_from(1000 + seed);
        inq_grammar *target = test_random_grammar(&random, 3);
        run r;
        const odd_box box = {target, .errs_one_in = seed % 8 < 4 ? 0 : 20, .random = random,
                             .large = 25};
        assert_ok(run_oddly(box, &taught[seed % 4], &r));
        require(test_grammars_print_alike(target, r.grammar));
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
    assert_fails(run_oddly((odd_box){target, .hesitations = 5}, taught, &r), INQ_BOX_BROKE,
                 "cannot tell");
    assert_ok(run_oddly((odd_box){target, .hesitations = 4}, taught, &r));
    assert_int_equal(r.evidence.states, 2);
    inq_grammar_free(r.grammar);
    inq_grammar_free(target);
}

static void a_teacher_is_blamed_only_for_an_answer_that_repeats_do_not_change(void **state)
{
    (void)state;
    inq_grammar *target = test_minimal_of(even_words);
    run clean, r;
    odd_box box = {target, .misjudged = "a(nil)", .misjudgements = 4};
    assert_ok(run_oddly((odd_box){target}, taught, &clean));
    assert_ok(run_oddly(box, taught, &r));
    require(test_grammars_print_alike(target, r.grammar));
    inq_grammar_free(r.grammar);

    box.misjudgements = UINT32_MAX;
    assert_fails(run_oddly(box, taught, &r), INQ_CONTRADICTION,
                 "its own earlier answer: a(nil); repeats did not change");
    require(r.facts.questions <= clean.facts.questions + 4);
    inq_grammar_free(clean.grammar);
    inq_grammar_free(target);

    target = test_minimal_of("start S\nS[] -> nil\nS[] -> a(S[])\n");
    inq_grammar_options options = {.teacher = true};
    inq_names *alphabet;
    assert_ok(inq_grammar_alphabet(target, &alphabet));
    options.alphabet = alphabet;
    assert_fails(run_oddly((odd_box){target, .undecided = "a(nil)"}, &options, &r),
                 INQ_CONTRADICTION, "about which it could not tell: a(nil)");
    inq_names_free(alphabet);
    inq_grammar_free(target);
}

/* A replay meets the same hypotheses up to the wrong answer, and the teacher is not asked again. */
static void a_wrong_answer_costs_the_teacher_few_questions(void **state)
{
    (void)state;
    inq_random random = inq_random_from(0);
    inq_grammar *target = test_random_automaton(&random, 40);
    run clean, r;
    assert_ok(run_oddly((odd_box){target}, taught, &clean));
    const uint64_t members = clean.facts.questions - clean.facts.equivalences;
    assert_ok(run_oddly((odd_box){target, .slip = members - 10}, taught, &r));
    require(test_grammars_print_alike(target, r.grammar) &&
            r.facts.questions > clean.facts.questions + members);
    require(2 * r.facts.equivalences < 3 * clean.facts.equivalences);
    inq_grammar_free(r.grammar);
    inq_grammar_free(clean.grammar);
    inq_grammar_free(target);
}

static void a_wrong_answer_does_not_reach_the_limit_of_states(void **state)
{
    (void)state;
    inq_random random = inq_random_from(0);
    inq_grammar *target = test_random_automaton(&random, 5);
    const inq_grammar_options options = {.teacher = true,
                                         .most_states = test_facts_of(target).nonterminals};
    for (uint64_t slip = 1; slip <= 30; slip++) {
        run r;
        assert_ok(run_oddly((odd_box){target, .slip = slip}, &options, &r));
        inq_grammar_free(r.grammar);
    }
    inq_grammar_free(target);
}

static void the_limit_of_states_leaves_a_hypothesis(void **state)
{
    (void)state;
    inq_grammar *target = test_grammar_of(even_words);
    run r;
    const inq_grammar_options options = {.teacher = true, .most_states = 1};
    assert_fails(run_learner(teacher_of(target), &options, &r), INQ_TOO_LARGE, "more than 1 state");
    assert_string_equal(inq_message_option(), "most_states");
    assert_int_equal(test_facts_of(r.grammar).nonterminals, 1);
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
    inq_grammar *target = test_minimal_of(text.at);
    run eager, usual;
    assert_ok(run_learner(teacher_of(target), &taught[INQ_LEARN_EAGER], &eager));
    assert_ok(run_learner(teacher_of(target), &(inq_grammar_options){.teacher = true}, &usual));
    require(test_grammars_print_alike(target, usual.grammar));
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
    inq_grammar *target = test_minimal_of(grammar);
    inq_corpus *corpus = corpus_of(examples);
    for (size_t i = 0; i < INQ_COUNT_OF(taught); i++) {
        const inq_grammar_options options = {taught[i].method, .examples = corpus};
        run r;
        assert_ok(run_learner(teacher_of(target), &options, &r));
        require(test_grammars_print_alike(target, r.grammar) && r.facts.equivalences == 0);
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

    /* No example shows that b takes children, and it takes two or none. */
    expect_to_learn("start R\nR[] -> @(@(@(r, a), B[]), c)\nB[] -> b\nB[] -> @(@(b, c), a)\n",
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

static void leaves_are_tried_in_every_argument(void **state)
{
    (void)state;
    static const char scopes[] = "start E\nE[] -> one\nE[] -> add(E[], E[])\nE[] -> neg(E[])\n"
                                 "E[] -> let(?x, B[?x])\nB[?x] -> var(?x)\nB[?x] -> neg(B[?x])\n"
                                 "B[?x] -> add(B[?x], E[])\nB[?x] -> add(E[], B[?x])\n"
                                 "B[?x] -> add(B[?x], B[?x])\n";
    expect_to_learn(scopes, "add(neg(one), let(?x, var(?x)))");
    expect_to_learn("start S\nS[] -> f(?x, g(?x))\nS[] -> f(g(?x), ?x)\nS[] -> f(g(?x), g(?x))\n",
                    "f(?x, g(?x))");
}

static void a_long_example_is_not_carried_into_other_questions(void **state)
{
    (void)state;
    inq_text text = {0};
    inq_text_add(&text, "top(");
    for (int i = 0; i < 50; i++)
        inq_text_add(&text, "a(");
    inq_text_add(&text, "f(x, y)");
    for (int i = 0; i <= 50; i++)
        inq_text_add(&text, ")");
    inq_grammar *target =
        test_minimal_of("start S\nS[] -> top(L[])\nL[] -> a(L[])\nL[] -> f(x, y)\n");
    inq_corpus *examples = corpus_of(text.at);
    uint64_t long_questions = 0;
    run r;
    assert_ok(run_oddly((odd_box){target, .long_questions = &long_questions},
                        &(inq_grammar_options){.examples = examples}, &r));
    require(test_grammars_print_alike(target, r.grammar));
    assert_in_range(long_questions, 1, 10);
    inq_grammar_free(r.grammar);
    inq_corpus_free(examples);
    inq_grammar_free(target);
    inq_free(text.at);
}

static void the_number_of_random_tests_can_be_chosen(void **state)
{
    (void)state;
    inq_grammar *target = test_minimal_of(test_want_grammar);
    inq_corpus *examples = corpus_of("want(boy(?b), go(?b) & try(?b, go(?b)))");
    run few, many;
    assert_ok(run_learner(teacher_of(target),
                          &(inq_grammar_options){.examples = examples, .random_tests = 1}, &few));
    assert_ok(run_learner(teacher_of(target),
                          &(inq_grammar_options){.examples = examples, .random_tests = 1001},
                          &many));
    assert_in_range(many.facts.questions - few.facts.questions, 100, 1000);
    inq_grammar_free(few.grammar);
    inq_grammar_free(many.grammar);
    inq_corpus_free(examples);
    inq_grammar_free(target);
}

/* No test can find an operator that no example has. The grammar that is read off the examples says
 * which they have. */
static bool shows_every_operator(const inq_corpus *examples, const inq_grammar *target)
{
    inq_grammar *inferred;
    assert_ok(inq_grammar_infer(examples, 0, &inferred));
    const bool shows = test_facts_of(inferred).operators == test_facts_of(target).operators;
    inq_grammar_free(inferred);
    return shows;
}

static void most_random_grammars_are_learned_from_a_validator(void **state)
{
    (void)state;
    uint32_t exact = 0;
    for (uint32_t seed = 2000, trials = 0; trials < 40; seed++) {
        inq_random random = inq_random_from(seed);
        inq_grammar *target = test_random_grammar(&random, 3);
        inq_corpus *examples = test_examples_of(target);
        if (inq_corpus_size(examples) && shows_every_operator(examples, target)) {
            const inq_grammar_options options = {.examples = examples};
            run r;
            assert_ok(run_learner(teacher_of(target), &options, &r));
            require(r.evidence.states <= test_facts_of(target).nonterminals);
            trials++;
            exact += test_grammars_print_alike(target, r.grammar);
            inq_grammar_free(r.grammar);
        }
        inq_corpus_free(examples);
        inq_grammar_free(target);
    }
    assert_in_range(exact, 39, 40);
}

/* Has each answer of a run wrong in turn. */
static void expect_to_survive_each_slip(const char *grammar, const char *example)
{
    inq_grammar *target = test_minimal_of(grammar);
    inq_names *alphabet;
    assert_ok(inq_grammar_alphabet(target, &alphabet));
    inq_corpus *examples = corpus_of(example);
    for (inq_grammar_method method = INQ_LEARN_EAGER; method <= INQ_LEARN_TABLE; method++) {
        const inq_grammar_options options = {
            .method = method, .alphabet = alphabet, .examples = examples, .random_tests = 10};
        for (uint64_t slip = 0, whole = 0; slip <= whole; slip++) {
            run r;
            assert_ok(run_oddly((odd_box){target, .slip = slip}, &options, &r));
            require(test_grammars_print_alike(target, r.grammar) && !r.evidence.refused);
            whole = slip ? whole : INQ_MIN(r.facts.questions, 40);
            inq_grammar_free(r.grammar);
        }
    }
    inq_names_free(alphabet);
    inq_corpus_free(examples);
    inq_grammar_free(target);
}

static void no_single_wrong_answer_gives_a_wrong_grammar(void **state)
{
    (void)state;
    expect_to_survive_each_slip(even_words, "a(a(nil))");

    /* One answer is the only evidence that f(nil) is a member, since its rule is never in use. */
    expect_to_survive_each_slip("start S\nS[] -> f(nil)\nS[] -> g(f(x))\nS[] -> g(nil)\n",
                                "g(f(x))\ng(nil)");

    /* One answer is the only evidence that b is a member, and a wrong one leaves no rule. */
    expect_to_survive_each_slip("start S\nS[] -> a\nS[] -> b\nS[] -> f(x)\n", "a\nf(x)");

    /* One answer is the only evidence that the longest word's state accepts. */
    expect_to_survive_each_slip("start S\nS[] -> a(a(a(a(a(a(a(a(a(nil)))))))))\n"
                                "S[] -> a(a(a(a(a(a(a(a(a(a(nil))))))))))\n",
                                "a(a(a(a(a(a(a(a(a(a(nil))))))))))");
}

static void a_wrong_answer_is_outvoted_though_its_repeat_is_wrong_too(void **state)
{
    (void)state;
    inq_grammar *target = test_minimal_of(even_words);
    inq_corpus *examples = corpus_of("a(a(nil))");
    const odd_box box = {target, .misjudged = "a(a(a(a(a(nil)))))", .misjudgements = 2};
    run r;
    assert_ok(run_oddly(box, &(inq_grammar_options){.examples = examples}, &r));
    require(test_grammars_print_alike(target, r.grammar));
    inq_grammar_free(r.grammar);
    inq_corpus_free(examples);
    inq_grammar_free(target);
}

static void a_validator_that_rejects_an_example_or_cannot_tell_is_reported(void **state)
{
    (void)state;
    inq_grammar *target = test_minimal_of(even_words);
    inq_corpus *examples = corpus_of("a(a(nil))"), *odd = corpus_of("nil\na(nil)");
    const inq_grammar_options options = {.examples = examples};
    run r;
    assert_fails(run_oddly((odd_box){target}, &(inq_grammar_options){.examples = odd}, &r),
                 INQ_CONTRADICTION, "rejects the example text:2");
    assert_int_equal(r.evidence.refused, 2);
    assert_int_equal(r.facts.questions, 1 + 4);
    assert_fails(run_oddly((odd_box){target, .undecided = "a(a(nil))"}, &options, &r),
                 INQ_CONTRADICTION, "cannot tell about the example text:1");

    assert_ok(run_oddly((odd_box){target, .undecided = "a(nil)"}, &options, &r));
    require(test_grammars_print_alike(target, r.grammar) && r.evidence.undecided == 1);
    inq_grammar_free(r.grammar);
    assert_fails(run_oddly((odd_box){target}, &(inq_grammar_options){0}, &r), INQ_BAD_INPUT,
                 "no graph to begin with");
    inq_corpus_free(odd);
    inq_corpus_free(examples);
    inq_grammar_free(target);
}

/* Each split of a state takes a round more, and all the other repeats share the last. */
static void repeats_take_few_rounds(void **state)
{
    (void)state;
    inq_random random = inq_random_from(0);
    inq_grammar *target = test_random_automaton(&random, 6), *learned;
    inq_corpus *examples = test_examples_of(target);
    uint64_t rounds[2];
    for (int reliable = 0; reliable < 2; reliable++) {
        inq_oracle *oracle = teacher_of(target);
        assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
        assert_ok(inq_grammar_learn(oracle, &(inq_grammar_options){.examples = examples},
                                    &(inq_plan){.round = 1000, .reliable = reliable}, &learned,
                                    NULL));
        rounds[reliable] = inq_oracle_facts(oracle).rounds;
        inq_grammar_free(learned);
        inq_oracle_free(oracle);
    }
    assert_in_range(rounds[0], rounds[1] + 2, rounds[1] + test_facts_of(target).nonterminals + 1);
    inq_corpus_free(examples);
    inq_grammar_free(target);
}

static void a_coin_is_refused(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 16; seed++) {
        inq_random random = inq_random_from(seed);
        inq_grammar *target = test_random_automaton(&random, 10);
        inq_names *alphabet;
        assert_ok(inq_grammar_alphabet(target, &alphabet));
        const inq_grammar_options options = {
            .method = taught[seed % 4].method, .teacher = seed < 8, .alphabet = alphabet};
        run r;
        assert_fails(run_oddly((odd_box){target, .errs_one_in = 2, .random = random}, &options, &r),
                     INQ_CONTRADICTION, "too erratic");
        require(r.facts.questions < 5000);
        inq_names_free(alphabet);
        inq_grammar_free(target);
    }
}

static inq_grammar *draw_even_words(inq_random *random, uint32_t size)
{
    (void)random, (void)size;
    return test_minimal_of(even_words);
}

static void learning_from_a_validator_survives_faults(void **state)
{
    (void)state;
    const test_grammar_settings settings = {draw_even_words, .random_tests = 2};
    const test_learner learner = test_grammar_learner(&settings);
    test_learner_survives(&learner, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_passes_the_suite),
        cmocka_unit_test(every_method_outvotes_wrong_answers_with_a_teacher),
        cmocka_unit_test(every_method_outvotes_wrong_answers_without_a_teacher),
        cmocka_unit_test(hundreds_of_grammars_are_learned_within_the_bound_on_rounds),
        cmocka_unit_test(eager_spares_the_teacher_and_lazy_asks_about_fewer_graphs),
        cmocka_unit_test(large_counterexamples_serve_as_well_even_among_wrong_answers),
        cmocka_unit_test(a_bad_teacher_is_found_out),
        cmocka_unit_test(a_teacher_is_blamed_only_for_an_answer_that_repeats_do_not_change),
        cmocka_unit_test(a_wrong_answer_costs_the_teacher_few_questions),
        cmocka_unit_test(a_wrong_answer_does_not_reach_the_limit_of_states),
        cmocka_unit_test(the_limit_of_states_leaves_a_hypothesis),
        cmocka_unit_test(a_large_alphabet_makes_the_default_turn_lazy),
        cmocka_unit_test(tests_find_what_the_examples_do_not_show),
        cmocka_unit_test(leaves_are_tried_in_every_argument),
        cmocka_unit_test(a_long_example_is_not_carried_into_other_questions),
        cmocka_unit_test(the_number_of_random_tests_can_be_chosen),
        cmocka_unit_test(most_random_grammars_are_learned_from_a_validator),
        cmocka_unit_test(no_single_wrong_answer_gives_a_wrong_grammar),
        cmocka_unit_test(a_wrong_answer_is_outvoted_though_its_repeat_is_wrong_too),
        cmocka_unit_test(a_validator_that_rejects_an_example_or_cannot_tell_is_reported),
        cmocka_unit_test(repeats_take_few_rounds),
        cmocka_unit_test(a_coin_is_refused),
        cmocka_unit_test(learning_from_a_validator_survives_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
