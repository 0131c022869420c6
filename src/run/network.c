#include "circuit/network/schedule.h"
#include "oracle/person/sheet_rows.h"
#include "run/network_sheet.h"
#include "run/runner.h"

#include <math.h>

enum {
    FORECASTS_SHOWN = 10 /* the latest; the report has them all */
};

/* Rounded down, so that only all is 100%. */
static double percent(uint64_t part, uint64_t whole)
{
    return whole ? floor(100 * (double)part / (double)whole) : 100;
}

static void advise_of_forecast(inq_account *account, const inq_forecast *forecast)
{
    if (forecast->round)
        g_string_append_printf(account->advice, "round %u", forecast->round);
    else
        g_string_append_printf(account->advice, "%s held back",
                               INQ_COUNTED(forecast->experiments, "experiment"));
    g_string_append_printf(account->advice, ": predicted %.0f%% of %s, and %.0f%% of the %s\n",
                           percent(forecast->right, forecast->readings),
                           INQ_COUNTED(forecast->readings, "reading"),
                           percent(forecast->changes_right, forecast->changes),
                           INQ_COUNTED(forecast->changes, "change"));
}

static void list_forecasts(inq_account *account, const inq_network_summary *summary)
{
    json_t *list = json_array();
    for (size_t i = 0; i < summary->forecasts_size; i++) {
        const inq_forecast *f = &summary->forecasts[i];
        json_array_append_new(
            list, json_pack("{si sI sI sI sI sI}", "round", (int)f->round, "experiments",
                            (json_int_t)f->experiments, "readings", (json_int_t)f->readings,
                            "right", (json_int_t)f->right, "changes", (json_int_t)f->changes,
                            "changes_right", (json_int_t)f->changes_right));
        if (i + FORECASTS_SHOWN >= summary->forecasts_size)
            advise_of_forecast(account, f);
    }
    inq_account_add(account, "forecasts", list);
}

static void list_wires(inq_account *account, const char *key, const char *advice,
                       const inq_names *names, const uint32_t *wires, size_t size)
{
    json_t *list = json_array();
    for (size_t i = 0; i < size; i++)
        json_array_append_new(list, json_string(inq_names_at(names, wires[i])));
    inq_account_advise_of(account, advice, list);
    inq_account_add(account, key, list);
}

static void list_unused(inq_account *account, const inq_network *network,
                        const inq_regulations *known)
{
    const inq_names *wires = inq_network_wires(network);
    const inq_regulations *found = inq_network_edges(network);
    json_t *list = json_array();
    for (size_t k = 0; known && k < known->size; k++) {
        const inq_regulation *edge = &known->at[k];
        bool is_used = false;
        for (size_t i = 0; i < found->size && !is_used; i++)
            is_used = found->at[i].source == edge->source && found->at[i].target == edge->target &&
                      found->at[i].sign & edge->sign;
        if (!is_used)
            json_array_append_new(list, json_sprintf("%s -> %s", inq_names_at(wires, edge->source),
                                                     inq_names_at(wires, edge->target)));
    }
    inq_account_advise_of(account, "no experiment so far needs these known edges: ", list);
    inq_account_add(account, "unused_edges", list);
}

static void describe(inq_account *account, const inq_network *network,
                     const inq_network_options *options, const inq_network_summary *summary)
{
    const inq_names *wires = inq_network_wires(network);
    const size_t edges = inq_network_edges(network)->size;
    char score[G_ASCII_DTOSTR_BUF_SIZE], noise[G_ASCII_DTOSTR_BUF_SIZE];
    inq_account_show(
        account, "%s: F1 %s on experiments that it had not seen; ",
        summary->poor ? "a POOR model" : "fitted",
        g_ascii_formatd(score, sizeof score, "%.2f", floor(100 * summary->score) / 100));
    inq_account_show(account, "%s and %s, %s of them in doubt; ",
                     INQ_COUNTED(inq_names_size(wires), "wire"), INQ_COUNTED(edges, "edge"),
                     INQ_COUNTED(summary->doubtful, ""));
    inq_account_show(
        account, "%s%% of the readings in %s go against it",
        g_ascii_formatd(noise, sizeof noise, "%.1f",
                        100 * (double)summary->misfits / (double)INQ_MAX(summary->readings, 1)),
        INQ_COUNTED(summary->experiments, "experiment"));
    if (summary->unanswered)
        inq_account_show(account, "; %s no reading",
                         INQ_COUNTED(summary->unanswered, "other has|others have"));

    inq_account_add_count(account, "wires", inq_names_size(wires));
    inq_account_add_count(account, "edges", edges);
    inq_account_add_count(account, "doubtful_edges", summary->doubtful);
    inq_account_add_count(account, "experiments", summary->experiments);
    inq_account_add_count(account, "unanswered", summary->unanswered);
    inq_account_add_count(account, "readings", summary->readings);
    inq_account_add_count(account, "misfits", summary->misfits);
    inq_account_add(account, "noise", json_real(summary->noise));
    inq_account_add(account, "score", json_real(summary->score));
    inq_account_add(account, "poor", json_boolean(summary->poor));
    list_forecasts(account, summary);
    list_wires(account, "misfit_wires",
               "the model fits these wires worse than noise explains: ", wires, summary->misfit,
               summary->misfit_size);
    list_wires(account, "unread_wires", "no experiment has read these wires: ", wires,
               summary->unread, summary->unread_size);
    list_unused(account, network, options->known);
}

static void advise_of_sheet(inq_account *account, const inq_sheet *sheet)
{
    const size_t unused = inq_sheet_unused(sheet);
    if (unused)
        g_string_append_printf(account->advice,
                               "%s not been used; to fit them all, give the sheet as a table of "
                               "experiments\n",
                               INQ_COUNTED(unused, "answered row has|answered rows have"));
}

inq_status inq_runner_network(inq_runner *runner, const inq_network_options *given,
                              inq_network **network)
{
    inq_runner_options *run = &runner->options;
    inq_network_options options = given ? *given : (inq_network_options){0};
    *network = NULL;

    /* Unlike other learners, this one does not size its rounds by the jobs. */
    if (run->names)
        run->round = inq_network_plan_rounds(inq_names_size(run->names), options.rounds, run->round,
                                             run->budget)
                         .round;
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_PERTURB, false));
    INQ_AUTO_CLEAR(inq_perturbations_clear) inq_perturbations planned = {0};
    if (runner->sheet && !options.planned) {
        INQ_TRY(inq_sheet_experiments(runner->sheet, &options, &planned));
        options.planned = &planned;
    }
    INQ_AUTO_CLEAR(inq_network_summary_clear) inq_network_summary summary = {0};
    while (inq_runner_is_due(runner)) {
        inq_network_summary_clear(&summary);
        runner->status =
            inq_network_fit(runner->oracle, run->names, &options, &runner->plan, network, &summary);
    }
    if (*network)
        describe(&runner->account, *network, &options, &summary);
    if (runner->sheet && (runner->status == INQ_OK || runner->status == INQ_AWAITING))
        advise_of_sheet(&runner->account, runner->sheet);
    if (runner->status == INQ_OK)
        runner->account.outcome.verdict = summary.poor ? "poor" : "fitted";
    if (runner->status == INQ_OK && summary.poor)
        g_string_append(runner->account.advice,
                        "do not rely on this model: it needs more experiments, or wires that are "
                        "not listed, or the readings do not follow Boolean rules\n");
    return inq_runner_end(runner);
}
