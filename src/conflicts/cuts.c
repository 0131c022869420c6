/* Where in a failing set the first conflict ends.
 *
 * Each cut weighs as much as the combinations that end at its last item: the open ones as the model
 * has it, and all others a little, since a conflict may be large, or have hidden in a pass. Bayes'
 * rule then takes in the runs. On a truthful black box that leaves the cuts between the last pass
 * and the first failure; on an erratic one it is Horstein's probabilistic bisection. */
#include "conflicts/sleuth.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* How many conflicts slip through the hunt, for each that it finds, unless more is known. */
#define SLIP_TRUTHFUL 0.002
#define SLIP_MASKED 0.3

/* How many conflicts of three items or more to expect at first, if they are not sought. */
#define LARGE_UNSOUGHT 0.1

/* How many conflicts to expect of each further size, for one of the size before. */
#define LARGER_STILL 0.3

/* The newest sighting's least share in `earliness`, as the crowd thins; and its most effect. */
#define SIGHTING_SHARE 0.2
#define SIGHTING_SURPRISE 2.0

#define NEGLIGIBLE 0.005 /* a chance that lies outside `low` and `high` */
#define EULER_GAMMA 0.5772

/* The weight of any one combination of 1, 2 and 3 items, beyond what the model gives it. */
typedef struct {
    double single, pair, triple;
} strays;

static strays expect_strays(const inq_sleuth *s, const inq_chase *chase)
{
    const uint32_t *found = s->odds.found;
    const double n = (double)s->rules.order.size;
    if (inq_sleuth_may_infer(s))
        return (strays){0};
    if (chase->obstacle)
        return (strays){1 / n, 1 / (n * n), 1 / (n * n * n)};
    const double slip = s->options.masked    ? SLIP_MASKED
                        : s->logbook.erratic ? inq_logbook_miss_rate(&s->logbook)
                                             : SLIP_TRUTHFUL;
    return (strays){(found[0] + 0.5) * slip / n,
                    (found[1] + 1) * (s->odds.pairs ? slip : 1) * 2 / (n * n),
                    (found[2] + (s->options.size > 2 ? 1 : LARGE_UNSOUGHT)) * 6 / (n * n * n)};
}

/* Of the item with a core of one. */
static double open_weight(const inq_sleuth *s, const inq_chase *chase, uint32_t item)
{
    const inq_odds *odds = &s->odds;
    const uint32_t core = chase->items.at[0];
    if (chase->core != 1 || chase->obstacle || !inq_odds_is_open(odds, core, item))
        return 0;
    return odds->pair.rate * odds->proneness[core] * odds->proneness[item];
}

static double sum_weights(const inq_chase *chase, uint32_t last)
{
    double sum = 0;
    for (uint32_t cut = 0; cut <= last; cut++)
        sum += chase->cuts.at[cut].weight;
    return sum;
}

/* The first of k conflicts lies at a share of the weight whose logarithm is -H(k) on average. */
double inq_cuts_crowd(const inq_sleuth *s)
{
    return fmax(exp(-s->earliness - EULER_GAMMA) - 0.5, 1);
}

void inq_cuts_note_sighting(inq_sleuth *s, const inq_chase *chase, uint32_t cut)
{
    const double share = sum_weights(chase, cut) / sum_weights(chase, inq_chase_last_cut(chase));
    s->earliness += fmax(log(share) - s->earliness, -SIGHTING_SURPRISE) *
                    fmax(1.0 / (++s->sightings + 1), SIGHTING_SHARE);
}

static void weigh_without_core(inq_sleuth *s, inq_chase *chase, strays stray)
{
    double modelled = 0;
    inq_bits_clear(s->set, s->rules.words);
    for (uint32_t before = 0; before < chase->items.size; before++) {
        const uint32_t item = chase->items.at[before];
        const double open = chase->obstacle ? 0
                                            : inq_odds_single(&s->odds, item) +
                                                  inq_odds_pairs(&s->odds, item, s->set);
        chase->cuts.at[before + 1].weight =
            open + stray.single + (stray.pair + stray.triple * before / 2) * before;
        modelled += open;
        inq_bits_add(s->set, item);
    }
    const double all = sum_weights(chase, inq_chase_last_cut(chase));
    if (modelled < all / 2 && !chase->obstacle)
        chase->scale = (inq_cuts_crowd(s) - 1 + NEGLIGIBLE) / all;
}

static void weigh_with_core(const inq_sleuth *s, inq_chase *chase, strays stray)
{
    const bool alone = chase->core == 1;
    const double larger =
        alone ? 1 : LARGER_STILL * (chase->core + 2) / (double)s->rules.order.size;
    /* A core of several items is likelier to be whole than to lack any one item. */
    chase->cuts.at[0].weight = alone ? stray.single + inq_odds_single(&s->odds, chase->items.at[0])
                                     : stray.triple * (double)chase->cuts.size * 2;
    for (uint32_t cut = 1; cut < chase->cuts.size; cut++) {
        const uint32_t item = chase->items.at[chase->core + cut - 1];
        chase->cuts.at[cut].weight = stray.triple * larger * (cut - 1);
        chase->cuts.at[cut].guess_weight =
            alone ? stray.pair + open_weight(s, chase, item) : stray.triple;
    }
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
static inq_status arrange_pool(inq_sleuth *s, inq_chase *chase)
{
    ranked *ranks;
    INQ_TRY(INQ_NEW(ranks, inq_chase_last_cut(chase)));
    inq_constraints_close(&s->rules, chase->items.at, chase->core, s->set);
    const bool only_open = chase->core > 0 && inq_sleuth_may_infer(s);
    uint32_t size = 0;
    for (uint32_t place = chase->core; place < chase->items.size; place++) {
        const uint32_t item = chase->items.at[place];
        const double weight = open_weight(s, chase, item);
        if (!inq_bits_has(s->set, item) && (weight > 0 || !only_open))
            ranks[size++] = (ranked){s->rules.depth[item], place, item, weight};
    }
    qsort(ranks, size, sizeof *ranks, compare_ranks);
    chase->items.size = chase->core;
    for (uint32_t i = 0; i < size; i++)
        chase->items.at[chase->items.size++] = ranks[i].item;
    inq_free(ranks);
    return INQ_OK;
}

inq_status inq_cuts_prepare(inq_sleuth *s, inq_chase *chase)
{
    INQ_TRY(arrange_pool(s, chase));
    inq_constraints_close(&s->rules, chase->items.at, chase->items.size, chase->set);
    chase->low = chase->core == 0;
    chase->high = inq_chase_last_cut(chase);
    chase->passed = false;
    chase->cuts.size = 0;
    INQ_TRY(INQ_RESIZE(chase->cuts, (size_t)chase->high + 1));
    INQ_LAST(chase->cuts).runs.failures = 1;
    if (chase->core == 0)
        weigh_without_core(s, chase, expect_strays(s, chase));
    else
        weigh_with_core(s, chase, expect_strays(s, chase));
    return INQ_OK;
}

/* What is left of the guess's weight after its passes. */
static double guess_weight(const inq_sleuth *s, const inq_cut *cut)
{
    if (cut->guess_runs.passes == 0)
        return cut->guess_weight;
    const double miss = s->logbook.erratic ? inq_logbook_miss_rate(&s->logbook) : 0;
    return cut->guess_weight * pow(miss, cut->guess_runs.passes);
}

double inq_cuts_guess_share(const inq_sleuth *s, const inq_cut *cut)
{
    const double guess = guess_weight(s, cut);
    return guess > 0 ? guess / (guess + cut->weight) : 0;
}

/* Each cut's chance of being the first to fail, if none before `low` does. Returns their sum. */
static double assess_weights(inq_sleuth *s, const inq_chase *chase)
{
    const double scale = chase->scale > 0 ? chase->scale : 1;
    double unclaimed = 1, sum = 0;
    for (uint32_t cut = chase->low; cut <= chase->high; cut++) {
        const inq_cut *at = &chase->cuts.at[cut];
        const double here = -expm1(-scale * (at->weight + guess_weight(s, at)));
        sum += s->weights[cut] = here > 0 ? fmax(unclaimed * here, DBL_MIN) : 0;
        unclaimed *= 1 - here;
    }
    return sum;
}

static void divide_chances(inq_sleuth *s, const inq_chase *chase, double sum)
{
    for (uint32_t cut = chase->low; cut <= chase->high; cut++)
        s->weights[cut] /= sum;
}

static bool assess_truthful(inq_sleuth *s, inq_chase *chase)
{
    for (uint32_t cut = chase->high; cut-- > chase->low;)
        if (chase->cuts.at[cut].runs.failures > 0)
            chase->high = cut;
    for (uint32_t cut = chase->low; cut < chase->high; cut++)
        if (chase->cuts.at[cut].runs.passes > 0)
            chase->low = cut + 1;
    double sum = assess_weights(s, chase);
    if (sum == 0 && inq_sleuth_may_infer(s))
        return false;
    if (sum == 0)
        sum = s->weights[chase->high] = 1;
    divide_chances(s, chase, sum);
    while (inq_sleuth_may_infer(s) && s->weights[chase->high] == 0)
        chase->high--;
    return true;
}

/* The logarithm of how much likelier the cut's runs are if it holds no conflict. */
static double evidence_of_pass(const inq_cut *cut, double for_pass, double for_failure)
{
    return cut->runs.passes * for_pass + cut->runs.failures * for_failure;
}

static void assess_erratic(inq_sleuth *s, inq_chase *chase)
{
    const double miss = inq_logbook_miss_rate(&s->logbook);
    const double spurious = inq_logbook_spurious_rate(&s->logbook);
    const double for_pass = log((1 - spurious) / miss), for_failure = log(spurious / (1 - miss));
    const uint32_t last = inq_chase_last_cut(chase);
    chase->low = chase->core == 0;
    chase->high = last;
    const double any = assess_weights(s, chase);
    s->weights[++chase->high] = fmax(any, DBL_MIN); /* the set had an even chance to fail */

    double evidence = 0, most = 0, sum = 0;
    for (uint32_t cut = chase->low; cut <= last; cut++)
        most =
            fmax(most, evidence += evidence_of_pass(&chase->cuts.at[cut], for_pass, for_failure));
    evidence = -most;
    for (uint32_t cut = chase->low; cut <= chase->high; cut++) {
        sum += s->weights[cut] *= exp(evidence);
        evidence += cut <= last ? evidence_of_pass(&chase->cuts.at[cut], for_pass, for_failure) : 0;
    }
    divide_chances(s, chase, sum);
    double below = 0, above = 0;
    while ((below += s->weights[chase->low]) < NEGLIGIBLE)
        chase->low++;
    while ((above += s->weights[chase->high]) < NEGLIGIBLE)
        chase->high--;
}

bool inq_cuts_assess(inq_sleuth *s, inq_chase *chase)
{
    const uint32_t high = chase->high;
    if (s->logbook.erratic)
        assess_erratic(s, chase);
    else if (!assess_truthful(s, chase))
        return false;
    if (chase->high != high)
        inq_constraints_close(&s->rules, chase->items.at,
                              INQ_MIN(chase->core + chase->high, chase->items.size), chase->set);
    return true;
}
