/* Which values of each wire some experiment tells apart.
 *
 * The miter finds an experiment that carries the difference between two values to the output, or
 * proves that there is none. One experiment settles many wires: every wire through which all of
 * the difference passes can be injected in its turn, and so can its inputs. So the deepest wires go
 * first. Most show along a shortest route, which is a far smaller question, and is asked first. */
#include "circuit/miter.h"
#include "circuit/survey.h"

#include <string.h>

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
    inq_free(classes->first);
    inq_free(classes->least);
    *classes = (inq_classes){0};
}

bool inq_classes_refine(inq_classes *classes, uint32_t wire, const uint32_t *outputs)
{
    uint8_t *least = classes->least + classes->first[wire];
    bool news = false;
    for (size_t value = classes->first[wire + 1] - classes->first[wire]; value-- > 0;) {
        uint8_t peer = least[value];
        while (least[peer] != least[value] || outputs[peer] != outputs[value])
            peer++;
        news |= peer != least[value];
        least[value] = peer;
    }
    return news;
}

typedef struct {
    const inq_circuit *cone;
    inq_classes *classes;
    inq_miter miter;
    uint32_t *rank, *state;
    uint32_t *route;    /* each wire's reader on a shortest way to the output */
    bool *held;         /* read nearer the output than the harvest has got */
    inq_indices moving; /* the ranks of the wires that differ, ascending */
} survey;

static inq_status read_experiment(survey *s)
{
    s->moving.size = 0;
    for (size_t i = 0; i < s->miter.concerned.size; i++) {
        const uint32_t wire = s->miter.concerned.at[i];
        s->state[wire] = inq_miter_value(&s->miter, 0, wire);
        s->held[wire] = false;
        if (inq_miter_differs(&s->miter, wire))
            INQ_TRY(INQ_PUSH(s->moving, s->rank[wire]));
    }
    inq_indices_sort(s->moving.at, s->moving.size);
    return INQ_OK;
}

/* The wire's values give `outputs`. Tries each input, with the others as in either circuit. */
static void harvest_inputs(const survey *s, uint32_t wire, const uint32_t *outputs)
{
    const uint32_t *inputs, fan_in = inq_circuit_inputs(s->cone, wire, &inputs);
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t p = 0; p < fan_in; p++)
            if (inq_miter_differs(&s->miter, inputs[p]))
                s->state[inputs[p]] = inq_miter_value(&s->miter, side, inputs[p]);
        for (uint32_t p = 0; p < fan_in; p++) {
            if (s->held[inputs[p]])
                continue;
            uint32_t shown[INQ_CIRCUIT_MOST_VALUES], *value = &s->state[inputs[p]];
            const uint32_t kept = *value;
            for (*value = 0; *value < s->cone->values[inputs[p]]; ++*value)
                shown[*value] = outputs[inq_gate_evaluate(s->cone, wire, s->state)];
            *value = kept;
            inq_classes_refine(s->classes, inputs[p], shown);
        }
    }
}

/* Goes back from the output, from one wire that all of the difference passes to the one before. */
static void harvest(const survey *s)
{
    const inq_circuit *cone = s->cone;
    uint32_t outputs[INQ_CIRCUIT_MOST_VALUES], beyond[INQ_CIRCUIT_MOST_VALUES];
    for (uint32_t value = 0; value < INQ_CIRCUIT_MOST_VALUES; value++)
        beyond[value] = value;
    uint32_t earliest_read = INQ_NONE;
    for (size_t i = s->moving.size, next = i - 1; i-- > 0;) {
        const uint32_t wire = cone->order[s->moving.at[i]];
        if (earliest_read >= s->moving.at[i]) {
            for (uint32_t value = 0; value < cone->values[wire]; value++) {
                uint32_t reached = s->state[wire] = value;
                for (size_t j = i + 1; j <= next; j++) {
                    const uint32_t later = cone->order[s->moving.at[j]];
                    reached = s->state[later] = inq_gate_evaluate(cone, later, s->state);
                }
                outputs[value] = beyond[reached];
            }
            inq_classes_refine(s->classes, wire, outputs);
            harvest_inputs(s, wire, outputs);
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
}

static inq_status settle(survey *s, uint32_t wire, const uint32_t *route)
{
    const uint8_t *least = inq_classes_of(s->classes, wire);
    bool posed = false;
    for (uint32_t value = 1; value < s->cone->values[wire]; value++) {
        while (least[value] != value) {
            if (!posed)
                INQ_TRY(inq_miter_pose_injection(&s->miter, wire, route));
            posed = true;
            inq_miter_assume(&s->miter, 0, wire, least[value]);
            inq_miter_assume(&s->miter, 1, wire, value);
            if (!inq_miter_solve(&s->miter))
                break;
            INQ_TRY(read_experiment(s));
            harvest(s);
        }
    }
    return INQ_OK;
}

static inq_status find_routes(survey *s)
{
    const inq_circuit *cone = s->cone;
    uint32_t *distance;
    INQ_TRY(INQ_NEW(s->route, cone->size));
    INQ_TRY(INQ_NEW(distance, cone->size));
    for (uint32_t rank = cone->size; rank-- > 0;) {
        const uint32_t wire = cone->order[rank];
        const uint32_t *inputs, fan_in = inq_circuit_inputs(cone, wire, &inputs);
        for (uint32_t p = 0; p < fan_in; p++) {
            if (distance[inputs[p]] == 0 || distance[inputs[p]] > distance[wire]) {
                distance[inputs[p]] = distance[wire] + 1;
                s->route[inputs[p]] = wire;
            }
        }
    }
    inq_free(distance);
    return INQ_OK;
}

inq_status inq_circuit_distinguish(const inq_circuit *cone, inq_classes *classes)
{
    inq_status status;
    survey s = {cone, classes};
    INQ_CHECK(inq_classes_new(cone->values, cone->size, classes));
    INQ_CHECK(inq_miter_open(&s.miter, cone, cone));
    INQ_CHECK(INQ_NEW(s.rank, cone->size));
    INQ_CHECK(INQ_NEW(s.state, cone->size));
    INQ_CHECK(INQ_NEW(s.held, cone->size));
    for (uint32_t rank = 0; rank < cone->size; rank++)
        s.rank[cone->order[rank]] = rank;
    INQ_CHECK(find_routes(&s));
    for (uint32_t rank = 0; rank < cone->size; rank++) {
        INQ_CHECK(settle(&s, cone->order[rank], s.route));
        INQ_CHECK(settle(&s, cone->order[rank], NULL));
    }
done:
    inq_miter_close(&s.miter);
    inq_free(s.rank);
    inq_free(s.route);
    inq_free(s.state);
    inq_free(s.held);
    inq_free(s.moving.at);
    return status;
}
