/* From a distance that the tree misses to three or four items that no tree can fit.
 *
 * Distances are a tree's if and only if every three obey the triangle inequality and, of the three
 * ways to pair off any four, the two longest are equally long (Buneman, 1974). Let the tree miss
 * d(x, y), with x the later of the two. x was placed by its distances to the root and to a few
 * earlier items z. If the root, x, y and z pass the test for every such z, the tree must already
 * have missed a distance among the root, y and z; we go on from that earlier pair. */
#include "base/text.h"
#include "tree/exact/steps.h"

#include <string.h>

typedef struct {
    uint32_t items[4]; /* the root, y, z and x */
    double distance[4][4];
} four_points;

typedef struct {
    inq_partial_tree *tree;
    uint32_t witness[4], size;
    inq_text message;   /* empty until a witness is found */
    uint32_t misfit[2]; /* the pair of earlier items that the tree misses most */
    double error;       /* of that pair */
} witness_search;

static inq_status measure(inq_metric *metric, four_points *q)
{
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 0; j < 4; j++)
            INQ_TRY(inq_metric_use(metric, q->items[i], q->items[j], &q->distance[i][j]));
    return INQ_OK;
}

static void write_distance(witness_search *w, const four_points *q, size_t i, size_t j)
{
    const inq_names *names = w->tree->metric->queries->names;
    inq_text_format(&w->message, "d(%s, %s)", inq_names_at(names, q->items[i]),
                    inq_names_at(names, q->items[j]));
}

/* Writes "d(a, b) + d(c, d) = sum". */
static void write_sum(witness_search *w, const four_points *q, const size_t *order)
{
    write_distance(w, q, order[0], order[1]);
    inq_text_add(&w->message, " + ");
    write_distance(w, q, order[2], order[3]);
    inq_text_add(&w->message, " = ");
    const double sum = q->distance[order[0]][order[1]] + q->distance[order[2]][order[3]];
    inq_text_add_number(&w->message, sum, INQ_TREE_ALL_DIGITS);
}

static void name_witness(witness_search *w, const four_points *q, const size_t *order,
                         uint32_t size)
{
    w->size = size;
    for (size_t i = 0; i < size; i++)
        w->witness[i] = q->items[order[i]];
    inq_indices_sort(w->witness, size);
    inq_text_add(&w->message, "no tree fits the distances among ");
    inq_text_add_names(&w->message, w->tree->metric->queries->names, w->witness, size, size);
    inq_text_add(&w->message, ": ");
}

/* Four roundings of half a unit can explain this much. */
static double allowance(const witness_search *w)
{
    return w->tree->tolerance * 4 / 3;
}

static bool breaks_triangle(witness_search *w, const four_points *q)
{
    for (size_t code = 0; code < 64; code++) {
        const size_t a = code / 16, b = code / 4 % 4, via = code % 4;
        if (!(q->distance[a][b] > q->distance[a][via] + q->distance[via][b] + allowance(w)))
            continue;
        name_witness(w, q, (const size_t[]){a, b, via}, 3);
        write_distance(w, q, a, b);
        inq_text_add(&w->message, " = ");
        inq_text_add_number(&w->message, q->distance[a][b], INQ_TREE_ALL_DIGITS);
        inq_text_add(&w->message, " is more than ");
        write_sum(w, q, (const size_t[]){a, via, via, b});
        return true;
    }
    return false;
}

static bool breaks_four_points(witness_search *w, const four_points *q)
{
    static const size_t ways[3][4] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2}};
    double sums[3];
    for (size_t i = 0; i < 3; i++)
        sums[i] = q->distance[ways[i][0]][ways[i][1]] + q->distance[ways[i][2]][ways[i][3]];
    for (size_t i = 0; i < 3 && !isnan(sums[0] + sums[1] + sums[2]); i++) {
        if (sums[i] <= fmax(sums[(i + 1) % 3], sums[(i + 2) % 3]) + allowance(w))
            continue;
        name_witness(w, q, ways[i], 4);
        for (size_t k = 0; k < 3; k++) {
            write_sum(w, q, ways[(i + k) % 3]);
            inq_text_add(&w->message, k == 0 ? " is more than both " : k == 1 ? " and " : "");
        }
        return true;
    }
    return false;
}

static inq_status try_quartet(witness_search *w, uint32_t x, uint32_t y, uint32_t z)
{
    four_points q = {.items = {w->tree->root, y, z, x}};
    INQ_TRY(measure(w->tree->metric, &q));
    if (breaks_triangle(w, &q) || breaks_four_points(w, &q))
        return w->message.status;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t a = q.items[i], b = q.items[(i + 1) % 3];
        const double error = inq_partial_error(w->tree, a, b, q.distance[i][(i + 1) % 3]);
        if (error > w->error) {
            w->error = error;
            w->misfit[0] = a;
            w->misfit[1] = b;
        }
    }
    return INQ_OK;
}

/* Tries the pair against each earlier item that placed the later of the two. */
static inq_status try_pair(witness_search *w, const uint32_t *pair)
{
    const inq_placement *items = w->tree->items;
    const inq_metric *metric = w->tree->metric;
    const bool second_is_later = items[pair[1]].order > items[pair[0]].order;
    const uint32_t x = pair[second_is_later], y = pair[!second_is_later];
    w->error = 0;
    for (uint32_t entry = 0, size = (uint32_t)metric->pairs.size; entry < size && !w->size;
         entry++) {
        const uint32_t *asked = inq_pair_items(metric->queries, entry), z = asked[asked[0] == x];
        if ((asked[0] == x || asked[1] == x) && inq_partial_has(w->tree, z) &&
            items[z].order < items[x].order)
            INQ_TRY(try_quartet(w, x, y, z));
    }
    return INQ_OK;
}

/* Without a witness any answer may be to blame, so the query layer will repeat them all. */
static inq_status report_misfit(inq_partial_tree *t)
{
    const inq_names *names = t->metric->queries->names;
    const uint32_t a = t->misfit[0], b = t->misfit[1];
    double distance;
    INQ_TRY(inq_metric_use(t->metric, a, b, &distance));
    return INQ_FAIL(
        INQ_CONTRADICTION, "%sthe distance of %g between '%s' and '%s' is %g off %s",
        t->metric->has_gaps ? "no tree was found, though with distances missing one may exist: "
                            : "",
        distance, inq_names_at(names, a), inq_names_at(names, b),
        inq_partial_error(t, a, b, distance),
        t->items[a].order || t->items[b].order ? "the tree that the other answers give"
                                               : "their distance in the tree to add to");
}

/* Reports a witness, or else the earliest misfit that it could reach. */
static inq_status trace(witness_search *w, inq_tree_summary *summary)
{
    INQ_TRY(try_pair(w, w->tree->misfit));
    while (!w->size) {
        if (w->error <= w->tree->tolerance)
            return report_misfit(w->tree);
        memcpy(w->tree->misfit, w->misfit, sizeof w->misfit);
        INQ_TRY(try_pair(w, w->tree->misfit));
    }
    INQ_TRY(inq_metric_prove(w->tree->metric, w->witness, w->size));
    memcpy(summary->witness, w->witness, sizeof w->witness);
    summary->witness_size = w->size;
    inq_message_set("%s", w->message.at);
    return inq_queries_real_clash(w->tree->metric->queries);
}

inq_status inq_partial_find_witness(inq_partial_tree *t, inq_tree_summary *summary)
{
    const inq_queries *queries = t->metric->queries;
    witness_search w = {.tree = t};
    const inq_status status = trace(&w, summary);
    inq_free(w.message.at);
    if (status != INQ_BUDGET_SPENT)
        return status;
    return INQ_FAIL(queries->plan->reliable ? INQ_CONTRADICTION : INQ_BUDGET_SPENT,
                    "the distance between '%s' and '%s' is off the tree that the other answers "
                    "give, and the budget ran out before the cause was found",
                    inq_names_at(queries->names, t->misfit[0]),
                    inq_names_at(queries->names, t->misfit[1]));
}
