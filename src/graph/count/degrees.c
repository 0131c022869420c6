/* A vertex's degree is what the count of all vertices loses without it. Under a limit on a
 * question's size, it is added up from the blocks and their links, unless the edges are so few that
 * it is cheaper to find them. */
#include "graph/count/levels.h"

static inq_status ask_all_but_each(inq_graph_learner *g)
{
    for (uint32_t i = 0; i <= g->size; i++) {
        for (uint32_t v = 0; v < g->size; v++)
            if (v + 1 != i)
                inq_bits_add(g->set, v);
        g->queries.done = (double)i / g->size;
        INQ_TRY(inq_graph_queue(g));
    }
    return inq_graph_wait(g);
}

static inq_status subtract(const inq_graph_learner *g, int64_t *degrees)
{
    const double *counts = g->values.at;
    uint64_t sum = 0;
    for (uint32_t v = 0; v + 1 < g->values.size; v++) {
        if (counts[v + 1] > counts[0])
            return INQ_FAIL(INQ_CONTRADICTION,
                            "the count of all vertices is %.0f, but without '%.200s' it is %.0f",
                            counts[0], inq_names_at(g->names, v), counts[v + 1]);
        degrees[v] = (int64_t)(counts[0] - counts[v + 1]);
        sum += (uint64_t)degrees[v];
    }
    if (g->values.size > g->size && sum != 2 * (uint64_t)counts[0])
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the count of all vertices is %.0f, but the degrees add up to %.0f and not "
                        "to twice that; no graph without loops does so",
                        counts[0], (double)sum);
    return INQ_OK;
}

/* The sum of the degrees shows one wrong count, but not two that cancel. For any set, the degrees
 * inside it less those outside are twice its count less that of the rest. */
static inq_status check_halves(inq_graph_learner *g, const int64_t *degrees)
{
    const uint32_t splits = inq_split_count(g->size);
    for (uint32_t i = 0; i < 2 * splits; i++) {
        for (uint32_t v = 0; v < g->size; v++)
            if (inq_split_side(v, i / 2) == i % 2)
                inq_bits_add(g->set, v);
        INQ_TRY(inq_graph_queue(g));
    }
    INQ_TRY(inq_checks_finish(g));
    for (size_t split = 0; split < splits; split++) {
        double excess = 2 * (g->values.at[2 * split + 1] - g->values.at[2 * split]);
        for (uint32_t v = 0; v < g->size; v++)
            excess -= (double)(inq_split_side(v, split) ? degrees[v] : -degrees[v]);
        if (excess != 0)
            return INQ_FAIL(INQ_CONTRADICTION, "the counts of two halves of the vertices do not "
                                               "fit their degrees; no graph without loops does so");
    }
    return INQ_OK;
}

/* ---- Under a limit ---- */

/* Adds the degrees within a set of this weight, so many times. Their sum shows one wrong count. */
static inq_status add_degrees(inq_graph_learner *g, inq_indices set, int64_t weight, int64_t times,
                              int64_t *degrees)
{
    for (size_t i = 0; i < set.size && weight > 0 && set.size > 1; i++) {
        inq_graph_form(g, set.at, set.size);
        inq_bits_remove(g->set, set.at[i]);
        INQ_TRY(inq_graph_queue(g));
    }
    INQ_TRY(inq_graph_wait(g));
    int64_t sum = 0;
    for (size_t i = 0; i < set.size; i++) {
        const int64_t degree = weight - (g->values.size ? (int64_t)g->values.at[i] : 0);
        degrees[set.at[i]] += times * degree;
        sum += degree;
    }
    if (sum != 2 * weight)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the degrees within %s do not add up to twice its count; no graph without "
                        "loops does so",
                        inq_graph_mention(g, set.at, set.size).text);
    return INQ_OK;
}

/* Each link counts the edges inside its two blocks again. */
static inq_status add_up_links(const inq_level *l, int64_t *degrees)
{
    INQ_AUTO inq_indices set = {0};
    INQ_AUTO int64_t *links = NULL;
    INQ_TRY(INQ_NEW(links, l->blocks.size));
    for (size_t i = 0; i < l->links.size + l->blocks.size; i++) {
        const bool is_link = i < l->links.size;
        const uint32_t block = (uint32_t)(i - l->links.size);
        const uint32_t *ends = is_link ? l->links.at[i].ends : &block;
        int64_t weight = is_link ? l->links.at[i].weight[0][0] : 0;
        set.size = 0;
        for (int end = 0; end <= is_link; end++) {
            INQ_TRY(INQ_APPEND(set, inq_level_members(l, ends[end]), inq_level_size(l, ends[end])));
            weight += l->blocks.at[ends[end]].inner;
            links[ends[end]] += is_link;
        }
        INQ_TRY(add_degrees(l->g, set, weight, is_link ? 1 : 1 - links[block], degrees));
    }
    return INQ_OK;
}

/* Nothing else would show a link that a wrong count has hidden. */
static inq_status repeat_blocks(inq_graph_learner *g, const uint32_t *members)
{
    INQ_AUTO_CLEAR(inq_levels_clear) inq_level again = {g, members, .repeats = true};
    INQ_TRY(inq_levels_add_even_blocks(&again, 1));
    return inq_levels_count(&again, 0, inq_levels_count_pairs(&again));
}

static inq_status add_up_edges(inq_level *l, int64_t *degrees)
{
    INQ_AUTO inq_edge_list edges = {0};
    INQ_TRY(inq_levels_descend(l, &edges));
    for (size_t i = 0; i < edges.size; i++) {
        const inq_edge edge = edges.at[i];
        if (edge.first == edge.second)
            return INQ_FAIL(INQ_CONTRADICTION, "'%.200s' has a loop, and degrees allow none",
                            inq_names_at(l->g->names, edge.first));
        degrees[edge.first] += (int64_t)edge.weight;
        degrees[edge.second] += (int64_t)edge.weight;
    }
    return inq_check_counts(l->g, &edges);
}

static bool has_few_edges(const inq_level *l)
{
    double weight = 0;
    for (size_t i = 0; i < l->links.size; i++)
        weight += (double)l->links.at[i].weight[0][0];
    return weight * inq_graph_tuning.counts_per_edge <= (double)l->links.size * l->g->most;
}

static inq_status learn_within_limit(inq_graph_learner *g, int64_t *degrees)
{
    INQ_AUTO uint32_t *members = NULL;
    INQ_AUTO int64_t *sums = NULL;
    INQ_TRY(INQ_NEW(members, g->size));
    INQ_TRY(INQ_NEW(sums, g->size));
    inq_random_order(&g->random, members, g->size);
    INQ_AUTO_CLEAR(inq_levels_clear) inq_level l = {g, members};
    INQ_TRY(inq_levels_add_even_blocks(&l, 1));
    INQ_TRY(inq_levels_count(&l, 0, inq_levels_count_pairs(&l)));
    const bool by_edges = has_few_edges(&l);
    INQ_TRY(by_edges ? add_up_edges(&l, sums) : add_up_links(&l, sums));
    if (!by_edges && !g->queries.plan->reliable)
        INQ_TRY(repeat_blocks(g, members));
    memcpy(degrees, sums, g->size * sizeof *sums);
    return INQ_OK;
}

static inq_status learn(inq_graph_learner *g, void *context)
{
    int64_t *degrees = context;
    for (uint32_t v = 0; v < g->size; v++)
        degrees[v] = g->size == 1 ? 0 : -1;
    if (g->size < 2)
        return INQ_OK;
    if (inq_graph_is_limited(g))
        return learn_within_limit(g, degrees);
    const inq_status status = ask_all_but_each(g);
    if (inq_has_result(status))
        INQ_TRY(subtract(g, degrees));
    return status == INQ_OK && !g->queries.plan->reliable ? check_halves(g, degrees) : status;
}

inq_status inq_graph_learn_degrees_within(inq_oracle *oracle, const inq_names *vertices,
                                          uint32_t max_items, const inq_plan *plan,
                                          int64_t *degrees)
{
    const inq_graph_options options = {INQ_ASK_COUNT, .max_items = max_items};
    return inq_graph_run(oracle, vertices, &options, plan, learn, degrees);
}

inq_status inq_graph_learn_degrees(inq_oracle *oracle, const inq_names *vertices,
                                   const inq_plan *plan, int64_t *degrees)
{
    return inq_graph_learn_degrees_within(oracle, vertices, 0, plan, degrees);
}
