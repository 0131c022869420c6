/* The systematic tests. Each stage tries all pairs of two kinds of things, and the examples in the
 * comments are of what it finds in an XML schema. */
#include "grammar/learn/testing.h"

enum {
    MOST_TESTS = 100000, /* of a stage; a larger one is thinned out to this */
    REPETITIONS = 12,    /* of a loop: past the bounds that people write, such as 3, 5 or 10 */
};

/* Whether a pair of terms is among those kept. This depends on the terms alone, so that the same
 * tests come up again after a repair, and are free. */
static bool is_kept(uint32_t one, uint32_t other, size_t pairs)
{
    return pairs <= MOST_TESTS || inq_mix((uint64_t)one << 32 | other) % pairs < MOST_TESTS;
}

static uint32_t head_of(const inq_tester *t, uint32_t rule)
{
    return t->live->list.at[rule].head;
}

/* Each rule wherever its head is an argument: <double> passed for <int>, but <range> refuses it. */
inq_status inq_stage_uses(inq_tester *t)
{
    const size_t *first = t->uses.first;
    size_t pairs = 0;
    for (uint32_t rule = 0; rule < t->live->list.size; rule++)
        pairs += first[head_of(t, rule) + 1] - first[head_of(t, rule)];
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        for (size_t i = first[head_of(t, rule)]; i < first[head_of(t, rule) + 1]; i++) {
            const inq_use use = t->uses.at[i];
            uint32_t part;
            if (!is_kept(t->graphs[rule], t->graphs[use.rule], pairs))
                continue;
            INQ_TRY(inq_tester_step(t, use, t->graphs[rule], &part));
            INQ_TRY(inq_tester_try(t, t->contexts[head_of(t, use.rule)], part));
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
            if (head_of(t, t->uses.at[i].rule) != state)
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

static inq_status try_pairs(inq_tester *t, uint32_t op, const inq_indices *symbols, size_t pairs)
{
    for (size_t i = 0; i < symbols->size * symbols->size && inq_tester_passing(t); i++) {
        const uint32_t parts[] = {symbols->at[i / symbols->size], symbols->at[i % symbols->size]};
        const uint32_t *ranks = inq_operator_at(t->algebra, op).ranks;
        uint32_t term;
        if (!is_kept(parts[0], parts[1], pairs) ||
            inq_term_rank(t->algebra, parts[0]) != ranks[0] ||
            inq_term_rank(t->algebra, parts[1]) != ranks[1])
            continue;
        INQ_TRY(inq_term_make(t->algebra, op, parts, &term));
        INQ_TRY(try_grown(t, term));
    }
    return INQ_OK;
}

/* Each two symbols under each binary operator, which finds faults that take two changes at once:
 * <charset> and <int> both passed for <double>, but the one holds the other. */
inq_status inq_stage_pairs(inq_tester *t)
{
    const inq_hypothesis *h = &t->learner->hypothesis;
    inq_status status = INQ_OK;
    inq_indices symbols = {0}, binary = {0};
    for (uint32_t rule = 0; rule < t->live->list.size; rule++)
        if (inq_rules_side(t->live, rule).size == 0)
            INQ_CHECK(INQ_PUSH(symbols, t->graphs[rule]));
    for (uint32_t i = 0; i < inq_table_size(&h->operators); i++)
        if (inq_operator_at(t->algebra, inq_hypothesis_operator(h, i)).arguments == 2)
            INQ_CHECK(INQ_PUSH(binary, inq_hypothesis_operator(h, i)));
    for (size_t i = 0; i < binary.size; i++)
        INQ_CHECK(try_pairs(t, binary.at[i], &symbols, binary.size * symbols.size * symbols.size));
done:
    inq_free(symbols.at);
    inq_free(binary.at);
    return status;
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

/* Each rule wherever any state is an argument: <or> passed for <double>, but takes children. */
inq_status inq_stage_steps(inq_tester *t)
{
    inq_status status;
    steps list = {0};
    INQ_CHECK(list_steps(t, &list));
    for (uint32_t rule = 0; rule < t->live->list.size && inq_tester_passing(t); rule++) {
        for (const step *s = list.at; s < list.at + list.size; s++) {
            uint32_t term, state;
            if (s->rank != t->live->states.at[head_of(t, rule)].rank ||
                !is_kept(t->graphs[rule], s->context, t->live->list.size * list.size))
                continue;
            INQ_CHECK(inq_tester_step(t, s->use, t->graphs[rule], &term));
            INQ_CHECK(try_grown(t, term));
            INQ_CHECK(inq_hypothesis_run(&t->learner->hypothesis, term, &state));
            if (state == INQ_NONE)
                INQ_CHECK(inq_tester_try(t, t->contexts[head_of(t, s->use.rule)], term));
        }
    }
done:
    inq_free(list.at);
    return status;
}
