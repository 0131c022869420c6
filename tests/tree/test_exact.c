#include "tree/learners.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const inq_tree_method methods[] = {INQ_TREE_EXACT, INQ_TREE_LONGEST_PATH};
static const test_tree_shape shapes[] = {{3}, {6}, {3, .ties = true}, {4, .topological = true}};

static void learns_every_shape(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(methods) * INQ_COUNT_OF(shapes); i++) {
        const test_tree_setting setting = {methods[i % 2], shapes[i / 2]};
        const test_learner learner = test_tree_learner(&setting);
        for (uint32_t size = 1; size < 10; size++)
            test_learner_succeeds(&learner, size, 10);
        test_learner_succeeds(&learner, 150, 6);
        test_learner_survives(&learner, 9);
    }
}

static void wrong_answers_are_outvoted(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * INQ_COUNT_OF(methods) * INQ_COUNT_OF(shapes); i++) {
        const test_tree_setting setting = {methods[i % 2], shapes[i / 4], .by_factor = i / 2 % 2};
        const test_learner learner = test_tree_learner(&setting);
        test_learner_outvotes(&learner, 40, 8);
        for (uint32_t size = 2; size <= 32; size *= 2)
            test_learner_survives_slips(&learner, size, 1000);
    }
}

static void repeats_add_at_most_a_twentieth(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(methods) * INQ_COUNT_OF(shapes); i++) {
        const test_tree_setting setting = {methods[i % 2], shapes[i / 2]};
        const test_learner learner = test_tree_learner(&setting);
        require(test_learner_outcomes(&learner, 200, 0, 0, 4).cost <= 1.05);
    }
}

/* A black box that reads a table, which a test may spoil. */
typedef struct {
    inq_tree *tree;
    size_t size;
    double *distances;

    double jitter;     /* each repeat adds this much more to its answer */
    uint64_t slips_at; /* the one answer, counted from 1, that is replaced by ... */
    double slip;
    uint64_t budget;
    bool reliable;

    uint64_t asked;
    inq_error_rate errors;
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
    table *t = context;
    double distance = *entry(t, question->items[0], question->items[1]);
    distance += t->jitter * question->attempt;
    if (++t->asked == t->slips_at && isfinite(distance))
        distance = t->slip;
    *answer =
        isnan(distance) ? (inq_answer){INQ_CANNOT_TELL} : (inq_answer){INQ_ANSWERED, distance};
    return INQ_OK;
}

static inq_status learn_table(table *t, inq_tree_options options, inq_tree **tree,
                              inq_tree_summary *summary)
{
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(look_up, t, 1, &oracle));
    if (t->budget)
        assert_ok(inq_oracle_add_budget(&oracle, t->budget));
    t->asked = t->errors.checked = t->errors.wrong = 0;
    const inq_plan plan = {.reliable = t->reliable, .errors = &t->errors};
    const inq_status status =
        inq_tree_learn(oracle, t->tree->names, &options, &plan, tree, summary);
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
        assert_int_equal(test_tree_inner_edges(tree, 0), test_tree_inner_edges(t.tree, 0));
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

static inq_status look_up_all(void *context, const inq_round *round)
{
    for (size_t i = 0; i < round->size; i++) {
        inq_answer answer;
        INQ_TRY(look_up(context, &round->questions[i], &answer));
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

static void describe_as_matrix(const void *self, inq_facts *facts)
{
    (void)self;
    facts->cheap = facts->reentrant = true;
}

/* The later rows of a matrix are checked without being kept. */
static void a_large_matrix_is_checked_whole_and_read_once(void **state)
{
    (void)state;
    static const inq_oracle_type type = {look_up_all, describe_as_matrix};
    const inq_tree_options options = {INQ_TREE_EXACT, .check_all = true};
    table t = table_of(shapes[0], 300, 5);
    inq_oracle *oracle;
    inq_tree *tree;
    inq_tree_summary summary;
    assert_ok(inq_oracle_new(&type, &t, &oracle));
    assert_ok(inq_tree_learn(oracle, t.tree->names, &options, &(inq_plan){0}, &tree, &summary));
    assert_int_equal(t.asked, 300 * 299 / 2);
    inq_tree_free(tree);

    *entry(&t, 280, 290) += 0.3;
    assert_fails(inq_tree_learn(oracle, t.tree->names, &options, &(inq_plan){0}, &tree, &summary),
                 INQ_CONTRADICTION, "no tree fits");
    require(fits_no_tree(&t, summary.witness, summary.witness_size));
    inq_oracle_free(oracle);
    table_free(&t);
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

        /* The witness is repeated until each of its pairs has four answers, and a control or two.
         */
        assert_in_range(t.errors.checked - (summary.witness_size == 3 ? 3 * 4 : 6 * 4), 0, 4);
        table_free(&t);
    }
}

static void jitter_in_the_last_digit_is_no_error(void **state)
{
    (void)state;
    table t = table_of(shapes[0], 80, 1);
    for (size_t i = 0; i < t.size * t.size; i++)
        t.distances[i] = rounded(t.distances[i] / 100, 1);
    t.jitter = 1e-6;
    inq_tree *tree;
    inq_tree_summary summary;
    assert_ok(learn_table(&t, (inq_tree_options){INQ_TREE_EXACT}, &tree, &summary));
    require(t.errors.checked > 40 && t.errors.wrong == 0);
    inq_tree_free(tree);

    t.jitter = 1e-3;
    assert_fails(learn_table(&t, (inq_tree_options){INQ_TREE_EXACT}, &tree, &summary),
                 INQ_CONTRADICTION, "too erratic");
    require(summary.witness_size == 0 && t.asked < 800);
    table_free(&t);
}

/* Wherever the slip falls, the tree must be the one that the table gives without it. */
static void require_slips_outvoted(table *t, inq_tree_options options, double slip, uint64_t step)
{
    inq_tree *right, *tree;
    inq_tree_summary summary;
    t->slips_at = 0;
    assert_ok(learn_table(t, options, &right, &summary));
    const uint64_t whole = t->asked;
    uint64_t wrong = 0;
    t->slip = slip;
    for (t->slips_at = 1; t->slips_at <= whole; t->slips_at += step) {
        assert_ok(learn_table(t, options, &tree, &summary));
        require(test_tree_gap(right, tree) < 1e-9 && t->errors.wrong <= 1);
        wrong += t->errors.wrong;
        inq_tree_free(tree);
    }
    require(wrong > whole / step / 4);
    inq_tree_free(right);
}

static void one_absurd_answer_is_not_refused(void **state)
{
    (void)state;
    table t = table_of(shapes[0], 20, 2);
    require_slips_outvoted(&t, (inq_tree_options){INQ_TREE_EXACT}, -1, 1);
    require_slips_outvoted(&t, (inq_tree_options){INQ_TREE_LONGEST_PATH}, 1e9, 1);
    require_slips_outvoted(&t, (inq_tree_options){INQ_TREE_EXACT, .check_all = true}, 0, 1);
    for (size_t i = 0; i < t.size * t.size; i++)
        t.distances[i] = 30 - t.distances[i];
    require_slips_outvoted(&t, (inq_tree_options){INQ_TREE_EXACT, .similarity = 30}, 31, 1);
    table_free(&t);
}

static void a_budget_that_cannot_prove_a_clash_is_no_refusal(void **state)
{
    (void)state;
    table t = table_of(shapes[0], 4, 3);
    t.slips_at = 1;
    t.slip = 100;
    t.budget = 6;
    inq_tree *tree;
    inq_tree_summary summary;
    assert_int_equal(learn_table(&t, (inq_tree_options){INQ_TREE_EXACT}, &tree, &summary),
                     INQ_BUDGET_SPENT);
    require(tree && summary.witness_size == 0);
    inq_tree_free(tree);
    table_free(&t);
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
        require(test_tree_is_same(t.tree, tree));
        require(missing && summary.saturated + summary.unmeasurable == missing);
        inq_tree_free(tree);
        table_free(&t);
    }
}

/* Leaves out the distances above `limit`, and a share of the others. */
static void leave_out(table *t, double limit, double share, uint64_t seed)
{
    inq_random random = inq_random_from(seed);
    for (size_t b = 0; b < t->size; b++)
        for (size_t a = 0; a < b; a++)
            if (*entry(t, a, b) > limit || inq_random_real(&random) < share)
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
static bool is_found_whole(size_t trial, double limit, double share, size_t *refusals)
{
    table t = table_of(shapes[trial / 2 % 4], 3 + (uint32_t)trial % 67, trial);
    const bool is_rounded = trial / 8 % 2;
    const double tolerance = is_rounded ? 2e-3 : 1e-8;
    for (size_t i = 0; is_rounded && i < t.size * t.size; i++)
        t.distances[i] = rounded(t.distances[i], 0);
    leave_out(&t, limit * longest_in(&t), share, trial);
    inq_tree *tree;
    inq_tree_summary summary;
    const inq_tree_options options = {methods[trial % 2], .check_all = true};
    const inq_status status = learn_table(&t, options, &tree, &summary);
    if (status == INQ_OK) {
        require_fit(&t, tree, tolerance);
        require(summary.guessed || test_tree_gap(t.tree, tree) < tolerance);
    } else if (status == INQ_BOX_BROKE) {
        for (size_t i = 0; i < t.size * t.size; i++)
            require(i / t.size >= i % t.size || !isfinite(t.distances[i]));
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

static void answers_that_replace_missing_ones_are_confirmed(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        table t = table_of(shapes[0], 30, seed);
        leave_out(&t, 0.7 * longest_in(&t), 0, seed);
        require_slips_outvoted(&t, (inq_tree_options){methods[seed % 2]}, 1.2345, 1);
        table_free(&t);
    }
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

static void adding_confirms_the_answers_about_new_items(void **state)
{
    (void)state;
    table t = table_of(shapes[0], 40, 4);
    inq_tree *old = restrict_to(t.tree, 30);
    require_slips_outvoted(&t, (inq_tree_options){INQ_TREE_EXACT, .add_to = old}, 1.2345, 1);
    inq_tree_free(old);
    table_free(&t);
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
    inq_tree *tree = test_tree_relearn(
        target, &(inq_tree_options){INQ_TREE_EXACT, .collapse = true}, 0, &summary, &questions);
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
        cmocka_unit_test(wrong_answers_are_outvoted),
        cmocka_unit_test(repeats_add_at_most_a_twentieth),
        cmocka_unit_test(rounded_answers_give_the_same_tree),
        cmocka_unit_test(full_precision_keeps_tiny_edges),
        cmocka_unit_test(one_wrong_entry_yields_a_witness),
        cmocka_unit_test(a_large_matrix_is_checked_whole_and_read_once),
        cmocka_unit_test(spare_pairs_expose_noise),
        cmocka_unit_test(jitter_in_the_last_digit_is_no_error),
        cmocka_unit_test(one_absurd_answer_is_not_refused),
        cmocka_unit_test(a_budget_that_cannot_prove_a_clash_is_no_refusal),
        cmocka_unit_test(missing_distances_are_inferred),
        cmocka_unit_test(short_distances_alone_give_a_tree),
        cmocka_unit_test(scarce_distances_give_no_wrong_tree_in_silence),
        cmocka_unit_test(answers_that_replace_missing_ones_are_confirmed),
        cmocka_unit_test(a_copy_stands_in_for_an_item_without_a_distance),
        cmocka_unit_test(an_item_that_nothing_joins_is_guessed),
        cmocka_unit_test(guessing_survives_a_lack_of_memory),
        cmocka_unit_test(adding_asks_only_about_new_items),
        cmocka_unit_test(adding_confirms_the_answers_about_new_items),
        cmocka_unit_test(copies_of_one_item_cost_no_more_than_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
