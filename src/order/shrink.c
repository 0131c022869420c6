/* Halving, as in Junker's QuickXplain, but each half is first tried without the other. There is
 * usually one polluter, so the runs grow shorter at every step, and cost together at most twice the
 * first. A test is dropped only after a run without it, since dropping a polluter and dropping a
 * cleaner have opposite effects. */
#include "order/shrink.h"

typedef struct {
    const inq_indices *sequence;
    const uint32_t *places;
    inq_order_predicate predicate;
    void *context;
    bool *dropped;  /* by position */
    uint32_t *kept; /* the tests that are not */
    bool repeats;
    size_t left; /* of `places` */
} order_shrinker;

static size_t list_kept(order_shrinker *s)
{
    size_t size = 0;
    for (size_t place = 0; place < s->sequence->size; place++)
        if (!s->dropped[place])
            s->kept[size++] = s->sequence->at[place];
    return size;
}

static inq_status try_dropping(order_shrinker *s, size_t first, size_t end, bool *gone)
{
    for (size_t i = first; i < end; i++)
        s->dropped[s->places[i]] = true;
    INQ_TRY(s->predicate(s->context, s->kept, list_kept(s), gone));
    for (size_t i = first; i < end; i++)
        s->dropped[s->places[i]] = *gone;
    s->left -= *gone ? end - first : 0;
    return INQ_OK;
}

static inq_status halve(order_shrinker *s, size_t first, size_t end)
{
    if (end - first <= 1 || !s->repeats)
        return INQ_OK;
    const size_t middle = first + (end - first) / 2;
    bool gone;
    INQ_TRY(try_dropping(s, middle, end, &gone));
    if (gone)
        return halve(s, first, middle);
    INQ_TRY(try_dropping(s, first, middle, &gone));
    if (!gone) /* both halves matter, unless the effect was chance */
        INQ_TRY(s->predicate(s->context, s->kept, list_kept(s), &s->repeats));
    INQ_TRY(halve(s, middle, end));
    return gone ? INQ_OK : halve(s, first, middle);
}

/* A test that was needed among many may not be among few. */
static inq_status drop_singly(order_shrinker *s, size_t count)
{
    for (size_t i = 0, needed = 0; s->repeats && s->left > 1 && needed < s->left;
         i = (i + 1) % count) {
        if (s->dropped[s->places[i]])
            continue;
        bool gone;
        INQ_TRY(try_dropping(s, i, i + 1, &gone));
        needed = gone ? 0 : needed + 1;
    }
    return INQ_OK;
}

inq_status inq_order_shrink(inq_indices *sequence, const uint32_t *places, size_t count,
                            inq_order_predicate predicate, void *context, bool *repeats)
{
    INQ_AUTO bool *dropped = NULL;
    INQ_AUTO uint32_t *kept = NULL;
    INQ_TRY(INQ_NEW(dropped, sequence->size));
    INQ_TRY(INQ_NEW(kept, sequence->size));
    order_shrinker s = {sequence, places, predicate, context, dropped, kept, true, count};
    INQ_TRY(halve(&s, 0, count));
    INQ_TRY(drop_singly(&s, count));
    *repeats = s.repeats;
    const size_t size = list_kept(&s);
    sequence->size = 0;
    return INQ_APPEND(*sequence, kept, size);
}
