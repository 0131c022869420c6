#include "tree/evolve.h"

#include "support/harness.h"

#include <glib.h>
#include <math.h>
#include <string.h>

char *test_evolve(const inq_tree *tree, test_evolution how, uint64_t seed)
{
    GRand *random = g_rand_new_with_seed((uint32_t)seed);
    GString *fasta = g_string_new(NULL);
    char *all = g_malloc((size_t)inq_tree_size(tree) * how.columns);
    for (uint32_t node = 0; node < inq_tree_size(tree); node++) {
        char *own = all + (size_t)node * how.columns;
        for (uint32_t column = 0; column < how.columns; column++) {
            const double rate = how.stretch * (column % 3 ? 0.4 : 2.2);
            if (node && g_rand_double(random) < exp(-rate * inq_tree_length(tree, node)))
                own[column] = all[(size_t)inq_tree_parent(tree, node) * how.columns + column];
            else
                own[column] = how.letters[g_rand_int_range(random, 0, (int)strlen(how.letters))];
        }
        if (!inq_tree_is_leaf(tree, node))
            continue;
        if (g_rand_double(random) < how.gappy)
            memset(own, '-', how.columns * 2 / 3 - node % 3);
        g_string_append_printf(fasta, ">%s\n%.*s\n", inq_tree_name(tree, node), (int)how.columns,
                               own);
    }
    g_free(all);
    g_rand_free(random);
    return g_string_free(fasta, false);
}

inq_alignment *test_alignment_of(const char *fasta)
{
    inq_source *source;
    inq_alignment *alignment;
    assert_ok(inq_source_from_memory("test", fasta, strlen(fasta), &source));
    assert_ok(inq_alignment_read(source, NULL, &alignment));
    inq_source_free(source);
    return alignment;
}

inq_status test_learn_ml(inq_tree_options options, inq_plan plan, inq_tree **tree,
                         inq_likelihood *likelihood)
{
    inq_oracle *oracle = NULL;
    inq_tree_summary summary = {0};
    inq_status status;
    *tree = NULL;
    TEST_CHECK(inq_oracle_from_alignment(options.ml, INQ_MODEL_DEFAULT, &oracle));
    TEST_CHECK(
        inq_tree_learn(oracle, inq_alignment_names(options.ml), &options, &plan, tree, &summary));
done:
    *likelihood = summary.likelihood;
    inq_oracle_free(oracle);
    return status;
}
