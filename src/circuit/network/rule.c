#include "circuit/network/rule.h"

#include <assert.h>
#include <string.h>

bool inq_rule_equals(const inq_wire_rule *a, const inq_wire_rule *b)
{
    return a->size == b->size && memcmp(a->nodes, b->nodes, a->size * sizeof *a->nodes) == 0;
}

bool inq_rule_reads(const inq_wire_rule *rule, uint32_t wire)
{
    for (uint32_t i = 0; i < rule->size; i++)
        if (rule->nodes[i] / 2U == wire)
            return true;
    return false;
}

uint32_t inq_rule_random_literal(const inq_wire_rule *rule, inq_random *random)
{
    for (;;) {
        const uint32_t position = inq_random_below(random, rule->size);
        if (inq_is_literal(rule->nodes[position]))
            return position;
    }
}

void inq_rule_insert(inq_wire_rule *rule, uint32_t position, uint16_t join, uint16_t literal)
{
    assert(rule->size < INQ_RULE_NODES);
    uint16_t *rest = rule->nodes + position + 1;
    memmove(rest + 2, rest, (rule->size - position - 1) * sizeof *rest);
    rest[0] = literal;
    rest[1] = join;
    rule->size += 2;
}

void inq_rule_remove(inq_wire_rule *rule, uint32_t position)
{
    assert(rule->size > 1);

    /* Its operator is the first that finds at most one operand above it on the stack. */
    uint32_t parent = position + 1, size = position;
    for (uint32_t above = 0; inq_is_literal(rule->nodes[parent]) || above > 1; parent++)
        above = inq_is_literal(rule->nodes[parent]) ? above + 1 : above - 1;
    for (uint32_t i = position + 1; i < rule->size; i++)
        if (i != parent)
            rule->nodes[size++] = rule->nodes[i];
    rule->size = (uint16_t)size;
}

/* By De Morgan's laws. The two operators differ in their last bit, as opposite literals do. */
void inq_rule_negate(inq_wire_rule *rule)
{
    for (uint32_t i = 0; i < rule->size; i++)
        rule->nodes[i] ^= 1;
}

void inq_rule_exchange(inq_wire_rule *rule, uint32_t a, uint32_t b, bool negated)
{
    for (uint32_t i = 0; i < rule->size; i++)
        if (rule->nodes[i] / 2U == a || rule->nodes[i] / 2U == b)
            rule->nodes[i] ^= (uint16_t)(2 * (a ^ b) + negated);
}
