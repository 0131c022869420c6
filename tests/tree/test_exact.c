#include "tree/targets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const inq_tree_method methods[] = {INQ_TREE_EXACT, INQ_TREE_LONGEST_PATH};
static const test_tree_shape shapes[] = {{3}, {6}, {3, .ties = true}, {4, .topological = true}};

typedef struct {
    inq_tree_method method;
    test_tree_shape shape;
} setting;

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    return test_tree_random(((const setting *)settings)->shape, random, size);
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_oracle_from_tree(target, ((const inq_tree *)target)->names, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    const inq_tree_options options = {((const setting *)settings)->method};
    inq_tree_summary summary;
    inq_tree *tree;
    const inq_names *names = ((const inq_tree *)target)->names;
    const inq_status status = inq_tree_learn(oracle, names, &options, plan, &tree, &summary);
    require((tree != NULL) == (status == INQ_OK || status == INQ_BUDGET_SPENT));
    uint32_t leaves = 0;
    for (uint32_t node = 0; tree && node < inq_tree_size(tree); node++) {
        leaves += inq_tree_is_leaf(tree, node);
        require(inq_tree_length(tree, node) >= 0);
    }
    require(!tree || leaves == inq_names_size(names));
    *result = tree;
    return status;
}

static uint32_t inner_edges(const inq_tree *tree, double longer_than)
{
    uint32_t edges = 0;
    for (uint32_t node = 1; node < inq_tree_size(tree); node++)
        edges += !inq_tree_is_leaf(tree, node) && inq_tree_length(tree, node) > longer_than;
    return edges;
}

static bool matches(const void *target, const void *result)
{
    return test_tree_gap(target, result) < 1e-9 &&
           inner_edges(result, -1) == inner_edges(target, 0);
}

static double bound(const void *target)
{
    const double size = inq_names_size(((const inq_tree *)target)->names);
    return 2 * size * log2(size) + 64;
}

static void release(void *tree)
{
    inq_tree_free(tree);
}

static void learns_every_shape(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(methods) * INQ_COUNT_OF(shapes); i++) {
        const setting chosen = {methods[i % 2], shapes[i / 2]};
        const test_learner learner = {&chosen, generate, simulate, learn,
                                      matches, bound,    release,  release};
        for (uint32_t size = 1; size < 10; size++)
            test_learner_succeeds(&learner, size, 10);
        test_learner_succeeds(&learner, 150, 6);
        test_learner_survives(&learner, 9);
    }
}

/* A black box that reads a table, which a test may spoil. */
typedef struct {
    inq_tree *tree;
    size_t size;
    double *distances;
} table;

static table table_of(test_tree_shape shape, uint32_t size, uint64_t seed)
{
    inq_random random = inq_random_from(seed);
    inq_tree *tree = test_tree_random(shape, &random, size);
    return (table){tree, size, test_tree_distances(tree, tree->names)};
}

static double *entry(const table *t, size_t a, size_t b)
{
    return &t->distances[INQ_MIN(a, b) * t->size + INQ_MAX(a, b)];
}

static inq_status look_up(void *context, const inq_question *question, inq_answer *answer)
{
    const double distance = *entry(context, question->items[0], question->items[1]);
    *answer =
        isnan(distance) ? (inq_answer){INQ_CANNOT_TELL} : (inq_answer){INQ_ANSWERED, distance};
    return INQ_OK;
}

static inq_status learn_table(table *t, inq_tree_options options, inq_tree **tree,
                              inq_tree_summary *summary)
{
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(look_up, t, 1, &oracle));
    const inq_status status =
        inq_tree_learn(oracle, t->tree->names, &options, &(inq_plan){0}, tree, summary);
    inq_oracle_free(oracle);
    return status;
}

static void table_free(table *t)
{
    inq_tree_free(t->tree);
    free(t->distances);
}

static double rounded(double number, size_t way)
{
    char text[32];
    snprintf(text, sizeof text, way == 0 ? "%g" : way == 1 ? "%f" : "%.10g", number);
    return way == 3 ? (float)number : strtod(text, NULL);
}

static void rounded_answers_give_the_same_tree(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 96; trial++) {
        table t = table_of(shapes[trial / 8 % 3], 80, trial);
        const double greatest = trial >= 48 ? 30 : 0; /* for similarities */
        for (size_t i = 0; i < t.size * t.size; i++)
            t.distances[i] = rounded(fabs(greatest - t.distances[i]), trial / 2 % 4);
        inq_tree *tree;
        inq_tree_summary summary;
        assert_ok(
            learn_table(&t, (inq_tree_options){methods[trial % 2], greatest}, &tree, &summary));
        require(summary.rounding < 2e-4);
        require(test_tree_gap(t.tree, tree) < 5 * fmax(summary.rounding, 1e-8));
        assert_int_equal(inner_edges(tree, -1), inner_edges(t.tree, 0));
        inq_tree_free(tree);
        table_free(&t);
    }
}

static void full_precision_keeps_tiny_edges(void **state)
{
    (void)state;
    inq_tree *target = test_tree_parse("((a:1,b:2):1e-8,c:1e-8,(d:3,e:1):2e-8);");
    inq_tree_summary summary;
    uint64_t questions;
    inq_tree *tree =
        test_tree_relearn(target, &(inq_tree_options){INQ_TREE_EXACT}, 0, &summary, &questions);
    require(test_tree_gap(target, tree) < 1e-12 && summary.rounding == 0);
    inq_tree_free(tree);
    inq_tree_free(target);
}

static bool fits_no_tree(const table *t, const uint32_t *w, size_t size)
{
    for (size_t i = 0; i < 3; i++) {
        const uint32_t a = w[i], b = w[(i + 1) % 3], c = w[(i + 2) % 3], d = size == 4 ? w[3] : c;
        const double others =
            fmax(*entry(t, a, c) + *entry(t, b, d), *entry(t, b, c) + *entry(t, a, d));
        if (*entry(t, a, b) + *entry(t, c, d) > others + 1e-9)
            return true;
    }
    return false;
}

static bool any_fit_no_tree(const table *t, uint32_t a, uint32_t b)
{
    for (uint32_t c = 0; c < t->size; c++)
        for (uint32_t d = 0; d <= c; d++)
            if (fits_no_tree(t, (const uint32_t[]){a, b, c, d}, 4))
                return true;
    return false;
}

static void one_wrong_entry_yields_a_witness(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    for (size_t trial = 0; trial < 600; trial++) {
        table t = table_of(shapes[trial / 2 % 4], 3 + (uint32_t)trial % 37, trial);
        const uint32_t a = inq_random_below(&random, t.size);
        const uint32_t b = (a + 1 + inq_random_below(&random, t.size - 1)) % (uint32_t)t.size;
        *entry(&t, a, b) = fabs(*entry(&t, a, b) + (trial % 3 ? 0.3 : -0.3));
        inq_tree *tree;
        inq_tree_summary summary;
        const inq_tree_options options = {methods[trial % 2], .check_all = true};
        const inq_status status = learn_table(&t, options, &tree, &summary);
        if (any_fit_no_tree(&t, a, b)) {
            assert_fails(status, INQ_CONTRADICTION, "no tree fits");
            require(!tree && fits_no_tree(&t, summary.witness, summary.witness_size));
        } else {
            assert_ok(status);
        }
        inq_tree_free(tree);
        table_free(&t);
    }
}

static void spare_pairs_expose_noise(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    for (size_t trial = 0; trial < 40; trial++) {
        table t = table_of(shapes[trial / 2 % 4], 100, trial);
        for (size_t a = 0; a < t.size; a++)
            for (size_t b = 0; b < a; b++)
                *entry(&t, a, b) += 0.01 * inq_random_real(&random);
        inq_tree *tree;
        inq_tree_summary summary;
        assert_fails(learn_table(&t, (inq_tree_options){methods[trial % 2]}, &tree, &summary),
                     INQ_CONTRADICTION, "no tree fits");
        require(fits_no_tree(&t, summary.witness, summary.witness_size));
        table_free(&t);
    }
}

static void missing_distances_are_inferred(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 20; trial++) {
        table t = table_of(shapes[0], 60, trial);
        uint64_t missing = 0;
        for (size_t a = 0; a < t.size; a++) {
            for (size_t b = a % 7; b < a; b += 7) {
                if (*entry(&t, a, b) > 3) {
                    *entry(&t, a, b) = a % 2 ? NAN : INFINITY;
                    missing++;
                }
            }
        }
        inq_tree *tree;
        inq_tree_summary summary;
        const inq_tree_options options = {methods[trial % 2], .check_all = true};
        assert_ok(learn_table(&t, options, &tree, &summary));
        require(matches(t.tree, tree));
        require(missing && summary.saturated + summary.unmeasurable == missing);
        inq_tree_free(tree);
        table_free(&t);
    }
}

/* Leaves out the distances above `horizon`, and a share of the others. */
static void leave_out(table *t, double horizon, double share, uint64_t seed)
{
    inq_random random = inq_random_from(seed);
    for (size_t b = 0; b < t->size; b++)
        for (size_t a = 0; a < b; a++)
            if (*entry(t, a, b) > horizon || inq_random_real(&random) < share)
                *entry(t, a, b) = (a + b) % 2 ? NAN : INFINITY;
}

static double longest_in(const table *t)
{
    double longest = 0;
    for (size_t i = 0; i < t->size * t->size; i++)
        longest = fmax(longest, t->distances[i]);
    return longest;
}

static void require_fit(const table *t, const inq_tree *tree, double tolerance)
{
    double *found = test_tree_distances(tree, t->tree->names);
    for (size_t b = 0; b < t->size; b++)
        for (size_t a = 0; a < b; a++)
            require(!isfinite(*entry(t, a, b)) ||
                    fabs(found[a * t->size + b] - *entry(t, a, b)) <= tolerance);
    free(found);
}

/* Is the tree found, and nothing in it guessed? Then it must be the true one. */
static bool is_found_whole(size_t trial, double horizon, double share, size_t *refusals)
{
    table t = table_of(shapes[trial / 2 % 4], 3 + (uint32_t)trial % 67, trial);
    const bool is_rounded = trial / 8 % 2;
    const double tolerance = is_rounded ? 2e-3 : 1e-8;
    for (size_t i = 0; is_rounded && i < t.size * t.size; i++)
        t.distances[i] = rounded(t.distances[i], 0);
    leave_out(&t, horizon * longest_in(&t), share, trial);
    inq_tree *tree;
    inq_tree_summary summary;
    const inq_tree_options options = {methods[trial % 2], .check_all = true};
    const inq_status status = learn_table(&t, options, &tree, &summary);
    if (status == INQ_OK) {
        require_fit(&t, tree, tolerance);
        require(summary.guessed || test_tree_gap(t.tree, tree) < tolerance);
    } else {
        assert_fails(status, INQ_CONTRADICTION, "one may exist");
        ++*refusals;
    }
    inq_tree_free(tree);
    table_free(&t);
    return status == INQ_OK && !summary.guessed;
}

static void short_distances_alone_give_a_tree(void **state)
{
    (void)state;
    size_t whole = 0, refusals = 0;
    for (size_t trial = 0; trial < 480; trial++)
        whole += is_found_whole(trial, 0.1 + 0.15 * (double)(trial / 16 % 6), 0, &refusals);
    require(whole > 240 && refusals <= 2);
}

static void scarce_distances_give_no_wrong_tree_in_silence(void **state)
{
    (void)state;
    size_t whole = 0, refusals = 0;
    for (size_t trial = 0; trial < 600; trial++)
        whole += is_found_whole(trial, 0.1 + 0.15 * (double)(trial / 16 % 6), 0.1, &refusals);
    require(whole > 50 && refusals < 40);
}

static void a_copy_stands_in_for_an_item_without_a_distance(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 40; trial++) {
        table t = table_of(shapes[0], 80, trial);
        for (size_t copy = 60; copy < 80; copy++)
            for (size_t other = 0; other < copy; other++)
                *entry(&t, other, copy) = other == copy - 60 ? 0 : *entry(&t, other, copy - 60);
        leave_out(&t, INFINITY, 0.1, trial);
        inq_tree *tree;
        inq_tree_summary summary;
        const inq_tree_options options = {methods[trial % 2], .check_all = true};
        assert_ok(learn_table(&t, options, &tree, &summary));
        require_fit(&t, tree, 1e-8);
        inq_tree_free(tree);
        table_free(&t);
    }
}

static void an_item_that_nothing_joins_is_guessed(void **state)
{
    (void)state;
    for (uint32_t lone = 0; lone < 10; lone++) {
        table t = table_of(shapes[0], 10, 0);
        for (size_t other = 0; other < 10; other++)
            *entry(&t, other, lone) = other == lone ? 0 : INFINITY;
        inq_tree *tree;
        inq_tree_summary summary;
        assert_ok(learn_table(&t, (inq_tree_options){INQ_TREE_EXACT}, &tree, &summary));
        require_fit(&t, tree, 1e-8);
        for (uint32_t node = 0; node < inq_tree_size(tree); node++)
            require(inq_tree_is_guessed(tree, node) == (tree->nodes.at[node].name == lone));
        inq_tree_free(tree);
        table_free(&t);
    }
}

static inq_status learn_around_gaps(void *context)
{
    table *t = context;
    inq_oracle *oracle;
    inq_tree *tree;
    inq_tree_summary summary;
    INQ_TRY(inq_oracle_from_callback(look_up, t, 1, &oracle));
    const inq_status status =
        inq_tree_learn(oracle, t->tree->names, &(inq_tree_options){INQ_TREE_EXACT}, &(inq_plan){0},
                       &tree, &summary);
    require(!tree || summary.guessed > 0);
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    return status;
}

static void guessing_survives_a_lack_of_memory(void **state)
{
    (void)state;
    table t = table_of(shapes[0], 14, 0);
    leave_out(&t, 0.4 * longest_in(&t), 0, 0);
    test_sweep_allocations(learn_around_gaps, &t);
    table_free(&t);
}

/* The tree on the first items, by way of Newick. */
static inq_tree *restrict_to(const inq_tree *tree, uint32_t items)
{
    inq_tree_nodes nodes = {0};
    assert_ok(INQ_APPEND(nodes, tree->nodes.at, tree->nodes.size));
    for (size_t node = 0; node < nodes.size; node++)
        if (nodes.at[node].name >= items)
            nodes.at[node].name = INQ_NONE;
    inq_tree *part;
    char *newick;
    assert_ok(inq_tree_build(nodes.at, nodes.size, tree->names, &part));
    assert_ok(inq_tree_write(part, NULL, &newick));
    inq_tree_free(part);
    part = test_tree_parse(newick);
    inq_free(newick);
    inq_free(nodes.at);
    return part;
}

static void adding_asks_only_about_new_items(void **state)
{
    (void)state;
    static const uint32_t old_sizes[] = {1, 2, 3, 150, 295, 300};
    for (uint32_t trial = 0; trial < 24; trial++) {
        inq_random random = inq_random_from(trial);
        inq_tree *target = test_tree_random(shapes[trial % 4], &random, 300);
        inq_tree *old = restrict_to(target, old_sizes[trial / 4]);
        inq_tree_summary summary;
        uint64_t questions;
        const inq_tree_options options = {INQ_TREE_EXACT, .add_to = old};
        inq_tree *tree = test_tree_relearn(target, &options, trial, &summary, &questions);
        require(test_tree_gap(target, tree) < 1e-9 && summary.rounding == 0);
        require(questions <= 20 * (300 - old_sizes[trial / 4]));
        inq_tree_free(tree);
        inq_tree_free(old);
        inq_tree_free(target);
    }
}

static void copies_of_one_item_cost_no_more_than_others(void **state)
{
    (void)state;
    enum {
        SIZE = 2000
    };
    inq_tree_nodes nodes = {0};
    for (uint32_t i = 0; i < SIZE; i++)
        assert_ok(INQ_PUSH(nodes, (inq_tree_node){i < 3 ? i - 1 : i % 3, i, i < 3, NAN}));
    inq_names *names = test_names(SIZE);
    inq_tree *target;
    assert_ok(inq_tree_build(nodes.at, SIZE, names, &target));
    inq_tree_summary summary;
    uint64_t questions;
    inq_tree *tree =
        test_tree_relearn(target, &(inq_tree_options){INQ_TREE_EXACT}, 0, &summary, &questions);
    require(questions < 4 * SIZE && inq_tree_size(tree) == SIZE + 3);
    inq_tree_free(tree);
    inq_tree_free(target);
    inq_names_free(names);
    inq_free(nodes.at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(learns_every_shape),
        cmocka_unit_test(rounded_answers_give_the_same_tree),
        cmocka_unit_test(full_precision_keeps_tiny_edges),
        cmocka_unit_test(one_wrong_entry_yields_a_witness),
        cmocka_unit_test(spare_pairs_expose_noise),
        cmocka_unit_test(missing_distances_are_inferred),
        cmocka_unit_test(short_distances_alone_give_a_tree),
        cmocka_unit_test(scarce_distances_give_no_wrong_tree_in_silence),
        cmocka_unit_test(a_copy_stands_in_for_an_item_without_a_distance),
        cmocka_unit_test(an_item_that_nothing_joins_is_guessed),
        cmocka_unit_test(guessing_survives_a_lack_of_memory),
        cmocka_unit_test(adding_asks_only_about_new_items),
        cmocka_unit_test(copies_of_one_item_cost_no_more_than_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
