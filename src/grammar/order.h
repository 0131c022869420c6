/* The order of the leaves that meet at an edge. Each target reports a list of them. Two leaves on
 * one list take its order, and any other pair goes by first appearance. */
#pragma once

#include "grammar/algebra.h"

/* The lists hold `leaves` leaves, numbered by first appearance. If their order is total, writes it
 * and returns 0. Otherwise returns how many leaves it has put in `conflict`: two that come in both
 * orders, or three on a cycle. */
size_t inq_leaves_order(const inq_edge_target *targets, size_t arity, const uint32_t *positions,
                        uint32_t leaves, uint32_t *order, uint32_t conflict[3]);
