#include "tree/noisy/cache.h"

#include "base/random.h"
#include "query/attempts.h"

/* In place of an answer: the round being formed holds the pair. */
#define PENDING (-2.0F)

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

static bool is_impossible(double distance)
{
    return distance < 0 || (distance > inq_noisy_tuning.largest_distance && distance < INFINITY);
}

static inq_status refuse(const inq_distance_cache *cache, const uint32_t *items, double distance)
{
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
        const double distance = answers[i].reply == INQ_ANSWERED
                                    ? inq_pair_distance(cache->similarity, answers[i].value)
                                    : NAN;
        if (is_impossible(distance))
            return refuse(cache, questions[i].items, distance);
        pairs[i].answer = (float)distance;
    }
    return INQ_OK;
}

/* ---- Asking through the query layer ---- */

static inq_status enter(inq_distance_cache *cache, const inq_ranked_pair *pair, uint32_t *number)
{
    return inq_pair_enter(&cache->queries, cache->items[pair->a], cache->items[pair->b], number);
}

/* An answer that would end the run must be proved. */
static bool needs_attempt(const inq_distance_cache *cache, uint32_t number, uint32_t lead)
{
    const inq_query *query = inq_queries_at(&cache->queries, number);
    const inq_vote *vote = inq_queries_votes(&cache->queries, number);
    if (is_impossible(vote->value) && !cache->plan.reliable)
        lead = INQ_MAX(lead, INQ_PROVING_LEAD);
    return vote->lead < lead && query->answered + query->skipped < INQ_MOST_ATTEMPTS &&
           !inq_attempts_are_futile(&cache->queries, query);
}

/* Asks each of these distinct pairs, once a round, until its vote has this lead. */
static inq_status ask_until(inq_distance_cache *cache, const inq_ranked_pair *pairs, size_t size,
                            uint32_t lead)
{
    inq_queries *queries = &cache->queries;
    INQ_AUTO uint32_t *open = NULL;
    INQ_TRY(INQ_NEW(open, size));
    for (size_t i = 0; i < size; i++)
        INQ_TRY(enter(cache, &pairs[i], &open[i]));
    while (size) {
        size_t kept = 0;
        for (size_t i = 0; i < size && cache->asked < cache->allowed; i++) {
            if (!needs_attempt(cache, open[i], lead))
                continue;
            const inq_question question = inq_pair_question(inq_pair_items(queries, open[i]));
            INQ_TRY(inq_queries_queue_attempt(queries, open[i], &question));
            open[kept++] = open[i];
            cache->asked++;
        }
        size = kept;
        INQ_TRY(inq_queries_ask_attempts(queries));
    }
    return INQ_OK;
}

/* Gives the pair the answer that leads its vote. Without one, it keeps what it has. */
static inq_status read_vote(inq_distance_cache *cache, inq_ranked_pair *pair)
{
    uint32_t number;
    INQ_TRY(enter(cache, pair, &number));
    const inq_vote *vote = inq_queries_votes(&cache->queries, number);
    if (vote->lead && !is_impossible(vote->value))
        pair->answer = (float)vote->value;
    else if (is_impossible(vote->value) && !needs_attempt(cache, number, 1))
        return refuse(cache, inq_pair_items(&cache->queries, number), vote->value);
    return INQ_OK;
}

inq_status inq_cache_vote(inq_distance_cache *cache, const inq_ranked_pair *pairs, size_t size,
                          uint32_t lead)
{
    assert(!cache->facts.reentrant);
    INQ_TRY(ask_until(cache, pairs, size, lead));
    for (size_t i = 0; i < size; i++) {
        const float before = inq_cache_recall(cache, pairs[i].a, pairs[i].b);
        inq_ranked_pair pair = {pairs[i].a, pairs[i].b, before};
        INQ_TRY(read_vote(cache, &pair));
        if (!inq_is_answered(before) || inq_attempts_agree(&cache->queries, before, pair.answer))
            continue;
        INQ_TRY(store(cache, &pair, pair.answer));
        cache->corrections++;
    }
    return INQ_OK;
}

bool inq_cache_has_lead(const inq_distance_cache *cache, uint32_t a, uint32_t b, uint32_t lead)
{
    return !needs_attempt(cache, inq_pair_find(&cache->queries, cache->items[a], cache->items[b]),
                          lead);
}

/* ---- Either way ---- */

inq_status inq_cache_open(inq_distance_cache *cache, const inq_plan *plan)
{
    cache->size = inq_names_size(cache->names);
    cache->facts = inq_oracle_facts(cache->oracle);
    cache->plan =
        (inq_plan){.reliable = plan->reliable || cache->facts.reentrant, .errors = plan->errors};
    cache->queries = (inq_queries){
        .plan = &cache->plan,
        .names = cache->names,
        .open_round = inq_noisy_tuning.largest_round,
        .skips_controls = true,
    };
    cache->spread = (inq_repeat_spread){
        .box = cache->oracle, .queries = &cache->queries, .similarity = cache->similarity};
    INQ_TRY(inq_oracle_from_spread(&cache->spread, &cache->queries.oracle));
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
    INQ_FREE(cache->rows, cache->coverage, cache->items, cache->fresh.at,
             cache->spread.differences.at);
    inq_pool_free(cache->pool);
    inq_oracle_free(cache->queries.oracle);
    inq_queries_clear(&cache->queries);
}

static inq_status ask_fresh(inq_distance_cache *cache)
{
    const size_t size = cache->fresh.size;
    if (cache->facts.reentrant) {
        cache->asked += size;
        const size_t tasks = (size + task_size(cache) - 1) / task_size(cache);
        return inq_pool_run(cache->pool, tasks, ask_directly, cache);
    }
    INQ_TRY(ask_until(cache, cache->fresh.at, size, 1));
    for (size_t i = 0; i < size; i++) {
        cache->fresh.at[i].answer = NAN;
        INQ_TRY(read_vote(cache, &cache->fresh.at[i]));
    }
    return INQ_OK;
}

/* Where two items barely overlap, a few differences would pass for saturation, or set the scale. */
static bool is_far_by_chance(const inq_distance_cache *cache, const inq_ranked_pair *pair)
{
    return cache->coverage && pair->answer > cache->largest &&
           inq_cache_coverage(cache, pair->a, pair->b) <
               inq_noisy_tuning.slight_overlap *
                   fminf(cache->coverage[pair->a], cache->coverage[pair->b]);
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
        inq_ranked_pair *pair = &cache->fresh.at[i];
        if (is_far_by_chance(cache, pair))
            pair->answer = NAN;
        INQ_TRY(store(cache, pair, pair->answer));
        note_extreme(cache, pair->answer);
    }
    for (size_t i = 0; i < size; i++)
        pairs[i].answer = inq_cache_recall(cache, pairs[i].a, pairs[i].b);
    return INQ_OK;
}
