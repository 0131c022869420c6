/* Gates as reduced, ordered decision diagrams over several values (Bryant 1986).
 *
 * A table would cap a gate at some twenty inputs, and real rules have more. A node tests one of a
 * gate's inputs, named by its position, and the highest position is tested first. Nodes are never
 * made twice, so equal functions are equal numbers and all the NANDs of a netlist are one diagram.
 * Recursion goes no deeper than a gate has inputs. */
#pragma once

#include <inquest/circuit.h>

#include "base/table.h"

/* A constant, if below INQ_DIAGRAM_LEAVES, or else a node. */
typedef uint32_t inq_diagram;

enum {
    /* The leaves are the values, one greater number for comparisons, and two that occur only while
     * a gate is built: no case applies, and two cases disagree. */
    INQ_DIAGRAM_UNSET = INQ_CIRCUIT_MOST_VALUES + 1,
    INQ_DIAGRAM_CLASH,
    INQ_DIAGRAM_LEAVES,
};

typedef struct {
    uint32_t position, values;
    inq_diagram child[]; /* for each value */
} inq_diagram_node;

/* All zeros is an empty store. */
typedef struct {
    inq_table nodes;
    inq_table applied; /* operations done before, and beside them their results */
    inq_indices results;
} inq_diagrams;

/* What inq_diagram_apply() does to each pair of leaves. Truth is 1 and falsehood 0. */
typedef enum {
    INQ_OP_AND,
    INQ_OP_OR,
    INQ_OP_XOR,
    INQ_OP_WITHOUT, /* the first and not the second */
    INQ_OP_EQUAL,
    INQ_OP_LESS,
    INQ_OP_GREATER,
    INQ_OP_SUM,   /* which must be a value */
    INQ_OP_THEN,  /* the second if the first is true, or else unset */
    INQ_OP_ELSE,  /* the first, or the second where that is unset */
    INQ_OP_MERGE, /* whichever is set; a clash where they disagree */
} inq_operator;

static inline bool inq_diagram_is_leaf(inq_diagram diagram)
{
    return diagram < INQ_DIAGRAM_LEAVES;
}

/* Valid until the store next grows. */
static inline const inq_diagram_node *inq_diagram_at(const inq_diagrams *store, inq_diagram node)
{
    return (const void *)(store->nodes.bytes.at + (node - INQ_DIAGRAM_LEAVES) * sizeof(uint32_t));
}

/* What is left of a diagram that tests no higher position, once this input has a value. */
static inline inq_diagram inq_diagram_cofactor(const inq_diagrams *store, inq_diagram at,
                                               uint32_t position, uint32_t value)
{
    const bool tests = !inq_diagram_is_leaf(at) && inq_diagram_at(store, at)->position == position;
    return tests ? inq_diagram_at(store, at)->child[value] : at;
}

/* The diagram that tests `position` and goes on with a child, all of which test lower positions
 * only. INQ_TOO_LARGE once the store is full. */
INQ_MUST_CHECK inq_status inq_diagram_branch(inq_diagrams *store, uint32_t position,
                                             const inq_diagram *children, uint32_t values,
                                             inq_diagram *result);

/* The value of the input at `position`. */
INQ_MUST_CHECK inq_status inq_diagram_input(inq_diagrams *store, uint32_t position, uint32_t values,
                                            inq_diagram *result);

INQ_MUST_CHECK inq_status inq_diagram_apply(inq_diagrams *store, inq_operator op, inq_diagram a,
                                            inq_diagram b, inq_diagram *result);

/* Copies a diagram from another store. If `positions` is not null, position p becomes
 * positions[p]. */
INQ_MUST_CHECK inq_status inq_diagram_import(inq_diagrams *store, const inq_diagrams *from,
                                             inq_diagram diagram, const uint32_t *positions,
                                             inq_diagram *result);

/* Numbers the diagram's nodes and leaves in an empty table, each after its children. */
INQ_MUST_CHECK inq_status inq_diagram_list(const inq_diagrams *store, inq_diagram diagram,
                                           inq_table *list);

static inline inq_diagram inq_diagram_listed(const inq_table *list, uint32_t number)
{
    return *(const inq_diagram *)inq_table_key(list, number, NULL);
}

static inline uint32_t inq_diagram_number(const inq_table *list, inq_diagram diagram)
{
    return inq_table_find(list, &diagram, sizeof diagram);
}

/* Releases what only speeds up further operations. */
void inq_diagrams_forget(inq_diagrams *store);
void inq_diagrams_clear(inq_diagrams *store);
