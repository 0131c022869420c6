/* All of inquest. */
#ifndef INQUEST_INQUEST_H
#define INQUEST_INQUEST_H

#include <inquest/bisect.h>
#include <inquest/box.h>
#include <inquest/circuit.h>
#include <inquest/clusters.h>
#include <inquest/conflicts.h>
#include <inquest/factors.h>
#include <inquest/fingerprint.h>
#include <inquest/grammar_learn.h>
#include <inquest/graph.h>
#include <inquest/input.h>
#include <inquest/linkage.h>
#include <inquest/network.h>
#include <inquest/order.h>
#include <inquest/page.h>
#include <inquest/pools.h>
#include <inquest/reduce.h>
#include <inquest/runner.h>
#include <inquest/tree.h>

#endif
