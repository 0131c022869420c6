/* The command MATRIX of a NEXUS block. */
#pragma once

#include "tree/input/input.h"
#include "tree/input/nexus_scanner.h"

/* What the commands DIMENSIONS, FORMAT and TAXLABELS have said. */
typedef struct {
    size_t taxa, columns; /* 0 if not given */
    const inq_names *labels;
    bool has_no_labels, is_interleaved;

    bool is_molecular, is_nucleotide;
    char missing, gap, match;
    char symbols[64];
    bool respects_case;

    bool has_no_diagonal;
    enum {
        INQ_LOWER_TRIANGLE,
        INQ_UPPER_TRIANGLE,
        INQ_BOTH_TRIANGLES
    } triangle;
} inq_nexus_format;

/* Both read up to the semicolon, and fill the input. */
INQ_MUST_CHECK inq_status inq_nexus_read_characters(inq_nexus_scanner *scanner,
                                                    const inq_nexus_format *format,
                                                    inq_input *input);
INQ_MUST_CHECK inq_status inq_nexus_read_distances(inq_nexus_scanner *scanner,
                                                   const inq_nexus_format *format,
                                                   inq_input *input);
