/* The hypothesis agrees with every answer so far, so its likely fault is to have merged two classes
 * into one state: some rule behaves unlike its head in a context that was never tried. Random
 * graphs seldom meet such a pair of rule and context, so these stages enumerate the pairs, the most
 * productive first. The examples in their comments are faults in learning an XML schema. */
#include "grammar/learn/systematic_tests.h"

#include "base/random.h"
#include "grammar/learn/tuning.h"
#include "grammar/learn/w_method.h"

/* Thins a stage of so many `pairs`. The choice depends on the terms alone, so that the same
 * tests come up again after a repair, and are free. */
static bool is_kept(uint32_t one, uint32_t other, size_t pairs)
{
    const size_t most = inq_grammar_tuning.most_tests;
    return pairs <= most || inq_mix((uint64_t)one << 32 | other) % pairs < most;
}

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

/* A use with a hole in place of its state. */
typedef struct {
    inq_use use;
    uint32_t context, rank;
} step;

typedef INQ_ARRAY(step) steps;

static inq_status list_steps(inq_tester *t, steps *list)
{
    inq_status status = INQ_OK;
    inq_table seen = {0};
    for (uint32_t state = 0; state < t->live->states.size; state++) {
        for (INQ_USES_OF(use, &t->uses, state)) {
            step next = {*use, .rank = t->live->states.at[state].rank};
            uint32_t number;
            INQ_CHECK(inq_term_hole(t->algebra, next.rank, &next.context));
            INQ_CHECK(inq_tester_step(t, next.use, next.context, &next.context));
            INQ_CHECK(inq_table_add(&seen, &next.context, sizeof next.context, &number));
            if (number == list->size)
                INQ_CHECK(INQ_PUSH(*list, next));
        }
    }
done:
    inq_table_clear(&seen);
    return status;
}

static inq_status try_steps(inq_tester *t, const steps *list, uint32_t part)
{
    const uint32_t rank = inq_term_rank(t->algebra, part);
    for (size_t i = 0; i < list->size; i++) {
        const step s = list->at[i];
        uint32_t term, state;
        if (s.rank != rank || !is_kept(part, s.context, t->live->list.size * list->size))
            continue;
        INQ_TRY(inq_tester_step(t, s.use, part, &term));
        INQ_TRY(try_in_context(t, term));
        INQ_TRY(inq_hypothesis_run(t->hypothesis, term, &state));
        if (state == INQ_NONE)
            INQ_TRY(inq_tester_try(t, t->contexts[inq_tester_head(t, s.use.rule)], term));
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
    inq_status status;
    steps list = {0};
    INQ_CHECK(list_steps(t, &list));
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        uint32_t whole;
        INQ_CHECK(try_steps(t, &list, t->graphs[rule]));
        INQ_CHECK(complete(t, rule, &whole));
        if (whole != t->graphs[rule])
            INQ_CHECK(try_steps(t, &list, whole));
    }
done:
    inq_free(list.at);
    return status;
}

inq_status inq_tester_run_systematic(inq_tester *tester)
{
    static inq_status (*const stages[])(inq_tester *) = {
        test_uses, test_contexts, test_loops, test_swaps, test_pairs, test_steps, inq_w_method,
    };
    for (size_t i = 0; i < INQ_COUNT_OF(stages); i++)
        INQ_TRY(inq_tester_run(tester, stages[i]));
    return INQ_OK;
}
