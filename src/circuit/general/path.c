/* Sensitising a path, as in test generation for circuits.
 *
 * A depth-first search extends a chain of free wires from the probed gate towards the output. It
 * simulates the chain once for each value of the gate that is of interest, in lanes, and pins each
 * new gate's other inputs so that the first two lanes stay apart. Pins are shared, so shortcuts are
 * respected. A wire is never entered twice with the same two values: that makes the search linear,
 * at the price of missing a path that only other pins would have opened. */
#include "circuit/general/path.h"

#include <string.h>

enum {
    /* How many workable settings of a gate's side inputs compete to keep most lanes apart. */
    CONTENDERS = 12,
};

typedef enum {
    OPEN,
    PINNED,
    CHAINED,
} role;

typedef struct {
    uint32_t wire;
    uint32_t first_reader, readers_tried;
    uint32_t pins_before; /* the trail's length before the wire joined */
} link;

struct inq_pathfinder {
    const inq_schematic *draft;
    uint32_t lane_count;
    uint8_t *roles;
    uint8_t *lanes;   /* most_values for each wire; a pinned wire uses the first */
    inq_values *seen; /* by wire and first lane, the second lanes entered so far */
    link *chain;
    uint32_t *trail; /* the pinned wires */
    uint32_t length, pins;
};

/* The settings of a gate's open inputs, counted through from the preferred one. */
typedef struct {
    uint32_t size;
    uint32_t wires[INQ_SCHEMATIC_MOST_INPUTS], strides[INQ_SCHEMATIC_MOST_INPUTS];
    uint8_t digits[INQ_SCHEMATIC_MOST_INPUTS];
    uint32_t offset;                           /* what the open inputs add to the row */
    uint32_t bases[INQ_SCHEMATIC_MOST_VALUES]; /* what the others add, in each lane */
} odometer;

inq_status inq_pathfinder_new(const inq_schematic *draft, inq_pathfinder **finder)
{
    INQ_TRY(INQ_NEW(*finder, 1));
    inq_pathfinder *f = *finder;
    f->draft = draft;
    INQ_TRY(INQ_NEW(f->roles, draft->size));
    INQ_TRY(INQ_NEW(f->lanes, (size_t)draft->size * draft->most_values));
    INQ_TRY(INQ_NEW(f->seen, draft->first_literal[draft->size]));
    INQ_TRY(INQ_NEW(f->chain, draft->size));
    return INQ_NEW(f->trail, draft->size);
}

void inq_pathfinder_free(inq_pathfinder *finder)
{
    if (!finder)
        return;
    inq_free(finder->roles);
    inq_free(finder->lanes);
    inq_free(finder->seen);
    inq_free(finder->chain);
    inq_free(finder->trail);
    inq_free(finder);
}

static uint8_t *lanes_of(const inq_pathfinder *f, uint32_t wire)
{
    return f->lanes + (size_t)wire * f->draft->most_values;
}

static void pin(inq_pathfinder *f, uint32_t wire, uint8_t value)
{
    f->roles[wire] = PINNED;
    lanes_of(f, wire)[0] = value;
    f->trail[f->pins++] = wire;
}

static void join(inq_pathfinder *f, uint32_t wire, uint32_t pins_before, inq_random *random)
{
    const uint8_t *lanes = lanes_of(f, wire);
    f->seen[inq_schematic_literal(f->draft, wire, lanes[0])] |= inq_values_only(lanes[1]);
    f->roles[wire] = CHAINED;
    f->chain[f->length++] = (link){wire, (uint32_t)(inq_random_bits(random) >> 33), 0, pins_before};
}

static void retreat(inq_pathfinder *f)
{
    const link *last = &f->chain[--f->length];
    f->roles[last->wire] = OPEN;
    while (f->pins > last->pins_before)
        f->roles[f->trail[--f->pins]] = OPEN;
}

static void wind(const inq_pathfinder *f, uint32_t wire, const uint8_t *preferred,
                 inq_random *random, odometer *o)
{
    const inq_wiring *inputs = &f->draft->gates[wire].inputs;
    o->size = o->offset = 0;
    memset(o->bases, 0, f->lane_count * sizeof *o->bases);
    for (uint32_t i = 0, stride = 1; i < inputs->size; i++) {
        const uint32_t input = inputs->wires[i];
        if (f->roles[input] == OPEN) {
            const uint32_t place = o->size ? inq_random_below(random, o->size + 1) : 0;
            if (place < o->size) {
                o->wires[o->size] = o->wires[place];
                o->strides[o->size] = o->strides[place];
            }
            o->wires[place] = input;
            o->strides[place] = stride;
            o->offset += stride * preferred[input];
            o->size++;
        } else {
            for (uint32_t lane = 0; lane < f->lane_count; lane++)
                o->bases[lane] += stride * lanes_of(f, input)[f->roles[input] == PINNED ? 0 : lane];
        }
        stride *= f->draft->values[input];
    }
    for (uint32_t i = 0; i < o->size; i++)
        o->digits[i] = preferred[o->wires[i]];
}

/* False once it is back at the preferred setting. */
static bool advance(const inq_schematic *draft, const uint8_t *preferred, odometer *o)
{
    for (uint32_t i = 0; i < o->size; i++) {
        o->offset += o->strides[i];
        if (++o->digits[i] == draft->values[o->wires[i]]) {
            o->offset -= o->strides[i] * o->digits[i];
            o->digits[i] = 0;
        }
        if (o->digits[i] != preferred[o->wires[i]])
            return true;
    }
    return false;
}

/* How many values the lanes would have at `wire`; 0 if the search gains nothing there. */
static uint32_t spread(const inq_pathfinder *f, uint32_t wire, const odometer *o)
{
    const uint8_t *table = f->draft->gates[wire].table + o->offset;
    const uint8_t first = table[o->bases[0]], second = table[o->bases[1]];
    if (first == second ||
        inq_values_has(f->seen[inq_schematic_literal(f->draft, wire, first)], second))
        return 0;
    uint32_t count = 0;
    for (inq_values taken = 0, lane = 0; lane < f->lane_count; lane++) {
        count += !inq_values_has(taken, table[o->bases[lane]]);
        taken |= inq_values_only(table[o->bases[lane]]);
    }
    return count;
}

/* Adds `wire` to the chain, if some setting of its open inputs carries the difference on. */
static bool extend(inq_pathfinder *f, uint32_t wire, const uint8_t *preferred, inq_random *random)
{
    const inq_schematic *draft = f->draft;
    const uint32_t ideal = INQ_MIN(f->lane_count, draft->values[wire]), pins_before = f->pins;
    odometer o;
    wind(f, wire, preferred, random, &o);
    uint32_t best = 0, offset = 0, contenders = 0;
    do {
        const uint32_t count = spread(f, wire, &o);
        contenders += count > 0;
        if (count > best) {
            best = count;
            offset = o.offset;
        }
    } while (best < ideal && contenders < CONTENDERS && advance(draft, preferred, &o));
    if (best == 0)
        return false;

    for (uint32_t i = 0; i < o.size; i++)
        pin(f, o.wires[i], (uint8_t)(offset / o.strides[i] % draft->values[o.wires[i]]));
    for (uint32_t lane = 0; lane < f->lane_count; lane++)
        lanes_of(f, wire)[lane] = draft->gates[wire].table[offset + o.bases[lane]];
    join(f, wire, pins_before, random);
    return true;
}

static void start(inq_pathfinder *f, const inq_goal *goal, inq_random *random)
{
    const inq_schematic *draft = f->draft;
    const inq_schematic_gate *gate = &draft->gates[goal->wire];
    memset(f->roles, OPEN, draft->size);
    memset(f->seen, 0, draft->first_literal[draft->size] * sizeof *f->seen);
    f->length = f->pins = 0;
    for (uint32_t i = 0, row = goal->row; i < gate->inputs.size; i++) {
        const uint32_t input = gate->inputs.wires[i];
        pin(f, input, (uint8_t)(row % draft->values[input]));
        row /= draft->values[input];
    }
    for (uint32_t i = 0; i < goal->setting.size; i++)
        pin(f, goal->setting.pins[i].wire, goal->setting.pins[i].value);

    uint8_t *lanes = lanes_of(f, goal->wire);
    lanes[0] = gate->table[goal->row];
    lanes[1] = goal->rival;
    f->lane_count = 2;
    const inq_values others =
        goal->others & ~inq_values_only(lanes[0]) & ~inq_values_only(lanes[1]);
    for (inq_values left = others; left; left &= left - 1)
        lanes[f->lane_count++] = inq_values_first(left);
    join(f, goal->wire, f->pins, random);
}

bool inq_pathfinder_search(inq_pathfinder *finder, const inq_goal *goal, inq_random *random,
                           uint8_t *experiment)
{
    inq_pathfinder *f = finder;
    const inq_schematic *draft = f->draft;
    start(f, goal, random);
    while (f->length > 0 && f->chain[f->length - 1].wire != draft->observed) {
        link *last = &f->chain[f->length - 1];
        const uint32_t first = draft->first_reader[last->wire];
        const uint32_t readers = draft->first_reader[last->wire + 1] - first;
        if (last->readers_tried == readers) {
            retreat(f);
            continue;
        }
        const uint32_t turn = (last->first_reader + last->readers_tried) % readers;
        const uint32_t reader = draft->readers.at[first + turn].wire;
        if (f->roles[reader] != OPEN || !extend(f, reader, experiment, random))
            last->readers_tried++;
    }
    if (f->length == 0)
        return false;
    for (uint32_t i = 0; i < f->pins; i++)
        experiment[f->trail[i]] = lanes_of(f, f->trail[i])[0];
    for (uint32_t i = 0; i < f->length; i++)
        experiment[f->chain[i].wire] = INQ_FREE;
    return true;
}

static bool is_constant_under(const inq_schematic *draft, uint32_t wire, inq_pin pin)
{
    const inq_schematic_gate *gate = &draft->gates[wire];
    const uint32_t stride = inq_schematic_stride(draft, wire, pin.wire);
    const uint8_t *table = gate->table + stride * pin.value;
    for (uint32_t high = 0; high < gate->rows; high += stride * draft->values[pin.wire])
        for (uint32_t low = 0; low < stride; low++)
            if (table[high + low] != table[0])
                return false;
    return true;
}

bool inq_pathfinder_is_cut(inq_pathfinder *finder, uint32_t wire, inq_pin pin)
{
    const inq_schematic *draft = finder->draft;
    const inq_reader *readers = draft->readers.at;
    uint8_t *roles = memset(finder->roles, OPEN, draft->size);
    roles[pin.wire] = PINNED;
    for (uint32_t i = draft->first_reader[pin.wire]; i < draft->first_reader[pin.wire + 1]; i++)
        if (is_constant_under(draft, readers[i].wire, pin))
            roles[readers[i].wire] = PINNED;

    uint32_t *stack = finder->trail, size = 0;
    for (stack[size++] = wire; size > 0;) {
        const uint32_t from = stack[--size];
        if (from == draft->observed)
            return false;
        for (uint32_t i = draft->first_reader[from]; i < draft->first_reader[from + 1]; i++) {
            if (roles[readers[i].wire] == OPEN)
                stack[size++] = readers[i].wire;
            roles[readers[i].wire] = CHAINED;
        }
    }
    return true;
}
