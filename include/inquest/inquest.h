/* All of inquest. */
#ifndef INQUEST_INQUEST_H
#define INQUEST_INQUEST_H

#include <inquest/box.h>
#include <inquest/circuit.h>
#include <inquest/clusters.h>
#include <inquest/conflicts.h>
#include <inquest/fingerprint.h>
#include <inquest/grammar_learn.h>
#include <inquest/graph.h>
#include <inquest/input.h>
#include <inquest/page.h>
#include <inquest/runner.h>
#include <inquest/tree.h>

#endif
