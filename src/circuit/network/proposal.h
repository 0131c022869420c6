/* Proposing a better rule for one wire, without simulating each candidate. */
#pragma once

#include "circuit/network/stakes.h"

/* Often the rule that it has. */
inq_wire_rule inq_propose_rule(const inq_proposer *proposer, uint32_t wire, double temperature);

/* Draws a rule that differs by a literal, about as often as it is plausible. */
inq_wire_rule inq_draw_rule(const inq_proposer *proposer, uint32_t wire);
