#include "tree/noisy/spread.h"

#include "oracle/oracle.h"
#include "query/attempts.h"
#include "tree/noisy/median.h"
#include "tree/noisy/tuning.h"

#include <string.h>

/* The answer just before this one, if that was to the same pair, or else the pair's vote. */
static double earlier_answer(const inq_repeat_spread *spread, const inq_round *round, size_t index)
{
    const uint32_t *items = round->questions[index].items;
    if (index > 0 && memcmp(round->questions[index - 1].items, items, 2 * sizeof *items) == 0)
        return round->answers[index - 1].reply == INQ_ANSWERED ? round->answers[index - 1].value
                                                               : NAN;
    const uint32_t number = inq_pair_find(spread->queries, items[0], items[1]);
    const inq_vote *vote = inq_queries_votes(spread->queries, number);
    return vote->lead ? vote->value : NAN;
}

static inq_status compare(inq_repeat_spread *spread, const inq_round *round, size_t index)
{
    const double x = round->answers[index].value, y = earlier_answer(spread, round, index);
    if (!(x > 0 && y > 0 && x + y < inq_noisy_tuning.largest_distance) ||
        !(spread->is_unbiased || inq_attempts_agree(spread->queries, x, y)))
        return INQ_OK;
    const double extent = fmin(x, y) + inq_noisy_tuning.of_typical * spread->typical;
    return INQ_PUSH(spread->differences, (float)(fabs(x - y) / extent));
}

/* The quartile of a small sample may be far too low, and the first few show only that there is
 * noise. */
static void set_tolerance(inq_repeat_spread *spread)
{
    const double size = (double)spread->differences.size;
    const double few = inq_noisy_tuning.fewest_differences;
    double tolerance = inq_noisy_tuning.least_difference;
    if (spread->share > tolerance && size < few)
        tolerance = inq_noisy_tuning.largest_distance;
    else if (size > 0)
        tolerance +=
            inq_noisy_tuning.agreement * spread->share * (1 + inq_noisy_tuning.small_sample / size);
    spread->queries->tolerance = tolerance;
    spread->queries->margin = tolerance * inq_noisy_tuning.of_typical * spread->typical;
}

static inq_status answer_round(void *self, const inq_round *round)
{
    inq_repeat_spread *spread = self;
    INQ_TRY(inq_oracle_forward(spread->box, round));
    const size_t known = spread->differences.size;
    for (size_t i = 0; i < round->size; i++) {
        const inq_question *question = &round->questions[i];
        if (round->answers[i].reply != INQ_ANSWERED)
            continue;
        round->answers[i].value = inq_pair_distance(spread->similarity, round->answers[i].value);
        if (question->attempt > 0 && question->items[0] != question->items[1] &&
            known < inq_noisy_tuning.spread_sample)
            INQ_TRY(compare(spread, round, i));
    }
    const size_t size = spread->differences.size;
    if (size > known)
        spread->share = inq_select(spread->differences.at, size, size / 4);
    set_tolerance(spread);
    return INQ_OK;
}

inq_status inq_oracle_from_spread(inq_repeat_spread *spread, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer_round};
    return inq_oracle_new(&type, spread, oracle);
}
