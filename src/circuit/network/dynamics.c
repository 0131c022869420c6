/* Wires without a cycle among them take one pass in three-valued logic, which is exact unless two
 * unsteady values meet. Otherwise the wires are updated step by step from 0, and Brent's method
 * finds each experiment's cycle: the state is kept at doubling times, and compared with each later
 * one. A wire that still moves long after the last checkpoint counts as unsteady. */
#include "circuit/network/dynamics.h"

#include "circuit/network/tuning.h"

#include <string.h>

inq_status inq_dynamics_init(inq_dynamics *d, uint32_t wires)
{
    const size_t most_literals = (size_t)wires * INQ_RULE_LITERALS;
    *d = (inq_dynamics){.wires = wires};
    INQ_TRY(INQ_NEW(d->readers, most_literals));
    INQ_TRY(INQ_NEW(d->first_reader, wires + 2));
    INQ_TRY(INQ_NEW(d->wanted, wires));
    INQ_TRY(INQ_NEW(d->updated, wires));
    INQ_TRY(INQ_NEW(d->result, wires));
    INQ_TRY(INQ_NEW(d->program, most_literals));
    INQ_TRY(INQ_NEW(d->marks, wires));

    /* A slice that straddles two cache lines is slow to store and load again. */
    const size_t slots = inq_outcome_size(wires) + 1 + most_literals;
    INQ_TRY(INQ_NEW(d->memory, (2 * slots + 2 * (size_t)wires + 1) * sizeof(inq_slice)));
    d->checkpoint = (void *)(d->memory + -(uintptr_t)d->memory % sizeof(inq_slice));
    d->moved = d->checkpoint + wires;
    for (size_t i = 0; i < 2; i++) {
        d->slots[i] = d->moved + wires + i * slots;
        d->slots[i][inq_constant_literal(wires, true)] = INQ_SLICE_ALL;
    }
    return INQ_OK;
}

void inq_dynamics_clear(inq_dynamics *d)
{
    INQ_FREE(d->readers, d->first_reader, d->wanted, d->updated, d->result, d->program, d->marks,
             d->memory);
}

/* ---- Choosing the wires ---- */

void inq_dynamics_set_rules(inq_dynamics *d, const inq_wire_rule *rules)
{
    d->rules = rules;
    memset(d->first_reader, 0, (d->wires + 2) * sizeof *d->first_reader);
    for (uint32_t wire = 0; wire < d->wires; wire++)
        for (uint32_t i = 0; i < rules[wire].size; i++)
            if (inq_is_input(rules[wire].nodes[i], d->wires))
                d->first_reader[rules[wire].nodes[i] / 2 + 2]++;
    for (uint32_t wire = 0; wire < d->wires; wire++)
        d->first_reader[wire + 2] += d->first_reader[wire + 1];
    for (uint32_t wire = 0; wire < d->wires; wire++)
        for (uint32_t i = 0; i < rules[wire].size; i++)
            if (inq_is_input(rules[wire].nodes[i], d->wires))
                d->readers[d->first_reader[rules[wire].nodes[i] / 2 + 1]++] = wire;
}

/* Lists `root` and its descendants, and marks each with the edges that reach it from them. */
static uint32_t list_descendants(inq_dynamics *d, uint32_t root, uint32_t *list)
{
    uint32_t size = 1;
    memset(d->marks, 0, d->wires * sizeof *d->marks);
    list[0] = root;
    for (uint32_t next = 0; next < size; next++)
        for (uint32_t i = d->first_reader[list[next]]; i < d->first_reader[list[next] + 1]; i++)
            if (d->readers[i] != root && d->marks[d->readers[i]]++ == 0)
                list[size++] = d->readers[i];
    return size;
}

/* Kahn's algorithm, on those marks. Returns how many wires it could order. */
static uint32_t order_descendants(inq_dynamics *d, uint32_t root, uint32_t *list)
{
    uint32_t size = 1;
    list[0] = root;
    for (uint32_t next = 0; next < size; next++)
        for (uint32_t i = d->first_reader[list[next]]; i < d->first_reader[list[next] + 1]; i++)
            if (d->readers[i] != root && --d->marks[d->readers[i]] == 0)
                list[size++] = d->readers[i];
    return size;
}

void inq_dynamics_choose(inq_dynamics *d, uint32_t wire, bool is_forced)
{
    d->forced = is_forced ? wire : INQ_NONE;
    d->updated_size = 0;
    d->wanted_size = list_descendants(d, wire, d->updated);
    d->is_cyclic = false;
    for (uint32_t i = 0; i < d->rules[wire].size && !is_forced; i++) {
        const uint32_t input = d->rules[wire].nodes[i] / 2U;
        d->is_cyclic |= input == wire || (input < d->wires && d->marks[input]);
    }
    d->is_cyclic = d->is_cyclic || order_descendants(d, wire, d->wanted) < d->wanted_size;
    if (d->is_cyclic)
        memcpy(d->wanted, d->updated, d->wanted_size * sizeof *d->wanted);
}

void inq_dynamics_choose_all(inq_dynamics *d)
{
    d->forced = INQ_NONE;
    d->updated_size = 0;
    d->is_cyclic = true;
    for (d->wanted_size = 0; d->wanted_size < d->wires; d->wanted_size++)
        d->wanted[d->wanted_size] = d->wanted_size;
}

/* ---- Step by step ---- */

/* The slots hold the literals, then the forced values, then the result of each instruction. */
static uint16_t forced_slot(const inq_dynamics *d)
{
    return (uint16_t)inq_outcome_size(d->wires);
}

/* Also lists the rule's inputs for updating. Returns the slot of its value. */
static uint16_t compile_rule(inq_dynamics *d, const inq_wire_rule *rule)
{
    uint16_t stack[INQ_RULE_LITERALS] = {0};
    for (uint32_t i = 0, depth = 0; i < rule->size; i++) {
        const uint16_t node = rule->nodes[i];
        if (inq_is_input(node, d->wires) && d->marks[node / 2]++ == 0)
            d->updated[d->updated_size++] = node / 2;
        if (inq_is_literal(node)) {
            stack[depth++] = node;
            continue;
        }
        depth--;
        d->program[d->program_size++] = (inq_majority){
            stack[depth - 1], stack[depth], inq_constant_literal(d->wires, node == INQ_RULE_OR)};
        stack[depth - 1] = (uint16_t)(forced_slot(d) + d->program_size);
    }
    return stack[0];
}

static void compile(inq_dynamics *d)
{
    memset(d->marks, 0, d->wires * sizeof *d->marks);
    d->program_size = 0;

    /* A forced run only guides a proposal, and may give up sooner. */
    const uint32_t haste = d->forced == INQ_NONE ? 1 : 2;
    d->last_checkpoint = INQ_MAX((uint32_t)(inq_network_tuning.updates_per_wire * d->wires) / haste,
                                 2 * inq_network_tuning.first_checkpoint);
    d->last_updates = inq_network_tuning.last_updates / haste;
    for (uint32_t i = 0; i < d->wanted_size; i++)
        d->marks[d->updated[d->updated_size++] = d->wanted[i]] = 1;
    for (uint32_t i = 0; i < d->updated_size; i++)
        d->result[i] =
            d->updated[i] == d->forced ? forced_slot(d) : compile_rule(d, &d->rules[d->updated[i]]);
}

/* One update of all wires. Gives the experiments that differ from the step before, and those that
 * differ from the checkpoint. */
INQ_SLICE_INLINE void update(const inq_dynamics *d, const inq_wire_trials *block,
                             inq_slice *restrict now, inq_slice *restrict next, inq_slice *changed,
                             inq_slice *away)
{
    inq_slice *results = now + forced_slot(d) + 1;
    inq_slice *restrict moved = d->moved;
    const inq_slice *checkpoint = d->checkpoint;
    const inq_majority *program = d->program;
    for (uint32_t i = 0, size = d->program_size; i < size; i++) {
        const inq_slice a = now[program[i].a], b = now[program[i].b];
        results[i] = (a & b) | ((a | b) & now[program[i].constant]);
    }
    *changed = *away = INQ_SLICE_NONE;
    for (uint32_t i = 0, size = d->updated_size; i < size; i++) {
        const size_t wire = d->updated[i];
        const inq_slice value = (now[d->result[i]] & ~block[wire].fixed) | block[wire].fixed_on;
        next[2 * wire] = ~value;
        next[2 * wire + 1] = value;
        *changed |= value ^ now[2 * wire + 1];
        *away |= value ^ checkpoint[i];
        moved[i] |= value ^ checkpoint[i];
    }
}

INQ_SLICE_INLINE void run_steps_body(const inq_dynamics *d, const inq_wire_trials *block,
                                     inq_slice *outcome)
{
    inq_slice *now = d->slots[0], *next = d->slots[1];
    for (uint32_t i = 0; i < d->updated_size; i++) {
        const size_t wire = d->updated[i];
        now[2 * wire] = ~block[wire].fixed_on;
        now[2 * wire + 1] = block[wire].fixed_on;
    }
    inq_slice changed = INQ_SLICE_ALL, away, open = INQ_SLICE_ALL;
    for (uint32_t step = 1, due = inq_network_tuning.first_checkpoint, end = UINT32_MAX;
         inq_slice_any(&open) && step <= end; step++) {
        update(d, block, now, next, &changed, &away);
        inq_slice *const spare = now;
        now = next;
        next = spare;
        open &= step > inq_network_tuning.first_checkpoint ? changed & away : changed;
        if (step < due || !inq_slice_any(&open))
            continue;
        const bool is_last = step >= d->last_checkpoint;
        due = is_last ? UINT32_MAX : 2 * due;
        end = is_last ? step + d->last_updates : end;
        open = changed;
        for (uint32_t i = 0; i < d->updated_size; i++) {
            d->checkpoint[i] = now[2 * (size_t)d->updated[i] + 1];
            d->moved[i] = INQ_SLICE_NONE;
        }
    }
    for (uint32_t i = 0; i < d->wanted_size; i++) {
        const size_t wire = d->wanted[i];
        const inq_slice steady = ~(d->moved[i] & changed);
        outcome[2 * wire] = now[2 * wire] & steady;
        outcome[2 * wire + 1] = now[2 * wire + 1] & steady;
    }
}

INQ_SLICE_KERNEL(run_steps,
                 (const inq_dynamics *d, const inq_wire_trials *block, inq_slice *outcome),
                 (d, block, outcome))

/* ---- In one pass ---- */

/* Whether two of the rule's inputs are unsteady in one of these experiments. */
INQ_SLICE_INLINE bool may_cancel(const inq_wire_rule *rule, const inq_slice *outcome,
                                 const inq_slice *experiments)
{
    inq_slice once = INQ_SLICE_NONE, twice = INQ_SLICE_NONE;
    for (uint32_t i = 0; i < rule->size; i++) {
        if (!inq_is_literal(rule->nodes[i]))
            continue;
        const inq_slice unsteady = ~(outcome[rule->nodes[i]] | outcome[rule->nodes[i] ^ 1]);
        twice |= once & unsteady & *experiments;
        once |= unsteady;
    }
    return inq_slice_any(&twice);
}

INQ_SLICE_INLINE void run_pass_body(const inq_dynamics *d, const inq_wire_trials *block,
                                    inq_slice *outcome, bool *is_done)
{
    *is_done = true;
    for (uint32_t i = 0; i < d->wanted_size && *is_done; i++) {
        const size_t wire = d->wanted[i];
        inq_slice on = d->slots[0][forced_slot(d)], off = ~on;
        if (wire != d->forced) {
            inq_rule_evaluate(&d->rules[wire], outcome, false, &off);
            inq_rule_evaluate(&d->rules[wire], outcome, true, &on);
        }
        outcome[2 * wire] = (off | block[wire].fixed) & ~block[wire].fixed_on;
        outcome[2 * wire + 1] = (on & ~block[wire].fixed) | block[wire].fixed_on;
        const inq_slice unsteady = ~(off | on | block[wire].fixed);
        *is_done = d->forced != INQ_NONE || !inq_slice_any(&unsteady) ||
                   !may_cancel(&d->rules[wire], outcome, &unsteady);
    }
}

INQ_SLICE_KERNEL(run_pass,
                 (const inq_dynamics *d, const inq_wire_trials *block, inq_slice *outcome,
                  bool *is_done),
                 (d, block, outcome, is_done))

void inq_dynamics_run(inq_dynamics *d, const inq_wire_trials *block, const inq_slice *forced,
                      inq_slice *outcome)
{
    if (forced)
        d->slots[0][forced_slot(d)] = d->slots[1][forced_slot(d)] = *forced;
    bool is_done = false;
    if (!d->is_cyclic)
        run_pass(d, block, outcome, &is_done);
    if (is_done)
        return;
    if (d->updated_size == 0)
        compile(d);
    run_steps(d, block, outcome);
}

void inq_dynamics_run_all(inq_dynamics *d, const inq_wire_rule *rules, const inq_trials *trials,
                          inq_slice *outcomes)
{
    inq_dynamics_set_rules(d, rules);
    inq_dynamics_choose_all(d);
    for (size_t block = 0; block < inq_trials_blocks(trials); block++) {
        inq_slice *outcome = outcomes + block * inq_outcome_size(d->wires);
        outcome[inq_constant_literal(d->wires, true)] = INQ_SLICE_ALL;
        outcome[inq_constant_literal(d->wires, false)] = INQ_SLICE_NONE;
        inq_dynamics_run(d, inq_trials_block(trials, block), NULL, outcome);
    }
}
