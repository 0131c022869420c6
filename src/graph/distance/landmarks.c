/* Learning a graph from hop counts.
 *
 * The ends of an edge lie equally far from any vertex, give or take one. So we make the vertex with
 * the most undecided pairs a landmark and ask those pairs, and a few nearby. That shows its edges,
 * and rules out every pair of the vertices asked whose distances differ by two or more.
 *
 * Invariant: a pair that is no longer undecided was asked, or is no edge. The first landmarks
 * divide the graph coarsely, and the later ones ask only their surroundings. At the end every
 * answer is checked against the graph found, which exposes any that are not its hop counts. */
#include "graph/distance/learn.h"
#include "graph/pairs.h"

#include <stdlib.h>

/* Sweeps outwards, while `far` holds all those asked but for the levels next to the current. */
static void rule_out(inq_pairs *undecided, uint64_t *far, inq_edge *answers, size_t size)
{
    qsort(answers, size, sizeof *answers, inq_distance_compare);
    inq_bits_clear(far, undecided->words);
    for (size_t i = 0; i < size; i++)
        inq_bits_add(far, answers[i].second);
    for (size_t i = 0, behind = 0, ahead = 0; i < size; i++) {
        for (; ahead < size && answers[ahead].weight <= answers[i].weight + 1; ahead++)
            inq_bits_remove(far, answers[ahead].second);
        for (; answers[behind].weight < answers[i].weight - 1; behind++)
            inq_bits_add(far, answers[behind].second);
        inq_pairs_decide_row(undecided, answers[i].second, far);
        inq_pairs_decide(undecided, answers[i].first, answers[i].second);
    }
}

/* Adds to the landmark's row the vertices just outside that have many undecided pairs with it.
 * Those pairs can only be ruled out if both their ends are asked. */
static void choose_targets(const inq_pairs *undecided, uint32_t landmark, uint64_t *targets)
{
    const size_t words = undecided->words;
    const uint64_t *row = inq_pairs_row(undecided, landmark);
    double within = 0;
    inq_bits_clear(targets, words);
    for (uint32_t v = 0; (v = inq_bits_next(row, words, v)) != INQ_NONE; v++) {
        within += inq_pairs_within(undecided, v, row);
        for (size_t i = 0; i < words; i++)
            targets[i] |= inq_pairs_row(undecided, v)[i] & ~row[i];
    }
    inq_bits_remove(targets, landmark);
    const double enough =
        INQ_MAX(inq_graph_tuning.fringe_share * within / undecided->left[landmark],
                inq_graph_tuning.fringe_pairs);
    for (uint32_t v = 0; (v = inq_bits_next(targets, words, v)) != INQ_NONE; v++)
        if (inq_pairs_within(undecided, v, row) < enough)
            inq_bits_remove(targets, v);
    inq_bits_unite(targets, row, words);
}

static inq_status ask_landmarks(inq_graph_learner *g)
{
    INQ_AUTO_CLEAR(inq_pairs_clear) inq_pairs undecided = {0};
    INQ_AUTO uint64_t *targets = NULL, *far = NULL;
    INQ_TRY(inq_pairs_init(&undecided, g->size, inq_graph_tuning.landmark_bits));
    INQ_TRY(INQ_NEW(targets, g->words));
    INQ_TRY(INQ_NEW(far, g->words));
    while (undecided.total > 0) {
        g->queries.done = inq_pairs_progress(&undecided);
        const uint32_t landmark = inq_pairs_busiest(&undecided);
        const size_t first = g->distances.size;
        choose_targets(&undecided, landmark, targets);
        for (uint32_t v = 0; (v = inq_bits_next(targets, g->words, v)) != INQ_NONE; v++)
            INQ_TRY(inq_graph_queue_pair(g, landmark, v));
        INQ_TRY(inq_graph_wait(g));
        rule_out(&undecided, far, g->distances.at + first, g->distances.size - first);
    }
    return INQ_OK;
}

inq_status inq_learn_by_landmarks(inq_graph_learner *g, inq_edge_list *edges)
{
    const inq_status status = ask_landmarks(g);
    for (size_t i = 0; i < g->distances.size; i++)
        if (g->distances.at[i].weight == 1)
            INQ_TRY(INQ_PUSH(*edges, g->distances.at[i]));
    return status == INQ_OK ? inq_check_hops(g, edges) : status;
}
