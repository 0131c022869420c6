#include "graph/any/cover.h"

inq_status inq_pair_cover_init(inq_pair_cover *cover, inq_graph_learner *g, const inq_graph *graph)
{
    *cover = (inq_pair_cover){g, graph};
    INQ_TRY(inq_pairs_init(&cover->uncovered, g->size, inq_graph_tuning.cover_bits));
    INQ_TRY(INQ_NEW(cover->allowed, g->words));
    inq_pairs_decide_edges(&cover->uncovered, graph);
    return INQ_NEW(cover->gain, g->size);
}

void inq_pair_cover_clear(inq_pair_cover *cover)
{
    inq_pairs_clear(&cover->uncovered);
    INQ_FREE(cover->allowed, cover->gain, cover->chosen.at);
}

static void admit(inq_pair_cover *c, uint32_t vertex)
{
    inq_bits_add(c->g->set, vertex);
    inq_bits_remove(c->allowed, vertex);
    for (size_t at = c->graph->starts[vertex]; at < c->graph->starts[vertex + 1]; at++)
        inq_bits_remove(c->allowed, c->graph->neighbours[at]);
}

/* The best vertex to follow the one just admitted, or INQ_NONE. */
static uint32_t best_after(inq_pair_cover *c, uint32_t vertex)
{
    const uint64_t *row = inq_pairs_row(&c->uncovered, vertex);
    uint32_t best = INQ_NONE;
    uint64_t best_key = 0;
    for (uint32_t v = 0; (v = inq_bits_next(c->allowed, c->g->words, v)) != INQ_NONE; v++) {
        c->gain[v] += inq_bits_has(row, v);
        const uint64_t key = (uint64_t)c->gain[v] << 32 | c->uncovered.left[v];
        if (key > best_key) {
            best_key = key;
            best = v;
        }
    }
    return best;
}

/* The first allowed vertex from a random place on, or INQ_NONE. */
static uint32_t any_allowed(inq_pair_cover *c)
{
    inq_graph_learner *g = c->g;
    const uint32_t v = inq_bits_next(c->allowed, g->words, inq_random_below(&g->random, g->size));
    return v == INQ_NONE ? inq_bits_next(c->allowed, g->words, 0) : v;
}

inq_status inq_pair_cover_next(inq_pair_cover *cover)
{
    inq_indices *chosen = &cover->chosen;
    const uint32_t size = cover->g->size;
    const size_t first = chosen->size;
    assert(cover->uncovered.total > 0);
    memset(cover->gain, 0, size * sizeof *cover->gain);
    for (uint32_t v = 0; v < size; v++)
        inq_bits_add(cover->allowed, v);

    /* Each greedy choice looks at all vertices, so the set of a large graph is filled at random. */
    for (uint32_t v = inq_pairs_busiest(&cover->uncovered); v != INQ_NONE;) {
        INQ_TRY(INQ_PUSH(*chosen, v));
        admit(cover, v);
        if (chosen->size - first == cover->g->most)
            break;
        const bool greedy = chosen->size - first <= inq_graph_tuning.greedy_work / size;
        v = greedy ? best_after(cover, v) : any_allowed(cover);
    }
    for (size_t i = first; i < chosen->size; i++)
        inq_pairs_decide_row(&cover->uncovered, chosen->at[i], cover->g->set);
    return INQ_OK;
}
