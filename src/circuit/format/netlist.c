#include "circuit/format/netlist.h"

enum {
    MOST_WIRES = 1000000,
    MOST_STEPS = 32 << 20,
    MOST_MIB = 256, /* as for a file */
};

inq_status inq_netlist_charge(inq_netlist *netlist, double bytes)
{
    netlist->flat_bytes += bytes;
    if (netlist->flat_bytes > MOST_MIB * INQ_MIB)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "%s: with its parts put in, the circuit passes %d MiB, the limit",
                        inq_source_name(netlist->source), MOST_MIB);
    return INQ_OK;
}

uint32_t inq_netlist_find_alias(const inq_netlist *netlist, const char *alias)
{
    const uint32_t number = netlist->aliases ? inq_names_find(netlist->aliases, alias) : INQ_NONE;
    return number == INQ_NONE ? INQ_NONE : netlist->aliased.at[number];
}

static inq_status find_or_add(inq_netlist *netlist, const char *name, uint32_t *wire)
{
    *wire = inq_netlist_find_alias(netlist, name);
    if (*wire != INQ_NONE)
        return INQ_OK;
    INQ_TRY(inq_names_add(netlist->names, name, wire));
    if (*wire < netlist->nets.size)
        return INQ_OK;
    if (*wire == MOST_WIRES)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: more than %d wires; keep only the cone to be observed",
                        inq_source_name(netlist->source), MOST_WIRES);
    return INQ_PUSH(netlist->nets, (inq_net){.values = 2, .line = netlist->line});
}

inq_status inq_netlist_wire(inq_netlist *netlist, const char *name, uint32_t *wire)
{
    const inq_netlist_scope *scope = netlist->scope;
    if (!scope)
        return find_or_add(netlist, name, wire);
    const uint32_t port = inq_table_find(&scope->ports, name, strlen(name));
    if (port != INQ_NONE) {
        *wire = scope->wires.at[port];
        return INQ_OK;
    }
    inq_text *scoped = &netlist->scoped_name;
    inq_text_reset(scoped);
    inq_text_add(scoped, scope->prefix.at);
    inq_text_add(scoped, name);
    INQ_TRY(scoped->status);
    INQ_TRY(inq_netlist_charge(netlist, (double)scope->prefix.size));
    return find_or_add(netlist, scoped->at, wire);
}

inq_status inq_netlist_output(inq_netlist *netlist, const char *name)
{
    uint32_t wire;
    INQ_TRY(inq_netlist_wire(netlist, name, &wire));
    if (netlist->nets.at[wire].is_output)
        return INQ_OK;
    netlist->nets.at[wire].is_output = true;
    return INQ_PUSH(netlist->outputs, wire);
}

inq_status inq_netlist_define(inq_netlist *netlist, const char *name, uint32_t *wire)
{
    INQ_TRY(inq_netlist_wire(netlist, name, wire));
    inq_net *net = &netlist->nets.at[*wire];
    if (net->defined)
        return INQ_NETLIST_FAIL(netlist, "'%s' is already defined on line %u; keep one of the two",
                                inq_names_at(netlist->names, *wire), net->line);
    netlist->inputs.size = 0;
    net->defined = true;
    net->line = netlist->line;
    net->first = net->end = (uint32_t)netlist->steps.size;
    return INQ_OK;
}

inq_status inq_netlist_input(inq_netlist *netlist, const char *name)
{
    uint32_t wire;
    INQ_TRY(inq_netlist_wire(netlist, name, &wire));
    inq_netlist_step(netlist, INQ_STEP_MENTION, wire);
    return INQ_PUSH(netlist->inputs, wire);
}

inq_status inq_netlist_end(inq_netlist *netlist, uint32_t wire)
{
    netlist->nets.at[wire].end = (uint32_t)netlist->steps.size;
    return netlist->status;
}

inq_status inq_netlist_latch(inq_netlist *netlist, const char *name, uint32_t start)
{
    if (!netlist->reading.cut_feedback) {
        const inq_status status =
            INQ_NETLIST_FAIL(netlist,
                             "'%s' is a latch, which holds feedback from an earlier step; to treat "
                             "latches as input wires, cut the feedback",
                             name);
        inq_message_set_option("cut_feedback");
        return status;
    }
    uint32_t wire;
    INQ_TRY(inq_netlist_define(netlist, name, &wire));
    netlist->nets.at[wire].rest = start;
    return INQ_OK;
}

void inq_netlist_step(inq_netlist *netlist, inq_step_kind kind, uint32_t operand)
{
    if (netlist->status != INQ_OK)
        return;
    if (netlist->steps.size == MOST_STEPS)
        netlist->status = INQ_FAIL(INQ_TOO_LARGE,
                                   "%s: the rules are too long in all; keep only "
                                   "the cone to be observed",
                                   inq_source_name(netlist->source));
    else
        netlist->status = INQ_PUSH(netlist->steps, (inq_step){kind, operand});
}

void inq_netlist_test(inq_netlist *netlist, uint32_t wire, uint32_t value)
{
    inq_netlist_step(netlist, INQ_STEP_READ, wire);
    inq_netlist_step(netlist, INQ_STEP_NUMBER, value);
    inq_netlist_step(netlist, INQ_STEP_APPLY, INQ_OP_EQUAL);
}

void inq_netlist_negate(inq_netlist *netlist)
{
    inq_netlist_step(netlist, INQ_STEP_NUMBER, 1);
    inq_netlist_step(netlist, INQ_STEP_APPLY, INQ_OP_XOR);
}

inq_status inq_netlist_alias(inq_netlist *netlist, const char *alias, const char *name)
{
    uint32_t wire, number;
    INQ_TRY(inq_netlist_wire(netlist, name, &wire));
    if (!netlist->aliases)
        INQ_TRY(inq_names_new(&netlist->aliases));
    INQ_TRY(inq_names_add(netlist->aliases, alias, &number));
    if (number < netlist->aliased.size || inq_names_find(netlist->names, alias) != INQ_NONE)
        return INQ_NETLIST_FAIL(netlist, "the alias '%s' is already in use", alias);
    return INQ_PUSH(netlist->aliased, wire);
}

static inq_status note_alias(inq_netlist *netlist, char *words)
{
    const char *alias = strsep(&words, " ");
    if (!words)
        return INQ_NETLIST_FAIL(netlist, "the alias '%s' stands for no name", alias);
    return inq_netlist_alias(netlist, alias, words);
}

inq_status inq_netlist_line(inq_netlist *netlist, char **line)
{
    INQ_TRY(inq_source_line(netlist->source, line, NULL));
    if (!*line)
        return INQ_OK;
    netlist->line = (uint32_t)inq_source_line_number(netlist->source);
    g_strstrip(*line);
    if (g_str_has_prefix(*line, INQ_NOTE_ALIAS))
        INQ_TRY(note_alias(netlist, *line + strlen(INQ_NOTE_ALIAS)));
    else if (g_str_has_prefix(*line, INQ_NOTE_OBSERVE))
        INQ_TRY(inq_netlist_output(netlist, *line + strlen(INQ_NOTE_OBSERVE)));
    (*line)[strcspn(*line, "#")] = '\0';
    for (char *space = *line; (space = strstr(space, INQ_NO_BREAK_SPACE));)
        space[0] = space[1] = ' ';
    g_strstrip(*line);
    return INQ_OK;
}

void inq_netlist_clear(inq_netlist *netlist)
{
    inq_names_free(netlist->names);
    inq_names_free(netlist->aliases);
    INQ_FREE(netlist->nets.at, netlist->steps.at, netlist->outputs.at, netlist->inputs.at,
             netlist->aliased.at, netlist->scoped_name.at);
}
