/* From a netlist to a circuit: rules become gates, an output is chosen, and feedback is cut. */
#include "circuit/format/netlist.h"

enum {
    RESULTS_KEPT = 1 << 20,        /* from one gate to the next */
    MOST_ANCESTRY_STEPS = 1 << 28, /* about a second */
};

typedef struct {
    const inq_netlist *netlist;
    inq_circuit *circuit;
    uint32_t *position; /* plus one, for the inputs of the gate at hand */
    inq_indices inputs, stack;
} rule_compiler;

static inq_status place_input(rule_compiler *c, uint32_t wire)
{
    if (c->position[wire])
        return INQ_OK;
    if (c->inputs.size == INQ_CIRCUIT_MOST_INPUTS)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "a gate has more than %d inputs; split it into smaller gates",
                        INQ_CIRCUIT_MOST_INPUTS);
    c->position[wire] = (uint32_t)c->inputs.size + 1;
    return INQ_PUSH(c->inputs, wire);
}

static inq_status take_step(rule_compiler *c, inq_step step)
{
    inq_diagrams *store = &c->circuit->diagrams;
    inq_diagram result = step.operand;
    switch (step.kind) {
    case INQ_STEP_MENTION:
        return place_input(c, step.operand);
    case INQ_STEP_READ:
        INQ_TRY(place_input(c, step.operand));
        INQ_TRY(inq_diagram_input(store, c->position[step.operand] - 1,
                                  c->circuit->values[step.operand], &result));
        break;
    case INQ_STEP_NUMBER:
        break;
    case INQ_STEP_APPLY:
        c->stack.size -= 2;
        INQ_TRY(inq_diagram_apply(store, (inq_operator)step.operand, c->stack.at[c->stack.size],
                                  c->stack.at[c->stack.size + 1], &result));
        break;
    }
    return INQ_PUSH(c->stack, result);
}

static inq_status check_leaves(const inq_circuit *circuit, uint32_t wire)
{
    const char *name = inq_names_at(circuit->names, wire);
    INQ_AUTO_CLEAR(inq_table_clear) inq_table list = {0};
    INQ_TRY(inq_diagram_list(&circuit->diagrams, circuit->gates[wire].function, &list));
    for (uint32_t i = 0; i < inq_table_size(&list); i++) {
        const inq_diagram leaf = inq_diagram_listed(&list, i);
        if (leaf == INQ_DIAGRAM_UNSET)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "the rule of '%s' leaves some settings of its inputs "
                            "without a value; give it a default",
                            name);
        if (leaf == INQ_DIAGRAM_CLASH)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "the rule of '%s' gives two values to one setting of "
                            "its inputs; keep its cases apart",
                            name);
        if (inq_diagram_is_leaf(leaf) && leaf >= circuit->values[wire])
            return INQ_FAIL(INQ_BAD_INPUT, "the rule of '%s' gives %u, but its highest value is %u",
                            name, leaf, circuit->values[wire] - 1);
    }
    return INQ_OK;
}

static inq_status run_steps(rule_compiler *c, uint32_t wire, inq_diagram *function)
{
    const inq_net net = c->netlist->nets.at[wire];
    inq_diagrams *store = &c->circuit->diagrams;
    if (store->results.size > RESULTS_KEPT)
        inq_diagrams_forget(store);
    for (uint32_t i = net.first; i < net.end; i++)
        INQ_TRY(take_step(c, c->netlist->steps.at[i]));
    *function = INQ_LAST(c->stack);

    inq_diagram own_value = INQ_NONE;
    if (c->netlist->is_gene_network && c->position[wire])
        INQ_TRY(inq_diagram_input(store, c->position[wire] - 1, net.values, &own_value));
    for (size_t i = 0; i < c->inputs.size; i++)
        c->position[c->inputs.at[i]] = 0;
    if (*function == own_value) {
        *function = net.rest;
        c->inputs.size = 0;
    }
    return INQ_OK;
}

static inq_status compile_gate(rule_compiler *c, uint32_t wire)
{
    const inq_net net = c->netlist->nets.at[wire];
    inq_diagram function = net.rest;
    c->inputs.size = c->stack.size = 0;
    if (net.first < net.end)
        INQ_TRY(run_steps(c, wire, &function));
    INQ_TRY(inq_circuit_set_gate(c->circuit, wire, c->inputs.at, NULL, (uint32_t)c->inputs.size,
                                 function));
    return check_leaves(c->circuit, wire);
}

/* The gates that nothing reads. */
static inq_status list_unread(const inq_circuit *circuit, inq_indices *unread)
{
    INQ_AUTO bool *read = NULL;
    INQ_TRY(INQ_NEW(read, circuit->size));
    for (size_t edge = 0; edge < circuit->edges.size; edge++)
        read[circuit->edges.at[edge]] = true;
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        if (!read[wire] && circuit->gates[wire].fan_in > 0)
            INQ_TRY(INQ_PUSH(*unread, wire));
    return INQ_OK;
}

/* Counts a wire and its ancestors, and marks them with its number plus one. */
static uint32_t count_ancestors(const inq_circuit *circuit, uint32_t root, uint32_t *marks,
                                uint32_t *queue, size_t *steps)
{
    uint32_t size = 1;
    queue[0] = root;
    marks[root] = root + 1;
    for (uint32_t next = 0; next < size; next++) {
        const uint32_t *inputs, fan_in = inq_circuit_inputs(circuit, queue[next], &inputs);
        *steps += fan_in;
        for (uint32_t p = 0; p < fan_in; p++) {
            if (marks[inputs[p]] != root + 1)
                queue[size++] = inputs[p];
            marks[inputs[p]] = root + 1;
        }
    }
    return size;
}

/* Observes the first output with the most ancestors, or if there are no outputs any such wire. */
static inq_status observe_largest_cone(inq_circuit *circuit)
{
    INQ_AUTO uint32_t *marks = NULL, *queue = NULL;
    INQ_TRY(INQ_NEW(marks, circuit->size));
    INQ_TRY(INQ_NEW(queue, circuit->size));
    const inq_indices outputs = circuit->outputs;
    size_t steps = 0;
    for (uint32_t i = 0, most = 0; i < (outputs.size ? outputs.size : circuit->size); i++) {
        const uint32_t root = outputs.size ? outputs.at[i] : i;
        if (marks[root]) /* an ancestor of an earlier one cannot have more */
            continue;
        const uint32_t size = count_ancestors(circuit, root, marks, queue, &steps);
        if (size > most) {
            most = size;
            circuit->observed = root;
        }
        if (steps > MOST_ANCESTRY_STEPS)
            return INQ_FAIL_OPTION(INQ_TOO_LARGE, "observe",
                                   "too many outputs to choose from; name the wire to observe");
    }
    return INQ_OK;
}

/* Marks a wire and its ancestors, and passes over those of wires that are marked already. */
static inq_status mark_cone(const inq_circuit *circuit, uint32_t root, bool *marked)
{
    INQ_AUTO inq_indices waiting = {0};
    INQ_TRY(INQ_PUSH(waiting, root));
    while (waiting.size) {
        const uint32_t wire = waiting.at[--waiting.size];
        const uint32_t *inputs, fan_in = inq_circuit_inputs(circuit, wire, &inputs);
        INQ_TRY(INQ_APPEND(waiting, inputs, marked[wire] ? 0 : fan_in));
        marked[wire] = true;
    }
    return INQ_OK;
}

/* A wire without a definition is refused only if a wire that may be observed depends on it. */
static inq_status check_definitions(const inq_netlist *netlist, const inq_circuit *circuit,
                                    size_t *line)
{
    INQ_AUTO bool *needed = NULL;
    INQ_TRY(INQ_NEW(needed, circuit->size));
    INQ_TRY(mark_cone(circuit, circuit->observed, needed));
    for (size_t i = 0; i < circuit->outputs.size && !netlist->reading.observe; i++)
        INQ_TRY(mark_cone(circuit, circuit->outputs.at[i], needed));
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        if (!needed[wire] || netlist->nets.at[wire].defined)
            continue;
        *line = netlist->nets.at[wire].line;
        return INQ_FAIL(INQ_BAD_INPUT,
                        "'%s' is used but never defined; give it a gate or declare it an input",
                        inq_names_at(circuit->names, wire));
    }
    return INQ_OK;
}

/* A cycle may lead to no unread gate, as a read-out that keeps itself on does. It gets an output of
 * its own, so that a comparison of all outputs covers every gate. */
static inq_status add_outputs_for_cycles(inq_circuit *circuit)
{
    INQ_AUTO bool *covered = NULL;
    INQ_TRY(INQ_NEW(covered, circuit->size));
    for (size_t i = 0; i < circuit->outputs.size; i++)
        INQ_TRY(mark_cone(circuit, circuit->outputs.at[i], covered));
    for (uint32_t wire = circuit->size; wire-- > 0;) {
        if (covered[wire] || circuit->gates[wire].fan_in == 0)
            continue;
        INQ_TRY(INQ_PUSH(circuit->outputs, wire));
        INQ_TRY(mark_cone(circuit, wire, covered));
    }
    return INQ_OK;
}

static inq_status choose_outputs(const inq_netlist *netlist, inq_circuit *circuit)
{
    circuit->outputs.size = 0;
    INQ_TRY(INQ_APPEND(circuit->outputs, netlist->outputs.at, netlist->outputs.size));
    if (circuit->outputs.size == 0)
        INQ_TRY(list_unread(circuit, &circuit->outputs));
    INQ_TRY(netlist->reading.observe ? inq_circuit_observe(circuit, netlist->reading.observe)
                                     : observe_largest_cone(circuit));
    if (circuit->outputs.size == 0)
        INQ_TRY(INQ_PUSH(circuit->outputs, circuit->observed));
    return netlist->outputs.size ? INQ_OK : add_outputs_for_cycles(circuit);
}

static inq_status connect(const inq_netlist *netlist, inq_circuit *circuit)
{
    if (netlist->reading.cut_feedback)
        INQ_TRY(inq_circuit_cut_feedback(circuit));
    const inq_status status = inq_circuit_finish(circuit);
    if (status != INQ_CONTRADICTION)
        return status;
    return INQ_FAIL_OPTION(
        INQ_BAD_INPUT, "cut_feedback",
        "%s; to have each cycle read a new input wire, NAME@prev, cut the feedback\n"
        "'circuit fit' and 'circuit predict' take a Boolean network with its feedback",
        inq_message());
}

static void compiler_clear(rule_compiler *c)
{
    inq_circuit_free(c->circuit);
    INQ_FREE(c->position, c->inputs.at, c->stack.at);
}

/* Keeps `line` at the rule in hand, or at 0. */
static inq_status compile(rule_compiler *c, size_t *line)
{
    const inq_netlist *netlist = c->netlist;
    if (netlist->nets.size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "there are no wires");
    INQ_AUTO uint32_t *values = NULL;
    INQ_TRY(INQ_NEW(values, netlist->nets.size));
    for (size_t wire = 0; wire < netlist->nets.size; wire++)
        values[wire] = netlist->nets.at[wire].values;
    INQ_TRY(inq_circuit_new(&(inq_wires){netlist->names, values}, &c->circuit));
    INQ_TRY(INQ_NEW(c->position, netlist->nets.size));
    INQ_TRY(INQ_RESERVE(c->stack, 1));
    for (uint32_t wire = 0; wire < netlist->nets.size; wire++) {
        *line = netlist->nets.at[wire].line;
        INQ_TRY(compile_gate(c, wire));
    }
    *line = 0;
    if (netlist->keeps_feedback && netlist->is_gene_network)
        return INQ_OK;
    INQ_TRY(choose_outputs(netlist, c->circuit));
    if (!netlist->is_gene_network)
        INQ_TRY(check_definitions(netlist, c->circuit, line));
    return netlist->keeps_feedback ? INQ_OK : connect(netlist, c->circuit);
}

inq_status inq_netlist_compile(const inq_netlist *netlist, inq_circuit **circuit)
{
    INQ_AUTO_CLEAR(compiler_clear) rule_compiler c = {.netlist = netlist};
    size_t line = 0;
    const inq_status status = compile(&c, &line);
    if (status == INQ_OK)
        *circuit = g_steal_pointer(&c.circuit);
    else
        inq_source_locate(netlist->source, line, 0);
    return status;
}
