/* The XML learner under faults. test_xml.py compares it with a real validator. */
#include "grammar/texts.h"

#include "grammar/xml/xml.h"

typedef struct {
    const char *grammar, *example;
} xml_target;

/* Each <c> names a <b>. */
static const xml_target linked = {
    "start A\nsyntax xml\n"
    "A[] -> @(\"@k\"(a, \"=x\"), B[])\nA[] -> @(A[], B[])\nA[] -> @(A[], C[])\n"
    "B[] -> \"@n id b/n\"(b, Name[])\nC[] -> \"@to ref b/n\"(c, Text[])\n"
    "Name[] -> \"#name\"\nName[] -> \"=x\"\n"
    "Text[] -> \"=x\"\nText[] -> \"#zero\"\nText[] -> \"#positive\"\nText[] -> \"#negative\"\n"
    "Text[] -> \"#decimal\"\nText[] -> \"#negative-decimal\"\nText[] -> \"#date\"\n"
    "Text[] -> \"#date-time\"\nText[] -> \"#name\"\nText[] -> \"#token\"\nText[] -> \"#tokens\"\n"
    "Text[] -> \"#unspaced\"\nText[] -> \"#any-text\"\n"
    "A[] -> @(\"@k\"(a, \"=x\"), C[])\n",
    "<a k='x'><b n='one'/><c to='one'/></a>"};

static const xml_target tiny = {"start A\nsyntax xml\nA[] -> \"@k\"(a, \"=x\")\n", "<a k='x'/>"};

typedef struct {
    inq_grammar *grammar, *learned; /* the second from true answers */
    inq_corpus *examples;
} prepared_target;

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_grammar_validator(((const prepared_target *)target)->grammar, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    (void)settings;
    const inq_grammar_options options = {.examples = ((const prepared_target *)target)->examples,
                                         .random_tests = 5};
    inq_grammar *grammar;
    const inq_status status = inq_xml_learn(oracle, &options, plan, &grammar, NULL);
    *result = grammar;
    return status;
}

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    (void)random, (void)size;
    const xml_target *of = settings;
    prepared_target *target = calloc(1, sizeof *target);
    inq_oracle *oracle;
    void *learned;
    require(target);
    target->grammar = test_grammar_of(of->grammar);
    assert_ok(inq_corpus_new(false, &target->examples));
    assert_ok(test_corpus_read(target->examples, of->example));
    assert_ok(simulate(target, &oracle));
    assert_ok(learn(settings, target, oracle, &(inq_plan){.reliable = true}, &learned));
    inq_oracle_free(oracle);
    target->learned = learned;
    return target;
}

static bool matches(const void *target, const void *result)
{
    inq_dag *witness;
    bool in_first;
    assert_ok(inq_grammar_difference(((const prepared_target *)target)->learned, result, 0,
                                     &witness, &in_first));
    const bool are_equal = !witness;
    inq_dag_free(witness);
    return are_equal;
}

static double most_questions(const void *target)
{
    (void)target;
    return 2000;
}

static void free_target(void *freed)
{
    prepared_target *target = freed;
    inq_grammar_free(target->grammar);
    inq_grammar_free(target->learned);
    inq_corpus_free(target->examples);
    free(target);
}

static void free_result(void *result)
{
    inq_grammar_free(result);
}

static test_learner learner_of(const xml_target *target)
{
    return (test_learner){target,  generate,       simulate,    learn,
                          matches, most_questions, free_target, free_result};
}

static void the_learner_passes_the_suite(void **state)
{
    (void)state;
    const test_learner learner = learner_of(&linked), small = learner_of(&tiny);
    test_learner_succeeds(&learner, 1, 2);
    test_learner_outvotes(&learner, 1, 1);
    test_learner_survives_slips(&learner, 1, 12);
    test_learner_notices_death(&learner, 1, 4);
    test_learner_survives(&small, 1);
}

static bool accepts(const inq_grammar *grammar, const char *document)
{
    inq_oracle *oracle;
    inq_answer answer = {0};
    assert_ok(inq_grammar_validator(grammar, &oracle));
    assert_ok(inq_oracle_ask(oracle, &(inq_question){.ask = INQ_ASK_MEMBER, .text = document}, 1,
                             &answer));
    inq_oracle_free(oracle);
    return answer.value != 0;
}

static void identifiers_and_references_are_found_by_what_they_do(void **state)
{
    (void)state;
    prepared_target *target = generate(&linked, NULL, 0);
    require(accepts(target->learned, "<a k='x'><c to='q'/><b n='p'/><b n='q'/><c to='q'/></a>"));
    require(!accepts(target->learned, "<a k='x'><b n='p'/><b n='p'/></a>"));
    require(!accepts(target->learned, "<a k='x'><b n='p'/><c to='q'/></a>"));
    require(!accepts(target->learned, "<a k='y'><b n='p'/></a>"));
    require(!accepts(target->learned, "<a><b n='p'/></a>"));
    free_target(target);
}

static inq_status use_grammar(void *grammar)
{
    INQ_AUTO inq_text text = {0}, loosened = {0};
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    inq_grammar *aligned[2] = {NULL};
    uint32_t term;
    INQ_TRY(inq_dtd_write(grammar, &text, &loosened));
    INQ_TRY(inq_rng_write(grammar, &text, &loosened));
    INQ_TRY(inq_xml_codec.encode(grammar, linked.example, &algebra, &term));
    INQ_TRY(inq_xml_codec.decode(grammar, &algebra, term, NULL, &text));
    const inq_status status =
        inq_xml_codec.align((const inq_grammar *const[]){grammar, grammar}, aligned);
    inq_grammar_free(aligned[0]);
    inq_grammar_free(aligned[1]);
    return status;
}

static void the_codec_and_the_writers_survive_failing_allocations(void **state)
{
    (void)state;
    inq_grammar *grammar = test_grammar_of(linked.grammar);
    test_sweep_allocations(use_grammar, grammar);
    inq_grammar_free(grammar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_learner_passes_the_suite),
        cmocka_unit_test(identifiers_and_references_are_found_by_what_they_do),
        cmocka_unit_test(the_codec_and_the_writers_survive_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
