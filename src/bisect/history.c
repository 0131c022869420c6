/* The ancestors of each item, as intervals of item numbers. Where the items of a branch stand
 * together, an item has about one interval for each branch that it is nested in. So a weight over
 * all ancestors takes a few subtractions, however many merges there are. */
#include "bisect/history.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_INTERVALS = 1 << 26
};

typedef struct {
    uint32_t first, end;
} interval;

struct inq_history {
    INQ_ARRAY(interval) intervals; /* an item's are ascending, and do not touch */
    inq_indices ends;              /* of each item's intervals */
    inq_indices parents, parent_ends;
    inq_indices git_order;
};

inq_status inq_history_new(inq_history **history)
{
    return INQ_NEW(*history, 1);
}

void inq_history_free(inq_history *history)
{
    if (history)
        INQ_FREE(history->intervals.at, history->ends.at, history->parents.at,
                 history->parent_ends.at, history->git_order.at, history);
}

static uint32_t start_of(const inq_history *history, uint32_t item)
{
    return item ? history->ends.at[item - 1] : 0;
}

static int compare_intervals(const void *a, const void *b)
{
    return INQ_ORDER(((const interval *)a)->first, ((const interval *)b)->first);
}

/* Joins those that touch or overlap, and returns how many are left. */
static size_t join(interval *intervals, size_t size)
{
    qsort(intervals, size, sizeof *intervals, compare_intervals);
    size_t last = 0;
    for (size_t i = 1; i < size; i++) {
        if (intervals[i].first > intervals[last].end)
            intervals[++last] = intervals[i];
        else
            intervals[last].end = INQ_MAX(intervals[last].end, intervals[i].end);
    }
    return last + 1;
}

inq_status inq_history_add(inq_history *history, const uint32_t *parents, size_t size)
{
    const uint32_t item = (uint32_t)history->ends.size;
    INQ_AUTO INQ_ARRAY(interval) own = {0};
    INQ_TRY(INQ_PUSH(own, (interval){item, item + 1}));
    for (size_t i = 0; i < size; i++) {
        if (parents[i] >= item)
            return INQ_FAIL(INQ_BAD_INPUT, "an item must come after its parents");
        const uint32_t start = start_of(history, parents[i]);
        INQ_TRY(
            INQ_APPEND(own, history->intervals.at + start, history->ends.at[parents[i]] - start));
        own.size = join(own.at, own.size);
    }
    if (history->intervals.size + own.size > MOST_INTERVALS)
        return INQ_FAIL_OPTION(INQ_TOO_LARGE, "first_parent",
                               "the history is too large, or has too many interleaved branches");
    INQ_TRY(INQ_RESERVE(history->ends, (size_t)item + 1));
    INQ_TRY(INQ_RESERVE(history->parent_ends, (size_t)item + 1));
    INQ_TRY(INQ_RESERVE(history->parents, history->parents.size + size + 1));
    INQ_TRY(INQ_APPEND(history->intervals, own.at, own.size));
    INQ_TRY(INQ_APPEND(history->parents, parents, size));
    INQ_TRY(INQ_PUSH(history->parent_ends, (uint32_t)history->parents.size));
    return INQ_PUSH(history->ends, (uint32_t)history->intervals.size);
}

const uint32_t *inq_history_parents(const inq_history *history, uint32_t item, size_t *size)
{
    const uint32_t start = item ? history->parent_ends.at[item - 1] : 0;
    *size = history->parent_ends.at[item] - start;
    return history->parents.at + start;
}

inq_status inq_history_follow_git(inq_history *history, const uint32_t *order, size_t size)
{
    INQ_AUTO bool *is_listed = NULL;
    INQ_TRY(INQ_NEW(is_listed, size));
    size_t listed = 0;
    while (listed < size && order[listed] < size && !is_listed[order[listed]])
        is_listed[order[listed++]] = true;
    if (listed < size || size != history->ends.size)
        return INQ_FAIL(INQ_BAD_INPUT, "the order must hold every item of the history once");
    history->git_order.size = 0;
    return INQ_APPEND(history->git_order, order, size);
}

const uint32_t *inq_history_git_order(const inq_history *history)
{
    return history && history->git_order.size == history->ends.size ? history->git_order.at : NULL;
}

inq_status inq_history_check(const inq_history *history, const inq_names *names)
{
    const uint32_t size = inq_names_size(names);
    if (size < 2)
        return INQ_FAIL(INQ_BAD_INPUT, "bisection needs two items at least: one from before the "
                                       "change, and one from after it");
    if (history && history->ends.size != size)
        return INQ_FAIL(INQ_BAD_INPUT, "the history has %zu items, but there are %" PRIu32 " names",
                        history->ends.size, size);
    for (uint32_t item = 1; item < size; item++)
        if (!inq_history_descends(history, size - 1, item))
            return INQ_FAIL(INQ_BAD_INPUT, "the last item does not descend from '%.200s'",
                            inq_names_at(names, item));
    return INQ_OK;
}

bool inq_history_descends(const inq_history *history, uint32_t item, uint32_t ancestor)
{
    if (!history || ancestor >= item)
        return ancestor <= item;
    const interval *own = history->intervals.at + start_of(history, item);
    while (own->end <= ancestor) /* the last holds the item itself */
        own++;
    return own->first <= ancestor;
}

double inq_history_weigh(const inq_history *history, uint32_t item, const double *sums)
{
    if (!history)
        return sums[item + 1];
    double weight = 0;
    for (uint32_t i = start_of(history, item); i < history->ends.at[item]; i++)
        weight += sums[history->intervals.at[i].end] - sums[history->intervals.at[i].first];
    return weight;
}
