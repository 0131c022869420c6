#include "run/runner.h"

#include <inquest/factors.h>

static inq_status describe(inq_account *account, const inq_factor_conflicts *found)
{
    const inq_conflicts_evidence shown = inq_conflicts_shown(inq_factor_conflicts_list(found));
    INQ_AUTO char *words = NULL;
    INQ_TRY(inq_factor_conflicts_describe(found, &words));
    inq_account_show(account, "%s", words);
    account->rates_split = shown.erratic;
    account->outcome.verdict = shown.verdict;
    account->outcome.brute_force = shown.brute_force;
    json_auto_t *details = json_pack("{sIsIsbsfsf}", "size", (json_int_t)shown.size, "covers",
                                     (json_int_t)shown.covers, "flaky", shown.erratic, "miss_rate",
                                     shown.miss_rate, "spurious_rate", shown.spurious_rate);
    return json_object_update(account->details, details) == 0 ? INQ_OK : INQ_NO_MEMORY;
}

/* A command that passes whatever it is given may have been miswritten. */
static bool is_suspect(inq_runner *runner, const inq_conflicts *conflicts)
{
    const inq_facts *facts = &runner->account.outcome.facts;
    if (inq_conflicts_size(conflicts) > 0 || inq_conflicts_shown(conflicts).erratic)
        return false;
    if (facts->ignores_arguments)
        return inq_runner_suspect(runner, "never failed, and its script never reads \"$@\"");
    return facts->prints_verdicts &&
           inq_runner_suspect(runner, "never failed, but prints words such as true and false where "
                                      "only its exit status counts");
}

inq_status inq_runner_factor_conflicts(inq_runner *runner, const inq_factors *factors,
                                       const inq_factors_options *options,
                                       inq_factor_conflicts **found)
{
    *found = NULL;
    INQ_TRY(inq_runner_match_items(runner, inq_factors_names(factors)));
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_ANY, false));
    while (inq_runner_is_due(runner))
        runner->status = inq_factors_learn(runner->oracle, factors, options, &runner->plan, found);
    if (*found && is_suspect(runner, inq_factor_conflicts_list(*found)))
        g_clear_pointer(found, inq_factor_conflicts_free);
    if (*found && describe(&runner->account, *found) != INQ_OK)
        runner->status = INQ_NO_MEMORY;
    return inq_runner_end(runner);
}
