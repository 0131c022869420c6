/* From a distance that the tree misses to three or four items that no tree can fit.
 *
 * Distances are a tree's if and only if every three obey the triangle inequality and, of the three
 * ways to pair off any four, the two longest are equally long (Buneman, 1974). Let the tree miss
 * d(x, y), with x the later of the two. x was placed by its distances to the root and to a few
 * earlier items z. If the root, x, y and z pass the test for every such z, the tree must already
 * have missed a distance among the root, y and z; we go on from that earlier pair. */
#include "base/text.h"
#include "tree/exact/scaffold.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint32_t items[4]; /* the root, y, z and x */
    double distance[4][4];
} quartet;

typedef struct {
    inq_scaffold *scaffold;
    inq_tree_summary *summary;
    inq_text story;     /* empty until a witness is found */
    uint32_t misfit[2]; /* the worst among earlier items */
    double error;       /* of that pair */
} search;

static inq_status measure(inq_ledger *ledger, quartet *q)
{
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 0; j < 4; j++)
            INQ_TRY(inq_ledger_use(ledger, q->items[i], q->items[j], &q->distance[i][j]));
    return INQ_OK;
}

static void tell_distance(search *w, const quartet *q, size_t i, size_t j)
{
    const inq_names *names = w->scaffold->ledger->names;
    inq_text_format(&w->story, "d(%s, %s)", inq_names_at(names, q->items[i]),
                    inq_names_at(names, q->items[j]));
}

/* Writes "d(a, b) + d(c, d) = sum". */
static void tell_sum(search *w, const quartet *q, const size_t *order)
{
    tell_distance(w, q, order[0], order[1]);
    inq_text_add(&w->story, " + ");
    tell_distance(w, q, order[2], order[3]);
    inq_text_add(&w->story, " = ");
    const double sum = q->distance[order[0]][order[1]] + q->distance[order[2]][order[3]];
    inq_text_add_number(&w->story, sum, INQ_TREE_ALL_DIGITS);
}

static void name_witness(search *w, const quartet *q, const size_t *order, uint32_t size)
{
    w->summary->witness_size = size;
    for (size_t i = 0; i < size; i++)
        w->summary->witness[i] = q->items[order[i]];
    inq_indices_sort(w->summary->witness, size);
    inq_text_add(&w->story, "no tree fits the distances among ");
    inq_text_add_names(&w->story, w->scaffold->ledger->names, w->summary->witness, size, size);
    inq_text_add(&w->story, ": ");
}

/* Four roundings of half a unit can explain this much. */
static double allowance(const search *w)
{
    return w->scaffold->tie * 4 / 3;
}

static bool breaks_triangle(search *w, const quartet *q)
{
    for (size_t code = 0; code < 64; code++) {
        const size_t a = code / 16, b = code / 4 % 4, via = code % 4;
        if (!(q->distance[a][b] > q->distance[a][via] + q->distance[via][b] + allowance(w)))
            continue;
        name_witness(w, q, (const size_t[]){a, b, via}, 3);
        tell_distance(w, q, a, b);
        inq_text_add(&w->story, " = ");
        inq_text_add_number(&w->story, q->distance[a][b], INQ_TREE_ALL_DIGITS);
        inq_text_add(&w->story, " is more than ");
        tell_sum(w, q, (const size_t[]){a, via, via, b});
        return true;
    }
    return false;
}

static bool breaks_four_points(search *w, const quartet *q)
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
            tell_sum(w, q, ways[(i + k) % 3]);
            inq_text_add(&w->story, k == 0 ? " is more than both " : k == 1 ? " and " : "");
        }
        return true;
    }
    return false;
}

static inq_status try_quartet(search *w, uint32_t x, uint32_t y, uint32_t z)
{
    quartet q = {{w->scaffold->root, y, z, x}};
    INQ_TRY(measure(w->scaffold->ledger, &q));
    if (breaks_triangle(w, &q) || breaks_four_points(w, &q))
        return w->story.status;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t a = q.items[i], b = q.items[(i + 1) % 3];
        const double error = inq_scaffold_error(w->scaffold, a, b, q.distance[i][(i + 1) % 3]);
        if (error > w->error) {
            w->error = error;
            w->misfit[0] = a;
            w->misfit[1] = b;
        }
    }
    return INQ_OK;
}

/* Tries the pair against each earlier item that placed the later of the two. */
static inq_status try_pair(search *w, const uint32_t *pair)
{
    const inq_settler *items = w->scaffold->items;
    const inq_ledger *ledger = w->scaffold->ledger;
    const bool second_is_later = items[pair[1]].birth > items[pair[0]].birth;
    const uint32_t x = pair[second_is_later], y = pair[!second_is_later];
    w->error = 0;
    for (size_t entry = 0, size = ledger->entries.size; entry < size && !w->story.size; entry++) {
        const uint32_t *asked = inq_ledger_pair(ledger, entry), z = asked[asked[0] == x];
        if ((asked[0] == x || asked[1] == x) && items[z].home != INQ_NONE &&
            items[z].birth < items[x].birth)
            INQ_TRY(try_quartet(w, x, y, z));
    }
    return INQ_OK;
}

static inq_status trace(search *w)
{
    inq_scaffold *s = w->scaffold;
    for (;;) {
        INQ_TRY(try_pair(w, s->misfit));
        if (w->story.size)
            return INQ_FAIL(INQ_CONTRADICTION, "%s", w->story.at);
        if (w->error <= s->tie)
            break;
        memcpy(s->misfit, w->misfit, sizeof s->misfit);
    }
    const uint32_t a = s->misfit[0], b = s->misfit[1];
    double distance;
    INQ_TRY(inq_ledger_use(s->ledger, a, b, &distance));
    return INQ_FAIL(
        INQ_CONTRADICTION, "%sthe distance of %g between '%s' and '%s' is %g off %s",
        s->ledger->has_gaps ? "no tree was found, though with distances missing one may exist: "
                            : "",
        distance, inq_names_at(s->ledger->names, a), inq_names_at(s->ledger->names, b),
        inq_scaffold_error(s, a, b, distance),
        s->items[a].birth || s->items[b].birth ? "the tree that the other answers give"
                                               : "their distance in the tree to add to");
}

inq_status inq_scaffold_explain(inq_scaffold *s, inq_tree_summary *summary)
{
    search w = {s, summary};
    inq_status status = trace(&w);
    inq_free(w.story.at);
    if (status == INQ_BUDGET_SPENT)
        status = INQ_FAIL(INQ_CONTRADICTION,
                          "the distance between '%s' and '%s' is off the tree that the other "
                          "answers give, and the budget ran out before the cause was found",
                          inq_names_at(s->ledger->names, s->misfit[0]),
                          inq_names_at(s->ledger->names, s->misfit[1]));
    return status;
}
