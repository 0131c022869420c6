/* Learning the components from counts of few vertices.
 *
 * Two components are apart only if every pair between them has been in a question, but a few edges
 * are enough to join them. So a pass counts pairs of blocks only until it has met as much weight as
 * there are components, learns those edges (levels.c), and merges. The next pass makes new blocks,
 * and skips the pairs that lie within one component. The last is one that counted all its pairs. */
#include "graph/count/levels.h"

typedef struct {
    inq_graph_learner *g;
    inq_union_find *components;
    uint32_t *order, *members;
    double *loops;       /* by vertex */
    inq_edge_list found; /* in the pass at hand */
    inq_edge_list joins; /* the edges that merged components */
} pass_search;

static void clear_search(pass_search *p)
{
    INQ_FREE(p->order, p->members, p->loops, p->found.at, p->joins.at);
}

/* A component that fills a block has its blocks to itself, and no other is split. So every link
 * lies between different components. */
static inq_status arrange(pass_search *p, inq_level *l)
{
    const inq_union_find *components = p->components;
    const uint32_t size = p->g->size, most = p->g->most / 2;
    uint32_t placed = 0, open = 0;
    assert(size > 0);
    inq_random_order(&p->g->random, p->order, size);
    for (uint32_t i = 0; i < 2 * size; i++) {
        uint32_t vertex = p->order[i % size], left = components->size[vertex];
        if (components->leader[vertex] != vertex || (left >= most) != (i >= size))
            continue;
        if (open > 0 && open + left > most) {
            INQ_TRY(inq_levels_add_block(l, open));
            open = 0;
        }
        for (open += left; left > 0; left--, vertex = components->next[vertex])
            p->members[placed++] = vertex;
        for (; i >= size && open > 0; open -= INQ_MIN(open, most))
            INQ_TRY(inq_levels_add_block(l, INQ_MIN(open, most)));
    }
    return open > 0 ? inq_levels_add_block(l, open) : INQ_OK;
}

static inq_status merge_found(pass_search *p)
{
    for (size_t i = 0; i < p->found.size; i++) {
        const inq_edge edge = p->found.at[i];
        if (edge.first == edge.second)
            p->loops[edge.first] = edge.weight;
        if (p->components->leader[edge.first] == p->components->leader[edge.second])
            continue;
        inq_union_find_join(p->components, edge.first, edge.second);
        INQ_TRY(INQ_PUSH(p->joins, edge));
    }
    p->found.size = 0;
    return INQ_OK;
}

static inq_status take_pass(pass_search *p, double wanted, bool repeats, bool *is_complete)
{
    INQ_AUTO_CLEAR(inq_levels_clear)
    inq_level l = {p->g, p->members, p->components->leader, repeats};
    INQ_TRY(arrange(p, &l));
    const size_t pairs = inq_levels_count_pairs(&l);
    const size_t batch = INQ_MAX(l.blocks.size, inq_queries_round(&p->g->queries));
    size_t counted = 0;
    for (size_t link = 0; counted < pairs && wanted > 0; counted += batch) {
        INQ_TRY(inq_levels_count(&l, counted, INQ_MIN(counted + batch, pairs)));
        for (; link < l.links.size; link++)
            wanted -= (double)l.links.at[link].weight[0][0];
    }
    *is_complete = counted >= pairs;

    /* With every link known, blocks can share a question. */
    if (*is_complete && p->components->count == p->g->size)
        l.leader = NULL;
    const inq_status status = inq_levels_descend(&l, &p->found);
    INQ_TRY(merge_found(p));
    return status;
}

/* Each edge that joined is asked by itself, and a further pass must find no more. */
static inq_status check(pass_search *p)
{
    inq_graph_learner *g = p->g;
    const uint32_t count = p->components->count;
    bool is_complete;
    if (count > 1)
        INQ_TRY(take_pass(p, INFINITY, true, &is_complete));
    if (p->components->count < count)
        return INQ_FAIL(
            INQ_CONTRADICTION,
            "the counts fit no graph: some show the edge %s, and others rule it out",
            inq_graph_mention_pair(g, INQ_LAST(p->joins).first, INQ_LAST(p->joins).second).text);
    for (size_t i = 0; i < p->joins.size; i++) {
        const inq_edge edge = p->joins.at[i];
        inq_graph_form(g, (uint32_t[]){edge.first, edge.second}, 2);
        INQ_TRY(
            inq_checks_queue_repeat(g, edge.weight + p->loops[edge.first] + p->loops[edge.second]));
    }
    for (uint32_t v = 0; v < g->size && !g->options->simple; v++) {
        if (p->components->size[p->components->leader[v]] == 1)
            continue;
        inq_graph_form(g, &v, 1);
        INQ_TRY(inq_checks_queue_repeat(g, p->loops[v]));
    }
    return inq_checks_finish(g);
}

inq_status inq_partition_by_passes(inq_graph_learner *g, inq_union_find *components)
{
    INQ_AUTO_CLEAR(clear_search) pass_search p = {g, components};
    INQ_TRY(INQ_NEW(p.order, g->size));
    INQ_TRY(INQ_NEW(p.members, g->size));
    INQ_TRY(INQ_NEW(p.loops, g->size));
    double weight = 1; /* to meet for each component; more if edges are heavy or close cycles */
    for (bool is_complete = false; !is_complete && components->count > 1;) {
        const uint32_t count = components->count;
        g->queries.done = 1 - (double)count / g->size;
        INQ_TRY(take_pass(&p, weight * count, false, &is_complete));
        if (components->count > inq_graph_tuning.slow_pass * count)
            weight *= 4;
    }
    return g->queries.plan->reliable ? INQ_OK : check(&p);
}
