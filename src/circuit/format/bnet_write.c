/* Writing .bnet as BoolNet and PyBoolNet read it. */
#include "circuit/format/cover.h"

/* BoolNet takes these for operators and constants, in either case. */
static const char *const reserved[] = {"true",  "false", "all",    "any",    "maj",   "sumgt",
                                       "sumlt", "sumis", "timegt", "timelt", "timeis"};

static bool is_reserved(const char *name)
{
    for (size_t i = 0; i < INQ_COUNT_OF(reserved); i++)
        if (inq_is_keyword(name, reserved[i]))
            return true;
    return false;
}

bool inq_boolnet_misreads(const char *name)
{
    name += strspn(name, "_");
    return g_ascii_isdigit(*name) || is_reserved(name);
}

bool inq_bnet_holds_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!g_ascii_isalnum(*at) && *at != '_')
            return false;
    return *name && !g_ascii_isdigit(*name) && !is_reserved(name);
}

inq_status inq_bnet_write(const inq_circuit *circuit, inq_text *text)
{
    g_autoptr(inq_names) names = NULL;
    inq_text_add(text, "targets, factors\n");
    INQ_TRY(inq_aliases_write(circuit, inq_bnet_holds_name, text, &names));
    if (circuit->observed != INQ_NONE)
        inq_text_format(text, INQ_NOTE_OBSERVE "%s\n", inq_names_at(names, circuit->observed));
    for (uint32_t i = 0; i < circuit->size; i++) {
        const uint32_t wire = circuit->order[i];
        inq_presumed_write(circuit, wire, names, text);
        inq_text_format(text, "%s, ", inq_names_at(names, wire));
        if (circuit->gates[wire].function == 0)
            inq_text_add(text, inq_names_at(names, wire));
        else
            INQ_TRY(inq_formula_add(text, circuit, wire, names, INQ_COVER_MOST_CELLS));
        inq_text_add_char(text, '\n');
    }
    return INQ_OK;
}
