#include "grammar/learn/hypothesis.h"

#include "grammar/format/formats.h"

#include <inttypes.h>

void inq_hypothesis_clear(inq_hypothesis *hypothesis)
{
    inq_table_clear(&hypothesis->sides);
    inq_table_clear(&hypothesis->operators);
    INQ_FREE(hypothesis->states.at, hypothesis->rules.at, hypothesis->cache.at,
             hypothesis->stack.at);
}

void inq_hypothesis_reset(inq_hypothesis *hypothesis)
{
    hypothesis->states.size = hypothesis->rules.size = 0;
    inq_table_clear(&hypothesis->sides);
    hypothesis->changes++;
}

inq_status inq_hypothesis_add_operator(inq_hypothesis *hypothesis, uint32_t op)
{
    uint32_t index;
    return inq_table_add(&hypothesis->operators, &op, sizeof op, &index);
}

bool inq_hypothesis_is_unranked(const inq_hypothesis *hypothesis)
{
    bool appends = false;
    for (uint32_t i = 0; i < inq_table_size(&hypothesis->operators); i++) {
        const inq_operator_shape shape =
            inq_operator_at(hypothesis->algebra, inq_number_at(&hypothesis->operators, i));
        if (shape.kind != INQ_EDGE || (shape.arity && !inq_xml_appends(&shape)))
            return false;
        appends |= shape.arity;
    }
    return appends;
}

uint32_t inq_hypothesis_find(const inq_hypothesis *hypothesis, uint32_t op, const uint32_t *states)
{
    uint32_t key[1 + INQ_MOST_TARGETS];
    const size_t bytes = inq_application_key(hypothesis->algebra, op, states, key);
    return inq_table_find(&hypothesis->sides, key, bytes);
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
    INQ_TRY(inq_hypothesis_add_operator(hypothesis, op));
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
        return INQ_FAIL_OPTION(
            INQ_TOO_LARGE, "most_states",
            "a black box that counts or compares parts may have no grammar: this one "
            "needs more than %" PRIu32 " state%s, the limit",
            state, inq_plural(state));
    const inq_learned_state added = {
        .graph = hypothesis->rules.at[rule].graph,
        .rule = rule,
        .rank = inq_hypothesis_rank(hypothesis, rule),
        .accepting = accepting,
    };
    INQ_TRY(INQ_PUSH(hypothesis->states, added));
    inq_hypothesis_set_head(hypothesis, rule, state);
    return INQ_OK;
}

inq_status inq_hypothesis_run(inq_hypothesis *hypothesis, uint32_t term, uint32_t *state)
{
    if (term >= hypothesis->cache.size)
        INQ_TRY(INQ_RESIZE(hypothesis->cache, (size_t)term + 1));
    inq_cached_state *cache = hypothesis->cache.at;
    inq_indices *stack = &hypothesis->stack;
    const uint32_t version = hypothesis->changes + 1;
    stack->size = 0;
    if (cache[term].version != version)
        INQ_TRY(INQ_PUSH(*stack, term));
    while (stack->size) {
        const inq_application top = inq_term_at(hypothesis->algebra, INQ_LAST(*stack));
        uint32_t states[INQ_MOST_TARGETS];
        const size_t height = stack->size;
        bool dead = false;
        for (uint32_t i = 0; i < top.size; i++) {
            const inq_cached_state cached = cache[top.arguments[i]];
            if (cached.version != version)
                INQ_TRY(INQ_PUSH(*stack, top.arguments[i]));
            states[i] = cached.state;
            dead |= cached.state == INQ_NONE;
        }
        if (stack->size > height)
            continue;
        const uint32_t rule = dead ? INQ_NONE : inq_hypothesis_find(hypothesis, top.op, states);
        const uint32_t head = rule == INQ_NONE ? INQ_NONE : hypothesis->rules.at[rule].head;
        cache[stack->at[--stack->size]] = (inq_cached_state){head, version};
    }
    *state = cache[term].state;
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
        INQ_TRY(INQ_PUSH(live->states, (inq_state){state->rank, state->accepting}));
    }
    for (uint32_t rule = 0; rule < hypothesis->rules.size; rule++) {
        const uint32_t head = hypothesis->rules.at[rule].head;
        const inq_application side = inq_application_at(&hypothesis->sides, rule);
        if (head != INQ_NONE)
            INQ_TRY(inq_rules_add(live, head, side.op, side.arguments));
    }
    return INQ_OK;
}
