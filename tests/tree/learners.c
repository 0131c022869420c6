#include "tree/learners.h"

#include "oracle/oracle.h"

#include <math.h>

typedef struct {
    const test_tree_setting *setting;
    inq_tree *tree;
} target;

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    target *t = malloc(sizeof *t);
    require(t);
    t->setting = settings;
    t->tree = test_tree_random(t->setting->shape, random, size);
    return t;
}

static inq_status forward(void *inner, const inq_round *round)
{
    return inq_oracle_forward(inner, round);
}

static void describe_as_costly(const void *inner, inq_facts *facts)
{
    (void)inner;
    facts->cheap = false;
}

static inq_status simulate(const void *self, inq_oracle **oracle)
{
    static const inq_oracle_type costly = {.answer = forward, .describe = describe_as_costly};
    const target *t = self;
    INQ_TRY(inq_oracle_from_tree(t->tree, t->tree->names, oracle));
    return t->setting->cheap ? INQ_OK : inq_oracle_wrap(oracle, &costly, *oracle);
}

static inq_status learn(const void *settings, const void *self, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    const inq_tree_options options = {.method = ((const test_tree_setting *)settings)->method};
    const inq_names *names = ((const target *)self)->tree->names;
    inq_tree_summary summary;
    inq_tree *tree;
    const inq_status status = inq_tree_learn(oracle, names, &options, plan, &tree, &summary);
    require((tree != NULL) == inq_has_result(status));
    uint32_t leaves = 0;
    for (uint32_t node = 0; tree && node < inq_tree_size(tree); node++) {
        leaves += inq_tree_is_leaf(tree, node);
        require(inq_tree_length(tree, node) >= 0);
    }
    require(!tree || leaves == inq_names_size(names));
    *result = tree;
    return status;
}

static bool matches(const void *self, const void *result)
{
    const target *t = self;
    return t->setting->method == INQ_TREE_NOISY ? test_tree_gap(t->tree, result) < 1e-3
                                                : test_tree_is_same(t->tree, result);
}

static double bound(const void *self)
{
    const target *t = self;
    const double size = inq_names_size(t->tree->names), pairs = size * (size - 1) / 2;
    if (t->setting->method == INQ_TREE_NOISY)
        return fmin(5 * size * log2(size), pairs + 1); /* and an item against itself */
    return fmin((t->setting->method == INQ_TREE_EXACT ? 1 : 2) * size * log2(size) + 64, pairs);
}

static double multiply(const void *self, double truth, inq_random *random)
{
    (void)self;
    return truth * pow(10, 2 * inq_random_real(random) - 1);
}

static void free_target(void *self)
{
    inq_tree_free(((target *)self)->tree);
    free(self);
}

static void free_result(void *tree)
{
    inq_tree_free(tree);
}

test_learner test_tree_learner(const test_tree_setting *setting)
{
    return (test_learner){
        .settings = setting,
        .generate = generate,
        .simulate = simulate,
        .learn = learn,
        .matches = matches,
        .bound = bound,
        .free_target = free_target,
        .free_result = free_result,
        .corrupt = setting->by_factor ? multiply : NULL,
    };
}
