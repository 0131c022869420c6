/* Learning a graph from hop counts.
 *
 * The ends of an edge lie equally far from any vertex, give or take one. So we make the vertex with
 * the most pairs in doubt a landmark and ask those pairs, and a few nearby. That shows its edges,
 * and rules out every pair of the vertices asked whose distances differ by two or more.
 *
 * Invariant: a pair that is no longer in doubt was asked, or is no edge. The first landmarks part
 * the graph coarsely, and the later ones ask only their surroundings. At the end every answer is
 * checked against the graph found, which exposes any that are not its hop counts. */
#include "graph/methods.h"
#include "graph/pairs.h"
#include "oracle/oracle.h"

#include <stdlib.h>

enum {
    VERTEX_BITS = 16 /* 512 MiB of pairs */
};

/* A vertex is worth its question if it brings so many pairs, and this share of what one in the row
 * does. The cost is nearly flat around both, and a tenth to a quarter below that of the row alone.
 */
static const double FRINGE_PAIRS = 8, FRINGE_SHARE = 0.25;

typedef struct {
    inq_probe *probe;
    inq_pairs doubt;
    inq_edge_list
        answers; /* from each landmark in turn, nearest first, with distances as weights */
    uint64_t *asked, *far; /* sets of vertices, for the landmark at hand */
} survey;

static int compare_distances(const void *left, const void *right)
{
    const inq_edge *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

/* Sweeps outwards, while `far` holds all those asked but for the levels next to the current. */
static void rule_out(survey *s, inq_edge *answers, size_t size)
{
    qsort(answers, size, sizeof *answers, compare_distances);
    inq_bits_clear(s->far, s->doubt.words);
    for (size_t i = 0; i < size; i++)
        inq_bits_add(s->far, answers[i].second);
    for (size_t i = 0, behind = 0, ahead = 0; i < size; i++) {
        for (; ahead < size && answers[ahead].weight <= answers[i].weight + 1; ahead++)
            inq_bits_remove(s->far, answers[ahead].second);
        for (; answers[behind].weight < answers[i].weight - 1; behind++)
            inq_bits_add(s->far, answers[behind].second);
        inq_pairs_settle_row(&s->doubt, answers[i].second, s->far);
        inq_pairs_settle(&s->doubt, answers[i].first, answers[i].second);
    }
}

/* Adds to the landmark's row the vertices just outside that have many pairs in doubt with it. Those
 * pairs can only be ruled out if both their ends are asked. */
static size_t choose_targets(survey *s, uint32_t landmark)
{
    const size_t words = s->doubt.words;
    const uint64_t *row = inq_pairs_row(&s->doubt, landmark);
    uint64_t *fringe = s->asked;
    double within = 0;
    inq_bits_clear(fringe, words);
    for (uint32_t v = 0; (v = inq_bits_next(row, words, v)) != INQ_NONE; v++) {
        within += inq_pairs_within(&s->doubt, v, row);
        for (size_t i = 0; i < words; i++)
            fringe[i] |= inq_pairs_row(&s->doubt, v)[i] & ~row[i];
    }
    inq_bits_remove(fringe, landmark);
    const double enough = INQ_MAX(FRINGE_SHARE * within / s->doubt.left[landmark], FRINGE_PAIRS);
    for (uint32_t v = 0; (v = inq_bits_next(fringe, words, v)) != INQ_NONE; v++)
        if (inq_pairs_within(&s->doubt, v, row) < enough)
            inq_bits_remove(fringe, v);
    for (size_t i = 0; i < words; i++)
        s->asked[i] |= row[i];
    return inq_bits_count(s->asked, words);
}

static inq_status ask_landmark(survey *s, uint32_t landmark)
{
    inq_probe *probe = s->probe;
    const uint64_t *row = s->asked;
    const size_t first = s->answers.size;
    INQ_TRY(INQ_RESERVE(s->answers, first + choose_targets(s, landmark)));
    for (uint32_t v = 0; (v = inq_bits_next(row, probe->words, v)) != INQ_NONE; v++)
        INQ_TRY(inq_probe_queue_pair(probe, landmark, v));
    const inq_status status = inq_probe_wait(probe);
    for (uint32_t i = 0, v = 0; i < probe->values.size; i++, v++) {
        v = inq_bits_next(row, probe->words, v);
        s->answers.at[s->answers.size++] = (inq_edge){landmark, v, probe->values.at[i]};
    }
    rule_out(s, s->answers.at + first, s->answers.size - first);
    return status;
}

static inq_status clash(const inq_probe *probe, const inq_edge *answer, const inq_walk *walk)
{
    inq_text reason = {0};
    if (answer->weight > inq_walk_distance(walk, answer->second)) {
        inq_text_add(&reason, "each step along ");
        for (uint32_t v = answer->second; v != answer->first; v = walk->parent[v])
            inq_text_format(&reason, "%.200s, ", inq_names_at(probe->names, v));
        inq_text_format(&reason, "%.200s was answered '1', which breaks the triangle inequality",
                        inq_names_at(probe->names, answer->first));
    } else {
        inq_text_add(&reason, "the pairs at distance 1 form no path so short; distances must count "
                              "hops, and other lengths can be learned only in a tree");
    }
    inq_message_set("distance {%.200s, %.200s} was answered '%s', but %s",
                    inq_names_at(probe->names, answer->first),
                    inq_names_at(probe->names, answer->second),
                    inq_probe_mention_answer(probe, answer->weight).text, inq_text_string(&reason));
    inq_free(reason.at);
    return INQ_CONTRADICTION;
}

inq_status inq_check_hops(const inq_probe *probe, const inq_edge_list *answers,
                          const inq_edge_list *edges)
{
    inq_status status;
    inq_graph *graph = NULL;
    inq_walk walk;
    INQ_CHECK(inq_walk_init(&walk, probe->size));
    INQ_CHECK(inq_graph_new(probe->names, edges->at, edges->size, &graph));
    for (size_t i = 0; i < answers->size; i++) {
        const inq_edge *answer = &answers->at[i];
        if (i == 0 || answer->first != answer[-1].first) {
            INQ_CHECK(inq_plan_report(probe->plan, probe->done));
            inq_walk_from(&walk, graph, answer->first);
        }
        if (answer->weight != inq_walk_distance(&walk, answer->second))
            INQ_CHECK(clash(probe, answer, &walk));
    }
done:
    inq_walk_clear(&walk);
    inq_graph_free(graph);
    return status;
}

inq_status inq_learn_by_landmarks(inq_probe *probe, inq_edge_list *edges)
{
    inq_status status;
    survey s = {probe};
    INQ_CHECK(inq_pairs_init(&s.doubt, probe->size, VERTEX_BITS));
    INQ_CHECK(INQ_NEW(s.asked, probe->words));
    INQ_CHECK(INQ_NEW(s.far, probe->words));
    while (s.doubt.total > 0 && status == INQ_OK) {
        probe->done = inq_pairs_progress(&s.doubt);
        status = ask_landmark(&s, inq_pairs_busiest(&s.doubt));
    }
    for (size_t i = 0; i < s.answers.size; i++)
        if (s.answers.at[i].weight == 1 && INQ_PUSH(*edges, s.answers.at[i]) != INQ_OK)
            INQ_CHECK(INQ_NO_MEMORY);
    if (status == INQ_OK)
        status = inq_check_hops(probe, &s.answers, edges);
done:
    inq_pairs_clear(&s.doubt);
    inq_free(s.answers.at);
    inq_free(s.asked);
    inq_free(s.far);
    return status;
}
