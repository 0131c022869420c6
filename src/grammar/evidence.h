/* What the learners of documents report alike. */
#pragma once

#include <inquest/grammar_learn.h>

#include "query/queries.h"

/* Adds the verdicts on all answered questions. "Cannot tell" counts as a rejection too. */
void inq_evidence_count_verdicts(inq_grammar_evidence *evidence, const inq_queries *queries);
