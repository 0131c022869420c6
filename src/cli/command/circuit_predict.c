#include "cli/circuit_files.h"
#include "cli/output.h"

#include <string.h>

static const cli_option options[] = {
    CLI_INPUT("experiments", "FILE", "predict each row of a CSV table"),
    CLI_TEXT("fix", "WIRE=VALUE", "fix this wire to 0 or 1", .repeats = true),
    CLI_NETWORK_FROM_OPTION,
    CLI_CHOICE("format", CLI_WORDS("lines", "csv", "json"),
               "the result's format: lines for one experiment, or else csv"),
    {NULL},
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(inq_perturbations, inq_perturbations_clear)

static inq_status list_experiments(const cli_call *call, const inq_names *wires,
                                   inq_perturbations *list)
{
    if (cli_given(call, "experiments")) {
        g_autoptr(inq_names) names = NULL;
        if (cli_given(call, "fix") || !g_strcmp0(cli_text(call, "format"), "lines"))
            return CLI_FAIL(INQ_BAD_INPUT, "--fix and --format lines are for one experiment, and "
                                           "not for --experiments");
        CLI_TRY(inq_names_copy(wires, &names));
        return cli_read_experiments(call, names, list);
    }
    g_autofree char *settings = g_strjoinv("\t", (char **)cli_list(call, "fix"));
    g_autofree uint8_t *fixed = g_malloc(inq_names_size(wires));
    list->wires = inq_names_size(wires);
    CLI_TRY(inq_perturbation_parse(settings, wires, fixed));
    return inq_perturbations_add(list, fixed, NULL);
}

/* As a command answers the question 'perturb'. */
static inq_status print_lines(const cli_call *call, const inq_names *wires, const uint8_t *steady)
{
    static const char *const levels[] = {"0", "1", [INQ_NO_LEVEL] = "NA"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t wire = 0; wire < inq_names_size(wires); wire++)
        g_string_append_printf(text, "%s\t%s\n", inq_names_at(wires, wire), levels[steady[wire]]);
    return cli_print(call, text->str);
}

/* Puts the predictions in the readings' place. A user may have meant those as values to fix. */
static inq_status predict_all(const inq_network *network, inq_perturbations *list)
{
    g_autoptr(GByteArray) room = g_byte_array_sized_new(list->wires);
    uint8_t *steady = room->data;
    size_t readings = 0, right = 0;
    for (size_t at = 0; at < list->size * list->wires; at += list->wires) {
        CLI_TRY(inq_network_predict(network, list->fixed + at, steady));
        for (size_t i = at; i < at + list->wires; i++) {
            const bool counts = list->read[i] != INQ_NO_LEVEL && list->fixed[i] == INQ_NO_LEVEL;
            readings += counts;
            right += counts && list->read[i] == steady[i - at];
            list->read[i] = steady[i - at];
        }
    }
    if (readings)
        cli_say(
            "the columns of wires hold readings, and fix nothing; the model predicts %zu of %zu",
            right, readings);
    return INQ_OK;
}

static inq_status predict(cli_call *call)
{
    g_autoptr(inq_network) network = NULL;
    g_auto(inq_perturbations) list = {0};
    CLI_TRY(cli_read_network(call, cli_operand(call, 0), &network));
    const inq_names *wires = inq_network_wires(network);
    CLI_TRY(list_experiments(call, wires, &list));
    CLI_TRY(predict_all(network, &list));

    const char *format = cli_format(call);
    if (format ? strcmp(format, "lines") == 0 : !cli_given(call, "experiments"))
        return print_lines(call, wires, list.read);
    g_autoptr(cli_string) text = NULL;
    CLI_TRY(inq_perturbations_write(&list, wires, format, &text));
    return cli_print(call, text);
}

const cli_command cli_circuit_predict_command = {
    .name = "circuit predict",
    .summary = "give the outcome of an experiment on a Boolean network",
    .usage = "NETWORK [--fix WIRE=VALUE]...\n"
             "NETWORK --experiments FILE",
    .description = "Prints each wire's steady value, or NA for a wire that oscillates. NETWORK is\n"
                   ".bnet or SBML-qual. The wires that are not fixed start at 0, and are updated\n"
                   "together until the state repeats.\n",
    .examples = "inquest circuit predict model.bnet --fix EGF=1 --fix MEK=0\n"
                "inquest circuit predict model.bnet --experiments planned.csv -o expected.csv\n",
    .least_operands = 1,
    .most_operands = 1,
    .options = options,
    .run = predict,
};
