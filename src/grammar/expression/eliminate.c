/* From an automaton to an expression by state elimination, the lightest state first, after Delgado
 * and Morais.
 *
 * A deterministic automaton hides what is optional: in that of a? b? c?, each state has the moves
 * of all later ones. So first, a state that has all the moves of another gets an empty move to that
 * one in their place. The result depends on the order of elimination, and several are tried. */
#include "base/random.h"
#include "grammar/expression/automaton.h"

enum {
    MOST_STATES = 2000,
    MOST_WEIGHT = 100000,
    ORDERS = 24,     /* that are tried, */
    FEW_STATES = 64, /* on an automaton of at most so many states */
};

typedef struct {
    uint64_t count, weight;
} edge_total;

/* The automaton's states, then a source and a sink, with expressions on the edges. */
typedef struct {
    inq_expressions *store;
    uint32_t size;
    uint32_t *edges;      /* at from * size + to, or INQ_NONE */
    edge_total *in, *out; /* of each state, without its loop */
} labelled_graph;

static void graph_clear(labelled_graph *g)
{
    INQ_FREE(g->edges, g->in, g->out);
}

static uint32_t *edge(const labelled_graph *g, uint32_t from, uint32_t to)
{
    return &g->edges[(size_t)from * g->size + to];
}

static uint64_t weight_of(const labelled_graph *g, uint32_t expression)
{
    return expression == INQ_NONE ? 0 : inq_expression_at(g->store, expression).weight;
}

static void set_edge(labelled_graph *g, uint32_t from, uint32_t to, uint32_t expression)
{
    const uint32_t old = *edge(g, from, to);
    edge_total *const totals[] = {&g->out[from], &g->in[to]};
    for (int i = 0; i < 2 && from != to; i++) {
        totals[i]->count += (uint64_t)(expression != INQ_NONE) - (old != INQ_NONE);
        totals[i]->weight += weight_of(g, expression) - weight_of(g, old);
    }
    *edge(g, from, to) = expression;
}

static inq_status add_edge(labelled_graph *g, uint32_t from, uint32_t to, uint32_t expression)
{
    const uint32_t both[] = {*edge(g, from, to), expression};
    if (both[0] != INQ_NONE)
        INQ_TRY(inq_expression_choice(g->store, both, 2, &expression));
    if (weight_of(g, expression) > MOST_WEIGHT)
        return INQ_FAIL(INQ_TOO_LARGE, "a regular expression needs more than %d parts, the limit",
                        MOST_WEIGHT);
    set_edge(g, from, to, expression);
    return INQ_OK;
}

/* How many moves `other` has, acceptance being one, if `state` has them all. Otherwise 0. */
static uint32_t shared_moves(const inq_word_automaton *a, uint32_t state, uint32_t other)
{
    const uint32_t *own = inq_word_moves(a, state), *theirs = inq_word_moves(a, other);
    uint32_t count = a->accepting.at[other];
    if (state == other || (count && !a->accepting.at[state]))
        return 0;
    for (uint32_t symbol = 0; symbol < a->symbols; symbol++) {
        if (theirs[symbol] != INQ_NONE && theirs[symbol] != own[symbol])
            return 0;
        count += theirs[symbol] != INQ_NONE;
    }
    return count;
}

/* The state with the most moves that `state` has too, and that are all still `left`. */
static uint32_t largest_part(const inq_word_automaton *a, uint32_t state, const uint32_t *left,
                             bool accepts)
{
    uint32_t best = INQ_NONE, most = 0;
    for (uint32_t other = 0; other < a->accepting.size; other++) {
        uint32_t count = accepts || !a->accepting.at[other] ? shared_moves(a, state, other) : 0;
        for (uint32_t symbol = 0; count > most && symbol < a->symbols; symbol++)
            if (inq_word_moves(a, other)[symbol] != INQ_NONE && left[symbol] == INQ_NONE)
                count = 0;
        if (count > most)
            best = other, most = count;
    }
    return best;
}

static inq_status add_moves(labelled_graph *g, const inq_word_automaton *a, uint32_t state,
                            uint32_t empty)
{
    INQ_AUTO uint32_t *left = NULL, *symbols = NULL;
    INQ_TRY(INQ_CLONE(left, inq_word_moves(a, state), a->symbols));
    INQ_TRY(INQ_NEW(symbols, a->symbols));
    bool accepts = a->accepting.at[state];
    for (uint32_t part; (part = largest_part(a, state, left, accepts)) != INQ_NONE;) {
        INQ_TRY(add_edge(g, state, part, empty));
        accepts &= !a->accepting.at[part];
        for (uint32_t symbol = 0; symbol < a->symbols; symbol++)
            left[symbol] = inq_word_moves(a, part)[symbol] == INQ_NONE ? left[symbol] : INQ_NONE;
    }
    for (uint32_t first = 0; first < a->symbols; first++) {
        const uint32_t to = left[first];
        uint32_t size = 0, set;
        if (to == INQ_NONE)
            continue;
        for (uint32_t symbol = first; symbol < a->symbols; symbol++)
            if (left[symbol] == to)
                symbols[size++] = symbol, left[symbol] = INQ_NONE;
        INQ_TRY(inq_expression_one_of(g->store, symbols, size, &set));
        INQ_TRY(add_edge(g, state, to, set));
    }
    return accepts ? add_edge(g, state, g->size - 1, empty) : INQ_OK;
}

static inq_status build(labelled_graph *g, const inq_word_automaton *a)
{
    uint32_t empty;
    g->size = (uint32_t)a->accepting.size + 2;
    INQ_TRY(INQ_NEW(g->edges, (size_t)g->size * g->size));
    INQ_TRY(INQ_NEW(g->in, g->size));
    INQ_TRY(INQ_NEW(g->out, g->size));
    for (size_t i = 0; i < (size_t)g->size * g->size; i++)
        g->edges[i] = INQ_NONE;
    INQ_TRY(inq_expression_sequence(g->store, NULL, 0, &empty));
    for (uint32_t state = 0; state < a->accepting.size; state++)
        INQ_TRY(add_moves(g, a, state, empty));
    return add_edge(g, g->size - 2, 0, empty);
}

static inq_status eliminate(labelled_graph *g, uint32_t state)
{
    uint32_t loop = *edge(g, state, state);
    INQ_TRY(loop == INQ_NONE ? inq_expression_sequence(g->store, NULL, 0, &loop)
                             : inq_expression_repeat(g->store, loop, 0, INQ_UNBOUNDED, &loop));
    set_edge(g, state, state, INQ_NONE);
    for (uint32_t from = 0; from < g->size; from++) {
        for (uint32_t to = 0; to < g->size && *edge(g, from, state) != INQ_NONE; to++) {
            uint32_t path[] = {*edge(g, from, state), loop, *edge(g, state, to)}, whole;
            if (path[2] == INQ_NONE)
                continue;
            INQ_TRY(inq_expression_sequence(g->store, path, 3, &whole));
            INQ_TRY(add_edge(g, from, to, whole));
        }
        set_edge(g, from, state, INQ_NONE);
    }
    for (uint32_t to = 0; to < g->size; to++)
        set_edge(g, state, to, INQ_NONE);
    return INQ_OK;
}

/* The state whose elimination adds the least weight. `random` disturbs the choice, unless that
 * adds none. INQ_NONE if all are gone. */
static uint32_t lightest(const labelled_graph *g, inq_random *random)
{
    uint32_t best = INQ_NONE;
    uint64_t least = UINT64_MAX;
    for (uint32_t state = 0; state < g->size - 2; state++) {
        const edge_total in = g->in[state], out = g->out[state];
        if (!in.count)
            continue;
        const uint64_t paths = in.count * out.count - 1;
        uint64_t added = in.weight * (out.count - 1) + out.weight * (in.count - 1) +
                         (weight_of(g, *edge(g, state, state)) + 1) * paths;
        if (random && added)
            added = 1 + inq_random_below(random, 16 * added);
        if (added < least)
            best = state, least = added;
    }
    return best;
}

/* The first order takes the lightest states. The second begins with those farthest from the start,
 * which tends to keep a choice where the automaton makes it. The others are disturbed. */
static inq_status reduce(const labelled_graph *whole, uint32_t order, uint32_t *expression)
{
    INQ_AUTO_CLEAR(graph_clear) labelled_graph g = {whole->store, whole->size};
    INQ_TRY(INQ_CLONE(g.edges, whole->edges, (size_t)g.size * g.size));
    INQ_TRY(INQ_CLONE(g.in, whole->in, g.size));
    INQ_TRY(INQ_CLONE(g.out, whole->out, g.size));
    inq_random random = inq_random_from(order);
    for (uint32_t state = g.size - 2; order == 1 && state--;)
        INQ_TRY(eliminate(&g, state));
    for (uint32_t state; (state = lightest(&g, order ? &random : NULL)) != INQ_NONE;)
        INQ_TRY(eliminate(&g, state));
    *expression = *edge(&g, g.size - 2, g.size - 1);
    return INQ_OK;
}

inq_status inq_expression_of(inq_expressions *store, const inq_word_automaton *automaton,
                             uint32_t *expression)
{
    INQ_AUTO_CLEAR(inq_word_automaton_clear) inq_word_automaton minimal = {0};
    INQ_AUTO_CLEAR(graph_clear) labelled_graph g = {store};
    INQ_TRY(inq_word_automaton_minimize(automaton, &minimal));
    if (!minimal.accepting.size)
        return inq_expression_choice(store, NULL, 0, expression);
    if (minimal.accepting.size > MOST_STATES)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "an automaton of more than %d states is too large for a regular expression",
                        MOST_STATES);
    INQ_TRY(build(&g, &minimal));
    uint64_t least = UINT64_MAX;
    for (uint32_t order = 0; order < (minimal.accepting.size <= FEW_STATES ? ORDERS : 1); order++) {
        uint32_t found;
        bool deterministic;
        const inq_status status = reduce(&g, order, &found);
        if (status == INQ_TOO_LARGE && order)
            continue;
        INQ_TRY(status);
        INQ_TRY(inq_expression_is_deterministic(store, found, &deterministic));
        const uint64_t cost = weight_of(&g, found) * (deterministic ? 1 : 3);
        if (cost < least)
            *expression = found, least = cost;
    }
    return INQ_OK;
}
