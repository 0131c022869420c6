#include "reduce/candidates.h"

#include "query/attempts.h"
#include "reduce/tuning.h"

#include <float.h>
#include <math.h>
#include <xxhash.h>

/* ---- Asking ---- */

static uint32_t replies(const inq_candidates *c, uint32_t number)
{
    const inq_query *query = inq_queries_at(&c->queries, number);
    return (uint32_t)query->answered + query->skipped;
}

static uint32_t failures(const inq_candidates *c, uint32_t number)
{
    return inq_queries_count(&c->queries, number, true);
}

static inq_status enter(inq_candidates *c, const inq_text *input, uint32_t *number)
{
    const XXH128_hash_t key = XXH3_128bits(input->at, input->size);
    return inq_queries_enter(&c->queries, &key, sizeof key, number);
}

inq_status inq_candidates_add(inq_candidates *c, const inq_text *input, bool afresh,
                              uint32_t *number)
{
    INQ_TRY(enter(c, input, number));
    if (inq_queries_at(&c->queries, *number)->queued || (!afresh && replies(c, *number)))
        return INQ_OK;
    inq_question question;
    INQ_TRY(c->reducer->spell(c->reducer->self, input, &question));
    return inq_queries_queue_attempt(&c->queries, *number, &question);
}

inq_status inq_candidates_ask(inq_candidates *c)
{
    return inq_queries_ask_attempts(&c->queries);
}

static void hear(void *self, uint32_t number, const inq_answer *answer)
{
    (void)number;
    inq_candidates *c = self;
    c->invalid += answer->reply == INQ_CANNOT_TELL;
    const bool fails = answer->reply == INQ_ANSWERED && answer->value != 0;
    c->has_varied |= !fails;
    if (fails)
        c->excess_passes -= INQ_MIN(c->excess_passes, inq_reduce_tuning.passes_per_failure);
    else
        c->excess_passes++;
}

/* Some fresh runs of one input. */
typedef struct {
    uint32_t failed, passed;
} run_counts;

/* Runs the input as often as is `wanted`, or as one round allows. */
static inq_status run(inq_candidates *c, const inq_text *input, double wanted, run_counts *runs)
{
    uint32_t number;
    inq_question question;
    INQ_TRY(enter(c, input, &number));
    INQ_TRY(c->reducer->spell(c->reducer->self, input, &question));
    const uint32_t failed = failures(c, number), all = replies(c, number);
    const uint32_t attempts = (uint32_t)fmin(ceil(wanted), inq_queries_round(&c->queries));
    INQ_TRY(inq_attempts_plan(&c->queries, c->queries.entries.at[number], &question, attempts));
    INQ_TRY(inq_queries_ask_attempts(&c->queries));
    runs->failed += failures(c, number) - failed;
    runs->passed += replies(c, number) - all - (failures(c, number) - failed);
    return INQ_OK;
}

/* ---- Weighing ---- */

static bool is_flaky(const inq_candidates *c)
{
    return !c->queries.plan->reliable && (c->misses || c->queries.noise.erratic);
}

double inq_candidates_miss_rate(const inq_candidates *c)
{
    return is_flaky(c) ? (double)(c->misses + 1) / (double)(c->hits + c->misses + 2) : 0;
}

/* The log odds that an input fails as the original does, and not just by chance. */
static double log_odds(const inq_candidates *c, run_counts runs)
{
    const double rate = fmin(1 - inq_candidates_miss_rate(c), inq_reduce_tuning.most_rate);
    const double chance = rate * inq_reduce_tuning.chance_share;
    return runs.failed * log(rate / chance) + runs.passed * log((1 - rate) / (1 - chance));
}

static run_counts all_runs(const inq_candidates *c, uint32_t number)
{
    return (run_counts){failures(c, number), replies(c, number) - failures(c, number)};
}

inq_candidate_verdict inq_candidates_verdict(const inq_candidates *c, uint32_t number)
{
    if (failures(c, number) && (!c->refutations || log_odds(c, all_runs(c, number)) > 0))
        return INQ_CANDIDATE_FAILS;
    return inq_queries_at(&c->queries, number)->answered ? INQ_CANDIDATE_PASSES
                                                         : INQ_CANDIDATE_INVALID;
}

/* Wald's test: adds runs until their odds leave the interval, and tells at which end. */
static inq_status test(inq_candidates *c, const inq_text *input, double low, double high,
                       run_counts *runs, bool *fails)
{
    while (log_odds(c, *runs) > low && log_odds(c, *runs) < high)
        INQ_TRY(run(c, input, (high - log_odds(c, *runs)) / log_odds(c, (run_counts){1}), runs));
    *fails = log_odds(c, *runs) >= high;
    return INQ_OK;
}

/* ---- The best input ---- */

static inq_status describe(const inq_candidates *c, inq_reduction *result)
{
    *result = (inq_reduction){
        .repeats = c->hits + c->misses, .repeats_failed = c->hits, .invalid = c->invalid};
    return c->reducer->describe(c->reducer->self, &c->best, result);
}

static inq_status set_best(inq_candidates *c, const inq_text *input)
{
    inq_text_reset(&c->best);
    inq_text_add_bytes(&c->best, input->at, input->size);
    INQ_TRY(c->best.status);
    c->has_failed = true;
    c->improvements++;
    c->next_control = inq_reduce_tuning.first_control;
    c->last_failure = c->queries.replies;
    c->queries.done = 1 - log((double)input->size + 1) / log((double)c->original->size + 1);
    if (!c->options->improved)
        return INQ_OK;
    inq_reduction best;
    INQ_TRY(describe(c, &best));
    return c->options->improved(c->options->context, &best);
}

inq_status inq_candidates_accept(inq_candidates *c, const inq_text *input, bool *accepted)
{
    *accepted = true;
    if (c->refutations) {
        uint32_t number;
        INQ_TRY(enter(c, input, &number));
        run_counts runs = all_runs(c, number);
        const double needed = c->refutations * inq_reduce_tuning.odds_per_refutation;
        INQ_TRY(test(c, input, 0, needed, &runs, accepted));
    }
    return *accepted ? set_best(c, input) : INQ_OK;
}

static inq_status recheck(inq_candidates *c, const inq_text *input, double odds, bool *fails)
{
    run_counts runs = {0};
    INQ_TRY(test(c, input, inq_reduce_tuning.refuting_odds, odds, &runs, fails));
    if (*fails) {
        c->hits += runs.failed;
        c->misses += runs.passed;
        c->excess_passes = 0;
        c->last_failure = c->queries.replies;
    }
    return INQ_OK;
}

/* INQ_CONTRADICTION if the best input failed only by chance, which inq_candidates_run() takes up.
 */
static inq_status check_best(inq_candidates *c, double odds)
{
    bool fails;
    INQ_TRY(recheck(c, &c->best, odds, &fails));
    if (fails)
        return INQ_OK;
    INQ_TRY(recheck(c, c->original, inq_reduce_tuning.closing_odds, &fails));
    if (fails)
        return INQ_FAIL(INQ_CONTRADICTION, "the black box is too erratic: smaller inputs keep "
                                           "failing for a while, and then passing");
    c->queries.errors.doubtful = c->queries.replies - c->last_failure;
    return INQ_FAIL(INQ_BOX_BROKE, "the whole input failed at first, and no longer does; the black "
                                   "box has died or changed, or keeps state");
}

/* Repeats the original, since a smaller input may have failed by chance. */
static inq_status learn_rate(inq_candidates *c, uint32_t repeats)
{
    while (!c->queries.plan->reliable && c->hits + c->misses < repeats) {
        bool fails;
        const uint64_t wanted =
            INQ_MIN(repeats - c->hits - c->misses, inq_queries_round(&c->queries));
        INQ_TRY(recheck(c, c->original, (double)wanted * inq_reduce_tuning.control_odds, &fails));
        if (!fails)
            INQ_TRY(check_best(c, inq_reduce_tuning.control_odds));
    }
    return INQ_OK;
}

inq_status inq_candidates_suspect(inq_candidates *c)
{
    return learn_rate(c, is_flaky(c) ? inq_reduce_tuning.flaky_repeats
                                     : inq_reduce_tuning.most_repeats);
}

inq_status inq_candidates_control(inq_candidates *c)
{
    if (c->queries.plan->reliable)
        return INQ_OK;
    if (is_flaky(c) || ++c->rounds == inq_reduce_tuning.long_search)
        INQ_TRY(inq_candidates_suspect(c));
    const uint64_t jobs = is_flaky(c) ? 1 : inq_queries_round(&c->queries);
    if (c->excess_passes < c->next_control * jobs)
        return INQ_OK;
    c->next_control *= 2;
    return check_best(c, inq_reduce_tuning.control_odds);
}

inq_status inq_candidates_count_witnesses(inq_candidates *c, double doubt, uint32_t *witnesses)
{
    *witnesses = 0;
    if (c->queries.plan->reliable)
        return INQ_OK;
    INQ_TRY(check_best(c, inq_reduce_tuning.closing_odds));
    if (!is_flaky(c))
        return INQ_OK;
    INQ_TRY(inq_candidates_suspect(c));

    /* Laplace's rule for each further pass, which allows for a rate that was estimated too low. */
    for (double chance = 1; chance > doubt; ++*witnesses)
        chance *=
            (double)(c->misses + *witnesses + 1) / (double)(c->hits + c->misses + *witnesses + 2);
    return INQ_OK;
}

inq_status inq_candidates_check_passes(inq_candidates *c, const inq_text *inputs, size_t size)
{
    const bool is_reliable = c->queries.plan->reliable;
    const double odds = is_reliable ? DBL_MIN : inq_reduce_tuning.closing_odds;
    bool fails = !is_reliable || !c->has_varied;
    for (size_t i = 0; i < size && fails; i++)
        INQ_TRY(test(c, &inputs[i], -DBL_MIN, odds, &(run_counts){0}, &fails));
    if (!fails)
        return INQ_OK;
    c->queries.errors.doubtful = c->queries.replies;
    INQ_TRY(set_best(c, c->original));
    return INQ_FAIL_OPTION(INQ_BOX_BROKE, "fail_on",
                           "even an empty input fails, so the black box is broken, does not read "
                           "its input, or fails for another reason; say which failure is meant");
}

/* ---- A whole reduction ---- */

static inq_status check_original(inq_candidates *c)
{
    const uint32_t most = c->queries.plan->reliable ? 1 : inq_reduce_tuning.most_tries;
    run_counts runs = {0};
    while (!runs.failed && runs.passed < most && c->invalid < inq_reduce_tuning.most_skips)
        INQ_TRY(run(c, c->original, 1, &runs));
    if (!runs.failed) {
        c->queries.errors.doubtful = c->queries.replies;
        return INQ_FAIL(INQ_BOX_BROKE, "the whole input does not fail%s in %s",
                        c->invalid ? " in the way that is sought" : "",
                        INQ_COUNTED(runs.passed, "run"));
    }
    c->hits = 1;
    c->misses = runs.passed;
    return set_best(c, c->original);
}

/* The empty input shares a round with the repeats of the original. */
static inq_status ask_first_controls(inq_candidates *c)
{
    if (c->queries.plan->reliable)
        return INQ_OK;
    const inq_text empty = {0};
    uint32_t number = INQ_NONE;
    if (c->reducer->empty_passes)
        INQ_TRY(inq_candidates_add(c, &empty, false, &number));
    INQ_TRY(learn_rate(c, inq_reduce_tuning.first_repeats));
    INQ_TRY(inq_candidates_ask(c));
    const bool fails = number != INQ_NONE && failures(c, number);
    return fails ? inq_candidates_check_passes(c, &empty, 1) : INQ_OK;
}

static inq_status reduce(inq_candidates *c)
{
    INQ_TRY(check_original(c));
    INQ_TRY(ask_first_controls(c));
    for (;;) {
        inq_status status = c->reducer->reduce(c->reducer->self, c);

        /* The last run is of the result, so that the black box's last words are about it. */
        if (status == INQ_OK && !c->queries.plan->reliable && c->last_failure < c->queries.replies)
            status = check_best(c, inq_reduce_tuning.control_odds);
        if (status != INQ_CONTRADICTION || c->queries.hopeless ||
            ++c->refutations > inq_reduce_tuning.most_refutations)
            return status;
        INQ_TRY(set_best(c, c->original));
    }
}

void inq_reduction_free(inq_reduction *reduction)
{
    if (reduction)
        INQ_FREE(reduction->items, reduction->bytes, reduction);
}

static inq_status copy_result(const inq_candidates *c, inq_reduction **result)
{
    inq_reduction best;
    INQ_AUTO uint32_t *items = NULL;
    INQ_AUTO char *bytes = NULL;
    INQ_TRY(describe(c, &best));
    INQ_TRY(best.items ? INQ_CLONE(items, best.items, best.size)
                       : INQ_CLONE(bytes, best.bytes, best.size + 1));
    best.items = items;
    best.bytes = bytes;
    INQ_TRY(INQ_CLONE(*result, &best, 1));
    items = NULL;
    bytes = NULL;
    return INQ_OK;
}

static void candidates_clear(inq_candidates *c)
{
    inq_queries_clear(&c->queries);
    inq_free(c->best.at);
}

inq_status inq_candidates_run(inq_oracle *oracle, const inq_plan *plan, const inq_reducer *reducer,
                              const inq_reduce_options *options, const inq_text *original,
                              inq_reduction **result)
{
    INQ_AUTO_CLEAR(candidates_clear)
    inq_candidates c = {{oracle, plan, .open_round = 1, .heard = hear}, reducer, options, original};
    c.queries.context = &c;
    const inq_status status = reduce(&c);
    if (inq_has_result(status) && c.has_failed)
        INQ_TRY(copy_result(&c, result));
    return status;
}
