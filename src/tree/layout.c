#include "tree/layout.h"

#include <string.h>

/* Counts each subtree's nodes, climbing from the leaves. `waiting` arrives as zeros. */
static void weigh(const inq_tree_node *nodes, uint32_t size, uint32_t *waiting, uint32_t *weight)
{
    for (uint32_t node = 0; node < size; node++) {
        weight[node] = 1;
        if (nodes[node].parent != INQ_NONE)
            waiting[nodes[node].parent]++;
    }
    for (uint32_t start = 0; start < size; start++) {
        for (uint32_t node = start; waiting[node] == 0 && nodes[node].parent != INQ_NONE;) {
            waiting[node] = INQ_NONE;
            weight[nodes[node].parent] += weight[node];
            node = nodes[node].parent;
            waiting[node]--;
        }
    }
}

/* A counting sort, heaviest first, which also puts parents before their children. */
static void sort_by_weight(const uint32_t *weight, uint32_t size, uint32_t *starts, uint32_t *order)
{
    memset(starts, 0, (size + 1) * sizeof *starts);
    for (uint32_t node = 0; node < size; node++)
        starts[size - weight[node] + 1]++;
    for (uint32_t i = 1; i < size; i++)
        starts[i] += starts[i - 1];
    for (uint32_t node = 0; node < size; node++)
        order[starts[size - weight[node]]++] = node;
}

static void assign_places(inq_layout *layout, const inq_tree_node *nodes, const uint32_t *order)
{
    inq_place *at = layout->at;
    for (uint32_t i = 0; i < layout->size; i++) {
        const uint32_t node = order[i], weight = layout->place_of[node];
        uint32_t parent = INQ_NONE, place = 0;
        if (i > 0) {
            parent = layout->place_of[nodes[node].parent];
            place = at[parent].end; /* grows with each child */
            at[parent].end += weight;
        }
        const uint32_t top = i > 0 && place == parent + 1 ? at[parent].top : place;
        at[place] = (inq_place){.node = node, .parent = parent, .end = place + 1, .top = top};
        layout->place_of[node] = place;
    }
    for (uint32_t place = layout->size; place-- > 0;)
        at[place].bottom = at[place].end == place + 1 ? place : at[place + 1].bottom;
}

inq_status inq_layout_set(inq_layout *layout, const inq_tree_node *nodes, size_t size)
{
    INQ_AUTO uint32_t *counts = NULL;
    INQ_AUTO uint32_t *order = NULL;
    inq_layout_clear(layout);
    INQ_TRY(INQ_NEW(layout->at, size));
    INQ_TRY(INQ_NEW(layout->place_of, size));
    INQ_TRY(INQ_NEW(counts, size + 1));
    INQ_TRY(INQ_NEW(order, size));
    layout->size = (uint32_t)size;

    /* Until a node has its place, `place_of` holds its weight. */
    weigh(nodes, layout->size, counts, layout->place_of);
    sort_by_weight(layout->place_of, layout->size, counts, order);
    assign_places(layout, nodes, order);
    return INQ_OK;
}

void inq_layout_clear(inq_layout *layout)
{
    INQ_FREE(layout->at, layout->place_of);
    *layout = (inq_layout){0};
}
