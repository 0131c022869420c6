#include "run/runner.h"

#include "base/text.h"

#include <inquest/bisect.h>

#include <math.h>

/* Rounded down, so that only certainty is 100%. */
static void show_probability(inq_account *account, double probability)
{
    const int tenths = (int)fmin(1000 * probability, 999);
    inq_account_show(account, ", with a probability of %d.%d%%", tenths / 10, tenths % 10);
}

/* So many significant digits, or all those before the point. */
static void add_rounded(inq_text *text, double number, int digits)
{
    const int whole = (int)fmin(1 + log10(fmax(fabs(number), 1)), 15);
    inq_text_add_number(text, number, INQ_MAX(digits, whole));
}

/* With the digits that tell two close levels apart. */
static inq_status show_step(inq_account *account, const inq_shift *step)
{
    const double rise = step->after - step->before;
    const double larger = fmax(fabs(step->before), fabs(step->after));
    const int digits = (int)fmin(3 + log10(fmax(larger / fabs(rise), 1)), 15);
    INQ_AUTO inq_text text = {0};
    inq_text_add(&text, rise > 0 ? "; it rises by " : "; it falls by ");
    add_rounded(&text, fabs(rise), 3);
    if (step->before > 0 && step->after > 0) {
        inq_text_add(&text, " (");
        add_rounded(&text, 100 * fabs(rise) / step->before, 2);
        inq_text_add(&text, "%)");
    }
    inq_text_add(&text, ", from ");
    add_rounded(&text, step->before, digits);
    inq_text_add(&text, " to ");
    add_rounded(&text, step->after, digits);
    inq_account_show(account, "%s", inq_text_string(&text));
    if (step->is_partial) {
        inq_text_reset(&text);
        add_rounded(&text, step->first, digits);
        inq_text_add(&text, " and ");
        add_rounded(&text, step->last, digits);
        g_string_append_printf(account->advice,
                               "the ends measure %s, so this is not the only change; bisect the "
                               "items on either side of it for others\n",
                               inq_text_string(&text));
    }
    return text.status;
}

static json_t *list_runs(const inq_culprit *culprit, const inq_names *names)
{
    json_t *list = json_array();
    for (size_t i = 0; i < culprit->run_count; i++) {
        const inq_bisect_run run = culprit->runs[i];
        json_array_append_new(list,
                              json_pack("{ss so}", "item", inq_names_at(names, run.item), "value",
                                        isfinite(run.value) ? json_real(run.value) : json_null()));
    }
    return list;
}

static inq_status describe(inq_runner *runner, const inq_culprit *culprit)
{
    inq_account *account = &runner->account;
    const bool is_finished = runner->status == INQ_OK;
    const char *first = culprit->measured ? "the first after the step" : "the first that fails";
    const char *name = inq_names_at(runner->options.names, culprit->items[0]);
    inq_account_add(account, "runs", list_runs(culprit, runner->options.names));
    if (culprit->size > 1)
        inq_account_show(account, "one of %s is %s", INQ_COUNTED(culprit->size, "item"), first);
    else
        inq_account_show(account, "%s%.200s is %s", is_finished ? "" : "so far, ", name, first);
    if (!runner->plan.reliable || !is_finished)
        show_probability(account, culprit->probability);
    if (culprit->size > 1)
        g_string_append(account->advice, "the black box cannot tell about the items that would "
                                         "decide, so all candidates are listed\n");
    if (!is_finished)
        return INQ_OK;
    account->outcome.verdict = culprit->size > 1 ? "ambiguous" : "found";
    if (culprit->measured)
        return show_step(account, &culprit->step);
    account->rates_split = account->outcome.errors.wrong > 0;
    if (account->rates_split)
        inq_account_show(account,
                         "; the test is flaky: %.0f%% of runs failed before it, and %.0f%% "
                         "from there on",
                         100 * culprit->failures_before, 100 * culprit->failures_after);
    return INQ_OK;
}

inq_status inq_runner_bisect(inq_runner *runner, const inq_bisect_options *options,
                             inq_culprit **culprit)
{
    *culprit = NULL;
    const inq_ask ask = options && options->measure ? INQ_ASK_MEASURE : INQ_ASK_ANY;
    INQ_TRY(inq_runner_begin(runner, ask, false));
    while (inq_runner_is_due(runner))
        runner->status =
            inq_bisect(runner->oracle, runner->options.names, options, &runner->plan, culprit);
    if (*culprit && describe(runner, *culprit) != INQ_OK)
        runner->status = INQ_NO_MEMORY;
    return inq_runner_end(runner);
}
