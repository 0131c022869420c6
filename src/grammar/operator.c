/* An operator's key spells it out in full, label included, so that it means the same in every
 * algebra: a header, then targets, positions, open leaves, the arguments' ranks and the label. */
#include "grammar/algebra.h"

#include <string.h>

typedef struct {
    uint32_t kind, rank, arguments, arity, leaves, positions;
} header;

enum {
    HEADER_WORDS = sizeof(header) / sizeof(uint32_t),
    TARGET_WORDS = sizeof(inq_target) / sizeof(uint32_t),
    MOST_BYTES = 1 << 29 /* a short text can call for many wide operators */
};

inq_operator inq_operator_at(const inq_algebra *algebra, uint32_t op)
{
    const uint32_t *key = inq_table_key(&algebra->operators, op, NULL);
    const header *head = (const header *)key;
    const uint32_t *positions = key + HEADER_WORDS + TARGET_WORDS * head->arity;
    const uint32_t *open = positions + head->positions;
    const uint32_t *ranks = open + (head->kind == INQ_EDGE ? head->rank : 0);
    return (inq_operator){
        .kind = (inq_operator_kind)head->kind,
        .label = (const char *)(ranks + head->arguments),
        .rank = head->rank,
        .arguments = head->arguments,
        .arity = head->arity,
        .leaves = head->leaves,
        .targets = (const inq_target *)(key + HEADER_WORDS),
        .positions = positions,
        .open = open,
        .ranks = ranks,
    };
}

static inq_status spell(const inq_operator *shape, inq_indices *key)
{
    const inq_target *last = shape->arity ? &shape->targets[shape->arity - 1] : NULL;
    const header head = {shape->kind,  shape->rank,   shape->arguments,
                         shape->arity, shape->leaves, last ? last->first + last->size : 0};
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

inq_status inq_operator_add(inq_algebra *algebra, const inq_operator *shape, uint32_t *op)
{
    if (algebra->operators.bytes.size > MOST_BYTES)
        return INQ_FAIL(INQ_TOO_LARGE, "the different kinds of edge fill %d MiB, the limit",
                        MOST_BYTES >> 20);
    inq_indices *key = &algebra->scratch;
    INQ_TRY(spell(shape, key));
    return inq_table_add(&algebra->operators, key->at, key->size * sizeof *key->at, op);
}

inq_status inq_operator_tree(inq_algebra *algebra, const char *label, uint32_t arity, uint32_t *op)
{
    if (arity > INQ_MOST_TARGETS)
        return INQ_FAIL(INQ_TOO_LARGE, "%.80s has %u targets; the limit is %d", label, arity,
                        INQ_MOST_TARGETS);
    inq_target targets[INQ_MOST_TARGETS];
    for (uint32_t i = 0; i < arity; i++)
        targets[i] = (inq_target){.argument = i};
    const inq_operator shape = {INQ_EDGE, label, .arguments = arity, .arity = arity,
                                .targets = targets};
    return inq_operator_add(algebra, &shape, op);
}

inq_status inq_operator_bundle(inq_algebra *algebra, uint32_t rank, uint32_t *op)
{
    return inq_operator_add(algebra, &(inq_operator){INQ_BUNDLE, "", rank, .arguments = 2}, op);
}

inq_status inq_operator_copy(inq_algebra *algebra, const inq_algebra *from, uint32_t theirs,
                             uint32_t *op)
{
    const inq_operator shape = inq_operator_at(from, theirs);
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
    const inq_operator a = inq_operator_at(algebra, left), b = inq_operator_at(algebra, right);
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
