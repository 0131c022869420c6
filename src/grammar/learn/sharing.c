/* Tests of the ways in which an edge may share leaves. An operator fixes which of its targets hold
 * which leaves, so add(B[?x], E[]) and add(E[], B[?x]) are two operators, and the examples may show
 * only one. Each known operator is therefore varied at one or two targets. A variant that the black
 * box accepts becomes known, and is varied in its turn. */
#include "base/bits.h"
#include "grammar/learn/tester.h"
#include "grammar/learn/tuning.h"
#include "grammar/order.h"

/* An edge operator that can be changed. Its leaves need not be in order, nor all in use. */
typedef struct {
    const char *label;
    INQ_ARRAY(inq_edge_target) targets; /* `argument` says only whether it is one */
    inq_indices positions;
    uint64_t open[INQ_LEAF_WORDS];
} operator_draft;

typedef struct {
    inq_tester *tester;
    operator_draft draft;
    INQ_ARRAY(inq_edge_target) targets; /* these two are those of the variant being made */
    inq_indices positions;
    inq_table variants;
    inq_indices by_rank[INQ_MOST_LEAVES + 1]; /* the states */
} variant_search;

static void search_clear(variant_search *s)
{
    INQ_FREE(s->draft.targets.at, s->draft.positions.at, s->targets.at, s->positions.at);
    inq_table_clear(&s->variants);
    for (size_t rank = 0; rank <= INQ_MOST_LEAVES; rank++)
        inq_free(s->by_rank[rank].at);
}

/* Lists the draft's targets, with the leaves numbered by first appearance. Gives no `shape` if a
 * leaf is a target twice, or if only one argument has a leaf that closes here. */
static inq_status list_targets(variant_search *s, uint32_t *drafted, inq_operator_shape *shape)
{
    uint32_t appearance[INQ_MOST_LEAVES] = {0}, direct[INQ_MOST_LEAVES] = {0};
    uint32_t references[INQ_MOST_LEAVES] = {0};
    s->targets.size = s->positions.size = 0;
    for (size_t i = 0; i < s->draft.targets.size; i++) {
        const inq_edge_target target = s->draft.targets.at[i];
        const bool is_leaf = target.argument == INQ_NONE;
        INQ_TRY(INQ_PUSH(s->targets, (inq_edge_target){is_leaf ? INQ_NONE : shape->arguments++,
                                                       (uint32_t)s->positions.size, target.size}));
        for (uint32_t k = 0; k < target.size; k++) {
            const uint32_t leaf = s->draft.positions.at[target.first + k];
            if (!references[leaf]++)
                drafted[appearance[leaf] = shape->leaves++] = leaf;
            direct[leaf] += is_leaf;
            INQ_TRY(INQ_PUSH(s->positions, appearance[leaf]));
        }
    }
    for (uint32_t i = 0; i < shape->leaves; i++) {
        const uint32_t leaf = drafted[i];
        if (direct[leaf] > 1 ||
            (!direct[leaf] && references[leaf] == 1 && !inq_bits_has(s->draft.open, leaf)))
            return INQ_OK;
    }
    shape->label = s->draft.label;
    return INQ_OK;
}

/* Keeps the draft, if it is an operator and a new one. */
static inq_status add_variant(variant_search *s)
{
    uint32_t drafted[INQ_MOST_LEAVES], order[INQ_MOST_LEAVES], place_of[INQ_MOST_LEAVES];
    uint32_t open[INQ_MOST_LEAVES], conflict[3], op, number;
    inq_operator_shape shape = {INQ_EDGE, .arity = (uint32_t)s->draft.targets.size, .open = open};
    INQ_TRY(list_targets(s, drafted, &shape));
    shape.targets = s->targets.at;
    shape.positions = s->positions.at;
    if (!shape.label || inq_leaves_order(shape.targets, shape.arity, shape.positions, shape.leaves,
                                         order, conflict))
        return INQ_OK;
    for (uint32_t place = 0; place < shape.leaves; place++) {
        place_of[order[place]] = place;
        if (inq_bits_has(s->draft.open, drafted[order[place]]))
            open[shape.rank++] = place;
    }
    for (size_t i = 0; i < s->positions.size; i++)
        s->positions.at[i] = place_of[s->positions.at[i]];
    INQ_TRY(inq_operator_add(s->tester->algebra, &shape, &op));
    if (inq_table_find(&s->tester->hypothesis->operators, &op, sizeof op) != INQ_NONE)
        return INQ_OK;
    return inq_table_add(&s->variants, &op, sizeof op, &number);
}

/* Tries the draft with two targets changed, which may be the same one. */
static inq_status vary(variant_search *s, size_t i, inq_edge_target at_i, size_t k,
                       inq_edge_target at_k)
{
    inq_edge_target *targets = s->draft.targets.at;
    const inq_edge_target old[] = {targets[i], targets[k]};
    targets[i] = at_i, targets[k] = at_k;
    const inq_status status = add_variant(s);
    targets[i] = old[0], targets[k] = old[1];
    return status;
}

/* Gives a target no leaves, or those of another, or exchanges the two. */
static inq_status vary_targets(variant_search *s)
{
    const inq_edge_target plain = {0};
    for (size_t i = 0; i < s->draft.targets.size; i++) {
        const inq_edge_target own = s->draft.targets.at[i], below = {0, own.first, own.size};
        if (!own.size)
            continue;
        INQ_TRY(vary(s, i, plain, i, plain));
        INQ_TRY(vary(s, i, below, i, below));
        for (size_t k = 0; k < s->draft.targets.size; k++) {
            INQ_TRY(vary(s, i, own, k, below));
            INQ_TRY(vary(s, i, s->draft.targets.at[k], k, own));
        }
    }
    return INQ_OK;
}

/* Lets `rank` further leaves pass through one or two of the targets that have none. */
static inq_status pass_leaves(variant_search *s, uint32_t leaves, uint32_t rank)
{
    const inq_edge_target passing = {0, (uint32_t)s->draft.positions.size, rank};
    const inq_edge_target *targets = s->draft.targets.at;
    for (uint32_t leaf = leaves; leaf < leaves + rank; leaf++) {
        INQ_TRY(INQ_PUSH(s->draft.positions, leaf));
        inq_bits_add(s->draft.open, leaf);
    }
    for (size_t i = 0; i < s->draft.targets.size; i++)
        for (size_t k = i; k < s->draft.targets.size && !targets[i].size; k++)
            if (!targets[k].size)
                INQ_TRY(vary(s, i, passing, k, passing));
    return INQ_OK;
}

static inq_status find_variants(variant_search *s, uint32_t op)
{
    const inq_operator_shape shape = inq_operator_at(s->tester->algebra, op);
    INQ_AUTO char *label = NULL;
    inq_table_clear(&s->variants);
    if (!shape.arity || shape.arity > inq_grammar_tuning.most_varied_targets)
        return INQ_OK;
    INQ_TRY(inq_string_copy(shape.label, &label));
    s->draft.label = label;
    s->draft.targets.size = s->draft.positions.size = 0;
    INQ_TRY(INQ_APPEND(s->draft.targets, shape.targets, shape.arity));
    const inq_edge_target last = shape.targets[shape.arity - 1];
    INQ_TRY(INQ_APPEND(s->draft.positions, shape.positions, last.first + last.size));
    inq_bits_clear(s->draft.open, INQ_LEAF_WORDS);
    for (uint32_t i = 0; i < shape.rank; i++)
        inq_bits_add(s->draft.open, shape.open[i]);
    INQ_TRY(vary_targets(s));
    for (uint32_t rank = 1; shape.leaves + rank <= INQ_MOST_LEAVES; rank++)
        if (s->by_rank[rank].size)
            INQ_TRY(pass_leaves(s, shape.leaves, rank));
    return INQ_OK;
}

/* Puts the operator above tuples of states, and into the context of each state. If that would take
 * more than `most` tests, so many are drawn, and the same ones each time. */
static inq_status try_variant(variant_search *s, uint32_t op, uint32_t most)
{
    inq_tester *t = s->tester;
    const inq_operator_shape shape = inq_operator_at(t->algebra, op);
    const inq_indices *lists[INQ_MOST_TARGETS + 1];
    double tests = 1;
    for (uint32_t i = 0; i <= shape.arguments; i++) {
        lists[i] = &s->by_rank[i < shape.arguments ? shape.ranks[i] : shape.rank];
        tests *= (double)lists[i]->size;
    }
    inq_random random = inq_random_from(op);
    for (uint32_t test = 0; test < INQ_MIN(tests, most) && inq_tester_passing(t); test++) {
        uint32_t parts[INQ_MOST_TARGETS + 1], state = 0, term;
        for (size_t i = 0, rest = test; i <= shape.arguments; rest /= lists[i++]->size) {
            state = lists[i]->at[tests > most ? inq_random_below(&random, lists[i]->size)
                                              : rest % lists[i]->size];
            parts[i] = inq_tester_representative(t, state);
        }
        INQ_TRY(inq_term_make(t->algebra, op, parts, &term));
        INQ_TRY(inq_tester_try(t, t->contexts[state], term));
    }
    return INQ_OK;
}

inq_status inq_try_sharing(inq_tester *t)
{
    INQ_AUTO_CLEAR(search_clear) variant_search s = {t};
    for (uint32_t state = 0; state < t->live->states.size; state++)
        INQ_TRY(INQ_PUSH(s.by_rank[t->live->states.at[state].rank], state));
    const inq_table *known = &t->hypothesis->operators;
    const uint32_t most = INQ_MIN(inq_grammar_tuning.tests_per_operator,
                                  inq_grammar_tuning.most_tests / (1 + inq_table_size(known)));
    for (uint32_t i = 0; i < inq_table_size(known) && inq_tester_passing(t); i++) {
        INQ_TRY(find_variants(&s, inq_number_at(known, i)));
        const uint32_t size = inq_table_size(&s.variants);
        for (uint32_t k = 0; k < size; k++)
            INQ_TRY(try_variant(&s, inq_number_at(&s.variants, k), 1 + most / size));
    }
    return INQ_OK;
}
