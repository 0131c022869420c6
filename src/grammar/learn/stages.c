/* The systematic tests. Each stage tries all pairs of two kinds of things, and the examples in the
 * comments are of what it finds in an XML schema. */
#include "grammar/learn/testing.h"

enum {
    REPETITIONS = 12 /* of a loop: past the bounds that people write, such as 3, 5 or 10 */
};

/* Whether a pair of terms is among those kept. This depends on the terms alone, so that the same
 * tests come up again after a repair, and are free. */
static bool is_kept(uint32_t one, uint32_t other, size_t pairs)
{
    return pairs <= INQ_STAGE_TESTS ||
           inq_mix((uint64_t)one << 32 | other) % pairs < INQ_STAGE_TESTS;
}

/* Each rule wherever its head is an argument: <double> passed for <int>, but <range> refuses it. */
inq_status inq_stage_uses(inq_tester *t)
{
    const size_t *first = t->uses.first;
    size_t pairs = 0;
    for (uint32_t rule = 0; rule < t->live->list.size; rule++)
        pairs += first[inq_tester_head(t, rule) + 1] - first[inq_tester_head(t, rule)];
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        for (size_t i = first[inq_tester_head(t, rule)]; i < first[inq_tester_head(t, rule) + 1];
             i++) {
            const inq_use use = t->uses.at[i];
            uint32_t part;
            if (!is_kept(t->graphs[rule], t->graphs[use.rule], pairs))
                continue;
            INQ_TRY(inq_tester_step(t, use, t->graphs[rule], &part));
            INQ_TRY(inq_tester_try(t, t->contexts[inq_tester_head(t, use.rule)], part));
        }
    }
    return INQ_OK;
}

/* Each rule and symbol in each state's context: <int> passed for <double>, but may stand in more
 * places. */
inq_status inq_stage_strangers(inq_tester *t)
{
    const inq_hypothesis *h = &t->learner->hypothesis;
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

/* Each rule that leads from a state back to it, again and again: a list with maxOccurs="5". */
inq_status inq_stage_loops(inq_tester *t)
{
    for (uint32_t state = 0; state < t->live->states.size && inq_tester_passing(t); state++) {
        for (size_t i = t->uses.first[state]; i < t->uses.first[state + 1]; i++) {
            if (inq_tester_head(t, t->uses.at[i].rule) != state)
                continue;
            uint32_t part = inq_tester_representative(t, state);
            for (int turn = 0; turn < REPETITIONS; turn++)
                INQ_TRY(inq_tester_step(t, t->uses.at[i], part, &part));
            INQ_TRY(inq_tester_try(t, t->contexts[state], part));
        }
    }
    return INQ_OK;
}

/* Tries a term that the hypothesis may hold dead, and so has no context for. It may have grown out
 * of its first argument, as an element does by one more child, and then fits where that did. */
static inq_status try_grown(inq_tester *t, uint32_t term)
{
    inq_hypothesis *h = &t->learner->hypothesis;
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
} stock;

static inq_status take_stock(inq_tester *t, stock *s)
{
    const inq_hypothesis *h = &t->learner->hypothesis;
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
    return try_grown(t, term);
}

/* Each of the graphs with each symbol, both ways round, under each binary operator. */
static inq_status try_with_symbols(inq_tester *t, const stock *s, const uint32_t *graphs,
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

/* For faults that take two changes at once: <charset> and <int> both passed for <double>, but the
 * one holds the other. */
inq_status inq_stage_pairs(inq_tester *t)
{
    inq_status status;
    stock s = {0};
    INQ_CHECK(take_stock(t, &s));
    INQ_CHECK(try_with_symbols(t, &s, s.symbols.at, s.symbols.size));
    INQ_CHECK(try_with_symbols(t, &s, t->graphs, t->live->list.size));
done:
    inq_free(s.symbols.at);
    inq_free(s.binary.at);
    return status;
}

/* Puts a graph in one use of its state, and then takes each step that the use's first argument
 * allows. */
static inq_status swap_and_grow(inq_tester *t, uint32_t graph, inq_use use, size_t pairs)
{
    const uint32_t stem = inq_rules_side(t->live, use.rule).arguments[0];
    uint32_t swapped, grown;
    INQ_TRY(inq_tester_step(t, use, graph, &swapped));
    if (inq_term_rank(t->algebra, swapped) != t->live->states.at[stem].rank)
        return INQ_OK;
    for (size_t i = t->uses.first[stem]; i < t->uses.first[stem + 1]; i++) {
        if (!is_kept(swapped, t->graphs[t->uses.at[i].rule], pairs))
            continue;
        INQ_TRY(inq_tester_step(t, t->uses.at[i], swapped, &grown));
        INQ_TRY(try_grown(t, grown));
    }
    return INQ_OK;
}

/* Each rule in place of its head, with one more child: <prefer> passed for <default>, which ends
 * an <alias>, but more may follow it. */
inq_status inq_stage_swaps(inq_tester *t)
{
    const size_t *first = t->uses.first;
    size_t pairs = 0;
    for (uint32_t rule = 0; rule < t->live->list.size; rule++) {
        const uint32_t head = inq_tester_head(t, rule);
        for (size_t i = first[head]; i < first[head + 1]; i++) {
            const uint32_t stem = inq_rules_side(t->live, t->uses.at[i].rule).arguments[0];
            pairs += first[stem + 1] - first[stem];
        }
    }
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        const uint32_t head = inq_tester_head(t, rule);
        for (size_t i = first[head]; i < first[head + 1]; i++)
            INQ_TRY(swap_and_grow(t, t->graphs[rule], t->uses.at[i], pairs));
    }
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
        for (size_t i = t->uses.first[state]; i < t->uses.first[state + 1]; i++) {
            step next = {t->uses.at[i], .rank = t->live->states.at[state].rank};
            uint32_t number;
            INQ_CHECK(inq_learner_hole(t->learner, next.rank, &next.context));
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
        INQ_TRY(try_grown(t, term));
        INQ_TRY(inq_hypothesis_run(&t->learner->hypothesis, term, &state));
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
    for (inq_use up = t->exits[inq_tester_head(t, rule)]; up.position == 0;
         up = t->exits[inq_tester_head(t, up.rule)])
        INQ_TRY(inq_tester_step(t, up, *part, part));
    return INQ_OK;
}

/* Each rule wherever any state is an argument: <or> passed for <double>, but takes children. And
 * the same once it is complete: a <matrix> with one child passed for an <if>, but with all four it
 * may stand in a <patelt>. */
inq_status inq_stage_steps(inq_tester *t)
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
