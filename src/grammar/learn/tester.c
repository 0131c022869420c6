#include "grammar/learn/tester.h"

#include "grammar/learn/tuning.h"

bool inq_test_is_kept(uint32_t one, uint32_t other, size_t pairs)
{
    const size_t most = inq_grammar_tuning.most_tests;
    return pairs <= most || inq_mix((uint64_t)one << 32 | other) % pairs < most;
}

uint32_t inq_tester_final_context(const inq_tester *tester, uint32_t state)
{
    while (inq_tester_is_horizontal(tester, state, tester->parents[state]))
        state = inq_tester_head(tester, tester->parents[state].rule);
    return tester->contexts[state];
}

inq_status inq_tester_flush(inq_tester *t)
{
    INQ_TRY(inq_membership_ask_all(t->membership, t->round.at, t->round.size, INQ_WORKING));
    for (size_t i = 0; i < t->round.size && inq_tester_passing(t); i++) {
        bool expected;
        INQ_TRY(inq_hypothesis_accepts(t->hypothesis, t->round.at[i], &expected));
        if (inq_membership_accepts(t->membership, t->round.at[i]) != expected)
            t->counterexample = t->round.at[i];
    }
    t->round.size = 0;
    return INQ_OK;
}

inq_status inq_tester_try(inq_tester *tester, uint32_t context, uint32_t part)
{
    if (context != INQ_NONE)
        INQ_TRY(inq_term_substitute(tester->algebra, context, part, &part));
    if (!inq_tester_passing(tester) || inq_membership_find(tester->membership, part) != INQ_NONE)
        return INQ_OK;
    INQ_TRY(INQ_PUSH(tester->round, part));
    const bool is_full = tester->round.size == inq_queries_round(tester->membership->queries);
    return is_full ? inq_tester_flush(tester) : INQ_OK;
}

inq_status inq_tester_step(inq_tester *tester, inq_use use, uint32_t part, uint32_t *term)
{
    const inq_application side = inq_rules_side(tester->live, use.rule);
    uint32_t parts[INQ_MOST_TARGETS];
    for (uint32_t i = 0; i < side.size; i++)
        parts[i] = i == use.position ? part : inq_tester_representative(tester, side.arguments[i]);
    return inq_term_make(tester->algebra, side.op, parts, term);
}

/* Improves the contexts of a rule's arguments by way of its head's. */
static inq_status relax(inq_tester *t, uint32_t rule, bool *improved)
{
    const inq_application side = inq_rules_side(t->live, rule);
    const uint32_t outer = t->contexts[t->live->list.at[rule].head];
    for (uint32_t i = 0; outer != INQ_NONE && i < side.size; i++) {
        const uint32_t state = side.arguments[i];
        const uint64_t edges = inq_term_edges(t->algebra, outer) +
                               inq_term_edges(t->algebra, t->graphs[rule]) -
                               inq_term_edges(t->algebra, inq_tester_representative(t, state));
        uint32_t *context = &t->contexts[state], inner;
        if (*context != INQ_NONE && inq_term_edges(t->algebra, *context) <= edges)
            continue;
        INQ_TRY(inq_term_hole(t->algebra, t->live->states.at[state].rank, &inner));
        INQ_TRY(inq_tester_step(t, (inq_use){rule, i}, inner, &inner));
        INQ_TRY(inq_term_substitute(t->algebra, outer, inner, context));
        t->parents[state] = (inq_use){rule, i};
        *improved = true;
    }
    return INQ_OK;
}

static inq_status find_contexts(inq_tester *t)
{
    INQ_TRY(INQ_NEW(t->contexts, t->live->states.size));
    INQ_TRY(INQ_NEW(t->parents, t->live->states.size));
    for (size_t i = 0; i < t->live->states.size; i++) {
        t->parents[i] = (inq_use){INQ_NONE, INQ_NONE};
        t->contexts[i] = INQ_NONE;
        if (t->live->states.at[i].accepting)
            INQ_TRY(inq_term_hole(t->algebra, t->live->states.at[i].rank, &t->contexts[i]));
    }
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t rule = (uint32_t)t->live->list.size; rule--;)
            INQ_TRY(relax(t, rule, &improved));
    }

    /* The black box accepted each state in some context, and the hypothesis agrees with it. */
    for (size_t i = 0; i < t->live->states.size; i++)
        assert(t->contexts[i] != INQ_NONE);
    return INQ_OK;
}

inq_status inq_tester_start(inq_tester *t)
{
    const inq_hypothesis *h = t->hypothesis;
    t->algebra = h->algebra;
    t->counterexample = INQ_NONE;
    INQ_TRY(inq_uses_index(t->live, &t->uses));
    INQ_TRY(INQ_NEW(t->graphs, t->live->list.size));
    for (size_t rule = 0, size = 0; rule < h->rules.size; rule++)
        if (h->rules.at[rule].head != INQ_NONE)
            t->graphs[size++] = h->rules.at[rule].graph;
    return find_contexts(t);
}

void inq_tester_clear(inq_tester *tester)
{
    inq_uses_clear(&tester->uses);
    INQ_FREE(tester->graphs, tester->contexts, tester->parents, tester->round.at);
}
