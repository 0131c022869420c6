/* Turning a counterexample into a state or a rule.
 *
 * Go through the counterexample bottom-up, and replace each part by the representative of its
 * state. That leads from the black box's verdict to the hypothesis's, so at some step the verdict
 * flips. The part replaced there is a rule, and the rest is a context that tells the rule from its
 * head. A part without a live rule ends the walk, as if it were replaced by something dead.
 *
 * This is the contradiction backtracking of Björklund, Björklund and Ericson's Algorithm 2, whose
 * last line has to recurse on the graph after the replacement. Their method asks after each step;
 * ours finds a flip by halving, as Rivest and Schapire do for words. */
#include "grammar/learn/learner.h"

#include <string.h>

enum {
    MANY_LAYERS = 64 /* below this, a context is not worth questions to shorten it in advance */
};

/* One place in the counterexample. A subterm that occurs twice has two. */
typedef struct {
    uint32_t term;
    uint32_t parent, position; /* where it is an argument; INQ_NONE at the top */
    uint32_t visited;          /* how many of its arguments */
} place;

/* An operator with a hole for one argument, or the outer context. */
typedef struct {
    uint32_t context;
    uint32_t rank; /* of the hole */
} layer;

typedef struct {
    inq_learner *learner;
    uint32_t outer;
    INQ_ARRAY(place) places;
    inq_indices steps;       /* the places that a replacement changes, bottom-up */
    INQ_ARRAY(layer) layers; /* of the context of one place, from the inside */
} walk;

/* The states of a term's arguments. */
static inq_status states_below(inq_hypothesis *h, uint32_t term, uint32_t *states)
{
    const inq_application top = inq_term_at(h->algebra, term);
    for (uint32_t i = 0; i < top.size; i++)
        INQ_TRY(inq_hypothesis_run(h, top.arguments[i], &states[i]));
    return INQ_OK;
}

/* Lists the steps, up to the first that is dead. */
static inq_status list_steps(walk *w, uint32_t part)
{
    inq_hypothesis *h = &w->learner->hypothesis;
    w->places.size = w->steps.size = 0;
    INQ_TRY(INQ_PUSH(w->places, (place){part, INQ_NONE}));
    for (uint32_t at = 0; at != INQ_NONE;) {
        const place here = w->places.at[at];
        const inq_application top = inq_term_at(h->algebra, here.term);
        if (here.visited < top.size) {
            w->places.at[at].visited++;
            INQ_TRY(INQ_PUSH(w->places, (place){top.arguments[here.visited], at, here.visited}));
            at = (uint32_t)w->places.size - 1;
            continue;
        }
        uint32_t states[INQ_MOST_TARGETS];
        INQ_TRY(states_below(h, here.term, states));
        const uint32_t rule = inq_hypothesis_find(h, top.op, states);
        if (rule == INQ_NONE || h->rules.at[rule].head == INQ_NONE)
            return INQ_PUSH(w->steps, at);
        if (h->states.at[h->rules.at[rule].head].rule != rule)
            INQ_TRY(INQ_PUSH(w->steps, at));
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

/* Cuts the graph as it is just before a step into the `part` to be replaced and the layers. */
static inq_status cut(walk *w, size_t step, uint32_t *part)
{
    inq_learner *l = w->learner;
    uint32_t parts[INQ_MOST_TARGETS];
    place here = w->places.at[w->steps.at[step]];
    INQ_TRY(replace(&l->hypothesis, here.term, here.visited, parts));
    INQ_TRY(inq_term_make(&l->algebra, inq_term_at(&l->algebra, here.term).op, parts, part));
    for (w->layers.size = 0;; here = w->places.at[here.parent]) {
        layer around = {w->outer, inq_term_rank(&l->algebra, here.term)};
        if (here.parent == INQ_NONE)
            return INQ_PUSH(w->layers, around);
        const uint32_t above = w->places.at[here.parent].term;
        INQ_TRY(replace(&l->hypothesis, above, here.position, parts));
        INQ_TRY(inq_learner_hole(l, around.rank, &parts[here.position]));
        INQ_TRY(
            inq_term_make(&l->algebra, inq_term_at(&l->algebra, above).op, parts, &around.context));
        INQ_TRY(INQ_PUSH(w->layers, around));
    }
}

/* Puts the layers around `term`, but for those from `from` up to `to`. */
static inq_status wrap(walk *w, size_t from, size_t to, uint32_t *term)
{
    for (size_t i = 0; i < w->layers.size; i++)
        if (i < from || i >= to)
            INQ_TRY(
                inq_term_substitute(&w->learner->algebra, w->layers.at[i].context, *term, term));
    return INQ_OK;
}

/* A document with a list of 100,000 records would make each of its repairs that large. So where
 * the walk ends dead deep inside, try the innermost and outermost layers alone, ever more of them.
 * A graph that is accepted is a counterexample too, and the walk starts over on it. */
static inq_status abridge(walk *w)
{
    uint32_t part;
    INQ_TRY(cut(w, w->steps.size - 1, &part));
    const size_t size = w->layers.size;
    for (size_t kept = 2; size > MANY_LAYERS && kept < size / 2; kept += 1 + kept / 2) {
        const size_t from = kept / 2, to = size - (kept - from);
        uint32_t graph = part;
        bool accepted;
        if (w->layers.at[from].rank != w->layers.at[to].rank)
            continue;
        INQ_TRY(wrap(w, from, to, &graph));
        INQ_TRY(inq_answers_member(&w->learner->answers, graph, &accepted));
        if (accepted) {
            INQ_TRY(inq_learner_hole(w->learner, inq_term_rank(&w->learner->algebra, graph),
                                     &w->outer));
            return list_steps(w, graph);
        }
    }
    return INQ_OK;
}

static inq_status verdict_before(walk *w, size_t step, bool *accepted)
{
    uint32_t graph;
    INQ_TRY(cut(w, step, &graph));
    INQ_TRY(wrap(w, 0, 0, &graph));
    return inq_answers_member(&w->learner->answers, graph, accepted);
}

/* The verdict is `truth` before the first step, and the opposite after the last. */
static inq_status find_flip(walk *w, bool truth, bool ends_dead, size_t *step)
{
    size_t low = 0, high = w->steps.size;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (w->learner->classifier->backtracks)
            middle = low + 1;
        else if (ends_dead && high == w->steps.size)
            middle = high - 1; /* a rule that is missing is the likeliest fault */
        bool accepted;
        INQ_TRY(verdict_before(w, middle, &accepted));
        *(accepted == truth ? &low : &high) = middle;
    }
    *step = low;
    return INQ_OK;
}

/* Drops runs of layers that the distinction can do without, the longest first. A context cut from
 * a user's example would otherwise bring most of that example into thousands of questions. */
static inq_status peel(walk *w, uint32_t rule)
{
    for (size_t run = w->layers.size - 1; run; run /= 2) {
        for (size_t from = 0; from + run < w->layers.size;) {
            layer *layers = w->layers.at;
            bool tells = false;
            if (layers[from].rank == layers[from + run].rank) {
                uint32_t context;
                INQ_TRY(inq_learner_hole(w->learner, layers[0].rank, &context));
                INQ_TRY(wrap(w, from, from + run, &context));
                INQ_TRY(inq_learner_tells(w->learner, context, rule, &tells));
            }
            if (!tells) {
                from += run;
                continue;
            }
            w->layers.size -= run;
            memmove(layers + from, layers + from + run, (w->layers.size - from) * sizeof *layers);
        }
    }
    return INQ_OK;
}

static inq_status context_of_layers(walk *w, uint32_t *context)
{
    INQ_TRY(inq_learner_hole(w->learner, w->layers.at[0].rank, context));
    return wrap(w, 0, 0, context);
}

/* Gives the rule a state of its own. Without a teacher nothing would expose a state that rests on
 * a chance failure, so the two answers behind it are asked for again. */
static inq_status split(walk *w, uint32_t rule)
{
    inq_learner *l = w->learner;
    const inq_learned_rule r = l->hypothesis.rules.at[rule];
    uint32_t context;
    if (!l->options.teacher)
        INQ_TRY(peel(w, rule));
    INQ_TRY(context_of_layers(w, &context));
    if (!l->options.teacher) {
        INQ_TRY(inq_answers_confirm(&l->answers, context, r.graph));
        if (r.head != INQ_NONE)
            INQ_TRY(
                inq_answers_confirm(&l->answers, context, l->hypothesis.states.at[r.head].graph));
    }
    return l->classifier->refine(l, rule, context);
}

static inq_status mend(walk *w, size_t step)
{
    inq_learner *l = w->learner;
    inq_hypothesis *h = &l->hypothesis;
    const uint32_t term = w->places.at[w->steps.at[step]].term, known = (uint32_t)h->rules.size;
    uint32_t states[INQ_MOST_TARGETS], part, rule, context;
    INQ_TRY(cut(w, step, &part));
    INQ_TRY(states_below(h, term, states));
    INQ_TRY(inq_hypothesis_add_rule(h, inq_term_at(&l->algebra, term).op, states, &rule));
    if (rule == known)
        INQ_TRY(l->classifier->place(l, rule));

    /* A new rule may have found a head that agrees with it. */
    bool tells;
    INQ_TRY(context_of_layers(w, &context));
    INQ_TRY(inq_learner_tells(l, context, rule, &tells));
    return tells ? split(w, rule) : INQ_OK;
}

inq_status inq_learner_repair(inq_learner *learner, uint32_t context, uint32_t part)
{
    inq_status status;
    walk w = {learner, context};
    bool truth;
    uint32_t state;
    size_t step;
    INQ_CHECK(inq_answers_probe(&learner->answers, context, part, &truth));
    INQ_CHECK(inq_hypothesis_run(&learner->hypothesis, part, &state));
    INQ_CHECK(list_steps(&w, part));
    if (state == INQ_NONE && !learner->options.teacher)
        INQ_CHECK(abridge(&w));
    INQ_CHECK(find_flip(&w, truth, state == INQ_NONE, &step));
    INQ_CHECK(mend(&w, step));
done:
    inq_free(w.places.at);
    inq_free(w.steps.at);
    inq_free(w.layers.at);
    return status;
}

/* The term (a & b) & c of three states' representatives. */
static inq_status bracket(inq_learner *l, uint32_t a, uint32_t b, uint32_t c, uint32_t *term)
{
    const inq_learned_state *states = l->hypothesis.states.at;
    INQ_TRY(inq_term_join(&l->algebra, states[a].graph, states[b].graph, term));
    return inq_term_join(&l->algebra, *term, states[c].graph, term);
}

/* The two bracketings are one graph, and some context tells their states apart. So in that context
 * one of them is a counterexample, and no teacher is needed to find it. */
inq_status inq_learner_rebracket(inq_learner *learner, inq_misbracketing fault)
{
    uint32_t left, right, other, context;
    bool truth, expected;
    INQ_TRY(bracket(learner, fault.a, fault.b, fault.c, &left));
    INQ_TRY(bracket(learner, fault.b, fault.c, fault.a, &right));
    INQ_TRY(inq_hypothesis_run(&learner->hypothesis, right, &other));
    INQ_TRY(learner->classifier->separate(learner, fault.head, other, &context));
    INQ_TRY(inq_answers_probe(&learner->answers, context, left, &truth));
    INQ_TRY(inq_learner_probe(learner, context, fault.head, &expected));
    return inq_learner_repair(learner, context, truth == expected ? right : left);
}
