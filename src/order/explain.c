/* The effect to be explained is the outcome that the test does not have alone. So a victim and a
 * brittle test are one case. The witness is a run that showed the effect. No cleaner stands there
 * between the cause and the test, so any part of it that holds the cause shows the effect too.
 * The candidates are tried in short blocks, the likeliest first, so the cost is about the rank of
 * the cause. If no block will do, several causes work together, or the witness was chance. */
#include "order/explain.h"

#include "order/shrink.h"
#include "order/tuning.h"

#include <math.h>

typedef struct {
    inq_suite *suite;
    const inq_suite_survey *survey;
    inq_order_suspect *suspect;
    bool has_run; /* the test, in the latest run */
} order_inquiry;

static bool is_open(const order_inquiry *q)
{
    return q->suspect->role == INQ_ORDER_UNEXPLAINED;
}

static bool is_effect(const order_inquiry *q, uint8_t outcome)
{
    return outcome != INQ_OUTCOME_NONE &&
           inq_outcome_is_failure(outcome) != q->suspect->fails_alone;
}

static inq_status shows_effect(void *context, const uint32_t *tests, size_t size, bool *shows)
{
    order_inquiry *q = context;
    INQ_AUTO uint8_t *outcomes = NULL;
    INQ_TRY(INQ_NEW(outcomes, size));
    INQ_TRY(
        inq_suite_ask(q->suite, &q->suspect->queries, &(inq_suite_run){tests, size, outcomes}, 1));
    q->has_run = outcomes[size - 1] != INQ_OUTCOME_NONE;
    *shows = is_effect(q, outcomes[size - 1]);
    return INQ_OK;
}

/* ---- Tests that do not depend on the order ---- */

/* The first run sets what counts as the effect, and a later one that differs shows flakiness. */
static inq_status run_alone(order_inquiry *q, uint32_t runs)
{
    inq_order_suspect *suspect = q->suspect;
    while (suspect->runs_alone < runs && is_open(q)) {
        bool shows;
        INQ_TRY(shows_effect(q, &suspect->test, 1, &shows));
        if (!q->has_run)
            break;
        if (suspect->runs_alone++ == 0)
            suspect->fails_alone = shows;
        else if (shows)
            suspect->role = INQ_ORDER_FLAKY;
    }
    return INQ_OK;
}

/* For a witness that did not repeat. A test that failed for good has met state that outlasts a run.
 */
static inq_order_role role_of_change(const order_inquiry *q)
{
    const inq_suite_survey *survey = q->survey;
    size_t failures = 0;
    for (size_t i = 0; i < survey->passes.size; i++) {
        const uint8_t outcome = inq_suite_pass_outcome(&survey->passes.at[i], q->suspect->test);
        if (outcome == INQ_OUTCOME_PASSED && failures)
            return INQ_ORDER_FLAKY;
        failures += inq_outcome_is_failure(outcome);
    }
    return q->suspect->fails_alone ? INQ_ORDER_LASTING : INQ_ORDER_FLAKY;
}

/* ---- Tests that do ---- */

/* Runs the test with its cause and without by turns, so that neither chance nor a change over time
 * can pass for an effect. `support` is what the survey has already shown. */
static inq_status confirm(order_inquiry *q, double support)
{
    inq_order_suspect *suspect = q->suspect;
    const double spared = fmax(0, support / log(4));
    const double needed = fmax(inq_order_tuning.least_wins, inq_order_tuning.most_wins - spared);
    const bool is_reliable = q->suite->plan.reliable;
    const size_t size = suspect->sequence.size;
    uint8_t alone;
    INQ_AUTO uint8_t *outcomes = NULL;
    INQ_TRY(INQ_NEW(outcomes, size));
    inq_suite_run runs[] = {{&suspect->test, 1, &alone}, {suspect->sequence.at, size, outcomes}};
    int32_t wins = 0;
    for (uint32_t pair = 0; !is_reliable && wins < needed; pair++) {
        if (wins <= inq_order_tuning.hopeless || pair == inq_order_tuning.most_alone) {
            suspect->role = INQ_ORDER_FLAKY;
            return INQ_OK;
        }
        INQ_TRY(inq_suite_ask(q->suite, &suspect->queries, runs, INQ_COUNT_OF(runs)));
        const bool wins_pair = !is_effect(q, alone) && is_effect(q, outcomes[size - 1]);
        wins += wins_pair ? 1 : -inq_order_tuning.wins_per_loss;
    }
    suspect->role = suspect->fails_alone ? INQ_ORDER_BRITTLE : INQ_ORDER_VICTIM;
    return INQ_OK;
}

/* Makes the suspect's sequence of these candidates, in the order of the witness. `places` receives
 * their positions in it. */
static inq_status arrange(order_inquiry *q, const inq_order_candidate *candidates, size_t count,
                          uint32_t *places)
{
    const inq_suite_pass *witness = &q->survey->passes.at[q->suspect->witness];
    const uint32_t end = witness->places[q->suspect->test];
    INQ_AUTO uint32_t *rank_plus_one = NULL;
    INQ_TRY(INQ_NEW(rank_plus_one, end));
    for (uint32_t i = 0; i < count; i++)
        rank_plus_one[candidates[i].place] = i + 1;
    inq_indices *sequence = &q->suspect->sequence;
    sequence->size = 0;
    for (uint32_t place = 0; place < end; place++) {
        if (!rank_plus_one[place])
            continue;
        places[rank_plus_one[place] - 1] = (uint32_t)sequence->size;
        INQ_TRY(INQ_PUSH(*sequence, witness->tests[place]));
    }
    return INQ_PUSH(*sequence, q->suspect->test);
}

/* Settles the role, if the candidates from `first` to `end` have the effect. */
static inq_status try_candidates(order_inquiry *q, size_t first, size_t end)
{
    inq_order_suspect *suspect = q->suspect;
    inq_indices *sequence = &suspect->sequence;
    INQ_AUTO uint32_t *places = NULL;
    INQ_TRY(INQ_NEW(places, end - first));
    INQ_TRY(arrange(q, suspect->candidates.at + first, end - first, places));
    bool shows, repeats;
    INQ_TRY(shows_effect(q, sequence->at, sequence->size, &shows));
    if (!shows)
        return INQ_OK;
    INQ_TRY(inq_order_shrink(sequence, places, end - first, shows_effect, q, &repeats));
    if (!repeats) {
        suspect->role = INQ_ORDER_FLAKY;
        return INQ_OK;
    }
    const inq_suite_pass *witness = &q->survey->passes.at[suspect->witness];
    const inq_order_candidate *cause = suspect->candidates.at;
    while (witness->tests[cause->place] != sequence->at[0])
        cause++;
    return confirm(q, sequence->size == 2 ? cause->support : 0);
}

/* Takes the run with the effect that has the fewest tests before the suspect, or the most. */
static inq_status choose_witness(order_inquiry *q, bool longest)
{
    inq_order_suspect *suspect = q->suspect;
    const inq_suite_pass *passes = q->survey->passes.at;
    uint32_t best = 0;
    suspect->witnesses = suspect->tried = suspect->combined = 0;
    suspect->has_longest = longest;
    for (size_t i = 0; i < q->survey->passes.size; i++) {
        if (!is_effect(q, inq_suite_pass_outcome(&passes[i], suspect->test)))
            continue;
        const uint32_t before = inq_suite_pass_before(&passes[i], suspect->test);
        if (suspect->witnesses++ == 0 || (longest ? before > best : before < best)) {
            suspect->witness = i;
            best = before;
        }
    }
    if (suspect->witnesses == 0) {
        suspect->role = INQ_ORDER_FAILING;
        return INQ_OK;
    }
    return inq_order_rank(q->survey, &passes[suspect->witness], suspect->test,
                          !suspect->fails_alone, &suspect->candidates);
}

/* The witness did not repeat. But a file can pollute as it is imported, before any test runs. The
 * effect is then in every whole order, and only a long witness is sure to hold that file. */
static inq_status abandon_witness(order_inquiry *q)
{
    inq_order_suspect *suspect = q->suspect;
    if (!suspect->has_longest && suspect->witnesses >= q->survey->orders)
        return choose_witness(q, true);
    if (q->has_run)
        suspect->role = role_of_change(q);
    suspect->is_given_up = true;
    return INQ_OK;
}

/* The first few blocks hold those before them, and so do the last two tries. */
static void next_block(const inq_order_suspect *suspect, size_t *first, size_t *end)
{
    const size_t size = suspect->candidates.size, tried = suspect->tried;
    const size_t growth = inq_order_tuning.growth, few = inq_order_tuning.few;
    *first = tried < few || tried == size ? 0 : tried;
    if (tried == size)
        *end = suspect->combined < size / growth ? size / growth : size;
    else if (tried < few)
        *end = INQ_MIN(size, INQ_MAX(1, growth * tried));
    else
        *end = INQ_MIN(size, tried + INQ_MAX(few, tried / growth));
}

inq_status inq_order_explain(inq_suite *suite, const inq_suite_survey *survey,
                             inq_order_suspect *suspect, double limit, bool *has_tried)
{
    order_inquiry q = {suite, survey, suspect, .has_run = true};
    *has_tried = false;
    if (suspect->is_given_up)
        return INQ_OK;
    const size_t for_flakiness = suspect->tried / inq_order_tuning.tests_per_start;
    const size_t runs =
        suite->plan.reliable ? 0 : INQ_MIN(for_flakiness, inq_order_tuning.most_alone);
    INQ_TRY(run_alone(&q, 1 + (uint32_t)runs));
    suspect->is_given_up = suspect->runs_alone == 0;
    if (suspect->witnesses == 0 && !suspect->is_given_up)
        INQ_TRY(choose_witness(&q, false));
    if (!is_open(&q) || suspect->is_given_up)
        return INQ_OK;

    size_t first, end;
    next_block(suspect, &first, &end);

    /* A rare effect is often flakiness, which only a run of the whole witness is sure to show. */
    *has_tried = end <= inq_order_tuning.few ||
                 (suspect->witnesses >= inq_order_tuning.sure_witnesses && !suspect->has_longest) ||
                 (double)(suite->executed + 2 * (end - first)) <= limit;
    if (!*has_tried)
        return INQ_OK;
    if (end > first)
        INQ_TRY(try_candidates(&q, first, end));
    suspect->tried = INQ_MAX(suspect->tried, end);
    suspect->combined = first == 0 ? end : suspect->combined;
    const bool is_exhausted = suspect->combined == suspect->candidates.size;
    return is_open(&q) && is_exhausted ? abandon_witness(&q) : INQ_OK;
}

void inq_order_suspect_close(inq_order_suspect *suspect)
{
    inq_queries_clear(&suspect->queries);
    inq_free(suspect->candidates.at);
    suspect->candidates = (inq_order_candidates){0};
}
