#include "conflicts/tuples.h"

#include "oracle/oracle.h"

#include <inttypes.h>

#define MOST_LISTED (1 << 21) /* at once */
#define MOST_COMBINATIONS 1e10

void inq_tuples_clear(inq_tuples *tuples)
{
    for (size_t i = 0; i < tuples->units.size; i++)
        INQ_FREE(tuples->units.at[i].items.at, tuples->units.at[i].tuples.at);
    INQ_FREE(tuples->base.at, tuples->units.at, tuples->unit_of, tuples->all.at,
             tuples->members.at);
    *tuples = (inq_tuples){0};
}

static bool is_in_finding(const inq_findings *findings, uint32_t item)
{
    for (size_t i = 0; i < findings->of_item[item].size; i++)
        if (findings->all.at[findings->of_item[item].at[i]].kind != INQ_WITHDRAWN)
            return true;
    return false;
}

static bool is_own_unit(const inq_findings *findings, uint32_t item)
{
    const inq_constraints *rules = findings->rules;
    const uint64_t *needs = rules->needs[item];
    for (uint32_t needed = 0;
         needs && (needed = inq_bits_next(needs, rules->words, needed)) != INQ_NONE; needed++)
        if (rules->limited || is_in_finding(findings, needed))
            return true;
    return is_in_finding(findings, item) || (rules->limited && rules->width[item] > 1);
}

static inq_status add_to_unit(inq_tuples *tuples, size_t unit, uint32_t item)
{
    INQ_TRY(INQ_RESIZE(tuples->units, INQ_MAX(tuples->units.size, unit + 1)));
    tuples->unit_of[item] = (uint32_t)unit;
    return INQ_PUSH(tuples->units.at[unit].items, item);
}

/* The other item of the item's only finding, if that is a pair and the other a large hub. */
static uint32_t hub_of_leaf(const inq_findings *findings, uint32_t item)
{
    const inq_constraints *rules = findings->rules;
    if (!rules->many || !rules->plain || rules->limited || findings->of_item[item].size != 1)
        return INQ_NONE;
    const uint32_t hub = inq_findings_neighbour(findings, item, 0);
    return hub != INQ_NONE && findings->of_item[hub].size >= inq_conflicts_tuning.large_hub
               ? hub
               : INQ_NONE;
}

/* The leaves of one hub fit into the very same sets, so they share a unit. */
static inq_status form_own_units(inq_tuples *tuples, const inq_findings *findings)
{
    const inq_indices order = findings->rules->order;
    INQ_AUTO uint32_t *leaves = NULL; /* by hub: their unit, plus one */
    INQ_TRY(INQ_NEW(leaves, findings->rules->items));
    for (const uint32_t *item = order.at; item < order.at + order.size; item++) {
        if (!is_own_unit(findings, *item))
            continue;
        const uint32_t hub = hub_of_leaf(findings, *item);
        if (hub != INQ_NONE && !leaves[hub])
            leaves[hub] = (uint32_t)tuples->units.size + 1;
        INQ_TRY(add_to_unit(tuples, hub == INQ_NONE ? tuples->units.size : leaves[hub] - 1, *item));
    }
    return INQ_OK;
}

/* Blocks have fixed places in the order, so that earlier passes still hold them whole. */
static inq_status form_units(inq_tuples *tuples, const inq_group_testing *testing)
{
    const inq_constraints *rules = &testing->rules;
    const uint32_t block =
        INQ_MAX(rules->room / (inq_conflicts_tuning.blocks_per_item * testing->size), 1);
    INQ_TRY(INQ_NEW(tuples->unit_of, rules->items));
    INQ_TRY(form_own_units(tuples, &testing->findings));
    for (size_t i = 0, unit = 0; i < rules->order.size; i++) {
        const uint32_t item = rules->order.at[i];
        if (i % block == 0)
            unit = tuples->units.size;
        if (is_own_unit(&testing->findings, item))
            continue;
        if (rules->limited)
            INQ_TRY(add_to_unit(tuples, unit, item));
        else
            INQ_TRY(INQ_PUSH(tuples->base, item));
    }
    return INQ_OK;
}

/* A depth-first walk through all combinations of units. */
typedef struct {
    inq_tuples *tuples;
    const inq_group_testing *testing;
    uint32_t times;
    inq_independent_set items; /* of the combination */
    size_t words;              /* of a set of passes */
    uint64_t *holding;         /* by unit, the passes that hold it */
    uint64_t *common;          /* by depth, the passes that hold the combination so far */
    uint32_t chosen[INQ_CONFLICTS_MOST_SIZE];
} tuple_walk;

static void clear_walk(tuple_walk *w)
{
    inq_independent_clear(&w->items);
    INQ_FREE(w->holding, w->common);
}

static inq_status index_passes(tuple_walk *w, inq_indices passes)
{
    const inq_tuples *tuples = w->tuples;
    w->words = inq_bits_words(passes.size);
    INQ_TRY(INQ_NEW(w->holding, tuples->units.size * w->words));
    INQ_TRY(INQ_NEW(w->common, (w->testing->size + 1) * w->words));
    for (size_t pass = 0; pass < passes.size; pass++) {
        const uint64_t *set = inq_tests_bits(&w->testing->tests, passes.at[pass]);
        if (!inq_bits_has_all(set, tuples->base.at, tuples->base.size))
            continue;
        inq_bits_add(w->common, pass);
        for (uint32_t unit = 0; unit < tuples->units.size; unit++)
            if (inq_bits_has_all(set, tuples->units.at[unit].items.at,
                                 tuples->units.at[unit].items.size))
                inq_bits_add(w->holding + unit * w->words, pass);
    }
    return INQ_OK;
}

static inq_independent_fit try_combination(tuple_walk *w, uint32_t size)
{
    inq_independent_fit fit = INQ_SET_FITS;
    inq_independent_restart(&w->items);
    for (uint32_t i = 0; i < size && fit == INQ_SET_FITS; i++) {
        const inq_indices items = w->tuples->units.at[w->chosen[i]].items;
        fit = inq_independent_add(&w->items, items.at, items.size);
    }
    return fit;
}

static inq_status add_tuple(tuple_walk *w, uint32_t size, uint32_t missing)
{
    inq_tuples *tuples = w->tuples;
    for (uint32_t i = 0; i < size; i++)
        INQ_TRY(INQ_PUSH(tuples->units.at[w->chosen[i]].tuples, (uint32_t)tuples->all.size));
    INQ_TRY(INQ_PUSH(tuples->all,
                     (inq_tuple){(uint32_t)tuples->members.size, (uint8_t)size, (uint8_t)missing}));
    return INQ_APPEND(tuples->members, w->chosen, size);
}

/* Recurses no deeper than the size of a combination. */
static inq_status visit(tuple_walk *w, uint32_t size)
{
    uint64_t *common = w->common + size * w->words;
    const size_t passes = inq_bits_count(common, w->words);
    if (passes < w->times) {
        const inq_independent_fit fit = try_combination(w, size);
        w->tuples->oversized += fit == INQ_SET_TOO_LARGE;
        if (fit != INQ_SET_FITS)
            return INQ_OK;
        if (size > 0 || w->tuples->base.size > 0)
            INQ_TRY(add_tuple(w, size, w->times - (uint32_t)passes));
    }
    if (size == w->testing->size)
        return INQ_OK;
    INQ_TRY(inq_plan_report(w->testing->plan, -1));
    for (uint32_t unit = size ? w->chosen[size - 1] + 1 : 0;
         unit < w->tuples->units.size && w->tuples->all.size < MOST_LISTED; unit++) {
        w->chosen[size] = unit;
        for (size_t word = 0; word < w->words; word++)
            common[w->words + word] = common[word] & w->holding[unit * w->words + word];
        INQ_TRY(visit(w, size + 1));
    }
    return INQ_OK;
}

static inq_status check_size(size_t units, uint32_t size)
{
    double combinations = 1;
    for (uint32_t i = 0; i < INQ_MIN(size, units / 2); i++)
        combinations *= (double)(units - i) / (i + 1);
    if (combinations <= MOST_COMBINATIONS)
        return INQ_OK;
    return INQ_FAIL(INQ_TOO_LARGE,
                    "completeness up to %" PRIu32 " items would take %.0e combinations to check, "
                    "and the most is %.0e; choose a smaller size",
                    size, combinations, MOST_COMBINATIONS);
}

inq_status inq_tuples_list(inq_tuples *tuples, const inq_group_testing *testing, inq_indices passes,
                           uint32_t times)
{
    INQ_AUTO_CLEAR(clear_walk)
    tuple_walk w = {.tuples = tuples, .testing = testing, .times = INQ_MIN(times, UINT8_MAX)};
    inq_tuples_clear(tuples);
    INQ_TRY(form_units(tuples, testing));
    INQ_TRY(check_size(tuples->units.size, testing->size));
    INQ_TRY(inq_independent_init(&w.items, &testing->findings));
    INQ_TRY(index_passes(&w, passes));
    return visit(&w, 0);
}
