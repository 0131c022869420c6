/* To find the stakes, the network is simulated with the wire held at 0, and at 1. That is exact
 * without feedback. With it, it overlooks what passing values switch on for good. */
#include "circuit/network/stakes.h"

void inq_copy_wanted(const inq_dynamics *dynamics, size_t blocks, const inq_slice *from,
                     inq_slice *to)
{
    for (size_t block = 0; block < blocks; block++) {
        for (uint32_t i = 0; i < dynamics->wanted_size; i++) {
            const size_t at =
                block * inq_outcome_size(dynamics->wires) + 2 * (size_t)dynamics->wanted[i];
            to[at] = from[at];
            to[at + 1] = from[at + 1];
        }
    }
}

void inq_restore_held(const inq_proposer *p)
{
    for (int value = 0; value < 2; value++)
        inq_copy_wanted(p->dynamics, inq_trials_blocks(&p->posterior->trials), p->outcomes,
                        p->held[value]);
}

/* ---- Counting in every experiment at once ---- */

INQ_SLICE_INLINE void clear_misfits(inq_block_stakes *stakes, uint32_t most)
{
    stakes->plane_count = 32 - (uint32_t)__builtin_clz(most);
    for (uint32_t plane = 0; plane < stakes->plane_count; plane++)
        for (int fate = 0; fate < INQ_FATES; fate++)
            stakes->planes[plane][fate] = INQ_SLICE_NONE;
}

INQ_SLICE_INLINE void add_misfits(inq_block_stakes *stakes, int fate, const inq_slice *misfits)
{
    inq_slice carry = *misfits;
    for (uint32_t plane = 0; plane < stakes->plane_count; plane++) {
        const inq_slice before = stakes->planes[plane][fate];
        stakes->planes[plane][fate] = before ^ carry;
        carry &= before;
    }
}

/* Finds each experiment's best fates, from the highest bit down, and returns their misfits. */
INQ_SLICE_INLINE uint32_t find_best(inq_block_stakes *stakes)
{
    inq_slice *best = stakes->is_best;
    uint32_t least = 0;
    best[0] = best[1] = best[2] = INQ_SLICE_ALL;
    for (uint32_t plane = stakes->plane_count; plane-- > 0;) {
        const inq_slice *bit = stakes->planes[plane];
        const inq_slice all = (~best[0] | bit[0]) & (~best[1] | bit[1]) & (~best[2] | bit[2]);
        for (int fate = 0; fate < INQ_FATES; fate++)
            best[fate] &= all | ~bit[fate];
        least = 2 * least + inq_slice_count(&all);
    }
    return least;
}

/* ---- By simulation ---- */

/* The present outcome serves for the wire's present value, so one run will often do. */
INQ_SLICE_INLINE void hold_wire(const inq_proposer *p, size_t wire, size_t block)
{
    const size_t start = block * inq_outcome_size(p->dynamics->wires);
    const inq_wire_trials *trials = inq_trials_block(&p->posterior->trials, block);
    const inq_slice *now = p->outcomes + start;
    inq_slice *at_0 = p->held[0] + start, *at_1 = p->held[1] + start;
    const inq_slice is_1 = now[2 * wire + 1], opposite = ~is_1;
    const inq_slice unsteady = ~(now[2 * wire] | is_1);
    inq_dynamics_run(p->dynamics, trials, &opposite, at_1);
    if (inq_slice_any(&unsteady))
        inq_dynamics_run(p->dynamics, trials, &INQ_SLICE_NONE, at_0);
    for (uint32_t i = 0; i < 2 * p->dynamics->wanted_size; i++) {
        const size_t literal = 2 * p->dynamics->wanted[i / 2] + i % 2;
        const inq_slice turned = at_1[literal];
        at_1[literal] = INQ_SLICE_SELECT(is_1, now[literal], turned);
        at_0[literal] =
            INQ_SLICE_SELECT(is_1, turned, INQ_SLICE_SELECT(unsteady, at_0[literal], now[literal]));
    }
}

/* A wire that follows the held one is taken to be unsteady when that is. */
INQ_SLICE_INLINE void count_misfits(const inq_proposer *p, size_t block, inq_block_stakes *stakes)
{
    const inq_dynamics *d = p->dynamics;
    clear_misfits(stakes, d->wanted_size);
    for (uint32_t i = 0; i < d->wanted_size; i++) {
        const size_t at = block * inq_outcome_size(d->wires) + 2 * (size_t)d->wanted[i];
        const inq_wire_trials *seen = inq_trials_block(&p->posterior->trials, block) + d->wanted[i];
        const inq_slice *is[2] = {p->held[0] + at, p->held[1] + at};
        const inq_slice follows = (is[0][0] ^ is[1][0]) | (is[0][1] ^ is[1][1]);
        for (int fate = 0; fate < INQ_FATES; fate++) {
            const inq_slice off = fate < 2 ? is[fate][0] : INQ_SLICE_NONE;
            const inq_slice on = fate < 2 ? is[fate][1] : INQ_SLICE_NONE;
            const inq_slice misfits = follows & ((seen->read[0] & ~off) | (seen->read[1] & ~on));
            add_misfits(stakes, fate, &misfits);
        }
    }
    for (; stakes->plane_count > 0; stakes->plane_count--) {
        const inq_slice *top = stakes->planes[stakes->plane_count - 1];
        const inq_slice any = top[0] | top[1] | top[2];
        if (inq_slice_any(&any))
            break;
    }
}

INQ_SLICE_INLINE void find_stakes_body(const inq_proposer *p, uint32_t wire)
{
    uint32_t least = 0;
    for (size_t block = inq_trials_blocks(&p->posterior->trials); block-- > 0;) {
        hold_wire(p, wire, block);
        count_misfits(p, block, &p->stakes[block]);
        least += find_best(&p->stakes[block]);
        p->stakes[block].least_from_here = least;
    }
}

INQ_SLICE_KERNEL(find_stakes, (const inq_proposer *p, uint32_t wire), (p, wire))

void inq_simulate_stakes(const inq_proposer *proposer, uint32_t wire)
{
    inq_dynamics_choose(proposer->dynamics, wire, true);
    find_stakes(proposer, wire);
}
