#include "run/runner.h"

#include "oracle/journal/store.h"
#include "oracle/person/sheet_rows.h"
#include "run/pools_sheet.h"

#include <math.h>

static const char *noun_of(const inq_pools_options *options)
{
    return options->kind <= INQ_POOLS_CONFLICTS ? "conflict" : "edge";
}

/* Takes `text` over. */
static void note(const inq_runner *runner, char *text, const char *option)
{
    runner->options.note(runner->options.context, text, option);
    g_free(text);
}

/* ---- Before the first round ---- */

/* Gives the rounds for which the journal's or the sheet's pools were laid out, or 0 if it has none.
 */
static inq_status recall_plan(const inq_runner *runner, const inq_pools_options *options,
                              uint32_t *planned)
{
    INQ_AUTO_CLEAR(inq_key_maker_clear) inq_key_maker keys = {0};
    inq_pools_options earlier = {options->kind, .rounds = UINT32_MAX};
    for (*planned = inq_pools_planned(&earlier); *planned > 0; --*planned) {
        earlier.rounds = *planned;
        const inq_question blank = inq_pools_first_question(&earlier);
        inq_key key;
        INQ_TRY(inq_key_make(&keys, runner->options.names, &blank, &key));
        if (runner->sheet ? inq_sheet_has(runner->sheet, key)
                          : runner->journal && inq_journal_find(runner->journal, key))
            break;
    }
    return INQ_OK;
}

static inq_status announce(const inq_runner *runner, const inq_pools_options *options)
{
    inq_pools_estimate estimate;
    INQ_TRY(inq_pools_forecast(inq_names_size(runner->options.names), options, &runner->plan,
                               &estimate));
    GString *text = g_string_new(NULL);
    if (options->rounds == 1)
        g_string_printf(text, "the round has %s, which is enough for up to about %s",
                        INQ_COUNTED(estimate.first, "pool"),
                        INQ_COUNTED(estimate.expected, noun_of(options)));
    else
        g_string_printf(text,
                        "the first round has %s; expect about %s in all, if there are about %s",
                        INQ_COUNTED(estimate.first, "pool"), INQ_COUNTED(estimate.total, ""),
                        INQ_COUNTED(estimate.expected, noun_of(options)));
    note(runner, g_string_free(text, FALSE), NULL);
    if (!options->expected)
        note(runner,
             g_strdup_printf("%s is only a guess, and you may give your own number",
                             INQ_COUNTED(estimate.expected, noun_of(options))),
             "expect");
    return INQ_OK;
}

/* Pools depend on the rounds that they were laid out for. So a run that was begun keeps its plan,
 * and further rounds come after it. */
static inq_status settle_plan(const inq_runner *runner, inq_pools_options *options)
{
    uint32_t recalled;
    INQ_TRY(recall_plan(runner, options, &recalled));
    const bool differs = recalled && recalled != inq_pools_planned(options);
    options->planned_rounds = recalled ? recalled : options->planned_rounds;
    if (runner->options.note && differs)
        note(runner,
             g_strdup_printf("going on with the pools that were laid out for %s, up to round %s",
                             INQ_COUNTED(recalled, "round"), INQ_COUNTED(options->rounds, "")),
             NULL);
    return runner->options.note && !recalled ? announce(runner, options) : INQ_OK;
}

/* ---- The result in words ---- */

static void describe(inq_runner *runner, const inq_pools_options *options, const inq_pools *pools)
{
    inq_account *account = &runner->account;
    const inq_pools_evidence shown = inq_pools_shown(pools);
    inq_account_show(account, "%s", INQ_COUNTED(shown.found, noun_of(options)));
    if (runner->status == INQ_OK) {
        account->outcome.verdict = "probably exact";
        inq_account_show(
            account, "; exact with a probability of %.1f%%, if %s",
            fmin(floor(1e3 * shown.probability), 999) / 10,
            options->kind == INQ_POOLS_COUNTS  ? "errors in counts strike by chance"
            : options->kind == INQ_POOLS_GRAPH ? "a pool says yes just when it holds an edge"
            : options->kind == INQ_POOLS_ITEMS ? "only single items make a pool fail"
                                               : "only single items and pairs make a pool fail");
    } else {
        account->outcome.verdict = shown.next_round ? "doubtful" : NULL;
        inq_account_show(account, "; expect %.2f of them to be false, and %.2f more to be missing",
                         shown.false_findings, shown.missed_findings);
    }
    if (shown.unexplained > 0)
        g_string_append_printf(account->advice,
                               "%s against the result again when repeated; look for a "
                               "conflict of more items, or an item that masks others\n",
                               INQ_COUNTED(shown.unexplained, "pool went|pools went"));
    inq_account_add_count(account, options->kind <= INQ_POOLS_CONFLICTS ? "conflicts" : "edges",
                          shown.found);
    inq_account_add_count(account, "doubtful", shown.doubtful);
    inq_account_add_count(account, "rounds_used", shown.rounds);
    inq_account_add_count(account, "next_round", shown.next_round);
    inq_account_add_count(account, "unexplained_pools", shown.unexplained);
    inq_account_add(account, "probability", json_real(shown.probability));
    inq_account_add(account, "false_findings", json_real(shown.false_findings));
    inq_account_add(account, "missed_findings", json_real(shown.missed_findings));
    inq_account_add(account, "miss_rate", json_real(shown.miss_rate));
    inq_account_add(account, "spurious_rate", json_real(shown.spurious_rate));
}

/* An altered row still counts if the run asks for its pool, since its id is enough for that. */
static void advise_of_altered(inq_runner *runner, size_t altered)
{
    const size_t unused = inq_sheet_unused(runner->sheet);
    if (unused > 0)
        g_string_append_printf(
            runner->account.advice,
            "%s not been used, since items were renamed, removed or reordered, "
            "in the sheet or in their list; restore them\n",
            INQ_COUNTED(INQ_MIN(unused, altered), "answered row has|answered rows have"));
}

inq_status inq_runner_pools(inq_runner *runner, const inq_pools_options *options, inq_pools **pools)
{
    *pools = NULL;
    if (runner->options.round)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "round",
                               "with a fixed number of rounds, their size cannot be fixed too");
    if (runner->options.names)
        INQ_TRY(inq_pools_check(inq_names_size(runner->options.names), options));
    runner->options.round = runner->options.sheet ? 0 : runner->options.jobs; /* no job will idle */
    const inq_ask ask = inq_pools_first_question(options).ask;
    INQ_TRY(options->kind <= INQ_POOLS_CONFLICTS ? inq_runner_begin(runner, ask, false)
                                                 : inq_runner_begin_map(runner, ask));
    runner->plan.round = 0;
    inq_pools_options own = *options;
    INQ_TRY(settle_plan(runner, &own));
    INQ_AUTO_CLEAR(inq_pools_layout_clear) inq_pools_layout layout = {0};
    size_t altered = 0;
    if (runner->sheet)
        INQ_TRY(inq_sheet_pools(runner->sheet, &own, &layout, &altered));
    while (inq_runner_is_due(runner))
        runner->status = inq_pools_learn_from(runner->oracle, runner->options.names, &own,
                                              &runner->plan, &layout, pools);
    if (altered > 0)
        advise_of_altered(runner, altered);

    const double items = inq_names_size(runner->options.names);
    runner->account.outcome.brute_force =
        (options->kind <= INQ_POOLS_CONFLICTS ? items : 0) +
        (options->kind == INQ_POOLS_ITEMS ? 0 : items * (items - 1) / 2);
    if (*pools)
        describe(runner, options, *pools);
    return inq_runner_end(runner);
}
