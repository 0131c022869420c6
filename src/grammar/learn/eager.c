/* The eager method closes the hypothesis, as L* closes its table. Once an operator has been tried
 * on all tuples of states, a counterexample can only bring a new state or a new operator, so the
 * teacher is needed less. */
#include "grammar/learn/classifier.h"
#include "grammar/learn/tuning.h"

/* The first state of that rank from `state` on, or INQ_NONE. */
static uint32_t state_of_rank(const inq_hypothesis *h, uint32_t rank, uint32_t state)
{
    while (state < h->states.size && h->states.at[state].rank != rank)
        state++;
    return state < h->states.size ? state : INQ_NONE;
}

static double count_tuples(const inq_operator_shape *shape, const uint32_t *states_by_rank)
{
    double tuples = 1;
    for (uint32_t i = 0; i < shape->arguments && tuples <= inq_grammar_tuning.most_tuples; i++)
        tuples *= states_by_rank[shape->ranks[i]];
    return tuples;
}

/* Adds a rule for each tuple that has a state from `fresh` on. The operator must have a tuple. */
static inq_status add_rules(inq_hypothesis *h, uint32_t op, uint32_t fresh)
{
    const inq_operator_shape shape = inq_operator_at(h->algebra, op);
    uint32_t tuple[INQ_MOST_TARGETS], rule;
    for (uint32_t turned = shape.arguments;;) {
        uint32_t newest = 0;
        for (uint32_t i = 0; i < shape.arguments; i++) {
            if (i < turned)
                tuple[i] = state_of_rank(h, shape.ranks[i], 0);
            newest = INQ_MAX(newest, tuple[i]);
        }
        if (newest >= fresh)
            INQ_TRY(inq_hypothesis_add_rule(h, op, tuple, &rule));

        for (turned = 0; turned < shape.arguments; turned++) {
            tuple[turned] = state_of_rank(h, shape.ranks[turned], tuple[turned] + 1);
            if (tuple[turned] != INQ_NONE)
                break;
        }
        if (turned == shape.arguments)
            return INQ_OK;
    }
}

static bool is_wasteful(const inq_hypothesis *h, const uint32_t *states_by_rank)
{
    double tuples = 0, allowed = inq_grammar_tuning.free_tuples;
    for (uint32_t i = 0; i < inq_table_size(&h->operators); i++) {
        const inq_operator_shape shape =
            inq_operator_at(h->algebra, inq_number_at(&h->operators, i));
        tuples += count_tuples(&shape, states_by_rank);
    }
    for (size_t rule = 0; rule < h->rules.size && allowed < tuples; rule++)
        allowed += h->rules.at[rule].head == INQ_NONE ? 0 : inq_grammar_tuning.tuples_per_live_rule;
    return tuples > allowed;
}

/* The dead rules would go on costing a question each at every split of the dead leaf. So the
 * hypothesis is dropped, and grows again from the answers. */
static inq_status turn_lazy(inq_classifier *c)
{
    c->eager = false;
    inq_hypothesis_reset(c->hypothesis);
    c->type->free(c->self);
    return inq_allocate(&c->self, 1, c->type->size);
}

inq_status inq_classifier_close(inq_classifier *classifier)
{
    if (!classifier->eager)
        return INQ_OK;
    inq_hypothesis *h = classifier->hypothesis;
    const uint32_t first = (uint32_t)h->rules.size, states = (uint32_t)h->states.size;
    uint32_t states_by_rank[INQ_MOST_LEAVES + 1] = {0};
    for (uint32_t state = 0; state < states; state++)
        states_by_rank[h->states.at[state].rank]++;
    /* The tests of elements try each child in each place, and ask less for it. */
    const bool is_tested = !classifier->has_teacher && inq_hypothesis_is_unranked(h);
    if (classifier->may_turn_lazy && (is_tested || is_wasteful(h, states_by_rank)))
        return turn_lazy(classifier);

    INQ_TRY(INQ_RESIZE(classifier->closed, inq_table_size(&h->operators)));
    for (uint32_t i = 0; i < classifier->closed.size; i++) {
        const uint32_t op = inq_number_at(&h->operators, i), closed = classifier->closed.at[i];
        const inq_operator_shape shape = inq_operator_at(h->algebra, op);
        const double tuples = count_tuples(&shape, states_by_rank);
        if (closed <= states && tuples > 0 && tuples <= inq_grammar_tuning.most_tuples)
            INQ_TRY(add_rules(h, op, closed ? closed - 1 : 0));
        classifier->closed.at[i] = states + 1;
    }
    return classifier->type->classify(classifier, first);
}
