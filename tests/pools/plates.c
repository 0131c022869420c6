#include "pools/plates.h"

#include "base/memory.h"

const double test_pools_bins[TEST_POOLS_BINS] = {0.1, 0.5, 0.9, 0.99, 0.9999, 1};

inq_graph *test_pools_target(uint32_t items, uint32_t singles, uint32_t pairs, uint32_t heaviest,
                             inq_random *random)
{
    uint32_t *order = calloc(items, sizeof *order);
    inq_edge *edges = calloc(singles + pairs + 1, sizeof *edges);
    require(order && edges);
    inq_random_order(random, order, items);
    for (uint32_t size = 0; size < singles + pairs;) {
        uint32_t a = size, b = size, earlier = 0;
        while (size >= singles && (a >= b || a < singles)) {
            a = inq_random_below(random, items);
            b = inq_random_below(random, items);
        }
        edges[size] = (inq_edge){order[a], order[b], 1 + inq_random_below(random, heaviest)};
        while (edges[earlier].first != order[a] || edges[earlier].second != order[b])
            earlier++;
        size += earlier == size;
    }
    inq_names *names = test_names(items);
    inq_graph *graph;
    assert_ok(inq_graph_new(names, edges, singles + pairs, &graph));
    inq_names_free(names);
    free(order);
    free(edges);
    return graph;
}

typedef struct {
    const inq_graph *target;
    double rate;
    inq_random random;
    size_t largest; /* of the pools */
    bool asked[];   /* by item */
} plate_reader;

static uint32_t load_of(plate_reader *reader, const inq_question *pool)
{
    const inq_edge *edges = inq_graph_edges(reader->target);
    double load = 0;
    for (size_t i = 0; i < pool->size; i++)
        reader->asked[pool->items[i]] = true;
    for (size_t i = 0; i < inq_graph_edge_count(reader->target); i++)
        load +=
            reader->asked[edges[i].first] && reader->asked[edges[i].second] ? edges[i].weight : 0;
    for (size_t i = 0; i < pool->size; i++)
        reader->asked[pool->items[i]] = false;
    return (uint32_t)load;
}

static inq_status read_plate(void *self, const inq_round *round)
{
    plate_reader *reader = self;
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        const inq_question *pool = &round->questions[i];
        const bool counts = pool->ask == INQ_ASK_COUNT;
        uint32_t value = load_of(reader, pool);
        value = counts ? value : value > 0;
        if (inq_random_real(&reader->random) < reader->rate)
            value = value == 0 || (counts && inq_random_below(&reader->random, 2)) ? value + 1
                                                                                   : value - 1;
        reader->largest = INQ_MAX(reader->largest, pool->size);
        INQ_TRY(inq_round_deliver(round, i, (inq_answer){INQ_ANSWERED, value}));
    }
    return INQ_OK;
}

static inq_status open_reader(const inq_graph *target, double rate, uint64_t seed,
                              plate_reader **reader, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = read_plate, .free = free};
    *reader = calloc(1, sizeof **reader + inq_names_size(inq_graph_vertices(target)));
    require(*reader);
    **reader = (plate_reader){target, rate, inq_random_from(~seed)};
    return inq_oracle_new(&type, *reader, oracle);
}

inq_status test_pools_simulate(const inq_graph *target, double rate, uint64_t seed,
                               inq_oracle **oracle)
{
    plate_reader *reader;
    return open_reader(target, rate, seed, &reader, oracle);
}

static bool is_real(const inq_graph *target, const inq_pools_candidate *candidate)
{
    return inq_graph_weight(target, candidate->first, candidate->second) == candidate->weight;
}

static size_t count_errors(const inq_graph *target, const inq_pools *pools)
{
    size_t size, errors = inq_graph_edge_count(target);
    const inq_pools_candidate *candidates = inq_pools_candidates(pools, &size);
    for (size_t i = 0; i < size && candidates[i].found; i++) {
        errors -= is_real(target, &candidates[i]);
        errors += inq_graph_weight(target, candidates[i].first, candidates[i].second) == 0;
    }
    return errors;
}

bool test_pools_match(const inq_graph *target, const inq_pools *pools)
{
    return count_errors(target, pools) == 0;
}

static void count_candidates(const inq_graph *target, const inq_pools *pools,
                             test_pools_outcomes *outcomes)
{
    size_t size;
    const inq_pools_candidate *candidates = inq_pools_candidates(pools, &size);
    for (size_t i = 0; i < size; i++) {
        size_t bin = 0;
        while (candidates[i].probability > test_pools_bins[bin])
            bin++;
        outcomes->bins[bin].candidates++;
        outcomes->bins[bin].claimed += candidates[i].probability;
        outcomes->bins[bin].real += is_real(target, &candidates[i]);
    }
    const inq_pools_evidence shown = inq_pools_shown(pools);
    outcomes->expected_errors += shown.false_findings + shown.missed_findings;
    outcomes->errors += (double)count_errors(target, pools);
}

void test_pools_try(const inq_graph *target, const inq_pools_options *options, const inq_plan *plan,
                    double rate, test_pools_outcomes *outcomes)
{
    plate_reader *reader;
    inq_oracle *oracle;
    inq_pools *pools;
    assert_ok(open_reader(target, rate, plan->seed, &reader, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    const inq_status status =
        inq_pools_learn(oracle, inq_graph_vertices(target), options, plan, &pools);
    require(inq_has_result(status) || test_is_refusal(status));
    const inq_facts facts = inq_oracle_facts(oracle);
    require(facts.rounds <= options->rounds);
    require(!options->max_items || reader->largest <= options->max_items);
    outcomes->runs++;
    outcomes->pools += (double)facts.questions;
    outcomes->rounds += (double)facts.rounds;
    outcomes->refused += test_is_refusal(status);
    outcomes->doubtful += status == INQ_BUDGET_SPENT;
    if (status == INQ_OK)
        ++*(test_pools_match(target, pools) ? &outcomes->right : &outcomes->wrong);
    if (pools)
        count_candidates(target, pools, outcomes);
    inq_pools_free(pools);
    inq_oracle_free(oracle);
}
