/* A drawing for Graphviz: each wire with its formula, and presumed edges dashed. */
#include "circuit/format/cover.h"
#include "io/quote.h"

static void add_wire(const inq_circuit *circuit, uint32_t wire, const char *label, inq_text *text)
{
    const inq_gate gate = circuit->gates[wire];
    inq_text_format(text, "  w%u [label=", wire);
    inq_quote_dot(text, label);
    inq_text_format(text, "%s%s];\n", gate.fan_in ? "" : ", shape=ellipse",
                    wire == circuit->observed ? ", peripheries=2" : "");
    for (size_t edge = gate.first; edge < gate.first + gate.fan_in; edge++)
        inq_text_format(text, "  w%u -> w%u%s;\n", circuit->edges.at[edge], wire,
                        circuit->presumed.at[edge] ? " [style=dashed]" : "");
}

inq_status inq_circuit_dot_write(const inq_circuit *circuit, inq_text *text)
{
    INQ_AUTO inq_text formula = {0}, label = {0};
    inq_text_add(text, "digraph circuit {\n  rankdir=LR;\n  node [shape=box];\n");
    for (uint32_t i = 0; i < circuit->size; i++) {
        const uint32_t wire = circuit->order[i];
        INQ_TRY(inq_formula_brief(&formula, circuit, wire));
        inq_text_reset(&label);
        inq_text_add(&label, inq_names_at(circuit->names, wire));
        if (formula.size && circuit->gates[wire].function != 0)
            inq_text_format(&label, "\n%s", formula.at);
        INQ_TRY(label.status);
        add_wire(circuit, wire, inq_text_string(&label), text);
    }
    inq_text_add(text, "}\n");
    return INQ_OK;
}
