#include "tree/noisy/controls.h"

#include "query/attempts.h"
#include "query/tuning.h"

#include <glib.h>

/* ---- Asking ---- */

static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    inq_distance_controls *controls = context;
    for (inq_distance_control *c = controls->at; c < controls->at + controls->size; c++)
        if (c->number == number)
            c->latest = answer->reply == INQ_ANSWERED ? answer->value : NAN;
}

static bool holds(const inq_queries *queries, const inq_distance_control *control)
{
    return inq_attempts_agree(queries, control->pair.answer, control->latest);
}

/* One round, with so many attempts at each control whose bit is set. Leaves set the bits of those
 * that missed, or none if the allowance is too small. */
static inq_status ask(inq_distance_controls *controls, uint32_t *chosen, uint32_t attempts)
{
    inq_distance_cache *cache = controls->cache;
    inq_queries *queries = &cache->queries;
    const uint64_t size = (uint64_t)attempts * (uint32_t)__builtin_popcount(*chosen);
    if (cache->asked + size > cache->allowed) {
        *chosen = 0;
        return INQ_OK;
    }
    for (uint32_t i = 0; i < controls->size; i++) {
        const uint32_t number = controls->at[i].number;
        const inq_question question = inq_pair_question(inq_pair_items(queries, number));
        if (*chosen >> i & 1)
            INQ_TRY(inq_attempts_plan(queries, queries->entries.at[number], &question, attempts));
    }
    cache->asked += size;
    queries->heard = hear;
    queries->context = controls;
    INQ_TRY(inq_attempts_ask(queries));
    queries->heard = NULL;
    for (uint32_t i = 0; i < controls->size; i++)
        if (holds(queries, &controls->at[i]))
            *chosen &= ~(1U << i);
    return INQ_OK;
}

/* ---- Judging ---- */

static inq_status refuse(const inq_distance_controls *controls, uint32_t changed)
{
    inq_distance_cache *cache = controls->cache;
    const inq_distance_control *first = &controls->at[__builtin_ctz(changed)];
    const double factor = first->latest / first->pair.answer;
    bool is_constant = true, is_scaled = factor > 0 && isfinite(factor);
    for (uint32_t i = 0; i < controls->size; i++) {
        const inq_distance_control *c = &controls->at[i];
        is_constant &= c->latest == first->latest || !isfinite(c->latest + first->latest);
        is_scaled &= inq_attempts_agree(&cache->queries, c->latest / factor, c->pair.answer);
    }
    g_autofree char *now =
        isfinite(first->latest)
            ? g_strdup_printf("it is %g", inq_pair_answer(cache->similarity, first->latest))
            : g_strdup("it is missing");
    cache->queries.errors.doubtful = cache->asked - controls->passed;
    return INQ_FAIL(INQ_BOX_BROKE,
                    "earlier answers have changed for good: that for '%s' and '%s' was %g, and now "
                    "%s; the black box seems %s",
                    inq_names_at(cache->names, cache->items[first->pair.a]),
                    inq_names_at(cache->names, cache->items[first->pair.b]),
                    inq_pair_answer(cache->similarity, first->pair.answer), now,
                    is_constant ? "to have died, since it has one answer to everything"
                    : is_scaled ? "to have changed its units"
                                : "to keep state between questions, or the items have changed");
}

/* After a miss, asks all for as long as so many keep missing. Errors by chance soon end that. */
static inq_status follow_up(inq_distance_controls *controls, uint32_t enough)
{
    uint32_t missed = (1U << controls->size) - 1;
    for (uint32_t round = 0; round < inq_noisy_tuning.control_misses; round++) {
        INQ_TRY(ask(controls, &missed, 1));
        if ((uint32_t)__builtin_popcount(missed) < enough)
            return INQ_OK;
    }
    return refuse(controls, missed);
}

/* ---- Choosing ---- */

static inq_status add(inq_distance_controls *controls, inq_ranked_pair pair)
{
    inq_distance_cache *cache = controls->cache;
    inq_distance_control *control = &controls->at[controls->size++];
    *control = (inq_distance_control){pair, .latest = pair.answer};
    return inq_pair_enter(&cache->queries, cache->items[pair.a], cache->items[pair.b],
                          &control->number);
}

/* A dead black box would agree with answers that are missing, 0 or all alike. */
static inq_status choose(inq_distance_controls *controls)
{
    const inq_distance_cache *cache = controls->cache;
    for (inq_cache_walk w = {0}; controls->size < INQ_CONTROL_PAIRS && inq_cache_next(cache, &w);) {
        bool is_new = w.pair.answer > 0 && w.pair.answer < INFINITY;
        for (uint32_t i = 0; i < controls->size; i++)
            is_new &= w.pair.answer != controls->at[i].pair.answer;
        if (is_new)
            INQ_TRY(add(controls, w.pair));
    }
    return INQ_OK;
}

/* Exact repeats need no more, and those that a coin might give need enough to refuse it. */
static bool is_spread_known(const inq_repeat_spread *spread)
{
    return spread->share <= inq_noisy_tuning.least_difference ||
           (spread->differences.size >= inq_noisy_tuning.fewest_differences &&
            spread->share < inq_noisy_tuning.coin_spread / 2);
}

static inq_status measure_spread(inq_distance_controls *controls, uint32_t *missed)
{
    inq_repeat_spread *spread = &controls->cache->spread;
    spread->is_unbiased = true;
    for (uint32_t size = INQ_CONTROL_PAIRS; size < inq_noisy_tuning.coin_answers; size *= 2) {
        *missed = (1U << controls->size) - 1;
        INQ_TRY(ask(controls, missed, (size + controls->size - 1) / controls->size));
        if (is_spread_known(spread))
            break;
    }
    spread->is_unbiased = false;
    return INQ_OK;
}

/* One that a vote overturns is dropped, since its new answer may come from after a change. */
static inq_status keep_confirmed(inq_distance_controls *controls)
{
    inq_ranked_pair pairs[INQ_COUNT_OF(controls->at)];
    const uint32_t size = controls->size;
    for (uint32_t i = 0; i < size; i++)
        pairs[i] = controls->at[i].pair;
    INQ_TRY(inq_cache_vote(controls->cache, pairs, size, INQ_CONFIRMING_LEAD));
    controls->size = 0;
    for (uint32_t i = 0; i < size; i++)
        if (inq_cache_recall(controls->cache, pairs[i].a, pairs[i].b) == pairs[i].answer)
            controls->at[controls->size++] = controls->at[i];
    return INQ_OK;
}

/* Their first answers may be slips, so here it takes all of them to show a change. */
static inq_status start(inq_distance_controls *controls)
{
    inq_distance_cache *cache = controls->cache;
    uint32_t missed;
    INQ_TRY(choose(controls));
    if (!controls->size) /* this shows a black box that died after its first answer */
        return inq_cache_vote(cache, &(inq_ranked_pair){0, 0}, 1, INQ_CONFIRMING_LEAD);
    INQ_TRY(measure_spread(controls, &missed));
    if (missed == (1U << INQ_CONTROL_PAIRS) - 1)
        INQ_TRY(follow_up(controls, INQ_CONTROL_PAIRS));
    const float own = inq_cache_recall(cache, 0, 0);
    if (inq_is_answered(own) && own < INFINITY)
        INQ_TRY(add(controls, (inq_ranked_pair){0, 0}));
    return keep_confirmed(controls);
}

inq_status inq_distance_controls_ask(inq_distance_controls *controls, uint32_t count)
{
    inq_distance_cache *cache = controls->cache;
    if (cache->plan.reliable || cache->size < 2)
        return INQ_OK;
    if (!controls->size)
        INQ_TRY(start(controls));
    uint32_t missed = 0;
    for (uint32_t i = 0; i < count && controls->size; i++)
        missed |= 1U << controls->turn++ % controls->size;
    const bool is_self = count == 1 && missed && controls->at[__builtin_ctz(missed)].pair.b == 0;
    INQ_TRY(ask(controls, &missed, 1));
    if (missed)
        INQ_TRY(follow_up(controls, controls->size > 2 ? 2 : 1));
    if (!is_self) /* 0 is the same in all units */
        controls->passed = cache->asked;
    return INQ_OK;
}

/* Each takes a round of its own, so they are far apart where rounds are large. */
inq_status inq_distance_controls_tick(inq_distance_controls *controls)
{
    const uint64_t passed = controls->passed;
    const uint64_t longest =
        INQ_MAX(inq_query_tuning.control_interval, passed / inq_noisy_tuning.control_divisor);
    const uint64_t interval = INQ_MAX(CLAMP(passed, inq_query_tuning.first_control, longest),
                                      inq_noisy_tuning.control_rounds * controls->round);
    return controls->cache->asked < passed + interval ? INQ_OK
                                                      : inq_distance_controls_ask(controls, 1);
}
