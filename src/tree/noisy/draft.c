#include "tree/noisy/draft.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALL_SUBTREE = 8, /* leaves */
    SMALL_WHEN_THRIFTY = 32,
};

inq_status inq_draft_open(inq_draft *draft, uint32_t items)
{
    INQ_TRY(INQ_NEW(draft->nodes, 2 * (size_t)items));
    INQ_TRY(INQ_NEW(draft->spare, 2 * (size_t)items));
    INQ_TRY(INQ_NEW(draft->leaf_of, items));
    memset(draft->leaf_of, 0xff, items * sizeof *draft->leaf_of);
    return INQ_OK;
}

void inq_draft_close(inq_draft *draft)
{
    inq_free(draft->nodes);
    inq_free(draft->spare);
    inq_free(draft->leaf_of);
}

static void adopt(inq_draft *draft, uint32_t parent, uint32_t former, uint32_t child)
{
    inq_node *p = &draft->nodes[parent];
    p->child[p->child[0] != former] = child;
    draft->nodes[child].parent = parent;
}

uint32_t inq_draft_add(inq_draft *draft, uint32_t parent, uint32_t item, float length)
{
    const uint32_t node = draft->size++;
    draft->nodes[node] = (inq_node){INQ_NONE, {INQ_NONE, INQ_NONE}, item, length, NAN};
    if (parent != INQ_NONE)
        adopt(draft, parent, INQ_NONE, node);
    return node;
}

/* Marks the three edges that meet at an inner node. */
static void disturb(inq_draft *draft, uint32_t node)
{
    inq_node *n = &draft->nodes[node];
    n->stale = draft->nodes[n->child[0]].stale = draft->nodes[n->child[1]].stale = true;
}

/* Puts `joint`, whose first child is all it has, on the spot. */
static void graft(inq_draft *draft, uint32_t joint, inq_spot spot)
{
    inq_node *nodes = draft->nodes, *lower = &nodes[spot.node];
    const float height = fminf(spot.height, lower->length);
    nodes[joint].length = lower->length - height;
    nodes[nodes[joint].child[0]].length = spot.pendant;
    lower->length = height;
    adopt(draft, lower->parent, spot.node, joint);
    adopt(draft, joint, INQ_NONE, spot.node);
    disturb(draft, joint);
}

void inq_draft_attach(inq_draft *draft, uint32_t item, inq_spot spot)
{
    const uint32_t joint = inq_draft_add(draft, INQ_NONE, INQ_NONE, 0);
    inq_draft_add(draft, joint, item, 0);
    graft(draft, joint, spot);
}

void inq_draft_move(inq_draft *draft, uint32_t node, inq_spot spot)
{
    inq_node *nodes = draft->nodes;
    const uint32_t joint = nodes[node].parent, sibling = inq_draft_sibling(draft, node);
    nodes[sibling].length += nodes[joint].length;
    nodes[sibling].stale = true;
    adopt(draft, nodes[joint].parent, joint, sibling);
    nodes[joint].child[0] = node;
    nodes[joint].child[1] = INQ_NONE;
    graft(draft, joint, spot);
}

static void interchange(inq_draft *draft, const inq_interchange *move)
{
    inq_node *n = &draft->nodes[move->node];
    const uint32_t sibling = inq_draft_sibling(draft, move->node), nephew = n->child[move->child];
    adopt(draft, n->parent, sibling, nephew);
    adopt(draft, move->node, nephew, sibling);
    disturb(draft, move->node);
    disturb(draft, n->parent);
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

void inq_draft_interchange(inq_draft *draft, inq_interchanges *moves)
{
    if (moves->size)
        qsort(moves->at, moves->size, sizeof *moves->at, greatest_merit_first);
    for (size_t i = 0; i < moves->size; i++)
        if (!draft->nodes[moves->at[i].node].stale)
            interchange(draft, &moves->at[i]);
}

static inq_view view_of_leaf(const inq_draft *draft, uint32_t item, float length)
{
    return (inq_view){draft->leaf_noise + length, length, item};
}

static inq_view view_of_fork(const inq_view *a, const inq_view *b, float length)
{
    const inq_view *nearer = b->reach < a->reach ? b : a;
    return (inq_view){a->resistance / (a->resistance + b->resistance) * b->resistance + length,
                      nearer->reach + length, nearer->nearest};
}

/* A search asks a subtree's tip. In a large subtree that should halve what is left, and in a small
 * one it should be as free of noise as can be. */
static bool second_child_leads(const inq_draft *draft, const inq_node *first,
                               const inq_node *second)
{
    if (first->leaves + second->leaves > (draft->thrifty ? SMALL_WHEN_THRIFTY : SMALL_SUBTREE))
        return second->leaves > first->leaves;
    return second->view[0].reach < first->view[0].reach;
}

static void summarise(inq_draft *draft, inq_node *n)
{
    if (n->item != INQ_NONE) {
        n->leaves = 1;
        n->log_leaves = n->height = n->scatter = 0;
        n->given = inq_draft_fingerprint(draft, n->item);
        n->view[0] = view_of_leaf(draft, n->item, n->length);
        return;
    }
    const inq_node *a = &draft->nodes[n->child[0]], *b = &draft->nodes[n->child[1]];
    if (n->leaves != a->leaves + b->leaves) {
        n->leaves = a->leaves + b->leaves;
        n->log_leaves = logf((float)n->leaves);
    }
    const float share = (float)a->leaves / (float)n->leaves;
    const float gap = (a->height + a->length) - (b->height + b->length);
    n->height = b->height + b->length + share * gap;
    n->scatter = share * a->scatter + (1 - share) * (b->scatter + share * gap * gap);
    n->given = a->given ^ b->given;
    n->view[0] = view_of_fork(&a->view[0], &b->view[0], n->length);
    if (second_child_leads(draft, a, b)) {
        const uint32_t first = n->child[0];
        n->child[0] = n->child[1];
        n->child[1] = first;
    }
}

/* Summarises each subtree after its two halves, walking by parent links. */
static void summarise_all(inq_draft *draft)
{
    inq_node *nodes = draft->nodes;
    for (uint32_t node = nodes[0].child[0];;) {
        while (nodes[node].item == INQ_NONE)
            node = nodes[node].child[0];
        summarise(draft, &nodes[node]);
        while (nodes[nodes[node].parent].child[1] == node) {
            node = nodes[node].parent;
            summarise(draft, &nodes[node]);
        }
        if (nodes[node].parent == 0)
            return;
        node = nodes[nodes[node].parent].child[1];
    }
}

/* Copies each node to its place in preorder, which its parent's turn reveals. */
static void renumber(inq_draft *draft)
{
    inq_node *old = draft->nodes, *nodes = draft->spare;
    nodes[0] = old[0];
    nodes[0].child[0] = 1;
    nodes[1] = old[old[0].child[0]];
    for (uint32_t node = 1; node < draft->size; node++) {
        inq_node *n = &nodes[node];
        if (n->item != INQ_NONE)
            continue;
        const uint32_t places[2] = {node + 1, node + 2 * old[n->child[0]].leaves};
        for (int side = 0; side < 2; side++) {
            nodes[places[side]] = old[n->child[side]];
            nodes[places[side]].parent = node;
            n->child[side] = places[side];
        }
    }
    draft->nodes = nodes;
    draft->spare = old;
}

void inq_draft_arrange(inq_draft *draft)
{
    summarise_all(draft);
    renumber(draft);
    inq_node *nodes = draft->nodes;
    for (uint32_t node = 1; node < draft->size; node++) {
        inq_node *n = &nodes[node];
        inq_clade halves[2];
        n->depth = nodes[n->parent].depth + n->length;
        n->view[1] = inq_clade_fork(draft, inq_clade_above(node), halves)
                         ? view_of_fork(inq_clade_view(draft, halves[0]),
                                        inq_clade_view(draft, halves[1]), n->length)
                         : view_of_leaf(draft, nodes[0].item, n->length);
    }
    for (uint32_t node = draft->size, tip = 0; node-- > 0;) {
        if (nodes[node].item != INQ_NONE)
            draft->leaf_of[nodes[node].item] = tip = node;
        nodes[node].tip = tip;
    }
}

/* Follows the current into the clade, always dividing the part that carries most. */
void inq_clade_delegate(const inq_draft *draft, inq_clade clade, uint32_t size,
                        inq_delegation *delegation)
{
    inq_clade parts[INQ_MOST_DELEGATES], halves[2];
    float *weight = delegation->weight, *reach = delegation->reach;
    float divisible[INQ_MOST_DELEGATES]; /* the weight, or 0 for a single leaf */
    float resistance = 0;
    uint32_t count = 1;
    parts[0] = clade;
    weight[0] = divisible[0] = 1;
    reach[0] = 0;
    while (count < size) {
        uint32_t most = 0;
        for (uint32_t i = 1; i < count; i++)
            most = divisible[i] > divisible[most] ? i : most;
        if (divisible[most] == 0)
            break;
        if (!inq_clade_fork(draft, parts[most], halves)) {
            divisible[most] = 0;
            continue;
        }
        const float current = weight[most], length = draft->nodes[parts[most] / 2].length;
        const float first = inq_clade_view(draft, halves[0])->resistance;
        const float second = inq_clade_view(draft, halves[1])->resistance;
        resistance += current * current * length;
        parts[most] = halves[0];
        parts[count] = halves[1];
        weight[most] = divisible[most] = current * (second / (first + second));
        weight[count] = divisible[count] = current * (first / (first + second));
        reach[count++] = reach[most] += length;
    }
    for (uint32_t i = 0; i < count; i++) {
        const inq_view *view = inq_clade_view(draft, parts[i]);
        delegation->item[i] = view->nearest;
        reach[i] += view->reach;
        resistance += weight[i] * weight[i] * (view->reach + draft->leaf_noise);
    }
    delegation->size = count;
    delegation->resistance = resistance;
}
