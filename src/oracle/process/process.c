#include "base/status.h"
#include "oracle/process/boxes.h"

inq_status inq_oracle_from_process(const inq_process_options *options, const inq_items *items,
                                   inq_oracle **oracle)
{
    *oracle = NULL;
    if (!options->command || !options->command[0])
        return INQ_FAIL(INQ_BAD_INPUT, "the command is empty");
    if (options->worker)
        return inq_worker_new(options, items, oracle);

    /* Made here even if it is to run elsewhere, so that a mistake in it shows at once. */
    INQ_TRY(inq_command_new(options, items, oracle));
    if (!options->launchers || !options->launchers[0])
        return INQ_OK;
    inq_oracle_free(*oracle);
    *oracle = NULL;
    return inq_worker_new(options, items, oracle);
}
