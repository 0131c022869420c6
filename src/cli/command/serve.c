#include "cli/box.h"

#include <inquest/inquest.h>

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const cli_option options[] = {
    {"graph", CLI_FLAG, NULL, "the file of --simulate is a graph, whatever its extension"},
    {"observe", CLI_TEXT, "WIRE", "the wire that a simulated circuit reports"},
    {"cut-feedback", CLI_FLAG, NULL, "cut the cycles of a simulated circuit"},
    {"suffix", CLI_TEXT, "EXT", "the end of the name of {file}, as in .xml"},
    {0},
};

typedef enum {
    TREE,
    GRAPH,
    CONFLICTS,
    CIRCUIT,
    GRAMMAR
} structure;

/* What the oracle borrows. */
typedef struct {
    const cli_call *call;
    inq_items *items;
    inq_tree *tree;
    inq_names *leaves;
    inq_graph *graph;
    inq_conflicts *conflicts;
    inq_circuit *circuit;
    inq_grammar *grammar;
    inq_sheet *sheet;
} backing;

static structure structure_for(const cli_call *call, inq_ask ask)
{
    const bool names_graph = cli_given(call, "graph") ||
                             g_regex_match_simple("\\.(edges|edgelist|csv|graphml|mtx)(\\.gz)?$",
                                                  cli_text(call, "simulate"), G_REGEX_RAW, 0);
    if (ask == INQ_ASK_DISTANCE)
        return names_graph ? GRAPH : TREE;
    if (ask == INQ_ASK_ANY)
        return names_graph ? GRAPH : CONFLICTS;
    return ask == INQ_ASK_COUNT ? GRAPH : ask == INQ_ASK_INJECT ? CIRCUIT : GRAMMAR;
}

static inq_status read_graph(backing *b, inq_source *source, inq_ask ask)
{
    inq_graph *whole;
    CLI_TRY(inq_graph_read(source, NULL, &whole));
    const inq_names *vertices = b->items ? inq_items_names(b->items) : inq_graph_vertices(whole);
    const inq_status status = inq_graph_over(whole, vertices, ask == INQ_ASK_ANY, &b->graph);
    inq_graph_free(whole);
    return status;
}

static inq_status simulate(backing *b, inq_ask ask, const inq_names **names, inq_oracle **oracle)
{
    const inq_circuit_reading reading = {cli_text(b->call, "observe"),
                                         cli_given(b->call, "cut-feedback")};
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(inq_source_open(cli_text(b->call, "simulate"), &source));
    switch (structure_for(b->call, ask)) {
    case TREE:
        CLI_TRY(inq_tree_read(source, NULL, &b->tree));
        CLI_TRY(inq_tree_leaves(b->tree, &b->leaves));
        return inq_oracle_from_tree(b->tree, *names = b->leaves, oracle);
    case GRAPH:
        CLI_TRY(read_graph(b, source, ask));
        *names = inq_graph_vertices(b->graph);
        return inq_graph_simulate(b->graph, oracle);
    case CONFLICTS:
        CLI_TRY(inq_conflicts_read(source, NULL, inq_items_names(b->items), &b->conflicts));
        *names = inq_conflicts_names(b->conflicts);
        return inq_conflicts_simulate(b->conflicts, oracle);
    case CIRCUIT:
        CLI_TRY(inq_circuit_read(source, NULL, &reading, &b->circuit));
        *names = inq_circuit_wires(b->circuit).names;
        return inq_circuit_simulate(b->circuit, NULL, oracle);
    default:
        CLI_TRY(inq_grammar_read(source, NULL, &b->grammar));
        return inq_grammar_simulate(b->grammar, 0, oracle);
    }
}

static inq_status open_oracle(void *context, inq_ask ask, const inq_names **names,
                              inq_oracle **oracle)
{
    backing *b = context;
    const cli_call *call = b->call;
    if (cli_given(call, "simulate"))
        return simulate(b, ask, names, oracle);
    if (!b->items && ask != INQ_ASK_MEMBER)
        return CLI_FAIL(INQ_BAD_INPUT, "to ask a person, serve needs the file ITEMS");
    *names = inq_items_names(b->items);
    if (cli_given(call, "sheet")) {
        CLI_TRY(inq_sheet_open(cli_text(call, "sheet"), ask, NULL, &(inq_run){0}, &b->sheet));
        return inq_oracle_from_sheet(b->sheet, b->items, oracle);
    }
    const int terminal = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal < 0)
        return CLI_FAIL(INQ_IO_FAILED, "--interactive needs a terminal: %s", g_strerror(errno));
    return inq_oracle_from_terminal(terminal, terminal, b->items, NULL, oracle);
}

static inq_status serve(backing *b)
{
    const cli_call *call = b->call;
    if (!cli_has_outside_box(call) && !cli_given(call, "simulate"))
        return isatty(STDIN_FILENO) ? cli_box_check(call, false)
                                    : inq_serve_process(STDIN_FILENO, STDOUT_FILENO, NULL, NULL);
    CLI_TRY(cli_box_check(call, cli_given(call, "simulate")));
    if (cli_given(call, "output"))
        return CLI_FAIL(INQ_BAD_INPUT, "serve answers on standard output, and takes no -o");
    if (cli_operand(call, 0))
        CLI_TRY(cli_read_items(cli_operand(call, 0), &b->items));
    if (!call->box)
        return inq_serve(STDIN_FILENO, STDOUT_FILENO, open_oracle, b);
    inq_process_options process = cli_box_process(call);
    process.suffix = cli_text(call, "suffix");
    cli_box_allow_jobs(process.jobs);
    return inq_serve_process(STDIN_FILENO, STDOUT_FILENO, &process, b->items);
}

static inq_status run(cli_call *call)
{
    backing b = {call};
    const inq_status status = serve(&b);
    inq_sheet_free(b.sheet);
    inq_grammar_free(b.grammar);
    inq_circuit_free(b.circuit);
    inq_conflicts_free(b.conflicts);
    inq_graph_free(b.graph);
    inq_names_free(b.leaves);
    inq_tree_free(b.tree);
    inq_items_free(b.items);
    return status;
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
    .examples =
        "echo '{\"id\":1,\"ask\":\"any\",\"items\":[\"-O2\"]}' | inquest serve -- gcc -c x.c\n"
        "inquest graph hosts --ask count --worker -- inquest serve --simulate net.edges",
    .most_operands = 1,
    .options = options,
    .run = run,
};
