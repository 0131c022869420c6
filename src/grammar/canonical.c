/* A canonical numbering of a deterministic table, so that isomorphic tables give one text.
 *
 * States are numbered as a breadth-first search from the leaves meets them. When a state is
 * visited, the rules whose arguments have now all been visited are sorted by operator and by their
 * arguments' new numbers. No two of them compare equal, so nothing is left to the old numbering. */
#include "grammar/grammar.h"

#include <stdlib.h>

typedef struct {
    const inq_rules *rules;
    bool *useful;
    inq_uses uses;
    uint32_t *numbers; /* each state's new number plus one, or 0 */
    uint32_t *ready;   /* for each rule, how many of its arguments were visited */
    inq_indices queue; /* the old numbers, in the new order */
    inq_indices batch;
    inq_rules result;
} renumbering;

static uint32_t new_argument(const renumbering *self, inq_application side, uint32_t position)
{
    if (inq_operator_at(self->rules->algebra, side.op).kind == INQ_BUNDLE &&
        self->numbers[side.arguments[0]] > self->numbers[side.arguments[1]])
        position = 1 - position;
    return self->numbers[side.arguments[position]] - 1;
}

static int compare_rules(const void *left, const void *right, void *context)
{
    const renumbering *self = context;
    const inq_application a = inq_rules_side(self->rules, *(const uint32_t *)left);
    const inq_application b = inq_rules_side(self->rules, *(const uint32_t *)right);
    int order = inq_operator_compare(self->rules->algebra, a.op, b.op);
    for (uint32_t i = 0; !order && i < a.size; i++)
        order = INQ_ORDER(new_argument(self, a, i), new_argument(self, b, i));
    return order;
}

static inq_status add_renumbered(renumbering *self, uint32_t rule)
{
    const uint32_t head = self->rules->list.at[rule].head;
    if (!self->numbers[head]) {
        INQ_TRY(INQ_PUSH(self->queue, head));
        INQ_TRY(INQ_PUSH(self->result.states, self->rules->states.at[head]));
        self->numbers[head] = (uint32_t)self->queue.size;
    }
    const inq_application side = inq_rules_side(self->rules, rule);
    uint32_t arguments[INQ_MOST_TARGETS];
    for (uint32_t i = 0; i < side.size; i++)
        arguments[i] = new_argument(self, side, i);
    return inq_rules_add(&self->result, self->numbers[head] - 1, side.op, arguments);
}

static inq_status visit(renumbering *self, uint32_t state)
{
    self->batch.size = 0;
    for (INQ_USES_OF(use, &self->uses, state))
        if (++self->ready[use->rule] >= inq_rules_side(self->rules, use->rule).size &&
            inq_rules_is_useful(self->rules, self->useful, use->rule))
            INQ_TRY(INQ_PUSH(self->batch, use->rule));
    inq_indices_sort_by(self->batch.at, self->batch.size, compare_rules, self);
    for (size_t i = 0; i < self->batch.size; i++)
        INQ_TRY(add_renumbered(self, self->batch.at[i]));
    return INQ_OK;
}

static void renumbering_clear(renumbering *self)
{
    inq_uses_clear(&self->uses);
    inq_rules_clear(&self->result);
    INQ_FREE(self->useful, self->numbers, self->ready, self->queue.at, self->batch.at);
}

inq_status inq_grammar_canonical(const inq_rules *rules, inq_grammar **grammar)
{
    INQ_AUTO_CLEAR(renumbering_clear)
    renumbering self = {.rules = rules, .result = {.algebra = rules->algebra}};
    INQ_TRY(inq_rules_useful(rules, &self.useful));
    INQ_TRY(inq_uses_index(rules, &self.uses));
    INQ_TRY(INQ_NEW(self.numbers, rules->states.size));
    INQ_TRY(INQ_NEW(self.ready, rules->list.size));
    INQ_TRY(visit(&self, (uint32_t)rules->states.size));
    for (size_t next = 0; next < self.queue.size; next++)
        INQ_TRY(visit(&self, self.queue.at[next]));
    return inq_grammar_from_rules(&self.result, NULL, grammar);
}
