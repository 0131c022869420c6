/* Real conflicts come in families: headers that declare the same type clash with the same others.
 * So if a clashes with x, and x has rivals in common with b, then a and b are likely to clash too.
 * The same likeness lets a third of the family mask that pair, and puts it into every set of the
 * cover that holds the pair. The likeliest such pairs are therefore run alone.
 *
 * Likeness is the number of paths of three conflicts between two items, which is how Kovács and
 * others predict links between proteins (2019). Scattered conflicts have no such pairs, and cost no
 * question here. */
#include "conflicts/sleuth.h"

#include "oracle/oracle.h"

#include <stdlib.h>

enum {
    LEAST_PATHS = 2, /* a single one arises by chance */
};

typedef struct {
    uint32_t items[2];
    uint64_t paths;
} lookalike;

typedef struct {
    inq_indices ends;   /* two for each conflict that is a pair */
    uint64_t *paths[2]; /* by item, from the present start; each step fills one from the other */
    INQ_ARRAY(lookalike) best;
} survey;

static inq_status list_pairs(const inq_findings *findings, inq_indices *ends)
{
    for (uint32_t i = 0; i < findings->all.size; i++)
        if (findings->all.at[i].kind == INQ_FOUND_CONFLICT && findings->all.at[i].size == 2)
            INQ_TRY(INQ_APPEND(*ends, inq_findings_items(findings, i), 2));
    return INQ_OK;
}

/* Makes every path one conflict longer, and leaves `from` all zeros. */
static void extend_paths(const inq_indices *ends, uint64_t *from, uint64_t *to)
{
    for (size_t i = 0; i < ends->size; i++)
        to[ends->at[i]] += from[ends->at[i ^ 1]];
    for (size_t i = 0; i < ends->size; i++)
        from[ends->at[i]] = 0;
}

static int compare_likeness(const void *left, const void *right)
{
    const lookalike *a = left, *b = right;
    if (a->paths != b->paths)
        return a->paths > b->paths ? -1 : 1;
    const int end = a->items[0] == b->items[0];
    return (a->items[end] > b->items[end]) - (a->items[end] < b->items[end]);
}

/* As many as there are conflicts, so that each costs at most one more question. */
static void keep_best(survey *v)
{
    if (v->best.size <= v->ends.size / 2)
        return;
    qsort(v->best.at, v->best.size, sizeof *v->best.at, compare_likeness);
    v->best.size = v->ends.size / 2;
}

static inq_status survey_item(inq_sleuth *s, survey *v, uint32_t item)
{
    v->paths[0][item] = 1;
    for (int step = 0; step < 3; step++)
        extend_paths(&v->ends, v->paths[step % 2], v->paths[1 - step % 2]);
    for (size_t i = 0; i < v->ends.size; i++) {
        const lookalike pair = {{item, v->ends.at[i]}, v->paths[1][v->ends.at[i]]};
        v->paths[1][pair.items[1]] = 0;
        if (pair.paths < LEAST_PATHS || pair.items[1] <= item)
            continue;
        inq_blend_restart(&s->blend);
        if (inq_blend_add(&s->blend, pair.items, 2) == INQ_BLEND_FITS)
            INQ_TRY(INQ_PUSH(v->best, pair));
    }
    if (v->best.size > v->ends.size)
        keep_best(v);
    return inq_plan_report(s->plan, -1);
}

inq_status inq_sleuth_try_lookalikes(inq_sleuth *s)
{
    inq_status status;
    survey v = {0};
    INQ_CHECK(list_pairs(&s->findings, &v.ends));
    INQ_CHECK(INQ_NEW(v.paths[0], 2 * (size_t)s->rules.items));
    v.paths[1] = v.paths[0] + s->rules.items;
    inq_sleuth_list_paired(s);
    for (size_t i = 0; i < s->list.size; i++)
        INQ_CHECK(survey_item(s, &v, s->list.at[i]));
    keep_best(&v);
    for (size_t i = 0; i < v.best.size; i++)
        if (inq_sleuth_is_chaperoned(s, v.best.at[i].items, 2))
            inq_logbook_consult(&s->logbook, v.best.at[i].items, 2, INQ_RIGOUR_ROUGH);
    status = inq_logbook_run(&s->logbook);
done:
    inq_free(v.ends.at);
    inq_free(v.paths[0]);
    inq_free(v.best.at);
    return status;
}
