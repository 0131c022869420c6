/* The adversaries behind the lower bounds, and black boxes that err. An adversary wins if a learner
 * stops while a pair that could change the result was never asked by itself. */
#include "graph/graphs.h"

#include <math.h>

enum {
    HALF = 12,
    SIZE = 2 * HALF + 1
};

/* Answers as `graph` does, and notes the pairs asked. It may spoil one answer. */
typedef struct {
    inq_oracle *truth;
    bool asked[SIZE][SIZE];
    uint64_t count, spoiled_at;
    double shift; /* NaN for "cannot tell" */
} box;

static inq_status answer_as_graph(void *context, const inq_question *question, inq_answer *answer)
{
    box *b = context;
    require(question->size > 0);
    if (question->size == 2)
        b->asked[question->items[0]][question->items[1]] = true;
    INQ_TRY(inq_oracle_ask(b->truth, question, 1, answer));
    if (++b->count == b->spoiled_at && isnan(b->shift))
        answer->reply = INQ_CANNOT_TELL;
    else if (b->count == b->spoiled_at)
        answer->value += b->shift;
    return INQ_OK;
}

static inq_oracle *open_box(box *b, const inq_graph *graph)
{
    assert_ok(inq_graph_simulate(graph, &b->truth));
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(answer_as_graph, b, 1, &oracle));
    assert_ok(inq_oracle_add_cache(&oracle));
    return oracle;
}

static void close_box(box *b, inq_oracle *oracle)
{
    inq_oracle_free(oracle);
    inq_oracle_free(b->truth);
}

/* Cliques on the vertices below `split` and on the others. */
static inq_graph *two_cliques(uint32_t split)
{
    inq_edge edges[SIZE * SIZE];
    size_t size = 0;
    for (uint32_t a = 0; a < SIZE; a++)
        for (uint32_t b = a + 1; b < SIZE; b++)
            edges[size++] = (inq_edge){a, b, (a < split) == (b < split)};
    inq_names *names = test_names(SIZE);
    inq_graph *graph;
    assert_ok(inq_graph_from_weights(names, &(inq_edge_list){edges, size}, &graph));
    inq_names_free(names);
    return graph;
}

static void require_asked(const box *b, uint32_t first_below, uint32_t second_from)
{
    for (uint32_t first = 0; first < first_below; first++)
        for (uint32_t second = INQ_MAX(first + 1, second_from); second < SIZE; second++)
            require(b->asked[first][second]);
}

static void partition_against(inq_graph *graph, inq_graph_options options, uint32_t split)
{
    box b = {0};
    inq_oracle *oracle = open_box(&b, graph);
    inq_partition *partition;
    assert_ok(inq_partition_learn(oracle, graph->vertices, &options, &(inq_plan){0}, &partition));
    require(test_graph_has_components(graph, partition));
    require_asked(&b, split, split % SIZE);
    inq_partition_free(partition);
    close_box(&b, oracle);
    inq_graph_free(graph);
}

static void proposition_4_never_admits_a_path(void **state)
{
    (void)state;
    static const char *const names[] = {NULL, "representatives", "graph"};
    for (size_t i = 0; i < INQ_COUNT_OF(names); i++)
        partition_against(test_graph_numbered(SIZE, 0),
                          (inq_graph_options){INQ_ASK_DISTANCE, names[i]}, SIZE);
}

static void proposition_6_keeps_two_cliques_apart(void **state)
{
    (void)state;
    partition_against(two_cliques(HALF), (inq_graph_options){INQ_ASK_ANY}, HALF);
    partition_against(two_cliques(HALF), (inq_graph_options){INQ_ASK_ANY, "graph"}, HALF);
}

static void proposition_11_shows_a_whole_clique(void **state)
{
    (void)state;
    inq_graph *clique = two_cliques(0);
    for (inq_ask ask = INQ_ASK_DISTANCE; ask <= INQ_ASK_ANY; ask++) {
        box b = {0};
        inq_oracle *oracle = open_box(&b, clique);
        inq_graph_verdict verdict;
        assert_ok(
            inq_graph_verify(oracle, clique, &(inq_graph_options){ask}, &(inq_plan){0}, &verdict));
        require(!verdict.differs);
        require_asked(&b, SIZE, 0);
        close_box(&b, oracle);
    }
    inq_graph_free(clique);
}

/* ---- Proposition 10: a centre, inner vertices 1 to HALF, and an outer one matched to each ---- */

typedef struct {
    bool denied[HALF][HALF]; /* inner, outer */
    uint32_t inner_of[HALF];
    uint64_t crossing; /* questions about an inner and an outer vertex */
} matching_adversary;

static bool augment(matching_adversary *m, uint32_t inner, bool *seen)
{
    for (uint32_t outer = 0; outer < HALF; outer++) {
        if (m->denied[inner][outer] || seen[outer])
            continue;
        seen[outer] = true;
        if (m->inner_of[outer] == INQ_NONE || augment(m, m->inner_of[outer], seen)) {
            m->inner_of[outer] = inner;
            return true;
        }
    }
    return false;
}

static bool find_matching(matching_adversary *m)
{
    for (uint32_t outer = 0; outer < HALF; outer++)
        m->inner_of[outer] = INQ_NONE;
    for (uint32_t inner = 0; inner < HALF; inner++)
        if (!augment(m, inner, (bool[HALF]){false}))
            return false;
    return true;
}

/* Denies each edge for as long as some matching remains without it. */
static inq_status deny(void *context, const inq_question *question, inq_answer *answer)
{
    matching_adversary *m = context;
    const uint32_t a = question->items[0], b = question->items[1];
    answer->value = (a > 0) + (a > HALF) + (b > 0) + (b > HALF);
    if (a == b)
        answer->value = 0;
    if (a == 0 || a > HALF || b <= HALF)
        return INQ_OK;
    m->crossing++;
    m->denied[a - 1][b - HALF - 1] = true;
    if (!find_matching(m)) {
        m->denied[a - 1][b - HALF - 1] = false;
        answer->value = 1;
    }
    return INQ_OK;
}

static void proposition_10_hides_a_matching(void **state)
{
    (void)state;
    static const inq_graph_options options[] = {{INQ_ASK_DISTANCE},
                                                {INQ_ASK_DISTANCE, NULL, true},
                                                {INQ_ASK_DISTANCE, "longest-path", true}};
    inq_names *names = test_names(SIZE);
    for (size_t i = 0; i < INQ_COUNT_OF(options); i++) {
        matching_adversary m = {0};
        inq_oracle *oracle;
        inq_graph *tree;
        assert_ok(inq_oracle_from_callback(deny, &m, 1, &oracle));
        assert_ok(inq_graph_learn(oracle, names, &options[i], &(inq_plan){0}, &tree));
        require(m.crossing >= HALF * (HALF - 1) / 2 && find_matching(&m));
        assert_int_equal(tree->edges.size, SIZE - 1);
        for (uint32_t outer = 0; outer < HALF; outer++)
            require(inq_graph_weight(tree, 1 + m.inner_of[outer], HALF + 1 + outer) == 1);
        inq_graph_free(tree);
        inq_oracle_free(oracle);
    }
    inq_names_free(names);
}

/* ---- Slips ---- */

/* Spoils each answer in turn. Every run must end with the right graph. */
static void survive_each_slip(inq_graph_options options, double shift)
{
    inq_random random = inq_random_from(5);
    inq_graph *graph = test_graph(TEST_RANDOM, SIZE, 40, &random);
    for (uint64_t at = 1, asked = 1; at <= asked; at++) {
        box b = {.spoiled_at = at, .shift = shift};
        inq_oracle *oracle = open_box(&b, graph);
        inq_graph *learned;
        assert_ok(inq_graph_learn(oracle, graph->vertices, &options, &(inq_plan){at}, &learned));
        require(test_graph_equal(graph, learned));
        inq_graph_free(learned);
        close_box(&b, oracle);
        asked = b.count;
    }
    inq_graph_free(graph);
}

static void a_slip_of_any_size_is_outvoted(void **state)
{
    (void)state;
    static const double shifts[] = {-1, 2, 1e15, NAN};
    for (size_t i = 0; i < INQ_COUNT_OF(shifts); i++) {
        survive_each_slip((inq_graph_options){INQ_ASK_COUNT}, shifts[i]);
        survive_each_slip((inq_graph_options){INQ_ASK_DISTANCE}, shifts[i]);
    }
    survive_each_slip((inq_graph_options){INQ_ASK_DISTANCE}, 0.5);
}

/* Whatever answer is wrong, and wherever the budget ends, the true map is never called different.
 */
static void one_answer_is_no_difference(void **state)
{
    (void)state;
    inq_random random = inq_random_from(7);
    inq_graph *map = test_graph(TEST_TREE, SIZE, 0, &random);
    for (uint32_t i = 0; i < 2 * 2 * 30 * 12; i++) {
        const inq_graph_options options = {i % 2 ? INQ_ASK_COUNT : INQ_ASK_DISTANCE,
                                           .tree = i / 2 % 2};
        box b = {.spoiled_at = 1 + i / 4 % 30, .shift = 1};
        inq_oracle *oracle = open_box(&b, map);
        assert_ok(inq_oracle_add_budget(&oracle, b.spoiled_at + (1U << i / 120) - 1));
        inq_graph_verdict verdict;
        require(
            inq_has_result(inq_graph_verify(oracle, map, &options, &(inq_plan){i, 1}, &verdict)));
        require(!verdict.differs);
        close_box(&b, oracle);
    }
    inq_graph_free(map);
}

static inq_status shift_two_counts(void *context, const inq_question *question, inq_answer *answer)
{
    box *b = context;
    INQ_TRY(answer_as_graph(b, question, answer));
    answer->value -= b->count == b->spoiled_at + 1;
    return INQ_OK;
}

static void two_slips_that_keep_the_sum_of_degrees_are_outvoted(void **state)
{
    (void)state;
    inq_random random = inq_random_from(8);
    inq_graph *graph = test_graph(TEST_RANDOM, SIZE, 100, &random);
    for (uint64_t at = 2; at <= SIZE; at++) {
        box b = {.spoiled_at = at, .shift = 1};
        inq_oracle *oracle;
        assert_ok(inq_graph_simulate(graph, &b.truth));
        assert_ok(inq_oracle_from_callback(shift_two_counts, &b, 1, &oracle));
        int64_t degrees[SIZE];
        assert_ok(inq_graph_learn_degrees(oracle, graph->vertices, &(inq_plan){0}, degrees));
        for (uint32_t v = 0; v < SIZE; v++)
            assert_int_equal(degrees[v], inq_graph_degree(graph, v));
        close_box(&b, oracle);
    }
    inq_graph_free(graph);
}

static void a_forest_is_soon_no_tree(void **state)
{
    (void)state;
    inq_random random = inq_random_from(9);
    inq_graph *forest = test_graph(TEST_MATCHING, 400, 0, &random), *learned;
    inq_oracle *oracle = test_graph_oracle(forest);
    const inq_graph_options options = {INQ_ASK_DISTANCE, .tree = true};
    assert_fails(inq_graph_learn(oracle, forest->vertices, &options, &(inq_plan){0}, &learned),
                 INQ_CONTRADICTION, "no path joins");
    require(inq_oracle_facts(oracle).questions < 500);
    inq_oracle_free(oracle);
    inq_graph_free(forest);
}

static inq_status answer_at_random(void *context, const inq_question *question, inq_answer *answer)
{
    const size_t size = question->size;
    const uint32_t most = question->ask == INQ_ASK_COUNT ? (uint32_t)(size * size / 8 + 1) : 2;
    answer->value = inq_random_below(context, most) + (question->ask == INQ_ASK_DISTANCE);
    return INQ_OK;
}

static inq_status toss_coin(void *context, const inq_question *question, inq_answer *answer)
{
    (void)question;
    answer->value = inq_random_below(context, 2);
    return INQ_OK;
}

static void a_cycle_breaks_the_promise_of_a_tree(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++) {
        inq_random random = inq_random_from(seed);
        inq_graph *tree = test_graph(TEST_TREE, 40, 0, &random), *hidden, *found;
        inq_promise_check check;
        const inq_graph_options options = {INQ_ASK_DISTANCE, .tree = true, .check = &check};
        inq_oracle *oracle;
        assert_ok(inq_graph_simulate(tree, &oracle));
        assert_ok(inq_graph_learn(oracle, tree->vertices, &options, &(inq_plan){seed}, &found));
        require(check.spare >= 39 && check.ruled_out > 0.9);
        inq_graph_free(found);
        inq_oracle_free(oracle);

        /* A triangle changes the fewest distances. */
        uint32_t middle = inq_random_below(&random, 40);
        while (inq_graph_degree(tree, middle) < 2)
            middle = (middle + 1) % 40;
        const uint32_t *ends = tree->neighbours + tree->starts[middle];
        assert_ok(INQ_PUSH(tree->edges, (inq_edge){ends[0], ends[1], 1}));
        assert_ok(inq_graph_new(tree->vertices, tree->edges.at, tree->edges.size, &hidden));
        assert_ok(inq_graph_simulate(hidden, &oracle));
        assert_int_equal(
            inq_graph_learn(oracle, tree->vertices, &options, &(inq_plan){seed}, &found),
            INQ_CONTRADICTION);
        inq_oracle_free(oracle);
        inq_graph_free(hidden);
        inq_graph_free(tree);
    }
}

/* From some answer on, the black box is about another graph. */
typedef struct {
    inq_oracle *before, *after;
    uint64_t left;
} changing_box;

static inq_status answer_changing(void *context, const inq_question *question, inq_answer *answer)
{
    changing_box *b = context;
    b->left -= b->left > 0;
    return inq_oracle_ask(b->left ? b->before : b->after, question, 1, answer);
}

static void a_changed_black_box_gives_no_mixture(void **state)
{
    (void)state;
    uint32_t named = 0;
    for (uint32_t seed = 0; seed < 90; seed++) {
        inq_random random = inq_random_from(seed);
        inq_graph *old = test_graph(TEST_RANDOM, 30, 60, &random), *found;
        inq_graph *new = test_graph(TEST_RANDOM, 30, 60, &random);
        changing_box b = {.left = 60 + seed};
        inq_oracle *oracle;
        inq_error_rate errors = {0};
        assert_ok(inq_graph_simulate(old, &b.before));
        assert_ok(inq_graph_simulate(new, &b.after));
        assert_ok(inq_oracle_from_callback(answer_changing, &b, 1, &oracle));
        const inq_status status =
            inq_graph_learn(oracle, old->vertices, &(inq_graph_options){seed % 3},
                            &(inq_plan){seed, 1, .errors = &errors}, &found);
        require(test_is_refusal(status) || test_graph_equal(found, new) ||
                test_graph_equal(found, old));
        named += status == INQ_BOX_BROKE && strstr(inq_message(), "has changed") && errors.doubtful;
        inq_oracle_free(oracle);
        inq_oracle_free(b.before);
        inq_oracle_free(b.after);
        inq_graph_free(found);
        inq_graph_free(old);
        inq_graph_free(new);
    }
    require(named >= 45);
}

static void a_coin_gives_no_graph(void **state)
{
    (void)state;
    inq_random random = inq_random_from(10);
    inq_names *names = test_names(12);
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(toss_coin, &random, 1, &oracle));
    uint32_t refused = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        inq_graph *graph;
        const inq_graph_options options = {INQ_ASK_ANY};
        refused +=
            test_is_refusal(inq_graph_learn(oracle, names, &options, &(inq_plan){seed}, &graph));
        inq_graph_free(graph);
    }
    require(refused >= 299); /* 240 tosses can pass for a no that is often wrong */
    inq_oracle_free(oracle);
    inq_names_free(names);
}

static void random_answers_end_every_run(void **state)
{
    (void)state;
    inq_random random = inq_random_from(6);
    inq_graph *map = test_graph(TEST_RANDOM, SIZE, 30, &random);
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(answer_at_random, &random, 1, &oracle));
    for (uint32_t i = 0; i < 300; i++) {
        const inq_graph_options options = {i % 3, .simple = i % 2, .known = i % 5 ? NULL : map};
        inq_graph *graph;
        inq_partition *partition;
        inq_graph_verdict verdict;
        const inq_status ends[] = {
            inq_graph_learn(oracle, map->vertices, &options, &(inq_plan){i}, &graph),
            inq_partition_learn(oracle, map->vertices, &options, &(inq_plan){i}, &partition),
            inq_graph_verify(oracle, map, &options, &(inq_plan){i}, &verdict),
        };
        for (size_t j = 0; j < INQ_COUNT_OF(ends); j++)
            require(ends[j] == INQ_OK || test_is_refusal(ends[j]));
        require(options.ask != INQ_ASK_COUNT || ends[0] != INQ_OK);
        inq_graph_free(graph);
        inq_partition_free(partition);
    }
    inq_oracle_free(oracle);
    inq_graph_free(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proposition_4_never_admits_a_path),
        cmocka_unit_test(proposition_6_keeps_two_cliques_apart),
        cmocka_unit_test(proposition_10_hides_a_matching),
        cmocka_unit_test(proposition_11_shows_a_whole_clique),
        cmocka_unit_test(a_slip_of_any_size_is_outvoted),
        cmocka_unit_test(one_answer_is_no_difference),
        cmocka_unit_test(two_slips_that_keep_the_sum_of_degrees_are_outvoted),
        cmocka_unit_test(a_forest_is_soon_no_tree),
        cmocka_unit_test(a_cycle_breaks_the_promise_of_a_tree),
        cmocka_unit_test(a_changed_black_box_gives_no_mixture),
        cmocka_unit_test(a_coin_gives_no_graph),
        cmocka_unit_test(random_answers_end_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
