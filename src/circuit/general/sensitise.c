/* Sensitising a path, as in test generation for circuits.
 *
 * A depth-first search extends a chain of free wires from the probed gate towards the output. It
 * simulates the chain once for each value of the gate that is of interest, in lanes, and fixes each
 * new gate's side inputs so that the first two lanes stay apart. A wire that is fixed keeps its
 * value for all gates, so shortcuts are respected. A wire is never entered twice with the same two
 * values: that makes the search linear, but may miss a path that needs other side values. */
#include "circuit/general/sensitise.h"

#include "circuit/general/tuning.h"

typedef enum {
    OPEN,
    FIXED,
    CHAINED,
} wire_role;

typedef struct {
    uint32_t wire;
    uint32_t first_reader, readers_tried;
    uint32_t trail_before; /* the trail's length before the wire joined */
} chain_link;

struct inq_sensitiser {
    const inq_lut_network *net;
    uint32_t lane_count;
    uint8_t *roles;
    uint8_t *lanes;       /* most_values for each wire; a fixed wire uses the first */
    inq_value_mask *seen; /* by wire and first lane, the second lanes entered so far */
    chain_link *chain;
    uint32_t *trail; /* the fixed wires */
    uint32_t length, trail_size;
};

/* The settings of a gate's open inputs, counted through from the preferred one. */
typedef struct {
    uint32_t size;
    uint32_t wires[INQ_LUT_MOST_INPUTS], strides[INQ_LUT_MOST_INPUTS];
    uint8_t digits[INQ_LUT_MOST_INPUTS];
    uint32_t offset;                     /* what the open inputs add to the row */
    uint32_t bases[INQ_LUT_MOST_VALUES]; /* what the others add, in each lane */
} side_inputs;

inq_status inq_sensitiser_new(const inq_lut_network *net, inq_sensitiser **made)
{
    INQ_TRY(INQ_NEW(*made, 1));
    inq_sensitiser *s = *made;
    s->net = net;
    INQ_TRY(INQ_NEW(s->roles, net->size));
    INQ_TRY(INQ_NEW(s->lanes, (size_t)net->size * net->most_values));
    INQ_TRY(INQ_NEW(s->seen, net->first_literal[net->size]));
    INQ_TRY(INQ_NEW(s->chain, net->size));
    return INQ_NEW(s->trail, net->size);
}

void inq_sensitiser_free(inq_sensitiser *s)
{
    if (!s)
        return;
    INQ_FREE(s->roles, s->lanes, s->seen, s->chain, s->trail, s);
}

static uint8_t *lanes_of(const inq_sensitiser *s, uint32_t wire)
{
    return s->lanes + (size_t)wire * s->net->most_values;
}

static void fix(inq_sensitiser *s, uint32_t wire, uint8_t value)
{
    s->roles[wire] = FIXED;
    lanes_of(s, wire)[0] = value;
    s->trail[s->trail_size++] = wire;
}

static void join(inq_sensitiser *s, uint32_t wire, uint32_t trail_before, inq_random *random)
{
    const uint8_t *lanes = lanes_of(s, wire);
    s->seen[inq_lut_literal(s->net, wire, lanes[0])] |= inq_mask_only(lanes[1]);
    s->roles[wire] = CHAINED;
    s->chain[s->length++] = (chain_link){.wire = wire,
                                         .first_reader = (uint32_t)(inq_random_bits(random) >> 33),
                                         .trail_before = trail_before};
}

static void backtrack(inq_sensitiser *s)
{
    const chain_link *last = &s->chain[--s->length];
    s->roles[last->wire] = OPEN;
    while (s->trail_size > last->trail_before)
        s->roles[s->trail[--s->trail_size]] = OPEN;
}

static void first_setting(const inq_sensitiser *s, uint32_t wire, const uint8_t *preferred,
                          inq_random *random, side_inputs *side)
{
    const inq_lut_inputs *inputs = &s->net->gates[wire].inputs;
    side->size = side->offset = 0;
    memset(side->bases, 0, s->lane_count * sizeof *side->bases);
    for (uint32_t i = 0, stride = 1; i < inputs->size; i++) {
        const uint32_t input = inputs->wires[i];
        if (s->roles[input] == OPEN) {
            const uint32_t place = side->size ? inq_random_below(random, side->size + 1) : 0;
            if (place < side->size) {
                side->wires[side->size] = side->wires[place];
                side->strides[side->size] = side->strides[place];
            }
            side->wires[place] = input;
            side->strides[place] = stride;
            side->offset += stride * preferred[input];
            side->size++;
        } else {
            for (uint32_t lane = 0; lane < s->lane_count; lane++)
                side->bases[lane] +=
                    stride * lanes_of(s, input)[s->roles[input] == FIXED ? 0 : lane];
        }
        stride *= s->net->values[input];
    }
    for (uint32_t i = 0; i < side->size; i++)
        side->digits[i] = preferred[side->wires[i]];
}

/* False once it is back at the preferred setting. */
static bool next_setting(const inq_lut_network *net, const uint8_t *preferred, side_inputs *side)
{
    for (uint32_t i = 0; i < side->size; i++) {
        side->offset += side->strides[i];
        if (++side->digits[i] == net->values[side->wires[i]]) {
            side->offset -= side->strides[i] * side->digits[i];
            side->digits[i] = 0;
        }
        if (side->digits[i] != preferred[side->wires[i]])
            return true;
    }
    return false;
}

/* How many values the lanes would have at `wire`; 0 if the search gains nothing there. */
static uint32_t distinct_values(const inq_sensitiser *s, uint32_t wire, const side_inputs *side)
{
    const uint8_t *table = s->net->gates[wire].table + side->offset;
    const uint8_t first = table[side->bases[0]], second = table[side->bases[1]];
    if (first == second || inq_mask_has(s->seen[inq_lut_literal(s->net, wire, first)], second))
        return 0;
    uint32_t count = 0;
    for (inq_value_mask taken = 0, lane = 0; lane < s->lane_count; lane++) {
        count += !inq_mask_has(taken, table[side->bases[lane]]);
        taken |= inq_mask_only(table[side->bases[lane]]);
    }
    return count;
}

/* Adds `wire` to the chain, if some setting of its open inputs carries the difference on. */
static bool extend(inq_sensitiser *s, uint32_t wire, const uint8_t *preferred, inq_random *random)
{
    const inq_lut_network *net = s->net;
    const uint32_t ideal = INQ_MIN(s->lane_count, net->values[wire]), trail_before = s->trail_size;
    side_inputs side;
    first_setting(s, wire, preferred, random, &side);
    uint32_t best = 0, offset = 0, tried = 0;
    do {
        const uint32_t count = distinct_values(s, wire, &side);
        tried += count > 0;
        if (count > best) {
            best = count;
            offset = side.offset;
        }
    } while (best < ideal && tried < inq_general_tuning.side_settings &&
             next_setting(net, preferred, &side));
    if (best == 0)
        return false;

    for (uint32_t i = 0; i < side.size; i++)
        fix(s, side.wires[i], (uint8_t)(offset / side.strides[i] % net->values[side.wires[i]]));
    for (uint32_t lane = 0; lane < s->lane_count; lane++)
        lanes_of(s, wire)[lane] = net->gates[wire].table[offset + side.bases[lane]];
    join(s, wire, trail_before, random);
    return true;
}

static void start(inq_sensitiser *s, const inq_probe_goal *goal, inq_random *random)
{
    const inq_lut_network *net = s->net;
    const inq_lut *gate = &net->gates[goal->wire];
    memset(s->roles, OPEN, net->size);
    memset(s->seen, 0, net->first_literal[net->size] * sizeof *s->seen);
    s->length = s->trail_size = 0;
    for (uint32_t i = 0, row = goal->row; i < gate->inputs.size; i++) {
        const uint32_t input = gate->inputs.wires[i];
        fix(s, input, (uint8_t)(row % net->values[input]));
        row /= net->values[input];
    }
    for (uint32_t i = 0; i < goal->setting.size; i++)
        fix(s, goal->setting.at[i].wire, goal->setting.at[i].value);

    uint8_t *lanes = lanes_of(s, goal->wire);
    lanes[0] = gate->table[goal->row];
    lanes[1] = goal->rival;
    s->lane_count = 2;
    const inq_value_mask others =
        goal->others & ~inq_mask_only(lanes[0]) & ~inq_mask_only(lanes[1]);
    for (inq_value_mask left = others; left; left &= left - 1)
        lanes[s->lane_count++] = inq_mask_first(left);
    join(s, goal->wire, s->trail_size, random);
}

bool inq_sensitiser_search(inq_sensitiser *s, const inq_probe_goal *goal, inq_random *random,
                           uint8_t *experiment)
{
    const inq_lut_network *net = s->net;
    start(s, goal, random);
    while (s->length > 0 && s->chain[s->length - 1].wire != net->observed) {
        chain_link *last = &s->chain[s->length - 1];
        const uint32_t first = net->first_reader[last->wire];
        const uint32_t readers = net->first_reader[last->wire + 1] - first;
        if (last->readers_tried == readers) {
            backtrack(s);
            continue;
        }
        const uint32_t turn = (last->first_reader + last->readers_tried) % readers;
        const uint32_t reader = net->readers.at[first + turn].wire;
        if (s->roles[reader] != OPEN || !extend(s, reader, experiment, random))
            last->readers_tried++;
    }
    if (s->length == 0)
        return false;
    for (uint32_t i = 0; i < s->trail_size; i++)
        experiment[s->trail[i]] = lanes_of(s, s->trail[i])[0];
    for (uint32_t i = 0; i < s->length; i++)
        experiment[s->chain[i].wire] = INQ_FREE;
    return true;
}

static bool is_constant_under(const inq_lut_network *net, uint32_t wire, inq_injection injection)
{
    const inq_lut *gate = &net->gates[wire];
    uint32_t stride = 1; /* how many rows apart the injected wire's values are */
    for (const uint32_t *input = gate->inputs.wires; *input != injection.wire; input++)
        stride *= net->values[*input];
    const uint8_t *table = gate->table + stride * injection.value;
    for (uint32_t high = 0; high < gate->rows; high += stride * net->values[injection.wire])
        for (uint32_t low = 0; low < stride; low++)
            if (table[high + low] != table[0])
                return false;
    return true;
}

bool inq_sensitiser_is_blocked(inq_sensitiser *s, uint32_t wire, inq_injection injection)
{
    const inq_lut_network *net = s->net;
    const inq_fanout *readers = net->readers.at;
    uint8_t *roles = memset(s->roles, OPEN, net->size);
    roles[injection.wire] = FIXED;
    for (uint32_t i = net->first_reader[injection.wire]; i < net->first_reader[injection.wire + 1];
         i++)
        if (is_constant_under(net, readers[i].wire, injection))
            roles[readers[i].wire] = FIXED;

    uint32_t *stack = s->trail, size = 0;
    for (stack[size++] = wire; size > 0;) {
        const uint32_t from = stack[--size];
        if (from == net->observed)
            return false;
        for (uint32_t i = net->first_reader[from]; i < net->first_reader[from + 1]; i++) {
            if (roles[readers[i].wire] == OPEN)
                stack[size++] = readers[i].wire;
            roles[readers[i].wire] = CHAINED;
        }
    }
    return true;
}
