/* From a failing set to a conflict in it, by binary search over prefixes.
 *
 * The shortest prefix of the pool that fails beside the core ends with an item of a conflict. That
 * item joins the core, and the search goes on among those before it. The core with the whole pool
 * has always been seen to fail, so this ends with a failing core on any black box, monotone or not,
 * and for a conflict of any size.
 *
 * The model only says where to cut: each position weighs as much as the combinations that end
 * there, and a cut halves the chance. The last few candidates are asked with the core alone, since
 * the question that picks one then confirms it too. */
#include "graph/conflicts/inquiry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A candidate with this share of the chance is asked directly: best for three alike, not four. */
#define GUESS_SHARE 0.3

/* The last item joins the core at this share. If it does not belong, shrinking removes it. */
#define PROMOTE_SHARE 0.95

/* How many conflicts slip through the hunt, for each that it finds, unless more is known. */
#define SLIP_TRUTHFUL 0.002
#define SLIP_MASKED 0.3

/* How many conflicts of three items or more to expect at first, if they are not sought. */
#define LARGE_UNSOUGHT 0.1

/* How many conflicts to expect of each further size, for one of the size before. */
#define LARGER_STILL 0.3

/* The newest sighting's least share in `earliness`; the crowd thins as conflicts are found. */
#define SIGHTING_SHARE 0.2

#define EULER_GAMMA 0.5772

/* The weight of any one combination of 1, 2 and 3 items, beyond what the model gives it. */
typedef struct {
    double single, pair, triple;
} strays;

/* Under the promise of a graph, what is left when all else is ruled out needs no question. */
static bool may_infer(const inq_inquiry *q)
{
    return q->options.graph && q->logbook.untold == 0;
}

static strays expect_strays(const inq_inquiry *q, const inq_chase *chase)
{
    if (may_infer(q))
        return (strays){0};
    const uint32_t *found = q->odds.found;
    const double n = (double)q->rules.order.size;
    const double slip = q->options.masked    ? SLIP_MASKED
                        : q->logbook.erratic ? inq_logbook_miss_rate(&q->logbook)
                                             : SLIP_TRUTHFUL;
    if (chase->obstacle)
        return (strays){1 / n, 1 / (n * n), 1 / (n * n * n)};
    return (strays){(found[0] + 0.5) * slip / n,
                    (found[1] + 1) * (q->odds.pairs ? slip : 1) * 2 / (n * n),
                    (found[2] + (q->options.size > 2 ? 1 : LARGE_UNSOUGHT)) * 6 / (n * n * n)};
}

static uint32_t last_cut(const inq_chase *chase)
{
    return (uint32_t)chase->items.size - chase->core;
}

static uint32_t item_at(const inq_chase *chase, uint32_t cut)
{
    return chase->items.at[chase->core + cut - 1];
}

static double open_weight(const inq_inquiry *q, uint32_t a, uint32_t b)
{
    const inq_odds *odds = &q->odds;
    return inq_odds_is_open(odds, a, b) ? odds->pair.rate * odds->proneness[a] * odds->proneness[b]
                                        : 0;
}

/* The weight of the core with this one item. */
static double guess_weight(const inq_inquiry *q, const inq_chase *chase, strays stray,
                           uint32_t item)
{
    for (size_t i = 0; i < chase->guessed.size; i++)
        if (chase->guessed.at[i] == item)
            return 0;
    if (chase->core > 1)
        return stray.triple;
    return stray.pair + (chase->obstacle ? 0 : open_weight(q, chase->items.at[0], item));
}

/* Weighs the cuts from `low` on while there is no core, and returns what the model gave them. */
static double weigh_without_core(inq_inquiry *q, const inq_chase *chase, strays stray, uint32_t low)
{
    double modelled = 0;
    inq_constraints_close(&q->rules, chase->items.at, low - 1, q->set);
    for (uint32_t cut = low; cut <= last_cut(chase); cut++) {
        const uint32_t item = item_at(chase, cut);
        const double before = cut - 1;
        const double open = chase->obstacle ? 0
                                            : inq_odds_single(&q->odds, item) +
                                                  inq_odds_pairs(&q->odds, item, q->set);
        q->weights[cut] = open + stray.single + (stray.pair + stray.triple * before / 2) * before;
        modelled += open;
        inq_bits_add(q->set, item);
    }
    return modelled;
}

static void weigh_with_core(inq_inquiry *q, const inq_chase *chase, strays stray)
{
    const double larger = chase->core == 1 ? stray.triple
                                           : stray.triple * LARGER_STILL * (chase->core + 2) /
                                                 (double)q->rules.order.size;
    q->weights[0] = stray.single + inq_odds_single(&q->odds, chase->items.at[0]);
    for (uint32_t cut = INQ_MAX(chase->low, 1); cut <= last_cut(chase); cut++)
        q->weights[cut] = guess_weight(q, chase, stray, item_at(chase, cut)) + larger * cut;
}

static double sum_weights(const inq_inquiry *q, uint32_t first, uint32_t last)
{
    double sum = 0;
    for (uint32_t cut = first; cut <= last; cut++)
        sum += q->weights[cut];
    return sum;
}

/* Turns each cut's weight into its chance of being the first to fail. Returns the share of the
 * chance that a unit of weight has at the start, or 0 if all is ruled out. */
static double weigh_cuts(inq_inquiry *q, const inq_chase *chase, strays stray)
{
    if (chase->core == 0)
        weigh_without_core(q, chase, stray, chase->low);
    else
        weigh_with_core(q, chase, stray);
    const double scale = chase->scale > 0 ? chase->scale : 1;
    const double failing = -expm1(-scale * sum_weights(q, chase->low, last_cut(chase)));
    if (failing == 0)
        return 0;
    double unclaimed = 1 / failing;
    for (uint32_t cut = chase->low; cut <= last_cut(chase); cut++) {
        const double here = -expm1(-scale * q->weights[cut]);
        q->weights[cut] = here > 0 ? fmax(unclaimed * here, 1e-300) : 0;
        unclaimed *= 1 - here;
    }
    return scale / failing;
}

/* The first of k conflicts lies at a share of the weight whose logarithm is -H(k) on average. */
double inq_narrow_crowd(const inq_inquiry *q)
{
    return fmax(exp(-q->earliness - EULER_GAMMA) - 0.5, 1);
}

static void note_sighting(inq_inquiry *q, const inq_chase *chase)
{
    weigh_without_core(q, chase, expect_strays(q, chase), 1);
    const double share = sum_weights(q, 1, last_cut(chase)) * chase->scale / chase->whole;
    q->earliness += (log(share) - q->earliness) * fmax(1.0 / (++q->sightings + 1), SIGHTING_SHARE);
}

typedef struct {
    uint32_t depth, place, item;
    double weight;
} ranked;

static int compare_ranks(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    if (a->weight != b->weight)
        return a->weight == 0 || (b->weight != 0 && a->weight > b->weight) ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

/* Needed items go first, so that every cut is closed. Then come those that are cleared with the
 * core, and then the candidates, the likeliest first. */
static inq_status arrange_pool(inq_inquiry *q, inq_chase *chase)
{
    ranked *ranks;
    INQ_TRY(INQ_NEW(ranks, last_cut(chase)));
    inq_constraints_close(&q->rules, chase->items.at, chase->core, q->set);
    uint32_t size = 0;
    for (uint32_t cut = 1; cut <= last_cut(chase); cut++) {
        const uint32_t item = item_at(chase, cut);
        const double weight = chase->core == 1 ? open_weight(q, chase->items.at[0], item) : 0;
        if (!inq_bits_has(q->set, item) && (weight > 0 || chase->core == 0 || !may_infer(q)))
            ranks[size++] = (ranked){q->rules.depth[item], cut, item, weight};
    }
    qsort(ranks, size, sizeof *ranks, compare_ranks);
    chase->items.size = chase->core;
    for (uint32_t i = 0; i < size; i++)
        chase->items.at[chase->items.size++] = ranks[i].item;
    inq_free(ranks);
    inq_constraints_close(&q->rules, chase->items.at, chase->items.size, chase->set);
    chase->low = chase->core == 0;
    chase->lows.size = chase->guessed.size = 0;
    chase->failed = chase->passed = false;
    return INQ_OK;
}

inq_status inq_narrow_start(inq_inquiry *q, inq_chase *chase)
{
    chase->stage = INQ_CHASE_NARROWING;
    if (!q->rules.plain) {
        chase->items.size = 0;
        inq_inquiry_list(q, chase->set);
        inq_random_shuffle(&q->random, q->list.at, q->list.size);
        INQ_TRY(INQ_APPEND(chase->items, q->list.at, q->list.size));
    }
    INQ_TRY(arrange_pool(q, chase));
    inq_odds_refresh(&q->odds);
    const double modelled = weigh_without_core(q, chase, expect_strays(q, chase), 1);
    const double all = sum_weights(q, 1, last_cut(chase));
    if (modelled < all / 2 && !chase->obstacle) {
        chase->whole = inq_narrow_crowd(q) - 0.9;
        chase->scale = chase->whole / all;
    }
    return INQ_OK;
}

static void shorten(const inq_inquiry *q, inq_chase *chase, uint32_t cut)
{
    chase->items.size = chase->core + cut;
    inq_constraints_close(&q->rules, chase->items.at, chase->items.size, chase->set);
}

static inq_set_verdict probe_cut(inq_inquiry *q, const inq_chase *chase, uint32_t cut,
                                 inq_care care)
{
    return inq_chase_probe(q, chase, chase->items.at, chase->core + cut, care);
}

static void swap_to_front(inq_chase *chase, uint32_t cut)
{
    uint32_t *pool = chase->items.at + chase->core;
    const uint32_t item = pool[cut - 1];
    pool[cut - 1] = pool[0];
    pool[0] = item;
}

static inq_set_verdict probe_asked(inq_inquiry *q, inq_chase *chase, uint32_t cut)
{
    if (!chase->guessing)
        return probe_cut(q, chase, cut, cut == 0 ? INQ_CARE_FIRM : INQ_CARE_ROUGH);
    swap_to_front(chase, cut);
    const inq_set_verdict verdict =
        probe_cut(q, chase, 1, (inq_care){1, INQ_ODDS_ROUGH, INQ_ODDS_SURE});
    swap_to_front(chase, cut);
    return verdict;
}

/* Once all have a verdict, takes them in order up to the first that fails. */
static inq_status take_verdicts(inq_inquiry *q, inq_chase *chase)
{
    size_t passes = 0;
    for (size_t i = 0; i < chase->asked.size; i++) {
        const inq_set_verdict verdict = probe_asked(q, chase, chase->asked.at[i]);
        chase->waiting |= verdict == INQ_SET_PENDING;
        if (verdict == INQ_SET_FAILS)
            break;
        passes++;
    }
    if (chase->waiting)
        return INQ_OK;
    chase->passed |= passes > 0;
    for (size_t i = 0; i < passes && chase->guessing; i++)
        INQ_TRY(INQ_PUSH(chase->guessed, item_at(chase, chase->asked.at[i])));
    for (size_t i = 0; i < passes && !chase->guessing; i++) {
        INQ_TRY(INQ_PUSH(chase->lows, chase->low));
        chase->low = chase->asked.at[i] + 1;
    }
    if (passes < chase->asked.size) {
        chase->failed = true;
        if (chase->guessing) {
            swap_to_front(chase, chase->asked.at[passes]);
            chase->stage = INQ_CHASE_SHRINKING;
        }
        shorten(q, chase, chase->guessing ? 1 : chase->asked.at[passes]);
    }
    chase->asked.size = 0;
    return INQ_OK;
}

/* Whether the two answers that single out the last item stand. The pass is doubted if the black box
 * is erratic; the failure if nothing has failed since, as after one that came from nowhere. */
static bool bounds_hold(inq_inquiry *q, inq_chase *chase)
{
    if (q->logbook.erratic && chase->lows.size > 0) {
        const inq_set_verdict below = probe_cut(q, chase, chase->low - 1, INQ_CARE_FIRM);
        chase->waiting = below == INQ_SET_PENDING;
        if (below == INQ_SET_FAILS) {
            shorten(q, chase, chase->low - 1);
            chase->low = chase->lows.at[--chase->lows.size];
        }
        if (below != INQ_SET_PASSES)
            return false;
    }
    if (chase->core == 0 || chase->failed || may_infer(q))
        return true;
    const inq_set_verdict whole =
        probe_cut(q, chase, last_cut(chase), (inq_care){2, INQ_ODDS_ROUGH, INQ_ODDS_FIRM});
    chase->waiting = whole == INQ_SET_PENDING;
    if (whole == INQ_SET_PASSES)
        chase->stage = INQ_CHASE_OVER;
    return whole == INQ_SET_FAILS;
}

static inq_status promote(inq_inquiry *q, inq_chase *chase)
{
    if (!bounds_hold(q, chase))
        return INQ_OK;
    if (chase->core == 0 && chase->scale > 0)
        note_sighting(q, chase);
    const uint32_t item = INQ_LAST(chase->items);
    uint32_t *pool = chase->items.at + chase->core++;
    memmove(pool + 1, pool, last_cut(chase) * sizeof *pool);
    *pool = item;
    if (chase->core == 2 && may_infer(q)) {
        chase->stage = INQ_CHASE_OVER;
        return inq_inquiry_record(q, INQ_FOUND_CONFLICT, chase->items.at, 2);
    }
    INQ_TRY(arrange_pool(q, chase));
    chase->guessing = false;
    return chase->core > 1 ? INQ_PUSH(chase->asked, 0) : INQ_OK;
}

static inq_status choose_guesses(inq_inquiry *q, inq_chase *chase, strays stray, double unit_share,
                                 uint32_t ways)
{
    for (uint32_t cut = INQ_MAX(chase->low, 1); cut <= last_cut(chase); cut++) {
        const double alone = unit_share * guess_weight(q, chase, stray, item_at(chase, cut));
        if (fmin(alone, q->weights[cut]) * ways >= GUESS_SHARE && chase->asked.size < ways)
            INQ_TRY(INQ_PUSH(chase->asked, cut));
    }
    /* Unless they are most of the chance, as many cuts tell more. */
    double share = 0;
    for (size_t i = 0; i < chase->asked.size; i++)
        share += q->weights[chase->asked.at[i]];
    if (share < 1 - (1 - GUESS_SHARE) / ways)
        chase->asked.size = 0;
    return INQ_OK;
}

/* Each cut leaves an equal share of what remains to the ways after it. A cut never ends with an
 * unlikely item, which would take another question to be rid of. */
static inq_status choose_cuts(const inq_inquiry *q, inq_chase *chase, uint32_t ways)
{
    double left = 1;
    for (uint32_t cut = chase->low; cut < last_cut(chase) && ways > 0; ways--) {
        const double aim = left / (ways + 1);
        uint32_t best = cut;
        double sum = q->weights[cut], taken = sum;
        for (uint32_t next = cut + 1; next < last_cut(chase) && sum < aim; next++) {
            sum += q->weights[next];
            if (fabs(sum - aim) < fabs(taken - aim) * 0.999 || taken == 0) {
                best = next;
                taken = sum;
            }
        }
        INQ_TRY(INQ_PUSH(chase->asked, best));
        left -= taken;
        cut = best + 1;
    }
    return INQ_OK;
}

inq_status inq_narrow_step(inq_inquiry *q, inq_chase *chase, uint32_t ways)
{
    if (chase->asked.size > 0)
        return take_verdicts(q, chase);
    if (last_cut(chase) == 0 && !may_infer(q)) {
        chase->stage = INQ_CHASE_SHRINKING;
        return INQ_OK;
    }
    const strays stray = expect_strays(q, chase);
    const double unit_share = weigh_cuts(q, chase, stray);
    if (unit_share == 0)
        return inq_inquiry_break_promise(q, INQ_FOUND_CONFLICT, chase->items.at, chase->items.size);
    if (may_infer(q)) {
        while (q->weights[last_cut(chase)] == 0)
            chase->items.size--;
    } else if (chase->core > 0) {
        INQ_TRY(choose_guesses(q, chase, stray, unit_share, ways));
    }
    chase->guessing = chase->asked.size > 0;
    if (chase->guessing)
        return INQ_OK;
    const double before_last = sum_weights(q, chase->low, last_cut(chase) - 1);
    if (before_last <= (may_infer(q) ? 0 : 1 - PROMOTE_SHARE))
        return promote(q, chase);
    return choose_cuts(q, chase, ways);
}
