#include "run/runner.h"

const char *const inq_conflicts_method_names[] = {[INQ_CONFLICTS_WEIGHTED] = "weighted",
                                                  [INQ_CONFLICTS_ANGLUIN_CHEN] = "angluin-chen",
                                                  [INQ_CONFLICTS_DDMIN] = "ddmin",
                                                  NULL};

static inq_status describe(inq_account *account, const inq_conflicts *conflicts)
{
    const inq_conflicts_evidence evidence = inq_conflicts_shown(conflicts);
    INQ_AUTO char *words = NULL;
    INQ_TRY(inq_conflicts_describe(conflicts, &words));
    inq_account_show(account, "%s", words);
    account->rates_split = evidence.erratic;
    account->outcome.verdict = evidence.verdict;
    account->outcome.brute_force = evidence.brute_force;
    inq_account_add_count(account, "size", evidence.size);
    inq_account_add_count(account, "covers", evidence.covers);
    inq_account_add(account, "drop_confirmed", json_boolean(evidence.drop_confirmed));
    inq_account_add(account, "flaky", json_boolean(evidence.erratic));
    inq_account_add(account, "miss_rate", json_real(evidence.miss_rate));
    inq_account_add(account, "spurious_rate", json_real(evidence.spurious_rate));
    return INQ_OK;
}

inq_status inq_runner_conflicts(inq_runner *runner, const inq_conflicts_options *options,
                                inq_conflicts **conflicts)
{
    *conflicts = NULL;
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_ANY, false));
    while (inq_runner_is_due(runner))
        runner->status = inq_conflicts_learn(runner->oracle, runner->options.names, options,
                                             &runner->plan, conflicts);
    if (*conflicts && describe(&runner->account, *conflicts) != INQ_OK)
        runner->status = INQ_NO_MEMORY;
    return inq_runner_end(runner);
}
