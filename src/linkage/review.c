/* The review weighs the answers across each cut of each group's tree. It makes a cut that they
 * refute, and asks across one that is weak. A question between two distant leaves closes a cycle,
 * and so checks every edge on the way: a tree takes about half as many questions as it has leaves.
 */
#include "linkage/review.h"

#include "linkage/cuts.h"
#include "linkage/tuning.h"

#include <math.h>
#include <string.h>

typedef struct {
    enum {
        FIRM,
        WEAK,
        REFUTED,
        MADE
    } state;
    double log_odds;
    double worst_below; /* of the refuted cuts further down */
    bool has_weak_below;
} cut_standing;

typedef struct {
    inq_linker *linker;
    bool may_ask;
    bool *is_settled; /* by record: its group had no weak or refuted cut when it was last weighed */
    inq_group_cuts cuts;
    cut_standing *standings;
    inq_indices weak;
} group_review;

static void group_review_clear(group_review *r)
{
    INQ_FREE(r->is_settled, r->cuts.at, r->standings, r->weak.at);
}

static const inq_match_features *features_of(const group_review *r, uint32_t place)
{
    return &r->linker->judge.judgements.at[r->cuts.at[place].judgement].features;
}

static void weigh_cut(group_review *r, uint32_t place, uint32_t group_size)
{
    const inq_match_model *model = &r->linker->model;
    const inq_group_cut *cut = &r->cuts.at[place];
    cut_standing *standing = &r->standings[place];
    const uint64_t pairs = (uint64_t)cut->size * (group_size - cut->size);
    const double prior = inq_match_prior(model, features_of(r, place));
    const uint32_t least_yes = cut->size > inq_linkage_tuning.small_group ? 3 : 2;
    standing->log_odds = prior + inq_match_evidence(model->feared, cut->votes);
    const bool holds = r->linker->is_sampled ? cut->votes.yes >= cut->votes.no
                                             : inq_match_holds(model, prior, cut->votes, pairs);
    if (inq_match_is_exhausted(cut->votes, pairs))
        standing->state = holds ? FIRM : REFUTED;
    else if (cut->votes.no > cut->votes.yes)
        standing->state = standing->log_odds < -log(inq_linkage_tuning.split_odds) ? REFUTED : WEAK;
    else if (cut->votes.yes < least_yes ||
             standing->log_odds < log(inq_linkage_tuning.firm_odds * cut->size))
        standing->state = WEAK;
}

/* One wrong edge refutes other cuts above and below it, so only the worst on each path is made.
 * Returns whether there was any. */
static bool split_group(group_review *r, uint32_t root)
{
    const uint32_t size = r->cuts.at[root].size, end = root + size;
    for (uint32_t place = root; place < end; place++)
        r->standings[place] = (cut_standing){.worst_below = INFINITY};
    for (uint32_t place = end - 1; place > root; place--) {
        weigh_cut(r, place, size);
        cut_standing *own = &r->standings[place], *parent = &r->standings[r->cuts.at[place].parent];
        parent->has_weak_below |= own->has_weak_below || own->state == WEAK;
        parent->worst_below = fmin(fmin(parent->worst_below, own->worst_below),
                                   own->state == REFUTED ? own->log_odds : INFINITY);
    }
    for (uint32_t place = root + 1; place < end;) {
        cut_standing *own = &r->standings[place];
        if (own->state == REFUTED && own->log_odds <= own->worst_below)
            own->state = MADE;
        place += own->state == MADE ? r->cuts.at[place].size : 1;
    }
    return r->standings[root].worst_below < INFINITY;
}

static inq_status make_cuts(const group_review *r)
{
    inq_union_find *sets = &r->linker->groups.sets;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find former = *sets;
    INQ_TRY(inq_union_find_init(sets, r->linker->judge.size));
    for (uint32_t record = 0; record < r->linker->judge.size; record++)
        if (r->is_settled[record])
            inq_union_find_join(sets, former.leader[record], record);
    for (uint32_t place = 0; place < r->cuts.size; place++) {
        const inq_group_cut *cut = &r->cuts.at[place];
        if (cut->parent != INQ_NONE && r->standings[place].state != MADE)
            inq_union_find_join(sets, r->cuts.at[cut->parent].record, cut->record);
    }
    return INQ_OK;
}

/* ---- Asking across weak cuts ---- */

static inq_status queue_pair(group_review *r, uint32_t cut, uint32_t a, uint32_t b, bool *queued)
{
    inq_judge *judge = &r->linker->judge;
    const inq_judgement judgement = {
        {r->cuts.at[a].record, r->cuts.at[b].record}, *features_of(r, cut), .is_check = true};
    *queued = !inq_judge_find(judge, judgement.pair[0], judgement.pair[1]);
    return *queued ? inq_judge_queue(judge, judgement) : INQ_OK;
}

static inq_status ask_across(group_review *r, uint32_t root, uint32_t cut)
{
    const uint32_t size = r->cuts.at[root].size, inside = r->cuts.at[cut].size;
    const uint64_t pairs = (uint64_t)inside * (size - inside);
    const uint64_t start = inq_random_bits(&r->linker->random) % pairs;
    bool queued = false;
    for (uint64_t step = 0; step < pairs && !queued; step++) {
        const uint64_t pair = (start + step) % pairs;
        const uint32_t outside = root + (uint32_t)(pair / inside);
        INQ_TRY(queue_pair(r, cut, cut + (uint32_t)(pair % inside),
                           outside < cut ? outside : outside + inside, &queued));
    }
    return INQ_OK;
}

static uint32_t random_member(group_review *r, uint32_t cut)
{
    return cut + inq_random_below(&r->linker->random, r->cuts.at[cut].size);
}

/* Pairs each of the lowest weak cuts with the one half-way round the tree. */
static inq_status check_group(group_review *r, uint32_t root)
{
    r->weak.size = 0;
    for (uint32_t place = root + 1; place < root + r->cuts.at[root].size; place++)
        if (r->standings[place].state == WEAK && !r->standings[place].has_weak_below)
            INQ_TRY(INQ_PUSH(r->weak, place));
    const size_t half = r->weak.size / 2;
    for (size_t i = 0; i < half; i++) {
        const uint32_t a = r->weak.at[i], b = r->weak.at[i + half];
        const uint32_t from = random_member(r, a), to = random_member(r, b);
        bool queued;
        INQ_TRY(queue_pair(r, a, from, to, &queued));
        if (!queued) {
            INQ_TRY(ask_across(r, root, a));
            INQ_TRY(ask_across(r, root, b));
        }
    }
    return r->weak.size % 2 ? ask_across(r, root, INQ_LAST(r->weak)) : INQ_OK;
}

/* Weighs the groups that are not settled. */
static inq_status review_once(group_review *r, bool *has_changed)
{
    inq_judge *judge = &r->linker->judge;
    bool has_split = false;
    INQ_TRY(inq_linker_list_cuts(r->linker, r->is_settled, &r->cuts));
    for (uint32_t root = 0, end; root < r->cuts.size; root = end) {
        const size_t queued = inq_judge_queued(judge);
        const bool splits = split_group(r, root);
        if (!splits && r->may_ask)
            INQ_TRY(check_group(r, root));
        has_split |= splits;
        end = root + r->cuts.at[root].size;
        for (uint32_t place = root; place < end; place++)
            r->is_settled[r->cuts.at[place].record] = !splits && inq_judge_queued(judge) == queued;
    }
    if (has_split)
        INQ_TRY(make_cuts(r));
    *has_changed = has_split || inq_judge_queued(judge) > 0;
    if (inq_judge_queued(judge) > 0) {
        INQ_TRY(inq_judge_ask(judge));
        inq_linker_refit(r->linker, inq_linkage_tuning.review_growth);
    }
    return INQ_OK;
}

/* The answers about some groups change the rates of error for all, so the last pass is over all. */
inq_status inq_linker_review(inq_linker *linker, bool may_ask)
{
    INQ_AUTO_CLEAR(group_review_clear) group_review r = {linker, may_ask};
    INQ_TRY(INQ_NEW(r.is_settled, linker->judge.size));
    INQ_TRY(INQ_NEW(r.standings, linker->judge.size));
    inq_linker_fit(linker);
    for (bool has_changed = !linker->plan->reliable; has_changed;) {
        memset(r.is_settled, false, linker->judge.size);
        INQ_TRY(review_once(&r, &has_changed));
        for (bool goes_on = has_changed; goes_on;)
            INQ_TRY(review_once(&r, &goes_on));
    }
    return INQ_OK;
}
