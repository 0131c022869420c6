#include "conflicts/debts.h"

#include "oracle/oracle.h"

#include <inttypes.h>

enum {
    MOST_DEBTS = 1 << 21,  /* listed at once */
    BLOCKS_PER_MEMBER = 4, /* finer blocks pack questions better, and make more combinations */
};

#define MOST_COMBINATIONS 1e10

void inq_debts_clear(inq_debts *debts)
{
    for (uint32_t unit = 0; debts->of_unit && unit < debts->units; unit++)
        inq_free(debts->of_unit[unit].at);
    inq_free(debts->of_unit);
    inq_free(debts->members.at);
    inq_free(debts->all.at);
    inq_free(debts->unit_of);
    inq_free(debts->starts.at);
    inq_free(debts->items.at);
    inq_free(debts->base.at);
    *debts = (inq_debts){0};
}

static void find_involved(inq_sleuth *s)
{
    inq_bits_clear(s->set, s->rules.words);
    for (uint32_t i = 0; i < s->findings.all.size; i++)
        for (uint32_t j = 0; j < s->findings.all.at[i].size; j++)
            if (s->findings.all.at[i].kind != INQ_FOUND_IN_ERROR)
                inq_bits_add(s->set, inq_findings_items(&s->findings, i)[j]);
}

static bool stands_alone(const inq_constraints *rules, const uint64_t *involved, uint32_t item)
{
    if (inq_bits_has(involved, item) ||
        (rules->limited && rules->depth[item] + rules->bulk[item] > 1))
        return true;
    for (size_t word = 0; rules->needs[item] && word < rules->words; word++)
        if (rules->needs[item][word] & involved[word])
            return true;
    return false;
}

static inq_status end_unit(inq_debts *debts)
{
    if (debts->items.size == INQ_LAST(debts->starts))
        return INQ_OK;
    INQ_TRY(INQ_PUSH(debts->starts, (uint32_t)debts->items.size));
    debts->units++;
    return INQ_OK;
}

/* Blocks have fixed places in the order, so that earlier passes still hold them whole. */
static inq_status form_units(inq_debts *debts, inq_sleuth *s)
{
    const inq_constraints *rules = &s->rules;
    const uint32_t block = INQ_MAX(rules->room / (BLOCKS_PER_MEMBER * s->options.size), 1);
    find_involved(s);
    INQ_TRY(INQ_NEW(debts->unit_of, rules->items));
    INQ_TRY(INQ_PUSH(debts->starts, 0));
    for (size_t i = 0; i < rules->order.size; i++) {
        const uint32_t item = rules->order.at[i];
        if (stands_alone(rules, s->set, item)) {
            debts->unit_of[item] = debts->units;
            INQ_TRY(INQ_PUSH(debts->items, item));
            INQ_TRY(end_unit(debts));
        }
    }
    for (size_t i = 0; i < rules->order.size; i++) {
        const uint32_t item = rules->order.at[i];
        if (!stands_alone(rules, s->set, item))
            INQ_TRY(rules->limited ? INQ_PUSH(debts->items, item) : INQ_PUSH(debts->base, item));
        if ((i + 1) % block == 0)
            INQ_TRY(end_unit(debts));
    }
    INQ_TRY(end_unit(debts));
    return INQ_NEW(debts->of_unit, debts->units);
}

/* A walk through all combinations of units, in depth. */
typedef struct {
    inq_debts *debts;
    inq_sleuth *s;
    uint32_t times;
    inq_indices passes; /* entries of the logbook, each as often as it counts */
    size_t words;       /* of a set of those */
    uint64_t *holding;  /* by unit, the passes that hold it */
    uint64_t *common;   /* by depth, the passes that hold the combination so far */
    uint32_t chosen[INQ_CONFLICTS_MOST_SIZE];
} walk;

static inq_status gather_passes(walk *w)
{
    const inq_logbook *logbook = &w->s->logbook;
    for (uint32_t entry = 0; entry < logbook->tallies.size; entry++) {
        const inq_tally *tally = &logbook->tallies.at[entry];
        if (tally->baseline == INQ_NONE ||
            inq_logbook_judge(logbook, entry, INQ_RIGOUR_ROUGH) == INQ_SET_FAILS ||
            !inq_bits_has_all(inq_logbook_set(logbook, entry), w->debts->base.at,
                              w->debts->base.size))
            continue;
        for (uint32_t i = INQ_MIN(tally->passes + tally->excused - tally->baseline, w->times); i;
             i--)
            INQ_TRY(INQ_PUSH(w->passes, entry));
    }
    return INQ_OK;
}

static inq_status index_passes(walk *w)
{
    const inq_debts *debts = w->debts;
    w->words = inq_bits_words(w->passes.size);
    INQ_TRY(INQ_NEW(w->holding, debts->units * w->words));
    INQ_TRY(INQ_NEW(w->common, (w->s->options.size + 1) * w->words));
    for (size_t pass = 0; pass < w->passes.size; pass++) {
        const uint64_t *set = inq_logbook_set(&w->s->logbook, w->passes.at[pass]);
        const uint32_t *starts = debts->starts.at;
        inq_bits_add(w->common, pass);
        for (uint32_t unit = 0; unit < debts->units; unit++)
            if (inq_bits_has_all(set, debts->items.at + starts[unit],
                                 starts[unit + 1] - starts[unit]))
                inq_bits_add(w->holding + unit * w->words, pass);
    }
    return INQ_OK;
}

static inq_blend_fit try_combination(const walk *w, uint32_t size)
{
    inq_blend_fit fit = INQ_BLEND_FITS;
    inq_blend_restart(&w->s->blend);
    for (uint32_t i = 0; i < size && fit == INQ_BLEND_FITS; i++)
        fit = inq_debts_blend(w->debts, &w->s->blend, w->chosen[i]);
    return fit;
}

static inq_status add_debt(walk *w, uint32_t size, uint32_t owed)
{
    inq_debts *debts = w->debts;
    for (uint32_t i = 0; i < size; i++)
        INQ_TRY(INQ_PUSH(debts->of_unit[w->chosen[i]], (uint32_t)debts->all.size));
    INQ_TRY(INQ_PUSH(debts->all,
                     (inq_debt){(uint32_t)debts->members.size, (uint8_t)size, (uint8_t)owed}));
    return INQ_APPEND(debts->members, w->chosen, size);
}

/* Recurses no deeper than the size of a combination. */
static inq_status visit(walk *w, uint32_t size)
{
    uint64_t *common = w->common + size * w->words;
    const size_t passes = inq_bits_count(common, w->words);
    if (passes < w->times) {
        const inq_blend_fit fit = try_combination(w, size);
        w->debts->oversized += fit == INQ_BLEND_OVERFLOWS;
        if (fit != INQ_BLEND_FITS)
            return INQ_OK;
        if (size > 0 || w->debts->base.size > 0)
            INQ_TRY(add_debt(w, size, w->times - (uint32_t)passes));
    }
    if (size == w->s->options.size)
        return INQ_OK;
    INQ_TRY(inq_plan_report(w->s->plan, -1));
    for (uint32_t unit = size ? w->chosen[size - 1] + 1 : 0;
         unit < w->debts->units && w->debts->all.size < MOST_DEBTS; unit++) {
        w->chosen[size] = unit;
        for (size_t word = 0; word < w->words; word++)
            common[w->words + word] = common[word] & w->holding[unit * w->words + word];
        INQ_TRY(visit(w, size + 1));
    }
    return INQ_OK;
}

static inq_status check_size(const inq_debts *debts, uint32_t size)
{
    double combinations = 1;
    for (uint32_t i = 0; i < INQ_MIN(size, debts->units / 2); i++)
        combinations *= (double)(debts->units - i) / (i + 1);
    if (combinations <= MOST_COMBINATIONS)
        return INQ_OK;
    return INQ_FAIL(INQ_TOO_LARGE,
                    "completeness up to %" PRIu32 " items would take %.0e combinations to check, "
                    "and the most is %.0e; choose a smaller size",
                    size, combinations, MOST_COMBINATIONS);
}

inq_status inq_debts_list(inq_debts *debts, inq_sleuth *s, uint32_t times, bool afresh)
{
    inq_status status;
    walk w = {debts, s, INQ_MIN(times, UINT8_MAX)};
    inq_debts_clear(debts);
    INQ_CHECK(form_units(debts, s));
    INQ_CHECK(check_size(debts, s->options.size));
    if (!afresh)
        INQ_CHECK(gather_passes(&w));
    INQ_CHECK(index_passes(&w));
    status = visit(&w, 0);
done:
    inq_free(w.passes.at);
    inq_free(w.holding);
    inq_free(w.common);
    return status;
}
