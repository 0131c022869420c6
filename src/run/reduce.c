#include <inquest/reduce.h>

#include "reduce/file.h"
#include "run/runner.h"

static void show_sizes(inq_account *account, const inq_reduction *result)
{
    const char *unit = result->items ? "item" : "byte";
    if (result->original_hunks)
        inq_account_show(account, "%s of %s left", INQ_COUNTED(result->hunks, ""),
                         INQ_COUNTED(result->original_hunks, "hunk"));
    else
        inq_account_show(account, "%s of %s left", INQ_COUNTED(result->size, ""),
                         INQ_COUNTED(result->original_size, unit));
}

static void describe(inq_runner *runner, const inq_reduction *result)
{
    inq_account *account = &runner->account;
    show_sizes(account, result);
    if (runner->status == INQ_OK) {
        const bool is_list = result->items || result->original_hunks;
        account->outcome.verdict = is_list ? "minimal" : "reduced";
        inq_account_show(account, is_list ? ", and none can go alone" : ", which still fail");
    } else {
        inq_account_show(account, " so far");
    }
    if (result->invalid)
        inq_account_show(account, "; %s invalid, too slow or another failure",
                         INQ_COUNTED(result->invalid, "run was|runs were"));
    if (result->repeats_failed < result->repeats)
        inq_account_show(account, "; the failure is flaky, and showed in %s of %s",
                         INQ_COUNTED(result->repeats_failed, ""),
                         INQ_COUNTED(result->repeats, "run"));
    inq_account_add_count(account, "size", result->size);
    inq_account_add_count(account, "original_size", result->original_size);
    inq_account_add_count(account, "invalid", result->invalid);
    inq_account_add_count(account, "repeats", result->repeats);
    inq_account_add_count(account, "repeats_failed", result->repeats_failed);
    if (!result->items)
        inq_account_add(account, "by", json_string(inq_reduce_by_names[result->by]));
    if (result->original_hunks) {
        inq_account_add_count(account, "hunks", result->hunks);
        inq_account_add_count(account, "original_hunks", result->original_hunks);
    }
}

static inq_status end(inq_runner *runner, const inq_reduction *result)
{
    if (result)
        describe(runner, result);
    return inq_runner_end(runner);
}

inq_status inq_runner_reduce_items(inq_runner *runner, const inq_reduce_options *options,
                                   inq_reduction **reduction)
{
    *reduction = NULL;
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_ANY, false));
    while (inq_runner_is_due(runner))
        runner->status = inq_reduce_items(runner->oracle, runner->options.names, options,
                                          &runner->plan, reduction);
    return end(runner, *reduction);
}

inq_status inq_runner_reduce_file(inq_runner *runner, const char *bytes, size_t size,
                                  const inq_reduce_options *options, inq_reduction **reduction)
{
    *reduction = NULL;
    const inq_reduce_by by = options ? options->by : INQ_REDUCE_AUTO;
    INQ_TRY(inq_runner_begin(runner, inq_file_ask(bytes, size, by), false));
    while (inq_runner_is_due(runner))
        runner->status =
            inq_reduce_file(runner->oracle, bytes, size, options, &runner->plan, reduction);
    return end(runner, *reduction);
}
