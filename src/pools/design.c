/* A greedy design that lowers Bhattacharyya's bound on the doubt.
 *
 * A candidate with the chance p has the need sqrt(p (1 - p)), which bounds its doubt. A pool that
 * holds it multiplies its expected need by 1 - q c, where q is the chance that nothing else in the
 * pool masks it, and c is the clarity of an answer. So the value of a pool is its total need, times
 * the chance that it is clean. Each pool is grown an item at a time for the most value. Likely
 * findings end up alone, and unlikely ones in large pools that avoid them. */
#include "pools/design.h"

#include "oracle/oracle.h"
#include "pools/tuning.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    float priority;
    uint32_t item;
} ranked_item;

typedef struct {
    const inq_pools_model *model;
    const inq_pools_belief *belief;
    inq_random *random;
    double clarity;
    bool has_hubs;
    double risk;        /* the doubt that is expected after the pools so far */
    double information; /* that they are expected to give */

    /* By cell, in both triangles. A need is divided by `clean`, since nothing masks itself. */
    float *need, *clean;
    double *item_need;  /* of the candidates with that item, but for the likely ones */
    inq_indices likely; /* two items each */

    /* By item: the need that it would add to the growing pool, and the factor of its clean chance.
     */
    double *added_need, *added_clean;
    float *jitter;
    ranked_item *ranking;
    bool *is_member, *is_hub;
    uint32_t *pool;
    double pool_need, pool_clean;
} designer;

static void designer_clear(designer *d)
{
    INQ_FREE(d->need, d->clean, d->item_need, d->added_need, d->added_clean, d->jitter, d->ranking,
             d->is_member, d->is_hub, d->pool, d->likely.at);
}

static double entropy(double chance)
{
    return chance > 0 && chance < 1 ? -chance * log(chance) - (1 - chance) * log1p(-chance) : 0;
}

double inq_pools_entropy(const inq_pools_model *model, const inq_pools_belief *belief)
{
    double sum = 0;
    INQ_POOLS_EACH(model, model->items, a, b)
        sum += entropy(belief->doubt[inq_pools_cell(model, a, b)]);
    return sum;
}

/* ---- Needs ---- */

/* One less the Bhattacharyya coefficient of the answers with a finding and without. */
static double clarity_of(const inq_pools_model *model, inq_pools_noise noise)
{
    for (int loaded = 0; loaded < 2; loaded++)
        noise.rate[loaded] = fmin(inq_pools_tuning.rate_margin * noise.rate[loaded], 0.3);
    const double spurious = noise.rate[0], miss = noise.rate[1] / (model->counts ? 2 : 1);
    return 1 - sqrt(spurious * (1 - noise.rate[1])) - sqrt(miss * (1 - spurious));
}

/* The least doubt that gets attention: all below it add up to half of what may remain. Also gives
 * the number of candidates above. */
static double least_doubt(const designer *d, double *candidates)
{
    enum {
        OCTAVES = 64
    };
    double sums[OCTAVES] = {0}, counts[OCTAVES] = {0};
    INQ_POOLS_EACH(d->model, d->model->items, a, b) {
        const float doubt = d->belief->doubt[inq_pools_cell(d->model, a, b)];
        const int octave = doubt > 0 ? INQ_MIN(-ilogbf(doubt), OCTAVES - 1) : OCTAVES - 1;
        sums[octave] += doubt;
        counts[octave]++;
    }
    int last = OCTAVES - 1;
    for (double ignored = 0;
         last > 0 && (ignored += sums[last]) <= inq_pools_tuning.aimed_doubt / 2;)
        last--;
    *candidates = 0;
    for (int octave = 0; octave <= last; octave++)
        *candidates += counts[octave];
    return ldexp(1, -last);
}

static double risk_of(const designer *d, size_t cell)
{
    const double tightness =
        d->belief->is_guess ? inq_pools_tuning.first_tightness : inq_pools_tuning.tightness;
    const double bound = tightness * d->need[cell] * d->clean[cell];
    return INQ_MIN(bound, d->belief->doubt[cell]);
}

/* The chance that neither item of a pair masks it. */
static double clean_ends(const designer *d, uint32_t a, uint32_t b)
{
    return a == b ? 1
                  : d->clean[inq_pools_cell(d->model, a, a)] *
                        d->clean[inq_pools_cell(d->model, b, b)];
}

/* Such a candidate would spoil a pool for the others, so it is only asked alone. */
static bool is_likely(const designer *d, uint32_t a, uint32_t b)
{
    return d->clean[inq_pools_cell(d->model, a, b)] * clean_ends(d, a, b) <
           inq_pools_tuning.least_clean;
}

static void set_need(designer *d, uint32_t a, uint32_t b, double need)
{
    const size_t cell = inq_pools_cell(d->model, a, b);
    const double change = ((double)(float)need - d->need[cell]) * d->clean[cell];
    d->risk -= risk_of(d, cell);
    d->need[cell] = d->need[inq_pools_cell(d->model, b, a)] = (float)need;
    d->risk += risk_of(d, cell);
    if (is_likely(d, a, b))
        return;
    d->item_need[a] += change;
    d->item_need[b] += a == b ? 0 : change;
}

/* An item with much more doubt than others may have many more partners than it seems to. */
static inq_status find_hubs(designer *d)
{
    const inq_pools_model *model = d->model;
    INQ_AUTO double *doubt = NULL;
    INQ_TRY(INQ_NEW(doubt, model->items));
    INQ_POOLS_EACH(model, model->items, a, b) {
        doubt[a] += d->belief->doubt[inq_pools_cell(model, a, b)];
        doubt[b] += d->belief->doubt[inq_pools_cell(model, a, b)];
    }
    const double mean = 2 * d->belief->total_doubt / model->items;
    for (uint32_t item = 0; item < model->items; item++)
        d->has_hubs |= d->is_hub[item] = doubt[item] > 1.5 * mean + 1;
    return INQ_OK;
}

/* A count is not masked by a finding that is sure, but it is blurred by one that is not. */
static double clean_chance(const designer *d, uint32_t a, uint32_t b)
{
    const size_t cell = inq_pools_cell(d->model, a, b);
    const double masking =
        d->is_hub[a] || d->is_hub[b] ? inq_pools_tuning.hub_masking : inq_pools_tuning.masking;
    const double chance = d->belief->chance[cell], doubt = d->belief->doubt[cell];
    if (!d->model->counts)
        return fmax(pow(1 - chance, masking), 1e-5);
    return exp(-masking * doubt * (1 - doubt) / inq_pools_tuning.count_variance -
               chance / inq_pools_tuning.count_mean);
}

/* If little is left to find, the best pool would hold all that is in doubt, and its failure would
 * not say where. Supposing a few findings splits it. */
static inq_status find_needs(designer *d)
{
    const inq_pools_model *model = d->model;
    double candidates;
    const double least = least_doubt(d, &candidates);
    const double supposed = fmax(inq_pools_tuning.supposed_findings - d->belief->total_doubt, 0);
    const double unmasked = exp(-supposed / fmax(candidates, 2));
    for (uint32_t item = 0; item < model->items; item++)
        d->clean[inq_pools_cell(model, item, item)] = 1;
    INQ_POOLS_EACH(model, model->items, a, b) {
        const size_t cell = inq_pools_cell(model, a, b);
        d->clean[cell] = d->clean[inq_pools_cell(model, b, a)] =
            (float)(clean_chance(d, a, b) * (d->belief->doubt[cell] < least ? 1 : unmasked));
    }
    INQ_POOLS_EACH(model, model->items, a, b) {
        const size_t cell = inq_pools_cell(model, a, b);
        const double doubt = d->belief->doubt[cell];
        if (doubt < least)
            continue;
        set_need(d, a, b, sqrt(doubt * (1 - doubt)) / d->clean[cell]);
        if (is_likely(d, a, b))
            INQ_TRY(INQ_APPEND(d->likely, ((uint32_t[]){a, b}), 2));
    }
    return INQ_OK;
}

/* ---- Growing a pool ---- */

static int compare_priorities(const void *left, const void *right)
{
    const ranked_item *a = left, *b = right;
    return a->priority != b->priority ? INQ_ORDER(b->priority, a->priority)
                                      : INQ_ORDER(a->item, b->item);
}

/* Without pairs, items do not interact, so they can be ranked once, as for a knapsack: by their
 * need over what they take of the clean chance and of the room. Ranked by need alone, each later
 * item would still seem worth adding, and the pool would end nearly sure to fail. */
static uint32_t grow_from_singles(designer *d)
{
    const uint32_t items = d->model->items;
    for (uint32_t item = 0; item < items; item++) {
        const double cost = 1 - d->clean[item] + 1.0 / d->model->max_items;
        const double need = d->need[item] * d->clean[item] * d->jitter[item];
        d->ranking[item] = (ranked_item){(float)(need / cost), item};
    }
    qsort(d->ranking, items, sizeof *d->ranking, compare_priorities);
    uint32_t size = 0;
    double total = 0; /* of the needs, with their jitter */
    for (uint32_t i = 0; i < items && size < d->model->max_items; i++) {
        const uint32_t item = d->ranking[i].item;
        const double need = d->need[item] * d->jitter[item];
        if (d->clean[item] >= inq_pools_tuning.least_clean &&
            (total + need) * d->clean[item] > total) {
            total += need;
            d->pool_need += d->need[item];
            d->pool_clean *= d->clean[item];
            d->pool[size++] = item;
        }
    }
    return size;
}

/* Updates the totals for an item that joins the growing pool, or leaves it. */
static void toggle(designer *d, uint32_t item)
{
    const uint32_t items = d->model->items;
    const float *need = d->need + (size_t)item * items, *clean = d->clean + (size_t)item * items;
    const double own_need = d->added_need[item], own_clean = d->added_clean[item];
    if ((d->is_member[item] = !d->is_member[item])) {
        d->pool_need += own_need;
        d->pool_clean *= own_clean;
        for (uint32_t other = 0; other < items; other++) {
            d->added_need[other] += need[other];
            d->added_clean[other] *= clean[other];
        }
    } else {
        d->pool_need -= own_need;
        d->pool_clean /= own_clean;
        for (uint32_t other = 0; other < items; other++) {
            d->added_need[other] -= need[other];
            d->added_clean[other] /= clean[other];
        }
    }
    d->added_need[item] = own_need;
    d->added_clean[item] = own_clean;
}

static bool may_join(const designer *d, uint32_t item)
{
    return !d->is_member[item] && d->added_clean[item] >= inq_pools_tuning.least_clean;
}

/* The item that raises the value most, or INQ_NONE. */
static uint32_t best_addition(const designer *d)
{
    uint32_t best = INQ_NONE;
    const double need = d->pool_need;
    double most = 0;
    for (uint32_t item = 0; item < d->model->items; item++) {
        const double rise =
            ((need + d->added_need[item]) * d->added_clean[item] - need) * d->jitter[item];
        if (rise > most && may_join(d, item)) {
            most = rise;
            best = item;
        }
    }
    return best;
}

/* A pair adds nothing until both items are there. This is the likeliest to begin a good one. */
static uint32_t best_start(const designer *d)
{
    uint32_t best = INQ_NONE;
    double most = 0;
    for (uint32_t item = 0; item < d->model->items; item++) {
        const double promise = d->item_need[item] * d->added_clean[item] * d->jitter[item];
        if (promise > most && may_join(d, item)) {
            most = promise;
            best = item;
        }
    }
    return best;
}

/* The first items were chosen before the others were known, so each gets replaced by the best. */
static uint32_t improve(designer *d, uint32_t size)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < size; i++) {
        toggle(d, d->pool[i]);
        const uint32_t item = best_addition(d);
        if (item != INQ_NONE)
            toggle(d, d->pool[kept++] = item);
    }
    return kept;
}

static uint32_t grow_from_pairs(designer *d)
{
    for (uint32_t item = 0; item < d->model->items; item++) {
        d->added_need[item] = d->need[inq_pools_cell(d->model, item, item)];
        d->added_clean[item] = d->clean[inq_pools_cell(d->model, item, item)];
        d->is_member[item] = false;
    }
    double most = 0;
    uint32_t size = 0, best_size = 0;
    while (size < d->model->max_items && size - best_size <= inq_pools_tuning.restarts) {
        uint32_t item = size ? best_addition(d) : INQ_NONE;
        if (item == INQ_NONE && (item = best_start(d)) == INQ_NONE)
            break;
        toggle(d, d->pool[size++] = item);
        if (d->pool_need * d->pool_clean > most) {
            most = d->pool_need * d->pool_clean;
            best_size = size;
        }
    }
    while (size > best_size)
        toggle(d, d->pool[--size]);
    for (uint32_t pass = 0; pass < inq_pools_tuning.passes; pass++)
        size = improve(d, size);
    return size;
}

/* The better of a grown pool, and a likely finding alone. Empty if neither is of use. */
static inq_pools_list choose_pool(designer *d)
{
    const double jitter = !d->model->pairs ? inq_pools_tuning.single_jitter
                          : d->has_hubs    ? inq_pools_tuning.hub_jitter
                                           : inq_pools_tuning.jitter;
    for (uint32_t item = 0; item < d->model->items; item++)
        d->jitter[item] = (float)exp(jitter * inq_random_real(d->random));
    d->pool_need = 0;
    d->pool_clean = 1;
    uint32_t size = d->model->pairs ? grow_from_pairs(d) : grow_from_singles(d);
    double most = size ? d->pool_need * d->pool_clean : 0;
    for (size_t i = 0; i < d->likely.size; i += 2) {
        const uint32_t a = d->likely.at[i], b = d->likely.at[i + 1];
        const size_t cell = inq_pools_cell(d->model, a, b);
        const double value = d->need[cell] * d->clean[cell];
        if (value > most) {
            most = value;
            size = a == b ? 1 : 2;
            d->pool[0] = a;
            d->pool[size - 1] = b;
        }
    }
    inq_indices_sort(d->pool, size);
    return (inq_pools_list){d->pool, most < inq_pools_tuning.least_value ? 0 : size};
}

/* ---- What a pool is expected to do ---- */

/* The entropy of a count is about that of a normal variable with its variance. */
static double information_of(const designer *d, double clean, double variance)
{
    const double *rate = d->belief->noise.rate, scale = 2 * M_PI * M_E;
    if (d->model->counts)
        return inq_pools_tuning.count_yield *
               log((1 + scale * (variance + rate[1])) / (1 + scale * rate[1])) / 2;
    return entropy(clean * rate[0] + (1 - clean) * (1 - rate[1])) - clean * entropy(rate[0]) -
           (1 - clean) * entropy(rate[1]);
}

static void expect_answer(designer *d, inq_pools_list pool)
{
    double clean = 1, empty = 1, variance = 0;
    INQ_POOLS_EACH(d->model, pool.size, a, b) {
        const size_t cell = inq_pools_cell(d->model, pool.at[a], pool.at[b]);
        clean *= d->clean[cell];
        empty *= 1 - d->belief->chance[cell];
        variance += d->belief->doubt[cell] * (1 - d->belief->doubt[cell]);
    }
    d->information += information_of(d, empty, variance);
    INQ_POOLS_EACH(d->model, pool.size, a, b) {
        const uint32_t first = pool.at[a], second = pool.at[b];
        const size_t cell = inq_pools_cell(d->model, first, second);
        if (d->need[cell] == 0)
            continue;

        /* A pair is only a finding if neither of its items is one. */
        double unmasked = fmin(clean / (d->clean[cell] * clean_ends(d, first, second)), 1);
        if (d->model->counts)
            unmasked = pow(unmasked, inq_pools_tuning.count_masking);
        set_need(d, first, second, d->need[cell] * (1 - d->clarity * unmasked));
    }
}

static inq_status allocate(designer *d)
{
    const uint32_t items = d->model->items;
    INQ_TRY(INQ_NEW(d->need, inq_pools_cells(d->model)));
    INQ_TRY(INQ_NEW(d->clean, inq_pools_cells(d->model)));
    INQ_TRY(INQ_NEW(d->item_need, items));
    INQ_TRY(INQ_NEW(d->added_need, items));
    INQ_TRY(INQ_NEW(d->added_clean, items));
    INQ_TRY(INQ_NEW(d->jitter, items));
    INQ_TRY(INQ_NEW(d->ranking, items));
    INQ_TRY(INQ_NEW(d->is_member, items));
    INQ_TRY(INQ_NEW(d->is_hub, items));
    return INQ_NEW(d->pool, items);
}

inq_status inq_pools_design(const inq_pools_model *model, const inq_pools_belief *belief,
                            double information, const inq_plan *plan, inq_random *random,
                            inq_pools_lists *pools)
{
    INQ_AUTO_CLEAR(designer_clear)
    designer d = {model, belief, random, clarity_of(model, belief->noise)};
    INQ_TRY(allocate(&d));
    INQ_TRY(find_hubs(&d));
    INQ_TRY(find_needs(&d));
    while (d.risk > inq_pools_tuning.aimed_doubt / 2 && d.information < information) {
        INQ_TRY(inq_plan_report(plan, -1));
        if (pools->ends.size >= inq_pools_tuning.most_pools)
            return INQ_FAIL_OPTION(INQ_TOO_LARGE, "max_items",
                                   "a round would take more than %s; allow larger ones",
                                   INQ_COUNTED(inq_pools_tuning.most_pools, "pool"));
        const inq_pools_list pool = choose_pool(&d);
        if (pool.size == 0)
            break;
        expect_answer(&d, pool);
        INQ_TRY(inq_pools_lists_add(pools, pool));
    }
    return INQ_OK;
}

inq_status inq_pools_add_series(const inq_pools_model *model, uint32_t each, inq_random *random,
                                inq_pools_lists *pools)
{
    INQ_AUTO uint32_t *order = NULL;
    INQ_TRY(INQ_NEW(order, model->items));
    const uint32_t step = model->pairs ? 2 : 4; /* each size has a quarter of the candidates */
    const uint32_t largest = INQ_MIN(model->max_items, (model->items + 1) / 2);
    for (uint32_t size = largest; size > model->pairs; size /= step)
        for (uint32_t i = 0; i < each; i++) {
            inq_random_order(random, order, model->items);
            inq_indices_sort(order, size);
            INQ_TRY(inq_pools_lists_add(pools, (inq_pools_list){order, size}));
        }
    return INQ_OK;
}
