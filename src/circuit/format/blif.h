/* What the two halves of the BLIF reader share: lines and covers, and BLIF-MV's tables. */
#ifndef INQ_CIRCUIT_FORMAT_BLIF_H
#define INQ_CIRCUIT_FORMAT_BLIF_H

#include "circuit/format/formats.h"

typedef struct {
    inq_netlist *netlist;
    inq_text line; /* with its continuations */
    INQ_ARRAY(char *) words;

    /* The gate whose rows are being read. */
    uint32_t output; /* INQ_NONE between gates */
    inq_indices inputs;
    uint32_t fallback; /* its value where no row applies, or INQ_DIAGRAM_UNSET */

    bool multi_valued; /* rows are those of BLIF-MV */
    inq_table symbols; /* "WIRE NAME" for each named value, and beside them the values */
    inq_indices symbol_values;
    inq_text symbol;
} inq_blif_reader;

/* Each takes the current words. */
INQ_MUST_CHECK inq_status inq_blif_mv_declare(inq_blif_reader *r);
INQ_MUST_CHECK inq_status inq_blif_mv_default(inq_blif_reader *r);
INQ_MUST_CHECK inq_status inq_blif_mv_row(inq_blif_reader *r);

#endif
