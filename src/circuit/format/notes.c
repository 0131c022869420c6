/* What a format cannot say goes into comments: the true names of wires that need an alias, which
 * our readers restore, and the edges that are only presumed. */
#include "circuit/format/formats.h"

static inq_status make_alias(const inq_circuit *circuit, uint32_t wire, inq_name_test is_plain,
                             const inq_names *taken, inq_text *alias)
{
    const char *name = inq_names_at(circuit->names, wire);
    inq_text_reset(alias);
    inq_text_add(alias, g_ascii_isalpha(*name) ? "" : "w_");
    for (; *name; name++)
        inq_text_add_char(alias, g_ascii_isalnum(*name) ? *name : '_');
    while (alias->status == INQ_OK &&
           (!is_plain(alias->at) || inq_names_find(circuit->names, alias->at) != INQ_NONE ||
            inq_names_find(taken, alias->at) != INQ_NONE))
        inq_text_format(alias, "_%u", wire);
    return alias->status;
}

inq_status inq_aliases_write(const inq_circuit *circuit, inq_name_test is_plain, inq_text *text,
                             inq_names **written)
{
    INQ_AUTO inq_text alias = {0};
    INQ_TRY(inq_names_new(written));
    for (uint32_t wire = 0, number; wire < circuit->size; wire++) {
        const char *name = inq_names_at(circuit->names, wire);
        if (!is_plain(name)) {
            INQ_TRY(make_alias(circuit, wire, is_plain, *written, &alias));
            inq_text_format(text, INQ_NOTE_ALIAS "%s %s\n", alias.at, name);
            name = alias.at;
        }
        INQ_TRY(inq_names_add(*written, name, &number));
    }
    return INQ_OK;
}

void inq_presumed_write(const inq_circuit *circuit, uint32_t wire, const inq_names *written,
                        inq_text *text)
{
    const inq_gate gate = circuit->gates[wire];
    for (size_t edge = gate.first; edge < gate.first + gate.fan_in; edge++)
        if (circuit->presumed.at[edge])
            inq_text_format(text, "# %s is only presumed to read %s\n", inq_names_at(written, wire),
                            inq_names_at(written, circuit->edges.at[edge]));
}
