/* How the tree learners end when answers are grossly wrong. The optional arguments are the trials,
 * the items, and words that a row's title must hold. */
#include "tree/learners.h"

#include <string.h>

static const struct {
    const char *title;
    test_tree_setting setting;
} rows[] = {
    {"tree, exact, off by one", {INQ_TREE_EXACT, {3}}},
    {"tree, exact, by a factor", {INQ_TREE_EXACT, {6}, .by_factor = true}},
    {"tree, exact, hop counts", {INQ_TREE_EXACT, {4, .topological = true}}},
    {"tree, longest-path, off by one", {INQ_TREE_LONGEST_PATH, {3}}},
    {"tree, longest-path, hop counts", {INQ_TREE_LONGEST_PATH, {4, .topological = true}}},
    {"tree, noisy, off by one", {INQ_TREE_NOISY, {3}}},
    {"tree, noisy, by a factor", {INQ_TREE_NOISY, {6}, .by_factor = true}},
    {"tree, noisy, hop counts", {INQ_TREE_NOISY, {4, .topological = true}}},
};

int main(int argc, char **argv)
{
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1000;
    const uint32_t size = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        if (argc > 3 && !strstr(rows[i].title, argv[3]))
            continue;
        const test_learner learner = test_tree_learner(&rows[i].setting);
        const uint32_t usual = rows[i].setting.method == INQ_TREE_NOISY ? 50 : 80;
        test_learner_print_outcomes(rows[i].title, &learner, size ? size : usual, trials);
    }
    return 0;
}
