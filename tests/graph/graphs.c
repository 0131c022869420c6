#include "graph/graphs.h"

#include "oracle/oracle.h"

#include "base/table.h"

typedef struct {
    inq_table pairs;
    inq_edge_list edges;
} edge_set;

static bool is_drawn(const edge_set *s, uint32_t a, uint32_t b)
{
    const uint32_t pair[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    return a == b || inq_table_find(&s->pairs, pair, sizeof pair) != INQ_NONE;
}

static void draw(edge_set *s, uint32_t a, uint32_t b)
{
    if (is_drawn(s, a, b))
        return;
    uint32_t pair[] = {INQ_MIN(a, b), INQ_MAX(a, b)}, number;
    assert_ok(inq_table_add(&s->pairs, pair, sizeof pair, &number));
    assert_ok(INQ_PUSH(s->edges, (inq_edge){a, b, 1}));
}

static inq_graph *finish(edge_set *s, uint32_t size)
{
    inq_names *names = test_names(size);
    inq_graph *graph;
    assert_ok(inq_graph_new(names, s->edges.at, s->edges.size, &graph));
    inq_names_free(names);
    inq_table_clear(&s->pairs);
    inq_free(s->edges.at);
    return graph;
}

static void draw_back(edge_set *s, test_family family, const uint32_t *order, uint32_t i,
                      uint32_t detail, inq_random *random)
{
    if (family == TEST_TREE)
        draw(s, order[i], order[inq_random_below(random, i)]);
    if (family == TEST_PATH || (family == TEST_GRID && i % detail) ||
        ((family == TEST_MATCHING || family == TEST_REGULAR) && i % 2))
        draw(s, order[i], order[i - 1]);
    if (family == TEST_GRID && i >= detail)
        draw(s, order[i], order[i - detail]);
    if (family == TEST_STAR && i <= detail)
        draw(s, order[i], order[0]);
    if (family == TEST_CLIQUES || (family == TEST_CLIQUE && i < detail))
        for (uint32_t j = i - i % detail; j < i; j++)
            draw(s, order[i], order[j]);
}

inq_graph *test_graph(test_family family, uint32_t size, uint32_t detail, inq_random *random)
{
    require(size > 0);
    edge_set s = {0};
    uint32_t *order;
    assert_ok(INQ_NEW(order, size));
    for (uint32_t layers = family == TEST_REGULAR ? detail : 1; layers > 0; layers--) {
        inq_random_order(random, order, size);
        for (uint32_t i = 1; i < size; i++)
            draw_back(&s, family, order, i, detail, random);
    }
    while (family == TEST_RANDOM && s.edges.size < INQ_MIN(detail, (size_t)size * (size - 1) / 2)) {
        const uint32_t a = inq_random_below(random, size);
        draw(&s, a, inq_random_below(random, size));
    }
    inq_free(order);
    return finish(&s, size);
}

inq_graph *test_graph_numbered(uint32_t size, uint32_t mask)
{
    edge_set s = {0};
    for (uint32_t a = 1; a < size; a++)
        for (uint32_t b = 0; b < a; b++, mask >>= 1)
            if (mask & 1)
                draw(&s, a, b);
    return finish(&s, size);
}

inq_graph *test_graph_weighted(inq_graph *graph, uint32_t heaviest, uint32_t loops,
                               inq_random *random)
{
    edge_set s = {0};
    const uint32_t size = graph->size;
    assert_ok(INQ_APPEND(s.edges, graph->edges.at, graph->edges.size));
    for (uint32_t i = 0; i < loops; i++)
        assert_ok(INQ_PUSH(s.edges, (inq_edge){i * (size / loops), i * (size / loops)}));
    for (size_t i = 0; i < s.edges.size; i++)
        s.edges.at[i].weight = 1 + inq_random_below(random, heaviest);
    inq_graph_free(graph);
    return finish(&s, size);
}

inq_graph *test_graph_rewired(const inq_graph *graph, uint32_t swaps, inq_random *random)
{
    edge_set s = {0};
    const size_t size = graph->edges.size;
    for (size_t i = 0; i < size; i++)
        draw(&s, graph->edges.at[i].first, graph->edges.at[i].second);
    require(size > 0 && s.edges.size == size);
    while (swaps > 0) {
        const uint32_t i = inq_random_below(random, size), j = inq_random_below(random, size);
        const inq_edge one = s.edges.at[i], other = s.edges.at[j];
        if (one.weight == 0 || other.weight == 0 || is_drawn(&s, one.first, other.first) ||
            is_drawn(&s, one.second, other.second) || one.first == other.second ||
            one.second == other.first)
            continue;
        s.edges.at[i].weight = s.edges.at[j].weight = 0;
        draw(&s, one.first, other.first);
        draw(&s, one.second, other.second);
        swaps--;
    }
    inq_graph *rewired;
    assert_ok(inq_graph_from_weights(graph->vertices, &s.edges, &rewired));
    inq_graph_free(finish(&s, graph->size));
    return rewired;
}

bool test_graph_equal(const inq_graph *a, const inq_graph *b)
{
    bool equal = a->size == b->size && a->edges.size == b->edges.size;
    for (size_t i = 0; equal && i < a->edges.size; i++) {
        const inq_edge *x = &a->edges.at[i], *y = &b->edges.at[i];
        equal = x->first == y->first && x->second == y->second && x->weight == y->weight;
    }
    return equal;
}

/* By breadth-first search, so as not to rely on the union-find that the learners use. */
bool test_graph_has_components(const inq_graph *graph, const inq_partition *partition)
{
    inq_bfs bfs;
    assert_ok(inq_bfs_init(&bfs, graph->size));
    uint32_t components = 0, reached = 0;
    bool equal = true;
    for (uint32_t v = 0; v < graph->size; v++) {
        if (inq_partition_component(partition, v) != components)
            continue;
        inq_bfs_from(&bfs, graph, v);
        for (uint32_t i = 0; i < bfs.size; i++)
            equal &= inq_partition_component(partition, bfs.order[i]) == components;
        reached += bfs.size;
        components++;
    }
    inq_bfs_clear(&bfs);
    return equal && reached == graph->size && components == inq_partition_size(partition);
}

inq_oracle *test_graph_oracle(const inq_graph *graph)
{
    inq_oracle *oracle;
    assert_ok(inq_graph_simulate(graph, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    return oracle;
}

typedef struct {
    inq_oracle *oracle;
    uint32_t most;
} size_guard;

static inq_status answer_within(void *self, const inq_round *round)
{
    const size_guard *guard = self;
    for (size_t i = 0; i < round->size; i++)
        require(guard->most == 0 || round->questions[i].size <= guard->most);
    return inq_oracle_forward(guard->oracle, round);
}

static void describe_guarded(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const size_guard *)self)->oracle);
}

inq_status test_graph_limit(inq_oracle *oracle, const inq_graph_options *options,
                            inq_oracle **limited)
{
    static const inq_oracle_type type = {answer_within, describe_guarded, inq_free};
    size_guard *guard;
    INQ_TRY(INQ_NEW(guard, 1));
    *guard = (size_guard){oracle, options->max_items};
    return inq_oracle_new(&type, guard, limited);
}

static uint64_t close_oracle(inq_oracle *oracle)
{
    const uint64_t questions = inq_oracle_facts(oracle).questions;
    inq_oracle_free(oracle);
    return questions;
}

uint64_t test_graph_learn(const inq_graph *hidden, inq_graph_options options, inq_plan plan)
{
    inq_oracle *oracle = test_graph_oracle(hidden);
    inq_graph *learned;
    g_autoptr(inq_oracle) limited = NULL;
    assert_ok(test_graph_limit(oracle, &options, &limited));
    assert_ok(inq_graph_learn(limited, hidden->vertices, &options, &plan, &learned));
    require(test_graph_equal(hidden, learned));
    inq_graph_free(learned);
    return close_oracle(oracle);
}

uint64_t test_graph_part(const inq_graph *hidden, inq_graph_options options, inq_plan plan)
{
    inq_oracle *oracle = test_graph_oracle(hidden);
    inq_partition *learned;
    g_autoptr(inq_oracle) limited = NULL;
    assert_ok(test_graph_limit(oracle, &options, &limited));
    assert_ok(inq_partition_learn(limited, hidden->vertices, &options, &plan, &learned));
    require(test_graph_has_components(hidden, learned));
    inq_partition_free(learned);
    return close_oracle(oracle);
}

static double answer_about(const inq_graph *graph, inq_ask ask, const inq_graph_verdict *verdict)
{
    const uint32_t pair[] = {verdict->first, verdict->second};
    const inq_question question = {ask, .size = pair[0] == pair[1] ? 1 : 2, .items = pair};
    inq_oracle *oracle = test_graph_oracle(graph);
    inq_answer answer;
    assert_ok(inq_oracle_ask(oracle, &question, 1, &answer));
    inq_oracle_free(oracle);
    return answer.value;
}

uint64_t test_graph_verify(const inq_graph *map, const inq_graph *hidden, inq_graph_options options,
                           inq_plan plan)
{
    inq_oracle *oracle = test_graph_oracle(hidden);
    inq_graph_verdict verdict;
    g_autoptr(inq_oracle) limited = NULL;
    assert_ok(test_graph_limit(oracle, &options, &limited));
    assert_ok(inq_graph_verify(limited, map, &options, &plan, &verdict));
    require(verdict.differs == !test_graph_equal(map, hidden));
    if (verdict.differs) {
        require(verdict.expected == answer_about(map, options.ask, &verdict));
        require(verdict.found == answer_about(hidden, options.ask, &verdict));
        require(verdict.expected != verdict.found);
        require((options.tree && inq_graph_is_weighted(map)) ||
                inq_graph_weight(map, verdict.first, verdict.second) !=
                    inq_graph_weight(hidden, verdict.first, verdict.second));
    }
    return close_oracle(oracle);
}
