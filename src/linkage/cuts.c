/* A group's tree takes the answers of yes in the order of their arrival, so its edges are those
 * that made the mergers. A wrong merger is then one edge, and so is any yes on which alone a group
 * hangs together. The answers about a record that has had a no inside its group come last, which
 * makes it a leaf if it can be one, so that a cut stands for it alone. */
#include "linkage/cuts.h"

typedef struct {
    const inq_judge *judge;
    inq_indices inner; /* the judgements within the groups */
    bool *is_edge;     /* by judgement */
    uint32_t *places;  /* by record */
    inq_group_cut *cuts, *stack;
} cut_forest;

static void cut_forest_clear(cut_forest *f)
{
    INQ_FREE(f->inner.at, f->is_edge, f->places, f->stack);
}

static inq_status list_inner(cut_forest *f, const uint32_t *leader, const bool *is_settled)
{
    for (uint32_t i = 0; i < f->judge->judgements.size; i++) {
        const uint32_t *pair = f->judge->judgements.at[i].pair;
        if (!(is_settled && is_settled[pair[0]]) && leader[pair[0]] == leader[pair[1]])
            INQ_TRY(INQ_PUSH(f->inner, i));
    }
    return INQ_OK;
}

static inq_status choose_edges(cut_forest *f)
{
    const inq_judgement *judgements = f->judge->judgements.at;
    INQ_AUTO bool *is_contested = NULL;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find trees = {0};
    INQ_TRY(INQ_NEW(is_contested, f->judge->size));
    INQ_TRY(inq_union_find_init(&trees, f->judge->size));
    for (size_t i = 0; i < f->inner.size; i++) {
        const inq_judgement *judgement = &judgements[f->inner.at[i]];
        if (judgement->judged == INQ_JUDGED_DIFFERENT)
            is_contested[judgement->pair[0]] = is_contested[judgement->pair[1]] = true;
    }
    for (int contested = 0; contested <= 2; contested++) {
        for (size_t i = 0; i < f->inner.size; i++) {
            const inq_judgement *judgement = &judgements[f->inner.at[i]];
            const uint32_t a = judgement->pair[0], b = judgement->pair[1];
            if (judgement->judged == INQ_JUDGED_SAME &&
                is_contested[a] + is_contested[b] == contested)
                f->is_edge[f->inner.at[i]] = inq_union_find_join(&trees, a, b);
        }
    }
    return INQ_OK;
}

/* Lays out the tree from `root` at the places from `start` on, and returns its centroid. */
static uint32_t lay_out(cut_forest *f, uint32_t root, uint32_t start)
{
    uint32_t end = start, depth = 0;
    for (f->stack[depth++] = (inq_group_cut){root, INQ_NONE, INQ_NONE, 1}; depth > 0; end++) {
        const inq_group_cut cut = f->cuts[end] = f->stack[--depth];
        f->places[cut.record] = end;
        for (uint32_t yes = f->judge->latest_yes[cut.record]; yes != INQ_NONE;
             yes = inq_judge_next_yes(f->judge, yes, cut.record))
            if (f->is_edge[yes] && yes != cut.judgement)
                f->stack[depth++] =
                    (inq_group_cut){inq_judge_other(f->judge, yes, cut.record), end, yes, 1};
    }
    uint32_t centroid = start;
    for (uint32_t place = end - 1; place > start; place--) {
        f->cuts[f->cuts[place].parent].size += f->cuts[place].size;
        if (centroid == start && 2 * f->cuts[place].size > end - start)
            centroid = place;
    }
    return f->cuts[centroid].record;
}

/* An answer crosses the cuts on the path between its records. Of two places, the later is never an
 * ancestor of the earlier. */
static void count_across(cut_forest *f, const inq_judgement *judgement)
{
    uint32_t a = f->places[judgement->pair[0]], b = f->places[judgement->pair[1]];
    while (a != b) {
        uint32_t *later = a > b ? &a : &b;
        inq_pair_votes_add(&f->cuts[*later].votes, inq_judgement_votes(judgement));
        *later = f->cuts[*later].parent;
    }
}

inq_status inq_linker_list_cuts(const inq_linker *linker, const bool *is_settled,
                                inq_group_cuts *cuts)
{
    const inq_judge *judge = &linker->judge;
    const inq_union_find *sets = &linker->groups.sets;
    INQ_TRY(INQ_RESERVE(*cuts, judge->size));
    INQ_AUTO_CLEAR(cut_forest_clear) cut_forest f = {judge, .cuts = cuts->at};
    INQ_TRY(INQ_NEW(f.is_edge, judge->judgements.size));
    INQ_TRY(INQ_NEW(f.places, judge->size));
    INQ_TRY(INQ_NEW(f.stack, judge->size));
    INQ_TRY(list_inner(&f, sets->leader, is_settled));
    INQ_TRY(choose_edges(&f));
    uint32_t start = 0;
    for (uint32_t record = 0; record < judge->size; record++) {
        if (sets->leader[record] != record || (is_settled && is_settled[record]))
            continue;
        const uint32_t centroid = lay_out(&f, record, start);
        if (centroid != record)
            lay_out(&f, centroid, start);
        assert(f.cuts[start].size == sets->size[record]);
        start += sets->size[record];
    }
    for (size_t i = 0; i < f.inner.size; i++)
        count_across(&f, &judge->judgements.at[f.inner.at[i]]);
    cuts->size = start;
    return INQ_OK;
}
