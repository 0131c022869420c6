/* Moves by parsimony, against a plain count of changes. */
#include "support/harness.h"
#include "tree/build.h"
#include "tree/evolve.h"
#include "tree/likelihood/parsimony.h"
#include "tree/noise.h"

/* Fitch's set of a node at one site. Adds the changes below it. */
static uint32_t set_of(const inq_phylogeny *tree, uint32_t node, size_t site, double *changes)
{
    const uint32_t name = tree->nodes.at[node].name;
    const uint8_t state =
        name == INQ_NONE ? INQ_UNKNOWN_STATE : inq_patterns_sequence(&tree->patterns, name)[site];
    uint32_t set = state == INQ_UNKNOWN_STATE ? UINT32_MAX : 1U << state;
    for (uint32_t child = 0; child < tree->nodes.size; child++) {
        if (tree->nodes.at[child].parent != node)
            continue;
        const uint32_t other = set_of(tree, child, site, changes);
        *changes += set & other ? 0 : tree->patterns.weights[site];
        set = set & other ? set & other : set | other;
    }
    return set;
}

static double count_changes(const inq_phylogeny *tree)
{
    double changes = 0;
    for (uint32_t node = 0; node < tree->nodes.size; node++)
        for (size_t site = 0; tree->nodes.at[node].parent == INQ_NONE && site < tree->patterns.size;
             site++)
            set_of(tree, node, site, &changes);
    return changes;
}

static uint32_t *random_leaf(inq_phylogeny *tree, GRand *dice)
{
    for (;;) {
        inq_tree_node *node = &tree->nodes.at[g_rand_int_range(dice, 0, (gint32)tree->nodes.size)];
        if (node->name != INQ_NONE)
            return &node->name;
    }
}

static void swap_leaves(inq_phylogeny *tree, GRand *dice)
{
    uint32_t *a = random_leaf(tree, dice), *b = random_leaf(tree, dice);
    const uint32_t name = *a;
    *a = *b;
    *b = name;
}

static void try_one(const inq_pruning_kernels *kernels, uint32_t seed)
{
    const bool is_protein = seed % 2;
    g_autoptr(inq_tree) rooted = test_tree_yule(seed, 40);
    g_autoptr(inq_tree) target = NULL;
    assert_ok(inq_tree_build(rooted->nodes.at, rooted->nodes.size, rooted->names, &target));
    const test_evolution how = {is_protein ? INQ_AMINO_LETTERS : "ACGT", 200 * seed, 0.5,
                                seed % 3 ? 0 : 0.3};
    g_autofree char *fasta = test_evolve(target, how, seed);
    inq_alignment *alignment = test_alignment_of(fasta);
    INQ_AUTO_CLEAR(inq_phylogeny_clear)
    inq_phylogeny tree = {.kernels = kernels,
                          .plan = &(inq_plan){0},
                          .model.states = is_protein ? INQ_MOST_STATES : INQ_BASES};
    assert_ok(inq_tree_match(target, inq_alignment_names(alignment), &tree.nodes));
    assert_ok(inq_tree_nodes_resolve(&tree.nodes));
    inq_tree_nodes_reroot(tree.nodes.at, (uint32_t)tree.nodes.size - 1);
    assert_ok(inq_patterns_set(&tree.patterns, alignment));
    inq_alignment_free(alignment);

    const double of_truth = count_changes(&tree);
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    for (int i = 0; i < 4; i++)
        swap_leaves(&tree, dice);
    const double before = count_changes(&tree);
    uint64_t moves = 0;
    assert_ok(inq_parsimony_regraft(&tree, &moves));
    const double after = count_changes(&tree);
    assert_true(before > 1.02 * of_truth);
    assert_true(after + 2 * (double)moves <= before);
    assert_true(after < of_truth + (before - of_truth) / 4);
}

static void misplaced_leaves_go_back(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 6; seed++) {
        try_one(&inq_portable_pruning, seed);
        try_one(inq_fastest_pruning(), seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(misplaced_leaves_go_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
