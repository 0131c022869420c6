/* Learning a graph from hop counts.
 *
 * The ends of an edge lie equally far from any vertex, give or take one. So we make the vertex with
 * the most undecided pairs a landmark and ask those pairs, and a few nearby. That shows its edges,
 * and rules out every pair of the vertices asked whose distances differ by two or more.
 *
 * Invariant: a pair that is no longer undecided was asked, or is no edge. The first landmarks
 * divide the graph coarsely, and the later ones ask only their surroundings. At the end every
 * answer is checked against the graph found, which exposes any that are not its hop counts. */
#include "graph/distance/checks.h"
#include "graph/distance/learn.h"
#include "graph/pairs.h"

#include <stdlib.h>

enum {
    VERTEX_BITS = 16 /* 512 MiB of pairs */
};

typedef struct {
    inq_graph_learner *g;
    inq_pairs undecided;
    uint64_t *asked, *far; /* sets of vertices, for the landmark at hand */
} landmark_search;

/* Sweeps outwards, while `far` holds all those asked but for the levels next to the current. */
static void rule_out(landmark_search *s, inq_edge *answers, size_t size)
{
    qsort(answers, size, sizeof *answers, inq_distance_compare);
    inq_bits_clear(s->far, s->undecided.words);
    for (size_t i = 0; i < size; i++)
        inq_bits_add(s->far, answers[i].second);
    for (size_t i = 0, behind = 0, ahead = 0; i < size; i++) {
        for (; ahead < size && answers[ahead].weight <= answers[i].weight + 1; ahead++)
            inq_bits_remove(s->far, answers[ahead].second);
        for (; answers[behind].weight < answers[i].weight - 1; behind++)
            inq_bits_add(s->far, answers[behind].second);
        inq_pairs_decide_row(&s->undecided, answers[i].second, s->far);
        inq_pairs_decide(&s->undecided, answers[i].first, answers[i].second);
    }
}

/* Adds to the landmark's row the vertices just outside that have many undecided pairs with it.
 * Those pairs can only be ruled out if both their ends are asked. */
static void choose_targets(landmark_search *s, uint32_t landmark)
{
    const size_t words = s->undecided.words;
    const uint64_t *row = inq_pairs_row(&s->undecided, landmark);
    uint64_t *fringe = s->asked;
    double within = 0;
    inq_bits_clear(fringe, words);
    for (uint32_t v = 0; (v = inq_bits_next(row, words, v)) != INQ_NONE; v++) {
        within += inq_pairs_within(&s->undecided, v, row);
        for (size_t i = 0; i < words; i++)
            fringe[i] |= inq_pairs_row(&s->undecided, v)[i] & ~row[i];
    }
    inq_bits_remove(fringe, landmark);
    const double enough =
        INQ_MAX(inq_graph_tuning.fringe_share * within / s->undecided.left[landmark],
                inq_graph_tuning.fringe_pairs);
    for (uint32_t v = 0; (v = inq_bits_next(fringe, words, v)) != INQ_NONE; v++)
        if (inq_pairs_within(&s->undecided, v, row) < enough)
            inq_bits_remove(fringe, v);
    inq_bits_unite(s->asked, row, words);
}

static inq_status ask_landmark(landmark_search *s, uint32_t landmark)
{
    inq_graph_learner *g = s->g;
    const size_t first = g->distances.size;
    choose_targets(s, landmark);
    for (uint32_t v = 0; (v = inq_bits_next(s->asked, g->words, v)) != INQ_NONE; v++)
        INQ_TRY(inq_graph_queue_pair(g, landmark, v));
    const inq_status status = inq_graph_wait(g);
    if (status == INQ_OK)
        rule_out(s, g->distances.at + first, g->distances.size - first);
    return status;
}

inq_status inq_learn_by_landmarks(inq_graph_learner *g, inq_edge_list *edges)
{
    inq_status status;
    landmark_search s = {g};
    INQ_CHECK(inq_pairs_init(&s.undecided, g->size, VERTEX_BITS));
    INQ_CHECK(INQ_NEW(s.asked, g->words));
    INQ_CHECK(INQ_NEW(s.far, g->words));
    while (s.undecided.total > 0 && status == INQ_OK) {
        g->queries.done = inq_pairs_progress(&s.undecided);
        status = ask_landmark(&s, inq_pairs_busiest(&s.undecided));
    }
    for (size_t i = 0; i < g->distances.size; i++)
        if (g->distances.at[i].weight == 1 && INQ_PUSH(*edges, g->distances.at[i]) != INQ_OK)
            INQ_CHECK(INQ_NO_MEMORY);
done:
    inq_pairs_clear(&s.undecided);
    inq_free(s.asked);
    inq_free(s.far);
    return status == INQ_OK ? inq_check_hops(g, edges) : status;
}
