#include "cli/circuit_files.h"

inq_status cli_read_circuit(const cli_call *call, const char *path, const char *observe,
                            inq_circuit **circuit)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(inq_source_open(path, &source));
    const inq_circuit_reading reading = {observe, cli_given(call, "cut-feedback")};
    return inq_circuit_read(source, cli_text(call, "from"), &reading, circuit);
}

/* Without WIRES, the wires are those of the simulated circuit that can reach its output. */
static inq_status read_items(const cli_call *call, cli_circuit_input *input)
{
    const char *path = cli_operand(call, 0);
    if (cli_given(call, "simulate"))
        CLI_TRY(cli_read_circuit(call, cli_text(call, "simulate"), cli_text(call, "observe"),
                                 &input->simulated));
    else if (cli_given(call, "cut-feedback") || cli_given(call, "from"))
        return CLI_FAIL(INQ_BAD_INPUT, "--cut-feedback and --from apply only to --simulate FILE");
    else if (!path || !cli_given(call, "observe"))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "give a file of WIRES and --observe WIRE, or --simulate FILE");
    if (path)
        return cli_read_items(path, &input->items);
    g_autoptr(inq_circuit) cone = NULL;
    CLI_TRY(inq_circuit_cone(input->simulated, &cone));
    return inq_items_from_names(inq_circuit_wires(cone).names, &input->items);
}

/* A black box that ignores a wire named "dose 3" would make the result wrong in silence. */
static inq_status check_name(const char *path, const char *name)
{
    if (!g_regex_match_simple("[ ,;][0-9]+$", name, G_REGEX_RAW, 0))
        return INQ_OK;
    return CLI_FAIL(INQ_BAD_INPUT,
                    "%s: '%s' could be a name, or a name and its number of values; end the name "
                    "with a tab, and give the number of values after it",
                    path, name);
}

static inq_status count_values(const cli_call *call, const cli_circuit_input *input, uint32_t wire)
{
    const char *name = inq_names_at(input->wires.names, wire), *path = cli_operand(call, 0);
    const char *field = inq_items_field(input->items, wire, 0);
    guint64 values = cli_whole(call, "values");
    if (field && !g_ascii_string_to_unsigned(field, 10, 2, INQ_CIRCUIT_MOST_VALUES, &values, NULL))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s: the field after '%s' is its number of values, from 2 to "
                        "%d, and cannot be '%s'",
                        path, name, INQ_CIRCUIT_MOST_VALUES, field);
    input->values[wire] = (uint32_t)values;
    if (!input->simulated)
        return field ? INQ_OK : check_name(path, name);

    const inq_wires known = inq_circuit_wires(input->simulated);
    const uint32_t index = inq_names_find(known.names, name);
    if (index == INQ_NONE)
        return CLI_FAIL(INQ_BAD_INPUT, "%s: '%s' is no wire of %s", path, name,
                        cli_text(call, "simulate"));
    if (field && values != known.values[index])
        return CLI_FAIL(INQ_BAD_INPUT, "%s: '%s' has %u values in %s, not %s", path, name,
                        known.values[index], cli_text(call, "simulate"), field);
    input->values[wire] = known.values[index];
    return INQ_OK;
}

inq_status cli_circuit_input_read(const cli_call *call, cli_circuit_input *input)
{
    CLI_TRY(read_items(call, input));
    const inq_names *names = inq_items_names(input->items);
    const char *observed =
        input->simulated ? cli_observed_name(input->simulated) : cli_text(call, "observe");
    input->values = g_new(uint32_t, inq_names_size(names));
    input->wires = (inq_wires){names, input->values, inq_names_find(names, observed)};
    if (input->wires.observed == INQ_NONE)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "%s: the observed wire '%s' must be listed too, on a line of "
                        "its own; a tab comes before a number of values",
                        cli_operand(call, 0), observed);
    for (uint32_t wire = 0; wire < inq_names_size(names); wire++)
        CLI_TRY(count_values(call, input, wire));

    if (!cli_given(call, "counterexamples"))
        return INQ_OK;
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(inq_source_open(cli_text(call, "counterexamples"), &source));
    return inq_experiments_read(source, &input->wires, &input->counterexamples);
}

void cli_circuit_input_clear(cli_circuit_input *input)
{
    inq_items_free(input->items);
    g_free(input->values);
    inq_circuit_free(input->simulated);
    inq_experiments_clear(&input->counterexamples);
}
