/* The readers and writers behind inq_circuit_read() and inq_circuit_write(). */
#pragma once

#include <inquest/network.h>

#include "base/text.h"
#include "circuit/format/netlist.h"

/* As inq_circuit_read(), but feedback is kept, and the circuit is not finished. */
INQ_MUST_CHECK inq_status inq_circuit_read_rules(inq_source *source, const char *format,
                                                 inq_circuit **circuit);

INQ_MUST_CHECK inq_status inq_bench_read(inq_netlist *netlist);
INQ_MUST_CHECK inq_status inq_blif_read(inq_netlist *netlist); /* BLIF-MV too */
INQ_MUST_CHECK inq_status inq_bnet_read(inq_netlist *netlist);
INQ_MUST_CHECK inq_status inq_sbml_read(inq_netlist *netlist);

INQ_MUST_CHECK inq_status inq_blif_write(const inq_circuit *circuit, inq_text *text);
INQ_MUST_CHECK inq_status inq_blif_mv_write(const inq_circuit *circuit, inq_text *text);
INQ_MUST_CHECK inq_status inq_bnet_write(const inq_circuit *circuit, inq_text *text);
INQ_MUST_CHECK inq_status inq_circuit_dot_write(const inq_circuit *circuit, inq_text *text);
INQ_MUST_CHECK inq_status inq_circuit_json_write(const inq_circuit *circuit, inq_text *text);

/* For two-valued wires. `edges` gives the sign of each of the circuit's. */
INQ_MUST_CHECK inq_status inq_sbml_write(const inq_circuit *circuit, const inq_regulation *edges,
                                         inq_text *text);

/* The metaid of a model that we wrote. Its wires go by their names, and not by their ids. */
#define INQ_SBML_NAMES_MARK "inquest_network"

/* Whether a format can hold a name. It must take any C identifier that ends in _ and a number. */
typedef bool (*inq_name_test)(const char *name);

bool inq_bnet_holds_name(const char *name);

/* Whether BoolNet fails on this name of an SBML species, once leading underscores are gone. We
 * write such a name with one more, and take that off when we read it. */
bool inq_boolnet_misreads(const char *name);

/* Writes a comment for each alias, and gives the names to write. Release those even on failure. */
INQ_MUST_CHECK inq_status inq_aliases_write(const inq_circuit *circuit, inq_name_test is_plain,
                                            inq_text *text, inq_names **written);

/* Writes a comment for each presumed input of the wire. */
void inq_presumed_write(const inq_circuit *circuit, uint32_t wire, const inq_names *written,
                        inq_text *text);
