/* A wire's rule while it is fitted: a formula of AND and OR over literals, in postfix order.
 *
 * The literal 2w + v says that wire w has the value v. One more wire than the network has is always
 * 0, so its two literals are true and false. Those stand only alone. */
#pragma once

#include "base/random.h"
#include "circuit/network/slices.h"

enum {
    INQ_RULE_LITERALS = 16,
    INQ_RULE_NODES = 2 * INQ_RULE_LITERALS - 1,
    INQ_RULE_AND = UINT16_MAX - 1,
    INQ_RULE_OR = UINT16_MAX,
};

typedef struct {
    uint16_t size;
    uint16_t nodes[INQ_RULE_NODES];
} inq_wire_rule;

static inline bool inq_is_literal(uint32_t node)
{
    return node < INQ_RULE_AND;
}

static inline uint16_t inq_constant_literal(uint32_t wires, bool value)
{
    return (uint16_t)(2 * wires + !value);
}

static inline inq_wire_rule inq_rule_constant(uint32_t wires, bool value)
{
    return (inq_wire_rule){1, {inq_constant_literal(wires, value)}};
}

static inline bool inq_rule_is_constant(const inq_wire_rule *rule, uint32_t wires)
{
    return rule->nodes[0] >= 2 * wires;
}

/* Whether the node is a literal of one of the network's wires. */
static inline bool inq_is_input(uint32_t node, uint32_t wires)
{
    return node < 2 * wires;
}

bool inq_rule_equals(const inq_wire_rule *a, const inq_wire_rule *b);
bool inq_rule_reads(const inq_wire_rule *rule, uint32_t wire);

/* The position of one of its literals. */
uint32_t inq_rule_random_literal(const inq_wire_rule *rule, inq_random *random);

/* Joins a literal to the subformula that ends at `position`. The rule must have room. */
void inq_rule_insert(inq_wire_rule *rule, uint32_t position, uint16_t join, uint16_t literal);

/* Removes the literal at `position`, which must not be the only one. */
void inq_rule_remove(inq_wire_rule *rule, uint32_t position);
void inq_rule_negate(inq_wire_rule *rule);

/* Lets the rule read `b` for `a` and `a` for `b`, with their signs turned if `negated`. */
void inq_rule_exchange(inq_wire_rule *rule, uint32_t a, uint32_t b, bool negated);

/* The experiments in which the rule surely has `value`. `holds` has a slice for each literal, with
 * the experiments in which that surely holds. */
INQ_SLICE_INLINE void inq_rule_evaluate(const inq_wire_rule *rule, const inq_slice *holds,
                                        bool value, inq_slice *result)
{
    inq_slice stack[INQ_RULE_LITERALS], top = holds[rule->nodes[0] ^ !value];
    for (uint32_t i = 1, depth = 0; i < rule->size; i++) {
        const uint32_t node = rule->nodes[i];
        if (inq_is_literal(node)) {
            stack[depth++] = top;
            top = holds[node ^ !value];
        } else if (depth-- == 0) {
            __builtin_unreachable();
        } else {
            top = (node == INQ_RULE_AND) == value ? top & stack[depth] : top | stack[depth];
        }
    }
    *result = top;
}
