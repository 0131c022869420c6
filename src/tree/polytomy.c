/* A node with more than three neighbours, and the edges of length 0 that can stand for it. */
#include "tree/build.h"

typedef struct {
    uint32_t first_fork; /* of those added below this node */
    uint32_t next_slot;
    uint32_t children;
} polytomy;

/* The root of an unrooted tree has no edge above it. */
static uint32_t most_children(uint32_t node)
{
    return node == 0 ? 3 : 2;
}

/* The forks and the children below a node fill numbered slots as in a heap, the forks first. That
 * keeps the tree shallow, which readers that recurse depend on. Returns the slot's parent. */
static uint32_t take_slot(polytomy *all, uint32_t node)
{
    const uint32_t slot = all[node].next_slot++, direct = most_children(node);
    return slot < direct ? node : all[node].first_fork + (slot - direct) / 2;
}

inq_status inq_tree_nodes_resolve(inq_tree_nodes *nodes)
{
    const size_t size = nodes->size;
    INQ_AUTO polytomy *all = NULL;
    INQ_TRY(INQ_NEW(all, size));
    for (uint32_t node = 1; node < size; node++)
        all[nodes->at[node].parent].children++;
    for (uint32_t node = 0; node < size; node++) {
        if (node > 0)
            nodes->at[node].parent = take_slot(all, nodes->at[node].parent);
        all[node].first_fork = (uint32_t)nodes->size;
        for (uint32_t left = all[node].children; left > most_children(node); left--) {
            const uint32_t parent = take_slot(all, node);
            INQ_TRY(INQ_PUSH(*nodes, inq_tree_node_of(parent, INQ_NONE, 0)));
        }
    }
    return nodes->size > size ? inq_tree_nodes_tidy(nodes) : INQ_OK;
}

inq_status inq_tree_nodes_collapse(inq_tree_nodes *nodes)
{
    for (inq_tree_node *node = nodes->at + 1; node < nodes->at + nodes->size; node++)
        if (node->parent > 0 && nodes->at[node->parent].length == 0)
            node->parent = nodes->at[node->parent].parent;
    return inq_tree_nodes_tidy(nodes);
}
