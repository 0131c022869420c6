/* A tree whose nodes are all vertices, through the exact tree learner. That makes every vertex a
 * leaf, attached at length 0 to the inner node where it belongs. */
#include "graph/distance/learn.h"

#include <inquest/tree.h>

#include "graph/comparison.h"
#include "oracle/oracle.h"

#include <math.h>
#include <string.h>

/* A leaf at length 0 stands for its parent, and is left without a vertex. */
static void label_nodes(const inq_graph_learner *g, const inq_tree *tree, uint32_t *vertex_at)
{
    memset(vertex_at, 0xff, inq_tree_size(tree) * sizeof *vertex_at);
    for (uint32_t node = 1; node < inq_tree_size(tree); node++)
        if (inq_tree_is_leaf(tree, node))
            vertex_at[inq_tree_length(tree, node) == 0 ? inq_tree_parent(tree, node) : node] =
                inq_names_find(g->names, inq_tree_name(tree, node));
}

/* The last node without a vertex has a vertex at each child. */
static inq_status require_labels(const inq_graph_learner *g, const inq_tree *tree,
                                 const uint32_t *vertex_at)
{
    uint32_t empty = INQ_NONE, around[3], found = 0;
    for (uint32_t node = 0; node < inq_tree_size(tree); node++)
        if (vertex_at[node] == INQ_NONE && !inq_tree_is_leaf(tree, node))
            empty = node;
    if (empty == INQ_NONE)
        return INQ_OK;
    for (uint32_t node = empty + 1; node < inq_tree_size(tree) && found < 3; node++)
        if (inq_tree_parent(tree, node) == empty)
            around[found++] = vertex_at[node];
    for (uint32_t node = 0; node < empty && found < 3; node++)
        if (vertex_at[node] != INQ_NONE)
            around[found++] = vertex_at[node];
    return INQ_FAIL(INQ_CONTRADICTION,
                    "by their distances the paths among %s meet where there is no vertex, so the "
                    "graph has a cycle or a vertex is not listed",
                    inq_graph_mention(g, around, found).text);
}

static inq_status take_edges(const inq_graph_learner *g, const inq_tree *tree, inq_edge_list *edges)
{
    INQ_AUTO uint32_t *vertex_at = NULL;
    INQ_TRY(INQ_NEW(vertex_at, inq_tree_size(tree)));
    label_nodes(g, tree, vertex_at);
    INQ_TRY(require_labels(g, tree, vertex_at));
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        const inq_edge edge = {vertex_at[node], vertex_at[inq_tree_parent(tree, node)],
                               inq_tree_length(tree, node)};
        if (edge.first != INQ_NONE)
            INQ_TRY(INQ_PUSH(*edges, edge));
    }
    return INQ_OK;
}

typedef struct {
    inq_graph_learner *g;
    uint64_t asked;
} measuring;

/* The tree learner would take an infinite distance for a missing one, and ask on at length. So such
 * an answer is proved here, or else gives way to the verdict of its repeats. */
static inq_status require_paths(void *self, const inq_round *round)
{
    measuring *m = self;
    inq_graph_learner *g = m->g;
    m->asked += round->size;
    const inq_status status = inq_oracle_forward(g->queries.oracle, round);
    for (size_t i = 0; i < round->size; i++) {
        inq_answer *answer = &round->answers[i];
        if (answer->reply != INQ_ANSWERED || isfinite(answer->value))
            continue;
        if (!g->queries.plan->reliable)
            INQ_TRY(inq_queries_ask(&g->queries, &round->questions[i], INQ_PROVED, &answer->value));
        if (isinf(answer->value))
            return INQ_FAIL(INQ_CONTRADICTION, "no path joins %s, so the vertices form no tree",
                            inq_graph_mention(g, round->questions[i].items, 2).text);
    }
    return status;
}

static void describe(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const measuring *)self)->g->queries.oracle);
    facts->reentrant = false;
}

/* A short cycle changes few distances, so spare pairs at random would miss it. A verification finds
 * it, and on most trees costs less than the learning did. It may cost that much. */
static inq_status seek_cycles(inq_graph_learner *g, const inq_edge_list *edges, uint64_t cost,
                              inq_promise_check *check)
{
    g_autoptr(inq_graph) tree = NULL;
    INQ_TRY(inq_graph_new(g->names, edges->at, edges->size, &tree));
    const uint64_t affordable = inq_graph_tuning.cycle_work / g->size;
    if (g->queries.plan->reliable || inq_graph_is_weighted(tree) || affordable < g->size)
        return INQ_OK;
    inq_graph_verdict verdict = {0};
    INQ_AUTO_CLEAR(inq_comparison_clear)
    inq_graph_comparison comparison = {g, &verdict,
                                       .most_questions = g->size + INQ_MIN(cost, affordable)};
    INQ_TRY(inq_comparison_prepare(&comparison, tree));
    INQ_TRY(inq_compare_by_distances(&comparison));
    *check = (inq_promise_check){check->spare + g->asked, comparison.decided};
    if (!verdict.differs)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "distance %s was answered '%s', but the tree of the other answers has '%g', so "
                    "the graph has a cycle",
                    inq_graph_mention_pair(g, verdict.first, verdict.second).text,
                    inq_graph_mention_answer(g, verdict.found).text, verdict.expected);
}

/* An unfinished run yields no edge, since a vertex not yet placed could lie on any of them. */
static inq_status learn(inq_graph_learner *g, inq_tree_method method, inq_edge_list *edges)
{
    static const inq_oracle_type connected = {require_paths, describe};
    if (g->size == 1)
        return INQ_OK;
    measuring m = {g};
    inq_oracle *oracle;
    inq_tree *tree;
    inq_tree_summary summary;
    INQ_TRY(inq_oracle_new(&connected, &m, &oracle));
    inq_status status =
        inq_tree_learn(oracle, g->names, &(inq_tree_options){method, .collapse = true},
                       g->queries.plan, &tree, &summary);
    if (status == INQ_OK && summary.guessed > 0)
        status = INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell enough distances");
    else if (status == INQ_OK)
        status = take_edges(g, tree, edges);
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    INQ_TRY(status == INQ_CONTRADICTION ? inq_queries_give_up(&g->queries) : status);
    inq_promise_check check = {summary.checked};
    status = seek_cycles(g, edges, m.asked, &check);
    if (g->options->check)
        *g->options->check = check;
    return status;
}

inq_status inq_learn_by_insertion(inq_graph_learner *g, inq_edge_list *edges)
{
    return learn(g, INQ_TREE_EXACT, edges);
}

inq_status inq_learn_by_longest_path(inq_graph_learner *g, inq_edge_list *edges)
{
    return learn(g, INQ_TREE_LONGEST_PATH, edges);
}
