#include "grammar/learn/hypothesis.h"

#include <inttypes.h>

void inq_hypothesis_clear(inq_hypothesis *hypothesis)
{
    inq_free(hypothesis->states.at);
    inq_free(hypothesis->rules.at);
    inq_table_clear(&hypothesis->sides);
    inq_table_clear(&hypothesis->operators);
    inq_free(hypothesis->visits.at);
    inq_free(hypothesis->stack.at);
}

void inq_hypothesis_forget(inq_hypothesis *hypothesis)
{
    hypothesis->states.size = hypothesis->rules.size = 0;
    inq_table_clear(&hypothesis->sides);
    hypothesis->changes++;
}

inq_status inq_hypothesis_know(inq_hypothesis *hypothesis, uint32_t op)
{
    uint32_t index;
    return inq_table_add(&hypothesis->operators, &op, sizeof op, &index);
}

uint32_t inq_hypothesis_find(const inq_hypothesis *hypothesis, uint32_t op, const uint32_t *states)
{
    uint32_t key[1 + INQ_MOST_TARGETS];
    const size_t bytes = inq_application_key(hypothesis->algebra, op, states, key);
    return inq_table_find(&hypothesis->sides, key, bytes);
}

uint32_t inq_hypothesis_step(const inq_hypothesis *hypothesis, uint32_t op, const uint32_t *states)
{
    const uint32_t rule = inq_hypothesis_find(hypothesis, op, states);
    return rule == INQ_NONE ? INQ_NONE : hypothesis->rules.at[rule].head;
}

inq_status inq_hypothesis_add_rule(inq_hypothesis *hypothesis, uint32_t op, const uint32_t *states,
                                   uint32_t *rule)
{
    uint32_t key[1 + INQ_MOST_TARGETS], parts[INQ_MOST_TARGETS], graph;
    const size_t bytes = inq_application_key(hypothesis->algebra, op, states, key);
    INQ_TRY(inq_table_add(&hypothesis->sides, key, bytes, rule));
    if (*rule < hypothesis->rules.size)
        return INQ_OK;
    for (size_t i = 0; i + 1 < bytes / sizeof *key; i++)
        parts[i] = hypothesis->states.at[states[i]].graph;
    INQ_TRY(inq_term_make(hypothesis->algebra, op, parts, &graph));
    INQ_TRY(inq_hypothesis_know(hypothesis, op));
    return INQ_PUSH(hypothesis->rules, (inq_learned_rule){graph, INQ_NONE});
}

void inq_hypothesis_set_head(inq_hypothesis *hypothesis, uint32_t rule, uint32_t head)
{
    hypothesis->changes += hypothesis->rules.at[rule].head != head;
    hypothesis->rules.at[rule].head = head;
}

inq_status inq_hypothesis_add_state(inq_hypothesis *hypothesis, uint32_t rule, bool accepting)
{
    const uint32_t state = (uint32_t)hypothesis->states.size;
    if (state == hypothesis->most_states)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "a black box that counts or compares parts may have no grammar: this one "
                        "needs more than %" PRIu32 " state%s, the limit",
                        state, inq_plural(state));
    const uint32_t graph = hypothesis->rules.at[rule].graph;
    const uint32_t rank = inq_term_rank(hypothesis->algebra, graph);
    INQ_TRY(INQ_PUSH(hypothesis->states, (inq_learned_state){graph, rule, rank, accepting}));
    inq_hypothesis_set_head(hypothesis, rule, state);
    return INQ_OK;
}

inq_status inq_hypothesis_run(inq_hypothesis *hypothesis, uint32_t term, uint32_t *state)
{
    if (term >= hypothesis->visits.size)
        INQ_TRY(INQ_RESIZE(hypothesis->visits, (size_t)term + 1));
    inq_visit *visits = hypothesis->visits.at;
    inq_indices *stack = &hypothesis->stack;
    const uint32_t edition = hypothesis->changes + 1;
    stack->size = 0;
    if (visits[term].edition != edition)
        INQ_TRY(INQ_PUSH(*stack, term));
    while (stack->size) {
        const inq_application top = inq_term_at(hypothesis->algebra, INQ_LAST(*stack));
        uint32_t states[INQ_MOST_TARGETS];
        const size_t height = stack->size;
        bool dead = false;
        for (uint32_t i = 0; i < top.size; i++) {
            const inq_visit visit = visits[top.arguments[i]];
            if (visit.edition != edition)
                INQ_TRY(INQ_PUSH(*stack, top.arguments[i]));
            states[i] = visit.state;
            dead |= visit.state == INQ_NONE;
        }
        if (stack->size == height)
            visits[stack->at[--stack->size]] = (inq_visit){
                dead ? INQ_NONE : inq_hypothesis_step(hypothesis, top.op, states), edition};
    }
    *state = visits[term].state;
    return INQ_OK;
}

inq_status inq_hypothesis_accepts(inq_hypothesis *hypothesis, uint32_t term, bool *accepted)
{
    uint32_t state;
    INQ_TRY(inq_hypothesis_run(hypothesis, term, &state));
    *accepted = state != INQ_NONE && hypothesis->states.at[state].accepting;
    return INQ_OK;
}

inq_status inq_hypothesis_export(const inq_hypothesis *hypothesis, inq_rules *live)
{
    inq_rules_clear(live);
    for (size_t i = 0; i < hypothesis->states.size; i++) {
        const inq_learned_state *state = &hypothesis->states.at[i];
        INQ_TRY(inq_rules_add_state(live, state->rank, state->accepting, NULL));
    }
    for (uint32_t rule = 0; rule < hypothesis->rules.size; rule++) {
        const uint32_t head = hypothesis->rules.at[rule].head;
        const inq_application side = inq_application_at(&hypothesis->sides, rule);
        if (head != INQ_NONE)
            INQ_TRY(inq_rules_add(live, head, side.op, side.arguments));
    }
    return INQ_OK;
}
