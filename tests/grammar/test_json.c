/* The JSON learner on random schemas and under faults, and differences against brute force.
 * test_json.py compares them with real validators. */
#include "grammar/texts.h"

#include "grammar/json/draw.h"
#include "grammar/json/json.h"
#include "grammar/json/rules.h"

#include <string.h>

static const char *const keys[] = {"id", "name", "size", "parts", "owner"};
static const char *const scalars[] = {
    "string",   "string 1..20", "integer", "integer 0..255", "number 0<..1", "number 5.. by 5",
    "=\"red\"", "=\"green\"",   "=null",   "=true",          "date"};

/* ---- Random schemas ---- */

static uint32_t draw_type(inq_json_model *model, inq_random *random, uint32_t depth);

/* The root, which is the first type after the fixed ones, may recur as the items of an array. */
static void draw_container(inq_json_model *model, inq_random *random, uint32_t depth, bool is_array,
                           inq_indices *shapes)
{
    inq_json_shape shape = inq_json_shape_of(is_array ? INQ_JSON_ARRAY : INQ_JSON_OBJECT);
    const uint32_t choice = inq_random_below(random, 3);
    if (is_array && choice == 0) {
        shape.rest = INQ_JSON_ANY + 1;
    } else if (is_array) {
        shape.rest = draw_type(model, random, depth - 1);
        shape.range = choice == 1 ? shape.range : (inq_json_range){1, 5};
    } else {
        shape.rest = choice == 0 ? INQ_JSON_ANY : INQ_JSON_NEVER;
    }
    for (size_t i = 0; !is_array && i < INQ_COUNT_OF(keys); i++) {
        if (inq_random_below(random, 2))
            continue;
        const uint32_t type = draw_type(model, random, depth - 1);
        assert_ok(inq_json_add_member(
            model, &shape, (inq_json_member){keys[i], type, inq_random_below(random, 2)}));
    }
    assert_ok(inq_json_add_shape(model, &shape, shapes));
}

static uint32_t draw_type(inq_json_model *model, inq_random *random, uint32_t depth)
{
    inq_indices shapes = {0};
    uint32_t type;
    assert_ok(inq_json_new_type(model, &type));
    const bool is_root = type == INQ_JSON_ANY + 1;
    if (depth > 0 && (is_root || inq_random_below(random, 2)))
        draw_container(model, random, depth, !is_root && inq_random_below(random, 2), &shapes);
    while (!shapes.size || (!is_root && inq_random_below(random, 4) == 0)) {
        inq_json_shape shape;
        assert_ok(
            inq_json_label_read(scalars[inq_random_below(random, INQ_COUNT_OF(scalars))], &shape));
        assert_ok(inq_json_add_shape(model, &shape, &shapes));
    }
    model->types.at[type].shapes = shapes;
    return type;
}

static inq_grammar *draw_grammar(inq_random *random, uint32_t depth)
{
    INQ_AUTO_CLEAR(inq_json_model_clear) inq_json_model model = {0};
    inq_grammar *grammar;
    assert_ok(inq_json_model_init(&model));
    assert_ok(inq_json_to_grammar(&model, draw_type(&model, random, depth), &grammar));
    return grammar;
}

/* ---- The learner ---- */

typedef struct {
    inq_grammar *grammar;
    inq_corpus *examples; /* which cover its rules */
} json_target;

static void *generate(const void *text, inq_random *random, uint32_t size)
{
    json_target *target = calloc(1, sizeof *target);
    require(target);
    target->grammar = text ? test_grammar_of(text) : draw_grammar(random, size);
    size_t uncovered;
    assert_ok(inq_grammar_generate(target->grammar, &(inq_test_options){.cover = true},
                                   &target->examples, &uncovered));
    assert_int_equal(uncovered, 0);
    return target;
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_grammar_validator(((const json_target *)target)->grammar, oracle);
}

static inq_status learn(const void *text, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    const inq_grammar_options options = {.examples = ((const json_target *)target)->examples,
                                         .random_tests = text ? 1 : 40};
    inq_grammar *grammar;
    const inq_status status = inq_json_learn(oracle, &options, plan, &grammar, NULL);
    *result = grammar;
    return status;
}

static bool matches(const void *target, const void *result)
{
    inq_dag *witness;
    bool in_first;
    assert_ok(inq_grammar_difference(((const json_target *)target)->grammar, result, 0, &witness,
                                     &in_first));
    const bool are_equal = !witness;
    inq_dag_free(witness);
    return are_equal;
}

static double most_questions(const void *target)
{
    return 100 + 60 * (double)((const json_target *)target)->grammar->rules.list.size;
}

static void free_target(void *freed)
{
    json_target *target = freed;
    inq_grammar_free(target->grammar);
    inq_corpus_free(target->examples);
    free(target);
}

static void free_result(void *result)
{
    inq_grammar_free(result);
}

static test_learner learner_of(const char *grammar)
{
    return (test_learner){grammar, generate,       simulate,    learn,
                          matches, most_questions, free_target, free_result};
}

static void random_schemas_are_learned_exactly(void **state)
{
    (void)state;
    const test_learner learner = learner_of(NULL);
    test_learner_succeeds(&learner, 1, 10);
    test_learner_succeeds(&learner, 3, 10);
}

static void wrong_answers_are_outvoted(void **state)
{
    (void)state;
    const test_learner learner = learner_of(NULL);
    test_learner_outvotes(&learner, 2, 3);
    test_learner_survives_slips(&learner, 1, 40);
    test_learner_notices_death(&learner, 2, 6);
}

static void the_learner_survives_faults(void **state)
{
    (void)state;
    const test_learner learner =
        learner_of("start A\nsyntax json\nA[] -> object(.k(=true), end)\n");
    test_learner_survives(&learner, 1);
}

/* ---- Differences ---- */

static bool accepts(const inq_grammar *grammar, const char *document)
{
    inq_oracle *oracle;
    inq_answer answer = {0};
    assert_ok(inq_grammar_validator(grammar, &oracle));
    assert_ok(inq_oracle_ask(oracle, &(inq_question){.ask = INQ_ASK_DOCUMENT, .text = document}, 1,
                             &answer));
    inq_oracle_free(oracle);
    return answer.value != 0;
}

/* One shape of the grammar becomes another, which may well change nothing. */
static inq_grammar *vary(const inq_grammar *grammar, inq_random *random)
{
    INQ_AUTO_CLEAR(inq_json_model_clear) inq_json_model model = {0};
    inq_grammar *varied;
    uint32_t root;
    assert_ok(inq_json_model_init(&model));
    assert_ok(inq_json_from_grammar(grammar, &model, &root));
    inq_indices *shapes =
        &model.types.at[root + inq_random_below(random, model.types.size - root)].shapes;
    assert_ok(INQ_PUSH(*shapes, inq_random_below(random, model.shapes.size)));
    if (inq_random_below(random, 2))
        shapes->at[0] = shapes->at[--shapes->size];
    assert_ok(inq_json_to_grammar(&model, root, &varied));
    return varied;
}

static void agree_on_samples(const inq_grammar *one, const inq_grammar *other, bool near_misses)
{
    const inq_test_options options = {.count = 30, .cover = true, .near_misses = near_misses};
    inq_corpus *tests;
    assert_ok(inq_grammar_generate(one, &options, &tests, NULL));
    for (size_t i = 0; i < inq_corpus_size(tests); i++)
        require(accepts(other, inq_corpus_text(tests, i)) != near_misses);
    inq_corpus_free(tests);
}

static void a_difference_is_found_if_samples_show_one(void **state)
{
    (void)state;
    int equal = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        inq_random random = inq_random_from(seed);
        g_autoptr(inq_grammar) one = draw_grammar(&random, 3);
        g_autoptr(inq_grammar) other = vary(one, &random);
        inq_dag *witness;
        bool in_first;
        assert_ok(inq_grammar_difference(one, other, 0, &witness, &in_first));
        if (witness) {
            require(accepts(one, inq_dag_text(witness)) == in_first);
            require(accepts(other, inq_dag_text(witness)) != in_first);
        } else {
            agree_on_samples(one, other, false);
            agree_on_samples(other, one, false);
            agree_on_samples(one, other, true);
        }
        equal += !witness;
        inq_dag_free(witness);
    }
    assert_in_range(equal, 3, 100);
}

/* ---- The rest ---- */

static const char catalogue[] =
    "start A\nsyntax json\n"
    "A[] -> object(.sku(string(\"2..2 of [A-Z]\", \"1.. of [0-9]\")), Parts[], Others[])\n"
    "Parts[] -> \"no .parts\"\nParts[] -> .parts(\"array 0..3 unique\"(Items[]))\n"
    "Items[] -> end\nItems[] -> item(A[], Items[])\n"
    "Others[] -> end\nOthers[] -> other(\"string 0..2\", \"number 0<..\", Others[])\n"
    "doubt[] -> \"Little is known.\"\n";

static inq_status use_grammar(void *grammar)
{
    INQ_AUTO inq_text text = {0}, loosened = {0}, witness = {0};
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    uint32_t term;
    bool in_first;
    INQ_TRY(inq_json_schema_write(grammar, &text, &loosened));
    INQ_TRY(inq_json_codec.encode(grammar,
                                  "{\"sku\": \"AB1\", \"parts\": [{\"sku\": \"CD23\", \"x\": 1}]}",
                                  &algebra, &term));
    INQ_TRY(inq_json_codec.decode(grammar, &algebra, term, NULL, &text));
    return inq_json_codec.differ((const inq_grammar *const[]){grammar, grammar}, &witness,
                                 &in_first);
}

static void the_codec_and_the_writer_survive_failing_allocations(void **state)
{
    (void)state;
    g_autoptr(inq_grammar) grammar = test_grammar_of(catalogue);
    test_sweep_allocations(use_grammar, grammar);
}

static void a_grammar_of_another_form_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"A[] -> \"integer 1.0..\"", "as \"integer 1..\""},
        {"A[] -> \"string 5..2\"", "no symbol"},
        {"A[] -> object(.k(any), .k(any), end)", "a key of its own"},
        {"A[] -> array(other(any, any, end))", "no symbol"},
        {"A[] -> \"={\"", "bad JSON"},
    };
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        g_autofree char *text = g_strdup_printf("start A\nsyntax json\n%s\n", cases[i][0]);
        g_autoptr(inq_grammar) grammar = test_grammar_of(text);
        char *schema;
        assert_fails(inq_grammar_write(grammar, "json-schema", &schema), INQ_BAD_INPUT,
                     cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_schemas_are_learned_exactly),
        cmocka_unit_test(wrong_answers_are_outvoted),
        cmocka_unit_test(the_learner_survives_faults),
        cmocka_unit_test(a_difference_is_found_if_samples_show_one),
        cmocka_unit_test(the_codec_and_the_writer_survive_failing_allocations),
        cmocka_unit_test(a_grammar_of_another_form_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
