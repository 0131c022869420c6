/* Between the draft and the trees that users see. */
#include "tree/build.h"
#include "tree/layout.h"
#include "tree/noisy/learner.h"

static inq_status note_splits(inq_learner *learner, const inq_tree *tree, const uint32_t *ranks)
{
    inq_status status = INQ_OK;
    uint64_t *below;
    INQ_TRY(INQ_NEW(below, tree->nodes.size));
    for (size_t node = tree->nodes.size; node-- > 1;) {
        if (ranks[node] != INQ_NONE)
            below[node] = inq_draft_fingerprint(&learner->draft, ranks[node]);
        below[tree->nodes.at[node].parent] ^= below[node];
    }
    for (size_t node = 1; node < tree->nodes.size; node++) {
        const uint64_t above = below[0] ^ below[node];
        uint32_t number;
        INQ_CHECK(inq_table_add(&learner->given_splits, &below[node], sizeof above, &number));
        INQ_CHECK(inq_table_add(&learner->given_splits, &above, sizeof above, &number));
    }
done:
    inq_free(below);
    return status;
}

/* Is this inner node the lower end of an edge of the user's tree? Newcomers may divide that edge.
 */
static bool ends_given_edge(const inq_learner *learner, uint32_t node)
{
    const inq_node *nodes = learner->draft.nodes, *n = &nodes[node];
    return nodes[n->child[0]].given && nodes[n->child[1]].given &&
           inq_table_find(&learner->given_splits, &n->given, sizeof n->given) != INQ_NONE;
}

bool inq_learner_must_keep(const inq_learner *learner, uint32_t node)
{
    return learner->draft.nodes[inq_draft_sibling(&learner->draft, node)].given &&
           ends_given_edge(learner, node);
}

/* Where the next child of one of the user's nodes goes in the draft. */
typedef struct {
    uint32_t node;
    float length; /* of the edges on the way that had no fork */
} hook;

/* A node with more than two children becomes a chain of edges of length 0. */
static void copy_binary(inq_draft *draft, const inq_layout *layout, const inq_tree_node *nodes,
                        hook *hooks)
{
    const inq_place *at = layout->at;
    hooks[0].node = inq_draft_add(draft, INQ_NONE, nodes[at[0].node].name, 0);
    for (uint32_t place = 1; place < layout->size; place++) {
        const uint32_t parent = at[place].parent;
        const inq_tree_node *node = &nodes[at[place].node];
        if (place != parent + 1 && at[place].end != at[parent].end)
            hooks[parent].node = inq_draft_add(draft, hooks[parent].node, INQ_NONE, 0);
        const float length = hooks[parent].length + (float)fmax(node->length, 0);
        const bool has_one_child = node->name == INQ_NONE && at[place + 1].end == at[place].end;
        if (has_one_child)
            hooks[place] = (hook){hooks[parent].node, length};
        else
            hooks[place].node = inq_draft_add(draft, hooks[parent].node, node->name, length);
    }
}

inq_status inq_learner_import(inq_learner *learner, const inq_tree *tree, const uint32_t *ranks)
{
    inq_status status;
    inq_tree_nodes nodes = {0};
    inq_layout layout = {0};
    hook *hooks = NULL;
    INQ_CHECK(note_splits(learner, tree, ranks));
    INQ_CHECK(INQ_APPEND(nodes, tree->nodes.at, tree->nodes.size));
    for (size_t node = 0; node < nodes.size; node++)
        nodes.at[node].name = ranks[node];
    INQ_CHECK(inq_tree_nodes_tidy(&nodes));
    uint32_t root = 0;
    while (nodes.at[root].name != 0)
        root++;
    inq_tree_nodes_reroot(nodes.at, root);
    INQ_CHECK(inq_layout_set(&layout, nodes.at, nodes.size));
    INQ_CHECK(INQ_NEW(hooks, nodes.size));
    copy_binary(&learner->draft, &layout, nodes.at, hooks);
    inq_draft_arrange(&learner->draft);
done:
    inq_free(nodes.at);
    inq_layout_clear(&layout);
    inq_free(hooks);
    return status;
}

/* An inner edge of length 0 is no evidence of a split. Its node is left childless, for
 * inq_tree_build() to drop. */
static void copy_draft(const inq_learner *learner, bool support, inq_tree_node *nodes)
{
    const inq_draft *draft = &learner->draft;
    for (uint32_t node = 0; node < draft->size; node++) {
        const inq_node *n = &draft->nodes[node];
        uint32_t parent = n->parent;
        if (node > 1 && parent > 1 && nodes[parent].length == 0 &&
            !ends_given_edge(learner, parent))
            parent = nodes[parent].parent;
        const bool is_original = n->item != INQ_NONE && learner->twin_of[n->item] == INQ_NONE;
        nodes[node] = (inq_tree_node){
            .parent = parent,
            .name = is_original ? learner->answers.items[n->item] : INQ_NONE,
            .length = n->length > inq_learner_rounding(learner) ? n->length : 0,
            .support = support ? n->support : NAN,
        };
    }
}

inq_status inq_learner_export(const inq_learner *learner, bool support, inq_tree **tree)
{
    const inq_draft *draft = &learner->draft;
    const inq_answers *answers = &learner->answers;
    inq_tree_node *nodes;
    size_t size = draft->size;
    INQ_TRY(INQ_NEW(nodes, size + answers->size));
    copy_draft(learner, support, nodes);
    for (uint32_t item = 0; item < answers->size; item++) {
        const uint32_t twin = inq_learner_original(learner, item);
        if (twin != item)
            nodes[size++] = (inq_tree_node){draft->leaf_of[twin], answers->items[item], 0, NAN};
    }
    const inq_status status = inq_tree_build(nodes, size, answers->names, tree);
    inq_free(nodes);
    for (uint32_t item = 0; status == INQ_OK && item < answers->size; item++)
        (*tree)->guessed[answers->items[item]] = learner->guessed[item];
    return status;
}
