/* The files of the circuit commands. */
#pragma once

#include "cli/files.h"
#include "cli/output.h"

#define CLI_CIRCUIT_FROM_OPTION                                               \
    CLI_CHOICE("from", CLI_WORDS("bench", "blif", "blif-mv", "bnet", "sbml"), \
               "the circuit's format, if not by content")
#define CLI_CUT_FEEDBACK_OPTION \
    CLI_FLAG("cut-feedback", "let each edge that closes a cycle read a new input, NAME@prev")

/* Heeds those two options. `observe` may be null. */
inq_status cli_read_circuit(const cli_call *call, const char *path, const char *observe,
                            inq_circuit **circuit);

static inline const char *cli_observed_name(const inq_circuit *circuit)
{
    const inq_wires wires = inq_circuit_wires(circuit);
    return inq_names_at(wires.names, wires.observed);
}
