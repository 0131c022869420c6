#include "cli/tree_input.h"

#include "cli/box.h"
#include "cli/output.h"

#include <string.h>

/* Reads a tree whose leaves can serve as items. */
static inq_status read_tree(const char *path, inq_tree **tree, inq_names **leaves)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(inq_source_open(path, &source));
    CLI_TRY(inq_tree_read(source, NULL, tree));
    if (inq_tree_followers(*tree))
        cli_say("%s holds %u trees; using the first", path, inq_tree_followers(*tree) + 1);
    const inq_status status = inq_tree_leaves(*tree, leaves);
    return status == INQ_OK ? INQ_OK : CLI_FAIL(status, "%s: %s", path, inq_message());
}

static inq_status simulate(const char *items_path, cli_tree_input *input)
{
    g_autoptr(inq_tree) tree = NULL;
    g_autoptr(inq_names) leaves = NULL;
    CLI_TRY(read_tree(input->path, &tree, &leaves));
    CLI_TRY(items_path ? cli_read_items(items_path, &input->items)
                       : inq_items_from_names(leaves, &input->items));
    return inq_oracle_from_tree(tree, inq_items_names(input->items), &input->oracle);
}

static inq_status read_items(const char *path, cli_tree_input *input)
{
    CLI_TRY(cli_read_items(path, &input->items));
    const inq_names *names = inq_items_names(input->items);
    if (inq_names_size(names) > 1 && *inq_names_at(names, 0) == '>' &&
        *inq_names_at(names, 1) != '>')
        return CLI_FAIL(
            INQ_BAD_INPUT,
            "%s is FASTA. An alignment needs no black box, and a black box needs a list "
            "of items, one a line",
            path);
    return INQ_OK;
}

static inq_status read_distances(const cli_call *call, cli_tree_input *input)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(inq_source_open(input->path, &source));
    const char *format = cli_text(call, "from");
    bool aligned;
    CLI_TRY(inq_alignment_recognize(source, &aligned));
    if (format && strcmp(format, "phylip") != 0)
        aligned = strcmp(format, "fasta") == 0 || strcmp(format, "stockholm") == 0;

    if (!aligned) {
        CLI_TRY(inq_matrix_read(source, format, &input->matrix));
        if (inq_source_note(source))
            cli_say("%s", inq_source_note(source));
        CLI_TRY(inq_items_from_names(inq_matrix_names(input->matrix), &input->items));
        return inq_oracle_from_matrix(input->matrix, &input->oracle);
    }
    if (cli_given(call, "similarity"))
        return CLI_FAIL(INQ_BAD_INPUT, "an alignment gives distances; leave out --similarity");
    CLI_TRY(inq_alignment_read(source, format, &input->alignment));
    CLI_TRY(inq_items_from_names(inq_alignment_names(input->alignment), &input->items));
    const inq_model model = (inq_model)cli_choice(call, "model");
    return inq_oracle_from_alignment(input->alignment, model, &input->oracle);
}

inq_status cli_tree_input_read(const cli_call *call, cli_tree_input *input)
{
    const char *operand = cli_operand(call, 0);
    if (cli_given(call, "simulate")) {
        input->path = cli_text(call, "simulate");
        CLI_TRY(simulate(operand, input));
    } else if (!operand) {
        return CLI_FAIL(INQ_BAD_INPUT, "name an alignment, a matrix, or a list of items and a "
                                       "black box; see inquest tree --help");
    } else if (cli_has_outside_box(call)) {
        CLI_TRY(read_items(operand, input));
    } else {
        input->path = operand;
        CLI_TRY(read_distances(call, input));
    }
    if (cli_given(call, "model") && !input->alignment)
        return CLI_FAIL(INQ_BAD_INPUT, "--model is for alignments; leave it out");

    g_autoptr(inq_names) leaves = NULL;
    const char *old = cli_text(call, "add-to");
    return old ? read_tree(old, &input->add_to, &leaves) : INQ_OK;
}

void cli_tree_input_clear(cli_tree_input *input)
{
    inq_oracle_free(input->oracle);
    inq_tree_free(input->add_to);
    inq_matrix_free(input->matrix);
    inq_alignment_free(input->alignment);
    inq_items_free(input->items);
}
