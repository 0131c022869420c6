/* Regular expressions over numbered symbols, in a form that a person would write. Each format
 * prints them in its own way. */
#pragma once

#include "base/table.h"

/* The `most` of a repeat without a bound. */
#define INQ_UNBOUNDED UINT32_MAX

typedef enum {
    INQ_ONE_OF,   /* one of the symbols in `parts`, which ascend */
    INQ_SEQUENCE, /* of two or more parts that are no sequences, or of none: the empty word */
    INQ_CHOICE,   /* of two or more parts that are no choices, or of none: no word at all */
    INQ_REPEAT,   /* of one part, `least` to `most` times; covers ?, * and + */
} inq_expression_kind;

/* A sequence or choice without parts is never a part itself. */
typedef struct {
    inq_expression_kind kind;
    uint32_t least, most;
    bool nullable;   /* it matches the empty word */
    uint32_t weight; /* its sets and operators, written out; stops growing at INQ_HEAVIEST */
    uint32_t size;
    const uint32_t *parts; /* valid until the next expression is made */
} inq_expression;

enum {
    INQ_HEAVIEST = 1 << 20
};

/* Expressions are numbered and stored once, so equal ones have one number, and a part's number is
 * below that of the whole. All zeros is an empty store. */
typedef struct {
    inq_table nodes;
} inq_expressions;

void inq_expressions_clear(inq_expressions *store);
inq_expression inq_expression_at(const inq_expressions *store, uint32_t expression);

/* These simplify as they build. Their arrays must lie outside the store. */
INQ_MUST_CHECK inq_status inq_expression_one_of(inq_expressions *store, const uint32_t *symbols,
                                                size_t size, uint32_t *expression);
INQ_MUST_CHECK inq_status inq_expression_sequence(inq_expressions *store, const uint32_t *parts,
                                                  size_t size, uint32_t *expression);
INQ_MUST_CHECK inq_status inq_expression_choice(inq_expressions *store, const uint32_t *parts,
                                                size_t size, uint32_t *expression);
INQ_MUST_CHECK inq_status inq_expression_repeat(inq_expressions *store, uint32_t part,
                                                uint32_t least, uint32_t most,
                                                uint32_t *expression);

/* Adds the symbols of all its sets, with their repeats. */
INQ_MUST_CHECK inq_status inq_expression_symbols(const inq_expressions *store, uint32_t expression,
                                                 inq_indices *symbols);

/* The same expression with only ?, * and +: a{1,3} becomes a (a a?)?, and a{2,} becomes a a+. */
INQ_MUST_CHECK inq_status inq_expression_unroll(inq_expressions *store, uint32_t expression,
                                                uint32_t *unrolled);

/* Whether each symbol of a word can be matched without looking ahead, as XML demands of a content
 * model. A bounded repeat counts as unrolled. */
INQ_MUST_CHECK inq_status inq_expression_is_deterministic(const inq_expressions *store,
                                                          uint32_t expression, bool *deterministic);
