#include "cli/box.h"

#include <unistd.h>

static inq_status run(cli_call *call)
{
    if (!cli_has_outside_box(call))
        return inq_serve_process(STDIN_FILENO, STDOUT_FILENO, NULL, NULL);
    CLI_TRY(cli_box_check(call, false));
    g_autoptr(inq_items) items = NULL;
    if (cli_operand(call, 0))
        CLI_TRY(cli_read_items(cli_operand(call, 0), &items));
    const inq_process_options options = cli_box_process(call);
    return inq_serve_process(STDIN_FILENO, STDOUT_FILENO, &options, items);
}

const cli_command cli_serve_command = {
    .name = "serve",
    .summary = "turn a black box into a worker",
    .usage = "[ITEMS] BOX",
    .most_operands = 1,
    .run = run,
};
