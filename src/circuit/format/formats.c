#include "circuit/format/formats.h"

#include <string.h>

typedef struct {
    const char *name;
    inq_status (*read)(inq_netlist *netlist);
    inq_status (*write)(const inq_circuit *circuit, inq_text *text);
    bool two_valued;
} file_format;

static const file_format formats[] = {
    {"bench", inq_bench_read, NULL, true},
    {"blif", inq_blif_read, inq_blif_write, true},
    {"blif-mv", inq_blif_read, inq_blif_mv_write},
    {"bnet", inq_bnet_read, inq_bnet_write, true},
    {"sbml", inq_sbml_read},
    {"dot", NULL, inq_circuit_dot_write},
    {"json", NULL, inq_circuit_json_write},
};

static const file_format *find_format(const char *name)
{
    for (size_t i = 0; i < INQ_COUNT_OF(formats); i++)
        if (strcmp(name, formats[i].name) == 0)
            return &formats[i];
    return NULL;
}

/* The first line that is no comment tells the formats apart. */
static const char *recognise(const char *head)
{
    while (*(head += strspn(head, " \t\n")) == '#')
        head += strcspn(head, "\n");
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
            return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                      "this is no circuit in .bench, BLIF, BLIF-MV, "
                                      ".bnet or SBML-qual; if it is, name the format with --from");
    }
    const file_format *found = find_format(format);
    if (!found || !found->read)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "circuits are read as bench, blif, blif-mv, bnet or sbml, "
                        "not as '%s'",
                        format);

    inq_status status;
    inq_netlist netlist = {source, reading ? *reading : (inq_circuit_reading){0}};
    INQ_CHECK(inq_names_new(&netlist.names));
    INQ_CHECK(found->read(&netlist));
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

inq_status inq_wires_fit_format(const inq_wires *wires, const char *format)
{
    if (!format)
        return INQ_OK;
    const file_format *found = find_format(format);
    if (!found || !found->write)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "circuits are written as blif, blif-mv, bnet, dot or json, not as '%s'",
                        format);
    const uint32_t wire = found->two_valued ? first_multi_valued(wires) : INQ_NONE;
    if (wire != INQ_NONE)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "'%s' has %u values, and %s holds only two; use the format blif-mv",
                        inq_names_at(wires->names, wire), wires->values[wire], format);
    return INQ_OK;
}

inq_status inq_circuit_write(const inq_circuit *circuit, const char *format, char **text)
{
    *text = NULL;
    const inq_wires wires = inq_circuit_wires(circuit);
    INQ_TRY(inq_wires_fit_format(&wires, format));
    if (!format)
        format = first_multi_valued(&wires) == INQ_NONE ? "blif" : "blif-mv";
    inq_text written = {0};
    const inq_status status = find_format(format)->write(circuit, &written);
    if (status == INQ_OK)
        return inq_text_finish(&written, text);
    inq_free(written.at);
    return status;
}
