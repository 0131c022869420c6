/* Learning the components by edge detection, where the graph is too dense to learn whole.
 *
 * Invariant: the vertices so far lie in classes that hold no edge, and their components are known.
 * So a class together with a new vertex holds an edge just if the vertex has a neighbour there, and
 * binary search finds one. Only vertices of other components need be asked, and so once most belong
 * to one component a vertex costs a few questions, however many edges it has. Proposition 6 shows
 * that nothing helps where the graph is two disjoint cliques. Under a limit on a question's size, a
 * class keeps room for the new vertex. */
#include "graph/any/learn.h"

typedef struct {
    inq_graph_learner *g;
    inq_union_find *components;
    INQ_ARRAY(inq_indices) classes;
    inq_indices others;    /* a class, less the new vertex's component */
    inq_indices untouched; /* the classes in which it has no neighbour in another component */
    inq_edge_list edges;   /* those that joined components */
    uint32_t *order;
} vertex_colouring;

static void clear_colouring(vertex_colouring *c)
{
    for (size_t i = 0; i < c->classes.size; i++)
        inq_free(c->classes.at[i].at);
    INQ_FREE(c->classes.at, c->others.at, c->untouched.at, c->edges.at, c->order);
}

static inq_status touches(inq_graph_learner *g, const inq_indices *set, uint32_t vertex,
                          bool *touched)
{
    double found = 0;
    if (set->size > 0) {
        inq_graph_form(g, set->at, set->size);
        inq_graph_form(g, &vertex, 1);
        INQ_TRY(inq_graph_ask(g, &found));
    }
    *touched = found != 0;
    return INQ_OK;
}

static void list_others(vertex_colouring *c, const inq_indices *class, size_t from, uint32_t vertex)
{
    const uint32_t *leader = c->components->leader;
    c->others.size = 0;
    for (size_t i = from; i < class->size; i++)
        if (leader[class->at[i]] != leader[vertex])
            c->others.at[c->others.size++] = class->at[i];
}

/* Joins the vertex to every component that it touches in the class, and says if there was one. */
static inq_status join_class(vertex_colouring *c, const inq_indices *class, uint32_t vertex,
                             bool *joined)
{
    *joined = false;
    for (size_t from = 0;;) {
        list_others(c, class, from, vertex);
        bool touched;
        INQ_TRY(touches(c->g, &c->others, vertex, &touched));
        if (!touched)
            return INQ_OK;
        size_t first;
        INQ_TRY(inq_detect_first(c->g, c->others.at, c->others.size, vertex, &first));
        inq_union_find_join(c->components, c->others.at[first], vertex);
        INQ_TRY(INQ_PUSH(c->edges, (inq_edge){c->others.at[first], vertex, 1}));
        *joined = true;
        while (class->at[from] != c->others.at[first])
            from++;
    }
}

static inq_status insert(vertex_colouring *c, uint32_t vertex)
{
    c->untouched.size = 0;
    for (size_t i = 0; i < c->classes.size; i++) {
        bool joined;
        INQ_TRY(join_class(c, &c->classes.at[i], vertex, &joined));
        if (!joined && c->classes.at[i].size + 1 < c->g->most)
            INQ_TRY(INQ_PUSH(c->untouched, (uint32_t)i));
    }
    const size_t count = c->untouched.size;
    for (size_t i = count - INQ_MIN(count, inq_graph_tuning.class_tries); i < count; i++) {
        inq_indices *class = &c->classes.at[c->untouched.at[i]];
        bool touched;
        INQ_TRY(touches(c->g, class, vertex, &touched));
        if (!touched)
            return INQ_PUSH(*class, vertex);
    }
    INQ_TRY(INQ_PUSH(c->classes, (inq_indices){0}));
    return INQ_PUSH(INQ_LAST(c->classes), vertex);
}

/* One vertex of each component: no edge lies among those. */
static inq_status spot_check(vertex_colouring *c)
{
    inq_graph_learner *g = c->g;
    for (uint32_t i = 0; i < inq_graph_tuning.class_checks && c->components->count > 1; i++) {
        for (uint32_t leader = 0, room = g->most; leader < g->size && room > 0; leader++) {
            if (c->components->leader[leader] != leader)
                continue;
            room--;
            uint32_t v = leader;
            for (uint32_t steps = inq_random_below(&g->random, c->components->size[v]); steps--;)
                v = c->components->next[v];
            inq_bits_add(g->set, v);
        }
        INQ_TRY(inq_graph_queue_check(g, INQ_AFRESH, 0));
    }
    return INQ_OK;
}

/* Asks each vertex outside the largest component about each class again. */
static inq_status repeat_negatives(vertex_colouring *c)
{
    inq_graph_learner *g = c->g;
    const uint32_t *leader = c->components->leader, *size = c->components->size;
    uint32_t largest = leader[0];
    for (uint32_t v = 0; v < g->size; v++)
        largest = size[leader[v]] > size[largest] ? leader[v] : largest;
    const size_t negatives = (g->size - size[largest]) * c->classes.size;
    size_t allowed = inq_checks_repeats(g, (inq_exposure){negatives, negatives, 0});
    for (uint32_t i = 0; i < g->size && allowed > 0; i++) {
        const uint32_t vertex = c->order[i];
        for (size_t k = 0; k < c->classes.size && leader[vertex] != largest && allowed > 0; k++) {
            list_others(c, &c->classes.at[k], 0, vertex);
            if (c->others.size == 0)
                continue;
            inq_graph_form(g, c->others.at, c->others.size);
            inq_bits_add(g->set, vertex);
            INQ_TRY(inq_checks_queue_repeat(g, 0));
            allowed--;
        }
    }
    return INQ_OK;
}

/* Smaller sets hold an edge less often, so it takes more of them to meet as many. */
static inq_status is_dense(vertex_colouring *c, bool *dense)
{
    inq_graph_learner *g = c->g;
    const double root = ceil(sqrt(g->size)), size = fmin(root, g->most);
    const double ratio = size < root ? root * (root - 1) / (size * (size - 1)) : 1;
    const double samples = inq_graph_tuning.density_samples * ratio;
    for (uint32_t i = 0; i < samples && g->size > inq_graph_tuning.density_samples; i++) {
        inq_random_shuffle(&g->random, c->order, g->size);
        inq_graph_form(g, c->order, (size_t)size);
        INQ_TRY(inq_graph_queue(g));
    }
    INQ_TRY(inq_graph_wait(g));
    double held = 0;
    for (size_t i = 0; i < g->values.size; i++)
        held += g->values.at[i];
    const double empty =
        1 - (double)inq_graph_tuning.dense_samples / inq_graph_tuning.density_samples;
    *dense = held >= samples * (1 - pow(empty, 1 / ratio));
    return INQ_OK;
}

inq_status inq_partition_by_classes(inq_graph_learner *g, inq_union_find *components)
{
    INQ_AUTO_CLEAR(clear_colouring) vertex_colouring c = {g, components};
    INQ_TRY(INQ_CLONE(c.order, components->leader, g->size));
    INQ_TRY(INQ_RESERVE(c.others, g->size));
    bool dense;
    INQ_TRY(is_dense(&c, &dense));
    if (!dense)
        return inq_partition_by_graph(g, inq_learn_by_even_odds, components);
    for (uint32_t i = 0; i < g->size; i++) {
        g->queries.done = (double)i / g->size;
        INQ_TRY(insert(&c, c.order[i]));
    }
    INQ_TRY(spot_check(&c));
    INQ_TRY(inq_checks_repeat_pairs(g, &c.edges, c.edges.size, 0));
    INQ_TRY(repeat_negatives(&c));
    return inq_checks_finish(g);
}
