#include "circuit/format/formats.h"

#include <string.h>

typedef struct {
    const char *name;
    inq_status (*read)(inq_netlist *netlist);
} file_format;

static const file_format formats[] = {
    {"bench", inq_bench_read}, {"blif", inq_blif_read}, {"blif-mv", inq_blif_read},
    {"bnet", inq_bnet_read},   {"sbml", inq_sbml_read},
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
        format = recognise(head);
        if (!format)
            return INQ_SOURCE_FAIL_AT(source, 0, 0,
                                      "this is no circuit in .bench, BLIF, BLIF-MV, "
                                      ".bnet or SBML-qual");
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
