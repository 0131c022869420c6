/* The string learner on known languages, and under faults. test_strings.py has real parsers. */
#include "grammar/texts.h"

#include "grammar/strings/pushdown.h"
#include "grammar/strings/strings.h"

#include <string.h>

typedef struct {
    const char *grammar, *examples[3];
} string_language;

/* As many closing brackets as opening ones. */
static const string_language tiny = {
    "start S\nsyntax strings\n"
    "S[] -> nest(\"open (\"(nil), Closed[])\n"
    "Empty[] -> \"inside (\"\n"
    "Closed[] -> \"close )\"(Empty[])\n"
    "Closed[] -> \"close )\"(nest(\"open (\"(Empty[]), Closed[]))\n",
    {"()"}};

/* -?(0|[1-9][0-9]*) */
static const string_language integers = {"start Zero Digits\nsyntax strings\n"
                                         "Sign[] -> nil\nSign[] -> \"-\"(nil)\n"
                                         "Zero[] -> \"0\"(Sign[])\n"
                                         "Digits[] -> \"[1-9]\"(Sign[])\n"
                                         "Digits[] -> \"[0-9]\"(Digits[])\n",
                                         {"-45"}};

/* A name, or a list of such things in round brackets. */
static const string_language lists = {"start Name List\nsyntax strings\n"
                                      "Name[] -> \"[a-z]\"(nil)\n"
                                      "List[] -> nest(\"open (\"(nil), Closed[])\n"
                                      "Before[] -> \"inside (\"\nBefore[] -> \",\"(After[])\n"
                                      "After[] -> \"[a-z]\"(Before[])\n"
                                      "After[] -> nest(\"open (\"(Before[]), Closed[])\n"
                                      "Closed[] -> \"close )\"(After[])\n",
                                      {"(x,(y))"}};

typedef struct {
    inq_grammar *grammar;
    inq_corpus *examples;
} string_target;

/* A complete automaton over a, b and the digits, whose start accepts. */
static inq_grammar *random_automaton(inq_random *random, uint32_t states)
{
    static const char *const labels[] = {"a", "b", "[0-9]"};
    INQ_AUTO_CLEAR(inq_pushdown_clear) inq_pushdown automaton = {.words.symbols = 3};
    INQ_AUTO_CLEAR(inq_charsets_clear) inq_charsets classes = {0};
    inq_grammar *grammar;
    assert_ok(INQ_RESIZE(classes, INQ_COUNT_OF(labels)));
    for (size_t i = 0; i < INQ_COUNT_OF(labels); i++)
        assert_ok(inq_charset_read(labels[i], &classes.at[i]));
    for (uint32_t state = 0; state < states; state++) {
        const bool accepts = !state || inq_random_below(random, 3) == 0;
        assert_ok(inq_pushdown_add(&automaton, INQ_ROLE_PLAIN, accepts));
        for (size_t i = 0; i < classes.size; i++)
            inq_word_moves(&automaton.words, state)[i] = inq_random_below(random, states);
    }
    assert_ok(inq_pushdown_grammar(&automaton, &classes, &grammar));
    return grammar;
}

/* Without a language, a random automaton and a few random members. */
static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    const string_language *language = settings;
    string_target *target = calloc(1, sizeof *target);
    require(target);
    if (!language) {
        const inq_test_options options = {.count = 5, .seed = inq_random_bits(random)};
        target->grammar = random_automaton(random, size);
        assert_ok(inq_grammar_generate(target->grammar, &options, &target->examples, NULL));
        return target;
    }
    target->grammar = test_grammar_of(language->grammar);
    assert_ok(inq_corpus_new(false, &target->examples));
    for (const char *const *example = language->examples; *example; example++)
        assert_ok(inq_corpus_add_string(target->examples, *example));
    return target;
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_grammar_validator(((const string_target *)target)->grammar, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    const inq_grammar_options options = {.examples = ((const string_target *)target)->examples,
                                         .random_tests = settings == &tiny ? 5 : 0};
    inq_grammar *grammar;
    const inq_status status = inq_strings_learn(oracle, &options, plan, &grammar, NULL);
    *result = grammar;
    return status;
}

static bool matches(const void *target, const void *result)
{
    inq_dag *witness;
    bool in_first;
    assert_ok(inq_grammar_difference(((const string_target *)target)->grammar, result, 0, &witness,
                                     &in_first));
    const bool are_equal = !witness;
    inq_dag_free(witness);
    return are_equal;
}

static double most_questions(const void *target)
{
    (void)target;
    return 20000;
}

static void free_target(void *freed)
{
    string_target *target = freed;
    inq_grammar_free(target->grammar);
    inq_corpus_free(target->examples);
    free(target);
}

static void free_result(void *result)
{
    inq_grammar_free(result);
}

static test_learner learner_of(const string_language *language)
{
    return (test_learner){language, generate,       simulate,    learn,
                          matches,  most_questions, free_target, free_result};
}

static void random_automata_are_learned_exactly(void **state)
{
    (void)state;
    const test_learner learner = learner_of(NULL);
    for (uint32_t states = 2; states <= 12; states += 5)
        test_learner_succeeds(&learner, states, 4);
}

static void wrong_answers_are_outvoted(void **state)
{
    (void)state;
    const test_learner learners[] = {learner_of(&integers), learner_of(&lists)};
    for (size_t i = 0; i < INQ_COUNT_OF(learners); i++) {
        test_learner_succeeds(&learners[i], 1, 2);
        test_learner_outvotes(&learners[i], 1, 2);
        test_learner_survives_slips(&learners[i], 1, 12);
        test_learner_notices_death(&learners[i], 1, 6);
    }
}

static inq_status judge_tiny(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context;
    const size_t depth = strspn(question->text, "(");
    answer->value =
        depth && strspn(question->text + depth, ")") == depth && !question->text[2 * depth];
    return INQ_OK;
}

/* Unlike a validator it allocates nothing, which keeps the sweep short. */
static inq_status simulate_tiny(const void *target, inq_oracle **oracle)
{
    (void)target;
    return inq_oracle_from_callback(judge_tiny, NULL, 1, oracle);
}

static void the_learner_survives_faults(void **state)
{
    (void)state;
    test_learner learner = learner_of(&tiny);
    learner.simulate = simulate_tiny;
    test_learner_survives(&learner, 1);
}

static inq_status use_grammars(void *context)
{
    const inq_grammar *const *grammars = context;
    INQ_AUTO inq_text text = {0}, loosened = {0};
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    inq_grammar *aligned[2] = {NULL};
    uint32_t term;
    INQ_TRY(inq_regex_write(grammars[0], &text, &loosened));
    INQ_TRY(inq_strings_codec.encode(grammars[1], lists.examples[0], &algebra, &term));
    INQ_TRY(inq_strings_codec.decode(grammars[1], &algebra, term, NULL, &text));
    const inq_status status = inq_strings_codec.align(grammars, aligned);
    inq_grammar_free(aligned[0]);
    inq_grammar_free(aligned[1]);
    return status;
}

static void the_codec_and_the_regex_survive_failing_allocations(void **state)
{
    (void)state;
    inq_grammar *grammars[] = {test_grammar_of(integers.grammar), test_grammar_of(lists.grammar)};
    test_sweep_allocations(use_grammars, grammars);
    inq_grammar_free(grammars[0]);
    inq_grammar_free(grammars[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_automata_are_learned_exactly),
        cmocka_unit_test(wrong_answers_are_outvoted),
        cmocka_unit_test(the_learner_survives_faults),
        cmocka_unit_test(the_codec_and_the_regex_survive_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
