#include "circuit/network/network.h"

#include "circuit/format/formats.h"

void inq_network_free(inq_network *network)
{
    if (!network)
        return;
    inq_circuit_free(network->circuit);
    INQ_FREE(network->edges.at, network);
}

const inq_names *inq_network_wires(const inq_network *network)
{
    return network->circuit->names;
}

const inq_regulations *inq_network_edges(const inq_network *network)
{
    return &network->edges;
}

/* Adds to each input's sign the ways in which raising it can move the wire. */
static inq_status find_signs(inq_circuit *circuit, uint32_t wire, inq_regulation *edges)
{
    inq_diagrams *store = &circuit->diagrams;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table list = {0};
    INQ_TRY(inq_diagram_list(store, circuit->gates[wire].function, &list));
    for (uint32_t i = 0; i < inq_table_size(&list); i++) {
        if (inq_diagram_is_leaf(inq_diagram_listed(&list, i)))
            continue;
        const inq_diagram_node *node = inq_diagram_at(store, inq_diagram_listed(&list, i));
        const inq_diagram off = node->child[0], on = node->child[1];
        inq_regulation *edge = &edges[node->position];
        inq_diagram rises, falls;
        INQ_TRY(inq_diagram_apply(store, INQ_OP_WITHOUT, on, off, &rises));
        INQ_TRY(inq_diagram_apply(store, INQ_OP_WITHOUT, off, on, &falls));
        edge->sign |= (rises ? INQ_ACTIVATES : 0) | (falls ? INQ_INHIBITS : 0);
    }
    return INQ_OK;
}

static inq_status list_edges(inq_network *network)
{
    inq_circuit *circuit = network->circuit;
    INQ_TRY(INQ_NEW(network->edges.at, circuit->edges.size));
    network->edges.size = network->edges.capacity = circuit->edges.size;
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        const inq_gate gate = circuit->gates[wire];
        inq_regulation *edges = network->edges.at + gate.first;
        for (uint32_t p = 0; p < gate.fan_in; p++)
            edges[p] = (inq_regulation){inq_gate_inputs(circuit, wire)[p], wire, .firmness = 1};
        INQ_TRY(find_signs(circuit, wire, edges));
    }
    inq_diagrams_forget(&circuit->diagrams);
    return INQ_OK;
}

inq_status inq_network_from_circuit(inq_circuit *circuit, inq_network **network)
{
    g_autoptr(inq_circuit) owned = circuit;
    g_autoptr(inq_network) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    made->circuit = g_steal_pointer(&owned);
    circuit->observed = INQ_NONE;
    INQ_TRY(INQ_NEW(circuit->order, circuit->size));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        circuit->order[wire] = wire;
    INQ_TRY(list_edges(made));
    *network = g_steal_pointer(&made);
    return INQ_OK;
}

typedef struct {
    uint32_t wires[INQ_RULE_LITERALS], size;
} gate_inputs;

static uint32_t position_of(const gate_inputs *inputs, uint32_t wire)
{
    uint32_t position = 0;
    while (position < inputs->size && inputs->wires[position] != wire)
        position++;
    return position;
}

/* A wire that is not among the inputs counts as 0. */
static inq_status make_diagram(inq_diagrams *store, const inq_wire_rule *rule,
                               const gate_inputs *inputs, inq_diagram *function)
{
    inq_diagram stack[INQ_RULE_LITERALS] = {0};
    for (uint32_t i = 0, depth = 0; i < rule->size; i++) {
        const uint32_t node = rule->nodes[i], position = position_of(inputs, node / 2);
        const inq_diagram children[] = {node % 2 == 0, node % 2 == 1};
        if (!inq_is_literal(node)) {
            depth--;
            INQ_TRY(inq_diagram_apply(store, node == INQ_RULE_AND ? INQ_OP_AND : INQ_OP_OR,
                                      stack[depth - 1], stack[depth], &stack[depth - 1]));
        } else if (position < inputs->size) {
            INQ_TRY(inq_diagram_branch(store, position, children, 2, &stack[depth++]));
        } else {
            stack[depth++] = children[0];
        }
    }
    *function = stack[0];
    return INQ_OK;
}

/* Its inputs are the wires that the rule names and depends on. */
static inq_status set_gate(inq_circuit *circuit, uint32_t wire, const inq_wire_rule *rule)
{
    gate_inputs named = {0}, needed = {0};
    for (uint32_t i = 0; i < rule->size; i++)
        if (inq_is_input(rule->nodes[i], circuit->size) &&
            position_of(&named, rule->nodes[i] / 2) == named.size)
            named.wires[named.size++] = rule->nodes[i] / 2;
    inq_diagram function, without;
    INQ_TRY(make_diagram(&circuit->diagrams, rule, &named, &function));
    for (uint32_t p = 0; p < named.size; p++) {
        gate_inputs others = named;
        others.wires[p] = INQ_NONE;
        INQ_TRY(make_diagram(&circuit->diagrams, rule, &others, &without));
        if (without != function)
            needed.wires[needed.size++] = named.wires[p];
    }
    INQ_TRY(make_diagram(&circuit->diagrams, rule, &needed, &function));
    return inq_circuit_set_gate(circuit, wire, needed.wires, NULL, needed.size, function);
}

inq_status inq_network_from_rules(const inq_names *wires, const inq_wire_rule *rules,
                                  inq_network **network)
{
    INQ_AUTO uint32_t *values = NULL;
    g_autoptr(inq_circuit) circuit = NULL;
    INQ_TRY(INQ_NEW(values, inq_names_size(wires)));
    for (uint32_t wire = 0; wire < inq_names_size(wires); wire++)
        values[wire] = 2;
    INQ_TRY(inq_circuit_new(&(inq_wires){wires, values}, &circuit));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        INQ_TRY(set_gate(circuit, wire, &rules[wire]));
    return inq_network_from_circuit(g_steal_pointer(&circuit), network);
}

inq_status inq_network_read(inq_source *source, const char *format, inq_network **network)
{
    g_autoptr(inq_circuit) circuit = NULL;
    *network = NULL;
    INQ_TRY(inq_circuit_read_rules(source, format, &circuit));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        if (circuit->values[wire] > 2)
            return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                      "'%s' has %u values, and a Boolean network has two; give "
                                      "each level a wire of its own",
                                      inq_names_at(circuit->names, wire), circuit->values[wire]);
    return inq_network_from_circuit(g_steal_pointer(&circuit), network);
}
