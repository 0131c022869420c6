/* PicoSAT ends the process when an allocation fails. So it gets an allocator that jumps out
 * instead, and that chains its blocks, since an interrupted engine cannot free them. */
#include "circuit/solver.h"

#include "base/heap.h"

#include <picosat/picosat.h>

enum {
    /* Work is counted and not timed, so that a result does not depend on the machine. */
    MOST_PROPAGATIONS = 20000000,
};

typedef struct inq_solver_block {
    _Alignas(max_align_t) struct inq_solver_block *next;
    struct inq_solver_block **link; /* what points at this one */
} solver_block;

static void unchain(const solver_block *b)
{
    *b->link = b->next;
    if (b->next)
        b->next->link = b->link;
}

static void chain(inq_solver *solver, solver_block *b)
{
    *b = (solver_block){solver->blocks, &solver->blocks};
    if (b->next)
        b->next->link = &b->next;
    solver->blocks = b;
}

static void release(void *context, void *memory, size_t bytes)
{
    (void)context;
    (void)bytes;
    if (!memory)
        return;
    unchain((solver_block *)memory - 1);
    inq_free((solver_block *)memory - 1);
}

static void *resize(void *context, void *memory, size_t old_bytes, size_t bytes)
{
    inq_solver *solver = context;
    if (bytes == 0) {
        release(solver, memory, old_bytes);
        return NULL;
    }
    solver_block *b =
        inq_heap_resize(memory ? (solver_block *)memory - 1 : NULL, sizeof *b + bytes);
    if (!b)
        longjmp(solver->escape, 1);
    if (memory)
        unchain(b);
    chain(solver, b);
    return b + 1;
}

static void *allocate(void *context, size_t bytes)
{
    return resize(context, NULL, 0, bytes);
}

void inq_solver_clear(inq_solver *solver)
{
    for (solver_block *b = solver->blocks, *next; b; b = next) {
        next = b->next;
        inq_free(b);
    }
    INQ_FREE(solver->clauses.at, solver->assumptions.at);
    *solver = (inq_solver){0};
}

void inq_solver_add(inq_solver *solver, int literal)
{
    solver->out_of_memory = solver->out_of_memory || INQ_PUSH(solver->clauses, literal) != INQ_OK;
}

void inq_solver_clause(inq_solver *solver, int first, int second, int third)
{
    const int literals[] = {first, second, third};
    for (size_t i = 0; i < INQ_COUNT_OF(literals) && literals[i]; i++)
        inq_solver_add(solver, literals[i]);
    inq_solver_add(solver, 0);
}

void inq_solver_assume(inq_solver *solver, int literal)
{
    solver->out_of_memory =
        solver->out_of_memory || INQ_PUSH(solver->assumptions, literal) != INQ_OK;
}

static int run_engine(inq_solver *solver)
{
    if (!solver->engine) {
        solver->engine = picosat_minit(solver, allocate, resize, release);
        picosat_set_global_default_phase(solver->engine, 0);
    }
    PicoSAT *engine = solver->engine;
    while (picosat_variables(engine) < solver->variables)
        picosat_inc_max_var(engine);
    for (size_t i = 0; i < solver->clauses.size; i++)
        picosat_add(engine, solver->clauses.at[i]);
    for (size_t i = 0; i < solver->assumptions.size; i++)
        picosat_assume(engine, solver->assumptions.at[i]);
    solver->clauses.size = solver->assumptions.size = 0;
    picosat_set_propagation_limit(engine, picosat_propagations(engine) + MOST_PROPAGATIONS);
    return picosat_sat(engine, -1);
}

/* False if memory ran out. */
static bool run_guarded(inq_solver *solver, int *verdict)
{
    if (setjmp(solver->escape))
        return false;
    *verdict = run_engine(solver);
    return true;
}

inq_status inq_solver_search(inq_solver *solver, bool *found)
{
    int verdict = PICOSAT_UNKNOWN;
    solver->out_of_memory = solver->out_of_memory || !run_guarded(solver, &verdict);
    *found = verdict == PICOSAT_SATISFIABLE;
    if (solver->out_of_memory)
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory in the SAT solver");
    if (verdict == PICOSAT_UNKNOWN)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "the gates are too intricate: the SAT solver gave up after %d million "
                        "steps; observe a wire with fewer ancestors, or split the widest gates",
                        MOST_PROPAGATIONS / 1000000);
    return INQ_OK;
}

bool inq_solver_is_true(const inq_solver *solver, int literal)
{
    return picosat_deref(solver->engine, literal) > 0;
}
