/* The files of `inquest tree`. */
#pragma once

#include "cli/call.h"

/* All zeros is empty. Only `items` is always set. */
typedef struct {
    inq_items *items;
    inq_alignment *alignment;
    inq_matrix *matrix;
    inq_tree *add_to;
    inq_oracle *oracle; /* if a file answers */
    const char *path;   /* of that file */
} cli_tree_input;

inq_status cli_tree_input_read(const cli_call *call, cli_tree_input *input);
void cli_tree_input_clear(cli_tree_input *input);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_tree_input, cli_tree_input_clear)
