/* A tree whose nodes are all vertices, through the exact tree learner. That makes every vertex a
 * leaf, hung at length 0 from the inner node where it belongs. */
#include "graph/methods.h"

#include <inquest/tree.h>

#include "oracle/oracle.h"

#include <math.h>
#include <string.h>

/* Puts each vertex on its node, and takes the leaves that were only hung there off the tree. */
static void seat_vertices(const inq_probe *probe, const inq_tree *tree, uint32_t *seated)
{
    memset(seated, 0xff, inq_tree_size(tree) * sizeof *seated);
    for (uint32_t node = 1; node < inq_tree_size(tree); node++)
        if (inq_tree_is_leaf(tree, node))
            seated[inq_tree_length(tree, node) == 0 ? inq_tree_parent(tree, node) : node] =
                inq_names_find(probe->names, inq_tree_name(tree, node));
}

/* The last node without a vertex has only seated children. */
static inq_status require_seated(const inq_probe *probe, const inq_tree *tree,
                                 const uint32_t *seated)
{
    uint32_t empty = INQ_NONE, around[3], found = 0;
    for (uint32_t node = 0; node < inq_tree_size(tree); node++)
        if (seated[node] == INQ_NONE && !inq_tree_is_leaf(tree, node))
            empty = node;
    if (empty == INQ_NONE)
        return INQ_OK;
    for (uint32_t node = empty + 1; node < inq_tree_size(tree) && found < 3; node++)
        if (inq_tree_parent(tree, node) == empty)
            around[found++] = seated[node];
    for (uint32_t node = 0; node < empty && found < 3; node++)
        if (seated[node] != INQ_NONE)
            around[found++] = seated[node];
    return INQ_FAIL(INQ_CONTRADICTION,
                    "by their distances the paths among %s meet where there is no vertex, so the "
                    "graph has a cycle or a vertex is not listed",
                    inq_probe_mention(probe, around, found).text);
}

static inq_status take_edges(const inq_probe *probe, const inq_tree *tree, inq_edge_list *edges)
{
    inq_status status;
    uint32_t *seated;
    INQ_TRY(INQ_NEW(seated, inq_tree_size(tree)));
    seat_vertices(probe, tree, seated);
    INQ_CHECK(require_seated(probe, tree, seated));
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        const inq_edge edge = {seated[node], seated[inq_tree_parent(tree, node)],
                               inq_tree_length(tree, node)};
        if (edge.first != INQ_NONE)
            INQ_CHECK(INQ_PUSH(*edges, edge));
    }
done:
    inq_free(seated);
    return status;
}

/* The tree learner would take an infinite distance for a missing one, and ask on at length. */
static inq_status require_paths(void *self, const inq_round *round)
{
    const inq_probe *probe = self;
    const inq_status status = inq_oracle_forward(probe->oracle, round);
    for (size_t i = 0; i < round->size; i++)
        if (round->answers[i].reply == INQ_ANSWERED && isinf(round->answers[i].value))
            return INQ_FAIL(INQ_CONTRADICTION, "no path joins %s, so the vertices form no tree",
                            inq_probe_mention(probe, round->questions[i].items, 2).text);
    return status;
}

static void describe(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const inq_probe *)self)->oracle);
}

/* An unfinished run yields no edge, since a vertex not yet placed could lie on any of them. */
static inq_status learn(inq_probe *probe, inq_tree_method method, inq_edge_list *edges)
{
    static const inq_oracle_type connected = {require_paths, describe};
    if (probe->size == 1)
        return INQ_OK;
    inq_oracle *oracle;
    inq_tree *tree;
    inq_tree_summary summary;
    INQ_TRY(inq_oracle_new(&connected, probe, &oracle));
    inq_status status = inq_tree_learn(oracle, probe->names, &(inq_tree_options){method},
                                       probe->plan, &tree, &summary);
    if (status == INQ_OK && summary.guessed > 0)
        status = INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell enough distances");
    else if (status == INQ_OK)
        status = take_edges(probe, tree, edges);
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    return status;
}

inq_status inq_learn_by_insertion(inq_probe *probe, inq_edge_list *edges)
{
    return learn(probe, INQ_TREE_EXACT, edges);
}

inq_status inq_learn_by_longest_path(inq_probe *probe, inq_edge_list *edges)
{
    return learn(probe, INQ_TREE_LONGEST_PATH, edges);
}
