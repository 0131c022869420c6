/* Random members of one size, by the recursive method of Nijenhuis and Wilf: count the derivations
 * of every size, then choose rules and split sizes in proportion to those counts.
 *
 * A series holds such counts, for a state or for a list of arguments. A list is a shorter list and
 * one more state, so rules share the work on their common beginnings. Counts outgrow any float, and
 * are kept as logarithms. */
#include "grammar/sample.h"

#include "base/random.h"

#include <math.h>

enum {
    USUAL_EDGES = 20,
    LOOK_AHEAD = 64,       /* sizes tried beyond one that has no member */
    MOST_COUNTS = 1 << 25, /* 256 MiB */
    NEGLIGIBLE = 40        /* a term this far below a sum, in logarithms, cannot change it */
};

#define MOST_STEPS 5e9 /* about a minute */
#define LOG_ZERO (-(double)INFINITY)

typedef struct {
    uint32_t series, size;
} draw_task;

/* Series are numbered: the states, then the empty list, then the longer lists. */
typedef struct {
    const inq_rules *rules;
    inq_uses heads;
    uint32_t empty;
    inq_table lists;     /* each key is a series and a state */
    uint32_t *series_of; /* each rule's arguments */
    uint32_t sizes;      /* the length of a series */
    double *counts;
    double *totals; /* of members, by size */

    inq_random random;
    INQ_ARRAY(draw_task) tasks;
    inq_indices chosen, terms;
} member_sampler;

/* A sum of numbers that are given as logarithms. */
typedef struct {
    double scale, scaled;
} log_sum;

static void add_to(log_sum *sum, double term)
{
    if (term > sum->scale)
        *sum = (log_sum){term, 1 + sum->scaled * exp(sum->scale - term)};
    else if (term > sum->scale - NEGLIGIBLE)
        sum->scaled += exp(term - sum->scale);
}

static double total_of(log_sum sum)
{
    return sum.scaled > 0 ? sum.scale + log(sum.scaled) : LOG_ZERO;
}

static double *series_at(const member_sampler *self, uint32_t series)
{
    return self->counts + (size_t)series * self->sizes;
}

static const uint32_t *factors_of(const member_sampler *self, uint32_t list)
{
    return inq_table_key(&self->lists, list - self->empty - 1, NULL);
}

/* The edges that are left for a rule's arguments. */
static uint32_t size_below(const member_sampler *self, uint32_t rule, uint32_t size)
{
    return size - (inq_rules_operator(self->rules, rule).kind == INQ_EDGE);
}

static double count_by_rule(const member_sampler *self, uint32_t rule, uint32_t size)
{
    return series_at(self, self->series_of[rule])[size_below(self, rule, size)];
}

/* ---- Counting ---- */

static inq_status list_arguments(member_sampler *self)
{
    INQ_TRY(INQ_NEW(self->series_of, self->rules->list.size));
    for (uint32_t rule = 0; rule < self->rules->list.size; rule++) {
        const inq_application side = inq_rules_side(self->rules, rule);
        uint32_t series = side.size ? side.arguments[0] : self->empty;
        for (uint32_t i = 1; i < side.size; i++) {
            const uint32_t factors[] = {series, side.arguments[i]};
            INQ_TRY(inq_table_add(&self->lists, factors, sizeof factors, &series));
            series += self->empty + 1;
        }
        self->series_of[rule] = series;
    }
    return INQ_OK;
}

static inq_status prepare(member_sampler *self, uint32_t edges)
{
    INQ_TRY(inq_uses_index_heads(self->rules, &self->heads));
    INQ_TRY(list_arguments(self));
    const double lists = inq_table_size(&self->lists), size = edges;
    const double counts = (self->empty + 1 + lists) * (size + LOOK_AHEAD + 1);
    if (counts > MOST_COUNTS ||
        (lists * size / 2 + (double)self->rules->list.size) * size > MOST_STEPS)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "counting this grammar's members of %u edges is past the limit of 256 MiB "
                        "and about a minute; ask for a smaller size",
                        edges);
    self->sizes = edges + LOOK_AHEAD + 1;
    INQ_TRY(INQ_NEW(self->counts, (size_t)counts));
    INQ_TRY(INQ_NEW(self->totals, self->sizes));
    for (size_t i = 0; i < (size_t)counts; i++)
        self->counts[i] = LOG_ZERO;
    series_at(self, self->empty)[0] = 0;
    return INQ_OK;
}

/* Every graph has an edge, so a list needs only smaller sizes, and a state only lists. */
static void count_size(member_sampler *self, uint32_t size)
{
    for (uint32_t list = self->empty + 1; list <= self->empty + inq_table_size(&self->lists);
         list++) {
        const uint32_t *factors = factors_of(self, list);
        const double *left = series_at(self, factors[0]), *right = series_at(self, factors[1]);
        log_sum sum = {LOG_ZERO};
        for (uint32_t last = 1; last < size; last++)
            add_to(&sum, left[size - last] + right[last]);
        series_at(self, list)[size] = total_of(sum);
    }
    log_sum members = {LOG_ZERO};
    for (uint32_t state = 0; state < self->empty; state++) {
        log_sum sum = {LOG_ZERO};
        for (INQ_USES_OF(use, &self->heads, state))
            add_to(&sum, count_by_rule(self, use->rule, size));
        series_at(self, state)[size] = total_of(sum);
        if (self->rules->states.at[state].accepting)
            add_to(&members, total_of(sum));
    }
    self->totals[size] = total_of(members);
}

/* Counts up to `wanted` and on to the next size with members. Gives the sizes on both sides that
 * have some, or 0. */
static void count_sizes(member_sampler *self, uint32_t wanted, uint32_t *below, uint32_t *above)
{
    *below = *above = 0;
    for (uint32_t size = 1; size < self->sizes && !*above; size++) {
        count_size(self, size);
        if (self->totals[size] > LOG_ZERO)
            *(size < wanted ? below : above) = size;
    }
}

static inq_status refuse_size(uint32_t edges, uint32_t below, uint32_t above)
{
    if (below && above)
        return INQ_FAIL(INQ_BAD_INPUT, "no member has %u edges; the nearest sizes are %u and %u",
                        edges, below, above);
    if (below || above)
        return INQ_FAIL(INQ_BAD_INPUT, "no member has %u edge%s; a size that has some is %u", edges,
                        inq_plural(edges), below + above);
    return INQ_FAIL(INQ_BAD_INPUT, "no member has %u edges or fewer", edges + LOOK_AHEAD);
}

/* ---- Drawing ---- */

/* A random choice among options that are offered one by one, in proportion to their counts. If
 * rounding leaves a little of `left` in the end, the last possible option is chosen. */
typedef struct {
    double total, left;
    uint32_t choice;
} weighted_choice;

static weighted_choice start_choice(member_sampler *self, double total)
{
    return (weighted_choice){total, inq_random_real(&self->random)};
}

static void offer(weighted_choice *draw, uint32_t option, double count)
{
    if (draw->left < 0 || count == LOG_ZERO)
        return;
    draw->choice = option;
    draw->left -= exp(count - draw->total);
}

static inq_status choose_rule(member_sampler *self, draw_task state)
{
    weighted_choice draw = start_choice(self, series_at(self, state.series)[state.size]);
    for (INQ_USES_OF(use, &self->heads, state.series))
        offer(&draw, use->rule, count_by_rule(self, use->rule, state.size));
    INQ_TRY(INQ_PUSH(self->chosen, draw.choice));
    return INQ_PUSH(self->tasks, (draw_task){self->series_of[draw.choice],
                                             size_below(self, draw.choice, state.size)});
}

/* Tries the sizes from both ends, where most of the weight lies. */
static inq_status choose_split(member_sampler *self, draw_task list)
{
    const uint32_t *factors = factors_of(self, list.series);
    const double *left = series_at(self, factors[0]), *right = series_at(self, factors[1]);
    weighted_choice draw = start_choice(self, series_at(self, list.series)[list.size]);
    for (uint32_t i = 1; i < list.size && draw.left >= 0; i++) {
        const uint32_t last = i % 2 ? (i + 1) / 2 : list.size - i / 2;
        offer(&draw, last, left[list.size - last] + right[last]);
    }
    INQ_TRY(INQ_PUSH(self->tasks, (draw_task){factors[1], draw.choice}));
    return INQ_PUSH(self->tasks, (draw_task){factors[0], list.size - draw.choice});
}

/* The chosen rules are in pre-order, so from the back each finds its arguments on the stack. */
static inq_status add_member(member_sampler *self, inq_corpus *members)
{
    while (self->chosen.size) {
        const inq_application side =
            inq_rules_side(self->rules, self->chosen.at[--self->chosen.size]);
        uint32_t term, arguments[INQ_MOST_TARGETS];
        for (uint32_t i = 0; i < side.size; i++)
            arguments[i] = self->terms.at[--self->terms.size];
        INQ_TRY(
            inq_term_make_like(&members->algebra, self->rules->algebra, side.op, arguments, &term));
        INQ_TRY(INQ_PUSH(self->terms, term));
    }
    return inq_corpus_push(members, self->terms.at[--self->terms.size], "", NULL, 0);
}

static inq_status draw_member(member_sampler *self, uint32_t edges, inq_corpus *members)
{
    weighted_choice draw = start_choice(self, self->totals[edges]);
    for (uint32_t state = 0; state < self->empty; state++)
        if (self->rules->states.at[state].accepting)
            offer(&draw, state, series_at(self, state)[edges]);
    INQ_TRY(INQ_PUSH(self->tasks, (draw_task){draw.choice, edges}));
    while (self->tasks.size) {
        const draw_task next = self->tasks.at[--self->tasks.size];
        if (next.series != self->empty)
            INQ_TRY(next.series < self->empty ? choose_rule(self, next) : choose_split(self, next));
    }
    return add_member(self, members);
}

static void sampler_clear(member_sampler *self)
{
    inq_uses_clear(&self->heads);
    inq_table_clear(&self->lists);
    INQ_FREE(self->series_of, self->counts, self->totals, self->tasks.at, self->chosen.at,
             self->terms.at);
}

static member_sampler sampler_of(const inq_grammar *grammar, uint64_t seed)
{
    return (member_sampler){.rules = &grammar->rules,
                            .empty = (uint32_t)grammar->rules.states.size,
                            .random = inq_random_from(seed)};
}

static inq_status check_total(size_t count, uint32_t edges)
{
    if ((double)count * edges > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a sample may have at most %d edges in all", INQ_MOST_EDGES);
    return INQ_OK;
}

inq_status inq_sample_exactly(const inq_grammar *grammar, uint32_t edges, size_t count,
                              uint64_t seed, inq_corpus *members)
{
    const uint32_t wanted = edges ? edges : USUAL_EDGES;
    INQ_TRY(check_total(count, wanted));
    INQ_AUTO_CLEAR(sampler_clear) member_sampler self = sampler_of(grammar, seed);
    uint32_t below, above;
    INQ_TRY(prepare(&self, wanted));
    count_sizes(&self, wanted, &below, &above);
    const uint32_t nearest = above && (!below || above - wanted < wanted - below) ? above : below;
    if (edges ? nearest != edges : !nearest)
        return refuse_size(wanted, below, above);
    for (size_t i = 0; i < count; i++)
        INQ_TRY(draw_member(&self, nearest, members));
    return INQ_OK;
}

inq_status inq_grammar_sample(const inq_grammar *grammar, uint32_t edges, size_t count,
                              uint64_t seed, inq_corpus **members)
{
    g_autoptr(inq_corpus) drawn = NULL;
    *members = NULL;
    INQ_TRY(inq_corpus_new(false, &drawn));
    INQ_TRY(inq_sample_exactly(grammar, edges, count, seed, drawn));
    *members = g_steal_pointer(&drawn);
    return INQ_OK;
}

inq_status inq_sample_up_to(const inq_grammar *grammar, uint32_t edges, size_t count, uint64_t seed,
                            inq_corpus *members)
{
    INQ_TRY(check_total(count, edges));
    INQ_AUTO_CLEAR(sampler_clear) member_sampler self = sampler_of(grammar, seed);
    INQ_AUTO inq_indices sizes = {0};
    INQ_TRY(prepare(&self, edges));
    for (uint32_t size = 1; size <= edges; size++) {
        count_size(&self, size);
        if (self.totals[size] > LOG_ZERO)
            INQ_TRY(INQ_PUSH(sizes, size));
    }
    for (size_t i = 0; i < count && sizes.size; i++)
        INQ_TRY(draw_member(&self, sizes.at[inq_random_below(&self.random, sizes.size)], members));
    return INQ_OK;
}
