#include "tree/noisy/binary_tree.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

inq_status inq_binary_open(inq_binary_tree *tree, uint32_t items)
{
    INQ_TRY(INQ_NEW(tree->nodes, 2 * (size_t)items));
    INQ_TRY(INQ_NEW(tree->spare, 2 * (size_t)items));
    INQ_TRY(INQ_NEW(tree->leaf_of, items));
    memset(tree->leaf_of, 0xff, items * sizeof *tree->leaf_of);
    return INQ_OK;
}

void inq_binary_close(inq_binary_tree *tree)
{
    INQ_FREE(tree->nodes, tree->spare, tree->leaf_of);
}

static void replace_child(inq_binary_tree *tree, uint32_t parent, uint32_t former, uint32_t child)
{
    inq_binary_node *p = &tree->nodes[parent];
    p->child[p->child[0] != former] = child;
    tree->nodes[child].parent = parent;
}

uint32_t inq_binary_add(inq_binary_tree *tree, uint32_t parent, uint32_t item, float length)
{
    const uint32_t node = tree->size++;
    tree->nodes[node] = (inq_binary_node){
        .parent = INQ_NONE,
        .child = {INQ_NONE, INQ_NONE},
        .item = item,
        .length = length,
        .support = NAN,
    };
    if (parent != INQ_NONE)
        replace_child(tree, parent, INQ_NONE, node);
    return node;
}

/* Marks the three edges that meet at an inner node. */
static void mark_stale(inq_binary_tree *tree, uint32_t node)
{
    inq_binary_node *n = &tree->nodes[node];
    n->stale = tree->nodes[n->child[0]].stale = tree->nodes[n->child[1]].stale = true;
}

/* Puts `joint`, which has only a first child, at the attachment point. */
static void graft(inq_binary_tree *tree, uint32_t joint, inq_attachment attachment)
{
    inq_binary_node *nodes = tree->nodes, *lower = &nodes[attachment.node];
    const float height = fminf(attachment.height, lower->length);
    nodes[joint].length = lower->length - height;
    nodes[nodes[joint].child[0]].length = attachment.pendant;
    lower->length = height;
    nodes[joint].arbitrary = attachment.arbitrary;
    replace_child(tree, lower->parent, attachment.node, joint);
    replace_child(tree, joint, INQ_NONE, attachment.node);
    mark_stale(tree, joint);
}

void inq_binary_attach(inq_binary_tree *tree, uint32_t item, inq_attachment attachment)
{
    const uint32_t joint = inq_binary_add(tree, INQ_NONE, INQ_NONE, 0);
    inq_binary_add(tree, joint, item, 0);
    graft(tree, joint, attachment);
}

void inq_binary_move(inq_binary_tree *tree, uint32_t node, inq_attachment attachment)
{
    inq_binary_node *nodes = tree->nodes;
    const uint32_t joint = nodes[node].parent, sibling = inq_binary_sibling(tree, node);
    assert(joint != 0 && attachment.node != joint && attachment.node != node);
    nodes[sibling].length += nodes[joint].length;
    nodes[sibling].stale = true;
    replace_child(tree, nodes[joint].parent, joint, sibling);
    nodes[joint].child[0] = node;
    nodes[joint].child[1] = INQ_NONE;
    graft(tree, joint, attachment);
}

static void interchange(inq_binary_tree *tree, const inq_interchange *move)
{
    inq_binary_node *n = &tree->nodes[move->node];
    const uint32_t sibling = inq_binary_sibling(tree, move->node), nephew = n->child[move->child];
    replace_child(tree, n->parent, sibling, nephew);
    replace_child(tree, move->node, nephew, sibling);
    mark_stale(tree, move->node);
    mark_stale(tree, n->parent);
    n->length = move->length;
    n->support = move->support;
}

static int greatest_merit_first(const void *left, const void *right)
{
    const inq_interchange *x = left, *y = right;
    if (x->merit != y->merit)
        return x->merit > y->merit ? -1 : 1;
    return x->node < y->node ? -1 : 1;
}

void inq_binary_interchange(inq_binary_tree *tree, inq_interchanges *moves)
{
    if (moves->size)
        qsort(moves->at, moves->size, sizeof *moves->at, greatest_merit_first);
    for (size_t i = 0; i < moves->size; i++)
        if (!tree->nodes[moves->at[i].node].stale)
            interchange(tree, &moves->at[i]);
}

/* What a leaf's variance gains from the data that it lacks. */
static float handicap(const inq_binary_tree *tree, uint32_t item)
{
    if (!tree->coverage)
        return 0;
    return inq_noisy_tuning.fragment_noise * tree->leaf_noise * (1 / tree->coverage[item] - 1);
}

static bool is_nearer(const inq_binary_tree *tree, const inq_clade_summary *a,
                      const inq_clade_summary *b)
{
    return a->offset + handicap(tree, a->nearest) < b->offset + handicap(tree, b->nearest);
}

static inq_clade_summary summary_of_leaf(const inq_binary_tree *tree, uint32_t item, float length)
{
    return (inq_clade_summary){tree->leaf_noise + handicap(tree, item) + length, length, item};
}

static inq_clade_summary summary_of_fork(const inq_binary_tree *tree, const inq_clade_summary *a,
                                         const inq_clade_summary *b, float length)
{
    const inq_clade_summary *nearer = is_nearer(tree, b, a) ? b : a;
    return (inq_clade_summary){a->variance / (a->variance + b->variance) * b->variance + length,
                               nearer->offset + length, nearer->nearest};
}

/* A search asks a subtree's tip. In a large subtree that should halve what is left, and in a small
 * one it should be as free of noise as can be. */
static bool second_child_leads(const inq_binary_tree *tree, const inq_binary_node *first,
                               const inq_binary_node *second)
{
    if (first->rank + second->rank >
        (tree->short_searches ? inq_noisy_tuning.small_if_short : inq_noisy_tuning.small_subtree))
        return second->rank > first->rank;
    return is_nearer(tree, &second->summary[0], &first->summary[0]);
}

static void summarise(inq_binary_tree *tree, inq_binary_node *n)
{
    if (n->item != INQ_NONE) {
        n->leaves = n->rank = 1;
        n->log_rank = n->height = n->height_variance = 0;
        n->given = inq_binary_fingerprint(tree, n->item);
        n->summary[0] = summary_of_leaf(tree, n->item, n->length);
        return;
    }
    const inq_binary_node *a = &tree->nodes[n->child[0]], *b = &tree->nodes[n->child[1]];
    const bool is_clade = !n->arbitrary || (n->length > 0 && !isnan(n->support));
    const uint32_t rank = is_clade ? a->rank + b->rank : INQ_MAX(a->rank, b->rank);
    if (n->rank != rank)
        n->log_rank = logf((float)rank);
    n->rank = rank;
    n->leaves = a->leaves + b->leaves;
    const float share = (float)a->leaves / (float)n->leaves;
    const float gap = (a->height + a->length) - (b->height + b->length);
    n->height = b->height + b->length + share * gap;
    n->height_variance =
        share * a->height_variance + (1 - share) * (b->height_variance + share * gap * gap);
    n->given = a->given ^ b->given;
    n->summary[0] = summary_of_fork(tree, &a->summary[0], &b->summary[0], n->length);
    if (second_child_leads(tree, a, b)) {
        const uint32_t first = n->child[0];
        n->child[0] = n->child[1];
        n->child[1] = first;
    }
}

/* Summarises each subtree after its two halves, walking by parent links. */
static void summarise_all(inq_binary_tree *tree)
{
    inq_binary_node *nodes = tree->nodes;
    for (uint32_t node = nodes[0].child[0];;) {
        while (nodes[node].item == INQ_NONE)
            node = nodes[node].child[0];
        summarise(tree, &nodes[node]);
        while (nodes[nodes[node].parent].child[1] == node) {
            node = nodes[node].parent;
            summarise(tree, &nodes[node]);
        }
        if (nodes[node].parent == 0)
            return;
        node = nodes[nodes[node].parent].child[1];
    }
}

/* Copies each node to its place in preorder, which follows from its parent's. */
static void renumber(inq_binary_tree *tree)
{
    inq_binary_node *old = tree->nodes, *nodes = tree->spare;
    nodes[0] = old[0];
    nodes[0].child[0] = 1;
    nodes[1] = old[old[0].child[0]];
    for (uint32_t node = 1; node < tree->size; node++) {
        inq_binary_node *n = &nodes[node];
        if (n->item != INQ_NONE)
            continue;
        const uint32_t places[2] = {node + 1, node + 2 * old[n->child[0]].leaves};
        for (int side = 0; side < 2; side++) {
            nodes[places[side]] = old[n->child[side]];
            nodes[places[side]].parent = node;
            n->child[side] = places[side];
        }
    }
    tree->nodes = nodes;
    tree->spare = old;
}

/* Sets larger[is_up], which the nodes before this one in that direction must have already. The
 * path's tip, or the node before its first, says that there is none. */
static void link_to_larger(inq_binary_node *nodes, uint32_t node, bool is_up)
{
    const uint32_t rank = nodes[nodes[node].child[1]].rank;
    uint32_t at = is_up ? node - 1 : node + 1;
    while (nodes[at].item == INQ_NONE && nodes[nodes[at].child[1]].rank <= rank)
        at = nodes[at].larger[is_up];
    nodes[node].larger[is_up] = at;
}

void inq_binary_arrange(inq_binary_tree *tree)
{
    summarise_all(tree);
    assert(tree->size == 2 * tree->nodes[tree->nodes[0].child[0]].leaves); /* no node was cut off */
    renumber(tree);
    inq_binary_node *nodes = tree->nodes;
    for (uint32_t node = 1; node < tree->size; node++) {
        inq_binary_node *n = &nodes[node];
        inq_clade halves[2];
        n->depth = nodes[n->parent].depth + n->length;
        n->summary[1] = inq_clade_fork(tree, inq_clade_above(node), halves)
                            ? summary_of_fork(tree, inq_clade_summary_of(tree, halves[0]),
                                              inq_clade_summary_of(tree, halves[1]), n->length)
                            : summary_of_leaf(tree, nodes[0].item, n->length);
        if (n->item == INQ_NONE)
            link_to_larger(nodes, node, true);
    }
    for (uint32_t node = tree->size, tip = 0; node-- > 0;) {
        if (nodes[node].item != INQ_NONE)
            tree->leaf_of[nodes[node].item] = tip = node;
        else
            link_to_larger(nodes, node, false);
        nodes[node].tip = tip;
    }
}

/* Passes the weight down the clade, always dividing the heaviest part. */
void inq_clade_sample(const inq_binary_tree *tree, inq_clade clade, uint32_t size,
                      inq_representatives *sample)
{
    inq_clade parts[INQ_MOST_REPRESENTATIVES], halves[2];
    float *weight = sample->weight, *offset = sample->offset;
    float divisible[INQ_MOST_REPRESENTATIVES]; /* the weight, or 0 for a single leaf */
    float variance = 0;
    uint32_t count = 1;
    parts[0] = clade;
    weight[0] = divisible[0] = 1;
    offset[0] = 0;
    while (count < size) {
        uint32_t most = 0;
        for (uint32_t i = 1; i < count; i++)
            most = divisible[i] > divisible[most] ? i : most;
        if (divisible[most] == 0)
            break;
        if (!inq_clade_fork(tree, parts[most], halves)) {
            divisible[most] = 0;
            continue;
        }
        const float whole = weight[most], length = tree->nodes[parts[most] / 2].length;
        const float first = inq_clade_summary_of(tree, halves[0])->variance;
        const float second = inq_clade_summary_of(tree, halves[1])->variance;
        variance += whole * whole * length;
        parts[most] = halves[0];
        parts[count] = halves[1];
        weight[most] = divisible[most] = whole * (second / (first + second));
        weight[count] = divisible[count] = whole * (first / (first + second));
        offset[count++] = offset[most] += length;
    }
    for (uint32_t i = 0; i < count; i++) {
        const inq_clade_summary *summary = inq_clade_summary_of(tree, parts[i]);
        sample->item[i] = summary->nearest;
        offset[i] += summary->offset;
        variance += weight[i] * weight[i] *
                    (summary->offset + tree->leaf_noise + handicap(tree, summary->nearest));
    }
    sample->size = count;
    sample->variance = variance;
}
