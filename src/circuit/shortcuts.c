/* Shortcuts, from the transitive closure. That is worked out for 64 wires at a time, one bit each,
 * so that memory stays linear. */
#include "circuit/measures.h"

/* Sets of the 64 wires at hand, for one wire of the circuit. */
typedef struct {
    uint64_t self;
    uint64_t ancestors;
    uint64_t descendants;
    uint64_t rejoins; /* those that are ancestors of a wire that it feeds */
} reachability;

static inq_status propagate_ancestors(const inq_circuit *cone, reachability *wires, uint32_t from,
                                      inq_indices *edges)
{
    for (uint32_t rank = from; rank < cone->size; rank++) {
        const uint32_t wire = cone->order[rank];
        const uint32_t *inputs, fan_in = inq_circuit_inputs(cone, wire, &inputs);
        uint64_t distant = 0;
        for (uint32_t p = 0; p < fan_in; p++)
            distant |= wires[inputs[p]].ancestors;
        wires[wire].ancestors = distant;
        for (uint32_t p = 0; p < fan_in; p++) {
            wires[wire].ancestors |= wires[inputs[p]].self;
            if (wires[inputs[p]].self & distant)
                INQ_TRY(INQ_APPEND(*edges, ((uint32_t[]){inputs[p], wire}), 2));
        }
    }
    return INQ_OK;
}

/* Returns the greatest width among the wires at hand. */
static uint32_t propagate_descendants(const inq_circuit *cone, reachability *wires)
{
    uint32_t widths[64] = {0}, widest = 0;
    for (uint32_t rank = cone->size; rank-- > 0;) {
        const reachability own = wires[cone->order[rank]];
        const uint32_t *inputs, fan_in = inq_circuit_inputs(cone, cone->order[rank], &inputs);
        for (uint32_t p = 0; p < fan_in; p++) {
            wires[inputs[p]].descendants |= own.descendants | own.self;
            wires[inputs[p]].rejoins |= own.ancestors;
        }
        for (uint64_t skipped = own.descendants & own.rejoins; skipped; skipped &= skipped - 1) {
            const uint32_t width = ++widths[__builtin_ctzll(skipped)];
            widest = INQ_MAX(widest, width);
        }
    }
    return widest;
}

inq_status inq_circuit_shortcuts(const inq_circuit *cone, inq_shortcuts *shortcuts)
{
    INQ_AUTO reachability *wires = NULL;
    *shortcuts = (inq_shortcuts){0};
    INQ_TRY(INQ_NEW(wires, cone->size));
    for (uint32_t from = 0; from < cone->size; from += 64) {
        memset(wires, 0, cone->size * sizeof *wires);
        for (uint32_t bit = 0; bit < 64 && from + bit < cone->size; bit++)
            wires[cone->order[from + bit]].self = UINT64_C(1) << bit;
        INQ_TRY(propagate_ancestors(cone, wires, from, &shortcuts->edges));
        const uint32_t width = propagate_descendants(cone, wires);
        shortcuts->width = INQ_MAX(shortcuts->width, width);
    }
    return INQ_OK;
}
