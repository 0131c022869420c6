/* A single graph or context. */
#pragma once

#include <inquest/grammar.h>

#include "grammar/algebra.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_dag, inq_dag_free)

struct inq_dag {
    inq_algebra algebra;
    uint32_t term;
    char *text; /* or null */
};

/* Copies the term. */
INQ_MUST_CHECK inq_status inq_dag_from_term(const inq_algebra *algebra, uint32_t term,
                                            inq_dag **dag);
