#include "circuit/diagram.h"

#include <string.h>

/* Millions of nodes: a few seconds' work, and far more than any gate that was written by hand. */
static const size_t most_node_bytes = 64 << 20;
static const size_t most_results = 4 << 20;

static inq_status too_intricate(void)
{
    return INQ_FAIL(INQ_TOO_LARGE, "a gate is too intricate to hold; split it into smaller gates");
}

inq_status inq_diagram_branch(inq_diagrams *store, uint32_t position, const inq_diagram *children,
                              uint32_t values, inq_diagram *result)
{
    uint32_t alike = 1;
    while (alike < values && children[alike] == children[0])
        alike++;
    if (alike == values) {
        *result = children[0];
        return INQ_OK;
    }
    if (store->nodes.bytes.size > most_node_bytes)
        return too_intricate();

    uint32_t node[2 + INQ_CIRCUIT_MOST_VALUES], number;
    node[0] = position;
    node[1] = values;
    memcpy(node + 2, children, values * sizeof *children);
    INQ_TRY(inq_table_add(&store->nodes, node, (2 + values) * sizeof *node, &number));
    const char *stored = inq_table_key(&store->nodes, number, NULL);
    *result = INQ_DIAGRAM_LEAVES + (uint32_t)(stored - store->nodes.bytes.at) / sizeof *node;
    return INQ_OK;
}

inq_status inq_diagram_input(inq_diagrams *store, uint32_t position, uint32_t values,
                             inq_diagram *result)
{
    inq_diagram children[INQ_CIRCUIT_MOST_VALUES] = {0};
    for (uint32_t value = 0; value < values; value++)
        children[value] = value;
    return inq_diagram_branch(store, position, children, values, result);
}

/* The result if it takes no look inside a node, or else INQ_NONE. */
static inq_diagram apply_at_once(inq_operator op, inq_diagram a, inq_diagram b)
{
    const bool leaves = inq_diagram_is_leaf(a) && inq_diagram_is_leaf(b);
    switch (op) {
    case INQ_OP_AND:
        return a == 0 || b == 1 || a == b ? a : b == 0 || a == 1 ? b : INQ_NONE;
    case INQ_OP_OR:
        return a == 1 || b == 0 || a == b ? a : b == 1 || a == 0 ? b : INQ_NONE;
    case INQ_OP_XOR:
        return a == b ? 0 : a == 0 ? b : b == 0 ? a : INQ_NONE;
    case INQ_OP_EQUAL:
        return leaves ? a == b : INQ_NONE;
    case INQ_OP_LESS:
        return leaves ? a < b : INQ_NONE;
    case INQ_OP_GREATER:
        return leaves ? a > b : INQ_NONE;
    case INQ_OP_SUM:
        return leaves ? a + b : INQ_NONE;
    case INQ_OP_WITHOUT:
        return a == 0 || b == 1 || a == b ? 0 : b == 0 ? a : INQ_NONE;
    case INQ_OP_THEN:
        return a == 0 ? INQ_DIAGRAM_UNSET : a == 1 ? b : INQ_NONE;
    case INQ_OP_ELSE:
        return a == INQ_DIAGRAM_UNSET ? b : inq_diagram_is_leaf(a) ? a : INQ_NONE;
    case INQ_OP_MERGE:
        if (a == INQ_DIAGRAM_UNSET || a == b)
            return b;
        return b == INQ_DIAGRAM_UNSET ? a : leaves ? INQ_DIAGRAM_CLASH : INQ_NONE;
    }
    return INQ_NONE;
}

/* Leaves rank below every node. */
static uint32_t rank(const inq_diagrams *store, inq_diagram diagram)
{
    return inq_diagram_is_leaf(diagram) ? 0 : 1 + inq_diagram_at(store, diagram)->position;
}

inq_status inq_diagram_apply(inq_diagrams *store, inq_operator op, inq_diagram a, inq_diagram b,
                             inq_diagram *result)
{
    *result = apply_at_once(op, a, b);
    if (*result != INQ_NONE)
        return INQ_OK;
    const uint32_t operation[] = {op, a, b};
    uint32_t number = inq_table_find(&store->applied, operation, sizeof operation);
    if (number != INQ_NONE) {
        *result = store->results.at[number];
        return INQ_OK;
    }
    if (store->results.size > most_results)
        return too_intricate();

    const inq_diagram_node top = *inq_diagram_at(store, rank(store, a) > rank(store, b) ? a : b);
    inq_diagram children[INQ_CIRCUIT_MOST_VALUES];
    uint32_t value = 0;
    do
        INQ_TRY(inq_diagram_apply(store, op, inq_diagram_cofactor(store, a, top.position, value),
                                  inq_diagram_cofactor(store, b, top.position, value),
                                  &children[value]));
    while (++value < top.values);
    INQ_TRY(inq_diagram_branch(store, top.position, children, value, result));
    INQ_TRY(INQ_RESERVE(store->results, store->results.size + 1));
    INQ_TRY(inq_table_add(&store->applied, operation, sizeof operation, &number));
    return INQ_PUSH(store->results, *result);
}

inq_status inq_diagram_list(const inq_diagrams *store, inq_diagram diagram, inq_table *list)
{
    if (inq_diagram_number(list, diagram) != INQ_NONE)
        return INQ_OK;
    if (!inq_diagram_is_leaf(diagram)) {
        const inq_diagram_node *node = inq_diagram_at(store, diagram);
        for (uint32_t value = 0; value < node->values; value++)
            INQ_TRY(inq_diagram_list(store, node->child[value], list));
    }
    uint32_t number;
    return inq_table_add(list, &diagram, sizeof diagram, &number);
}

/* Like inq_diagram_branch(), for children that may test any position. */
static inq_status select_child(inq_diagrams *store, uint32_t position, const inq_diagram *children,
                               uint32_t values, inq_diagram *result)
{
    uint32_t below = 0;
    while (below < values && rank(store, children[below]) <= position)
        below++;
    if (below == values)
        return inq_diagram_branch(store, position, children, values, result);

    inq_diagram input, term;
    INQ_TRY(inq_diagram_input(store, position, values, &input));
    *result = INQ_DIAGRAM_UNSET;
    for (uint32_t value = 0; value < values; value++) {
        INQ_TRY(inq_diagram_apply(store, INQ_OP_EQUAL, input, value, &term));
        INQ_TRY(inq_diagram_apply(store, INQ_OP_THEN, term, children[value], &term));
        INQ_TRY(inq_diagram_apply(store, INQ_OP_ELSE, term, *result, result));
    }
    return INQ_OK;
}

inq_status inq_diagram_import(inq_diagrams *store, const inq_diagrams *from, inq_diagram diagram,
                              const uint32_t *positions, inq_diagram *result)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table list = {0};
    INQ_AUTO inq_diagram *copies = NULL;
    inq_diagram children[INQ_CIRCUIT_MOST_VALUES] = {0};
    INQ_TRY(inq_diagram_list(from, diagram, &list));
    INQ_TRY(INQ_NEW(copies, inq_table_size(&list)));
    for (uint32_t i = 0; i < inq_table_size(&list); i++) {
        copies[i] = inq_diagram_listed(&list, i);
        if (inq_diagram_is_leaf(copies[i]))
            continue;
        const inq_diagram_node *node = inq_diagram_at(from, copies[i]);
        for (uint32_t value = 0; value < node->values; value++)
            children[value] = copies[inq_diagram_number(&list, node->child[value])];
        INQ_TRY(select_child(store, positions ? positions[node->position] : node->position,
                             children, node->values, &copies[i]));
    }
    *result = copies[inq_table_size(&list) - 1];
    return INQ_OK;
}

void inq_diagrams_forget(inq_diagrams *store)
{
    inq_table_clear(&store->applied);
    inq_free(store->results.at);
    store->results = (inq_indices){0};
}

void inq_diagrams_clear(inq_diagrams *store)
{
    inq_diagrams_forget(store);
    inq_table_clear(&store->nodes);
}
