/* Learning JSON. A hypothesis is the type of the top place, with the examples for its seeds. It is
 * tested on random members and on mutants. A document that it gets wrong becomes a seed of the
 * next one. Whatever is still wrong in the last one is written down among its doubts. */
#include "grammar/evidence.h"
#include "grammar/json/json.h"
#include "grammar/json/learn/types.h"
#include "grammar/json/rules.h"

enum {
    MOST_VALUES = 16,  /* under one key */
    MOST_SHRINKS = 200 /* questions for one counterexample */
};

typedef struct {
    inq_queries queries;
    const inq_grammar_options *options;
    size_t refused;
    inq_json_learner learner;
    json_t *seeds;
    uint32_t root;
    inq_grammar *grammar;
    json_t *wrong[2]; /* small counterexamples, by the verdict of the black box */
    size_t tests, failures;
} json_run;

static void forget_hypothesis(json_run *run)
{
    inq_json_learner *l = &run->learner;
    inq_json_model_clear(&l->model);
    l->log.size = l->logged.size = l->findings.size = 0;
    g_clear_pointer(&run->grammar, inq_grammar_free);
}

static void forget_replay(json_run *run)
{
    inq_json_learner *l = &run->learner;
    forget_hypothesis(run);
    INQ_FREE(l->log.at, l->logged.at, l->question.at, l->findings.at);
    json_decref(l->values);
    json_decref(l->beside);
    json_decref(l->refuted);
    *l = (inq_json_learner){&run->queries, .learn = inq_json_learn_type};
    g_clear_pointer(&run->seeds, json_decref);
    g_clear_pointer(&run->wrong[0], json_decref);
    g_clear_pointer(&run->wrong[1], json_decref);
    run->refused = 0;
}

static void run_clear(json_run *run)
{
    forget_replay(run);
    inq_queries_clear(&run->queries);
}

/* ---- Examples ---- */

static inq_status index_value(json_t *index, const char *key, json_t *value)
{
    if (!json_object_get(index, key))
        INQ_TRY(inq_json_put(index, key, json_array()));
    json_t *known = json_object_get(index, key);
    if (json_array_size(known) == MOST_VALUES || inq_json_is_among(value, known))
        return INQ_OK;
    return inq_json_push(known, json_incref(value));
}

/* The items of an array are filed under its key too. */
static inq_status index_keys(inq_json_learner *l, const char *above, json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i);
        if (above && !inq_json_is_container(item))
            INQ_TRY(index_value(l->values, above, item));
        INQ_TRY(index_keys(l, above, item));
    }
    for (INQ_JSON_MEMBERS(key, value)) {
        INQ_TRY(index_value(l->values, key, json_object_get(value, key)));
        if (!json_object_get(l->beside, key))
            INQ_TRY(inq_json_put(l->beside, key, json_object()));
        if (json_object_size(value) <= inq_json_tuning.borrowed_keys &&
            json_object_update(json_object_get(l->beside, key), value) != 0)
            return inq_json_out_of_memory();
        INQ_TRY(index_keys(l, key, json_object_get(value, key)));
    }
    return INQ_OK;
}

static inq_status refuse_example(json_run *run, size_t index)
{
    const inq_question question = {.ask = INQ_ASK_DOCUMENT, .text = run->learner.question.at};
    double value;
    INQ_TRY(inq_queries_ask(&run->queries, &question, INQ_PROVED, &value));
    run->refused = index + 1;
    inq_message_set("the black box rejects the example %s, as inquest writes it",
                    inq_corpus_name(run->options->examples, index));
    return value == 1 ? INQ_CONTRADICTION : inq_queries_real_clash(&run->queries);
}

static inq_status read_examples(json_run *run)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place top = {0};
    const inq_corpus *examples = run->options->examples;
    INQ_TRY(inq_json_place_root(&run->learner, &top));
    INQ_TRY(inq_json_set(&run->seeds, json_array()));
    INQ_TRY(inq_json_set(&run->learner.values, json_object()));
    INQ_TRY(inq_json_set(&run->learner.beside, json_object()));
    for (size_t i = 0; i < inq_corpus_size(examples); i++) {
        json_t *example;
        INQ_TRY(inq_json_parse(inq_corpus_text(examples, i), &example));
        INQ_TRY(inq_json_push(run->seeds, example));
        INQ_TRY(index_keys(&run->learner, NULL, example));
    }
    INQ_TRY(inq_json_ask_ahead(&top, run->seeds, INQ_WORKING));
    for (size_t i = 0; i < json_array_size(run->seeds); i++) {
        bool accepted;
        INQ_TRY(inq_json_expect(&top, json_array_get(run->seeds, i), true, &accepted));
        if (!accepted)
            return refuse_example(run, i);
    }
    return INQ_OK;
}

/* ---- Tests ---- */

/* Drops parts while the black box and the hypothesis keep their verdicts. */
static inq_status shrink(json_run *run, inq_json_place *top, bool accepted, json_t **value)
{
    for (size_t part = 1, asked = 0; part < inq_json_count_parts(*value) && asked < MOST_SHRINKS;) {
        json_auto_t *smaller = NULL;
        bool agrees = true;
        INQ_TRY(inq_json_set(&smaller, inq_json_without_part(*value, part)));
        if (inq_json_has_type(&run->learner.model, run->root, smaller) != accepted) {
            INQ_TRY(inq_json_expect(top, smaller, !accepted, &agrees));
            asked++;
        }
        if (agrees)
            part++;
        else
            INQ_TRY(inq_json_set(value, json_incref(smaller)));
    }
    return INQ_OK;
}

/* By turns a member, a mutant of one, and a mutant of a seed that is not too long. */
static inq_status draw_test(json_run *run, inq_random *random, json_t *tests)
{
    const size_t turn = json_array_size(tests) % 3;
    json_t *seed =
        json_array_get(run->seeds, inq_random_below(random, json_array_size(run->seeds)));
    json_auto_t *test = NULL;
    INQ_TRY(inq_json_set(
        &test, inq_json_draw(&run->learner.model, run->root, inq_json_tuning.test_depth, random)));
    if (inq_json_count_parts(seed) > inq_json_tuning.long_value)
        seed = test;
    return inq_json_push(tests, turn ? inq_json_mutate(turn == 1 ? test : seed, seed, random)
                                     : json_incref(test));
}

static inq_status test_hypothesis(json_run *run, uint32_t hypothesis)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place top = {0};
    inq_random random = inq_random_from(inq_mix(run->queries.plan->seed) + hypothesis);
    json_auto_t *tests = json_array();
    const size_t usual = inq_json_tuning.tests_a_rule * run->grammar->productions.size;
    run->tests = run->options->random_tests ? run->options->random_tests
                                            : INQ_MAX(usual, inq_json_tuning.least_tests);
    run->failures = 0;
    INQ_TRY(inq_json_place_root(&run->learner, &top));
    INQ_TRY(inq_json_set(&run->wrong[0], json_array()));
    INQ_TRY(inq_json_set(&run->wrong[1], json_array()));
    while (json_array_size(tests) < run->tests)
        INQ_TRY(draw_test(run, &random, tests));
    INQ_TRY(inq_json_ask_ahead(&top, tests, INQ_WORKING));
    if (json_array_extend(tests, run->seeds) != 0)
        return inq_json_out_of_memory();
    run->tests = json_array_size(tests);
    for (size_t i = 0; i < json_array_size(tests); i++) {
        json_auto_t *test = json_incref(json_array_get(tests, i));
        const bool expected = inq_json_has_type(&run->learner.model, run->root, test);
        json_t *wrong = run->wrong[!expected];
        bool agrees;
        INQ_TRY(inq_json_expect(&top, test, expected, &agrees));
        run->failures += !agrees;
        if (agrees || json_array_size(wrong) == inq_json_tuning.most_counterexamples)
            continue;
        INQ_TRY(shrink(run, &top, !expected, &test));
        INQ_TRY(inq_json_push(wrong, json_incref(test)));
    }
    return INQ_OK;
}

static json_t *find_smallest(json_t *values)
{
    json_t *smallest = json_array_get(values, 0);
    for (size_t i = 1; i < json_array_size(values); i++)
        if (inq_json_count_parts(json_array_get(values, i)) < inq_json_count_parts(smallest))
            smallest = json_array_get(values, i);
    return smallest;
}

static inq_status doubt_hypothesis(json_run *run)
{
    INQ_AUTO inq_text words = {0};
    inq_text_format(&words, "The grammar is wrong on %zu of %zu tests.", run->failures, run->tests);
    for (int accepted = 0; accepted < 2; accepted++)
        if (json_array_size(run->wrong[accepted])) {
            inq_text_format(&words, " The black box %s ", accepted ? "accepts" : "rejects");
            inq_json_write_briefly(find_smallest(run->wrong[accepted]), &words);
            inq_text_add_char(&words, '.');
        }
    INQ_TRY(words.status);
    INQ_TRY(inq_json_push(run->learner.model.doubts, json_string(words.at)));
    g_clear_pointer(&run->grammar, inq_grammar_free);
    return inq_json_to_grammar(&run->learner.model, run->root, &run->grammar);
}

/* ---- Hypotheses ---- */

static inq_status make_hypothesis(json_run *run)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place top = {0};
    forget_hypothesis(run);
    INQ_TRY(inq_json_model_init(&run->learner.model));
    INQ_TRY(inq_json_place_root(&run->learner, &top));
    INQ_TRY(inq_json_set(&top.seeds, json_incref(run->seeds)));
    INQ_TRY(inq_json_learn_type(&top, &run->root));
    return inq_json_to_grammar(&run->learner.model, run->root, &run->grammar);
}

/* Where a type is known to be inexact, more seeds would only add variants. */
static inq_status revise(json_run *run, bool *is_revised)
{
    const size_t before = json_array_size(run->seeds);
    for (int accepted = 1; accepted >= 0 && !json_array_size(run->learner.model.doubts); accepted--)
        for (size_t i = 0; i < json_array_size(run->wrong[accepted]); i++) {
            json_t *seed = json_array_get(run->wrong[accepted], i);
            if (!inq_json_is_among(seed, run->seeds))
                INQ_TRY(inq_json_push(run->seeds, json_incref(seed)));
        }
    *is_revised = json_array_size(run->seeds) > before;
    return INQ_OK;
}

static inq_status learn(void *context)
{
    json_run *run = context;
    bool is_revised = true;
    forget_replay(run);
    INQ_TRY(inq_json_set(&run->learner.refuted, json_object()));
    INQ_TRY(read_examples(run));
    for (uint32_t i = 0; is_revised && i < inq_json_tuning.most_hypotheses; i++) {
        INQ_TRY(make_hypothesis(run));
        if (!run->learner.is_spent)
            INQ_TRY(test_hypothesis(run, i));
        if (run->learner.is_spent)
            return INQ_BUDGET_SPENT;
        INQ_TRY(revise(run, &is_revised));
    }
    return run->failures ? doubt_hypothesis(run) : INQ_OK;
}

static bool has_enumeration(const inq_grammar *grammar)
{
    for (uint32_t rule = 0; rule < grammar->rules.list.size; rule++) {
        const char *label = inq_rules_operator(&grammar->rules, rule).label;
        if (label[0] == '=' && !g_ascii_isalpha(label[1]))
            return true;
    }
    return false;
}

static void give_evidence(const json_run *run, inq_grammar_evidence *evidence)
{
    *evidence = (inq_grammar_evidence){.refused = run->refused};
    inq_evidence_count_verdicts(evidence, &run->queries);
    if (!run->grammar)
        return;
    evidence->doubts = (uint32_t)json_array_size(run->learner.model.doubts);
    evidence->states = inq_names_size(run->grammar->names) - (evidence->doubts > 0);
    evidence->rules = (uint32_t)run->grammar->productions.size - evidence->doubts;
    if (has_enumeration(run->grammar))
        evidence->caveat =
            "An enumeration has only the values that the examples suggest. There may be more.";
}

inq_status inq_json_learn(inq_oracle *oracle, const inq_grammar_options *options,
                          const inq_plan *plan, inq_grammar **grammar,
                          inq_grammar_evidence *evidence)
{
    INQ_AUTO_CLEAR(run_clear) json_run run = {{oracle, plan}, options};
    *grammar = NULL;
    if (!options->examples || !inq_corpus_size(options->examples))
        return INQ_FAIL(INQ_BAD_INPUT, "JSON is learned from examples, and there is none");
    const inq_status status = inq_queries_learn(&run.queries, learn, &run);
    if (evidence)
        give_evidence(&run, evidence);
    if (inq_has_result(status))
        *grammar = g_steal_pointer(&run.grammar);
    return status;
}
