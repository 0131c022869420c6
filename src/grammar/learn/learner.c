/* Learning from a minimally adequate teacher: Algorithm 1 of Björklund, Björklund and Ericson, "On
 * the regularity and learnability of ordered DAG languages".
 *
 * Show the teacher a hypothesis, and repair it with the counterexample. Each repair adds a state or
 * a live rule of the minimal grammar, so the loop ends with that grammar.
 *
 * Before the teacher is troubled, the hypothesis is settled, which the paper does not do. It is
 * made to agree with the answers so far, for each that it gets wrong is a counterexample that costs
 * nothing. And its bundle rules are made associative, or it would define no language of graphs. */
#include "grammar/learn/learner.h"

enum {
    USUAL_MOST_STATES = 10000
};

inq_status inq_learner_hole(inq_learner *learner, uint32_t rank, uint32_t *context)
{
    return inq_term_variable(&learner->algebra, INQ_HOLE, rank, context);
}

inq_status inq_learner_probe(inq_learner *learner, uint32_t context, uint32_t state, bool *accepted)
{
    *accepted = false;
    if (state == INQ_NONE)
        return INQ_OK;
    return inq_answers_probe(&learner->answers, context, learner->hypothesis.states.at[state].graph,
                             accepted);
}

inq_status inq_learner_tells(inq_learner *learner, uint32_t context, uint32_t rule, bool *tells)
{
    const inq_learned_rule r = learner->hypothesis.rules.at[rule];
    bool own, heads;
    INQ_TRY(inq_answers_probe(&learner->answers, context, r.graph, &own));
    INQ_TRY(inq_learner_probe(learner, context, r.head, &heads));
    *tells = own != heads;
    return INQ_OK;
}

inq_status inq_learner_promote(inq_learner *learner, uint32_t rule)
{
    bool accepting;
    INQ_TRY(inq_answers_member(&learner->answers, learner->hypothesis.rules.at[rule].graph,
                               &accepting));
    return inq_hypothesis_add_state(&learner->hypothesis, rule, accepting);
}

/* Repairs the hypothesis until it agrees with a known verdict. */
static inq_status agree(inq_learner *l, inq_verdict verdict)
{
    for (;;) {
        bool accepted;
        uint32_t hole;
        INQ_TRY(inq_hypothesis_accepts(&l->hypothesis, verdict.graph, &accepted));
        if (accepted == verdict.accepted)
            return INQ_OK;
        INQ_TRY(inq_plan_report(l->answers.plan, -1));
        INQ_TRY(inq_learner_hole(l, inq_term_rank(&l->algebra, verdict.graph), &hole));
        INQ_TRY(inq_learner_repair(l, hole, verdict.graph));
        INQ_TRY(inq_learner_close(l));
    }
}

/* Makes the hypothesis associative, and leaves it in `live`. */
static inq_status associate(inq_learner *l, inq_rules *live)
{
    for (;;) {
        inq_misbracketing fault;
        INQ_TRY(inq_learner_close(l));
        INQ_TRY(inq_hypothesis_export(&l->hypothesis, live));
        INQ_TRY(inq_rules_misbracketing(live, &fault));
        if (fault.rule == INQ_NONE)
            return INQ_OK;
        INQ_TRY(inq_learner_rebracket(l, fault));
    }
}

static inq_status settle(inq_learner *l, inq_rules *live)
{
    uint32_t changes;
    do {
        INQ_TRY(associate(l, live));
        changes = l->hypothesis.changes;
        for (size_t i = 0; i < l->answers.verdicts.size; i++)
            INQ_TRY(agree(l, l->answers.verdicts.at[i]));
    } while (changes != l->hypothesis.changes);
    return INQ_OK;
}

static inq_status know_alphabet(inq_learner *l, const inq_names *alphabet)
{
    for (uint32_t i = 0, op; i < inq_names_size(alphabet); i++) {
        INQ_TRY(inq_symbol_operator(&l->algebra, inq_names_at(alphabet, i), &op));
        INQ_TRY(inq_hypothesis_know(&l->hypothesis, op));
    }
    return INQ_OK;
}

/* Checks a round at a time, so that a black box that rejects everything costs little. */
static inq_status ask_examples(inq_learner *l, const inq_corpus *examples)
{
    inq_status status;
    const size_t size = examples->entries.size, round = inq_answers_round(&l->answers);
    uint32_t *graphs = NULL;
    INQ_CHECK(INQ_NEW(graphs, size));
    for (size_t i = 0; i < size; i++) {
        INQ_CHECK(inq_corpus_term(examples, i, &graphs[i]));
        INQ_CHECK(inq_term_copy(&l->algebra, &examples->algebra, graphs[i], &graphs[i]));
    }
    for (size_t i = 0; i < size; i++) {
        if (i % round == 0)
            INQ_CHECK(inq_answers_ask(&l->answers, graphs + i, INQ_MIN(round, size - i)));
        const inq_verdict *verdict = inq_answers_find(&l->answers, graphs[i]);
        if (verdict->accepted)
            continue;
        l->refused = i + 1;
        INQ_CHECK(INQ_FAIL(
            INQ_CONTRADICTION, "the black box %s the example %s, as inquest writes it",
            verdict->undecided ? "cannot tell about" : "rejects", inq_corpus_name(examples, i)));
    }
done:
    inq_free(graphs);
    return status;
}

static inq_status begin(inq_learner *l)
{
    const inq_grammar_options *options = &l->options;
    if (options->alphabet)
        INQ_TRY(know_alphabet(l, options->alphabet));
    bool can_begin = options->teacher || (options->examples && inq_corpus_size(options->examples));
    for (uint32_t i = 0; i < inq_table_size(&l->hypothesis.operators); i++)
        can_begin |=
            !inq_operator_at(&l->algebra, inq_hypothesis_operator(&l->hypothesis, i)).arity;
    if (!can_begin)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no graph to begin with: without a teacher, give "
                                       "examples, or an alphabet with a symbol of arity 0");
    INQ_TRY(l->classifier->start(l));
    return options->examples ? ask_examples(l, options->examples) : INQ_OK;
}

static inq_status find_counterexample(inq_learner *l, const inq_rules *live,
                                      const inq_grammar *grammar, uint32_t *graph)
{
    if (!l->options.teacher)
        return inq_learner_test(l, live, graph);
    INQ_TRY(inq_answers_challenge(&l->answers, grammar, graph));
    if (*graph == INQ_NONE)
        return INQ_OK;
    bool accepted;
    INQ_TRY(inq_hypothesis_accepts(&l->hypothesis, *graph, &accepted));
    return inq_answers_note(&l->answers, *graph, !accepted);
}

static inq_status publish(const inq_rules *live, inq_grammar **grammar)
{
    inq_grammar *newer;
    INQ_TRY(inq_grammar_canonical(live, &newer));
    inq_grammar_free(*grammar);
    *grammar = newer;
    return INQ_OK;
}

/* Keeps the latest settled hypothesis in `grammar`. */
static inq_status converse(inq_learner *l, inq_rules *live, inq_grammar **grammar)
{
    INQ_TRY(publish(live, grammar));
    INQ_TRY(begin(l));
    for (;;) {
        uint32_t graph;
        INQ_TRY(settle(l, live));
        INQ_TRY(publish(live, grammar));
        INQ_TRY(find_counterexample(l, live, *grammar, &graph));
        if (graph == INQ_NONE)
            return INQ_OK;
        INQ_TRY(agree(l, *inq_answers_find(&l->answers, graph)));
    }
}

/* A run that was cut short may have learned much since it last settled: all that it knows, if that
 * was while it took in the examples. */
static inq_status salvage(inq_learner *l, inq_rules *live, inq_grammar **grammar)
{
    inq_misbracketing fault;
    INQ_TRY(inq_hypothesis_export(&l->hypothesis, live));
    INQ_TRY(inq_rules_misbracketing(live, &fault));
    const bool is_better = fault.rule == INQ_NONE && !(*grammar)->rules.states.size;
    return is_better ? publish(live, grammar) : INQ_OK;
}

static inq_grammar_evidence weigh(const inq_answers *answers, const inq_grammar *grammar)
{
    inq_grammar_evidence evidence = {(uint32_t)grammar->rules.states.size,
                                     (uint32_t)grammar->rules.list.size};
    for (size_t i = 0; i < answers->verdicts.size; i++) {
        const inq_verdict verdict = answers->verdicts.at[i];
        if (verdict.undecided && !verdict.attempts)
            continue; /* the run stopped before its answer came */
        evidence.accepted += verdict.accepted;
        evidence.rejected += !verdict.accepted;
        evidence.undecided += verdict.undecided;
    }
    return evidence;
}

inq_status inq_grammar_learn(inq_oracle *oracle, const inq_grammar_options *options,
                             const inq_plan *plan, inq_grammar **grammar,
                             inq_grammar_evidence *evidence)
{
    inq_learner l = {
        .options = *options,
        .answers = {oracle, plan, &l.algebra},
        .hypothesis = {&l.algebra, options->most_states ? options->most_states : USUAL_MOST_STATES},
        .classifier =
            options->method == INQ_LEARN_TABLE ? &inq_observation_table : &inq_discrimination_tree,
        .eager = options->method == INQ_LEARN_AUTO || options->method == INQ_LEARN_EAGER,
        .random = inq_random_from(plan->seed),
    };
    inq_rules live = {&l.algebra};
    *grammar = NULL;
    inq_status status = converse(&l, &live, grammar);
    const bool unfinished = *grammar && (status == INQ_BUDGET_SPENT || status == INQ_TOO_LARGE);
    if (unfinished && salvage(&l, &live, grammar) != INQ_OK)
        status = INQ_NO_MEMORY;
    if (status != INQ_OK && (!unfinished || status == INQ_NO_MEMORY)) {
        inq_grammar_free(*grammar);
        *grammar = NULL;
    }
    if (evidence)
        *evidence =
            *grammar ? weigh(&l.answers, *grammar) : (inq_grammar_evidence){.refused = l.refused};

    inq_rules_clear(&live);
    if (l.classes)
        l.classifier->free(l.classes);
    inq_free(l.closed.at);
    inq_hypothesis_clear(&l.hypothesis);
    inq_answers_clear(&l.answers);
    inq_algebra_clear(&l.algebra);
    return status;
}
