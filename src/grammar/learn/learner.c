/* Learning from a minimally adequate teacher: Algorithm 1 of Björklund, Björklund and Ericson, "On
 * the regularity and learnability of ordered DAG languages".
 *
 * Show the teacher a hypothesis, and repair it with the counterexample. Each repair adds a state or
 * a live rule of the minimal grammar, so the loop ends with that grammar. Unlike the paper, we
 * first make the hypothesis consistent with the verdicts so far, since each that it gets wrong is a
 * free counterexample. And we make its bundle rules associative, or it would define no graph
 * language. */
#include <inquest/grammar_learn.h>

#include "grammar/corpus.h"
#include "grammar/grammar.h"
#include "grammar/learn/alphabet.h"
#include "grammar/learn/confirm.h"
#include "grammar/learn/tester.h"
#include "grammar/learn/tuning.h"
#include "grammar/print.h"
#include "grammar/scanner.h"

/* All but the first two members belong to one replay. */
typedef struct {
    const inq_grammar_options *options;
    inq_queries *queries;
    inq_algebra algebra;
    inq_membership membership;
    inq_hypothesis hypothesis;
    inq_classifier classifier;
    inq_random random;
    inq_rules live;         /* the hypothesis, as last exported */
    inq_grammar *grammar;   /* the latest consistent hypothesis */
    size_t refused;         /* as in inq_grammar_evidence */
    size_t examples;        /* how many of the known graphs, which begin with them */
    size_t doubtful_states; /* since the last equivalence question */
} grammar_learner;

/* ---- Consistency ---- */

/* Processes one counterexample. It is `doubtful` if it may stem from an unconfirmed answer. */
static inq_status repair(grammar_learner *l, uint32_t context, uint32_t part, bool doubtful)
{
    uint32_t state = (uint32_t)l->hypothesis.states.size;
    INQ_TRY(inq_counterexample_process(&l->classifier, context, part));
    for (; doubtful && state < l->hypothesis.states.size; state++)
        if (++l->doubtful_states > inq_grammar_tuning.unconfirmed_states)
            INQ_TRY(
                inq_classifier_confirm_head(&l->classifier, l->hypothesis.states.at[state].rule));
    return inq_queries_flush(l->queries);
}

/* Repairs the hypothesis until it agrees with the verdict on a known graph. */
static inq_status agree_with(grammar_learner *l, uint32_t number)
{
    const inq_known_graph known = l->membership.graphs.at[number];
    const bool doubtful = l->options->teacher && known.origin == INQ_ASKED && number >= l->examples;
    for (bool accepted; known.origin != INQ_NO_GRAPH;) {
        uint32_t hole;
        INQ_TRY(inq_hypothesis_accepts(&l->hypothesis, known.term, &accepted));
        if (accepted == inq_membership_verdict(&l->membership, number))
            break;
        INQ_TRY(inq_term_hole(&l->algebra, inq_term_rank(&l->algebra, known.term), &hole));
        INQ_TRY(repair(l, hole, known.term, doubtful));
        INQ_TRY(inq_classifier_close(&l->classifier));
    }
    return INQ_OK;
}

static inq_status export_hypothesis(grammar_learner *l, inq_nonassociative *triple)
{
    INQ_TRY(inq_hypothesis_export(&l->hypothesis, &l->live));
    return inq_find_nonassociative(&l->live, triple);
}

static inq_status make_associative(grammar_learner *l)
{
    for (;;) {
        inq_nonassociative triple;
        uint32_t context, part;
        INQ_TRY(inq_classifier_close(&l->classifier));
        INQ_TRY(export_hypothesis(l, &triple));
        if (triple.rule == INQ_NONE)
            return INQ_OK;
        INQ_TRY(inq_counterexample_of_triple(&l->classifier, triple, &context, &part));
        INQ_TRY(repair(l, context, part, true));
    }
}

/* Leaves the hypothesis associative, in agreement with every verdict, and exported. */
static inq_status make_consistent(grammar_learner *l)
{
    uint32_t changes;
    do {
        INQ_TRY(make_associative(l));
        changes = l->hypothesis.changes;
        for (uint32_t number = 0; number < l->membership.graphs.size; number++)
            INQ_TRY(agree_with(l, number));
    } while (changes != l->hypothesis.changes);
    return INQ_OK;
}

/* ---- The start ---- */

/* Whether the black box could not tell about a graph, which must be known. */
static bool is_undecided(const grammar_learner *l, uint32_t graph)
{
    const uint32_t number = inq_membership_find(&l->membership, graph);
    return inq_queries_reply(l->queries, number) == INQ_CANNOT_TELL;
}

static inq_status refuse_example(grammar_learner *l, size_t example, uint32_t graph)
{
    INQ_TRY(inq_membership_ask_all(&l->membership, &graph, 1, INQ_PROVED));
    l->refused = example + 1;
    inq_message_set("the black box %s the example %s, as inquest writes it",
                    is_undecided(l, graph) ? "cannot tell about" : "rejects",
                    inq_corpus_name(l->options->examples, example));
    return inq_queries_real_clash(l->queries);
}

/* Checks a round at a time, so that a black box that rejects everything costs little. */
static inq_status ask_examples(grammar_learner *l, const inq_corpus *examples)
{
    const size_t size = examples->entries.size, round = inq_queries_round(l->queries);
    INQ_AUTO uint32_t *graphs = NULL;
    INQ_TRY(INQ_NEW(graphs, size));
    for (size_t i = 0; i < size; i++) {
        INQ_TRY(inq_corpus_term(examples, i, &graphs[i]));
        INQ_TRY(inq_term_copy(&l->algebra, &examples->algebra, graphs[i], &graphs[i]));
    }
    for (size_t i = 0; i < size; i++) {
        if (i % round == 0)
            INQ_TRY(inq_membership_ask_all(&l->membership, graphs + i, INQ_MIN(round, size - i),
                                           INQ_WORKING));
        if (!inq_membership_accepts(&l->membership, graphs[i]))
            INQ_TRY(refuse_example(l, i, graphs[i]));
    }
    l->examples = l->membership.graphs.size;
    return INQ_OK;
}

static inq_status start(grammar_learner *l)
{
    const inq_grammar_options *options = l->options;
    bool can_start = options->teacher || (options->examples && inq_corpus_size(options->examples));
    for (uint32_t i = 0, op; options->alphabet && i < inq_names_size(options->alphabet); i++) {
        INQ_TRY(inq_symbol_operator(&l->algebra, inq_names_at(options->alphabet, i), &op));
        INQ_TRY(inq_hypothesis_add_operator(&l->hypothesis, op));
        can_start |= !inq_operator_at(&l->algebra, op).arity;
    }
    if (!can_start)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no graph to begin with: without a teacher, give "
                                       "examples, or an alphabet with a symbol of arity 0");
    INQ_TRY(inq_allocate(&l->classifier.self, 1, l->classifier.type->size));
    return options->examples ? ask_examples(l, options->examples) : INQ_OK;
}

/* ---- Equivalence questions ----
 * Each gives a known graph that the hypothesis gets wrong, or INQ_NONE. */

static inq_status run_tests(grammar_learner *l, uint32_t *counterexample)
{
    INQ_AUTO_CLEAR(inq_tester_clear)
    inq_tester tester = {
        .membership = &l->membership,
        .hypothesis = &l->hypothesis,
        .live = &l->live,
        .random = &l->random,
        .random_tests = l->options->random_tests,
    };
    const inq_status status = inq_conformance_test(&tester);
    *counterexample = tester.counterexample;
    return status;
}

/* The hypothesis agrees with every verdict, so a counterexample that is known contradicts one. If
 * repeats overturn that verdict, the replay ends before the teacher is blamed. A teacher finds the
 * one wrong verdict among thousands, so even a proved one must survive a further answer. */
static inq_status refuse_counterexample(grammar_learner *l, uint32_t graph)
{
    static const inq_confidence checks[] = {INQ_PROVED, INQ_AFRESH, INQ_PROVED};
    for (size_t i = 0; i < INQ_COUNT_OF(checks); i++)
        INQ_TRY(inq_membership_ask_all(&l->membership, &graph, 1, checks[i]));
    INQ_AUTO inq_text text = {0};
    INQ_TRY(inq_term_print(&l->algebra, graph, &text));
    inq_message_set("%s: %s",
                    is_undecided(l, graph)
                        ? "the teacher wants a graph accepted about which it could not tell"
                        : "the teacher's counterexample goes against its own earlier answer",
                    inq_text_string(&text));
    return inq_queries_real_clash(l->queries);
}

/* The teacher's reply, which is null if it has no counterexample. */
static inq_status ask_equivalence(grammar_learner *l, const char **reply)
{
    INQ_AUTO char *text = NULL;
    uint32_t number;
    INQ_TRY(inq_grammar_write(l->grammar, NULL, &text));
    const inq_question question = {.ask = INQ_ASK_EQUIVALENT, .text = text};
    INQ_TRY(inq_queries_add(l->queries, &question, INQ_BELIEVED, &number));
    INQ_TRY(inq_queries_flush(l->queries));
    if (inq_queries_reply(l->queries, number) == INQ_CANNOT_TELL)
        return INQ_FAIL(INQ_BOX_BROKE, "the teacher cannot tell whether a grammar is right; "
                                       "without a teacher, grammars are tested instead");
    *reply = inq_queries_counterexample(l->queries, number);
    return INQ_OK;
}

static inq_status ask_teacher(grammar_learner *l, uint32_t *counterexample)
{
    const char *reply;
    *counterexample = INQ_NONE;
    INQ_TRY(ask_equivalence(l, &reply));
    if (!reply)
        return INQ_OK;
    const inq_status status = inq_term_parse(&l->algebra, reply, INQ_NO_VARIABLES, counterexample);
    if (status == INQ_BAD_INPUT)
        return INQ_FAIL(INQ_BOX_BROKE, "the teacher's counterexample '%.200s' is unusable: %s",
                        reply, inq_message());
    INQ_TRY(status);
    if (inq_membership_find(&l->membership, *counterexample) != INQ_NONE)
        return refuse_counterexample(l, *counterexample);
    bool accepted;
    INQ_TRY(inq_hypothesis_accepts(&l->hypothesis, *counterexample, &accepted));
    return inq_membership_record(&l->membership, *counterexample, !accepted);
}

/* ---- The main loop ---- */

static inq_status keep_grammar(grammar_learner *l)
{
    inq_grammar *newer;
    INQ_TRY(inq_grammar_canonical(&l->live, &newer));
    inq_grammar_free(l->grammar);
    l->grammar = newer;
    return INQ_OK;
}

static inq_status learn(grammar_learner *l)
{
    INQ_TRY(keep_grammar(l));
    INQ_TRY(start(l));
    for (;;) {
        uint32_t graph;
        INQ_TRY(make_consistent(l));
        INQ_TRY(keep_grammar(l));
        l->doubtful_states = 0;
        INQ_TRY(l->options->teacher ? ask_teacher(l, &graph) : run_tests(l, &graph));
        if (graph == INQ_NONE)
            return INQ_OK;
        INQ_TRY(agree_with(l, inq_membership_find(&l->membership, graph)));
    }
}

static void learner_clear(grammar_learner *l)
{
    if (l->classifier.self)
        l->classifier.type->free(l->classifier.self);
    inq_grammar_free(l->grammar);
    inq_rules_clear(&l->live);
    inq_hypothesis_clear(&l->hypothesis);
    inq_algebra_clear(&l->algebra);
    INQ_FREE(l->classifier.closed.at, l->membership.graphs.at);
}

static inq_status replay(void *context)
{
    grammar_learner *l = context;
    const inq_grammar_method method = l->options->method;
    const uint32_t most_states = l->options->most_states;
    learner_clear(l);
    *l = (grammar_learner){
        .options = l->options,
        .queries = l->queries,
        .membership = {l->queries, &l->algebra},
        .hypothesis = {.algebra = &l->algebra,
                       .most_states = most_states ? most_states : inq_grammar_tuning.most_states},
        .classifier = {.type = method == INQ_LEARN_TABLE ? &inq_observation_table
                                                         : &inq_discrimination_tree,
                       .membership = &l->membership,
                       .hypothesis = &l->hypothesis,
                       .has_teacher = l->options->teacher,
                       .eager = method == INQ_LEARN_AUTO || method == INQ_LEARN_EAGER,
                       .may_turn_lazy = method == INQ_LEARN_AUTO},
        .random = inq_random_from(l->queries->plan->seed),
        .live = {.algebra = &l->algebra},
    };
    const inq_status status = learn(l);
    if (status == INQ_TOO_LARGE)
        INQ_TRY(inq_membership_confirm_latest(&l->membership));
    INQ_TRY(status);
    return l->options->teacher ? INQ_OK : inq_classifier_confirm_all(&l->classifier);
}

/* A run that stopped while it took in the examples has no consistent hypothesis but the empty one.
 * Its current hypothesis is then the better result. */
static inq_status keep_unfinished(grammar_learner *l)
{
    inq_nonassociative triple;
    INQ_TRY(export_hypothesis(l, &triple));
    const bool is_better = triple.rule == INQ_NONE && !l->grammar->rules.states.size;
    return is_better ? keep_grammar(l) : INQ_OK;
}

static inq_grammar_evidence evidence_of(const grammar_learner *l)
{
    inq_grammar_evidence evidence = {.states = (uint32_t)l->grammar->rules.states.size,
                                     .rules = (uint32_t)l->grammar->rules.list.size};
    for (uint32_t number = 0; number < l->membership.graphs.size; number++) {
        const inq_known_graph known = l->membership.graphs.at[number];
        const inq_reply reply = inq_queries_reply(l->queries, number);
        if (known.origin == INQ_NO_GRAPH || (known.origin == INQ_ASKED && reply == INQ_OPEN))
            continue;
        const bool accepted = inq_membership_verdict(&l->membership, number);
        evidence.accepted += accepted;
        evidence.rejected += !accepted;
        evidence.undecided += reply == INQ_CANNOT_TELL;
    }
    return evidence;
}

inq_status inq_grammar_learn(inq_oracle *oracle, const inq_grammar_options *options,
                             const inq_plan *plan, inq_grammar **grammar,
                             inq_grammar_evidence *evidence)
{
    INQ_AUTO_CLEAR(inq_queries_clear)
    inq_queries queries = {.oracle = oracle, .plan = plan};
    INQ_AUTO_CLEAR(learner_clear) grammar_learner l = {.options = options, .queries = &queries};
    inq_status status = inq_queries_learn(&queries, replay, &l);
    const bool unfinished = l.grammar && (status == INQ_BUDGET_SPENT || status == INQ_TOO_LARGE);
    if (unfinished && keep_unfinished(&l) != INQ_OK)
        status = INQ_NO_MEMORY;
    const bool has_result =
        l.grammar && (status == INQ_OK || (unfinished && status != INQ_NO_MEMORY));
    if (evidence)
        *evidence = has_result ? evidence_of(&l) : (inq_grammar_evidence){.refused = l.refused};
    *grammar = has_result ? g_steal_pointer(&l.grammar) : NULL;
    return status;
}
