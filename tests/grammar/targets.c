#include "grammar/targets.h"

#include "base/text.h"

#include <string.h>

inq_grammar *test_minimal_of(const char *text)
{
    inq_grammar *grammar = test_grammar_of(text), *minimal;
    assert_ok(inq_grammar_minimize(grammar, 0, &minimal));
    inq_grammar_free(grammar);
    return minimal;
}

inq_grammar_facts test_facts_of(const inq_grammar *grammar)
{
    inq_grammar_facts facts;
    assert_ok(inq_grammar_describe(grammar, &facts));
    return facts;
}

bool test_grammars_print_alike(const inq_grammar *one, const inq_grammar *other)
{
    char *first, *second;
    assert_ok(inq_grammar_write(one, NULL, &first));
    assert_ok(inq_grammar_write(other, NULL, &second));
    const bool alike = strcmp(first, second) == 0;
    inq_free(first);
    inq_free(second);
    return alike;
}

/* ---- Random targets ---- */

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

inq_grammar *test_random_grammar(inq_random *random, uint32_t size)
{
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
    inq_grammar *minimal = test_minimal_of(text.at);
    inq_free(text.at);
    return minimal;
}

inq_grammar *test_random_automaton(inq_random *random, uint32_t size)
{
    inq_text text = {0};
    inq_text_format(&text, "start N%u\nN0[] -> nil\n", size - 1);
    for (uint32_t state = 0; state < size; state++) {
        if (inq_random_below(random, 3) == 0)
            inq_text_format(&text, "start N%u\n", state);
        inq_text_format(&text, "N%u[] -> a(N%u[])\n", (state + 1) % size, state);
        for (const char *letter = "bc"; *letter; letter++)
            if (inq_random_below(random, 4))
                inq_text_format(&text, "N%u[] -> %c(N%u[])\n", inq_random_below(random, size),
                                *letter, state);
    }
    inq_grammar *minimal = test_minimal_of(text.at);
    inq_free(text.at);
    return minimal;
}

inq_corpus *test_examples_of(const inq_grammar *target)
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

/* ---- The learner, as the harness sees it ---- */

typedef struct {
    inq_grammar *grammar;
    inq_corpus *examples; /* null with a teacher */
} target;

typedef struct {
    inq_grammar *grammar;
    inq_grammar_options options;
    inq_plan plan;
} result;

static void free_target(void *freed)
{
    target *t = freed;
    inq_grammar_free(t->grammar);
    inq_corpus_free(t->examples);
    free(t);
}

static void *generate(const void *context, inq_random *random, uint32_t size)
{
    const test_grammar_settings *settings = context;
    for (;;) {
        target *t = calloc(1, sizeof *t);
        require(t);
        t->grammar = settings->draw(random, size);
        t->examples = settings->teacher ? NULL : test_examples_of(t->grammar);
        if (settings->teacher || inq_corpus_size(t->examples))
            return t;
        free_target(t);
    }
}

static inq_status simulate(const void *t, inq_oracle **oracle)
{
    return inq_grammar_simulate(((const target *)t)->grammar, 0, oracle);
}

/* Ends a run whose states grow without end, which would otherwise hang its test. */
static inq_status watch(void *oracle, double done)
{
    (void)done;
    return inq_oracle_facts(oracle).questions < 100000
               ? INQ_OK
               : INQ_FAIL(INQ_BOX_BROKE, "the run does not end");
}

static inq_status learn(const void *context, const void *t, inq_oracle *oracle,
                        const inq_plan *plan, void **learned)
{
    const test_grammar_settings *settings = context;
    result *r = *learned = calloc(1, sizeof *r);
    require(r);
    r->plan = *plan;
    r->options = (inq_grammar_options){
        .method = settings->method,
        .teacher = settings->teacher,
        .examples = ((const target *)t)->examples,
        .random_tests = settings->random_tests,
    };
    inq_plan watched = *plan;
    watched.progress = watch;
    watched.context = oracle;
    return inq_grammar_learn(oracle, &r->options, &watched, &r->grammar, NULL);
}

static bool matches(const void *expected, const void *found)
{
    const target *t = expected;
    const result *r = found;
    if (test_grammars_print_alike(t->grammar, r->grammar))
        return true;
    if (r->options.teacher)
        return false;
    inq_oracle *truthful;
    inq_grammar *undisturbed;
    inq_plan plan = r->plan;
    plan.reliable = true;
    assert_ok(simulate(t, &truthful));
    assert_ok(inq_grammar_learn(truthful, &r->options, &plan, &undisturbed, NULL));
    const bool alike = test_grammars_print_alike(undisturbed, r->grammar);
    inq_grammar_free(undisturbed);
    inq_oracle_free(truthful);
    return alike;
}

static double most_questions(const void *t)
{
    const inq_grammar_facts facts = test_facts_of(((const target *)t)->grammar);
    const double states = facts.nonterminals, tried = facts.operators * states * states;
    return tried * states + 10 * (states + facts.rules + 1);
}

static void free_result(void *freed)
{
    inq_grammar_free(((result *)freed)->grammar);
    free(freed);
}

test_learner test_grammar_learner(const test_grammar_settings *settings)
{
    return (test_learner){
        .settings = settings,
        .generate = generate,
        .simulate = simulate,
        .learn = learn,
        .matches = matches,
        .bound = most_questions,
        .free_target = free_target,
        .free_result = free_result,
    };
}
