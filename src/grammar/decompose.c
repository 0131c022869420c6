/* From a graph to its one term (Theorem 7 of Björklund, Björklund and Ericson, made constructive).
 *
 * Working upwards, each subgraph reports its open leaves in order: those that are marked, or that
 * an edge outside it points at. It counts the references that it has seen, and a leaf closes once
 * all are seen. At an edge, the leaves that its targets report must fall into one order
 * (order.h). That order and the leaves that stay open then are the edge's operator.
 *
 * The paper's global well-ordering is not tested, since grammars generate graphs that break it:
 * [?z ?x] a(?x, b(_), c(?z, ?x)) is one. */
#include "grammar/postfix.h"

#include "base/bits.h"
#include "grammar/order.h"

#include <assert.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

enum {
    NAMES_SHOWN = 12
};

typedef struct {
    uint32_t leaf, seen; /* the references to it within a subgraph */
} leaf_count;

/* A finished subgraph. Its open leaves are the `rank` counts from `first`. */
typedef struct {
    uint32_t term, rank;
    size_t first;
} subgraph;

typedef struct {
    uint32_t references;
    uint32_t appearance; /* among the leaves of the current edge, if it is one of them */
} leaf_record;

typedef struct {
    const inq_postfix *postfix;
    inq_algebra *algebra;
    inq_decomposition mode;
    leaf_record *leaves;
    INQ_ARRAY(subgraph) parts;
    INQ_ARRAY(leaf_count) counts;

    /* The current edge. */
    const char *label;
    INQ_ARRAY(inq_edge_target) targets;
    inq_indices positions; /* by appearance at first, and in the end by order */
    inq_indices arguments;
    uint32_t local_size;
    leaf_count local[INQ_MOST_LEAVES];  /* by appearance */
    uint32_t by_place[INQ_MOST_LEAVES]; /* their appearances, in their order */
} decomposer;

static const char *name_of(const decomposer *self, uint32_t leaf)
{
    return inq_table_key(&self->postfix->leaves, leaf, NULL);
}

static bool is_open(const decomposer *self, leaf_count leaf)
{
    return self->mode == INQ_LEAVES_STAY_OPEN || leaf.seen < self->leaves[leaf.leaf].references;
}

/* ---- Edges ---- */

static inq_status add_leaf(decomposer *self, leaf_count leaf)
{
    uint32_t *appearance = &self->leaves[leaf.leaf].appearance;
    if (*appearance >= self->local_size || self->local[*appearance].leaf != leaf.leaf) {
        if (self->local_size == INQ_MOST_LEAVES)
            return INQ_FAIL(INQ_TOO_LARGE, "more than %d leaves, the limit, meet at the edge %.80s",
                            INQ_MOST_LEAVES, self->label);
        *appearance = self->local_size++;
        self->local[*appearance] = (leaf_count){leaf.leaf, 0};
    }
    self->local[*appearance].seen += leaf.seen;
    return INQ_PUSH(self->positions, *appearance);
}

/* Lists what each target reports, and leaves the stack of parts as it is. */
static inq_status list_leaves(decomposer *self, const char *label, const uint32_t *targets,
                              uint32_t arity)
{
    self->label = label;
    self->targets.size = self->positions.size = self->arguments.size = self->local_size = 0;
    size_t next_part = self->parts.size;
    for (uint32_t i = 0; i < arity; i++)
        next_part -= targets[i] == INQ_SUBGRAPH;

    uint64_t direct[INQ_LEAF_WORDS] = {0};
    for (uint32_t i = 0; i < arity; i++) {
        inq_edge_target target = {INQ_NONE, (uint32_t)self->positions.size, 1};
        if (targets[i] == INQ_SUBGRAPH) {
            const subgraph below = self->parts.at[next_part++];
            target.argument = (uint32_t)self->arguments.size;
            target.size = below.rank;
            INQ_TRY(INQ_PUSH(self->arguments, below.term));
            for (uint32_t k = 0; k < below.rank; k++)
                INQ_TRY(add_leaf(self, self->counts.at[below.first + k]));
        } else {
            INQ_TRY(add_leaf(self, (leaf_count){targets[i], 1}));
            if (inq_bits_has(direct, INQ_LAST(self->positions)))
                return INQ_FAIL(INQ_BAD_INPUT, "the edge %.80s has %.80s as a target twice", label,
                                name_of(self, targets[i]));
            inq_bits_add(direct, INQ_LAST(self->positions));
        }
        INQ_TRY(INQ_PUSH(self->targets, target));
    }
    return INQ_OK;
}

static inq_status order_leaves(decomposer *self)
{
    uint32_t conflict[3];
    const size_t size = inq_leaves_order(self->targets.at, self->targets.size, self->positions.at,
                                         self->local_size, self->by_place, conflict);
    if (!size)
        return INQ_OK;
    const char *first = name_of(self, self->local[conflict[0]].leaf);
    const char *second = name_of(self, self->local[conflict[1]].leaf);
    if (size == 2)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "two targets of the edge %.80s have the leaves %.80s and %.80s in "
                        "opposite orders",
                        self->label, first, second);
    return INQ_FAIL(INQ_BAD_INPUT,
                    "the leaves below the edge %.80s have no order: %.80s comes before %.80s, "
                    "that before %.80s, and that before %.80s",
                    self->label, first, second, name_of(self, self->local[conflict[2]].leaf),
                    first);
}

/* Replaces the parts below the current edge, whose leaves are ordered, by the edge's own. */
static inq_status close_edge(decomposer *self)
{
    self->parts.size -= self->arguments.size;
    if (self->arguments.size)
        self->counts.size = self->parts.at[self->parts.size].first;

    uint32_t place_of[INQ_MOST_LEAVES], open[INQ_MOST_LEAVES], op;
    for (uint32_t place = 0; place < self->local_size; place++)
        place_of[self->by_place[place]] = place;
    for (size_t i = 0; i < self->positions.size; i++)
        self->positions.at[i] = place_of[self->positions.at[i]];
    subgraph made = {.first = self->counts.size};
    for (uint32_t place = 0; place < self->local_size; place++)
        if (is_open(self, self->local[self->by_place[place]])) {
            open[made.rank++] = place;
            INQ_TRY(INQ_PUSH(self->counts, self->local[self->by_place[place]]));
        }
    const inq_operator_shape shape = {
        .kind = INQ_EDGE,
        .label = self->label,
        .rank = made.rank,
        .arguments = (uint32_t)self->arguments.size,
        .arity = (uint32_t)self->targets.size,
        .leaves = self->local_size,
        .targets = self->targets.at,
        .positions = self->positions.at,
        .open = open,
    };
    INQ_TRY(inq_operator_add(self->algebra, &shape, &op));
    INQ_TRY(inq_term_make(self->algebra, op, self->arguments.at, &made.term));
    return INQ_PUSH(self->parts, made);
}

static bool open_leaves_ascend(const decomposer *self)
{
    uint32_t least = 0;
    for (uint32_t place = 0; place < self->local_size; place++) {
        const leaf_count next = self->local[self->by_place[place]];
        if (!is_open(self, next))
            continue;
        if (next.leaf < least)
            return false;
        least = next.leaf;
    }
    return true;
}

/* Puts an edge that lists all the local leaves above the last target. That target then reports
 * every pair of them in ascending order. */
static inq_status insert_reordering(decomposer *self)
{
    uint32_t targets[INQ_MOST_LEAVES + 1];
    const uint32_t size = self->local_size;
    for (uint32_t i = 0; i < size; i++) {
        targets[i] = self->local[i].leaf;
        self->leaves[targets[i]].references++;
    }
    inq_indices_sort(targets, size);
    targets[size] = INQ_SUBGRAPH;
    INQ_TRY(list_leaves(self, INQ_REORDERING, targets, size + 1));
    INQ_TRY(order_leaves(self));
    return close_edge(self);
}

static inq_status reduce_edge(decomposer *self, const char *label, const uint32_t *targets,
                              uint32_t arity)
{
    INQ_TRY(list_leaves(self, label, targets, arity));
    inq_status status = order_leaves(self);
    if (self->mode == INQ_REORDERED && (status != INQ_OK || !open_leaves_ascend(self))) {
        INQ_TRY(insert_reordering(self));
        INQ_TRY(list_leaves(self, label, targets, arity));
        status = order_leaves(self);
    }
    return status == INQ_OK ? close_edge(self) : status;
}

/* ---- Variables, bundles and the root ---- */

static inq_status reduce_variable(decomposer *self, const char *name, const uint32_t *targets,
                                  uint32_t rank)
{
    INQ_TRY(list_leaves(self, name, targets, rank));
    for (uint32_t i = 0; i < rank; i++)
        if (!is_open(self, self->local[i]))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "only %.80s[...] has the leaf %.80s; it must be marked, or be the "
                            "target of another edge too",
                            name, name_of(self, targets[i]));
    subgraph made = {.rank = rank, .first = self->counts.size};
    INQ_TRY(INQ_APPEND(self->counts, self->local, rank));
    INQ_TRY(inq_term_variable(self->algebra, name, rank, &made.term));
    return INQ_PUSH(self->parts, made);
}

typedef struct {
    char at[INQ_MESSAGE_SIZE];
} leaf_list_text;

static leaf_list_text describe(const decomposer *self, subgraph described)
{
    leaf_list_text text = {"["};
    for (uint32_t i = 0; i < described.rank && i < NAMES_SHOWN; i++) {
        const size_t size = strlen(text.at);
        snprintf(text.at + size, sizeof text.at - size, "%s%.80s", i ? " " : "",
                 name_of(self, self->counts.at[described.first + i].leaf));
    }
    g_strlcat(text.at, described.rank > NAMES_SHOWN ? " ...]" : "]", sizeof text.at);
    return text;
}

static bool same_leaves(const decomposer *self, subgraph one, subgraph other)
{
    for (uint32_t i = 0; i < one.rank && i < other.rank; i++)
        if (self->counts.at[one.first + i].leaf != self->counts.at[other.first + i].leaf)
            return false;
    return one.rank == other.rank;
}

/* The label of one edge at the part's root. */
static const char *label_of(const decomposer *self, subgraph labelled)
{
    uint32_t term = labelled.term;
    while (inq_term_operator(self->algebra, term).kind == INQ_BUNDLE)
        term = inq_term_at(self->algebra, term).arguments[0];
    return inq_term_operator(self->algebra, term).label;
}

static inq_status reduce_bundle(decomposer *self, uint32_t size)
{
    subgraph *members = &self->parts.at[self->parts.size - size];
    self->arguments.size = 0;
    for (uint32_t i = 0; i < size; i++) {
        if (!same_leaves(self, members[0], members[i]))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "parallel edges must share the same leaves in the same order, but "
                            "%.80s has %s and %.80s has %s",
                            label_of(self, members[0]), describe(self, members[0]).at,
                            label_of(self, members[i]), describe(self, members[i]).at);
        for (uint32_t k = 0; i && k < members[0].rank; k++)
            self->counts.at[members[0].first + k].seen +=
                self->counts.at[members[i].first + k].seen;
        INQ_TRY(INQ_PUSH(self->arguments, members[i].term));
    }
    for (uint32_t k = 0; k < members[0].rank; k++)
        if (!is_open(self, self->counts.at[members[0].first + k]))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "only the parallel edges %.80s and %.80s share the leaf %.80s; it must "
                            "be marked, or be the target of an edge outside their bundle too",
                            label_of(self, members[0]), label_of(self, members[1]),
                            name_of(self, self->counts.at[members[0].first + k].leaf));

    inq_indices_sort(self->arguments.at, size);
    members[0].term = self->arguments.at[0];
    for (uint32_t i = 1; i < size; i++)
        INQ_TRY(
            inq_term_join(self->algebra, members[0].term, self->arguments.at[i], &members[0].term));
    self->counts.size = members[0].first + members[0].rank;
    self->parts.size -= size - 1;
    return INQ_OK;
}

static inq_status check_marks(decomposer *self, subgraph whole)
{
    const inq_indices *marks = &self->postfix->marks;
    const subgraph marked = {.rank = (uint32_t)marks->size, .first = self->counts.size};
    for (size_t i = 0; i < marks->size; i++)
        INQ_TRY(INQ_PUSH(self->counts, (leaf_count){marks->at[i], 0}));
    if (same_leaves(self, whole, marked))
        return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT, "the marks are %s, but the edge %.80s has them as %s",
                    describe(self, marked).at, label_of(self, whole), describe(self, whole).at);
}

static inq_status reduce_step(decomposer *self, const inq_postfix_step *step)
{
    if (step->kind == INQ_BUNDLE)
        return reduce_bundle(self, step->size);
    const char *label = self->postfix->labels.at + step->label;
    const uint32_t *targets = step->size ? self->postfix->targets.at + step->first : NULL;
    return step->kind == INQ_EDGE ? reduce_edge(self, label, targets, step->size)
                                  : reduce_variable(self, label, targets, step->size);
}

static void decomposer_clear(decomposer *self)
{
    INQ_FREE(self->leaves, self->parts.at, self->counts.at, self->targets.at, self->positions.at,
             self->arguments.at);
}

inq_status inq_decompose(inq_postfix *postfix, inq_decomposition mode, inq_algebra *algebra,
                         uint32_t *term)
{
    INQ_AUTO_CLEAR(decomposer_clear)
    decomposer self = {.postfix = postfix, .algebra = algebra, .mode = mode};
    INQ_TRY(INQ_NEW(self.leaves, inq_table_size(&postfix->leaves)));
    for (size_t i = 0; i < postfix->targets.size; i++)
        if (postfix->targets.at[i] != INQ_SUBGRAPH)
            self.leaves[postfix->targets.at[i]].references++;
    for (size_t i = 0; i < postfix->marks.size; i++)
        self.leaves[postfix->marks.at[i]].references++;

    for (size_t i = 0; i < postfix->steps.size; i++) {
        postfix->failed_at = postfix->steps.at[i].where;
        INQ_TRY(reduce_step(&self, &postfix->steps.at[i]));
    }
    assert(self.parts.size == 1);
    if (mode != INQ_LEAVES_STAY_OPEN)
        INQ_TRY(check_marks(&self, self.parts.at[0]));
    *term = self.parts.at[0].term;
    return INQ_OK;
}
