/* Angluin and Chen's algorithm ("Learning a hidden graph using O(log n) queries per edge", 2004),
 * as a baseline. It learns each half of the items, colours each half so that no colour holds an
 * edge, and seeks the edges between each two colours by halving.
 *
 * Departures: an item that fails alone is a conflict and gets no colour. Without the promise of a
 * graph no edge is inferred, but each is asked. "Cannot tell" is taken for "maybe". The recursion
 * is as deep as the logarithm of the number of items. */
#include "conflicts/sleuth.h"

typedef struct {
    const uint32_t *at;
    size_t size;
} span;

static inq_status ask(inq_sleuth *s, span a, span b, inq_set_verdict *verdict)
{
    s->list.size = 0;
    INQ_TRY(INQ_APPEND(s->list, a.at, a.size));
    INQ_TRY(INQ_APPEND(s->list, b.at, b.size));
    *verdict = INQ_SET_PASSES;
    if (inq_sleuth_has_enough(s) || (s->options.graph && s->list.size == 1))
        return INQ_OK;
    return inq_logbook_decide(&s->logbook, s->list.at, s->list.size, INQ_RIGOUR_ROUGH, verdict);
}

static inq_status record(inq_sleuth *s, const uint32_t *items, size_t size, inq_set_verdict verdict)
{
    if (!s->options.graph && s->logbook.passes == 0)
        INQ_TRY(inq_sleuth_check_baseline(s));
    return inq_sleuth_record(s, verdict == INQ_SET_FAILS ? INQ_FOUND_CONFLICT : INQ_FOUND_OBSTACLE,
                             items, size);
}

/* Finds the edges between two sets that hold none, given the verdict on their union if known. */
static inq_status join(inq_sleuth *s, span a, span b, inq_set_verdict *verdict)
{
    const bool pair = a.size == 1 && b.size == 1;
    if (*verdict == INQ_SET_PENDING || (pair && !s->options.graph))
        INQ_TRY(ask(s, a, b, verdict));
    if (*verdict == INQ_SET_PASSES)
        return INQ_OK;
    if (pair)
        return record(s, (uint32_t[]){*a.at, *b.at}, 2, *verdict);
    const span split = a.size >= b.size ? a : b, other = a.size >= b.size ? b : a;
    const size_t half = split.size / 2;
    inq_set_verdict first = INQ_SET_PENDING;
    INQ_TRY(join(s, (span){split.at, half}, other, &first));
    inq_set_verdict second =
        first == INQ_SET_PASSES && *verdict == INQ_SET_FAILS ? INQ_SET_FAILS : INQ_SET_PENDING;
    return join(s, (span){split.at + half, split.size - half}, other, &second);
}

/* Moves to the front of `items` as many as hold no finding, and returns their number. */
static size_t take_colour(inq_sleuth *s, uint32_t *items, size_t size)
{
    size_t taken = 0;
    inq_blend_restart(&s->blend);
    for (size_t i = 0; i < size; i++) {
        const uint32_t item = items[i];
        if (inq_blend_add(&s->blend, &item, 1) == INQ_BLEND_FITS) {
            items[i] = items[taken];
            items[taken++] = item;
        }
    }
    return taken;
}

static inq_status colour(inq_sleuth *s, uint32_t *items, size_t size, inq_indices *sizes)
{
    for (size_t taken; (taken = take_colour(s, items, size)) > 0; items += taken, size -= taken)
        INQ_TRY(INQ_PUSH(*sizes, (uint32_t)taken));
    return INQ_OK;
}

static inq_status join_halves(inq_sleuth *s, uint32_t *items, size_t half, size_t size)
{
    inq_status status;
    inq_indices left = {0}, right = {0};
    INQ_CHECK(colour(s, items, half, &left));
    INQ_CHECK(colour(s, items + half, size - half, &right));
    for (size_t i = 0, a = 0; i < left.size; a += left.at[i++]) {
        for (size_t j = 0, b = half; j < right.size; b += right.at[j++]) {
            inq_set_verdict verdict = INQ_SET_PENDING;
            INQ_CHECK(
                join(s, (span){items + a, left.at[i]}, (span){items + b, right.at[j]}, &verdict));
        }
    }
done:
    inq_free(left.at);
    inq_free(right.at);
    return status;
}

static inq_status learn(inq_sleuth *s, uint32_t *items, size_t size)
{
    inq_set_verdict verdict;
    INQ_TRY(ask(s, (span){items, size}, (span){0}, &verdict));
    if (verdict == INQ_SET_PASSES)
        return INQ_OK;
    if (size == 1)
        return record(s, items, 1, verdict);
    INQ_TRY(learn(s, items, size / 2));
    INQ_TRY(learn(s, items + size / 2, size - size / 2));
    return join_halves(s, items, size / 2, size);
}

inq_status inq_sleuth_angluin_chen(inq_sleuth *s)
{
    if (s->options.size > 2 || s->options.needs || s->rules.limited)
        return INQ_FAIL(INQ_BAD_INPUT, "Angluin and Chen's method finds single items and pairs, "
                                       "and knows no needs and no limit on a question's size");
    uint32_t *items;
    INQ_TRY(INQ_CLONE(items, s->rules.order.at, s->rules.order.size));
    const inq_status status = learn(s, items, s->rules.order.size);
    inq_free(items);
    return status;
}
