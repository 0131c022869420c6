/* A known circuit's measures, for people or as JSON. All but the number of wires concern the wires
 * that are connected to the output, since no experiment sees the others. */
#include "circuit/measures.h"

#include "io/quote.h"

enum {
    MOST_WIRES = 100000, /* the work grows with their square */
    MOST_SHOWN = 12,
};

typedef struct {
    const inq_circuit *circuit;
    inq_circuit *cone;
    inq_indices unconnected;            /* numbered as in the circuit */
    inq_indices with_equivalent_values; /* wires of the cone */
    uint32_t inputs, fan_in, depth, values;
    inq_shortcuts shortcuts;
    inq_classes classes;
} circuit_measures;

static inq_status measure_gates(circuit_measures *d)
{
    const inq_circuit *cone = d->cone;
    INQ_AUTO uint32_t *depths = NULL;
    INQ_TRY(INQ_NEW(depths, cone->size));
    for (uint32_t rank = 0; rank < cone->size; rank++) {
        const uint32_t wire = cone->order[rank];
        const uint32_t *inputs, fan_in = inq_circuit_inputs(cone, wire, &inputs);
        for (uint32_t p = 0; p < fan_in; p++)
            depths[wire] = INQ_MAX(depths[wire], depths[inputs[p]] + 1);
        d->inputs += fan_in == 0;
        d->fan_in = INQ_MAX(d->fan_in, fan_in);
        d->values = INQ_MAX(d->values, cone->values[wire]);
    }
    d->depth = depths[cone->observed];
    return INQ_OK;
}

static inq_status measure(circuit_measures *d)
{
    INQ_TRY(inq_circuit_cone(d->circuit, &d->cone));
    if (d->cone->size > MOST_WIRES)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "%u wires are connected to the output, and at most %d can be "
                        "described; observe a wire with fewer ancestors",
                        d->cone->size, MOST_WIRES);
    for (uint32_t wire = 0; wire < d->circuit->size; wire++)
        if (inq_names_find(d->cone->names, inq_names_at(d->circuit->names, wire)) == INQ_NONE)
            INQ_TRY(INQ_PUSH(d->unconnected, wire));
    INQ_TRY(measure_gates(d));
    INQ_TRY(inq_circuit_shortcuts(d->cone, &d->shortcuts));
    INQ_TRY(inq_circuit_distinguish(d->cone, &d->classes));
    for (uint32_t wire = 0; wire < d->cone->size; wire++) {
        uint32_t value = 0;
        while (value < d->cone->values[wire] && inq_classes_of(&d->classes, wire)[value] == value)
            value++;
        if (value < d->cone->values[wire])
            INQ_TRY(INQ_PUSH(d->with_equivalent_values, wire));
    }
    return INQ_OK;
}

/* As in [0,1],[2]. */
static void add_classes(const circuit_measures *d, uint32_t wire, inq_text *text)
{
    const uint8_t *least = inq_classes_of(&d->classes, wire);
    for (uint32_t first = 0; first < d->cone->values[wire]; first++) {
        if (least[first] != first)
            continue;
        inq_text_format(text, "%s[%u", first ? "," : "", first);
        for (uint32_t value = first + 1; value < d->cone->values[wire]; value++)
            if (least[value] == first)
                inq_text_format(text, ",%u", value);
        inq_text_add_char(text, ']');
    }
}

static void add_plain(const circuit_measures *d, inq_text *text)
{
    const inq_names *names = d->cone->names;
    inq_text_format(text, "output:          %s\n", inq_names_at(names, d->cone->observed));
    inq_text_format(text, "wires:           %u\n", d->circuit->size);
    inq_text_format(text, "connected:       %u, of which %u read nothing\n", d->cone->size,
                    d->inputs);
    if (d->unconnected.size) {
        inq_text_add(text, "not connected:   ");
        inq_text_add_names(text, d->circuit->names, d->unconnected.at, d->unconnected.size,
                           MOST_SHOWN);
        inq_text_add_char(text, '\n');
    }
    inq_text_format(text, "values:          %u\n", d->values);
    inq_text_format(text, "fan-in:          %u\n", d->fan_in);
    inq_text_format(text, "depth:           %u\n", d->depth);

    const size_t shortcuts = d->shortcuts.edges.size / 2;
    inq_text_format(text, "shortcut edges:  %zu", shortcuts);
    for (size_t i = 0; i < INQ_MIN(shortcuts, MOST_SHOWN); i++)
        inq_text_format(text, "%s%s -> %s", i ? ", " : " (",
                        inq_names_at(names, d->shortcuts.edges.at[2 * i]),
                        inq_names_at(names, d->shortcuts.edges.at[2 * i + 1]));
    inq_text_add(text, shortcuts > MOST_SHOWN ? ", ..." : "");
    inq_text_add(text, shortcuts ? "" : " (transitively reduced");
    inq_text_format(text, ")\nshortcut width:  %u\n", d->shortcuts.width);

    inq_text_format(text, "distinguishable: all values%s\n",
                    d->with_equivalent_values.size ? ", except those bracketed together here" : "");
    for (size_t i = 0; i < d->with_equivalent_values.size; i++) {
        inq_text_format(text, "  %s: ", inq_names_at(names, d->with_equivalent_values.at[i]));
        add_classes(d, d->with_equivalent_values.at[i], text);
        inq_text_add_char(text, '\n');
    }
}

static void add_json(const circuit_measures *d, inq_text *text)
{
    const inq_names *names = d->cone->names;
    inq_text_add(text, "{\"output\":");
    inq_quote_json(text, inq_names_at(names, d->cone->observed));
    inq_text_format(text,
                    ",\"wires\":%u,\"connected\":%u,\"inputs\":%u,\"values\":%u,\"fan_in\":%u,"
                    "\"depth\":%u,\"shortcut_width\":%u,\n\"unconnected\":",
                    d->circuit->size, d->cone->size, d->inputs, d->values, d->fan_in, d->depth,
                    d->shortcuts.width);
    inq_quote_json_names(text, d->circuit->names, d->unconnected.at, d->unconnected.size);
    inq_text_add(text, ",\n\"shortcuts\":[");
    for (size_t i = 0; i < d->shortcuts.edges.size; i += 2) {
        inq_text_add(text, i ? "," : "");
        inq_quote_json_names(text, names, d->shortcuts.edges.at + i, 2);
    }
    inq_text_add(text, "],\n\"classes\":{");
    for (uint32_t wire = 0; wire < d->cone->size; wire++) {
        inq_text_add(text, wire ? "," : "");
        inq_quote_json(text, inq_names_at(names, wire));
        inq_text_add(text, ":[");
        add_classes(d, wire, text);
        inq_text_add_char(text, ']');
    }
    inq_text_add(text, "}}\n");
}

static void measures_clear(circuit_measures *d)
{
    inq_circuit_free(d->cone);
    inq_classes_clear(&d->classes);
    INQ_FREE(d->unconnected.at, d->with_equivalent_values.at, d->shortcuts.edges.at);
}

inq_status inq_circuit_describe(const inq_circuit *circuit, const char *format, char **text)
{
    *text = NULL;
    const bool as_json = format && strcmp(format, "json") == 0;
    if (format && !as_json && strcmp(format, "text") != 0)
        return INQ_FAIL(INQ_BAD_INPUT, "a circuit is described as text or json, not '%s'", format);
    INQ_AUTO_CLEAR(measures_clear) circuit_measures d = {circuit};
    inq_text written = {0};
    INQ_TRY(measure(&d));
    (as_json ? add_json : add_plain)(&d, &written);
    return inq_text_finish(&written, text);
}
