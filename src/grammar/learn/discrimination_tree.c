/* A discrimination tree for each rank, after Kearns and Vazirani.
 *
 * An inner node holds a context, and a leaf holds a state. A rule finds its head by sifting: it is
 * put into one context after another, and each verdict chooses a child. The path that is rejected
 * throughout ends in the dead leaf, which at first is the whole tree. So every state has a context
 * that accepts it, and a rule keeps its head until its own leaf is split. */
#include "grammar/learn/classifier.h"

typedef struct {
    uint32_t context;     /* INQ_NONE at a leaf */
    uint32_t children[2]; /* by verdict */
    uint32_t state;       /* at a leaf; INQ_NONE at the dead one */
    uint32_t first;       /* of the rules at a leaf */
    uint32_t candidate;   /* the context's number among the candidates, or INQ_NONE */
} discrimination_node;

typedef struct {
    uint32_t node;
    uint32_t next; /* the next rule at the same leaf */
} rule_position;

/* A context of one edge that may discriminate at other nodes too, and its verdicts so far. */
typedef struct {
    uint32_t context, rank;
    uint32_t verdicts[2];
} context_candidate;

typedef struct {
    INQ_ARRAY(discrimination_node) nodes; /* the root for a rank has that rank as its number */
    INQ_ARRAY(rule_position) positions;   /* by rule */
    inq_indices sifting;                  /* the rules that have not reached a leaf */
    inq_indices graphs;                   /* the next question about each of those */
    INQ_ARRAY(context_candidate) candidates;
} discrimination_forest;

static discrimination_node leaf_of(uint32_t state)
{
    return (discrimination_node){.context = INQ_NONE, .state = state, .first = INQ_NONE};
}

static void release(void *self)
{
    discrimination_forest *f = self;
    INQ_FREE(f->nodes.at, f->positions.at, f->sifting.at, f->graphs.at, f->candidates.at, f);
}

/* Gives a head to the rules that have reached a leaf, and forms a question for each of the rest. */
static inq_status form_questions(inq_hypothesis *h, discrimination_forest *f)
{
    f->graphs.size = 0;
    for (size_t i = 0; i < f->sifting.size; i++) {
        const uint32_t rule = f->sifting.at[i];
        discrimination_node *at = &f->nodes.at[f->positions.at[rule].node];
        if (at->context == INQ_NONE) {
            f->positions.at[rule].next = at->first;
            at->first = rule;
            inq_hypothesis_set_head(h, rule, at->state);
            continue;
        }
        uint32_t graph;
        INQ_TRY(inq_term_substitute(h->algebra, at->context, h->rules.at[rule].graph, &graph));
        f->sifting.at[f->graphs.size] = rule;
        INQ_TRY(INQ_PUSH(f->graphs, graph));
    }
    f->sifting.size = f->graphs.size;
    return INQ_OK;
}

/* All the rules go down together, so that a level's questions can share rounds. */
static inq_status sift(inq_classifier *c, discrimination_forest *f)
{
    while (f->sifting.size) {
        INQ_TRY(form_questions(c->hypothesis, f));
        INQ_TRY(inq_membership_ask_all(c->membership, f->graphs.at, f->graphs.size, INQ_WORKING));
        for (size_t i = 0; i < f->sifting.size; i++) {
            const bool accepted = inq_membership_accepts(c->membership, f->graphs.at[i]);
            rule_position *p = &f->positions.at[f->sifting.at[i]];
            const discrimination_node *at = &f->nodes.at[p->node];
            if (at->candidate != INQ_NONE)
                f->candidates.at[at->candidate].verdicts[accepted]++;
            p->node = at->children[accepted];
        }
    }
    return INQ_OK;
}

static inq_status classify(inq_classifier *c, uint32_t first)
{
    discrimination_forest *f = c->self;
    assert(first == f->positions.size);
    while (f->nodes.size <= INQ_MOST_LEAVES)
        INQ_TRY(INQ_PUSH(f->nodes, leaf_of(INQ_NONE)));
    for (uint32_t rule = first; rule < c->hypothesis->rules.size; rule++) {
        INQ_TRY(INQ_PUSH(f->positions, (rule_position){inq_hypothesis_rank(c->hypothesis, rule)}));
        INQ_TRY(INQ_PUSH(f->sifting, rule));
    }
    return sift(c, f);
}

static double balance(const context_candidate *of)
{
    return (1.0 + INQ_MIN(of->verdicts[0], of->verdicts[1])) /
           (2.0 + of->verdicts[0] + of->verdicts[1]);
}

/* Of the contexts of one edge that separate the rule from its head, takes the one that has divided
 * rules most evenly, which keeps the tree shallow. The eager method is about to put the new state
 * below each such edge anyway, so the choice costs few questions of its own. */
static inq_status choose_discriminator(inq_classifier *c, discrimination_forest *f, uint32_t rule,
                                       discrimination_node *inner)
{
    const uint32_t rank = inq_hypothesis_rank(c->hypothesis, rule);
    uint32_t best = 0;
    while (best < f->candidates.size && f->candidates.at[best].context != inner->context)
        best++;
    if (best == f->candidates.size)
        INQ_TRY(INQ_PUSH(f->candidates, (context_candidate){inner->context, rank}));
    for (uint32_t i = 0; i < f->candidates.size; i++) {
        const context_candidate *other = &f->candidates.at[i];
        bool separates = false;
        if (other->rank == rank && balance(other) > balance(&f->candidates.at[best]))
            INQ_TRY(inq_classifier_separates(c, other->context, rule, &separates));
        best = separates ? i : best;
    }
    *inner = (discrimination_node){.context = f->candidates.at[best].context, .candidate = best};
    return INQ_OK;
}

static inq_status refine(inq_classifier *c, uint32_t rule, uint32_t context)
{
    discrimination_forest *f = c->self;
    const inq_hypothesis *h = c->hypothesis;
    const uint32_t split = f->positions.at[rule].node, new_state = (uint32_t)h->states.size;
    const discrimination_node old = f->nodes.at[split];
    assert(old.context == INQ_NONE && old.state == h->rules.at[rule].head);
    discrimination_node inner = {.context = context, .candidate = INQ_NONE};
    if (c->eager && old.state != INQ_NONE && inq_term_edges(h->algebra, context) == 1)
        INQ_TRY(choose_discriminator(c, f, rule, &inner));
    bool accepted;
    INQ_TRY(inq_classifier_ask(c, inner.context, old.state, &accepted));
    INQ_TRY(inq_classifier_promote(c, rule));

    inner.children[accepted] = (uint32_t)f->nodes.size;
    INQ_TRY(INQ_PUSH(f->nodes, leaf_of(old.state)));
    inner.children[!accepted] = (uint32_t)f->nodes.size;
    INQ_TRY(INQ_PUSH(f->nodes, leaf_of(new_state)));
    f->nodes.at[split] = inner;

    for (uint32_t other = old.first; other != INQ_NONE; other = f->positions.at[other].next)
        INQ_TRY(INQ_PUSH(f->sifting, other));
    INQ_TRY(sift(c, f));
    assert(h->rules.at[rule].head == new_state);
    return INQ_OK;
}

/* The context at their lowest common ancestor. The verdicts on the way are all known. */
static inq_status discriminator(inq_classifier *c, uint32_t one, uint32_t other, uint32_t *context)
{
    const discrimination_forest *f = c->self;
    for (const discrimination_node *at = &f->nodes.at[c->hypothesis->states.at[one].rank];;) {
        bool first, second;
        *context = at->context;
        assert(*context != INQ_NONE);
        INQ_TRY(inq_classifier_ask(c, *context, one, &first));
        INQ_TRY(inq_classifier_ask(c, *context, other, &second));
        if (first != second)
            return INQ_OK;
        at = &f->nodes.at[at->children[first]];
    }
}

const inq_classifier_type inq_discrimination_tree = {
    .size = sizeof(discrimination_forest),
    .free = release,
    .classify = classify,
    .refine = refine,
    .discriminator = discriminator,
};
