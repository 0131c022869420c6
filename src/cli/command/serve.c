#include "cli/circuit_files.h"
#include "cli/graph_shared.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const cli_option options[] = {
    CLI_FLAG("graph", "the file of --simulate is a graph, whatever its extension"),
    CLI_HEADER_OPTION,
    CLI_TEXT("observe", "WIRE", "the wire that a simulated circuit reports"),
    CLI_FLAG("cut-feedback", "cut the cycles of a simulated circuit"),
    CLI_TEXT("suffix", "EXT", "the end of the name of {file}, as in .xml"),
    {0},
};

/* What the oracle borrows. */
typedef struct {
    const cli_call *call;
    inq_items *items;
    inq_tree *tree;
    inq_names *leaves;
    inq_graph *graph;
    inq_conflicts *conflicts;
    inq_circuit *circuit;
    inq_network *network;
    inq_grammar *grammar;
    inq_sheet *sheet;
} served_files;

static void clear_files(served_files *files)
{
    inq_sheet_free(files->sheet);
    inq_grammar_free(files->grammar);
    inq_network_free(files->network);
    inq_circuit_free(files->circuit);
    inq_conflicts_free(files->conflicts);
    inq_graph_free(files->graph);
    inq_names_free(files->leaves);
    inq_tree_free(files->tree);
    inq_items_free(files->items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(served_files, clear_files)

static bool simulates_graph(const cli_call *call, inq_ask ask)
{
    if (ask != INQ_ASK_DISTANCE && ask != INQ_ASK_ANY)
        return ask == INQ_ASK_COUNT;
    return cli_given(call, "graph") ||
           g_regex_match_simple("\\.(edges|edgelist|csv|graphml|mtx)(" CLI_COMPRESSED_SUFFIX ")?$",
                                cli_text(call, "simulate"), G_REGEX_RAW, 0);
}

static inq_status simulate(served_files *files, inq_ask ask, const inq_names **names,
                           inq_oracle **oracle)
{
    const cli_call *call = files->call;
    const inq_names *items = inq_items_names(files->items);
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, cli_text(call, "simulate"), &source));
    if (simulates_graph(call, ask)) {
        g_autoptr(inq_graph) whole = NULL;
        CLI_TRY(cli_read_graph(call, source, NULL, files->items, &whole));
        CLI_TRY(inq_graph_over(whole, items ? items : inq_graph_vertices(whole), ask == INQ_ASK_ANY,
                               &files->graph));
        *names = inq_graph_vertices(files->graph);
        return inq_graph_simulate(files->graph, oracle);
    }
    if (ask == INQ_ASK_DISTANCE) {
        CLI_TRY(inq_tree_read(source, NULL, &files->tree));
        CLI_TRY(inq_tree_leaves(files->tree, &files->leaves));
        return inq_oracle_from_tree(files->tree, *names = files->leaves, oracle);
    }
    if (ask == INQ_ASK_ANY) {
        CLI_TRY(inq_conflicts_read(source, NULL, items, &files->conflicts));
        *names = inq_conflicts_names(files->conflicts);
        return inq_conflicts_simulate(files->conflicts, oracle);
    }
    if (ask == INQ_ASK_PERTURB) {
        if (cli_given(call, "observe") || cli_given(call, "cut-feedback"))
            return CLI_FAIL(INQ_BAD_INPUT,
                            "--observe and --cut-feedback do not apply to 'perturb'");
        CLI_TRY(inq_network_read(source, NULL, &files->network));
        *names = items ? items : inq_network_wires(files->network);
        return inq_network_simulate(files->network, *names, oracle);
    }
    if (ask == INQ_ASK_INJECT) {
        const inq_circuit_reading reading = {cli_text(call, "observe"),
                                             cli_given(call, "cut-feedback")};
        CLI_TRY(inq_circuit_read(source, NULL, &reading, &files->circuit));
        *names = inq_circuit_wires(files->circuit).names;
        return inq_circuit_simulate(files->circuit, NULL, oracle);
    }
    CLI_TRY(inq_grammar_read(source, NULL, &files->grammar));
    return inq_grammar_syntax(files->grammar) == INQ_SYNTAX_GRAPHS
               ? inq_grammar_simulate(files->grammar, 0, oracle)
               : inq_grammar_validator(files->grammar, oracle);
}

static inq_status open_oracle(void *context, inq_ask ask, const inq_names **names,
                              inq_oracle **oracle)
{
    served_files *files = context;
    const cli_call *call = files->call;
    if (cli_given(call, "simulate"))
        return simulate(files, ask, names, oracle);
    if (!files->items && inq_ask_payload(ask) != INQ_PAYLOAD_TEXT)
        return CLI_FAIL(INQ_BAD_INPUT, "to ask a person, serve needs the file ITEMS");
    *names = inq_items_names(files->items);
    if (cli_given(call, "sheet")) {
        CLI_TRY(inq_sheet_open(cli_text(call, "sheet"), ask, NULL, &(inq_run){0}, &files->sheet));
        return inq_oracle_from_sheet(files->sheet, files->items, oracle);
    }
    const int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0)
        return CLI_FAIL(INQ_IO_FAILED, "--interactive needs a terminal: %s", g_strerror(errno));
    return inq_oracle_from_terminal(terminal, terminal, files->items, NULL, oracle);
}

static inq_status serve(cli_call *call)
{
    g_auto(served_files) files = {.call = call};
    if (!cli_has_outside_box(call) && !cli_given(call, "simulate"))
        return isatty(STDIN_FILENO) ? cli_box_check(call, false)
                                    : inq_serve_process(STDIN_FILENO, STDOUT_FILENO, NULL, NULL);
    CLI_TRY(cli_box_check(call, cli_given(call, "simulate")));
    if (cli_given(call, "output"))
        return CLI_FAIL(INQ_BAD_INPUT, "serve answers on standard output, and takes no -o");
    if (cli_operand(call, 0))
        CLI_TRY(cli_read_items(call, cli_operand(call, 0), &files.items));
    if (!call->box)
        return inq_serve(STDIN_FILENO, STDOUT_FILENO, open_oracle, &files);
    const inq_process_options process =
        cli_box_process(call, &(cli_box){.suffix = cli_text(call, "suffix")});
    cli_box_allow_jobs(process.jobs);
    return inq_serve_process(STDIN_FILENO, STDOUT_FILENO, &process, files.items);
}

const cli_command cli_serve_command = {
    .name = "serve",
    .summary = "turn a black box into a worker",
    .usage = "[ITEMS] BOX",
    .description =
        "Reads questions as lines of JSON, and writes the black box's answers likewise.\n"
        "ITEMS gives a command the fields that stand for each name, and tells a person or\n"
        "a simulation which names there are.\n"
        "\n"
        "Under --simulate the first question decides what the file holds. For 'distance'\n"
        "that is a tree and for 'any' a list of conflicts, unless its name ends in\n"
        ".edges, .edgelist, .csv, .graphml or .mtx.\n"
        "\n"
        "Without a BOX it takes one from its first line, which is how --launcher uses it.",
    .box = "A command is run as it would be by the learner that asks.",
    .examples =
        "echo '{\"id\":1,\"ask\":\"any\",\"items\":[\"-O2\"]}' | inquest serve -- gcc -c x.c\n"
        "inquest graph hosts --ask count --worker -- inquest serve --simulate net.edges",
    .most_operands = 1,
    .options = options,
    .omits = "output",
    .run = serve,
};
