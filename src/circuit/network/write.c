/* Writing a network, mostly by the writers of circuits. */
#include "circuit/format/cover.h"
#include "circuit/network/network.h"
#include "io/format.h"
#include "io/quote.h"

#include <math.h>

#define POOR_MODEL "inquest judged this model poor: it did not predict experiments well"

/* An input that its rule names but does not depend on has no sign. */
static const char *const sign_names[] = {
    "none", [INQ_INHIBITS] = "inhibits", [INQ_ACTIVATES] = "activates", [INQ_EITHER_SIGN] = "both"};

static void add_firmness(inq_text *text, const inq_regulation *edge)
{
    inq_text_add_number(text, round(100 * edge->firmness) / 100, 3);
}

static inq_status write_bnet(const inq_network *network, inq_text *text)
{
    INQ_TRY(inq_bnet_write(network->circuit, text));
    inq_text_add(text, network->is_poor ? "# " POOR_MODEL "\n" : "");
    return INQ_OK;
}

static inq_status write_sbml(const inq_network *network, inq_text *text)
{
    INQ_TRY(inq_sbml_write(network->circuit, network->edges.at, text));
    inq_text_add(text, network->is_poor ? "<!-- " POOR_MODEL " -->\n" : "");
    return INQ_OK;
}

static inq_status write_dot(const inq_network *network, inq_text *text)
{
    return inq_circuit_dot_write(network->circuit, text);
}

static inq_status write_csv(const inq_network *network, inq_text *text)
{
    const inq_names *names = inq_network_wires(network);
    inq_text_add(text, "source,target,sign,firmness\n");
    for (size_t i = 0; i < network->edges.size; i++) {
        const inq_regulation *edge = &network->edges.at[i];
        if (!edge->sign)
            continue;
        inq_quote_csv_name(text, inq_names_at(names, edge->source));
        inq_text_add_char(text, ',');
        inq_quote_csv_name(text, inq_names_at(names, edge->target));
        inq_text_format(text, ",%s,", sign_names[edge->sign]);
        add_firmness(text, edge);
        inq_text_add_char(text, '\n');
    }
    return INQ_OK;
}

/* With 1 and -1 for the signs, as CellNOpt and CARNIVAL read it. */
static inq_status write_sif(const inq_network *network, inq_text *text)
{
    const inq_names *names = inq_network_wires(network);
    for (size_t i = 0; i < network->edges.size; i++) {
        const inq_regulation *edge = &network->edges.at[i];
        for (unsigned sign = INQ_INHIBITS; sign <= INQ_ACTIVATES; sign++)
            if (edge->sign & sign)
                inq_text_format(text, "%s\t%s\t%s\n", inq_names_at(names, edge->source),
                                sign == INQ_ACTIVATES ? "1" : "-1",
                                inq_names_at(names, edge->target));
    }
    return INQ_OK;
}

static void add_json_inputs(const inq_network *network, uint32_t wire, inq_text *text)
{
    const inq_gate gate = network->circuit->gates[wire];
    for (size_t i = gate.first, written = 0; i < gate.first + gate.fan_in; i++) {
        const inq_regulation *edge = &network->edges.at[i];
        if (!edge->sign)
            continue;
        inq_text_add(text, written++ ? ",{\"name\":" : "{\"name\":");
        inq_quote_json(text, inq_names_at(inq_network_wires(network), edge->source));
        inq_text_format(text,
                        ",\"sign\":\"%s\",\"doubtful\":%s,\"firmness\":", sign_names[edge->sign],
                        network->circuit->presumed.at[i] ? "true" : "false");
        add_firmness(text, edge);
        inq_text_add_char(text, '}');
    }
}

static inq_status write_json(const inq_network *network, inq_text *text)
{
    const inq_circuit *circuit = network->circuit;
    INQ_AUTO inq_text rule = {0};
    inq_text_add(text, "{\"rules\":[");
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        inq_text_reset(&rule);
        INQ_TRY(inq_formula_add(&rule, circuit, wire, circuit->names, INQ_COVER_MOST_CELLS));
        inq_text_add(text, wire ? ",\n{\"name\":" : "\n{\"name\":");
        inq_quote_json(text, inq_names_at(circuit->names, wire));
        inq_text_add(text, ",\"rule\":");
        inq_quote_json(text, rule.at);
        inq_text_add(text, ",\"inputs\":[");
        add_json_inputs(network, wire, text);
        inq_text_add(text, "]}");
    }
    inq_text_add(text, "]}\n");
    return INQ_OK;
}

static const struct {
    const char *name;
    inq_status (*write)(const inq_network *network, inq_text *text);
} writers[] = {
    {"bnet", write_bnet}, {"sbml", write_sbml}, {"csv", write_csv},
    {"sif", write_sif},   {"dot", write_dot},   {"json", write_json},
};

inq_status inq_network_write(const inq_network *network, const char *format, char **text)
{
    INQ_AUTO inq_text written = {0};
    size_t row;
    *text = NULL;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "networks are written as", &row));
    INQ_TRY(writers[row].write(network, &written));
    return inq_text_finish(&written, text);
}
