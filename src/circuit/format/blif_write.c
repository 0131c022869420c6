/* Writing BLIF and BLIF-MV. A wire that reads nothing and rests at 0 is among the inputs. */
#include "circuit/format/cover.h"

#include "base/bits.h"

enum {
    NAMES_A_LINE = 12
};

typedef struct {
    const inq_circuit *circuit;
    inq_text *text;
    bool multi_valued;
    const inq_names *names;
} blif_writer;

static bool is_plain(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at <= ' ' || strchr("#\\,", *at))
            return false;
    return *name && !strstr(name, "->") && !strstr(name, INQ_NO_BREAK_SPACE);
}

/* ABC cannot read a model whose only output is an input. */
static bool is_input(const inq_circuit *circuit, uint32_t wire)
{
    return circuit->gates[wire].function == 0 && wire != circuit->observed;
}

static void add_declarations(const blif_writer *w)
{
    const inq_circuit *circuit = w->circuit;
    uint32_t inputs = 0;
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        if (!is_input(circuit, wire))
            continue;
        if (inputs % NAMES_A_LINE == 0)
            inq_text_add(w->text, inputs ? " \\\n" : ".inputs");
        inq_text_format(w->text, " %s", inq_names_at(w->names, wire));
        inputs++;
    }
    inq_text_format(w->text, "%s.outputs %s\n", inputs ? "\n" : "",
                    inq_names_at(w->names, circuit->observed));
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        if (circuit->values[wire] > 2)
            inq_text_format(w->text, ".mv %s %u\n", inq_names_at(w->names, wire),
                            circuit->values[wire]);
}

static void add_cell(inq_text *text, const inq_cover *cover, uint32_t cell)
{
    if (cell == INQ_COVER_ANY) {
        inq_text_add_char(text, '-');
        return;
    }
    const inq_level_set set = inq_cover_set(cover, cell);
    uint32_t members[INQ_CIRCUIT_MOST_VALUES];
    const size_t size = inq_bits_list(set.has, INQ_COUNT_OF(set.has), members);
    for (size_t i = 0; i < size; i++)
        inq_text_format(text, "%s%u", i ? "," : size > 1 ? "(" : "", members[i]);
    inq_text_add(text, size > 1 ? ")" : "");
}

static inq_status add_gate(const blif_writer *w, uint32_t wire)
{
    const char *name = inq_names_at(w->names, wire),
               *command = w->multi_valued ? ".table" : ".names";
    const inq_gate gate = w->circuit->gates[wire];
    if (inq_diagram_is_leaf(gate.function)) {
        inq_text_format(w->text, "%s %s\n%u\n", command, name, gate.function);
        return INQ_OK;
    }
    INQ_AUTO_CLEAR(inq_cover_clear) inq_cover cover = {0};
    INQ_TRY(inq_cover_find(&cover, w->circuit, wire, INQ_COVER_MOST_CELLS));
    inq_presumed_write(w->circuit, wire, w->names, w->text);
    inq_text_add(w->text, command);
    for (uint32_t p = 0; p < gate.fan_in; p++)
        inq_text_format(w->text, " %s",
                        inq_names_at(w->names, inq_gate_inputs(w->circuit, wire)[p]));
    if (w->multi_valued)
        inq_text_format(w->text, " -> %s\n.default %u\n", name, cover.fallback);
    else
        inq_text_format(w->text, " %s\n", name);
    for (size_t i = 0; i < inq_cover_size(&cover); i++) {
        const uint32_t *cube = inq_cover_cube(&cover, i);
        for (uint32_t p = 0; p < gate.fan_in; p++) {
            inq_text_add(w->text, p && w->multi_valued ? " " : "");
            add_cell(w->text, &cover, cube[p]);
        }
        inq_text_format(w->text, " %u\n", cube[gate.fan_in]);
    }
    return INQ_OK;
}

static inq_status write_model(const inq_circuit *circuit, bool multi_valued, inq_text *text)
{
    g_autoptr(inq_names) names = NULL;
    inq_text_add(text, ".model inquest\n");
    INQ_TRY(inq_aliases_write(circuit, is_plain, text, &names));
    const blif_writer w = {
        .circuit = circuit, .text = text, .multi_valued = multi_valued, .names = names};
    add_declarations(&w);
    for (uint32_t i = 0; i < circuit->size; i++)
        if (!is_input(circuit, circuit->order[i]))
            INQ_TRY(add_gate(&w, circuit->order[i]));
    inq_text_add(text, ".end\n");
    return INQ_OK;
}

inq_status inq_blif_write(const inq_circuit *circuit, inq_text *text)
{
    return write_model(circuit, false, text);
}

inq_status inq_blif_mv_write(const inq_circuit *circuit, inq_text *text)
{
    return write_model(circuit, true, text);
}
