/* The concatenation algebra: operators, and terms over them.
 *
 * An edge operator puts one labelled edge above its arguments and says which of their marked
 * leaves are merged and which stay marked. The bundle operator merges the roots and marks of two
 * graphs of one rank. A variable stands for a graph yet to come: a nonterminal, or a hole.
 *
 * Operators and terms are numbered, and stored once. A term's number is above those of its
 * arguments, so ascending order is bottom-up and nothing needs recursion. A bundle keeps its
 * bracketing, though not the order of its two arguments: two terms are the same graph exactly if
 * they print alike. Terms read from text are bracketed alike, so equal graphs get equal numbers. */
#pragma once

#include "base/table.h"

enum {
    INQ_MOST_TARGETS = 4096,  /* of an edge */
    INQ_MOST_LEAVES = 256,    /* that meet at an edge */
    INQ_MOST_EDGES = 1 << 24, /* of a graph that is read or written */
    INQ_LEAF_WORDS = INQ_MOST_LEAVES / 64
};

/* The name of the variable that is a context's hole. */
#define INQ_HOLE "_"

typedef enum {
    INQ_EDGE,
    INQ_BUNDLE,
    INQ_VARIABLE
} inq_operator_kind;

typedef struct {
    uint32_t argument;    /* which argument hangs here, or INQ_NONE at a leaf */
    uint32_t first, size; /* in `positions`: the leaf itself, or the argument's marked leaves */
} inq_edge_target;

/* The leaves that meet at an edge are numbered from 0 in their order. */
typedef struct {
    inq_operator_kind kind;
    const char *label;  /* "" for a bundle */
    uint32_t rank;      /* of the result */
    uint32_t arguments; /* 2 for a bundle, 0 for a variable */
    uint32_t arity;     /* the number of targets; 0 unless an edge */
    uint32_t leaves;    /* 0 unless an edge */
    const inq_edge_target *targets;
    const uint32_t *positions;
    const uint32_t *open;  /* the `rank` leaves that stay marked, ascending; edges only */
    const uint32_t *ranks; /* of the arguments */
} inq_operator_shape;

typedef struct {
    uint64_t edges;       /* stops growing at INQ_SATURATED */
    uint64_t fingerprint; /* of the graph: the same in every algebra and for every bracketing */
} inq_term_measure;

#define INQ_SATURATED (UINT64_C(1) << 62)

/* Most terms are the first parent of their newest argument, and are found through that argument.
 * Only the others are hashed, which spares a large graph a cache miss for each edge. */
typedef struct {
    uint32_t first, size;  /* in `words`: its operator and then `size` arguments */
    uint32_t first_parent; /* the first term whose newest argument it is, or INQ_NONE */
} inq_term_record;

/* All zeros is an empty algebra. Pointers into it are valid until it next grows. */
typedef struct {
    inq_table operators;
    INQ_ARRAY(inq_term_record) terms;
    INQ_ARRAY(inq_term_measure) measures;
    inq_indices words;
    inq_table hashed; /* each key is an operator and its arguments */
    inq_indices hashed_terms;
    inq_indices scratch;
} inq_algebra;

void inq_algebra_clear(inq_algebra *algebra);

/* Reads a table that is a set of operators, terms or states. */
static inline uint32_t inq_number_at(const inq_table *set, uint32_t index)
{
    return *(const uint32_t *)inq_table_key(set, index, NULL);
}

/* ---- Operators ---- */

inq_operator_shape inq_operator_at(const inq_algebra *algebra, uint32_t op);

/* Reads all of `shape` but `ranks`, which follow from the rest. It may lie in any algebra. */
INQ_MUST_CHECK inq_status inq_operator_add(inq_algebra *algebra, const inq_operator_shape *shape,
                                           uint32_t *op);

/* The operator of a tree's node: an edge above `arity` arguments of rank 0. */
INQ_MUST_CHECK inq_status inq_operator_tree(inq_algebra *algebra, const char *label, uint32_t arity,
                                            uint32_t *op);

/* The number here of another algebra's operator: added if it is new, or else INQ_NONE. */
INQ_MUST_CHECK inq_status inq_operator_copy(inq_algebra *algebra, const inq_algebra *from,
                                            uint32_t theirs, uint32_t *op);
uint32_t inq_operator_find(const inq_algebra *algebra, const inq_algebra *from, uint32_t theirs);

/* An order that depends on the operators alone: edges by label, then bundles, then variables. */
int inq_operator_compare(const inq_algebra *algebra, uint32_t left, uint32_t right);

/* ---- Terms ---- */

/* An operator applied to terms or, in a rule, to states. */
typedef struct {
    uint32_t op;
    uint32_t size;
    const uint32_t *arguments;
} inq_application;

/* Reads a key that is an operator and its arguments. */
static inline inq_application inq_application_at(const inq_table *table, uint32_t number)
{
    size_t bytes;
    const uint32_t *key = inq_table_key(table, number, &bytes);
    return (inq_application){key[0], (uint32_t)(bytes / sizeof *key) - 1, key + 1};
}

/* Writes such a key, a bundle's arguments ascending, and returns its size in bytes. `key` has room
 * for 1 + INQ_MOST_TARGETS. */
size_t inq_application_key(const inq_algebra *algebra, uint32_t op, const uint32_t *arguments,
                           uint32_t *key);

static inline inq_application inq_term_at(const inq_algebra *algebra, uint32_t term)
{
    const inq_term_record *record = &algebra->terms.at[term];
    const uint32_t *words = algebra->words.at + record->first;
    return (inq_application){words[0], record->size, words + 1};
}

static inline inq_operator_shape inq_term_operator(const inq_algebra *algebra, uint32_t term)
{
    return inq_operator_at(algebra, inq_term_at(algebra, term).op);
}

static inline uint64_t inq_term_edges(const inq_algebra *algebra, uint32_t term)
{
    return algebra->measures.at[term].edges;
}

static inline uint32_t inq_term_rank(const inq_algebra *algebra, uint32_t term)
{
    return inq_term_operator(algebra, term).rank;
}

/* The arguments must have the operator's ranks. They may lie in the algebra. */
INQ_MUST_CHECK inq_status inq_term_make(inq_algebra *algebra, uint32_t op,
                                        const uint32_t *arguments, uint32_t *term);

/* The same with an operator of another algebra. The arguments must lie outside this one. */
INQ_MUST_CHECK inq_status inq_term_make_like(inq_algebra *algebra, const inq_algebra *from,
                                             uint32_t theirs, const uint32_t *arguments,
                                             uint32_t *term);

/* The bundle of two terms of one rank. */
INQ_MUST_CHECK inq_status inq_term_join(inq_algebra *algebra, uint32_t left, uint32_t right,
                                        uint32_t *term);

/* A nonterminal, or a hole if the name is INQ_HOLE. */
INQ_MUST_CHECK inq_status inq_term_variable(inq_algebra *algebra, const char *name, uint32_t rank,
                                            uint32_t *term);

/* The empty context of a rank. */
static inline inq_status inq_term_hole(inq_algebra *algebra, uint32_t rank, uint32_t *context)
{
    return inq_term_variable(algebra, INQ_HOLE, rank, context);
}

/* The distinct subterms, ascending and so ending with `term`. Replaces what `subterms` held. */
INQ_MUST_CHECK inq_status inq_term_subterms(const inq_algebra *algebra, uint32_t term,
                                            inq_indices *subterms);

/* Where a number stands in an ascending list that is not empty, if it is there at all. */
size_t inq_sorted_place(const uint32_t *sorted, size_t size, uint32_t sought);

/* The same term here, from another algebra. */
INQ_MUST_CHECK inq_status inq_term_copy(inq_algebra *algebra, const inq_algebra *from,
                                        uint32_t theirs, uint32_t *term);

/* Puts `part`, which may be a context itself, in place of the hole of its rank. */
INQ_MUST_CHECK inq_status inq_term_substitute(inq_algebra *algebra, uint32_t context, uint32_t part,
                                              uint32_t *term);
