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
    inq_account_add(account, "masked_sought", json_boolean(evidence.unmasked));
    return INQ_OK;
}

/* A command that passes or fails whatever it is given may have been miswritten. */
static inq_status diagnose(inq_runner *runner, const inq_conflicts *conflicts)
{
    inq_outcome *outcome = &runner->account.outcome;
    const bool never_failed = runner->status == INQ_OK && inq_conflicts_size(conflicts) == 0 &&
                              !inq_conflicts_shown(conflicts).erratic;
    if (!never_failed && runner->status != INQ_CONTRADICTION)
        return runner->status;
    if (outcome->facts.ignores_arguments)
        inq_message_set(
            "%s; the script never reads its arguments, so pass the items on with \"$@\"",
            never_failed ? "no run failed" : inq_message());
    else if (outcome->facts.prints_verdicts && never_failed)
        inq_message_set("no run failed, but the command prints words such as true and false. Only "
                        "its exit status counts, so make that 1 on a failure, as with: "
                        "sh -c 'CMD \"$@\" | grep -qx WORD_FOR_A_PASS'");
    else
        return runner->status;
    outcome->errors.doubtful = outcome->facts.questions + outcome->facts.reused;
    return never_failed ? INQ_BOX_BROKE : runner->status;
}

inq_status inq_runner_conflicts(inq_runner *runner, const inq_conflicts_options *options,
                                inq_conflicts **conflicts)
{
    *conflicts = NULL;
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_ANY, false));
    while (inq_runner_is_due(runner))
        runner->status = inq_conflicts_learn(runner->oracle, runner->options.names, options,
                                             &runner->plan, conflicts);
    runner->status = diagnose(runner, *conflicts);
    if (runner->status == INQ_BOX_BROKE)
        g_clear_pointer(conflicts, inq_conflicts_free);
    if (*conflicts && describe(&runner->account, *conflicts) != INQ_OK)
        runner->status = INQ_NO_MEMORY;
    return inq_runner_end(runner);
}
