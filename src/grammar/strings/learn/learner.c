/* Learning a language of strings from examples: find its brackets, and then test and repair a
 * hypothesis until it passes all stages. The cheap stages come first, and begin again after each
 * stage that led to a repair. */
#include "grammar/corpus.h"
#include "grammar/strings/learn/membership.h"
#include "grammar/strings/learn/nesting.h"
#include "grammar/strings/learn/tester.h"
#include "grammar/strings/learn/tuning.h"
#include "grammar/strings/strings.h"

enum {
    RULES,
    ANALOGIES,
    PIECES,
    CHARACTERS,
    DEAD_RULES,
    LOOPS,
    SEQUENCES,
    RANDOM,
    AGREEMENT,
    STAGES
};

enum {
    RANDOM_BATCH = 512
};

/* All but the first two members belong to one replay. */
typedef struct {
    const inq_grammar_options *options;
    inq_queries *queries;
    inq_names *examples; /* those that are accepted */
    inq_lexer lexer;
    inq_string_hypothesis hypothesis;
    inq_random random;
    size_t refused;              /* as in inq_grammar_evidence */
    uint32_t surprises;          /* failures of the last stage */
    uint32_t changes;            /* to the hypothesis or the lexer */
    bool has_new_lexer;          /* so the hypothesis must start again */
    bool is_finished;            /* but for the check of long strings */
    uint32_t unexplained;        /* accepted strings that no quotation balances */
    uint32_t latest_unexplained; /* its number */
} string_learner;

static void learner_clear(string_learner *l)
{
    inq_names_free(l->examples);
    inq_string_hypothesis_clear(&l->hypothesis);
}

/* ---- Examples ---- */

static inq_status take_example(string_learner *l, size_t index)
{
    const char *example = inq_corpus_text(l->options->examples, index);
    uint32_t number;
    INQ_TRY(inq_string_add(l->queries, example, INQ_WORKING, &number));
    INQ_TRY(inq_queries_flush(l->queries));
    if (inq_string_is_accepted(l->queries, number))
        return inq_names_add(l->examples, example, &number);
    if (!*example) /* a blank line */
        return INQ_OK;
    INQ_TRY(inq_string_add(l->queries, example, INQ_PROVED, &number));
    INQ_TRY(inq_queries_flush(l->queries));
    l->refused = index + 1;
    inq_message_set("the black box %s the example %s",
                    inq_queries_reply(l->queries, number) == INQ_CANNOT_TELL ? "cannot tell about"
                                                                             : "rejects",
                    inq_corpus_name(l->options->examples, index));
    return inq_queries_real_clash(l->queries);
}

/* A round at a time, so that a black box that rejects everything costs little. */
static inq_status take_examples(string_learner *l)
{
    const inq_corpus *given = l->options->examples;
    const size_t size = given ? inq_corpus_size(given) : 0, round = inq_queries_round(l->queries);
    uint32_t number;
    INQ_TRY(inq_names_new(&l->examples));
    for (size_t i = 0; i < size; i++) {
        for (size_t j = i; i % round == 0 && j < INQ_MIN(i + round, size); j++)
            INQ_TRY(inq_string_add(l->queries, inq_corpus_text(given, j), INQ_WORKING, &number));
        INQ_TRY(take_example(l, i));
    }
    if (!inq_names_size(l->examples))
        return INQ_FAIL(INQ_BAD_INPUT, "there is no string to begin with: give examples");
    return INQ_OK;
}

/* ---- Repairs ---- */

/* No hypothesis accepts a string whose brackets do not balance. */
static void explain_imbalance(string_learner *l, uint32_t number)
{
    if (l->unexplained == inq_strings_tuning.most_unexplained ||
        (l->unexplained && number <= l->latest_unexplained))
        return;
    inq_lexer lexer = l->lexer;
    bool is_explained =
        inq_find_quotation(l->queries, inq_queries_key(l->queries, number, NULL), &lexer);
    for (uint32_t i = 0; i < inq_names_size(l->examples); i++)
        is_explained &= inq_lexer_balances(&lexer, inq_names_at(l->examples, i));
    l->unexplained = is_explained ? 0 : l->unexplained + 1;
    l->latest_unexplained = number;
    if (l->unexplained == inq_strings_tuning.most_unexplained && !l->options->most_states)
        l->hypothesis.most_states = inq_strings_tuning.most_inexact_states;
    if (is_explained) {
        l->lexer = lexer;
        l->has_new_lexer = true;
        l->changes++;
    }
}

static inq_status agree_with(string_learner *l, uint32_t number)
{
    const bool accepted = inq_string_is_accepted(l->queries, number);
    INQ_AUTO char *string = NULL;
    for (bool predicted; !l->has_new_lexer; l->changes++) {
        const char *key = inq_queries_key(l->queries, number, NULL);
        INQ_TRY(inq_string_hypothesis_accepts(&l->hypothesis, key, &predicted));
        if (predicted == accepted)
            break;
        if (!string) {
            INQ_TRY(INQ_CLONE(string, (char *)key, strlen(key) + 1));
            INQ_TRY(inq_string_ask(l->queries, string, INQ_CONFIRMED, &predicted));
        }
        if (!inq_lexer_balances(&l->lexer, string)) {
            explain_imbalance(l, number);
            break;
        }
        INQ_TRY(inq_string_hypothesis_repair(&l->hypothesis, string, accepted));
    }
    return INQ_OK;
}

/* Each answer that the hypothesis gets wrong is a free counterexample. */
static inq_status make_consistent(string_learner *l)
{
    for (uint32_t changes = l->changes - 1; changes != l->changes;) {
        changes = l->changes;
        if (l->has_new_lexer) {
            l->has_new_lexer = false;
            inq_string_hypothesis_clear(&l->hypothesis);
            INQ_TRY(inq_string_hypothesis_start(&l->hypothesis, l->examples));
        }
        for (uint32_t number = 0; number < inq_queries_size(l->queries); number++)
            INQ_TRY(agree_with(l, number));
    }
    return INQ_OK;
}

/* ---- Tests ---- */

/* A large stage is thinned by the tests' hashes, so that it keeps the same ones when it runs again.
 */
static inq_status ask_tests(string_learner *l, const inq_names *tests, inq_indices *numbers)
{
    uint64_t one_in = 1;
    while (inq_names_size(tests) / one_in > inq_strings_tuning.most_tests)
        one_in *= 2;
    for (uint32_t i = 0, number; i < inq_names_size(tests); i++) {
        if (inq_mix(g_str_hash(inq_names_at(tests, i))) % one_in)
            continue;
        INQ_TRY(inq_string_add(l->queries, inq_names_at(tests, i), INQ_WORKING, &number));
        INQ_TRY(INQ_PUSH(*numbers, number));
    }
    return inq_queries_flush(l->queries);
}

/* `count` is the number of random tests, or the length of a change that tests agreement. */
static inq_status make_tests(inq_string_tester *t, int stage, uint32_t count)
{
    INQ_TRY(inq_string_tester_prepare(t));
    switch (stage) {
    case RULES:
        return inq_test_string_rules(t);
    case ANALOGIES:
        return inq_test_string_analogies(t);
    case PIECES:
        return inq_test_string_pieces(t);
    case CHARACTERS:
        return inq_test_string_characters(t);
    case DEAD_RULES:
        return inq_test_dead_string_rules(t);
    case LOOPS:
        return inq_test_string_loops(t, inq_strings_tuning.loop_length);
    case SEQUENCES:
        return inq_test_string_sequences(t);
    case RANDOM:
        return inq_test_random_strings(t, count);
    default:
        return inq_test_string_agreement(t, count);
    }
}

static inq_status run_tests(string_learner *l, int stage, uint32_t count)
{
    INQ_AUTO_CLEAR(inq_string_tester_clear)
    inq_string_tester tester = {&l->hypothesis, l->examples, &l->random};
    INQ_AUTO inq_indices numbers = {0};
    INQ_TRY(make_tests(&tester, stage, count));
    INQ_TRY(ask_tests(l, tester.tests, &numbers));
    for (size_t i = 0; i < numbers.size; i++)
        INQ_TRY(agree_with(l, numbers.at[i]));
    return INQ_OK;
}

static inq_status run_random_tests(string_learner *l)
{
    INQ_AUTO inq_string_rules rules = {0};
    INQ_TRY(inq_string_rules_list(&l->hypothesis, &rules));
    const uint32_t changes = l->changes;
    uint32_t left = l->options->random_tests;
    if (!left)
        left = CLAMP(inq_strings_tuning.tests_per_rule * (uint32_t)rules.size,
                     inq_strings_tuning.least_tests, inq_strings_tuning.most_random_tests);
    for (uint32_t count; left && changes == l->changes; left -= count) {
        count = INQ_MIN(left, RANDOM_BATCH);
        INQ_TRY(run_tests(l, RANDOM, count));
    }
    return INQ_OK;
}

/* After a surprise the other stages learn some further cases, so ever longer changes are tried. */
static inq_status run_agreement_tests(string_learner *l)
{
    const uint32_t changes = l->changes,
                   tries = l->surprises ? inq_strings_tuning.agreement_tries : 1;
    for (uint32_t i = 0; i < tries && changes == l->changes; i++)
        INQ_TRY(run_tests(l, AGREEMENT, 5 + 3 * (l->surprises + i)));
    l->surprises += changes != l->changes;
    if (l->surprises < inq_strings_tuning.most_surprises)
        return INQ_OK;
    return INQ_FAIL(INQ_TOO_LARGE,
                    "the black box counts or compares parts of a string; " INQ_BEYOND_STRINGS);
}

/* A high bound on a length would take too many states, so it is only reported. */
static inq_status check_long_loops(string_learner *l)
{
    INQ_AUTO_CLEAR(inq_string_tester_clear)
    inq_string_tester tester = {&l->hypothesis, l->examples, &l->random};
    INQ_AUTO inq_indices numbers = {0};
    INQ_TRY(inq_string_tester_prepare(&tester));
    INQ_TRY(inq_test_string_loops(&tester, inq_strings_tuning.checked_length));
    INQ_TRY(ask_tests(l, tester.tests, &numbers));
    for (uint32_t i = 0; i < inq_names_size(tester.tests); i++) {
        const char *string = inq_names_at(tester.tests, i);
        uint32_t number = inq_queries_find(l->queries, string, strlen(string) + 1);
        if (number != INQ_NONE && !inq_string_is_accepted(l->queries, number))
            INQ_TRY(inq_string_add(l->queries, string, INQ_CONFIRMED, &number));
    }
    return inq_queries_flush(l->queries);
}

static inq_status learn(string_learner *l)
{
    INQ_TRY(take_examples(l));
    INQ_TRY(inq_find_brackets(l->queries, l->examples, &l->lexer));
    l->has_new_lexer = true;
    for (int stage = 0; stage < STAGES;) {
        if (stage == 0)
            INQ_TRY(make_consistent(l));
        const uint32_t changes = l->changes;
        INQ_TRY(stage == RANDOM      ? run_random_tests(l)
                : stage == AGREEMENT ? run_agreement_tests(l)
                                     : run_tests(l, stage, 0));
        stage = changes == l->changes ? stage + 1 : 0;
    }
    l->is_finished = true;
    return check_long_loops(l);
}

static inq_status replay(void *context)
{
    string_learner *l = context;
    const uint32_t most_states = l->options->most_states;
    learner_clear(l);
    *l = (string_learner){
        .options = l->options,
        .queries = l->queries,
        .hypothesis = {l->queries, &l->lexer,
                       most_states ? most_states : inq_strings_tuning.most_states},
        .random = inq_random_from(l->queries->plan->seed),
    };
    return learn(l);
}

/* ---- The result ---- */

static inq_status weigh(string_learner *l, const inq_grammar *grammar,
                        inq_grammar_evidence *evidence)
{
    evidence->states = (uint32_t)grammar->rules.states.size;
    evidence->rules = (uint32_t)grammar->rules.list.size;
    for (uint32_t number = 0; number < inq_queries_size(l->queries); number++) {
        const inq_reply reply = inq_queries_reply(l->queries, number);
        const bool accepted = inq_string_is_accepted(l->queries, number);
        const char *string = inq_queries_key(l->queries, number, NULL);
        bool predicted;
        if (reply == INQ_OPEN)
            continue;
        INQ_TRY(inq_string_hypothesis_accepts(&l->hypothesis, string, &predicted));
        ++*(accepted ? &evidence->accepted : &evidence->rejected);
        evidence->undecided += reply == INQ_CANNOT_TELL;
        evidence->doubts |= predicted != accepted;
        if (accepted && !inq_lexer_balances(&l->lexer, string))
            evidence->caveat = "The black box also accepts strings whose brackets do not pair up "
                               "as they were learned.\nThe grammar rejects those.";
    }
    if (l->is_finished && evidence->doubts && !evidence->caveat)
        evidence->caveat =
            "The black box rejects some very long strings that the grammar accepts.\n"
            "It seems to have a limit on length, which was not learned.";
    return INQ_OK;
}

inq_status inq_strings_learn(inq_oracle *oracle, const inq_grammar_options *options,
                             const inq_plan *plan, inq_grammar **grammar,
                             inq_grammar_evidence *evidence)
{
    INQ_AUTO_CLEAR(inq_queries_clear) inq_queries queries = {.oracle = oracle, .plan = plan};
    INQ_AUTO_CLEAR(learner_clear) string_learner l = {.options = options, .queries = &queries};
    *grammar = NULL;
    if (options->method != INQ_LEARN_AUTO)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "method", "strings are learned by one method only");
    const inq_status status = inq_queries_learn(&queries, replay, &l);
    if (evidence)
        *evidence = (inq_grammar_evidence){.refused = l.refused};
    if ((!inq_has_result(status) && status != INQ_TOO_LARGE) || !l.hypothesis.states.size)
        return status;
    INQ_TRY(inq_string_hypothesis_grammar(&l.hypothesis, grammar));
    const inq_status weighed = evidence ? weigh(&l, *grammar, evidence) : INQ_OK;
    if (weighed != INQ_OK)
        g_clear_pointer(grammar, inq_grammar_free);
    return weighed == INQ_OK ? status : weighed;
}
