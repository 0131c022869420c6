/* The learner's hypothesis: a deterministic tree automaton whose states have representatives. */
#pragma once

#include "grammar/rules.h"

/* A state is represented by the graph of one of its rules, so that a representative's parts are
 * representatives too. */
typedef struct {
    uint32_t graph;
    uint32_t rule;
    uint32_t rank;
    bool accepting;
} inq_learned_state;

/* An operator above states. Unlike an inq_rule, it may be dead, and it may change its head. */
typedef struct {
    uint32_t graph; /* the operator above the states' representatives */
    uint32_t head;  /* INQ_NONE if no known context accepts the graph */
} inq_learned_rule;

/* The state that a term led to, in that version of the hypothesis. */
typedef struct {
    uint32_t state, version;
} inq_cached_state;

/* All zeros but for the first two members is the hypothesis that accepts nothing. */
typedef struct {
    inq_algebra *algebra;
    uint32_t most_states;
    INQ_ARRAY(inq_learned_state) states;
    INQ_ARRAY(inq_learned_rule) rules;
    inq_table sides;     /* of the rules: each key is an operator and its states */
    inq_table operators; /* the known ones: those of the alphabet and of the rules */

    uint32_t changes;                  /* of any head so far */
    INQ_ARRAY(inq_cached_state) cache; /* by term */
    inq_indices stack;
} inq_hypothesis;

void inq_hypothesis_clear(inq_hypothesis *hypothesis);

/* Drops all states and rules. The operators stay known. */
void inq_hypothesis_reset(inq_hypothesis *hypothesis);

INQ_MUST_CHECK inq_status inq_hypothesis_add_operator(inq_hypothesis *hypothesis, uint32_t op);

/* Whether the known operators are those of XML: constants, and '@', which appends a child. */
bool inq_hypothesis_is_unranked(const inq_hypothesis *hypothesis);

/* The rule with this right-hand side, or INQ_NONE. */
uint32_t inq_hypothesis_find(const inq_hypothesis *hypothesis, uint32_t op, const uint32_t *states);

static inline uint32_t inq_hypothesis_rank(const inq_hypothesis *hypothesis, uint32_t rule)
{
    return inq_term_rank(hypothesis->algebra, hypothesis->rules.at[rule].graph);
}

/* Gives the rule with this right-hand side, adding a dead one if there is none. */
INQ_MUST_CHECK inq_status inq_hypothesis_add_rule(inq_hypothesis *hypothesis, uint32_t op,
                                                  const uint32_t *states, uint32_t *rule);
void inq_hypothesis_set_head(inq_hypothesis *hypothesis, uint32_t rule, uint32_t head);

/* Makes the rule's graph the representative of a new state, its head. */
INQ_MUST_CHECK inq_status inq_hypothesis_add_state(inq_hypothesis *hypothesis, uint32_t rule,
                                                   bool accepting);

/* The state that a term leads to, or INQ_NONE. Remembered until the hypothesis changes. */
INQ_MUST_CHECK inq_status inq_hypothesis_run(inq_hypothesis *hypothesis, uint32_t term,
                                             uint32_t *state);
INQ_MUST_CHECK inq_status inq_hypothesis_accepts(inq_hypothesis *hypothesis, uint32_t term,
                                                 bool *accepted);

/* Replaces what `live` held by the states, numbered alike, and the live rules. */
INQ_MUST_CHECK inq_status inq_hypothesis_export(const inq_hypothesis *hypothesis, inq_rules *live);
