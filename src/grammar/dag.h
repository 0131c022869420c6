/* A single graph or context. */
#ifndef INQ_GRAMMAR_DAG_H
#define INQ_GRAMMAR_DAG_H

#include <inquest/grammar.h>

#include "grammar/algebra.h"

struct inq_dag {
    inq_algebra algebra;
    uint32_t term;
};

/* Copies the term. */
INQ_MUST_CHECK inq_status inq_dag_from_term(const inq_algebra *algebra, uint32_t term,
                                            inq_dag **dag);

/* Passes `status` on, and frees the graph if that is a failure. */
INQ_MUST_CHECK inq_status inq_dag_keep_if(inq_status status, inq_dag **dag);

#endif
