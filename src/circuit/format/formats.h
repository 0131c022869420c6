/* The readers and writers behind inq_circuit_read() and inq_circuit_write(). */
#ifndef INQ_CIRCUIT_FORMAT_FORMATS_H
#define INQ_CIRCUIT_FORMAT_FORMATS_H

#include "base/text.h"
#include "circuit/format/netlist.h"

INQ_MUST_CHECK inq_status inq_bench_read(inq_netlist *netlist);
INQ_MUST_CHECK inq_status inq_blif_read(inq_netlist *netlist); /* BLIF-MV too */
INQ_MUST_CHECK inq_status inq_bnet_read(inq_netlist *netlist);
INQ_MUST_CHECK inq_status inq_sbml_read(inq_netlist *netlist);

#endif
