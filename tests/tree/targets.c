#include "tree/targets.h"

#include <math.h>
#include <string.h>

static inq_tree *finish(inq_tree_nodes *nodes, uint32_t items)
{
    inq_names *names = test_names(items);
    inq_tree *tree;
    assert_ok(inq_tree_build(nodes->at, nodes->size, names, &tree));
    inq_names_free(names);
    inq_free(nodes->at);
    return tree;
}

static uint32_t add(inq_tree_nodes *nodes, uint32_t parent, uint32_t item, double length)
{
    assert_ok(INQ_PUSH(*nodes, (inq_tree_node){parent, item, length, NAN}));
    return (uint32_t)nodes->size - 1;
}

static double draw_length(test_tree_shape shape, inq_random *random)
{
    if (shape.topological)
        return 1;
    return shape.ties && inq_random_below(random, 6) == 0 ? 0 : 0.01 + inq_random_real(random);
}

inq_tree *test_tree_random(test_tree_shape shape, inq_random *random, uint32_t size)
{
    uint32_t *order, *degree;
    assert_ok(INQ_NEW(order, size));
    assert_ok(INQ_NEW(degree, 2 * size));
    inq_random_order(random, order, size);
    inq_tree_nodes nodes = {0};
    add(&nodes, INQ_NONE, order[0], 0);
    for (uint32_t i = 1; i < size;) {
        uint32_t at = inq_random_below(random, nodes.size);
        if (at > 0 && !shape.topological && nodes.at[at].name != INQ_NONE) {
            const uint32_t fork =
                add(&nodes, nodes.at[at].parent, INQ_NONE, draw_length(shape, random));
            nodes.at[at].parent = fork;
            degree[at = fork] = 2;
        }
        if (degree[at] == shape.degree)
            continue;
        degree[at]++;
        degree[add(&nodes, at, order[i++], draw_length(shape, random))] = 1;
    }
    inq_free(order);
    inq_free(degree);
    return finish(&nodes, size);
}

/* The longest paths get the lowest numbers, so that every tie goes the way the lower bound needs.
 */
inq_tree *test_tree_family(uint32_t i, uint32_t degree)
{
    inq_tree_nodes nodes = {0};
    for (uint32_t j = i, stem = INQ_NONE; j > 0; j--) {
        stem = add(&nodes, stem, (uint32_t)nodes.size, 1);
        for (uint32_t arm = 0; arm < degree - 2; arm++)
            for (uint32_t step = 1, tip = stem; step < j; step++)
                tip = add(&nodes, tip, (uint32_t)nodes.size, 1);
    }
    return finish(&nodes, (uint32_t)nodes.size);
}

inq_tree *test_tree_parse(const char *newick)
{
    inq_source *source;
    inq_tree *tree;
    assert_ok(inq_source_from_memory("tree", newick, strlen(newick), &source));
    assert_ok(inq_tree_read(source, NULL, &tree));
    inq_source_free(source);
    return tree;
}

double *test_tree_distances(const inq_tree *tree, const inq_names *names)
{
    const size_t size = inq_names_size(names);
    uint32_t *leaf = calloc(size + 1, sizeof *leaf);
    double *distances = calloc(size * size + 1, sizeof *distances);
    require(leaf && distances);
    size_t found = 0;
    for (uint32_t node = 0; node < inq_tree_size(tree); node++) {
        const char *name = inq_tree_is_leaf(tree, node) ? inq_tree_name(tree, node) : NULL;
        if (name && inq_names_find(names, name) != INQ_NONE) {
            leaf[inq_names_find(names, name)] = node;
            found++;
        }
    }
    require(found == size);
    for (size_t pair = 0; pair < size * size; pair++) {
        for (uint32_t a = leaf[pair / size], b = leaf[pair % size]; a != b;) {
            uint32_t *later = a > b ? &a : &b;
            distances[pair] += inq_tree_length(tree, *later);
            *later = inq_tree_parent(tree, *later);
        }
    }
    free(leaf);
    return distances;
}

double test_tree_gap(const inq_tree *tree, const inq_tree *other)
{
    inq_names *names;
    assert_ok(inq_tree_leaves(tree, &names));
    double *a = test_tree_distances(tree, names), *b = test_tree_distances(other, names), gap = 0;
    for (size_t i = 0; i < (size_t)inq_names_size(names) * inq_names_size(names); i++)
        gap = fmax(gap, isnan(b[i]) ? INFINITY : fabs(a[i] - b[i]));
    free(a);
    free(b);
    inq_names_free(names);
    return gap;
}

uint32_t test_tree_inner_edges(const inq_tree *tree, double longer_than)
{
    uint32_t edges = 0;
    for (uint32_t node = 1; node < inq_tree_size(tree); node++)
        edges += !inq_tree_is_leaf(tree, node) && inq_tree_length(tree, node) > longer_than;
    return edges;
}

bool test_tree_is_same(const inq_tree *target, const inq_tree *learned)
{
    return test_tree_gap(target, learned) < 1e-9 &&
           test_tree_inner_edges(learned, 0) == test_tree_inner_edges(target, 0);
}

inq_tree *test_tree_relearn(const inq_tree *tree, const inq_tree_options *options, uint64_t seed,
                            inq_tree_summary *summary, uint64_t *questions)
{
    inq_oracle *oracle;
    inq_tree *learned;
    const inq_plan plan = {.seed = seed, .reliable = true};
    assert_ok(inq_oracle_from_tree(tree, tree->names, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    assert_ok(inq_tree_learn(oracle, tree->names, options, &plan, &learned, summary));
    *questions = inq_oracle_facts(oracle).questions;
    inq_oracle_free(oracle);
    return learned;
}

double test_tree_ask(inq_oracle *oracle, uint32_t a, uint32_t b)
{
    const uint32_t items[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    inq_answer answer;
    assert_ok(inq_oracle_ask(oracle, &(inq_question){INQ_ASK_DISTANCE, 0, 2, items}, 1, &answer));
    return answer.reply == INQ_ANSWERED ? answer.value : NAN;
}
