/* The circuit for reports and pages: its wires, each after its inputs. */
#include "circuit/format/cover.h"
#include "io/quote.h"

static void add_wire(const inq_circuit *circuit, uint32_t wire, const inq_text *formula,
                     inq_text *text)
{
    const inq_gate gate = circuit->gates[wire];
    uint32_t presumed[INQ_CIRCUIT_MOST_INPUTS], count = 0;
    for (size_t edge = gate.first; edge < gate.first + gate.fan_in; edge++)
        if (circuit->presumed.at[edge])
            presumed[count++] = circuit->edges.at[edge];

    inq_text_add(text, "{\"name\":");
    inq_quote_json(text, inq_names_at(circuit->names, wire));
    inq_text_format(text, ",\"values\":%u,\"inputs\":", circuit->values[wire]);
    inq_quote_json_names(text, circuit->names, inq_gate_inputs(circuit, wire), gate.fan_in);
    inq_text_add(text, ",\"presumed\":");
    inq_quote_json_names(text, circuit->names, presumed, count);
    inq_text_add(text, ",\"formula\":");
    if (formula->size)
        inq_quote_json(text, formula->at);
    else
        inq_text_add(text, "null");
    inq_text_add_char(text, '}');
}

inq_status inq_circuit_json_write(const inq_circuit *circuit, inq_text *text)
{
    INQ_AUTO inq_text formula = {0};
    inq_text_add(text, "{\"output\":");
    inq_quote_json(text, inq_names_at(circuit->names, circuit->observed));
    inq_text_add(text, ",\"wires\":[");
    for (uint32_t i = 0; i < circuit->size; i++) {
        INQ_TRY(inq_formula_brief(&formula, circuit, circuit->order[i]));
        inq_text_add(text, i ? ",\n" : "\n");
        add_wire(circuit, circuit->order[i], &formula, text);
    }
    inq_text_add(text, "]}\n");
    return INQ_OK;
}
