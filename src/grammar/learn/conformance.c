/* Conformance testing, which answers the equivalence question where there is no teacher. After each
 * counterexample the stages begin again, which repeats no question.
 *
 * The hypothesis agrees with every answer so far, so its likely fault is to have merged two classes
 * into one state: some rule behaves unlike its head in a context that was never tried. Random
 * graphs seldom meet such a pair of rule and context, so most stages enumerate the pairs, the most
 * productive first. The examples in their comments are faults in learning an XML schema. */
#include "grammar/learn/tester.h"
#include "grammar/learn/tuning.h"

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
            if (!inq_test_is_kept(t->graphs[rule], t->graphs[use->rule], pairs))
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
            const uint32_t op = inq_number_at(&h->operators, (uint32_t)(i - rules));
            if (inq_operator_at(t->algebra, op).arguments)
                continue;
            INQ_TRY(inq_term_make(t->algebra, op, NULL, &part));
        }
        const uint32_t rank = inq_term_rank(t->algebra, part);
        for (uint32_t state = 0; state < h->states.size; state++)
            if (h->states.at[state].rank == rank &&
                inq_test_is_kept(part, t->contexts[state], parts * h->states.size))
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
static inq_status try_with_symbols(inq_tester *t, const inq_indices *symbols,
                                   const uint32_t *graphs, size_t size)
{
    const inq_table *known = &t->hypothesis->operators;
    INQ_AUTO inq_indices binary = {0};
    for (uint32_t i = 0; i < inq_table_size(known); i++)
        if (inq_operator_at(t->algebra, inq_number_at(known, i)).arguments == 2)
            INQ_TRY(INQ_PUSH(binary, inq_number_at(known, i)));
    const size_t pairs = 2 * binary.size * size * symbols->size;
    for (size_t i = 0; i < binary.size * size && inq_tester_passing(t); i++) {
        const uint32_t op = binary.at[i / size], graph = graphs[i % size];
        for (size_t k = 0; k < symbols->size; k++) {
            if (!inq_test_is_kept(graph + op, symbols->at[k], pairs))
                continue;
            INQ_TRY(try_pair(t, op, graph, symbols->at[k]));
            INQ_TRY(try_pair(t, op, symbols->at[k], graph));
        }
    }
    return INQ_OK;
}

/* Each symbol and rule with each symbol, for faults that take two changes at once. Finds that
 * <charset> and <int> were both merged with <double>, although the first may contain the second. */
static inq_status test_pairs(inq_tester *t)
{
    INQ_AUTO inq_indices symbols = {0};
    for (uint32_t rule = 0; rule < t->live->list.size; rule++)
        if (inq_rules_side(t->live, rule).size == 0)
            INQ_TRY(INQ_PUSH(symbols, t->graphs[rule]));
    INQ_TRY(try_with_symbols(t, &symbols, symbols.at, symbols.size));
    return try_with_symbols(t, &symbols, t->graphs, t->live->list.size);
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
        if (!inq_test_is_kept(swapped, t->graphs[next->rule], pairs))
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
            !inq_test_is_kept(part, inq_number_at(&steps->contexts, i), pairs))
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
    INQ_AUTO_CLEAR(clear_steps) step_list steps = {0};
    for (uint32_t state = 0; state < t->live->states.size; state++)
        for (INQ_USES_OF(use, &t->uses, state))
            INQ_TRY(add_step(t, &steps, state, *use));
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        uint32_t whole;
        INQ_TRY(try_steps(t, &steps, t->graphs[rule]));
        INQ_TRY(complete(t, rule, &whole));
        if (whole != t->graphs[rule])
            INQ_TRY(try_steps(t, &steps, whole));
    }
    return INQ_OK;
}

/* ---- The W-method ----
 * An element grows by one child at a time, in its rules' first argument, as a word does by one
 * letter. If its schema has a branch (b, a, c) that no example takes, the hypothesis holds it dead
 * from b on, and no single change shows otherwise. So each state is continued with all short
 * sequences of steps, as in Chow's W-method for automata. Only the steps that the element is known
 * to take somewhere are used: they are few, which lets the sequences be long. */

/* The horizontal automaton of a symbol: the states that it reaches as a first argument of the same
 * rank, and the steps between them, which are its letters. */
static inq_status explore(inq_tester *t, uint32_t first, inq_table *states, step_list *steps)
{
    uint32_t number;
    INQ_TRY(inq_table_add(states, &first, sizeof first, &number));
    for (uint32_t i = 0; i < inq_table_size(states); i++) {
        const uint32_t state = inq_number_at(states, i);
        for (INQ_USES_OF(use, &t->uses, state)) {
            if (!inq_tester_is_horizontal(t, state, *use))
                continue;
            const uint32_t head = inq_tester_head(t, use->rule);
            INQ_TRY(inq_table_add(states, &head, sizeof head, &number));
            INQ_TRY(add_step(t, steps, state, *use));
        }
    }
    return INQ_OK;
}

/* Tries the shortest sequences after a state: all of a length, or none. */
static inq_status extend(inq_tester *t, const step_list *steps, uint32_t state, size_t most)
{
    const uint32_t context = inq_tester_final_context(t, state);
    INQ_AUTO uint32_t *words = NULL; /* the tests so far, by length */
    INQ_TRY(INQ_NEW(words, 1 + most));
    words[0] = inq_tester_representative(t, state);
    for (size_t length = 1, next = 0, size = 1; length <= inq_grammar_tuning.longest_sequence;
         length++) {
        const size_t end = size;
        if (end - 1 + (end - next) * steps->uses.size > most)
            break;
        for (; next < end && inq_tester_passing(t); next++) {
            for (size_t i = 0; i < steps->uses.size; i++, size++) {
                INQ_TRY(inq_tester_step(t, steps->uses.at[i], words[next], &words[size]));
                INQ_TRY(inq_tester_try(t, context, words[size]));
            }
        }
    }
    return INQ_OK;
}

static inq_status test_symbol(inq_tester *t, uint32_t first, size_t tests)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table states = {0};
    INQ_AUTO_CLEAR(clear_steps) step_list steps = {0};
    INQ_TRY(explore(t, first, &states, &steps));
    const uint32_t size = inq_table_size(&states);
    for (uint32_t i = 0; i < size && inq_tester_passing(t); i++)
        INQ_TRY(extend(t, &steps, inq_number_at(&states, i),
                       INQ_MIN(inq_grammar_tuning.tests_per_state, tests / size)));
    return INQ_OK;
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

inq_status inq_conformance_test(inq_tester *tester)
{
    typedef inq_status (*stage)(inq_tester *);
    static const stage of_graphs[] = {
        test_uses,  test_contexts,  test_loops,           inq_try_sharing, test_swaps, test_pairs,
        test_steps, test_sequences, inq_try_small_graphs, inq_try_members, NULL,
    };
    static const stage of_elements[] = {
        test_uses, inq_try_elements, test_loops, inq_try_small_graphs, inq_try_members, NULL,
    };
    INQ_TRY(inq_tester_start(tester));
    for (const stage *next = inq_hypothesis_is_unranked(tester->hypothesis) ? of_elements
                                                                            : of_graphs;
         *next && inq_tester_passing(tester); next++) {
        INQ_TRY((*next)(tester));
        INQ_TRY(inq_tester_flush(tester));
    }
    return INQ_OK;
}
