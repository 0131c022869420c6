/* Counterexample analysis, which adds a state or a rule to the hypothesis.
 *
 * Go through the counterexample bottom-up, and replace each part by the representative of its
 * state. That leads from the black box's verdict to the hypothesis's, so at some step, the
 * breakpoint, the verdict changes. The part replaced there is a rule, and the rest is a context
 * that separates the rule from its head. A part without a live rule is the last step, and counts as
 * replaced by a dead graph.
 *
 * This is the contradiction backtracking of Björklund, Björklund and Ericson's Algorithm 2, whose
 * last line has to recurse on the graph after the replacement. Their method asks after each step;
 * ours finds a breakpoint by bisection, as Rivest and Schapire do for words. */
#include "grammar/learn/classifier.h"
#include "grammar/learn/tuning.h"

#include <string.h>

/* One occurrence of a subterm in the counterexample. */
typedef struct {
    uint32_t term;
    uint32_t parent, position; /* where it is an argument; INQ_NONE at the top */
    uint32_t visited;          /* how many of its arguments */
} subterm_occurrence;

/* An operator with a hole for one argument, or the outer context. */
typedef struct {
    uint32_t context;
    uint32_t rank; /* of the hole */
} context_layer;

typedef struct {
    inq_classifier *classifier;
    inq_algebra *algebra;
    uint32_t outer; /* the context around the counterexample */
    INQ_ARRAY(subterm_occurrence) occurrences;
    inq_indices steps;               /* the occurrences that a replacement changes, bottom-up */
    INQ_ARRAY(context_layer) layers; /* of the context of one step, from the inside */
} breakpoint_search;

/* The states of a term's arguments. */
static inq_status states_below(inq_hypothesis *h, uint32_t term, uint32_t *states)
{
    const inq_application top = inq_term_at(h->algebra, term);
    for (uint32_t i = 0; i < top.size; i++)
        INQ_TRY(inq_hypothesis_run(h, top.arguments[i], &states[i]));
    return INQ_OK;
}

/* Lists the steps, up to the first that is dead. */
static inq_status list_steps(breakpoint_search *self, uint32_t part)
{
    inq_hypothesis *h = self->classifier->hypothesis;
    self->occurrences.size = self->steps.size = 0;
    INQ_TRY(INQ_PUSH(self->occurrences, (subterm_occurrence){.term = part, .parent = INQ_NONE}));
    for (uint32_t at = 0; at != INQ_NONE;) {
        const subterm_occurrence here = self->occurrences.at[at];
        const inq_application top = inq_term_at(h->algebra, here.term);
        if (here.visited < top.size) {
            self->occurrences.at[at].visited++;
            const subterm_occurrence below = {
                .term = top.arguments[here.visited], .parent = at, .position = here.visited};
            INQ_TRY(INQ_PUSH(self->occurrences, below));
            at = (uint32_t)self->occurrences.size - 1;
            continue;
        }
        uint32_t states[INQ_MOST_TARGETS];
        INQ_TRY(states_below(h, here.term, states));
        const uint32_t rule = inq_hypothesis_find(h, top.op, states);
        if (rule == INQ_NONE || h->rules.at[rule].head == INQ_NONE)
            return INQ_PUSH(self->steps, at);
        if (h->states.at[h->rules.at[rule].head].rule != rule)
            INQ_TRY(INQ_PUSH(self->steps, at));
        at = here.parent;
    }
    return INQ_OK;
}

/* Writes a term's arguments, the first `replaced` of them as their states' representatives. */
static inq_status replace(inq_hypothesis *h, uint32_t term, uint32_t replaced, uint32_t *parts)
{
    const inq_application top = inq_term_at(h->algebra, term);
    memcpy(parts, top.arguments, top.size * sizeof *parts);
    for (uint32_t i = 0, state; i < replaced; i++) {
        INQ_TRY(inq_hypothesis_run(h, parts[i], &state));
        parts[i] = h->states.at[state].graph;
    }
    return INQ_OK;
}

/* Decomposes the graph, as it is just before a step, into the layers and the `part` to replace. */
static inq_status decompose(breakpoint_search *self, size_t step, uint32_t *part)
{
    inq_hypothesis *h = self->classifier->hypothesis;
    uint32_t parts[INQ_MOST_TARGETS];
    subterm_occurrence here = self->occurrences.at[self->steps.at[step]];
    INQ_TRY(replace(h, here.term, here.visited, parts));
    INQ_TRY(inq_term_make(self->algebra, inq_term_at(self->algebra, here.term).op, parts, part));
    for (self->layers.size = 0;; here = self->occurrences.at[here.parent]) {
        context_layer around = {self->outer, inq_term_rank(self->algebra, here.term)};
        if (here.parent == INQ_NONE)
            return INQ_PUSH(self->layers, around);
        const uint32_t above = self->occurrences.at[here.parent].term;
        INQ_TRY(replace(h, above, here.position, parts));
        INQ_TRY(inq_term_hole(self->algebra, around.rank, &parts[here.position]));
        INQ_TRY(inq_term_make(self->algebra, inq_term_at(self->algebra, above).op, parts,
                              &around.context));
        INQ_TRY(INQ_PUSH(self->layers, around));
    }
}

/* Puts the layers around `term`, but for those from `from` up to `to`. */
static inq_status wrap(breakpoint_search *self, size_t from, size_t to, uint32_t *term)
{
    for (size_t i = 0; i < self->layers.size; i++)
        if (i < from || i >= to)
            INQ_TRY(inq_term_substitute(self->algebra, self->layers.at[i].context, *term, term));
    return INQ_OK;
}

/* A document with a list of 100,000 records would make each of its repairs that large. So where
 * a rule is missing deep inside, try the innermost and outermost layers alone, ever more of them.
 * If such a graph is accepted it is a counterexample too, and is analysed instead. */
static inq_status shorten_counterexample(breakpoint_search *self)
{
    uint32_t part;
    INQ_TRY(decompose(self, self->steps.size - 1, &part));
    const size_t size = self->layers.size;
    for (size_t kept = 2; size > inq_grammar_tuning.many_layers && kept < size / 2;
         kept += 1 + kept / 2) {
        const size_t from = kept / 2, to = size - (kept - from);
        uint32_t graph = part;
        bool accepted;
        if (self->layers.at[from].rank != self->layers.at[to].rank)
            continue;
        INQ_TRY(wrap(self, from, to, &graph));
        INQ_TRY(inq_membership_ask(self->classifier->membership, graph, &accepted));
        if (accepted) {
            INQ_TRY(
                inq_term_hole(self->algebra, inq_term_rank(self->algebra, graph), &self->outer));
            return list_steps(self, graph);
        }
    }
    return INQ_OK;
}

static inq_status verdict_before(breakpoint_search *self, size_t step, bool *accepted)
{
    uint32_t graph;
    INQ_TRY(decompose(self, step, &graph));
    INQ_TRY(wrap(self, 0, 0, &graph));
    return inq_membership_ask(self->classifier->membership, graph, accepted);
}

/* The verdict is `truth` before the first step, and the opposite after the last. */
static inq_status find_breakpoint(breakpoint_search *self, bool truth, bool ends_dead, size_t *step)
{
    size_t low = 0, high = self->steps.size;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (self->classifier->type->backtracks)
            middle = low + 1;
        else if (ends_dead && high == self->steps.size)
            middle = high - 1; /* a rule that is missing is the likeliest fault */
        bool accepted;
        INQ_TRY(verdict_before(self, middle, &accepted));
        *(accepted == truth ? &low : &high) = middle;
    }
    *step = low;
    return INQ_OK;
}

/* The context of all layers but those from `from` up to `to`. */
static inq_status context_without(breakpoint_search *self, size_t from, size_t to,
                                  uint32_t *context)
{
    INQ_TRY(inq_term_hole(self->algebra, self->layers.at[0].rank, context));
    return wrap(self, from, to, context);
}

/* Drops runs of layers that the context does not need to separate the rule from its head, the
 * longest first. A context from a user's example would otherwise bring most of that example into
 * thousands of questions. */
static inq_status shorten_context(breakpoint_search *self, uint32_t rule)
{
    for (size_t run = self->layers.size - 1; run; run /= 2) {
        for (size_t from = 0; from + run < self->layers.size;) {
            context_layer *layers = self->layers.at;
            bool separates = false;
            if (layers[from].rank == layers[from + run].rank) {
                uint32_t context;
                INQ_TRY(context_without(self, from, from + run, &context));
                INQ_TRY(inq_classifier_separates(self->classifier, context, rule, &separates));
            }
            if (!separates) {
                from += run;
                continue;
            }
            self->layers.size -= run;
            memmove(layers + from, layers + from + run,
                    (self->layers.size - from) * sizeof *layers);
        }
    }
    return INQ_OK;
}

/* Gives the rule a state of its own. Without a teacher nothing else would expose a state that rests
 * on a wrong answer, so the two answers behind it are confirmed. */
static inq_status split_confirmed(breakpoint_search *self, uint32_t rule)
{
    inq_classifier *c = self->classifier;
    uint32_t context;
    INQ_TRY(shorten_context(self, rule));
    INQ_TRY(context_without(self, 0, 0, &context));
    const inq_learned_rule r = c->hypothesis->rules.at[rule];
    const size_t size = r.head == INQ_NONE ? 1 : 2;
    uint32_t graphs[] = {r.graph, size == 2 ? c->hypothesis->states.at[r.head].graph : 0};
    for (size_t i = 0; i < size; i++) {
        INQ_TRY(inq_term_substitute(self->algebra, context, graphs[i], &graphs[i]));
        c->membership->graphs.at[inq_membership_find(c->membership, graphs[i])].split_a_state =
            true;
    }
    INQ_TRY(inq_membership_ask_all(c->membership, graphs, size, INQ_CONFIRMED));
    return c->type->refine(c, rule, context);
}

static inq_status repair_step(breakpoint_search *self, size_t step)
{
    inq_classifier *c = self->classifier;
    inq_hypothesis *h = c->hypothesis;
    const uint32_t term = self->occurrences.at[self->steps.at[step]].term;
    const uint32_t known = (uint32_t)h->rules.size;
    uint32_t states[INQ_MOST_TARGETS], part, rule, context;
    INQ_TRY(decompose(self, step, &part));
    INQ_TRY(states_below(h, term, states));
    INQ_TRY(inq_hypothesis_add_rule(h, inq_term_at(self->algebra, term).op, states, &rule));
    if (rule == known)
        INQ_TRY(c->type->classify(c, rule));

    /* Only a new rule can have found a head that agrees with it in this context. */
    bool separates;
    INQ_TRY(context_without(self, 0, 0, &context));
    INQ_TRY(inq_classifier_separates(c, context, rule, &separates));
    assert(separates || rule == known);
    if (!separates)
        return INQ_OK;
    return c->has_teacher ? c->type->refine(c, rule, context) : split_confirmed(self, rule);
}

static void search_clear(breakpoint_search *self)
{
    INQ_FREE(self->occurrences.at, self->steps.at, self->layers.at);
}

inq_status inq_counterexample_process(inq_classifier *classifier, uint32_t context, uint32_t part)
{
    inq_hypothesis *h = classifier->hypothesis;
    const uint32_t changes = h->changes;
    INQ_AUTO_CLEAR(search_clear)
    breakpoint_search self = {.classifier = classifier, .algebra = h->algebra, .outer = context};
    bool truth;
    uint32_t state;
    size_t step;
    INQ_TRY(inq_membership_ask_in(classifier->membership, context, part, &truth));
    INQ_TRY(inq_hypothesis_run(h, part, &state));
    INQ_TRY(list_steps(&self, part));
    assert(self.steps.size > 0);
    if (state == INQ_NONE && !classifier->has_teacher)
        INQ_TRY(shorten_counterexample(&self));
    INQ_TRY(find_breakpoint(&self, truth, state == INQ_NONE, &step));
    INQ_TRY(repair_step(&self, step));
    assert(h->changes != changes);
    return INQ_OK;
}

/* The term (a & b) & c of three states' representatives. */
static inq_status bracket(const inq_hypothesis *h, uint32_t a, uint32_t b, uint32_t c,
                          uint32_t *term)
{
    const inq_learned_state *states = h->states.at;
    INQ_TRY(inq_term_join(h->algebra, states[a].graph, states[b].graph, term));
    return inq_term_join(h->algebra, *term, states[c].graph, term);
}

/* The two bracketings are one graph, and some context separates their states. So in that context
 * one of them is a counterexample. */
inq_status inq_counterexample_of_triple(inq_classifier *classifier, inq_nonassociative triple,
                                        uint32_t *context, uint32_t *part)
{
    uint32_t left, right, other;
    bool truth, expected;
    INQ_TRY(bracket(classifier->hypothesis, triple.a, triple.b, triple.c, &left));
    INQ_TRY(bracket(classifier->hypothesis, triple.b, triple.c, triple.a, &right));
    INQ_TRY(inq_hypothesis_run(classifier->hypothesis, right, &other));
    assert(other != triple.head);
    INQ_TRY(classifier->type->discriminator(classifier, triple.head, other, context));
    INQ_TRY(inq_membership_ask_in(classifier->membership, *context, left, &truth));
    INQ_TRY(inq_classifier_ask(classifier, *context, triple.head, &expected));
    *part = truth == expected ? right : left;
    return INQ_OK;
}
