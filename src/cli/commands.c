#include "cli/cli.h"

extern const cli_command cli_tree_command, cli_conflicts_command, cli_graph_command,
    cli_partition_command, cli_verify_command, cli_circuit_learn_command, cli_circuit_info_command,
    cli_circuit_diff_command, cli_grammar_learn_command, cli_grammar_infer_command,
    cli_grammar_parse_command, cli_grammar_info_command, cli_grammar_normalize_command,
    cli_grammar_minimize_command, cli_grammar_diff_command, cli_grammar_sample_command,
    cli_grammar_convert_command, cli_serve_command, cli_journal_command;

const cli_command *const cli_commands[] = {
    &cli_tree_command,
    &cli_conflicts_command,
    &cli_graph_command,
    &cli_partition_command,
    &cli_verify_command,
    &cli_circuit_learn_command,
    &cli_circuit_info_command,
    &cli_circuit_diff_command,
    &cli_grammar_learn_command,
    &cli_grammar_infer_command,
    &cli_grammar_parse_command,
    &cli_grammar_info_command,
    &cli_grammar_normalize_command,
    &cli_grammar_minimize_command,
    &cli_grammar_diff_command,
    &cli_grammar_sample_command,
    &cli_grammar_convert_command,
    &cli_serve_command,
    &cli_journal_command,
    NULL,
};
