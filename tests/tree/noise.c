#include "tree/noise.h"

#include "base/table.h"
#include "oracle/oracle.h"

#include <math.h>
#include <stdatomic.h>

inq_tree *test_tree_yule(uint64_t seed, uint32_t size)
{
    inq_random random = inq_random_from(seed);
    inq_tree_node *nodes = calloc(2 * (size_t)size, sizeof *nodes);
    uint32_t *leaf_of = calloc(size, sizeof *leaf_of), count = 1;
    require(nodes && leaf_of);
    nodes[0] = (inq_tree_node){INQ_NONE, 0, 0, NAN};
    for (uint32_t item = 1; item < size; item++) {
        const uint32_t halves[2] = {inq_random_below(&random, item), item};
        const uint32_t parent = leaf_of[halves[0]];
        nodes[parent].name = INQ_NONE;
        for (int i = 0; i < 2; i++) {
            leaf_of[halves[i]] = count;
            nodes[count++] =
                (inq_tree_node){parent, halves[i], 0.01 + 0.04 * inq_random_real(&random), NAN};
        }
    }
    inq_names *names = test_names(size);
    inq_tree *tree;
    assert_ok(inq_tree_build(nodes, count, names, &tree));
    inq_names_free(names);
    free(nodes);
    free(leaf_of);
    return tree;
}

typedef struct {
    inq_oracle *truth;
    test_noise noise;
    size_t size;
    atomic_uchar *attempts; /* by pair */
    atomic_uint answers, repeats, gross, is_out_of_turn;
} box;

static inq_answer distort(box *b, const inq_question *question, double distance)
{
    const test_noise *noise = &b->noise;
    const bool is_self = question->items[0] == question->items[1];
    const size_t pair = question->items[0] * b->size + question->items[1];
    inq_random random = inq_random_from(pair);
    inq_random anew = inq_random_from(~(pair << 8 | question->attempt % 256));
    if (noise->at_random && !is_self)
        distance = (double)(inq_mix(pair ^ inq_mix((uint64_t)(distance * 1e15))) >> 11) * 0x1p-53;
    distance = distance * (noise->scale > 0 ? noise->scale : 1) + noise->floor;
    distance *= 1 + noise->error * (2 * inq_random_real(&random) - 1);
    distance *= 1 + noise->jitter * (2 * inq_random_real(&anew) - 1);
    if (noise->too_far > 0 && distance > noise->too_far)
        distance = noise->jump;
    if (inq_random_real(&anew) < noise->gross) {
        distance *= pow(10, 2 * inq_random_real(&anew) - 1);
        b->gross++;
    }
    if (noise->similarity > 0 && distance < INFINITY)
        distance = noise->similarity - distance;
    if (noise->changes_after && ++b->answers > noise->changes_after)
        distance = (noise->then_times > 0 ? distance * noise->then_times : 0) + noise->then_plus;
    if (inq_random_real(&random) < noise->skipped || (is_self && noise->no_diagonal))
        return (inq_answer){INQ_CANNOT_TELL};
    const bool fails = !is_self && inq_random_real(&random) < noise->failed;
    return (inq_answer){INQ_ANSWERED, fails ? INFINITY : distance};
}

static inq_status answer_round(void *self, const inq_round *round)
{
    box *b = self;
    for (size_t i = 0; i < round->size; i++) {
        const inq_question *question = &round->questions[i];
        const uint32_t *items = question->items;

        /* Control questions on an item and itself number their attempts apart. */
        if (items[0] != items[1])
            b->is_out_of_turn |= b->attempts[items[0] * b->size + items[1]]++ != question->attempt;
        b->repeats += question->attempt > 0;
        inq_answer truth;
        INQ_TRY(inq_oracle_ask(b->truth, question, 1, &truth));
        INQ_TRY(inq_round_deliver(round, i, distort(b, question, truth.value)));
    }
    return INQ_OK;
}

static void describe(const void *self, inq_facts *facts)
{
    facts->reentrant = facts->cheap = ((const box *)self)->noise.built_in;
}

test_outcome test_noisy_learn(const inq_tree *target, test_noise noise, inq_tree_options options,
                              inq_plan plan, uint64_t budget)
{
    static const inq_oracle_type type = {answer_round, describe};
    box b = {.noise = noise, .size = inq_names_size(target->names)};
    b.attempts = calloc(b.size * b.size, sizeof *b.attempts);
    require(b.attempts);
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_tree(target, target->names, &b.truth));
    assert_ok(inq_oracle_new(&type, &b, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    if (budget)
        assert_ok(inq_oracle_add_budget(&oracle, budget));

    test_outcome got = {0};
    plan.errors = &got.errors;
    got.status = inq_tree_learn(oracle, target->names, &options, &plan, &got.tree, &got.summary);
    got.facts = inq_oracle_facts(oracle);
    got.repeats = b.repeats;
    got.gross = b.gross;
    require(!b.is_out_of_turn);
    size_t leaves = 0;
    for (uint32_t node = 0; got.tree && node < inq_tree_size(got.tree); node++) {
        leaves += inq_tree_is_leaf(got.tree, node);
        require(inq_tree_length(got.tree, node) >= 0 && isfinite(inq_tree_length(got.tree, node)));
    }
    require(!got.tree || leaves == b.size);
    inq_oracle_free(oracle);
    inq_oracle_free(b.truth);
    free(b.attempts);
    return got;
}

/* For each node, a hash of the split that its edge makes among these names. */
static uint64_t *hash_splits(const inq_tree *tree, const inq_names *names)
{
    uint64_t *hashes = calloc(inq_tree_size(tree), sizeof *hashes);
    require(hashes);
    for (uint32_t node = inq_tree_size(tree); node-- > 1;) {
        const char *name = inq_tree_is_leaf(tree, node) ? inq_tree_name(tree, node) : "";
        const uint32_t item = inq_names_find(names, name);
        if (item != INQ_NONE)
            hashes[node] = inq_mix(item + 1);
        hashes[inq_tree_parent(tree, node)] ^= hashes[node];
    }
    for (uint32_t node = inq_tree_size(tree); node-- > 1;)
        hashes[node] = INQ_MIN(hashes[node], hashes[node] ^ hashes[0]);
    return hashes;
}

bool *test_splits_shared(const inq_tree *tree, const inq_tree *other)
{
    uint64_t *ours = hash_splits(tree, tree->names), *thalves = hash_splits(other, tree->names);
    bool *shared = calloc(inq_tree_size(tree), sizeof *shared);
    require(shared);
    inq_table table = {0};
    for (uint32_t node = 1, number; node < inq_tree_size(other); node++)
        assert_ok(inq_table_add(&table, &thalves[node], sizeof *thalves, &number));
    for (uint32_t node = 1; node < inq_tree_size(tree); node++)
        shared[node] = inq_table_find(&table, &ours[node], sizeof *ours) != INQ_NONE;
    inq_table_clear(&table);
    free(ours);
    free(thalves);
    return shared;
}

double test_splits_missed(const inq_tree *tree, const inq_tree *other)
{
    bool *shared = test_splits_shared(tree, other);
    double inner = 0, missed = 0;
    for (uint32_t node = 1; node < inq_tree_size(tree); node++) {
        inner += !inq_tree_is_leaf(tree, node);
        missed += !shared[node];
    }
    free(shared);
    return missed / fmax(inner, 1);
}
