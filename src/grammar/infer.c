/* A grammar read off a corpus, as treebank grammars are (Johnson's parent annotation).
 *
 * Each edge gives a rule. Its nonterminal is its slot: the labels of the last few edges above it,
 * which of their targets lead to it, and its sort. Parts that share a slot become exchangeable, and
 * a slot that held a bundle gets a clone rule.
 *
 * The sort is the rank and, in the encoding of PENMAN, whether the part is a value or a role and
 * which of its open handles it declares. With that, every member of a grammar inferred from PENMAN
 * graphs is one too. In the encoding of XML the sort is the element's name, and an element keeps
 * its slot while it gains children, so that its ancestors are elements. */
#include "base/bits.h"
#include "grammar/format/formats.h"
#include "grammar/postfix.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_ANCESTORS = 16,
    NAME_STEM = 24
};

typedef struct {
    uint64_t declared[INQ_LEAF_WORDS];
    uint64_t element; /* the operator of its name, or INQ_NONE */
    uint32_t rank;
    enum {
        PLAIN,
        VALUE,
        CONSTANT,
        ROLE
    } kind;
} part_sort;

typedef struct {
    uint32_t label, target;
} slot_ancestor;

/* As a key, it ends with the last ancestor in use. The nearest comes first. */
typedef struct {
    uint32_t sort, depth;
    slot_ancestor above[MOST_ANCESTORS];
} part_slot;

typedef struct {
    uint32_t term, slot;
} slot_visit;

typedef struct {
    const inq_algebra *algebra;
    uint32_t ancestors;
    uint32_t append; /* the operator that adds a child to an XML element, or INQ_NONE */
    inq_table sorts, labels, slots, visits;
    uint32_t *sort_of; /* each term */
    inq_rules rules;   /* its states are the slots */
    inq_names *names;
} inferrer;

static part_sort sort_at(const inferrer *self, uint32_t number)
{
    part_sort found;
    memcpy(&found, inq_table_key(&self->sorts, number, NULL), sizeof found);
    return found;
}

static uint64_t find_element(const inferrer *self, uint32_t term)
{
    const inq_application node = inq_term_at(self->algebra, term);
    if (node.op == self->append)
        return sort_at(self, self->sort_of[node.arguments[0]]).element;
    return self->append != INQ_NONE && !node.size ? node.op : INQ_NONE;
}

static uint32_t find_kind(const char *label)
{
    if (*label == ':' || strcmp(label, INQ_REORDERING) == 0)
        return ROLE;
    if (*label == '/')
        return VALUE;
    return *label == '=' ? CONSTANT : PLAIN;
}

static part_sort find_sort(const inferrer *self, uint32_t term)
{
    const inq_operator_shape shape = inq_term_operator(self->algebra, term);
    const uint32_t *arguments = inq_term_at(self->algebra, term).arguments;
    part_sort found = {
        .element = find_element(self, term), .rank = shape.rank, .kind = find_kind(shape.label)};
    if (found.kind == PLAIN)
        return found;
    uint64_t declared[INQ_LEAF_WORDS] = {0};
    for (uint32_t i = 0; i < shape.arity; i++) {
        const inq_edge_target target = shape.targets[i];
        if (target.argument == INQ_NONE) {
            if (found.kind == VALUE)
                inq_bits_add(declared, shape.positions[target.first]);
            continue;
        }
        const part_sort below = sort_at(self, self->sort_of[arguments[target.argument]]);
        for (uint32_t k = 0; k < target.size; k++)
            if (inq_bits_has(below.declared, k))
                inq_bits_add(declared, shape.positions[target.first + k]);
    }
    for (uint32_t k = 0; k < shape.rank; k++)
        if (inq_bits_has(declared, shape.open[k]))
            inq_bits_add(found.declared, k);
    return found;
}

/* A nonterminal is called after the edge above it, or S at the root. */
static inq_status name_slot(inferrer *self, const part_slot *named, uint32_t state)
{
    static const char *const kinds[] = {"Part", "Node", "Constant", "Role"};
    const char *label = self->ancestors ? "S" : kinds[sort_at(self, named->sort).kind];
    if (named->depth)
        label = inq_table_key(&self->labels, named->above[0].label, NULL);
    char name[NAME_STEM + 16];
    size_t size = 0;
    for (; *label && size < NAME_STEM; label++)
        if (g_ascii_isalnum(*label))
            name[size++] = *label;
    snprintf(name + size, sizeof name - size, "%s_%u", size ? "" : "N", state + 1);
    return inq_names_add(self->names, name, &state);
}

/* Gives the slot's state, and queues a visit to the term in that slot. */
static inq_status place(inferrer *self, uint32_t term, part_slot *where, uint32_t *state)
{
    where->sort = self->sort_of[term];
    const size_t size = offsetof(part_slot, above) + where->depth * sizeof *where->above;
    INQ_TRY(inq_table_add(&self->slots, where, size, state));
    if (*state == self->rules.states.size) {
        INQ_TRY(INQ_PUSH(self->rules.states, (inq_state){sort_at(self, where->sort).rank}));
        INQ_TRY(name_slot(self, where, *state));
    }
    uint32_t number;
    return inq_table_add(&self->visits, &(slot_visit){term, *state}, sizeof(slot_visit), &number);
}

static inq_status add_rule(inferrer *self, slot_visit at)
{
    const inq_application node = inq_term_at(self->algebra, at.term);
    const inq_operator_shape shape = inq_operator_at(self->algebra, node.op);
    uint32_t arguments[INQ_MOST_TARGETS], number;
    const uint32_t element = (uint32_t)sort_at(self, self->sort_of[at.term]).element;
    const char *label =
        element == INQ_NONE ? shape.label : inq_operator_at(self->algebra, element).label;

    /* A bundle's members, and the element to which a child is appended, stay in the slot. */
    const uint32_t staying = shape.kind == INQ_BUNDLE ? 2 : node.size && element != INQ_NONE;
    for (uint32_t i = 0; i < staying; i++) {
        arguments[i] = at.slot;
        INQ_TRY(inq_table_add(&self->visits, &(slot_visit){node.arguments[i], at.slot}, sizeof at,
                              &number));
    }

    size_t size;
    const void *key = inq_table_key(&self->slots, at.slot, &size);
    part_slot below = {0};
    memcpy(&below, key, size);
    const bool counts = self->ancestors && strcmp(shape.label, INQ_REORDERING) != 0;
    if (counts) {
        below.depth = INQ_MIN(below.depth + 1, self->ancestors);
        memmove(below.above + 1, below.above, (below.depth - 1) * sizeof *below.above);
        INQ_TRY(inq_table_add(&self->labels, label, strlen(label) + 1, &below.above[0].label));
    }
    for (uint32_t i = staying; i < shape.arity; i++) {
        const uint32_t argument = shape.targets[i].argument;
        if (argument == INQ_NONE)
            continue;
        /* In PENMAN the sort tells the targets apart, whether or not a handle comes first. */
        if (counts)
            below.above[0].target = *shape.label == '/' ? 0 : i;
        INQ_TRY(place(self, node.arguments[argument], &below, &arguments[argument]));
    }
    return inq_rules_add(&self->rules, at.slot, node.op, arguments);
}

static uint32_t find_append(const inq_algebra *algebra)
{
    for (uint32_t op = 0; op < inq_table_size(&algebra->operators); op++) {
        const inq_operator_shape shape = inq_operator_at(algebra, op);
        if (inq_xml_appends(&shape))
            return op;
    }
    return INQ_NONE;
}

static inq_status read_off(inferrer *self, const inq_corpus *corpus, inq_grammar **grammar)
{
    INQ_TRY(inq_names_new(&self->names));
    INQ_TRY(INQ_NEW(self->sort_of, self->algebra->terms.size));
    for (uint32_t term = 0; term < self->algebra->terms.size; term++) {
        const part_sort found = find_sort(self, term);
        INQ_TRY(inq_table_add(&self->sorts, &found, sizeof found, &self->sort_of[term]));
    }
    for (size_t i = 0; i < corpus->entries.size; i++) {
        uint32_t term, state;
        INQ_TRY(inq_corpus_term(corpus, i, &term));
        INQ_TRY(place(self, term, &(part_slot){0}, &state));
        self->rules.states.at[state].accepting = true;
    }
    for (uint32_t next = 0; next < inq_table_size(&self->visits); next++)
        INQ_TRY(add_rule(self, *(const slot_visit *)inq_table_key(&self->visits, next, NULL)));
    return inq_grammar_from_rules(&self->rules, self->names, grammar);
}

inq_status inq_grammar_infer(const inq_corpus *corpus, uint32_t ancestors, inq_grammar **grammar)
{
    *grammar = NULL;
    if (ancestors > MOST_ANCESTORS)
        return INQ_FAIL(INQ_TOO_LARGE, "at most %d ancestors can count", MOST_ANCESTORS);
    inferrer self = {.algebra = &corpus->algebra,
                     .ancestors = ancestors,
                     .append = find_append(&corpus->algebra),
                     .rules = {.algebra = &corpus->algebra}};
    const inq_status status = read_off(&self, corpus, grammar);
    inq_table_clear(&self.sorts);
    inq_table_clear(&self.labels);
    inq_table_clear(&self.slots);
    inq_table_clear(&self.visits);
    inq_free(self.sort_of);
    inq_rules_clear(&self.rules);
    inq_names_free(self.names);
    return status;
}
