/* Among merges, two cuts that are equally even can differ by two runs for one culprit. So only the
 * same cuts are sure to cost no more than git's. It takes the oldest merge that halves the
 * suspects, or else the oldest other commit with a parent that does, or else the evenest cut. */
#include "bisect/git_choice.h"

#include "base/memory.h"

#include <math.h>

enum {
    SUSPECTS_PER_SLACK = 1024 /* git settles for about a half */
};

static bool is_suspect(const double *sums, uint32_t item)
{
    return sums[item + 1] > sums[item];
}

static uint32_t count_suspect_parents(const inq_history *history, uint32_t item, const double *sums)
{
    size_t size;
    const uint32_t *parents = inq_history_parents(history, item, &size);
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += is_suspect(sums, parents[i]);
    return count;
}

uint32_t inq_choose_as_git(const inq_history *history, uint32_t size, const double *sums)
{
    const uint32_t *order = inq_history_git_order(history);
    const double all = sums[size], slack = fmax(1, floor(all / SUSPECTS_PER_SLACK) - 1);
    uint32_t chosen = INQ_NONE;
    double best = 0;
    for (const uint32_t *item = order; item < order + size; item++) {
        if (!is_suspect(sums, *item))
            continue;
        const double weight = inq_history_weigh(history, *item, sums);
        const uint32_t parents = INQ_MIN(count_suspect_parents(history, *item, sums), 2);
        const bool halves = parents > 0 && fabs(2 * weight - all) <= slack;
        const double score = halves ? all + parents : fmin(weight, all - weight);
        if (score > best) {
            best = score;
            chosen = *item;
        }
    }
    return chosen;
}
