#ifndef INQ_CLI_CIRCUIT_VERDICT_H
#define INQ_CLI_CIRCUIT_VERDICT_H

#include <inquest/circuit.h>

#include "cli/cli.h"

/* Words a learner's verdict for the closing line and the report. */
inq_status cli_circuit_verdict(const inq_wires *wires, const inq_circuit_options *options,
                               const inq_circuit_summary *summary, cli_outcome *outcome);

#endif
