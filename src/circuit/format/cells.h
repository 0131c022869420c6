/* The cells that a BLIF file may use without defining them: Yosys's own, and the simple gates and
 * flip-flops of cell libraries, which are known by their names. */
#pragma once

#include "circuit/format/netlist.h"

typedef struct {
    const char *name, *wire;
} inq_pin;

/* Defines the wire at the cell's output, and reorders the pins. An unknown cell is refused. */
INQ_MUST_CHECK inq_status inq_cell_add(inq_netlist *netlist, const char *name, inq_pin *pins,
                                       size_t size);
