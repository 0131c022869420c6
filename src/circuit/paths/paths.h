/* Distinguishing Paths (Angluin, Aspnes, Chen and Reyzin; chapter 3 of Reyzin 2007).
 *
 * A path for a wire is a chain of free wires from it to the output, with values on the side that
 * let the output show the wire. Starting from the output's own empty path, each path reveals inputs
 * of its wire and is extended to them. A wire's distinguishing table says which of its values the
 * paths tell apart; being told apart by none is an equivalence, so we keep a partition. */
#ifndef INQ_CIRCUIT_PATHS_PATHS_H
#define INQ_CIRCUIT_PATHS_PATHS_H

#include "circuit/paths/lab.h"
#include "circuit/paths/variation.h"
#include "circuit/survey.h"

/* In a path, a wire that is neither on the chain nor at its side. */
#define INQ_PATH_OUTSIDE (INQ_NONE - 1)

enum {
    INQ_PATHS_WIDEST = INQ_MOST_CHANGES / 2, /* fan-in and shortcut width */
};

typedef struct {
    inq_lab *lab;
    const inq_circuit_options *options; /* with the fan-in filled in */
    inq_circuit *circuit;               /* gets its gates as they are found */

    inq_table
        stored; /* in order of arrival: an experiment in which the wire is free, then the wire */
    uint32_t processed; /* how many of them */
    inq_classes tables; /* without shortcuts; with them each context has its own */
} inq_paths;

/* Finds the paths and gates. Release the paths even if this fails. */
INQ_MUST_CHECK inq_status inq_paths_find(inq_lab *lab, const inq_wires *wires,
                                         const inq_circuit_options *options, inq_paths *paths);
void inq_paths_clear(inq_paths *paths);

/* Valid until the next is stored. */
static inline const uint32_t *inq_path_at(const inq_paths *paths, uint32_t path)
{
    return inq_table_key(&paths->stored, path, NULL);
}

static inline uint32_t inq_path_wire(const inq_paths *paths, uint32_t path)
{
    return inq_path_at(paths, path)[paths->lab->size];
}

/* Stores an experiment, which has room for one more entry, unless it is there already. */
INQ_MUST_CHECK inq_status inq_paths_store(inq_paths *paths, uint32_t *experiment, uint32_t wire);

/* The two forms behind inq_paths_find(). */
INQ_MUST_CHECK inq_status inq_paths_find_reduced(inq_paths *paths);
INQ_MUST_CHECK inq_status inq_paths_find_with_shortcuts(inq_paths *paths);

/* As inq_circuit_learn(), for checked wires and options that are not null. */
INQ_MUST_CHECK inq_status inq_circuit_learn_paths(inq_oracle *oracle, const inq_wires *wires,
                                                  const inq_circuit_options *options,
                                                  const inq_plan *plan, inq_circuit **circuit,
                                                  inq_circuit_summary *summary);

#endif
