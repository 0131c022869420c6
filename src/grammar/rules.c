#include "grammar/rules.h"

#include <assert.h>

void inq_rules_clear(inq_rules *rules)
{
    inq_free(rules->states.at);
    inq_free(rules->list.at);
    inq_table_clear(&rules->sides);
    inq_free(rules->latest.at);
    inq_table_clear(&rules->known);
    *rules = (inq_rules){.algebra = rules->algebra};
}

inq_status inq_rules_add_state(inq_rules *rules, uint32_t rank, bool accepting, uint32_t *state)
{
    if (state)
        *state = (uint32_t)rules->states.size;
    return INQ_PUSH(rules->states, (inq_state){rank, accepting});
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
    inq_indices subterms = {0};
    uint32_t *states = NULL, arguments[INQ_MOST_TARGETS];
    inq_status status;
    INQ_CHECK(inq_term_subterms(algebra, term, &subterms));
    INQ_CHECK(INQ_NEW(states, subterms.size));
    for (size_t i = 0; i < subterms.size; i++) {
        const inq_application node = inq_term_at(algebra, subterms.at[i]);
        const uint32_t op = inq_operator_find(rules->algebra, algebra, node.op);
        for (uint32_t k = 0; k < node.size; k++)
            arguments[k] = states[inq_subterms_place(&subterms, node.arguments[k])];
        *state = states[i] = op == INQ_NONE ? INQ_NONE : inq_rules_step(rules, op, arguments);
        if (*state == INQ_NONE)
            break;
    }
done:
    inq_free(subterms.at);
    inq_free(states);
    return status;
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
    *uses = (inq_uses){0};
    const size_t size = rules->states.size + 2;
    INQ_TRY(INQ_NEW(uses->first, size));
    file_uses(rules, by_head, uses);
    for (size_t i = 1; i < size; i++)
        uses->first[i] += uses->first[i - 1];
    const inq_status status = INQ_NEW(uses->at, uses->first[size - 1]);
    if (status == INQ_OK)
        file_uses(rules, by_head, uses);
    else
        inq_uses_clear(uses);
    return status;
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
    inq_free(uses->first);
    inq_free(uses->at);
    *uses = (inq_uses){0};
}

/* ---- Useful states ---- */

typedef struct {
    const inq_rules *rules;
    inq_uses uses, heads;
    uint32_t *derived; /* for each rule, how many of its arguments derive some graph */
    uint32_t *queue;
    size_t queued;
} reachability;

static void reach(reachability *self, bool *reached, uint32_t state)
{
    if (!reached[state])
        self->queue[self->queued++] = state;
    reached[state] = true;
}

static void find_productive(reachability *self, bool *productive)
{
    const inq_rules *rules = self->rules;
    self->queue[self->queued++] = (uint32_t)rules->states.size;
    for (size_t next = 0; next < self->queued; next++)
        for (INQ_USES_OF(use, &self->uses, self->queue[next])) {
            const uint32_t size = inq_rules_side(rules, use->rule).size;
            if (!size || ++self->derived[use->rule] == size)
                reach(self, productive, rules->list.at[use->rule].head);
        }
}

static void find_useful(reachability *self, const bool *productive, bool *useful)
{
    self->queued = 0;
    for (uint32_t state = 0; state < self->rules->states.size; state++)
        if (productive[state] && self->rules->states.at[state].accepting)
            reach(self, useful, state);
    for (size_t next = 0; next < self->queued; next++)
        for (INQ_USES_OF(use, &self->heads, self->queue[next])) {
            const inq_application side = inq_rules_side(self->rules, use->rule);
            for (uint32_t i = 0; i < side.size && self->derived[use->rule] == side.size; i++)
                reach(self, useful, side.arguments[i]);
        }
}

inq_status inq_rules_useful(const inq_rules *rules, bool **useful)
{
    reachability self = {.rules = rules};
    bool *productive = NULL;
    inq_status status;
    *useful = NULL;
    INQ_CHECK(inq_uses_index(rules, &self.uses));
    INQ_CHECK(inq_uses_index_heads(rules, &self.heads));
    INQ_CHECK(INQ_NEW(self.derived, rules->list.size));
    INQ_CHECK(INQ_NEW(self.queue, rules->states.size + 1));
    INQ_CHECK(INQ_NEW(productive, rules->states.size));
    INQ_CHECK(INQ_NEW(*useful, rules->states.size));
    find_productive(&self, productive);
    find_useful(&self, productive, *useful);
done:
    inq_uses_clear(&self.uses);
    inq_uses_clear(&self.heads);
    inq_free(self.derived);
    inq_free(self.queue);
    inq_free(productive);
    return status;
}

bool inq_rules_is_useful(const inq_rules *rules, const bool *useful, uint32_t rule)
{
    const inq_application side = inq_rules_side(rules, rule);
    for (uint32_t i = 0; i < side.size; i++)
        if (!useful[side.arguments[i]])
            return false;
    return useful[rules->list.at[rule].head];
}
