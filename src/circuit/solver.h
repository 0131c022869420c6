/* A SAT solver that fails as the rest of the library does: with a status, in bounded time.
 *
 * Variables count from 1, and a negative literal is a variable's negation. Clauses and assumptions
 * are only noted until the next search, which also reports any lack of memory for them. */
#pragma once

#include "base/memory.h"

#include <setjmp.h>

typedef INQ_ARRAY(int) inq_literals;

/* All zeros is a solver without clauses. It must stay in place once it has searched. */
typedef struct {
    int variables;
    inq_literals clauses; /* each ends in 0 */
    inq_literals assumptions;
    bool out_of_memory; /* then it can only be cleared */

    struct PicoSAT *engine;
    struct inq_solver_block *blocks; /* all of the engine's memory */
    jmp_buf escape;                  /* from the engine, when memory runs out during a search */
} inq_solver;

void inq_solver_clear(inq_solver *solver);

static inline int inq_solver_variable(inq_solver *solver)
{
    return ++solver->variables;
}

/* Adds a literal to the open clause, which 0 ends. */
void inq_solver_add(inq_solver *solver, int literal);

/* Adds a whole clause of up to three literals; those that it lacks are 0. */
void inq_solver_clause(inq_solver *solver, int first, int second, int third);

/* For the next search alone. */
void inq_solver_assume(inq_solver *solver, int literal);

/* INQ_TOO_LARGE if a fixed amount of work does not decide it; the solver can still be used. */
INQ_MUST_CHECK inq_status inq_solver_search(inq_solver *solver, bool *found);

/* In what the last search found. */
bool inq_solver_is_true(const inq_solver *solver, int literal);
