#include "grammar/rules.h"

#include <assert.h>

void inq_rules_clear(inq_rules *rules)
{
    inq_table_clear(&rules->sides);
    inq_table_clear(&rules->known);
    INQ_FREE(rules->states.at, rules->list.at, rules->latest.at);
    *rules = (inq_rules){.algebra = rules->algebra};
}

inq_status inq_rules_add(inq_rules *rules, uint32_t head, uint32_t op, const uint32_t *arguments)
{
    assert(rules->states.at[head].rank == inq_operator_at(rules->algebra, op).rank);
    uint32_t key[1 + INQ_MOST_TARGETS], side, rule;
    const size_t size = inq_application_key(rules->algebra, op, arguments, key);
    INQ_TRY(INQ_RESERVE(rules->latest, rules->latest.size + 1));
    INQ_TRY(INQ_RESERVE(rules->list, rules->list.size + 1));
    INQ_TRY(inq_table_add(&rules->sides, key, size, &side));
    if (side == rules->latest.size)
        INQ_TRY(INQ_PUSH(rules->latest, INQ_NONE));
    const uint32_t pair[] = {head, side};
    INQ_TRY(inq_table_add(&rules->known, pair, sizeof pair, &rule));
    if (rule == rules->list.size) {
        INQ_TRY(INQ_PUSH(rules->list, (inq_rule){head, side, rules->latest.at[side]}));
        rules->latest.at[side] = rule;
    }
    return INQ_OK;
}

inq_status inq_rules_add_mapped(inq_rules *rules, uint32_t head, inq_application side,
                                const uint32_t *states)
{
    uint32_t arguments[INQ_MOST_TARGETS];
    for (uint32_t i = 0; i < side.size; i++)
        arguments[i] = states[side.arguments[i]];
    return inq_rules_add(rules, head, side.op, arguments);
}

uint32_t inq_rules_find(const inq_rules *rules, uint32_t op, const uint32_t *arguments)
{
    uint32_t key[1 + INQ_MOST_TARGETS];
    const size_t size = inq_application_key(rules->algebra, op, arguments, key);
    const uint32_t side = inq_table_find(&rules->sides, key, size);
    return side == INQ_NONE ? INQ_NONE : rules->latest.at[side];
}

uint32_t inq_rules_step(const inq_rules *rules, uint32_t op, const uint32_t *arguments)
{
    const uint32_t rule = inq_rules_find(rules, op, arguments);
    return rule == INQ_NONE ? INQ_NONE : rules->list.at[rule].head;
}

inq_status inq_rules_run(const inq_rules *rules, const inq_algebra *algebra, uint32_t term,
                         uint32_t *state)
{
    INQ_AUTO uint32_t *states = NULL;
    INQ_TRY(INQ_NEW(states, term + 1));
    for (uint32_t part = 0; part <= term; part++) {
        const inq_application node = inq_term_at(algebra, part);
        const uint32_t op = inq_operator_find(rules->algebra, algebra, node.op);
        uint32_t arguments[INQ_MOST_TARGETS];
        for (uint32_t i = 0; i < node.size; i++)
            arguments[i] = states[node.arguments[i]];
        states[part] = op == INQ_NONE ? INQ_NONE : inq_rules_step(rules, op, arguments);
    }
    *state = states[term];
    return INQ_OK;
}

/* ---- Uses ---- */

/* A rule without arguments is filed as a use of one state past the last, and with `by_head` every
 * rule is filed under its head instead. */
static void file_uses(const inq_rules *rules, bool by_head, inq_uses *uses)
{
    const uint32_t past_last = (uint32_t)rules->states.size;
    for (uint32_t rule = (uint32_t)rules->list.size; rule-- > 0;) {
        inq_application side = inq_rules_side(rules, rule);
        if (by_head || !side.size)
            side = (inq_application){side.op, 1, by_head ? &rules->list.at[rule].head : &past_last};
        for (uint32_t i = side.size; i-- > 0;)
            if (uses->at)
                uses->at[--uses->first[side.arguments[i]]] = (inq_use){rule, i};
            else
                uses->first[side.arguments[i]]++;
    }
}

/* A counting sort: the first pass counts, and the second fills from the back. */
static inq_status index_rules(const inq_rules *rules, bool by_head, inq_uses *uses)
{
    const size_t size = rules->states.size + 2;
    INQ_TRY(INQ_NEW(uses->first, size));
    file_uses(rules, by_head, uses);
    for (size_t i = 1; i < size; i++)
        uses->first[i] += uses->first[i - 1];
    INQ_TRY(INQ_NEW(uses->at, uses->first[size - 1]));
    file_uses(rules, by_head, uses);
    return INQ_OK;
}

inq_status inq_uses_index(const inq_rules *rules, inq_uses *uses)
{
    return index_rules(rules, false, uses);
}

inq_status inq_uses_index_heads(const inq_rules *rules, inq_uses *uses)
{
    return index_rules(rules, true, uses);
}

void inq_uses_clear(inq_uses *uses)
{
    INQ_FREE(uses->first, uses->at);
}

/* ---- Useful states ---- */

static inq_status reach(inq_indices *queue, bool *reached, uint32_t state)
{
    if (reached[state])
        return INQ_OK;
    reached[state] = true;
    return INQ_PUSH(*queue, state);
}

/* Marks the states that derive some graph, and counts them among each rule's arguments. */
static inq_status find_productive(const inq_rules *rules, bool *productive, uint32_t *derived)
{
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses uses = {0};
    INQ_AUTO inq_indices queue = {0};
    INQ_TRY(inq_uses_index(rules, &uses));
    INQ_TRY(INQ_PUSH(queue, (uint32_t)rules->states.size));
    for (size_t next = 0; next < queue.size; next++)
        for (INQ_USES_OF(use, &uses, queue.at[next])) {
            const uint32_t size = inq_rules_side(rules, use->rule).size;
            if (!size || ++derived[use->rule] == size)
                INQ_TRY(reach(&queue, productive, rules->list.at[use->rule].head));
        }
    return INQ_OK;
}

inq_status inq_rules_useful(const inq_rules *rules, bool **useful)
{
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses heads = {0};
    INQ_AUTO inq_indices queue = {0};
    INQ_AUTO uint32_t *derived = NULL;
    INQ_AUTO bool *productive = NULL;
    INQ_TRY(INQ_NEW(*useful, rules->states.size));
    INQ_TRY(INQ_NEW(productive, rules->states.size));
    INQ_TRY(INQ_NEW(derived, rules->list.size));
    INQ_TRY(find_productive(rules, productive, derived));

    INQ_TRY(inq_uses_index_heads(rules, &heads));
    for (uint32_t state = 0; state < rules->states.size; state++)
        if (productive[state] && rules->states.at[state].accepting)
            INQ_TRY(reach(&queue, *useful, state));
    for (size_t next = 0; next < queue.size; next++)
        for (INQ_USES_OF(use, &heads, queue.at[next])) {
            const inq_application side = inq_rules_side(rules, use->rule);
            for (uint32_t i = 0; i < side.size && derived[use->rule] == side.size; i++)
                INQ_TRY(reach(&queue, *useful, side.arguments[i]));
        }
    return INQ_OK;
}

bool inq_rules_is_useful(const inq_rules *rules, const bool *useful, uint32_t rule)
{
    const inq_application side = inq_rules_side(rules, rule);
    for (uint32_t i = 0; i < side.size; i++)
        if (!useful[side.arguments[i]])
            return false;
    return useful[rules->list.at[rule].head];
}
