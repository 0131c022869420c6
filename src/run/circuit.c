#include "run/runner.h"

#include <math.h>

/* In words; the report has them all. */
enum {
    WIRES_NAMED = 20,
    EXPERIMENTS_SHOWN = 12,
};

const char *const inq_circuit_method_names[] = {
    [INQ_CIRCUIT_GENERAL] = "general",
    [INQ_CIRCUIT_PATHS] = "distinguishing-paths",
    [INQ_CIRCUIT_PATHS_FEW_FIXED] = "distinguishing-paths-few-fixed",
    NULL,
};

/* Every experiment: each wire but the observed one is free, or has one of its values. */
static void count_brute_force(inq_account *account, const inq_wires *wires)
{
    double count = 1, digits = 0;
    for (uint32_t wire = 0; wire < inq_names_size(wires->names); wire++) {
        const double choices = wire == wires->observed ? 1 : wires->values[wire] + 1;
        count *= choices;
        digits += log10(choices);
    }
    if (isfinite(count))
        account->outcome.brute_force = count;
    else
        account->brute_force_digits = digits;
}

static void describe_bounds(inq_account *account, const inq_circuit_summary *summary)
{
    const char *joint = "; it can be wrong only";
    inq_account_show(account, ", but not certified");
    if (summary->least_missing) {
        inq_account_show(account, "%s if some gate lacks %u or more of its inputs", joint,
                         summary->least_missing);
        joint = "; and only";
    }
    if (summary->least_fixed)
        inq_account_show(account, "%s in experiments that fix %u or more wires", joint,
                         summary->least_fixed);
}

static void describe_consistent(inq_account *account, const inq_circuit_options *options,
                                const inq_circuit_summary *summary)
{
    account->outcome.verdict = "consistent";
    inq_account_show(account, "consistent with all answers%s", inq_account_exception(account));
    if (options->method != INQ_CIRCUIT_GENERAL) {
        inq_account_show(account,
                         ", %s of them to fresh experiments; exact if the fan-in is at most %u and "
                         "the shortcut width at most %u",
                         INQ_COUNTED(summary->tests, ""), summary->fan_in, options->shortcut_width);
        return;
    }
    inq_account_add_count(account, "probes", summary->probes);
    inq_account_add_count(account, "coverage", summary->coverage);
    inq_account_add_count(account, "untested", summary->untested);
    inq_account_add(account, "exhaustive", json_boolean(summary->exhaustive));
    inq_account_add_count(account, "least_missing", summary->least_missing);
    inq_account_add_count(account, "least_fixed", summary->least_fixed);
    if (summary->exhaustive)
        inq_account_show(account, ", which leave no other circuit without feedback");
    else
        describe_bounds(account, summary);
    if (summary->untested)
        inq_account_show(account, "; the black box could not tell the outcome of %s",
                         INQ_COUNTED(summary->untested, "experiment"));
    if (summary->uncertain)
        g_string_append_printf(account->advice, "a certificate for fan-in %u was out of reach\n",
                               options->fan_in);
}

static void name_unfinished(inq_account *account, const inq_names *names,
                            const inq_circuit_summary *summary)
{
    json_t *list = json_array();
    if (summary->unfinished_size)
        inq_account_show(account,
                         "; %s unfinished:", INQ_COUNTED(summary->unfinished_size, "wire"));
    for (size_t i = 0; i < summary->unfinished_size; i++) {
        const char *name = inq_names_at(names, summary->unfinished[i]);
        json_array_append_new(list, json_string(name));
        if (i <= WIRES_NAMED)
            inq_account_show(account, "%s %s", i ? "," : "", i < WIRES_NAMED ? name : "...");
    }
    inq_account_add(account, "unfinished", list);
}

static void describe(inq_account *account, const inq_wires *wires,
                     const inq_circuit_options *options, const inq_circuit_summary *summary)
{
    count_brute_force(account, wires);
    inq_account_add_count(account, "wires", inq_names_size(wires->names));
    inq_account_add_count(account, "presumed", summary->presumed);
    inq_account_add_count(account, "tests", summary->tests);
    inq_account_show(account, "%s; ", INQ_COUNTED(inq_names_size(wires->names), "wire"));
    switch (summary->verdict) {
    case INQ_CIRCUIT_CERTIFIED:
        account->outcome.verdict = "certified";
        inq_account_show(account,
                         "certified for fan-in %u: equal under every injection if no gate has more "
                         "inputs",
                         options->fan_in);
        break;
    case INQ_CIRCUIT_CONSISTENT:
        describe_consistent(account, options, summary);
        break;
    case INQ_CIRCUIT_UNFINISHED:
        inq_account_show(account, "budget spent%s",
                         summary->unfinished_size ? "" : " before the final tests");
        break;
    case INQ_CIRCUIT_CONTRADICTED:
        inq_account_show(account, "contradicted");
        return;
    }
    name_unfinished(account, wires->names, summary);
    if (summary->presumed)
        inq_account_show(account, "; %s only presumed", INQ_COUNTED(summary->presumed, "edge"));
}

static json_t *experiment_json(const inq_names *names, const inq_experiment *experiment)
{
    json_t *fixed = json_object();
    for (size_t i = 0; i < experiment->size; i++)
        json_object_set_new(fixed, inq_names_at(names, experiment->wires[i]),
                            json_integer(experiment->values[i]));
    return json_pack("{so sI}", "fixed", fixed, "output", (json_int_t)experiment->output);
}

static void list_evidence(inq_account *account, const inq_wires *wires,
                          const inq_experiments *evidence)
{
    json_t *list = json_array();
    if (evidence->size)
        g_string_append(account->advice, "these experiments show what went wrong:\n");
    for (size_t i = 0; i < evidence->size; i++) {
        const inq_experiment *experiment = &evidence->at[i];
        json_array_append_new(list, experiment_json(wires->names, experiment));
        INQ_AUTO char *line = NULL;
        if (i == EXPERIMENTS_SHOWN)
            g_string_append(account->advice, "  and more, which the report lists\n");
        if (i < EXPERIMENTS_SHOWN)
            account->incomplete |= inq_experiment_write(experiment, wires->names, &line) != INQ_OK;
        if (line)
            g_string_append_printf(account->advice, "  %s is %u with %s\n",
                                   inq_names_at(wires->names, wires->observed), experiment->output,
                                   experiment->size ? line : "no wire fixed");
    }
    inq_account_add(account, "evidence", list);
}

inq_status inq_runner_circuit(inq_runner *runner, const inq_wires *wires,
                              const inq_circuit_options *options, inq_circuit **circuit)
{
    static const inq_circuit_options default_options;
    options = options ? options : &default_options;
    *circuit = NULL;
    INQ_TRY(inq_runner_match_items(runner, wires->names));
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_INJECT, false));
    INQ_AUTO_CLEAR(inq_circuit_summary_clear) inq_circuit_summary summary = {0};
    while (inq_runner_is_due(runner)) {
        inq_circuit_summary_clear(&summary);
        runner->status =
            inq_circuit_learn(runner->oracle, wires, options, &runner->plan, circuit, &summary);
    }
    if (*circuit || runner->status == INQ_CONTRADICTION)
        describe(&runner->account, wires, options, &summary);
    list_evidence(&runner->account, wires, &summary.evidence);
    return inq_runner_end(runner);
}
