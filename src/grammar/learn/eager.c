/* The eager method's extra step. Once an operator has been tried on all tuples of states, a
 * counterexample can only bring a new state or a new operator, so the teacher is needed less. */
#include "grammar/learn/learner.h"

enum {
    /* An edge with five targets above 20 states would take three million rules, nearly all dead.
     * Past this many, counterexamples find the live ones for far less. */
    MOST_TUPLES = 100000,

    /* Automata and schemas have 5 to 10 tuples for each live rule, and there eagerness pays. Trees
     * over a large alphabet have hundreds. */
    TUPLES_PER_LIVE_RULE = 20,
    FREE_TUPLES = 1000,
};

/* The first state of that rank from `state` on, or INQ_NONE. */
static uint32_t state_of_rank(const inq_hypothesis *h, uint32_t rank, uint32_t state)
{
    while (state < h->states.size && h->states.at[state].rank != rank)
        state++;
    return state < h->states.size ? state : INQ_NONE;
}

static double count_tuples(const inq_operator *shape, const uint32_t *census)
{
    double tuples = 1;
    for (uint32_t i = 0; i < shape->arguments && tuples <= MOST_TUPLES; i++)
        tuples *= census[shape->ranks[i]];
    return tuples;
}

/* Adds a rule for each tuple that has a state from `fresh` on. There must be a tuple. */
static inq_status add_rules(inq_hypothesis *h, uint32_t op, uint32_t fresh)
{
    const inq_operator shape = inq_operator_at(h->algebra, op);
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

static bool is_wasteful(const inq_hypothesis *h, const uint32_t *census)
{
    double tuples = 0, allowed = FREE_TUPLES;
    for (uint32_t i = 0; i < inq_table_size(&h->operators); i++) {
        const inq_operator shape = inq_operator_at(h->algebra, inq_hypothesis_operator(h, i));
        tuples += count_tuples(&shape, census);
    }
    for (size_t rule = 0; rule < h->rules.size && allowed < tuples; rule++)
        allowed += h->rules.at[rule].head == INQ_NONE ? 0 : TUPLES_PER_LIVE_RULE;
    return tuples > allowed;
}

/* The dead rules would go on costing a question each at every split of the dead leaf. So the
 * hypothesis is dropped, and grows again from the answers. */
static inq_status turn_lazy(inq_learner *learner)
{
    learner->eager = false;
    inq_hypothesis_forget(&learner->hypothesis);
    learner->classifier->free(learner->classes);
    learner->classes = NULL;
    return learner->classifier->start(learner);
}

inq_status inq_learner_close(inq_learner *learner)
{
    if (!learner->eager)
        return INQ_OK;
    inq_hypothesis *h = &learner->hypothesis;
    const uint32_t first = (uint32_t)h->rules.size, states = (uint32_t)h->states.size;
    uint32_t census[INQ_MOST_LEAVES + 1] = {0};
    for (uint32_t state = 0; state < states; state++)
        census[h->states.at[state].rank]++;
    if (learner->options.method == INQ_LEARN_AUTO && is_wasteful(h, census))
        return turn_lazy(learner);

    INQ_TRY(INQ_RESIZE(learner->closed, inq_table_size(&h->operators)));
    for (uint32_t i = 0; i < learner->closed.size; i++) {
        const uint32_t op = inq_hypothesis_operator(h, i), closed = learner->closed.at[i];
        const inq_operator shape = inq_operator_at(h->algebra, op);
        const double tuples = count_tuples(&shape, census);
        if (closed <= states && tuples > 0 && tuples <= MOST_TUPLES)
            INQ_TRY(add_rules(h, op, closed ? closed - 1 : 0));
        learner->closed.at[i] = states + 1;
    }
    return learner->classifier->place(learner, first);
}
