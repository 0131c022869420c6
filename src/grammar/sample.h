/* Random members of a grammar's language. */
#pragma once

#include "grammar/corpus.h"
#include "grammar/grammar.h"

/* As inq_grammar_sample(), but adds them to a corpus. */
INQ_MUST_CHECK inq_status inq_sample_exactly(const inq_grammar *grammar, uint32_t edges,
                                             size_t count, uint64_t seed, inq_corpus *members);

/* Adds `count` members, unless none has at most `edges` edges. Each size that has some is equally
 * likely. */
INQ_MUST_CHECK inq_status inq_sample_up_to(const inq_grammar *grammar, uint32_t edges, size_t count,
                                           uint64_t seed, inq_corpus *members);
