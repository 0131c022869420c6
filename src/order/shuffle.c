/* Finding the sequences that fail, from one verdict for each run. The orders of the design are run
 * in turn. One that keeps failing is reduced, and then run again without an item of the result.
 *
 * For a named victim each order is rotated so that it ends there, which keeps all that came before
 * the victim. If the victim fails alone, the effect that is sought is a pass. */
#include <inquest/reduce.h>

#include "oracle/question.h"
#include "order/design.h"
#include "order/result.h"
#include "order/tuning.h"
#include "order/victim.h"
#include "query/queries.h"

typedef struct {
    inq_queries queries;
    inq_order_design design;
    inq_victim_box box; /* its victim is INQ_NONE unless one is named */
    bool *is_dropped;   /* by item */
    inq_order *found;
    uint32_t flukes, fluke; /* the orders whose effect did not persist, and the latest */
} shuffler;

static void clear(shuffler *s)
{
    inq_queries_clear(&s->queries);
    inq_free(s->is_dropped);
    inq_order_free(s->found);
}

/* ---- Asking ---- */

static inq_status enter(shuffler *s, const inq_question *question, uint32_t *number)
{
    const XXH128_hash_t key = inq_question_hash(question);
    return inq_queries_enter(&s->queries, &key, sizeof key, number);
}

static uint32_t count_effects(const shuffler *s, uint32_t number)
{
    return inq_queries_count(&s->queries, number, !s->box.inverts);
}

static uint32_t count_attempts(const shuffler *s, uint32_t number)
{
    const inq_query *query = inq_queries_at(&s->queries, number);
    return (uint32_t)query->answered + query->skipped;
}

static inq_status ask_afresh(shuffler *s, uint32_t number, const inq_question *question)
{
    INQ_TRY(inq_queries_queue_attempt(&s->queries, number, question));
    return inq_queries_ask_attempts(&s->queries);
}

/* Whether the effect comes often enough to be reduced. It is a sequential test between an effect
 * that shows in half the runs and one in twenty that is chance. */
static inq_status persists(shuffler *s, const uint32_t *items, size_t size, bool *shows)
{
    const inq_question question = {INQ_ASK_ANY, .size = size, .items = items};
    uint32_t number;
    INQ_TRY(enter(s, &question, &number));
    for (;;) {
        const int64_t effects = count_effects(s, number), attempts = count_attempts(s, number);
        const int64_t score = inq_order_tuning.effect_score * effects - (attempts - effects);
        const int64_t needed = s->queries.plan->reliable  ? 1
                               : s->queries.noise.erratic ? inq_order_tuning.erratic_score
                                                          : inq_order_tuning.steady_score;
        *shows = score >= needed;
        if (*shows || score < 0)
            return INQ_OK;
        INQ_TRY(ask_afresh(s, number, &question));
    }
}

/* A black box that has died would pass all later orders, so a known effect must show once more. */
static inq_status check_alive(shuffler *s, const uint32_t *items, size_t size)
{
    if (s->queries.plan->reliable)
        return INQ_OK;
    const inq_question question = {INQ_ASK_ANY, .size = size, .items = items};
    uint32_t number;
    INQ_TRY(enter(s, &question, &number));

    /* The reduction may have used the first attempts, which a journal would give again. */
    inq_queries_at(&s->queries, number)->attempt_offset = inq_order_tuning.closing_attempt;
    const uint32_t before = count_effects(s, number);
    for (uint32_t i = 0; i < inq_order_tuning.closing_runs; i++) {
        INQ_TRY(ask_afresh(s, number, &question));
        if (count_effects(s, number) > before)
            return INQ_OK;
    }
    s->queries.errors.doubtful = s->queries.replies;
    return INQ_FAIL(INQ_BOX_BROKE,
                    "a run that failed before now passes every time; the black box has died, or "
                    "keeps state between runs, or has a rare failure that is not due to the order");
}

/* ---- Searching ---- */

static inq_status write_order(const shuffler *s, uint32_t index, inq_indices *items)
{
    const uint32_t size = s->design.size;
    INQ_AUTO uint32_t *order = NULL;
    INQ_TRY(INQ_NEW(order, size));
    INQ_TRY(inq_order_design_write(&s->design, index, order));
    uint32_t last = size - 1;
    while (s->box.victim != INQ_NONE && order[last] != s->box.victim)
        last--;
    items->size = 0;
    for (size_t i = 1; i <= size; i++)
        if (!s->is_dropped[order[(last + i) % size]])
            INQ_TRY(INQ_PUSH(*items, order[(last + i) % size]));
    return INQ_OK;
}

/* Has the first answers about a round of orders arrive together. */
static inq_status ask_ahead(shuffler *s, uint32_t first)
{
    INQ_AUTO inq_indices items = {0};
    const uint32_t round = INQ_MAX(s->queries.plan->round, 1);
    for (uint32_t index = first; index < s->design.orders && index - first < round; index++) {
        INQ_TRY(write_order(s, index, &items));
        const inq_question question = {INQ_ASK_ANY, .size = items.size, .items = items.at};
        uint32_t number;
        INQ_TRY(enter(s, &question, &number));
        if (count_attempts(s, number) > 0 && index == first)
            break;
        if (count_attempts(s, number) == 0 && !inq_queries_at(&s->queries, number)->queued)
            INQ_TRY(inq_queries_queue_attempt(&s->queries, number, &question));
    }
    return inq_queries_ask_attempts(&s->queries);
}

/* Leaves the best so far in `items`, if the budget ends. */
static inq_status reduce(shuffler *s, inq_indices *items)
{
    const bool has_victim = s->box.victim != INQ_NONE;
    inq_oracle *with_victim = NULL;
    if (has_victim)
        INQ_TRY(inq_victim_oracle(&s->box, &with_victim));
    const inq_reduce_options options = {.items = items->at, .size = items->size - has_victim};
    inq_reduction *reduced;
    inq_status status = inq_reduce_items(has_victim ? with_victim : s->box.oracle, s->queries.names,
                                         &options, s->queries.plan, &reduced);
    if (reduced) {
        for (size_t i = 0; i < reduced->size; i++)
            items->at[i] = reduced->items[i];
        items->size = reduced->size;
        if (has_victim)
            items->at[items->size++] = s->box.victim;
    }
    inq_reduction_free(reduced);
    inq_oracle_free(with_victim);
    return status;
}

/* Reduces an order that shows the effect, and drops an item so that it no longer does. */
static inq_status record(shuffler *s, inq_indices *items)
{
    const bool has_victim = s->box.victim != INQ_NONE;
    const inq_status status = reduce(s, items);
    if (status == INQ_BUDGET_SPENT)
        INQ_TRY(inq_order_add(s->found, INQ_ORDER_UNEXPLAINED, items->at, items->size));
    INQ_TRY(status);
    s->is_dropped[items->at[items->size - 1 - has_victim]] = true;

    bool is_unrelated = false;
    if (has_victim && !s->box.inverts)
        INQ_TRY(persists(s, items->at, items->size - 1, &is_unrelated));
    s->found->evidence.unrelated += is_unrelated;
    const inq_order_role role = s->box.inverts     ? INQ_ORDER_BRITTLE
                                : items->size == 1 ? INQ_ORDER_FAILING
                                                   : INQ_ORDER_VICTIM;
    return is_unrelated ? INQ_OK : inq_order_add(s->found, role, items->at, items->size);
}

static inq_status note_pass(shuffler *s, const inq_indices *items, uint32_t index)
{
    uint32_t number;
    INQ_TRY(
        enter(s, &(inq_question){INQ_ASK_ANY, .size = items->size, .items = items->at}, &number));

    /* Effects in one round may all have come before the black box died, so they count once. */
    if (count_effects(s, number) > 0 &&
        (!s->flukes || index - s->fluke >= s->queries.plan->round)) {
        s->flukes++;
        s->fluke = index;
    }
    inq_order_evidence *evidence = &s->found->evidence;
    evidence->orders += inq_queries_at(&s->queries, number)->answered > 0;
    evidence->covers_a_cleaner |= evidence->orders == index + 1 && index + 1 == s->design.covering;
    return INQ_OK;
}

/* Whether the passes of the last orders mean anything. */
static inq_status check_passes(shuffler *s)
{
    if (inq_order_size(s->found) > 0) {
        const inq_order_finding known = inq_order_at(s->found, 0);
        return check_alive(s, known.items, known.size);
    }
    if (s->found->evidence.orders == 0)
        return INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell about any order");
    if (s->flukes != 1)
        return INQ_OK;
    INQ_AUTO inq_indices items = {0};
    INQ_TRY(write_order(s, s->fluke, &items));
    return check_alive(s, items.at, items.size);
}

static inq_status try_orders(shuffler *s, bool stops_at_one)
{
    INQ_AUTO inq_indices items = {0};
    for (uint32_t index = 0; index < s->design.orders;) {
        INQ_TRY(write_order(s, index, &items));
        if (items.size <= (s->box.victim != INQ_NONE) || (stops_at_one && inq_order_size(s->found)))
            return INQ_OK;
        s->queries.done = (double)index / s->design.orders;
        bool shows;
        INQ_TRY(ask_ahead(s, index));
        INQ_TRY(persists(s, items.at, items.size, &shows));
        INQ_TRY(shows ? record(s, &items) : note_pass(s, &items, index++));
    }
    return check_passes(s);
}

static inq_status search(shuffler *s, bool stops_at_one)
{
    bool fails_alone = false;
    if (s->box.victim != INQ_NONE)
        INQ_TRY(persists(s, &s->box.victim, 1, &fails_alone));
    s->box.inverts = fails_alone;
    INQ_TRY(try_orders(s, stops_at_one));
    if (fails_alone && inq_order_size(s->found) == 0)
        return inq_order_add(s->found, INQ_ORDER_FAILING, &s->box.victim, 1);
    return INQ_OK;
}

inq_status inq_shuffle_learn(inq_oracle *oracle, const inq_names *names,
                             const inq_shuffle_options *options, const inq_plan *plan,
                             inq_order **order)
{
    *order = NULL;
    const inq_shuffle_options settings = options ? *options : (inq_shuffle_options){0};
    const uint32_t victim = settings.victim ? inq_names_find(names, settings.victim) : INQ_NONE;
    if (settings.victim && victim == INQ_NONE)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "victim",
                               "the victim '%.200s' is not among the items", settings.victim);
    INQ_AUTO_CLEAR(clear)
    shuffler s = {{oracle, plan, names, .skips_controls = true}, .box = {oracle, victim}};
    INQ_TRY(inq_order_design_init(&s.design, names, NULL, settings.orders, plan->seed));
    INQ_TRY(INQ_NEW(s.is_dropped, s.design.size));
    INQ_TRY(inq_order_new(names, &s.found));
    const inq_status status = search(&s, settings.first);
    if (inq_has_result(status))
        *order = g_steal_pointer(&s.found);
    return status;
}
