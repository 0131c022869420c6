/* A network is a circuit of two-valued wires whose feedback is kept. */
#pragma once

#include <inquest/network.h>

#include "circuit/circuit.h"
#include "circuit/network/rule.h"

struct inq_network {
    inq_circuit *circuit;  /* its order is that of the wires */
    inq_regulations edges; /* one for each of the circuit's, in the same order */
    bool is_poor;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_network, inq_network_free)

/* Takes over a circuit that is not finished, on failure too. */
INQ_MUST_CHECK inq_status inq_network_from_circuit(inq_circuit *circuit, inq_network **network);
INQ_MUST_CHECK inq_status inq_network_from_rules(const inq_names *wires, const inq_wire_rule *rules,
                                                 inq_network **network);
