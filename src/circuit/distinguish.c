/* Which values of each wire some experiment tells apart.
 *
 * The miter finds an experiment that carries the difference between two values to the output, or
 * proves that there is none. As in fault simulation, one experiment then serves many wires: each
 * dominator, a wire through which all of the difference passes, can be injected in its turn, and so
 * can its inputs. So the deepest wires go first. Most show along a shortest path, which is a far
 * smaller SAT problem and is tried first. A wide gate makes a large one, so such gates come before
 * all, and their inputs are tried at each node of their diagrams. */
#include "circuit/measures.h"
#include "circuit/miter.h"

enum {
    WIDE = 8 /* inputs, past which the solver is slower than a walk through the diagram */
};

inq_status inq_classes_new(const uint32_t *values, uint32_t wires, inq_classes *classes)
{
    *classes = (inq_classes){0};
    INQ_TRY(INQ_NEW(classes->first, (size_t)wires + 1));
    for (uint32_t wire = 0; wire < wires; wire++)
        classes->first[wire + 1] = classes->first[wire] + values[wire];
    return INQ_NEW(classes->least, classes->first[wires]);
}

void inq_classes_clear(inq_classes *classes)
{
    INQ_FREE(classes->first, classes->least);
    *classes = (inq_classes){0};
}

bool inq_classes_refine(inq_classes *classes, uint32_t wire, const uint32_t *outputs)
{
    uint8_t *least = classes->least + classes->first[wire];
    bool split = false;
    for (size_t value = classes->first[wire + 1] - classes->first[wire]; value-- > 0;) {
        uint8_t peer = least[value];
        while (least[peer] != least[value] || outputs[peer] != outputs[value])
            peer++;
        split |= peer != least[value];
        least[value] = peer;
    }
    return split;
}

typedef struct {
    const inq_circuit *cone;
    inq_classes *classes;
    inq_classes by_gates; /* the values that some gate tells apart; no experiment can do more */
    inq_miter miter;
    uint32_t *rank, *state;
    uint32_t *next_wire;   /* each wire's reader on a shortest path to the output */
    bool *held;            /* a gate nearer to the output reads it, so it must keep its value */
    inq_indices differing; /* the ranks of the wires that differ, ascending */
} class_search;

static inq_status read_experiment(class_search *s)
{
    s->differing.size = 0;
    for (size_t i = 0; i < s->miter.encoded.size; i++) {
        const uint32_t wire = s->miter.encoded.at[i];
        s->state[wire] = inq_miter_value(&s->miter, 0, wire);
        s->held[wire] = false;
        if (!inq_miter_differs(&s->miter, wire))
            continue;
        INQ_TRY(INQ_PUSH(s->differing, s->rank[wire]));
        for (uint32_t p = 0; p < s->cone->gates[wire].fan_in; p++)
            s->held[inq_gate_inputs(s->cone, wire)[p]] = false;
    }
    inq_indices_sort(s->differing.at, s->differing.size);
    return INQ_OK;
}

/* The wire's values give `outputs`. Tries each value of one of its inputs. */
static void try_input(const class_search *s, uint32_t wire, uint32_t input, const uint32_t *outputs)
{
    uint32_t shown[INQ_CIRCUIT_MOST_VALUES], *value = &s->state[input];
    const uint32_t kept = *value;
    for (*value = 0; *value < s->cone->values[input]; ++*value)
        shown[*value] = outputs[inq_gate_evaluate(s->cone, wire, s->state)];
    *value = kept;
    inq_classes_refine(s->classes, input, shown);
}

/* Sets the inputs below `position` so that two diagrams stay apart, as far as they are not held. */
static void keep_apart(const class_search *s, uint32_t wire, uint32_t position, inq_diagram a,
                       inq_diagram b)
{
    const inq_diagrams *store = &s->cone->diagrams;
    while (position-- > 0 && a != b) {
        const uint32_t input = inq_gate_inputs(s->cone, wire)[position];
        uint32_t *value = &s->state[input];
        while (!s->held[input] && inq_diagram_cofactor(store, a, position, *value) ==
                                      inq_diagram_cofactor(store, b, position, *value))
            *value = (*value + 1) % s->cone->values[input];
        a = inq_diagram_cofactor(store, a, position, *value);
        b = inq_diagram_cofactor(store, b, position, *value);
    }
}

/* Goes once to each node, with the inputs set so as to lead there, and tries the one it tests. */
static inq_status try_nodes(const class_search *s, uint32_t wire, const uint32_t *outputs,
                            inq_diagram at, inq_table *seen)
{
    if (inq_diagram_is_leaf(at) || inq_diagram_number(seen, at) != INQ_NONE)
        return INQ_OK;
    uint32_t number;
    INQ_TRY(inq_table_add(seen, &at, sizeof at, &number));
    const inq_diagram_node *node = inq_diagram_at(&s->cone->diagrams, at);
    const uint32_t input = inq_gate_inputs(s->cone, wire)[node->position];
    if (s->held[input])
        return try_nodes(s, wire, outputs, node->child[s->state[input]], seen);
    for (uint32_t value = 0; value < node->values; value++) {
        const inq_diagram peer = node->child[inq_classes_of(s->classes, input)[value]];
        if (peer != node->child[value]) {
            keep_apart(s, wire, node->position, peer, node->child[value]);
            try_input(s, wire, input, outputs);
        }
        s->state[input] = value;
        INQ_TRY(try_nodes(s, wire, outputs, node->child[value], seen));
    }
    return INQ_OK;
}

/* Tries each input, with the others as in either circuit, and those of a wide gate further. */
static inq_status try_inputs(const class_search *s, uint32_t wire, const uint32_t *outputs)
{
    const uint32_t *inputs, fan_in = inq_circuit_inputs(s->cone, wire, &inputs);
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t p = 0; p < fan_in; p++)
            if (inq_miter_differs(&s->miter, inputs[p]))
                s->state[inputs[p]] = inq_miter_value(&s->miter, side, inputs[p]);
        for (uint32_t p = 0; p < fan_in; p++)
            if (!s->held[inputs[p]])
                try_input(s, wire, inputs[p], outputs);
    }
    if (fan_in <= WIDE)
        return INQ_OK;

    uint32_t kept[INQ_CIRCUIT_MOST_INPUTS];
    for (uint32_t p = 0; p < fan_in; p++)
        kept[p] = s->state[inputs[p]];
    INQ_AUTO_CLEAR(inq_table_clear) inq_table seen = {0};
    INQ_TRY(try_nodes(s, wire, outputs, s->cone->gates[wire].function, &seen));
    for (uint32_t p = 0; p < fan_in; p++)
        s->state[inputs[p]] = kept[p];
    return INQ_OK;
}

/* Goes back from the output, from each dominator to the one before. */
static inq_status try_dominators(const class_search *s)
{
    const inq_circuit *cone = s->cone;
    uint32_t outputs[INQ_CIRCUIT_MOST_VALUES], beyond[INQ_CIRCUIT_MOST_VALUES];
    for (uint32_t value = 0; value < INQ_CIRCUIT_MOST_VALUES; value++)
        beyond[value] = value;
    uint32_t earliest_read = INQ_NONE;
    for (size_t i = s->differing.size, next = i - 1; i-- > 0;) {
        const uint32_t wire = cone->order[s->differing.at[i]];
        if (earliest_read >= s->differing.at[i]) {
            for (uint32_t value = 0; value < cone->values[wire]; value++) {
                uint32_t reached = s->state[wire] = value;
                for (size_t j = i + 1; j <= next; j++) {
                    const uint32_t later = cone->order[s->differing.at[j]];
                    reached = s->state[later] = inq_gate_evaluate(cone, later, s->state);
                }
                outputs[value] = beyond[reached];
            }
            inq_classes_refine(s->classes, wire, outputs);
            INQ_TRY(try_inputs(s, wire, outputs));
            memcpy(beyond, outputs, cone->values[wire] * sizeof *outputs);
            next = i;
        }
        const uint32_t *inputs, fan_in = inq_circuit_inputs(cone, wire, &inputs);
        for (uint32_t p = 0; p < fan_in; p++) {
            s->held[inputs[p]] = true;
            if (inq_miter_differs(&s->miter, inputs[p]))
                earliest_read = INQ_MIN(earliest_read, s->rank[inputs[p]]);
        }
    }
    return INQ_OK;
}

static inq_status split_classes(class_search *s, uint32_t wire, const uint32_t *next_wire)
{
    const uint8_t *least = inq_classes_of(s->classes, wire);
    const uint8_t *by_gates = inq_classes_of(&s->by_gates, wire);
    bool posed = false;
    for (uint32_t value = 1; value < s->cone->values[wire]; value++) {
        while (by_gates[least[value]] != by_gates[value]) {
            if (!posed)
                INQ_TRY(inq_miter_pose_injection(&s->miter, wire, next_wire));
            posed = true;
            inq_miter_assume(&s->miter, 0, wire, least[value]);
            inq_miter_assume(&s->miter, 1, wire, value);
            bool found;
            INQ_TRY(inq_solver_search(&s->miter.solver, &found));
            if (!found)
                break;
            INQ_TRY(read_experiment(s));
            INQ_TRY(try_dominators(s));
        }
    }
    return INQ_OK;
}

static inq_status split_by_gates(class_search *s)
{
    const inq_circuit *cone = s->cone;
    INQ_TRY(inq_classes_new(cone->values, cone->size, &s->by_gates));
    for (uint32_t value = 0; value < cone->values[cone->observed]; value++)
        s->by_gates.least[s->by_gates.first[cone->observed] + value] = (uint8_t)value;
    for (uint32_t wire = 0; wire < cone->size; wire++) {
        INQ_AUTO_CLEAR(inq_table_clear) inq_table list = {0};
        INQ_TRY(inq_diagram_list(&cone->diagrams, cone->gates[wire].function, &list));
        for (uint32_t i = 0; i < inq_table_size(&list); i++) {
            const inq_diagram listed = inq_diagram_listed(&list, i);
            if (inq_diagram_is_leaf(listed))
                continue;
            const inq_diagram_node *node = inq_diagram_at(&cone->diagrams, listed);
            inq_classes_refine(&s->by_gates, inq_gate_inputs(cone, wire)[node->position],
                               node->child);
        }
    }
    return INQ_OK;
}

static inq_status find_shortest_paths(class_search *s)
{
    const inq_circuit *cone = s->cone;
    INQ_AUTO uint32_t *distance = NULL;
    INQ_TRY(INQ_NEW(s->next_wire, cone->size));
    INQ_TRY(INQ_NEW(distance, cone->size));
    for (uint32_t rank = cone->size; rank-- > 0;) {
        const uint32_t wire = cone->order[rank];
        const uint32_t *inputs, fan_in = inq_circuit_inputs(cone, wire, &inputs);
        for (uint32_t p = 0; p < fan_in; p++) {
            if (distance[inputs[p]] == 0 || distance[inputs[p]] > distance[wire]) {
                distance[inputs[p]] = distance[wire] + 1;
                s->next_wire[inputs[p]] = wire;
            }
        }
    }
    return INQ_OK;
}

static void search_clear(class_search *s)
{
    inq_classes_clear(&s->by_gates);
    inq_miter_close(&s->miter);
    INQ_FREE(s->rank, s->next_wire, s->state, s->held, s->differing.at);
}

inq_status inq_circuit_distinguish(const inq_circuit *cone, inq_classes *classes)
{
    INQ_AUTO_CLEAR(search_clear) class_search s = {.cone = cone, .classes = classes};
    INQ_TRY(inq_classes_new(cone->values, cone->size, classes));
    INQ_TRY(inq_miter_open(&s.miter, cone, cone));
    INQ_TRY(INQ_NEW(s.rank, cone->size));
    INQ_TRY(INQ_NEW(s.state, cone->size));
    INQ_TRY(INQ_NEW(s.held, cone->size));
    for (uint32_t rank = 0; rank < cone->size; rank++)
        s.rank[cone->order[rank]] = rank;
    INQ_TRY(split_by_gates(&s));
    INQ_TRY(find_shortest_paths(&s));
    for (uint32_t rank = cone->size; rank-- > 0;)
        if (cone->gates[cone->order[rank]].fan_in > WIDE)
            INQ_TRY(split_classes(&s, cone->order[rank], s.next_wire));
    for (uint32_t rank = 0; rank < cone->size; rank++) {
        INQ_TRY(split_classes(&s, cone->order[rank], s.next_wire));
        INQ_TRY(split_classes(&s, cone->order[rank], NULL));
    }
    return INQ_OK;
}
