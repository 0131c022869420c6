/* Learning the components by edge detection, where the graph is too dense to learn whole.
 *
 * Invariant: the vertices so far lie in classes that hold no edge, and their components are known.
 * So a class together with a new vertex holds an edge just if the vertex has a neighbour there, and
 * binary search finds one. Only vertices of other components need be asked, and so once most belong
 * to one component a vertex costs a few questions, however many edges it has. Proposition 6 shows
 * that nothing helps where two cliques lie apart. */
#include "graph/methods.h"

#include <math.h>

enum {
    SAMPLES = 16,
    DENSE_SAMPLES = 14, /* a sample of sqrt n vertices holds an edge so often if m is about 2 n */
    PLACINGS = 3,       /* classes that a vertex tries to enter, before it founds one */
    SPOT_CHECKS = 4,
};

typedef struct {
    inq_probe *probe;
    inq_union_find *pieces;
    INQ_ARRAY(inq_indices) classes;
    inq_indices strangers; /* a class, less the new vertex's component */
    uint32_t *order;
} colouring;

static inq_status touches(inq_probe *probe, const inq_indices *set, uint32_t vertex, bool *touched)
{
    double found = 0;
    if (set->size > 0) {
        inq_probe_add(probe, set->at, set->size);
        inq_probe_add(probe, &vertex, 1);
        INQ_TRY(inq_probe_ask(probe, &found));
    }
    *touched = found != 0;
    return INQ_OK;
}

/* Joins the vertex to every component that it touches in the class, and says if there was one. */
static inq_status join_class(colouring *c, const inq_indices *class, uint32_t vertex, bool *joined)
{
    const uint32_t *leader = c->pieces->leader;
    *joined = false;
    for (size_t from = 0;;) {
        c->strangers.size = 0;
        for (size_t i = from; i < class->size; i++)
            if (leader[class->at[i]] != leader[vertex])
                INQ_TRY(INQ_PUSH(c->strangers, class->at[i]));
        bool touched;
        INQ_TRY(touches(c->probe, &c->strangers, vertex, &touched));
        if (!touched)
            return INQ_OK;
        size_t first;
        INQ_TRY(inq_detect_first(c->probe, c->strangers.at, c->strangers.size, vertex, &first));
        inq_union_find_join(c->pieces, c->strangers.at[first], vertex);
        *joined = true;
        while (class->at[from] != c->strangers.at[first])
            from++;
    }
}

static inq_status insert(colouring *c, uint32_t vertex)
{
    size_t untouched[PLACINGS], count = 0;
    for (size_t i = 0; i < c->classes.size; i++) {
        bool joined;
        INQ_TRY(join_class(c, &c->classes.at[i], vertex, &joined));
        if (!joined)
            untouched[count++ % PLACINGS] = i;
    }
    for (size_t i = count - INQ_MIN(count, PLACINGS); i < count; i++) {
        inq_indices *class = &c->classes.at[untouched[i % PLACINGS]];
        bool touched;
        INQ_TRY(touches(c->probe, class, vertex, &touched));
        if (!touched)
            return INQ_PUSH(*class, vertex);
    }
    INQ_TRY(INQ_PUSH(c->classes, (inq_indices){0}));
    return INQ_PUSH(INQ_LAST(c->classes), vertex);
}

/* One vertex of each component: no edge lies among those. */
static inq_status spot_check(colouring *c)
{
    inq_probe *probe = c->probe;
    for (int i = 0; i < SPOT_CHECKS && c->pieces->count > 1; i++) {
        for (uint32_t leader = 0; leader < probe->size; leader++) {
            if (c->pieces->leader[leader] != leader)
                continue;
            uint32_t v = leader;
            for (uint32_t steps = inq_random_below(&probe->random, c->pieces->size[v]); steps--;)
                v = c->pieces->next[v];
            inq_bits_add(probe->set, v);
        }
        INQ_TRY(inq_probe_queue_check(probe, 0));
    }
    return inq_probe_wait(probe);
}

static inq_status is_dense(colouring *c, bool *dense)
{
    inq_probe *probe = c->probe;
    for (int i = 0; i < SAMPLES && probe->size > SAMPLES; i++) {
        inq_random_shuffle(&probe->random, c->order, probe->size);
        inq_probe_add(probe, c->order, (size_t)ceil(sqrt(probe->size)));
        INQ_TRY(inq_probe_queue(probe));
    }
    INQ_TRY(inq_probe_wait(probe));
    double held = 0;
    for (size_t i = 0; i < probe->values.size; i++)
        held += probe->values.at[i];
    *dense = held >= DENSE_SAMPLES;
    return INQ_OK;
}

static inq_status part(colouring *c)
{
    inq_probe *probe = c->probe;
    INQ_TRY(INQ_CLONE(c->order, c->pieces->leader, probe->size));
    bool dense;
    INQ_TRY(is_dense(c, &dense));
    if (!dense)
        return inq_part_by_graph(probe, c->pieces);
    for (uint32_t i = 0; i < probe->size; i++) {
        probe->done = (double)i / probe->size;
        INQ_TRY(insert(c, c->order[i]));
    }
    return spot_check(c);
}

inq_status inq_part_by_classes(inq_probe *probe, inq_union_find *pieces)
{
    colouring c = {probe, pieces};
    const inq_status status = part(&c);
    for (size_t i = 0; i < c.classes.size; i++)
        inq_free(c.classes.at[i].at);
    inq_free(c.classes.at);
    inq_free(c.strangers.at);
    inq_free(c.order);
    return status;
}
