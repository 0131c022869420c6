#include "circuit/format/formats.h"

#include "io/format.h"

static const struct {
    const char *name;
    inq_status (*read)(inq_netlist *netlist);
} readers[] = {
    {"bench", inq_bench_read}, {"blif", inq_blif_read}, {"blif-mv", inq_blif_read},
    {"bnet", inq_bnet_read},   {"sbml", inq_sbml_read},
};

static const struct {
    const char *name;
    inq_status (*write)(const inq_circuit *circuit, inq_text *text);
    bool two_valued;
} writers[] = {
    {"blif", inq_blif_write, .two_valued = true},
    {"blif-mv", inq_blif_mv_write},
    {"bnet", inq_bnet_write, .two_valued = true},
    {"dot", inq_circuit_dot_write},
    {"json", inq_circuit_json_write},
};

/* The first line that is no comment tells the formats apart. */
static const char *recognise(const char *head)
{
    head = inq_format_skip_comments(head);
    if (*head == '<')
        return "sbml";
    if (*head == '.')
        return "blif";
    const char mark = head[strcspn(head, ",=(\n")];
    return mark == ',' ? "bnet" : mark == '=' || mark == '(' ? "bench" : NULL;
}

static inq_status read_netlist(inq_netlist *netlist, const char *format, inq_circuit **circuit)
{
    inq_source *source = netlist->source;
    *circuit = NULL;
    if (!format) {
        const char *head;
        INQ_TRY(inq_source_peek(source, &head));
        if (!*head)
            return INQ_SOURCE_FAIL_AT(source, 0, 0, "the file is empty");
        format = recognise(head);
        if (!format)
            return INQ_FAIL_OPTION(INQ_BAD_INPUT, "from",
                                   "%s: this is no circuit in .bench, BLIF, BLIF-MV, .bnet or "
                                   "SBML-qual; if it is, name its format",
                                   inq_source_name(source));
    }
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(readers, format, "circuits are read from", &row));
    INQ_TRY(inq_names_new(&netlist->names));
    INQ_TRY(readers[row].read(netlist));
    return inq_netlist_compile(netlist, circuit);
}

inq_status inq_circuit_read(inq_source *source, const char *format,
                            const inq_circuit_reading *reading, inq_circuit **circuit)
{
    INQ_AUTO_CLEAR(inq_netlist_clear) inq_netlist netlist = {.source = source};
    if (reading)
        netlist.reading = *reading;
    return read_netlist(&netlist, format, circuit);
}

inq_status inq_circuit_read_rules(inq_source *source, const char *format, inq_circuit **circuit)
{
    INQ_AUTO_CLEAR(inq_netlist_clear)
    inq_netlist netlist = {.source = source, .keeps_feedback = true};
    return read_netlist(&netlist, format, circuit);
}

static inq_status find_writer(const inq_wires *wires, const char *format, size_t *row)
{
    const uint32_t size = inq_names_size(wires->names);
    uint32_t wire = 0; /* the first with more than two values */
    while (wire < size && wires->values[wire] <= 2)
        wire++;
    if (!format)
        format = wire < size ? "blif-mv" : "blif";
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "circuits are written as", row));
    if (writers[*row].two_valued && wire < size)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "'%s' has %u values, and %s holds only two; use the format blif-mv",
                        inq_names_at(wires->names, wire), wires->values[wire], format);
    return INQ_OK;
}

inq_status inq_wires_fit_format(const inq_wires *wires, const char *format)
{
    size_t row;
    return find_writer(wires, format, &row);
}

inq_status inq_circuit_write(const inq_circuit *circuit, const char *format, char **text)
{
    *text = NULL;
    const inq_wires wires = inq_circuit_wires(circuit);
    size_t row;
    INQ_TRY(find_writer(&wires, format, &row));
    INQ_AUTO inq_text written = {0};
    INQ_TRY(writers[row].write(circuit, &written));
    return inq_text_finish(&written, text);
}
