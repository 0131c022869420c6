#include "cli/circuit_verdict.h"

enum {
    WIRES_NAMED = 20, /* on the terminal; the report has them all */
    EXPERIMENTS_SHOWN = 12,
};

static void note(cli_outcome *outcome, const char *key, uint64_t number)
{
    json_object_set_new(outcome->details, key, json_integer((json_int_t)number));
}

static void say_count(cli_outcome *outcome, const char *before, uint64_t count, const char *noun,
                      const char *after)
{
    g_string_append(outcome->shown, before);
    cli_count(outcome->shown, (double)count, noun);
    g_string_append(outcome->shown, after);
}

static void say_consistent(const inq_circuit_options *options, const inq_circuit_summary *summary,
                           cli_outcome *outcome)
{
    g_string_append(outcome->shown, "consistent with all answers");
    if (options->method != INQ_CIRCUIT_GENERAL) {
        say_count(outcome, ", ", summary->tests, "", " of them to fresh experiments; ");
        g_string_append_printf(
            outcome->shown, "exact if the fan-in is at most %u and the shortcut width at most %u",
            summary->fan_in, options->shortcut_width);
        return;
    }
    note(outcome, "probes", summary->probes);
    note(outcome, "coverage", summary->coverage);
    note(outcome, "untested", summary->untested);
    json_object_set_new(outcome->details, "exhaustive", json_boolean(summary->exhaustive));
    say_count(outcome, summary->exhaustive ? "; coverage: " : ", but not certified; coverage: ",
              summary->probes, "probe", "");
    if (summary->exhaustive)
        g_string_append(outcome->shown, ", which leave no other circuit on these wires");
    else if (summary->coverage)
        say_count(outcome, ", each row of a gate against every setting of any ", summary->coverage,
                  "other wire", "");
    if (summary->untested)
        say_count(outcome, "; the black box could not tell the outcome of ", summary->untested,
                  "experiment", "");
    if (summary->uncertain)
        g_string_append_printf(outcome->advice, "a certificate for fan-in %u was out of reach\n",
                               options->fan_in);
}

static void say_unfinished(const inq_names *names, const inq_circuit_summary *summary,
                           cli_outcome *outcome)
{
    const size_t size = summary->unfinished_size;
    json_t *list = json_array();
    if (size)
        say_count(outcome, "; ", size, "wire", " unfinished:");
    for (size_t i = 0; i < size; i++) {
        const char *name = inq_names_at(names, summary->unfinished[i]);
        json_array_append_new(list, json_string(name));
        if (i <= WIRES_NAMED)
            g_string_append_printf(outcome->shown, "%s %s", i ? "," : "",
                                   i < WIRES_NAMED ? name : "...");
    }
    json_object_set_new(outcome->details, "unfinished", list);
}

static json_t *experiment_json(const inq_names *names, const inq_experiment *experiment)
{
    json_t *fixed = json_object();
    for (size_t i = 0; i < experiment->size; i++)
        json_object_set_new(fixed, inq_names_at(names, experiment->wires[i]),
                            json_integer(experiment->values[i]));
    return json_pack("{so sI}", "fixed", fixed, "output", (json_int_t)experiment->output);
}

inq_status cli_circuit_evidence(const inq_wires *wires, const inq_experiments *evidence,
                                cli_outcome *outcome)
{
    json_t *list = json_array();
    json_object_set_new(outcome->details, "evidence", list);
    if (evidence->size)
        g_string_append(outcome->advice, "these experiments show what went wrong:\n");
    for (size_t i = 0; i < evidence->size; i++) {
        json_array_append_new(list, experiment_json(wires->names, &evidence->at[i]));
        if (i == EXPERIMENTS_SHOWN)
            g_string_append(outcome->advice, "  and more, which --report lists\n");
        if (i >= EXPERIMENTS_SHOWN)
            continue;
        g_autoptr(cli_string) line = NULL;
        CLI_TRY(inq_experiment_write(&evidence->at[i], wires->names, &line));
        g_string_append_printf(outcome->advice, "  %s is %u with %s\n",
                               inq_names_at(wires->names, wires->observed), evidence->at[i].output,
                               evidence->at[i].size ? line : "no wire fixed");
    }
    return INQ_OK;
}

void cli_circuit_verdict(const inq_wires *wires, const inq_circuit_options *options,
                         const inq_circuit_summary *summary, cli_outcome *outcome)
{
    const uint32_t size = inq_names_size(wires->names);
    note(outcome, "wires", size);
    note(outcome, "presumed", summary->presumed);
    note(outcome, "tests", summary->tests);
    say_count(outcome, "", size, "wire", "; ");
    switch (summary->verdict) {
    case INQ_CIRCUIT_CERTIFIED:
        outcome->verdict = "certified";
        g_string_append_printf(outcome->shown,
                               "certified for fan-in %u: equal under every injection "
                               "if no gate has more inputs",
                               options->fan_in);
        break;
    case INQ_CIRCUIT_CONSISTENT:
        outcome->verdict = "consistent";
        say_consistent(options, summary, outcome);
        break;
    case INQ_CIRCUIT_UNFINISHED:
        g_string_append_printf(outcome->shown, "budget spent%s",
                               summary->unfinished_size ? "" : " before the final tests");
        break;
    case INQ_CIRCUIT_CONTRADICTED:
        g_string_append(outcome->shown, "contradicted");
        return;
    }
    say_unfinished(wires->names, summary, outcome);
    if (summary->presumed)
        say_count(outcome, "; ", summary->presumed, "edge", " only presumed");
}
