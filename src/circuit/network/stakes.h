/* What is at stake in one wire's rule: the misfits of each experiment, for each fate of the wire.
 */
#pragma once

#include "circuit/network/posterior.h"

enum {
    INQ_COUNT_PLANES = 10, /* the bits of INQ_NETWORK_MOST_WIRES */
    INQ_FATES = 3,         /* of a wire in an experiment: 0, 1 and INQ_NO_LEVEL */
};

/* The misfits that depend on the wire, in one block. */
typedef struct {
    inq_slice planes[INQ_COUNT_PLANES][INQ_FATES]; /* each experiment's count, in binary */
    uint32_t plane_count;
    inq_slice is_best[INQ_FATES];
    uint32_t least_from_here; /* the fewest that any rule has, in this block and those after it */

    /* For the place at hand: whether the rule keeps the wire at 0, and at 1, if the new literal is
     * false, and if it is true. */
    inq_slice keeps[2][2];
} inq_block_stakes;

typedef struct {
    const inq_network_posterior *posterior;
    inq_dynamics *dynamics;
    inq_random *random;
    inq_slice *outcomes; /* of the present network */

    /* Copies of `outcomes` between proposals. During one, the outcomes with the wire at 0 and 1. */
    inq_slice *held[2];
    inq_block_stakes *stakes; /* for each block */
} inq_proposer;

/* Leaves the two outcomes in `held`. */
void inq_simulate_stakes(const inq_proposer *proposer, uint32_t wire);

/* Must follow each proposal. */
void inq_restore_held(const inq_proposer *proposer);

/* Copies the outcomes of the wanted wires. */
void inq_copy_wanted(const inq_dynamics *dynamics, size_t blocks, const inq_slice *from,
                     inq_slice *to);
