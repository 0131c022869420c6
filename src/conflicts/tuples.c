#include "conflicts/tuples.h"

#include "oracle/oracle.h"

#include <inttypes.h>

#define MOST_LISTED (1 << 21) /* at once */
#define MOST_COMBINATIONS 1e10

void inq_tuples_clear(inq_tuples *tuples)
{
    for (uint32_t unit = 0; tuples->of_unit && unit < tuples->units; unit++)
        inq_free(tuples->of_unit[unit].at);
    inq_free(tuples->of_unit);
    inq_free(tuples->members.at);
    inq_free(tuples->all.at);
    inq_free(tuples->unit_of);
    inq_free(tuples->starts.at);
    inq_free(tuples->items.at);
    inq_free(tuples->base.at);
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

static inq_status end_unit(inq_tuples *tuples)
{
    if (tuples->items.size == INQ_LAST(tuples->starts))
        return INQ_OK;
    INQ_TRY(INQ_PUSH(tuples->starts, (uint32_t)tuples->items.size));
    tuples->units++;
    return INQ_OK;
}

/* Blocks have fixed places in the order, so that earlier passes still hold them whole. */
static inq_status form_units(inq_tuples *tuples, const inq_group_testing *testing)
{
    const inq_constraints *rules = &testing->rules;
    const uint32_t block =
        INQ_MAX(rules->room / (inq_conflicts_tuning.blocks_per_item * testing->size), 1);
    INQ_TRY(INQ_NEW(tuples->unit_of, rules->items));
    INQ_TRY(INQ_PUSH(tuples->starts, 0));
    for (size_t i = 0; i < rules->order.size; i++) {
        const uint32_t item = rules->order.at[i];
        if (is_own_unit(&testing->findings, item)) {
            tuples->unit_of[item] = tuples->units;
            INQ_TRY(INQ_PUSH(tuples->items, item));
            INQ_TRY(end_unit(tuples));
        }
    }
    for (size_t i = 0; i < rules->order.size; i++) {
        const uint32_t item = rules->order.at[i];
        if (!is_own_unit(&testing->findings, item))
            INQ_TRY(rules->limited ? INQ_PUSH(tuples->items, item) : INQ_PUSH(tuples->base, item));
        if ((i + 1) % block == 0)
            INQ_TRY(end_unit(tuples));
    }
    INQ_TRY(end_unit(tuples));
    return INQ_NEW(tuples->of_unit, tuples->units);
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

static inq_status index_passes(tuple_walk *w, inq_indices passes)
{
    const inq_tuples *tuples = w->tuples;
    w->words = inq_bits_words(passes.size);
    INQ_TRY(INQ_NEW(w->holding, tuples->units * w->words));
    INQ_TRY(INQ_NEW(w->common, (w->testing->size + 1) * w->words));
    for (size_t pass = 0; pass < passes.size; pass++) {
        const uint64_t *set = inq_tests_bits(&w->testing->tests, passes.at[pass]);
        const uint32_t *starts = tuples->starts.at;
        if (!inq_bits_has_all(set, tuples->base.at, tuples->base.size))
            continue;
        inq_bits_add(w->common, pass);
        for (uint32_t unit = 0; unit < tuples->units; unit++)
            if (inq_bits_has_all(set, tuples->items.at + starts[unit],
                                 starts[unit + 1] - starts[unit]))
                inq_bits_add(w->holding + unit * w->words, pass);
    }
    return INQ_OK;
}

static inq_independent_fit try_combination(tuple_walk *w, uint32_t size)
{
    inq_independent_fit fit = INQ_SET_FITS;
    inq_independent_restart(&w->items);
    for (uint32_t i = 0; i < size && fit == INQ_SET_FITS; i++)
        fit = inq_tuples_add_unit(w->tuples, &w->items, w->chosen[i]);
    return fit;
}

static inq_status add_tuple(tuple_walk *w, uint32_t size, uint32_t missing)
{
    inq_tuples *tuples = w->tuples;
    for (uint32_t i = 0; i < size; i++)
        INQ_TRY(INQ_PUSH(tuples->of_unit[w->chosen[i]], (uint32_t)tuples->all.size));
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
         unit < w->tuples->units && w->tuples->all.size < MOST_LISTED; unit++) {
        w->chosen[size] = unit;
        for (size_t word = 0; word < w->words; word++)
            common[w->words + word] = common[word] & w->holding[unit * w->words + word];
        INQ_TRY(visit(w, size + 1));
    }
    return INQ_OK;
}

static inq_status check_size(const inq_tuples *tuples, uint32_t size)
{
    double combinations = 1;
    for (uint32_t i = 0; i < INQ_MIN(size, tuples->units / 2); i++)
        combinations *= (double)(tuples->units - i) / (i + 1);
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
    inq_status status;
    tuple_walk w = {tuples, testing, INQ_MIN(times, UINT8_MAX)};
    inq_tuples_clear(tuples);
    INQ_CHECK(form_units(tuples, testing));
    INQ_CHECK(check_size(tuples, testing->size));
    INQ_CHECK(inq_independent_init(&w.items, &testing->findings));
    INQ_CHECK(index_passes(&w, passes));
    status = visit(&w, 0);
done:
    inq_independent_clear(&w.items);
    inq_free(w.holding);
    inq_free(w.common);
    return status;
}
