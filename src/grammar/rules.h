/* A grammar in normal form, seen as a bottom-up automaton over the algebra: a rule takes an
 * operator and the states of its arguments to a state, its head. No rule means dead (INQ_NONE).
 * A table is deterministic if no two rules have one right-hand side. */
#pragma once

#include "grammar/algebra.h"

typedef struct {
    uint32_t rank;
    bool accepting;
} inq_state;

typedef struct {
    uint32_t head;
    uint32_t side; /* the right-hand side's number in `sides` */
    uint32_t next; /* an earlier rule with the same side, or INQ_NONE */
} inq_rule;

/* An empty table is all zeros but for `algebra`, which it borrows. */
typedef struct {
    const inq_algebra *algebra;
    INQ_ARRAY(inq_state) states;
    INQ_ARRAY(inq_rule) list;
    inq_table sides;    /* each key is an operator and its arguments */
    inq_indices latest; /* for each side, the last of its rules */
    inq_table known;    /* each rule's head and side */
} inq_rules;

/* Leaves an empty table over the same algebra. */
void inq_rules_clear(inq_rules *rules);

/* Passes over a rule that is there already. The two arguments of a bundle have no order. */
INQ_MUST_CHECK inq_status inq_rules_add(inq_rules *rules, uint32_t head, uint32_t op,
                                        const uint32_t *arguments);

/* The same, with `states[argument]` for each argument of `side`. */
INQ_MUST_CHECK inq_status inq_rules_add_mapped(inq_rules *rules, uint32_t head,
                                               inq_application side, const uint32_t *states);

static inline inq_application inq_rules_side(const inq_rules *rules, uint32_t rule)
{
    return inq_application_at(&rules->sides, rules->list.at[rule].side);
}

static inline inq_operator_shape inq_rules_operator(const inq_rules *rules, uint32_t rule)
{
    return inq_operator_at(rules->algebra, inq_rules_side(rules, rule).op);
}

/* The last rule with this right-hand side, or INQ_NONE. Arguments may be dead. */
uint32_t inq_rules_find(const inq_rules *rules, uint32_t op, const uint32_t *arguments);

static inline bool inq_rules_accepts(const inq_rules *rules, uint32_t state)
{
    return state != INQ_NONE && rules->states.at[state].accepting;
}

/* The head of the last rule with this right-hand side, or INQ_NONE. */
uint32_t inq_rules_step(const inq_rules *rules, uint32_t op, const uint32_t *arguments);

/* The state in which a deterministic table ends on a term of any algebra, or INQ_NONE. All earlier
 * terms are run too, so the algebra should hold little else. */
INQ_MUST_CHECK inq_status inq_rules_run(const inq_rules *rules, const inq_algebra *algebra,
                                        uint32_t term, uint32_t *state);

/* ---- Where each state is an argument ---- */

typedef struct {
    uint32_t rule, position;
} inq_use;

/* The uses of state q are at[first[q]] to at[first[q + 1] - 1], by rule. Rules without arguments
 * are filed under one state past the last. An index needs clearing even after a failure. */
typedef struct {
    size_t *first;
    inq_use *at;
} inq_uses;

INQ_MUST_CHECK inq_status inq_uses_index(const inq_rules *rules, inq_uses *uses);

/* Files each rule under its head instead. */
INQ_MUST_CHECK inq_status inq_uses_index_heads(const inq_rules *rules, inq_uses *uses);
void inq_uses_clear(inq_uses *uses);

static inline size_t inq_uses_count(const inq_uses *uses, uint32_t state)
{
    return uses->first[state + 1] - uses->first[state];
}

/* As in: for (INQ_USES_OF(use, &uses, state)). */
#define INQ_USES_OF(use, uses, state)                         \
    const inq_use *(use) = (uses)->at + (uses)->first[state]; \
    (use) < (uses)->at + (uses)->first[(state) + 1];          \
    (use)++

/* Says of each state whether it takes part in the derivation of some member. Release `useful` even
 * after a failure. */
INQ_MUST_CHECK inq_status inq_rules_useful(const inq_rules *rules, bool **useful);
bool inq_rules_is_useful(const inq_rules *rules, const bool *useful, uint32_t rule);

/* ---- Associativity of bundle rules ---- */

/* `head` derives (a & b) & c by `rule`, and does not derive a & (b & c). */
typedef struct {
    uint32_t rule; /* INQ_NONE if the table is associative */
    uint32_t head, a, b, c;
} inq_nonassociative;

/* Cubic in the states at worst, so INQ_TOO_LARGE past 200 million pairs of rules to compare. */
INQ_MUST_CHECK inq_status inq_find_nonassociative(const inq_rules *rules,
                                                  inq_nonassociative *found);
