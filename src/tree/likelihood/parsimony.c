#include "tree/likelihood/parsimony.h"

#include "oracle/oracle.h"
#include "tree/layout.h"
#include "tree/likelihood/tuning.h"

enum {
    ROW_SITES = 8 * sizeof(inq_row),
    NODES_BETWEEN_NEWS = 256 /* to the progress callback */
};

typedef struct {
    uint32_t child[2]; /* INQ_NONE at a leaf; the root has only the first */
    uint64_t version;  /* of the tree for which its set from above holds */
    bool is_settled;   /* it was tried, and nothing has moved beside it since */
} fitch_node;

typedef struct {
    inq_phylogeny *tree;
    inq_tree_node *nodes;
    fitch_node *at;
    uint32_t root;
    uint64_t version; /* 1 and the number of moves */
    size_t states, rows;
    inq_rows sets;
    inq_indices path;
} parsimony;

static void clear_parsimony(parsimony *p)
{
    INQ_FREE(p->at, p->sets.memory, p->path.at);
}

/* ---- Sets ---- */

static inq_row *spare(const parsimony *p, size_t index)
{
    return p->sets.at + (2 * p->tree->nodes.size + index) * p->rows;
}

/* That of a node's subtree, which always holds. */
static inq_row *below(const parsimony *p, uint32_t node)
{
    return p->sets.at + 2 * (size_t)node * p->rows;
}

/* That of the rest of the tree, which holds after update_above(). */
static inq_row *above(const parsimony *p, uint32_t node)
{
    return p->nodes[node].parent == p->root ? below(p, p->root) : below(p, node) + p->rows;
}

static uint32_t sibling(const parsimony *p, uint32_t node)
{
    const uint32_t *pair = p->at[p->nodes[node].parent].child;
    return pair[pair[0] == node];
}

static void combine(const parsimony *p, const inq_row *a, const inq_row *b, inq_row *set)
{
    p->tree->kernels->fitch(p->states, p->rows, a, b, NULL, NULL, set);
}

/* Goes on towards the root for as long as a set changes. */
static void update_below(const parsimony *p, uint32_t node)
{
    const size_t bytes = p->rows * sizeof(inq_row);
    for (; node != p->root; node = p->nodes[node].parent) {
        combine(p, below(p, p->at[node].child[0]), below(p, p->at[node].child[1]), spare(p, 0));
        if (memcmp(spare(p, 0), below(p, node), bytes) == 0)
            return;
        memcpy(below(p, node), spare(p, 0), bytes);
    }
}

/* Does so for its ancestors too. */
static inq_status update_above(parsimony *p, uint32_t node)
{
    for (; p->nodes[node].parent != p->root && p->at[node].version != p->version;
         node = p->nodes[node].parent)
        INQ_TRY(INQ_PUSH(p->path, node));
    while (p->path.size) {
        node = p->path.at[--p->path.size];
        combine(p, above(p, p->nodes[node].parent), below(p, sibling(p, node)), above(p, node));
        p->at[node].version = p->version;
    }
    return INQ_OK;
}

/* ---- The start ---- */

/* The sites in which two states occur twice, each as often as it has columns. */
static inq_status list_informative(const inq_patterns *patterns, inq_indices *sites)
{
    INQ_AUTO uint32_t *once = NULL;
    INQ_AUTO uint32_t *twice = NULL;
    INQ_TRY(INQ_NEW(once, patterns->size));
    INQ_TRY(INQ_NEW(twice, patterns->size));
    for (uint32_t sequence = 0; sequence < patterns->sequences; sequence++) {
        const uint8_t *states = inq_patterns_sequence(patterns, sequence);
        for (size_t site = 0; site < patterns->size; site++) {
            twice[site] |= once[site] & 1U << states[site];
            once[site] |= 1U << states[site];
        }
    }
    for (uint32_t site = 0; site < patterns->size; site++) {
        const uint32_t known = twice[site] & ~(1U << INQ_UNKNOWN_STATE);
        for (size_t i = 0; known & (known - 1) && i < (size_t)patterns->weights[site]; i++)
            INQ_TRY(INQ_PUSH(*sites, site));
    }
    return INQ_OK;
}

/* An unknown state, like a site past the last, may be any. */
static void set_leaf(const parsimony *p, const inq_indices *sites, uint32_t leaf)
{
    const uint8_t *sequence = inq_patterns_sequence(&p->tree->patterns, p->nodes[leaf].name);
    for (size_t first = 0; first < p->rows / p->states * ROW_SITES; first += 64) {
        uint64_t has[INQ_UNKNOWN_STATE + 1] = {0};
        for (size_t site = first; site < first + 64; site++) {
            const size_t state = site < sites->size ? sequence[sites->at[site]] : INQ_UNKNOWN_STATE;
            has[state] |= UINT64_C(1) << site % 64;
        }
        inq_row *rows = below(p, leaf) + first / ROW_SITES * p->states;
        for (size_t state = 0; state < p->states; state++)
            memcpy((char *)&rows[state] + first % ROW_SITES / 8,
                   &(uint64_t){has[state] | has[INQ_UNKNOWN_STATE]}, sizeof(uint64_t));
    }
}

static inq_status begin(parsimony *p, const inq_indices *sites, const inq_layout *layout)
{
    p->rows = (sites->size + ROW_SITES - 1) / ROW_SITES * p->states;
    p->root = layout->at[0].node;
    INQ_TRY(INQ_NEW(p->at, layout->size));
    INQ_TRY(inq_rows_reserve(&p->sets, 2 * ((size_t)layout->size + INQ_GRAFT_RADIUS) * p->rows));
    for (uint32_t node = 0; node < layout->size; node++)
        p->at[node] = (fitch_node){{INQ_NONE, INQ_NONE}};
    for (uint32_t place = layout->size; place-- > 0;) {
        const uint32_t node = layout->at[place].node;
        if (p->nodes[node].name != INQ_NONE)
            set_leaf(p, sites, node);
        else
            combine(p, below(p, p->at[node].child[0]), below(p, p->at[node].child[1]),
                    below(p, node));
        if (node != p->root) {
            uint32_t *pair = p->at[p->nodes[node].parent].child;
            pair[pair[0] != INQ_NONE] = node;
        }
    }
    return INQ_OK;
}

/* ---- Moves ---- */

typedef struct {
    const parsimony *p;
    const inq_row *subtree;
    uint32_t edges_left;
    uint32_t changes, best; /* the fewest so far, and the node below that edge */
} search;

/* An edge, as a search meets it. */
typedef struct {
    uint32_t lower, far;
    const inq_row *beyond;
    uint32_t changes;
} branch;

/* Judges the two edges beyond `near`, and goes on by the better first. `arriving` is the set of all
 * that lies behind, without the subtree. */
static void search_beyond(search *s, uint32_t behind, uint32_t near, const inq_row *arriving,
                          uint32_t depth)
{
    const parsimony *p = s->p;
    if (p->nodes[near].name != INQ_NONE || depth == INQ_GRAFT_RADIUS || s->edges_left < 2)
        return;
    s->edges_left -= 2;
    branch two[2];
    for (size_t i = 0; i < 2; i++) {
        const uint32_t child = p->at[near].child[i];
        two[i] = child == behind ? (branch){near, p->nodes[near].parent, above(p, near)}
                                 : (branch){child, child, below(p, child)};
    }
    for (size_t i = 0; i < 2; i++) {
        two[i].changes =
            p->tree->kernels->fitch(p->states, p->rows, arriving, two[1 - i].beyond, two[i].beyond,
                                    s->subtree, spare(p, 2 * depth + i));
        if (two[i].changes < s->changes) {
            s->changes = two[i].changes;
            s->best = two[i].lower;
        }
    }
    for (size_t turn = 0, i = two[1].changes < two[0].changes; turn < 2; turn++, i = 1 - i)
        if (two[i].changes <
            s->changes * inq_likelihood_tuning.fitch_factor + inq_likelihood_tuning.fitch_slack)
            search_beyond(s, near, two[i].far, spare(p, 2 * depth + i), depth + 1);
}

/* Hangs `node` where `old` hangs. */
static void replace(parsimony *p, uint32_t old, uint32_t node)
{
    uint32_t *pair = p->at[p->nodes[old].parent].child;
    pair[pair[0] != old] = node;
    p->nodes[node].parent = p->nodes[old].parent;
}

static void unsettle_around(parsimony *p, uint32_t node)
{
    for (uint32_t step = 0; step < 3 && node != p->root; step++, node = p->nodes[node].parent) {
        p->at[node].is_settled = false;
        if (p->nodes[node].parent != p->root)
            p->at[sibling(p, node)].is_settled = false;
    }
}

static void regraft(parsimony *p, uint32_t subtree, uint32_t target)
{
    const uint32_t fork = p->nodes[subtree].parent, left = sibling(p, subtree);
    replace(p, fork, left);
    p->nodes[left].length += p->nodes[fork].length;
    update_below(p, p->nodes[left].parent);

    replace(p, target, fork);
    p->at[fork] = (fitch_node){{subtree, target}};
    p->nodes[target].parent = fork;
    p->nodes[fork].length = p->nodes[target].length /= 2;
    combine(p, below(p, subtree), below(p, target), below(p, fork));
    update_below(p, p->nodes[fork].parent);
    unsettle_around(p, left);
    unsettle_around(p, target);
    p->version++;
}

static inq_status try_subtree(parsimony *p, uint32_t subtree)
{
    const uint32_t fork = p->nodes[subtree].parent;
    if (fork == p->root || p->at[subtree].is_settled)
        return INQ_OK;
    p->at[subtree].is_settled = true;
    INQ_TRY(update_above(p, fork));
    const uint32_t other = sibling(p, subtree), least = inq_likelihood_tuning.fitch_gain;
    /* A set combined with itself stays as it is, so this judges the subtree's own place. */
    const uint32_t present =
        p->tree->kernels->fitch(p->states, p->rows, above(p, fork), above(p, fork), below(p, other),
                                below(p, subtree), spare(p, 0));
    if (present < least)
        return INQ_OK;
    search s = {p, below(p, subtree), inq_likelihood_tuning.fitch_edges, present, INQ_NONE};
    search_beyond(&s, fork, p->nodes[fork].parent, below(p, other), 0);
    s.edges_left = inq_likelihood_tuning.fitch_edges;
    search_beyond(&s, fork, other, above(p, fork), 0);
    if (s.changes + least <= present)
        regraft(p, subtree, s.best);
    return INQ_OK;
}

inq_status inq_parsimony_regraft(inq_phylogeny *tree, uint64_t *moves)
{
    INQ_AUTO_CLEAR(clear_parsimony)
    parsimony p = {tree, tree->nodes.at, .version = 1, .states = tree->model.states};
    INQ_AUTO_CLEAR(inq_layout_clear) inq_layout layout = {0};
    INQ_AUTO inq_indices sites = {0};
    INQ_TRY(list_informative(&tree->patterns, &sites));
    if (sites.size == 0)
        return INQ_OK;
    INQ_TRY(inq_layout_set(&layout, tree->nodes.at, tree->nodes.size));
    INQ_TRY(begin(&p, &sites, &layout));
    for (uint32_t round = 0; round < inq_likelihood_tuning.fitch_rounds; round++) {
        for (uint32_t place = 1; place < layout.size; place++) {
            if (place % NODES_BETWEEN_NEWS == 0)
                INQ_TRY(inq_plan_report(tree->plan, tree->done));
            INQ_TRY(try_subtree(&p, layout.at[place].node));
        }
    }
    *moves += p.version - 1;
    return INQ_OK;
}
