#ifndef INQ_CLI_CIRCUIT_VERDICT_H
#define INQ_CLI_CIRCUIT_VERDICT_H

#include <inquest/circuit.h>

#include "cli/cli.h"

/* Words a learner's verdict for the closing line and the report. */
void cli_circuit_verdict(const inq_wires *wires, const inq_circuit_options *options,
                         const inq_circuit_summary *summary, cli_outcome *outcome);

/* Lists the experiments that ended a run, on the terminal and in the report. */
inq_status cli_circuit_evidence(const inq_wires *wires, const inq_experiments *evidence,
                                cli_outcome *outcome);

#endif
