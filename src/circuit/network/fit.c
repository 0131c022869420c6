/* Fitting a network, round by round: choose the experiments on which plausible networks disagree,
 * score the best one on their answers, and fit again. No answer is repeated until it is sure, since
 * the fit weighs all readings together. A round depends only on those before it, so a finished run
 * can be given more. */
#include "circuit/network/design.h"
#include "circuit/network/judge.h"
#include "circuit/network/network.h"
#include "circuit/network/schedule.h"
#include "query/queries.h"

#include <math.h>

typedef struct {
    const inq_names *wires;
    const inq_network_options *options;
    inq_plan plan;
    inq_network_summary *summary;
    INQ_ARRAY(inq_forecast) forecasts;

    inq_perturbations list; /* those that were given, then those that were asked */
    size_t given;
    size_t followed; /* of the planned experiments */
    inq_ensemble ensemble;
    inq_network_designer designer;
    inq_queries queries;
    inq_indices round; /* the numbers of its questions */
    uint64_t silent;   /* the latest answers, as far back as they have no reading */
    uint64_t doubtful; /* as in inq_error_rate */
    inq_saved_failure failure;
    uint8_t *read;
} network_fit;

static void fit_clear(network_fit *f)
{
    inq_queries_clear(&f->queries);
    inq_network_designer_clear(&f->designer);
    inq_ensemble_clear(&f->ensemble);
    inq_perturbations_clear(&f->list);
    INQ_FREE(f->forecasts.at, f->round.at, f->read);
}

void inq_network_summary_clear(inq_network_summary *summary)
{
    INQ_FREE(summary->forecasts, summary->misfit, summary->unread);
    *summary = (inq_network_summary){0};
}

static bool is_readable(const network_fit *f, uint32_t wire)
{
    return !f->options->limits || !(f->options->limits[wire] & INQ_UNREADABLE);
}

/* ---- Fitting ---- */

static inq_status forecast_and_fit(network_fit *f, size_t first, size_t end, uint32_t round)
{
    if (first == end)
        return INQ_OK;
    if (f->ensemble.best) {
        INQ_TRY(INQ_PUSH(f->forecasts, (inq_forecast){round}));
        INQ_TRY(
            inq_forecast_experiments(&f->ensemble, &f->list, first, end, &INQ_LAST(f->forecasts)));
    }
    return inq_ensemble_fit(&f->ensemble, &f->list, first, end, &f->plan, f->queries.done);
}

static void swap_rows(uint8_t *a, uint8_t *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const uint8_t kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

/* There is no model yet to predict the first experiments, so some are held back for a while. Tables
 * are often sorted, and are shuffled for that. */
static inq_status fit_first(network_fit *f, bool shuffles)
{
    const inq_perturbations *list = &f->list;
    inq_random random = inq_random_from(~f->plan.seed);
    for (size_t size = list->size; shuffles && size > 1; size--) {
        const size_t other = inq_random_below(&random, size);
        swap_rows(inq_fixed_row(list, other), inq_fixed_row(list, size - 1), list->wires);
        swap_rows(inq_read_row(list, other), inq_read_row(list, size - 1), list->wires);
    }
    const size_t seen = list->size - list->size / inq_network_tuning.held_back;
    INQ_TRY(forecast_and_fit(f, 0, seen, 0));
    return forecast_and_fit(f, seen, list->size, 0);
}

/* Keeps the readings in `read`, unless there are none. */
static inq_status keep(network_fit *f, const uint8_t *fixed)
{
    uint32_t readings = 0;
    for (uint32_t wire = 0; wire < f->list.wires; wire++) {
        f->read[wire] = is_readable(f, wire) ? f->read[wire] : INQ_NO_LEVEL;
        readings += f->read[wire] != INQ_NO_LEVEL;
    }
    inq_network_designer_hear(&f->designer, fixed, readings);
    f->summary->unanswered += readings == 0;
    return readings ? inq_perturbations_add(&f->list, fixed, f->read) : INQ_OK;
}

static inq_status fit_given(network_fit *f)
{
    const inq_perturbations *given = f->options->experiments;
    for (size_t row = 0; given && row < given->size; row++) {
        memcpy(f->read, inq_read_row(given, row), given->wires);
        INQ_TRY(keep(f, inq_fixed_row(given, row)));
    }
    f->given = f->list.size;
    return fit_first(f, true);
}

/* ---- Asking ---- */

static inq_status take_answer(network_fit *f, uint32_t number, const inq_answer *answer)
{
    for (uint32_t wire = 0; wire < f->list.wires; wire++) {
        const double value = answer->reply == INQ_ANSWERED ? answer->values[wire] : NAN;
        if (value > 1 && is_readable(f, wire))
            return INQ_FAIL(INQ_BOX_BROKE,
                            "the black box read %.0f on '%s', but a Boolean network has only 0 "
                            "and 1",
                            value, inq_names_at(f->wires, wire));
        f->read[wire] = isnan(value) ? INQ_NO_LEVEL : value != 0;
    }
    const size_t size = f->list.size;
    INQ_TRY(keep(f, inq_queries_key(&f->queries, number, NULL)));
    f->silent = f->list.size == size ? f->silent + 1 : 0;
    return INQ_OK;
}

static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    network_fit *f = context;
    if (f->failure.status == INQ_OK)
        inq_failure_save_first(&f->failure, take_answer(f, number, answer));
}

static inq_status take_experiment(void *context, const uint8_t *fixed, bool *taken)
{
    network_fit *f = context;
    uint32_t number;
    INQ_TRY(inq_queries_enter(&f->queries, fixed, f->list.wires, &number));
    const inq_query *query = inq_queries_at(&f->queries, number);
    const uint32_t most = f->plan.reliable ? 1 : inq_network_tuning.most_repeats;
    *taken = query->answered + query->skipped < most &&
             !inq_is_listed(f->round.at, (uint32_t)f->round.size, number);
    return *taken ? INQ_PUSH(f->round, number) : INQ_OK;
}

/* Puts the next planned experiments in the round's place, and keeps its own for what is left. It is
 * chosen all the same, so that later rounds are those of a run without a plan. */
static inq_status follow_plan(network_fit *f)
{
    const inq_perturbations *planned = f->options->planned;
    if (!planned || f->followed == planned->size)
        return INQ_OK;
    INQ_AUTO inq_indices chosen = f->round;
    f->round = (inq_indices){0};
    for (bool taken; f->round.size < chosen.size && f->followed < planned->size;)
        INQ_TRY(take_experiment(f, inq_fixed_row(planned, f->followed++), &taken));
    for (size_t i = 0; i < chosen.size && f->round.size < chosen.size; i++)
        if (!inq_is_listed(f->round.at, (uint32_t)f->round.size, chosen.at[i]))
            INQ_TRY(INQ_PUSH(f->round, chosen.at[i]));
    return INQ_OK;
}

static inq_status queue_experiment(network_fit *f, uint32_t number)
{
    uint32_t scratch[2 * INQ_NETWORK_MOST_WIRES];
    const inq_question question =
        inq_experiment_question(inq_queries_key(&f->queries, number, NULL), f->list.wires, scratch);
    return inq_queries_queue_attempt(&f->queries, number, &question);
}

/* A round opens with the unperturbed control, whose repeats show the noise. The rest is shuffled,
 * so that a run of equal answers is a sign of a dead black box. */
static inq_status choose_round(network_fit *f, size_t size)
{
    bool has_control = false;
    f->round.size = 0;
    memset(f->read, INQ_NO_LEVEL, f->list.wires);
    if (size >= inq_network_tuning.least_controlled || f->queries.replies == 0)
        INQ_TRY(take_experiment(f, f->read, &has_control));
    INQ_TRY(inq_network_design(&f->designer, &f->ensemble, size - has_control, take_experiment, f));
    if (f->round.size > has_control)
        inq_random_shuffle(&f->designer.random, f->round.at + has_control,
                           f->round.size - has_control);
    INQ_TRY(follow_plan(f));
    for (size_t i = 0; i < f->round.size; i++)
        INQ_TRY(queue_experiment(f, f->round.at[i]));
    return INQ_OK;
}

static inq_status check_alive(network_fit *f, size_t first)
{
    const double answered = (double)(f->list.size - f->given);
    const double before = (double)(f->queries.replies - f->silent);
    const double evidence = (double)f->silent * log((before + 2) / (before - answered + 1));
    if (f->silent >= inq_network_tuning.least_streak &&
        evidence >= inq_network_tuning.death_evidence) {
        f->doubtful = f->silent;
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box's last %s read no wire at all; it seems to be dead",
                        INQ_COUNTED(f->silent, "answer"));
    }
    return f->plan.reliable || f->list.size == first
               ? INQ_OK
               : inq_judge_streak(&f->list, f->given, &f->doubtful);
}

static inq_status ask_rounds(network_fit *f, inq_network_schedule schedule)
{
    f->plan.round = schedule.round;
    for (uint32_t round = 1; f->queries.replies < schedule.total && !f->queries.spent; round++) {
        const uint64_t asked = f->queries.replies;
        const size_t first = f->list.size;
        const uint64_t joined = first / inq_network_tuning.refit_share / schedule.round;
        INQ_TRY(
            choose_round(f, INQ_MIN(INQ_MAX(joined, 1) * schedule.round, schedule.total - asked)));
        if (f->round.size == 0)
            break;
        const inq_status status = inq_queries_ask_attempts(&f->queries);
        INQ_TRY(status == INQ_BUDGET_SPENT ? INQ_OK : status);
        INQ_TRY(inq_failure_raise(&f->failure));
        INQ_TRY(check_alive(f, first));
        f->queries.done = (double)f->queries.replies / (double)schedule.total;
        INQ_TRY(first ? forecast_and_fit(f, first, f->list.size, round) : fit_first(f, false));
    }
    return INQ_OK;
}

/* ---- The result ---- */

static inq_status list_unread(const network_fit *f, inq_network_summary *summary)
{
    INQ_TRY(INQ_NEW(summary->unread, f->list.wires));
    for (uint32_t wire = 0; wire < f->list.wires; wire++) {
        size_t row = 0;
        while (row < f->list.size && inq_read_row(&f->list, row)[wire] == INQ_NO_LEVEL)
            row++;
        if (row == f->list.size && is_readable(f, wire))
            summary->unread[summary->unread_size++] = wire;
    }
    return INQ_OK;
}

static inq_status conclude(network_fit *f, inq_network **network)
{
    inq_network_summary *summary = f->summary;
    g_autoptr(inq_network) made = NULL;
    summary->experiments = f->list.size;
    summary->forecasts_size = f->forecasts.size;
    summary->forecasts = g_steal_pointer(&f->forecasts.at);
    INQ_TRY(inq_judge_network(&f->ensemble, &f->list, summary));
    INQ_TRY(list_unread(f, summary));
    INQ_TRY(inq_network_from_rules(f->wires, f->ensemble.best->rules, &made));
    made->is_poor = summary->poor;
    for (size_t i = 0; i < made->edges.size; i++) {
        inq_regulation *edge = &made->edges.at[i];
        edge->firmness = inq_ensemble_firmness(&f->ensemble, edge->source, edge->target);
        made->circuit->presumed.at[i] = edge->firmness < inq_network_tuning.firm;
        summary->doubtful += made->circuit->presumed.at[i];
    }
    *network = g_steal_pointer(&made);
    return INQ_OK;
}

static inq_status check_edges(const inq_regulations *edges, uint32_t wires)
{
    for (size_t i = 0; edges && i < edges->size; i++)
        if (edges->at[i].source >= wires || edges->at[i].target >= wires)
            return INQ_FAIL(INQ_BAD_INPUT, "an edge joins wires that the network lacks");
    return INQ_OK;
}

static inq_status check_experiments(const inq_perturbations *list, uint32_t wires)
{
    if (list && list->size && list->wires != wires)
        return INQ_FAIL(INQ_BAD_INPUT, "the experiments are about other wires");
    for (size_t i = 0; list && i < list->size * wires; i++)
        if (list->fixed[i] > INQ_NO_LEVEL || list->read[i] > INQ_NO_LEVEL)
            return INQ_FAIL(INQ_BAD_INPUT, "an experiment has a value other than 0 or 1");
    return INQ_OK;
}

static inq_status check_input(uint32_t wires, const inq_network_options *options, uint64_t asked)
{
    const inq_perturbations *given = options->experiments;
    if (wires == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "there are no wires");
    if (wires > INQ_NETWORK_MOST_WIRES)
        return INQ_FAIL(INQ_TOO_LARGE, "there are %s, and a fit takes at most %d; choose fewer",
                        INQ_COUNTED(wires, "wire"), INQ_NETWORK_MOST_WIRES);
    if (asked + (given ? given->size : 0) > INQ_NETWORK_MOST_EXPERIMENTS)
        return INQ_FAIL(INQ_TOO_LARGE, "a fit takes at most %s in all",
                        INQ_COUNTED(INQ_NETWORK_MOST_EXPERIMENTS, "experiment"));
    INQ_TRY(check_experiments(given, wires));
    INQ_TRY(check_experiments(options->planned, wires));
    uint32_t unreadable = 0;
    for (uint32_t wire = 0; options->limits && wire < wires; wire++)
        unreadable += (options->limits[wire] & INQ_UNREADABLE) != 0;
    if (unreadable == wires)
        return INQ_FAIL(INQ_BAD_INPUT, "no wire can be read");
    INQ_TRY(check_edges(options->known, wires));
    return check_edges(options->allowed, wires);
}

static inq_status run_fit(network_fit *f, inq_oracle *oracle)
{
    const uint32_t wires = f->list.wires;
    const inq_network_schedule schedule =
        oracle ? inq_network_plan_rounds(wires, f->options->rounds, f->plan.round,
                                         inq_oracle_facts(oracle).budget)
               : (inq_network_schedule){0};
    INQ_TRY(check_input(wires, f->options, schedule.total));
    INQ_TRY(INQ_NEW(f->read, wires));
    INQ_TRY(inq_network_designer_init(&f->designer, wires, f->options, f->plan.seed));
    if (oracle && f->designer.settings.size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "no wire can be fixed, so there is nothing to ask");
    INQ_TRY(inq_ensemble_init(&f->ensemble, wires, f->options, &f->plan));
    INQ_TRY(fit_given(f));
    INQ_TRY(ask_rounds(f, schedule));
    if (f->ensemble.best)
        return INQ_OK;
    f->doubtful = f->queries.replies;
    return oracle ? INQ_FAIL(INQ_BOX_BROKE, "the black box read no wire at all")
                  : INQ_FAIL(INQ_BAD_INPUT, "no experiment has a reading");
}

/* Noise hides a constant answer from the check of each round. */
static inq_status check_heeded(network_fit *f, const inq_network *network)
{
    if (f->plan.reliable || network->edges.size > 0 || inq_fixing_shows(&f->list, f->given) ||
        f->list.size - f->given < inq_network_tuning.least_controlled)
        return INQ_OK;
    f->doubtful = f->queries.replies;
    return INQ_FAIL_OPTION(INQ_BOX_BROKE, "reliable",
                           "no wire's readings depend on what was fixed; the black box seems to "
                           "ignore its arguments. If it is right, promise that its answers are "
                           "true");
}

inq_status inq_network_fit(inq_oracle *oracle, const inq_names *wires,
                           const inq_network_options *options, const inq_plan *plan,
                           inq_network **network, inq_network_summary *summary)
{
    static const inq_network_options default_options;
    INQ_AUTO_CLEAR(fit_clear)
    network_fit f = {wires, options ? options : &default_options, *plan, summary,
                     .list.wires = inq_names_size(wires)};
    f.plan.errors = NULL;
    f.queries = (inq_queries){
        oracle,        &f.plan,      wires, .width = f.list.wires, .skips_controls = true,
        .heard = hear, .context = &f};
    *network = NULL;
    *summary = (inq_network_summary){0};

    g_autoptr(inq_network) made = NULL;
    inq_status status = run_fit(&f, f.options->asks_nothing ? NULL : oracle);
    if (status == INQ_OK || (status == INQ_AWAITING && f.ensemble.best))
        INQ_TRY(conclude(&f, &made));
    if (status == INQ_OK)
        status = check_heeded(&f, made);
    if (status != INQ_BOX_BROKE)
        *network = g_steal_pointer(&made);
    if (plan->errors)
        plan->errors->doubtful = f.doubtful;
    return status;
}
