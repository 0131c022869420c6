/* The likelihood against plain sums in double precision, and the search against known trees. */
#include "support/harness.h"
#include "tree/build.h"
#include "tree/evolve.h"
#include "tree/likelihood/rates.h"
#include "tree/noise.h"

#include <string.h>

static const char bases[] = "ACGT";

/* ---- The plain likelihood ---- */

typedef struct {
    double of[INQ_MOST_STATES][INQ_MOST_STATES];
} matrix;

static matrix multiply(const matrix *a, const matrix *b, size_t size, double factor)
{
    matrix product = {0};
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k < size; k++)
            for (size_t j = 0; j < size; j++)
                product.of[i][j] += factor * a->of[i][k] * b->of[k][j];
    return product;
}

/* The exponential of the rate matrix, by its series and squaring. */
static matrix chances(const inq_substitution *model, double time)
{
    const size_t size = model->states;
    matrix rates = {0}, sum = {0};
    double changes = 0;
    for (size_t i = 0; i < size; i++) {
        sum.of[i][i] = 1;
        for (size_t j = 0; j < size; j++) {
            rates.of[i][j] += model->exchange[i][j] * model->frequency[j];
            rates.of[i][i] -= model->exchange[i][j] * model->frequency[j];
        }
        changes -= model->frequency[i] * rates.of[i][i];
    }
    matrix term = sum;
    for (int power = 1; power < 8; power++) {
        term = multiply(&term, &rates, size, time / changes / 256 / power);
        for (size_t i = 0; i < size * size; i++)
            sum.of[i / size][i % size] += term.of[i / size][i % size];
    }
    for (int i = 0; i < 8; i++)
        sum = multiply(&sum, &sum, size, 1);
    return sum;
}

static inq_substitution model_of(const inq_likelihood *found)
{
    inq_substitution model = {.states = INQ_BASES};
    const double *rate = found->rates;
    for (size_t i = 0; i < INQ_BASES; i++) {
        model.frequency[i] = found->frequencies[i];
        for (size_t j = i + 1; j < INQ_BASES; j++)
            model.exchange[i][j] = model.exchange[j][i] = *rate++;
    }
    if (strcmp(found->model, "LG+G4") == 0)
        inq_substitution_lg(&model);
    return model;
}

typedef struct {
    const inq_tree *tree;
    const inq_substitution *model;
    const matrix *edges; /* by node */
    const int *seen;     /* each node's state, or -1 */
} column;

/* Sums over every way to give states to the nodes from this one on. */
static long double enumerate(const column *c, uint32_t node, int *states)
{
    if (node == inq_tree_size(c->tree))
        return 1;
    long double sum = 0;
    for (int state = 0; state < (int)c->model->states; state++) {
        if (c->seen[node] >= 0 && c->seen[node] != state)
            continue;
        states[node] = state;
        sum += (node ? c->edges[node].of[states[inq_tree_parent(c->tree, node)]][state]
                     : c->model->frequency[state]) *
               enumerate(c, node + 1, states);
    }
    return sum;
}

/* The same sum by Felsenstein's pruning, for larger trees. */
static long double prune(const column *c)
{
    const size_t states = c->model->states;
    long double *below = g_new0(long double, inq_tree_size(c->tree) * states), sum = 0;
    for (size_t i = 0; i < inq_tree_size(c->tree) * states; i++)
        below[i] = c->seen[i / states] < 0 || c->seen[i / states] == (int)(i % states);
    for (uint32_t node = inq_tree_size(c->tree); --node > 0;) {
        for (size_t i = 0; i < states; i++) {
            long double arriving = 0;
            for (size_t j = 0; j < states; j++)
                arriving += c->edges[node].of[i][j] * below[node * states + j];
            below[inq_tree_parent(c->tree, node) * states + i] *= arriving;
        }
    }
    for (size_t i = 0; i < states; i++)
        sum += c->model->frequency[i] * below[i];
    g_free(below);
    return sum;
}

static double plain_score(const inq_tree *tree, const char *fasta, const inq_likelihood *found)
{
    const inq_substitution model = model_of(found);
    const char *letters = model.states == INQ_BASES ? bases : INQ_AMINO_LETTERS;
    const uint32_t size = inq_tree_size(tree);
    double rates[INQ_CATEGORIES], score = 0;
    inq_gamma_rates(found->shape, rates);
    g_autofree matrix *edges = g_new(matrix, (size_t)INQ_CATEGORIES * size);
    g_autofree const char **rows = g_new0(const char *, size);
    g_autofree int *seen = g_new(int, size);
    for (uint32_t node = 0; node < size; node++) {
        for (size_t i = 0; i < INQ_CATEGORIES; i++)
            edges[i * size + node] = chances(&model, rates[i] * inq_tree_length(tree, node));
        if (inq_tree_is_leaf(tree, node)) {
            g_autofree char *header = g_strdup_printf(">%s\n", inq_tree_name(tree, node));
            rows[node] = strstr(fasta, header) + strlen(header);
        }
    }
    for (size_t place = 0; place < strcspn(strchr(fasta, '\n') + 1, "\n"); place++) {
        for (uint32_t node = 0; node < size; node++) {
            const char *letter = rows[node] ? strchr(letters, rows[node][place]) : NULL;
            seen[node] = letter ? (int)(letter - letters) : -1;
        }
        long double sum = 0;
        for (size_t i = 0; i < INQ_CATEGORIES; i++) {
            const column c = {tree, &model, edges + i * size, seen};
            int states[8];
            sum += size <= INQ_COUNT_OF(states) ? enumerate(&c, 0, states) : prune(&c);
        }
        score += (double)logl(sum / INQ_CATEGORIES);
    }
    return score;
}

/* ---- Tests ---- */

static inq_tree *checked_tree(const char *fasta, inq_likelihood *found)
{
    inq_alignment *alignment = test_alignment_of(fasta);
    inq_tree *tree;
    assert_ok(test_learn_ml((inq_tree_options){.ml = alignment}, (inq_plan){0}, &tree, found));
    const double plain = plain_score(tree, fasta, found);
    if (!(fabs(found->log_likelihood - plain) < 0.002 - 2e-6 * plain))
        fail_msg("the log-likelihood is %f, not %f", plain, found->log_likelihood);
    inq_alignment_free(alignment);
    return tree;
}

static void check_evolved(uint32_t leaves, test_evolution how, uint64_t seed)
{
    g_autoptr(inq_tree) target = test_tree_yule(seed, leaves);
    g_autofree char *fasta = test_evolve(target, how, seed);
    inq_likelihood found;
    inq_tree_free(checked_tree(fasta, &found));
}

static void tiny_trees_agree_with_brute_force(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++)
        check_evolved(2 + seed % 4, (test_evolution){"AACGGGT", 20 + 9 * seed, 0.5, 0.2}, seed);
    for (uint32_t leaves = 2; leaves <= 4; leaves++)
        check_evolved(leaves, (test_evolution){INQ_AMINO_LETTERS, 40, 1, 0.1}, leaves);
}

/* These have several levels of regions, blank blocks, and likelihoods far below any float. */
static void large_trees_agree_with_plain_pruning(void **state)
{
    (void)state;
    check_evolved(400, (test_evolution){"ACCGTT", 150, 1, 0.8}, 1);
    check_evolved(80, (test_evolution){INQ_AMINO_LETTERS, 70, 2, 0.7}, 2);
}

static void odd_alignments_have_their_likelihood(void **state)
{
    (void)state;
    static const char *const texts[] = {
        ">a\nACGT\n>b\nACGT\n>c\nACGT\n",
        ">a\nAAAA\n>b\nAAAA\n",
        ">a\nA\n>b\nC\n>c\nG\n>d\nT\n",
        ">a\nACGTAC\n>b\n------\n>c\nACGTTC\n>d\nNNNNNN\n>e\nARGYTC\n",
        ">a\nACG---\n>b\n---TAC\n>c\nACT---\n>d\n---TAA\n",
        ">a\nAAAAAACC\n>b\nCCCCCCAA\n>c\nAAAAAACC\n>d\nCCCCCCAA\n",
    };
    for (size_t i = 0; i < INQ_COUNT_OF(texts); i++) {
        inq_likelihood found;
        inq_tree_free(checked_tree(texts[i], &found));
    }
}

static void no_length_could_be_much_better(void **state)
{
    (void)state;
    g_autoptr(inq_tree) target = test_tree_yule(3, 12);
    g_autofree char *fasta = test_evolve(target, (test_evolution){bases, 300, 0.5, 0.2}, 3);
    inq_likelihood found;
    g_autoptr(inq_tree) tree = checked_tree(fasta, &found);
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        const double length = tree->nodes.at[node].length;
        for (int way = -1; way <= 1; way += 2) {
            tree->nodes.at[node].length = fmax(length + way * (0.2 * length + 0.002), 0);
            assert_true(plain_score(tree, fasta, &found) < found.log_likelihood + 0.1);
        }
        tree->nodes.at[node].length = length;
    }
}

static void gamma_rates_are_those_that_yang_lists(void **state)
{
    (void)state;
    static const double expected[] = {0.0334, 0.2519, 0.8203, 2.8944};
    double rates[INQ_CATEGORIES];
    inq_gamma_rates(0.5, rates);
    for (size_t i = 0; i < INQ_CATEGORIES; i++)
        assert_true(fabs(rates[i] - expected[i]) < 1e-4);
}

/* Leaves that have changed places are too far from home for interchanges alone. */
static void the_search_mends_a_spoiled_tree(void **state)
{
    (void)state;
    g_autoptr(inq_tree) start = test_tree_yule(4, 60);
    g_autofree char *fasta = test_evolve(start, (test_evolution){bases, 600, 0.5}, 4);
    inq_alignment *alignment = test_alignment_of(fasta);
    const inq_tree_options options = {.ml = alignment};
    inq_likelihood from_truth, from_spoiled;
    g_autoptr(inq_tree) best = NULL;
    g_autoptr(inq_tree) mended = NULL;
    assert_ok(inq_tree_refine(start, &options, &(inq_plan){0}, &best, &from_truth));

    inq_tree_node *last = &INQ_LAST(start->nodes), *first = start->nodes.at;
    while (first->name == INQ_NONE)
        first++;
    const uint32_t name = first->name;
    first->name = last->name;
    last->name = name;
    assert_true(plain_score(start, fasta, &from_truth) < from_truth.log_likelihood - 100);
    assert_ok(inq_tree_refine(start, &options, &(inq_plan){0}, &mended, &from_spoiled));
    assert_true(from_spoiled.regrafts > 0);
    assert_true(from_spoiled.log_likelihood > from_truth.log_likelihood - 3);
    inq_alignment_free(alignment);
}

/* A round of each kind, from lengths that are all alike. */
static double run_rounds(const inq_pruning_kernels *kernels, const inq_alignment *alignment,
                         const inq_tree *target)
{
    INQ_AUTO_CLEAR(inq_phylogeny_clear)
    inq_phylogeny tree = {
        .kernels = kernels, .plan = &(inq_plan){0}, .shortest = 1e-6, .least_gain = 0.1};
    assert_ok(inq_tree_match(target, inq_alignment_names(alignment), &tree.nodes));
    assert_ok(inq_tree_nodes_resolve(&tree.nodes));
    for (size_t node = 0; node < tree.nodes.size; node++)
        tree.nodes.at[node].length = 0.1;
    inq_tree_nodes_reroot(tree.nodes.at, (uint32_t)tree.nodes.size - 1);
    assert_ok(inq_patterns_set(&tree.patterns, alignment));
    const bool is_protein = inq_alignment_is_protein(alignment);
    if (is_protein)
        inq_substitution_lg(&tree.model);
    else
        inq_substitution_gtr(&tree.model, (double[]){1, 2, 3, 4});
    assert_ok(inq_phylogeny_begin(&tree));

    inq_gains moves, lengths;
    double score;
    assert_ok(inq_rates_fit_blocks(&tree));
    assert_ok(inq_sweep(&tree, (inq_work){.interchanges = true, .regrafts = true}, &moves));
    assert_true(moves.interchanges + moves.regrafts > 0);
    for (int deep = 0; deep < 2; deep++) {
        inq_likelihood estimate;
        assert_ok(inq_rates_fit_gamma(&tree, deep, &estimate));
        assert_ok(inq_sweep_score(&tree, &score, NULL));
        assert_true(fabs(estimate.log_likelihood - score) < 0.05);
    }
    assert_ok(inq_sweep(&tree, (inq_work){.gradient = !is_protein}, &lengths));
    assert_ok(inq_sweep_score(&tree, &score, NULL));
    return score + moves.gain + lengths.gradient.of[0][1];
}

static void processors_differ_only_in_rounding(void **state)
{
    (void)state;
    g_autoptr(inq_tree) rooted = test_tree_yule(5, 40);
    g_autoptr(inq_tree) target = NULL;
    assert_ok(inq_tree_build(rooted->nodes.at, rooted->nodes.size, rooted->names, &target));
    for (int protein = 0; protein < 2; protein++) {
        const test_evolution how = {protein ? INQ_AMINO_LETTERS : bases, 90, 0.5, 0.6};
        g_autofree char *fasta = test_evolve(target, how, 5);
        inq_alignment *alignment = test_alignment_of(fasta);
        const double portable = run_rounds(&inq_portable_pruning, alignment, target);
        const double fastest = run_rounds(inq_fastest_pruning(), alignment, target);
        assert_true(fabs(fastest / portable - 1) < 1e-5);
#ifdef __x86_64__
        if (inq_fastest_pruning() == &inq_avx512_pruning)
            assert_true(fastest == run_rounds(&inq_avx2_pruning, alignment, target));
#endif
        inq_alignment_free(alignment);
    }
}

static void a_tree_must_have_all_the_sequences(void **state)
{
    (void)state;
    g_autoptr(inq_tree) small = test_tree_yule(6, 4);
    g_autofree char *fasta = test_evolve(small, (test_evolution){bases, 30, 1}, 6);
    g_autofree char *more = g_strconcat(fasta, ">new", strrchr(fasta, '>') + 1, NULL);
    inq_alignment *alignment = test_alignment_of(more);
    inq_tree *tree;
    inq_likelihood found;
    assert_fails(
        inq_tree_refine(small, &(inq_tree_options){.ml = alignment}, &(inq_plan){0}, &tree, &found),
        INQ_BAD_INPUT, "only 4 of the 5");
    inq_alignment_free(alignment);
}

typedef struct {
    const inq_tree *start;
    inq_tree_options options;
} job;

static inq_status refine_once(void *context)
{
    const job *j = context;
    g_autoptr(inq_tree) tree = NULL;
    inq_likelihood found;
    return inq_tree_refine(j->start, &j->options, &(inq_plan){0}, &tree, &found);
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    g_autoptr(inq_tree) start = test_tree_yule(7, 20);
    g_autofree char *fasta = test_evolve(start, (test_evolution){bases, 12, 0.3}, 7);
    inq_alignment *alignment = test_alignment_of(fasta);
    test_sweep_allocations(refine_once, &(job){start, {.ml = alignment, .support = true}});
    inq_alignment_free(alignment);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_trees_agree_with_brute_force),
        cmocka_unit_test(large_trees_agree_with_plain_pruning),
        cmocka_unit_test(odd_alignments_have_their_likelihood),
        cmocka_unit_test(no_length_could_be_much_better),
        cmocka_unit_test(gamma_rates_are_those_that_yang_lists),
        cmocka_unit_test(the_search_mends_a_spoiled_tree),
        cmocka_unit_test(processors_differ_only_in_rounding),
        cmocka_unit_test(a_tree_must_have_all_the_sequences),
        cmocka_unit_test(survives_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
