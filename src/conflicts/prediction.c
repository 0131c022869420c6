/* Link prediction, to find conflicts that were masked in every set that held them.
 *
 * Real conflicts come in families: headers that declare the same type clash with the same others.
 * So if a clashes with x, and x has neighbours in common with b, then a and b are likely to clash
 * too. The same likeness lets a third of the family mask that pair, and puts it into every set of
 * the cover that holds the pair. The likeliest such pairs are therefore asked alone.
 *
 * A pair's score is the number of paths of three conflicts between its items, which is how Kovács
 * and others predict links between proteins (2019). Scattered conflicts have no such pairs, and
 * cost no question here. */
#include "conflicts/audit.h"

#include "oracle/oracle.h"

#include <stdlib.h>

typedef struct {
    uint32_t items[2];
    uint64_t paths;
} predicted_pair;

typedef struct {
    inq_indices ends;   /* two for each conflict that is a pair */
    uint64_t *paths[2]; /* by item, from the present start; each step fills one from the other */
    uint64_t *starts;
    inq_independent_set pair;
    INQ_ARRAY(predicted_pair) best;
} link_prediction;

/* Makes every path one conflict longer, and leaves `from` all zeros. */
static void extend_paths(const inq_indices *ends, uint64_t *from, uint64_t *to)
{
    for (size_t i = 0; i < ends->size; i++)
        to[ends->at[i]] += from[ends->at[i ^ 1]];
    for (size_t i = 0; i < ends->size; i++)
        from[ends->at[i]] = 0;
}

static int compare_scores(const void *left, const void *right)
{
    const predicted_pair *a = left, *b = right;
    if (a->paths != b->paths)
        return a->paths > b->paths ? -1 : 1;
    const int end = a->items[0] == b->items[0];
    return (a->items[end] > b->items[end]) - (a->items[end] < b->items[end]);
}

/* Keeps as many as there are conflicts, so that each costs at most one more question. */
static void keep_best(link_prediction *p)
{
    if (p->best.size <= p->ends.size / 2)
        return;
    qsort(p->best.at, p->best.size, sizeof *p->best.at, compare_scores);
    p->best.size = p->ends.size / 2;
}

static inq_status score_pairs_of(link_prediction *p, uint32_t item)
{
    p->paths[0][item] = 1;
    for (int step = 0; step < 3; step++)
        extend_paths(&p->ends, p->paths[step % 2], p->paths[1 - step % 2]);
    p->paths[0][item] = 0;
    for (size_t i = 0; i < p->ends.size; i++) {
        const predicted_pair pair = {{item, p->ends.at[i]}, p->paths[1][p->ends.at[i]]};
        p->paths[1][pair.items[1]] = 0;
        if (pair.paths < inq_conflicts_tuning.least_paths || pair.items[1] <= item)
            continue;
        inq_independent_restart(&p->pair);
        if (inq_independent_add(&p->pair, pair.items, 2) == INQ_SET_FITS)
            INQ_TRY(INQ_PUSH(p->best, pair));
    }
    if (p->best.size > p->ends.size)
        keep_best(p);
    return INQ_OK;
}

/* The middle conflict of a path has two items that are each in another. Marks the items that are
 * one conflict away from such a one, since no others start a path. */
static inq_status mark_starts(link_prediction *p, const inq_findings *findings)
{
    const inq_indices ends = p->ends;
    INQ_AUTO uint64_t *middle = NULL;
    INQ_TRY(INQ_NEW(middle, findings->rules->words));
    INQ_TRY(INQ_NEW(p->starts, findings->rules->words));
    for (size_t i = 0; i < ends.size; i++)
        if (findings->of_item[ends.at[i]].size > 1 && findings->of_item[ends.at[i ^ 1]].size > 1)
            inq_bits_add(middle, ends.at[i]);
    for (size_t i = 0; i < ends.size; i++)
        if (inq_bits_has(middle, ends.at[i ^ 1]))
            inq_bits_add(p->starts, ends.at[i]);
    return INQ_OK;
}

static void clear(link_prediction *p)
{
    inq_independent_clear(&p->pair);
    INQ_FREE(p->ends.at, p->paths[0], p->paths[1], p->starts, p->best.at);
}

inq_status inq_ask_predicted_pairs(inq_conflict_audit *audit)
{
    inq_group_testing *testing = audit->testing;
    INQ_AUTO_CLEAR(clear) link_prediction p = {0};
    for (uint32_t i = 0; i < testing->findings.all.size; i++)
        if (inq_finding_is_pair(testing->findings.all.at[i]))
            INQ_TRY(INQ_APPEND(p.ends, testing->findings.all.at[i].items.at, 2));
    INQ_TRY(mark_starts(&p, &testing->findings));
    INQ_TRY(inq_independent_init(&p.pair, &testing->findings));
    INQ_TRY(INQ_NEW(p.paths[0], testing->rules.items));
    INQ_TRY(INQ_NEW(p.paths[1], testing->rules.items));
    for (uint32_t item = 0; item < testing->rules.items; item++) {
        if (!inq_bits_has(p.starts, item))
            continue;
        INQ_TRY(score_pairs_of(&p, item));
        INQ_TRY(inq_plan_report(testing->plan, -1));
    }
    keep_best(&p);
    for (size_t i = 0; i < p.best.size; i++) {
        const inq_indices pair = {p.best.at[i].items, 2};
        if (inq_conflict_audit_may_be_masked(audit, pair))
            inq_tests_verdict(&testing->tests, pair, INQ_BOUND_ROUGH);
    }
    return inq_tests_ask(&testing->tests);
}
