#include "circuit/format/formats.h"

#include "io/format.h"

#include <string.h>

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

inq_status inq_circuit_read(inq_source *source, const char *format,
                            const inq_circuit_reading *reading, inq_circuit **circuit)
{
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

    inq_status status;
    inq_netlist netlist = {source, reading ? *reading : (inq_circuit_reading){0}};
    INQ_CHECK(inq_names_new(&netlist.names));
    INQ_CHECK(readers[row].read(&netlist));
    INQ_CHECK(inq_netlist_compile(&netlist, circuit));
done:
    inq_netlist_clear(&netlist);
    return status;
}

/* The first wire with more than two values, or INQ_NONE. */
static uint32_t first_multi_valued(const inq_wires *wires)
{
    for (uint32_t wire = 0; wire < inq_names_size(wires->names); wire++)
        if (wires->values[wire] > 2)
            return wire;
    return INQ_NONE;
}

static inq_status find_writer(const inq_wires *wires, const char *format, size_t *row)
{
    if (!format)
        format = first_multi_valued(wires) == INQ_NONE ? "blif" : "blif-mv";
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "circuits are written as", row));
    const uint32_t wire = writers[*row].two_valued ? first_multi_valued(wires) : INQ_NONE;
    if (wire != INQ_NONE)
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
    inq_text written = {0};
    const inq_status status = writers[row].write(circuit, &written);
    if (status == INQ_OK)
        return inq_text_finish(&written, text);
    inq_free(written.at);
    return status;
}
