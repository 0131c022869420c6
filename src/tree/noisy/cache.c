#include "tree/noisy/cache.h"

#include "base/random.h"
#include "query/attempts.h"

/* In place of an answer: the round being formed holds the pair; it was negative or too large. */
#define PENDING (-2.0F)
#define IMPOSSIBLE (-3.0F)

uint64_t inq_cache_allowance(const inq_distance_cache *cache, double share)
{
    const uint64_t budget = cache->facts.budget;
    if (!budget)
        return UINT64_MAX;
    return share >= 1 ? budget
                      : cache->asked + (uint64_t)ceil(share * (double)(budget - cache->asked));
}

/* ---- Memory ---- */

static inq_status grow(inq_cache_row *row)
{
    /* Duplicates have a few partners and nearly all other items a few dozen. */
    const uint32_t capacity = row->capacity ? row->capacity + INQ_MAX(row->capacity / 2, 40) : 8;
    inq_cache_row grown = {.size = row->size, .capacity = capacity};
    INQ_TRY(INQ_NEW(grown.slots, capacity));
    for (uint32_t i = 0; i < row->capacity; i++)
        if (row->slots[i].partner)
            *inq_cache_row_find(&grown, row->slots[i].partner - 1) = row->slots[i];
    inq_free(row->slots);
    *row = grown;
    return INQ_OK;
}

static inq_status store(inq_distance_cache *cache, const inq_ranked_pair *pair, float answer)
{
    inq_cache_row *row = &cache->rows[INQ_MAX(pair->a, pair->b)];
    if (4 * (row->size + 1) > 3 * row->capacity)
        INQ_TRY(grow(row));
    const uint32_t earlier = INQ_MIN(pair->a, pair->b);
    inq_cache_slot *slot = inq_cache_row_find(row, earlier);
    row->size += !slot->partner;
    *slot = (inq_cache_slot){earlier + 1, answer};
    return INQ_OK;
}

static void note_extreme(inq_distance_cache *cache, float answer)
{
    if (answer == INFINITY) {
        cache->infinite++;
    } else if (answer > cache->largest) {
        cache->second_largest = cache->largest;
        cache->largest = answer;
        cache->at_largest = 1;
    } else if (answer == cache->largest) {
        cache->at_largest++;
    } else if (answer > cache->second_largest) {
        cache->second_largest = answer;
    }
}

void inq_cache_correct(inq_distance_cache *cache, uint32_t a, uint32_t b, float answer)
{
    inq_cache_slot *slot = inq_cache_row_find(&cache->rows[INQ_MAX(a, b)], INQ_MIN(a, b));
    assert(slot->partner);
    slot->answer = answer;
    cache->corrections++;
}

void inq_cache_recount(inq_distance_cache *cache)
{
    cache->largest = cache->second_largest = 0;
    cache->at_largest = cache->infinite = 0;
    for (inq_cache_walk w = {0}; inq_cache_next(cache, &w);)
        note_extreme(cache, w.pair.answer);
}

static void add_partner(inq_partners *list, uint32_t item)
{
    if (list->size < INQ_COUNT_OF(list->item))
        list->item[list->size++] = item;
}

inq_status inq_cache_list_partners(const inq_distance_cache *cache, inq_partners **partners)
{
    INQ_TRY(INQ_NEW(*partners, cache->size));
    for (uint32_t item = cache->size; item-- > 1;) {
        for (inq_cache_walk w = {.pair.b = item}; inq_cache_next_in_row(cache, &w);) {
            add_partner(&(*partners)[item], w.pair.a);
            add_partner(&(*partners)[w.pair.a], item);
        }
    }
    return INQ_OK;
}

/* ---- Reading answers ---- */

static float read_answer(const inq_distance_cache *cache, const inq_answer *answer)
{
    if (answer->reply != INQ_ANSWERED)
        return NAN;
    const double distance = inq_pair_distance(cache->similarity, answer->value);
    const bool is_huge = distance > inq_noisy_tuning.largest_distance && distance < INFINITY;
    return distance < 0 || is_huge ? IMPOSSIBLE : (float)distance;
}

static inq_status refuse(const inq_distance_cache *cache, const uint32_t *items, double answer)
{
    const double distance = inq_pair_distance(cache->similarity, answer);
    if (distance < 0)
        return inq_pair_refuse_negative(cache->names, items, cache->similarity, distance);
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the distance between '%s' and '%s' is given as %g; use a unit that keeps it "
                    "below %g",
                    inq_names_at(cache->names, items[0]), inq_names_at(cache->names, items[1]),
                    distance, inq_noisy_tuning.largest_distance);
}

/* ---- Asking a re-entrant oracle ---- */

static size_t task_size(const inq_distance_cache *cache)
{
    return cache->facts.cheap ? inq_noisy_tuning.cheap_task : inq_noisy_tuning.costly_task;
}

static inq_status ask_directly(void *context, size_t task, uint32_t thread)
{
    (void)thread;
    const inq_distance_cache *cache = context;
    const size_t first = task * task_size(cache);
    const size_t size = INQ_MIN(task_size(cache), cache->fresh.size - first);
    inq_ranked_pair *pairs = cache->fresh.at + first;
    INQ_AUTO uint32_t *items = NULL; /* two for each question */
    INQ_AUTO inq_question *questions = NULL;
    INQ_AUTO inq_answer *answers = NULL;
    INQ_TRY(INQ_NEW(items, 2 * size));
    INQ_TRY(INQ_NEW(questions, size));
    INQ_TRY(INQ_NEW(answers, size));
    for (size_t i = 0; i < size; i++) {
        const uint32_t a = cache->items[pairs[i].a], b = cache->items[pairs[i].b];
        items[2 * i] = INQ_MIN(a, b);
        items[2 * i + 1] = INQ_MAX(a, b);
        questions[i] = inq_pair_question(&items[2 * i]);
    }
    INQ_TRY(inq_oracle_ask(cache->oracle, questions, size, answers));
    for (size_t i = 0; i < size; i++) {
        pairs[i].answer = read_answer(cache, &answers[i]);
        if (pairs[i].answer == IMPOSSIBLE)
            return refuse(cache, questions[i].items, answers[i].value);
    }
    return INQ_OK;
}

/* ---- Asking through the query layer ---- */

static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    (void)number;
    inq_distance_cache *cache = context;
    cache->next_heard++->answer = read_answer(cache, answer);
}

static inq_status enter(inq_distance_cache *cache, const inq_ranked_pair *pair, uint32_t *number)
{
    return inq_pair_enter(&cache->queries, cache->items[pair->a], cache->items[pair->b], number);
}

inq_status inq_cache_attempt(inq_distance_cache *cache, inq_ranked_pair *pairs, size_t size)
{
    assert(!cache->facts.reentrant && size <= cache->allowed - cache->asked);
    for (size_t i = 0; i < size; i++) {
        uint32_t number;
        INQ_TRY(enter(cache, &pairs[i], &number));
        const inq_question question = inq_pair_question(inq_pair_items(&cache->queries, number));
        INQ_TRY(inq_queries_queue_attempt(&cache->queries, number, &question));
    }
    cache->next_heard = pairs;
    cache->asked += size;
    return inq_queries_ask_attempts(&cache->queries);
}

/* Moves the pairs that need another attempt to the front, and counts them. */
static inq_status find_retries(inq_distance_cache *cache, inq_ranked_pair *pairs, size_t *size)
{
    size_t retries = 0;
    for (size_t i = 0; i < *size; i++) {
        const inq_ranked_pair pair = pairs[i];
        if (inq_is_answered(pair.answer))
            continue;
        uint32_t number;
        INQ_TRY(enter(cache, &pair, &number));
        const inq_query *query = inq_queries_at(&cache->queries, number);
        const bool is_allowed = cache->asked + retries < cache->allowed;
        if (pair.answer == IMPOSSIBLE) {
            if (cache->plan.reliable || query->answered >= INQ_PROVING_LEAD) {
                cache->impossible = 0; /* they were no slips */
                return refuse(cache, inq_pair_items(&cache->queries, number),
                              inq_queries_votes(&cache->queries, number)->value);
            }
            cache->impossible++;
            pairs[i].answer = NAN; /* unless another attempt is allowed */
        } else if (inq_attempts_are_futile(&cache->queries, query)) {
            continue;
        }
        if (is_allowed) {
            pairs[i] = pairs[retries];
            pairs[retries++] = pair;
        }
    }
    *size = retries;
    return INQ_OK;
}

/* ---- Either way ---- */

inq_status inq_cache_open(inq_distance_cache *cache, const inq_plan *plan)
{
    cache->size = inq_names_size(cache->names);
    cache->facts = inq_oracle_facts(cache->oracle);
    cache->plan =
        (inq_plan){.reliable = plan->reliable || cache->facts.reentrant, .errors = plan->errors};
    cache->queries = (inq_queries){
        .oracle = cache->oracle,
        .plan = &cache->plan,
        .names = cache->names,
        .open_round = inq_noisy_tuning.largest_round,
        .heard = hear,
        .context = cache,
    };
    cache->allowed = inq_cache_allowance(cache, 1);
    cache->ceiling = INFINITY;
    INQ_TRY(INQ_NEW(cache->rows, cache->size));
    INQ_TRY(INQ_NEW(cache->items, cache->size));
    inq_random random = inq_random_from(plan->seed);
    inq_random_order(&random, cache->items, cache->size);
    return inq_pool_new(cache->facts.reentrant ? plan->threads : 1, &cache->pool);
}

void inq_cache_close(inq_distance_cache *cache)
{
    for (uint32_t i = 0; cache->rows && i < cache->size; i++)
        inq_free(cache->rows[i].slots);
    INQ_FREE(cache->rows, cache->items, cache->fresh.at);
    inq_pool_free(cache->pool);
    inq_queries_clear(&cache->queries);
}

static inq_status ask_fresh(inq_distance_cache *cache)
{
    size_t size = cache->fresh.size;
    if (cache->facts.reentrant) {
        cache->asked += size;
        const size_t tasks = (size + task_size(cache) - 1) / task_size(cache);
        return inq_pool_run(cache->pool, tasks, ask_directly, cache);
    }
    while (size) {
        INQ_TRY(inq_cache_attempt(cache, cache->fresh.at, size));
        INQ_TRY(find_retries(cache, cache->fresh.at, &size));
    }
    return INQ_OK;
}

inq_status inq_cache_fetch(inq_distance_cache *cache, inq_ranked_pair *pairs, size_t size)
{
    cache->fresh.size = 0;
    for (size_t i = 0; i < size; i++) {
        if (inq_cache_recall(cache, pairs[i].a, pairs[i].b) != INQ_UNASKED)
            continue;
        if (cache->asked + cache->fresh.size >= cache->allowed) {
            cache->budget_limited = true;
            break;
        }
        INQ_TRY(store(cache, &pairs[i], PENDING));
        INQ_TRY(INQ_PUSH(cache->fresh, pairs[i]));
    }
    INQ_TRY(ask_fresh(cache));
    for (size_t i = 0; i < cache->fresh.size; i++) {
        INQ_TRY(store(cache, &cache->fresh.at[i], cache->fresh.at[i].answer));
        note_extreme(cache, cache->fresh.at[i].answer);
    }
    for (size_t i = 0; i < size; i++)
        pairs[i].answer = inq_cache_recall(cache, pairs[i].a, pairs[i].b);
    return INQ_OK;
}
