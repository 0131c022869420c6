#include "bisect/boxes.h"

#include "base/memory.h"

#include <math.h>

typedef struct {
    test_regression kind;
    uint32_t size, culprit, first_broken;
    uint64_t salt;
    inq_random random;
} box_state;

static double draw_noise(test_number_noise noise, inq_random *random)
{
    const double radius = sqrt(-2 * log(1 - inq_random_real(random)));
    const double angle = 2 * M_PI * inq_random_real(random);
    if (noise == TEST_CAUCHY)
        return tan(angle);
    const bool is_delayed = noise == TEST_TIMINGS && inq_random_real(random) < 0.1;
    return radius * cos(angle) - (is_delayed ? 10 * log(1 - inq_random_real(random)) : 0);
}

static inq_status reply(void *context, const inq_question *question, inq_answer *answer)
{
    box_state *box = context;
    const test_regression *kind = &box->kind;
    const uint32_t item = question->items[0];
    const bool is_after = item >= box->culprit;
    inq_random own = inq_random_from(box->salt + item);
    if (item > 0 && item < box->size - 1 &&
        (inq_random_real(&own) < kind->skipped || item - box->first_broken < kind->broken)) {
        answer->reply = INQ_CANNOT_TELL;
    } else if (kind->noise) {
        const double value = 100 + kind->step * is_after + kind->drift * item / box->size +
                             draw_noise(kind->noise, &box->random);
        answer->value = kind->noise == TEST_ROUNDED ? 2 * round(value / 2) : value;
    } else {
        answer->value =
            inq_random_real(&box->random) < (is_after ? 1 - kind->hidden : kind->spurious);
    }
    return INQ_OK;
}

test_bisections test_bisect(test_regression kind, uint32_t size, inq_plan plan, uint32_t trials)
{
    test_bisections ends = {0};
    inq_names *names = test_names(size);
    INQ_AUTO uint32_t *costs = NULL;
    assert_ok(INQ_NEW(costs, trials));
    for (uint32_t trial = 0; trial < trials; trial++) {
        box_state box = {kind, size, .random = inq_random_from(plan.seed + trial)};
        box.culprit = 1 + inq_random_below(&box.random, size - 1);
        box.first_broken = inq_random_below(&box.random, size - kind.broken);
        box.salt = inq_random_bits(&box.random);
        inq_oracle *oracle;
        inq_culprit *found;
        assert_ok(inq_oracle_from_callback(reply, &box, 1, &oracle));
        assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
        const inq_bisect_options options = {.measure = kind.noise != TEST_NO_NUMBERS};
        const inq_status status = inq_bisect(oracle, names, &options, &plan, &found);
        require(status == INQ_OK || test_is_refusal(status));
        ends.refused += !found;
        if (found) {
            *(inq_is_listed(found->items, found->size, box.culprit) ? &ends.right : &ends.wrong) +=
                1;
            ends.partial += found->step.is_partial;
            ends.step += found->step.after - found->step.before;
        }
        costs[trial] = (uint32_t)inq_oracle_facts(oracle).questions;
        ends.mean += (double)costs[trial] / trials;
        ends.rounds += (double)inq_oracle_facts(oracle).rounds / trials;
        inq_culprit_free(found);
        inq_oracle_free(oracle);
    }
    inq_indices_sort(costs, trials);
    const uint32_t middle = costs[trials / 2];
    ends.median = middle;
    ends.step /= INQ_MAX(ends.right + ends.wrong, 1);
    inq_names_free(names);
    return ends;
}
