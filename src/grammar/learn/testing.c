/* Testing a hypothesis where there is no teacher.
 *
 * The hypothesis agrees with every answer so far, so its likely fault is to take two classes for
 * one state: some rule behaves unlike its head in a context that was never tried. Random graphs
 * seldom meet such a pair. The stages go through the pairs systematically, the cheapest and most
 * telling first. After each repair they begin again, which costs no question that was asked before.
 */
#include "grammar/learn/testing.h"

static inq_status flush(inq_tester *t)
{
    inq_answers *answers = &t->learner->answers;
    INQ_TRY(inq_answers_ask(answers, t->round.at, t->round.size));
    for (size_t i = 0; i < t->round.size && inq_tester_passing(t); i++) {
        bool expected;
        INQ_TRY(inq_hypothesis_accepts(&t->learner->hypothesis, t->round.at[i], &expected));
        if (inq_answers_find(answers, t->round.at[i])->accepted != expected)
            t->counterexample = t->round.at[i];
    }
    t->round.size = 0;
    return INQ_OK;
}

inq_status inq_tester_try(inq_tester *tester, uint32_t context, uint32_t part)
{
    const inq_answers *answers = &tester->learner->answers;
    if (context != INQ_NONE)
        INQ_TRY(inq_term_substitute(tester->algebra, context, part, &part));
    if (!inq_tester_passing(tester) || inq_answers_find(answers, part))
        return INQ_OK;
    INQ_TRY(INQ_PUSH(tester->round, part));
    return tester->round.size == inq_answers_round(answers) ? flush(tester) : INQ_OK;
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
        INQ_TRY(inq_learner_hole(t->learner, t->live->states.at[state].rank, &inner));
        INQ_TRY(inq_tester_step(t, (inq_use){rule, i}, inner, &inner));
        INQ_TRY(inq_term_substitute(t->algebra, outer, inner, context));
        t->exits[state] = (inq_use){rule, i};
        *improved = true;
    }
    return INQ_OK;
}

/* Every state gets one: the black box accepted it somewhere, and the hypothesis agrees. */
static inq_status find_contexts(inq_tester *t)
{
    INQ_TRY(INQ_NEW(t->contexts, t->live->states.size));
    INQ_TRY(INQ_NEW(t->exits, t->live->states.size));
    for (size_t i = 0; i < t->live->states.size; i++) {
        t->exits[i] = (inq_use){INQ_NONE, INQ_NONE};
        t->contexts[i] = INQ_NONE;
        if (t->live->states.at[i].accepting)
            INQ_TRY(inq_learner_hole(t->learner, t->live->states.at[i].rank, &t->contexts[i]));
    }
    for (bool improved = true; improved;) {
        improved = false;
        for (uint32_t rule = (uint32_t)t->live->list.size; rule--;)
            INQ_TRY(relax(t, rule, &improved));
    }
    return INQ_OK;
}

static inq_status prepare(inq_tester *t)
{
    const inq_hypothesis *h = &t->learner->hypothesis;
    INQ_TRY(inq_uses_index(t->live, &t->uses));
    INQ_TRY(INQ_NEW(t->graphs, t->live->list.size));
    for (size_t rule = 0, size = 0; rule < h->rules.size; rule++)
        if (h->rules.at[rule].head != INQ_NONE)
            t->graphs[size++] = h->rules.at[rule].graph;
    return find_contexts(t);
}

inq_status inq_learner_test(inq_learner *learner, const inq_rules *live, uint32_t *graph)
{
    static inq_status (*const stages[])(inq_tester *) = {
        inq_stage_uses,  inq_stage_strangers, inq_stage_loops, inq_stage_swaps,  inq_stage_pairs,
        inq_stage_steps, inq_stage_sequences, inq_stage_blind, inq_stage_random,
    };
    inq_status status;
    inq_tester t = {learner, &learner->algebra, live, .counterexample = INQ_NONE};
    INQ_CHECK(prepare(&t));
    for (size_t i = 0; i < INQ_COUNT_OF(stages) && inq_tester_passing(&t); i++) {
        INQ_CHECK(inq_plan_report(learner->answers.plan, -1));
        INQ_CHECK(stages[i](&t));
        INQ_CHECK(flush(&t));
    }
done:
    *graph = t.counterexample;
    inq_uses_clear(&t.uses);
    inq_free(t.graphs);
    inq_free(t.contexts);
    inq_free(t.exits);
    inq_free(t.round.at);
    return status;
}
