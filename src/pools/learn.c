/* Design a round from the belief, ask it, decode all answers, and again.
 *
 * An early round gains a share of the belief's entropy, and leaves the rest to rounds that know
 * more. The last planned round, and any after it, is as large as it takes to leave no doubt. */
#include "pools/learn.h"

#include "pools/decode.h"
#include "pools/design.h"
#include "pools/result.h"
#include "pools/rounds.h"
#include "pools/tuning.h"

#include <math.h>

typedef struct {
    inq_pools_model model;
    const inq_plan *plan;
    const inq_pools_layout *layout;
    uint32_t planned, expected;
    bool has_hint;
    inq_random random;
    inq_pools_belief belief;
    inq_pools_agreement agreement;
    inq_pools_asker asker;

    inq_pools_lists pools; /* of the next round */
    uint32_t controls;
} learner;

static void learner_clear(learner *l)
{
    inq_pools_belief_clear(&l->belief);
    inq_pools_asker_clear(&l->asker);
    inq_pools_lists_clear(&l->pools);
}

static inq_pools_model model_of(uint32_t items, const inq_pools_options *options, bool reliable)
{
    const bool counts = options->kind == INQ_POOLS_COUNTS, weighted = counts && !options->simple;
    return (inq_pools_model){
        .items = items,
        .max_items = options->max_items ? INQ_MIN(options->max_items, items) : items,
        .singles = options->kind <= INQ_POOLS_CONFLICTS || weighted,
        .pairs = options->kind != INQ_POOLS_ITEMS,
        .counts = counts,
        .weighted = weighted,
        .reliable = reliable,
    };
}

uint32_t inq_pools_planned(const inq_pools_options *options)
{
    return INQ_MIN(options->planned_rounds ? options->planned_rounds : options->rounds,
                   inq_pools_tuning.most_planned);
}

inq_question inq_pools_first_question(const inq_pools_options *options)
{
    const inq_pools_model model = model_of(0, options, false);
    return inq_pools_blank(&model, inq_pools_planned(options));
}

inq_status inq_pools_check(uint32_t items, const inq_pools_options *options)
{
    if (options->kind > INQ_POOLS_COUNTS || options->rounds == 0 || items == 0)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "pooled tests need items, a known kind, and a round or more");
    const bool pairs = options->kind != INQ_POOLS_ITEMS;
    if (pairs && options->max_items == 1)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "max_items", "pools of one item cannot show a pair");
    const uint32_t most = pairs ? INQ_POOLS_MOST_PAIRED_ITEMS : INQ_POOLS_MOST_ITEMS;
    if (items > most)
        return INQ_FAIL_OPTION(INQ_TOO_LARGE, "rounds",
                               "a fixed number of rounds can find %s among at most %s, not %s",
                               pairs ? "pairs" : "single items", INQ_COUNTED(most, "item"),
                               INQ_COUNTED(items, ""));
    return INQ_OK;
}

static uint32_t guess_findings(uint32_t items, inq_pools_kind kind)
{
    const double guess = kind == INQ_POOLS_ITEMS ? inq_pools_tuning.guessed_items * sqrt(items)
                         : kind == INQ_POOLS_CONFLICTS
                             ? inq_pools_tuning.guessed_conflicts * sqrt(items)
                             : inq_pools_tuning.guessed_edges * items;
    return (uint32_t)ceil(guess);
}

static inq_status begin(learner *l, uint32_t items, const inq_pools_options *options,
                        const inq_plan *plan)
{
    INQ_TRY(inq_pools_check(items, options));
    l->model = model_of(items, options, plan->reliable);
    l->plan = plan;
    l->planned = inq_pools_planned(options);
    l->has_hint = options->expected > 0;
    l->expected = l->has_hint ? options->expected : guess_findings(items, options->kind);
    l->random = inq_random_from(plan->seed);
    return inq_pools_guess(&l->model, l->expected, &l->belief);
}

/* ---- Rounds ---- */

static double information_wanted(const learner *l)
{
    const uint32_t round = l->asker.rounds, left = l->planned > round ? l->planned - round : 1;
    if (left == 1)
        return INFINITY;
    const double share = left == 2                  ? inq_pools_tuning.late_share
                         : round > 0 || l->has_hint ? inq_pools_tuning.early_share
                         : left == 3                ? inq_pools_tuning.first_share
                                                    : 0;
    return share * (l->model.pairs ? 1 : inq_pools_tuning.single_share) *
               inq_pools_entropy(&l->model, &l->belief) +
           inq_pools_tuning.least_gain;
}

/* Only a pool of its own tells an item that fails alone, or has a loop, from one with very many
 * partners. For conflicts, a later round can ask just the few items in question. */
static inq_status add_items_alone(learner *l)
{
    if (!l->model.singles || !l->model.pairs)
        return INQ_OK;
    const bool is_cheap =
        inq_pools_tuning.pools_per_item * l->model.items <= (double)l->pools.ends.size;
    const uint32_t times = l->model.weighted ? 1 + (l->planned == 1) : l->planned == 1 || is_cheap;
    for (uint32_t item = 0; item < l->model.items; item++)
        for (uint32_t i = 0; i < (l->model.reliable ? times > 0 : times); i++)
            INQ_TRY(inq_pools_lists_add(&l->pools, (inq_pools_list){&item, 1}));
    return INQ_OK;
}

static inq_status design_round(learner *l)
{
    inq_pools_lists_clear(&l->pools);
    INQ_TRY(inq_pools_design(&l->model, &l->belief, information_wanted(l), l->plan, &l->random,
                             &l->pools));
    if (l->asker.rounds > 0)
        return inq_pools_add_checks(&l->asker, &l->belief, &l->pools, &l->controls);
    if (!l->model.reliable)
        INQ_TRY(inq_pools_add_repeats(&l->pools));

    INQ_TRY(add_items_alone(l));
    const uint32_t each = INQ_MAX(inq_pools_tuning.series_pools, l->expected / 64);
    return inq_pools_add_series(&l->model, each, &l->random, &l->pools);
}

static inq_status check_noise(const learner *l)
{
    const double rate = fmax(l->belief.noise.rate[0], l->belief.noise.rate[1]);
    if (rate <= (l->model.counts ? inq_pools_tuning.most_miscounted : inq_pools_tuning.most_wrong))
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the answers fit no result unless %.0f%% of them are wrong; the black box is "
                    "too erratic to learn from, or %s",
                    100 * rate,
                    l->model.counts  ? "its counts are no sums of small, positive weights"
                    : l->model.pairs ? "pools fail for other reasons than an item or a pair"
                                     : "pools fail for other reasons than a single item");
}

/* With findings chosen to suit them, a few tosses of a coin seem only a fifth wrong. But at that
 * rate the answers hold no more information than it takes to name those findings. */
static bool could_be_a_coin(const learner *l)
{
    const double rate = (l->belief.noise.rate[0] + l->belief.noise.rate[1]) / 2;
    if (l->model.counts || rate < inq_pools_tuning.coin_rate)
        return false;
    const double items = l->model.items, findings = l->belief.findings;
    const double candidates = l->model.pairs ? items * (items + 1) / 2 : items;
    const double capacity = M_LN2 + rate * log(rate) + (1 - rate) * log1p(-rate);
    return capacity * (double)l->asker.answers.values.size <
           findings * (1 + log(candidates / findings)) + inq_pools_tuning.coin_margin;
}

/* Many wrong answers in a first round may be no accidents, which a second one shows. */
static bool is_settled(const learner *l)
{
    const inq_error_rate errors = l->agreement.errors;
    return l->belief.total_doubt <= inq_pools_tuning.settled_doubt &&
           (l->asker.rounds > 1 ||
            (double)errors.wrong <= inq_pools_tuning.unchecked_rate * (double)errors.checked);
}

/* A round that the layout replaces keeps its order, and has no known controls. */
static inq_status ask_round(learner *l)
{
    bool is_replaced;
    INQ_TRY(design_round(l));
    INQ_TRY(inq_pools_layout_follow(l->layout, &l->asker, &l->pools, &is_replaced));
    return inq_pools_ask(&l->asker, &l->belief, &l->pools, is_replaced ? 0 : l->controls,
                         l->planned, is_replaced ? NULL : &l->random);
}

static bool goes_on(const learner *l, uint32_t rounds)
{
    return !l->asker.queries.spent && (inq_pools_layout_has_answers(l->layout, &l->asker) ||
                                       (l->asker.rounds < rounds && !is_settled(l)));
}

static inq_status run_rounds(learner *l, uint32_t rounds)
{
    do {
        INQ_TRY(ask_round(l));
        INQ_TRY(inq_pools_decode(&l->model, &l->asker.answers, l->plan, &l->random, &l->belief));
        INQ_TRY(inq_pools_compare(&l->asker, &l->belief, &l->agreement));
        if (!l->asker.queries.spent)
            INQ_TRY(check_noise(l));
    } while (goes_on(l, rounds));
    return INQ_OK;
}

/* Gives INQ_OK or INQ_BUDGET_SPENT with a result. */
static inq_status conclude(learner *l, inq_pools_kind kind, inq_pools **pools)
{
    const bool is_sure = l->belief.total_doubt <= inq_pools_tuning.accepted_doubt;
    const bool has_next = !is_sure && !l->asker.queries.spent;
    const inq_pools_agreement agreement = l->agreement;
    if (is_sure && l->model.reliable && agreement.errors.wrong > 0)
        return INQ_FAIL(INQ_CONTRADICTION, "the best result goes against %s",
                        INQ_COUNTED(agreement.errors.wrong, "answer"));
    if (is_sure && kind > INQ_POOLS_CONFLICTS && agreement.unexplained > 0)
        return INQ_FAIL(
            INQ_CONTRADICTION,
            "the answers fit no graph: the best one goes against %s, also when repeated",
            INQ_COUNTED(agreement.unexplained, "pool"));
    if (!l->asker.queries.spent && could_be_a_coin(l))
        return INQ_FAIL(INQ_CONTRADICTION,
                        "no result fits the answers better than one would fit the tosses of a "
                        "coin; the black box is too erratic to learn from");
    if (has_next)
        INQ_TRY(design_round(l));
    INQ_TRY(inq_pools_conclude(kind, l->asker.queries.names, &l->model, &l->belief, pools));
    (*pools)->evidence.rounds = l->asker.rounds;
    (*pools)->evidence.unexplained = is_sure ? agreement.unexplained : 0;
    (*pools)->evidence.next_round = has_next ? l->pools.ends.size : 0;

    /* A result in doubt would blame the answers for what it lacks. */
    if (is_sure)
        l->asker.queries.errors = agreement.errors;
    if (has_next)
        return INQ_FAIL_OPTION(
            INQ_BUDGET_SPENT, "rounds", "the result is in doubt after %s; one more would take %s",
            INQ_COUNTED(l->asker.rounds, "round"), INQ_COUNTED(l->pools.ends.size, "pool"));
    return is_sure ? INQ_OK : INQ_BUDGET_SPENT;
}

inq_status inq_pools_learn_from(inq_oracle *oracle, const inq_names *names,
                                const inq_pools_options *options, const inq_plan *plan,
                                const inq_pools_layout *layout, inq_pools **pools)
{
    *pools = NULL;
    INQ_AUTO_CLEAR(learner_clear) learner l = {.layout = layout};
    INQ_TRY(begin(&l, inq_names_size(names), options, plan));
    inq_pools_asker_init(&l.asker, oracle, names, &l.model, plan);
    INQ_TRY(run_rounds(&l, options->rounds));
    return conclude(&l, options->kind, pools);
}

inq_status inq_pools_learn(inq_oracle *oracle, const inq_names *names,
                           const inq_pools_options *options, const inq_plan *plan,
                           inq_pools **pools)
{
    return inq_pools_learn_from(oracle, names, options, plan, &(inq_pools_layout){0}, pools);
}

inq_status inq_pools_forecast(uint32_t items, const inq_pools_options *options,
                              const inq_plan *plan, inq_pools_estimate *estimate)
{
    INQ_AUTO_CLEAR(learner_clear) learner l = {0};
    INQ_TRY(begin(&l, items, options, plan));
    INQ_TRY(design_round(&l));
    const uint64_t first = l.pools.ends.size + 1; /* with the blank */
    *estimate = (inq_pools_estimate){l.expected, first, first};
    if (l.planned == 1)
        return INQ_OK;

    inq_pools_lists_clear(&l.pools);
    INQ_TRY(inq_pools_design(&l.model, &l.belief, inq_pools_entropy(&l.model, &l.belief), plan,
                             &l.random, &l.pools));
    const double total =
        fmax(inq_pools_tuning.whole_cost * (double)l.pools.ends.size, 1.1 * (double)first);
    const double unit = pow(10, fmax(floor(log10(total)) - 1, 0));
    estimate->total = (uint64_t)(unit * ceil(total / unit));
    return INQ_OK;
}
