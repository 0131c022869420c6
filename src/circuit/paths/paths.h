/* Distinguishing Paths (Angluin, Aspnes, Chen and Reyzin; chapter 3 of Reyzin 2007).
 *
 * A path for a wire is a chain of free wires from it to the output, with values on the side that
 * let the output show the wire. Starting from the output's own empty path, each path reveals inputs
 * of its wire and is extended to them. A wire's distinguishing table says which of its values the
 * paths tell apart; being told apart by none is an equivalence, so we keep a partition. */
#pragma once

#include "circuit/measures.h"
#include "circuit/paths/injector.h"
#include "circuit/paths/variation.h"

/* In a path, a wire that is neither on the chain nor at its side. */
#define INQ_PATH_OUTSIDE (INQ_NONE - 1)

enum {
    INQ_PATHS_WIDEST = INQ_MOST_CHANGES / 2, /* fan-in and shortcut width */
    INQ_SHORTCUTS_MOST_VALUES = 64,          /* so that a set of them is a word */
};

typedef struct {
    inq_injector *injector;
    const inq_circuit_options *options; /* with the fan-in filled in */
    inq_circuit *circuit;               /* gets its gates as they are found */

    /* In order of arrival: an experiment in which the wire is free, and then the wire. */
    inq_table stored;
    uint32_t processed; /* how many of them */
    inq_classes tables; /* without shortcuts; with them each context has its own */
    inq_table decisive; /* the experiments from which inputs and rows of gates were read */
} inq_paths;

void inq_paths_clear(inq_paths *paths);

/* Valid until the next is stored. */
static inline const uint32_t *inq_path_at(const inq_paths *paths, uint32_t path)
{
    return inq_table_key(&paths->stored, path, NULL);
}

static inline uint32_t inq_path_wire(const inq_paths *paths, uint32_t path)
{
    return inq_path_at(paths, path)[paths->circuit->size];
}

/* Stores an experiment, which has room for one more entry, unless it is there already. */
INQ_MUST_CHECK inq_status inq_paths_store(inq_paths *paths, uint32_t *experiment, uint32_t wire);

/* Notes an experiment as decisive, or the ones that give a wire each of its values. */
INQ_MUST_CHECK inq_status inq_paths_rely_on(inq_paths *paths, const uint32_t *experiment);
INQ_MUST_CHECK inq_status inq_paths_rely_on_values(inq_paths *paths, uint32_t *experiment,
                                                   uint32_t wire);

/* Copies a path that has no outside wires, and lists the wires that it fixes. */
INQ_MUST_CHECK inq_status inq_paths_load(const inq_paths *paths, uint32_t path,
                                         uint32_t *experiment, inq_indices *fixed);

/* The values of a wire that give the output seen when it is free, as it is in the experiment. */
INQ_MUST_CHECK inq_status inq_paths_observe(inq_paths *paths, uint32_t *experiment, uint32_t wire,
                                            uint64_t *possible);

/* Each finds the paths and gates, starting from none: without shortcuts, or for a promised width.
 */
INQ_MUST_CHECK inq_status inq_paths_find_reduced(inq_paths *paths);
INQ_MUST_CHECK inq_status inq_paths_find_with_shortcuts(inq_paths *paths);

/* Replaces the gates of a circuit with shortcuts by ones that fit all within k changes of the first
 * `count` paths. proven[w * wires + v] says that v is an input of w; any others are presumed. */
INQ_MUST_CHECK inq_status inq_paths_choose_gates(inq_paths *paths, uint32_t count,
                                                 const bool *proven);
