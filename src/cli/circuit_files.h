/* The files of the circuit commands. */
#pragma once

#include "cli/files.h"
#include "cli/output.h"

#include <inquest/network.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_network, inq_network_free)

#define CLI_CIRCUIT_FROM_OPTION                                               \
    CLI_CHOICE("from", CLI_WORDS("bench", "blif", "blif-mv", "bnet", "sbml"), \
               "the circuit's format, if not by content")
#define CLI_CUT_FEEDBACK_OPTION \
    CLI_FLAG("cut-feedback", "let each edge that closes a cycle read a new input, NAME@prev")

/* Heeds those two options. `observe` may be null. */
inq_status cli_read_circuit(const cli_call *call, const char *path, const char *observe,
                            inq_circuit **circuit);

#define CLI_NETWORK_FROM_OPTION \
    CLI_CHOICE("from", CLI_WORDS("bnet", "sbml"), "the network's format, if not by content")

/* Heeds that option. */
inq_status cli_read_network(const cli_call *call, const char *path, inq_network **network);

/* Reads the table of --experiments, as inq_perturbations_read() does. */
inq_status cli_read_experiments(const cli_call *call, inq_names *wires, inq_perturbations *list);

static inline const char *cli_observed_name(const inq_circuit *circuit)
{
    const inq_wires wires = inq_circuit_wires(circuit);
    return inq_names_at(wires.names, wires.observed);
}
