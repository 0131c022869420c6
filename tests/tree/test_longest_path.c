/* The results of Reyzin (2007), chapter 1. */
#include "tree/targets.h"

#include <math.h>

static const inq_tree_options longest_path = {INQ_TREE_LONGEST_PATH};

enum {
    MOST = 24 /* nodes, so that a path is one word of bits */
};

static double diameter(const double *distances, size_t size)
{
    double longest = 0;
    for (size_t i = 0; i < size * size; i++)
        longest = fmax(longest, distances[i]);
    return longest;
}

/* Each longest path, as the set of its nodes. */
static size_t list_longest_paths(const inq_tree *tree, uint32_t *paths)
{
    const size_t size = inq_names_size(tree->names);
    double *d = test_tree_distances(tree, tree->names);
    const double longest = diameter(d, size);
    size_t count = 0;
    for (size_t u = 0; u < size; u++) {
        for (size_t v = 0; v < u; v++) {
            if (d[u * size + v] < longest)
                continue;
            paths[count] = 0;
            for (size_t w = 0; w < size; w++)
                paths[count] |= (uint32_t)(d[u * size + w] + d[w * size + v] == longest) << w;
            count++;
        }
    }
    free(d);
    return count;
}

/* Lemma 1: a longest path and all others that share no edge with it meet in one node. */
static void edge_disjoint_longest_paths_share_a_node(void **state)
{
    (void)state;
    size_t cases = 0;
    for (uint32_t trial = 0; trial < 3000; trial++) {
        inq_random random = inq_random_from(trial);
        const test_tree_shape shape = {4 + trial % 5, .topological = true};
        inq_tree *tree = test_tree_random(shape, &random, 5 + trial % (MOST - 4));
        uint32_t paths[MOST * MOST];
        const size_t count = list_longest_paths(tree, paths);
        for (size_t i = 0; i < count; i++) {
            uint32_t common = paths[i];
            for (size_t j = 0; j < count; j++)
                if (__builtin_popcount(paths[i] & paths[j]) < 2)
                    common &= paths[j];
            require(common == paths[i] || __builtin_popcount(common) == 1);
            cases += common != paths[i];
        }
        inq_tree_free(tree);
    }
    require(cases > 100);
}

/* Lemma 2 bounds the phases by d l, and Theorem 3 the questions. */
static uint64_t learn_within_bounds(inq_tree *target, uint32_t degree, uint32_t *phases)
{
    const double size = inq_names_size(target->names);
    double *distances = test_tree_distances(target, target->names);
    inq_tree_summary summary;
    uint64_t questions;
    inq_tree *tree = test_tree_relearn(target, &longest_path, 0, &summary, &questions);
    require(test_tree_gap(target, tree) == 0);
    require(summary.phases <= degree * diameter(distances, (size_t)size));
    questions -= summary.checked;
    require((double)questions <= 2 * size * (summary.phases + 1));
    require((double)questions <= 0.6 * pow(size, 1.5) * sqrt(degree));
    *phases = summary.phases;
    free(distances);
    inq_tree_free(tree);
    return questions;
}

static void phases_are_at_most_degree_times_length(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 60; trial++) {
        inq_random random = inq_random_from(trial);
        const test_tree_shape shape = {3 + trial % 8, .topological = true};
        inq_tree *target = test_tree_random(shape, &random, 2 + 3 * trial);
        uint32_t phases;
        learn_within_bounds(target, shape.degree, &phases);
        inq_tree_free(target);
    }
}

/* Section 1.2: each phase takes one path off the stem, and asks about all that is left. */
static void the_families_force_the_lower_bound(void **state)
{
    (void)state;
    for (uint32_t degree = 4; degree <= 16; degree *= 2) {
        for (uint32_t i = 6; i <= 12; i += 3) {
            inq_tree *target = test_tree_family(i, degree);
            const uint32_t size = inq_names_size(target->names), copies = degree / 2 - 1;
            assert_int_equal(size, i + copies * i * (i - 1));
            uint32_t phases;
            const uint64_t questions = learn_within_bounds(target, degree, &phases);
            require(phases >= copies * (i - 1));
            require((double)questions >= 0.25 * pow(size, 1.5) * sqrt(degree));
            inq_tree_free(target);
        }
    }
}

static double share_of_bound(uint32_t i, uint32_t degree)
{
    inq_tree *target = test_tree_family(i, degree);
    const double size = inq_names_size(target->names);
    inq_tree_summary summary;
    uint64_t questions;
    inq_tree_free(test_tree_relearn(target, &longest_path, 0, &summary, &questions));
    inq_tree_free(target);
    return (double)(questions - summary.checked) / pow(size, 1.5) / sqrt(degree);
}

/* An exponent of n or d that differed by 0.1 would take these ratios out of their bands. */
static void the_cost_on_the_families_grows_as_the_bound_does(void **state)
{
    (void)state;
    const double small = share_of_bound(16, 4), large = share_of_bound(64, 4); /* n times 16 */
    require(large > 0.85 * small && large < small);
    const double narrow = share_of_bound(16, 16), wide = share_of_bound(8, 64); /* the same n */
    require(wide > 0.9 * narrow && wide < 1.1 * narrow);
}

static void insertion_is_not_troubled_by_them(void **state)
{
    (void)state;
    inq_tree *target = test_tree_family(100, 4);
    inq_tree_summary summary;
    uint64_t questions;
    inq_tree *tree = test_tree_relearn(
        target, &(inq_tree_options){INQ_TREE_EXACT, .collapse = true}, 0, &summary, &questions);
    require((double)questions < 0.5 * 10000 * log2(10000));
    assert_int_equal(inq_tree_size(tree), inq_tree_size(target));
    inq_tree_free(tree);
    inq_tree_free(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_disjoint_longest_paths_share_a_node),
        cmocka_unit_test(phases_are_at_most_degree_times_length),
        cmocka_unit_test(the_families_force_the_lower_bound),
        cmocka_unit_test(the_cost_on_the_families_grows_as_the_bound_does),
        cmocka_unit_test(insertion_is_not_troubled_by_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
