/* A round costs days, so controls cannot have rounds of their own. They sit in the plates.
 *
 * The pools of a round are asked in random order, so a long run of equal answers at its end is no
 * accident. Later rounds also end with repeats of earlier pools, of which some were clean and some
 * were not. */
#include "pools/rounds.h"

#include "pools/tuning.h"
#include "query/attempts.h"

#include <math.h>

enum {
    BLANK_ATTEMPT = 200 /* far beyond those of other learners */
};

inq_question inq_pools_blank(const inq_pools_model *model, uint32_t planned_rounds)
{
    static const uint32_t none[1];
    return (inq_question){model->counts ? INQ_ASK_COUNT : INQ_ASK_ANY,
                          BLANK_ATTEMPT + planned_rounds, .items = none};
}

static inq_pools_list pool_of(const inq_pools_asker *asker, uint32_t number)
{
    size_t bytes;
    const uint32_t *items = inq_queries_key(&asker->queries, number, &bytes);
    return (inq_pools_list){items, (uint32_t)(bytes / sizeof *items)};
}

/* There is room for every answer of the round. A blank is no evidence, since some programs take no
 * item to mean all. */
static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    inq_pools_asker *asker = context;
    inq_pools_answers *answers = &asker->answers;
    if (answer->reply != INQ_ANSWERED || pool_of(asker, number).size == 0)
        return;
    answers->numbers.at[answers->numbers.size++] = number;
    answers->values.at[answers->values.size++] = (uint32_t)fmin(fmax(answer->value, 0), INT32_MAX);
}

void inq_pools_asker_init(inq_pools_asker *asker, inq_oracle *oracle, const inq_names *names,
                          const inq_pools_model *model, const inq_plan *plan)
{
    *asker = (inq_pools_asker){
        .queries = {oracle, &asker->plan, names, .done = -1, .heard = hear, .context = asker},
        .plan = *plan,
        .model = model};
    asker->plan.round = UINT32_MAX;
}

void inq_pools_asker_clear(inq_pools_asker *asker)
{
    inq_queries_clear(&asker->queries);
    inq_pools_lists_clear(&asker->answers.pools);
    INQ_FREE(asker->answers.values.at, asker->answers.numbers.at, asker->heard.at);
}

/* ---- Comparing answers with a belief ---- */

typedef struct {
    uint32_t predicted, answers, against;
} pool_record;

/* Gives one record for each distinct pool. */
static inq_status compare(const inq_pools_asker *asker, const inq_pools_belief *belief,
                          pool_record **records)
{
    const inq_pools_answers *answers = &asker->answers;
    INQ_TRY(INQ_NEW(*records, inq_queries_size(&asker->queries)));
    for (size_t i = 0; i < answers->values.size; i++) {
        pool_record *record = &(*records)[answers->numbers.at[i]];
        if (record->answers++ == 0)
            record->predicted =
                inq_pools_predict(asker->model, belief, inq_pools_list_at(&answers->pools, i));
        record->against += answers->values.at[i] != record->predicted;
    }
    return INQ_OK;
}

inq_status inq_pools_compare(const inq_pools_asker *asker, const inq_pools_belief *belief,
                             inq_pools_agreement *agreement)
{
    INQ_AUTO pool_record *records = NULL;
    INQ_TRY(compare(asker, belief, &records));
    *agreement = (inq_pools_agreement){.errors.checked = asker->answers.values.size};
    double expected = 0;
    for (uint32_t number = 0; number < inq_queries_size(&asker->queries); number++) {
        const pool_record record = records[number];
        agreement->errors.wrong += record.against;
        if (record.answers < 2 || record.against == 0)
            continue;
        agreement->unexplained += record.against == record.answers;
        expected += pow(belief->noise.rate[record.predicted > 0], record.answers - 1);
    }
    if (agreement->unexplained <= expected + 3 * sqrt(expected) + 1)
        agreement->unexplained = 0;
    return INQ_OK;
}

/* ---- Checks and controls ---- */

inq_status inq_pools_add_repeats(inq_pools_lists *pools)
{
    const size_t size = pools->ends.size;
    const size_t repeats = INQ_MIN(size / inq_pools_tuning.pools_per_repeat + 2, 64);
    for (size_t i = 0; i < INQ_MIN(repeats, size); i++) {
        INQ_AUTO uint32_t *copy = NULL;
        const inq_pools_list pool = inq_pools_list_at(pools, i);
        INQ_TRY(INQ_CLONE(copy, pool.at, pool.size));
        INQ_TRY(inq_pools_lists_add(pools, (inq_pools_list){copy, pool.size}));
    }
    return INQ_OK;
}

/* The chance that the belief is wrong about some candidate in the pool, at most. */
static double doubt_in(const inq_pools_model *model, const inq_pools_belief *belief,
                       inq_pools_list pool)
{
    double doubt = 0;
    INQ_POOLS_EACH(model, pool.size, a, b)
        doubt += belief->doubt[inq_pools_cell(model, pool.at[a], pool.at[b])];
    return doubt;
}

static bool is_hub(const inq_pools_model *model, const inq_pools_belief *belief, uint32_t item)
{
    double degree = 0;
    for (uint32_t other = 0; other < model->items; other++)
        degree += belief->chance[inq_pools_cell(model, INQ_MIN(item, other), INQ_MAX(item, other))];
    return degree >= inq_pools_tuning.hub_degree * fmax(2 * belief->findings / model->items, 1);
}

/* Only a test of its own tells an item that fails alone from one with very many partners. */
static inq_status add_singles(const inq_pools_asker *asker, const inq_pools_belief *belief,
                              inq_pools_lists *pools)
{
    const inq_pools_model *model = asker->model;
    for (uint32_t item = 0; model->singles && model->pairs && item < model->items; item++) {
        const uint32_t number = inq_queries_find(&asker->queries, &item, sizeof item);
        uint32_t asked = number == INQ_NONE ? 0 : inq_queries_at(&asker->queries, number)->answered;
        const bool is_suspect = belief->chance[inq_pools_cell(model, item, item)] >= 0.1 ||
                                (asked ? inq_queries_votes(&asker->queries, number)->value > 0
                                       : is_hub(model, belief, item));
        for (; is_suspect && asked < (model->reliable ? 1 : 3); asked++)
            INQ_TRY(inq_pools_lists_add(pools, (inq_pools_list){&item, 1}));
    }
    return INQ_OK;
}

/* The limit may have been higher when the pool was first asked. */
static bool is_repeatable(const inq_pools_asker *asker, uint32_t number)
{
    return pool_of(asker, number).size <= asker->model->max_items;
}

inq_status inq_pools_add_checks(const inq_pools_asker *asker, const inq_pools_belief *belief,
                                inq_pools_lists *pools, uint32_t *controls)
{
    *controls = 0;
    INQ_TRY(add_singles(asker, belief, pools));
    if (asker->model->reliable)
        return INQ_OK;
    INQ_AUTO pool_record *records = NULL;
    INQ_TRY(compare(asker, belief, &records));
    const uint32_t size = inq_queries_size(&asker->queries);
    for (uint32_t number = 0, room = inq_pools_tuning.most_retried; room > 0 && number < size;
         number++)
        if (records[number].answers == 1 && records[number].against == 1 &&
            is_repeatable(asker, number) &&
            doubt_in(asker->model, belief, pool_of(asker, number)) < 0.1) {
            INQ_TRY(inq_pools_lists_add(pools, pool_of(asker, number)));
            room--;
        }

    uint32_t chosen[2] = {0};
    for (uint32_t number = size; number-- > 0;) {
        const pool_record record = records[number];
        if (record.answers == 0 || record.against > 0 || !is_repeatable(asker, number) ||
            chosen[record.predicted > 0]++ >= inq_pools_tuning.controls)
            continue;
        INQ_TRY(inq_pools_lists_add(pools, pool_of(asker, number)));
        ++*controls;
    }
    return INQ_OK;
}

/* ---- A black box that is dead ---- */

/* What may be wrong with a black box that has only ever given one answer, or null. */
static const char *fault_of_constant(const inq_pools_asker *asker)
{
    const inq_queries *queries = &asker->queries;
    const inq_facts facts = inq_oracle_facts(queries->oracle);
    return queries->streak.value != 0 && inq_queries_at(queries, 0)->answered
               ? "even to a pool without items"
           : facts.ignores_arguments ? "and its script never reads its arguments"
           : facts.prints_verdicts   ? "and it prints verdicts where only its status counts"
           : facts.standard_error    ? "and it wrote to standard error"
                                     : NULL;
}

/* If all answers but `value` were slips, the chance that none came in the closing streak. A finding
 * would explain why they stopped, so this applies only if the streak is most of the run. */
static double chance_of_early_slips(const inq_pools_asker *asker, uint32_t value)
{
    const double early = (double)asker->queries.streak.after / (double)asker->queries.replies;
    double chance = 1;
    for (size_t i = 0; early < 0.5 && i < asker->answers.values.size; i++)
        chance *= asker->answers.values.at[i] == value ? 1 : early;
    return chance;
}

/* The controls that had another answer before than the one that ends the round. */
typedef struct {
    uint32_t size;
    double chance; /* of that, if the black box works */
} turned_controls;

/* Either answer may be the wrong one. The first was, if a clean pool holds a finding after all. */
static turned_controls find_turned(const inq_pools_asker *asker, const inq_pools_belief *belief,
                                   inq_pools_list controls)
{
    const inq_pools_answers *answers = &asker->answers;
    turned_controls turned = {.chance = 1};
    for (uint32_t control = 0; control < controls.size; control++) {
        size_t earlier = 0;
        while (answers->numbers.at[earlier] != controls.at[control])
            earlier++;
        const uint32_t value = answers->values.at[earlier];
        if (value == INQ_LAST(answers->values))
            continue;
        const inq_pools_list pool = pool_of(asker, controls.at[control]);
        const double rate = fmax(belief->noise.rate[value > 0], 2 * inq_pools_tuning.guessed_rate);
        turned.size++;
        turned.chance *= fmin(rate + (value ? 0 : doubt_in(asker->model, belief, pool)), 1);
    }
    return turned;
}

/* The chance that the round ends in as long a run of equal answers, if the black box works. The
 * last `controls` of its distinct pools had other answers before, or the same. */
static double chance_of_streak(const inq_pools_asker *asker, uint32_t controls,
                               turned_controls turned)
{
    const inq_indices heard = asker->heard;
    const uint32_t value = INQ_LAST(heard);
    size_t streak = 0, equal = 0;
    while (streak < heard.size && heard.at[heard.size - 1 - streak] == value)
        streak++;
    if (streak < controls)
        return 1;
    if (streak == heard.size && turned.size >= inq_pools_tuning.controls)
        return 0;

    if (streak == heard.size)
        return chance_of_early_slips(asker, value);
    const size_t shuffled = heard.size - controls;
    for (size_t i = 0; i < shuffled; i++)
        equal += heard.at[i] == value;
    double chance = turned.chance;
    for (size_t i = 0; i < streak - controls; i++)
        chance *= (double)(equal - i) / (double)(shuffled - i);
    return chance;
}

static inq_status check_alive(inq_pools_asker *asker, uint32_t controls, turned_controls turned)
{
    inq_queries *queries = &asker->queries;
    if (2 * queries->answers_heard < queries->replies) {
        queries->errors.doubtful = queries->replies;
        return INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell about %s of %s",
                        INQ_COUNTED(queries->replies - queries->answers_heard, ""),
                        INQ_COUNTED(queries->replies, "pool"));
    }
    if (asker->model->reliable || asker->heard.size == 0)
        return INQ_OK;
    const bool is_constant = queries->streak.size == queries->answers_heard;
    const double risk = 3 * queries->streak.size >= 2 * queries->answers_heard
                            ? inq_pools_tuning.early_death_risk
                            : inq_pools_tuning.death_risk;
    const char *sign = is_constant ? fault_of_constant(asker)
                       : chance_of_streak(asker, controls, turned) < risk
                           ? "which chance does not explain"
                           : NULL;
    if (!sign)
        return INQ_OK;
    queries->errors.doubtful = queries->replies - queries->streak.after;
    return INQ_FAIL(INQ_BOX_BROKE, "the black box gave one answer to %s %s, %s; it seems to %s",
                    is_constant ? "all" : "the last", INQ_COUNTED(queries->streak.size, "pool"),
                    sign, is_constant ? "be dead, or to ignore its arguments" : "have died");
}

/* ---- Asking ---- */

static inq_status plan_attempts(inq_pools_asker *asker, uint32_t number, uint32_t attempts)
{
    const inq_pools_list pool = pool_of(asker, number);
    inq_question question = inq_pools_blank(asker->model, 0);
    question.items = pool.size ? pool.at : question.items;
    question.size = pool.size;
    return inq_attempts_plan(&asker->queries, asker->queries.entries.at[number], &question,
                             attempts);
}

/* Gives the distinct pools in the order of asking, and by number the attempts at each. A control
 * that is in the round anyway moves to its end. */
static inq_status arrange(inq_pools_asker *asker, const inq_pools_lists *pools, uint32_t controls,
                          inq_random *random, inq_indices *order, inq_indices *attempts)
{
    INQ_TRY(INQ_RESERVE(*order, pools->ends.size));
    for (size_t i = pools->ends.size; i-- > 0;) {
        const inq_pools_list pool = inq_pools_list_at(pools, i);
        uint32_t number;
        INQ_TRY(inq_queries_enter(&asker->queries, pool.at, pool.size * sizeof *pool.at, &number));
        INQ_TRY(INQ_RESIZE(*attempts, inq_queries_size(&asker->queries)));
        if (attempts->at[number]++ == 0)
            order->at[order->size++] = number;
    }
    if (random && order->size > controls)
        inq_random_shuffle(random, order->at + controls, order->size - controls);
    return INQ_OK;
}

/* Files the answers from `first` on. */
static inq_status file_answers(inq_pools_asker *asker, size_t first)
{
    inq_pools_answers *answers = &asker->answers;
    asker->heard.size = 0;
    for (size_t i = first; i < answers->values.size; i++) {
        INQ_TRY(inq_pools_lists_add(&answers->pools, pool_of(asker, answers->numbers.at[i])));
        if (i == first || answers->numbers.at[i] != answers->numbers.at[i - 1])
            INQ_TRY(INQ_PUSH(asker->heard, answers->values.at[i]));
    }
    return INQ_OK;
}

inq_status inq_pools_ask(inq_pools_asker *asker, const inq_pools_belief *belief,
                         const inq_pools_lists *pools, uint32_t controls, uint32_t planned_rounds,
                         inq_random *random)
{
    inq_queries *queries = &asker->queries;
    const bool is_first = asker->rounds++ == 0;
    uint32_t blank;
    INQ_TRY(inq_queries_enter(queries, "", 0, &blank));
    INQ_AUTO inq_indices order = {0}, attempts = {0};
    INQ_TRY(arrange(asker, pools, controls, random, &order, &attempts));
    if (is_first) {
        inq_queries_at(queries, blank)->attempt_offset =
            (uint8_t)inq_pools_blank(asker->model, planned_rounds).attempt;
        INQ_TRY(plan_attempts(asker, blank, 1));
    }
    for (size_t i = order.size; i-- > 0;)
        INQ_TRY(plan_attempts(asker, order.at[i], attempts.at[order.at[i]]));

    const size_t first = asker->answers.values.size;
    INQ_TRY(INQ_RESERVE(asker->answers.values, first + queries->round.size));
    INQ_TRY(INQ_RESERVE(asker->answers.numbers, first + queries->round.size));
    INQ_TRY(inq_attempts_ask(queries));
    INQ_TRY(file_answers(asker, first));
    const turned_controls turned = find_turned(asker, belief, (inq_pools_list){order.at, controls});
    return queries->spent ? INQ_OK : check_alive(asker, controls, turned);
}
