/* Conformance testing, which answers the equivalence question where there is no teacher. After each
 * counterexample the stages begin again, which repeats no question.
 *
 * The hypothesis agrees with every answer so far, so its likely fault is to have merged two classes
 * into one state: some rule behaves unlike its head in a context that was never tried. Random
 * graphs seldom meet such a pair of rule and context, so most stages enumerate the pairs, the most
 * productive first. The examples in their comments are faults in learning an XML schema. */
#include "grammar/learn/conformance.h"

#include "grammar/learn/tuning.h"

/* Thins a stage of so many `pairs`. The choice depends on the terms alone, so that the same
 * tests come up again after a repair, and are free. */
static bool is_kept(uint32_t one, uint32_t other, size_t pairs)
{
    const size_t most = inq_grammar_tuning.most_tests;
    return pairs <= most || inq_mix((uint64_t)one << 32 | other) % pairs < most;
}

/* Reads a table that is a set of terms or states. */
static uint32_t number_at(const inq_table *set, uint32_t index)
{
    return *(const uint32_t *)inq_table_key(set, index, NULL);
}

/* ---- Pairs of rules and contexts ---- */

/* Each rule wherever its head is an argument. Finds that <double> was merged with <int>, although
 * <range> takes only the latter. */
static inq_status test_uses(inq_tester *t)
{
    size_t pairs = 0;
    for (uint32_t rule = 0; rule < t->live->list.size; rule++)
        pairs += inq_uses_count(&t->uses, inq_tester_head(t, rule));
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        for (INQ_USES_OF(use, &t->uses, inq_tester_head(t, rule))) {
            uint32_t part;
            if (!is_kept(t->graphs[rule], t->graphs[use->rule], pairs))
                continue;
            INQ_TRY(inq_tester_step(t, *use, t->graphs[rule], &part));
            INQ_TRY(inq_tester_try(t, t->contexts[inq_tester_head(t, use->rule)], part));
        }
    }
    return INQ_OK;
}

/* Each rule and symbol in each state's context. Finds that <int> was merged with <double>,
 * although it may stand in more places. */
static inq_status test_contexts(inq_tester *t)
{
    const inq_hypothesis *h = t->hypothesis;
    const size_t rules = t->live->list.size, parts = rules + inq_table_size(&h->operators);
    for (size_t i = 0; i < parts && inq_tester_passing(t); i++) {
        uint32_t part = i < rules ? t->graphs[i] : INQ_NONE;
        if (i >= rules) {
            const uint32_t op = inq_hypothesis_operator(h, (uint32_t)(i - rules));
            if (inq_operator_at(t->algebra, op).arguments)
                continue;
            INQ_TRY(inq_term_make(t->algebra, op, NULL, &part));
        }
        const uint32_t rank = inq_term_rank(t->algebra, part);
        for (uint32_t state = 0; state < h->states.size; state++)
            if (h->states.at[state].rank == rank &&
                is_kept(part, t->contexts[state], parts * h->states.size))
                INQ_TRY(inq_tester_try(t, t->contexts[state], part));
    }
    return INQ_OK;
}

/* Each rule that leads from a state back to it, many times over. Finds maxOccurs="5". */
static inq_status test_loops(inq_tester *t)
{
    for (uint32_t state = 0; state < t->live->states.size && inq_tester_passing(t); state++) {
        for (INQ_USES_OF(use, &t->uses, state)) {
            if (inq_tester_head(t, use->rule) != state)
                continue;
            uint32_t part = inq_tester_representative(t, state);
            for (uint32_t turn = 0; turn < inq_grammar_tuning.loop_turns; turn++)
                INQ_TRY(inq_tester_step(t, *use, part, &part));
            INQ_TRY(inq_tester_try(t, t->contexts[state], part));
        }
    }
    return INQ_OK;
}

/* Tries a term in its state's context. A dead term has none, and takes that of its first argument,
 * since an element with one more child may stand where the element did. */
static inq_status try_in_context(inq_tester *t, uint32_t term)
{
    inq_hypothesis *h = t->hypothesis;
    uint32_t state;
    INQ_TRY(inq_hypothesis_run(h, term, &state));
    if (state == INQ_NONE)
        INQ_TRY(inq_hypothesis_run(h, inq_term_at(t->algebra, term).arguments[0], &state));
    const bool fits = h->states.at[state].rank == inq_term_rank(t->algebra, term);
    return fits ? inq_tester_try(t, t->contexts[state], term) : INQ_OK;
}

typedef struct {
    inq_indices symbols; /* the graphs of the live rules without arguments */
    inq_indices binary;  /* the known operators with two */
} signature;

static inq_status list_signature(inq_tester *t, signature *s)
{
    const inq_hypothesis *h = t->hypothesis;
    for (uint32_t rule = 0; rule < t->live->list.size; rule++)
        if (inq_rules_side(t->live, rule).size == 0)
            INQ_TRY(INQ_PUSH(s->symbols, t->graphs[rule]));
    for (uint32_t i = 0; i < inq_table_size(&h->operators); i++)
        if (inq_operator_at(t->algebra, inq_hypothesis_operator(h, i)).arguments == 2)
            INQ_TRY(INQ_PUSH(s->binary, inq_hypothesis_operator(h, i)));
    return INQ_OK;
}

static inq_status try_pair(inq_tester *t, uint32_t op, uint32_t first, uint32_t second)
{
    const uint32_t *ranks = inq_operator_at(t->algebra, op).ranks;
    uint32_t term;
    if (inq_term_rank(t->algebra, first) != ranks[0] ||
        inq_term_rank(t->algebra, second) != ranks[1])
        return INQ_OK;
    INQ_TRY(inq_term_make(t->algebra, op, (uint32_t[]){first, second}, &term));
    return try_in_context(t, term);
}

/* Each of the graphs with each symbol, both ways round, under each binary operator. */
static inq_status try_with_symbols(inq_tester *t, const signature *s, const uint32_t *graphs,
                                   size_t size)
{
    const size_t pairs = 2 * s->binary.size * size * s->symbols.size;
    for (size_t i = 0; i < s->binary.size * size && inq_tester_passing(t); i++) {
        const uint32_t op = s->binary.at[i / size], graph = graphs[i % size];
        for (size_t k = 0; k < s->symbols.size; k++) {
            if (!is_kept(graph + op, s->symbols.at[k], pairs))
                continue;
            INQ_TRY(try_pair(t, op, graph, s->symbols.at[k]));
            INQ_TRY(try_pair(t, op, s->symbols.at[k], graph));
        }
    }
    return INQ_OK;
}

/* Each symbol and rule with each symbol, for faults that take two changes at once. Finds that
 * <charset> and <int> were both merged with <double>, although the first may contain the second. */
static inq_status test_pairs(inq_tester *t)
{
    inq_status status;
    signature s = {0};
    INQ_CHECK(list_signature(t, &s));
    INQ_CHECK(try_with_symbols(t, &s, s.symbols.at, s.symbols.size));
    INQ_CHECK(try_with_symbols(t, &s, t->graphs, t->live->list.size));
done:
    inq_free(s.symbols.at);
    inq_free(s.binary.at);
    return status;
}

/* Puts a graph in one use of its state, and then takes each step that the use's first argument
 * allows. */
static inq_status swap_and_extend(inq_tester *t, uint32_t graph, inq_use use, size_t pairs)
{
    const uint32_t base = inq_rules_side(t->live, use.rule).arguments[0];
    uint32_t swapped, extended;
    INQ_TRY(inq_tester_step(t, use, graph, &swapped));
    if (inq_term_rank(t->algebra, swapped) != t->live->states.at[base].rank)
        return INQ_OK;
    for (INQ_USES_OF(next, &t->uses, base)) {
        if (!is_kept(swapped, t->graphs[next->rule], pairs))
            continue;
        INQ_TRY(inq_tester_step(t, *next, swapped, &extended));
        INQ_TRY(try_in_context(t, extended));
    }
    return INQ_OK;
}

/* Each rule in place of its head, with one more child. Finds that <prefer> was merged with
 * <default>, although only the latter must be the last child of an <alias>. */
static inq_status test_swaps(inq_tester *t)
{
    size_t pairs = 0;
    for (uint32_t rule = 0; rule < t->live->list.size; rule++)
        for (INQ_USES_OF(use, &t->uses, inq_tester_head(t, rule)))
            pairs += inq_uses_count(&t->uses, inq_rules_side(t->live, use->rule).arguments[0]);
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++)
        for (INQ_USES_OF(use, &t->uses, inq_tester_head(t, rule)))
            INQ_TRY(swap_and_extend(t, t->graphs[rule], *use, pairs));
    return INQ_OK;
}

/* Uses, each with a hole in place of its state. Those that give the same context count once. */
typedef struct {
    inq_table contexts;
    INQ_ARRAY(inq_use) uses;
} step_list;

static inq_status add_step(inq_tester *t, step_list *steps, uint32_t state, inq_use use)
{
    uint32_t context, number;
    INQ_TRY(inq_term_hole(t->algebra, t->live->states.at[state].rank, &context));
    INQ_TRY(inq_tester_step(t, use, context, &context));
    INQ_TRY(inq_table_add(&steps->contexts, &context, sizeof context, &number));
    return number == steps->uses.size ? INQ_PUSH(steps->uses, use) : INQ_OK;
}

static void clear_steps(step_list *steps)
{
    inq_table_clear(&steps->contexts);
    inq_free(steps->uses.at);
}

static inq_status try_steps(inq_tester *t, const step_list *steps, uint32_t part)
{
    const uint32_t rank = inq_term_rank(t->algebra, part);
    const size_t pairs = t->live->list.size * steps->uses.size;
    for (uint32_t i = 0; i < steps->uses.size; i++) {
        const inq_use use = steps->uses.at[i];
        uint32_t term, state = inq_rules_side(t->live, use.rule).arguments[use.position];
        if (t->live->states.at[state].rank != rank ||
            !is_kept(part, number_at(&steps->contexts, i), pairs))
            continue;
        INQ_TRY(inq_tester_step(t, use, part, &term));
        INQ_TRY(try_in_context(t, term));
        INQ_TRY(inq_hypothesis_run(t->hypothesis, term, &state));
        if (state == INQ_NONE)
            INQ_TRY(inq_tester_try(t, t->contexts[inq_tester_head(t, use.rule)], term));
    }
    return INQ_OK;
}

/* Takes a rule's graph through its head's context for as long as it is the first argument there,
 * which gives an element the children that it still needs. */
static inq_status complete(inq_tester *t, uint32_t rule, uint32_t *part)
{
    *part = t->graphs[rule];
    for (inq_use up = t->parents[inq_tester_head(t, rule)]; up.position == 0;
         up = t->parents[inq_tester_head(t, up.rule)])
        INQ_TRY(inq_tester_step(t, up, *part, part));
    return INQ_OK;
}

/* Each rule wherever any state is an argument. Finds that <or> was merged with <double>, although
 * it takes children. Then the same with the rule completed. Finds that a <matrix> with one child
 * was merged with an <if>, although with all four children it may stand in a <patelt>. */
static inq_status test_steps(inq_tester *t)
{
    inq_status status = INQ_OK;
    step_list steps = {0};
    for (uint32_t state = 0; state < t->live->states.size; state++)
        for (INQ_USES_OF(use, &t->uses, state))
            INQ_CHECK(add_step(t, &steps, state, *use));
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        uint32_t whole;
        INQ_CHECK(try_steps(t, &steps, t->graphs[rule]));
        INQ_CHECK(complete(t, rule, &whole));
        if (whole != t->graphs[rule])
            INQ_CHECK(try_steps(t, &steps, whole));
    }
done:
    clear_steps(&steps);
    return status;
}

/* ---- The W-method ----
 * An element grows by one child at a time, in its rules' first argument, as a word does by one
 * letter. If its schema has a branch (b, a, c) that no example takes, the hypothesis holds it dead
 * from b on, and no single change shows otherwise. So each state is continued with all short
 * sequences of steps, as in Chow's W-method for automata. Only the steps that the element is known
 * to take somewhere are used: they are few, which lets the sequences be long. */

/* The horizontal automaton of a symbol: the states that it reaches as a first argument of the same
 * rank, and the steps between them, which are its letters. */
typedef struct {
    inq_table states;
    step_list steps;
    inq_indices words; /* the tests from one state, by length */
} horizontal;

static bool is_horizontal(const inq_tester *t, uint32_t state, inq_use use)
{
    const inq_state *states = t->live->states.at;
    return use.position == 0 && states[inq_tester_head(t, use.rule)].rank == states[state].rank;
}

static inq_status explore(inq_tester *t, uint32_t first, horizontal *h)
{
    uint32_t number;
    INQ_TRY(inq_table_add(&h->states, &first, sizeof first, &number));
    for (uint32_t i = 0; i < inq_table_size(&h->states); i++) {
        const uint32_t state = number_at(&h->states, i);
        for (INQ_USES_OF(use, &t->uses, state)) {
            if (!is_horizontal(t, state, *use))
                continue;
            const uint32_t head = inq_tester_head(t, use->rule);
            INQ_TRY(inq_table_add(&h->states, &head, sizeof head, &number));
            INQ_TRY(add_step(t, &h->steps, state, *use));
        }
    }
    return INQ_OK;
}

/* The state's context, without the innermost steps that only add children to it. */
static uint32_t final_context(const inq_tester *t, uint32_t state)
{
    while (is_horizontal(t, state, t->parents[state]))
        state = inq_tester_head(t, t->parents[state].rule);
    return t->contexts[state];
}

/* Tries the shortest sequences after a state: all of a length, or none. */
static inq_status extend(inq_tester *t, horizontal *h, uint32_t state, size_t most)
{
    const uint32_t context = final_context(t, state);
    INQ_TRY(INQ_RESIZE(h->words, 1 + most));
    uint32_t *words = h->words.at;
    words[0] = inq_tester_representative(t, state);
    for (size_t length = 1, next = 0, size = 1; length <= inq_grammar_tuning.longest_sequence;
         length++) {
        const size_t end = size;
        if (end - 1 + (end - next) * h->steps.uses.size > most)
            break;
        for (; next < end && inq_tester_passing(t); next++) {
            for (size_t i = 0; i < h->steps.uses.size; i++, size++) {
                INQ_TRY(inq_tester_step(t, h->steps.uses.at[i], words[next], &words[size]));
                INQ_TRY(inq_tester_try(t, context, words[size]));
            }
        }
    }
    return INQ_OK;
}

static inq_status test_symbol(inq_tester *t, uint32_t first, size_t tests)
{
    inq_status status;
    horizontal h = {0};
    INQ_CHECK(explore(t, first, &h));
    const uint32_t size = inq_table_size(&h.states);
    for (uint32_t i = 0; i < size && inq_tester_passing(t); i++)
        INQ_CHECK(extend(t, &h, number_at(&h.states, i),
                         INQ_MIN(inq_grammar_tuning.tests_per_state, tests / size)));
done:
    inq_table_clear(&h.states);
    clear_steps(&h.steps);
    inq_free(h.words.at);
    return status;
}

static inq_status test_sequences(inq_tester *t)
{
    const uint32_t constants = (uint32_t)t->live->states.size; /* where `uses` files them */
    for (INQ_USES_OF(symbol, &t->uses, constants))
        if (inq_tester_passing(t))
            INQ_TRY(
                test_symbol(t, inq_tester_head(t, symbol->rule),
                            inq_grammar_tuning.most_tests / inq_uses_count(&t->uses, constants)));
    return INQ_OK;
}

/* ---- Random tests, for faults that take several changes at once to show ---- */

/* A known operator above earlier graphs, the earliest most often; INQ_NONE if their ranks do not
 * suit it. */
static inq_status draw_graph(inq_tester *t, inq_random *random, const inq_table *graphs,
                             uint32_t *term)
{
    const uint32_t known = inq_table_size(&t->hypothesis->operators);
    const uint32_t op = inq_hypothesis_operator(t->hypothesis, inq_random_below(random, known));
    const inq_operator_shape shape = inq_operator_at(t->algebra, op);
    uint32_t parts[INQ_MOST_TARGETS];
    *term = INQ_NONE;
    for (uint32_t i = 0; i < shape.arguments; i++) {
        if (!inq_table_size(graphs))
            return INQ_OK;
        const uint32_t limit = 1 + inq_random_below(random, inq_table_size(graphs));
        parts[i] = number_at(graphs, inq_random_below(random, limit));
        if (inq_term_rank(t->algebra, parts[i]) != shape.ranks[i])
            return INQ_OK;
    }
    return inq_term_make(t->algebra, op, parts, term);
}

/* Small graphs, whatever the hypothesis says. They find the first member if there are no examples.
 * Each time the same ones are drawn, so that only the first time costs. */
static inq_status test_small_graphs(inq_tester *t)
{
    inq_status status = INQ_OK;
    inq_random random = inq_random_from(~t->membership->queries->plan->seed);
    inq_table graphs = {0};
    const uint32_t wanted = t->live->states.size ? inq_grammar_tuning.small_graphs
                                                 : inq_grammar_tuning.small_graphs_at_first;
    for (uint32_t tries = wanted * inq_grammar_tuning.draws_per_graph;
         tries && inq_table_size(&graphs) < wanted && inq_tester_passing(t); tries--) {
        uint32_t term, number;
        INQ_CHECK(draw_graph(t, &random, &graphs, &term));
        if (term == INQ_NONE || inq_term_edges(t->algebra, term) > inq_grammar_tuning.most_growth)
            continue;
        INQ_CHECK(inq_table_add(&graphs, &term, sizeof term, &number));
        INQ_CHECK(inq_tester_try(t, INQ_NONE, term));
    }
done:
    inq_table_clear(&graphs);
    return status;
}

/* The state itself, or now and then another of its rank. */
static uint32_t mutate(inq_tester *t, uint32_t state)
{
    inq_random *random = t->random;
    if (inq_random_below(random, inq_grammar_tuning.mutate_one_in))
        return state;
    const uint32_t other = inq_random_below(random, t->live->states.size);
    return t->live->states.at[other].rank == t->live->states.at[state].rank ? other : state;
}

/* Applies a rule to the states' latest members, and to `part` at the place of the use if it has
 * one. A result of modest size becomes the latest member of its own state. */
static inq_status apply(inq_tester *t, uint32_t *members, inq_use use, uint32_t *part)
{
    const inq_application side = inq_rules_side(t->live, use.rule);
    uint32_t parts[INQ_MOST_TARGETS], state;
    for (uint32_t i = 0; i < side.size; i++)
        parts[i] = i == use.position ? *part : members[mutate(t, side.arguments[i])];
    INQ_TRY(inq_term_make(t->algebra, side.op, parts, part));
    INQ_TRY(inq_hypothesis_run(t->hypothesis, *part, &state));
    if (state == INQ_NONE)
        return INQ_OK;
    const uint32_t plain = inq_tester_representative(t, state);
    const uint64_t most = inq_term_edges(t->algebra, plain) + inq_grammar_tuning.most_growth;
    members[state] = inq_term_edges(t->algebra, *part) <= most ? *part : plain;
    return INQ_OK;
}

static inq_status try_at_random(inq_tester *t, uint32_t *members)
{
    inq_random *random = t->random;
    inq_use use = {inq_random_below(random, t->live->list.size), INQ_NONE};
    uint32_t part = INQ_NONE;
    for (uint32_t steps = inq_random_below(random, inq_grammar_tuning.most_steps + 1);; steps--) {
        INQ_TRY(apply(t, members, use, &part));
        const uint32_t state = mutate(t, t->live->list.at[use.rule].head);
        const size_t first = t->uses.first[state], uses = inq_uses_count(&t->uses, state);
        if (!steps || !uses)
            return inq_tester_try(t, t->contexts[state], part);
        use = t->uses.at[first + inq_random_below(random, uses)];
    }
}

/* Random members of each rule's arguments, in random contexts. */
static inq_status test_members(inq_tester *t)
{
    if (!t->live->states.size)
        return INQ_OK;
    inq_status status;
    const size_t usual = INQ_MAX(inq_grammar_tuning.least_tests,
                                 inq_grammar_tuning.tests_per_rule * t->live->list.size);
    const size_t tests = t->random_tests ? t->random_tests : usual;
    uint32_t *members = NULL;
    INQ_CHECK(INQ_NEW(members, t->live->states.size));
    for (uint32_t state = 0; state < t->live->states.size; state++)
        members[state] = inq_tester_representative(t, state);
    for (size_t i = 0; i < tests && inq_tester_passing(t); i++)
        INQ_CHECK(try_at_random(t, members));
done:
    inq_free(members);
    return status;
}

inq_status inq_conformance_test(inq_tester *tester)
{
    static inq_status (*const stages[])(inq_tester *) = {
        test_uses,  test_contexts,  test_loops,        test_swaps,   test_pairs,
        test_steps, test_sequences, test_small_graphs, test_members,
    };
    inq_status status;
    INQ_CHECK(inq_tester_start(tester));
    for (size_t i = 0; i < INQ_COUNT_OF(stages) && inq_tester_passing(tester); i++) {
        INQ_CHECK(stages[i](tester));
        INQ_CHECK(inq_tester_flush(tester));
    }
done:
    inq_tester_clear(tester);
    return status;
}
