/* The classifier that keeps a discrimination tree for each rank. The path that is rejected
 * throughout ends in the dead leaf, whose state is INQ_NONE and which at first is the whole tree.
 * So every state has a context that accepts it. */
#include "grammar/learn/classifier.h"
#include "grammar/learn/forest.h"

typedef struct {
    uint32_t first;     /* of the rules at a leaf */
    uint32_t candidate; /* the context's number among the candidates, or INQ_NONE */
} node_details;

typedef struct {
    uint32_t leaf;
    uint32_t next; /* the next rule at the same leaf */
} rule_position;

/* A context of one edge that may discriminate at other nodes too, and its verdicts so far. */
typedef struct {
    uint32_t context, rank;
    uint32_t verdicts[2];
} context_candidate;

typedef struct {
    inq_forest nodes;                   /* the root for a rank has that rank as its number */
    INQ_ARRAY(node_details) details;    /* by node */
    INQ_ARRAY(rule_position) positions; /* by rule */
    inq_sifted_rules sifting;
    inq_indices graphs; /* the next question about each of those */
    INQ_ARRAY(context_candidate) candidates;
} discrimination_forest;

static void release(void *self)
{
    discrimination_forest *f = self;
    INQ_FREE(f->nodes.at, f->details.at, f->positions.at, f->sifting.at, f->graphs.at,
             f->candidates.at, f);
}

static inq_status ask_level(void *classifier, inq_sifted_rules *rules)
{
    inq_classifier *c = classifier;
    discrimination_forest *f = c->self;
    const inq_hypothesis *h = c->hypothesis;
    INQ_TRY(INQ_RESIZE(f->graphs, rules->size));
    for (size_t i = 0; i < rules->size; i++)
        INQ_TRY(inq_term_substitute(h->algebra, f->nodes.at[rules->at[i].node].context,
                                    h->rules.at[rules->at[i].rule].graph, &f->graphs.at[i]));
    INQ_TRY(inq_membership_ask_all(c->membership, f->graphs.at, f->graphs.size, INQ_WORKING));
    for (size_t i = 0; i < rules->size; i++) {
        inq_sifted_rule *r = &rules->at[i];
        const uint32_t candidate = f->details.at[r->node].candidate;
        r->accepted = inq_membership_accepts(c->membership, f->graphs.at[i]);
        if (candidate != INQ_NONE)
            f->candidates.at[candidate].verdicts[r->accepted]++;
    }
    return INQ_OK;
}

static inq_status reach_leaf(void *classifier, uint32_t rule, uint32_t leaf)
{
    inq_classifier *c = classifier;
    discrimination_forest *f = c->self;
    f->positions.at[rule] = (rule_position){leaf, f->details.at[leaf].first};
    f->details.at[leaf].first = rule;
    inq_hypothesis_set_head(c->hypothesis, rule, f->nodes.at[leaf].state);
    return INQ_OK;
}

static inq_status sift(inq_classifier *c, discrimination_forest *f)
{
    while (f->details.size < f->nodes.size)
        INQ_TRY(INQ_PUSH(f->details, (node_details){INQ_NONE, INQ_NONE}));
    return inq_forest_sift(&f->nodes, &f->sifting, (inq_sifter){ask_level, reach_leaf, c});
}

static inq_status classify(inq_classifier *c, uint32_t first)
{
    discrimination_forest *f = c->self;
    const inq_hypothesis *h = c->hypothesis;
    assert(first == f->positions.size);
    while (f->nodes.size <= INQ_MOST_LEAVES)
        INQ_TRY(inq_forest_add_root(&f->nodes, INQ_NONE));
    INQ_TRY(INQ_RESIZE(f->positions, h->rules.size));
    for (uint32_t rule = first; rule < h->rules.size; rule++)
        INQ_TRY(INQ_PUSH(f->sifting, (inq_sifted_rule){rule, inq_hypothesis_rank(h, rule)}));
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
                                       uint32_t *context, uint32_t *candidate)
{
    const uint32_t rank = inq_hypothesis_rank(c->hypothesis, rule);
    uint32_t best = 0;
    while (best < f->candidates.size && f->candidates.at[best].context != *context)
        best++;
    if (best == f->candidates.size)
        INQ_TRY(INQ_PUSH(f->candidates, (context_candidate){*context, rank}));
    for (uint32_t i = 0; i < f->candidates.size; i++) {
        const context_candidate *other = &f->candidates.at[i];
        bool separates = false;
        if (other->rank == rank && balance(other) > balance(&f->candidates.at[best]))
            INQ_TRY(inq_classifier_separates(c, other->context, rule, &separates));
        best = separates ? i : best;
    }
    *context = f->candidates.at[best].context;
    *candidate = best;
    return INQ_OK;
}

static inq_status refine(inq_classifier *c, uint32_t rule, uint32_t context)
{
    discrimination_forest *f = c->self;
    const inq_hypothesis *h = c->hypothesis;
    const uint32_t leaf = f->positions.at[rule].leaf;
    const uint32_t old_state = f->nodes.at[leaf].state, new_state = (uint32_t)h->states.size;
    assert(old_state == h->rules.at[rule].head);
    if (c->eager && old_state != INQ_NONE && inq_term_edges(h->algebra, context) == 1)
        INQ_TRY(choose_discriminator(c, f, rule, &context, &f->details.at[leaf].candidate));
    bool accepted;
    INQ_TRY(inq_classifier_ask(c, context, old_state, &accepted));
    INQ_TRY(inq_classifier_promote(c, rule));
    INQ_TRY(inq_forest_split(&f->nodes, leaf, context, accepted, new_state));
    for (uint32_t i = f->details.at[leaf].first; i != INQ_NONE; i = f->positions.at[i].next)
        INQ_TRY(INQ_PUSH(f->sifting, (inq_sifted_rule){i, leaf}));
    INQ_TRY(sift(c, f));
    assert(h->rules.at[rule].head == new_state);
    return INQ_OK;
}

/* The context at their lowest common ancestor. The verdicts on the way are all known. */
static inq_status discriminator(inq_classifier *c, uint32_t one, uint32_t other, uint32_t *context)
{
    const discrimination_forest *f = c->self;
    for (const inq_forest_node *at = &f->nodes.at[c->hypothesis->states.at[one].rank];;) {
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
