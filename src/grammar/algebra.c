#include "grammar/algebra.h"

#include "base/random.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

void inq_algebra_clear(inq_algebra *algebra)
{
    inq_table_clear(&algebra->operators);
    inq_table_clear(&algebra->hashed);
    INQ_FREE(algebra->terms.at, algebra->words.at, algebra->hashed_terms.at, algebra->measures.at,
             algebra->scratch.at);
}

/* ---- Operators ----
 * An operator's key spells it out in full, label included, so that it means the same in every
 * algebra: a header, then targets, positions, open leaves, the arguments' ranks and the label. */

typedef struct {
    uint32_t kind, rank, arguments, arity, leaves, positions;
} operator_header;

enum {
    HEADER_WORDS = sizeof(operator_header) / sizeof(uint32_t),
    TARGET_WORDS = sizeof(inq_edge_target) / sizeof(uint32_t),
    MOST_BYTES = 1 << 29 /* a short text can call for many wide operators */
};

inq_operator_shape inq_operator_at(const inq_algebra *algebra, uint32_t op)
{
    const uint32_t *key = inq_table_key(&algebra->operators, op, NULL);
    const operator_header *head = (const operator_header *)key;
    const uint32_t *positions = key + HEADER_WORDS + TARGET_WORDS * head->arity;
    const uint32_t *open = positions + head->positions;
    const uint32_t *ranks = open + (head->kind == INQ_EDGE ? head->rank : 0);
    return (inq_operator_shape){
        .kind = (inq_operator_kind)head->kind,
        .label = (const char *)(ranks + head->arguments),
        .rank = head->rank,
        .arguments = head->arguments,
        .arity = head->arity,
        .leaves = head->leaves,
        .targets = (const inq_edge_target *)(key + HEADER_WORDS),
        .positions = positions,
        .open = open,
        .ranks = ranks,
    };
}

static inq_status encode(const inq_operator_shape *shape, inq_indices *key)
{
    const inq_edge_target *last = shape->arity ? &shape->targets[shape->arity - 1] : NULL;
    const operator_header head = {.kind = shape->kind,
                                  .rank = shape->rank,
                                  .arguments = shape->arguments,
                                  .arity = shape->arity,
                                  .leaves = shape->leaves,
                                  .positions = last ? last->first + last->size : 0};
    key->size = 0;
    INQ_TRY(INQ_APPEND(*key, (const uint32_t *)&head, HEADER_WORDS));
    INQ_TRY(INQ_APPEND(*key, (const uint32_t *)shape->targets, TARGET_WORDS * shape->arity));
    INQ_TRY(INQ_APPEND(*key, shape->positions, head.positions));
    if (shape->kind == INQ_EDGE)
        INQ_TRY(INQ_APPEND(*key, shape->open, shape->rank));
    if (shape->kind == INQ_BUNDLE)
        INQ_TRY(INQ_APPEND(*key, ((const uint32_t[]){shape->rank, shape->rank}), 2));
    for (uint32_t i = 0; i < shape->arity; i++)
        if (shape->targets[i].argument != INQ_NONE)
            INQ_TRY(INQ_PUSH(*key, shape->targets[i].size));

    const size_t start = key->size, length = strlen(shape->label);
    INQ_TRY(INQ_RESIZE(*key, start + length / sizeof *key->at + 1));
    memcpy(key->at + start, shape->label, length);
    return INQ_OK;
}

inq_status inq_operator_add(inq_algebra *algebra, const inq_operator_shape *shape, uint32_t *op)
{
    if (algebra->operators.bytes.size > MOST_BYTES)
        return INQ_FAIL(INQ_TOO_LARGE, "the different kinds of edge fill %d MiB, the limit",
                        MOST_BYTES >> 20);
    inq_indices *key = &algebra->scratch;
    INQ_TRY(encode(shape, key));
    return inq_table_add(&algebra->operators, key->at, key->size * sizeof *key->at, op);
}

inq_status inq_operator_tree(inq_algebra *algebra, const char *label, uint32_t arity, uint32_t *op)
{
    if (arity > INQ_MOST_TARGETS)
        return INQ_FAIL(INQ_TOO_LARGE, "%.80s has %u targets; the limit is %d", label, arity,
                        INQ_MOST_TARGETS);
    inq_edge_target targets[INQ_MOST_TARGETS];
    for (uint32_t i = 0; i < arity; i++)
        targets[i] = (inq_edge_target){.argument = i};
    const inq_operator_shape shape = {
        .kind = INQ_EDGE, .label = label, .arguments = arity, .arity = arity, .targets = targets};
    return inq_operator_add(algebra, &shape, op);
}

inq_status inq_operator_copy(inq_algebra *algebra, const inq_algebra *from, uint32_t theirs,
                             uint32_t *op)
{
    const inq_operator_shape shape = inq_operator_at(from, theirs);
    return inq_operator_add(algebra, &shape, op);
}

uint32_t inq_operator_find(const inq_algebra *algebra, const inq_algebra *from, uint32_t theirs)
{
    if (algebra == from)
        return theirs;
    size_t size;
    const void *key = inq_table_key(&from->operators, theirs, &size);
    return inq_table_find(&algebra->operators, key, size);
}

int inq_operator_compare(const inq_algebra *algebra, uint32_t left, uint32_t right)
{
    if (left == right)
        return 0;
    const inq_operator_shape a = inq_operator_at(algebra, left),
                             b = inq_operator_at(algebra, right);
    if (a.kind != b.kind)
        return INQ_ORDER(a.kind, b.kind);
    const int by_label = strcmp(a.label, b.label);
    if (by_label)
        return by_label;

    /* The keys differ somewhere before the label, and in their headers if in length. */
    const uint32_t *first = inq_table_key(&algebra->operators, left, NULL);
    const uint32_t *second = inq_table_key(&algebra->operators, right, NULL);
    while (*first == *second) {
        first++;
        second++;
    }
    return INQ_ORDER(*first, *second);
}

/* ---- Terms ---- */

static void write_key(const inq_algebra *algebra, uint32_t op, const uint32_t *arguments,
                      uint32_t size, uint32_t *key)
{
    const bool swap =
        size == 2 && arguments[0] > arguments[1] && inq_operator_at(algebra, op).kind == INQ_BUNDLE;
    key[0] = op;
    for (uint32_t i = 0; i < size; i++)
        key[1 + i] = arguments[swap ? 1 - i : i];
}

size_t inq_application_key(const inq_algebra *algebra, uint32_t op, const uint32_t *arguments,
                           uint32_t *key)
{
    const uint32_t size = inq_operator_at(algebra, op).arguments;
    write_key(algebra, op, arguments, size, key);
    return (1 + size) * sizeof *key;
}

/* A bundle's fingerprint is the sum of its members', which no order or bracketing changes. */
static inq_term_measure measure(const inq_algebra *algebra, inq_application node)
{
    const inq_operator_shape shape = inq_operator_at(algebra, node.op);
    inq_term_measure whole = {.edges = shape.kind == INQ_EDGE};
    if (shape.kind != INQ_BUNDLE) {
        size_t size;
        const void *key = inq_table_key(&algebra->operators, node.op, &size);
        whole.fingerprint = XXH3_64bits(key, size);
    }
    for (uint32_t i = 0; i < node.size; i++) {
        assert(inq_term_rank(algebra, node.arguments[i]) == shape.ranks[i]);
        const inq_term_measure part = algebra->measures.at[node.arguments[i]];
        whole.edges = INQ_MIN(whole.edges + part.edges, INQ_SATURATED);
        whole.fingerprint = shape.kind == INQ_BUNDLE
                                ? whole.fingerprint + part.fingerprint
                                : inq_mix(inq_mix(whole.fingerprint) + part.fingerprint);
    }
    return whole;
}

/* Gives the number of the term with this key, or else files the next number under it. */
static inq_status look_up(inq_algebra *algebra, const uint32_t *key, uint32_t size, uint32_t *term)
{
    const size_t bytes = (1 + size) * sizeof *key;
    const uint32_t next = (uint32_t)algebra->terms.size;
    if (size) {
        uint32_t newest = 0;
        for (uint32_t i = 1; i <= size; i++)
            newest = INQ_MAX(newest, key[i]);
        uint32_t *parent = &algebra->terms.at[newest].first_parent;
        *term = *parent = INQ_MIN(*parent, next);
        if (*parent == next)
            return INQ_OK;
        const inq_application known = inq_term_at(algebra, *parent);
        if (known.op == key[0] && memcmp(known.arguments, key + 1, size * sizeof *key) == 0)
            return INQ_OK;
    }
    uint32_t number;
    INQ_TRY(INQ_RESERVE(algebra->hashed_terms, algebra->hashed_terms.size + 1));
    INQ_TRY(inq_table_add(&algebra->hashed, key, bytes, &number));
    if (number == algebra->hashed_terms.size)
        INQ_TRY(INQ_PUSH(algebra->hashed_terms, next));
    *term = algebra->hashed_terms.at[number];
    return INQ_OK;
}

static inq_status make(inq_algebra *algebra, uint32_t op, const uint32_t *arguments, uint32_t size,
                       uint32_t *term)
{
    uint32_t key[1 + INQ_MOST_TARGETS];
    write_key(algebra, op, arguments, size, key);
    const size_t first = algebra->words.size;
    if (first > INT32_MAX)
        return INQ_FAIL(INQ_TOO_LARGE, "the parts of these graphs fill 8 GiB, the limit");

    /* Nothing may fail once the new number is filed. */
    INQ_TRY(INQ_RESERVE(algebra->words, first + 1 + size));
    INQ_TRY(INQ_RESERVE(algebra->terms, algebra->terms.size + 1));
    INQ_TRY(INQ_RESERVE(algebra->measures, algebra->terms.size + 1));
    INQ_TRY(look_up(algebra, key, size, term));
    if (*term < algebra->terms.size)
        return INQ_OK;
    INQ_TRY(INQ_APPEND(algebra->words, key, 1 + size));
    INQ_TRY(INQ_PUSH(algebra->terms, (inq_term_record){(uint32_t)first, size, INQ_NONE}));
    return INQ_PUSH(algebra->measures, measure(algebra, inq_term_at(algebra, *term)));
}

inq_status inq_term_make(inq_algebra *algebra, uint32_t op, const uint32_t *arguments,
                         uint32_t *term)
{
    return make(algebra, op, arguments, inq_operator_at(algebra, op).arguments, term);
}

inq_status inq_term_make_like(inq_algebra *algebra, const inq_algebra *from, uint32_t theirs,
                              const uint32_t *arguments, uint32_t *term)
{
    uint32_t op;
    INQ_TRY(inq_operator_copy(algebra, from, theirs, &op));
    return inq_term_make(algebra, op, arguments, term);
}

inq_status inq_term_join(inq_algebra *algebra, uint32_t left, uint32_t right, uint32_t *term)
{
    uint32_t op;
    const inq_operator_shape shape = {
        .kind = INQ_BUNDLE, .label = "", .rank = inq_term_rank(algebra, left), .arguments = 2};
    INQ_TRY(inq_operator_add(algebra, &shape, &op));
    return make(algebra, op, (const uint32_t[]){left, right}, 2, term);
}

inq_status inq_term_variable(inq_algebra *algebra, const char *name, uint32_t rank, uint32_t *term)
{
    uint32_t op;
    const inq_operator_shape shape = {.kind = INQ_VARIABLE, .label = name, .rank = rank};
    INQ_TRY(inq_operator_add(algebra, &shape, &op));
    return make(algebra, op, NULL, 0, term);
}

inq_status inq_term_subterms(const inq_algebra *algebra, uint32_t term, inq_indices *subterms)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table seen = {0};
    uint32_t number;
    subterms->size = 0;
    INQ_TRY(inq_table_add(&seen, &term, sizeof term, &number));
    for (uint32_t next = 0; next < inq_table_size(&seen); next++) {
        INQ_TRY(INQ_PUSH(*subterms, inq_number_at(&seen, next)));
        const inq_application node = inq_term_at(algebra, INQ_LAST(*subterms));
        for (uint32_t i = 0; i < node.size; i++)
            INQ_TRY(inq_table_add(&seen, &node.arguments[i], sizeof term, &number));
    }
    inq_indices_sort(subterms->at, subterms->size);
    return INQ_OK;
}

size_t inq_sorted_place(const uint32_t *sorted, size_t size, uint32_t sought)
{
    size_t low = 0, high = size - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (sorted[middle] < sought)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Builds a term of `from` again in `algebra`, with `replacement` for its subterm `replaced`. */
static inq_status rebuild(inq_algebra *algebra, const inq_algebra *from, uint32_t original,
                          uint32_t replaced, uint32_t replacement, uint32_t *term)
{
    INQ_AUTO inq_indices subterms = {0};
    INQ_AUTO uint32_t *images = NULL;
    INQ_TRY(inq_term_subterms(from, original, &subterms));
    INQ_TRY(INQ_NEW(images, subterms.size));
    for (size_t i = 0; i < subterms.size; i++) {
        const inq_application node = inq_term_at(from, subterms.at[i]);
        uint32_t op = node.op, arguments[INQ_MOST_TARGETS];
        for (uint32_t k = 0; k < node.size; k++)
            arguments[k] = images[inq_sorted_place(subterms.at, subterms.size, node.arguments[k])];
        if (algebra != from)
            INQ_TRY(inq_operator_copy(algebra, from, node.op, &op));
        if (subterms.at[i] == replaced)
            images[i] = replacement;
        else
            INQ_TRY(make(algebra, op, arguments, node.size, &images[i]));
    }
    *term = images[subterms.size - 1];
    return INQ_OK;
}

inq_status inq_term_copy(inq_algebra *algebra, const inq_algebra *from, uint32_t theirs,
                         uint32_t *term)
{
    return rebuild(algebra, from, theirs, INQ_NONE, INQ_NONE, term);
}

inq_status inq_term_substitute(inq_algebra *algebra, uint32_t context, uint32_t part,
                               uint32_t *term)
{
    uint32_t hole;
    INQ_TRY(inq_term_hole(algebra, inq_term_rank(algebra, part), &hole));
    return rebuild(algebra, algebra, context, hole, part, term);
}
