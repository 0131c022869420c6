/* A discrimination tree for each rank, after Kearns and Vazirani.
 *
 * An inner node holds a context, and a leaf holds a state. A rule finds its head by sifting: it is
 * put into one context after another, and goes where the verdict points. The path that is rejected
 * throughout ends in the dead leaf, which at first is the whole tree. So every state has a context
 * that accepts it, and a rule that was placed stays placed until its own leaf is split. */
#include "grammar/learn/learner.h"

typedef struct {
    uint32_t context;  /* INQ_NONE at a leaf */
    uint32_t below[2]; /* by verdict */
    uint32_t state;    /* at a leaf; INQ_NONE at the dead one */
    uint32_t first;    /* of the rules at a leaf */
    uint32_t tally;    /* of the context, or INQ_NONE */
} node;

typedef struct {
    uint32_t node;
    uint32_t next; /* the next rule at the same leaf */
} seat;

/* How a context of one edge has divided the rules that met it. */
typedef struct {
    uint32_t context, rank;
    uint32_t verdicts[2];
} tally;

typedef struct {
    INQ_ARRAY(node) nodes; /* the root for a rank has that rank as its number */
    INQ_ARRAY(seat) seats; /* by rule */
    inq_indices moving;    /* rules that are on their way down */
    inq_indices graphs;    /* the next question about each of those */
    INQ_ARRAY(tally) tallies;
} forest;

static node leaf_of(uint32_t state)
{
    return (node){.context = INQ_NONE, .state = state, .first = INQ_NONE};
}

static inq_status start(inq_learner *learner)
{
    forest *f;
    INQ_TRY(INQ_NEW(f, 1));
    learner->classes = f;
    for (uint32_t rank = 0; rank <= INQ_MOST_LEAVES; rank++)
        INQ_TRY(INQ_PUSH(f->nodes, leaf_of(INQ_NONE)));
    return INQ_OK;
}

static void release(void *self)
{
    forest *f = self;
    inq_free(f->nodes.at);
    inq_free(f->seats.at);
    inq_free(f->moving.at);
    inq_free(f->graphs.at);
    inq_free(f->tallies.at);
    inq_free(f);
}

/* Seats the moving rules that have reached a leaf, and forms a question for each of the rest. */
static inq_status land(inq_learner *learner, forest *f)
{
    f->graphs.size = 0;
    for (size_t i = 0; i < f->moving.size; i++) {
        const uint32_t rule = f->moving.at[i];
        node *at = &f->nodes.at[f->seats.at[rule].node];
        if (at->context == INQ_NONE) {
            f->seats.at[rule].next = at->first;
            at->first = rule;
            inq_hypothesis_set_head(&learner->hypothesis, rule, at->state);
            continue;
        }
        uint32_t graph;
        INQ_TRY(inq_term_substitute(&learner->algebra, at->context,
                                    learner->hypothesis.rules.at[rule].graph, &graph));
        f->moving.at[f->graphs.size] = rule;
        INQ_TRY(INQ_PUSH(f->graphs, graph));
    }
    f->moving.size = f->graphs.size;
    return INQ_OK;
}

/* All moving rules go down together, so that a level's questions can share rounds. */
static inq_status sift(inq_learner *learner, forest *f)
{
    while (f->moving.size) {
        INQ_TRY(land(learner, f));
        INQ_TRY(inq_answers_ask(&learner->answers, f->graphs.at, f->graphs.size));
        for (size_t i = 0; i < f->moving.size; i++) {
            const bool accepted = inq_answers_find(&learner->answers, f->graphs.at[i])->accepted;
            seat *s = &f->seats.at[f->moving.at[i]];
            const node *at = &f->nodes.at[s->node];
            if (at->tally != INQ_NONE)
                f->tallies.at[at->tally].verdicts[accepted]++;
            s->node = at->below[accepted];
        }
    }
    return INQ_OK;
}

static inq_status place(inq_learner *learner, uint32_t first)
{
    forest *f = learner->classes;
    for (uint32_t rule = first; rule < learner->hypothesis.rules.size; rule++) {
        const uint32_t graph = learner->hypothesis.rules.at[rule].graph;
        INQ_TRY(INQ_PUSH(f->seats, (seat){inq_term_rank(&learner->algebra, graph)}));
        INQ_TRY(INQ_PUSH(f->moving, rule));
    }
    return sift(learner, f);
}

static double evenness(const tally *t)
{
    return (1.0 + INQ_MIN(t->verdicts[0], t->verdicts[1])) /
           (2.0 + t->verdicts[0] + t->verdicts[1]);
}

/* Of the contexts of one edge that tell the rule from its head, takes the one that has divided
 * rules most evenly, which keeps the tree shallow. The eager method is about to put the new state
 * below each such edge anyway, so the choice costs few questions of its own. */
static inq_status choose(inq_learner *learner, forest *f, uint32_t rule, node *inner)
{
    const uint32_t rank =
        inq_term_rank(&learner->algebra, learner->hypothesis.rules.at[rule].graph);
    uint32_t best = 0;
    while (best < f->tallies.size && f->tallies.at[best].context != inner->context)
        best++;
    if (best == f->tallies.size)
        INQ_TRY(INQ_PUSH(f->tallies, (tally){inner->context, rank}));
    for (uint32_t i = 0; i < f->tallies.size; i++) {
        const tally *other = &f->tallies.at[i];
        bool tells = false;
        if (other->rank == rank && evenness(other) > evenness(&f->tallies.at[best]))
            INQ_TRY(inq_learner_tells(learner, other->context, rule, &tells));
        best = tells ? i : best;
    }
    *inner = (node){f->tallies.at[best].context, .tally = best};
    return INQ_OK;
}

static inq_status refine(inq_learner *learner, uint32_t rule, uint32_t context)
{
    forest *f = learner->classes;
    const uint32_t split = f->seats.at[rule].node;
    const node old = f->nodes.at[split];
    node inner = {context, .tally = INQ_NONE};
    if (learner->eager && old.state != INQ_NONE && inq_term_edges(&learner->algebra, context) == 1)
        INQ_TRY(choose(learner, f, rule, &inner));
    bool accepted;
    INQ_TRY(inq_learner_probe(learner, inner.context, old.state, &accepted));
    INQ_TRY(inq_learner_promote(learner, rule));

    inner.below[accepted] = (uint32_t)f->nodes.size;
    INQ_TRY(INQ_PUSH(f->nodes, leaf_of(old.state)));
    inner.below[!accepted] = (uint32_t)f->nodes.size;
    INQ_TRY(INQ_PUSH(f->nodes, leaf_of(learner->hypothesis.rules.at[rule].head)));
    f->nodes.at[split] = inner;

    for (uint32_t other = old.first; other != INQ_NONE; other = f->seats.at[other].next)
        INQ_TRY(INQ_PUSH(f->moving, other));
    return sift(learner, f);
}

/* The context at which their paths part. Its answers are all known. */
static inq_status separate(inq_learner *learner, uint32_t one, uint32_t other, uint32_t *context)
{
    const forest *f = learner->classes;
    for (const node *at = &f->nodes.at[learner->hypothesis.states.at[one].rank];;) {
        bool first, second;
        *context = at->context;
        INQ_TRY(inq_learner_probe(learner, *context, one, &first));
        INQ_TRY(inq_learner_probe(learner, *context, other, &second));
        if (first != second)
            return INQ_OK;
        at = &f->nodes.at[at->below[first]];
    }
}

const inq_classifier inq_discrimination_tree = {start, release, place, refine, separate};
