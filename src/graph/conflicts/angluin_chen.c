/* Angluin and Chen's algorithm ("Learning a hidden graph using O(log n) queries per edge", 2004),
 * as a baseline. It learns each half of the items, colours each half so that no colour holds an
 * edge, and seeks the edges between each two colours by halving.
 *
 * Departures: an item that fails alone is a conflict and gets no colour. Without the promise of a
 * graph no edge is inferred, but each is asked. "Cannot tell" is taken for "maybe". The recursion
 * is as deep as the logarithm of the number of items. */
#include "graph/conflicts/inquiry.h"

typedef struct {
    const uint32_t *at;
    size_t size;
} span;

static inq_status ask(inq_inquiry *q, span a, span b, inq_set_verdict *verdict)
{
    q->list.size = 0;
    INQ_TRY(INQ_APPEND(q->list, a.at, a.size));
    INQ_TRY(INQ_APPEND(q->list, b.at, b.size));
    *verdict = INQ_SET_PASSES;
    if (inq_inquiry_has_enough(q) || (q->options.graph && q->list.size == 1))
        return INQ_OK;
    return inq_logbook_decide(&q->logbook, q->list.at, q->list.size, INQ_CARE_ROUGH, verdict);
}

static inq_status record(inq_inquiry *q, const uint32_t *items, size_t size,
                         inq_set_verdict verdict)
{
    if (!q->options.graph && q->logbook.passes == 0)
        INQ_TRY(inq_audit_baseline(q));
    return inq_inquiry_record(q, verdict == INQ_SET_FAILS ? INQ_FOUND_CONFLICT : INQ_FOUND_OBSTACLE,
                              items, size);
}

/* Finds the edges between two sets that hold none, given the verdict on their union if known. */
static inq_status join(inq_inquiry *q, span a, span b, inq_set_verdict *verdict)
{
    const bool pair = a.size == 1 && b.size == 1;
    if (*verdict == INQ_SET_PENDING || (pair && !q->options.graph))
        INQ_TRY(ask(q, a, b, verdict));
    if (*verdict == INQ_SET_PASSES)
        return INQ_OK;
    if (pair)
        return record(q, (uint32_t[]){*a.at, *b.at}, 2, *verdict);
    const span split = a.size >= b.size ? a : b, other = a.size >= b.size ? b : a;
    const size_t half = split.size / 2;
    inq_set_verdict first = INQ_SET_PENDING;
    INQ_TRY(join(q, (span){split.at, half}, other, &first));
    inq_set_verdict second =
        first == INQ_SET_PASSES && *verdict == INQ_SET_FAILS ? INQ_SET_FAILS : INQ_SET_PENDING;
    return join(q, (span){split.at + half, split.size - half}, other, &second);
}

/* Moves to the front of `items` as many as hold no finding, and returns their number. */
static size_t take_colour(inq_inquiry *q, uint32_t *items, size_t size)
{
    size_t taken = 0;
    inq_blend_restart(&q->blend);
    for (size_t i = 0; i < size; i++) {
        const uint32_t item = items[i];
        if (inq_blend_add(&q->blend, &item, 1) == INQ_BLEND_FITS) {
            items[i] = items[taken];
            items[taken++] = item;
        }
    }
    return taken;
}

static inq_status colour(inq_inquiry *q, uint32_t *items, size_t size, inq_indices *sizes)
{
    for (size_t taken; (taken = take_colour(q, items, size)) > 0; items += taken, size -= taken)
        INQ_TRY(INQ_PUSH(*sizes, (uint32_t)taken));
    return INQ_OK;
}

static inq_status join_halves(inq_inquiry *q, uint32_t *items, size_t half, size_t size)
{
    inq_status status;
    inq_indices left = {0}, right = {0};
    INQ_CHECK(colour(q, items, half, &left));
    INQ_CHECK(colour(q, items + half, size - half, &right));
    for (size_t i = 0, a = 0; i < left.size; a += left.at[i++]) {
        for (size_t j = 0, b = half; j < right.size; b += right.at[j++]) {
            inq_set_verdict verdict = INQ_SET_PENDING;
            INQ_CHECK(
                join(q, (span){items + a, left.at[i]}, (span){items + b, right.at[j]}, &verdict));
        }
    }
done:
    inq_free(left.at);
    inq_free(right.at);
    return status;
}

static inq_status learn(inq_inquiry *q, uint32_t *items, size_t size)
{
    inq_set_verdict verdict;
    INQ_TRY(ask(q, (span){items, size}, (span){0}, &verdict));
    if (verdict == INQ_SET_PASSES)
        return INQ_OK;
    if (size == 1)
        return record(q, items, 1, verdict);
    INQ_TRY(learn(q, items, size / 2));
    INQ_TRY(learn(q, items + size / 2, size - size / 2));
    return join_halves(q, items, size / 2, size);
}

inq_status inq_inquiry_angluin_chen(inq_inquiry *q)
{
    if (q->options.size > 2 || q->options.needs || q->rules.limited)
        return INQ_FAIL(INQ_BAD_INPUT, "Angluin and Chen's method finds single items and pairs, "
                                       "and knows no needs and no limit on a question's size");
    uint32_t *items;
    INQ_TRY(INQ_CLONE(items, q->rules.order.at, q->rules.order.size));
    const inq_status status = learn(q, items, q->rules.order.size);
    inq_free(items);
    return status;
}
