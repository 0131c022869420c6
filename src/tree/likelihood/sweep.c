#include "tree/likelihood/sweep.h"

#include "oracle/oracle.h"
#include "tree/layout.h"
#include "tree/likelihood/moves.h"
#include "tree/likelihood/tuning.h"

enum {
    EDGES_BETWEEN_NEWS = 32 /* to the progress callback */
};

/* A region, before a thread takes it up. */
typedef struct {
    uint32_t top;         /* the place below its cut */
    uint32_t first_below; /* of the regions that hang from it, which follow each other */
    inq_gains gains;
} part;

typedef struct {
    inq_phylogeny *tree;
    inq_work work;
    inq_site_model sites;
    float *speeds;
    inq_layout layout; /* as the pass began */
    bool *is_cut;      /* by place: the edge above it */
    uint32_t *vertex;  /* by place: its index in the region that is at work on it */
    INQ_ARRAY(part) parts;
    inq_indices levels; /* where each starts among the parts, and where the last ends */
    uint32_t first;     /* part of the present level */
    double usual_length;
} pass;

static void clear_pass(pass *p)
{
    inq_layout_clear(&p->layout);
    INQ_FREE(p->speeds, p->is_cut, p->vertex, p->parts.at, p->levels.at);
}

/* ---- Cutting ---- */

/* Small regions stay in the cache, but each cut keeps two partials, and stops subtrees. */
static uint32_t region_tips(const pass *p)
{
    const double bytes = (double)(inq_partial_rows(&p->sites) * sizeof(inq_row));
    const double least = fmax(inq_likelihood_tuning.fewest_tips, sqrt(p->layout.size) / 4);
    if (!p->work.regrafts)
        return (uint32_t)least;
    const double most = fmin(inq_likelihood_tuning.region_bytes / bytes,
                             inq_likelihood_tuning.region_product / p->layout.size);
    return (uint32_t)fmax(least, fmin(inq_likelihood_tuning.region_tips, most));
}

/* Cuts off each subtree that has enough tips, and a depth that is odd or even as the round is. */
static inq_status choose_cuts(pass *p)
{
    const inq_place *at = p->layout.at;
    INQ_AUTO uint32_t *tips = NULL;
    INQ_TRY(INQ_NEW(tips, p->layout.size));
    p->is_cut[0] = p->tree->round % 2;
    for (uint32_t place = 1; place < p->layout.size; place++)
        p->is_cut[place] = !p->is_cut[at[place].parent];
    const uint32_t enough = region_tips(p);
    for (uint32_t place = p->layout.size; --place > 0;) {
        p->is_cut[place] &= tips[place] >= enough;
        tips[at[place].parent] += p->is_cut[place] || !tips[place] ? 1 : tips[place];
    }
    return INQ_OK;
}

/* The place that follows in the region below `top`. */
static uint32_t next_place(const pass *p, uint32_t top, uint32_t place)
{
    return place != top && p->is_cut[place] ? p->layout.at[place].end : place + 1;
}

static inq_status list_parts(pass *p)
{
    INQ_TRY(INQ_PUSH(p->parts, (part){.top = 1}));
    INQ_TRY(INQ_PUSH(p->levels, 0));
    for (uint32_t i = 0; i < p->parts.size; i++) {
        if (i == INQ_LAST(p->levels))
            INQ_TRY(INQ_PUSH(p->levels, (uint32_t)p->parts.size));
        const uint32_t top = p->parts.at[i].top;
        p->parts.at[i].first_below = (uint32_t)p->parts.size;
        for (uint32_t place = top + 1; place < p->layout.at[top].end;
             place = next_place(p, top, place))
            if (p->is_cut[place])
                INQ_TRY(INQ_PUSH(p->parts, (part){.top = place}));
    }
    return INQ_OK;
}

/* The partials at the two ends of a part's cut. */
static inq_row *below(const pass *p, uint32_t index)
{
    return p->tree->cuts.at + index * inq_partial_rows(&p->sites);
}

static inq_row *above(const pass *p, uint32_t index)
{
    return below(p, (uint32_t)p->parts.size + index);
}

/* ---- From the tree to a region, and back ---- */

static inq_vertex new_vertex(const inq_phylogeny *tree, uint32_t node)
{
    const uint32_t name = tree->nodes.at[node].name;
    return (inq_vertex){.next = {INQ_NONE, INQ_NONE, INQ_NONE},
                        .tip.sequence =
                            name == INQ_NONE ? NULL : inq_patterns_sequence(&tree->patterns, name),
                        .facing = INQ_NONE,
                        .node = node,
                        .boundary = INQ_NONE};
}

static void add_neighbour(inq_vertex *vertex, uint32_t neighbour, double length)
{
    const uint32_t slot = inq_vertex_slot(vertex, INQ_NONE);
    vertex->next[slot] = neighbour;
    vertex->length[slot] = length;
}

static inq_status take_up(pass *p, uint32_t index, inq_region *region)
{
    const inq_phylogeny *tree = p->tree;
    const inq_place *at = p->layout.at;
    const uint32_t top = p->parts.at[index].top;
    region->sites = p->sites;
    region->round = tree->round;
    region->second_chances = !p->work.only_changed;
    region->usual_length = p->usual_length;
    region->vertices.size = 0;
    INQ_TRY(INQ_PUSH(region->vertices, new_vertex(tree, tree->nodes.at[at[top].node].parent)));
    if (index > 0)
        region->vertices.at[0].tip.first = above(p, index);

    uint32_t boundary = p->parts.at[index].first_below;
    for (uint32_t place = top; place < at[top].end; place = next_place(p, top, place)) {
        const inq_tree_node *node = &tree->nodes.at[at[place].node];
        inq_vertex vertex = new_vertex(tree, at[place].node);
        vertex.up = place == top ? 0 : p->vertex[at[place].parent];
        vertex.changed = tree->changed[vertex.node];
        vertex.support = node->support;
        if (place != top && p->is_cut[place]) {
            vertex.boundary = boundary++;
            vertex.tip.first = below(p, vertex.boundary);
        }
        p->vertex[place] = (uint32_t)region->vertices.size;
        add_neighbour(&vertex, vertex.up, node->length);
        add_neighbour(&region->vertices.at[vertex.up], p->vertex[place], node->length);
        INQ_TRY(INQ_PUSH(region->vertices, vertex));
    }
    const size_t radius = INQ_MIN(INQ_GRAFT_RADIUS, region->vertices.size / 2);
    return inq_region_begin(region, p->work.regrafts ? 2 * radius + 1 : 0);
}

/* Where a region has only gaps, nothing in it changes the likelihood. The partial above it is then
 * made blank too, which spares all work on that slice. */
static void hand_down(const pass *p, inq_region *region, inq_side side, uint32_t index)
{
    const size_t states = p->tree->model.states;
    region->kernels->send(&region->sites, side, 0, above(p, index));
    for (size_t row = states; row < inq_partial_rows(&p->sites); row += states + 1)
        if (inq_slice_is_blank(below(p, index) + row))
            inq_slice_set_blank(above(p, index) + row);
}

/* Writes a vertex and all below it to the tree, and gives the regions there their partials. */
static void hand_back(const pass *p, inq_region *region, uint32_t up, uint32_t index)
{
    const inq_vertex *vertex = &region->vertices.at[index];
    inq_tree_node *node = &p->tree->nodes.at[vertex->node];
    node->parent = region->vertices.at[up].node;
    node->length = inq_region_length(region, up, index);
    node->support = vertex->support;
    p->tree->changed[vertex->node] = vertex->changed;
    if (vertex->boundary != INQ_NONE)
        hand_down(p, region, inq_region_side(region, up, index), vertex->boundary);
    for (size_t slot = 0; slot < 3; slot++)
        if (vertex->next[slot] != up && vertex->next[slot] != INQ_NONE)
            hand_back(p, region, index, vertex->next[slot]);
}

/* ---- The work ---- */

/* Only the caller's thread may tell the plan. The others just learn that it has said stop. */
static inq_status tell_progress(const pass *p, uint32_t thread, double parts_done)
{
    const double done = p->tree->done + p->tree->stage * parts_done / (double)p->parts.size;
    const inq_status status = thread == 0 ? inq_plan_report(p->tree->plan, done) : INQ_OK;
    if (status != INQ_OK)
        p->tree->stopped = true;
    return status;
}

static void work_on_edge(inq_work work, inq_region *region, uint32_t u, uint32_t v)
{
    inq_vertex *upper = &region->vertices.at[u], *lower = &region->vertices.at[v];
    const double old = inq_region_length(region, u, v), length = inq_region_fit(region, u, v);
    if (work.measure && length != old)
        region->gains.gain += inq_region_score(region, length) - inq_region_score(region, old);
    if (work.gradient)
        region->kernels->add_gradient(&region->sites, inq_region_side(region, u, v),
                                      inq_region_side(region, v, u), region->table, length,
                                      &region->gains.gradient);
    const double score = work.regrafts ? region->kernels->score(&region->sites, region->table,
                                                                length, region->by_site)
                                       : 0;
    if (!inq_vertex_is_tip(upper) && !inq_vertex_is_tip(lower)) {
        if (work.support)
            lower->support = inq_edge_support(region, u, v);
        if (work.interchanges && inq_try_interchanges(region, u, v))
            return;
    } else if (lower->boundary != INQ_NONE && work.interchanges) {
        lower->changed = region->round; /* so that the next round sees to it */
    }
    if (!work.regrafts || (!inq_vertex_is_tip(upper) && inq_try_regrafts(region, v, u, score)))
        return;
    if (!inq_vertex_is_tip(lower))
        inq_try_regrafts(region, u, v, score);
}

static inq_status work_on_part(void *context, size_t task, uint32_t thread)
{
    pass *p = context;
    const uint32_t index = p->first + (uint32_t)task;
    inq_region *region = &p->tree->regions[thread];
    INQ_TRY(take_up(p, index, region));
    const inq_vertex *at = region->vertices.at;
    /* The edge of the cut has had its turn, in the region above. */
    for (uint32_t v = index > 0 ? 2 : 1; v < region->vertices.size && !p->tree->stopped; v++) {
        if (v % EDGES_BETWEEN_NEWS == 2)
            INQ_TRY(tell_progress(p, thread, index + v / (double)region->vertices.size));
        const uint32_t u = at[v].up, changed = INQ_MAX(at[u].changed, at[v].changed);
        if (inq_vertex_slot(&at[v], u) < 3 &&
            (!p->work.only_changed || changed + 1 >= region->round))
            work_on_edge(p->work, region, u, v);
    }
    hand_back(p, region, 0, at[0].next[0]);
    p->parts.at[index].gains = region->gains;
    return INQ_OK;
}

static inq_status sum_up_part(void *context, size_t task, uint32_t thread)
{
    pass *p = context;
    const uint32_t index = p->first + (uint32_t)task;
    inq_region *region = &p->tree->regions[thread];
    INQ_TRY(tell_progress(p, thread, 0));
    INQ_TRY(take_up(p, index, region));
    region->kernels->send(&region->sites, inq_region_side(region, 1, 0), 0, below(p, index));
    return INQ_OK;
}

static inq_status run_level(pass *p, size_t level, inq_task task)
{
    p->first = p->levels.at[level];
    return inq_pool_run(p->tree->pool, p->levels.at[level + 1] - p->first, task, p);
}

static inq_status set_sites(pass *p)
{
    const inq_phylogeny *tree = p->tree;
    p->sites = (inq_site_model){.model = &tree->model,
                                .blocks = tree->patterns.width / INQ_LANES,
                                .categories = tree->categories,
                                .by_block = tree->by_block,
                                .rates = tree->rates,
                                .weights = tree->patterns.weights};
    INQ_TRY(INQ_NEW(p->speeds, inq_speed_rows(&p->sites) * INQ_LANES));
    p->sites.speeds = p->speeds;
    for (size_t rate = 0, i = 0; rate < inq_rate_count(&p->sites); rate++)
        for (size_t k = 0; k + 1 < tree->model.states; k++)
            p->speeds[i++] = tree->rates[rate] * fabsf(tree->model.eigenvalue[k]);
    return INQ_OK;
}

/* Cuts the tree, and finds the partial below each cut. */
static inq_status begin_pass(pass *p)
{
    inq_phylogeny *tree = p->tree;
    INQ_TRY(set_sites(p));
    INQ_TRY(inq_layout_set(&p->layout, tree->nodes.at, tree->nodes.size));
    INQ_TRY(INQ_NEW(p->is_cut, tree->nodes.size));
    INQ_TRY(INQ_NEW(p->vertex, tree->nodes.size));
    INQ_TRY(choose_cuts(p));
    INQ_TRY(list_parts(p));
    INQ_TRY(inq_rows_reserve(&tree->cuts, 2 * p->parts.size * inq_partial_rows(&p->sites)));
    for (size_t level = p->levels.size - 2; level > 0; level--)
        INQ_TRY(run_level(p, level, sum_up_part));
    return INQ_OK;
}

static void add_gains(inq_gains *sum, const inq_gains *gains)
{
    sum->interchanges += gains->interchanges;
    sum->regrafts += gains->regrafts;
    sum->gain += gains->gain;
    for (size_t k = 0; k < INQ_BASES; k++)
        for (size_t l = 0; l < INQ_BASES; l++)
            sum->gradient.of[k][l] += gains->gradient.of[k][l];
}

inq_status inq_sweep(inq_phylogeny *tree, inq_work work, inq_gains *gains)
{
    INQ_AUTO_CLEAR(clear_pass) pass p = {.tree = tree, .work = work};
    tree->round++;
    for (size_t node = 0; node < tree->nodes.size; node++)
        p.usual_length += tree->nodes.at[node].length * tree->nodes.at[node].length;
    p.usual_length = sqrt(p.usual_length / (double)tree->nodes.size);
    INQ_TRY(begin_pass(&p));
    for (size_t level = 0; level + 1 < p.levels.size; level++)
        INQ_TRY(run_level(&p, level, work_on_part));
    tree->done += tree->stage;
    *gains = (inq_gains){0};
    for (size_t i = 0; i < p.parts.size; i++)
        add_gains(gains, &p.parts.at[i].gains);
    return INQ_OK;
}

inq_status inq_sweep_score(inq_phylogeny *tree, double *score, double *by_site)
{
    INQ_AUTO_CLEAR(clear_pass) pass p = {.tree = tree};
    inq_region *region = tree->regions;
    INQ_TRY(begin_pass(&p));
    INQ_TRY(take_up(&p, 0, region));
    inq_region_join(region, 0, 1);
    *score = region->kernels->score(&region->sites, region->table, inq_region_length(region, 0, 1),
                                    by_site);
    return INQ_OK;
}

inq_status inq_phylogeny_begin(inq_phylogeny *tree)
{
    INQ_TRY(INQ_NEW(tree->changed, tree->nodes.size));
    INQ_TRY(INQ_NEW(tree->rates, tree->patterns.width / INQ_LANES + INQ_CATEGORIES));
    INQ_TRY(inq_pool_new(INQ_MAX(tree->plan->threads, 1), &tree->pool));
    INQ_TRY(INQ_NEW(tree->regions, inq_pool_size(tree->pool)));
    for (uint32_t thread = 0; thread < inq_pool_size(tree->pool); thread++)
        tree->regions[thread] = (inq_region){
            .kernels = tree->kernels, .shortest = tree->shortest, .least_gain = tree->least_gain};
    return INQ_OK;
}

void inq_phylogeny_clear(inq_phylogeny *tree)
{
    for (uint32_t thread = 0; tree->regions && thread < inq_pool_size(tree->pool); thread++)
        inq_region_clear(&tree->regions[thread]);
    inq_pool_free(tree->pool);
    inq_patterns_clear(&tree->patterns);
    INQ_FREE(tree->nodes.at, tree->changed, tree->rates, tree->regions, tree->cuts.memory);
}
